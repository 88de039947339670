"""A fleet being read from a list or a file, with all that is wrong or was passed over."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from rules.catalogue import rulesets
from rules.errors import Refusal
from rules.fleets.fleet import HIGHEST_LIMIT, LONGEST_NAME, MOST_SHIPS, FleetList, Listed, tidy
from rules.fleets.spelling import figure_text, points_text
from rules.fleets.wanted import Wanted
from rules.fleets.yard import Yard
from rules.words import clipped, counted, key, listed

# Reading stops at this many faults, so that a file of rubbish is refused quickly.
MOST_FAULTS = 10
MOST_NOTES = 20
# The characters that may describe its ships: 300 for each of the largest fleet's.
MOST_TEXT = 60_000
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


class Tally:
    def __init__(self, yard: Yard[Any]) -> None:
        self.yard = yard
        self._ships: list[Listed] = []
        self._said: dict[str, str] = {}
        self._title, self._mentions, self._spent = "", 0, 0
        self._limit: float | None = None
        self._notes: list[str] = []
        self._faults: list[str] = []
        # A total that stands above the ships, and is checked when they have been read.
        self._promised: tuple[str, list[float]] | None = None

    @property
    def begun(self) -> bool:
        return bool(self._ships or self._faults)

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
                (len(c) for c in self.yard.class_words.known if c in letters), default=0
            )
            if len(self._ships) > MOST_SHIPS:
                raise self._failure() from None
            if len(self._faults) == MOST_FAULTS:
                raise self._failure("I stopped reading there.") from None

    def _failure(self, *more: str) -> Unreadable:
        return Unreadable(*self._faults, *more, ships=len(self._ships), mentions=self._mentions)

    def spend(self, text: str) -> None:
        self._spent += len(text)
        if self._spent > MOST_TEXT:
            raise TooLong(f"It takes over {MOST_TEXT:,} characters to list its ships.")

    def note(self, text: str) -> None:
        if len(self._notes) < MOST_NOTES:
            self._notes.append(text)
        elif len(self._notes) == MOST_NOTES:
            self._notes.append("There is more of the kind.")

    def add(self, place: str, wanted: Wanted) -> None:
        ships = wanted.ships()
        self._ships += ships
        if len(self._ships) > MOST_SHIPS:
            raise Refusal(f"That makes over {MOST_SHIPS} ships, the most that a fleet may have.")
        if not ships:
            return self.note(f"{place} has a count of 0, so it adds no {wanted.kind}.")
        if 0 < len(wanted.names) < len(ships):
            self.note(
                f"{place} names {len(wanted.names)} of its {len(ships)} ships. "
                "Each needs her own name, so the rest get names of the period."
            )
        each = self.yard.cost(ships[0])
        if wanted.points is not None and not _among(wanted.points, each, each * len(ships)):
            self.note(
                f"{place} says {points_text(wanted.points)}. "
                f"By these rules each costs {figure_text(each)}."
            )
        return None

    def title(self, place: str, text: str) -> None:
        self._title = self._title or tidy(text)
        self.note(f"{place} was taken for a title, not a ship: “{clipped(tidy(text))}”.")

    def heading(self, place: str, text: str) -> None:
        self.note(f"{place} was taken for a heading, not a ship: “{clipped(tidy(text))}”.")

    def adds_up(self, figures: list[float]) -> bool:
        sums = len(self._ships), self.yard.points(self._fleet())
        return any(_among(each, *sums) for each in figures)

    def total(self, place: str, figures: list[float]) -> None:
        """A total is not a ship. It is checked, as the first sign of a ship gone missing."""
        if not figures:
            self.note(f"{place} was taken for a total, not a ship.")
        elif self._ships or self._promised:
            self._check(place, figures, "Above it")
        else:
            self._promised = place, figures

    def _check(self, place: str, figures: list[float], where: str) -> None:
        if not self._faults and not self.adds_up(figures):
            ships, points = counted(len(self._ships), "ship"), self.yard.points(self._fleet())
            self.note(
                f"{place} gives a total of {figure_text(figures[-1])}. "
                f"{where} I count {ships} and {points_text(points)}."
            )

    def says(self, label: str, text: str) -> None:
        """Take the fleet's name, game or limit."""
        if not (value := tidy(text)):
            return
        if self._said.setdefault(label, value) != value:
            raise Refusal(
                f"The {label} is “{clipped(value)}” here, but “{clipped(self._said[label])}” "
                "above. Import one fleet at a time."
            )
        if label == "limit":
            self._limit = a_limit(value)
        ours = (key(self.yard.game), key(self.yard.title))
        if label == "game" and key(value) not in ours:
            known = any(key(value) in (key(n), key(r.title)) for n, r in rulesets().items())
            if known:
                raise OtherGame(f"This is a fleet for {clipped(value)}, not for {self.yard.game}.")
            games = listed(list(rulesets()), "or")
            raise Refusal(f"There is no game called “{clipped(value)}”. Write {games}.")

    def _fleet(self) -> FleetList:
        name = clipped(self._said.get("fleet", self._title), LONGEST_NAME)
        ships = tuple(self._ships)
        return FleetList(game=self.yard.game, name=name, ships=ships, limit=self._limit)

    def done(self) -> Reading:
        if self._faults:
            raise self._failure()
        if self._promised:
            self._check(*self._promised, "Below it")
        if not self._ships and "game" not in self._said:
            hint = f"I found no ships. Write them like this: {self.yard.example}"
            raise Unreadable(hint, *self._notes[:MOST_FAULTS])
        return Reading(self._fleet(), tuple(self._notes))


def _among(stated: float, *figures: float) -> bool:
    return any(abs(stated - each) < 0.005 for each in figures)


def a_limit(text: str) -> float:
    digits = text.casefold().removesuffix("points").removesuffix("pts").strip()
    try:
        limit = float(digits)
    except ValueError:
        limit = 0
    if not 0.001 <= limit <= HIGHEST_LIMIT:
        raise Refusal(
            f"The limit must be a number of points up to {HIGHEST_LIMIT}, not “{clipped(text)}”."
        )
    return round(limit, 3)
