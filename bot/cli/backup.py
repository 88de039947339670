"""`navarch backup`."""

import json
from pathlib import Path

from bot.settings import read_settings
from bot.store.backup import beside, copy_database


def back_up(to: Path | None, as_json: bool) -> str:
    database = read_settings().navarch_db
    if to is None or to.is_dir():
        to = beside((to or database.parent) / database.name)
    copy_database(database, to)
    size = to.stat().st_size
    if as_json:
        return json.dumps({"path": str(to), "bytes": size})
    return f"Copied {database} to {to} ({size / 2**20:.1f} MiB), and checked the copy."
