"""The lock that keeps a database to one bot. It imports little, so that the terminal is quick."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from rules.errors import Refusal


def lock_of(database: Path) -> Path:
    return Path(f"{os.path.realpath(database)}-lock")


def is_running(database: Path) -> bool:
    if not (lock := lock_of(database)).exists():
        return False
    try:
        with closing(sqlite3.connect(lock, timeout=0)) as connection:
            connection.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return True
    return False


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """Keep any other bot off the database. SQLite's lock ends with the process, however it ends."""
    with ExitStack() as stack:
        try:
            lock = lock_of(path)
            create_private(lock)
            # `navarch health` may be looking at it for a moment.
            connection = sqlite3.connect(lock, timeout=0.5, isolation_level=None)
            stack.enter_context(closing(connection))
            connection.execute("PRAGMA journal_mode = OFF")
            connection.execute("BEGIN EXCLUSIVE")
        except (sqlite3.Error, OSError, UnicodeError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise Refusal(
                    f"Another Navarch is already running on {path}. Stop that one first."
                ) from None
            raise unusable(path, error) from None
        yield


def create_private(path: Path) -> None:
    # It holds secret orders and the dice secrets, so only its owner may read it.
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)


def unusable(path: Path, error: Exception) -> Refusal:
    why = error.strerror if isinstance(error, OSError) else error
    return Refusal(f"The database {path} cannot be used: {why}.")
