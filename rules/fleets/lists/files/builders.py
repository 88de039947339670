"""The rosters that BattleScribe and New Recruit save: .ros, .rosz and JSON.

All three are one tree. A roster has forces, a force has selections, and a selection has others
under it. A selection's `number` is the count in all, not for each of its parent, and its costs
leave out those of the selections under it.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from rules.errors import Refusal
from rules.fleets.fleet import a_name, tidy
from rules.fleets.fleet_rules import FleetRules
from rules.fleets.lists import lexicon
from rules.fleets.lists.entries import add_details
from rules.fleets.lists.files.packed import MOST_TAGS, require_small
from rules.fleets.lists.reading import Reading, Sum, Tally, Unreadable
from rules.fleets.lists.typed.pasted import MOST_LINES
from rules.fleets.lists.typed.prose import said_in
from rules.fleets.lists.wanted import Wanted, a_count
from rules.words import clipped, key

_DEEPEST = 20
_LISTS = ("forces", "selections", "costs", "costlimits")
_AS_TEXT = "Export it as text instead."


class Selection(NamedTuple):
    name: str
    number: str
    # "unit", "model" or "upgrade". A force has none.
    sort: str
    # What the player called it.
    called: str
    # With all that is under it.
    points: float
    under: tuple["Selection", ...]


class Roster(NamedTuple):
    name: str
    points: float
    limit: float
    selections: tuple[Selection, ...]


def zipped_roster(data: bytes) -> Roster | None:
    """The roster in a .rosz, or None if the file is some other zip."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = [n for n in archive.namelist() if n.lower().endswith(".ros") and "/._" not in n]
            if not names:
                return None
            if len(names) > 1:
                raise Unreadable("That file has several rosters. Send one at a time.")
            require_small(archive, "roster", _AS_TEXT)
            xml = archive.read(names[0])
    except Unreadable:
        raise
    except Exception:
        # A damaged zip raises whatever its decompressor runs into.
        raise Unreadable("That is not an .xlsx workbook or a .rosz, or it is damaged.") from None
    return xml_roster(xml)


def xml_roster(xml: bytes | str) -> Roster:
    if (xml.count(b"<") if isinstance(xml, bytes) else xml.count("<")) > MOST_TAGS:
        raise Unreadable(f"That roster has too many parts to be a fleet. {_AS_TEXT}")
    try:
        root = fromstring(xml, forbid_dtd=True)
    except DefusedXmlException:
        raise Unreadable("That XML has a DOCTYPE, which no roster has. I do not read it.") from None
    except (ParseError, ValueError, LookupError) as error:
        raise Unreadable(f"The roster's XML is broken: {clipped(str(error), 80)}.") from None
    if _tag(root) != "roster":
        raise Unreadable(
            f"That XML is a “{clipped(_tag(root))}”, not a BattleScribe or New Recruit roster. "
            "Send the .ros or .rosz file."
        )
    return json_roster(_as_json(root, 0))


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2].casefold()


def _as_json(element: Element, depth: int) -> dict[str, Any]:
    _require_shallow(depth)
    found: dict[str, Any] = {name.casefold(): value for name, value in element.attrib.items()}
    for child in element:
        if _tag(child) in _LISTS:
            found.setdefault(_tag(child), [])
            found[_tag(child)] = [*found[_tag(child)], *(_as_json(e, depth + 1) for e in child)]
    return found


def _require_shallow(depth: int) -> None:
    if depth > _DEEPEST:
        raise Unreadable("The roster is nested too deeply.")


def json_roster(roster: dict[str, Any]) -> Roster:
    """Its keys are in lower case."""
    selections = tuple(_selections(roster, 0))
    if sum(1 for _ in _all(selections)) > MOST_LINES:
        raise Unreadable(f"The roster has over {MOST_LINES:,} selections.")
    name = tidy(str(roster.get("name") or "")[:200])
    return Roster(name, _points(roster, "costs"), _points(roster, "costlimits"), selections)


def _listed(node: dict[str, Any], name: str) -> list[dict[str, Any]]:
    found = node.get(name) or []
    if not isinstance(found, list) or not all(isinstance(each, dict) for each in found):
        raise Unreadable(f"The roster's “{name}” must be a list of objects.")
    return found


def _selections(node: dict[str, Any], depth: int) -> Iterator[Selection]:
    _require_shallow(depth)
    for each in _listed(node, "selections"):
        under = tuple(_selections(each, depth + 1))
        name, sort, called = (
            tidy(str(each.get(k) or "")[:200]) for k in ("name", "type", "customname")
        )
        points = _points(each, "costs") + sum(child.points for child in under)
        yield Selection(name, str(each.get("number", 1))[:20], sort, called, points, under)
    for force in _listed(node, "forces"):
        yield from _selections(force, depth + 1)


def _points(node: dict[str, Any], name: str) -> float:
    """A game may have other costs besides, such as honours."""
    for cost in _listed(node, name):
        if key(str(cost.get("name"))) in ("pts", "points", "pt"):
            try:
                points = float(str(cost.get("value", 0)))
            except ValueError:
                raise Unreadable("One of the roster's costs is not a number.") from None
            # -1 stands for no limit.
            return points if 0 < points < 10**9 else 0
    return 0


def _all(selections: tuple[Selection, ...]) -> Iterator[Selection]:
    for each in selections:
        yield each
        yield from _all(each.under)


