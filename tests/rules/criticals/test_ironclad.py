"""The ironclad criticals, as `navarch resolve` and `navarch odds` give them."""

import json
from fractions import Fraction

import pytest

from bot.cli.procedures import odds, resolve


@pytest.mark.parametrize(
    ("inputs", "faces", "expected"),
    [
        ("", "1,4", {"hit": "gun", "crew": 1, "fire": False, "sinks-in": None}),
        ("", "1,5", {"hit": "gun", "fire": True}),
        ("", "2,3", {"hit": "mast", "falls": "port"}),
        ("", "2,4", {"hit": "mast", "falls": "starboard"}),
        ("", "3", {"hit": "shaft", "steam": "none"}),
        ("shafts=2", "3", {"hit": "shaft", "steam": "half"}),
        ("", "4", {"hit": "steering"}),
        ("", "5", {"hit": "bridge"}),
        ("", "6,4", {"hit": "boiler", "steam": "none", "fire": False, "sinks-in": None}),
        ("", "6,5", {"hit": "boiler", "fire": True, "sinks-in": None}),
        ("", "6,6,3", {"hit": "boiler", "fire": False, "sinks-in": 3}),
    ],
)
def test_each_hit(inputs, faces, expected):
    found = json.loads(resolve("criticals.ironclad", inputs, faces, as_json=True))
    assert expected.items() <= found["outcome"].items()


def test_the_odds_of_fire_and_of_sinking():
    found = json.loads(odds("criticals.ironclad", "", as_json=True))

    def chance(field):
        return sum(Fraction(each["p"]) for each in found["outcomes"] if each["outcome"][field])

    assert found["exact"] and chance("fire") == Fraction(3, 36)
    assert chance("sinks-in") == Fraction(1, 36)


def test_steering_is_freed_on_5_or_6():
    told = [resolve("criticals.ironclad-steering", "", face, as_json=False) for face in "45"]
    assert "stays jammed" in told[0] and "free again" in told[1]


def test_they_are_listed():
    assert "criticals.ironclad [shafts=N]" in resolve(None, "", None, as_json=False)
