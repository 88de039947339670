"""Trierarch's units on a trial table, which can be turned to any angle.

Tests give places as if the table were not turned: A faces north, B south, and 0,0 is the middle.
"""

import math

import pytest

from rules.games.trierarch.play.bases import offset
from rules.sea.geometry import Pose
from tests.rules.table import Battle, Piece, sea, ship_class

MIDDLE = 100
NORTH, EAST, SOUTH, WEST = 0, 90, 180, 270
ANGLES = (0, 37, 123.456, 291.07)
at_every_angle = pytest.mark.parametrize("angle", ANGLES)
_RESERVES = 9


def _type(kind):
    def unit(x, y, heading=None, quality=0, flag=False, **state):
        rank, traits = "flagship" if flag else None, {"quality": quality}
        return ship_class(kind)((x, y), heading, rank=rank, traits=traits, **state)

    return unit


rammers, boarders, boats, leviathans = map(_type, ("rammers", "boarders", "boats", "leviathans"))
TYPES = {"rammers": rammers, "boarders": boarders, "boats": boats, "leviathans": leviathans}


def line(side, unit, xs, y, first=1, **more):
    return {f"{side}{n}": unit(x, y, **more) for n, x in enumerate(xs, first)}


def turned(angle, x, y):
    return offset(Pose(MIDDLE, MIDDLE, angle), y, x).point


class Trial(Battle):
    angle = 0

    def at(self, code, x, y, heading=None):
        if heading is None:
            heading = NORTH if code[0] == "A" else SOUTH
        return self.is_at(code, *turned(self.angle, x, y), heading + self.angle)

    def point(self, x, y):
        return "{:.3f},{:.3f}".format(*turned(self.angle, x, y))

    def lost(self):
        return {unit.code for unit in self.table.ships.values() if unit.fate}

    def bound(self, orders="", side="A", pips=6, rolls=(), **dice):
        """One side's bound. `rolls` has the attacker's and defender's dice for each combat."""
        table = self.table
        table.alternating, table.part, table.pips = True, 0, {side: pips}
        table.sequence = (side, "B" if side == "A" else "A")
        faces = {"attacker": [a for a, _ in rolls], "defender": [d for _, d in rolls]}
        faces |= {why.replace("_", " "): each for why, each in dice.items()}
        return self.play(**{side.lower(): orders}, dice=faces)

    def briefing(self, orders="", pips=6):
        """The preview's notes, and each unit's outlook and warnings as one text."""
        self.table.pips = {"A": pips}
        seen = self.preview(orders)
        return seen.notes, {b.ship: " | ".join(b.outlook + b.warnings) for b in seen.briefings}


def trial(angle=0, land=(), options=None, reserves=_RESERVES, **units):
    """Each side also has a flagship in command and far-off reserves, so that losses end nothing."""
    for side, hand in (("A", -1), ("B", 1)):
        ours = [piece for code, piece in units.items() if code[0] == side]
        extras = [boarders(-hand * 8, hand * 24, flag=True)] * (
            not any(piece.entry["rank"] for piece in ours)
        )
        extras += [boats(5 * n - 20, hand * 80) for n in range(reserves)]
        units |= {f"{side}{n}": piece for n, piece in enumerate(extras, len(ours) + 1)}
    placed = {code: _placed(angle, code, piece) for code, piece in units.items()}
    coasts = [each | {"outline": [turned(angle, *p) for p in each["outline"]]} for each in land]
    battle = sea("trierarch", size=(2 * MIDDLE, 2 * MIDDLE), land=coasts, options=options, **placed)
    result = Trial(battle.ruleset, battle.state, battle.book)
    result.angle = angle
    return result


def _placed(angle, code, piece):
    heading = piece.entry["heading"]
    if heading is None:
        heading = NORTH if code[0] == "A" else SOUTH
    where = {"at": turned(angle, *piece.entry["at"]), "heading": heading + angle}
    return Piece(piece.entry | where, piece.state)


def factors(report, code=None):
    """The named modifiers of the attacker and of the defender in one combat."""
    rolls = {roll.why: roll.modifiers for roll in report.one("combat", code).rolls}
    return rolls["attacker"], rolls["defender"]


def arc(width, degrees):
    return width * math.radians(degrees)
