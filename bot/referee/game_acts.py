"""A game master's changes to the game itself: correcting, rewinding, moving and ending it."""

from dataclasses import replace
from functools import partial

from bot.referee import jobs
from bot.referee.asking import Stamp, require_running
from bot.referee.campaign import acts
from bot.referee.founding import make_room, require_room
from bot.referee.plans import Case, Plan
from bot.referee.seat_acts import is_active
from bot.referee.seats import close
from bot.referee.steps import interpose
from bot.referee.timekeeping import afresh
from bot.store.database import Transaction
from bot.store.records import Draft, Snapshot, Step
from rules.errors import Refusal

# With the text as typed, it must fit in one message.
_LONGEST_FORETOLD = 1000


async def correct(case: Case) -> Plan:
    referee, snapshot = case.referee, case.snapshot
    require_running(snapshot.game)
    position, request = referee.position(snapshot), case.request
    text = request.text if request.by_fields else jobs.BY_ENTRIES + request.text
    wish = "make this correction"
    if case.side:
        told = await referee.workers.run(partial(jobs.foretell, position, text), urgent=True)
        if len(told) > _LONGEST_FORETOLD:
            raise Refusal("That changes too much to show in one request. Correct a part at a time.")
        wish += f": {told.removesuffix('.')}"
    job = partial(jobs.correct, position, text)
    commit = await interpose(referee, snapshot, job, posted=False, unready=True)
    news = "has made a correction. Drafts are kept, but must be posted again"
    return Plan(news, commit, wish, repost=True)


async def rewind(case: Case) -> Plan:
    referee, snapshot, turn = case.referee, case.snapshot, case.request.turn
    game = snapshot.game
    require_running(game)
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
        await transaction.letters.rewind(game.id, step.number, "↩️ This was undone by a rewind.")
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
    return Plan(news, commit, f"rewind {where}", repost=True)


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
        barred = game.id in (await transaction.letters.stuck()).values()

    async def commit(transaction: Transaction) -> None:
        for motion in await transaction.players.motions(*Stamp.of(game)):
            if motion.status == "open" and motion.request.act == "move":
                await transaction.players.save_motion(replace(motion, status="withdrawn"))
        await make_room(transaction, channel_id, case.referee.clock())
        await transaction.games.update(game.id, channel_id=channel_id)
        await transaction.campaigns.move_battle(game.id, channel_id)
        await transaction.letters.move(game.id, game.step)
        news = f"⚖️ <@{case.user_id}> has moved the {game.noun} to <#{channel_id}>."
        await transaction.letters.add(
            game.id, "notice", game.step, news, channel_id=game.channel_id
        )

    news = f"has moved the {game.noun} from <#{game.channel_id}> to <#{channel_id}>"
    # An opponent who cannot see the new channel would miss every turn. But a request must be
    # posted in the old one, so a game that has lost that moves without asking.
    opposed = any(is_active(snapshot, s, now) for s in snapshot.seats if s.side != case.side)
    asks = opposed and not (barred or case.request.stranded)
    wish = f"move the {game.noun} to <#{channel_id}>. Agree only if you can open that channel"
    return Plan(news, commit, wish * asks, repost=True)


async def end(case: Case) -> Plan:
    if plan := await acts.finish(case):
        return plan
    game = case.snapshot.game

    async def commit(transaction: Transaction) -> None:
        await close(transaction, case.snapshot, case.user_id)

    verb = "ended" if game.status == "running" else "called off"
    return Plan(f"has {verb} the {game.noun}", commit)
