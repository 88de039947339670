"""Running a campaign: opening it, opening its battles, and taking in their results."""
