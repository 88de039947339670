"""An attack at a table: what is asked, what is refused, and what is marked."""

from fractions import Fraction
from random import Random

import pytest

from rules.dice.sources import Fresh, Given
from rules.sheets import attack_rolls, attacks
from rules.sheets.attacks import Ask, Attack, Plan
from rules.sheets.sheet import all_sheet_rules
from tests.rules.sheets.pad import Pad, refusal


def said(who, target, *weapon, count=None, **answers):
    answers = {name.replace("_", "-"): value for name, value in answers.items()}
    ships = tuple(who.split())
    return Attack(attackers=ships, target=target, weapon=weapon, count=count, answers=answers)


def asked(pad, attack):
    ask = attacks.settle(pad.sheet, attack)
    assert isinstance(ask, Ask)
    return ask.text, [each.label for each in ask.choices]


def roll(pad, attack, *faces):
    plan, given = attacks.settle(pad.sheet, attack), Given(faces)
    assert isinstance(plan, Plan), plan
    rolled = attack_rolls.roll(pad.sheet, plan, given)
    given.finish()
    pad.sheet = rolled.change.sheet
    return rolled


@pytest.fixture
def pad():
    return Pad("manowar", "greatship; 3x wargalley", 'galleon "Merle"; 3x buccaneer')


def test_a_ship_is_asked_only_about_what_she_has(pad):
    assert asked(pad, said("A1", "B1", "fire"))[1] == ["Port 3", "Starboard 3", "Fore 2", "Aft 2"]
    assert asked(pad, said("A1", "B1", "broadside"))[1] == ["Close 3″", "Medium 6″", "Long 9″"]
    assert asked(pad, said("A2 A3 A4", "B1"))[1] == ["Fore 3", "Ram", "Board"]


def test_what_cannot_be_true_is_asked_about(pad):
    assert "no 6 guns" in asked(pad, said("A2", "B1", "fire", count=6, range="3"))[0]
    assert "up to 9″" in asked(pad, said("A1", "B1", "port", range="9.5"))[0]
    assert "cannot use “ram”" in asked(pad, said("A1", "B1", "ram"))[0]
    assert "same side" in asked(pad, said("A1", "A2", "port"))[0]
    assert "over 3″" in asked(pad, said("B2", "A1", "fire", range="close"))[0]
    pad.correct("A3", "sunk")
    text, choices = asked(pad, said("A2 A3 A4", "B1", "fire", range="3"))
    assert "out of the game" in text and choices == ["A2 and A4"]
    assert "out of the game" in asked(pad, said("B1", "A3", "port"))[0]
    pad.correct("A2", "crew=0")
    assert "nothing to attack" in refusal(attacks.settle, pad.sheet, said("A2", "B1"))


def test_a_squadron_throws_one_handful_and_each_battery_fires_once_a_turn(pad):
    fire = said("A2 A3 A4", "B1", "fire", range="5")
    rolled = roll(pad, fire, 1, 1, 1)
    assert rolled.headline == "A miss: B1 Merle is unharmed."
    assert rolled.account == "A2-A4 fire 3 cannon at B1 Merle (medium 6″, aim high)"
    assert "done that already" in asked(pad, fire)[0]
    pad.end()
    assert isinstance(attacks.settle(pad.sheet, fire), Plan)


def test_the_odds_of_a_volley_are_those_of_the_whole_rule(pad):
    plan = attacks.settle(pad.sheet, said("A1", "B1", "port", range="close", aim="low"))
    [struck] = attack_rolls.roll(pad.sheet, plan, Fresh(Random(1))).blows
    whole = pad.sheet.sheet_rules.ruleset.procedures[struck.procedure]
    harmed = whole.odds(struck.inputs, pad.sheet.book()).of(lambda salvo: salvo.damage > 0)
    assert attack_rolls.chances(pad.sheet, plan).effects == [("damages her", harmed)]


