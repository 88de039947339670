"""A turn's post tells its fights: cause before effect, every loss explained, and no noise."""

import gzip
import json
import re
from itertools import pairwise

import pytest

from bot.features.battles.posts.report import by_fight
from bot.features.battles.posts.story import story
from bot.posts.markup import length, plain
from bot.referee import jobs
from bot.store.records import Step
from rules.battle.display.scene import Mark
from rules.battle.story.fights import fights_of
from rules.battle.story.telling import Detail, headlines, paragraph
from rules.catalogue import rulesets
from rules.events import Event, Weight
from tests.bench.fleets import lined_up
from tests.recorded.previews import SCENARIOS
from tests.recorded.record import FOLDER

NOISE = re.compile(r"lapses|runs into|swings into|comes alongside|[Aa] miss|fails to|holds her")
BLOWS = r"rams?|shoots?|throws|pounds?|hits?|boards|hand to hand|fights|attacks|fire|burn|drops"
MISHAPS = r"colliding|struck|strikes|aground|doomed|dragged|supporting|nobody was left|bow to bow"
GONE = r"(\{\w+\}) (?:sinks|goes down|blows up|is doubled|is destroyed)|takes (\{\w+\}) as a prize"
CAUSE = re.compile(f"{BLOWS}|{MISHAPS}|flees|withdraw|leaves|cargo|towed|scuttled|trapped", re.I)


def steps_of(name):
    record = json.loads(gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes()))
    game = rulesets()[record["game"]]
    return [jobs.Position(game, record["book"], Step(**row)) for row in record["steps"]]


def told(game, table, events, room=1400):
    return story(table, fights_of(table, events), game.story, room)


def table_of(game, ships=8):
    table = lined_up(game, ships).state().table
    for ship in table.ships.values():
        ship.name = f"Ship{ship.code}"
    return table


def event(kind, text, ship, target=None, weight=Weight.HARM, **outcome):
    mark = {"shot": "shot", "volley": "shot", "ram": "ram"}.get(kind)
    return Event(
        kind=kind,
        text=text.replace("{ship}", f"{{{ship}}}").replace("{target}", f"{{{target}}}"),
        ship=ship,
        target=target,
        weight=weight,
        outcome=outcome,
        mark=mark and Mark(kind=mark, at=(0, 0)),
    )


def shot(ship, target, crew):
    text = f"{{ship}} shoots at {{target}}: {{dice}}. She loses {crew} crew."
    return event("shot", text, ship, target, Weight.MINOR, casualties=crew)


def sinking(ship, target):
    text = "{ship} rams {target} amidships: {dice}. She is sinking."
    return event("ram", text, ship, target, Weight.LOSS).model_copy(
        update={"outcome": {"ship": "sunk"}}
    )


def words(game, table, events, room=1400):
    return [plain(line) for line in told(rulesets()[game], table, events, room)]


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_loss_in_a_recorded_game_is_told_with_its_cause_on_a_screen_and_a_half(name):
    for before, after in pairwise(steps_of(name)[1:]):
        table = after.view(None).table
        lines = [plain(line) for line in told(after.game, table, after.events(None))]
        assert len("\n".join(lines)) <= 1000 and not NOISE.search("\n".join(lines))
        was = before.view(None).table.ships
        for code, ship in table.ships.items():
            if ship.fate and not was[code].fate:
                assert any(re.search(rf"\b{code}\b", p) and CAUSE.search(p) for p in lines), code


@pytest.mark.parametrize("name", SCENARIOS)
def test_no_effect_in_a_recorded_game_comes_before_its_cause(name):
    for before, after in pairwise(steps_of(name)[1:]):
        game, view = after.game, after.view(None)
        fights = fights_of(view.table, after.events(None))
        told = [paragraph(view.table, fight, game.story) for fight in fights]
        text = " ".join(each.text(Detail.ALL) for each in told)
        for gone in re.finditer(GONE, text):
            ship, later = re.escape(next(filter(None, gone.groups()))), text[gone.end() :]
            assert not re.search(rf"\. {ship} ({BLOWS})|{ship} loses \d+ \(", later), text
        if any(game.score(view, side) != game.score(before.view(None), side) for side in "AB"):
            assert any(each.tally for each in told), text


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_full_report_loses_no_event_and_ends_with_the_moves(name):
    for step in steps_of(name)[1:]:
        events = step.events("A")
        fights, moves = by_fight(step.view("A").table, events)
        assert sum(line.startswith("- ") for line in fights + moves) == len(events)
        assert not any(" moves to " in line for line in fights)


def test_a_turn_that_a_released_version_stored_is_told():
    export = json.loads(gzip.decompress((FOLDER / "export-1.json.gz").read_bytes()))
    game, lines = rulesets()[export["game"]], []
    for step in export["steps"][2:]:
        table = game.state_type.model_validate(step["state"]).table
        lines += told(game, table, jobs.EVENTS.validate_python(step["events"]))
    assert any(line.startswith("① ") for line in lines)


