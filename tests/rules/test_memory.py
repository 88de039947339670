"""Caches hold no more than their bytes, however large the things that users make."""

import gc
import tracemalloc
import weakref

import numpy as np
import pytest
import shapely
from PIL import Image

from rules.catalogue import find_ruleset
from rules.edition import Edition
from rules.memory import MEGABYTE, by_book, kept, weight
from rules.sea.route import route
from rules.sea.terrain import land
from tests.bench import coasts


@pytest.mark.parametrize(
    "thing",
    [
        {"deep": [("x" * MEGABYTE,)]},
        np.zeros(MEGABYTE // 8),
        np.zeros(MEGABYTE // 8)[::-1],
        Image.new("RGBA", (500, 500)),
    ],
    ids=["text", "array", "view", "picture"],
)
def test_a_megabyte_weighs_a_megabyte(thing):
    assert weight(thing) == pytest.approx(MEGABYTE, rel=0.01)


def test_a_shape_weighs_at_least_its_points():
    assert weight(shapely.linestrings(np.zeros((1000, 2)))) > 1000 * 16


def test_what_was_used_longest_ago_makes_room():
    made = []

    @kept(1)
    def blank(kilobytes):
        made.append(kilobytes)
        return bytes(kilobytes * 1000)

    for each in (400, 401, 400, 402, 400, 401):
        assert len(blank(each)) == each * 1000
    assert made == [400, 401, 402, 401]


def test_an_entry_too_large_for_its_cache_is_kept_only_until_the_next():
    blank = kept(1)(np.zeros)
    large = weakref.ref(blank(MEGABYTE))
    assert blank(MEGABYTE) is large()
    blank(1)
    assert large() is None


def test_each_book_has_its_own_results_and_old_books_are_let_go():
    which = by_book(100)(lambda book, _: id(book))
    standard, alive = find_ruleset("manowar").standard_book(), []
    for _ in range(40):
        book = standard.model_copy()
        assert which(book, 1) == id(book)
        alive.append(weakref.ref(book))
    assert alive[0]() is None


def test_charts_that_were_routed_are_let_go():
    first = coasts.chart("islets")
    shore = weakref.ref(land(first))
    for width in range(200, 190, -1):
        assert len(route(first.model_copy(update={"width": width}), (4, 100), (180, 100))) > 1
    assert shore() is None


def test_house_files_do_not_pile_up():
    tracemalloc.start()
    for n in range(60):
        Edition("ancient", f"# {n} {'x' * 250_000}").book()
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 6 * MEGABYTE
