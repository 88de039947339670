"""Galleys of Greece, Rome and Carthage. `rules.md` is the rulebook."""
