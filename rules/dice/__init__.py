"""Dice: where they come from, the rules that roll them, and their exact odds."""
