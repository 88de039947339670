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
        "Ships:\r\n\r\n4 triremes\r\nTotal: 16", "\x1b[1;32m4x Trireme\x1b[0m",
        "Left wing\n2 triremes\n+ The Corinthians +\ntrireme\nWith Cimon:\ntrireme\n16 pts",
        "Points: 16\n4 triremes", "4 triremes # the allies", "~~2 biremes~~\n4 triremes",
        "#1 Trireme\n#2 Trireme\n#3 Trireme\n#4 Trireme", "Trireme #1\nTrireme #2\n2 triremes",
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
        ("2 squadrons of wargalleys", ["wargalley"] * 6),
        ("greatship, 2 squadrons of 3 wolfships", ["greatship", *["wolfship"] * 6]),
        ("Wargalley squadron x2; wolfship squadron", ["wargalley"] * 6 + ["wolfship"] * 3),
        ("Wargalley squadron - 150", ["wargalley"] * 3),
        ("greatship and a squadron of wargalleys", ["greatship", *["wargalley"] * 3]),
        ("Red Squadron: 3 wargalleys", ['wargalley, squadron "Red"'] * 3),
        ("1 cog\n2 dromons\n3 knorrs", ["cog", *["dromon"] * 2, *["knorr"] * 3]),
        ("2 quinqueremes, 1 corvus each", ["quinquereme with corvus"] * 2),
        ('bireme "No # 1 // x"', ['bireme "No # 1 // x"']),
        ("war galley (squadron Red Pike)", ['wargalley, squadron "Red Pike"']),
    ],
)
def test_names_fittings_ranks_and_traits(text, meant):
    assert ships(text) == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bireme\n\n4 tryrems", "Line 3 .*Did you mean trireme"),
        ("Tryrem\nbireme", "Line 1 .*Did you mean trireme"),
        ("Octeres\n2 triremes", "Line 1 .*no class of ship called “Octeres”.*If it is the title"),
        ('Rome\nZeppelin "Isis"\n2 triremes', "Line 2 .*no class of ship called “Zeppelin”"),
        ("Dromon\n2 triremes", "Line 1 .*no class of ship called “Dromon”"),
        ("1 Trireme\n2 Trireme", "could count the ships or only number them"),
        ("(1) Cog\n(2) Dromon\n(3) Knorr", "could count the ships or only number them"),
        ("3 quinqueremes (1 corvus)", "how many of the 3 have the corvus"),
        ("2 biremes, ~~trireme~~", "struck out"),
        ("3 wargalley squadron", "needs a value"),
        ("3x wargalleys squadron", "needs a value"),
        ("quinquereme with corvs", "Did you mean corvus"),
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


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('2 quinqueremes "Victoria"', "names 1 of its 2 ships"),
        ("Wargalley squadron (200)", "says 200 points"),
        ("Greatship (1,000 pts)", "says 1000 points"),
        ("3 wargalleys (60 pts each, 150 pts)", "says 60 points"),
        ("Corsair Squadron [350pts]: 3x Corsair", "the ships under it cost 300"),
        ("4 triremes\nTotal: 5 ships, 16 points", "gives a total of 5"),
        ("4 triremes\nTotal: 4 points", "gives a total of 4"),
        ("4 triremes\n++ Total: [20pts] ++", "gives a total of 20"),
        ("2 biremes, flagship", "Only one, the first, is the flagship"),
        ("Argo: trireme", "“Argo” for a ship's name"),
        ("Total: 20\n4 triremes", "In all I count 4 ships and 16 points"),
        ("bireme\nReserve\nbireme", "taken for a heading"),
    ],
)
def test_what_may_not_be_as_it_was_meant_is_told(text, told):
    (note,) = read(text).notes
    assert told in note
