"""Running a campaign: a game that founds other games, and takes in their results."""
