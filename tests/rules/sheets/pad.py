"""A sheet marked as a player marks it: by typed text, with the dice rolled on the table."""

import pytest

from rules.catalogue import procedures
from rules.dice.dice import Dice
from rules.dice.inputs import read_inputs
from rules.dice.sources import Given
from rules.edition import Edition
from rules.errors import Refusal
from rules.sheets import editing, opening, reading, resolving
from rules.sheets.sheet import all_sheet_rules


class Pad:
    def __init__(self, game, a, b="", options=""):
        forces = [opening.Force("A", a), opening.Force("B", b)]
        self.sheet = opening.start(
            game, Edition(all_sheet_rules()[game].shelf), options, forces
        ).sheet
        self.told = ""

    def __getitem__(self, code):
        return reading.closeup(self.sheet, code).line.condition

    def record(self, code):
        return self.sheet.open().table.ships[code]

    @property
    def footnote(self):
        return reading.summary(self.sheet).footnote

    def roll(self, name, target, *faces, inputs="", actor=None):
        name, given = f"{self.sheet.shelf}.{name}", Given(faces)
        filled = resolving.fill(self.sheet, name, target, actor)
        typed = read_inputs(procedures()[name][1].inputs, inputs, defaults=filled)
        outcome, change = resolving.roll(self.sheet, name, typed, target, actor, Dice(given))
        given.finish()
        self._keep(change)
        return outcome

    def end(self, *faces, times=1):
        for _ in range(times):
            self._keep(editing.end_turn(self.sheet, faces=faces))
        return self.told

    def correct(self, code, text):
        self._keep(editing.correct(self.sheet, code, text))

    def _keep(self, change):
        self.sheet, self.told = change.sheet, "\n".join(change.lines)


def refusal(action, *arguments, **options):
    with pytest.raises(Refusal) as refused:
        action(*arguments, **options)
    return str(refused.value)
