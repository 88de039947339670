"""The daily backup, and deleting the copies that the bot made unasked once they are old."""

import asyncio
import re
import shutil
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from bot.faults import log, log_fault
from bot.store.backups.copies import DATED, beside, copy_database
from bot.store.backups.forgotten import Forgotten
from rules.errors import Refusal

_HOUR = 3600
_DAY = 24 * _HOUR
_WEEK = 7 * _DAY
# Every daily copy is kept for a week, and one of each week until it is this old.
_LIFE = 4 * _WEEK
# What players are promised. It leaves a margin for a bot that is down on the day.
GONE_IN_DAYS = 30
# Bytes. A backup must leave this much free, and room for the database to double.
_SPARE = 64 * 2**20
_DAILY = "auto"
# The copies that an upgrade and a restore leave beside the database.
_BESIDE = r"format-\d+|replaced"


@dataclass(frozen=True)
class DailyBackups:
    database: Path
    folder: Path
    wanted: bool = True
    clock: Callable[[], float] = time.time

    async def run(self) -> None:
        """Until cancelled, which also cuts short a copy that is being made."""
        stop = threading.Event()
        try:
            while True:
                await asyncio.to_thread(self.tend, stop.is_set)
                await asyncio.sleep(_HOUR)
        finally:
            stop.set()

    def tend(self, stopping: Callable[[], bool] = lambda: False) -> None:
        for task in (self._sweep_parts, lambda: self._back_up(stopping), self._thin):
            try:
                task()
            except (Refusal, OSError) as error:
                if not stopping():
                    log.error("A backup task failed, and is tried again in an hour. %s", error)
            except Exception as error:
                log_fault(error, "tending the backups")

    def _back_up(self, stopping: Callable[[], bool]) -> None:
        now = self.clock()
        ages = [now - made for made in self._copies(self.folder, _DAILY).values()]
        # Half an hour short of a day, or it would slip by an hour each day.
        if not self.wanted or any(-_HOUR < age < _DAY - _HOUR / 2 for age in ages):
            return
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        files = (self.database, Path(f"{self.database.resolve()}-wal"))
        needed = 2 * sum(file.stat().st_size for file in files if file.exists()) + _SPARE
        if (free := shutil.disk_usage(self.folder).free) < needed:
            raise Refusal(
                f"{self.folder} has {free / 2**20:.0f} MiB free, and a backup is made only with "
                f"{needed / 2**20:.0f} MiB."
            )
        to = beside(self.folder / self.database.name, _DAILY, now)
        copy_database(self.database, to, stopping)
        log.info("Backed up the database to %s", to)

    def _thin(self) -> None:
        now, daily = self.clock(), self._copies(self.folder, _DAILY)
        copies = daily | self._copies(self.database.parent, _BESIDE)
        # A copy from far in the future was dated by a wrong clock.
        spent = {path for path, made in copies.items() if abs(now - made) >= _LIFE}
        weeks: set[float] = set()
        for path, made in daily.items():
            if path not in spent and made // _WEEK in weeks and now - made >= _WEEK:
                spent.add(path)
            weeks.add(made // _WEEK)
        if self.wanted and daily:
            # While no new copy can be made, only a promise to a player takes the last good one.
            last = [*daily][-1]
            since = [at for at in Forgotten(self.database).read().values() if at >= daily[last]]
            if daily[last] <= now and not any(now - at >= _LIFE for at in since):
                spent.discard(last)
        for path in sorted(spent):
            for suffix in ("-wal", "-shm", ""):
                Path(f"{path}{suffix}").unlink(missing_ok=True)
            log.info("Deleted the old copy %s", path)

    def _sweep_parts(self) -> None:
        """A kill leaves a copy half made, in a hidden folder that is named for it."""
        pattern = rf"\.{self._name(f'{_DAILY}|{_BESIDE}')}-.+"
        for folder in {self.folder, self.database.parent}:
            for path in folder.glob(".*"):
                if re.fullmatch(pattern, path.name):
                    shutil.rmtree(path)

    def _copies(self, folder: Path, kinds: str) -> dict[Path, float]:
        """When each was made, oldest first. They are known by name: a renamed one stays."""
        found = {}
        for path in folder.glob("*.db"):
            if match := re.fullmatch(self._name(kinds), path.name):
                with suppress(ValueError):
                    found[path] = datetime.strptime(match[1], DATED).replace(tzinfo=UTC).timestamp()
        return dict(sorted(found.items(), key=lambda each: each[1]))

    def _name(self, kinds: str) -> str:
        return rf"{re.escape(self.database.stem)}-(?:{kinds})-(\d{{8}}-\d{{6}})(?:-\d+)?\.db"
