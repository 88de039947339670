"""`/sheet`: a saved damage sheet for the game on a channel's table."""
