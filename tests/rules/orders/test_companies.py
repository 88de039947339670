"""Orders that several ships carry out as one."""

from dataclasses import replace

from rules.orders.language import AHEAD, FIRE, HOLD, Language
from rules.orders.names import Named, Names
from rules.orders.parse import parse_orders

LANGUAGE = Language([replace(AHEAD, together=True), HOLD, FIRE])
NAMES = Names([Named(f"{side}{n}", "", side) for side in "AB" for n in range(1, 11)], "A")


def printed(text):
    once = str(parse_orders(text, LANGUAGE, NAMES))
    assert str(parse_orders(once, LANGUAGE, NAMES)) == once
    return once


def test_companies_stay_apart_and_in_the_sequence_written():
    text = "A10, A9 ahead 2, fire B1\nA5 hold\nA1-A2 ahead 2\nA3 ahead 2"
    assert printed(text).splitlines() == [
        "A9, A10 ahead 2",
        "A1, A2 ahead 2",
        "A3 ahead 2",
        "A5 hold",
        "A9 fire B1",
        "A10 fire B1",
    ]


def test_a_ship_told_something_else_leaves_her_company():
    assert printed("A1-A4 ahead 2\nA1 hold\nA3 ahead 1") == "A2, A4 ahead 2\nA3 ahead 1\nA1 hold"
