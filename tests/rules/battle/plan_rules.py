"""The rules on plans that all the games have. Each game's tests run them under its own numbers."""

import math

from rules.sea.geometry import bearing, relative, turn_between
from tests.rules.battle.arena import arena, told
from tests.rules.table import refusal
from tests.sampling import crossed

FAR = (44, 5, 0)


def steps_go_on_from_turn_to_turn(game):
    battle = arena(game, A1=(10, 20, 90), B1=FAR)
    assert battle.draft("A1 port 30, then ahead 3") == "A1 port 30, ahead 3"
    report = battle.play("A1 ahead 2, next turn hold, then ahead 3")
    assert battle.is_at("A1", 12, 20) and told(report) == "A1 goes on to “hold, then ahead 3”."
    battle.play()
    assert battle.is_at("A1", 12, 20)
    assert told(battle.play()) == "A1 is at the end of the plan."
    assert battle.is_at("A1", 15, 20) and not battle.plans() and not battle.carried("A")


def an_attack_is_done_when_its_target_is_gone(game):
    battle = arena(game, A1=(10, 20, 90), B1=(44, 20, 90), B2=FAR)
    battle.play("A1 attack B1 then B2")
    assert battle.plans() == "A1 attack B1, then attack B2"
    battle.table.lose(battle["B1"], "withdrawn")
    assert told(battle.play()) == "A1 goes on to “attack B2” (B1 has left the battle)."
    assert battle["A1"].pose.y < 20


def a_new_move_replaces_the_plan(game):
    battle = arena(game, A1=(10, 20, 90), B1=FAR)
    battle.play("A1 to 40,20 then attack B1")
    assert "replaces “to 40,20, then attack B1”" in battle.check("A1 hold").notes[0]
    battle.play("A1 hold")
    assert not battle.plans() and not battle.carried("A")


def she_ends_at_the_point_on_the_heading(game):
    for point, heading in (((22, 26), 90), ((36, 14), 290), ((30, 24), 0)):
        battle = arena(game, A1=(20, 18, 30), B1=(4, 4, 0))
        battle.carry_out(f"A1 to {point[0]},{point[1]} facing {heading}")
        pose = battle["A1"].pose
        assert not battle.plans() and abs(turn_between(pose.heading, heading)) <= 2
        assert math.dist(pose.point, point) <= {"medieval": 2, "trierarch": 4 / 3}.get(game, 1)


def the_fallback_is_taken_when_only_she_is_in_range(game):
    battle = arena(game, A1=(10, 20, 90), B1=FAR, B2=(15, 20, 0))
    chosen = "B1 is out of range and B2 is not, so “attack B2”"
    assert chosen in battle.briefing("A1 attack B1 or B2")
    assert chosen in told(battle.play("A1 attack B1 or B2"))
    battle = arena(game, A1=(5, 20, 90), B1=FAR, B2=(44, 28, 0))
    battle.play("A1 attack B1 or B2")
    assert battle["A1"].pose.y < 20
    battle.table.lose(battle["B1"], "withdrawn")
    battle.play()
    assert battle.plans() == "A1 attack B2"


def the_condition_is_judged_each_turn(game):
    battle = arena(game, A1=(10, 20, 270), B1=(26, 20, 270))
    order = f"A1 ahead 2 if B1 within {battle.gap('A1', 'B1') - 3:.1f}, otherwise hold"
    assert "is not within" in battle.briefing(order)
    for given in (order, ""):
        assert told(battle.play(given, "B1 ahead 2")).endswith("so “hold”.")
        assert battle.is_at("A1", 10, 20)
    assert told(battle.play("", "B1 hold")).endswith("so “ahead 2”.") and battle.is_at("A1", 8, 20)
    assert told(battle.play()).endswith("so “hold”.") and battle.is_at("A1", 8, 20)

    for east, now in ((15, "attack B1"), (44, "hold")):
        battle = arena(game, A1=(10, 20, 90), B1=(east, 20, 0))
        assert f"so “{now}”" in battle.briefing("A1 attack B1 if in range, otherwise hold")


