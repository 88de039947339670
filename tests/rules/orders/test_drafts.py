"""Adding to a draft."""

import pytest

from tests.rules.orders.fleet import squadrons
from tests.rules.table import refusal


@pytest.fixture
def battle():
    return squadrons()


@pytest.mark.parametrize("between", ["\n", "; ", " ", ", "])
def test_good_orders_are_kept_and_bad_ones_handed_back_even_from_one_line(battle, between):
    bad = ["A2 ahed 3", 'Santa Ana ahead 9"', "A9 hold", "A6 rqm Tanit", "A7 port"]
    lines = ["A1 ahead 4", *bad[:2], "A4 ram B1", bad[2], "A5 hold", *bad[3:], "A8 fire"]
    checked = battle.check(between.join(lines))
    assert checked.draft == "A1 ahead 4\nA4 ram B1\nA5 hold\nA8 fire"
    assert [each.line for each in checked.problems] == bad


@pytest.mark.parametrize(
    "text",
    [
        "A1 alonsde A2 fire B1",
        "A1 ahed 3, transfer 5 A2 fire B1",
        "A1, Argoo, A3 ahead 4",
        "A9, A3 ahead 4",
        "A1 tooo A3 ahead 4",
    ],
)
def test_the_tail_of_a_bad_order_is_not_given_to_another_ship(battle, text):
    checked = battle.check(text)
    assert checked.draft == "" and [each.line for each in checked.problems] == [text]


def test_a_new_order_replaces_only_its_own_kind_and_says_so(battle):
    checked = battle.check("A1 ram B1", draft="A1 ahead 4, fire B2, always grapple\nA2 hold")
    assert checked.draft == "A1 ram B1, fire B2, always grapple\nA2 hold"
    assert checked.notes == ("A1: “ram B1” replaces “ahead 4”.",)


def test_a_second_line_for_a_ship_replaces_the_first_and_says_so(battle):
    assert battle.check("A1 port 30\nA1 ahead 4").notes == ("A1: “ahead 4” replaces “port 30”.",)


def test_replacing_an_intent_from_last_turn_is_said_too(battle):
    battle.play("A1, A2 ram B1")
    assert battle.check("A1, A2 hold").notes == ("A1 and A2: “hold” replaces “ram B1”.",)
    assert battle.check("A1 ram B1, fire B2").notes == ()


def test_clear_strikes_out_the_draft_and_says_what_still_stands(battle):
    battle.play("A1 ram B1")
    checked = battle.check("A1 clear", draft="A1 hold, fire\nA2 hold")
    assert checked.draft == "A2 hold" and "“ram B1” is carried over" in checked.notes[0]
    assert battle.check("A2 clear").notes == ("A2: no orders to strike out.",)


def test_a_range_passes_over_ships_that_cannot_obey_but_a_list_does_not(battle):
    battle["A2"].fate, battle["A3"].disabled = "sunk", 1
    checked = battle.check("A1-A4 ahead 2")
    assert checked.draft == "A1 ahead 2\nA4 ahead 2"
    assert checked.notes == (
        "Passed over: A2 is sunk.",
        "Passed over: A3 is immobile, and cannot move.",
    )
    assert refusal(battle, "A1, A2 ahead 2") == "A2 is sunk."
    assert refusal(battle, "A2-A3 ahead 2") == "A2 is sunk."


def test_a_player_orders_only_her_own_share_of_the_fleet(battle):
    checked = battle.ruleset.check(battle.view("A"), ["A1", "A2"], "", "all hold; A3 hold")
    assert checked.draft == "A1 hold\nA2 hold"
    assert checked.problems[0].reason == "A3 is commanded by a team-mate."


def test_the_draft_does_not_depend_on_the_order_of_typing(battle):
    lines = ["A2 always grapple", "A2 fire B1", "A2 hold", "A1 hold"]
    assert battle.draft("\n".join(lines)) == battle.draft("\n".join(reversed(lines)))


def test_lines_past_the_budget_are_handed_back_and_can_be_sent_again(battle):
    lines = [f"all p1 f0.{n:03} s1 f0.1 p1 f0.1" for n in range(1, 499)] + ["A1 ahead 2"]
    checked = battle.check("\n".join(lines))
    unchecked = [each.line for each in checked.problems if each.reason.startswith("Not checked")]
    assert 0 < len(unchecked) < len(lines)
    assert unchecked == lines[-len(unchecked) :]
    assert not battle.check(unchecked[-1]).problems
