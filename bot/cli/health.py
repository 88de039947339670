"""`navarch health`. It asks nothing of Discord, and needs no token."""

import json
import sqlite3
import time
from pathlib import Path

from bot.settings import read_settings
from bot.store.lock import is_running
from bot.store.vitals import CONNECTED, LONGEST_WAIT, STUCK, read_vitals
from rules.errors import Refusal
from rules.words import counted

# In seconds: four of the referee's rounds.
_LONGEST_SILENCE = 120


def check_health(as_json: bool) -> bool:
    try:
        problems = _problems(read_settings().navarch_db)
    except Refusal as refusal:
        problems = {"settings": str(refusal)}
    except (sqlite3.Error, OSError) as error:
        problems = {"database": f"The database cannot be read: {error}."}
    if as_json:
        listed = [{"check": name, "text": text} for name, text in problems.items()]
        print(json.dumps({"ok": not problems, "problems": listed}))
    else:
        print("\n".join(problems.values()) or "The bot is connected, keeping time and posting.")
    return not problems


def _problems(database: Path) -> dict[str, str]:
    if not is_running(database):
        return {"running": f"The bot is not running on {database}."}
    vitals = read_vitals(database)
    if not vitals.get(CONNECTED):
        # Its clock and its posts wait for that, as they should.
        return {"connected": "The bot is running, but is not connected to Discord."}
    problems = {}
    if "heartbeat" not in vitals:
        problems["clock"] = "The bot's clock has not started."
    elif (silence := abs(time.time() - vitals["heartbeat"])) > _LONGEST_SILENCE:
        problems["clock"] = (
            f"The bot's clock has stopped: it last looked at the deadlines {silence / 60:.0f} "
            "minutes ago. It may be hung, or its disk full."
        )
    if stuck := int(vitals.get(STUCK, 0)):
        problems["outbox"] = (
            f"The outbox is stuck: the posts of {counted(stuck, 'game')} have waited over "
            f"{LONGEST_WAIT // 60} minutes. The log says why."
        )
    return problems
