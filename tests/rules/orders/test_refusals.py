"""What a player is told of an order that will not do."""

import pytest

from rules.errors import Refusal
from tests.rules.orders.fleet import squadrons
from tests.rules.table import problem

BATTLE = squadrons()

MALFORMED = [
    ("ahead 4", "Say which ship", "A1 ahead 4"),
    ("A2", "Say what A2 is to do", "A2 ahead full"),
    ("A9 hold", "no ship A9", ""),
    ("A1-A9 hold", "no ship A9", ""),
    ("A1-9 hold", "no ship A9", ""),
    ("A1-B2 hold", "different sides", ""),
    ("Argoo hold", "Did you mean A1 Argo?", "A1 hold"),
    ("A1 ram Baal Hamon", "Did you mean B2 Baal Hammon?", "A1 ram B2"),
    ("A1 fire Tannit", "Did you mean B1 Tanit?", "A1 fire B1"),
    ("A1 rqm B1", "“rqm” is not an order", "A1 ram B1"),
    ("A1 ahed 9", "“ahed” is not an order", "A1 ahead 6"),
    ("all ram", "“ram” needs a ship", "all ram B1"),
    ("A1 dance", "“dance” is not an order", ""),
    ("A1 dont ram B1", "Say what is to be done instead", ""),
    ("A1 never ram", "Say what is to be done instead", ""),
    ("A1 ahead 3 or 4", "“or” is not an order", ""),
    ("A1 ahead 2 cm", "“cm” is not an order", ""),
    ("A1 ram", "“ram” needs a ship", "A1 ram B1"),
    ("A1 fire at", "“fire” needs a ship", "A1 fire B1"),
    ("A1 fire all", "no ship called “all”", ""),
    ("A1 ram B1 B2", "B2 cannot follow “ram B1”", ""),
    ("A1 hold fire B1", "B1 cannot follow “hold fire”", ""),
    ("A1 port, ahead 3", "“port” needs a number", "A1 port 30, ahead 3"),
    ("A1 turn 30", "which way", "A1 port 30"),
    ("A1 ahead 3 4", "4 belongs to no order", ""),
    ("A1 ahead −3", "no minus sign", "A1 ahead 3"),
    ("A1 hold?", "“?” has no meaning", "A1 hold"),
    ("A1 ahead " + "9" * 5000, "too large", ""),
    ("A1 to 20", "needs a point", "A1 to 20,14"),
    ("A1 transfer 2.5 to A2", "whole number", ""),
    ("A1" + " p1" * 9, "8 legs at most", ""),
]
ILLEGAL = [
    ("A1 ahead 9", "A1 has 6 inches", "A1 ahead 6"),
    ("A1 ahead 9, fire B2", "A1 has 6 inches", "A1 ahead 6, fire B2"),
    ("A1-A3 ahead 9", "A1 has 6 inches", "A1, A2, A3 ahead 6"),
    ("A1 ahead 6, back full", "each leg uses its share", "A1 ahead 6"),
    ("B1 hold", "B1 is an enemy ship", ""),
    ("A3 ram A2", "A2 is on your own side", "A3 ram B3"),
    ("A1 fire A2", "A2 is on your own side", "A1 fire B1"),
    ("A1 fire A2, ahead 3", "A2 is on your own side", "A1 ahead 3, fire B1"),
    ("A1 tow B1", "B1 is an enemy ship", "A1 tow A2"),
    ("A1 alongside A1", "her own target", ""),
    ("A1 to 41,5", "off the table, which runs from 0,0 to 40,30", ""),
    ("A1 transfer 5 to A2", "A2 has no room", ""),
]
AMBIGUOUS = [
    ("A1 ahead 3, ram B1", "cannot both be done", "A1 ram B1"),
    ("A1 b3", "write “back” to go astern", "A1 attack b3"),
    ("A1 to 20,5,14", "full stop", ""),
    ("A1 to 20,5 14,5", "full stop", "A1 to 20.5,14.5"),
]


@pytest.mark.parametrize(
    ("kind", "text", "reason", "suggestion"),
    [
        pytest.param(kind, *row, id=row[0][:30])
        for kind, rows in (("malformed", MALFORMED), ("illegal", ILLEGAL), ("ambiguous", AMBIGUOUS))
        for row in rows
    ],
)
def test_a_refusal_quotes_the_line_says_why_and_offers_a_legal_order(
    kind, text, reason, suggestion
):
    found = problem(BATTLE, text)
    assert (found.line, found.kind, found.suggestion) == (text, kind, suggestion)
    assert reason in found.reason and len(found.reason) < 200


@pytest.mark.parametrize("text", ["A1 hold " * 3000, "A1 hold;" * 501, "A1 hold " * 501])
def test_far_too_much_is_refused_whole(text):
    with pytest.raises(Refusal, match="too long"):
        BATTLE.check(text)
