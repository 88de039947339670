"""Read the running bot's health from another process. It imports little, to be quick."""

import sqlite3
from contextlib import closing
from pathlib import Path

# Keys in `meta`: whether the bot has Discord, and how many games' posts are not going out.
CONNECTED, STUCK = "connected", "stuck_games"
# Seconds that a post may wait, unless its own server is barring it.
LONGEST_WAIT = 600


def read_vitals(database: Path) -> dict[str, float]:
    """The health figures that the bot has written, with its `heartbeat`."""
    if not database.exists():
        return {}
    with closing(sqlite3.connect(database, timeout=2)) as connection:
        if not connection.execute("PRAGMA user_version").fetchone()[0]:
            return {}
        sql = "SELECT key, value FROM meta WHERE key IN ('heartbeat', ?, ?)"
        return {key: float(value) for key, value in connection.execute(sql, (CONNECTED, STUCK))}
