"""The ships of two sides are never read as one fleet, and those of allies are."""

import pytest

from rules.errors import Refusal
from rules.fleets.fleet_rules import fleet_rules_of
from rules.fleets.lists.files.any_file import read_fleet


def read(text):
    text = text.format("3 triremes", "4 biremes")
    return read_fleet([fleet_rules_of("ancient")], text).fleet.ships


@pytest.mark.parametrize(
    "text",
    [
        "Greek fleet\nAthens: {}\nPersia: {}",
        "Persians at Salamis\n{}\nGreeks\n{}",
        "League night\nMe: {}\nBob: {}",
        "Mine: {}\nTheirs: {}",
        "{}\nEnemy:\n{}",
        "{}\nvs\n{}",
        "Side A: {}\nSide B: {}",
        "Anne\n{}\nBob\n{}",
        "Rome {}, Carthage {}",
        "Rome: {}\nNumidia: {}",
        "I took {}. He took {}.",
        "Rome v Carthage\n{}\n\n{}",
        "**Greeks vs. the Persians, 480 BC**\n{}\n{}",
        "Mylae: Romans versus Carthaginians\n{}; {}",
    ],
)
def test_two_sides_are_refused(text):
    with pytest.raises(Refusal, match="one fleet at a time"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "Persians at Salamis\nPhoenicians: {}\nIonians: {}",
        "Fleet: Allies\nAnne: {}\nBob: {}",
        "Roman fleet\nDuilius: {}\nScipio: {}",
        "Rome\nLeft wing: {}\nRight wing: {}",
        "I took {}. I had {} too.",
        "Versus Carthage on Friday\n{}\n{}",
        "Fleet: Rome v Carthage\n{}\n{}",
        "Rome v Carthage\nRome:\n{}\n{}",
        "Rome v Carthage\nRoman fleet\n{}\n{}",
        "My Romans vs Carthage\n{}\n{}",
    ],
)
def test_the_parts_of_one_side_are_one_fleet(text):
    assert len(read(text)) == 7
