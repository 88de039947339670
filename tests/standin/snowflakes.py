"""Ids, which carry the time they were made."""

from itertools import count

from discord.utils import snowflake_time, time_snowflake, utcnow

_serial = count()
_latest = 0


def snowflake(at=None):
    """A new id. Ids of the present always rise, because history is ordered by them."""
    global _latest
    if at is not None:
        return time_snowflake(at) + next(_serial) % (1 << 22)
    _latest = max(_latest + 1, time_snowflake(utcnow()))
    return _latest


def timestamp(id_):
    return snowflake_time(id_).isoformat()
