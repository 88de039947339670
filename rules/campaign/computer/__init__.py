"""The computer as a faction: its orders to ships, and its politics."""
