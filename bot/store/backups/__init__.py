"""Copies of the database: making them, restoring one, and what must outlast a restore."""
