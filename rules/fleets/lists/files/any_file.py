"""Read a fleet from a file of any kind. Its content decides the kind, not its name."""

import json
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rules.decoding import decoded
from rules.errors import Refusal
from rules.fleets.fleet import COLOUR_CODE, MOST_SHIPS, tidy
from rules.fleets.fleet_rules import FleetRules
from rules.fleets.lists.files.builders import json_roster, read_roster, xml_roster, zipped_roster
from rules.fleets.lists.files.columns import roles_of
from rules.fleets.lists.files.delimited import table_in
from rules.fleets.lists.files.rows import MOST_COLUMNS, NO_HEADER, read_row, read_rows, require_idle
from rules.fleets.lists.lexicon import has_vessel
from rules.fleets.lists.reading import OtherGame, Reading, Sum, Tally, TooLong, Unreadable
from rules.fleets.lists.totals import figures_in
from rules.fleets.lists.typed.pasted import read_pasted
from rules.words import clipped, listed, unfenced

LARGEST_FILE = 2**20
Reader = Callable[[FleetRules[Any]], Reading]
_JSON = re.compile(r"\s*(?:(?://|#).*\n\s*)?(?:\{|\[\s*\{)")
_XML = re.compile(r"\s*<(?:\?xml|!DOCTYPE|!--|roster\b|html\b)", re.IGNORECASE)
_KINDS = "Send a text list, CSV, TSV, an .xlsx workbook, JSON, or a .ros or .rosz roster."
_ABOUT = {"name": "fleet", "game": "game", "ruleset": "game", "limit": "limit"}


def require_small(size: int) -> None:
    if size > LARGEST_FILE:
        raise Unreadable("That file is over 1 MiB, the most that I read.")


def read_fleet(game_rules: Sequence[FleetRules[Any]], source: bytes | str) -> Reading:
    """Read it by the rules of whichever of these games it is for."""
    reader = _of_file(source) if isinstance(source, bytes) else _of_text(source)
    readings, failures = [], []
    for fleet_rules in game_rules:
        try:
            readings.append(reader(fleet_rules))
        except TooLong:
            raise
        except Unreadable as failure:
            failures.append(failure)
    most = max((len(each.fleet.ships) for each in readings), default=-1)
    best = [each for each in readings if len(each.fleet.ships) == most]
    # "War galleys" are a class in one game, and in another are galleys with a word passed over.
    best = [each for each in best if each.passed == min(other.passed for other in best)]
    nearest = max(failures, key=_nearness, default=None)
    if nearest and (not best or nearest.ships > most):
        raise nearest
    if len(best) > 1:
        games = listed([each.fleet.game for each in best], "or")
        raise Unreadable(f"That could be a fleet for {games}. Say which ruleset it is for.")
    return best[0]


def _nearness(failure: Unreadable) -> tuple[bool, int, int]:
    return not isinstance(failure, OtherGame), failure.ships, failure.mentions


def _of_file(data: bytes) -> Reader:
    require_small(len(data))
    if data.startswith(b"PK\x03\x04"):
        if roster := zipped_roster(data):
            return partial(read_roster, roster=roster)
        # Imported late: it is slow to load, and few fleets come as workbooks.
        from rules.fleets.lists.files.workbook import table_of

        rows, notes = table_of(data)
        return partial(read_rows, rows=rows, notes=notes)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable(f"That is an old .xls workbook, or one with a password. {_KINDS}")
    text = decoded(data)
    if text is None or "\0" in text or text.startswith("%PDF"):
        raise Unreadable(f"That file is not text that I can read: save it as UTF-8. {_KINDS}")
    return _of_text(text)


def _of_text(text: str) -> Reader:
    text = unfenced(COLOUR_CODE.sub("", text).lstrip("\ufeff").rstrip("\x1a \r\n"))
    if not text.strip():
        raise Unreadable("There is nothing in it.")
    if _XML.match(text[:2000]):
        return partial(read_roster, roster=xml_roster(text.lstrip()))
    if _JSON.match(text[:2000]):
        document = _parsed(text)
        roster = document.get("roster", document)
        if isinstance(roster, dict) and "forces" in roster:
            return partial(read_roster, roster=json_roster(roster))
        _require_ships(document)
        return partial(_read_json, document=document)
    if rows := table_in(text):
        return partial(read_rows, rows=rows)
    return partial(_read_lines, text=text)


