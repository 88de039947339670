"""The touch menus offer what is legal, all of it, and nothing else."""

import gzip
import json
from random import Random

import pytest

from rules.battle.touch.lists import offers
from rules.catalogue import rulesets
from tests.recorded.record import FOLDER
from tests.rules.battle.touching import crawl, desk_of, keys, offered, pressing
from tests.rules.games.ancient import fleet as ancient
from tests.rules.games.ancient.crowds import full_sea
from tests.rules.games.manowar import fleet as manowar
from tests.rules.games.medieval import fleet as medieval
from tests.rules.games.trierarch.crowds import crowd
from tests.rules.table import Battle, island, scenario
from tests.sampling import seeds


def mid_battle(game, random):
    ruleset = rulesets()[game]
    file = random.choice(sorted(FOLDER.glob(f"{game}.*.json.gz")))
    record = json.loads(gzip.decompress(file.read_bytes()))
    state = ruleset.state_type.model_validate_json(random.choice(record["steps"][1:-1])["state"])
    return Battle(ruleset, state, ruleset.book_type.model_validate_json(record["book"]))


@pytest.mark.parametrize("seed", seeds(1, 2))
@pytest.mark.parametrize("game", [*rulesets(), "ancient, with every option"])
def test_every_offered_choice_is_legal(game, seed):
    random = Random(f"{game} {seed}")
    battle = mid_battle(game, random) if game in rulesets() else full_sea(random)
    units, draft = battle.units(random.choice("AB")), ""
    some = [code for code in units if random.random() < 3 / len(units)] or units[:1]
    for ships in (random.choice(desk_of(battle, units).menus.parties(tuple(units))), some):
        editor = desk_of(battle, ships, draft)
        found = crawl(editor, lambda pages: random.sample(pages, min(2, len(pages))))
        choices = [each.choice for each in found if each.choice != "suggest"]
        for choice in [*random.sample(choices, min(10, len(choices))), *keys(editor)]:
            pressing(battle, ships, choice, draft=draft)
        # A thumb that wanders: each press builds on the last, and changes something.
        for _ in range(3):
            nudges = [c for c in keys(desk_of(battle, ships, draft)) if c.startswith("helm")]
            if nudges:
                before, draft = draft, pressing(battle, ships, random.choice(nudges), draft=draft)
                assert draft != before
    assert battle.draft(draft, units[0][0]) == draft


def ancient_positions():
    options = dict.fromkeys(("dolphins", "biological", "sailing", "soldiers"), True)
    formed = ancient.in_array("line", ["trireme"] * 3, at=(10, 5))
    battle = ancient.galleys(
        **formed,
        A4=ancient.quinquereme((20, 20), fittings=["dolphin"], weapon="bees"),
        A5=ancient.quadrireme((25, 20), fittings=["bolt-thrower"], crew=5),
        A6=ancient.pirate((5, 20), traits={"mast": "up"}),
        A7=ancient.pirate((5, 15)),
        A8=ancient.merchantman((5, 10), fittings=["cargo"], traits={"soldiers": 10}),
        A9=ancient.trireme((30, 10)),
        A10=ancient.trireme((30, 8.495)),
        B1=ancient.trireme((20.7, 20)),
        options=options,
    )
    battle.play("A9 tow A10; all hold fire", "all hold fire")
    battle.table.grapple(battle["A4"], battle["B1"])
    return [(battle, ships) for ships in ("A1 A2 A3", "A4", "A5", "A6", "A7", "A8", "A9")]


def medieval_positions():
    gear = {"fittings": ["combustibles", "tops"]}
    beached = medieval.alone(land=[island(10.3, 5, 14, 15)], fittings=["siphon"], sail=False)
    beached.play("A1 land 5")
    positions = [
        medieval.under_a_cog(gear, grapples=[("A1", "B1")]),
        medieval.crossing(),
        medieval.line({}, {"burns_out": 3}),
        beached,
    ]
    return [(battle, "A1") for battle in positions]


def manowar_positions():
    red = {"traits": manowar.SQUADRON}
    battle = manowar.war(
        A1=manowar.wargalley((10, 10), 90, **red),
        A2=manowar.wargalley((10, 13), 90, **red),
        A3=manowar.greatship((10, 18), 90, crew=2, cards=("heavy shot",)),
        A4=manowar.ironclad((10, 23), 90),
        A5=manowar.hulk((10, 28), 90),
        A6=manowar.greatship((20, 5), 90, fate="sunk", wreckage=True, admiral=True),
        A7=manowar.black_ark((20, 28), 90),
        A8=manowar.death_fortress((20, 22), 90),
        A9=manowar.hawkship((20, 15), 90),
        B1=manowar.corsair((30, 10)),
        B2=manowar.corsair((30, 20), fate="taken", crew=0, prize_crew=1),
    )
    return [(battle, code) for code in ("A2", "A3", "A4", "A5", "A7", "A8", "A9")]


