"""The hardest charts: which are accepted, and that ships find their way on them."""

import pytest
import shapely

from rules.edition import Edition
from rules.house.checking import check
from rules.sea.route import route
from rules.sea.terrain import land
from tests.bench import coasts


@pytest.mark.parametrize("kind", coasts.KINDS)
def test_the_way_across_an_accepted_chart_keeps_off_the_land(kind):
    assert not check(coasts.house_file(kind).encode()).faults
    chart, start, goal = coasts.chart(kind), (4, 100), (196, 100)
    assert land(chart).intersects(shapely.LineString([start, goal]))
    assert not land(chart).intersects(shapely.LineString([start, *route(chart, start, goal)]))


@pytest.mark.parametrize("kind", coasts.TANGLED)
def test_a_tangled_chart_is_refused_but_opens_if_it_was_stored(kind):
    text = coasts.house_file(kind)
    (fault,) = check(text.encode()).faults
    assert "cross each other 500 times at most" in fault
    stored = Edition("ancient", text).scenarios()["coast0"]
    assert len(stored.chart.features) == len(coasts.outlines(kind))
