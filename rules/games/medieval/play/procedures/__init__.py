"""The medieval game's dice rules, by subject."""
