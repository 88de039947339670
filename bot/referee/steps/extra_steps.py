"""Change a game outside the turn loop: prepare with no lock held, then commit all at once."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.referee import jobs
from bot.referee.clock.deadlines import keep_time
from bot.referee.referee import Referee
from bot.store.database import Transaction
from bot.store.records import Draft, Snapshot, Step
from rules.errors import Refusal

T = TypeVar("T")
Commit = Callable[[Transaction], Awaitable[T]]

_TRIES = 10


async def attempt(
    referee: Referee, game_id: int, prepare: Callable[[Snapshot], Awaitable[Commit[T]]]
) -> T:
    """If the game changes between preparing and committing, it is prepared again."""
    for _ in range(_TRIES):
        async with referee.store.read() as transaction:
            snapshot = await transaction.games.standing(game_id)
        commit = await prepare(snapshot)
        async with referee.store.write() as transaction:
            if await transaction.games.snapshot(game_id) != snapshot:
                continue
            outcome = await commit(transaction)
        referee.changed(game_id)
        return outcome
    raise Refusal("Too much is happening in this game just now. Try again in a moment.")


async def interpose(
    referee: Referee,
    snapshot: Snapshot,
    job: Callable[[], Step],
    *,
    posted: bool = True,
    unready: bool = False,
    redraft: Callable[[Snapshot], Awaitable[Snapshot]] | None = None,
) -> Commit[None]:
    """Prepare a step outside the orders cycle. The drafts and the deadline outlive it."""
    game = snapshot.game
    step = await referee.workers.run(job, urgent=True)
    after = replace(snapshot, step=step)
    drafts = await checked_again(referee, await redraft(after) if redraft else after)

    async def commit(transaction: Transaction) -> None:
        now = referee.clock()
        await transaction.games.add_step(game.id, replace(step, made_at=now))
        if step.result:
            await transaction.games.set_status(game.id, "ended")
        for seat in after.owing:
            if draft := drafts.get(seat.number):
                draft = draft.withdrawn() if unready else draft
                await transaction.games.set_draft(game.id, seat, draft)
        await transaction.games.set_seats(
            game.id, (replace(s, concedes=False) for s in after.seats)
        )
        await keep_time(transaction, game.id, now)
        await transaction.outbox.revise(game.id, game.step)
        if posted:
            await transaction.outbox.add(game.id, "step", step.number)

    return commit


async def checked_again(referee: Referee, snapshot: Snapshot) -> dict[int, Draft]:
    """The drafts in a new position. A line that no longer holds is set aside for mending."""
    drafts = {}
    for seat in snapshot.owing:
        draft = snapshot.draft(seat)
        if draft.text:
            position, units = referee.position(snapshot), snapshot.units(seat)
            job = partial(jobs.check, position, seat.side, units, "", draft.text)
            checked = await referee.workers.run(job, urgent=True)
            if lost := [problem.line for problem in checked.problems]:
                refused = "\n".join([*lost, *draft.refused.splitlines()])
                draft = replace(draft, text=checked.draft, refused=refused, ready=False)
        if draft.given:
            drafts[seat.number] = draft
    return drafts


def interlude(position: jobs.Position, secret: str, what: str, text: str) -> Step:
    """It goes through `resolve`, so an export replays it like any other step."""
    return replace(
        jobs.resolve(position, secret, [jobs.SeatOrders(what, (), text)]), kind="interlude"
    )
