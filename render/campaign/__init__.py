"""The chart of a campaign."""
