"""A game master's changes to who sits where, and entering an absent player's orders."""

from functools import partial

from bot.referee import jobs
from bot.referee.asker import require_running
from bot.referee.clock.deadlines import revive
from bot.referee.requests.plan import Case, Plan
from bot.referee.seating.seats import read_side, reseat
from bot.referee.wording import way_back
from bot.store.database import Transaction
from bot.store.records import Draft, Seat
from bot.store.tables.history import Parting
from rules.errors import Refusal
from rules.words import clipped


def _seat_of_player(case: Case) -> Seat:
    if seat := case.snapshot.seat_of(case.request.player or 0):
        return seat
    raise Refusal(f"That player has no seat in this {case.snapshot.game.noun}.")


async def _reseating(case: Case, seat: Seat, computer: bool = False) -> Plan:
    referee, snapshot, request = case.referee, case.snapshot, case.request
    game, newcomer, old = snapshot.game, request.newcomer, seat.user_id
    if newcomer:
        if theirs := snapshot.seat_of(newcomer):
            raise Refusal(f"That player already has a seat, on side {theirs.side}.")
        async with referee.store.read() as transaction:
            sworn = await transaction.games.allegiance(game.id, newcomer)
        if sworn not in (None, seat.side):
            raise Refusal(f"That player has played on side {sworn}: nobody sits on both sides.")
    elif not any(each.user_id for each in snapshot.seats if each is not seat) and (
        computer or game.status == "running"
    ):
        raise Refusal(f"That would leave no players. To stop the {game.noun}, use /gm end.")

    now, own = referee.clock(), old == case.user_id
    gone = seat in snapshot.gone(now) and not own
    how: Parting = "ousted" if gone else "left" if own or old in case.agreed else "removed"

    async def commit(transaction: Transaction) -> None:
        to = partial(reseat, referee, transaction, snapshot, seat, how=how)
        placed = newcomer not in (None, case.user_id)
        await to(user_id=newcomer, manager=request.manager, computer=computer, placed=placed)
        for user_id in filter(None, (old, newcomer)):
            await transaction.games.dismiss(game.id, user_id, user_id == old and not gone)

    who, side = f"<@{newcomer}>" if newcomer else "the computer", f"on side {seat.side}"
    if not (newcomer or computer):
        news, wish = f"has unseated <@{old}> {side}. The seat is free to join", f"unseat <@{old}>"
    elif old or seat.computer:
        change = f"{f'<@{old}>' if old else 'the computer'} with {who} {side}"
        news, wish = f"has replaced {change}", f"replace {change}"
    else:
        news, wish = f"has seated {who} {side}", ""
    if old and game.status == "running" and not own:
        news += f". Any orders of <@{old}> are kept, in case they are back this {game.turn_word}"
        news += f". {way_back(old, game.noun).rstrip('.')}" if gone and not newcomer else ""
    ally = seat.side == case.side
    contested = _is_contested(case, seat)
    manned = contested and any(each.side == seat.side for each in case.opposed)
    if newcomer and case.side is not None and not ally and not manned:
        # The faction has players to fight it, even while this seat is neglected.
        async with referee.store.read() as transaction:
            await case.hooks.require_may_sit(transaction, snapshot, newcomer, seat.side)
    # One who never came to the game's new channel may not have been able to.
    shut_out = gone and bool(seat.summoned_at) and not (ally or case.opposed)
    unfair = shut_out or (bool(old) and how == "removed" and not case.side)
    return Plan(
        news,
        commit,
        wish if contested else "",
        pings=tuple(filter(None, (old, newcomer))),
        asks=(seat.side,) if ally else (),
        alters=unfair and game.status == "running",
    )


def _is_contested(case: Case, seat: Seat) -> bool:
    snapshot, now = case.snapshot, case.referee.clock()
    if seat.side == case.side:
        return seat.user_id != case.user_id and snapshot.active(seat, now)
    if seat.computer:
        # In a campaign, a faction for a friend is an ally against the rest.
        return bool(case.opposed)
    # A newcomer reads the whole team's drafts, and can give its consent.
    concerned = snapshot.team(seat.side) if case.request.newcomer and not seat.free else [seat]
    return any(snapshot.active(each, now) for each in concerned)


