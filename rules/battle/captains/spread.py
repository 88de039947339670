"""What each side expects of the other: a few plain guesses, and rounds of replies to them."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache, cached_property, partial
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
        steering = any(map(fleet.captain, fleet.ships))
        answers = fleet.answers(self.facing(enemy), _ANSWERS, _SURPRISES) if steering else []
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
        self.ships = ships = {ship.code: ship for ship in seamanship.table.in_play(side)}
        self.captain = cache(lambda code: seamanship.supposed(ships[code], thorough))
        self.predictable = seamanship.predictable
        self.guesses = seamanship.guesses(side)
        # The replies that each round has added.
        self.rounds: list[Spread[MoveT]] = []
        # By ship and round: the weighted worth of each move, against all the replies so far.
        self.totals: dict[str, list[Floats]] = {code: [] for code in ships}

    def answers(
        self, spread: Spread[MoveT], count: int, surprises: int
    ) -> list[Mapping[str, MoveT]]:
        """Each ship's best move, then each one's second best, and so on. The spread must have
        only grown since it was last given."""
        self.rounds.append(spread[sum(map(len, self.rounds)) :])
        answer = partial(self._answer, len(self.rounds) - 1, surprises)
        return [_OnDemand(self.ships, partial(answer, place)) for place in range(count)]

    def _answer(self, last: int, surprises: int, place: int, code: str) -> MoveT | None:
        keeps_on = place >= surprises and self.predictable(self.ships[code])
        if keeps_on or not (captain := self.captain(code)):
            return self.guesses[0].moves.get(code)
        totals = self.totals[code]
        for new in self.rounds[len(totals) : last + 1]:
            worth = captain.weigh(new).worth @ [reply.weight for reply in new]
            totals.append(worth + totals[-1] if totals else worth)
        best = np.argsort(-totals[last].round(4), kind="stable")
        move: MoveT = captain.move(int(best[place % len(best)]))
        return move


class _OnDemand(Mapping[str, MoveT]):
    """A fleet's moves. Only ships that some captain has an eye on are worth imagining."""

    def __init__(self, codes: Collection[str], move: Callable[[str], MoveT | None]) -> None:
        self._codes, self._move = codes, cache(move)

    def __getitem__(self, code: str) -> MoveT:
        if code not in self._codes or (move := self._move(code)) is None:
            raise KeyError(code)
        return move

    def __iter__(self) -> Iterator[str]:
        return (code for code in self._codes if code in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)
