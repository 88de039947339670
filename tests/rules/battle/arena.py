"""The same open water in every game, for the rules that they all have."""

import pytest

from tests.rules.games.manowar.fleet import war
from tests.rules.table import Battle, Script, sea, ship_class

GAMES = ("ancient", "medieval", "manowar", "trierarch")
in_every_game = pytest.mark.parametrize("game", GAMES)
_ROWED = {
    "ancient": "trireme",
    "medieval": "longship",
    "manowar": "wargalley",
    "trierarch": "rammers",
}


class Arena(Battle):
    pips = 12

    def play(self, a="", b="", dice=None):
        """Every shot misses, and there are PIPs for everything."""
        if self.ruleset.name == "trierarch":
            self.table.pips = {"A": self.pips, "B": self.pips}
        if hasattr(self.table, "sequence") and not self.table.part:
            self.table.sequence = ("A", "B")
        if self.ruleset.name == "manowar":
            dice = {"A's initiative": [6]} | (dice or {})
        return super().play(a, b, source=Script(dice or {}, 1))

    def plans(self, side="A"):
        return self.state.kept[side].plans

    def carry_out(self, orders, most=12):
        """What side A is told of its plans in each turn, until none is left."""
        reports = [self.play(orders)]
        while self.plans() and len(reports) < most:
            reports.append(self.play())
        return [told(report) for report in reports]

    def briefing(self, orders, code="A1"):
        if self.ruleset.name == "trierarch":
            self.table.pips = {"A": 12}
        (found,) = (each for each in self.preview(orders).briefings if each.ship == code)
        return " | ".join([*found.orders, *found.outlook, *found.warnings])


def told(report):
    events = (event for event in report if event.kind in ("plan", "steered"))
    return " ".join(event.text.replace("{", "").replace("}", "") for event in events)


def arena(game, kind=None, options=None, **poses):
    """Each ship is (east, north, heading). A costly one lies far off on each side."""
    piece = ship_class(kind or _ROWED[game])
    pieces = {code: piece(pose[:2], pose[2]) for code, pose in poses.items()}
    if game == "manowar":
        battle = war(options=options, **pieces)
        battle.table.limit = 60
        return Arena(battle.ruleset, battle.state, battle.book)
    for side, x in (("A", 3), ("B", 77)):
        spare = f"{side}{sum(code[0] == side for code in pieces) + 1}"
        rank = "flagship" if game == "trierarch" else None
        pieces[spare] = piece((x, 57), rank=rank, points=900)
    battle = sea(game, size=(80, 60), options=options, **pieces)
    battle.table.limit = 60
    return Arena(battle.ruleset, battle.state, battle.book)
