"""The table of a round robin, and the champion of either format."""

from typing import NamedTuple

from rules.game import Side
from rules.league.state import League, Match

WIN, DRAW = 2, 1


class Standing(NamedTuple):
    player: Side
    won: int
    drew: int
    lost: int
    points: int
    # The points of the opponents whom they have beaten.
    beaten: int

    @property
    def played(self) -> int:
        return self.won + self.drew + self.lost


def table(league: League) -> list[Standing]:
    """Best first. Those who are level on everything stay in the order of the draw."""
    matches = {player: league.of(player) for player in league.players}
    points = {player: _points(player, theirs) for player, theirs in matches.items()}
    rows = []
    for player, theirs in matches.items():
        beaten = [p for m in theirs if m.winner == player for p in m.players if p != player]
        drew = sum(match.drawn for match in theirs)
        lost, tie_break = len(theirs) - len(beaten) - drew, sum(points[each] for each in beaten)
        rows.append(Standing(player, len(beaten), drew, lost, points[player], tie_break))

    def merit(row: Standing) -> tuple[bool, int, int]:
        return row.player not in league.out, row.points, row.beaten

    def among_equals(row: Standing) -> int:
        level = {each.player for each in rows if merit(each) == merit(row)}
        return _points(row.player, [m for m in matches[row.player] if level >= {*m.players}])

    return sorted(rows, key=lambda row: (merit(row), among_equals(row)), reverse=True)


def _points(player: Side, matches: list[Match]) -> int:
    return sum(WIN if match.winner == player else DRAW * match.drawn for match in matches)


def champion(league: League) -> Side | None:
    """Of a league that is over. There is none if nobody is left, or nobody has a point."""
    if league.knockout:
        return league.matches[-1].through
    first = table(league)[0]
    return first.player if first.points and first.player not in league.out else None
