"""What a medieval sheet leaves to its players: the admiral's risk, fires, and lashings."""

from collections.abc import Iterator
from functools import partial

from rules.games.medieval.book import Book
from rules.games.medieval.play.fire import FUELS, break_out, self_ignite, spreads
from rules.games.medieval.play.melee import risk_admiral
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalTurn, Sea
from rules.sheets.sheet_rules import Chore, Play, by_code

Marking = Play[Sea, Book]


def chores(play: Marking, turn: MedievalTurn) -> Iterator[Chore]:
    table, noted = play.table, set(play.noted)
    for ship in table.on_table():
        code = ship.code
        attacked = f"{code} boarded" in noted and f"{code} admiral" not in noted
        if attacked and ship.side not in table.leaderless:
            label = f"Roll for the admiral in {code}"
            yield Chore("admiral", code, label, partial(_risk, play, turn, ship))
        if f"{code} burn" in noted and ship.burning:
            near = [e for e in table.on_table() if not e.burning and crossed(ship, e) not in noted]
            question = f"Which ship touched {code} as she caught fire? Each rolls once."
            work = partial(_spread, play, turn, ship)
            if near:
                yield Chore("spread", code, f"Fire from {code}", work, question, by_code(near))
    # Later turns roll for them as they open.
    if table.turn == 1 and _smouldering(play):
        yield Chore("smoulder", "", "Roll for combustibles", lambda _: _smoulder(play, turn))


def spare_chores(play: Marking, ship: Vessel) -> Iterator[Chore]:
    code, lashed = ship.code, play.table.lashed_to(ship)
    if free := [e for e in play.table.in_play(ship.side) if e is not ship and e not in lashed]:
        question = f"Which friend is {code} lashed to?"
        yield Chore(
            "lash", code, f"Lash {code}", partial(_lash, play, ship), question, by_code(free)
        )
    if lashed:
        yield Chore("unlash", code, f"Unlash {code}", partial(_unlash, play, ship))
    if set(FUELS) & set(ship.fittings):
        yield Chore("dump", code, "Dump combustibles", partial(_dump, play, ship))


def crossed(burning: Vessel, other: Vessel) -> str:
    """Noted once a fire has had its chance to cross between two ships (6.12)."""
    return f"{burning.code} spread {other.code}"


def note_rolls(play: Marking) -> None:
    """Remember, until the turn ends, the rolls that are made only once or that lead to another."""
    for event in play.events:
        if event.kind in ("rudder", "artillery", "burn", "admiral", "self-ignite"):
            play.noted.append(f"{event.ship} {event.kind}")
        elif event.kind == "spread":
            play.noted.append(f"{event.ship} spread {event.target}")


def _smouldering(play: Marking) -> list[Vessel]:
    ships = (each for each in play.table.on_table() if each.may_self_ignite and not each.burning)
    return [each for each in ships if f"{each.code} self-ignite" not in play.noted]


def _smoulder(play: Marking, turn: MedievalTurn) -> None:
    self_ignite(turn, _smouldering(play))
    note_rolls(play)


def _risk(play: Marking, turn: MedievalTurn, ship: Vessel, _: str) -> None:
    risk_admiral(turn, ship)
    note_rolls(play)


def _spread(play: Marking, turn: MedievalTurn, ship: Vessel, code: str) -> None:
    if spreads(turn, ship, other := play.table.ships[code], "6.12"):
        break_out(turn, [other])
    note_rolls(play)


def _lash(play: Marking, ship: Vessel, code: str) -> None:
    play.table.lash(ship, play.table.ships[code])
    play.tell(f"{{{ship.code}}} is lashed to {{{code}}}.")


def _unlash(play: Marking, ship: Vessel, _: str) -> None:
    play.table.unlash(ship)
    play.tell(f"{{{ship.code}}} casts off her lashings.")


def _dump(play: Marking, ship: Vessel, _: str) -> None:
    ship.give_up(*FUELS)
    play.tell(f"{{{ship.code}}} throws her combustibles overboard.")
