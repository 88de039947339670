"""Charts for pitched battles. Each is its own mirror image, so it favours neither side."""

import math
import re
from random import Random

import shapely

from rules.battle.deployment.deployer import Ground
from rules.sea.geometry import Point, Shape, stored, toward
from rules.sea.terrain import Chart, Feature
from rules.words import choose

KINDS = {
    "open": "open sea",
    "islands": "scattered islands",
    "coast": "a coast with a headland",
    "strait": "a strait between two headlands",
    "shoals": "shoal water",
}
SEEDS = 10_000
_TRIES = 60


def read_chart(typed: str, seed: int) -> tuple[str, int]:
    """A kind and a seed from such as "islands" or "islands 42". Either may be left to chance."""
    words, digits = typed.strip(), ""
    if numbered := re.fullmatch(r"(.*?)[\s#]*([0-9]{1,9})", words[:100], re.DOTALL):
        words, digits = numbered.groups()
    seed = int(digits) if digits else seed % SEEDS
    kinds = {kind: kind for kind in KINDS}
    return choose("chart", words, kinds) if words else Random(seed).choice(list(KINDS)), seed


def rough_chart(kind: str, seed: int, ground: Ground, lane: float, shoal: str) -> Chart:
    """A chart to be smoothed. `lane` is the least water between features, or one and a zone."""
    maker = _ChartMaker(Random(f"{kind} {seed}"), ground, lane)
    north = maker.chance.random() < 0.5
    if kind in ("coast", "strait"):
        maker.shore(north)
    if kind == "strait":
        maker.shore(not north)
    if kind == "islands":
        maker.scatter("land", 3, (0.045, 0.08))
        maker.scatter("rocks", 1, (0.02, 0.03))
    if kind == "coast":
        maker.scatter("rocks", 1, (0.02, 0.035))
    if kind == "shoals":
        maker.scatter(shoal, 4, (0.05, 0.085) if shoal == "shoal" else (0.025, 0.045))
    return Chart(width=ground.width, height=ground.height, features=tuple(maker.features))


class _ChartMaker:
    def __init__(self, chance: Random, ground: Ground, lane: float) -> None:
        self.chance, self.ground, self.lane = chance, ground, lane
        self.features: list[Feature] = []
        zones = [shapely.box(*ground.zone(edge)) for edge in ("west", "east")]
        # The fleets' centres can always steer straight for each other.
        middle = ground.height / 2
        fairway = shapely.box(0, middle - lane, ground.width, middle + lane)
        self.kept_clear: Shape = shapely.union_all([*shapely.buffer(zones, lane / 2), fairway])

    def mirrored(self, points: list[Point]) -> list[Point]:
        return [(self.ground.width - x, y) for x, y in reversed(points)]

    def shore(self, north: bool) -> None:
        ground, spread = self.ground, self.chance.uniform
        beside = min(ground.flank - self.lane, 0.08 * ground.height)
        reach = spread(0.2, 0.28) * ground.height
        foot, half = ground.depth + self.lane, ground.width / 2
        west = [(-ground.width, -ground.height), (-ground.width, beside)]
        west += [(foot * n / 3, beside - spread(0, 0.5) * self.lane) for n in range(4)]
        for share, depth in ((0.3, spread(0.3, 0.55)), (0.55, spread(0.5, 0.8)), (0.85, 1.0)):
            west.append((foot + (half - foot) * share, max(beside, reach * depth)))
        points = [(x, ground.height - y if north else y) for x, y in west + self.mirrored(west)]
        self.add("land", [points])

    def scatter(self, kind: str, count: int, sizes: tuple[float, float]) -> None:
        """Each is a pair, or one on the line between the fleets."""
        ground, spread = self.ground, self.chance.uniform
        for _ in range(count):
            for _ in range(_TRIES):
                radius = spread(*sizes) * math.sqrt(ground.between * ground.height) * 1.3
                x = spread(ground.depth, ground.width / 2)
                y = spread(0.05, 0.95) * ground.height
                if ground.width / 2 - x < radius + self.lane / 2:
                    half = self.round((ground.width / 2, y), radius * 1.3, range(200, 360, 35))
                    outlines = [half + self.mirrored(half)]
                else:
                    whole = self.round((x, y), radius, range(0, 360, 45))
                    outlines = [whole, self.mirrored(whole)]
                if self.add(kind, outlines):
                    break

    def round(self, centre: Point, radius: float, bearings: range) -> list[Point]:
        return [toward(centre, each, radius * self.chance.uniform(0.6, 1.25)) for each in bearings]

    def add(self, kind: str, outlines: list[list[Point]]) -> bool:
        features = [
            Feature.model_validate({"kind": kind, "outline": map(stored, each)})
            for each in outlines
        ]
        shapes = [shapely.Polygon(each.smoothed().outline) for each in features]
        if any(not shape.is_valid or shape.intersects(self.kept_clear) for shape in shapes):
            return False
        self.features += features
        self.kept_clear = shapely.union_all([self.kept_clear, *shapely.buffer(shapes, self.lane)])
        return True
