"""What must hold of any turn, tried on seeded random positions and orders."""

import re
from random import Random

import pytest

from rules.battle.display.mapping import scene_of
from rules.battle.state import SideSecrets
from rules.sea.geometry import Pose
from rules.sea.terrain import Chart
from tests.rules.games.manowar.fleet import SIZE, Loaded, war
from tests.rules.selfplay import admiral, deepest_overlap, play_out, play_seeded, random_orders
from tests.rules.table import book_of, island, ship_class
from tests.sampling import seeds

LAND = [island(-1, -1, 5, 3), island(11, 9, 13, 11, "shoal")]
OPTIONS = [
    {},
    {"turns": "alternating", "criticals": "ironclad"},
    {"activation": "squadrons", "admiral": "both", "victory": "honours"},
]


def crowd(random, count=8, limit=4, **options):
    """Battered ships in a corner of the table, with too little water."""
    book, chart = book_of("manowar"), Chart(width=SIZE[0], height=SIZE[1], features=LAND)
    solid = [island(11, 9, 13, 11), LAND[0]]
    chart, pieces, shapes = chart.model_validate(chart.model_dump() | {"features": solid}), {}, []
    while len(pieces) < count:
        kind = random.choice(list(book.classes))
        template, side = book.classes[kind], "AB"[len(pieces) % 2]
        pose = Pose(*(round(random.uniform(0, most), 2) for most in (18, 15, 360)))
        if deepest_overlap(chart, [*shapes, template.hull.at(pose)]):
            continue
        shapes.append(template.hull.at(pose))
        squadron = {} if template.alone else {"squadron": kind}
        if sum(p.entry["traits"] == squadron for c, p in pieces.items() if c[0] == side) == 3:
            squadron = {}
        pieces[f"{side}{len(pieces) // 2 + 1}"] = ship_class(kind)(
            at=pose.point,
            heading=pose.heading,
            traits=squadron,
            rank="flagship" if len(pieces) < 2 else None,
            crew=random.randint(1, template.crew),
            damage=[random.choice([0, 0, each.boxes]) for each in template.locations],
            cards_due=template.man_o_war * random.randint(1, 4),
        )
    return war(spare=False, land=LAND, options={"limit": limit, **options}, **pieces)


def assert_sound(battle, report):
    table, ruleset, book = battle.table, battle.ruleset, battle.book
    hulls = [ship.shape for ship in table.ships.values() if ship.on_table or ship.wreckage]
    assert deepest_overlap(table.terrain, hulls) < 1e-4
    assert ruleset.state_type.model_validate_json(battle.state.model_dump_json()) == battle.state
    for event in report:
        assert set(re.findall(r"{(.*?)}", event.text)) <= {"dice", "A", "B", *table.ships}
        assert event.rolls or "{dice}" not in event.text
    view = battle.view(None)
    assert scene_of(ruleset, view, report).wind == table.wind
    for code, ship in table.ships.items():
        assert ruleset.sheet(view, code) and ruleset.condition(view, code)
        assert all(0 <= panel.lost <= panel.boxes for panel in ruleset.card(view, code).panels)
        assert 0 <= ship.crew <= ship.complement(book)
        assert (ship.fate == "taken") == (ship.prize_crew > 0)
        assert not ship.on_table or ship.holes < ship.waterline(book)
    for unit in (unit for side in "AB" for unit in table.units(side)):
        assert sum(ship.leads for ship in unit) == bool(unit[0].squadron)


def play_at_random(battle, seed):
    random = Random(seed)

    def player(battle, side):
        orders = random_orders(battle, side, random, plotted=random.random() < 0.3)
        assert [each.ship for each in battle.preview(orders, side).briefings] == battle.units(side)
        assert battle.draft(admiral(battle, side), side)
        return orders

    for report in play_out(battle, seed, player):
        assert_sound(battle, report)
    assert battle.table.last_turn <= battle.table.limit and not battle.ruleset.owes(battle.state)


# In the last, a captain would gain by spinning his hull onto the shore.
@pytest.mark.parametrize("seed", [*seeds(3, 6), 34])
def test_random_orders_end_a_battle_that_is_sound_and_can_be_shown_at_every_step(seed):
    play_at_random(crowd(Random(seed), **OPTIONS[seed % 3]), seed)


@pytest.mark.parametrize("seed", range(3))
def test_the_same_orders_give_the_same_turn_whether_previewed_or_not(seed):
    random = Random(seed)
    one, other = crowd(Random(seed)), crowd(Random(seed))
    orders = [random_orders(one, side, random) for side in "AB"]
    given, untouched = one.state, one.state.model_dump_json()
    one.preview(orders[0])
    assert play_seeded(one, seed, *orders) == play_seeded(other, seed, *orders)
    assert one.state == other.state and given.model_dump_json() == untouched


@pytest.mark.parametrize("seed", range(3))
def test_the_preview_shows_where_the_side_with_the_initiative_will_go(seed):
    battle = crowd(Random(seed))
    battle.open(source=Loaded({}, 1))
    orders = random_orders(battle, "A", Random(seed), plotted=True)
    plans = battle.preview(orders).scene.plans
    battle.play(f"{orders}\nall hold fire", "all hold, hold fire", otherwise=6)
    assert plans and all(battle.is_at(plan.code, *plan.end) for plan in plans)


def test_the_book_survives_being_stored():
    book = book_of("manowar")
    assert type(book).model_validate_json(book.model_dump_json()) == book


def test_one_sides_kept_orders_show_in_nothing_that_others_get():
    battle = crowd(Random(1))
    draft, ruleset = admiral(battle, "A"), battle.ruleset

    def all_that_others_get(orders):
        secret = "\n".join(f"{code} {orders}" for code in battle.units("B") if orders)
        battle.state.kept["B"] = SideSecrets(orders=secret)
        views = battle.view("A"), battle.view(None)
        shown = (ruleset.sheet, ruleset.card, ruleset.condition)
        return (
            views,
            [scene_of(ruleset, view) for view in views],
            [show(view, code) for show in shown for view in views for code in battle.table.ships],
            battle.preview(draft).model_dump_json(),
            battle.check("all board B1; A1 ahead 99; B1 hold; A2 clear"),
            admiral(battle, "A"),
        )

    secrets = ("withdraw, always hold fire", "attack A1, always counterboard, always fight on")
    assert all(all_that_others_get(each) == all_that_others_get("") for each in secrets)
