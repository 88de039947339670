"""`/roster`: the ships of the game, the damage sheet or the saved fleets at hand."""
