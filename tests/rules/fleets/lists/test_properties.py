"""Round trips, and seeded fuzzing of every reader."""

import csv
import io
import random
import re
import zipfile

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.fleets.exports import as_csv, as_json, as_text
from rules.fleets.fleet import MOST_SHIPS, FleetList, Listed, tidy
from rules.fleets.fleet_rules import fleet_rules_of
from rules.fleets.lists.files.any_file import read_fleet
from tests.rules.fleets.kit import ALL_RULES, read, read_list, workbook
from tests.sampling import seeds

AWKWARD = [
    "=1+1", "+x", "-2", "@SUM(A1)", "'=x", "a;=b", "'", '"', '""a', "“b”", "a,type,name,b",
    "Total", "Fleet: x", "#1", "none", "trireme", "{", "```", "🚢", "海戦", "0", "\\", "a|class",
]  # fmt: skip
NAMES = (st.sampled_from(AWKWARD) | st.text(max_size=12).map(tidy)).filter(bool)
ROUNDS = len(seeds(120, 400))
SEEDED = settings(
    max_examples=len(seeds(40, 120)),
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


@st.composite
def fleets(draw):
    """Legal or not: a work in progress can be exported too."""
    fleet_rules = draw(st.sampled_from(ALL_RULES))
    values = {
        name: st.integers(-9 * trait.signed, 9).filter(bool) if trait.numeric else NAMES
        for name, trait in fleet_rules.traits.items()
    }
    fittings = (
        st.lists(st.sampled_from(list(fleet_rules.fittings)), max_size=3)
        if fleet_rules.fittings
        else None
    )
    ship = st.builds(
        Listed,
        name=NAMES,
        kind=st.sampled_from(list(fleet_rules.classes)),
        fittings=st.just(()) if fittings is None else fittings,
        rank=st.sampled_from([None, "flagship", "command"]),
        traits=st.fixed_dictionaries({}, optional=values),
    )
    limit = draw(st.sampled_from([None, 24, 37.5, 1500]))
    ships = draw(st.lists(ship, max_size=4))
    return FleetList(game=fleet_rules.game, name=draw(NAMES), ships=ships, limit=limit)


def called(name):
    ship = Listed(name=name, kind="monitor", traits={"squadron": name})
    return FleetList(game="manowar", name=name, ships=(ship, ship))


def exports(fleet):
    fleet_rules = fleet_rules_of(fleet.game)
    texts = (
        as_text(fleet_rules, fleet),
        as_text(fleet_rules, fleet, costed=False),
        as_json(fleet_rules, fleet),
    )
    return [*(text.encode() for text in texts), as_csv(fleet_rules, fleet)]


def cells(fleet):
    return list(csv.reader(io.StringIO(exports(fleet)[-1].decode("utf-8-sig"))))


@SEEDED
@given(fleets())
@example(FleetList(game="ancient", name="Total"))
@example(FleetList(game="ancient", name="#1"))
@example(read_list(fleet_rules_of("trierarch"), "100 boats -3; 100 rammers +1", "Largest"))
def test_export_then_import_gives_the_same_fleet(fleet):
    for data in exports(fleet):
        reading = read(data)
        assert (reading.fleet, reading.notes) == (fleet, ())


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_name_survives_each_format_and_a_spreadsheet(name):
    fleet, tabs = called(name), io.StringIO()
    csv.writer(tabs, delimiter="\t").writerows(cells(fleet))
    for data in (*exports(fleet), tabs.getvalue().encode("utf-16"), workbook(cells(fleet))):
        assert read(data).fleet == fleet


@pytest.mark.parametrize("name", ["=1+1", "+1+A1", "-1+A1", "@SUM(A1)", "a;=1+1", "＝1", "a; =1"])
def test_exported_text_is_no_formula_whichever_separator_opens_it(name):
    for separator in ",;":
        rows = csv.reader(io.StringIO(exports(called(name))[-1].decode()), delimiter=separator)
        assert not any(cell.strip().startswith(tuple("=+-@＝")) for row in rows for cell in row)


LISTS = {
    "ancient": ["2 quinqueremes with corvus\n3x trireme\nbireme", "Rome: trireme x2, 3 biremes"],
    "medieval": ['- cog with tops "Anne"\n- 3 longships', "Class,Qty\ncog,2\nknorr,3"],
    "trierarch": ["2 rammers +1; 5 boats\n1 leviathans", "Left wing:\n4x boarders\nboats -1"],
    "manowar": ["Galleon\nCorsair Squadron: 3x Corsair", "Hulk, 1 card\n2 bigchukka squadrons"],
}
STRANGERS = ["Kraken", "Engineer", "Elite", "octeres", "fifteen", "Orcs"]


@pytest.mark.parametrize("fleet_rules", ALL_RULES, ids=lambda fleet_rules: fleet_rules.game)
def test_a_meaningful_word_put_into_a_list_changes_the_reading_or_is_refused(fleet_rules):
    rng, refused = random.Random(fleet_rules.game), 0
    words = [
        *fleet_rules.classes,
        *fleet_rules.fittings,
        *STRANGERS,
        "flagship",
        "7",
        "x7",
        "11",
        "-4",
        "77 pts",
    ]
    for _ in range(ROUNDS):
        text = rng.choice(LISTS[fleet_rules.game])
        word = rng.choice([each for each in words if each.casefold() not in text.casefold()])
        # A heading is free text.
        start = re.match(r"(Class,Qty\n|Left wing:)?", text).end()
        gaps = [
            start,
            len(text),
            *(n for n, each in enumerate(text) if each in " \n," and n > start),
        ]
        at, (left, right) = rng.choice(gaps), rng.choice(["  ", "  ", "\n\n", "()"])
        longer = f"{text[:at]} {left}{word}{right} {text[at:]}".strip()
        before = read_fleet([fleet_rules], text)
        try:
            after = read_fleet([fleet_rules], longer)
        except Refusal:
            refused += 1
            continue
        # Points are only checked, and a side's name only heads its ships.
        told = set(after.notes) - set(before.notes) if word in ("77 pts", "Orcs") else ()
        # Men that the game lacks are passed over, and named.
        told = told or (word in ("Engineer", "Elite") and word in " ".join(after.notes))
        assert after.fleet.ships != before.fleet.ships or told, longer
        assert not any(word in ship.name for ship in after.fleet.ships), longer
    assert ROUNDS / 3 < refused < ROUNDS


PIECES = [
    *(
        word.encode()
        for each in ALL_RULES
        for word in (*each.classes, *each.fittings, *each.traits)
    ),
    *b'" , ; \t x : ( ) { } [ ] - + # | 0 1 7 999 1e999 nan null'.split(b" "),
    *(b"Total", b"Class", b"Qty", b"Game:", b"Limit:"),
    *(b" ", b" ", b"\n", b"\r", b"\0", b"\xff\xfe", b"\xe9", b"9" * 5000, b"\\ud800", b" named "),
    *(each.encode() for each in "“”²٣×−\u202e\u200d"),
]  # fmt: skip


def mutated(rng, data):
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(data) + 1)
        data = data[:at] + rng.choice([b"", *PIECES]) + data[at + rng.choice([0, 0, 1, 9]) :]
    return data


