"""Damage sheets for the naval games, which use each game's own ships and rules."""

import re
from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from rules.battle.display.card import Card
from rules.battle.display.scene import Figure
from rules.battle.ruleset import Ruleset
from rules.battle.state import BookT, Fate, Fleet, Ship, SideSecrets, TableT, View
from rules.battle.turn import Turn
from rules.dice.dice import Dice
from rules.dice.procedure import OutcomeT
from rules.errors import Refusal
from rules.fleets.fleet import FleetList
from rules.fleets.fleet_rules import fleet_rules_of
from rules.fleets.lists.typed.pasted import read_pasted
from rules.game import Side
from rules.orders.order import Orders
from rules.sea.geometry import Pose
from rules.sea.terrain import Chart
from rules.sheets import editables
from rules.sheets.editables import Editable
from rules.sheets.sheet_rules import Facts, Play, SheetRules, fresh_codes
from rules.words import key, listed

ShipT = TypeVar("ShipT", bound=Ship)

# The models are on a real table, so the chart and the places on it only stand in for that.
EMPTY_SEA: Facts = {
    "title": "",
    "chart": Chart(width=20_000, height=200),
    "fleets": {"A": Fleet(name="A", edge="west"), "B": Fleet(name="B", edge="east")},
    "ships": {},
    "limit": 0,
}


class NavalSheetRules(SheetRules[TableT, BookT, ShipT]):
    fates: tuple[Fate, ...] = ("sunk", "taken", "withdrawn")

    def __init__(self, ruleset: Ruleset[TableT, BookT]) -> None:
        self.ruleset, self.table_type, self.book_type = (
            ruleset,
            ruleset.table_type,
            ruleset.book_type,
        )
        self.name = self.shelf = ruleset.name
        self.title = ruleset.title

    @abstractmethod
    def entries(self, play: Play[TableT, BookT], ship: ShipT) -> list[Editable]: ...

    def berth(self, place: int) -> Pose:
        """All in one spot: in formation and in command, until the players say otherwise."""
        return Pose(100, 100, 0)

    def enlist(self, play: Play[TableT, BookT], side: Side, text: str) -> None:
        taken = [ship.name for ship in play.table.ships.values()]
        fleet_rules = fleet_rules_of(self.name, play.book)
        reading = read_pasted(fleet_rules, text)
        fleet = fleet_rules.named(reading.fleet).model_copy(update={"name": play.sides[side]})
        for note in reading.notes:
            play.tell(note)
        # Two lists of one class would be given the same period names.
        for place, ship in enumerate(ships := list(fleet.ships)):
            if ship.name in taken and key(ship.name) not in key(text):
                others = [*taken, *(each.name for each in ships)]
                ships[place] = ship.but(name=next(fleet_rules.period_names(ship.kind, others)))
        self.enrol(play, side, fleet.of(ships))

    def enrol(self, play: Play[TableT, BookT], side: Side, fleet: FleetList) -> None:
        """Points and a fleet's make-up are for the players to agree."""
        if fleet.game != self.name:
            raise Refusal(f"{fleet.name} is a fleet for {fleet.game}, not {self.name}.")
        if not fleet.ships:
            raise Refusal(f"{fleet.name} has no ships.")
        fleet_rules = fleet_rules_of(self.name, play.book)
        codes = fresh_codes(play.table.ships, side, len(fleet.ships))
        if fault := next(filter(None, map(fleet_rules.fault, fleet_rules.named(fleet).ships)), ""):
            raise Refusal(fault)
        view, new = self.view(play), fleet_rules.named(fleet).ships
        flagships = [
            ship.name
            for ship in play.table.in_play(side)
            if self.ruleset.figure(view, ship.code).rank == "flagship"
        ]
        claims = [ship.name for ship in new if ship.rank == "flagship"]
        if claims and len(flagships + claims) > 1:
            raise Refusal(f"A side may have only one flagship, not {listed(flagships + claims)}.")
        ships = self.completed(play, side, fleet_rules.named(fleet)).ships
        self.place(
            play, [fleet_rules.launch(s, code, side) for s, code in zip(ships, codes, strict=True)]
        )

    def completed(self, play: Play[TableT, BookT], side: Side, fleet: FleetList) -> FleetList:
        """Add what the game needs and the list has left out."""
        return fleet

    def place(self, play: Play[TableT, BookT], ships: Sequence[Any]) -> None:
        for ship in ships:
            still = {"pose": self.berth(len(play.table.ships)), "wake": (), "way": 0}
            play.table.ships[ship.code] = ship.model_copy(update=still, deep=True)

    def view(self, play: Play[TableT, BookT]) -> View[TableT, BookT]:
        return View(play.table, play.book)

    def turn(self, play: Play[TableT, BookT], dice: Dice | None = None) -> Turn[TableT, BookT]:
        kept = dict.fromkeys(play.table.fleets, SideSecrets())
        return Turn(play.table, play.book, kept, Orders(), dice or play.dice, events=play.events)

    def as_in_battle(
        self,
        play: Play[TableT, BookT],
        rule: Callable[[Turn[TableT, BookT]], object],
        outcome_type: type[OutcomeT],
    ) -> OutcomeT:
        """Run a battle's own rule, whose first roll is the one that was asked for."""
        first = len(play.events)
        rule(self.turn(play, _Lent(play.dice)))
        return outcome_type.model_validate(play.events[first].outcome)

    def in_reach(self, procedure: str, record: Any) -> bool:
        return bool(record.on_table)

    def condition(self, play: Play[TableT, BookT], record: ShipT) -> str:
        return self.ruleset.condition(self.view(play), record.code)

    def details(self, play: Play[TableT, BookT], record: ShipT) -> list[str]:
        return self.ruleset.sheet(self.view(play), record.code)

    def card(self, play: Play[TableT, BookT], record: ShipT) -> Card | None:
        return self.ruleset.card(self.view(play), record.code)

    def figure(self, play: Play[TableT, BookT], ship: ShipT) -> Figure:
        return self.ruleset.figure(self.view(play), ship.code)

    def burning(self, play: Play[TableT, BookT], record: ShipT) -> bool:
        return self.figure(play, record).burning

    def standing(self, play: Play[TableT, BookT], side: Side) -> str:
        return self.ruleset.standing(self.view(play), side)

    def editables(self, play: Play[TableT, BookT], record: ShipT) -> list[Editable]:
        def settle(fate: Fate | None) -> None:
            if fate != record.fate:
                self.settle(play, record, fate)

        fate = editables.fate(record.fate, settle, self.fates)
        return [*self.entries(play, record), fate]

    def under_way(self, play: Play[TableT, BookT], ship: ShipT) -> list[Editable]:
        """The entries that only a battle has a use for."""
        return [editables.amount_of(ship, "way", -editables.MOST)]

    def ties(self, table: TableT) -> set[tuple[str, str]]:
        return set(table.grapples)

    def settle(self, play: Play[TableT, BookT], ship: ShipT, fate: Fate | None) -> None:
        ship.fate = ship.fate_turn = None
        if fate:
            play.table.lose(ship, fate)


