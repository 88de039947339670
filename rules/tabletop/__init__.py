"""Procedures for a player at a real table: finding one, asking for its inputs, rolling it."""
