"""Resolving a turn on two workers, in a game whose sides set their courses apart."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.referee import jobs
from bot.referee.jobs import Hand, Position
from bot.referee.sharing import Shared
from bot.store.records import Step
from rules.battle import logbook
from rules.battle.ruleset import Ruleset
from rules.game import Side


def resolving(position: Position, secret: str, hands: Sequence[Hand]) -> Callable[[], Step]:
    alone = partial(jobs.resolve, position, secret, hands)
    game, sides = position.game, list(position.step.owes)
    written = all(hand.orders is not None for hand in hands)
    if not (isinstance(game, Ruleset) and game.steer and written and len(sides) == 2):
        return alone
    first, second = (partial(_steer, position, hands, side) for side in sides)
    return Shared(alone, partial(_lead, first, alone), second)


def _steer(position: Position, hands: Sequence[Hand], side: Side) -> logbook.Pages:
    game, view = position.game, position.view(side)
    assert isinstance(game, Ruleset) and game.steer
    if view.table.deploying:
        return {}
    texts = (hand.orders or "" for hand in hands if hand.side == side)
    try:
        game.steer(view, game.orders(view, *texts))
    except TimeoutError:
        raise
    except Exception:
        # It is only a guess at the turn, which will report any fault that is really there.
        return {}
    return logbook.latest()


def _lead(
    steer: Callable[[], object], resolve: Callable[[], Step]
) -> Callable[[logbook.Pages], Step]:
    steer()

    def finish(pages: logbook.Pages) -> Step:
        logbook.entries.update(pages)
        return resolve()

    return finish
