"""A turn may reuse the courses of a preview, but only if nothing that they rest on has changed."""

import pytest

from rules.battle import logbook
from rules.battle.courses import Course
from rules.orders.order import Orders
from tests.rules.table import sea, ship_class

KINDS = {"ancient": "trireme", "medieval": "longship"}


@pytest.fixture(autouse=True)
def blank():
    logbook.entries.clear()


def duel(game, target=(14, 11)):
    ship = ship_class(KINDS[game])
    return sea(game, A1=ship(at=(10, 10), heading=90), B1=ship(at=target))


@pytest.mark.parametrize("game", KINDS)
@pytest.mark.parametrize(
    ("target", "orders", "pages"),
    [((14, 11), "A1 ram B1", 2), ((14, 8), "A1 ram B1", 3), ((14, 11), "A1 to 12,7", 3)],
)
def test_a_turn_is_the_same_whatever_was_previewed(game, target, orders, pages):
    unseen, seen = duel(game), duel(game)
    report = unseen.play("A1 ram B1")
    logbook.entries.clear()
    duel(game, target).preview(orders)
    assert seen.play("A1 ram B1") == report and seen.state == unseen.state
    # One for each side, and a third if the preview was of something else.
    assert len(logbook.entries) == pages


def test_the_oldest_courses_are_dropped_and_the_book_counts():
    battle, laid = duel("ancient"), []

    def ask(note):
        logbook.logged(battle.view("A"), Orders(), lambda: laid.append(note) or {}, str(note))

    for note in (*range(70), 69, 10, 0):
        ask(note)
    assert laid == [*range(70), 0] and len(logbook.entries) == 64
    battle.book = duel("medieval").book
    ask(0)
    assert laid[-2:] == [0, 0]


def test_a_caller_cannot_change_what_is_kept():
    view = duel("ancient").view("A")
    logbook.logged(view, Orders(), dict)["A1"] = Course([])
    assert logbook.logged(view, Orders(), dict) == {}
