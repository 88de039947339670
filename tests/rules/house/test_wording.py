import pytest

from rules.edition import Edition
from rules.fleets.fleet_rules import fleet_rules_for
from rules.house.checking import check
from tests.rules.fleets.kit import read_list
from tests.rules.house.test_files import ADDED


@pytest.mark.parametrize(
    ("game", "text", "fault"),
    [
        ("ancient", ADDED["ancient"].replace("octeres", "Flagship"), "classes.Flagship: "),
        ("ancient", ADDED["ancient"].replace("octeres", "soldier"), "classes.soldier: "),
        ("ancient", ADDED["ancient"].replace("octeres", "total-war"), "classes.total-war: "),
        ("ancient", 'fittings.triremes = { points = 1, classes = ["bireme"] }', "fittings.trir"),
        ("trierarch", ADDED["trierarch"].replace("liburnians", "quality"), "types.quality: "),
    ],
)
def test_a_name_that_would_garble_fleet_lists_is_refused(game, text, fault):
    (found,) = check(text.encode(), game).faults
    assert found.startswith(fault) and "fleet list" in found


def test_a_class_of_many_words_can_be_listed():
    name = "ship-of-the-line 1st rate"
    text = ADDED["ancient"].replace("octeres", f'"{name}"')
    assert check(text.encode(), "ancient").faults == ()
    fleet = read_list(fleet_rules_for(Edition("ancient", text)), f"2x {name}")
    assert [ship.kind for ship in fleet.ships] == [name, name]
