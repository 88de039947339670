"""A league: who fights whom, and what the results add up to. It knows no player's name."""