def read_roster(fleet_rules: FleetRules[Any], roster: Roster) -> Reading:
    tally = Tally(fleet_rules)
    tally.spend("".join(each.name + each.called for each in _all(roster.selections)))
    with tally.at("The roster"):
        tally.says("fleet", roster.name)
        tally.says("limit", f"{roster.limit:g}" if roster.limit else "")
    for each in roster.selections:
        _read(tally, each, Wanted())
    if roster.points:
        tally.total("The roster", [Sum(roster.points)])
    return tally.done()


def _ships(fleet_rules: FleetRules[Any], selection: Selection) -> Wanted | None:
    try:
        found = said_in(fleet_rules, selection.name).ships
    except Refusal:
        return None
    return found[0] if len(found) == 1 else None


def _read(tally: Tally, selection: Selection, given: Wanted) -> None:
    """`given` has the details of the squadron that it is in."""
    fleet_rules, place = tally.fleet_rules, f"“{clipped(selection.name)}”"
    with tally.at(place, selection.name):
        wanted = _ships(fleet_rules, selection)
        members = [each for each in selection.under if _has_ships(fleet_rules, each)]
        gear = [each for each in selection.under if each not in members]
        if (
            not (wanted or members)
            and not _is_ship(fleet_rules, selection)
            and not selection.points
        ):
            if not selection.sort:
                fleet_rules.class_name(selection.name)
            return tally.passes([each.name for each in _all((selection,))])
        if not wanted and (not members or selection.sort == "model"):
            said_in(fleet_rules, selection.name)
            raise Refusal(f"There is no class of ship called {place}.")
        kinds = {found.kind for each in members if (found := _ships(fleet_rules, each))}
        if wanted and (not members or (kinds and wanted.kind not in kinds)):
            _add(tally, place, selection, wanted, gear, given)
            given = Wanted()
        else:
            given = replace(wanted or given, names=[])
            given.traits, given.fittings = dict(given.traits), list(given.fittings)
            _equip(tally, given, gear, sum(a_count(each.number) for each in members))
            if selection.called and [a_count(each.number) for each in members] == [1]:
                members = [members[0]._replace(called=members[0].called or selection.called)]
            elif selection.called and all(map(fleet_rules.squadron_size, kinds or [""])):
                given.has("squadron", a_name(selection.called))
            else:
                tally.passes([selection.called, "" if wanted else selection.name])
        for each in members:
            _read(tally, each, given)
            given = replace(given, rank=None) if given.rank == "flagship" else given
    return None


def _is_ship(fleet_rules: FleetRules[Any], selection: Selection) -> bool:
    if selection.sort in ("model", "unit") and not lexicon.is_crew(selection.name):
        return True
    if selection.sort == "upgrade":
        return bool(_ships(fleet_rules, selection))
    return not selection.sort and lexicon.has_vessel(fleet_rules, selection.name)


def _has_ships(fleet_rules: FleetRules[Any], selection: Selection) -> bool:
    return any(_is_ship(fleet_rules, each) for each in _all((selection,)))


def _add(
    tally: Tally,
    place: str,
    selection: Selection,
    wanted: Wanted,
    gear: list[Selection],
    given: Wanted,
) -> None:
    number, size = a_count(selection.number), tally.fleet_rules.squadron_size(wanted.kind)
    cost = tally.fleet_rules.classes[wanted.kind]
    # "Wargalleys", once, is the squadron.
    by_squadron = wanted.plural and (number == 1 or selection.points == number * size * cost)
    if wanted.squadrons is not None:
        wanted.squadrons *= number
    elif size and wanted.count is None and by_squadron:
        wanted.squadrons, wanted.count = number, size
    else:
        wanted.count = number * (wanted.count or 1)
    wanted.plain = False
    said = said_in(tally.fleet_rules, selection.name)
    tally.passes(said.passed)
    tally.takes(place, said.shortened)
    if selection.called and wanted.squadrons == 1:
        wanted.has("squadron", a_name(selection.called))
    elif selection.called and wanted.squadrons is None:
        wanted.names.append(a_name(selection.called))
    else:
        tally.passes([selection.called])
    _equip(tally, wanted, gear, wanted.size)
    wanted.inherit(given, first=True)
    if selection.points:
        wanted.points = [selection.points - sum(e.points for e in selection.under if e not in gear)]
    tally.add(place, wanted, alone=True)


def _equip(tally: Tally, wanted: Wanted, gear: list[Selection], ships: int) -> None:
    fleet_rules = tally.fleet_rules
    for each in _all(tuple(gear)):
        number, found = a_count(each.number), Wanted(wanted.kind or "any")
        share = f"{number // (ships or 1)} "
        name = "flagship" if lexicon.is_leader(each.name) else lexicon.as_detail(each.name)
        try:
            add_details(fleet_rules, found, re.sub(r"^1 (?=cards)|^(?i:(?=soldier))", share, name))
        except Refusal:
            # What every ship of her class has costs nothing, and nor does a group of choices.
            paid = each.points > sum(child.points for child in each.under)
            if paid and not lexicon.is_lacking_gear(fleet_rules, each.name):
                raise
            tally.passes([each.name])
            continue
        if not found.rank and number % (ships or 1):
            raise Refusal(
                f"It is not clear which of the {ships} have “{clipped(each.name)}”. "
                "Make unlike ships separate selections."
            )
        if number:
            wanted.inherit(found, first=True)