def test_rammers_hold_off_once_the_target_has_sunk():
    pad = Pad("ancient", "2x trireme", 'trireme "Tanit"')
    ram = said("A1 A2", "B1", "ram")
    odds = attack_rolls.chances(pad.sheet, attacks.settle(pad.sheet, ram))
    assert dict(odds.effects) == {"sinks her": Fraction(1, 3), "stops her": Fraction(1, 3)}
    assert roll(pad, ram, 5).headline == "B1 Tanit sinks!"
    assert attacks.acted(pad.sheet.open()) == {"A1"}


def test_a_galley_boarded_by_two_strikes_back_once_and_falls_to_either():
    pad = Pad("ancient", "2x trireme", "trireme")
    roll(pad, said("A1 A2", "B1", "board"), 4, 4)
    pad.correct("A2", "crew=15")
    pad.correct("B1", "crew=9")
    roll(pad, said("A1 A2", "B1", "board"), 4, 3, 4)
    assert [pad.record(code).crew for code in ("A1", "A2", "B1")] == [20, 12, 0]
    assert pad.record("B1").fate == "taken"


def test_two_medieval_boarders_make_one_roll_with_two_more_casualties():
    pad = Pad("medieval", "cog", "2x cog")
    crew = pad.record("A1").crew
    roll(pad, said("B1 B2", "A1", "board"), 3, 1)
    assert pad.record("A1").crew == crew - 5


@pytest.mark.parametrize("game", all_sheet_rules())
def test_any_choices_that_are_offered_lead_to_odds_and_a_roll(game):
    example, chance = all_sheet_rules()[game].example, Random(0)
    pad, rolls = Pad(game, example, example), 0
    while rolls < 25 and len({each.side for each in pad.sheet.open().table.in_play()}) == 2:
        step = attacks.settle(pad.sheet, Attack())
        while isinstance(step, Ask):
            attack = chance.choice(step.choices).attack
            try:
                step = attacks.settle(pad.sheet, attack)
            except attacks.Refusal as refused:
                assert "nothing to attack" in str(refused)
                step = attacks.settle(pad.sheet, Attack())
        assert all(0 <= p <= 1 for _, p in attack_rolls.chances(pad.sheet, step).effects)
        rolled = attack_rolls.roll(pad.sheet, step, Fresh(chance))
        assert rolled.headline and "{" not in rolled.change.title
        pad.sheet, rolls = rolled.change.sheet, rolls + 1
    assert rolls


def test_every_weapon_of_every_class_can_be_fired_at_every_range():
    book = Pad("manowar", "greatship").sheet.book()
    for kind, template in book.classes.items():
        pad, fired = Pad("manowar", f"3x {kind}", "greatship"), set()
        play = pad.sheet.open()
        ships = [play.table.ships[code] for code in ("A1", "A2", "A3")]
        for key in attacks.arms(pad.sheet.sheet_rules, play, ships, play.table.ships["B1"]):
            step = attacks.settle(pad.sheet, said("A1 A2 A3", "B1", key))
            for attack in (
                [e.attack for e in step.choices] if isinstance(step, Ask) else [step.attack]
            ):
                plan = attacks.settle(pad.sheet, attack)
                assert attack_rolls.chances(pad.sheet, plan).effects
                fired.add(attack_rolls.roll(pad.sheet, plan, Fresh(Random(0))).account)
        for mounting in template.batteries.values():
            assert any(mounting.weapon in each for each in fired), kind


def test_a_ship_that_lies_awash_is_fired_at_only_within_six_inches():
    pad = Pad("manowar", "greatship", "nautilus")
    assert asked(pad, said("A1", "B1", "port"))[1] == ["Close 3″", "Medium 6″"]
    assert "up to 6″" in asked(pad, said("A1", "B1", "port", range="7"))[0]


def test_a_galley_with_no_crew_can_only_ram_and_swipe():
    pad = Pad("ancient", "trireme", "trireme")
    pad.correct("A1", "crew=0")
    assert asked(pad, said("A1", "B1"))[1] == ["Ram", "Oar swipe"]
