"""Man O' War: fantasy fleets under sail, oars and steam."""
