"""`navarch backup` and `navarch restore`."""

import json
from pathlib import Path

from bot.settings import read_settings
from bot.store.backups.copies import beside, copy_database, restore_database
from bot.store.lock import sole_use


def back_up(to: Path | None, as_json: bool) -> str:
    database = read_settings().navarch_db
    if to is None or to.is_dir():
        to = beside((to or database.parent) / database.name)
    copy_database(database, to)
    size = to.stat().st_size
    if as_json:
        return json.dumps({"path": str(to), "bytes": size})
    return f"Copied {database} to {to} ({size / 2**20:.1f} MiB), and checked the copy."


def restore_backup(copy: Path, as_json: bool) -> str:
    database = read_settings().navarch_db
    with sole_use(database):
        kept = restore_database(copy, database)
    if as_json:
        return json.dumps({"path": str(database), "replaced": str(kept) if kept else None})
    lines = [f"Checked {copy}, and restored it to {database}."]
    if kept:
        lines.append(f"What it replaced is kept for four weeks in {kept}.")
    lines.append(
        "Now start the bot. It will tell each game under way, give it new dice, and forget again "
        "those who have used /forget-me since."
    )
    return "\n".join(lines)
