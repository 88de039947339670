"""A game master's changes to the game itself: correcting, rewinding, moving and ending it."""

from dataclasses import replace
from functools import partial

from bot.referee import jobs
from bot.referee.asker import Stamp, require_running
from bot.referee.clock.deadlines import afresh, moved
from bot.referee.requests.plan import Case, Plan
from bot.referee.seating.new_game import make_room, require_room
from bot.referee.seating.seats import close
from bot.referee.steps.extra_steps import interpose
from bot.store.database import Transaction
from bot.store.records import Draft, Snapshot, Step
from rules.errors import Refusal

# With the text as typed, it must fit in one message.
_LONGEST_DESCRIPTION = 1000


async def _require_witness(case: Case) -> None:
    """The computer agrees to anything, and in a campaign others would pay for that."""
    battle = case.snapshot
    if case.side and battle.one_sided:
        async with case.referee.store.read() as transaction:
            if await case.hooks.has_bystanders(transaction, battle, case.user_id):
                noun = battle.parent_noun
                raise Refusal(
                    f"The computer has a side here, and cannot consent for the {noun}'s other "
                    f"players. Ask a server manager who is not in the {noun} to do that."
                )


async def correct(case: Case) -> Plan:
    referee, snapshot = case.referee, case.snapshot
    require_running(snapshot.game)
    await _require_witness(case)
    position, request = referee.position(snapshot), case.request
    text = request.text if request.by_fields else jobs.BY_ENTRIES + request.text
    wish = "make this correction"
    if case.side:
        told = await referee.workers.run(
            partial(jobs.describe_correction, position, text), urgent=True
        )
        if len(told) > _LONGEST_DESCRIPTION:
            raise Refusal("That changes too much to show in one request. Correct a part at a time.")
        wish += f": {told.removesuffix('.')}"
    job = partial(jobs.correct, position, text)
    add_step = await interpose(referee, snapshot, job, posted=False, unready=True)

    async def commit(transaction: Transaction) -> None:
        await add_step(transaction)
        await transaction.history.spare_ousted(snapshot.game.id)

    news = "has made a correction. Drafts are kept, but must be posted again"
    return Plan(news, commit, wish, repost=True, alters=True)


async def rewind(case: Case) -> Plan:
    referee, snapshot, turn = case.referee, case.snapshot, case.request.turn
    game = snapshot.game
    require_running(game)
    await _require_witness(case)
    async with referee.store.read() as transaction:
        starts = await transaction.games.turn_starts(game.id)
        if not starts:
            raise Refusal("No turn has been played, so there is none to rewind.")
        turn = max(starts) if turn is None else turn
        if turn not in starts:
            raise Refusal(f"Turn {turn} has not been played. The latest is turn {max(starts)}.")
        undone = await transaction.games.step(game.id, starts[turn])
        step = await transaction.games.step(game.id, starts[turn] - 1)
    then = replace(snapshot, step=step)
    drafts = await _as_drafts(case, then, undone)

    async def commit(transaction: Transaction) -> None:
        await transaction.games.rewind(game.id, step.number, referee.clock())
        await transaction.outbox.rewind(game.id, step.number, "↩️ This was undone by a rewind.")
        await transaction.players.drop_kept_drafts(game.id)
        # The turn is to be played again, so nobody has missed it.
        seats = (replace(seat, concedes=False, misses=0) for seat in snapshot.seats)
        await transaction.games.set_seats(game.id, seats)
        for seat in then.owing:
            await transaction.games.set_draft(game.id, seat, drafts.get(seat.number, Draft()))
        paused = "" if snapshot.clock.paused == "deserted" else snapshot.clock.paused
        await transaction.clocks.set(
            game.id, replace(afresh(snapshot.clock), paused=paused, idle=0)
        )

    where = f"the {game.noun} to the start of {then.open_turn}"
    news = (
        f"has rewound {where}. Its orders are drafts again, and unchanged they roll the same dice"
    )
    return Plan(news, commit, f"rewind {where}", repost=True, alters=True)


async def _as_drafts(case: Case, then: Snapshot, undone: Step) -> dict[int, Draft]:
    """Each player's share of the orders that a step was made with."""
    referee, drafts = case.referee, {}
    for seat in then.owing:
        if not seat.computer and seat.user_id not in then.blind:
            orders, units = undone.orders.get(seat.side, ""), then.units(seat)
            job = partial(jobs.check, referee.position(then), seat.side, units, "", orders)
            drafts[seat.number] = Draft((await referee.workers.run(job, urgent=True)).draft)
    return drafts


