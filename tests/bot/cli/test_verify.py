import copy
import gzip
import hashlib
import json
import re
from decimal import Decimal

import pytest

from bot.archive.digest import chain, sealed
from bot.archive.export import Record, write_export
from bot.referee.jobs import Position
from bot.store.records import GameRow
from bot.store.tables.players import Act
from rules.catalogue import rulesets
from rules.dice.sources import orders_hash
from tests.recorded.record import self_play

SECRET = "4"
COMMITMENT = hashlib.sha256(SECRET.encode()).hexdigest()


def exported(options="limit=4", status="ended", last=None):
    set_up, steps = self_play("ancient", None, SECRET, options)
    game = GameRow(1, 1, 1, "ancient", "Trial", 1, status, SECRET, "", set_up.summary)
    positions = [Position(rulesets()["ancient"], set_up.book, step) for step in steps[:last]]
    players = [
        sealed({"side": s, "user_id": u, "computer": False}) for s, u in (("A", 7), ("B", 8))
    ]
    log = [sealed(vars(Act(0.5, 1, 1, 7, "pause", "<@7> has paused the battle.")))]
    return json.loads(write_export(Record(game, positions, players, log), None))


def digested_again(export):
    """As a forger who has read this code would."""
    for part, digest in zip([*export["steps"], export], list(chain(export)), strict=True):
        part["digest"] = digest
    return export


@pytest.fixture(scope="module")
def honest():
    return exported()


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
    whole_numbers = json.loads(
        text, parse_float=lambda n: float(n) if float(n) % 1 else int(float(n))
    )
    flags = f"--commitment {COMMITMENT.upper()} --digest {export['digest']}"
    status, printed = verify(whole_numbers, flags)
    assert status == 0 and printed.startswith("Sound. It is the record whose digest was posted")
    status, printed = verify(export, f"--commitment {'0' * 64}")
    assert status == 1 and "not the one that was posted" in printed


@pytest.mark.parametrize(
    "written",
    ["{}.0".format, lambda n: repr(float(n)), lambda n: f"{Decimal(repr(float(n))):.0f}"],
    ids=["with a point", "as a double", "as JavaScript does"],
)
def test_it_is_sound_after_a_program_has_held_its_integers_as_doubles(export, verify, written):
    export["players"][0] = sealed({"side": "A", "user_id": 1187654321098765433, "computer": False})
    flags = f"--digest {digested_again(export)['digest']}"

    def saved():
        marked = json.dumps(json.loads(json.dumps(export), parse_int=lambda n: f"int:{n}"))
        return re.sub(r'"int:(-?\d+)"', lambda found: written(found[1]), marked).encode()

    assert verify(saved(), flags) == verify(export, flags) and verify(export, flags)[0] == 0
    export["players"][0]["user_id"] += 1
    assert verify(export, flags)[0] == 1
    export["players"][0]["user_id"] += 1000
    assert verify(saved(), flags)[0] == 1


def test_without_the_digest_it_says_what_is_left_unproved(export, verify):
    status, printed = verify(export)
    assert status == 0 and "not tied to the channel" in printed and "names, players, log" in printed
    assert COMMITMENT in printed and export["digest"] in printed
    told = json.loads(verify(export, f"--json --digest {export['digest']}")[1])
    assert (told["sound"], told["status"], told["unproved"]) == (True, "sound", [])


def flip_the_winner(export):
    result = {"winner": "B" if export["result"]["winner"] == "A" else "A"}
    export["result"] = export["steps"][-1]["state"]["table"]["result"] = result


def another_rules_version(export):
    flip_the_winner(export)
    export["steps"][-1]["rules_version"] = 0


def a_later_rules_version(export):
    flip_the_winner(export)
    export["steps"][-1]["rules_version"] += 1


def an_unknown_game(export):
    flip_the_winner(export)
    export["game"] = "chess"
    for step in export["steps"]:
        step |= {"events": [], "state": {}}


def the_ending_dropped(export):
    export |= {"steps": export["steps"][:-2], "result": None}