async def replace_player(case: Case) -> Plan:
    return await _reseating(case, _seat_of_player(case))


def _unheld(case: Case, or_computer: bool) -> Seat:
    snapshot, typed = case.snapshot, case.request.text
    side = read_side(snapshot.game.summary, typed) if typed else None
    seats = [seat for seat in snapshot.seats if side in (None, seat.side)]
    # The computer gives way only where a side is named, so that it is never by accident.
    unheld = [s for s in seats if s.empty or (s.computer and or_computer and side)]
    if not unheld:
        where = f" on side {side}" if side else ""
        raise Refusal(f"No seat{where} is empty. Name the player whose seat it is to be.")
    return min(unheld, key=lambda seat: (seat.computer, seat.kept_for != case.request.newcomer))


async def seat_player(case: Case) -> Plan:
    if not any(seat.user_id is None for seat in case.snapshot.seats):
        raise Refusal("Every seat is taken. Use /gm replace.")
    return await _reseating(case, _unheld(case, or_computer=True))


async def seat_computer(case: Case) -> Plan:
    seat = _seat_of_player(case) if case.request.player else _unheld(case, or_computer=False)
    return await _reseating(case, seat, computer=True)


async def enter_orders(case: Case) -> Plan:
    """The umpire writes on a blank sheet, and is shown nothing that the side keeps secret."""
    referee, snapshot = case.referee, case.snapshot
    game, turn = snapshot.game, snapshot.open_turn
    require_running(game)
    if case.side:
        raise Refusal(
            "Only an umpire who has never had a seat, and was not appointed by a player, "
            "can enter a player's orders."
        )
    seat = _seat_of_player(case)
    if seat not in snapshot.owing:
        raise Refusal("That player owes no orders just now.")
    if snapshot.draft(seat).given and not snapshot.draft(seat).by_umpire:
        raise Refusal(f"That player is not absent: they have seen to {turn} themselves.")
    position, units = referee.position(snapshot), snapshot.units(seat)
    job = partial(jobs.check, position, seat.side, units, "", case.request.text)
    checked = await referee.workers.run(job, urgent=True)
    if checked.problems and case.hooks.secret_faults:
        raise Refusal(f"Nothing was entered. {case.hooks.secret_faults}")
    if checked.problems:
        faults = (f"“{clipped(each.line, 120)}”: {each.reason}" for each in checked.problems[:10])
        raise Refusal("\n".join(["Nothing was entered.", *faults]))

    async def commit(transaction: Transaction) -> None:
        draft = Draft(checked.draft, ready=True, by_umpire=True)
        await transaction.games.set_draft(game.id, seat, draft)
        await revive(transaction, game.id, referee.clock())

    news = f"has entered and posted the orders of <@{seat.user_id}> for {turn}"
    return Plan(news, commit, pings=(seat.user_id or 0,), alters=True)


async def hand_over_role(case: Case) -> Plan:
    game, heir = case.snapshot.game, case.request.newcomer or 0
    if heir == game.master_id:
        raise Refusal("That player is the game master already.")

    # A server manager needs no appointing, and so owes nothing to whoever did it.
    party, by = (None, None) if case.request.manager else (case.side, case.user_id)
    umpired = case.snapshot.seat_of(heir) is None

    async def commit(transaction: Transaction) -> None:
        await transaction.players.appoint(game.id, heir, party, None if party else by)
        await transaction.games.update(game.id, master_id=heir, umpired=umpired)
        await case.hooks.master_changed(transaction, case.snapshot, heir)

    bound = ". Appointed by a player, they need the other side's consent as that player did"
    plays = party or (by and case.snapshot.seat_of(by))
    news = f"has made <@{heir}> the game master{bound if plays and umpired else ''}"
    return Plan(news, commit, pings=(heir,))
