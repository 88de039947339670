"""Battles between fleets that players bring, on a generated chart."""
