"""Changes to a fleet. Each gives the new fleet, and says what it did."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.errors import Refusal
from rules.fleets.fleet import FleetList, Listed, a_name, name_key
from rules.fleets.fleet_rules import FleetRules
from rules.fleets.lists.entries import add_details, entries
from rules.fleets.lists.reading import Reading, Tally
from rules.fleets.lists.tokens import RANKS
from rules.fleets.lists.typed.pasted import read_pasted
from rules.fleets.lists.wanted import Wanted, trait_value
from rules.fleets.spelling import described, points_text
from rules.words import clipped, counted, key, listed, nearest

_NUMBERED = re.compile(r"#?(\d{1,3})(?:\.\s*(.*))?")
_MOST_TOLD = 8


class Edited(NamedTuple):
    fleet: FleetList
    told: tuple[str, ...] = ()


@dataclass(frozen=True)
class Refit:
    """What to change in one ship, as typed. None leaves a thing as it is."""

    name: str | None = None
    kind: str | None = None
    fittings: str | None = None
    rank: str | None = None
    traits: Mapping[str, str] = field(default_factory=dict)


Change = Callable[[FleetRules[Any], FleetList], Edited]


def in_turn(fleet_rules: FleetRules[Any], fleet: FleetList, steps: Sequence[Change]) -> Edited:
    """Apply several edits, one after another."""
    told: list[str] = []
    for step in steps:
        fleet, said = step(fleet_rules, fleet)
        told += said
    return Edited(fleet, tuple(told))


def required_name(typed: str) -> str:
    if not (name := a_name(typed)):
        raise Refusal("A name needs something in it that can be seen.")
    return name


def place_of(fleet: FleetList, typed: str) -> int:
    """A ship's index, from her name, her number in the list, or both (as autocomplete gives)."""
    keys, numbered = (
        [name_key(ship.name) for ship in fleet.ships],
        _NUMBERED.fullmatch(typed.strip()),
    )
    place, name = (int(numbered[1]) - 1, numbered[2]) if numbered else (-1, None)
    if name and keys[place : place + 1] == [name_key(name)]:
        return place
    for spelling in map(name_key, filter(None, (typed, name))):
        if keys.count(spelling) > 1:
            numbers = [str(n) for n, each in enumerate(keys, 1) if each == spelling]
            raise Refusal(f"Ships {listed(numbers[:10])} have that name. Give her number instead.")
        if spelling in keys:
            return keys.index(spelling)
    if not name and 0 <= place < len(keys):
        return place
    guess = nearest(name or typed, [ship.name for ship in fleet.ships])
    hint = f"Did you mean {guess}?" if guess else "/fleet show lists them."
    raise Refusal(f"{fleet.name} has no ship called “{clipped(typed)}”. {hint}")


def added(
    fleet_rules: FleetRules[Any],
    fleet: FleetList,
    text: str,
    count: int | None = None,
    name: str | None = None,
    fittings: str | None = None,
) -> Edited:
    if count is None and name is None and fittings is None:
        reading = read_pasted(fleet_rules, text, titles=not fleet.ships)
    else:
        reading = _one_kind(fleet_rules, text, count, name, fittings)
    new, notes = reading.fleet.ships, list(reading.notes)
    if not new:
        raise Refusal(f"That adds no ships. Write them like this: {fleet_rules.example}")
    old = list(fleet.ships)
    if any(ship.rank == "flagship" for ship in new):
        notes += [f"{s.name} is no longer the flagship." for s in old if s.rank == "flagship"]
        old = _without_flag(old)
    grown = fleet_rules.named(fleet.of([*old, *new]))
    if reading.fleet.name not in ("", fleet.name):
        notes.append(f"The list says “{reading.fleet.name}”, but the fleet keeps its name.")
    if (limit := reading.fleet.limit) and not fleet.limit:
        grown, told = limited(fleet_rules, grown, limit)
        notes += told
    elif limit and limit != fleet.limit:
        notes.append(f"The list says {points_text(limit)}, but the fleet keeps its limit.")
    return Edited(grown, (f"Added {_told(fleet_rules, grown.ships[len(old) :])}.", *notes))


def _one_kind(
    fleet_rules: FleetRules[Any],
    text: str,
    count: int | None,
    name: str | None,
    fittings: str | None,
) -> Reading:
    found = entries(fleet_rules, text)
    if len(found) != 1:
        raise Refusal("With count, name or fittings, give one class of ship.")
    wanted, tally = found[0], Tally(fleet_rules)
    if count is not None:
        wanted.recount(count)
    wanted.names += [required_name(name)] if name else []
    add_details(fleet_rules, wanted, fittings or "")
    tally.add("That", wanted)
    return tally.done()


