"""Set pieces in the manner of each game."""

from typing import Any

from rules.battle.display.scene import Banner, Figure, Mark, Scene, Silhouette, Zone
from rules.sea.geometry import Hull, Point, Pose, toward
from rules.sea.terrain import Chart, Feature
from tests.render.scenes import SHORE, contact, island, plan, scene, ship, under_way

SQUARE = Hull(4, 4)
BUILDS = {
    "trireme": (Hull(1.4, 0.45), Silhouette(oars=9, banks=3, masts=1)),
    "merchant": (Hull(1.3, 0.65), Silhouette(build="round", masts=1)),
    "longship": (Hull(1.5, 0.4), Silhouette(build="longship", oars=8, masts=1)),
    "dromon": (Hull(1.8, 0.5), Silhouette(oars=10, banks=2, masts=2, lateen=True)),
    "knorr": (Hull(1.4, 0.7), Silhouette(build="cog", masts=1)),
    "cog": (Hull(1.4, 0.7), Silhouette(build="cog", masts=1, towers=2)),
    "lateener": (Hull(1.4, 0.7), Silhouette(build="round", masts=1, lateen=True)),
    "wargalley": (Hull(1.6, 0.6), Silhouette(build="galleon", masts=1, oars=8)),
    "corsair": (Hull(2.2, 0.8), Silhouette(build="galleon", masts=2, towers=1)),
    "greatship": (Hull(3, 1), Silhouette(build="galleon", masts=3, towers=2)),
    "monitor": (Hull(1.6, 0.7), Silhouette(build="steamer", towers=1)),
    "dreadnought": (Hull(3, 1.1), Silhouette(build="steamer", towers=4)),
    "hulk": (Hull(2.8, 1.3), Silhouette(build="hulk", masts=1)),
    "chukka": (Hull(1.7, 0.8), Silhouette(build="hulk")),
    "rammers": (SQUARE, Silhouette(build="base", models=2)),
    "boarders": (SQUARE, Silhouette(build="base", models=3, array="abreast")),
    "boats": (SQUARE, Silhouette(build="base", models=4, array="gaggle")),
    "leviathan": (SQUARE, Silhouette(build="base")),
}
STANDS = ("rammers", "boarders", "boats", "leviathan")


def built(name: str, code: str, x: float, y: float, heading: float = 90, **rest: Any) -> Figure:
    hull, silhouette = BUILDS[name]
    bar = {"strength": None} if name in STANDS else {}
    return ship(code, x, y, heading, hull=hull, silhouette=silhouette, **(bar | rest))


def sides(*names: str) -> tuple[Banner, ...]:
    return tuple(
        Banner(side=side, name=name, afloat=5, ships=6, score=4)
        for side, name in zip("AB", names, strict=True)
    )


def circle(centre: Point, radius: float) -> tuple[Point, ...]:
    return tuple(toward(centre, turn, radius) for turn in range(0, 360, 5))


def arc(pose: Pose, bearing: float, reach: float) -> tuple[Point, ...]:
    turns = range(-45, 46, 5)
    return (pose.point, *(toward(pose.point, pose.heading + bearing + t, reach) for t in turns))


def shot(kind: str, one: Figure, other: Figure, told: bool = True) -> Mark:
    return Mark(kind=kind, at=one.pose.point, to=other.pose.point, told=told)


def convoy() -> Scene:
    a1 = ship("A1", 13, 12, 80, 3, rank="flagship", fittings=("stone-thrower",))
    a2 = ship("A2", 17, 15.5, 100, 2, rank="command", fittings=("bolt-thrower",), rig="down")
    a3 = built("merchant", "A3", 11, 16, 70, rig="set", fittings=("cargo",))
    a4 = built("merchant", "A4", 18, 10, 60, rig="set", fittings=("dolphin", "cargo"))
    a5, a6 = built("trireme", "A5", 12.4, 8, 270), built("trireme", "A6", 13.8, 8, 270)
    b1 = built("trireme", "B1", 22, 15, 250, rig="down", rank="flagship")
    b2 = built("trireme", "B2", 20.5, 11.5, 240, rig="down", strength=0.4)
    b3 = built("trireme", "B3", 25, 9, 290, rig="set", rank="command")
    marks = (shot("stone", a1, b2), shot("vermin", b1, a2), shot("stone", a2, b3, told=False))
    marks += (Mark(kind="tow", at=(13.1, 8), to=(13.1, 8)),)
    zones = tuple(
        Zone(outline=circle(each.pose.point, reach), side=each.side, strength=0.15)
        for each, reach in ((a1, 5), (a2, 3), (b1, 5), (b3, 3))
    )
    return scene(a1, a2, a3, a4, a5, a6, b1, b2, b3, marks=marks, zones=zones, calm=True)


def sluys() -> Scene:
    bank = ((2, 2), (4, 13), (13, 16), (19, 12), (22, 6), (30, 2))
    features = (
        Feature(name="Flanders", outline=SHORE).smoothed(),
        Feature(name="The Zwin", kind="shoal", outline=bank).smoothed(),
    )
    lashed = [built("longship", f"B{n + 1}", 13 + 0.4 * n, 10, 0) for n in range(3)]
    a1 = built("cog", "A1", 13.4, 11.45, 180, rank="flagship", fittings=("tops",))
    a2 = built("cog", "A2", 9, 13, 130, rig="set", fittings=("artillery",))
    a3 = built("knorr", "A3", 17, 14, 120, burning=True, countdown=2, strength=0.3)
    a4 = built("longship", "A4", 21, 16, 110, rig="set", fittings=("bardi",))
    b4 = built("dromon", "B4", 18.5, 13.2, 300, fittings=("siphon",))
    b5 = built("dromon", "B5", 24, 11, 200, rig="set", rank="flagship")
    b6 = built("lateener", "B6", 18, 8, 80, rig="set")
    b7 = built("cog", "B7", 9.5, 8.5, 40, rig="down", countdown=0, note="aground")
    at, to = contact(a1, lashed[1])
    marks = (Mark(kind="stone", at=at, to=to), shot("fire-shot", a2, b7))
    moving = (under_way(each, 3, 20) for each in (a2, a4, b5, b6))
    chart = Chart(width=36, height=24, features=features)
    rest = {"title": "Sluys", "banners": sides("England", "France"), "wind": 135}
    return scene(*lashed, a1, a3, b4, b7, *moving, marks=marks, chart=chart, **rest)


