"""The wind, which is always named by where it blows to."""

from typing import Literal, get_args

from rules.sea.geometry import turn_between

CompassPoint = Literal[
    "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"
]
_POINTS: tuple[str, ...] = get_args(CompassPoint)
HEADINGS = {name: 45.0 * index for index, name in enumerate(_POINTS)}


def compass_point(heading: float) -> str:
    return _POINTS[round(heading / 45) % 8]


def off_downwind(heading: float, wind: float) -> float:
    """0 with the wind dead astern, 180 head to wind."""
    return abs(turn_between(wind, heading))
