"""A campaign's chart: ports and sea areas, the lanes between them, and the coasts."""

import math
import tomllib
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Self

from pydantic import Field, model_validator

from rules.model import Frozen
from rules.sea.geometry import Point


class Place(Frozen):
    # Degrees east and north.
    at: Point
    # What a port is worth, in gold and in laurels. A sea area is worth nothing.
    worth: int = Field(0, ge=0, le=3)
    # The faction whose home it may be.
    faction: str = ""

    @property
    def port(self) -> bool:
        return self.worth > 0


class Lane(Frozen):
    ends: tuple[str, str]
    # Where it is drawn round the land.
    bends: tuple[Point, ...] = ()


class Theatre(Frozen):
    title: str
    story: str
    # West, south, east and north.
    bounds: tuple[float, float, float, float]
    places: dict[str, Place] = Field(min_length=5, max_length=24)
    lanes: tuple[Lane, ...]
    # The home ports, for each number of factions.
    homes: dict[int, tuple[str, ...]]
    # The laurels that each of those is given a season, where some are worse placed than others.
    handicaps: dict[int, tuple[int, ...]] = {}
    coasts: tuple[tuple[Point, ...], ...]
    # Islands too small to outline: east, north and radius.
    islets: tuple[tuple[float, float, float], ...] = ()
    # Names written on the land.
    regions: dict[str, Point] = {}

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        named = {end for lane in self.lanes for end in lane.ends}
        if named != set(self.places) or set(self.distances(next(iter(named)))) != named:
            raise ValueError("the lanes must join every place, and nothing else")
        for count, homes in self.homes.items():
            if len(set(homes)) != count or not all(self.places[h].faction for h in homes):
                raise ValueError(f"{count} factions need {count} homes")
            if len(self.handicaps.get(count, homes)) != count:
                raise ValueError(f"{count} factions need {count} handicaps")
        return self

    @cached_property
    def ports(self) -> list[str]:
        return [name for name, place in self.places.items() if place.port]

    def neighbours(self, place: str) -> tuple[str, ...]:
        return _links(self._ends)[place]

    def distances(self, start: str) -> dict[str, int]:
        """The lanes from one place to each of the others."""
        return distances(self._ends, start)

    def within(self, lanes: int, starts: Iterable[str]) -> set[str]:
        return {p for start in starts for p, far in self.distances(start).items() if far <= lanes}

    def route(self, start: str, end: str) -> list[str]:
        """The places after the start. Of two ways with as few lanes, it takes the straighter."""
        if (start, end) not in self._routes:
            self._routes[start, end] = self._plot(start, end)
        return list(self._routes[start, end])

    @cached_property
    def _routes(self) -> dict[tuple[str, str], list[str]]:
        return {}

    def _plot(self, start: str, end: str) -> list[str]:
        left, goal = self.distances(end), self.places[end].at
        route = [start]
        while (here := route[-1]) != end:
            origin = self.places[here].at
            ways = {
                each: math.dist(origin, at := self.places[each].at) + math.dist(at, goal)
                for each in self.neighbours(here)
                if left[each] < left[here]
            }
            route.append(min(ways, key=ways.__getitem__))
        return route[1:]

    def track(self, start: str, end: str) -> list[Point]:
        """A lane as it is drawn."""
        lane = next(each for each in self.lanes if set(each.ends) == {start, end})
        bends = lane.bends if lane.ends[0] == start else lane.bends[::-1]
        return [self.places[start].at, *bends, self.places[end].at]

    @cached_property
    def _ends(self) -> tuple[tuple[str, str], ...]:
        return tuple(lane.ends for lane in self.lanes)


@lru_cache(maxsize=16)
def _links(lanes: tuple[tuple[str, str], ...]) -> dict[str, tuple[str, ...]]:
    links: dict[str, tuple[str, ...]] = {}
    for one, other in lanes:
        links[one] = (*links.get(one, ()), other)
        links[other] = (*links.get(other, ()), one)
    return links


@lru_cache(maxsize=256)
def distances(lanes: tuple[tuple[str, str], ...], start: str) -> dict[str, int]:
    found, queue = {start: 0}, [start]
    for place in queue:
        for each in _links(lanes)[place]:
            if each not in found:
                found[each] = found[place] + 1
                queue.append(each)
    return found


@cache
def theatres() -> dict[str, Theatre]:
    folder = files("rules.campaign").joinpath("charts")
    return {
        file.name.removesuffix(".toml"): Theatre.model_validate(
            tomllib.loads(file.read_text(encoding="utf-8"))
        )
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
        if file.name.endswith(".toml")
    }
