"""The score, how near each side is to defeat, and what it takes to win."""

from rules.game import Side
from rules.games.manowar.play import honours
from rules.games.manowar.ship import WarView
from rules.words import number


def score(view: WarView, side: Side) -> float:
    return honours.won(view.table, view.book, side)


def standing(view: WarView, side: Side) -> str:
    table, book = view.table, view.book
    lost, whole = honours.given_up(table, book, side), honours.at_stake(table, book, side)
    told = f"has lost {number(lost)} of its {number(whole)} honours"
    if table.variants.victory == "honours":
        told += f", and is beaten on losing {number(honours.beaten_at(table, book, side), 3)}"
    return told


def terms(view: WarView) -> str:
    return honours.terms(view.table, view.book)
