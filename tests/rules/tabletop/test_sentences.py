"""One typed sentence on a sheet: what it rolls, what it asks, and what it refuses."""

from contextlib import suppress
from functools import cache
from random import Random

import pytest

from rules.dice.sources import Given
from rules.errors import Refusal
from rules.sheets import attack_rolls, attacks
from rules.sheets.attacks import Attack, Plan
from rules.tabletop.request import Request
from rules.tabletop.sentences.reading import read
from rules.tabletop.sentences.words import vocabulary
from tests.rules.sheets.pad import Pad, refusal
from tests.sampling import seeds

FLEETS = {
    "manowar": ('greatship "Hammer"; 3x wargalley', 'galleon "Merle"; 3x corsair'),
    "ancient": ("quinquereme with stone thrower; 2x trireme", "quinquereme; 2x trireme"),
    "medieval": ("dromon with greek fire; 2x longship", "3x cog"),
    "trierarch": ("3x rammers; boarders", "3x rammers; boarders"),
    "manowar weapons": ("nautilus; hellhammer; death fortress; bigchukka; eagleship", "galleon"),
    "vehicle": ("Sherman", "Tiger"),
    "predreadnought": ("Mikasa", "Orel"),
}


@cache
def sheet(game):
    return Pad(game.split()[0], *FLEETS[game]).sheet


def said(game, text, side="A", **options):
    return read(sheet(game), Request(typed=text, **options), side)


def settled(game, text, **options):
    return attacks.settle(sheet(game), said(game, text, **options))


def brief(plan):
    """Who, with what, at whom, and every answer that is not its question's default."""
    defaults = {each.name: each.default for each in attacks.questions_of(plan.armed)}
    answers = (f"{n}={a.value}" for n, a in plan.answers.items() if a.value != defaults[n])
    guns = sum(each.weapon.count for each in plan.armed) or ""
    weapon = f"{plan.armed[0].weapon.key}{guns}"
    return " ".join([*plan.attack.attackers, weapon, plan.attack.target, *answers])


@pytest.mark.parametrize(
    "text",
    [
        "A1 fires her starboard broadside at B1 range 7 low",
        "a1 stbd b1 7 lo",
        "A1/B1/starboard/long/hull",
        "Hammer gives Merle the right-hand guns at 6½ inches, aiming for the waterline",
        'ok, my greatship fires to starboard on his galleon from 8.5", low!',
        "Merle is shot at by Hammer's starboard battery, long range (7in), low",
        "fire low at the galleon with A1, starbord, at 9",
        "target: B1, firer: A1, weapon: starboard, range: seven, aim: low",
        "a one moves 2 ahead and fires starboard at b one, long, low",
        "Ａ１ -> Ｂ１ starboard long low",
    ],
)
def test_one_attack_in_many_voices(text):
    assert brief(settled("manowar", text)) == "A1 starboard3 B1 range=long aim=low"


