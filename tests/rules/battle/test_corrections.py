import json
from dataclasses import replace

import pytest

from bot.referee import jobs
from rules.battle.corrections import correct
from rules.battle.state import SideSecrets
from rules.dice.sources import Seeded
from rules.errors import Refusal
from rules.sheets import editing, opening
from tests.rules.games.ancient.fleet import galleys, trireme
from tests.rules.sheets.pad import refusal
from tests.rules.table import island, scenario


def corrected(battle, text):
    battle.state, events = correct(battle.ruleset, battle.state, battle.book, text)
    return [event.text for event in events]


@pytest.fixture
def battle():
    return galleys(
        A1=trireme(at=(10, 10), name="Sea Horse", crew=9, fire={"caught": 1}),
        B1=trireme(at=(10.5, 10)),
        grapples=[("A1", "B1")],
        land=[island(20, 20, 24, 24)],
    )


def test_a_correction_sets_what_it_names_and_says_so(battle):
    before = battle.state
    news = corrected(battle, "Sea Horse: Crew = 3, fire=none at=5, 12 heading=450; B1 fate=sunk")
    assert (battle["A1"].crew, battle["A1"].fire, battle["A1"].pose) == (3, None, (5, 12, 90))
    assert (battle["B1"].fate, battle.table.grapples) == ("sunk", [])
    assert "crew 9 → 3" in news[0] and "at 10,10 → 5,12" in news[0]
    assert before.table.ships["A1"].crew == 9
    corrected(battle, "B1 fate=none")
    assert battle["B1"].in_play and battle["B1"].fate_turn is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Say what to change"),
        ("crew=3", "Begin with the ship"),
        ("A1", "crew (9)"),
        ("A9 crew=3", "no ship called"),
        ("A1 crow=3", "Did you mean crew"),
        ("A1 side=b", "no entry called"),
        ("A1 crew=-10", "from 0 to 200, not -1"),
        ("A1 crew=900", "from 0 to 200, not 900"),
        ("A1 crew=9", "Nothing is changed"),
        ("A1 crew=many", "whole number"),
        ("A1 crew=3 crew=4", "twice"),
        ("A1 crew=3 please", "cannot read “please”"),
        ("A1 crew.x=3", "no entry called"),
        ("A1 fittings={B}", "no choice"),
        ("A1 fittings=laser", "no choice"),
        ("A1 at=30,5 grappled=B1", "too far apart"),
        ("A1 at=22,22", "on land"),
        ("A1 at=10.5,10", "on top of B1"),
        ("A1 at=99,10", "off the table"),
        ("A1 at=5", "is a point"),
        ("A1 heading=north", "in degrees"),
        ("A1 crew=1 " * 99, "500 characters"),
    ],
)
def test_a_bad_correction_is_refused_with_its_cause(battle, text, cause):
    with pytest.raises(Refusal) as refusal:
        corrected(battle, text)
    assert cause in str(refusal.value)


def test_a_sign_adds_or_takes_away():
    battle = scenario("ancient")
    assert corrected(battle, "A1 crew=+3") == ["{A1} is corrected: crew 20 → 23."]
    corrected(battle, "A1 crew=-3; A2-A3 -1 crew; B1, B2: sunk; B3 heading=-10")
    assert [battle[code].crew for code in ("A1", "A2", "A3")] == [20, 19, 19]
    assert [battle[code].fate for code in ("B1", "B2", "B3")] == ["sunk", "sunk", None]
    assert battle["B3"].pose.heading == scenario("ancient")["B3"].pose.heading - 10


@pytest.mark.parametrize("game", ["ancient", "medieval", "manowar", "trierarch"])
def test_a_battle_and_a_sheet_have_the_same_entries_limits_and_words(game):
    def outcome(action):
        try:
            return action()
        except Refusal as refused:
            return "same" if "already" in str(refused) or "Nothing" in str(refused) else refused

    begun, changed = scenario(game), 0
    sheet = opening.from_ships(game, begun.book, list(begun.table.ships.values()), {})
    for entry in editing.entries(sheet, "B1")[1].splitlines():
        for value in ("+1", "-1", "900", "yes", "sunk"):
            text = f"{entry.partition('=')[0]}={value}"
            on_sheet = outcome(lambda text=text: editing.correct(sheet, "B1", text).title)
            in_battle = outcome(lambda text=text: corrected(scenario(game), f"B1 {text}")[0])
            if str(on_sheet).startswith("Corrected"):
                assert in_battle == f"{{B1}} is corrected: {on_sheet.partition(': ')[2]}."
                changed += 1
            else:
                assert str(in_battle) == str(on_sheet)
    assert changed >= 3


@pytest.mark.parametrize(
    ("game", "text", "fields"),
    [
        ("ancient", "way=-1.5 mast-up=yes in-ring=yes", {"way": -1.5, "mast_up": True}),
        ("ancient", "jettisoning=1 immobile-until=2", {"jettisoning": 1, "disabled": 2}),
        ("medieval", "headway=1.5 complement=30", {"headway": 1.5, "complement": 30}),
        ("medieval", "bled=yes rank=none", {"bled": 1, "rank": None}),
        ("manowar", "aback=yes squadron=river", {"aback": True, "squadron": "river"}),
        ("manowar", "fate=taken captor=B1 crew=2", {"captor": "B1", "prize_crew": 2}),
        ("trierarch", "way=2 consorts=A1,A2", {"way": 2, "consorts": ("A1", "A2")}),
    ],
)
def test_what_only_a_battle_keeps_can_be_corrected_too(game, text, fields):
    battle = scenario(game)
    corrected(battle, f"A1 {text}")
    assert {name: getattr(battle["A1"], name) for name in fields} == fields


