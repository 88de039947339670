"""The roller and its odds, against the same dice written in icepool's own terms."""

import json
import math
from collections import Counter
from fractions import Fraction
from random import Random

import icepool
import pytest
from icepool import d

from bot.cli import roll
from rules.dice.notation.chances import chances, summed_up
from rules.dice.notation.parse import parse
from rules.dice.notation.rolling import roll_once
from rules.dice.odds import odds

d6 = d(6)


def hit(die, needs):
    return die.map(lambda face: int(face >= needs))


BURSTING = d6.explode(depth=10)
# Few enough ways to fall that the roller can be put through every one.
SMALL = {
    "2d6+1": 2 @ d6 + 1,
    "d66": 10 * d6 + d6,
    "d666": 100 * d6 + 10 * d6 + d6,
    "d%": d(100),
    "(d6+d4)*d3/2-d2": (d6 + d(4)) * d(3) // 2 - d(2),
    "4d6 4+": 4 @ hit(d6, 4),
    "3d6<=2": 3 @ (1 - hit(d6, 3)),
    "3d6 each-1 4+": 3 @ hit(d6, 5),
    "(2d6)>=8": hit(2 @ d6, 8),
    "2d6r<=2": 2 @ d6.reroll([1, 2], depth=1),
    "2d6 5+ reroll misses": 2 @ hit(d6.reroll([1, 2, 3, 4], depth=1), 5),
    "d6!": BURSTING,
    "d6!! 9+": hit(BURSTING, 9),
    "4d6kh3": d6.highest(4, 3),
    "2d20kl1": d(20).lowest(2, 1),
    "5d4dl2dh1": d(4).pool(5)[2:4].sum(),
    "4d4dl1dh2": d(4).pool(4)[1:2].sum(),
    "4d4kh2 3+": hit(d(4), 3).highest(4, 2),
    "2d6 4+ save 5+": (2 @ hit(d6, 4)) @ (1 - hit(d6, 5)),
    "d3 then 4+ damage d2": (d(3) @ hit(d6, 4)) @ d(2),
}
LARGE = {
    "3d6rr<=2": 3 @ d6.reroll([1, 2], depth="inf"),
    "3d6!": 3 @ BURSTING,
    "2d6!5+": 2 @ d6.explode([5, 6], depth=10),
    "2d6r1!": 2 @ d6.reroll([1], depth=1).explode(depth=10),
    "6d6! 4+": 6 @ icepool.Die([0, 0, 0, 1, 1, 1 + icepool.Again], again_depth=10, again_end=0),
    "5d6!kh2": BURSTING.highest(5, 2),
    "12d8kl5": d(8).lowest(12, 5),
    "10d6 3+ wound 4+ save 5+ damage d3": (
        ((10 @ hit(d6, 3)) @ hit(d6, 4)) @ (1 - hit(d6, 5)) @ d(3)
    ),
}


def exactly(die):
    return {total: die.probability(total) for total in die if die.quantity(total)}


@pytest.mark.parametrize("text", SMALL)
def test_every_way_that_the_roller_can_fall_adds_up_to_icepools_chances(text):
    expression = parse(text)

    def rule(dice):
        return roll_once(expression, lambda sides, why: dice.roll(why, sides=sides))[-1].total

    walked = odds(rule)
    assert walked.exact and walked.chances == exactly(SMALL[text])


@pytest.mark.parametrize("text", LARGE)
def test_seeded_rolls_follow_icepools_chances(text):
    expression, random, trials = parse(text), Random(3), 2500
    seen = Counter(
        roll_once(expression, lambda sides, _: random.randint(1, sides))[-1].total
        for _ in range(trials)
    )
    assert set(seen) <= set(LARGE[text])
    gap = 0
    for total, chance in exactly(LARGE[text]).items():
        gap += seen[total] / trials - chance
        # Kolmogorov and Smirnov's bound, which fair dice pass 999 times in 1,000.
        assert abs(gap) < 1.95 / math.sqrt(trials)


@pytest.mark.parametrize("text", SMALL | LARGE)
def test_the_odds_are_icepools(text):
    found = chances(parse(text))
    assert found.exact and found.chances == exactly((SMALL | LARGE)[text])


def test_a_d66_has_36_outcomes_from_11_to_66_shown_by_their_tens():
    part, summary = summed_up(parse("d66"), chances(parse("d66")))
    assert summary.startswith("36 outcomes from 11 to 66")
    assert part.rows == [(f"{n}1 to {n}6", Fraction(1, 6)) for n in range(1, 7)]


def test_odds_in_the_terminal():
    found = json.loads(roll.odds("2d6+1", as_json=True))
    assert set(found) == {"exact", "outcomes"} and found["exact"]
    assert found["outcomes"][0] == {"outcome": {"total": 3}, "p": "1/36"}
    assert json.loads(roll.odds("d6!", as_json=True))["depth"] == 10
    assert "5  24.6%   62.3%  63/256" in roll.odds("10d6 4+", as_json=False)


def test_past_the_budget_a_roll_is_simulated_and_gives_its_margin():
    found = chances(parse("3d6"), budget=10)
    assert not found.exact and sum(found.chances.values()) == 1
    assert abs(found.of(lambda total: total <= 10) - 0.5) < found.margin < 0.01


@pytest.mark.parametrize(
    "text",
    [
        *("4d6kh3", "5d6dl1dh2", "3d6!", "3d6!!>=5 7+", "4d6!kl2", "6d6 r1 each+1 5+", "2dav*d3-4"),
        *("(d4-2)d66", "(2d6)>=8", "8d6 3+ wound 4+ save 5+ damage d3+1", "4d6! 5+", "9d8rr<=3/2"),
    ],
)
def test_simulated_odds_agree_with_exact_ones(text):
    exact, rough = chances(parse(text)), chances(parse(text), budget=-1)
    assert exact.exact and not rough.exact and set(rough.chances) <= set(exact.chances)
    for limit in list(exact.chances)[:: len(exact.chances) // 20 + 1]:
        at_most = limit.__ge__
        assert abs(rough.of(at_most) - exact.of(at_most)) < 2 * rough.margin


@pytest.mark.parametrize("text", ["100d6", "4d6!", "d1000", "d20*d20", "d100-200", "d100*1000"])
def test_a_wide_roll_makes_a_short_table_that_loses_nothing(text):
    part, _ = summed_up(parse(text), chances(parse(text)))
    assert 5 < len(part.rows) <= 21 and sum(row.chance for row in part.rows) == 1