@pytest.mark.parametrize(
    ("game", "text", "meant"),
    [
        ("manowar", "A2-4 shoot Merle, short", "A2 A3 A4 fore3 B1 range=close"),
        ("manowar", "the three galleys fire on B2 at 4", "A2 A3 A4 fore3 B2 range=medium"),
        ("manowar", "A2, 4 fire at B2 4", "A2 A4 fore2 B2 range=medium"),
        ("manowar", "A1, 2 port guns at B2, 3", "A1 port2 B2 range=close"),
        ("manowar", "A1 port at B2 close 2", "A1 port3 B2 range=close"),
        ("manowar", "A1's stern chasers at B3 point blank", "A1 aft2 B3 range=close"),
        ("manowar", "A1 fires port into Merle's stern at 1", "A1 port3 B1 range=close"),
        ("manowar", "B2 with B3 board the greatship over her stern", "B2 B3 board A1 part=stern"),
        ("manowar", "A1 prt B2 just over 6 inches, aim down", "A1 port3 B2 range=long aim=low"),
        ("manowar", "A1 aft B2 under 3", "A1 aft2 B2 range=close"),
        ("ancient", "my quinquereme rams theirs, B2 (I'm side A)", "A1 ram B2"),
        ("ancient", "we are B: our quinquereme rams A2", "B1 ram A2"),
        (
            "manowar",
            "A1 aft at B2, no wait B3, high sorry low, 2",
            "A1 aft2 B3 range=close aim=low",
        ),
        ("ancient", "their five rams my five", "B1 ram A1"),
        ("ancient", "my two triremes ram the five", "A2 A3 ram B1"),
        ("medieval", "A1 uses greek frie on B2", "A1 siphon B2"),
        ("medieval", "gf on B2", "A1 siphon B2"),
        ("manowar", "ram B4 with A3", "A3 ram B4"),
        ("manowar", "my second wargalley raams the 3rd corsair", "A3 ram B4"),
        ("manowar", "the first wargalley rams B4", "A2 ram B4"),
        ("manowar", "wargalley no. 4 rams B4", "A4 ram B4"),
        (
            "manowar",
            "B2 eats A1's aft guns at 2, below the waterline",
            "A1 aft2 B2 range=close aim=low",
        ),
        ("ancient", "B's quinquereme rams side A's quin broadside", "B1 ram A1"),
        ("ancient", "A3 against B2, prow to prow", "A3 ram B2 bow-to-bow=yes"),
        ("medieval", "A2 boards B1, A3 helps", "A2 A3 board B1"),
        ("trierarch", "A1 ramms B2", "A1 fight B2 charged=yes"),
        ("manowar", "A3 rams B4 full tilt from 4 inches, fingers crossed", "A3 ram B4"),
        ("manowar", "knock a mast off B2, A1 aft guns, long", "A1 aft2 B2 range=long"),
        ("manowar", "Ann's A3 rams the Bretonnian galleon", "A3 ram B1"),
        ("trierarch", "A4 fights B2, no overlaps either side", "A4 fight B2"),
        ("manowar", "A1 broadside on B2 at 2", "A1 port3 B2 range=close"),
        ("manowar weapons", "A1 torps B1 at 4", "A1 fore-torpedo2 B1 range=medium"),
        ("manowar weapons", "A2 fires the big gun at B1, 11", "A2 fore-great-gun1 B1 range=long"),
        ("manowar weapons", "A3 sets B1 on fire", "A3 fore-dragon-fire2 B1 range=close"),
        ("manowar weapons", "A4 fires her bigchukka at B1 8", "A4 fore-bigchukka1 B1 range=long"),
        ("manowar weapons", "A5 fore bolts at B1, 12", "A5 fore-bolt-thrower2 B1 range=long"),
        ("ancient", "B2 rams my flagship, the quinquereme", "B2 ram A1"),
        ("medieval", "A2 rams B1 right in the stern", "A2 ram B1 part=stern"),
        ("medieval", "A2 rams B1 on the right", "A2 ram B1 part=starboard"),
        ("medieval", "A1 greek fire at B3, range 0", "A1 siphon B3"),
        ("ancient", "A2 rams the quinquereme amidships", "A2 ram B1"),
        ("ancient", "B2 rams A3 head-on", "B2 ram A3 bow-to-bow=yes"),
        ("ancient", "A2 shears B2's oars", "A2 swipe B2"),
        ("ancient", "A2 fires arrows at B2 at 1", "A2 missiles B2 range=1"),
        ("ancient", "A2 shoots fire arrows at B2 at 1", "A2 missiles B2 range=1 fire=yes"),
        ("ancient", "A1 hurls a rock at B3, 1.5in", "A1 artillery B3 range=2"),
        ("ancient", "marines on A3 board B3", "A3 grapple B3"),
        ("medieval", "A2 rams B1 to port, attack speed", "A2 ram B1 part=port attack-speed=yes"),
        ("medieval", "A3 rams B2 in the bows", "A3 ram B2 part=bow"),
        ("medieval", "B2 bows A3 1", "B2 bows A3 range=close"),
        ("medieval", "greek fire on B3", "A1 siphon B3"),
        ("medieval", "A2 boards B1, helped by A3", "A2 A3 board B1"),
        ("medieval", "B1 drops stones on A2's stern", "B1 rocks A2 part=stern"),
        ("trierarch", "A1 charges B2", "A1 fight B2 charged=yes"),
        ("trierarch", "A4 fights B2, A3 overlapping", "A4 fight B2 defender-overlaps=1"),
        ("trierarch", "A4 fights B2, B3 overlapping", "A4 fight B2 attacker-overlaps=1"),
        ("trierarch", "A4 v B2, B2 is overlapped twice", "A4 fight B2 defender-overlaps=2"),
        ("trierarch", "B4 v A1, overlap for me", "B4 fight A1 attacker-overlaps=1"),
        ("trierarch", "A4 boards B1 with A2 on its flank", "A4 fight B1 defender-flanked=1"),
        ("trierarch", "B3 into A1", "B3 fight A1 charged=yes"),
        ("ancient", "A3 straight into B2", "A3 ram B2"),
        ("medieval", "A1 sprays fire over B3", "A1 siphon B3"),
        ("manowar", "B2 rakes A1 from the stern w port guns, 2", "B2 port3 A1 range=close"),
        ("manowar", "A1 lets B2 have it, port, 2", "A1 port3 B2 range=close"),
        ("vehicle", "Sherman hits the Tiger in the rear", "A1 hit B1 facing=rear"),
        ("medieval", "A1 sets B2 on fire", "A1 siphon B2"),
        ("vehicle", "Tiger hit, front", "hit B1 facing=front"),
        ("vehicle", "Tiger, side", "hit B1 facing=side"),
        (
            "predreadnought",
            "Orel hit by Mikasa, AP, penetrates",
            "A1 hit B1 shell=ap penetrated=yes",
        ),
    ],
)
def test_a_sentence_is_read_as_meant(game, text, meant):
    assert brief(settled(game, text)) == meant


