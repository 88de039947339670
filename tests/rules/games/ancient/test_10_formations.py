"""Section 10 of the rules: line, column and kyklos."""

import math
from dataclasses import replace

import pytest

from rules.battle.captains.seamanship import Reply
from rules.battle.play.courses import Course
from rules.games.ancient.captains.seamanship import GalleySeamanship
from rules.sea.geometry import bearing, relative, turn_between
from rules.sea.legs import Leg
from tests.rules.games.ancient.fleet import (
    bireme,
    carry_out,
    galleys,
    in_array,
    quinquereme,
    trireme,
)
from tests.rules.table import island, refusal

TRIREMES = ["trireme"] * 3
MIXED = ["bireme", "quinquereme", "trireme"]
CODES = ["A1", "A2", "A3"]
# Square and odd headings, from touching to the widest gap allowed.
STANDS = pytest.mark.parametrize(("heading", "gap"), [(0, 0), (37.3, 0.006), (251, 1)])


def formations(battle):
    return [(each.array, sorted(each.ships)) for each in battle.table.formations]


def all_head(battle, heading):
    return all(abs(turn_between(battle[code].pose.heading, heading)) < 0.5 for code in CODES)


@pytest.mark.parametrize(
    ("second", "does"),
    [
        (trireme(at=(11.5, 10)), "keep in line"),
        (trireme(at=(11, 10.3), heading=2), "keep in line"),
        (trireme(at=(11.52, 10)), "form"),
        (trireme(at=(11, 10.32)), "form"),
        (trireme(at=(11, 10), heading=3), "form"),
    ],
)
def test_10_1_a_line_is_abreast_on_one_heading_within_an_inch(second, does):
    assert does in galleys(A1=trireme(at=(10, 10)), A2=second).play("A1 A2 line").says("formation")


def test_10_1_they_are_a_formation_until_they_no_longer_stand_so():
    battle = galleys(A1=trireme(at=(10, 10)), A2=trireme(at=(10, 7.5)))
    battle.play("A1 A2 column")
    battle.play("A1 A2 ahead 2")
    view = battle.view(None)
    assert "Her column is A1 and A2." in battle.ruleset.sheet(view, "A2")
    assert battle.ruleset.figure(view, "A1").note == "column of 2"
    battle.play("A1 ahead 0.1")
    assert not formations(battle)


@STANDS
@pytest.mark.parametrize(("array", "inches"), [("line", 4), ("column", 5)])
def test_10_2_a_line_has_its_slowest_ships_speed_and_a_column_more(array, inches, heading, gap):
    battle = galleys(**in_array(array, MIXED, heading, gap))
    ends = {code: battle[code].pose.ahead(inches) for code in CODES}
    report = battle.play(f"A1-A3 {array}, ahead full")
    assert all(battle.is_at(code, *end) for code, end in ends.items())
    assert report.says("formation") == f"A1, A2 and A3 keep in {array}."


@pytest.mark.parametrize(
    ("array", "order", "why"),
    [
        (
            "line",
            "line, ahead 4.1",
            "4 inches (its slowest ship's). Try `A1, A2, A3 line, ahead 4`",
        ),
        ("line", "line, port 10, ahead 2", "straight ahead or turns 90°"),
        ("line", "line, back 1", "straight ahead or turns 90°"),
        ("line", "line, port 90", "A line cannot wheel"),
        ("line", "column, port 45", "turns by 90°. Try `A1, A2, A3 column, port 90`"),
        ("line", "column, ahead 1", "changing takes a whole turn"),
        ("line", "ahead 1, line", "must come first"),
        ("column", "column, ahead 5.1", "5 inches (its slowest ship's, and 1 for the column)"),
    ],
)
def test_10_2_what_a_formation_cannot_do_is_refused(array, order, why):
    assert why in refusal(galleys(**in_array(array, MIXED)), f"A1-A3 {order}")


def into_the_gap(*orders):
    """B1 rows between A1 and A2 from ahead, and meets A1's inner side at a glancing angle."""
    line = in_array("line", ["trireme"] * 2, gap=1)
    battle = galleys(**line, B1=bireme(at=(21.3, 18), heading=197))
    return battle.play(*orders, "B1 ahead 4")


def test_10_2_an_inner_side_cannot_be_swiped():
    report = into_the_gap("A1 A2 line")
    assert "shielded by her neighbour in line" in report.says("bump") and not report.of("swipe")


