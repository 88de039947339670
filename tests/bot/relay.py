"""A game that is nothing like a battle: three sides take turns to run, and the first to 12 wins."""

from pydantic import BaseModel

from rules.events import Event
from rules.game import Checked, LobbySummary, Opening, Problem, Result

SIDES = "ABC"


class Book(BaseModel):
    goal: int = 12


class Race(BaseModel):
    places: dict[str, int] = dict.fromkeys(SIDES, 0)
    bounds: int = 0
    allowance: int = 0
    winner: str | None = None


class Relay:
    name = "relay"
    version = 1
    book_type = Book
    state_type = Race

    def set_up(self, scenario, options):
        return Opening(
            LobbySummary(title="Relay", sides={side: side for side in SIDES}), Book(), Race()
        )

    def open(self, state, book, dice):
        allowance = dice.roll("allowance")
        event = Event(kind="allowance", text="Up to {dice}.", rolls=tuple(dice.rolls))
        return state.model_copy(update={"allowance": allowance}), [event]

    def owes(self, state):
        side = SIDES[state.bounds % 3]
        return {} if state.winner else {side: self.units(state, side)}

    def units(self, state, side):
        return [f"{side}1"]

    def view(self, state, book, side):
        return state.allowance

    def check(self, view, units, draft, text, last=""):
        if text.isdecimal() and int(text) <= view:
            return Checked(draft=text)
        return Checked(
            draft=draft, problems=[Problem(line=text, kind="illegal", reason="Too far.")]
        )

    def suggest(self, view, units, level, stream):
        return str(view)

    def resolve(self, state, orders, book, dice):
        ((side, text),) = orders.items()
        places = state.places | {side: state.places[side] + int(text or 0)}
        winner = side if places[side] >= book.goal else None
        return Race(places=places, bounds=state.bounds + 1, winner=winner), []

    def concede(self, state, side):
        winner = max((each for each in SIDES if each != side), key=state.places.get)
        return state.model_copy(update={"winner": winner}), []

    def turns(self, state):
        return (state.bounds + 2) // 3, state.bounds // 3 + 1

    def result(self, state):
        return Result(winner=state.winner) if state.winner else None
