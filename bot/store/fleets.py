"""Players' saved fleets."""

from bot.store.queries import Queries

SCHEMA: tuple[str, ...] = ()


class Fleets(Queries):
    pass
