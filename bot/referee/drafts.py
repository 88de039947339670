"""A player's draft: writing it, posting it and withdrawing it."""

from dataclasses import dataclass, replace
from functools import partial

from bot.referee import jobs
from bot.referee.asker import Asker, Stale, Stamp, find_player, require_current, sent_before
from bot.referee.clock.deadlines import revive
from bot.referee.referee import Referee
from bot.referee.seating.seats import show_up
from bot.store.database import Transaction
from bot.store.records import Draft, Seat, Snapshot
from rules.errors import Refusal
from rules.game import Checked

# For this many seconds after a turn opens unseen, an empty /ready is taken for a double tap.
_UNSEEN = 30


@dataclass(frozen=True)
class Saved:
    """A seat's draft as it now stands on disk."""

    snapshot: Snapshot
    seat: Seat
    was_ready: bool
    checked: Checked | None = None
    # It was to replace a draft that had changed meanwhile, so it was added instead.
    merged: bool = False

    @property
    def draft(self) -> Draft:
        return self.snapshot.draft(self.seat)

    @property
    def team_drafts(self) -> list[tuple[Seat, Draft]]:
        """The team-mates' drafts that this player may read."""
        return [(s, draft) for s, draft in team_drafts(self.snapshot, self.seat) if draft.text]


def team_drafts(snapshot: Snapshot, seat: Seat) -> list[tuple[Seat, Draft]]:
    if seat.user_id in snapshot.blind:
        return []
    mates = (each for each in snapshot.team(seat.side) if each.number != seat.number)
    return [(mate, snapshot.draft(mate)) for mate in mates if not mate.computer]


async def show(referee: Referee, asker: Asker) -> Saved:
    async with referee.store.read() as transaction:
        snapshot, seat = await _owing(referee, transaction, asker)
    return Saved(snapshot, seat, snapshot.draft(seat).ready)


async def write(
    referee: Referee, asker: Asker, text: str, *, replacing: str = "", ready: bool = False
) -> Saved:
    """Add the good lines to the draft; or replace it, if `replacing` is its fingerprint."""
    async with referee.in_turn(asker):
        before = await show(referee, asker)
        snapshot, seat, old = before.snapshot, before.seat, before.draft
        whole = replacing == old.fingerprint
        position, base = referee.position(snapshot), "" if whole else old.text
        async with referee.store.read() as transaction:
            last = await transaction.games.last_orders(snapshot.game.id, seat.side)
        job = partial(jobs.check, position, seat.side, snapshot.units(seat), base, text, last)
        checked = await referee.workers.run(job, urgent=True)
        unchanged = checked.draft == old.text
        draft = Draft(
            text=checked.draft,
            refused="\n".join(problem.line for problem in checked.problems),
            ready=(ready and not checked.problems) or (old.ready and unchanged),
            until_contact=old.until_contact and unchanged,
        )
        # The turn may have resolved while the orders were being checked.
        asker = replace(asker, stamp=Stamp.of(snapshot.game))
        async with referee.store.write() as transaction:
            snapshot, still = await _owing(referee, transaction, asker)
            if (still.number, still.units) != (seat.number, seat.units):
                raise Refusal("Your seat or your ships have changed. Give those orders again.")
            saved = await _save(transaction, snapshot, still, draft, referee.clock())
    referee.changed(snapshot.game.id)
    return replace(saved, checked=checked, merged=bool(replacing) and not whole)


async def set_ready(
    referee: Referee, asker: Asker, ready: bool, until_contact: bool = False
) -> Saved:
    async with referee.in_turn(asker), referee.store.write() as transaction:
        snapshot, seat = await find_player(transaction, asker)
        draft = snapshot.draft(seat)
        # Staying ready can be ended during the enemy's move too.
        if ready or snapshot.units(seat) or not draft.stays_ready:
            await _owing(referee, transaction, asker)
        if until_contact and (why := why_not_until_contact(snapshot)):
            raise Refusal(why)
        if ready and not draft.text:
            await _require_seen(transaction, snapshot, asker)
        draft = replace(draft, ready=ready, by_umpire=False, until_contact=until_contact, woken="")
        saved = await _save(transaction, snapshot, seat, draft, referee.clock())
    referee.changed(snapshot.game.id)
    return saved


def why_not_until_contact(snapshot: Snapshot) -> str:
    if snapshot.game.noun != "battle":
        return f"Only a battle's turns can pass until contact. This is a {snapshot.game.noun}."
    return "The fleets must deploy first. Post this with /ready." if snapshot.deploying else ""


async def _owing(referee: Referee, transaction: Transaction, asker: Asker) -> tuple[Snapshot, Seat]:
    snapshot, seat = await find_player(transaction, asker)
    if not await _outlived(transaction, snapshot, asker.stamp):
        require_current(snapshot, asker)
    if seat.side not in snapshot.step.owes:
        hooks = referee.hooks_of(snapshot)
        raise Refusal(hooks.while_fighting if snapshot.game.held else hooks.nothing_owed)
    if not snapshot.units(seat):
        raise Refusal("You have no ships left to order.")
    return snapshot, seat


async def _outlived(transaction: Transaction, snapshot: Snapshot, stamp: Stamp | None) -> bool:
    """Like a draft, a button or form outlives the interludes of its own turn."""
    game, step = snapshot.game, snapshot.step
    if not stamp or stamp.rewinds != game.rewinds or step.kind != "interlude":
        return False
    then = await transaction.games.step(game.id, min(stamp.step, game.step))
    return then.turn == step.turn


async def _require_seen(transaction: Transaction, snapshot: Snapshot, asker: Asker) -> None:
    game, step = snapshot.game, snapshot.step
    entry = await transaction.outbox.find(game.id, "step", step.number)
    if entry and sent_before(asker, min(entry.tried_at or float("inf"), step.made_at + _UNSEEN)):
        raise Stale(
            f"That was sent before {snapshot.open_turn} was posted, so I have not used it.",
            Stamp.of(game),
        )


async def _save(
    transaction: Transaction, snapshot: Snapshot, seat: Seat, draft: Draft, now: float
) -> Saved:
    game, was_ready = snapshot.game, snapshot.draft(seat).ready
    await transaction.games.set_draft(game.id, seat, draft)
    after = replace(snapshot, drafts=snapshot.drafts | {seat.number: draft})
    if draft.given:
        lapsed = seat.misses or seat.untried or snapshot.clock.paused == "deserted"
        seat = await show_up(transaction, snapshot, seat)
        after = await revive(transaction, game.id, now) if lapsed else after
    if draft.ready != was_ready and not after.due:
        await transaction.outbox.revise(game.id, game.step)
    return Saved(after, seat, was_ready)
