"""The wind, which is always named by where it blows to."""

from rules.sea.geometry import turn_between

_POINTS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
HEADINGS = {name: 45.0 * index for index, name in enumerate(_POINTS)}


def compass_point(heading: float) -> str:
    return _POINTS[round(heading / 45) % 8]


def off_downwind(heading: float, wind: float) -> float:
    """0 with the wind dead astern, 180 head to wind."""
    return abs(turn_between(wind, heading))
