"""Players' choices and records."""

from bot.store.queries import Queries

SCHEMA: tuple[str, ...] = ()


class Players(Queries):
    pass