@pytest.mark.parametrize(
    ("game", "text", "choices"),
    [
        ("manowar", "A1 shoots B2", ["Port 3", "Starboard 3", "Fore 2", "Aft 2"]),
        ("manowar", "A1 port 3 at B2", ["Close 3″", "Medium 6″", "Long 9″"]),
        ("manowar", "A1 moves 5 and fires port at B2", ["Close 3″", "Medium 6″", "Long 9″"]),
        ("manowar", "A1 turns to port and fires at B2, 3", ["Port", "Starboard", "Fore", "Aft"]),
        ("manowar", "Right, A2 boards B2", ["On her bow", "On her side", "On her stern"]),
        ("medieval", "A1 greek fire at B3, 2 inches", ["They touch"]),
        ("trierarch", "A1 rams B2 in the flank", ["None", "B2 has 1", "B2 has 2", "B2 has 3"]),
        ("manowar", "a wargalley rams B1", ["A2", "A3", "A4"]),
        ("manowar", "wargalley 2 rams B1", ["A2", "A3"]),
        ("ancient", "quinquereme rams a trireme", ["A1", "B1"]),
        ("manowar", "A2 rams a corsair", ["B2", "B3", "B4"]),
        ("manowar", "A2 fires 6 guns at B1 at 3", ["Fore 1"]),
        ("ancient", "A2 and B2 ram each other", ["A2", "B2"]),
        ("ancient", "A2 and A3 fire arrows at B2, 1", ["No", "Fire arrows"]),
        ("ancient", "A2 rams B2 bow on", ["No", "Bow to bow"]),
        ("medieval", "A1 shoots fire arrows at B1, 3", ["Go on without"]),
        ("medieval", "A2 rams B1 in the side", ["Bow", "Stern", "Port", "Starboard"]),
    ],
)
def test_only_what_is_unknown_is_asked(game, text, choices):
    labels = [each.label for each in settled(game, text).choices]
    assert [label[: len(start)] for label, start in zip(labels, choices, strict=True)] == choices


def test_a_melee_that_the_sheet_has_no_grapple_for_is_asked_about_and_then_ties_them():
    ask = settled("ancient", "A2 boards B2, already grappled")
    assert "not grappled to B2" in ask.text
    plan = attacks.settle(sheet("ancient"), ask.choices[0].attack)
    rolled = attack_rolls.roll(sheet("ancient"), plan, Given([1, 1]))
    assert "fights B2" in rolled.account and "grappled to B2" in rolled.change.lines[-1]


def test_an_account_keeps_the_capital_of_a_code():
    plan = settled("trierarch", "A4 fights B2, A3 overlapping")
    assert "(B2 is overlapped once)" in attack_rolls.account(sheet("trierarch").open(), plan)


