"""A table to play a rule out on: a few ships, orders as typed, and dice that the test chooses.

battle = sea("ancient", A1=trireme(at=(10, 10), heading=90), B1=trireme(at=(14, 10)))
report = battle.play("A1 ram B1", "B1 hold", dice={"ram": [5]})
assert battle["B1"].fate == "sunk"
"""

import math
from dataclasses import dataclass, field

from rules.battle.display.preview import preview
from rules.battle.scenario import Scenario
from rules.catalogue import find_ruleset
from rules.dice.dice import Dice


@dataclass(frozen=True)
class Piece:
    entry: dict
    # Fields of the rule set's ship, set once she is launched.
    state: dict = field(default_factory=dict)


def ship_class(kind):
    """Makes a game's `trireme(...)` or `cog(...)`."""

    def piece(at, heading=0, name="", fittings=(), rank=None, traits=None, **state):
        entry = {"class": kind, "at": at, "heading": heading, "name": name, "fittings": fittings}
        return Piece(entry | {"rank": rank, "traits": traits or {}}, state)

    return piece


def island(west, south, east, north, kind="land"):
    return {"kind": kind, "outline": [(west, south), (east, south), (east, north), (west, north)]}


def book_of(game):
    return find_ruleset(game).standard_book()


def sea(game, *, size=(40, 30), land=(), uncharted=(), grapples=(), options=None, **pieces):
    """Side A withdraws to the west and B to the east. Codes must run A1, A2... with no gaps.

    The first turn is not opened: call `open` where a game rolls for wind or initiative.
    """
    ruleset = find_ruleset(game)
    fleets = {
        side: {
            "name": f"Fleet {side}",
            "edge": edge,
            "ships": [piece.entry for code, piece in pieces.items() if code[0] == side],
        }
        for side, edge in (("A", "west"), ("B", "east"))
    }
    chart = {"width": size[0], "height": size[1], "features": land}
    scenario = Scenario.model_validate(
        {"title": "Trial", "story": "", "chart": chart, "fleets": fleets, "uncharted": uncharted}
    )
    state = ruleset.muster(scenario, ruleset.options_type(**options or {}), book_of(game))
    ships = state.table.ships
    assert all(ships[code].pose[:2] == _rounded(piece) for code, piece in pieces.items())
    for code, piece in pieces.items():
        ships[code] = type(ships[code]).model_validate(ships[code].model_dump() | piece.state)
    for one, other in grapples:
        state.table.grapple(ships[one], ships[other])
    return Battle(ruleset, state, book_of(game))


def _rounded(piece):
    return tuple(round(each, 3) for each in piece.entry["at"])


def scenario(game, name=None, options=""):
    ruleset = find_ruleset(game)
    opening = ruleset.set_up(name, options)
    return Battle(ruleset, opening.state, opening.book)


class Script:
    """Faces by what they are rolled for: "ram", or for one ship's dice alone, "A1 ram"."""

    def __init__(self, faces, otherwise):
        self.left = {why: list(each) for why, each in faces.items()}
        self.otherwise = otherwise

    def face(self, die):
        for why in (f"{die.key.split()[0]} {die.why}", die.why):
            if self.left.get(why):
                return self.left[why].pop(0)
        return self.otherwise


class Report(list):
    """A turn's events."""

    def of(self, kind, ship=None):
        return [event for event in self if event.kind == kind and ship in (None, event.ship)]

    def one(self, kind, ship=None):
        found = self.of(kind, ship)
        assert len(found) == 1, [event.text for event in self]
        return found[0]

    def says(self, kind, ship=None):
        """The one such event's text, with codes for ships and its dice filled in."""
        event = self.one(kind, ship)
        text = event.text.replace("{dice}", ", ".join(roll.sum() for roll in event.rolls))
        return text.replace("{", "").replace("}", "")

    def seen_by(self, side):
        return Report(event for event in self if event.seen_by(side))


class Battle:
    def __init__(self, ruleset, state, book):
        self.ruleset, self.state, self.book = ruleset, state, book

    def __getitem__(self, code):
        return self.table.ships[code]

    @property
    def table(self):
        return self.state.table

    @property
    def result(self):
        return self.ruleset.result(self.state)

    def view(self, side):
        return self.ruleset.view(self.state, self.book, side)

    def units(self, side):
        return self.ruleset.units(self.state, side)

    def score(self, side):
        return self.ruleset.score(self.view(None), side)

    def carried(self, side):
        """The intents and standing orders that a side has in force."""
        return self.state.kept[side].orders

    def gap(self, one, other):
        return self[one].range_to(self[other])

    def is_at(self, code, x, y, heading=None):
        pose = self[code].pose
        turned = 0 if heading is None else (pose.heading - heading + 180) % 360 - 180
        return math.dist(pose.point, (x, y)) <= 0.01 and abs(turned) <= 0.01

    def check(self, text, side="A", draft=""):
        return self.ruleset.check(self.view(side), self.units(side), draft, text)

    def draft(self, text, side="A"):
        """The canonical text of orders that must all be accepted."""
        checked = self.check(text, side)
        assert not checked.problems, checked.problems
        return checked.draft

    def preview(self, text="", side="A"):
        return preview(self.ruleset, self.view(side), self.units(side), self.draft(text, side))

    def open(self, dice=None, otherwise=1, source=None):
        """Make the rolls that open the first turn."""
        rolled = Dice(source or Script(dice or {}, otherwise))
        self.state, events = self.ruleset.open(self.state, self.book, rolled)
        return Report(events)

    def play(self, a="", b="", dice=None, otherwise=1, source=None):
        """One step, and the opening of the next. Every scripted die must be rolled."""
        script = Script(dice or {}, otherwise)
        orders = {"A": self.draft(a, "A"), "B": self.draft(b, "B")}
        rolled = Dice(source or script)
        self.state, events = self.ruleset.resolve(self.state, orders, self.book, rolled)
        if not self.result:
            self.state, opening = self.ruleset.open(self.state, self.book, rolled)
            events += opening
        assert not any(script.left.values()), f"never rolled: {script.left}"
        return Report(events)


def problem(battle, text, side="A"):
    """The one thing wrong with an order. Nothing of it is kept, and its suggestion is legal."""
    checked = battle.check(text, side)
    assert len(checked.problems) == 1 and not checked.draft, checked
    if suggestion := checked.problems[0].suggestion:
        assert battle.draft(suggestion, side) or "clear" in suggestion
    return checked.problems[0]


def refusal(battle, text, side="A"):
    """Why an order is refused, and then what is offered instead."""
    found = problem(battle, text, side)
    return found.reason + (f" Try `{found.suggestion}`." if found.suggestion else "")
