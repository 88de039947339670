"""Each numbered rule of the seven systems, by `navarch resolve` and `odds` and on a sheet."""

import json
import re
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from bot.cli import procedures as cli
from rules.criticals.systems import CRITICALS
from rules.criticals.tables import Tables, standard_tables
from rules.dice.dice import Dice
from rules.dice.inputs import read_inputs
from rules.dice.sources import Given
from rules.rulebook import rules_of
from tests.rules.sheets.pad import Pad, refusal


def rolled(name, inputs="", faces=None):
    return json.loads(cli.resolve(f"criticals.{name}", inputs, faces, as_json=True))["outcome"]


def has(outcome, **fields):
    return {name.replace("_", "-"): v for name, v in fields.items()}.items() <= outcome.items()


def chances(name, inputs, field):
    found, total = json.loads(cli.odds(f"criticals.{name}", inputs, as_json=True)), Counter()
    assert found["exact"]
    for each in found["outcomes"]:
        total[each["outcome"][field]] += Fraction(each["p"])
    return total


def test_every_rule_has_a_test_and_each_procedure_the_standing_of_its_rule():
    standings = {rule.number: rule.standing for rule in rules_of("criticals")}
    tested = re.findall(r"def test_(\d+)_(\d+)_", Path(__file__).read_text("utf-8"))
    assert {".".join(number) for number in tested} == set(standings)
    for procedure in CRITICALS.procedures.values():
        assert standings[procedure.rule] == procedure.standing


def test_1_1_each_ironclad_hit_lasts():
    pad = Pad("ironclad", "6x Monitor")
    for code, faces, expected in [
        ("A1", (1, 5), "1 fire, 1 gun burst, 1 crew lost"),
        ("A2", (2, 4), "turns to starboard in her next move, cannot fire to starboard"),
        ("A3", (3,), "dead in the water"),
        ("A4", (4,), "steering jammed"),
        ("A5", (5,), "goes straight to the end of turn 2"),
        ("A6", (6, 5), "1 fire, no steam"),
    ]:
        pad.roll("ironclad", code, *faces)
        assert pad[code] == expected


def test_1_2_a_jam_is_rolled_for_once_in_each_turn():
    pad = Pad("ironclad", "Monitor")
    pad.roll("ironclad", "A1", 4)
    assert "🎲4 (needs 5+). Her steering stays jammed" in pad.end(4)
    pad.roll("ironclad-steering", "A1", 1)
    assert (pad.end(), pad["A1"]) == ("", "steering jammed")
    pad.end(5)
    assert pad["A1"] == "unharmed"
    assert "not jammed" in refusal(pad.roll, "ironclad-steering", "A1", 6)


def test_1_3_two_shafts_are_lost_one_at_a_time():
    pad = Pad("ironclad", "Tennessee shafts=2")
    assert (pad.roll("ironclad", "A1", 3).steam, pad["A1"]) == ("half", "half steam")
    assert (pad.roll("ironclad", "A1", 3).steam, pad["A1"]) == ("none", "dead in the water")


def test_1_4_timers_begin_with_the_next_turn():
    pad = Pad("ironclad", "Monitor; Virginia")
    pad.roll("ironclad", "A1", 6, 6, 2)
    pad.roll("ironclad", "A1", 6, 6, 5)
    pad.roll("ironclad", "A2", 5)
    pad.roll("ironclad", "A2", 2, 1)
    pad.end()
    assert "goes straight" in pad["A2"] and "turns to port" in pad["A2"]
    pad.end()
    assert (pad["A1"], pad["A2"]) == ("sinks at the end of turn 3, no steam", "cannot fire to port")
    assert "A1 Monitor sinks" in pad.end() and pad["A1"] == "sunk"


@pytest.mark.parametrize(("faces", "result"), [("5", "miss"), ("4,3", "saved"), ("4,4", "wound")])
def test_2_1_low_dice_hit_and_save(faces, result):
    assert rolled("viking", "melee=4 armor=3", faces)["result"] == result


def test_2_2_a_1_against_a_6_earns_a_free_attack_with_no_save():
    results = [rolled("viking", "4 3", faces)["result"] for faces in ("1,6,4", "2,6", "1,5")]
    assert results == ["raven", "wound", "wound"]
    assert chances("viking", "4 3", "result")["raven"] == Fraction(1, 36) * Fraction(4, 6)


