"""Who may ask what of a game, whose consent that needs, and how it is announced and logged."""

from dataclasses import dataclass, replace

from bot.faults import log
from bot.referee.asker import Asker, Stamp, Worded, find, over, playing, require_current
from bot.referee.clock.deadlines import keep_time
from bot.referee.referee import Referee
from bot.referee.requests import clock, game, seats
from bot.referee.requests.plan import Case, Plan, Planner
from bot.referee.seating.seats import close
from bot.referee.steps.extra_steps import Commit, attempt
from bot.referee.upkeep.tidying import require_space
from bot.referee.wording import altered, clock_line, sitters
from bot.store.database import Transaction
from bot.store.records import Seat, Snapshot
from bot.store.tables.players import Act, Motion, Request
from rules.errors import Refusal
from rules.game import Side
from rules.words import listed

MOST_ACTS = 500
# By one player in one step.
MOST_MOTIONS = 10

# The names are stored, in the log and in requests that await consent.
_MASTERS: dict[str, Planner] = {
    "pause": clock.pause,
    "resume": clock.resume,
    "extend": clock.extend,
    "deadline": clock.reschedule,
    "resolve": clock.resolve,
    "replace": seats.replace_player,
    "seat": seats.seat_player,
    "computer": seats.seat_computer,
    "orders": seats.enter_orders,
    "handover": seats.hand_over_role,
    "correct": game.correct,
    "rewind": game.rewind,
    "move": game.move,
    "end": game.end,
    "delete": game.delete,
}
_PLAYERS: dict[str, Planner] = {
    "agreed extension": clock.agreed_extension,
    "agreed pause": clock.agreed_pause,
    "agreed resume": clock.agreed_resume,
    "agreed draw": game.agreed_draw,
}


@dataclass(frozen=True)
class Decision:
    # As announced. Empty if it has not been done.
    news: str = ""
    awaited: tuple[Side, ...] = ()
    # The name of a game that is erased. Its outbox is too, so the caller must announce it.
    deleted: str = ""


def require_master(snapshot: Snapshot, asker: Asker) -> None:
    game = snapshot.game
    if game.guild_id != asker.guild_id or not (asker.manager or asker.user_id == game.master_id):
        raise Refusal(f"Only this {game.noun}'s game master and server managers can do that.")


async def ask(
    referee: Referee, asker: Asker, request: Request, game_id: int | None = None
) -> Decision:
    """Do what is asked, or put it to the other sides. The game is the channel's, unless given."""

    async def prepare(snapshot: Snapshot) -> Commit[Decision]:
        if request.act in _MASTERS:
            require_master(snapshot, asker)
        else:
            playing(snapshot, asker.user_id)
        if not snapshot.game.live:
            raise over(snapshot.game)
        # Two taps on /gm rewind must not undo two turns.
        require_current(snapshot, asker)
        case, plan = await _plan(referee, snapshot, asker.user_id, request)
        awaited = _to_ask(case, plan)

        async def commit(transaction: Transaction) -> Decision:
            if not awaited:
                return await _carry_out(transaction, case, plan)
            await _move(transaction, case, plan.wish, awaited)
            return Decision(awaited=awaited)

        return commit

    async with referee.in_turn(asker):
        return await attempt(referee, game_id or (await referee.look(asker)).game.id, prepare)


async def _plan(
    referee: Referee,
    snapshot: Snapshot,
    user_id: int,
    request: Request,
    agreed: tuple[int, ...] = (),
) -> tuple[Case, Plan]:
    game, hooks = snapshot.game, referee.hooks_of(snapshot)
    if request.act in hooks.barred_acts:
        raise Refusal(f"A {snapshot.category} has no /gm {request.act}.")
    async with referee.store.read() as transaction:
        side = await hooks.side_taken(transaction, snapshot, user_id)
        if request.act in ("deadline", "move"):
            # Those in a lobby sat down on its terms, and in its channel.
            side = side or snapshot.side_of(user_id)
        others = tuple(await hooks.rivals(transaction, snapshot, side))
        acts = await transaction.players.count_acts(game.id)
        if request.act in ("correct", "rewind"):
            await require_space(
                transaction, game.guild_id, await transaction.tidying.maker(game.id)
            )
    if acts >= MOST_ACTS and request.act in _MASTERS.keys() - {"end", "delete", "resume"}:
        raise Refusal(f"This {game.noun}'s log is full, at {MOST_ACTS} acts.")
    case = Case(referee, snapshot, user_id, side, request, others, agreed)
    return case, await (_MASTERS | _PLAYERS)[request.act](case)