def test_10_2_an_inner_side_cannot_be_rammed_but_an_outer_one_can():
    def rammed(at, heading):
        line = in_array("line", ["trireme"] * 2, gap=1)
        return galleys(**line, B1=bireme(at=at, heading=heading)).play("", "B1 ahead 4")

    assert "shielded" in rammed((22.1, 12.9), 315).says("bump")
    assert rammed((16, 15), 90).one("ram").target == "A1"


@pytest.mark.parametrize(
    ("moves", "exposed"), [({}, False), ({"A2": Course([Leg(-3, time=1)])}, True)]
)
def test_10_2_captains_know_which_sides_a_line_shields(moves, exposed):
    line = in_array("line", ["trireme"] * 2, gap=1)
    battle = galleys(**line, B1=bireme(at=(21.3, 18), heading=197))
    seamanship = GalleySeamanship(battle.table, battle.view("B").book)
    lookout = seamanship.lookout(battle["B1"], Course([Leg(4, time=1)]))
    assert lookout.weigh([Reply(moves)]).strikes["swipe", "A1"][-1].all() == exposed


def test_10_3_the_bonus_is_for_the_column_and_not_its_ships():
    battle = galleys(**in_array("column", TRIREMES))
    assert "has 6 inches ahead" in refusal(battle, "A1 ahead 7")
    assert "may go 1 inch further in column" in refusal(battle, "A1-A3 ahead 8")
    battle.play("A1-A3 column, ahead 7")
    assert battle.is_at("A1", 20, 22)


def unnamed(array, kinds, *how, **more):
    """Ships that stand so, and have never been called a formation."""
    return {
        code: replace(piece, entry=piece.entry | {"traits": {}})
        for code, piece in in_array(array, kinds, *how, **more).items()
    }


def runs(battle, orders):
    starts = {code: battle[code].pose.point for code in CODES}
    battle.play(orders)
    return [round(math.dist(starts[code], battle[code].pose.point), 2) for code in CODES]


def test_10_2_a_line_shelters_its_ships_without_being_named():
    def swiped(**options):
        line = unnamed("line", ["trireme"] * 2, gap=1)
        battle = galleys(**line, B1=bireme(at=(21.3, 18), heading=197), options=options)
        return battle.play("", "B1 ahead 4").of("swipe")

    assert not swiped() and swiped(formations=False)


@pytest.mark.parametrize("stand", [in_array, unnamed])
@pytest.mark.parametrize(
    "orders",
    [
        "A1-A3 ahead full",
        "A1-A3 ahead 7",
        "A3 ahead 7\nA1 ahead 7\nA2 ahead full",
        "A1-A3 to 5,15",
        "A1-A3 withdraw",
        "A1-A3 board B1",
        "A1 A2 column, ahead full; A3 ahead full",
    ],
)
def test_10_3_a_column_has_its_inch_whatever_the_order_says(orders, stand):
    battle = galleys(**stand("column", TRIREMES, 270), B1=bireme(at=(4, 15)))
    assert "keeps in column, which goes 7 inches" in battle.preview(orders).briefings[2].outlook
    assert runs(battle, orders) == [7, 7, 7]


@STANDS
def test_10_3_a_named_column_keeps_to_its_slowest_ship(heading, gap):
    assert runs(galleys(**in_array("column", MIXED, heading, gap)), "A1-A3 ahead full") == [5] * 3


@pytest.mark.parametrize(
    ("ships", "orders", "inches"),
    [
        (unnamed("column", MIXED), "A1-A3 ahead full", [7, 5, 5]),
        (unnamed("column", TRIREMES, gap=1.02), "A1-A3 ahead full", [6, 6, 6]),
        (in_array("column", TRIREMES), "A1 A2 ahead full; A3 ahead 2", [7, 7, 2]),
        (in_array("column", TRIREMES), "A1 port 30, ahead full; A2 A3 ahead full", [6, 7, 7]),
        (in_array("column", TRIREMES), "A1 ahead full", [6, 0, 0]),
        (in_array("column", TRIREMES), "A1-A3 to 20,21.5", [6.5, 6.5, 6.5]),
    ],
)
def test_10_11_only_ships_that_go_on_together_are_in_column(ships, orders, inches):
    assert runs(galleys(**ships), orders) == inches


def test_10_11_a_suggestion_leaves_no_ship_with_an_inch_that_she_cannot_have():
    battle = galleys(**in_array("column", ["trireme", "quinquereme"]))
    assert refusal(battle, "A1 A2 ahead 7").endswith("Try `A1 ahead 6; A2 ahead 4`.")