def test_2_3_a_rune_changes_only_a_wound():
    results = [rolled("viking", "4 3 rune", faces)["result"] for faces in ("3,4", "3,3", "5")]
    assert results == ["raven", "saved", "miss"]


def test_2_4_morale_is_called_for_as_the_turn_ends():
    pad = Pad("viking", "Ragnar melee=5", "Bondi armor=2")
    pad.roll("viking", "Bondi", 1, 6, 5, actor="Ragnar")
    assert "B1" in pad.footnote
    assert pad.end() == "Test morale now: each friend within 6 inches of B1 Bondi."


def test_2_6_a_sheet_keeps_the_token_and_calls_for_morale_once():
    pad = Pad("viking", "Ragnar melee=5", "Bondi armor=2")
    pad.roll("viking", "Bondi", 5, 3, actor="Ragnar")
    pad.roll("viking", "Bondi", 1, 6, 5, actor="Ragnar")
    pad.end()
    assert (pad.end(), pad["B1"]) == ("", "melee 3, armor 2, 1 wound, 1 Raven Token")


def test_2_5_a_missed_free_attack_leaves_the_first_hit():
    assert rolled("viking", "4 3", "1,6,5")["result"] == "wound"
    assert rolled("viking", "4 6", "1,6,5")["result"] == "saved"
    assert rolled("viking", "4 3", "1,6,1")["result"] == "raven"


@pytest.mark.parametrize(
    ("wound", "left", "words"),
    [
        ("scratch head", "5 Action Dice", "A scratch"),
        ("deep-wound head", "5 Action Dice, 1 Bleed Token", "1 Bleed Token"),
        ("slow-kill head", "conceded", "is disabled"),
        ("slow-kill torso", "conceded", "trips"),
        ("slow-kill limb", "4 Action Dice, 1 Bleed Token", "forfeits 1 Action Die"),
    ],
)
def test_3_1_wounds(wound, left, words):
    pad = Pad("gladiator", "Flamma")
    assert words in pad.roll("gladiator", "A1", inputs=wound).tell()
    assert pad["A1"] == left


def test_3_2_each_token_tires_him_each_phase_and_never_comes_off():
    pad = Pad("gladiator", "Flamma")
    pad.roll("gladiator", "A1", 4, 2)
    pad.end()
    pad.roll("gladiator", "A1", 5, 6)
    pad.end(times=2)
    assert pad["A1"] == "5 Action Dice, 2 Bleed Tokens, Fatigue 5"
    assert "from 2" in refusal(pad.correct, "A1", "bleed=1")


def test_3_4_he_tires_only_as_the_turn_ends():
    pad = Pad("gladiator", "Flamma")
    pad.roll("gladiator", "A1", 4, 2)
    assert "Fatigue" not in pad["A1"]
    pad.end()
    assert pad["A1"].endswith("Fatigue 1")


def test_3_3_the_dice_for_a_wound():
    severities = [rolled("gladiator", "limb", face)["severity"] for face in "123456"]
    assert severities == [*["scratch"] * 3, "deep-wound", "deep-wound", "slow-kill"]
    places = [rolled("gladiator", "severity=scratch", face)["place"] for face in "123456"]
    assert places == ["head", "torso", "torso", "limb", "limb", "limb"]


@pytest.mark.parametrize(
    ("result", "lasting"),
    [
        ("fuel-leak", "fuel 34"),
        ("explodes", "destroyed"),
        ("engine", "no speed 3 or 4"),
        ("fabric", "no restricted manoeuvres"),
        ("struts", "no restricted manoeuvres"),
        ("weapon", "1 weapon"),
        ("observer", "observer killed"),
        ("pilot", "destroyed"),
    ],
)
def test_4_1_special_damage_lasts(result, lasting):
    pad = Pad("aircraft", "Camel")
    assert lasting not in pad["A1"]
    pad.roll("aircraft", "A1", inputs=f"result={result}")
    pad.end(times=4)
    assert lasting in pad["A1"]


def test_4_2_the_d10():
    faces = ["1", "2,5", "3", "4", "5,1", "6", "7", "8", "9", "10"]
    expected = "fuel-leak tank engine engine rudder fabric struts weapon observer pilot"
    assert " ".join(rolled("aircraft", "", each)["result"] for each in faces) == expected
    assert has(rolled("aircraft", "", "2,5"), fuel=6, destroyed=False)
    assert has(rolled("aircraft", "", "2,6"), fuel=0, destroyed=True)
    assert [rolled("aircraft", "rudder", face)["rudder"] for face in "34"] == ["left", "right"]