def _to_ask(case: Case, plan: Plan) -> tuple[Side, ...]:
    if case.side is None or not plan.wish:
        return ()
    if plan.asks:
        return plan.asks
    # A faction whose players have gone does not block what the rest agree on.
    others = case.rivals if plan.alters else case.opposed or case.rivals
    sides = tuple(dict.fromkeys(seat.side for seat in others if seat.user_id))
    empty = {seat.side for seat in others} - set(sides)
    if empty and case.request.act in _MASTERS and case.snapshot.game.status == "running":
        raise Refusal(f"That needs the consent of side {min(empty)}, which has no player just now.")
    return sides


def deciders(snapshot: Snapshot, motion: Motion, now: float) -> list[Seat]:
    """Those who can still agree. Only its own player can give up a seat."""
    asked = [s for s in snapshot.seats if s.user_id and s.side in motion.awaited]
    leaver = snapshot.seat_of(motion.request.player or 0)
    if leaver and snapshot.active(leaver, now):
        asked = [seat for seat in asked if seat.side != leaver.side or seat == leaver]
    return [seat for seat in asked if seat.user_id not in (motion.user_id, *motion.agreed)]


def needs_all(motion: Motion) -> bool:
    """Or a game master's friend on the other side could give the game away for the whole team."""
    return motion.request.act in (*_MASTERS, "agreed draw")


async def _move(transaction: Transaction, case: Case, wish: str, sides: tuple[Side, ...]) -> None:
    """A player has one request open at a time."""
    stamp = Stamp.of(case.snapshot.game)
    earlier = [m for m in await transaction.players.motions(*stamp) if m.user_id == case.user_id]
    if len(earlier) >= MOST_MOTIONS:
        raise Refusal(f"You have asked {MOST_MOTIONS} times this turn, which is the most.")
    for each in earlier:
        if each.status == "open":
            await transaction.players.save_motion(replace(each, status="withdrawn"))
    await transaction.outbox.revise(stamp.game, stamp.step)
    motion = Motion(
        0, stamp.game, stamp.step, stamp.rewinds, case.user_id, case.request, wish, sides
    )
    motion_id = await transaction.players.save_motion(motion)
    await transaction.outbox.add(stamp.game, "motion", stamp.step, str(motion_id))


async def _carry_out(transaction: Transaction, case: Case, plan: Plan) -> Decision:
    referee, request, before = case.referee, case.request, case.snapshot
    now, outbox, by_master = referee.clock(), transaction.outbox, request.act in _MASTERS
    agreed = f" Agreed by {listed([f'<@{user}>' for user in case.agreed])}." if case.agreed else ""
    news = f"<@{case.user_id}> {plan.news}.{agreed}"
    if request.act == "delete":
        return await _erase(
            transaction, referee, before, None if case.agreed else case.user_id, news
        )
    if by_master:
        await case.hooks.before_act(transaction, before, request.act, now)
    await outbox.revise(before.game.id, before.game.step)
    await plan.commit(transaction)
    if plan.alters and case.side is None:
        await transaction.players.meddled(before.game.id, case.user_id)
    elif plan.alters and not case.agreed:
        await transaction.games.update(before.game.id, altered=True)
        if before.parent_id and not await case.hooks.has_bystanders(
            transaction, before, case.user_id
        ):
            await transaction.games.update(before.parent_id, altered=True)
        news = f"{news} {altered(before.game.noun)}"
    after = await keep_time(transaction, before.game.id, now)
    game = after.game
    if by_master:
        detail = request.text if request.act == "correct" else ""
        act = Act(now, before.game.step, before.step.turn, case.user_id, request.act, news, detail)
        # A player can pause a game with the computer any number of times.
        if request.act != "resume" or await transaction.players.count_acts(game.id) < MOST_ACTS:
            await transaction.players.log(game.id, act)
        log.info("Game %d: game master's act: %s", game.id, request.act)
    # The turn's own post says it if that follows, and a game master's pause says it itself.
    said = plan.repost or request.act in ("pause", "resolve") or after.clock == before.clock
    news = f"{'⚖️' if by_master else '🤝'} {news}"
    if not said:
        news = f"{news} {clock_line(after)}".strip()
    closing = before.game.status == "running" and game.status == "closed"
    await outbox.add(game.id, "closing" if closing else "notice", game.step, news, pings=plan.pings)
    if plan.repost:
        await outbox.add(game.id, "step" if game.step else "lobby", game.step)
    return Decision(news)


