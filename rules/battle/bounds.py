"""Games in which the sides act one after the other, each in its own bound."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

from rules.battle.scenario import Options
from rules.battle.state import BookT, ShipT, Table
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


def play_bounds(
    turn: Turn[BoundTableT, BookT],
    play_bound: Callable[[Turn[BoundTableT, BookT], Side], None],
    end_turn: Callable[[Turn[BoundTableT, BookT]], None],
) -> None:
    """Play this step's bounds. `end_turn` follows a turn's last, unless the battle has ended."""
    table = turn.table
    if not table.part:
        for ship in table.ships.values():
            ship.wake = ()
    for side in table.acting:
        if not table.result:
            play_bound(turn, side)
    turn.over = table.result is not None or table.acting[-1] == table.sequence[-1]
    if turn.over and not table.result:
        end_turn(turn)
