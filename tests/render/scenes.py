"""Scenes to draw: a few set pieces, and seeded crowds."""

import math
import random
from typing import Any

from rules.battle.display.scene import Banner, Figure, Mark, Plan, Scene, Silhouette
from rules.sea.geometry import Hull, Point, Pose, nearest_points, toward
from rules.sea.terrain import Chart, Feature

CLASSES = (
    (Hull(1.4, 0.45), Silhouette(oars=9, banks=3)),
    (Hull(1.2, 0.4), Silhouette(oars=7, banks=1)),
    (Hull(1.6, 0.55), Silhouette(oars=10, banks=3, towers=1, masts=1)),
    (Hull(1.8, 0.7), Silhouette(oars=12, banks=4, towers=2)),
    (Hull(1.3, 0.65), Silhouette(build="round", masts=1)),
)
OPEN_SEA = Chart(width=36, height=24)


def ship(code: str, x: float, y: float, heading: float = 90, kind: int = 0, **rest: Any) -> Figure:
    hull, silhouette = CLASSES[kind]
    fields = {"side": code[0], "hull": hull, "silhouette": silhouette, "strength": 1.0} | rest
    return Figure(code=code, pose=Pose(x, y, heading), **fields)


def scene(*figures: Figure, **rest: Any) -> Scene:
    banners = (
        Banner(side="A", name="Rome", afloat=5, ships=6, score=12),
        Banner(side="B", name="Carthage", afloat=4, ships=6, score=7.5),
    )
    fields = {"title": "Cape Ecnomus", "moment": "after turn 4", "unit": "in"}
    return Scene(figures=figures, **(fields | {"chart": OPEN_SEA, "banners": banners} | rest))


def course(start: Pose, distance: float, turn: float = 0) -> list[Pose]:
    poses = [start]
    for _ in range(12):
        poses.append(poses[-1].turned(turn / 12).ahead(distance / 12))
    return poses


def under_way(figure: Figure, distance: float, turn: float = 0) -> Figure:
    wake = tuple(pose.point for pose in reversed(course(figure.pose, -distance, -turn)))
    return figure.model_copy(update={"wake": wake})


def plan(figure: Figure, distance: float, turn: float = 0, **rest: Any) -> Plan:
    poses = course(figure.pose, distance, turn)
    return Plan(code=figure.code, track=tuple(pose.point for pose in poses), end=poses[-1], **rest)


def island(x: float, y: float, radius: float, **rest: Any) -> Feature:
    chance = random.Random(f"{x},{y}")
    outline = [toward((x, y), a, radius * chance.uniform(0.6, 1.3)) for a in range(0, 360, 36)]
    return Feature(outline=tuple(outline), **rest).smoothed()


SHORE = ((-4, -4), (-4, 5), (5, 3), (11, 5), (17, 1), (24, 5), (31, 2), (41, 3), (52, 7), (52, -4))
COAST = Chart(
    width=48,
    height=36,
    features=(
        Feature(name="Attica", outline=SHORE).smoothed(),
        island(24, 30, 3.6, name="Psyttaleia"),
        island(43, 27, 2.4, name="Salamis"),
        island(23, 11, 1.3, kind="rocks", name="The Teeth"),
        island(6, 22, 2.6, kind="shoal", name="Long Bank"),
    ),
)


def open_water() -> Scene:
    return scene(
        *(under_way(ship(f"A{n + 1}", 11, 9 + 3 * n, 90 - 8 * n, n), 4, -20 * n) for n in range(3)),
        *(under_way(ship(f"B{n + 1}", 25, 9 + 3 * n, 270, n + 2), 4, 15 * n) for n in range(3)),
    )


def contact(one: Figure, other: Figure) -> tuple[Point, Point]:
    return nearest_points(one.hull.at(one.pose), other.hull.at(other.pose))


