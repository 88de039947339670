"""The four naval games on a sheet."""

from fractions import Fraction
from random import Random

import pytest

from rules.catalogue import rulesets
from rules.criticals.warship import Draw
from rules.dice.dice import Dice
from rules.dice.sources import Fresh
from rules.games.manowar.play.salvos import Broadside, cannon
from rules.sheets import opening, reading, resolving
from rules.sheets.sheet_rules import Deed
from tests.rules.sheets.pad import Pad, refusal


def test_a_ram_takes_both_classes_from_the_sheet_and_immobility_wears_off():
    pad = Pad("ancient", "quinquereme", "trireme")
    assert pad.roll("ram", "B1", 2, actor="A1").ship == "immobile"
    pad.end()
    assert pad["B1"].endswith("immobile to the end of turn 2")
    assert "can move again" in pad.end() and pad["B1"] == "trireme, crew 20/20"
    pad.roll("ram", "B1", 2, actor="A1")
    assert pad.roll("ram", "B1", 3, actor="A1").ship == "sunk"
    assert "out of the game (sunk)" in refusal(pad.roll, "ram", "B1", 6)


def test_a_second_swipe_takes_the_oars_that_are_left():
    pad = Pad("ancient", "trireme")
    assert [pad.roll("swipe", "A1", face).oars for face in (4, 1, 4)] == ["halved"] * 2 + ["gone"]
    assert "no oars" in pad["A1"]


def test_a_fire_is_fought_once_a_turn_and_three_failures_sink_her():
    pad = Pad("ancient", "trireme", "trireme")
    pad.roll("missiles", "B1", 4, 6, inputs="fire", actor="A1")
    assert pad.end() == "" and "on fire" in pad["B1"]
    assert "burns on" in pad.end(3, 2)
    pad.roll("fight-fire", "B1", 1, 5)
    assert pad.end() == "" and "crew 13/20" in pad["B1"]
    pad.end(2, 1)
    assert pad["B1"] == "trireme, sunk on turn 4"


def test_cobras_bite_for_three_turns():
    pad = Pad("ancient", "trireme", "trireme")
    pad.roll("biological", "A1", 4)
    pad.roll("infestation", "B1", 6, actor="A1")
    pad.end()
    pad.end(5, times=2)
    assert pad["B1"] == "trireme, crew 10/20, immobile to the end of turn 4"
    assert pad["A1"] == "trireme, crew 20/20"


def test_a_melee_is_fought_with_the_crews_that_are_left():
    pad = Pad("ancient", "trireme", "trireme")
    assert "actor" in refusal(pad.roll, "grapple", "B1", 6)
    pad.roll("grapple", "B1", 4, actor="A1")
    pad.correct("B1", "crew=9")
    pad.roll("melee", "B1", 6, 3, actor="A1")
    assert pad["B1"] == "trireme, crew 1/20, grappled to A1"
    pad.roll("melee", "B1", 1, 2, actor="A1")
    assert (pad["A1"], pad["B1"]) == ("trireme, crew 15/20", "trireme, taken on turn 1")


def test_with_command_a_fleet_wavers_once_for_its_flagship():
    pad = Pad("ancient", "quinquereme; 2x trireme", options="command")
    pad.roll("dolphin", "A1", 6)
    pad.end(6, 5)
    assert [pad.record(code).fate for code in ("A2", "A3")] == ["withdrawn", None]
    assert pad.end() == ""


def test_a_blow_to_a_sector_brings_its_further_rolls():
    pad = Pad("medieval", "galley", 'cog "La Belle"')
    assert "target: B1 bow" in refusal(pad.roll, "rocks", "B1", 5)
    assert "Choose from" in refusal(pad.roll, "rocks", "B1 keel", 5)
    pad.roll("rocks", "la belle stern", 5, 4)
    assert "rudder is destroyed: 🎲4" in pad.told and "stern 5/10, no rudder" in pad["B1"]
    assert "already made" in refusal(pad.roll, "rudder", "B1", 1)
    pad.roll("rocks", "B1 stern", 6, 2)
    assert "goes down at the end of turn 3" in pad["B1"]
    pad.roll("grapple", "B1", 4, actor="A1")
    pad.end(times=2)
    assert (
        "is dragged down" in pad.end() and pad.record("A1").fate == pad.record("B1").fate == "sunk"
    )


