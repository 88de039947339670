"""Inputs typed by name, by position and as bare words."""

from typing import Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import Field

from rules.dice.inputs import read_inputs, usage
from rules.dice.procedure import Inputs
from rules.errors import Refusal


class Shot(Inputs):
    weapon: Literal["bolt", "stone"]
    range: float = Field(ge=0)
    extra_crew: int = Field(0, le=9)
    fire: bool = False


@pytest.mark.parametrize(
    "text",
    [
        "weapon=stone range=2.5 fire=yes",
        "stone 2.5 fire",
        "fire 2,5 STONE",
        "weapon stone at range 2½ with fire",
        "sto 2.5in fire yes extra crew 0",
        "stone 2.5 inches, 0 extra crew, fir",
        "Range : 2.5, Weapon = Stone, fire",
        "0 range=2.5 stone; fire=on",
        '“stone” 2.5" extra_crew=0 fire',
    ],
)
def test_the_ways_to_say_one_thing(text):
    assert read_inputs(Shot, text) == Shot(weapon="stone", range=2.5, fire=True)


def test_numbers_fill_their_places_in_order():
    assert read_inputs(Shot, "bolt 1 3") == Shot(weapon="bolt", range=1, extra_crew=3)


def test_what_is_typed_wins_over_a_default():
    shot = read_inputs(Shot, "bolt 1 extra-crew=2", defaults={"extra-crew": 5, "fire": True})
    assert (shot.extra_crew, shot.fire) == (2, True)


def test_usage_shows_what_is_needed_and_what_is_optional():
    assert usage(Shot) == "weapon=bolt|stone range=N [extra-crew=N] [fire]"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("stone", "range is missing. Give: weapon=bolt|stone range=N"),
        ("stine 2", "no weapon called “stine”. Did you mean stone?"),
        ("stone rnage=2", "no input called “rnage”. Did you mean range?"),
        ("stone 2 fire=maybe", "fire is yes or no, not “maybe”"),
        ("stone range=1 range=2", "range is given twice"),
        ("stone 2 fire fire", "fire is given twice"),
        ("stone 2 bolt", "“bolt” fits no input"),
        ("stone 1 2 3", "“3” fits no input"),
        ("stone −1", "range should be greater than or equal to 0, not “-1”"),
        ("stone 1 1.5", "extra-crew should be a valid integer, not “1.5”"),
        ("stone range=nan", "range should be a finite number"),
        ("stone range=", "range should be a valid number"),
        ("stone " + "9" * 600, "too long"),
    ],
)
def test_bad_inputs_are_refused_with_the_cause(text, message):
    with pytest.raises(Refusal) as refused:
        read_inputs(Shot, text)
    assert message in str(refused.value)


def test_a_rule_without_inputs_says_so():
    with pytest.raises(Refusal, match="takes no inputs"):
        read_inputs(Inputs, "fire")


PIECES = st.sampled_from(["stone", "range", "fire", "=", " ", ",", "2", "-", "."]) | st.characters()


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.lists(PIECES).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        assert read_inputs(Shot, text).range >= 0
    except Refusal as refused:
        assert str(refused).endswith((".", "?", "]"))
