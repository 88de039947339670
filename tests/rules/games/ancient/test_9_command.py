"""Section 9 of the rules: command and control."""

import pytest

from rules.battle.display.mapping import scene_of
from tests.rules.games.ancient.fleet import bireme, galleys, in_array, quinquereme, trireme
from tests.rules.table import sea


def commanded(**setting):
    """Each side's last ship is a flagship far away, unless it has one already."""
    for side, x in (("A", 2), ("B", 38)):
        fleet = [piece for code, piece in setting.items() if code[0] == side]
        if not any(piece.entry["rank"] == "flagship" for piece in fleet):
            flagship = quinquereme(at=(x, 28), rank="flagship", points=50)
            setting[f"{side}{len(fleet) + 1}"] = flagship
    return sea("ancient", options={"command": True}, **setting)


def straggler(**state):
    """A1 is out of command, with B1 lying across her bows."""
    enemy = trireme(at=(14, 10), rank="command")
    return commanded(A1=trireme(at=(10, 10), heading=90, **state), B1=enemy)


@pytest.mark.parametrize(("ships", "command_ships"), [(10, 0), (11, 1), (19, 1), (20, 2)])
def test_9_1_the_largest_is_flagship_with_a_command_ship_for_each_ten(ships, command_ships):
    fleet = {f"A{n}": bireme(at=(n * 1.5, 10)) for n in range(1, ships + 1)}
    fleet["A3"] = trireme(at=(4.5, 10))
    battle = sea("ancient", options={"command": True}, **fleet, B1=trireme(at=(20, 25)))
    leaders = {ship.code: ship.rank for ship in battle.table.in_play("A") if ship.rank}
    assert leaders["A3"] == "flagship" and len(leaders) == 1 + command_ships
    rolled = {event.ship for event in battle.play("all ahead 1", otherwise=6).of("command")}
    assert not rolled & set(leaders)


@pytest.mark.parametrize(
    ("rank", "gap", "rolls"),
    [("flagship", 6, 0), ("flagship", 6.02, 1), ("command", 3, 0), ("command", 3.02, 1)],
)
def test_9_2_a_flagship_reaches_6_inches_and_a_command_ship_3(rank, gap, rolls):
    battle = commanded(A1=trireme(at=(10, 10)), A2=trireme(at=(10.5 + gap, 10), rank=rank))
    assert ("out of command" in battle.ruleset.condition(battle.view(None), "A1")) == bool(rolls)
    report = battle.play("A1 ahead 2", otherwise=2)
    assert len(report.of("command")) == rolls
    assert battle.is_at("A1", 10, 10 if rolls else 12)


def test_9_2_the_radii_are_on_the_map_and_the_preview_warns_of_leaving_them():
    battle = commanded(A1=trireme(at=(10, 10)), A2=trireme(at=(16, 10), rank="flagship"))
    ours, theirs = scene_of(battle.ruleset, battle.view(None)).zones
    assert (ours.side, theirs.side) == ("A", "B")
    assert min(x for x, _ in ours.outline) == 16 - 0.25 - 6
    shown = battle.preview("A1 ahead 6")
    assert ours in shown.scene.zones
    assert shown.briefings[0].warnings == ("her move ends out of command",)
    assert not battle.play("A1 ahead 6").of("command")
    assert "obeys 33%, only moves 17%" in battle.preview().briefings[0].warnings[0]


@pytest.mark.parametrize("face", [5, 6])
def test_9_3_on_5_or_6_she_does_as_ordered(face):
    report = straggler().play("A1 ram B1", dice={"command": [face]})
    assert report.says("command") == f"A1 is out of command: {face}. She does as ordered."
    assert report.one("ram").target == "B1"


def test_9_3_on_4_she_moves_but_neither_rams_shoots_nor_grapples():
    battle = straggler()
    report = battle.play("A1 ahead 6, fire B1, grapple B1", dice={"command": [4]}, otherwise=6)
    assert battle.is_at("A1", 13, 10)
    assert "A1 is out of command, and will not ram" in report.says("bump")
    assert not (report.of("ram") or report.of("shot", "A1") or report.of("grapple"))


@pytest.mark.parametrize("face", [2, 3])
def test_9_3_on_2_or_3_she_does_nothing_and_is_an_immobile_target(face):
    battle = commanded(
        A1=trireme(at=(10, 10)), B1=trireme(at=(14, 10), heading=270, rank="command")
    )
    report = battle.play("A1 ahead 6", "B1 ahead 6", dice={"command": [face], "ram": [1]})
    assert battle.is_at("A1", 10, 10) and not report.of("shot", "A1")
    assert "1 +1 target immobile" in report.says("ram")


