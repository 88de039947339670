"""The score, how near each side is to defeat, and what it takes to win."""

from rules.game import Side
from rules.games.ancient.ship import AncientView
from rules.words import counted, number


def score(view: AncientView, side: Side) -> float:
    return view.book.scoring.score(view.table, side)


def standing(view: AncientView, side: Side) -> str:
    scoring = view.book.scoring
    lost, most = scoring.lost(view.table, side), scoring.can_lose(view.table, side)
    limit = f"is beaten if it loses more than {number(most, 3)}"
    return f"has lost {number(lost, 3)} points, and {limit}"


def terms(view: AncientView) -> str:
    table, terms = view.table, view.book.scoring.terms(view.table)
    for side in table.fleets:
        ships = [s for s in table.ships.values() if s.side == side]
        if convoy := [ship for ship in ships if view.book.classes[ship.kind].hides]:
            home = f"{len(convoy) // 2 + 1} of {counted(len(convoy), 'cargo', 'cargoes')} home"
            terms += f", or as {{{side}}} bring {home}"
    return terms
