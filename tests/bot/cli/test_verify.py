import copy
import gzip
import hashlib
import json

import pytest

from bot.archive.export import write_export
from bot.referee.jobs import Position
from bot.store.records import GameRow
from rules.catalogue import rulesets
from rules.dice.sources import orders_hash
from tests.recorded.record import self_play

SECRET = "4"


@pytest.fixture(scope="module")
def honest():
    set_up, steps = self_play("ancient", None, SECRET)
    game = GameRow(1, 1, 1, "ancient", "Trial", 1, "ended", SECRET, "", set_up.billing)
    positions = [Position(rulesets()["ancient"], set_up.book, step) for step in steps]
    return json.loads(write_export(game, None, positions, []))


@pytest.fixture
def export(honest):
    return copy.deepcopy(honest)


@pytest.fixture
def verify(terminal, tmp_path):
    def run(export, flags=""):
        data = export if isinstance(export, bytes) else json.dumps(export).encode()
        (tmp_path / "battle.json").write_bytes(data)
        return terminal(f"verify battle.json {flags}")

    return run


def first_die(export):
    return next((s, roll) for s in export["steps"] for e in s["events"] for roll in e["rolls"])


def test_an_honest_battle_is_sound_however_it_was_saved_again(export, verify):
    text = json.dumps(export, indent=2).replace("\n", "\r\n")
    for data in (text.encode("utf-8-sig"), text.encode("utf-16"), gzip.compress(text.encode())):
        status, printed = verify(data, "--json")
        assert not status and json.loads(printed)["replayed"] == len(export["steps"]) - 1
    posted = hashlib.sha256(SECRET.encode()).hexdigest()
    assert posted in verify(export)[1]
    assert verify(export, f"--commitment {posted.upper()}")[1].startswith("Sound")
    assert "not the one that was posted" in verify(export, "--commitment 00")[1]


def a_die(export):
    step, roll = first_die(export)
    roll["face"] = roll["face"] % 6 + 1
    return f"Step {step['number']} (turn {step['turn']}): the die “{roll['key']}” shows"


def the_secret(export):
    export["secret"] = "5"
    return "secret does not match"


def an_order(export):
    export["steps"][3]["orders"]["A"] = "A1 hold"
    return "Step 3 (turn 2): the orders do not match"


def an_order_and_its_hash(export):
    step = export["steps"][2]
    step["orders"]["A"] = "A1 hold"
    step["orders_hash"] = orders_hash(step["orders"])
    return "Step 2 (turn 1)"


def a_crew(export):
    export["steps"][3]["state"]["table"]["ships"]["B2"]["crew"] += 1
    return "Step 3 (turn 2): state.table.ships.B2.crew is"


def a_ship(export):
    del export["steps"][-1]["state"]["table"]["ships"]["B2"]
    return "state.table.ships.B2 is null"


def a_line_of_the_report(export):
    export["steps"][-1]["events"].pop()
    return "events has"


def a_step(export):
    del export["steps"][3]
    return "Step 3 is missing"


def the_last_step(export):
    export["steps"].pop()
    return "The result is not"


def the_book(export):
    export["book"] = {}
    return "Step 1 (turn 0): it cannot be played"


@pytest.mark.parametrize(
    "tamper",
    [
        *(a_die, the_secret, an_order, an_order_and_its_hash, a_crew, a_ship),
        *(a_line_of_the_report, a_step, the_last_step, the_book),
    ],
)
def test_the_first_thing_that_was_tampered_with_is_named(export, verify, tamper):
    named = tamper(export)
    status, printed = verify(export)
    assert status == 1 and printed.startswith("TAMPERED") and named in printed


def test_under_another_version_of_the_rules_only_the_dice_are_checked(export, verify):
    for step in export["steps"]:
        step["rules_version"] -= 1
    a_crew(export)
    status, printed = verify(export)
    assert not status and "Only the dice were checked" in printed and "Played again" not in printed
    assert a_die(export) in verify(export)[1]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not JSON"),
        (b"\x1f\x8bnot gzip", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b'{"ships": []}', "not from /battle export"),
        (b'{"navarch": "export", "format": 99}', "newer Navarch"),
        (b'{"navarch": "export", "format": 1}', "damaged at game"),
        (b'{"format": 1, "navarch": "export"}', "keys reordered"),
    ],
    ids=range(7),
)
def test_a_file_that_is_no_export_is_refused_with_the_cause(verify, data, cause):
    assert cause in verify(data)[0]