def test_parts_are_offered_once_a_ship_is_named():
    sheet = Pad("medieval", "galley", 'cog "Edward"').sheet
    assert [value for _, value in resolving.targets(sheet, "", "medieval.ram")] == ["A1", "B1"]
    found = resolving.targets(sheet, "b1 st", "medieval.ram")
    assert found == [("B1 Edward, stern", "B1 stern"), ("B1 Edward, starboard", "B1 starboard")]


def test_combustibles_are_rolled_as_a_turn_opens_and_fire_crosses_a_lashing():
    pad = Pad("medieval", "cog with combustibles; 2x cog")
    pad.correct("A1", "lashed=A2 crew=4")
    assert "safe this turn" in pad.end(1)
    pad.end(6, 2, 6, 1)
    assert [pad.record(code).burning for code in ("A1", "A2", "A3")] == [True, True, False]
    assert "burning: goes down at the end of turn 5" in pad["A1"]


def test_the_end_of_a_turn_takes_an_empty_ship_and_tests_a_shaken_one():
    pad = Pad("medieval", "galley", "2x galley")
    pad.correct("B1", "crew=2")
    pad.correct("B2", "crew=12")
    pad.roll("fight", "B1", 6, 1, actor="A1")
    pad.roll("shoot", "B2", 6, inputs="bows")
    told = pad.end(2)
    assert "as a prize" in told and "flees: 🎲2" in told
    assert pad.record("B1").fate == "taken" and "fleeing" in pad["B2"]


def test_trierarch_counts_its_losses():
    pad = Pad("trierarch", "rammers +1; rammers", "boarders; boats; leviathans")
    assert resolving.fill(pad.sheet, "trierarch.combat", "B1", "A1")["attacker-quality"] == 1
    pad.roll("combat", "B1", 6, 6, 1, inputs="charged", actor="A1")
    assert pad["B1"] == "boarders, destroyed on turn 1"
    assert pad.end() == "Side B is broken."


def test_cannon_meet_the_damage_that_she_already_has():
    pad = Pad("manowar", "wargalley", "greatship")
    assert pad.roll("cannon", "B1", 5, 3, inputs="range=5 low", actor="A1").damage == 1
    again = pad.roll("cannon", "B1", 5, 3, 4, 5, inputs="range=5 low", actor="A1")
    assert (again.damage, again.criticals) == (0, 1) and "catches fire" in pad.told
    panel = next(p for p in reading.closeup(pad.sheet, "B1").card.panels if p.name == "gun deck")
    assert (panel.lost, panel.burning) == (1, True)
    assert "burns on" in pad.end(3)
    assert pad.roll("blaze", "B1", 5).fire == "out" and not pad.record("B1").fires
    assert "out of range" in refusal(pad.roll, "cannon", "B1", inputs="range=20", actor="A1")
    assert "how many" in refusal(pad.roll, "cannon", "A1", inputs="range=2")


def test_at_a_whole_ship_a_volley_is_what_the_procedure_rolls():
    game, sheet = rulesets()["manowar"], Pad("manowar", "wolfship").sheet
    for name, more in (("manowar.cannon", {"batteries": 8}), ("manowar.catapult", {"stones": 3})):
        rule = game.procedures[name]
        inputs = rule.inputs(target="wolfship", range=5, **more)
        for seed in range(40):
            alone = rule(inputs, sheet.book(), Dice(Fresh(Random(seed))))
            marked, _ = resolving.roll(sheet, name, inputs, "A1", None, Dice(Fresh(Random(seed))))
            assert (marked.damage, marked.sunk) == (alone.damage, alone.sunk)


def test_a_shock_is_shown_through_the_next_turn_and_wreckage_clears():
    pad = Pad("manowar", "greatship", "wargalley")
    pad.roll("critical", "A1 gun deck", 2, 2)
    pad.roll("critical", "B1 mast", 6, 6)
    assert "wreckage afloat" in pad["B1"]
    pad.end()
    assert "cannot fire" in pad["A1"]
    pad.end()
    assert (pad["A1"], pad["B1"]) == (
        "greatship, crew 5/5, waterline 4/4",
        "wargalley, sunk on turn 1",
    )