def rank_of(side: str, first: int, count: int, start: Pose, **rest: Any) -> list[Figure]:
    """Bases edge to edge, from one at the left of the line."""
    places = (toward(start.point, start.heading + 90, 4 * n) for n in range(count))
    return [
        built(STANDS[n // 2 % 4], f"{side}{n}", *place, start.heading, **rest)
        for n, place in enumerate(places, first)
    ]


def strait(*figures: Figure, **rest: Any) -> Scene:
    chart = Chart(width=60, height=60, features=(island(2, 30, 7, name="Cynosura"),))
    words = {"title": "Arginusae", "unit": "SL", "banners": sides("Athens", "Sparta")}
    return scene(*figures, chart=chart, **(words | rest))


def deployed() -> Scene:
    figures = rank_of("A", 1, 8, Pose(16, 12, 0)) + rank_of("A", 9, 4, Pose(24, 8, 0))
    figures += rank_of("B", 1, 8, Pose(46, 48, 180)) + rank_of("B", 9, 4, Pose(38, 52, 180))
    figures[3] = figures[3].model_copy(update={"rank": "flagship"})
    return strait(*figures)


def lines_locked(heading: float = 20) -> Scene:
    left = Pose(22, 30, heading)
    right = Pose(*toward(left.ahead(4).point, heading + 90, 16), heading + 180)
    ours = rank_of("A", 1, 5, left) + rank_of("A", 9, 3, left.ahead(-4))
    theirs = rank_of("B", 1, 5, right) + rank_of("B", 10, 3, right.ahead(-4))
    ours[1] = ours[1].model_copy(update={"rank": "flagship"})
    theirs[4] = theirs[4].model_copy(update={"state": "sinking"})
    marks = [Mark(kind="melee", at=each.pose.ahead(2).point) for each in ours[1:4]]
    marks.append(Mark(kind="ram", at=ours[4].pose.ahead(2).point))
    others = built("boats", "B7", 48, 30, 250), built("boarders", "A7", 14, 36, state="wreck")
    return strait(*(under_way(each, 7) for each in ours), *theirs, *others, marks=tuple(marks))


def advance() -> Scene:
    ours = rank_of("A", 1, 4, Pose(20, 20, 0)) + rank_of("A", 5, 2, Pose(41, 20, 350))
    theirs = rank_of("B", 1, 6, Pose(40, 38, 180))
    plans = [plan(each, 7.5, target="B4") for each in ours[:4]]
    plans += [plan(each, 10, unordered=True, warning=each is ours[5]) for each in ours[4:]]
    zones = tuple(
        Zone(
            outline=tuple(toward(each.pose.ahead(4).point, t, 8**0.5) for t in (45, 135, 225, 315))
        )
        for each in theirs
    )
    zones = tuple(zone.model_copy(update={"strength": 0.4}) for zone in zones)
    return strait(*ours, *theirs, plans=tuple(plans), zones=zones, moment="turn 3")


def broadsides(preview: bool = False) -> Scene:
    a1 = built("greatship", "A1", 18, 18, 10, rig="set", rank="flagship")
    a2 = built("corsair", "A2", 14, 13, 40, rig="set")
    a3 = built("wargalley", "A3", 21.5, 15.5, 100, fittings=("ram",))
    a4 = built("dreadnought", "A4", 13, 23, 80, strength=0.6)
    a5 = built("monitor", "A5", 19, 25, 110, fittings=("ram",))
    b1 = built("hulk", "B1", 25, 20, 200, fittings=("catapult",) * 2, rig="set", burning=True)
    b2 = built("chukka", "B2", 26, 13, 300, fittings=("bigchukka",))
    b3 = built("greatship", "B3", 31, 16, 330, rig="set", rank="flagship")
    b4 = built("dreadnought", "B4", 30, 24, 250)
    debris = built("corsair", "B5", 22, 11, 70, state="wreckage")
    figures = a1, a2, a3, a4, a5, b1, b2, b3, b4, debris
    chart = Chart(width=48, height=36, features=(island(37, 10, 3, name="Gull Rock"),))
    rest = {"title": "The Narrows", "banners": sides("Crown", "Raiders"), "chart": chart, "wind": 0}
    if not preview:
        marks = shot("shot", a1, b1), shot("stone", b2, a3), shot("shot", b4, a5, told=False)
        return scene(*figures, marks=marks, **rest)
    zones = tuple(
        Zone(outline=arc(a1.pose, bearing, reach), side="A", strength=strength)
        for bearing in (90, 270)
        for reach, strength in ((9, 0.25), (6, 0.55), (3, 0.9))
    )
    plans = plan(a2, 4, 45), plan(a4, 3, unordered=True), plan(a1, 0, target="B1")
    marks = shot("shot", a1, b1), shot("shot", a1, b2, told=False)
    return scene(*figures, marks=marks, zones=zones, plans=plans, preview=bool(plans), **rest)
