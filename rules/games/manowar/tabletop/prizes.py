"""Sending a hand across to an empty ship, on a damage sheet."""

from rules.errors import Refusal
from rules.games.manowar.play.boarders import hands, sealed
from rules.games.manowar.play.damage import send_crew, take_prize
from rules.games.manowar.ship import Warship, WarTurn
from rules.games.manowar.tabletop.corrections import Marking
from rules.sheets.sheet_rules import OUTDATED, Deed


def _may_man(play: Marking, empty: Warship, ship: Warship) -> bool:
    shut = ship.side != empty.side and sealed(play.book, ship, empty)
    return empty.in_play and not hands(empty) and ship.in_play and ship.crew > 0 and not shut


def offer(play: Marking, empty: Warship, ship: Warship) -> None:
    if _may_man(play, empty, ship):
        label = "Re-crew her" if ship.side == empty.side else "Take her as a prize"
        sent = "1 crew across" if ship.crew > 1 else "her last crew across, and be empty herself"
        question = f"{empty.code} is empty, and {ship.code} may send {sent}."
        play.deeds.append(Deed(label=label, question=question, ship=empty.code, other=ship.code))


def man(play: Marking, turn: WarTurn, empty: Warship, ship: Warship) -> None:
    if not _may_man(play, empty, ship):
        raise Refusal(OUTDATED)
    sent = f"{{{ship.code}}} puts 1 crew aboard {{{empty.code}}}"
    if ship.side == empty.side:
        play.tell(f"{sent}, which is back in the fight.")
        send_crew(turn, ship, empty, 1)
    else:
        play.tell(f"{sent}, and takes her as a prize.")
        take_prize(turn, ship, empty)