async def consent(referee: Referee, asker: Asker, motion_id: int, agrees: bool) -> Decision:
    """An answer to a request. Whoever made it may refuse it, which withdraws it."""

    async def prepare(snapshot: Snapshot) -> Commit[Decision]:
        async with referee.store.read() as transaction:
            motion = await _open_motion(transaction, asker, motion_id)
        side, own = snapshot.side_of(asker.user_id), asker.user_id == motion.user_id
        if side not in motion.awaited and (agrees or not own):
            raise Refusal(f"That is for a player of side {' or '.join(motion.awaited)} to answer.")
        asked = deciders(snapshot, motion, referee.clock())
        if agrees and snapshot.seat_of(asker.user_id) not in asked:
            raise Worded(f"That is for {sitters(asked) or 'another player'} to answer.")
        rest = (s for s in asked if s.user_id != asker.user_id and needs_all(motion))
        mates = any(s.side == side and snapshot.active(s, referee.clock()) for s in rest)
        awaited = tuple(each for each in motion.awaited if each != side or mates)
        answered = replace(motion, awaited=awaited, agreed=(*motion.agreed, asker.user_id))
        planned = None
        if not agrees:
            answered = replace(motion, status="withdrawn" if own else "refused")
        elif not awaited:
            answered = replace(answered, status="carried")
            planned = await _plan(
                referee, snapshot, motion.user_id, motion.request, answered.agreed
            )

        async def commit(transaction: Transaction) -> Decision:
            if await transaction.players.motion(motion_id) != motion:
                raise Refusal("Someone else answered at the same moment. Look again.")
            await transaction.players.save_motion(answered)
            await transaction.outbox.revise(motion.game_id, motion.step)
            if planned:
                return await _carry_out(transaction, *planned)
            if answered.status == "refused":
                news = f"<@{asker.user_id}> has refused the request of <@{motion.user_id}>."
                await transaction.outbox.add(
                    motion.game_id, "notice", motion.step, news, pings=(motion.user_id,)
                )
            return Decision(awaited=awaited if agrees else ())

        return commit

    async with referee.store.read() as transaction:
        game_id = (await _open_motion(transaction, asker, motion_id)).game_id
    return await attempt(referee, game_id, prepare)


async def _open_motion(transaction: Transaction, asker: Asker, motion_id: int) -> Motion:
    motion = await transaction.players.motion(motion_id)
    if motion is None:
        raise Refusal("That request is gone, with its game.")
    stamp = Stamp(motion.game_id, motion.step, motion.rewinds)
    game = (await find(transaction, replace(asker, stamp=stamp))).game
    if motion.status != "open":
        raise Refusal(f"That request has already been {motion.status}.")
    if stamp != Stamp.of(game) or not game.live:
        raise Refusal(f"That request lapsed when the {game.noun} moved on.")
    return motion


async def delete(referee: Referee, asker: Asker) -> Decision:
    async with referee.store.write() as transaction:
        snapshot = await find(transaction, asker)
        require_master(snapshot, asker)
        game = snapshot.game
        if not game.live:
            news = f"<@{asker.user_id}> has deleted the {game.noun}."
            return await _erase(transaction, referee, snapshot, None, news)
    # It means the same whichever turn is open.
    return await ask(referee, replace(asker, stamp=None), Request("delete"), game.id)


async def _erase(
    transaction: Transaction, referee: Referee, snapshot: Snapshot, by: int | None, news: str
) -> Decision:
    await referee.hooks_of(snapshot).before_act(transaction, snapshot, "delete", referee.clock())
    await close(transaction, snapshot, by)
    await transaction.games.delete(snapshot.game.id)
    log.info("Game %d: game master's act: delete", snapshot.game.id)
    return Decision(f"⚖️ {news}", deleted=snapshot.game.name)
