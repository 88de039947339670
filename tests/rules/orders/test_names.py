"""Ships with awkward names."""

import pytest

from rules.errors import Refusal
from rules.orders.names import Names
from tests.rules.orders.fleet import squadrons
from tests.rules.table import problem

OURS = ("Ram", "Fire", "Port Royal", "All Saints", "Half Moon", "A1", "Twin", "Sea/Wolf")
BATTLE = squadrons(OURS, ("Charge", "Twin", "Hold Fast"))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("A1 ram B1", "A1 ram B1"),
        ("Ram ram Charge", "A1 ram B1"),
        ("A3 ram B1", "A3 ram B1"),
        ("A2 fire B1", "A2 fire B1"),
        ("Fire fire Hold Fast", "A2 fire B3"),
        ("A1, Port Royal port 30", "A1 port 30\nA3 port 30"),
        ("A1 hold Port Royal hold", "A1 hold\nA3 hold"),
        ("All Saints hold", "A4 hold"),
        ("A1 ahead Half Moon hold", "A1 ahead full\nA5 hold"),
        ("A1 hold", "A1 hold"),
        ("Twin ram Twin", "A7 ram B2"),
        ("Sea/Wolf hold", "A8 hold"),
    ],
)
def test_a_name_like_a_verb_or_a_code_is_read_as_meant(text, meant):
    assert BATTLE.draft(text) == meant


def test_a_word_that_could_be_a_ship_or_an_order_is_not_guessed_at():
    found = problem(BATTLE, "A3 ahead 1 Fire ahead 3")
    assert found.kind == "ambiguous" and "both a ship and an order" in found.reason


def test_no_name_changes_the_meaning_of_stored_orders():
    battle = squadrons(("Argo", "Ahead 4"))
    assert battle.check("", draft="A1 ahead 4").draft == "A1 ahead 4"


def test_two_friends_of_one_name_need_their_codes():
    found = problem(squadrons(("Twin", "Twin")), "Twin hold")
    assert (found.kind, found.reason) == ("ambiguous", "A1 and A2 share the name Twin. Use a code.")


@pytest.mark.parametrize("typed", ["L’Orient", "L'Orient ", "lorient", "a2", "A2 L’Orient"])
def test_one_ship_is_found_however_she_is_typed(typed):
    assert Names(squadrons().table.names()).find(typed) == "A2"


def test_a_near_miss_is_offered_but_not_taken():
    with pytest.raises(Refusal, match="Did you mean A3 Santa Ana"):
        Names(squadrons().table.names()).find("Santa Anna")
