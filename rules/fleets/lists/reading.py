"""A fleet being read from a list or a file, with all that is wrong or was passed over."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from rules.catalogue import rulesets
from rules.errors import Refusal
from rules.fleets.fleet import HIGHEST_LIMIT, LONGEST_NAME, MOST_SHIPS, FleetList, Listed, tidy
from rules.fleets.fleet_rules import FleetRules
from rules.fleets.lists.nesting import Entry, members
from rules.fleets.lists.wanted import Wanted
from rules.fleets.spelling import figure_text, points_text
from rules.words import clipped, counted, fold, key, listed, same_name

# Reading stops at this many faults, so that a file of rubbish is refused quickly.
MOST_FAULTS = 10
MOST_NOTES = 20
# The characters that may describe its ships: 300 for each of the largest fleet's.
MOST_TEXT = 60_000
_UNKNOWN = "no class of ship called"
_ADD_IT = "If the game lacks it, a server can add it with /house class."
# What a list may say of itself, and the words for each.
LABELS = {
    **dict.fromkeys(("fleet", "fleetname"), "fleet"),
    **dict.fromkeys(("game", "ruleset"), "game"),
    **dict.fromkeys(("limit", "pointslimit"), "limit"),
}


class Unreadable(Refusal):
    """Each fault names its place and its cause."""

    def __init__(self, *faults: str, ships: int = 0, mentions: int = 0) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults
        # Signs of which game it is for: the ships read, and letters of classes in bad rows.
        self.ships, self.mentions = ships, mentions


class OtherGame(Unreadable):
    pass


class TooLong(Unreadable):
    """It would be for any game, so no other need try."""


@dataclass(frozen=True)
class Reading:
    # Its name and its ships' names are empty if none were given.
    fleet: FleetList
    # What was in the source and is not in the fleet.
    notes: tuple[str, ...] = ()
    # How many phrases were passed over, or taken for a class that they do not spell.
    passed: int = 0


class Sum(NamedTuple):
    """A figure that a list gives for several ships together."""

    figure: float
    of: Literal["ships", "points", "either"] = "points"


class _Promise(NamedTuple):
    """Sums that stand above their ships, and are checked when those have been read."""

    place: str
    sums: Sequence[Sum]
    start: int
    # If they do not hold, the line was no heading, and this is its fault.
    otherwise: Refusal | None = None


class Tally:
    def __init__(self, fleet_rules: FleetRules[Any]) -> None:
        self.fleet_rules = fleet_rules
        self._ships: list[Listed] = []
        self._costs: list[float] = []
        # Entries wait until it is known which of them only head others.
        self._waiting: list[Entry] = []
        self._counted: list[Wanted] = []
        self._said: dict[str, str] = {}
        self._title, self._mentions, self._spent, self._stretched = "", 0, 0, 0
        self._limit: float | None = None
        self._notes: list[str] = []
        self._faults: list[str] = []
        self._passed: list[str] = []
        # Notes of figures that disagree, which are never left out for want of room.
        self._disputes: list[str] = []
        self._promised: list[_Promise] = []
        self._section: _Promise | None = None
        # The first ship since a heading or a total, for a subtotal.
        self._since = 0

    @property
    def begun(self) -> bool:
        return bool(self._ships or self._waiting or self._faults)

    @contextmanager
    def at(self, place: str, text: str = "") -> Iterator[None]:
        """A refusal inside is kept, so that one message can name every bad row."""
        try:
            yield
        except Unreadable:
            raise
        except Refusal as refusal:
            self._faults.append(f"{place}: {refusal}")
            letters = key(text[:200])
            self._mentions += max(
                (len(c) for c in self.fleet_rules.class_words.known if c in letters), default=0
            )
            if len(self._ships) > MOST_SHIPS:
                raise self._failure() from None
            if len(self._faults) == MOST_FAULTS:
                raise self._failure("I stopped reading there.") from None

    def _failure(self, *more: str) -> Unreadable:
        ships = len(self._ships) + sum(each.wanted.size for each in self._waiting)
        faults = _in_order(self._faults)
        if unknown := [n for n, fault in enumerate(faults) if _UNKNOWN in fault]:
            faults[unknown[-1]] += f" {_ADD_IT}"
        return Unreadable(*faults, *more, ships=ships, mentions=self._mentions)

    def spend(self, text: str) -> None:
        self._spent += len(text)
        if self._spent > MOST_TEXT:
            raise TooLong(f"It takes over {MOST_TEXT:,} characters to list its ships.")

    def note(self, text: str) -> None:
        self._notes.append(text)

    def passes(self, words: Sequence[str]) -> None:
        """Words that add nothing to the fleet. They are told together, in one note."""
        self._passed += filter(None, words)

    def takes(self, place: str, readings: Sequence[str]) -> None:
        """Words that were taken for classes which they do not quite spell."""
        self._stretched += len(readings)
        for each in readings:
            self.note(f"{place}: I took {each}.")

    def add(self, place: str, wanted: Wanted, indent: int = 0, alone: bool = False) -> None:
        """With `alone`, it is known not to spell out the entry before it."""
        if alone:
            self._settle()
        self._waiting.append(Entry(place, wanted, (indent, wanted.nested)))
        # Each ship may stand under a heading of her own.
        if len(self._waiting) > 2 * MOST_SHIPS:
            self._settle()

    def amend(self, details: Wanted) -> None:
        """Give details to ships that are listed apart from them.

        They are for all of a class in the plural. With no class they are the fleet's, and go
        aboard its flagship.
        """
        self._settle()
        rules, kind = self.fleet_rules, details.kind
        places = [place for place, ship in enumerate(self._ships) if ship.kind == kind]
        if self._ships and not kind:
            ready = rules.completed(self._fleet()).ships
            places = [[ship.rank for ship in ready].index("flagship")]
            what = listed([*details.fittings, *details.traits])
            self.note(f"I put the {what} aboard the flagship, a {ready[places[0]].kind}.")
        if details.count:
            places = places[: details.count]
        elif not (details.fittings or details.traits) or (details.rank and not details.plural):
            flagships = [place for place in places if self._ships[place].rank == details.rank]
            places = (flagships or places)[:1]
        if not places or (len(places) > 1 and not details.plural):
            raise Refusal("It is not clear which ship this is for. Put it beside her class.")
        for place in places:
            ship = self._ships[place]
            whole = Wanted(ship.kind, None, [], list(ship.fittings), ship.rank, dict(ship.traits))
            if not kind:
                whole.fittings += details.fittings
                for trait, more in details.traits.items():
                    whole.traits[trait] = int(whole.traits.get(trait, 0)) + int(more)
            else:
                whole.inherit(details, first=True)
            self._ships[place] = whole.ship().but(name=ship.name, rank=whole.rank)
            self._costs[place] = rules.cost(self._ships[place])

    def has(self, kind: str) -> bool:
        waiting = (entry.wanted.kind for entry in self._waiting)
        return kind in waiting or any(ship.kind == kind for ship in self._ships)

    def _settle(self) -> None:
        waiting, self._waiting = self._waiting, []
        for number, entry in enumerate(waiting):
            with self.at(entry.place, entry.wanted.kind):
                if not (under := members(self.fleet_rules, entry, waiting[number + 1 :])):
                    self._count(entry.place.partition(" (")[0], entry.wanted)
                    continue
                cost = sum(self.fleet_rules.cost(e.wanted.ship()) * e.wanted.size for e in under)
                for stated in entry.wanted.points:
                    if not _among(stated, cost, self.fleet_rules.cost(entry.wanted.ship())):
                        self.note(
                            f"{entry.place.partition(' (')[0]} says {points_text(stated)}. "
                            f"By these rules the ships under it cost {figure_text(cost)}."
                        )

    def _count(self, place: str, wanted: Wanted) -> None:
        each, size = (
            self.fleet_rules.cost(wanted.ship()),
            self.fleet_rules.squadron_size(wanted.kind),
        )
        if size > 1 and not wanted.names and wanted.squadrons is None:
            _allow_for_squadrons(wanted, size, each)
        ships = wanted.ships()
        self._ships += ships
        self._costs += [each] * len(ships)
        self._counted.append(wanted)
        if len(self._ships) > MOST_SHIPS:
            raise Refusal(f"That makes over {MOST_SHIPS} ships, the most that a fleet may have.")
        if not ships:
            return self.note(f"{place} has a count of 0, so it adds no {wanted.kind}.")
        if wanted.squadrons and not size:
            self.note(
                f"{place}: the {wanted.kind} has no squadrons here. I took one for {wanted.count}."
            )
        if 0 < len(wanted.names) < len(ships):
            self.note(
                f"{place} names {len(wanted.names)} of its {len(ships)} ships. "
                "Each needs her own name, so the rest get names of the period."
            )
        if wanted.rank == "flagship" and len(ships) > 1:
            self.note(f"{place} has {len(ships)} ships. Only one, the first, is the flagship.")
        costs = [each, each * len(ships), each * (wanted.count or 1), each * (size or 1)]
        # A list builder gives the cost of each upgrade too, and the ship's without them.
        bare = self.fleet_rules.classes[wanted.kind]
        parts = [self.fleet_rules.fittings[f] for f in wanted.fittings] + [bare, each - bare]
        if len(wanted.points) > 1 and each != bare:
            costs += [part * n for part in parts for n in (1, len(ships))]
        odd = [stated for stated in wanted.points if not _among(stated, *costs)]
        if odd and not _among(sum(wanted.points), *costs):
            self.note(
                f"{place} says {points_text(odd[0])}. "
                f"By these rules each costs {figure_text(each)}."
            )
        return None

    def title(
        self, place: str, text: str, sums: Sequence[Sum] = (), otherwise: Refusal | None = None
    ) -> None:
        self._title = self._title or tidy(text)
        self.note(f"{place} was taken for a title, not a ship: “{clipped(tidy(text))}”.")
        if len(self._promised) < MOST_NOTES:
            self._promised.append(_Promise(place, sums, 0, otherwise))

    def claims(self, place: str, sums: Sequence[Sum]) -> None:
        """Sums for the whole fleet, wherever they stand."""
        if sums and len(self._promised) < MOST_NOTES:
            self._promised.append(_Promise(place, sums, 0))

    def heading(
        self, place: str, text: str, sums: Sequence[Sum] = (), otherwise: Refusal | None = None
    ) -> None:
        self._close_section()
        self.note(f"{place} was taken for a heading, not a ship: “{clipped(tidy(text))}”.")
        self._section = _Promise(place, sums, self._since, otherwise)

    def _close_section(self) -> None:
        self._settle()
        if self._section:
            self._check(self._section, "Below it")
        self._section, self._since = None, len(self._ships)

    @property
    def titled(self) -> str:
        return self._said.get("fleet", self._title)

    def adds_up(self, sums: Sequence[Sum]) -> bool:
        """Whether they hold for all the ships so far, or for those since the last heading."""
        self._settle()
        return not (self._wrong(sums, 0) and self._wrong(sums, self._since))

    def holds(self, kinds: Sequence[Wanted]) -> bool:
        """Whether the fleet so far has just so many of each of these."""
        self._settle()
        return all(sum(s.kind == each.kind for s in self._ships) == each.size for each in kinds)

    def _wrong(self, sums: Sequence[Sum], start: int) -> list[Sum]:
        ships, points = self._sums(start)
        right: dict[str, list[float]] = {
            "ships": [ships],
            "points": [points],
            "either": [ships, points],
        }
        return [each for each in sums if not _among(each.figure, *right[each.of])]

    def _sums(self, start: int) -> tuple[int, float]:
        return len(self._ships) - start, sum(self._costs[start:])

    def total(self, place: str, sums: Sequence[Sum]) -> None:
        """A total is not a ship. It is checked, as the first sign of a ship gone missing."""
        if not sums:
            self.note(f"{place} was taken for a total, not a ship.")
        elif not self.begun and len(self._promised) < MOST_NOTES:
            self._promised.append(_Promise(place, sums, 0))
        elif not self.adds_up(sums):
            self._check(_Promise(place, sums, 0), "Above it")
        self._close_section()

    def _check(self, promise: _Promise, where: str) -> None:
        if self._faults or not (wrong := self._wrong(promise.sums, promise.start)):
            return
        if promise.otherwise:
            self._faults.append(f"{promise.place}: {promise.otherwise}")
        ships, points = self._sums(promise.start)
        self._disputes.append(
            f"{promise.place} gives a total of {figure_text(wrong[-1].figure)}. "
            f"{where} I count {counted(ships, 'ship')} and {points_text(points)}."
        )

    def says(self, label: str, text: str) -> None:
        """Take the fleet's name, game or limit."""
        if not (value := tidy(text)):
            return
        ours = (key(self.fleet_rules.game), key(self.fleet_rules.title))
        limit = a_limit(value) if label == "limit" else self._limit
        first = self._said.setdefault(label, value)
        if label == "limit":
            agrees = self._limit in (None, limit)
        else:
            agrees = same_name(value, first) or (label == "game" and key(value) in ours)
        if not agrees:
            raise Refusal(
                f"The {label} is “{clipped(value)}” here, but “{clipped(first)}” "
                "above. Import one fleet at a time."
            )
        self._limit = limit
        if label == "game" and key(value) not in ours:
            known = any(key(value) in (key(n), key(r.title)) for n, r in rulesets().items())
            if known:
                raise OtherGame(
                    f"This is a fleet for {clipped(value)}, not for {self.fleet_rules.game}."
                )
            games = listed(list(rulesets()), "or")
            raise Refusal(f"There is no game called “{clipped(value)}”. Write {games}.")

    def _fleet(self) -> FleetList:
        name = clipped(self.titled, LONGEST_NAME)
        ships = tuple(self._ships)
        return FleetList(game=self.fleet_rules.game, name=name, ships=ships, limit=self._limit)

    def done(self) -> Reading:
        self._close_section()
        for promise in self._promised:
            self._check(promise, "In all")
        if self._faults:
            raise self._failure()
        _require_plain_counts(self._counted)
        disputes = self._disputes[:MOST_FAULTS]
        room = MOST_NOTES - len(disputes)
        notes = _in_order([*_in_order(self._notes)[:room], *disputes])
        if len(self._notes) > room:
            notes.append("There is more of the kind.")
        if passed := [f"“{clipped(each, 60)}”" for each in dict.fromkeys(self._passed)]:
            notes.append(f"I passed over {clipped(listed(passed), 600)}.")
        if names := [f"“{each.unquoted}”" for each in self._counted if each.unquoted]:
            what = "a ship's name" if len(names) == 1 else "ships' names"
            notes.insert(0, f"I took {clipped(listed(names), 200)} for {what}.")
        if not self._ships and "game" not in self._said:
            hint = f"I found no ships. Write them like this: {self.fleet_rules.example}"
            raise Unreadable(hint, *notes[:MOST_FAULTS])
        return Reading(self._fleet(), tuple(notes), len(passed) + self._stretched)


