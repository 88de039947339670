"""Dice notation, such as `10d6 4+ save 5+`: reading it, rolling it, and its odds."""
