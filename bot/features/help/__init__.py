"""Learning to play: `/help`, `/rules` and `/learn`."""
