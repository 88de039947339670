"""What must hold of any turn, tried on seeded random positions and orders."""

import math
import re
from random import Random

import pytest

from rules.battle.display.mapping import scene_of
from rules.battle.state import SideSecrets
from rules.sea.geometry import TOLERANCE
from tests.rules.games.trierarch.crowds import crowd, random_group_orders
from tests.rules.games.trierarch.fleet import boarders, line, trial
from tests.rules.selfplay import admiral, deepest_overlap, play_out, play_seeded
from tests.rules.table import scenario

MODES = ("simultaneous", "alternating")


@pytest.mark.parametrize("seed", range(6))
def test_random_orders_end_a_battle_in_which_bases_never_overlap(seed):
    random = Random(seed)
    battle = crowd(random, limit=5, turns=MODES[seed % 2])
    for _ in play_out(battle, seed, lambda b, side: random_group_orders(b, side, random)):
        bases = [unit.shape for unit in battle.table.in_play()]
        assert deepest_overlap(battle.table.chart, bases) < TOLERANCE
    assert battle.table.turn <= 6 and battle.ruleset.owes(battle.state) == {}


@pytest.mark.parametrize("seed", range(2))
def test_every_step_can_be_stored_shown_and_played_again(seed):
    random = Random(seed)
    battle, twin = (crowd(Random(seed), limit=2, turns=MODES[seed]) for _ in range(2))
    ruleset = battle.ruleset
    for each in (battle, twin):
        each.open(otherwise=4)
    while not battle.result:
        owing = ruleset.owes(battle.state)
        orders = [random_group_orders(battle, s, random) if s in owing else "" for s in "AB"]
        given, untouched = battle.state, battle.state.model_dump_json()
        for side, text in zip("AB", orders, strict=True):
            assert len(battle.preview(text, side).briefings) == len(battle.units(side))
            assert not battle.check(admiral(battle, side), side).problems
        twin.state = ruleset.state_type.model_validate_json(untouched)
        report = play_seeded(battle, seed, *orders)
        assert report == play_seeded(twin, seed, *orders) and battle.state == twin.state
        assert given.model_dump_json() == untouched
        names = {name for event in report for name in re.findall(r"{(.*?)}", event.text)}
        assert names <= {"dice", "A", "B", *battle.table.ships}
        view = battle.view(None)
        assert scene_of(ruleset, view, report).banners
        assert all(
            ruleset.sheet(view, c) and ruleset.condition(view, c) for c in battle.table.ships
        )


@pytest.mark.parametrize("seed", range(4))
def test_the_side_that_moves_first_ends_where_its_preview_said(seed):
    random = Random(seed)
    battle = crowd(random, turns="alternating")
    battle.open({"PIPs": [6, 6]})
    orders = random_group_orders(battle, "A", random)
    plans = battle.preview(orders).scene.plans
    battle.play(orders)
    assert plans and all(plan.end.point in battle[plan.code].wake for plan in plans)


@pytest.mark.parametrize("seed", range(3))
def test_rounding_never_breaks_up_a_line(seed):
    random = Random(seed)
    battle = trial(random.uniform(0, 360), **line("A", boarders, range(-10, 14, 4), 0))
    for turn in range(18):
        wheel = f"{random.choice(['port', 'starboard'])} {random.uniform(0, 12):.3f}"
        orders = f"A1-A6 {wheel}, ahead {random.random():.3f}" if turn % 3 else "A1-A6 back full"
        assert len(battle.bound(orders).of("move")) == 1
    assert math.dist(battle["A1"].pose.point, battle["A6"].pose.point) == pytest.approx(
        20, abs=0.002
    )


def test_the_book_survives_being_stored():
    book = scenario("trierarch").book
    assert type(book).model_validate_json(book.model_dump_json()) == book


def test_one_sides_kept_orders_show_in_nothing_that_others_get():
    random = Random(1)
    battle = crowd(random)
    battle.open(otherwise=4)
    draft, ruleset = random_group_orders(battle, "A", random), battle.ruleset

    def all_that_others_get(secret):
        battle.state.kept["B"] = SideSecrets(orders=secret)
        views = battle.view("A"), battle.view(None)
        return (
            views,
            [scene_of(ruleset, view) for view in views],
            [ruleset.sheet(view, code) for view in views for code in battle.table.ships],
            battle.preview(draft).model_dump_json(),
            battle.check("all attack B1; A1 ahead 99; B1 hold; A2 clear"),
            admiral(battle, "A"),
        )

    secret = "B1, B2 attack A1\nB3 withdraw\nB1 never wheel to contact"
    assert all_that_others_get("") == all_that_others_get(secret)
