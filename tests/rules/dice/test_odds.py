"""Odds, against fractions worked by hand."""

from fractions import Fraction

from rules.dice.odds import odds
from rules.words import percent


def two_dice(dice):
    return dice.roll("one") + dice.roll("other")


def test_two_dice():
    found = odds(two_dice)
    assert found.exact
    assert found.chances == {n: Fraction(6 - abs(n - 7), 36) for n in range(2, 13)}


def test_a_die_rolled_only_after_a_hit():
    found = odds(lambda dice: dice.check(5, "hit") and dice.roll("damage", sides=4))
    assert found.chances == {False: Fraction(2, 3)} | dict.fromkeys((1, 2, 3, 4), Fraction(1, 12))


def test_a_rule_that_rolls_nothing_or_cannot_fail_is_certain():
    assert odds(lambda dice: "sure").chances == {"sure": 1}
    assert odds(lambda dice: dice.check(2, "hit", {"easy": 1})).chances == {True: 1}


def test_checks_branch_on_outcomes_and_not_on_faces():
    found = odds(lambda dice: sum(dice.check(4, "hit") for _ in range(6)), budget=2**6)
    assert found.exact and found.chances[3] == Fraction(20, 64)


def test_past_the_budget_it_simulates_and_says_how_closely():
    found = odds(two_dice, budget=35)
    assert not found.exact and found.margin < 0.01
    assert sum(found.chances.values()) == 1
    assert abs(found.of(lambda total: total <= 7) - Fraction(21, 36)) < found.margin


def test_a_real_chance_is_never_shown_as_none_or_as_certain():
    shown = [percent(Fraction(n, 1000)) for n in (0, 1, 333, 999, 1000)]
    assert shown == ["0%", "under 1%", "33%", "over 99%", "100%"]
