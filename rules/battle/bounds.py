"""Games in which the sides act one after the other, each in its own bound."""

from abc import abstractmethod
from typing import Any, Literal, TypeVar

from rules.battle.ruleset import Ruleset
from rules.battle.scenario import Options
from rules.battle.state import BookT, ShipT, State, Table
from rules.battle.turn import Turn
from rules.game import Side


class BoundOptions(Options):
    # Simultaneous: both sides post at once. Alternating: each posts after seeing the other's bound.
    turns: Literal["simultaneous", "alternating"] = "simultaneous"

    def tell(self) -> str:
        return f"{super().tell()}, {self.turns}"


class BoundTable(Table[ShipT]):
    alternating: bool = False
    # Who acts first and second this turn, as diced when it opened.
    sequence: tuple[Side, ...] = ("A", "B")

    @property
    def acting(self) -> tuple[Side, ...]:
        """The sides whose bounds the next step plays."""
        return (self.sequence[self.part],) if self.alternating else self.sequence


BoundTableT = TypeVar("BoundTableT", bound=BoundTable[Any])


class BoundRuleset(Ruleset[BoundTableT, BookT]):
    @abstractmethod
    def play_bound(self, turn: Turn[BoundTableT, BookT], side: Side) -> None: ...

    @abstractmethod
    def end_turn(self, turn: Turn[BoundTableT, BookT]) -> None:
        """What follows the last bound, unless a bound has already ended the battle."""

    @abstractmethod
    def end_step(self, turn: Turn[BoundTableT, BookT]) -> None:
        """Carry over the orders that last."""

    def play(self, turn: Turn[BoundTableT, BookT]) -> None:
        table = turn.table
        if not table.part:
            for ship in table.ships.values():
                ship.wake = ()
        for side in table.acting:
            if not table.result:
                self.play_bound(turn, side)
        turn.over = table.result is not None or table.acting[-1] == table.sequence[-1]
        if turn.over and not table.result:
            self.end_turn(turn)
        self.end_step(turn)

    def owes(self, state: State[BoundTableT]) -> dict[Side, list[str]]:
        owing = super().owes(state)
        if state.table.deploying:
            return owing
        return {side: units for side, units in owing.items() if side in state.table.acting}
