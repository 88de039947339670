"""Placing the fleets before turn 1: by rule, or by the players' orders."""
