from io import BytesIO
from itertools import combinations

import pytest
import shapely
from PIL import Image

from render.campaign.map import draw_campaign, lay_out, paint_campaign, place_names
from render.campaign.waters import WIDTH, Projection, lane
from render.palette import LIVERIES
from rules.campaign.game import CAMPAIGN
from rules.campaign.theatre import theatres
from tests.rules.campaign.selfplay import play
from tests.rules.campaign.war import Trial, opening


@pytest.mark.parametrize("chart", theatres())
def test_no_label_covers_another_or_leaves_the_chart_in_a_crowded_war(chart):
    laid = opening(chart=chart, factions=6, seasons=3)
    page = shapely.box(0, 0, WIDTH, Projection(laid.book.theatre.bounds).height)
    wars = [war for before, war, _ in play(laid, 1) if not before.board.open_battles]
    for war, side in zip(wars, "ACF", strict=True):
        names = place_names(view := CAMPAIGN.view(war, laid.book, side))
        boxes = [shapely.box(*each.box) for each in names.labels + lay_out(view, names)]
        assert all(page.covers(box) for box in boxes)
        assert not any((one & other).area for one, other in combinations(boxes, 2))


@pytest.mark.parametrize("chart", theatres())
def test_lanes_keep_to_the_water_and_ports_to_the_shore(chart):
    theatre = theatres()[chart]
    pixel = Projection(theatre.bounds).pixel
    land = shapely.union_all([shapely.Polygon(map(pixel, coast)) for coast in theatre.coasts])
    ports = shapely.MultiPoint([pixel(theatre.places[port].at) for port in theatre.ports])
    for each in theatre.lanes:
        ashore = shapely.LineString(lane(theatre, *each.ends)) & (land - ports.buffer(40))
        assert ashore.length < 25, each.ends
    shore = land.boundary | shapely.MultiPoint([pixel(each[:2]) for each in theatre.islets])
    assert all(port.distance(shore) < 30 for port in ports.geoms)


def test_a_port_wears_its_owners_colour():
    trial = Trial(owns={"Lantern": "C"})
    picture, theatre = paint_campaign(trial.view(None), "War", "Season 1"), trial.book.theatre
    projection = Projection(theatre.bounds)
    for port, owner in trial.board.owners.items():
        x, y = projection.pixel(theatre.places[port].at)
        rim = round(x), round(y) + picture.height - projection.height + 17
        assert picture.getpixel(rim) == LIVERIES[owner].colour


def test_the_picture_changes_only_with_what_its_reader_may_see():
    def drawn(side, **squadrons):
        return draw_campaign(Trial(**squadrons).view(side), "War", "Season 1")

    assert drawn(None, A1="Lantern 3") == drawn(None, B1="Glass Sea 1")
    assert (
        drawn("A", B1="Lantern 3") == drawn("A", B1="Glass Sea 1") != drawn("A", B1="Pearl Cay 1")
    )
    assert Image.open(BytesIO(drawn("A"))).width == WIDTH
