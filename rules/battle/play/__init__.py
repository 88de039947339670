"""Rules that several games share: moving, grappling, lines of fire and victory."""
