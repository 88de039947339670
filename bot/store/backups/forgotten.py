"""Who has asked to be forgotten, kept outside the database so that a restore cannot undo it."""

import hashlib
import json
import threading
from pathlib import Path

from bot.faults import log
from bot.store.backups.copies import whole_file

# The key in `meta` of the time of the last request that the database has carried out.
FORGOTTEN_UNTIL = "forgotten_until"
KEPT_DAYS = 365


def fingerprint(user_id: int) -> str:
    return hashlib.sha256(f"forgotten|{user_id}".encode()).hexdigest()[:32]


class Forgotten:
    """A file of hashed user ids, each with when the user last asked. Its methods block."""

    def __init__(self, database: Path) -> None:
        self._path = database.with_name(f"{database.name}-forgotten")
        self._changing = threading.Lock()

    def read(self) -> dict[str, float]:
        try:
            return {mark: float(at) for mark, at in json.loads(self._path.read_bytes()).items()}
        except FileNotFoundError:
            return {}
        except (OSError, ValueError, TypeError, AttributeError):
            log.error("%s is unreadable, so a restore may bring back forgotten users", self._path)
            return {}

    def add(self, user_id: int, at: float) -> None:
        with self._changing:
            self._write(self.read() | {fingerprint(user_id): at})

    def expire(self, now: float) -> None:
        with self._changing:
            known = self.read()
            kept = {mark: at for mark, at in known.items() if now - at < KEPT_DAYS * 24 * 3600}
            if kept != known:
                self._write(kept)

    def _write(self, entries: dict[str, float]) -> None:
        with whole_file(self._path) as part:
            part.write_bytes(json.dumps(entries).encode())