def that_enemy_is_the_nearest_that_meets_the_condition(game):
    battle = arena(game, A1=(10, 20, 90), B1=(40, 28, 270), B2=(36, 12, 270), B3=FAR)
    reach = f"{battle.gap('A1', 'B2') - 1:.0f}"
    order = f"A1 attack that enemy if enemy within {reach}, otherwise hold"
    assert f"now no enemy is within {reach}, so “hold”" in battle.briefing(order)
    assert told(battle.play(order, "B2 ahead 2")).endswith("so “hold”.")
    assert battle.is_at("A1", 10, 20) and "so “attack B2”" in battle.briefing("")
    assert told(battle.play("", "B2 hold")).endswith(f"is within {reach}, so “attack B2”.")
    assert battle["A1"].pose.y < 20 and battle.plans() == order and not battle.carried("A")
    battle.table.lose(battle["B2"], "sunk")
    battle["B1"].pose = battle["B1"].pose._replace(x=30)
    assert told(battle.play()).endswith("so “attack B1”.") and battle.plans() == order

    battle = arena(game, A1=(10, 20, 90), A2=(34, 20, 90), B1=(15, 20, 0), B2=(34, 26, 90))
    for order, now in (
        ("face that enemy if enemy within 30 of A2, otherwise hold", "face B2"),
        ("hold if enemy beyond 30, otherwise keep 9 from that enemy", "keep 9 from B1"),
        ("follow that enemy if enemy within 8 of A2, otherwise hold", "follow B2"),
        ("attack that enemy if in range", "attack B1"),
        ("attack B2 or that enemy if enemy within 30, otherwise hold", "attack B1"),
        ("attack that enemy or B1 if enemy within 30, otherwise hold", "attack B1"),
    ):
        assert f"so “{now}”" in battle.briefing(f"A1 {order}")


def _usual_gap(game, length):
    return 0 if game == "trierarch" else length / 2


def she_follows_half_a_length_astern(game):
    battle = arena(game, A1=(8, 20, 90), A2=(14, 20, 90), A3=(20, 20, 90), B1=FAR)
    report = battle.play("A1 follow A2; A2 follow A3; A3 ahead 2")
    assert "A2 follows A3" in told(report) and not report.of("arrive")
    for _ in range(3):
        battle.play("A3 ahead 2")
    for follower, leader in (("A1", "A2"), ("A2", "A3")):
        length = battle[follower].hull.length
        assert abs(battle.gap(follower, leader) - _usual_gap(game, length)) <= 0.3 * length
        assert relative(battle[leader].pose, battle[follower].pose.point)[0] < 0


def she_turns_her_bow_to_an_enemy(game):
    battle = arena(game, A1=(20, 20, 0), B1=(40, 16, 0))
    assert battle.carry_out("A1 face B1")[-1].endswith("A1 is at the end of the plan.")
    pose = battle["A1"].pose
    assert abs(turn_between(pose.heading, bearing(pose.point, (40, 16)))) <= 5


def she_keeps_her_range(game):
    for start in (4, 24):
        battle = arena(game, A1=(start, 20, 90), B1=(30, 20, 0))
        battle.carry_out("A1 keep 7 from B1", most=7)
        assert abs(battle.gap("A1", "B1") - 7) <= 0.7 and battle.plans() == "A1 keep 7 from B1"
    for start, nearest in ((8, 15), (24, 7)):
        battle = arena(game, A1=(start, 20, 270), B1=(30, 20, 0))
        assert battle.briefing("A1 keep at least 7 from B1").startswith("keeps at least 7 from")
        battle.carry_out("A1 keep at least 7 from B1", most=4)
        assert battle.gap("A1", "B1") >= nearest - 0.1
        assert battle.is_at("A1", start, 20) == (start == 8)


def she_gets_out_of_reach(game):
    battle = arena(game, A1=(20, 20, 270), B1=(27, 20, 270))
    reports = battle.carry_out("A1 evade then hold")
    assert reports[0].startswith("A1 evades the enemy.") and not battle.plans()
    assert "B1 can" not in battle.briefing("A1 hold")


