"""A game as a file that can be kept and checked. It needs no database."""
