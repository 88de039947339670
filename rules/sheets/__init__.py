"""Damage sheets for a game on a real table."""
