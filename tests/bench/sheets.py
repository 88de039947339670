"""How long a full damage sheet takes to mark and to show, and its attack panel to answer."""

import time
from functools import partial
from statistics import median
from timeit import repeat

from bot.features.table.attack import presses
from bot.features.table.attack.presses import Press
from bot.features.table.requests.routes import RollMessage
from bot.features.table.sheet.replies import overview
from bot.posts.post import Post
from bot.store.tables.sheets import SheetRow
from rules.edition import Edition
from rules.sheets import editing, opening, resolving
from rules.sheets.attack_panel import Panel
from rules.sheets.sheet import all_sheet_rules
from rules.sheets.sheet_rules import MOST_RECORDS

CLASSES = {
    "ancient": "trireme",
    "manowar": "greatship",
    "medieval": "cog with combustibles",
    "trierarch": "rammers",
    "aircraft": "Camel",
}
GOAL_MS = 250
PRESS_GOAL_MS = 200
_MESSAGE = RollMessage("", 1, private=False)


def _full(game: str, ships: str) -> SheetRow:
    forces = [opening.Force(side, f"{MOST_RECORDS // 2}x {ships}") for side in opening.SIDES]
    sheet = opening.start(game, Edition(all_sheet_rules()[game].shelf), "", forces).sheet
    return SheetRow(1, 1, 1, 1, "", True, False, 0, sheet, (1,), 0)


def _milliseconds(game: str, ships: str) -> float:
    sheet, taken = _full(game, ships).sheet, []
    for _ in range(7):
        began = time.process_time()
        resolving.targets(sheet, "b1")
        overview(SheetRow(1, 1, 1, 1, "", True, False, 0, editing.end_turn(sheet).sheet, (1,), 0))
        taken.append(1000 * (time.process_time() - began))
    return median(taken)


def _slowest_press(game: str, ships: str) -> float:
    """Of opening the panel, choosing as many attackers as its menu holds, and rolling."""
    row, panel = _full(game, ships), Panel()
    taken, post = [], Post("")
    for own_dice, target in (("ours", "B1"), ("own", "B2")):
        for action in ("open", "who", "at", "dice", "roll"):
            who = "A4" if game == "trierarch" else ",".join(f"A{n}" for n in range(1, 26))
            given = {"who": [who], "at": [target], "dice": [own_dice]}.get(action, [])
            if action == "roll":
                controls = (e for line in post.rows if isinstance(line, tuple) for e in line)
                given = next(e for e in controls if "🎲" in e.label).route.split(":")[3:]
            press = partial(presses.answer, row, panel, Press(action, given, []), _MESSAGE)
            taken.append(median(repeat(press, timer=time.process_time, number=1, repeat=5)))
            panel, post, _ = press()
    return 1000 * max(taken)


def measure() -> list[tuple[str, str, bool]]:
    figures = {game: _milliseconds(game, ships) for game, ships in CLASSES.items()}
    what = f"sheet of {MOST_RECORDS}: suggest a target, end a turn and show it (CPU)"
    lines = [(f"{game} {what}", f"{ms:.0f} ms", ms < GOAL_MS) for game, ms in figures.items()]
    for game, ships in (*CLASSES.items(), ("manowar", "wolfship"), ("manowar", "buccaneer")):
        ms, what = _slowest_press(game, ships), f"{game} attack panel, {MOST_RECORDS} of {ships}"
        lines.append((f"{what}: slowest press (CPU)", f"{ms:.0f} ms", ms < PRESS_GOAL_MS))
    return lines


if __name__ == "__main__":
    for line in measure():
        print(*line, sep=": ")
