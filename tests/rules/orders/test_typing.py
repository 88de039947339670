"""The many ways to type an order, and the one way that it is written down."""

import pytest

from tests.rules.orders.fleet import squadrons

BATTLE = squadrons()


@pytest.mark.parametrize(
    "text",
    [
        "A1 ahead 4",
        "A2 port 30, ahead full, fire B3",
        "A3 ram B2",
        "A4 to 20,14",
        "A1 always cut grapnels",
        "A6 hold",
        "A1 back 1, starboard 45, ahead half",
        "A1 attack B1, hold fire",
        "A1 withdraw",
    ],
)
def test_plain_orders_are_kept_as_typed(text):
    assert BATTLE.draft(text) == text


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ("A1 board B1", ["Argo board B1", "argo BOARD tanit", "A1 Argo board B1 Tanit"]),
        ("A2 hold", ["L’Orient hold", "L'Orient hold", "lorient hold", "L Orient hold  "]),
        ("A3 hold", ["“Santa Ana” hold", "Santa\u00a0Ana: stop", "santa-ana hold", "Ａ３ hold"]),
        ("A4 ram B2", ["nike ram Baal Hammon", "NÍKĒ ram b2.", "a 4 will ram the baalhammon"]),
        ("A1 ahead 4", ['A1 forward 4"', "a1 f4", "A1 ahead 4 inches", "A1 – move 4in", "A1f4"]),
        ("A1 ahead 2.5", ["A1 ahead 2,5", "A1 ahead 2.50″"]),
        ("A1 ahead full", ["A1 ahead", "A1 full speed ahead", "A1 go ahead max"]),
        ("A1 back half", ["A1 half astern", "A1 back water half speed"]),
        ("A1 port 30", ["A1 left 30°", "A1 p30", "A1 turn to port 30 degrees"]),
        ("A1 ahead 4, port 30", ["A1 f4 p30", "A1 ahead 4 and then port 30", "A1 ahead 4,port 30"]),
        ("A1 fire B1", ["A1 shoot B1", "A1 fire at Tanit", "**A1** fire `B1`"]),
        ("A1 fire", ["A1 shoot", "A1 fire!"]),
        ("A1 hold, fire", ["A1 hold and fire"]),
        ("A1 to 2,5", ["A1 to 2,5", "A1 to (2, 5)", "A1 move to 2 5"]),
        ("A1 to 20.5,14.5", ["A1 to 20.5, 14.5"]),
        ("A1 hold", ["- A1 hold", "• A1 hold", "+ A1 hold", "1. A1 hold", "12) A1 hold"]),
        ("A1 hold", ["```A1 hold```", "```text\nA1 hold\n```", "> A1 hold", "\u200bA1 hold"]),
    ],
)
def test_spelling_makes_no_difference(meant, spellings):
    assert {each: BATTLE.draft(each) for each in spellings} == dict.fromkeys(spellings, meant)


@pytest.mark.parametrize(
    ("chosen", "numbers"),
    [
        ("A5-A8", "5678"),
        ("A5–8", "5678"),
        ("A8 .. A5", "5678"),
        ("A1, A3 and A5", "135"),
        ("A1 A3", "13"),
        ("A1,3,5-6", "1356"),
        ("Argo - Santa Ana", "123"),
        ("all", "12345678"),
        ("All ships:", "12345678"),
    ],
)
def test_ranges_lists_and_all_choose_several_ships(chosen, numbers):
    assert BATTLE.draft(f"{chosen} ahead 3") == "\n".join(f"A{n} ahead 3" for n in numbers)


LIST = ["A1 ahead 4", "A2 port 30, ahead full, fire", "A3 ram B2", "A4 to 20,14", "A5 ahead full"]


@pytest.mark.parametrize(
    "between", ["\n", "\r\n", ";", " ; ", " ", ", ", ". ", " - ", " • ", "\n\n"]
)
def test_a_list_is_the_same_however_its_lines_are_joined(between):
    assert BATTLE.draft(between.join(LIST)) == "\n".join(LIST)


@pytest.mark.parametrize("mark", [".", ")"])
def test_the_numbers_of_a_joined_list_are_not_distances(mark):
    lines = ["A1 ahead", "A2 ahead 3", "A3 to 20,4", "A4 fire", "A5 hold"]
    text = " ".join(f"{n}{mark} {line}" for n, line in enumerate(lines, 1))
    assert BATTLE.draft(text) == BATTLE.draft("\n".join(lines))


def test_a_joined_list_may_use_names_ranges_and_all():
    lines = ["all hold", "Argo ram Tanit", "Santa Ana fire", "A5-A6 ahead 2", "all always fire"]
    assert BATTLE.draft(" ".join(lines)) == BATTLE.draft("\n".join(lines))
