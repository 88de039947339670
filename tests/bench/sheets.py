"""How long a full damage sheet takes to mark and to show."""

import time
from statistics import median

from bot.features.table.sheet.replies import overview
from bot.store.sheets import SheetRow
from rules.edition import Edition
from rules.sheets import editing, opening, resolving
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


def _milliseconds(game: str, ships: str) -> float:
    forces = [opening.Force(side, f"{MOST_RECORDS // 2}x {ships}") for side in opening.SIDES]
    sheet = opening.start(game, Edition(all_sheet_rules()[game].shelf), "", forces).sheet
    taken = []
    for _ in range(7):
        began = time.process_time()
        resolving.targets(sheet, "b1")
        overview(SheetRow(1, 1, 1, 1, "", True, False, 0, editing.end_turn(sheet).sheet, (1,), 0))
        taken.append(1000 * (time.process_time() - began))
    return median(taken)


def measure() -> list[tuple[str, str, bool]]:
    figures = {game: _milliseconds(game, ships) for game, ships in CLASSES.items()}
    what = f"sheet of {MOST_RECORDS}: suggest a target, end a turn and show it (CPU)"
    return [(f"{game} {what}", f"{ms:.0f} ms", ms < GOAL_MS) for game, ms in figures.items()]


if __name__ == "__main__":
    for line in measure():
        print(*line, sep=": ")
