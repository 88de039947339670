"""The score, how near each side is to defeat, and what it takes to win."""

from rules.game import Side
from rules.games.medieval.play.victory import reckoned
from rules.games.medieval.table import MedievalView
from rules.words import number


def score(view: MedievalView, side: Side) -> float:
    return view.book.scoring.score(reckoned(view.table), side)


def standing(view: MedievalView, side: Side) -> str:
    scoring, table = view.book.scoring, reckoned(view.table)
    lost, most = scoring.lost(table, side), scoring.can_lose(table, side)
    leaderless = "its admiral and " if side in table.leaderless else ""
    limit = f"is beaten if it loses more than {number(most, 3)}"
    return f"has lost {leaderless}{number(lost, 3)} points, and {limit}"


def terms(view: MedievalView) -> str:
    return view.book.scoring.terms(reckoned(view.table))
