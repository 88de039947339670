"""What a Man O' War sheet leaves to its players: cards, prizes, admirals and grounded ships."""

from collections.abc import Iterator
from functools import partial

from rules.games.manowar.play import procedures
from rules.games.manowar.play.end_phase import rescue, scuttle
from rules.games.manowar.ship import Warship, WarTurn
from rules.games.manowar.tabletop.corrections import Marking, deal
from rules.sheets.sheet_rules import Chore, by_code

_LOST = "lost"


def chores(play: Marking, turn: WarTurn) -> Iterator[Chore]:
    table = play.table
    for side in play.sides:
        if (wreck := table.adrift(side)) and (boats := table.crewed(side)):
            question = f"Which ship touches the wreckage of {wreck.code}? He is lost with it."
            label, work = f"Rescue the admiral of {wreck.code}", partial(_rescue, turn, wreck)
            yield Chore("rescue", wreck.code, label, work, question, by_code(boats))
    if any(ship.cards_due for ship in table.in_play()):
        yield Chore("cards", "", "Draw cards", lambda _: _draw(play))
    for ship in table.on_table():
        if ship.prize_crew:
            homes = [e for e in table.foes(ship) if e.crew < e.complement(play.book)]
            question = f"Which ship that touches {ship.code} takes off her prize crew?"
            answers = by_code(homes) | {_LOST: "None: they are lost"}
            work = partial(_scuttle, turn, ship)
            yield Chore("scuttle", ship.code, f"Scuttle {ship.code}", work, question, answers)
        if ship.aground and ship.crewed:
            yield Chore("afloat", ship.code, f"Back {ship.code} off", partial(_back, play, ship))


def _rescue(turn: WarTurn, wreck: Warship, code: str) -> None:
    rescue(turn, turn.table.ships[code], wreck)


def _scuttle(turn: WarTurn, prize: Warship, code: str) -> None:
    scuttle(turn, prize, None if code == _LOST else turn.table.ships[code])


def _back(play: Marking, ship: Warship, _: str) -> None:
    ship.aground = False
    play.tell(f"{{{ship.code}}} spends her move backing off, and is afloat.")


def _draw(play: Marking) -> None:
    """A card at a time, since she may hold some that were drawn on the table."""
    book = play.book
    for ship in play.table.in_play():
        for _ in range(ship.cards_due):
            hand = {book.cards[card].kind: True for card in ship.cards}
            dice = play.dice.about(f"{ship.code} draws")
            card = procedures.draw_card(procedures.HeldCards.model_validate(hand), book, dice).card
            deal(ship, book, (*ship.cards, card))
            play.tell(f"{{{ship.code}}} draws “{card}” ({book.cards[card].does}).")
