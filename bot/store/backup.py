"""Whole and consistent copies of the database, made while it may be in use."""

import os
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.store.migrations import APPLICATION_ID
from bot.store.restoring import BACKUP, GENERATION
from rules.errors import Refusal


def beside(database: Path, why: str = "backup") -> Path:
    """A name for a copy that no file has yet."""
    stem = f"{database.stem}-{why}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    names = (database.with_name(f"{stem}{f'-{n}' * bool(n)}.db") for n in range(10_000))
    return next(name for name in names if not name.exists())


def copy_database(database: Path, to: Path) -> None:
    """The copy gets its name only once it has been checked, so none is ever half made."""
    if not database.is_file():
        raise Refusal(f"There is no database at {database}. Set NAVARCH_DB to it.")
    if to.exists():
        raise Refusal(f"{to} already exists, and a backup never overwrites a file.")
    try:
        with tempfile.TemporaryDirectory(dir=to.parent, prefix=".backup-") as folder:
            part = Path(folder, "part")
            # It holds the same secrets as the database.
            part.touch(mode=0o600)
            _copy(database, part)
            with part.open("rb+") as file:
                os.fsync(file.fileno())
            part.rename(to)
    except (sqlite3.Error, OSError) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise Refusal(f"{database} could not be copied to {to}: {why}.") from None


def _copy(database: Path, part: Path) -> None:
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(part)) as copy:
        if source.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise sqlite3.DatabaseError("it is not a Navarch database")
        source.backup(copy)
        # One file, with no log beside it.
        copy.execute("PRAGMA journal_mode = DELETE")
        with copy:
            copy.execute("REPLACE INTO meta VALUES (?, ?)", (GENERATION, str(BACKUP)))
        if (verdict := copy.execute("PRAGMA integrity_check").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(f"it is damaged ({verdict})")
