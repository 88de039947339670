"""The computer's factions, at each level."""

from random import Random

import pytest

from rules.campaign.game import CAMPAIGN
from tests.rules.campaign.selfplay import play
from tests.rules.campaign.war import opening

CHARTS = ("aegean", "north-sea", "sundered-isles")


def winner(levels, seed):
    def player(view, random):
        text = CAMPAIGN.suggest(view, [view.side], levels[view.side], random)
        checked = CAMPAIGN.check(view, [view.side], "", text)
        assert not checked.problems
        return checked.draft

    *_, (_, war, _) = play(opening("ancient", CHARTS[seed % 3], 2), seed, player=player)
    return levels.get(war.board.result.winner)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_wars_do_not_all_open_alike(level):
    laid = opening("ancient", "aegean", 3)
    view = CAMPAIGN.view(laid.state, laid.book, "B")
    assert len({CAMPAIGN.suggest(view, ["B"], level, Random(seed)) for seed in range(10)}) > 1


def test_hard_beats_easy():
    sides = [{"A": "hard", "B": "easy"}, {"A": "easy", "B": "hard"}]
    assert [winner(sides[seed % 2], seed) for seed in range(12)].count("hard") >= 8