def test_4_3_a_section_is_critical_once_a_triangle_goes():
    assert chances("aircraft-strain", "airframe", "result")["breaks-up"] == Fraction(1, 3)
    pad = Pad("aircraft", "Camel engine-boxes=4 airframe-boxes=6")
    pad.correct("A1", "engine-hits=4")
    assert "not critical" in refusal(pad.roll, "aircraft-strain", "A1", 5, inputs="engine")
    pad.correct("A1", "engine-hits=+1")
    assert "engine 0□ 1△ (critical)" in pad["A1"]
    assert pad.roll("aircraft-strain", "A1", 4).result == "holds"
    assert pad.roll("aircraft-strain", "A1", 5).result == "seizes" and "engine seized" in pad["A1"]
    pad.correct("A1", "airframe-hits=7")
    pad.roll("aircraft-strain", "A1", 6, inputs="airframe")
    assert pad["A1"] == "destroyed"


def test_4_4_a_jam_holds_for_two_turns_and_a_new_one_replaces_it():
    pad = Pad("aircraft", "Camel")
    pad.roll("aircraft", "A1", 5, 1)
    pad.end()
    assert "must turn left to the end of turn 3" in pad["A1"]
    pad.roll("aircraft", "A1", 5, 2)
    pad.end(times=2)
    assert "must turn right to the end of turn 4" in pad["A1"]
    assert "comes free" in pad.end() and "must turn" not in pad["A1"]


def test_5_1_the_vehicle_table():
    effects = [rolled("vehicle", "side", face)["effect"] for face in "123456"]
    assert effects == ["stunned", "stunned", "weapon", "weapon", "immobilised", "destroyed"]
    assert "each takes a hit" in cli.resolve("criticals.vehicle", "side", "6", as_json=False)


def test_5_2_the_front_keeps_the_lower_die_and_the_rear_the_higher():
    front, rear = (chances("vehicle", f"facing={each}", "effect") for each in ("front", "rear"))
    assert (front["stunned"], front["destroyed"]) == (Fraction(5, 9), Fraction(1, 36))
    assert (rear["stunned"], rear["destroyed"]) == (Fraction(1, 9), Fraction(11, 36))


@pytest.mark.parametrize(
    ("already", "face", "effect"),
    [
        ("stunned", "1", "weapon"),
        ("stunned,weapon", "2", "immobilised"),
        ("weapon", "1", "stunned"),
        ("immobilised", "5", "destroyed"),
        ("destroyed", "6", "destroyed"),
    ],
)
def test_5_3_a_repeat_steps_up(already, face, effect):
    assert rolled("vehicle", f"facing=side already={already}", face)["effect"] == effect


def test_5_4_the_turn_is_forgotten_and_its_damage_is_not():
    pad = Pad("vehicle", "Sherman weapons=2")
    effects = [pad.roll("vehicle", "A1", 1, inputs="side").effect for _ in range(3)]
    assert effects == ["stunned", "weapon", "immobilised"]
    pad.end()
    assert pad["A1"] == "1 weapon, stunned (−2 next activation), immobilised"
    pad.end()
    assert pad["A1"] == "1 weapon, immobilised"
    assert pad.roll("vehicle", "A1", 1, inputs="side").effect == "stunned"


def test_6_1_each_card():
    nothing = {"shooting": 0, "speed": 0, "hull": 0, "captain": 0, "sunk": False}
    effects = {"A": {"shooting": 2}, "K": {"shooting": 1}, "Q": {"speed": 1}, "J": {"speed": 1}}
    effects |= {"3": {"captain": 1}} | {str(n): {"hull": n} for n in range(4, 11)}
    for card, effect in effects.items():
        assert has(rolled("warship", f"card={card}"), **nothing | effect), card
    assert has(rolled("warship", "card=2", "4,5"), shooting=1, sunk=False)
    assert has(rolled("warship", "card=2", "4,6"), shooting=0, sunk=True)
    assert chances("warship", "", "sunk")[True] == Fraction(1, 78)


