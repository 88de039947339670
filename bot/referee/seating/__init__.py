"""Opening a game, and who sits where in it."""
