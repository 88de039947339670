"""Deadlines and reminders."""

from bot.store.queries import Queries

SCHEMA: tuple[str, ...] = ()


class Clocks(Queries):
    pass
