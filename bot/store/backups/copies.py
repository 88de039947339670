"""Whole and consistent copies of the database: making one while it is in use, and restoring one."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.store.backups.restoring import BACKUP, GENERATION
from bot.store.migrations import APPLICATION_ID, MIGRATIONS
from rules.errors import Refusal

# How a copy's name gives its time, in UTC.
DATED = "%Y%m%d-%H%M%S"
# Between two looks at whether to stop: pages copied, and SQLite's instructions in the check.
_PAGES, _INSTRUCTIONS = 2000, 20_000


def beside(database: Path, why: str = "backup", now: float | None = None) -> Path:
    """A name for a copy that no file has yet."""
    moment = datetime.now(UTC) if now is None else datetime.fromtimestamp(now, UTC)
    stem = f"{database.stem}-{why}-{moment:{DATED}}"
    names = (database.with_name(f"{stem}-{n}.db" if n else f"{stem}.db") for n in range(10_000))
    return next(name for name in names if not name.exists())


def copy_database(database: Path, to: Path, stopping: Callable[[], bool] = lambda: False) -> None:
    if not database.is_file():
        raise Refusal(f"There is no database at {database}. Set NAVARCH_DB to it.")
    with _failing_as(f"{database} could not be copied to {to}"):
        if to.exists():
            raise Refusal(f"{to} already exists, and a backup never overwrites a file.")
        with whole_file(to) as part:
            _copy(database, part, stopping)


def restore_database(copy: Path, database: Path) -> Path | None:
    """Returns where the database that it replaced is kept. No bot may be running."""
    kept, database = beside(database, "replaced"), Path(os.path.realpath(database))
    with _failing_as(f"{copy} was not restored, and nothing has changed"):
        if not copy.is_file():
            raise Refusal(f"There is no file at {copy}. Name the backup to restore.")
        if database.exists() and copy.samefile(database):
            raise Refusal(f"{copy} is the database itself. Name the backup to restore.")
        with whole_file(database, named_for=kept) as part:
            if (version := _copy(copy, part)) > max(MIGRATIONS):
                raise sqlite3.DatabaseError(
                    f"it is format {version}, from a newer Navarch, and this one reads up to "
                    f"{max(MIGRATIONS)}"
                )
            _set_aside(database, kept)
    return kept if kept.exists() else None


@contextmanager
def whole_file(path: Path, named_for: Path | None = None) -> Iterator[Path]:
    """Yields a file to fill. It takes the name only once it is all on disk, or not at all."""
    prefix = f".{(named_for or path).name[:100]}-"
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=prefix) as folder:
        part = Path(folder, "part")
        # It holds the same secrets as the database.
        part.touch(mode=0o600)
        yield part
        with part.open("rb+") as file:
            os.fsync(file.fileno())
        part.replace(path)
    # Windows cannot open a folder, and some file systems cannot sync one.
    with suppress(OSError):
        descriptor = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _failing_as(failure: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError, UnicodeError) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise Refusal(f"{failure}: {why}.") from None


def _copy(database: Path, part: Path, stopping: Callable[[], bool] = lambda: False) -> int:
    """Makes a checked copy that is marked as one, and returns its format."""

    def stop_if_asked(*_: int) -> None:
        if stopping():
            raise sqlite3.OperationalError("interrupted")

    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(part)) as copy:
        # In one transaction, or each write by the bot would start the copy over.
        source.execute("BEGIN")
        if source.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise sqlite3.DatabaseError("it is not a Navarch database")
        source.backup(copy, pages=_PAGES, progress=stop_if_asked)
        source.rollback()
        # One file, with no log beside it.
        copy.execute("PRAGMA journal_mode = DELETE")
        copy.set_progress_handler(stopping, _INSTRUCTIONS)
        if (verdict := copy.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(f"it is damaged ({' '.join(verdict.split())})")
        with copy:
            copy.execute("REPLACE INTO meta VALUES (?, ?)", (GENERATION, str(BACKUP)))
        return int(copy.execute("PRAGMA user_version").fetchone()[0])


def _set_aside(database: Path, kept: Path) -> None:
    """Byte for byte, since it may be damaged. It is still whole in its place afterwards."""
    if database.exists():
        _fold_log(database)
    for suffix in ("", "-wal"):
        if (source := Path(f"{database}{suffix}")).exists():
            with whole_file(Path(f"{kept}{suffix}")) as part:
                shutil.copyfile(source, part)
    # SQLite would play the old database's log into the new one.
    for suffix in ("-wal", "-shm", "-journal"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)


def _fold_log(database: Path) -> None:
    try:
        with closing(sqlite3.connect(database, timeout=1)) as connection:
            ours = connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
            if not ours and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise Refusal(f"{database} is another program's database. Check NAVARCH_DB.")
            connection.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Refusal(f"Another program has {database} open. Close it first.") from None
        # Damage is no reason to stop, but a log that a full disk left unfolded is.
        if not error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise
