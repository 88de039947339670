"""Roll each side's PIPs, and work out how many a move costs."""

import shapely

from rules.events import Weight
from rules.games.trierarch.book import Book
from rules.games.trierarch.play import procedures
from rules.games.trierarch.play.groups import Group
from rules.games.trierarch.ship import Sea, SeaTurn, Unit
from rules.sea.geometry import within
from rules.sea.terrain import land
from rules.words import counted


def roll_for_command(turn: SeaTurn) -> None:
    table, book = turn.table, turn.book
    if table.turn == 1:
        dice = turn.dice.about(f"turn {table.turn}")
        lead = procedures.initiative(procedures.Nothing(), book, dice)
        table.sequence = (lead.first, *(side for side in table.fleets if side != lead.first))
        text = f"{{{lead.first}}} moves first all battle: {{dice}}."
        turn.tell("initiative", "2.2", text, weight=Weight.HEADLINE, dice=dice, outcome=lead)
    for side in table.sequence:
        dice = turn.dice.about(f"{side} in turn {table.turn}")
        rolled = procedures.pips(procedures.Nothing(), book, dice)
        table.pips[side] = rolled.pips
        leads = ", and moves first" if table.turn > 1 and side == table.sequence[0] else ""
        text = f"{{{side}}} has {{dice}} {'PIPs' if rolled.pips > 1 else 'PIP'}{leads}."
        turn.tell("pips", "2.4", text, weight=Weight.HEADLINE, dice=dice, outcome=rolled)


def in_command(table: Sea, book: Book, unit: Unit) -> bool:
    if not (flagship := table.flagship(unit.side)):
        return False
    if flagship is unit:
        return True
    hidden = land(table.chart).intersects(shapely.LineString([unit.pose[:2], flagship.pose[:2]]))
    reach = book.command.behind_land if hidden else book.command.reach
    return within(unit.range_to(flagship), reach)


def price(table: Sea, book: Book, group: Group, *, astern: bool = False) -> dict[str, int]:
    """The PIPs for a move, by what each is for."""
    rule = book.command
    far = not any(in_command(table, book, unit) for unit in group)
    why = "out of command" if table.flagship(group[0].side) else "no flagship"
    parts = {"": rule.move, "backing": rule.backing * astern, why: rule.far * far}
    return {reason: pips for reason, pips in parts.items() if pips}


def priced(parts: dict[str, int]) -> str:
    if not parts:
        return "no PIP, as it needs no steering"
    extras = ", ".join(f"+{pips} {reason}" for reason, pips in parts.items() if reason)
    total = counted(sum(parts.values()), "PIP")
    return f"{total} ({extras})" if extras else total
