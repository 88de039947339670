import pytest

from rules.errors import Refusal
from tests.rules.fleets.kit import read, ships

VICTORIA = 'quinquereme "Victoria" with corvus'


@pytest.mark.parametrize(
    "text",
    [
        "4x Trireme", "Trireme x4", "4 triremes", "4 × TRIREME", "Trireme (x4)", "four triremes",
        "4xTrireme", "- 4 triremes (16 pts)", "1. Trireme x 4 = 16", "**4x Trireme**",
        "```\n4x Trireme\n```", "2 triremes; trireme, a trireme", "2x Trireme 2x Trireme",
        "Ships:\r\n\r\n4 triremes\r\nTotal: 16",
    ],
)  # fmt: skip
def test_four_triremes_however_they_are_written(text):
    assert ships(text) == ["trireme"] * 4


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ('2 quinqueremes with corvus "Victoria"', [VICTORIA, "quinquereme with corvus"]),
        ("quinqreme + corvus “Victoria”", [VICTORIA]),
        ("Victoria: quinquereme w/ corvus", [VICTORIA]),
        ("Quinquereme Victoria (corvus)", [VICTORIA]),
        ('triremes "Argo" and "Nike"', ['trireme "Argo"', 'trireme "Nike"']),
        ('"Argo" trireme, "Nike" bireme', ['trireme "Argo"', 'bireme "Nike"']),
        ('bireme "Total"\n"Fleet": bireme', ['bireme "Total"', 'bireme "Fleet"']),
        ("bireme, flagship trireme", ["bireme", "trireme, flagship"]),
        ("2 biremes, flagship", ["bireme, flagship", "bireme"]),
        ("pirate catcher and a pirate ship", ["pirate-catcher", "pirate"]),
        ("2 merchantmen with 10 soldiers", ["merchantman, 10 soldiers"] * 2),
        ("dromon with Greek fire and fighting tops", ["dromon with siphon and tops"]),
        ("rammer +2, 2 boats (−1)", ["rammers, quality +2", *["boats, quality -1"] * 2]),
        ("boarders quality 0", ["boarders"]),
        ("Great Ship with an extra card", ["greatship, 1 card"]),
        ("war galley (squadron Red Pike)", ['wargalley, squadron "Red Pike"']),
    ],
)
def test_names_fittings_ranks_and_traits(text, meant):
    assert ships(text) == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bireme\n\n4 trirmes", "Line 3 .*Did you mean trireme"),
        ("Trirme\nbireme", "Line 1 .*Did you mean trireme"),
        ("quinquereme with corvs", "Did you mean corvus"),
        ("quinquereme without corvus", "“without” is no class or fitting"),
        ("2 quinqueremes, one with corvus", "list unlike ships apart"),
        ("Trireme (4)", "could be a count or her points"),
        ('trireme "Argo', "quotation mark is not closed"),
        ('1 trireme "Argo" "Nike"', "2 names for 1 ship"),
        ("2.5 triremes", "whole number"),
        ("201 triremes", "200 ships at most"),
        ("150 triremes\n51 biremes", "Line 2 .*over 200 ships"),
        (f'trireme "{"A" * 41}"', "longer than 40"),
        ("3 cogs\n2 triremes", "Line 2 .*no class of ship called “triremes”"),
        ("trireme;2\nbireme;3", "no row of headings"),
    ],
)
def test_a_line_that_cannot_be_read_is_named_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_whatever_is_passed_over_is_told():
    reading = read("Carthage\n0 biremes\n2 triremes (9 pts)\n# and the allies\nTotal 12")
    assert (reading.fleet.name, len(reading.fleet.ships)) == ("Carthage", 2)
    assert [note[:6] for note in reading.notes] == [f"Line {n}" for n in range(1, 6)]
    assert "I count 2 ships and 8 points" in reading.notes[-1]
