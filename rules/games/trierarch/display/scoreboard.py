"""The score, how near each side is to defeat, and what it takes to win."""

from rules.game import Side
from rules.games.trierarch.ship import SeaView
from rules.words import counted, number


def score(view: SeaView, side: Side) -> float:
    return view.book.scoring.score(view.table, side)


def standing(view: SeaView, side: Side) -> str:
    table, scoring = view.table, view.book.scoring
    lost, most = counted(scoring.lost(table, side), "unit"), scoring.can_lose(table, side)
    if not table.flagship(side):
        return f"has lost {lost} and its flag, and breaks once it has lost more than the enemy"
    return f"has lost {lost}, and can break at {number(most)}"


def terms(view: SeaView) -> str:
    return view.book.scoring.terms(view.table)
