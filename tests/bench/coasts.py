"""The hardest charts that a house file may hold: twenty features of forty corners each.

Those that are TANGLED are refused on upload, but a file that was stored earlier may have them.
"""

import math

from rules.house.scenarios import MOST_FEATURES, MOST_POINTS, TABLE
from rules.sea.terrain import Chart, Feature

SIDE = TABLE[1]


def star(x, y, inner, outer):
    step = 2 * math.pi / MOST_POINTS
    radii = enumerate([inner, outer] * (MOST_POINTS // 2))
    return [(x + r * math.cos(n * step), y + r * math.sin(n * step)) for n, r in radii]


def saw(west, east, y, depth):
    """A wall with teeth on both sides."""
    half = MOST_POINTS // 2
    xs = [west + (east - west) * n / (half - 1) for n in range(half)]
    south = [(x, y - 0.5 - depth * (n % 2)) for n, x in enumerate(xs)]
    return south + [(x, 2 * y - below) for x, below in south[::-1]]


def zigzag(start, pitch):
    """A thin spit that crosses the table nineteen times."""
    points = [(start + pitch * n, 190 * (n % 2)) for n in range(MOST_POINTS // 2)]
    return points + [(x, y + 8) for x, y in points[::-1]]


def across(outline):
    return [(y, x) for x, y in outline]


def outlines(kind):
    """Each leaves the water open within 15 of the west and east edges."""
    places = range(MOST_FEATURES)
    if kind == "islands":
        return [star(40 + n % 4 * 40, 20 + n // 4 * 40, 3, 18) for n in places]
    if kind == "islets":
        return [star(35 + n % 4 * 43, 20 + n // 4 * 40, 5, 9) for n in places]
    if kind == "maze":
        ends = (-20, 190), (10, 220)
        return [across(saw(*ends[n % 2], 22 + 8.2 * n, 2)) for n in places]
    if kind == "thicket":
        return [star(85 + n % 4 * 10, 80 + n // 4 * 10, 2, 65) for n in places]
    if kind == "lagoons":
        # Ten pairs of walls, the teeth of each biting into the other.
        walls = (
            saw(*((-20, 190), (10, 220))[n // 2 % 2], 24 + n // 2 * 16 + n % 2 * 3, 2)
            for n in places
        )
        return [across(each) for each in walls]
    # Spits laid across each other, which shut in thousands of pools.
    pitch, count = {"pools": (4, 2), "mesh": (0.8, MOST_FEATURES // 2)}[kind]
    spits = [zigzag(22 + n * pitch * 19.5, pitch) for n in range(count)]
    return spits + [across(each) for each in spits]


KINDS = ("islands", "islets", "maze", "lagoons")
TANGLED = ("thicket", "pools", "mesh")


def chart(kind, of="land"):
    features = (Feature(kind=of, name="Skerry", outline=each).smoothed() for each in outlines(kind))
    return Chart(width=SIDE, height=SIDE, features=tuple(features))


def house_file(kind, scenarios=1):
    """For the ancient game. No two of its charts are the same."""
    rounded = ([[round(x, 1), round(y, 1)] for x, y in each] for each in outlines(kind))
    features = "".join(f"{{outline={each}}},\n".replace(" ", "") for each in rounded)
    fleets = "".join(
        f'fleets.{side} = {{ name = "{edge}", edge = "{edge}", ships = ['
        f'{{ name = "Scout {side}", class = "trireme", at = [{x}, 100], heading = 90 }}] }}\n'
        for side, edge, x in (("A", "west", 4), ("B", "east", SIDE - 4))
    )
    return 'game = "ancient"\n' + "".join(
        f'[scenarios.coast{n}]\ntitle = "Coast {n}"\nstory = ""\n{fleets}'
        f"chart.width = {SIDE}\nchart.height = {SIDE - n}\nchart.features = [\n{features}]\n"
        for n in range(scenarios)
    )