async def move(case: Case) -> Plan:
    snapshot, now = case.snapshot, case.referee.clock()
    game, channel_id = snapshot.game, case.request.channel or 0
    if channel_id == game.channel_id:
        raise Refusal(f"This {game.noun} is here already. Use /gm move in its new channel.")
    async with case.referee.store.read() as transaction:
        await require_room(transaction, channel_id, now)
        barred = await transaction.outbox.is_barred(game.id)

    async def commit(transaction: Transaction) -> None:
        for motion in await transaction.players.motions(*Stamp.of(game)):
            if motion.status == "open" and motion.request.act == "move":
                await transaction.players.save_motion(replace(motion, status="withdrawn"))
        await make_room(transaction, channel_id, case.referee.clock())
        await transaction.games.update(game.id, channel_id=channel_id)
        await transaction.fixtures.move_battle(game.id, channel_id)
        await transaction.outbox.move(game.id, game.step)
        await moved(transaction, game.id, now)
        news = f"⚖️ <@{case.user_id}> has moved the {game.noun} to <#{channel_id}>."
        await transaction.outbox.add(game.id, "notice", game.step, news, channel_id=game.channel_id)
        await _summon(transaction, case, now)

    news = f"has moved the {game.noun} from <#{game.channel_id}> to <#{channel_id}>"
    # An opponent who cannot see the new channel would miss every turn. But a request must be
    # posted in the old one, so a game that has lost that moves without asking.
    asks = case.opposed and not (barred or case.request.stranded)
    wish = f"move the {game.noun} to <#{channel_id}>. Agree only if you can open that channel"
    return Plan(news, commit, wish if asks else "", repost=True)


async def _summon(transaction: Transaction, case: Case, now: float) -> None:
    """Those who have had no say in a move are told of it, and waited for."""
    snapshot = case.snapshot
    game = snapshot.game
    for seat in snapshot.seats:
        if seat.user_id in (case.user_id, *case.agreed):
            await transaction.games.set_seat(game.id, replace(seat, summoned_at=None))
        elif seat.user_id:
            if snapshot.active(seat, now):
                await transaction.games.set_seat(
                    game.id, replace(seat, summoned_at=seat.summoned_at or now)
                )
            await transaction.outbox.add(
                game.id, "summons", game.step, pings=(seat.user_id,), reader_id=seat.user_id
            )


def _is_contested(case: Case) -> bool:
    """Whether ending it would take something from an opponent. Until the first move, it cannot."""
    snapshot = case.snapshot
    begun = snapshot.step.kind not in ("set-up", "start") or snapshot.game.rewinds > 0
    return (begun or snapshot.game.held) and bool(case.opposed)


async def end(case: Case) -> Plan:
    if instead := await case.hooks.end(case):
        return instead
    game = case.snapshot.game

    async def commit(transaction: Transaction) -> None:
        await close(transaction, case.snapshot, None if case.agreed else case.user_id)

    verb = "ended" if game.status == "running" else "called off"
    wish = f"end the {game.noun} with no winner" if _is_contested(case) else ""
    return Plan(f"has {verb} the {game.noun}", commit, wish)


async def agreed_draw(case: Case) -> Plan:
    """Every other player must agree, those of the asker's own side too."""
    snapshot = case.snapshot
    require_running(snapshot.game)
    if case.hooks.no_draw:
        raise Refusal(case.hooks.no_draw)
    if snapshot.game.held:
        noun = snapshot.parent_noun
        raise Refusal(f"This battle is on a table, so a draw is given with /{noun} result.")
    others = [seat for seat in snapshot.seats if seat.user_id not in (None, case.user_id)]
    if all(seat.side == snapshot.side_of(case.user_id) for seat in others):
        raise Refusal("The other side has no player to agree, and the computer fights on.")
    job = partial(jobs.draw, case.referee.position(snapshot))
    commit = await interpose(case.referee, snapshot, job, posted=False)
    asks = tuple(dict.fromkeys(seat.side for seat in others))
    return Plan("has offered a draw", commit, "call the battle a draw", repost=True, asks=asks)


async def delete(case: Case) -> Plan:
    """Only the asking: the erasing is the same for a game that is over."""
    noun = case.snapshot.game.noun
    # A campaign's battle is not given up, so there is nothing to ask.
    asks = _is_contested(case) and not case.snapshot.parent_id
    wish = f"end the {noun} with no winner, and erase it" if asks else ""
    return replace(await end(case), news=f"has deleted the {noun}", wish=wish)
