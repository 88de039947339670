"""Work out who fights whom in a bound, and with what factors. No dice are rolled."""

import math
from collections.abc import Collection, Sequence

from rules.dice.odds import Odds
from rules.game import Side
from rules.games.trierarch.book import RAMMERS, Book
from rules.games.trierarch.play.bases import FACES, HANDS, front_corner, side_by_side
from rules.games.trierarch.play.procedures import Clash, Fighter, Verdict, both_factors, combat_odds
from rules.games.trierarch.play.recoil import retreat
from rules.games.trierarch.ship import Sea, SeaTurn, Unit
from rules.games.trierarch.verbs import FIGHT_FIRST
from rules.memory import by_book
from rules.orders.order import Orders, rank
from rules.sea.geometry import within


def turn_to_face(turn: SeaTurn, side: Side, arrivals: Sequence[str]) -> list[tuple[Unit, Unit]]:
    """Each unit that turns, and to whom. The moving side's own come last."""
    table, turned = turn.table, []

    def arrival(enemy: Unit) -> int:
        return arrivals.index(enemy.code) if enemy.code in arrivals else -1

    for unit in sorted(table.in_play(), key=lambda unit: unit.side == side):
        attackers = table.attackers(unit)
        if attackers and "front" not in attackers:
            face, first = min(attackers.items(), key=lambda each: arrival(each[1]))
            unit.pose = unit.pose.turned(FACES[face]).stored()
            turned.append((unit, first))
            turn.tell("face", "5.5", "{ship} turns to face {target}.", unit, first)
    return turned


def overlaps(table: Sea, unit: Unit) -> int:
    """The flanks that are overlapped. One that is in contact is counted as that."""
    enemies = [other for other in table.around(unit) if other.side != unit.side]
    held = table.attackers(unit)

    def laps(enemy: Unit, hand: int) -> bool:
        corners = front_corner(unit.pose, hand), front_corner(enemy.pose, hand)
        at_corner = within(math.dist(*corners), 0) and not table.opponent(enemy)
        return at_corner or side_by_side(unit.pose, enemy.pose, hand)

    return sum(
        face not in held and any(laps(enemy, hand) for enemy in enemies)
        for face, hand in HANDS.items()
    )


def fighter(table: Sea, book: Book, unit: Unit) -> Fighter:
    behind = table.second_rank(unit)
    return Fighter(
        kind=unit.kind,
        quality=unit.quality,
        support=behind.kind if behind else "none",
        overlaps=overlaps(table, unit),
        flanked=len(table.flankers(unit)),
        flagship=unit.flagship,
        blocked=bool(retreat(table, book, unit).blocked_by),
    )


def clash_of(table: Sea, book: Book, unit: Unit, enemy: Unit, arrivals: Collection[str]) -> Clash:
    """The inputs for a combat. `arrivals` are the units that have just moved into contact."""
    flank_ram = any(u.kind == RAMMERS and u.code in arrivals for u in table.flankers(enemy))
    fighters = fighter(table, book, unit), fighter(table, book, enemy)
    return Clash.between(*fighters, unit.code in arrivals, flank_ram)


def pairings(
    table: Sea, book: Book, side: Side, orders: Orders, arrivals: Sequence[str]
) -> list[tuple[Unit, Unit]]:
    """In the order that they are fought: as the side chose, and then its best factors first."""
    chosen = [c for o in orders.companies() if o.verb is FIGHT_FIRST for c in o.company]

    def place(pair: tuple[Unit, Unit]) -> tuple[int, int, tuple[int, str]]:
        code = pair[0].code
        ours, theirs = both_factors(book, clash_of(table, book, *pair, arrivals))
        asked = chosen.index(code) if code in chosen else len(chosen)
        return asked, sum(theirs.values()) - sum(ours.values()), rank(code)

    pairs = [(unit, enemy) for unit in table.in_play(side) if (enemy := table.opponent(unit))]
    return sorted(pairs, key=place) if len(pairs) > 1 else pairs


def chances(clash: Clash, book: Book) -> Odds[Verdict]:
    """The exact odds of a combat."""
    return _chances(book, clash)


@by_book(256)
def _chances(book: Book, clash: Clash) -> Odds[Verdict]:
    return combat_odds(clash, book)
