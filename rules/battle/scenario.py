"""A scenario: the chart, the two fleets where they start, and the turn limit."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Literal

from pydantic import Field, JsonValue

from rules.battle.objectives.objective import Objective
from rules.battle.state import Fleet, Rank
from rules.dice.inputs import Dashed
from rules.game import Side
from rules.model import Frozen
from rules.sea.geometry import Point, Pose
from rules.sea.terrain import Chart, Edge, Feature
from rules.words import counted

LONGEST_BATTLE = 20


class Options(Dashed):
    """What a battle's maker may change. A rule set adds its own."""

    limit: int = Field(LONGEST_BATTLE, ge=1, le=LONGEST_BATTLE)
    deploy: Literal["auto", "players"] = "auto"

    def tell(self) -> str:
        deployed = ", deployed by the players" if self.deploy == "players" else ""
        return f"{counted(self.limit, 'turn')} at most{deployed}"


class Entry(Frozen):
    """A ship as a scenario lists her."""

    name: str
    kind: str = Field(alias="class")
    at: Point
    heading: float
    fittings: tuple[str, ...] = ()
    rank: Rank | None = None
    # What only her own game asks for, such as a quality or a squadron.
    traits: dict[str, int | str] = {}

    @property
    def pose(self) -> Pose:
        return Pose(*self.at, self.heading).stored()


class ScenarioFleet(Frozen):
    """One side's fleet as a scenario lists it."""

    name: str
    edge: Edge
    ships: tuple[Entry, ...] = Field(min_length=1)
    # Where it may deploy, as west, south, east and north, if not where the game's rule says.
    zone: tuple[float, float, float, float] | None = None


class Scenario(Frozen):
    title: str
    story: str
    options: dict[str, JsonValue] = {}
    chart: Chart
    uncharted: tuple[Feature, ...] = ()
    fleets: dict[Side, ScenarioFleet]
    # A way to win besides the game's own.
    objective: Objective | None = None
    # Its fleets come from lists, whose limits were checked as they were made.
    listed: bool = False

    def entries(self) -> Iterator[tuple[str, Side, Entry]]:
        """Each ship with her code and side."""
        for side, muster in self.fleets.items():
            for number, entry in enumerate(muster.ships, 1):
                yield f"{side}{number}", side, entry

    def sides(self) -> dict[Side, Fleet]:
        return {side: Fleet(name=m.name, edge=m.edge) for side, m in self.fleets.items()}

    @property
    def size(self) -> int:
        return sum(len(muster.ships) for muster in self.fleets.values())

    def charted(self) -> "Scenario":
        """With the few points that its file gives each feature smoothed into a coast."""
        coasts = tuple(feature.smoothed() for feature in self.chart.features)
        return self.model_copy(update={"chart": self.chart.model_copy(update={"features": coasts})})


def read_scenario(text: str) -> Scenario:
    return Scenario.model_validate(tomllib.loads(text)).charted()


def scenario_texts(package: str) -> dict[str, str]:
    """The text of each file in a package's `scenarios/`, by name."""
    found = sorted(files(package).joinpath("scenarios").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".toml"): file.read_text(encoding="utf-8")
        for file in found
        if file.name.endswith(".toml")
    }


def smallest_first(scenarios: dict[str, Scenario]) -> dict[str, Scenario]:
    return dict(sorted(scenarios.items(), key=lambda item: (item[1].size, item[0])))


@cache
def scenarios_of(package: str) -> dict[str, Scenario]:
    return smallest_first({n: read_scenario(text) for n, text in scenario_texts(package).items()})
