"""The pictures of the recorded games: the fights' numbers, close-ups and films."""

import gzip
import json
import math
from functools import cache
from itertools import combinations, pairwise

import pytest
import shapely

from bot.features.battles.seen_battle import SeenBattle
from bot.referee import jobs
from bot.store.records import Step
from render.labels.riding import Riders
from render.map.figures import is_ship
from render.map.frame import frame_for
from render.map.layout import lay_out
from render.map.motion import moments
from rules.battle.story.fights import fights_of
from rules.catalogue import find_ruleset
from tests.recorded.record import FOLDER

GAMES = sorted(path.name.removesuffix(".json.gz") for path in FOLDER.glob("*.*.json.gz"))
IN_TURN = [name for name in GAMES if name.startswith(("manowar", "trierarch"))]


@cache
def steps(name):
    record = json.loads(gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes()))
    ruleset = find_ruleset(record["game"])
    positions = (jobs.Position(ruleset, record["book"], Step(**row)) for row in record["steps"][1:])
    return [SeenBattle(name, None, position) for position in positions]


@cache
def busiest(name):
    """The steps before and after the turn with the most events."""
    return max(pairwise(steps(name)), key=lambda pair: len(pair[1].events()))


def apart(boxes):
    plates = (shapely.box(*box) for box in boxes)
    return not any(one.intersection(other).area for one, other in combinations(plates, 2))


@pytest.mark.parametrize("name", GAMES)
def test_the_map_numbers_the_post_s_fights_and_names_every_ship_in_play(name):
    _, battle = busiest(name)
    layout, fights = lay_out(battle.scene()), fights_of(battle.table, battle.events())
    assert [each.number for each in layout.numbers] == [fight.number for fight in fights]
    for number, fight in zip(layout.numbers, fights, strict=True):
        ships = (battle.table.ships[code] for code in fight.ships)
        about = layout.frame.point(number.about)
        assert any(math.dist(s.pose.point, about) <= 2 * s.hull.length for s in ships)
    named = {label.code for label in layout.labels} | {each.ship.code for each in layout.strays}
    assert named >= {ship.code for ship in battle.table.in_play()}
    assert apart(each.box for each in (*layout.labels, *layout.numbers, *layout.strays))


def test_at_salamis_the_labels_take_less_room_than_the_ships():
    scene = busiest("ancient.salamis")[1].scene()
    layout = lay_out(scene)
    hulls = sum(shapely.Polygon(layout.frame.hull(f)).area for f in scene.figures if is_ship(f))
    assert sum(label.box.width * label.box.height for label in layout.labels) < hulls


@pytest.mark.parametrize("name", GAMES[::3])
def test_a_close_up_names_each_ship_of_its_fight(name):
    scene = busiest(name)[1].scene()
    shown = {each.code for each in scene.figures}
    for clash in scene.clashes[:3]:
        layout = lay_out(scene.model_copy(update={"close_up": clash, "clashes": ()}))
        assert {label.code for label in layout.labels} >= set(clash.ships) & shown


@pytest.mark.parametrize("name", IN_TURN)
def test_sides_that_act_in_turn_move_in_that_order(name):
    before, after = steps(name)[:2]
    film = [each.scene for each in moments(before.scene(), after.scene(), 24)]
    movers = [
        {now.side for then, now in zip(a.figures, b.figures, strict=True) if then.pose != now.pose}
        for a, b in pairwise(film)
    ]
    assert all(len(sides) <= 1 for sides in movers)
    assert tuple(dict.fromkeys(side for sides in movers for side in sides)) == before.table.sequence


@pytest.mark.parametrize("name", IN_TURN)
def test_each_ship_ends_her_goes_where_the_map_has_her(name):
    before, after = (each.scene() for each in busiest(name))
    *_, last = moments(before, after, 240)
    ends = {each.code: each.pose for each in after.figures}
    for each in (each for each in last.scene.figures if each.code in ends):
        assert each.pose.point == pytest.approx(ends[each.code].point, abs=0.2)


@pytest.mark.parametrize("name", GAMES[::2])
def test_labels_keep_apart_while_the_ships_move(name):
    before, after = (each.scene() for each in busiest(name))
    frame = frame_for(after, also=[each.pose.point for each in before.figures + after.figures])
    riders = Riders(lay_out(after, frame).labels, after.figures, frame)
    for scene, _ in moments(before, after, 8):
        labels = riders.labels(scene.figures)
        assert len(labels) == sum(map(is_ship, scene.figures))
        assert apart(label.box for label in labels)