def test_ironclad_criticals_are_an_option():
    pad = Pad("manowar", "monitor", options="criticals=ironclad")
    part = pad.sheet.sheet_rules.parts(pad.sheet.open(), "manowar.critical", pad.record("A1"))[0]
    pad.roll("critical", f"A1 {part}", 6, 6, 1)
    assert "sinks at the end of turn 2" in pad["A1"]
    pad.end(times=2)
    assert pad.record("A1").fate == "sunk"


def test_boarding_marks_both_ships_and_a_card_adds_to_it():
    pad = Pad("manowar", "greatship", "wargalley")
    pad.correct("A1", "cards=veteran-boarders")
    assert pad.roll("boarding", "B1", 1, 5, actor="A1").winner == "draw"
    pad.roll("boarding", "B1", 6, 1, actor="A1")
    assert "crew 4/5" in pad["A1"] and "no crew" in pad["B1"]
    pad.correct("B1", "fate=taken")
    assert pad["B1"] == "wargalley, taken on turn 1"


def test_a_roll_of_another_game_or_at_herself_is_refused():
    sheet = Pad("ancient", "trireme").sheet
    assert "is for ancient" in refusal(resolving.fill, sheet, "medieval.ram", "A1")
    assert "both" in refusal(resolving.fill, sheet, "ancient.ram", "A1", "a1")
    assert "no ship called “A9”" in refusal(resolving.fill, sheet, "ancient.ram", "A9")


@pytest.mark.parametrize("game", rulesets())
def test_a_battles_ships_go_on_a_sheet_and_come_back_as_marked(game):
    begun = rulesets()[game].set_up(None, "")
    ships = list(begun.state.table.ships.values())
    pad = Pad(game, "")
    pad.sheet = opening.from_ships(game, begun.book, ships, {"A": "Ours", "B": "Theirs"})
    pad.correct("B1", "fate=sunk")
    back = opening.ships_of(pad.sheet)
    assert [(s.code, s.name) for s in back] == [(s.code, s.name) for s in ships]
    assert [s.code for s in back if s.fate] == ["B1"] and not any(s.fate for s in ships)
    assert [column.name for column in reading.summary(pad.sheet).columns] == ["Ours", "Theirs"]


def test_odds_against_a_ship_know_what_she_has_lost():
    pad, shot = Pad("manowar", "greatship"), Broadside(target="greatship", batteries=1, range=5)

    def chances():
        return resolving.chances(pad.sheet, "manowar.cannon", shot, "A1", None)

    whole = chances()
    assert whole == cannon.odds(shot, pad.sheet.book()) and not whole.of(lambda s: s.criticals)
    pad.correct("A1", "forecastle-lost=2 waterline=1")
    assert chances().of(lambda s: s.sunk) > 0 and sum(chances().chances.values()) == 1
    assert chances().of(lambda s: s.damage or s.criticals) == whole.of(lambda s: s.damage)


def test_odds_of_a_card_are_those_of_the_deck_that_is_left():
    pad = Pad("warship", "Hood")
    for _ in range(3):
        pad.roll("warship", "A1", 1, 1, inputs="2")
    found = resolving.chances(pad.sheet, "criticals.warship", Draw(), "A1", None)
    assert found.of(lambda got: got.sunk) == Fraction(1, 49) * Fraction(6, 36)


def test_a_weapon_that_she_does_not_carry_is_remarked_on():
    pad = Pad("ancient", "quinquereme with dolphin", "quinquereme")
    pad.roll("dolphin", "B1", 1, actor="A1")
    assert "has no" not in pad.told
    pad.roll("dolphin", "B1", 1, actor="A1")
    assert "has no dolphin" in pad.told


def test_an_admiral_goes_with_the_last_crew_that_a_sheet_sends_to_a_friend():
    """Rule 8.7 of Man O' War."""
    pad = Pad("manowar", "greatship; wolfship")
    pad.correct("A1", "crew=1 admiral=yes")
    pad.correct("A2", "crew=0")
    pad._keep(resolving.do(pad.sheet, Deed(label="", question="", ship="A2", other="A1")))
    assert "has no crew left" in pad.told
    assert [(pad.record(c).crew, pad.record(c).admiral) for c in ("A1", "A2")] == [
        (0, False),
        (1, True),
    ]
