"""Section 1 of the rules: the table and the ships."""

import pytest

from rules.errors import Refusal
from tests.rules.games.ancient.fleet import galleys, merchantman, quinquereme, trireme
from tests.rules.table import refusal, scenario, ship_class

# Class, ahead, astern, pivot, points, length and beam, as rule 1.3 prints them.
CLASSES = [
    ("bireme", 7, 3, 180, 2, 1.2, 0.4),
    ("trireme", 6, 3, 180, 4, 1.5, 0.5),
    ("quadrireme", 5, 2, 120, 6, 1.5, 0.6),
    ("quadreme", 5, 2, 120, 6, 1.5, 0.6),
    ("quinquereme", 4, 2, 90, 9, 1.8, 0.7),
    ("quinqreme", 4, 2, 90, 9, 1.8, 0.7),
    ("pirate", 7, 3, 180, 2, 1.2, 0.4),
    ("pirate-catcher", 7, 3, 180, 3, 1.2, 0.4),
    ("merchantman", 1, 1, 180, 3, 1.3, 0.7),
]


@pytest.mark.parametrize(
    ("heading", "x", "y"), [(0, 10, 12), (90, 12, 10), (180, 10, 8), (270, 8, 10), (30, 11, 11.732)]
)
def test_1_1_headings_are_compass_degrees_with_x_east_and_y_north(heading, x, y):
    battle = galleys(A1=trireme(at=(10, 10), heading=heading))
    report = battle.play("A1 ahead 2")
    assert battle.is_at("A1", x, y, heading)
    assert report.says("move") == f"A1 moves to {x},{round(y, 1)}, heading {heading:03}°."


@pytest.mark.parametrize(("gap", "shots"), [(1.009, 2), (1.012, 0)])
def test_1_1_a_range_is_between_nearest_edges_and_allows_a_hundredth(gap, shots):
    battle = galleys(A1=trireme(at=(10, 10)), B1=trireme(at=(10.5 + gap, 10)))
    assert len(battle.play().of("shot")) == shots


@pytest.mark.parametrize(
    ("kind", "crew"),
    [
        ("bireme", 10),
        ("trireme", 20),
        ("quadrireme", 30),
        ("quinquereme", 50),
        ("pirate-catcher", 15),
    ],
)
def test_1_2_a_hit_comes_off_the_crew_that_her_class_carries(kind, crew):
    battle = galleys(A1=trireme(at=(10, 10)), B1=ship_class(kind)(at=(11, 10)))
    battle.play("A1 fire B1", dice={"A1 to hit": [6]})
    assert battle["B1"].crew == crew - 2


@pytest.mark.parametrize(("kind", "ahead", "astern", "pivot"), [row[:4] for row in CLASSES])
def test_1_3_a_whole_move_is_as_the_table_says(kind, ahead, astern, pivot):
    battle = galleys(A1=ship_class(kind)(at=(10, 10)))
    assert f"pivot {pivot}°" in refusal(battle, f"A1 starboard {pivot + 3}")
    battle.play("A1 ahead full")
    assert battle.is_at("A1", 10, 10 + ahead)
    battle.play("A1 back full")
    battle.play(f"A1 starboard {pivot}")
    assert battle.is_at("A1", 10, 10 + ahead - astern, pivot)


@pytest.mark.parametrize(("kind", "points", "length", "beam"), [(r[0], *r[4:]) for r in CLASSES])
def test_1_3_hulls_and_points_are_as_the_table_says(kind, points, length, beam):
    battle = galleys(A1=trireme(at=(10, 10), heading=90), B1=ship_class(kind)(at=(14, 10)))
    assert battle["B1"].hull == (length, beam)
    battle.play("A1 ahead 6", dice={"ram": [6]})
    assert battle.is_at("A1", 14 - beam / 2 - 0.75, 10)
    assert battle.score("A") == points


@pytest.mark.parametrize(
    ("fitting", "cost"), [("corvus", 1), ("bolt-thrower", 2), ("stone-thrower", 7)]
)
def test_1_3_fittings_add_to_her_points(fitting, cost):
    target = quinquereme(at=(14, 10), fittings=[fitting])
    battle = galleys(A1=trireme(at=(10, 10), heading=90), B1=target)
    battle.play("A1 ahead 6", dice={"ram": [6]})
    assert battle.score("A") == 9 + cost


@pytest.mark.parametrize(
    ("forward", "where"),
    [(0.5, "bow to bow"), (0.42, "amidships"), (-0.42, "amidships"), (-0.5, "in the stern")],
)
def test_1_3_bow_and_stern_are_each_a_fifth_of_the_hull(forward, where):
    battle = galleys(A1=trireme(at=(10, 10 + forward), heading=90), B1=trireme(at=(14, 10)))
    assert f"A1 rams B1 {where}" in battle.play("A1 ahead 6").says("ram")


def test_1_3_a_ship_with_no_crew_still_moves_and_rams():
    battle = galleys(A1=trireme(at=(10, 10), heading=90, crew=0), B1=trireme(at=(14, 10)))
    battle.play("A1 ram B1", dice={"ram": [5]})
    assert battle["B1"].fate == "sunk"


def test_1_3_a_merchantman_has_no_ram():
    battle = galleys(A1=merchantman(at=(10, 10), heading=90), B1=trireme(at=(11.9, 10)))
    assert "has no ram" in refusal(battle, "A1 ram B1")
    assert battle.play("A1 ahead 1").says("bump") == (
        "A1 runs into B1 and stops. A1 is a merchantman, and has no ram."
    )


@pytest.mark.parametrize(
    ("option", "order"),
    [
        ("formations", "A1 A2 line"),
        ("artillery", "A1 fire shot B1"),
        ("dolphins", "A1 drop dolphin"),
        ("biological", "A1 throw weapon"),
        ("sailing", "A1 raise mast"),
        ("sailing", "A1 jettison"),
        ("sailing", "A1 always wind north"),
        ("soldiers", "A1 reveal soldiers"),
        ("towing", "A1 tow A2"),
    ],
)
def test_1_4_an_order_is_refused_when_its_option_is_off(option, order):
    battle = galleys(options={option: False}, A1=quinquereme(at=(10, 10)))
    assert refusal(battle, order) == f"This battle is not played with the option “{option}”."


def test_1_4_a_fitting_whose_option_is_off_stays_ashore_with_its_points():
    target = quinquereme(at=(14, 10), fittings=["bolt-thrower"])
    battle = galleys(options={"artillery": False}, A1=trireme(at=(10, 10), heading=90), B1=target)
    assert not battle.play("A1 ahead 1").of("artillery")
    battle.play("A1 ahead 6", dice={"ram": [6]})
    assert battle.score("A") == 9


def test_1_4_options_are_typed_over_the_scenarios_own():
    plain = scenario("ancient").table.options
    assert plain.tell().endswith("with formations, artillery and towing")
    battle = scenario("ancient", "convoy", "command towing=no wind=west wind-changes=no")
    assert "to the west" in battle.open().says("wind")
    assert battle.play().of("command") and battle.table.wind == 270
    assert "“towing”" in refusal(battle, "A6 tow A1")


def test_an_unknown_class_is_refused_with_the_nearest():
    with pytest.raises(Refusal, match="Did you mean trireme"):
        galleys(A1=ship_class("trirem")(at=(10, 10)))
