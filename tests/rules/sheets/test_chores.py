"""What a sheet leaves to its players, by the rules that each chore stands for."""

from rules.sheets import chores, editing, reading
from tests.rules.sheets.pad import Pad, refusal


def due(pad):
    return [each.label for each in reading.summary(pad.sheet).chores]


def do(pad, kind, code="", answer=""):
    pad._keep(chores.do(pad.sheet, kind, code, answer))


def test_manowar_1_7_each_man_o_war_draws_one_card():
    pad = Pad("manowar", "2x greatship; wargalley", "galleon")
    pad.correct("A1", "cards=extra-hands")
    crew = pad.record("A1").crew
    do(pad, "cards")
    assert [len(pad.record(each).cards) for each in ("A1", "A2", "A3", "B1")] == [1, 1, 0, 1]
    assert pad.record("A1").crew == crew and not due(pad)


def test_manowar_9_6_a_prize_crew_boards_a_ship_with_room_or_is_lost():
    pad = Pad("manowar", "2x wargalley", "2x corsair")
    pad.correct("", "B1, B2 captured; A2 crew -1")
    assert list(chores.find(pad.sheet, "scuttle", "B1").answers) == ["A2", "lost"]
    assert "no longer" in refusal(do, pad, "scuttle", "B1", "A1")
    do(pad, "scuttle", "B1", "A2")
    do(pad, "scuttle", "B2", "lost")
    assert pad.record("A2").crew == pad.record("A1").crew and "crew is lost" in pad.told
    assert pad.record("B1").fate == pad.record("B2").fate == "sunk" and not due(pad)


def test_manowar_9_2_and_4_13_an_admiral_is_picked_up_and_a_ship_backs_off():
    pad = Pad("manowar", "2x wargalley", "corsair")
    pad.correct("", "A1 admiral=yes; A2 aground")
    pad.correct("A1", "sunk")
    assert due(pad) == ["Rescue the admiral of A1", "Back A2 off"]
    do(pad, "rescue", "A1", "A2")
    do(pad, "afloat", "A2")
    pad.end()
    assert pad.record("A2").admiral and not pad.record("A2").aground and not due(pad)


def test_ancient_14_8_soldiers_come_up_when_she_is_grappled_or_told_to():
    pad = Pad("ancient", "trireme", "2x merchantman")
    assert not due(pad)
    do(pad, "soldiers", "B2", "10")
    pad.correct("B1", "grappled=A1")
    assert due(pad) == ["Soldiers in B1", "Take B1"] and pad.record("B2").crew == 10
    assert "no longer" in refusal(do, pad, "soldiers", "B1", "11")
    do(pad, "take", "B1")
    assert pad.record("B1").fate == "taken" and not due(pad)


def test_medieval_6_1_each_ship_rolls_once_for_her_combustibles_in_turn_one():
    pad = Pad("medieval", "2x cog with combustibles", "cog")
    pad.roll("self-ignite", "A1", 1)
    do(pad, "smoulder")
    assert "A2" in pad.told and "A1" not in pad.told and "Roll for combustibles" not in due(pad)


def test_medieval_9_4_the_admiral_is_risked_once_in_a_turn():
    pad = Pad("medieval", "cog", "cog flagship")
    for _ in range(2):
        assert not due(pad)
        pad.roll("melee", "B1", 1, actor="A1")
        assert due(pad) == ["Roll for the admiral in B1"]
        pad.roll("admiral", "B1", 1)
        pad.roll("melee", "B1", 1, actor="A1")
        assert not due(pad)
        pad._keep(editing.end_turn(pad.sheet))


def test_medieval_6_12_fire_has_one_chance_at_each_ship_but_the_siphons():
    pad = Pad("medieval", "dromon with siphon", "3x cog")
    do(pad, "lash", "B1", "B2")
    pad.roll("ignite", "B1", 3, 1, actor="A1")
    assert list(chores.find(pad.sheet, "spread", "B1").answers) == ["B3"]
    do(pad, "spread", "B1", "B3")
    assert "from B1" in pad.told and "Fire from B1" not in due(pad)
    do(pad, "unlash", "B2")
    do(pad, "dump", "A1")
    assert not pad.sheet.open().table.lashings and "siphon" not in pad.record("A1").fittings
