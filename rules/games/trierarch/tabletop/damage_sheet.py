"""Keep a sheet for Trierarch at a real table. A unit is whole or gone, so it counts losses."""

from typing import Any

from rules.errors import Refusal
from rules.fleets.fleet import FleetList
from rules.fleets.fleet_rules import fleet_rules_of
from rules.game import Side
from rules.games.trierarch.book import Book
from rules.games.trierarch.play import procedures
from rules.games.trierarch.ship import MOST_GRADES, Sea, Unit
from rules.games.trierarch.tabletop.attacks import UnitAttacks
from rules.sheets import editables
from rules.sheets.editables import Editable
from rules.sheets.naval import EMPTY_SEA, NavalSheetRules
from rules.sheets.sheet_rules import OUTDATED, Aim, Deed, Facts, Play, Tally

Marking = Play[Sea, Book]
# These lines of a unit's sheet depend on where it stands.
_BY_PLACE = ("It can move in the group", "Moving it alone")


class Units(NavalSheetRules[Sea, Book, Unit]):
    noun = "unit"
    example = "4x rammers; 2x boarders +1; leviathans"
    fates = ("sunk", "withdrawn")
    attacks = UnitAttacks()
    duels = (procedures.combat.name,)

    def lay(self, book: Book, options: Any) -> Sea:
        return Sea(**EMPTY_SEA)

    def completed(self, play: Marking, side: Side, fleet: FleetList) -> FleetList:
        first = not any(unit.side == side for unit in play.table.ships.values())
        return fleet_rules_of(self.name, play.book).completed(fleet) if first else fleet

    def fill(self, play: Marking, procedure: str, aim: Aim[Unit]) -> Facts:
        if procedure == procedures.cost.name:
            return {"type": aim.target.kind, "quality": aim.target.quality}
        facts: Facts = {}
        for role, unit in (("attacker", aim.actor), ("defender", aim.target)):
            if unit and procedure == procedures.combat.name:
                facts[role], facts[f"{role}_quality"] = unit.kind, unit.quality
                facts[f"{role}_flagship"] = unit.flagship
        return facts

    def mark(self, play: Marking, procedure: str, aim: Aim[Unit], inputs: Any, got: Any) -> None:
        if not isinstance(got, procedures.Verdict):
            return
        one, other = inputs.fighters
        sides = ((aim.actor, got.attacker, one, other), (aim.target, got.defender, other, one))
        for unit, fate, fighter, enemy in sides:
            if fate != "destroyed":
                continue
            if not unit:
                play.tell("The attacker is not on this sheet.")
                continue
            play.table.lose(unit, "sunk")
            if procedures.supports(play.book, fighter.kind, fighter.support, enemy.kind):
                self._lose_support(play, unit, fighter.support)

    def _lose_support(self, play: Marking, front: Unit, kind: str) -> None:
        ranks = [each for each in play.table.in_play(front.side) if each.kind == kind]
        if len(ranks) == 1:
            self.do(play, ranks[0], front)
            return
        if not ranks:
            play.tell(f"Its side has no other {kind} on the sheet to lose as its support.")
        question = f"The rear support of {front.code} is lost with it. Which unit was that?"
        play.deeds += [
            Deed(label=f"{e.code} {e.name}", question=question, ship=e.code, other=front.code)
            for e in ranks
        ]

    def do(self, play: Marking, ship: Unit, other: Unit) -> None:
        if ship.fate or not other.fate:
            raise Refusal(OUTDATED)
        play.table.lose(ship, "sunk")
        play.tell(f"{{{ship.code}}} is lost with {{{other.code}}}, which it supported.")

    def end_turn(self, play: Marking) -> None:
        for side in play.sides:
            fields = any(unit.side == side for unit in play.table.ships.values())
            if fields and play.book.scoring.broken(play.table, side):
                play.tell(f"{{{side}}} is broken.")

    def tally(self, play: Marking, record: Unit) -> Tally:
        return Tally(facts=self.condition(play, record), figure=self.figure(play, record))

    def details(self, play: Marking, record: Unit) -> list[str]:
        return [line for line in super().details(play, record) if not line.startswith(_BY_PLACE)]

    def entries(self, play: Marking, ship: Unit) -> list[Editable]:
        def grade(quality: int) -> None:
            ship.quality, ship.points = quality, float(play.book.cost(ship.kind, quality))

        def hoist(flagship: bool) -> None:
            for unit in play.table.in_play(ship.side) if flagship else [ship]:
                unit.rank = "flagship" if flagship and unit is ship else None

        return [
            editables.count("quality", ship.quality, grade, MOST_GRADES, -MOST_GRADES),
            editables.flag("flagship", ship.flagship, hoist),
        ]

    def under_way(self, play: Marking, ship: Unit) -> list[Editable]:
        friends = {each.code: each.code for each in play.table.in_play(ship.side)}
        group = editables.several(
            "consorts", ship.consorts, editables.setter(ship, "consorts"), friends
        )
        return [*super().under_way(play, ship), group]