def _in_order(remarks: Sequence[str]) -> list[str]:
    """By line or row. Those about the whole file come first."""
    places = {each: re.match(r"(?:Line|Row|Ship) (\d+)", each) for each in remarks}
    return sorted(places, key=lambda each: int(found[1]) if (found := places[each]) else 0)


def _allow_for_squadrons(wanted: Wanted, size: int, cost: float) -> None:
    """Ships of the line are bought by the squadron, so "Wargalleys (150 pts)" is three."""
    # Two squadrons' points are two squadrons. Other editions have other prices for one.
    if wanted.uncounted and wanted.points and not wanted.points[0] % (cost * size or 1):
        wanted.count = int(wanted.points[0] // (cost or 1)) or None
        return
    if wanted.uncounted and any(cost < each < 1.5 * cost * size for each in wanted.points):
        wanted.count = size
        return
    if cost * size * wanted.size not in wanted.points:
        return
    raise Refusal(
        f"Its points are those of {wanted.size * size} ships, and it lists {wanted.size}. "
        f"Write “{wanted.size * size}x {wanted.kind}”, or leave out the points."
    )


def _require_plain_counts(entries: Sequence[Wanted]) -> None:
    """In "1 Trireme, 2 Trireme, 3 Trireme", the figures more likely number the ships."""
    # "Boarders: 2" may be their cost, unless the list counts others in that way.
    if (trailing := [e for e in entries if e.trailing]) and all(e.doubt for e in trailing):
        raise Unreadable(f"Beside “{trailing[0].kind}”, {trailing[0].doubt}", ships=len(entries))
    plain = [each for each in entries if each.plain]
    runs = [[each for each in plain if each.kind == kind] for kind in {e.kind: 0 for e in plain}]
    doubtful = [b for run in runs for a, b in pairwise(run) if b.size == a.size + 1]
    figures = [each.size for each in plain]
    if len(plain) > 2 and figures == list(range(1, len(plain) + 1)):
        doubtful += [each for each in plain[1:] if not each.kind.endswith("s")]
    if doubtful:
        figure, kind = doubtful[0].size, doubtful[0].kind
        raise Unreadable(
            f"Figures such as the {figure} beside “{kind}” could count the ships or only number "
            f"them. Write “{figure}x {kind}” for a count, or “{figure}. {kind}” for a number.",
            ships=sum(figures),
        )


def _among(stated: float, *figures: float) -> bool:
    return any(abs(stated - each) < 0.005 for each in figures)


def a_limit(text: str) -> float:
    digits = fold(text).removesuffix("points").removesuffix("pts").strip()
    if re.fullmatch(r"[1-9]\d{0,2}\.\d00", digits):
        raise Refusal(f"The limit “{digits}” has two readings. Write it without a full stop.")
    try:
        limit = float(re.sub(r",(?=\d\d?$)", ".", re.sub(r"(?<=\d)[, ](?=\d{3}\b)", "", digits)))
    except ValueError:
        limit = 0
    if not 0.001 <= limit <= HIGHEST_LIMIT:
        raise Refusal(
            f"The limit must be a number of points up to {HIGHEST_LIMIT}, not “{clipped(text)}”."
        )
    return round(limit, 3)
