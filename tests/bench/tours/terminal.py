"""Each terminal command, as a new process."""

import compileall
import os
import sys
import time
from pathlib import Path

from rules.house.writing import template
from tests.bench.tours.tourist import Timing
from tests.bot.harness import CHECKOUT
from tests.recorded.record import FOLDER


def _commands(folder, large):
    """Each one's name and arguments. The bot is running until `restore`."""
    count, fleet, house = 100 if large else 10, folder / "fleet.txt", folder / "house.toml"
    fleet.write_text(f"{count} triremes\n{count} biremes\n")
    house.write_text(template("manowar" if large else "trierarch"))
    battle = ["--options", "limit=2", "--scenario", "salamis" if large else "first-blood"]
    backup = folder / f"backup-{count}.db"
    return {
        "roll": [f"{10 * count}d6 4+"],
        "odds": [f"{10 * count}d6 4+"],
        "resolve": ["ancient.ram", "quinquereme", "trireme"],
        "ship": ["greatship"],
        "fleet check": [fleet],
        "house download": ["manowar" if large else "trierarch"],
        "house check": [house],
        "verify": [FOLDER / "export-2.json.gz"],
        "demo": battle,
        "play": battle,
        "doctor": [],
        "health": [],
        "backup": [backup],
        "restore": [backup],
    }


def _worked():
    """The processor time of the commands that have ended."""
    times = os.times()
    return times.children_user + times.children_system


async def time_terminal(child, timings):
    # An installed copy has its bytecode, whatever PYTHONDONTWRITEBYTECODE says here.
    for package in ("bot", "render", "rules"):
        compileall.compile_dir(CHECKOUT / package, quiet=1)
    runs = [
        (large, *each) for large in (False, True) for each in _commands(child.folder, large).items()
    ]
    bot, program = child.process, Path(sys.executable).with_name("navarch")
    for large, name, arguments in sorted(runs, key=lambda run: run[1] == "restore"):
        if name == "restore" and bot.returncode is None:
            bot.terminate()
            await bot.wait()
        arguments, began = [*name.split(), *map(str, arguments)], time.monotonic()
        # Only `doctor` speaks to Discord, and so must be pointed at the stand-in.
        start = None if name == "doctor" else [program]
        worked = _worked()
        status = await (await child.spawn(*arguments, program=start)).wait()
        wait, work = time.monotonic() - began, _worked() - worked
        assert status == 0, (name, child.output[-500:])
        timings.append(Timing(f"navarch {name}", "terminal", large, wait, work))
