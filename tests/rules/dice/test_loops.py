"""Rerolls, repeats and the other ways to read a die, rolled and as odds."""

from fractions import Fraction
from math import comb

import pytest

from rules.dice.dice import Dice
from rules.dice.odds import odds
from rules.dice.sources import Given


def no_ones(dice):
    return dice.until(lambda again: again.face_of("die", lambda face: face if face > 1 else None))


def hits(times):
    return lambda dice: dice.repeat(times, 0, lambda so_far, d: so_far + d.check(5, "hit"))


def test_until_rerolls_and_its_odds_share_out_the_rerolled_chance():
    assert no_ones(Dice(Given([1, 1, 4]))) == 4
    assert odds(no_ones).chances == dict.fromkeys(range(2, 7), Fraction(1, 5))


def test_dice_that_never_settle_are_an_error_and_not_a_hang():
    with pytest.raises(RuntimeError, match="never settle"):
        no_ones(Dice(Given([1] * 2000)))


def test_repeat_merges_equal_states():
    assert hits(3)(Dice(Given([5, 1, 6]))) == 2
    found = odds(hits(40), budget=200)
    assert found.exact and found.chances[10] == comb(40, 10) * Fraction(2**30, 3**40)


def test_a_loop_may_depend_on_the_dice_before_it():
    found = odds(lambda dice: hits(dice.roll("shots", sides=2))(dice))
    assert found.chances == {0: Fraction(10, 18), 1: Fraction(7, 18), 2: Fraction(1, 18)}


def test_loops_count_against_the_budget():
    assert not odds(hits(3), budget=5).exact


def test_a_face_that_always_fails():
    def save(dice):
        return dice.check(3, "save", {"cover": 4}, fails_on=1)

    dice = Dice(Given([1]))
    assert not save(dice) and str(dice.rolls[0]).endswith("needs 3+, but a 1 always fails")
    assert odds(save).chances[False] == Fraction(1, 6)


def test_a_table_of_two_dice_and_a_pick():
    found = odds(lambda dice: dice.table_2d6([(2, "low"), (7, "seven"), (8, "high")], "table"))
    assert found.chances["seven"] == Fraction(1, 6)
    assert (
        Dice(Given([3])).pick("abc", "which") == "c" and Dice(Given([])).pick("a", "which") == "a"
    )