def test_10_11_there_is_no_inch_without_the_option():
    battle = galleys(**in_array("column", TRIREMES), options={"formations": False})
    assert "has 6 inches" in refusal(battle, "A1-A3 ahead 7")
    assert runs(battle, "A1-A3 ahead full") == [6, 6, 6]


def test_10_11_a_captain_leaves_the_column_to_steer_round_land():
    battle = galleys(**in_array("column", TRIREMES), land=[island(19, 20, 21, 21)])
    report = battle.play("A1-A3 to 20,28")
    assert not report.of("shore") and not report.of("bump") and not report.of("column")


def test_10_11_a_ship_that_is_left_to_go_alone_is_told_that_she_loses_the_inch():
    battle, orders = galleys(**in_array("column", TRIREMES)), "A1 A2 ahead 7"
    draft = battle.check("A2 hold", draft=battle.draft(orders)).draft
    battle.draft = lambda text, side="A": text
    assert "has only 6 inches" in battle.preview(draft).briefings[0].warnings[0]
    assert "A1 has only 6 inches" in battle.play(draft).says("column") and battle.is_at(
        "A1", 20, 21
    )


@pytest.mark.parametrize(("wind", "inches"), [("north", 13), ("south", 1)])
def test_10_11_a_column_under_sail_has_the_inch(wind, inches):
    options = {"sailing": True, "wind": wind}
    battle = galleys(**unnamed("column", ["merchantman"] * 3, at=(20, 8)), options=options)
    battle.open()
    assert runs(battle, "A1-A3 ahead full") == [inches] * 3


@STANDS
@pytest.mark.parametrize(("start", "end"), [("line", "column"), ("column", "line")])
def test_10_4_ships_each_told_to_turn_90_change_formation(start, end, heading, gap):
    battle = galleys(**in_array(start, MIXED, heading, gap))
    assert "only if the ship next to her does the same" in refusal(battle, "A2 port 90")
    battle.play("A1 port 90\nA2 port 90\nA3 port 90")
    assert all_head(battle, heading - 90) and formations(battle) == [(end, CODES)]


def test_10_6_a_leader_may_be_told_to_turn_by_herself():
    battle = galleys(**in_array("column", TRIREMES))
    battle.play("A1 starboard 90")
    assert battle.is_at("A1", 20, 15, 90)


@STANDS
@pytest.mark.parametrize(("start", "end"), [("line", "column"), ("column", "line")])
@pytest.mark.parametrize(("way", "angle"), [("port", -90), ("starboard", 90)])
def test_10_4_in_one_turn_a_line_becomes_a_column_or_back(start, end, way, angle, heading, gap):
    battle = galleys(**in_array(start, MIXED, heading, gap))
    report = battle.play(f"A1-A3 {end}, {way} 90")
    assert all_head(battle, heading + angle) and formations(battle) == [(end, CODES)]
    assert report.says("formation") == f"A1, A2 and A3 turn together into {end}."
    assert not battle.carried("A")


def scattered():
    return {
        "A1": trireme(at=(15, 10), heading=53),
        "A2": quinquereme(at=(19, 14), heading=200),
        "A3": bireme(at=(23, 9), heading=300),
    }


@pytest.mark.parametrize("array", ["line", "column"])
def test_10_5_scattered_ships_form_about_their_middle_on_the_first_ships_heading(array):
    battle = galleys(**scattered())
    assert "must form up" in refusal(battle, f"A1-A3 {array}, port 90")
    first, *_, last = carry_out(battle, f"A1-A3 {array}, ahead 2")
    assert "are forming" in first.says("formation") and not first.seen_by("B").of("formation")
    assert last.says("formation") == f"A1, A2 and A3 form a {array}."
    assert all_head(battle, 53) and formations(battle) == [(array, CODES)]
    middle = [sum(battle[code].pose[axis] for code in CODES) / 3 for axis in (0, 1)]
    assert math.dist(middle, (19 + 2 * 0.799, 11 + 2 * 0.602)) < 0.1


