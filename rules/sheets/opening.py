"""Starting a sheet, and adding to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from rules.battle.state import Ship
from rules.dice.dice import Dice
from rules.dice.inputs import read_inputs
from rules.dice.sources import Fresh
from rules.edition import Edition
from rules.errors import Refusal
from rules.fleets.fleet import FleetList
from rules.game import Side
from rules.sheets.naval import AnyNaval, NavalSheetRules
from rules.sheets.sheet import AnyPlay, AnySheetRules, Change, Sheet, all_sheet_rules, called
from rules.sheets.sheet_rules import MOST_RECORDS, Play
from rules.words import clipped, listed

SIDES = ("A", "B")


@dataclass(frozen=True)
class Force:
    """What a player brings: a saved fleet, a typed list, or both."""

    side: Side
    text: str = ""
    fleet: FleetList | None = None


def start(game: str, edition: Edition, options: str, forces: Sequence[Force]) -> Change:
    sheet, play = _blank(game, edition.book(), options)
    for force in forces:
        _bring(sheet.sheet_rules, play, force)
    return Change(sheet.after(play), "", tuple(play.lines()))


def add(sheet: Sheet, force: Force) -> Change:
    play = sheet.open()
    before = set(play.table.ships)
    _bring(sheet.sheet_rules, play, force)
    new = [each for code, each in play.table.ships.items() if code not in before]
    if not new:
        raise Refusal(f"Say what to add, such as: {sheet.sheet_rules.example}")
    which = listed(list(map(called, new))) if len(new) < 4 else f"{new[0].code} to {new[-1].code}"
    return Change(sheet.after(play), f"Added {which}", tuple(play.lines()))


def from_ships(game: str, book: Any, ships: Sequence[Ship], sides: Mapping[Side, str]) -> Sheet:
    """A sheet that holds the ships of a battle as they are."""
    sheet, play = _blank(game, book, "")
    if len(ships) > MOST_RECORDS:
        raise Refusal(f"A sheet holds {MOST_RECORDS} ships, and this battle has {len(ships)}.")
    play.sides |= sides
    _naval(sheet.sheet_rules).place(play, ships)
    return sheet.after(play)


def ships_of(sheet: Sheet) -> list[Ship]:
    return list(sheet.open().table.ships.values())


def _blank(game: str, book: Any, options: str) -> tuple[Sheet, AnyPlay]:
    sheet_rules = all_sheet_rules()[game]
    table = sheet_rules.lay(book, read_inputs(sheet_rules.options_type, options, "option"))
    play = Play(table, book, {side: _unnamed(side) for side in SIDES}, [], Dice(Fresh(Random())))
    return Sheet(game, book.model_dump_json(by_alias=True), ""), play


def _unnamed(side: Side) -> str:
    return f"Side {side}"


def _bring(sheet_rules: AnySheetRules, play: AnyPlay, force: Force) -> None:
    if force.fleet:
        _naval(sheet_rules).enrol(play, force.side, force.fleet)
        if play.sides[force.side] == _unnamed(force.side):
            play.sides[force.side] = clipped(force.fleet.name)
    if force.text.strip():
        sheet_rules.enlist(play, force.side, force.text)


def _naval(sheet_rules: AnySheetRules) -> AnyNaval:
    if not isinstance(sheet_rules, NavalSheetRules):
        raise Refusal(f"Saved fleets are for the naval games. Type a list: {sheet_rules.example}")
    return sheet_rules
