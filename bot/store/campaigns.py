"""Campaigns and their battles."""

from bot.store.queries import Queries

SCHEMA: tuple[str, ...] = ()


class Campaigns(Queries):
    pass