def test_9_3_on_1_she_attacks_the_nearest_whatever_her_orders():
    report = straggler().play("A1 withdraw, hold fire", dice={"command": [1]})
    assert report.says("command").endswith("She attacks the nearest enemy.")
    assert report.one("ram").target == report.one("shot", "A1").target == "B1"


@pytest.mark.parametrize("face", [1, 2, 4])
def test_9_4_she_fights_boarders_and_fires_and_remembers_her_orders(face):
    battle = straggler(fire={"caught": 0})
    battle["B1"].pose = battle["B1"].pose._replace(x=11.1)
    battle.table.grapple(battle["A1"], battle["B1"])
    orders = "A1 to 30,20, always hold fire"
    report = battle.play(orders, dice={"command": [face], "to put it out": [4]})
    assert len(report.of("strike", "A1")) == 2 and not battle["A1"].fire
    assert battle.carried("A") == orders


def test_9_4_a_line_goes_ahead_without_a_ship_that_does_nothing():
    battle = commanded(**in_array("line", ["trireme"] * 3))
    report = battle.play("A1-A3 line, ahead 4", dice={"A2 command": [2]}, otherwise=5)
    assert [battle[code].pose.y for code in ("A1", "A2", "A3")] == [19, 15, 19]
    assert report.says("formation") == "A1, A2 and A3 fall out of line."
    assert not battle.carried("A")


def test_9_4_a_column_turning_by_the_lead_waits_for_her():
    battle = commanded(**in_array("column", ["trireme"] * 3))
    battle.play("A1-A3 column, port 90", dice={"A2 command": [3]}, otherwise=5)
    assert battle.is_at("A1", 20, 15, 0)
    for _ in range(3):
        battle.play(otherwise=5)
    assert battle.is_at("A3", 20, 15, 270) and not battle.carried("A")


def test_9_4_a_ship_that_attacks_by_herself_drops_out_of_her_groups_order():
    battle = commanded(**in_array("column", ["trireme"] * 3))
    report = battle.play("A1-A3 column, port 90", dice={"A3 command": [1]}, otherwise=5)
    assert "she has left her group to attack" in report.says("lapse")
    assert battle.carried("A") == "A1, A2 column, port 90"


def flagship_rammed(**more):
    return commanded(
        A1=trireme(at=(10, 10), heading=90, rank="flagship"),
        B1=trireme(at=(14, 10), rank="flagship", **more),
        B2=trireme(at=(18, 10)),
        B3=trireme(at=(18, 13), points=50),
    )


def test_9_5_when_the_flagship_is_lost_each_ship_leaves_on_a_6():
    battle = flagship_rammed()
    report = battle.play("A1 ram B1", dice={"ram": [5], "to lose heart": [6, 5]})
    assert report.says("flagship") == "The flagship B1 is lost, and her fleet wavers."
    assert report.says("nerve", "B2") == "B2 loses heart and flees: 6."
    assert not battle["B2"].in_play and battle["B3"].in_play


def test_9_6_a_flagship_is_lost_once_and_has_no_successor():
    battle = flagship_rammed(crew=0, fire={"caught": 1, "failures": 2})
    battle.play("A1 board B1", dice={"grapple": [4], "to lose heart": [6, 1]})
    assert (battle["B1"].fate, battle["B2"].fate) == ("taken", "withdrawn")
    assert battle.score("A") == 2 * 4 + 4 / 2
    report = battle.play(dice={"to put it out": [1], "command": [5]})
    assert battle["B1"].fate == "sunk" and not report.of("nerve")
    assert report.one("command").ship == "B3"


def test_9_6_a_flagship_that_withdraws_is_not_lost():
    battle = commanded(A1=trireme(at=(3, 10), rank="flagship"), A2=trireme(at=(6, 10), points=50))
    report = battle.play("A1 withdraw")
    assert battle["A1"].fate == "withdrawn" and not report.of("nerve")


def test_9_3_on_a_1_a_tower_casts_off_to_attack():
    battle = galleys(
        options={"command": True},
        A1=trireme(at=(20, 10)),
        A2=trireme(at=(20, 8.495)),
        B1=trireme(at=(20, 15), heading=90, rank="flagship"),
    )
    battle.play("A1 tow A2", dice={"A1 command": [5]}, otherwise=5)
    report = battle.play("A1 hold", dice={"A1 command": [1], "ram": [1]}, otherwise=5)
    assert report.says("tow") == "A1 casts off the tow to attack." and report.one("ram", "A1")


def test_9_3_on_a_1_she_does_not_cut_loose_from_the_nearest_enemy():
    pair = {"A1": trireme(at=(20, 10), crew=15), "B1": trireme(at=(20.6, 10), rank="flagship")}
    battle = galleys(options={"command": True}, **pair, grapples=[("A1", "B1")])
    report = battle.play("A1 cut", dice={"A1 command": [1]}, otherwise=2)
    assert not report.of("cut") and report.of("strike", "A1")
