"""The map of a battle."""