POSITIONS = {
    "ancient": ancient_positions,
    "medieval": medieval_positions,
    "manowar": manowar_positions,
    "trierarch": lambda: [(crowd(Random(1), groups=1), "A1")],
}


@pytest.mark.parametrize("game", POSITIONS)
def test_every_verb_can_be_reached(game):
    wanted = set(rulesets()[game].language.verbs)

    def few(pages):
        # One line of the grid is as good as another, and a plan's parts have no verbs of their own.
        pages = [page for page in pages if page not in ("if", "first>step")]
        return pages[:1] if all(page.startswith("with/to/") for page in pages) else pages

    for battle, ships in POSITIONS[game]():
        editor = desk_of(battle, ships)
        for choice in [each.choice for each in crawl(editor, few)]:
            if any(choice.partition("=")[2].startswith(verb.name) for verb in wanted):
                given = editor.read(pressing(battle, ships, choice))
                for order in given.all():
                    wanted -= {
                        c.verb for c in (order.plan.clauses() if order.plan else order.clauses)
                    }
    # Both are reached by a press of their own.
    assert {verb.name for verb in wanted} - {"move first"} == {"clear"}
    assert pressing(battle, ships, "do=hold", "clear") == ""


def duel():
    return ancient.galleys(
        A1=ancient.trireme((10, 10), 90), B1=ancient.trireme((14, 10), name="Io")
    )


def test_targets_come_nearest_first_with_their_odds():
    first, ram, board, swipe = offers(desk_of(duel(), "A1"))[:4]
    assert first.label == "Attack B1 Io · 3 inches"
    # Rules 4.2, 6.1 and 4.6.
    assert ram.note == "Sinks her 33%, stops her 33%"
    assert board.note.startswith("Grapples 50%, takes her") and "20 crew to 20" in board.note
    assert swipe.note == "Breaks her oars 50%"


def test_what_a_ship_cannot_do_is_not_offered():
    labels = " ".join(offered(medieval.under_a_cog(), "A1"))
    assert "Board B1" in labels and "Ram" not in labels and "Cut" not in labels
    assert keys(desk_of(medieval.line({}, {}), "A1")) == ["do=hold"]


def test_an_order_for_several_passes_over_those_that_cannot_obey():
    battle = medieval.waters(
        A1=medieval.cog((10, 10), 90), A2=medieval.longship((10, 12)), B1=medieval.cog((15, 10))
    )
    ram = next(each for label, each in offered(battle, "A1 A2").items() if label.startswith("Ram"))
    assert ram.note.startswith("A2 only")
    assert pressing(battle, "A1 A2", ram.choice) == "A2 ram B1"


@pytest.mark.parametrize(
    ("nudges", "order"),
    [
        ("-30 -10", "port 40, ahead full"),
        ("30 -30", "ahead full"),
        ("full slower slower", "ahead 4"),
        ("full slower faster", "ahead full"),
        ("faster slower", "hold"),
        ("slower slower slower", "back 3"),
        # Rule 3.3: after a turn of 90° a trireme has 4 inches.
        ("full slower 30 30 30", "starboard 90, ahead 4"),
    ],
)
def test_nudges_add_up(nudges, order):
    assert pressing(duel(), "A1", *(f"helm={each}" for each in nudges.split())) == f"A1 {order}"


def test_a_nudge_that_can_do_nothing_is_dark():
    assert "helm=faster" not in keys(desk_of(duel(), "A1", "A1 ahead full"))
    assert "helm=slower" not in keys(desk_of(duel(), "A1", "A1 back 3"))


def test_a_large_fleet_is_nudged_ship_by_ship():
    fleet = {f"A{n}": ancient.trireme(at=(3 * n, 5 + n % 2 * 10)) for n in range(1, 31)}
    battle = ancient.galleys(**fleet, B1=ancient.trireme(at=(50, 55)), size=(100, 60))
    draft = pressing(battle, list(fleet), "helm=faster", draft="A1 ahead 2")
    assert draft.splitlines() == ["A1 ahead 3", *(f"A{n} ahead 1" for n in range(2, 31))]


def test_a_formation_is_nudged_as_one():
    battle = ancient.galleys(**ancient.in_array("line", ["trireme"] * 3))
    assert pressing(battle, "A1 A2 A3", "helm=full", "helm=slower") == "A1, A2, A3 line, ahead 5"
    # Rule 10.2: a line cannot wheel, so it turns into column.
    assert pressing(battle, "A1 A2 A3", "helm=-30") == "A1, A2, A3 column, port 90"


def test_a_medieval_turn_is_made_in_sweeps_and_faster_finds_attack_speed():
    draft = pressing(medieval.alone(), "A1", "helm=45", "helm=15")
    assert draft == "A1 starboard 45, ahead 1, starboard 15, ahead full"
    battle = medieval.crossing({"sail": False})
    assert pressing(battle, "A1", "helm=full", "helm=faster") == "A1 ahead 5"