def _read_lines(fleet_rules: FleetRules[Any], text: str) -> Reading:
    try:
        return read_pasted(fleet_rules, text)
    except Unreadable as failure:
        lines = [line for line in text[:2000].splitlines()[:5] if line.strip()]
        tabular = len(lines) > 1 and any(all(mark in each for each in lines) for mark in ",;\t")
        if not tabular or failure.ships or isinstance(failure, OtherGame | TooLong):
            raise
        raise Unreadable(NO_HEADER, *failure.faults, mentions=failure.mentions) from None


def _parsed(text: str) -> dict[str, Any]:
    try:
        document = json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise Unreadable(f"Line {error.lineno}: The JSON is broken: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise Unreadable("The JSON is nested too deeply, or has a number too long.") from None
    if not isinstance(document, dict):
        return {"ships": document}
    # As in {"trireme": 4}.
    if document and all(type(each) is int for each in document.values()):
        return {"ships": [{"class": kind, "count": count} for kind, count in document.items()]}
    return document


def _require_ships(document: dict[str, Any]) -> None:
    if not isinstance(document.get("ships"), list):
        raise Unreadable("The JSON has no list called “ships”, and is no list builder's roster.")
    if len(document["ships"]) > MOST_SHIPS:
        raise Unreadable(f"It has over {MOST_SHIPS} ships, the most that a fleet may have.")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if found.setdefault(name.casefold(), value) is not value:
            raise Unreadable(f"The JSON gives “{clipped(tidy(name))}” twice in one place.")
    return found


def _read_json(fleet_rules: FleetRules[Any], document: dict[str, Any]) -> Reading:
    tally = Tally(fleet_rules)
    for name, value in document.items():
        if name in _ABOUT:
            with tally.at(f"“{name}”"):
                tally.spend(str(value))
                tally.says(_ABOUT[name], _cell(value))
        elif name == "points" and value:
            tally.total("“points”", [Sum(each) for each in figures_in(str(value)[:20])[:1]])
        elif name not in ("ships", "points", "problems"):
            with tally.at(f"“{clipped(tidy(name))}”"):
                _require_no_ships(fleet_rules, value)
            tally.note(f"“{clipped(tidy(name))}” was left out: fleets have no use for it.")
    for number, ship in enumerate(document["ships"], 1):
        with tally.at(place := f"Ship {number}", str(ship)):
            if not isinstance(ship, dict) or len(ship) > MOST_COLUMNS:
                raise Refusal('It must be an object such as {"class": "trireme"}.')
            roles = [role.replace("number", "count") for role in roles_of(fleet_rules, list(ship))]
            for role, name in zip(roles, ship, strict=True):
                if not role and ship[name]:
                    _require_no_ships(fleet_rules, ship[name])
                    require_idle(fleet_rules, roles, name, [re.sub(r"['\"]", "", str(ship[name]))])
                    tally.note(f"{place}: “{clipped(tidy(name))}” was left out.")
            cells = [_cell(v) if role else "" for role, v in zip(roles, ship.values(), strict=True)]
            if not any(cells):
                raise Refusal("It gives no class.")
            read_row(tally, place, roles, cells)
    return tally.done()


def _require_no_ships(fleet_rules: FleetRules[Any], unread: object) -> None:
    if isinstance(unread, list | dict) and has_vessel(fleet_rules, str(unread)):
        raise Refusal("Ships are read only from the one list called “ships”. Move these there.")


def _cell(value: object) -> str:
    parts = value if isinstance(value, list) else [value]
    if any(isinstance(part, list | dict) for part in parts):
        raise Refusal("A value must be text, a number or a list of fittings.")
    return ", ".join(tidy(str(part)) for part in parts if part is not None)
