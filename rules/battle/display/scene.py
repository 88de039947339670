"""What a map shows. Rule sets describe it in these terms, and `render` draws it."""

from typing import Annotated, Literal

from rules.model import Frozen, Span
from rules.sea.geometry import Hull, Point, Pose
from rules.sea.terrain import Chart


class Silhouette(Frozen):
    """How a class of ship looks from above."""

    # "base" is a square stand of galley models; the rest are single hulls.
    build: Literal[
        "galley", "round", "longship", "cog", "galleon", "steamer", "hulk", "carrack", "gunboat",
        "bomb", "submarine", "swan", "ark", "serpent", "base",
    ] = "galley"  # fmt: skip
    # Per side.
    oars: Annotated[int, Span(0, 20)] = 0
    # Banks of oars, which is how one class of galley is told from the next.
    banks: Annotated[int, Span(1, 5)] = 1
    masts: Annotated[int, Span(0, 3)] = 0
    lateen: bool = False
    # Fighting towers on a galley, castles on a cog or galleon, turrets on a steamer.
    towers: Annotated[int, Span(0, 4)] = 0
    # On a base: how many models, and how they stand.
    models: Annotated[int, Span(1, 6)] = 1
    array: Literal["ahead", "abreast", "gaggle"] = "ahead"


class Figure(Frozen):
    """One ship on the map."""

    code: str
    side: str
    pose: Pose
    hull: Hull
    silhouette: Silhouette
    fittings: tuple[str, ...] = ()
    # "sinking" went down in the turn shown, a "wreck" earlier; "wreckage" still blocks the way.
    # A prize keeps her old side.
    state: Literal["afloat", "sinking", "wreck", "wreckage", "prize"] = "afloat"
    rank: Literal["flagship", "command"] | None = None
    # Sails set, sails furled, or masts down.
    rig: Literal["set", "furled", "down"] = "furled"
    burning: bool = False
    # Turns left afloat, for a ship that is going down.
    countdown: int | None = None
    # The share of her fighting strength that is left, for the bar under her label.
    strength: float | None = None
    # A word or two beside her label.
    note: str = ""
    # Where her centre passed in the turn shown, oldest first.
    wake: tuple[Point, ...] = ()


class Mark(Frozen):
    """Something that happened at a point, or (a shot, a grapple) from one point to another."""

    kind: Literal[
        "ram", "swipe", "bump", "shot", "fire-shot", "stone", "vermin", "grapple", "tow", "melee"
    ]
    at: Point
    to: Point | None = None
    # False for a shot that missed, or a ram or swipe that did no harm.
    told: bool = True

    @property
    def middle(self) -> Point:
        (x1, y1), (x2, y2) = self.at, self.to or self.at
        return (x1 + x2) / 2, (y1 + y2) / 2


class Zone(Frozen):
    """An area shaded under the ships: a command radius, an arc of fire, a zone of control."""

    outline: tuple[Point, ...]
    # Drawn in this side's colour, or as a danger.
    side: str | None = None
    # From 0, an outline only, to 1. Range bands are zones of different strengths.
    strength: float = 0


class Plan(Frozen):
    """In a preview: where one of the viewer's ships means to go."""

    code: str
    track: tuple[Point, ...]
    end: Pose
    # The ship she is after, or the point she is making for.
    target: str | None = None
    goal: Point | None = None
    # She goes there unordered: drifting, or running on.
    unordered: bool = False
    # She will be stopped short by a friend, land or the table's edge.
    warning: bool = False


class Clash(Frozen):
    """One of the turn's fights, with the number that it has in the post."""

    number: int
    ships: tuple[str, ...]
    # Where the worst of it befell.
    at: Point
    marks: tuple[Mark, ...] = ()


class Bound(Frozen):
    """One side's go, or the combats that end it, in a game where the sides act in turn."""

    side: str
    # Those of the side that moved in it.
    ships: tuple[str, ...] = ()
    # Those made to move by a combat, each once for every leg that it added to her wake.
    driven: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    lost: tuple[str, ...] = ()


class Later(Frozen):
    """In a preview: a rough sketch of a part of a ship's plan that is not for this turn."""

    code: str
    track: tuple[Point, ...]
    end: Pose
    # From 1: the further off it is, the fainter it is drawn.
    depth: int
    target: str | None = None
    goal: Point | None = None


class Banner(Frozen):
    """A side, in the map's heading."""

    side: str
    name: str
    afloat: int
    ships: int
    score: float


class Scene(Frozen):
    title: str
    # Such as "after turn 4".
    moment: str
    # The short name of the unit of distance.
    unit: str
    chart: Chart
    banners: tuple[Banner, ...]
    # What the scores are counted in.
    score_unit: str = "pts"
    figures: tuple[Figure, ...]
    marks: tuple[Mark, ...] = ()
    zones: tuple[Zone, ...] = ()
    clashes: tuple[Clash, ...] = ()
    # In the order that they were played. There are none when all move at once.
    bounds: tuple[Bound, ...] = ()
    # In a preview, a shot is one that is planned.
    preview: bool = False
    plans: tuple[Plan, ...] = ()
    later: tuple[Later, ...] = ()
    # In a preview: where each moving enemy will be if she keeps her course and speed.
    forecasts: tuple[Plan, ...] = ()
    # The heading the wind blows to, in games that have wind.
    wind: float | None = None
    calm: bool = False
    # The code of a ship to zoom in on.
    focus: str | None = None
    # The fight to zoom in on. Ships that had no part in it are dimmed.
    close_up: Clash | None = None
    # Show all of the table, wherever the ships are.
    whole: bool = False