def she_evades_one_enemy_until_that_one_is_gone(game):
    battle = arena(game, A1=(20, 20, 270), B1=(27, 20, 270), B2=(46, 2, 180))
    assert battle.briefing("A1 evade B1").startswith("keeps out of B1's reach")
    assert not battle.preview("A1 evade B1, later hold").scene.later[1:]
    assert "this turn that is “hold”" in battle.briefing("A1 evade B2")
    assert battle.carry_out("A1 evade B2 then hold", most=1)[0].endswith("goes on to “hold”.")
    battle.carry_out("A1 evade B1", most=3)
    assert "B1 can" not in battle.briefing("A1 hold") and battle.plans() == "A1 evade B1"
    battle.table.lose(battle["B1"], "withdrawn")
    assert told(battle.play()) == "A1 is at the end of the plan (B1 has left the battle)."
    assert "B1 has left" in refusal(battle, "A1 evade B1")


def evading_one_enemy_she_runs_into_no_other(game):
    battle = arena(game, A1=(20, 20, 270), B1=(26, 20, 270), B2=(13, 20, 0))
    for order in ("A1 evade B1", "", ""):
        battle.play(order, "B1 hold; B2 hold")
        assert battle.gap("A1", "B2") > 0.01 and battle.is_at("B2", 13, 20)
    assert not battle.is_at("A1", 20, 20)


def a_plan_is_limited_and_secret(game):
    battle = arena(game, A1=(10, 20, 90), B1=FAR, B2=(44, 28, 0))
    assert "4 steps at most" in refusal(battle, "A1 " + " then ".join(["hold"] * 5))
    assert "one “if”" in refusal(battle, "A1 attack B1 if in range then attack B2 if in range")
    assert "one fallback" in refusal(battle, "A1 attack B1 or B2 or B3")
    legs = ", ".join(["starboard 1.125"] * 7)
    assert "200 characters" in refusal(battle, f"A1 {legs}, next turn {legs}")
    report = battle.play("A1 hold if B1 within 3, otherwise to 12,20, then attack B1")
    assert told(report.seen_by("A")) and not told(report.seen_by("B"))
    assert not battle.view("B").kept.plans and not battle.view(None).kept.plans


def a_step_is_repeated_for_its_count(game):
    battle = arena(game, A1=(10, 20, 90), B1=FAR)
    order = "A1 ahead 2 for 3 turns, then ahead 1"
    assert "(1) each turn for 3 turns: ahead 2; (2) ahead 1" in battle.briefing(order)
    assert battle.carry_out(order) == [
        "A1 goes on with “ahead 2” for 2 more turns.",
        "A1 goes on with “ahead 2” for 1 more turn.",
        "A1 goes on to “ahead 1”.",
        "A1 is at the end of the plan.",
    ]
    assert battle.is_at("A1", 17, 20)
    assert len(battle.carry_out("A1 ahead 1 every turn", most=5)) == 5
    assert battle.is_at("A1", 22, 20) and battle.plans() == "A1 ahead 1 every turn"


def a_step_ends_with_its_count_or_when_it_is_done(game):
    battle = arena(game, A1=(5, 20, 90), B1=(44, 20, 90), B2=FAR)
    assert len(battle.carry_out("A1 attack B1 for 2 turns")) == 2
    assert battle["A1"].pose.x > 8 and not battle.carried("A")
    goal = round(battle["A1"].pose.x + 8)
    assert len(battle.carry_out(f"A1 to {goal},20 for 9 turns")) <= 4
    assert abs(battle["A1"].pose.x - goal) <= 1
    battle.play("A1 attack B1 if B1 within 4, otherwise hold for 5 turns, then attack B2")
    assert battle.plans().endswith("otherwise hold for 4 turns, then attack B2")
    battle.table.lose(battle["B1"], "withdrawn")
    assert "goes on to “attack B2” (B1 has left the battle)" in told(battle.play())