def test_the_worst_fight_is_first_and_shots_are_summed():
    table = table_of("ancient")
    table.ships["B2"].fate = "sunk"
    events = [shot("A1", "B1", 2), sinking("A2", "B2"), shot("A3", "B1", 3)]
    assert words("ancient", table, events) == [
        "① ShipA2 sinks ShipB2\nA2 ShipA2 rams B2 ShipB2 amidships: she is sinking.",
        "② A1 ShipA1 and A3 ShipA3 shoot at B1 ShipB1: she loses 5 crew.",
    ]


def test_a_ship_that_strikes_as_she_sinks_does_so_in_her_own_story():
    table = table_of("ancient")
    table.ships["B2"].fate = "sunk"
    (line,) = words("ancient", table, [sinking("A2", "B2"), shot("B2", "A1", 1)])
    assert line.endswith("sinking. As she goes down, ShipB2 shoots at A1 ShipA1: she loses 1 crew.")


def test_a_melee_is_told_before_the_capture_that_it_brings():
    capture = event("capture", "{ship} takes {target} as a prize.", "A1", "B1", Weight.LOSS)
    melee = event("melee", "Hand to hand: {target} loses 8 (0 left).", "A1", "B1")
    (line,) = words("ancient", table_of("ancient"), [capture, melee])
    assert line.endswith("B1 ShipB1 loses 8 (0 left). A1 ShipA1 takes ShipB1 as a prize.")


def test_a_ship_boards_and_fires_before_the_shots_that_sink_her():
    table = table_of("manowar")
    table.ships["B2"].fate = "sunk"
    won = "{ship} %s {target}: {dice}. She wins, leaving 3 crew against %d."
    fired = "{ship} fires her aft guns at {target} (close range, low): %s damaged, 1 miss. %s"
    events = [
        event("board", won % ("boards", 1), "B2", "A4"),
        event("board", won % ("fights on against", 0), "B2", "A4"),
        event("capture", "{ship} takes {target} as a prize.", "B2", "A4", Weight.LOSS),
        event("volley", fired % ("bows", "Holed: 1 of 2 waterline boxes gone."), "A1", "B2"),
        event("volley", fired % ("stern", "Holed: 2 of 2 waterline boxes gone."), "A1", "B2"),
        event("sink", "{ship} sinks.", "B2", weight=Weight.LOSS),
    ]
    assert words("manowar", table, events) == [
        "① ShipB2 takes ShipA4, and ShipA1 sinks ShipB2\n"
        "B2 ShipB2 boards A4 ShipA4, and wins in 2 rounds. ShipB2 takes ShipA4 as a prize. "
        "A1 ShipA1 pounds ShipB2, damaging her bows and stern. "
        "She is holed: 2 of 2 waterline boxes gone. ShipB2 sinks."
    ]


def test_a_ships_fires_are_one_sentence():
    fire = "Fire in {ship}'s %s: {dice}. It %s."
    events = [
        event("blaze", fire % ("mast", "spreads to her gun deck, damaging it"), "B1"),
        event("blaze", fire % ("bows", "goes out"), "B1", weight=Weight.MINOR, fire="out"),
    ]
    assert words("manowar", table_of("manowar"), events) == [
        "① Fire aboard B1 ShipB1 spreads to her gun deck, and goes out in her bows."
    ]


def test_scattered_shots_share_a_line():
    events = [shot(f"A{n}", f"B{n}", n) for n in (1, 2, 3)]
    assert words("ancient", table_of("ancient"), events) == [
        "①–③ Shots thin the crews: B1 loses 1, B2 loses 2 and B3 loses 3."
    ]


@pytest.mark.parametrize(("sunk", "all_told"), [(25, True), (100, False)])
def test_a_massacre_keeps_each_loss_and_its_cause_or_says_what_is_left_out(sunk, all_told):
    table = table_of("ancient", 200)
    for n in range(1, sunk + 1):
        table.ships[f"B{n}"].fate = "sunk"
    events = [sinking(f"A{n}", f"B{n}") for n in range(1, sunk + 1)]
    lines = told(rulesets()["ancient"], table, events)
    assert length("\n".join(lines)) <= 1400
    assert re.fullmatch(r"\(22\) A(\d+) sinks B\1 with her ram.", lines[21])
    if all_told:
        assert len(lines) == sunk and lines[-1].startswith(f"({sunk}) A")
    else:
        assert lines[-1] == f"-# {sunk - len(lines) + 1} more fights in the full report"


def test_names_stay_text():
    table = table_of("ancient")
    table.ships["B2"].fate, table.ships["B2"].name = "sunk", "@all **{A1}"
    (line,) = told(rulesets()["ancient"], table, [sinking("A2", "B2"), shot("B2", "A1", 1)])
    assert line.count(r"\@all \*\*{A1}") == 3


def test_a_shift_of_wind_names_the_ships_that_it_stops():
    position = steps_of("manowar.toll-of-the-narrows")[1]
    view = position.view(None)
    view.table.wind = (view.table.ships["B1"].pose.heading + 180) % 360
    text = "Initiative, A then B: {dice}. {A} acts first. The tie shifts the wind."
    shift = Event(kind="initiative", text=text, weight=4, outcome={"wind": "clockwise"})
    first, warning = headlines(view, [shift], position.game.story)
    assert first.text == "{A} acts first. The tie shifts the wind."
    assert "{B1}" in warning.text and warning.text.endswith("now head to wind.")
