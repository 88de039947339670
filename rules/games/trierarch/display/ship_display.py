"""Describe a unit: its figure on the map, its line in the roster, and its details."""

from collections import Counter

from rules.battle.display.mapping import plain_figure
from rules.battle.display.scene import Figure
from rules.game import Side
from rules.games.trierarch.book import RAMMERS
from rules.games.trierarch.play.command import in_command, price, priced
from rules.games.trierarch.play.groups import codes, groups_among, span
from rules.games.trierarch.ship import Sea, SeaView, Unit
from rules.words import counted, listed, number

_FATES = {"sunk": "destroyed", "withdrawn": "withdrawn"}


def forces(table: Sea, side: Side) -> str:
    units = table.in_play(side)
    kinds = Counter(unit.kind for unit in units)
    fleet = listed([counted(n, kind.removesuffix("s")) for kind, n in kinds.items()])
    return f"{fleet} ({counted(sum(unit.points for unit in units), 'point')})"


def figure(view: SeaView, unit: Unit) -> Figure:
    return plain_figure(view.table, unit, silhouette=view.book.types[unit.kind].silhouette)


def condition(view: SeaView, unit: Unit) -> str:
    table, parts = view.table, [str(unit.kind)]
    if unit.quality:
        parts.append(f"quality {unit.quality:+}".replace("-", "−"))
    if unit.flagship:
        parts.append("flagship")
    if unit.fate:
        return ", ".join([*parts, f"{_FATES[unit.fate]} on turn {unit.fate_turn}"])
    if enemies := table.engaged(unit):
        parts.append(f"in contact with {span(enemies)}")
    elif unit.way:
        parts.append("under way")
    if not in_command(table, view.book, unit):
        parts.append("out of command")
    return ", ".join(parts)


def sheet(view: SeaView, unit: Unit) -> list[str]:
    table, book, kind = view.table, view.book, view.book.types[unit.kind]
    lines = [
        f"Combat factor {kind.factor:+}. Moves {number(kind.speed)} SL, or "
        f"{number(kind.speed * book.moving.astern, 2)} astern. "
        f"Worth {counted(unit.points, 'point')}."
    ]
    if not unit.in_play:
        return lines
    if unit.quality:
        change = f"{'adds' if unit.quality > 0 else 'takes off'} {book.quality.bonus}"
        lines.append(f"In combat, a second die of {abs(unit.quality)} or less {change}.")
    killers = list(kind.destroyed_by)
    if kind.fears_rams:
        killers.append("rammers that have just moved into contact")
    unless = f", but is destroyed by {listed(killers, 'or')}" if killers else ""
    lines.append(f"If beaten it recoils{unless}. If doubled it is destroyed.")
    against = "" if unit.kind == RAMMERS else ", except against rammers"
    lines.append(f"A second rank of {listed(kind.supported_by, 'or')} supports it{against}.")
    group = next(g for g in groups_among(table, table.in_play(unit.side)) if unit.code in codes(g))
    if len(group) > 1:
        lines.append(f"It can move in the group {span(group)}.")
    lines.append(f"Moving it alone takes {priced(price(table, book, [unit]))}.")
    if unit.way:
        lines.append("It is under way, and runs straight on unless a PIP is spent on it.")
    return lines
