"""What the buttons under a roll need to remember."""

from bot.store.queries import Queries

SCHEMA: tuple[str, ...] = ()


class Slips(Queries):
    pass