def removed(fleet_rules: FleetRules[Any], fleet: FleetList, typed: str) -> Edited:
    """Remove one ship, or the last few of a class: "2 triremes"."""
    try:
        places = [place_of(fleet, typed)]
    except Refusal:
        if not (places := _of_a_class(fleet_rules, fleet, typed)):
            raise
    kept = (ship for place, ship in enumerate(fleet.ships) if place not in places)
    return Edited(
        fleet.of(kept), (f"Removed {_told(fleet_rules, [fleet.ships[p] for p in places])}.",)
    )


def _of_a_class(fleet_rules: FleetRules[Any], fleet: FleetList, typed: str) -> list[int]:
    try:
        (wanted,) = entries(fleet_rules, typed)
    except (Refusal, ValueError):
        return []
    # "Trireme 2" and "trireme #2" are more likely one ship than the last two, or the last.
    if wanted != Wanted(wanted.kind, wanted.count) or wanted.count == 0 or "#" in typed:
        return []
    if wanted.uncounted:
        raise Refusal(f"Say how many, as in: 2x {wanted.kind}")
    places = [place for place, ship in enumerate(fleet.ships) if ship.kind == wanted.kind]
    if len(places) < (count := wanted.count or 1):
        raise Refusal(f"{fleet.name} has {len(places)} of the class {wanted.kind}, not {count}.")
    return places[-count:]


def refitted(fleet_rules: FleetRules[Any], fleet: FleetList, typed: str, refit: Refit) -> Edited:
    place = place_of(fleet, typed)
    ship = fleet.ships[place]
    if refit.name is not None:
        ship = ship.but(name=required_name(refit.name))
    if refit.kind is not None:
        ship = ship.but(kind=fleet_rules.class_name(refit.kind))
    if refit.fittings is not None:
        ship = ship.but(fittings=_fittings(fleet_rules, ship, refit.fittings))
    if refit.rank is not None:
        ship = ship.but(rank=None if key(refit.rank) == "none" else RANKS.choose(refit.rank))
    for trait, text in refit.traits.items():
        if trait not in fleet_rules.traits:
            raise Refusal(f"Ships in {fleet_rules.title} have no {trait}.")
        traits = ship.traits | {
            trait: 0 if key(text) == "none" else trait_value(fleet_rules, trait, text)
        }
        ship = ship.but(traits={name: value for name, value in sorted(traits.items()) if value})
    takes_flag = refit.rank is not None and ship.rank == "flagship"
    ships = _without_flag(fleet.ships) if takes_flag else list(fleet.ships)
    ships[place] = ship
    old, now = fleet.ships[place].name, _told(fleet_rules, [ship])
    told = f"Changed {now}." if old == ship.name else f"{old} is now {now}."
    return Edited(fleet.of(ships), (told,))


def _fittings(fleet_rules: FleetRules[Any], ship: Listed, text: str) -> tuple[str, ...]:
    if key(text) in ("", "none"):
        return ()
    wanted = Wanted(ship.kind)
    add_details(fleet_rules, wanted, text)
    if wanted != Wanted(ship.kind, fittings=wanted.fittings):
        raise Refusal(
            "Give only fittings there. Her name, rank and the rest have their own options."
        )
    return tuple(wanted.fittings)


def renamed(_: FleetRules[Any], fleet: FleetList, name: str) -> Edited:
    new = required_name(name)
    return Edited(fleet.model_copy(update={"name": new}), (f"{fleet.name} is now called {new}.",))


def limited(fleet_rules: FleetRules[Any], fleet: FleetList, limit: float) -> Edited:
    """Set the fleet's points limit. 0 is the game's usual one."""
    changed = fleet.model_copy(update={"limit": round(limit, 3) or None})
    now = fleet_rules.limit(changed)
    return Edited(changed, (f"Its limit is {points_text(now)}." if now else "It has no limit.",))


def rewritten(fleet_rules: FleetRules[Any], fleet: FleetList, text: str) -> Edited:
    """Replace the whole fleet with an edited list."""
    reading = read_pasted(fleet_rules, text, titles=False)
    new = fleet_rules.named(reading.fleet).model_copy(
        update={"name": reading.fleet.name or fleet.name}
    )
    return Edited(new, ("The list is saved.", *reading.notes))


def _without_flag(ships: Sequence[Listed]) -> list[Listed]:
    return [ship.but(rank=None) if ship.rank == "flagship" else ship for ship in ships]


def _told(fleet_rules: FleetRules[Any], ships: Sequence[Listed]) -> str:
    told = [f"{ship.name} ({described(ship, fleet_rules.traits)})" for ship in ships[:_MOST_TOLD]]
    rest = len(ships) - len(told)
    return listed([*told, counted(rest, "more ship")] if rest else told)
