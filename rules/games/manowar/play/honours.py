"""Count battle honours, and decide when a battle ends and who has won."""

from rules.battle.play.victory import give_up, needs, share_of
from rules.events import Weight
from rules.game import Result, Side
from rules.games.manowar.book import Book
from rules.games.manowar.ship import Sea, WarTurn
from rules.words import number


def at_stake(table: Sea, book: Book, side: Side) -> float:
    return sum(ship.template(book).honours for ship in table.ships.values() if ship.side == side)


def given_up(table: Sea, book: Book, side: Side) -> float:
    return sum(
        ship.template(book).honours * (book.withdrawn_honours if ship.fate == "withdrawn" else 1)
        for ship in table.ships.values()
        if ship.side == side and table.counts_as_lost(ship)
    )


def won(table: Sea, book: Book, side: Side) -> float:
    return sum(given_up(table, book, other) for other in table.fleets if other != side)


def beaten_at(table: Sea, book: Book, side: Side) -> float:
    """The honours whose loss ends a shorter battle."""
    return round(book.winning_honours * at_stake(table, book, side), 3)


def terms(table: Sea, book: Book) -> str:
    if table.variants.victory != "honours":
        return "leave the enemy no crewed ship"
    foes = zip(table.fleets, reversed(table.fleets), strict=True)
    honours = needs({side: beaten_at(table, book, enemy) for side, enemy in foes})
    return f"take {share_of(book.winning_honours)} the enemy's honours ({honours})"


def judge_wipeout(turn: WarTurn) -> None:
    gone = [side for side in turn.table.fleets if not turn.table.crewed(side)]
    if len(gone) == 1:
        turn.events.append(give_up(turn.table, gone[0], "has no ship left to fight", "10.1"))
    elif gone:
        _on_honours(turn, "10.3", "Neither fleet has a ship left to fight.")


def judge(turn: WarTurn) -> None:
    table, book = turn.table, turn.book
    judge_wipeout(turn)
    if table.result:
        return
    beaten = [
        side
        for side in table.fleets
        if table.variants.victory == "honours"
        and not table.runs(side)
        and given_up(table, book, side) >= beaten_at(table, book, side)
    ]
    share = share_of(book.winning_honours)
    if len(beaten) == 1:
        turn.events.append(give_up(table, beaten[0], f"has lost {share} its honours", "10.4"))
    elif beaten:
        _on_honours(turn, "10.4", f"Both fleets have lost {share} their honours.")
    elif table.turn >= table.limit:
        _on_honours(turn, "10.3", f"Night falls after turn {table.limit}.")


def _on_honours(turn: WarTurn, rule: str, why: str) -> None:
    table = turn.table
    (least, _), (most, leader) = sorted((won(table, turn.book, s), s) for s in table.fleets)
    table.result = Result(winner=leader if most > least else None)
    verdict = f"{{{leader}}} wins on honours" if most > least else "The battle is drawn"
    text = f"{why} {verdict}, {number(most)} to {number(least)}."
    turn.tell("victory", rule, text, weight=Weight.HEADLINE)
    turn.events[-1] = turn.events[-1].model_copy(update={"outcome": table.result.model_dump()})