def test_6_2_no_card_comes_back_until_the_deck_is_empty():
    pad, drawn = Pad("warship", "Hood hull=999"), []
    for left in range(52, 0, -1):
        assert pad.footnote.startswith(f"The deck has {left} card")
        faces = [1] * (left > 1) + [1, 1] * (44 < left <= 48)
        drawn.append(pad.roll("warship", "A1", *faces).card)
    assert set(Counter(drawn).values()) == {4} and len(set(drawn)) == 13
    assert "shuffled" in pad.told and pad.footnote == "The deck has 52 cards left."


def test_6_3_hits_add_up():
    pad = Pad("warship", "Hood hull=12 captain=1 shooting=6 speed=5")
    for card in ("A", "K", "Q", "J", "3", "3", "9"):
        pad.roll("warship", "A1", inputs=f"card={card}")
    assert pad["A1"] == "hull 3, shooting 9, speed 7, 0 Captain Points"
    pad.roll("warship", "A1", inputs="card=4")
    assert pad["A1"] == "sunk"


@pytest.mark.parametrize(
    ("inputs", "effect", "amount"),
    [
        *((f"{mount} penetrated", "disabled", 0) for mount in ("turret", "barbette", "casemate")),
        ("turret", "none", 0),
        ("casemate he", "silenced", 5),
        ("turret he penetrated", "disabled", 0),
        ("gun", "disabled", 0),
        *((part, "slowed", 3) for part in ("bow", "funnel", "uptakes", "mast")),
        ("engines", "halved", 0),
        ("engines engine-hits=1", "stopped", 0),
        ("conning-tower penetrated", "no-steering", 3),
        ("aft-deck penetrated", "no-steering", 3),
        ("conning-tower he", "none", 0),
    ],
)
def test_7_1_each_place(inputs, effect, amount):
    got = rolled("predreadnought", inputs)
    assert (got["effect"], got["knots"] + got["moves"]) == (effect, amount)


def test_7_2_knots_come_off_once_a_cause_and_then_are_halved():
    pad, speeds = Pad("predreadnought", "Mikasa speed=18"), []
    for part in ("engines", "funnel", "uptakes", "bow", "mast", "engines"):
        pad.roll("predreadnought", "A1", inputs=part)
        speeds.append(pad["A1"].split()[0])
    assert speeds == ["9", "7.5", "7.5", "6", "4.5", "stopped"]


def test_7_3_both_timers():
    pad = Pad("predreadnought", "Mikasa turrets=2 casemates=1")
    for hit in ("turret he", "conning-tower penetrated", "casemate he", "casemate penetrated"):
        pad.roll("predreadnought", "A1", inputs=hit)
    pad.end()
    for hit in ("barbette he", "aft-deck penetrated"):
        pad.roll("predreadnought", "A1", inputs=hit)
    pad.end(times=3)
    assert pad["A1"] == (
        "18 knots, 2 turrets (2 silent to the end of turn 6, 7), 0 casemates, 12 guns, "
        "cannot steer to the end of turn 5"
    )
    assert pad.end() == "A1 Mikasa can steer again."
    assert pad.end() == pad.end() == "A1 Mikasa has 1 turret back in action."
    assert pad["A1"] == "18 knots, 2 turrets, 0 casemates, 12 guns"


def test_7_4_the_d12():
    assert " ".join(rolled("predreadnought", "", str(n))["result"] for n in range(1, 13)) == (
        "turret turret casemate casemate gun bow funnel mast engines conning-tower aft-deck nothing"
    )


@pytest.mark.parametrize(
    ("system", "starts"),
    [
        ("viking", "melee 3, armor 3"),
        ("gladiator", "5 Action Dice"),
        ("aircraft", "fuel 40, 2 weapons, airframe 10□ 3△, engine 4□ 2△"),
        ("vehicle", "1 weapon"),
        ("warship", "hull 30, shooting 7, speed 7, 3 Captain Points"),
        ("predreadnought", "18 knots, 2 turrets, 12 casemates, 12 guns"),
    ],
)
def test_8_1_starting_figures(system, starts):
    assert Pad(system, "New")["A1"] == starts


def test_a_replaced_table_is_a_different_die():
    data = standard_tables().model_dump()
    data["aircraft"] |= {"results": ["pilot", "fuel-leak"], "leak": 9}
    special = CRITICALS.procedures["criticals.aircraft"]
    dice = Dice(Given([2]))
    assert special(read_inputs(special.inputs, ""), Tables.model_validate(data), dice).fuel == 9
    assert dice.rolls[0].sides == 2
