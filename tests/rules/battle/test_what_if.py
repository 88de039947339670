"""A draft played against trial orders for the enemy."""

import math
from itertools import islice

import pytest

from rules.battle.what_if import STANCES, what_if
from rules.catalogue import rulesets
from rules.dice.dice import Dice
from rules.dice.sources import Seeded
from rules.errors import Refusal
from tests.recorded.previews import turns
from tests.rules.table import scenario
from tests.sampling import spread


def opened(game, name=None, options=""):
    battle = scenario(game, name, options)
    battle.open(source=Seeded("secret", 1, {}))
    return battle


def tried(battle, ours="", stance=None, text="", side="A"):
    return what_if(battle.ruleset, battle.view(side), battle.draft(ours, side), stance, text)


def gap(found):
    return found.nearest[0]


def distances(found):
    """From each enemy to the nearest of ours, added up."""
    ours, theirs = ([p.end.point for p in found.scene.plans if p.code[0] == s] for s in "AB")
    return sum(min(math.dist(one, other) for one in ours) for other in theirs)


@pytest.mark.parametrize("game", rulesets())
def test_the_enemy_comes_on_holds_or_turns_away_and_nothing_changes(game):
    battle = opened(game)
    before = battle.state.model_dump_json()
    on, holds, away = (tried(battle, stance=stance) for stance in STANCES)
    assert gap(on) < gap(holds)
    # A ship that cannot back water may come a little nearer as she turns about.
    assert distances(on) < distances(holds) <= distances(away)
    assert not (on.problems or holds.problems or away.problems)
    assert away.scene.plans != holds.scene.plans or away.unpaid
    assert battle.state.model_dump_json() == before


@pytest.mark.parametrize("game", rulesets())
def test_the_picture_has_the_moves_that_those_orders_then_make(game):
    battle = opened(game)
    found = tried(battle, "all attack", text="B1 ahead 1")
    battle.play("all attack", "B1 ahead 1", source=Seeded("secret", 2, {}))
    assert {plan.code: plan.end for plan in found.scene.plans} == {
        ship.code: ship.pose for ship in battle.table.on_table()
    }


def test_a_ram_has_the_odds_of_its_die():
    battle = opened("ancient")
    target = battle["B1"]
    ahead = battle["A1"].pose.ahead(battle["A1"].hull.length + 1.5)
    target.pose = ahead._replace(heading=(ahead.heading + 90) % 360)
    sinkings = 0
    for face in range(1, 7):
        trial = opened("ancient")
        trial["B1"].pose = target.pose
        trial.play("A1 ahead full", "", otherwise=face)
        sinkings += trial["B1"].fate == "sunk"
    (lot,) = (lot for lot in tried(battle, "A1 ahead full", "holds").lots if lot.ship == "B1")
    assert lot.contacts["B1", "rammed by", "A1"] == 1
    assert 0 < sinkings < 6 and lot.results["is sunk"] == pytest.approx(sinkings / 6)


def test_the_enemys_secrets_and_hidden_obstacles_make_no_difference():
    for game, name in (("ancient", "convoy"), ("medieval", "svolder")):
        for side, enemy in ("AB", "BA"):
            battle = opened(game, name)
            first = tried(battle, "all attack", "holds", side=side)
            secrets = {"orders": f"{enemy}1 attack {side}1", "hidden_crew": {f"{enemy}1": 40}}
            battle.state.kept[enemy] = battle.state.kept[enemy].model_copy(update=secrets)
            battle.state.uncharted = ()
            assert tried(battle, "all attack", "holds", side=side) == first


def test_typed_orders_go_over_the_stance_and_bad_ones_are_named():
    found = tried(opened("ancient"), stance="holds", text="B1 ahead 2; A1 hold; B2 ram B3")
    assert found.orders.splitlines() == ["B1 ahead 2", "B2 hold", "B3 hold"]
    assert [problem.reason for problem in found.problems] == [
        "A1 is your own. Trial orders are for the enemy's ships.",
        "B3 is on the enemy's own side.",
    ]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("they all come straight at me", "all attack"),
        ("What if the enemy turns away?", "all withdraw"),
        ("holds", "all hold"),
        ("enemy holds; B5 comes on", "all hold; B5 attack"),
        ("B5 rams my flagship", "B5 ram A3"),
        ("their flagship attacks A1", "B3 attack A1"),
        ("the enemy flagship attacks me", "B3 attack nearest"),
        ("B5 attack the nearest enemy", "B5 attack nearest"),
    ],
)
def test_the_player_may_speak_of_the_enemy_and_of_themselves(text, meant):
    battle = opened("medieval", "sluys")
    assert tried(battle, text=text).orders == battle.check(meant, "B").draft != ""


def test_a_refused_line_is_quoted_as_it_was_typed():
    (problem,) = tried(opened("ancient"), text="B1 hold; they juggle my oars").problems
    assert problem.line == "they juggle my oars"


@pytest.mark.parametrize("game", ["manowar", "trierarch"])
def test_where_sides_alternate_only_the_first_to_move_can_ask(game):
    battle = opened(game, options="turns=alternating")
    first, second = battle.table.sequence
    assert gap(tried(battle, "", "comes on", side=first)) < gap(tried(battle, side=first))
    battle.play()
    with pytest.raises(Refusal, match="has moved already"):
        tried(battle, stance="holds", side=second)


@pytest.mark.parametrize("name", ["ancient.ecnomus", "medieval.sluys"])
def test_trials_that_share_their_steering_play_as_if_they_did_not(name):
    for position, side, orders in spread(islice(turns(name), 4, 10, 3), 1):
        game, state, book, shared = position.game, position.state(), position.book(), {}
        for seed in "abc":
            alone = game.resolve(state, {side: orders}, book, Dice(Seeded(seed, 1, {})))
            dice = Dice(Seeded(seed, 1, {}))
            assert game.resolve(state, {side: orders}, book, dice, shared) == alone


def test_a_large_battle_says_whose_dice_before_the_move_were_not_varied():
    battle = opened("ancient", "ecnomus")
    assert not tried(battle, "all hold", "holds").assumed
    battle = opened("ancient", "arginusae")
    for _ in range(2):
        battle.play("all attack", "all attack", source=Seeded("secret", 1, {}))
    found = tried(battle, "all hold", "holds")
    assert found.assumed and set(found.assumed) <= set(battle.table.ships)
