from collections import Counter
from itertools import combinations

import pytest

from rules.league import pairing
from rules.league.game import LEAGUE
from rules.league.standings import table
from rules.league.state import League, Match, places
from tests.rules.league.results import drawn, played_out, reported


@pytest.mark.parametrize("count", range(3, 33))
def test_in_a_round_robin_all_meet_once_and_have_each_side_as_often(count):
    league = League(format="round robin", players=places(count))
    for number in range(1, league.rounds + 1):
        pairs = pairing.next_round(league)
        assert sorted(player for pair in pairs for player in pair) == sorted(league.players)
        league.matches += [Match(round=number, players=pair) for pair in pairs]
    fought = [match.players for match in league.matches if match.players[1:]]
    assert sorted(map(sorted, fought)) == sorted(map(sorted, combinations(league.players, 2)))
    as_a = Counter(a for a, _ in fought)
    assert {as_a[player] for player in league.players} == {(count - 1) // 2, count // 2}


@pytest.mark.parametrize("count", [3, 4, 5, 6, 9, 17, 32])
def test_a_knockout_has_byes_only_at_first_and_one_player_unbeaten(count):
    league = played_out(drawn("knockout", count), min)
    assert sum(match.how == "by post" for match in league.matches) == count - 1
    assert all(match.players[1:] or match.round == 1 for match in league.matches)
    assert LEAGUE.result(league).winner == "P1"


def test_in_a_knockout_side_a_goes_to_whoever_has_had_it_less():
    league = drawn("knockout", 4)
    first, second = (match.players for match in league.matches)
    league = reported(reported(league, 1, first[0]), 2, second[1])
    assert league.matches[-1].players == (second[1], first[0])


def test_the_draw_follows_the_secret():
    assert drawn("knockout", 8) == drawn("knockout", 8) != drawn("knockout", 8, "another")


def by_results(count, winners):
    """Any match that is not listed as (winner, loser) is drawn."""

    def judge(a, b):
        return next((won for won, lost in winners if {won, lost} == {a, b}), None)

    return played_out(drawn("round robin", count), judge)


def test_a_win_is_2_and_a_draw_1_and_ties_go_by_the_points_of_the_beaten():
    wins = [("P2", "P1"), ("P1", "P3"), ("P1", "P4"), ("P3", "P2"), ("P2", "P4")]
    rows = [(row.player, row.points, row.beaten) for row in table(by_results(4, wins))]
    assert rows == [("P2", 4, 4 + 1), ("P1", 4, 3 + 1), ("P3", 3, 4), ("P4", 1, 0)]


@pytest.mark.parametrize(("one", "other"), [("P1", "P2"), ("P2", "P1")])
def test_those_level_on_both_are_parted_by_their_own_battle(one, other):
    level = League(format="round robin", players=[other, one, "P3", "P4"])
    results = [(one, other, one), (other, "P3", other), ("P3", "P4", "P3")]
    level.matches = [Match(round=1, players=r[:2], how="by post", winner=r[2]) for r in results]
    assert [row[::4] for row in table(level)[:2]] == [(one, 2), (other, 2)]
    assert table(level)[0].beaten == table(level)[1].beaten


def test_a_drawn_knockout_goes_to_the_smaller_loss_and_else_to_a_die():
    league = drawn("knockout", 4)
    a, b = league.matches[0].players
    for kept, through in (({a: 0.5, b: 0.75}, b), ({a: 1, b: 0.75}, a)):
        assert reported(league, 1, None, kept=kept).matches[0].through == through
    lots = {reported(league, 1, None, kept={a: n, b: n}).matches[0].through for n in range(8)}
    assert lots == {a, b}


def test_two_forfeits_in_a_row_put_a_player_out_and_nobody_waits_for_them_again():
    def judge(a, b):
        return (max(a, b), "forfeit") if "P1" in (a, b) else None

    league = played_out(drawn("round robin", 6), judge)
    assert [match.how for match in league.of("P1")] == ["forfeit"] * 2 + ["walkover"] * 3
    assert [row.points for row in table(league)] == [2 + 4] * 5 + [0]


def test_a_leader_who_has_left_is_not_champion():
    league = drawn("round robin", 4)
    while len(league.open_matches) > 1 or league.round < 3:
        number, match = min(league.open_matches.items(), key=lambda each: min(each[1].players))
        league = reported(league, number, min(match.players))
    ((number, match),) = league.open_matches.items()
    league = reported(league, number, min(match.players), left=("P1",))
    assert LEAGUE.result(league).winner == "P2" and table(league)[-1][::4] == ("P1", 6)


@pytest.mark.parametrize("format_", ["round robin", "knockout"])
def test_a_league_that_nobody_plays_ends_with_no_champion(format_):
    league = played_out(drawn(format_, 8), lambda a, b: (None, "forfeit"))
    assert LEAGUE.result(league).winner is None
    assert max(match.round for match in league.matches if match.how == "forfeit") <= 2


def test_when_both_forfeit_a_knockout_their_next_opponent_goes_on():
    league = drawn("knockout", 4)
    survivor = league.matches[1].players[0]
    league = reported(reported(league, 1, None, "forfeit"), 2, survivor)
    assert LEAGUE.result(league).winner == survivor
