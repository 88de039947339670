"""A game master's corrections. They are public, so none reads or tells a secret."""

import re

from rules.campaign.play.season import Season, named
from rules.errors import Refusal
from rules.events import Weight
from rules.game import Side
from rules.orders.tokens import split_lines
from rules.words import choose, clipped, key

_MOST = 20
_SUM = re.compile(r"(.{1,40}?)\s+(gold|laurels)\s*=?\s*([-+]\d{1,4})", re.IGNORECASE)
_OWNER = re.compile(r"(.{1,40}?)\s+owner\s*[= ]\s*(.{1,40})", re.IGNORECASE)
_USAGE = "Write “A gold +10”, “B laurels -2”, “Delos owner=C” or “Delos owner=none”."


def correct(season: Season, text: str) -> None:
    """Apply a game master's typed corrections, one to a line."""
    lines = split_lines(text)
    if not 0 < len(lines) <= _MOST:
        raise Refusal(f"Give 1 to {_MOST} corrections. {_USAGE}")
    for line in lines:
        if found := _SUM.fullmatch(line):
            news = _add(season, _side(season, found[1]), found[2].lower(), int(found[3]))
        elif found := _OWNER.fullmatch(line):
            news = _give(season, found[1], found[2])
        else:
            raise Refusal(f"I cannot read “{clipped(line)}”. {_USAGE}")
        season.tell("correction", "", news, weight=Weight.LOSS)


def _side(season: Season, typed: str) -> Side:
    sides = season.board.at_war
    return choose(
        "faction", typed, {s: s for s in sides} | {season.book.names[s]: s for s in sides}
    )


def _add(season: Season, side: Side, what: str, amount: int) -> str:
    faction, laurels = season.war.factions[side], season.board.laurels
    # Neither goes below 0, and the news is of what was really taken.
    if what == "gold":
        faction.gold += (amount := max(amount, -faction.gold))
    else:
        laurels[side] += (amount := max(amount, -laurels[side]))
    return f"{named(side)}: {amount:+} {what}."


def _give(season: Season, typed: str, owner: str) -> str:
    port = choose("contested port", typed, {name: name for name in season.book.contested})
    season.board.blockades.pop(port, None)
    if key(owner) == "none":
        season.board.owners.pop(port, None)
        return f"{port} is now free."
    season.board.owners[port] = _side(season, owner)
    return f"{port} now belongs to {named(season.board.owners[port])}."
