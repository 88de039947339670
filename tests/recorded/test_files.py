"""Files that players keep still load whole: exported fleets, and house rules.

`files-N/` holds those of one release. They are never made again.
"""

from functools import reduce
from operator import getitem

import pytest

from rules.edition import Edition
from rules.fleets.fleet import FleetList, Listed
from rules.house.checking import check
from rules.house.figures import dumped
from tests.recorded.record import FOLDER
from tests.rules.fleets.kit import read

FILES = FOLDER / "files-1"


def ship(name, kind, *fittings, rank=None, **traits):
    return Listed(name=name, kind=kind, fittings=fittings, rank=rank, traits=traits)


FLEETS = {
    "ancient": FleetList(
        game="ancient",
        name="Rome, 256 BC",
        limit=37.5,
        ships=(
            ship("Victoria", "quinquereme", "corvus", "bolt-thrower", rank="flagship"),
            ship("Sirène d’Or", "pirate-catcher", rank="command"),
            ship("=Isis", "merchantman", "dolphin", soldiers=10),
        ),
    ),
    "medieval": FleetList(
        game="medieval",
        name="Sluys",
        ships=(
            ship("Thomas", "cog", "castles", "tops", rank="flagship"),
            ship('The "Long" Serpent', "longship"),
            ship("Θεοτόκος", "dromon", "siphon"),
        ),
    ),
    "manowar": FleetList(
        game="manowar",
        name="Empire",
        limit=500,
        ships=(
            ship("Greif", "greatship", rank="flagship", cards=2),
            *(ship(name, "wargalley", squadron="Van") for name in ("Adler", "Falke", "Kurfürst")),
        ),
    ),
    "trierarch": FleetList(
        game="trierarch",
        name="Chios",
        ships=(
            ship("Samos", "rammers", rank="flagship", quality=2),
            ship("Kos", "boats", quality=-1),
            ship("Naxos", "leviathans"),
        ),
    ),
}
# Something of each change that the file makes.
HOUSES = {
    "ancient": {
        "dolphin": ((1, "immobile"), (5, "sunk")),
        "classes.trireme.crew": 25,
        "classes.hexareme.ahead": 3.5,
        "classes.hexareme.also": ("hexeres",),
        "fittings.corvus.classes": ("quinquereme", "hexareme"),
    },
    "medieval": {
        "builds.long.crew": 35,
        "builds.great.height": 2,
        "classes.carrack.build": "great",
        "scoring.breaks": 0.6,
    },
    "manowar": {
        "extra_card": 30,
        "tables.critical": ((2, "magazine"),),
        "classes.war carrack.batteries.chasers.guns": 3,
    },
    "trierarch": {"combat.pursuit": 6, "types.boats.points": 1, "types.liburnians.speed": 11},
    "criticals": {
        "ironclad.boiler_explodes": 4,
        "vehicle.effects": ("stunned", "weapon", "immobilised", "destroyed"),
        "warship.cards.K.hull": 12,
    },
}


def house(game):
    checked = check((FILES / f"house-{game}.toml").read_bytes())
    assert (checked.game, checked.faults) == (game, ())
    return Edition(game, checked.text)


@pytest.mark.parametrize("form", ["txt", "csv", "json"])
@pytest.mark.parametrize("game", FLEETS)
def test_an_exported_fleet_imports_whole(game, form):
    reading = read((FILES / f"fleet-{game}.{form}").read_bytes())
    assert (reading.fleet, reading.notes) == (FLEETS[game], ())


@pytest.mark.parametrize("game", HOUSES)
def test_house_rules_are_accepted_and_make_their_changes(game):
    book = dumped(house(game).book())
    assert {key: reduce(getitem, key.split("."), book) for key in HOUSES[game]} == HOUSES[game]


def test_a_house_scenario_is_kept_and_a_withdrawn_one_stays_out():
    scenarios = house("ancient").scenarios()
    (fides,) = scenarios["duel"].fleets["A"].ships
    assert (fides.kind, fides.fittings) == ("hexareme", ("corvus",))
    assert "convoy" not in scenarios and "mylae" in scenarios
