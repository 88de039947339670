"""The properties of an ancient turn, tried on medieval ships; and the hidden obstacles."""

from random import Random

import pytest

from rules.battle.mapping import scene_of
from rules.sea.geometry import Pose
from rules.sea.terrain import Chart
from tests.rules import selfplay
from tests.rules.ancient import test_properties as shared
from tests.rules.ancient.crowds import COAST, SIZE
from tests.rules.table import Piece, book_of, scenario, sea, ship_class

TROUBLES = [{}] * 6 + [{"crew": 3}, {"burns_out": 3}, {"founders": 2}, {"lost": {"mast": 10}}]


def crowd(random, count=10):
    book, chart = book_of("medieval"), Chart(width=SIZE[0], height=SIZE[1], features=COAST)
    pieces, shapes = {}, []
    while len(pieces) < count:
        kind, grain = random.choice(["longship", "galley", *book.classes]), random.choice([1, 45])
        at = [random.randrange(side * 2) / 2 for side in SIZE]
        heading = random.randrange(0, 360, grain)
        shapes.append(book.classes[kind].hull.at(Pose(*at, heading)))
        if selfplay.deepest_overlap(chart, shapes):
            shapes.pop()
            continue
        allowed = [each for each in book.fittings if each != "siphon" or len(pieces) < 2]
        traits = {"trouble": random.randrange(len(TROUBLES))}
        pieces["AB"[len(pieces) % 2] + str(len(pieces) // 2 + 1)] = ship_class(kind)(
            at, heading, fittings=random.sample(allowed, 2), traits=traits
        )
    return pieces


def crowded_sea(pieces, land=COAST):
    pieces = {
        code: Piece(piece.entry, TROUBLES[piece.entry["traits"]["trouble"]])
        for code, piece in pieces.items()
    }
    # A wind to the north is its own mirror image. The die that picks a sector on rocks is not.
    land = [each | {"kind": "shoal"} if "kind" in each else each for each in land]
    return sea("medieval", size=SIZE, land=land, options={"limit": 6, "wind": "north"}, **pieces)


def overlap(chart, shapes):
    """A medieval ship may lie on rocks or a sandbar."""
    land = [feature for feature in chart.features if feature.kind == "land"]
    return selfplay.deepest_overlap(chart.model_copy(update={"features": tuple(land)}), shapes)


@pytest.fixture(autouse=True)
def medieval_ships(monkeypatch):
    monkeypatch.setattr(shared, "crowd", crowd)
    monkeypatch.setattr(shared, "crowded_sea", crowded_sea)
    monkeypatch.setattr(shared, "deepest_overlap", overlap)
    monkeypatch.setattr(shared, "scenario", lambda _: scenario("medieval", options="limit=4"))


SHARED = (
    shared.test_hulls_never_overlap_or_pass_through_anything,
    shared.test_the_same_orders_in_any_order_give_the_same_turn,
    shared.test_plotted_moves_in_a_mirror_end_in_the_mirror,
    shared.test_swapping_the_sides_letters_changes_nothing_but_the_dice,
    shared.test_the_book_survives_being_stored,
    shared.test_one_sides_kept_orders_show_in_nothing_that_others_get,
)
globals().update({test.__name__: test for test in SHARED})


@pytest.mark.parametrize("seed", range(3))
def test_a_battle_of_random_orders_ends_and_stays_sound_throughout(seed):
    random = Random(seed)
    battle = crowded_sea(crowd(random, 8)) if seed else scenario("medieval", "sluys", "limit=5")

    def player(battle, side):
        orders = selfplay.random_orders(battle, side, random)
        assert battle.draft(selfplay.admiral(battle, side), side)
        assert len(battle.preview(orders, side).briefings) == len(battle.units(side))
        return orders

    for report in selfplay.play_out(battle, seed, player):
        state, view, table = battle.state, battle.view(None), battle.table
        assert state.model_validate_json(state.model_dump_json()) == state
        assert all(bool(event.rolls) == ("{dice}" in event.text) for event in report)
        assert overlap(table.chart, [ship.shape for ship in table.on_table()]) < 1e-4
        assert all(battle.gap(*pair) < 0.45 for pair in table.grapples + table.lashings)
        assert scene_of(battle.ruleset, view, report).wind == table.wind
        assert all(battle.ruleset.card(view, code).lines for code in table.ships)
    assert battle.table.last_turn <= battle.table.limit and not battle.ruleset.owes(battle.state)


def test_hidden_obstacles_show_in_nothing_until_they_are_found():
    def all_that_players_get(battle):
        ruleset, views = battle.ruleset, [battle.view(side) for side in ("A", "B", None)]
        orders = "A1 to 20,18; A5 to 19,8.5; " + selfplay.random_orders(battle, "A", Random(1))
        return (
            views,
            [scene_of(ruleset, view) for view in views],
            [ruleset.card(view, "A1") for view in views],
            [battle.preview(part) for part in orders.rsplit("; ", 1)],
            [selfplay.admiral(battle, side) for side in "AB"],
        )

    foul, clear = scenario("medieval", "sluys"), scenario("medieval", "sluys")
    clear.state.uncharted = ()
    for battle in (foul, clear):
        battle.play("A1, A5 ahead 4")
    assert all_that_players_get(foul) == all_that_players_get(clear)
    assert len(foul.play("A1 to 20,18; A5 to 19,8.5").of("obstacle")) == 2
    assert len(foul.view(None).table.chart.features) == len(clear.table.chart.features) + 2
