"""Critical-hit systems from other games, for a real table. None is a rule set."""
