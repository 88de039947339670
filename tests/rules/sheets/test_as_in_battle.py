"""Where a ship's fittings matter, the same dice mark a sheet as they do a battle."""

import pytest

from rules.sheets import opening
from tests.rules.games.ancient.fleet import galleys
from tests.rules.sheets.pad import Pad, refusal
from tests.rules.table import sea, ship_class
from tests.rules.tabletop.hurried import go_on, resolve

QUIET = "all hold; all hold fire"


def on_a_sheet(battle):
    pad, ships = Pad(battle.ruleset.name, ""), list(battle.table.ships.values())
    pad.sheet = opening.from_ships(battle.ruleset.name, battle.book, ships, {})
    return pad


def medieval(gap=0.0, **ships):
    """A1 heads north, with B1 on her starboard side and B2 to port."""
    beams = {
        code: Pad("medieval", kind).record("A1").hull.beam for code, (kind, _) in ships.items()
    }
    offsets = {"A1": 0, "B1": 1, "B2": -1}
    pieces = {
        code: ship_class(kind)(
            at=(20 + offsets[code] * (gap + (beams["A1"] + beams[code]) / 2), 15), **more
        )
        for code, (kind, more) in ships.items()
    }
    return sea("medieval", **pieces)


def test_greek_fire_needs_only_contact():
    battle = medieval(A1=("dromon", {"fittings": ["siphon"]}), B1=("galley", {}))
    pad = on_a_sheet(battle)
    battle.play("A1 hold", QUIET, dice={"burning": [3], "to hit": [1]})
    resolve(pad, "ignite", 3)
    assert pad.record("B1").burns_out == battle["B1"].burns_out == 1 + 3 + 25 // 5
    assert not pad.record("A1").burning


def test_a_ship_with_combustibles_shoots_fire_unless_she_touches_or_says_otherwise():
    battle = medieval(1.5, A1=("galley", {"fittings": ["combustibles"]}), B1=("galley", {}))
    pad = on_a_sheet(battle)
    assert not resolve(pad, "shoot 0").request.values["fire"]
    plain = resolve(pad, "shoot no fire").request
    assert not go_on(pad, plain, hold=True, picked=("range", ["2"])).request.values["fire"]
    battle.play("A1 hold", QUIET, dice={"to hit": [5], "ignite": [6], "burning": [2]})
    resolve(pad, "shoot 1.5", 5, 6, 2)
    assert pad.record("B1").burning and pad.record("B1").burns_out == battle["B1"].burns_out


@pytest.mark.parametrize("actor", ["b1, b2", "B2 and B1", "B1-B2"])
def test_two_ships_attack_together(actor):
    battle = medieval(A1=("galley", {}), B1=("galley", {}), B2=("galley", {"crew": 9}))
    pad, quiet = on_a_sheet(battle), f"{QUIET}; all never grapple"
    battle.play(quiet, quiet, dice={"A1 melee": [3], "B1 melee": [4]})
    resolve(pad, "fight", 4, 3, target="a1", actor=actor)
    crews = [pad.record(code).crew for code in ("A1", "B1", "B2")]
    assert crews == [battle[code].crew for code in ("A1", "B1", "B2")]
    assert (crews[0], crews[2]) == (25 - (4 + 2), 9 - (3 + 1))


def test_a_friend_lashed_to_the_defender_flanks_her():
    pad = Pad("medieval", "galley", "2x galley")
    pad.correct("B1", "lashed=B2")
    resolve(pad, "fight", 4, 4)
    assert (pad.record("B1").crew, pad.record("A1").crew) == (25 - (4 - 1), 25 - 4)
    pad.correct("B2", "crew=0")
    assert "no crew left" in refusal(resolve, pad, "fight", 4, 4, target="B2")


@pytest.mark.parametrize("ships", [("B1", "A1"), ("A1", "B1")])
def test_a_corvus_adds_to_the_first_round_after_it_drops(ships):
    roman = ship_class("quinquereme")
    battle = galleys(A1=roman(at=(10, 10), fittings=["corvus"]), B1=roman(at=(10.9, 10)))
    pad = on_a_sheet(battle)
    battle.play(
        "A1 hold; A1 hold fire; A1 grapple B1", QUIET, dice={"grapple": [2], "melee": [3] * 4}
    )
    resolve(pad, "grapple", 2)
    for _ in range(2):
        resolve(pad, "melee", 3, 3, target=ships[0], actor=ships[1])
    crews = [pad.record(code).crew for code in ("A1", "B1")]
    assert crews == [battle["A1"].crew, battle["B1"].crew] == [50 - 8 - 7, 50 - 10 - 7]


def test_soldiers_on_deck_slow_a_merchantman():
    pad = Pad("ancient", "merchantman with cargo")
    pad.correct("A1", "crew=5")
    assert "sail 8 inches" in resolve(pad, "sail 30", target="A1", actor="").post.text


def test_heavy_shot_goes_into_the_first_volley_at_close_range():
    pad = Pad("manowar", "corsair; greatship", "greatship")
    pad.correct("A2", "cards=heavy-shot")
    shots = [resolve(pad, f"cannon 1 {inches}", 4, 6, actor="A2") for inches in (5, 2, 2)]
    assert ["−1 heavy shot" in shot.post.text for shot in shots] == [False, True, False]


def test_a_ship_that_flees_casts_off_her_lashings_and_does_not_rally():
    pad = Pad("medieval", "galley", "2x galley")
    pad.correct("B1", "lashed=B2")
    assert "lashed" in pad["B1"]
    resolve(pad, "morale", 1)
    assert pad.record("B1").fleeing and "lashed" not in pad["B1"]
    resolve(pad, "morale", 6)
    assert pad.record("B1").fleeing


def test_a_ship_that_yields_is_given_a_prize_crew():
    battle = medieval(A1=("galley", {}), B1=("galley", {"crew": 9}))
    pad, prize_crew = on_a_sheet(battle), battle.book.melee.prize_crew
    pad.correct("B1", "grappled=A1")
    resolve(pad, "morale", 1)
    assert (pad.record("B1").fate, pad.record("B1").crew) == ("taken", prize_crew)
    assert pad.record("A1").crew == 25 - prize_crew


def test_a_ship_said_to_be_grappled_yields_though_the_sheet_has_no_captor():
    pad = Pad("medieval", "galley", "galley")
    resolve(pad, "morale grappled=yes", 1)
    assert pad.record("B1").fate == "taken"
