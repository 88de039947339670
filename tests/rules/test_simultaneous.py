"""What must hold of any turn where all ships move at once, on seeded positions and orders."""

import math
import re
from random import Random

import pytest

from rules.battle.display.mapping import scene_of
from rules.battle.state import SideSecrets
from rules.sea import movement
from rules.sea.geometry import TOLERANCE, Pose
from tests.rules.games.ancient import crowds as ancient
from tests.rules.games.ancient.crowds import COAST, SIZE
from tests.rules.games.medieval import crowds as medieval
from tests.rules.selfplay import admiral, play_seeded, random_orders
from tests.rules.table import Piece, scenario
from tests.sampling import seeds

pytestmark = pytest.mark.parametrize("game", [ancient, medieval], ids=lambda game: game.NAME)


def both_sides(battle, random, **how):
    return [random_orders(battle, side, random, **how) for side in "AB"]


def outline(report):
    """What happened to whom, whatever the order that it is told in."""
    return sorted((e.kind, e.ship or "", e.target or "", str(e.outcome)) for e in report)


@pytest.mark.parametrize("seed", seeds(3, 6))
def test_hulls_never_overlap_or_pass_through_anything(game, seed, monkeypatch):
    random = Random(seed)
    battle = game.crowded_sea(game.crowd(random))
    advance, moments = movement.Seaway.advance, []

    def watched(sea, wanted, time):
        before = sea.poses
        afloat = [(i, ship.mover.hull) for i, ship in enumerate(sea.ships) if not ship.left]
        met = advance(sea, wanted, time)
        # No hull jumps, so one that is never found inside another cannot have crossed her.
        for ship, (east, north, turn) in zip(sea.ships, sea.poses - before, strict=True):
            assert math.hypot(east, north) + math.radians(abs(turn)) * ship.mover.hull.radius < 0.3
        for poses in ((before + sea.poses) / 2, sea.poses):
            moments.append([hull.at(Pose(*poses[i].tolist())) for i, hull in afloat])
        return met

    monkeypatch.setattr(movement.Seaway, "advance", watched)
    # Steps in which no pair is due are skipped. Those must be seen too.
    for seaway in (movement.Seaway, *movement.Seaway.__subclasses__()):
        monkeypatch.setattr(seaway, "next_watched", lambda sea: sea.step)
    for turn in range(3):
        if not battle.result:
            play_seeded(battle, seed, *both_sides(battle, random, plotted=turn != 1))
            ships = [ship.shape for ship in battle.table.on_table()]
            assert game.deepest_overlap(battle.table.chart, ships) < 1e-4
    assert len(moments) > 60
    assert max(game.deepest_overlap(battle.table.chart, each) for each in moments) < TOLERANCE


@pytest.mark.parametrize("seed", seeds(2, 3))
def test_the_same_orders_in_any_order_give_the_same_turn(game, seed):
    random = Random(seed)
    pieces = game.crowd(random)
    one, other = game.crowded_sea(pieces), game.crowded_sea(pieces)
    orders = both_sides(one, random)
    shuffled = ["\n".join(random.sample(o.splitlines(), len(o.splitlines()))) for o in orders]
    given, untouched = one.state, one.state.model_dump_json()
    assert play_seeded(one, seed, *orders) == play_seeded(other, seed, *shuffled)
    assert one.state == other.state
    assert given.model_dump_json() == untouched


@pytest.mark.parametrize("seed", seeds(5, 10))
def test_plotted_moves_in_a_mirror_end_in_the_mirror(game, seed):
    def mirrored(piece):
        (x, y), heading = piece.entry["at"], piece.entry["heading"]
        return Piece(piece.entry | {"at": (SIZE[0] - x, y), "heading": -heading % 360})

    random = Random(seed)
    pieces = game.crowd(random)
    coast = [each | {"outline": [(SIZE[0] - x, y) for x, y in each["outline"]]} for each in COAST]
    battle = game.crowded_sea(pieces)
    mirror = game.crowded_sea({code: mirrored(piece) for code, piece in pieces.items()}, coast)
    orders = both_sides(battle, random, plotted=True)
    other_way = {"port": "starboard", "starboard": "port"}
    reflected = [re.sub("port|starboard", lambda word: other_way[word[0]], o) for o in orders]
    assert outline(battle.play(*orders, otherwise=5)) == outline(
        mirror.play(*reflected, otherwise=5)
    )
    for code in pieces:
        x, y, heading = battle[code].pose
        assert mirror.is_at(code, SIZE[0] - x, y, -heading), code


@pytest.mark.parametrize("seed", seeds(3, 6))
def test_swapping_the_sides_letters_changes_nothing_but_the_dice(game, seed):
    def swapped(text):
        return re.sub(r"\b[AB](?=\d)", lambda side: "A" if side[0] == "B" else "B", text)

    random = Random(seed)
    pieces = game.crowd(random)
    battle = game.crowded_sea(pieces)
    twin = game.crowded_sea({swapped(code): piece for code, piece in pieces.items()})
    twin.table.fleets = {"A": battle.table.fleets["B"], "B": battle.table.fleets["A"]}
    for face in (4, 5):
        if battle.result:
            break
        a, b = both_sides(battle, random)
        battle.play(a, b, otherwise=face)
        twin.play(swapped(b), swapped(a), otherwise=face)
        for code in pieces:
            assert twin.is_at(swapped(code), *battle[code].pose), code
            ours, theirs = (
                ship.model_dump(exclude={"code", "side", "pose", "wake"})
                for ship in (battle[code], twin[swapped(code)])
            )
            assert ours == theirs
        assert (battle.score("A"), battle.score("B")) == (twin.score("B"), twin.score("A"))


def test_the_book_survives_being_stored(game):
    book = scenario(game.NAME).book
    assert type(book).model_validate_json(book.model_dump_json()) == book


@pytest.mark.parametrize("seed", seeds(2, 3))
def test_one_sides_kept_orders_show_in_nothing_that_others_get(game, seed):
    random = Random(seed)
    battle = game.crowded_sea(game.crowd(random))
    play_seeded(battle, seed, *both_sides(battle, random, plotted=True))
    if battle.result:
        battle = scenario(game.NAME)
    draft, ruleset = random_orders(battle, "A", random), battle.ruleset

    def all_that_others_get(secret):
        battle.state.kept["B"] = SideSecrets(orders=secret)
        views = battle.view("A"), battle.view(None)
        return (
            views,
            [scene_of(ruleset, view) for view in views],
            [ruleset.sheet(view, code) for view in views for code in battle.table.ships],
            battle.preview(draft).model_dump_json(),
            battle.check("all ram B1; A1 ahead 99; B1 hold; A2 clear"),
            admiral(battle, "A"),
        )

    secrets = [
        "\n".join(f"{code} {orders}" for code in battle.units("B"))
        for orders in ("withdraw, always hold fire", "attack A1, always grapple")
    ]
    assert all_that_others_get("") == all_that_others_get(secrets[0])
    assert all_that_others_get("") == all_that_others_get(secrets[1])