def test_a_ship_comes_back_only_where_there_is_room(battle):
    corrected(battle, "B1 sunk; A1 at=10.5,10")
    assert "on top of A1" in refusal(corrected, battle, "B1 fate=none")


# The fields that each changed and the words that it gave, as the first release stored them.
@pytest.mark.parametrize(
    ("game", "text", "changed", "news"),
    [
        (
            "ancient",
            "A1 crew=+3 disabled=2 fire.caught=1 fire.greek=yes; B1 fate=sunk",
            {
                "A1": {
                    "crew": 3,
                    "disabled": 2,
                    "fire": {"caught": 1, "failures": 0, "greek": True},
                },
                "B1": {"fate": "sunk", "fate_turn": 0},
            },
            [
                "{A1} is corrected: crew from 20 to +3, "
                "disabled from 0 to 2, fire.caught from none to 1 "
                "and fire.greek from no to yes.",
                "{B1} is corrected: fate from none to sunk.",
            ],
        ),
        (
            "ancient",
            "Argo: Crew = 900, way=-1.5 mast_up=yes at=5, 12 heading=450",
            {"A1": {"pose": [5.0, 12.0, 90.0], "way": -1.5, "crew": 900, "mast_up": True}},
            [
                "{A1} is corrected: crew from 20 to 900, way from 0 to -1.5, "
                "mast-up from no to yes, "
                "position from 8,15.5 to 5,12 and heading from 90° to 90°."
            ],
        ),
        (
            "medieval",
            "A1 lost.bow=4 burns-out=3 attacks=1,2\nB2 fittings=none fate=taken",
            {
                "A1": {"lost": {"bow": 4}, "attacks": [1, 2], "burns_out": 3},
                "B2": {"fate": "taken", "fate_turn": 0},
            },
            [
                "{A1} is corrected: lost.bow from none to 4, burns-out from none to 3 "
                "and attacks from none to 1, 2.",
                "{B2} is corrected: fittings from none to none and fate from none to taken.",
            ],
        ),
        (
            "manowar",
            "A1 damage.2=1 holes=+1 works.no-steam=yes fires=0,1; A2 fate=sunk squadron=none",
            {
                "A1": {
                    "damage": [0, 1, 0, 0, 0, 0, 0, 0],
                    "fires": [0, 1],
                    "holes": 1,
                    "works": {
                        "burst": [],
                        "masked": [],
                        "slews": None,
                        "shafts_broken": 0,
                        "jammed": False,
                        "bridge_hit": False,
                        "no_steam": True,
                        "sinks_on": None,
                    },
                },
                "A2": {"fate": "sunk", "fate_turn": 0, "squadron": ""},
            },
            [
                "{A1} is corrected: damage.2 from 0 to 1, holes from 0 to +1, "
                "works.no-steam from no to yes and fires from none to 0, 1.",
                "{A2} is corrected: fate from none to sunk and squadron from river to none.",
            ],
        ),
        (
            "trierarch",
            "A1 quality=-2 rank=none; B2 fate=withdrawn",
            {"A1": {"quality": -2}, "B2": {"fate": "withdrawn", "fate_turn": 0}},
            [
                "{A1} is corrected: quality from 0 to -2 and rank from none to none.",
                "{B2} is corrected: fate from none to withdrawn.",
            ],
        ),
    ],
)
def test_a_stored_correction_that_names_fields_replays_as_it_was_made(game, text, changed, news):
    battle = scenario(game)
    before = jobs.step_of(battle.ruleset, 0, "start", battle.state, {}, [])
    step = jobs.correct(jobs.Position(battle.ruleset, battle.book.model_dump_json(), before), text)
    expected = json.loads(before.state)
    for code, fields in changed.items():
        expected["table"]["ships"][code] |= fields
    assert json.loads(step.state) == expected and step.orders == {"gm": text}
    assert [event["text"] for event in json.loads(step.events)] == news


@pytest.mark.parametrize("fate", ["sunk", "withdrawn"])
@pytest.mark.parametrize("game", ["ancient", "manowar", "medieval"])
def test_an_attack_on_a_ship_that_is_corrected_away_lapses_in_private(game, fate):
    battle = scenario(game, "svolder" if game == "medieval" else None)
    battle.open(source=Seeded("secret", 0, {}))
    attacker, target = ("B1", "A1") if game == "medieval" else ("A2", "B2")
    side = attacker[0]
    battle.state.kept[side] = SideSecrets(orders=f"{attacker} attack {target}")
    step = jobs.step_of(battle.ruleset, 1, "start", battle.state, {}, [])
    position = jobs.Position(battle.ruleset, battle.book.model_dump_json(), step)
    text = f"{jobs.BY_ENTRIES}{target} {fate}"
    after = replace(position, step=jobs.correct(position, text))
    assert not after.view(side).kept.orders
    assert "lapses" in after.events(side)[-1].text
    assert [event.kind for event in after.events(target[0])].count("lapse") == 0
    assert "attack" not in jobs.describe_correction(position, text)
