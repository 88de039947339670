"""The parser against generated text."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rules.orders.fleet import squadrons
from tests.rules.selfplay import random_orders

BATTLE = squadrons(("Argo", "Ram", "Fire", "Port Royal", "Hold"))
PHRASES = [" ".join(words) for words in BATTLE.ruleset.language.phrases]
WORDS = [
    *BATTLE.table.ships,
    *(ship.name for ship in BATTLE.table.ships.values()),
    *("all", "A9", "1", "2", "30", "2,5", "20,14", "full", "half", "turn", "at", "ahed", "and"),
    *",;.-)\n½?",
]
PIECES = st.sampled_from(WORDS) | st.sampled_from(PHRASES) | st.text(max_size=3)


def check_soundly(text):
    checked = BATTLE.check(text)
    assert BATTLE.draft(checked.draft) == checked.draft
    for problem in checked.problems:
        assert problem.line and problem.reason
        assert problem.kind in ("malformed", "illegal", "ambiguous")
        assert not BATTLE.check(problem.suggestion).problems
        assert BATTLE.check(problem.line).problems
    checked.model_dump_json()


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.sampled_from(["", "A1 "]), st.lists(PIECES, max_size=12), st.sampled_from([" ", ""]))
def test_any_text_gives_a_sound_draft_and_suggestions_that_are_accepted(start, pieces, between):
    check_soundly(start + between.join(pieces))


def test_a_suggestion_is_dropped_if_any_part_of_it_would_be_refused():
    check_soundly("ahead turn all cut")


def test_text_that_cannot_be_encoded_is_refused_like_any_other():
    check_soundly("A1 hold \ud800")


@pytest.mark.parametrize("seed", range(15))
def test_what_is_printed_is_read_back_in_lines_or_joined(seed):
    printed = random_orders(BATTLE, "A", Random(seed))
    assert BATTLE.draft(printed) == BATTLE.draft(printed.replace("\n", " ")) == printed