@pytest.mark.parametrize(
    ("game", "text", "meant"),
    [
        ("manowar", "A2 rams B1, A3 B2; A4 B3", ["A2 ram B1", "A3 ram B2", "A4 ram B3"]),
        ("manowar", "A2 rams and boards B2", ["A2 ram B2", "A2 board B2"]),
        ("manowar", "A2 rams B2, then A3 rams her", ["A2 ram B2", "A3 ram B2"]),
        ("manowar", "A2 rams B2 and B2 boards", ["A2 ram B2", "B2 board A2"]),
        (
            "manowar",
            "A1 port at B2 and aft B3, both close",
            ["A1 port B2 close", "A1 aft B3 close"],
        ),
        ("manowar", "A1: B2 port close, B3 aft long", ["A1 port B2 close", "A1 aft B3 long"]),
        ("manowar", "A1 takes B1's broadside and fires back", ["B1 broadside A1", "A1 fire B1"]),
        ("manowar", "A1 fires aft at B1, B1 replies", ["A1 fire aft B1", "B1 fire A1"]),
        ("manowar", "A2 shoots B2, who boards", ["A2 fire B2", "B2 board A2"]),
        ("manowar", "B2 is rammed by A2 and boards", ["A2 ram B2", "B2 board A2"]),
        ("manowar", "B2 is rammed by A2 and boarded", ["A2 ram B2", "A2 board B2"]),
        ("ancient", "A2 shoots B2 and gets shot", ["A2 fire B2", "B2 fire A2"]),
        ("ancient", "A2 rams B2 and B2 rams her back", ["A2 ram B2", "B2 ram A2"]),
        ("ancient", "A2 shoots B2 and shoots again", ["A2 fire B2", "A2 fire B2"]),
        ("ancient", "A2 shoots back at B2", ["A2 fire B2"]),
        ("medieval", "A2 grapples B1 before boarding", ["A2 grapple B1", "A2 board B1"]),
        ("medieval", "A2 grapples and boards B1", ["A2 grapple B1", "A2 board B1"]),
    ],
)
def test_each_attack_of_a_sentence_follows_the_last(game, text, meant):
    attack, chain = said(game, text), []
    while attack:
        parts = (*attack.attackers, *attack.weapon, attack.target, *attack.answers.values())
        attack, chain = attack.then, [*chain, " ".join(parts)]
    assert chain == meant


def test_the_ship_that_is_named_alone_cuts_her_own_grapples():
    assert "A2 has no grapple to cut" in refusal(said, "medieval", "cut the lines on A2")
    assert "cannot use “cut” on B1" in settled("medieval", "A2 chops B1's grapples off").text


def test_what_they_cannot_do_is_said_before_anything_is_asked():
    assert "cannot use “siphon”" in settled("medieval", "A2 burns B1 with greek fire").text
    assert "cannot use “flames”" in settled("medieval", "A2 torches B1").text
    assert "cannot use “fire”" in settled("trierarch", "A1 and A2 shoot B1").text


def test_nobody_is_asked_for_where_no_ship_has_the_weapon():
    assert "no ship can use “siphon” on A1" in refusal(said, "medieval", "torch A1 with greek fire")


@pytest.mark.parametrize("rest", ["then A3 rams B3", "and A3 rams B3", "gleefully"])
def test_two_ships_that_meet_are_both_kept_when_words_are_left_out(rest):
    ask = settled("medieval", f"melee between A2 and B1, {rest}")
    assert f"I left out “{rest}”" in ask.text
    pairs = [(each.attack.attackers, each.attack.target) for each in ask.choices]
    assert pairs == [(("A2",), "B1"), (("B1",), "A2")]


def test_my_means_the_players_own_side():
    assert said("ancient", "my quinquereme rams his quinquereme", "B").attackers == ("B1",)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("A2 gleefully rams B1", "gleefully"),
        ("A2 rams B1, then A3 might not board her", "then A3 might not board her"),
        ("A2 rams B1 with 2 crew", "2 crew"),
    ],
)
def test_words_that_are_left_out_are_shown_before_anything_is_rolled(text, left):
    ask = settled("manowar", text)
    assert f"I left out “{left}”" in ask.text
    assert brief(attacks.settle(sheet("manowar"), ask.choices[0].attack)) == "A2 ram B1"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("A2 fires at B1, range band 2", "cannot read “#”"),
        ("B1 lowers her sails", "cannot read “lowers”"),
        ("B1 loses a mast", "cannot read “loses”"),
        ("A2 backs away from B1", "cannot read “backs away”"),
        ("A2 does not mend her oars", "cannot read “not”"),
        ("A2 tries to refloat", "no roll for that"),
        ("A2 does not ram B1", "what “not” goes with"),
        ("A2 rams B1 unless she turns", "cannot read “unless”"),
        ("what if A2 rams B1", "/odds"),
        ("A2 holds fire on B1", "cannot read “holds”"),
        ("A2 fires at B1 at 20 cm", "cannot read “cm”"),
        ("A2 fires at B1 at 5 +1", "cannot read “+1”"),
        ("A2 fires at B1 close, 8 inches", "both “close” and “8”"),
        ("A1 fires 1 at B1", "Write “1 guns” or “range 1”"),
        ("A2 fires at B1 and B2", "one target"),
        ("A2 fires at B1 at 3 with a -1", "cannot read “-1”"),
        ("A2 hits B1 on 4", "cannot read “4”"),
        ("A2 is 3 inches from B1", "Say who does what"),
        ("B1 takes 2 hits from A2", "cannot read “2”"),
        ("A7 fires at B1", "no ship A7 on this sheet"),
        ("A2 fires raking at B1 at 4", "no rule for raking"),
    ],
)
def test_a_sentence_that_could_be_misread_is_refused(text, why):
    assert why in refusal(said, "manowar", text)


