"""A server's own campaign chart, as people type it."""

import math
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
import shapely

from rules.campaign.founding import found, races_in
from rules.campaign.game import CAMPAIGN
from rules.edition import Edition
from rules.errors import Refusal
from rules.house.theatres.checking import survey
from rules.house.theatres.reading import EXAMPLE
from tests.rules.campaign.selfplay import audit, play

MIDHOLM, SPOKES = "Midholm: worth 3 at 5, 4", "Midholm: North Sound, East Reach, West Reach"


@cache
def chart(text):
    surveyed = survey(text)
    assert not surveyed.faults
    return surveyed.theatre


def gist(theatre):
    lanes = {frozenset(each.ends) for each in theatre.lanes}
    return theatre.title, theatre.story, theatre.places, lanes


def test_the_example_is_read_as_it_is_written():
    sea = chart(EXAMPLE)
    assert [each.worth for each in sea.places.values()] == [1, 1, 1, 3, 2, 2, 2, 0, 0, 0]
    assert sea.homes[3] == ("Northwatch", "Redcliff", "Greyhaven") and len(sea.lanes) == 12
    assert sea.neighbours("Midholm") == ("North Sound", "East Reach", "West Reach")
    north, east, west = (sea.places[name].at for name in sea.homes[3])
    assert west[0] < north[0] < east[0] and north[1] > east[1] == west[1]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (MIDHOLM, "Midholm, 3, 5, 4"),
        (MIDHOLM, "Midholm\t3\t5\t4\t"),
        (MIDHOLM, "Midholm 3 5 4"),
        (MIDHOLM, '"Midholm";3;5;4'),
        (MIDHOLM, "• **Midholm** – Worth: 3 (5,4)  # the prize"),
        (MIDHOLM, "4. Midholm at 5,4 worth 3."),
        (MIDHOLM, "Midholm: port, 3 at x=5 y=4"),
        (MIDHOLM, "| Midholm | 3 | 5.0, 4 |"),
        ("Northwatch: home at 5, 9", "Northwatch home at 5 9"),
        ("North Sound: sea at", "North Sound (sea area) at"),
        ("North Sound: sea at", "North Sound sea at"),
        ("North Sound: sea at", "North Sound: worth 0 at"),
        ("North Sound: sea at", "Seas\nNorth Sound at"),
        ("Northwatch: home at 5, 9", "Homes\nNorthwatch: 5, 9\nPorts"),
        ("Northwatch: home at 5, 9", "Northwatch: 1 at 5, 9\nHomes: northwatch\nPlaces"),
        ("Title: ", ""),
        ("Title: ", "# "),
        ("Places\n", "## PLACES:\nName, Worth, East, North\n"),
        ("Places\n", "Places,,,\n"),
        ("\nLanes\n", "[Sea lanes]\n# a ring\n"),
        (SPOKES, "midholm to north sound, East Reach and WEST REACH."),
        (SPOKES, "Midholm—North Sound; Midholm<->East Reach\nWest Reach, Midholm"),
        (SPOKES, f"{SPOKES}\nEast Reach-Midholm"),
    ],
)
def test_other_ways_of_writing_it(old, new):
    assert gist(chart(EXAMPLE.replace(old, new))) == gist(chart(EXAMPLE))


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (MIDHOLM, "Midholm: worth 4 at 5, 4", "Line 8: A port is worth 1, 2 or 3, not 4"),
        (MIDHOLM, "Midholm at 5, 4", "Line 8: Say what Midholm is"),
        (MIDHOLM, "Midholm: worth 3", "Line 8: Midholm needs one position"),
        (MIDHOLM, "Midholm: worth 3 at 5,5, 4", "Line 8: A position is two numbers"),
        (MIDHOLM, "Midholm; 3; 5,5", "Line 8: That comma may be a decimal point"),
        (MIDHOLM, "Midholm: worth 3 at 5N, 4E", "Line 8: I do not know what “N” means"),
        (MIDHOLM, "Midholm: worth 3 at E4", "Line 8: Give every position as two numbers"),
        (MIDHOLM, "Midholm: worth 3 at 5, 9", "Line 8: Midholm has the same position as North"),
        (MIDHOLM, f"{MIDHOLM}\nmidholm: sea at 1, 1", "Line 9: Midholm is already on line 8"),
        (MIDHOLM, f"{MIDHOLM}\nThule: sea at 1, 1", "Line 9: No lane goes to Thule"),
        ("Midholm", "Hulks", "Line 8: Hulks is a class of ship"),
        ("Midholm", "B2", "Line 8: “B2” means something else in orders"),
        ("Midholm", "<#1>", "Line 8: “<#1>” cannot be a name"),
        (SPOKES, "Midholm - Nort Sund", "Line 22: There is no place called “Nort Sund”. Did you"),
        (SPOKES, "Midholm, North Sound, East Reach", "Line 22: Write lanes as"),
        (SPOKES, "Midholm - Midholm", "Line 22: A lane cannot join Midholm to itself"),
        (SPOKES, f"{SPOKES}\nRedcliff - Greyhaven", "Line 23: The homes Redcliff and Greyhaven"),
        (SPOKES, f"{SPOKES}\nCoast: 0,0 1,1", "Line 23: A coast is one line of 3 to 40 points"),
        (
            "Northwatch - North Sound\nRedcliff - East Reach\nGreyhaven - West Reach",
            "",
            "Line 8: No",
        ),
        (": home at", ": home of Us at", "Line 6: Us already has a home, at Northwatch"),
        (": home at", ": worth 1 at", "Mark 2 to 6 places as homes"),
        ("worth 2", "sea", "It needs 3 ports to fight over besides the homes, and has 1"),
        ("The Bitter Sea", "aegean", "Line 1: A standard chart has that title"),
        ("Title: The Bitter Sea", "", "Line 1: Begin with a title"),
        ("Places\n", "", "Line 4: Put a line that says Places"),
        ("Lanes\n", "", "Line 16: That looks like a lane"),
        ("Lanes", "".join(f"Q{'x' * n}: sea at {n}, 20\n" for n in range(16)), "Line 30: A chart"),
    ],
)
def test_a_fault_names_its_line(old, new, fault):
    assert survey(EXAMPLE.replace(old, new)).faults[0].startswith(fault)