def a_range_may_be_measured_from_another_ship(game):
    battle = arena(game, A1=(10, 10, 90), A2=(10, 24, 0), B1=(24, 24, 270), B2=FAR)
    reach = f"{battle.gap('A2', 'B1') - 1:.0f}"
    order = f"A1 attack B1 if B1 within {reach} of A2, otherwise hold"
    assert f"now B1 is not within {reach} of A2, so “hold”" in battle.briefing(order)
    assert told(battle.play(order, "B1 ahead 2")).endswith("so “hold”.")
    assert battle.is_at("A1", 10, 10) and battle.gap("A1", "B1") > float(reach)
    assert f"B1 is within {reach} of A2, so “attack B1”" in told(battle.play("", "B1 hold"))
    assert not battle.is_at("A1", 10, 10)
    for ship, now in (("A2", "evade"), ("B2", "hold")):
        order = f"A1 evade if enemy within {reach} of {ship}, otherwise hold"
        assert f"so “{now}”" in battle.briefing(order)
    battle.table.lose(battle["A2"], "withdrawn")
    assert told(battle.play()) == "A1 is at the end of the plan (A2 has left the battle)."
    assert "A2 has left" in refusal(battle, "A1 attack B1 if B1 within 5 of A2")


def _is_stationed(battle, code, ahead, to_starboard, lengths=0.3):
    place = relative(battle["A1"].pose, battle[code].pose.point)
    return math.dist(place, (ahead, to_starboard)) <= lengths * battle[code].hull.length


def ships_keep_station_abeam_nearest_first(game):
    battle = arena(game, A1=(10, 20, 90), A2=(6, 32, 90), A3=(8, 25, 90), A4=(7, 15, 90), B1=FAR)
    order = "A1 ahead 3 every turn; A2 follow A1 to port; A3 follow A1 abeam; A4 follow A1 abeam"
    assert battle.briefing(order, "A2").startswith("keeps station to port of A1")
    last = battle.carry_out(order, most=6)[-1]
    assert "A3 keeps station to port of A1" in last and "A4 keeps station to starboard" in last
    length, beam = battle["A1"].hull
    assert battle.is_at("A1", 28, 20, 90)
    for code, places in (("A2", -2), ("A3", -1), ("A4", 1)):
        assert _is_stationed(battle, code, 0, places * (beam + _usual_gap(game, length)))


def she_keeps_station_in_the_van(game):
    for start, turns in ((14.5, 3), (2, 8)):
        battle = arena(game, A1=(10, 20, 90), A2=(start, 20, 90), B1=FAR)
        last = battle.carry_out("A1 ahead 2 every turn; A2 follow A1 in the van", most=turns)[-1]
        assert "A2 keeps station ahead of A1" in last and battle.is_at("A1", 10 + 2 * turns, 20)
        assert _is_stationed(battle, "A2", 2 * battle["A1"].hull.length, 0)


def she_settles_into_every_station(game):
    """From anywhere about her leader, whether that holds, keeps on or turns."""
    on, turn = "ahead half", "port 45, ahead 1"
    courses = (["hold"] * 9, [on] * 8, [turn, on, turn, *["ahead 2"] * 5])
    starts = ((2.5, -0.3), (0, -2), (-2, 0), (0, 2))
    for station, start, course in crossed(("", "in the van", "to port", "abeam"), starts, courses):
        length, beam = arena(game, A1=(16, 20, 90), B1=FAR)["A1"].hull
        follower = 14 + start[0] * length, 11 + start[1] * length, 90
        battle = arena(game, A1=(14, 11, 90), A2=follower, B1=(3, 28, 0))
        report = battle.play(f"A1 {course[0]}; A2 follow A1 {station}")
        for move in course[1:]:
            report += battle.play(f"A1 {move}")
        gap = _usual_gap(game, length)
        places = {"": (-length - gap, 0), "in the van": (2 * length, 0)}
        aside = relative(battle["A1"].pose, battle["A2"].pose.point)[1]
        hand = math.copysign(1, aside) if station == "abeam" else -1
        case = station, start, course[0]
        place = places.get(station, (0, hand * (beam + gap)))
        # A medieval ship turns in jerks, with an inch between them.
        assert _is_stationed(battle, "A2", *place, 0.5 if game == "medieval" else 0.3), case
        assert not report.of("collision") and not report.of("bump"), case
        if course[0] == "hold":
            may_be_askew = game == "medieval" and (station, start) == ("to port", (0, -2))
            assert may_be_askew or abs(turn_between(battle["A2"].pose.heading, 90)) <= 15, case
            assert not battle["A2"].way, case