@pytest.mark.parametrize(
    ("game", "text", "aimed"),
    [
        ("manowar", "Merle runs aground", ("aground", "", "B1")),
        ("manowar", "fire check on B2", ("fire", "", "B2")),
        ("manowar", "B1 critical gun deck", ("critical gun deck", "", "B1")),
        ("manowar", "A1 boards B1 grapeshot 2", ("board grapeshot 2", "A1", "B1")),
        ("ancient", "B2 fights the fire", ("ancient.fight-fire", "", "B2")),
        ("ancient", "douse the flames on A3", ("ancient.fight-fire", "", "A3")),
        ("manowar", "Merle patches up her hull", ("manowar.repair", "", "B1")),
        ("manowar", "A2 stays put and repairs instead", ("manowar.repair", "", "A2")),
        ("manowar", "A2 is putting out fires", ("manowar.blaze", "", "A2")),
        ("medieval", "morale test for B3", ("morale", "", "B3")),
        ("medieval", "A2 collides with B1", ("collision", "A2", "B1")),
        # These name no ship, and so mark nothing.
        ("manowar", "cannon 6 galleon", ("cannon 6 galleon", "", "")),
        ("ancient", "ram trireme quinquereme", ("ram trireme quinquereme", "", "")),
    ],
)
def test_any_other_rule_takes_its_ships_from_the_sentence(game, text, aimed):
    request = said(game, text)
    assert (request.typed, request.actor, request.target) == aimed


def test_the_ships_may_be_given_as_options():
    plan = settled("manowar", "cannon 6", actor="A2-A4", target="B1")
    assert brief(plan) == "A2 A3 A4 fore3 B1 range=medium"
    assert brief(settled("manowar", "aft guns on B2, 1", actor="A1")) == "A1 aft2 B2 range=close"
    for text in ("fire", "cannon 6"):
        assert settled("manowar", text, actor="A1", target="B1").name == "weapon"
    assert isinstance(said("manowar", "cannon 6", actor="A2", target="B1"), Request)


def test_fire_arrows_are_not_greek_fire():
    attack = said("medieval", "fire arrows 3", actor="A1", target="B1")
    assert (attack.weapon, attack.answers) == (("arrows",), {"fire": "yes", "range": "3"})


def test_dice_may_be_in_the_sentence():
    assert said("manowar", "A2 fires at B1 range 3, rolled a 4 and a 2").faces == (4, 2)


def test_a_range_of_ships_passes_over_one_that_has_sunk():
    pad = Pad("manowar", *FLEETS["manowar"])
    pad.correct("A3", "sunk")
    assert read(pad.sheet, Request(typed="A2-A4 ram B1")).attackers == ("A2", "A4")
    ask = attacks.settle(pad.sheet, read(pad.sheet, Request(typed="A3 rams B1")))
    assert "out of the game" in ask.text


@pytest.mark.parametrize("game", FLEETS)
def test_any_words_are_read_or_refused_and_no_ship_attacks_herself(game):
    random, plans = Random(23), 0
    odd = ["A1", "A2", "B1", "B2", "A1-A3", "B1's", "2", "0", "4.5", '3"', ",", "-", "+1", "é²"]
    classes = ["galleon", "triremes", "cog", "boarders", "flagship", "9" * 30, "a", "b"]
    words = [*vocabulary(game), *(odd + classes) * 20]
    for _ in seeds(40, 150):
        parts = random.choice(("A1 attacks B1", "A2 rams B2", "A2 shoots B1 at 1", "")).split()
        for word in random.choices(words, k=random.randint(1, 4)):
            parts.insert(random.randint(0, len(parts)), word)
        with suppress(Refusal):
            attack = said(game, text := " ".join(parts))
            plan = attacks.settle(sheet(game), attack) if isinstance(attack, Attack) else None
            if isinstance(plan, Plan):
                plans += bool(attack_rolls.account(sheet(game).open(), plan))
                assert plan.attack.target not in plan.attack.attackers, text
    assert plans or game in ("vehicle", "predreadnought")
