"""What each side expects of the other: a few plain guesses, and rounds of replies to them."""

from functools import cached_property
from typing import Generic

import numpy as np

from rules.battle.captains.seamanship import MoveT, Reply, Seamanship, Spread
from rules.game import Side
from rules.sea.geometry import Floats

# A second guess allows for this many of each enemy's best answers, and gives each this weight.
_ANSWERS = 5
_ANSWER_WEIGHT = 2.0
# A predictable ship is given only so many of them, and an answer only in the last round.
_SURPRISES = 2


class Spreads(Generic[MoveT]):
    """It knows nobody's orders, so one serves both sides. Nothing is worked out until asked for."""

    def __init__(self, seamanship: Seamanship[MoveT]) -> None:
        self.seamanship, self.sides = seamanship, list(seamanship.table.fleets)

    def facing(self, side: Side | None) -> Spread[MoveT]:
        """What this side's captains steer by."""
        return self._plans[self._enemy_of(side)]

    def second_guess(self, side: Side | None) -> Spread[MoveT]:
        """The same, and the enemy's best few answers to all that this side might be doing.

        A move looks too good against the replies that it was chosen for, so chances come from this.
        """
        enemy = self._enemy_of(side)
        fleet = _Fleet(self.seamanship, enemy, thorough=True)
        answers = fleet.answers(self.facing(enemy), _ANSWERS, _SURPRISES) if fleet.captains else []
        return [*self.facing(side), *(Reply(moves, _ANSWER_WEIGHT) for moves in answers)]

    def _enemy_of(self, side: Side | None) -> Side:
        return next(each for each in self.sides if each != side)

    @cached_property
    def _plans(self) -> dict[Side, list[Reply[MoveT]]]:
        fleets = {side: _Fleet(self.seamanship, side, thorough=False) for side in self.sides}
        plans = {side: fleet.guesses for side, fleet in fleets.items()}
        for left in reversed(range(self.seamanship.rounds)):
            surprises = 0 if left else 1
            plans = {
                side: [
                    *plans[side],
                    Reply(fleet.answers(plans[self._enemy_of(side)], 1, surprises)[0]),
                ]
                for side, fleet in fleets.items()
            }
        return plans


class _Fleet(Generic[MoveT]):
    """A side as its enemy imagines it."""

    def __init__(self, seamanship: Seamanship[MoveT], side: Side, thorough: bool) -> None:
        supposed = (seamanship.supposed(ship, thorough) for ship in seamanship.table.in_play(side))
        self.captains = [captain for captain in supposed if captain]
        self.predictable = seamanship.predictable
        self.guesses = seamanship.guesses(side)
        # By ship: the weighted worth of each move, against the first `known` replies.
        self.totals: dict[str, Floats] = {}
        self.known = 0

    def answers(self, spread: Spread[MoveT], count: int, surprises: int) -> list[dict[str, MoveT]]:
        """Each ship's best move, then each one's second best, and so on. The spread must have
        only grown since it was last given."""
        answers = [dict(self.guesses[0].moves) for _ in range(count)]
        new, self.known = spread[self.known :], len(spread)
        for captain in self.captains:
            worth = captain.weigh(new).worth @ [reply.weight for reply in new]
            total = self.totals[captain.code] = worth + self.totals.get(captain.code, 0)
            best = np.argsort(-total.round(4), kind="stable")[:count].tolist()
            hers = answers[:surprises] if self.predictable(captain.intent.ship) else answers
            for place, moves in enumerate(hers):
                moves[captain.code] = captain.move(best[place % len(best)])
        return answers
