import json
import re
import sys

import pytest

from bot.cli.main import main


@pytest.fixture
def navarch(monkeypatch, capsys, tmp_path):
    """Runs the command. Returns what it printed, or its error message."""
    monkeypatch.chdir(tmp_path)

    def run(line, typed=()):
        lines = iter(typed)
        monkeypatch.setattr(sys, "argv", ["navarch", *line.split()])
        monkeypatch.setattr("builtins.input", lambda prompt: next(lines))
        with pytest.raises(SystemExit) as ending:
            main()
        printed = capsys.readouterr().out
        return f"FAILED {ending.value.code}" if ending.value.code else printed

    return run


def test_the_demo_plays_to_the_end_and_a_seed_repeats_it(navarch, tmp_path):
    printed = navarch("demo --seed 4 --out one")
    turns = len(re.findall(r"· turn \d+", printed))
    assert re.search("wins|drawn", printed) and "**" not in printed
    maps = sorted(file.name for file in (tmp_path / "one").iterdir())
    assert maps == [f"turn-{turn:02}.png" for turn in range(turns + 1)]
    assert navarch("demo --seed 4 --out one") == printed


def test_play_against_the_computer(navarch, tmp_path):
    typed = ["A1 ahead 9", "A1 ahead 6", "ready", "roster argo", "measure A1 to 20,14", "report"]
    printed = navarch("play --seed 1", [*typed, "map A1", "roster nobody", "concede"])
    for expected in (
        "Try A1 ahead 6.",
        "First Blood · turn 1",
        "At 14,15.5, heading 090°, making 6 inches",
        "A1 Argo to 20,14",
        "no ship called “nobody”",
        "Athens (A) concedes",
    ):
        assert expected in printed
    assert {"preview.png", "view.png", "turn-01.png"} <= {f.name for f in tmp_path.glob("maps/*")}


def test_the_computers_level_is_chosen(navarch):
    assert "the computer (hard)" in navarch("play --level Hard", ["quit"])
    assert navarch("demo --level easy --options limit=1").count("the computer (easy)") == 2
    assert "easy, normal" in navarch("demo --level brutal")


def test_resolve_with_the_faces_given(navarch):
    result = json.loads(navarch("resolve ancient.ram quinqreme bireme --dice 4 --json"))
    assert (result["dice"], result["outcome"]) == ([4], {"ship": "sunk"})
    assert "4 +1 larger" in result["text"] and "house" in result["text"]


def test_odds_are_exact_fractions(navarch):
    result = json.loads(navarch("odds ancient.grapple corvus --json"))
    outcomes = [{"outcome": {"grappled": g}, "p": p} for g, p in ((True, "5/6"), (False, "1/6"))]
    assert result == {"exact": True, "outcomes": outcomes}


def test_many_outcomes_are_summed_up_a_part_at_a_time(navarch):
    printed = navarch("odds ancient.artillery stone 1")
    assert "hit: no (50%), yes (50%)" in printed and "sunk (17%)" in printed


def test_procedures_are_listed(navarch):
    assert "ancient.missiles crew=N [range=N] [fire]" in navarch("resolve")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("resolve ancient.rma", "Did you mean ancient.ram?"),
        ("resolve ancient.ram --dice 5,3", "Too many dice"),
        ("resolve ancient.melee 20 20 --dice 5", "Too few dice"),
        ("resolve ancient.ram --dice 7", "has no 7"),
        ("resolve ancient.ram --dice five", "not the face of a die"),
        ("odds ancient.missiles 20 2", "Out of range"),
        ("odds ancient.missiles -1", "crew should be"),
        ("demo --ruleset modern", "no rule set called “modern”"),
        ("demo --scenario trafalgar", "no scenario called"),
        ("play --side C", "no side called"),
    ],
)
def test_bad_input_exits_with_one_plain_message(navarch, line, cause):
    said = navarch(line)
    assert said.startswith("FAILED") and cause in said and "\n" not in said