def repacked(rng, data):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        spoilt = rng.choice([name for name in old.namelist() if "sheet" in name or "book" in name])
        for name in old.namelist():
            new.writestr(name, mutated(rng, old.read(name)) if name == spoilt else old.read(name))
    return file.getvalue()


def fuzz(fleet_rules, seed, rounds):
    """How many inputs were read. The rest were refused, and nothing else may happen."""
    rng, fleet = random.Random(seed), read_list(fleet_rules, fleet_rules.example, "Seed")
    texts, book, taken = exports(fleet), workbook(cells(fleet)), 0
    for number in range(rounds):
        data = mutated(rng, rng.choice(texts))
        if number % 3 == 0:
            data = b" ".join(rng.choices(PIECES, k=rng.randint(1, 6)))
        if number % 50 == 0:
            data = rng.choice([mutated, repacked])(rng, book)
        try:
            found = fleet_rules.named(read_fleet([fleet_rules], data).fleet)
        except Refusal as refusal:
            assert 0 < len(str(refusal).encode()) < 8000
            continue
        taken += 1
        assert len(found.ships) <= MOST_SHIPS
        assert all(map(str.encode, fleet_rules.problems(found)))
        assert FleetList.model_validate_json(found.model_dump_json()) == found
        assert read_fleet([fleet_rules], as_text(fleet_rules, found)).fleet == found
    return taken


@pytest.mark.parametrize("fleet_rules", ALL_RULES, ids=lambda fleet_rules: fleet_rules.game)
def test_any_bytes_give_a_sound_fleet_or_a_refusal(fleet_rules):
    assert 0.05 < fuzz(fleet_rules, 7, ROUNDS) / ROUNDS < 0.95