def melee() -> Scene:
    a1, b1 = ship("A1", 20, 15, 90, 3), ship("B1", 21.125, 15, 0, state="sinking")
    a2 = ship("A2", 20.2, 16.2, 80, 2, fittings=("corvus",), strength=0.7)
    b2 = ship("B2", 20.1, 16.7, 260, strength=0.3, note="grappled")
    a3, b3 = ship("A3", 21.6, 15.3, 0, strength=0.5), ship("B3", 22.53, 15.3, 270, burning=True)
    a4, b4 = ship("A4", 19.8, 14.4, 90, 1), ship("B4", 20.2, 13.9, 275, 2)
    a5, b5 = ship("A5", 17.6, 17.5, 120), ship("B5", 22, 16.6, 230, 4, state="prize")
    a6, b6 = ship("A6", 21.9, 13.9, 45, 1), ship("B6", 25, 13, 300, 3)
    marks = (
        Mark(kind="ram", at=contact(a1, b1)[0]),
        Mark(kind="ram", at=contact(b3, a3)[0], told=False),
        Mark(kind="grapple", at=contact(a2, b2)[0], to=contact(a2, b2)[1]),
        Mark(kind="melee", at=a2.pose.point, to=b2.pose.point),
        Mark(kind="swipe", at=contact(a4, b4)[0]),
        Mark(kind="shot", at=b6.pose.point, to=a6.pose.point),
        Mark(kind="shot", at=a5.pose.point, to=b2.pose.point, told=False),
        Mark(kind="fire-shot", at=a6.pose.point, to=b3.pose.point),
    )
    moving = (under_way(each, 3.5, 25) for each in (a1, a5, b3, b6))
    wreck = ship("B7", 17, 12.5, 40, state="wreck")
    return scene(*moving, a2, a3, a4, a6, b1, b2, b4, b5, wreck, marks=marks, chart=COAST, wind=60)


def fleets(turn: float = 0) -> Scene:
    """Twenty a side, in line abreast off a coast."""
    figures = [
        under_way(ship(f"{side}{n + 1}", x, 34.5 - 1.5 * n, heading + turn * n, n % 4), 3)
        for side, x, heading in (("A", 15, 90), ("B", 33, 270))
        for n in range(20)
    ]
    return scene(*figures, chart=COAST, title="Salamis")


def preview() -> Scene:
    ours = [ship(f"A{n + 1}", 15 + n % 2, 9 + 2.5 * n, 90, n % 4) for n in range(5)]
    theirs = [ship(f"B{n + 1}", 29 - n % 2, 11 + 2.6 * n, 265, n % 4) for n in range(4)]
    plans = (
        plan(ours[0], 5.6, -28, warning=True),
        plan(ours[1], 5, -45, goal=(26, 22)),
        plan(ours[2], 0),
        plan(ours[3], 6, 0, target="B3"),
        plan(ours[4], 3, -60),
    )
    forecasts = tuple(plan(each, 4) for each in theirs)
    return scene(*ours, *theirs, plans=plans, forecasts=forecasts, chart=COAST, moment="turn 5")


def crowd(seed: int, count: int, sides: str = "AB", outliers: bool = False) -> Scene:
    """Ships packed as closely as they will go. Outliers force the frame out to the table."""
    chance = random.Random(seed)
    middle = chance.uniform(0, 48), chance.uniform(0, 36)
    figures = [ship("A98", 1, 1), ship("B99", 47, 35)] if outliers else []
    hulls = [each.hull.at(each.pose) for each in figures]
    reach = 0.5
    while len(figures) < count:
        reach += 0.01
        x, y = toward(middle, chance.uniform(0, 360), reach * math.sqrt(chance.random()))
        figure = ship(
            f"{chance.choice(sides)}{len(figures) + 1}",
            *(x, y, chance.uniform(0, 360), chance.randrange(len(CLASSES))),
            strength=chance.random(),
            note=chance.choice(["", "", "", "fire", "grappled"]),
        )
        hull = figure.hull.at(figure.pose)
        if COAST.holds((x, y)) and not any(hull.intersects(other) for other in hulls):
            figures.append(figure)
            hulls.append(hull)
    return scene(*figures, chart=Chart(width=48, height=36))