def test_a_plot_is_built_leg_by_leg():
    legs = ("leg=back 1", "leg=port 30", "leg=ahead 2")
    assert pressing(duel(), "A1", *legs) == "A1 back 1, port 30, ahead 2"


def test_one_order_is_struck_out_and_the_rest_stay():
    battle, draft = duel(), "A1 ram B1, hold fire\nA2 hold"
    choice = offered(battle, "A1", draft=draft)["Strike out “ram B1”"].choice
    assert pressing(battle, "A1", choice, draft=draft) == "A1 hold fire\nA2 hold"


def test_a_trierarch_order_keeps_its_place_in_the_queue_unless_moved_up():
    battle, draft = scenario("trierarch", "chios"), "A10, A11 ahead full\nA12, A13 ahead full"
    nudged = pressing(battle, "A10 A11", "helm=10", draft=draft)
    assert nudged == "A10, A11 starboard 10, ahead full\nA12, A13 ahead full"
    moved = pressing(battle, "A12 A13", "first", draft=draft)
    assert moved == "A12, A13 ahead full\nA10, A11 ahead full"


def test_a_ship_is_told_to_act_first_and_keeps_her_place_when_her_order_is_amended():
    battle, draft = scenario("manowar"), "A2 ahead 2, hold fire\nA1 hold\nA3 hold"
    choice = offered(battle, "A3", draft=draft)["Act first"].choice
    assert pressing(battle, "A3", choice, draft=draft).startswith("A3 hold\nA2 ahead 2")
    assert "Act first" not in offered(battle, "A2", draft=draft)
    for amendment in ("helm=faster", "strike=hold fire"):
        amended = pressing(battle, "A2", amendment, draft=draft)
        assert amended.startswith("A2 ahead") and amended.endswith("\nA1 hold\nA3 hold")
    shared = battle.draft("all attack")
    assert pressing(battle, "A3", "first", draft=shared) == (
        "A3 attack nearest\nA1, A2, A4 attack nearest"
    )
    battle.play("all attack", source=manowar.Loaded({}, 1))
    assert pressing(battle, "A3", "first", draft="A1 hold") == "A3 attack nearest\nA1 hold"


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("A3 hold; A1 hold, aim low", "A3 hold\nA1 hold, aim low"),
        ("A3 hold; A1 hold; A3 fire B1", "A3 hold, fire B1\nA1 hold"),
        ("A3 hold; A1 hold; A3 ahead 1", "A1 hold\nA3 ahead 1"),
        ("A1 aim low; A4 fire B1; A2 board B1", "A4 fire B1\nA2 board B1\nA1 aim low"),
        ("all hold, aim low; A1-A2 clear", "A3, A4 hold\nA3 aim low\nA4 aim low"),
        ("A4, A2 board B1; A1 hold; A2 fire", "A2, A4 board B1\nA1 hold\nA2 fire"),
    ],
)
def test_a_draft_keeps_the_sequence_written_where_ships_act_in_turn(typed, stored):
    battle = scenario("manowar")
    assert battle.draft(typed) == stored == battle.draft(stored)


def test_suggest_fills_the_gaps_and_leaves_the_players_orders_alone():
    battle = scenario("manowar")
    draft = pressing(battle, "A1", "fill", draft="A1 ahead 2\nA2 keep prizes").splitlines()
    assert draft[0] == "A1 ahead 2" and len(draft) == 4
    assert "A2 attack B" in draft[1] and "keep prizes" in draft[1] and "scuttle" not in draft[1]


@pytest.mark.parametrize("game", rulesets())
def test_a_fleet_is_deployed_by_touch(game):
    battle = scenario(game, options="deploy=players")
    ships = desk_of(battle, "A1").menus.parties(tuple(battle.units("A")))[0]
    editor, verbs = desk_of(battle, ships), set()
    for each in crawl(
        editor, lambda pages: pages[:1] if pages[1:] and pages[0].count("/") > 1 else pages
    ):
        if each.choice != "suggest":
            verbs |= {
                order.verb for order in editor.read(pressing(battle, ships, each.choice)).all()
            }
    assert {verb.name for verb in {*editor.language.verbs} - verbs} == {"clear"}
    before = {code: battle[code].pose for code in ships}
    slid = desk_of(battle, ships, pressing(battle, ships, "slide=180"))
    steps = {
        (round(slid.deployed[c].x - before[c].x, 2), round(slid.deployed[c].y - before[c].y, 2))
        for c in ships
    }
    # They go south, and keep their shape.
    assert len(steps) == 1 and steps.pop()[1] < 0
    turned = desk_of(battle, "A1", pressing(battle, "A1", "do=right wing", "face=45", "face=45"))
    assert turned.deployed["A1"].heading == (before["A1"].heading + 90) % 360
