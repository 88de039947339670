"""Opening a game, and taking and leaving its seats."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace

from bot.referee.asker import Asker, Stamp, find_live, find_player, require_current
from bot.referee.clock.deadlines import keep_time
from bot.referee.jobs import SetUp
from bot.referee.referee import Referee
from bot.referee.seating import setup
from bot.referee.seating.new_game import NewGame, create_game, new_secret, stale_lobby, vet
from bot.referee.seating.seats import free_seat, read_side, reseat, show_up
from bot.referee.wording import altered, clock_line, sitter, way_back
from bot.store.database import Transaction
from bot.store.records import Cover, Seat, Snapshot
from rules.errors import Refusal
from rules.game import Level, LobbySummary, Side
from rules.words import choose, counted, listed

MOST_SEATS = 6
UMPIRE = "umpire"
# Each leaving stops the clock, so there is only one return.
_MOST_LEAVINGS = 2


@dataclass(frozen=True)
class Proposal:
    kind: str
    scenario: str | None = None
    name: str | None = None
    options: str = ""
    # The maker's side, or UMPIRE. The first side by default.
    side: str | None = None
    seats: int = 1
    # Give the computer the sides that the maker is not on, or for a show every side.
    computer: bool = False
    show: bool = False
    level: Level = "normal"
    invite: int | None = None
    # An umpire's other guest, for the first side.
    invite_a: int | None = None
    deadline: str = "none"
    silence: Cover = "standing"
    guided: bool = False
    pitch: setup.Pitch | None = None
    secret: str = field(default_factory=new_secret, repr=False)

    @property
    def umpired(self) -> bool:
        return self.show or (self.side or "").casefold() == UMPIRE


async def prepare(referee: Referee, asker: Asker, proposal: Proposal) -> tuple[SetUp, list[Seat]]:
    game = choose("rule set", proposal.kind, referee.games)
    if proposal.pitch is None:
        set_up = await setup.set_up(referee, asker, game, proposal.scenario, proposal.options)
    elif proposal.scenario:
        raise Refusal(
            "A scenario has its own fleets and chart. Give a scenario, or else points, "
            "a fleet or a chart."
        )
    else:
        side = None if proposal.umpired else proposal.side or "A"
        set_up = await setup.pitch(
            referee, asker, game, proposal.pitch, proposal.options, side, proposal.secret
        )
    most = min(MOST_SEATS, *map(len, set_up.units.values()))
    if not 1 <= proposal.seats <= most:
        raise Refusal(f"This battle has room for 1 to {counted(most, 'player')} a side.")
    return set_up, _lay_seats(set_up.summary, asker, proposal)


async def open_game(
    referee: Referee,
    asker: Asker,
    proposal: Proposal,
    new_channel: Callable[[str], Awaitable[int]] | None = None,
) -> Snapshot:
    """In the asker's channel, or else in one that `new_channel` makes with the game's name."""
    set_up, seats = await prepare(referee, asker, proposal)
    new = NewGame(
        guild_id=asker.guild_id,
        channel_id=asker.channel_id,
        master_id=asker.user_id,
        kind=choose("rule set", proposal.kind, referee.games).name,
        name=proposal.name or "",
        deadline=proposal.deadline,
        silence=proposal.silence,
        umpired=proposal.umpired,
        guided=proposal.guided,
        level=proposal.level,
        limited=True,
        secret=proposal.secret,
    )
    if new_channel:
        async with referee.store.read() as transaction:
            name = await vet(transaction, new, set_up)
        new = replace(new, channel_id=await new_channel(name))
    async with referee.store.write() as transaction:
        game_id = await create_game(transaction, referee.clock(), new, set_up, seats)
        opened = await transaction.games.standing(game_id)
    referee.changed(game_id)
    return opened


def _lay_seats(summary: LobbySummary, asker: Asker, proposal: Proposal) -> list[Seat]:
    if proposal.invite and proposal.computer:
        raise Refusal("Invite a player or play the computer, but not both.")
    if proposal.invite_a and not proposal.umpired:
        raise Refusal("Only an umpire keeps seats on both sides. Choose side: umpire.")
    if asker.user_id in (proposal.invite, proposal.invite_a):
        why = "an umpire has no seat" if proposal.umpired else "nobody sits on both sides"
        raise Refusal(f"You cannot invite yourself: {why}.")
    if proposal.invite and proposal.invite == proposal.invite_a:
        raise Refusal("Invite two different players: nobody sits on both sides.")
    home = next(iter(summary.sides))
    if proposal.side and not proposal.umpired:
        home = read_side(summary, proposal.side)
    seats: list[Seat] = []
    invite = proposal.invite
    for side in summary.sides:
        if proposal.show or (proposal.computer and side != home):
            seats.append(Seat(len(seats), side, computer=True, level=proposal.level))
            continue
        team = [Seat(len(seats) + place, side) for place in range(proposal.seats)]
        if side == home and not proposal.umpired:
            team[0] = replace(team[0], user_id=asker.user_id)
        elif side == home:
            team[0] = replace(team[0], kept_for=proposal.invite_a)
        else:
            team[0], invite = replace(team[0], kept_for=invite), None
        seats += team
    return seats


async def join(
    referee: Referee, asker: Asker, side: str | None = None, first: setup.Restage | None = None
) -> tuple[Snapshot, Seat]:
    async with referee.store.write() as transaction:
        if first:
            await first(transaction)
        snapshot = await find_live(transaction, asker)
        game = snapshot.game
        if mine := snapshot.seat_of(asker.user_id):
            raise Refusal(f"You already have a seat, on side {mine.side}.")
        wanted = read_side(game.summary, side) if side else None
        await referee.hooks_of(snapshot).require_may_sit(
            transaction, snapshot, asker.user_id, wanted
        )
        sworn = await transaction.games.allegiance(game.id, asker.user_id)
        if sworn and wanted not in (None, sworn):
            raise Refusal(f"You have played on side {sworn}, and nobody sits on both sides.")
        if await transaction.games.dismissed(game.id, asker.user_id):
            raise Refusal("The game master gave your seat away, so only they can seat you again.")
        if (await transaction.history.times_left(game.id, asker.user_id) or 0) >= _MOST_LEAVINGS:
            raise Refusal("You have left twice, so only the game master can seat you again.")
        old = free_seat(snapshot, asker.user_id, wanted or sworn)
        seat = await reseat(
            referee,
            transaction,
            snapshot,
            old,
            user_id=asker.user_id,
            manager=asker.manager,
            how="ousted" if old.user_id else "left",
        )
        takes = "takes a seat" if old.empty else f"takes over from {sitter(old)}"
        news = f"<@{asker.user_id}> {takes} on side {seat.side}."
        snapshot = await _announce(transaction, game.id, news)
    referee.changed(game.id)
    return snapshot, seat


async def leave(referee: Referee, asker: Asker) -> Snapshot:
    """Give up a seat. A game that is left with no players is closed."""
    async with referee.in_turn(asker), referee.store.write() as transaction:
        snapshot = await find_live(transaction, asker)
        game, seat, now = snapshot.game, snapshot.seat_of(asker.user_id), referee.clock()
        others = [each for each in snapshot.seats if each.user_id and each is not seat]
        if seat is None and (others or asker.user_id != game.master_id):
            raise Refusal(f"You have no seat in this {game.noun}.")
        if seat:
            await reseat(referee, transaction, snapshot, seat)
        umpire_waits = game.status == "lobby" and game.umpired and asker.user_id != game.master_id
        left = f"<@{asker.user_id}> has left."
        if others or umpire_waits:
            news = f"The seat is free to join, or /{game.noun} start gives it to the computer."
            news = referee.hooks_of(snapshot).on_leaving or news
            snapshot = await _announce(transaction, game.id, f"{left} {news}")
        else:
            await transaction.games.set_status(game.id, "closed")
            await transaction.outbox.revise(game.id, game.step)
            if game.status == "running":
                news = f"{left} No players are left, so the {game.noun} is closed."
                await transaction.outbox.add(game.id, "closing", game.step, news)
            snapshot = await keep_time(transaction, game.id, now)
    referee.changed(game.id)
    return snapshot


async def start(referee: Referee, asker: Asker) -> list[Side]:
    """Go on without the free seats. Returns the sides on which the computer takes one."""
    async with referee.store.write() as transaction:
        snapshot = await find_live(transaction, asker)
        game, seats, now = snapshot.game, snapshot.seats, referee.clock()
        gone = [seat for seat in snapshot.gone(now) if seat.user_id != asker.user_id]
        free = [seat for seat in seats if seat.empty] + gone
        if not free or asker.stamp not in (None, Stamp.of(game)):
            raise Refusal(f"This {game.noun} has already started.")
        master = asker.user_id == game.master_id or asker.manager
        waits = game.status == "lobby" and not (snapshot.masterless or stale_lobby(snapshot, now))
        if waits and not master:
            raise Refusal(f"Only the {game.noun}'s maker can start it before its seats are full.")
        if not master and not snapshot.seat_of(asker.user_id):
            raise Refusal(f"Only the {game.noun}'s players and its maker can do that.")
        if not any(seat.user_id for seat in seats if seat not in free):
            raise Refusal("At least one player must take a seat first.")
        if game.status == "lobby":
            manned = {seat.side for seat in seats if not seat.empty}
            free = list({seat.side: seat for seat in seats if seat.side not in manned}.values())
            await transaction.games.set_seats(game.id, (s for s in seats if not s.empty))
        for seat in free:
            await reseat(referee, transaction, snapshot, seat, computer=True, how="ousted")
        sides = sorted({seat.side for seat in free})
        news = [f"The computer takes the free seat on side {listed(sides)}."]
        news += [way_back(seat.user_id or 0, game.noun) for seat in gone]
        if await _has_shut_out(referee, transaction, snapshot, asker.user_id, now):
            await transaction.games.update(game.id, altered=True)
            news.append(altered(game.noun))
        await _announce(transaction, game.id, " ".join(news), pings=[s.user_id or 0 for s in gone])
    referee.changed(game.id)
    return sides


async def _has_shut_out(
    referee: Referee, transaction: Transaction, snapshot: Snapshot, user_id: int, now: float
) -> bool:
    """Whether a game master's last opponents may never have been able to open the new channel."""
    hooks = referee.hooks_of(snapshot)
    side = await hooks.side_taken(transaction, snapshot, user_id)
    if side is None or not await transaction.players.has_mastered(snapshot.game.id, user_id):
        return False
    others = await hooks.rivals(transaction, snapshot, side)
    return any(s.summoned_at for s in others) and not any(snapshot.active(s, now) for s in others)


async def concede(referee: Referee, asker: Asker) -> bool:
    """Returns whether the side has given up, which takes all of its players."""
    async with referee.store.write() as transaction:
        snapshot, seat = await find_player(transaction, asker)
        require_current(snapshot, asker)
        seat = await show_up(transaction, snapshot, seat)
        await transaction.games.set_seat(snapshot.game.id, replace(seat, concedes=True))
        agreed = (await find_live(transaction, asker)).conceded == seat.side
    referee.changed(snapshot.game.id)
    return agreed


async def _announce(
    transaction: Transaction, game_id: int, news: str, pings: Sequence[int] = ()
) -> Snapshot:
    """The lobby's post shows its own seats. Once play has begun, a change is news."""
    snapshot = await transaction.games.standing(game_id)
    step = snapshot.game.step
    await transaction.outbox.revise(game_id, step)
    if snapshot.game.status == "running":
        await transaction.outbox.add(
            game_id, "notice", step, f"{news} {clock_line(snapshot)}", pings=pings
        )
    return snapshot
