"""Keep players ready until contact, and gather the turns that pass meanwhile into one post.

The wish is part of a seat's draft, which each step writes anew. So whatever withdraws or replaces a
draft, such as a correction, a rewind or a change of seat, ends the wish too.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.faults import log_fault
from bot.referee.jobs import Position
from bot.store.database import Transaction
from bot.store.records import Draft, Seat, Snapshot, Step
from bot.workers.pool import Workers
from rules.battle.quiet import at_a_standstill, why_called
from rules.battle.ruleset import Ruleset
from rules.battle.story.fights import is_news

# In seconds: how long the post of a quiet step waits to be told with the next one.
HELD = 20


@dataclass(frozen=True)
class Lull:
    """What a step means for those who were ready until contact."""

    # By seat: its next draft, which is ready again or else says why not.
    drafts: Mapping[int, Draft] = field(default_factory=dict)
    # The step has nothing to tell.
    quiet: bool = False


async def look_out(workers: Workers, snapshot: Snapshot, before: Position, step: Step) -> Lull:
    """For a step that is about to be committed."""
    if step.kind != "orders" or step.result:
        return Lull()
    # A reason is kept for a player whose move has not come yet.
    drafts = {
        seat.number: Draft(woken=woken)
        for seat in snapshot.seats
        if (woken := snapshot.draft(seat).woken) and not snapshot.units(seat)
    }
    seats = [seat for seat in snapshot.seats if seat.user_id and snapshot.draft(seat).stays_ready]
    if not seats:
        return Lull(drafts)
    try:
        reasons, quiet = await workers.run(_Lookout(snapshot, before, step, tuple(seats)))
    except Exception as error:
        # The turn must be played even so.
        log_fault(error, f"looking ahead in game {snapshot.game.id}")
        reasons, quiet = ["I could not look ahead for you"] * len(seats), False
    for seat, why in zip(seats, reasons, strict=True):
        drafts[seat.number] = Draft(woken=why) if why else Draft(ready=True, until_contact=True)
    return Lull(drafts, quiet and step.played > 0)


@dataclass(frozen=True)
class _Lookout:
    """The job that finds why each seat is called, if it is, and whether the step was quiet."""

    snapshot: Snapshot
    before: Position
    step: Step
    seats: tuple[Seat, ...]

    def __call__(self) -> tuple[list[str], bool]:
        before, after = self.before, replace(self.before, step=self.step)
        game, table = before.game, after.view(None).table
        assert isinstance(game, Ruleset)
        reasons = []
        for seat in self.seats:
            side, given = seat.side, self.step.orders.get(seat.side, "")
            was, now, units = before.view(side), after.view(side), self._units(seat, before)
            reasons.append(why_called(game, was, given, now, after.events(side), units))
        others = (s for s in self.snapshot.seats if not s.computer and s not in self.seats)
        unwatched = not any(self._units(seat, after) for seat in others)
        if unwatched and not any(reasons) and at_a_standstill(table):
            # Or two who each wait for the other would see the whole battle pass at once.
            reasons = ["neither fleet is moving"] * len(reasons)
        return reasons, not any(map(is_news, after.events(None)))

    def _units(self, seat: Seat, position: Position) -> list[str]:
        return self.snapshot.share(seat, list(position.game.units(position.state(), seat.side)))


async def post(
    transaction: Transaction, snapshot: Snapshot, step: Step, lull: Lull, now: float
) -> None:
    """Write the next drafts, and the entry for the post of a step that has just been added.

    The entry's text is the first turn that it tells of. If the next step is due at once, the entry
    waits for that one to take its place. Should none come, it is posted after all.
    """
    game, outbox = snapshot.game, transaction.outbox
    for seat in snapshot.seats:
        if draft := lull.drafts.get(seat.number):
            await transaction.games.set_draft(game.id, seat, draft)
    first = await outbox.take_held(game.id, game.step) if step.kind == "orders" else ""
    if lull.quiet and (await transaction.games.standing(game.id)).due:
        await outbox.add(game.id, "step", step.number, first or str(step.played), at=now + HELD)
    else:
        await outbox.add(game.id, "step", step.number, first)
    after = replace(snapshot, step=step, drafts=dict(lull.drafts))
    for seat in after.owing:
        called = seat.user_id if after.draft(seat).woken else None
        if called and await transaction.players.reminders(called) != "nothing":
            await outbox.add(game.id, "woken", step.number, reader_id=called)
