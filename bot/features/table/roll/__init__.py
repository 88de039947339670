"""`/roll`: roll dice written in dice notation."""