def the_sides_swapped(export):
    export |= {"sides": {"A": export["sides"]["B"], "B": export["sides"]["A"]}, "log": []}


def the_log_emptied(export):
    export["log"] = []


def the_players_swapped(export):
    one, other = export["players"]
    one["user_id"], other["user_id"] = other["user_id"], one["user_id"]


def another_hand_in_the_log(export):
    export["log"][0] |= {"user_id": 8, "news": "<@8> has paused the battle."}
    del export["log"][0]["salt"]


def a_new_name(export):
    export["name"] = "The final"


def a_claim_of_its_own(export):
    export["winner"] = "Bob"


def another_battle(export):
    export |= exported(options="limit=2")


FORGERIES = [
    *(another_rules_version, a_later_rules_version, an_unknown_game, the_ending_dropped),
    *(the_sides_swapped, the_players_swapped, another_hand_in_the_log, a_claim_of_its_own),
]
# These make a file that could be some other game's honest record.
SELF_CONSISTENT = [the_log_emptied, a_new_name, another_battle]


@pytest.mark.parametrize("forge", FORGERIES + SELF_CONSISTENT)
def test_no_forgery_matches_the_posted_digest(export, verify, forge):
    flags = f"--commitment {COMMITMENT} --digest {export['digest']}"
    forge(export)
    for file in (export, digested_again(copy.deepcopy(export))):
        status, printed = verify(file, flags)
        assert status == 1 and printed.startswith("TAMPERED")
    del export["digest"]
    assert verify(export | {"format": 1}, flags)[0] == 1


@pytest.mark.parametrize("forge", FORGERIES)
def test_a_forgery_that_contradicts_itself_is_never_sound(export, verify, forge):
    forge(export)
    assert verify(export, f"--commitment {COMMITMENT}")[0] == 1
    status, printed = verify(digested_again(export), f"--commitment {COMMITMENT}")
    assert status in (1, 3) and "sound" not in printed.lower()


@pytest.mark.parametrize(("status", "cause"), [("running", "before"), ("closed", "no result")])
def test_an_unfinished_game_has_a_status_of_its_own(verify, status, cause):
    code, printed = verify(exported(status=status, last=3), "--json")
    told = json.loads(printed)
    assert (code, told["sound"], told["status"]) == (3, False, "unchecked")
    assert cause in told["unchecked"][0]


def test_a_second_secret_is_not_taken_on_trust(export, verify):
    export |= {"secret": "5", "commitment": (second := hashlib.sha256(b"5").hexdigest())}
    for step in export["steps"]:
        step["secret"] = SECRET
    digested_again(export)
    assert verify(export, f"--commitment {COMMITMENT}")[0] == 3
    assert verify(export, f"--commitment {COMMITMENT} --commitment {second}")[0] == 0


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
        step["rules_version"] += 1
    a_crew(export)
    status, printed = verify(digested_again(export))
    assert status == 3 and printed.startswith("NOT VERIFIED") and "Played again" not in printed
    assert "Only the dice were checked" in printed
    assert a_die(export) in verify(export)[1]


def test_a_later_format_is_not_judged(verify):
    status, printed = verify(b'{"navarch": "export", "format": 99}')
    assert status == 3 and "newer Navarch" in printed


def test_a_mistyped_digest_accuses_nobody(export, verify):
    status, printed = verify(export, f"--digest {export['digest'][:-1]}")
    assert status == 2 and "--digest is 64 digits" in printed


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not JSON"),
        (b"\x1f\x8bnot gzip", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b'{"ships": []}', "not from /battle export"),
        (b'{"navarch": "export", "result": 1, "result": 2}', "“result” twice"),
        (b'{"navarch": "export", "format": 1}', "damaged at game"),
        (b'{"format": 1, "navarch": "export"}', "keys reordered"),
    ],
    ids=range(7),
)
def test_a_file_that_is_no_export_is_refused_with_the_cause(verify, data, cause):
    status, printed = verify(data)
    assert status == 2 and cause in printed