AnyNaval = NavalSheetRules[Any, Any, Any]


class _Lent(Dice):
    """Gives the player's own dice to the first matter that asks, so that its rolls are shown."""

    def __init__(self, dice: Dice) -> None:
        self._dice, self._lent = dice, False

    def about(self, subject: str) -> Dice:
        first, self._lent = not self._lent, True
        return self._dice if first else self._dice.about(subject)


def ties(
    name: str,
    play: Play[Any, Any],
    ship: Ship,
    now: Sequence[Ship],
    tie: Callable[[Ship, Ship], None],
    untie: Callable[[Ship], None],
) -> Editable:
    """The ships that she is grappled or lashed to."""
    others = {each.code: each.code for each in play.table.on_table() if each is not ship}

    def put(codes: Sequence[str]) -> None:
        untie(ship)
        for code in codes:
            tie(ship, play.table.ships[code])

    return editables.several(name, [each.code for each in now], put, others)


def grapples(play: Play[Any, Any], ship: Ship) -> Editable:
    table = play.table
    return ties("grappled", play, ship, table.grappled_to(ship), table.grapple, table.cast_off)


def dated(condition: str, counting: str, dating: str, turn: int) -> str:
    """Rewrite a count of turns as a turn's number, since a count is unclear in mid-turn."""
    pattern = rf"{counting} (\d+) turns?"
    return re.sub(pattern, lambda m: f"{dating} turn {turn + int(m[1]) - 1}", condition)


def named_actor(actor: ShipT | None, what: str) -> ShipT:
    if actor is None:
        raise Refusal(f"Give the actor too: the ship that {what}.")
    return actor