@pytest.mark.parametrize("name", ["Fort Worth", "Isle at Dawn", "Port 7", "Cape Hold", "Москва"])
def test_a_name_may_hold_words_that_mean_something(name):
    war = found(Edition("ancient"), chart(EXAMPLE.replace("Seal Rock", name)))
    view = CAMPAIGN.view(war.state, war.book, "A")
    assert CAMPAIGN.check(view, ["A"], "", f"a1 sail {name.lower()}").draft == f"A1 sail {name}"


def test_a_long_text_is_refused_unread():
    with pytest.raises(Refusal, match="12,000 characters"):
        survey(EXAMPLE * 30)


GRID = """The Narrow Sea
Places
Barak Varr: home of the Dwarfs at A1
Skull Bay (home for Orcs) G5
Saint-Malo: 2 at A5
Rock and Tarn: 3, D3
Bilbali: worth 1 at G1
Lanes
Barak Varr-Saint-Malo-Skull Bay-Bilbali
Rock and Tarn: Barak Varr and Skull Bay
Saint-Malo to Bilbali
"""


def test_squares_count_from_the_top_and_homes_name_their_races():
    sea = chart(GRID)
    assert sea.places["Barak Varr"].at[1] > sea.places["Saint-Malo"].at[1]
    assert sea.neighbours("Saint-Malo") == ("Barak Varr", "Skull Bay", "Bilbali")
    book = found(Edition("manowar"), sea).book
    assert book.names == {"A": "The Dwarfs", "B": "Orcs"}
    assert races_in(book) == {"A": "Dwarf", "B": "Orc"}


def test_a_lane_bows_round_a_place_that_it_does_not_call_at():
    sea = chart(GRID)
    track = shapely.LineString(sea.track("Saint-Malo", "Bilbali"))
    assert track.distance(shapely.Point(sea.places["Rock and Tarn"].at)) > 0.3


def test_coasts_are_kept_and_a_port_without_one_gets_an_island():
    surveyed = survey(f"{EXAMPLE}Coasts\nNorth: -1,11 -1,6 11,6 11,11")
    sea = surveyed.theatre
    land = shapely.union_all([shapely.Polygon(each) for each in sea.coasts])
    assert land.contains(shapely.LineString([(0, sea.bounds[3]), (8, sea.bounds[3])]))
    assert all(land.distance(shapely.Point(sea.places[port].at)) < 0.3 for port in sea.ports)
    assert "Line 12: North Sound is a sea area, but lies on land." in surveyed.notes


def scribbled(random):
    """Places anywhere, even in a row or a heap, on a ring of lanes with some across it."""
    count = random.randint(8, 24)
    names = [f"Port {a}{b}" for a in "KLMNOP" for b in "aeou"][:count]
    wide, high = random.choice([(100, 100), (100, 1), (1, 100), (9, 7)])
    spots = random.sample([(x, y) for x in range(wide) for y in range(high)], count)
    homes = names[0:-4:2][:6]
    kinds = ["home" if name in homes else f"worth {random.randint(1, 3)}" for name in names]
    places = [
        f"{name}: {kind} at {x} {y}" for name, kind, (x, y) in zip(names, kinds, spots, strict=True)
    ]
    across = [" - ".join(random.sample(names[1::2], 2)) for _ in range(count // 2)]
    points = (f"{random.randint(0, wide)},{random.randint(0, high)}" for _ in range(12))
    coasts = ["Coasts", " ".join(points)] * random.randint(0, 1)
    ring = " - ".join([*names, names[0]])
    return "\n".join(["Scribble", "Places", *places, "Lanes", ring, *across, *coasts])


@pytest.mark.parametrize("seed", range(3))
def test_any_chart_that_passes_has_room_for_its_places_and_a_war(seed):
    sea = chart(scribbled(Random(seed)))
    spots, (west, south, east, north) = [each.at for each in sea.places.values()], sea.bounds
    assert all(west < x < east and south < y < north for x, y in spots)
    assert min(math.dist(*pair) for pair in combinations(spots, 2)) > 0.7
    war = found(Edition("ancient"), sea, seasons=2)
    for before, after, _ in play(war, seed):
        audit(war.book, before, after)
    assert after.board.result


def test_the_manual_s_example_is_a_sound_chart():
    manual = (Path(__file__).parents[3] / "docs/own-charts.md").read_text(encoding="utf-8")
    surveyed = survey(manual.split("```")[1])
    assert not surveyed.notes
    assert races_in(found(Edition("manowar"), surveyed.theatre).book) == {"A": "Dwarf", "B": "Orc"}