@STANDS
def test_10_6_a_column_turns_one_ship_a_turn_at_the_same_spot(heading, gap):
    battle = galleys(**in_array("column", MIXED, heading, gap))
    assert "3 turns to go" in battle.preview("A1-A3 column, port 90").notes[0]
    for done, code in enumerate(CODES, 1):
        report = battle.play("" if done > 1 else "A1-A3 column, port 90")
        turned = [abs(turn_between(battle[each].pose.heading, heading)) > 89 for each in CODES]
        assert turned == [True] * done + [False] * (3 - done)
        assert math.dist(battle[code].pose.point, (20, 15)) < 0.11
    assert report.says("formation") == "A1, A2 and A3 finish turning by the lead."
    assert all_head(battle, heading - 90) and formations(battle) == [("column", CODES)]


@pytest.mark.parametrize("ships", [scattered(), in_array("line", MIXED, 37.3, 0.006)])
def test_10_7_a_kyklos_is_a_ring_with_the_bows_outward(ships):
    battle = galleys(**ships)
    assert carry_out(battle, "A1-A3 kyklos")[-1].says("formation").endswith("form a kyklos.")
    poses = [battle[code].pose for code in CODES]
    centre = sum(pose.x for pose in poses) / 3, sum(pose.y for pose in poses) / 3
    assert all(abs(turn_between(p.heading, bearing(centre, p.point))) < 5 for p in poses)
    assert "in kyklos" in battle.ruleset.condition(battle.view(None), "A2")


@pytest.mark.parametrize(
    ("array", "order"),
    [("line", "back 3"), ("line", "port 30, ahead 6"), ("column", "port 30, ahead 6")],
)
def test_10_8_a_ship_leaves_astern_or_ahead_with_a_veer(array, order):
    battle = galleys(**in_array(array, TRIREMES))
    for forbidden in ("port 31, ahead 3", "port 20", "port 10, back 2"):
        assert "A1 is in formation" in refusal(battle, f"A1 {forbidden}")
    battle.play(f"A1 {order}")
    assert battle.is_at("A1", *((20, 12) if order == "back 3" else (17, 20.196)))
    assert formations(battle) == [(array, ["A2", "A3"])]


def test_10_9_a_neighbour_making_another_move_is_no_shield():
    assert into_the_gap("A2 back 3").one("swipe").target == "A1"


def test_10_9_those_behind_a_stopped_ship_halt_unharmed():
    battle = galleys(**in_array("column", TRIREMES), land=[island(18, 18, 22, 20)])
    report = battle.play("A1-A3 column, ahead full", otherwise=6)
    assert battle.is_at("A1", 20, 17.25) and battle.gap("A2", "A3") <= 0.01
    assert not any(event.rolls for event in report)


def test_10_9_a_kyklos_takes_three_ships_and_a_line_two():
    battle = galleys(**scattered())
    assert "takes 3 ships or more" in refusal(battle, "A1 A2 kyklos")
    assert "takes 2 ships or more" in refusal(battle, "A1 line")


@pytest.mark.parametrize(("x", "heading"), [(10, 270), (30, 90)])
def test_10_10_given_no_side_they_turn_toward_the_nearest_enemy(x, heading):
    battle = galleys(**in_array("column", TRIREMES), B1=trireme(at=(x, 15)))
    battle.play("A1-A3 line")
    assert all_head(battle, heading)


def test_10_10_a_line_needs_sea_room_to_open_out():
    battle = galleys(**in_array("line", TRIREMES, gap=0), land=[island(17, 10, 19, 20)])
    assert refusal(battle, "A1-A3 column, port 90") == "There is no sea room for a column there."


def test_10_10_she_may_pivot_once_she_is_her_own_length_clear():
    battle = galleys(**in_array("line", TRIREMES))
    assert "1.5 inches clear" in refusal(battle, "A2 ahead 1.4, port 90")
    battle.play("A2 ahead 1.5, port 90")
    assert battle.is_at("A2", 21, 16.5, 270)


@STANDS
@pytest.mark.parametrize("array", ["line", "column"])
def test_10_10_break_sends_them_all_out_at_full_speed(array, heading, gap):
    battle = galleys(**in_array(array, MIXED, heading, gap))
    starts = [battle[code].pose for code in CODES]
    report = battle.play("A1-A3 break")
    assert report.says("formation") == "A1, A2 and A3 break formation." and not formations(battle)
    for code, start, speed in zip(CODES, starts, (7, 4, 6), strict=True):
        assert math.hypot(*relative(start, battle[code].pose.point)) == pytest.approx(
            speed, abs=0.4
        )
        assert abs(turn_between(start.heading, battle[code].pose.heading)) <= 30.01
    assert "in no formation" in refusal(battle, "A1-A3 break")
