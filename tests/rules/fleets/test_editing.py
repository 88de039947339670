"""Lists that are typed into `/fleet` and `/sheet`."""

import pytest

from rules.edition import Edition
from rules.errors import Refusal
from rules.fleets import editing
from rules.fleets.fleet_rules import fleet_rules_of
from rules.sheets import opening
from tests.rules.fleets.kit import read_list

ALL_RULES = fleet_rules_of("manowar")
FLEET = read_list(ALL_RULES, 'greatship "Greif", flagship; 3 wargalleys', "Empire")


def test_adding_tells_what_else_the_list_changes_or_does_not():
    fleet, told = editing.added(
        ALL_RULES, FLEET, "Fleet: Navy\nLimit: 600\n```Greatship, flagship```"
    )
    assert (fleet.name, fleet.limit, len(fleet.ships)) == ("Empire", 600, 5)
    assert told[1:] == (
        "Greif is no longer the flagship.",
        "The list says “Navy”, but the fleet keeps its name.",
        "Its limit is 600 points.",
    )


def test_a_count_beside_a_squadron_counts_squadrons_and_its_points_are_checked():
    fleet, told = editing.added(ALL_RULES, FLEET, "wolfship squadron (250 pts)", count=2)
    assert len(fleet.ships) == 10 and "says 250 points" in told[-1]
    assert len(editing.added(ALL_RULES, FLEET, "wolfships", count=3).fleet.ships) == 7


@pytest.mark.parametrize(
    ("typed", "cause"), [("wargalleys", "Say how many"), ("wargalley #2", "has no ship called")]
)
def test_removing_does_not_guess_which_ships(typed, cause):
    with pytest.raises(Refusal, match=cause):
        editing.removed(ALL_RULES, FLEET, typed)


def sheet(text):
    return opening.start("manowar", Edition("manowar"), "", [opening.Force("A", text)])


def test_a_sheet_tells_what_its_list_passed_over():
    change = sheet("Da Boyz fleet\nhulk # and a drillakilla\nTotal: 200")
    assert [line[:6] for line in change.lines] == ["Line 1", "Line 2", "Line 3"]


def test_a_side_of_a_sheet_has_one_flagship():
    with pytest.raises(Refusal, match="only one flagship"):
        sheet("hulk, flagship; hulk, flagship")
    with pytest.raises(Refusal, match="only one flagship"):
        opening.add(sheet("hulk, flagship").sheet, opening.Force("A", "hulk, flagship"))
