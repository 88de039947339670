"""`/odds`: show the exact chances of a rule or of a roll."""
