"""The Attack button under a damage sheet, and the private panel that it opens."""
