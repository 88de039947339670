"""Damage sheets for games on a table."""

from bot.store.queries import Queries

SCHEMA: tuple[str, ...] = ()


class Sheets(Queries):
    pass