def _fleet(game, **places):
    """A1 heads east, and the others lie so many lengths ahead of her and to port."""
    length = arena(game, A1=(16, 20, 90), B1=FAR)["A1"].hull.length
    poses = {code: (16 + x * length, 20 + y * length, 90) for code, (x, y) in places.items()}
    return arena(game, A1=(16, 20, 90), **{"B1": (44, 2, 0)} | poses)


def ships_keep_the_gap_that_they_are_given(game):
    for station, ahead, aside in (("", -1, 0), (" to port", 0, -1), (" in the van", 1, 0)):
        places = {f"A{n + 1}": (n * 1.6 * ahead, -n * 1.6 * aside) for n in (1, 2)}
        battle = _fleet(game, **places)
        order = f"A1 ahead 3 every turn; A2 follow A1{station} at 3; A3 follow A1{station} at 3"
        assert "A1 with a gap of 3" in battle.briefing(order, "A2")
        battle.carry_out(order, most=4)
        length, beam = battle["A1"].hull
        assert battle.is_at("A1", 28, 20, 90)
        for code, n in (("A2", 1), ("A3", 2)):
            assert _is_stationed(battle, code, n * ahead * (length + 3), n * aside * (beam + 3))


def no_gap_is_less_than_is_safe(game):
    battle = _fleet(game, A2=(2, 0))
    assert battle.briefing("A1 follow A2 at 0").startswith("follows A2 as near as is safe")
    battle.carry_out("A1 follow A2 at 0; A2 ahead 3 every turn", most=3)
    least = battle["A1"].hull.length / 4
    assert abs(battle.gap("A1", "A2") - (0 if game == "trierarch" else least)) <= least / 2
    battle = _fleet(game, B1=(3, 0))
    battle.carry_out("A1 follow B1 at 0", most=3)
    assert abs(battle.gap("A1", "B1") - least) <= least / 2


def a_screen_lies_abreast_in_the_order_in_which_it_lay(game):
    for at in ("", " at 2"):
        battle = _fleet(game, A2=(2, 0.2), A3=(0, -2), A4=(-1, 2))
        screen = "; ".join(f"A{n} follow A1 as a screen{at}" for n in (2, 3, 4))
        last = battle.carry_out(f"A1 ahead 2 every turn; {screen}", most=5)[-1]
        assert "A3 keeps station in a screen ahead of A1" in last and battle.is_at("A1", 26, 20)
        length, beam = battle["A1"].hull
        for code, place in (("A4", -1), ("A2", 0), ("A3", 1)):
            ahead, apart = (2, 2) if at else (length, length / 2)
            assert _is_stationed(battle, code, length + ahead, place * (beam + apart))


def clear_standing_ends_all_that_is_carried_over(game):
    battle = arena(game, A1=(10, 20, 90), A2=(10, 28, 90), B1=FAR)
    rule = "never wheel to contact" if game == "trierarch" else "always hold fire"
    orders = f"A1 to 40,20, {rule}; A2 ahead 1 every turn, {rule}"
    battle.play(orders)
    assert battle.briefing("A1 clear standing").startswith("has her standing orders reset")
    report = battle.play("A1 clear standing")
    assert told(report).startswith(f"A1 drops “to 40,20” and “{rule}”.")
    assert not told(report.seen_by("B"))
    assert (battle.carried("A"), battle.plans()) == (f"A2 {rule}", "A2 ahead 1 every turn")
    assert f"replaces “{rule}”" in battle.check(f"A1 {rule}; A1 clear standing").notes[0]
    battle.play("all clear standing")
    assert not battle.carried("A") and not battle.plans()
    battle.play(orders)
    battle.play(f"A1 to 46,22, {rule}; A1 clear standing; A2 clear standing, {rule}")
    assert battle.carried("A") == f"A1 to 46,22\nA2 {rule}" and not battle.plans()
