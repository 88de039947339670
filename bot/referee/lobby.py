"""Opening a game, and taking and leaving its seats."""

import secrets
from dataclasses import dataclass, field, replace
from functools import partial

from bot.referee import jobs
from bot.referee.asking import Asker, Stamp, find, find_live, find_player, require_current
from bot.referee.referee import Referee
from bot.store.database import Transaction
from bot.store.records import Draft, GameRow, Seat, Snapshot
from rules.errors import Refusal
from rules.game import Billing, Side
from rules.words import choose, counted, listed

LONGEST_NAME = 60
MOST_SEATS = 6
UMPIRE = "umpire"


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
    invite: int | None = None
    secret: str = field(default_factory=lambda: secrets.token_hex(32), repr=False)

    @property
    def umpired(self) -> bool:
        return self.show or (self.side or "").casefold() == UMPIRE


async def open_game(referee: Referee, asker: Asker, proposal: Proposal) -> Snapshot:
    game = choose("rule set", proposal.kind, referee.games)
    job = partial(jobs.set_up, game, proposal.scenario, proposal.options)
    set_up = await referee.workers.run(job, urgent=True)
    most = min(MOST_SEATS, *map(len, set_up.units.values()))
    if not 1 <= proposal.seats <= most:
        raise Refusal(f"This scenario has room for 1 to {counted(most, 'player')} a side.")
    row = GameRow(
        id=0,
        guild_id=asker.guild_id,
        channel_id=asker.channel_id,
        kind=game.name,
        name=_tidy_name(proposal.name or "") or set_up.billing.title,
        master_id=asker.user_id,
        status="lobby",
        secret=proposal.secret,
        book_hash=set_up.book_hash,
        billing=set_up.billing,
        umpired=proposal.umpired,
    )
    seats = _lay_seats(set_up.billing, asker, proposal)
    async with referee.store.write() as transaction:
        there = await transaction.games.in_channel(asker.channel_id)
        if there and there.game.live:
            raise Refusal(
                f"“{there.game.name}” is already being played here. A channel holds one battle "
                "at a time, so open a thread for another."
            )
        game_id = await transaction.games.add(row, set_up.book)
        await transaction.games.set_seats(game_id, seats)
        await transaction.games.add_step(game_id, replace(set_up.step, made_at=referee.clock()))
        if any(seat.empty for seat in seats):
            await transaction.letters.add(game_id, "lobby", 0)
        opened = await find_live(transaction, asker)
    referee.changed(game_id)
    return opened


def _tidy_name(name: str) -> str:
    printable = "".join(c if c.isprintable() or c == "\u200d" else " " for c in name)
    name = " ".join(printable.split())
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A battle's name may be {LONGEST_NAME} characters; that has {len(name)}.")
    return name


def _side(billing: Billing, typed: str) -> Side:
    sides = {side: side for side in billing.sides}
    return choose("side", typed, sides | {name: side for side, name in billing.sides.items()})


def _lay_seats(billing: Billing, asker: Asker, proposal: Proposal) -> list[Seat]:
    if proposal.invite and proposal.computer:
        raise Refusal("Invite a player or play the computer, but not both.")
    if proposal.invite == asker.user_id:
        raise Refusal("You cannot invite yourself: nobody sits on both sides.")
    home = next(iter(billing.sides))
    if proposal.side and not proposal.umpired:
        home = _side(billing, proposal.side)
    seats: list[Seat] = []
    invite = proposal.invite
    for side in billing.sides:
        if proposal.show or (proposal.computer and side != home):
            seats.append(Seat(len(seats), side, computer=True))
            continue
        team = [Seat(len(seats) + place, side) for place in range(proposal.seats)]
        if side == home and not proposal.umpired:
            team[0] = replace(team[0], user_id=asker.user_id)
        elif side != home:
            team[0], invite = replace(team[0], kept_for=invite), None
        seats += team
    return seats


async def join(referee: Referee, asker: Asker, side: str | None = None) -> tuple[Snapshot, Seat]:
    async with referee.store.write() as transaction:
        snapshot = await find_live(transaction, asker)
        game = snapshot.game
        if mine := snapshot.seat_of(asker.user_id):
            raise Refusal(f"You already have a seat, on side {mine.side}.")
        wanted = _side(game.billing, side) if side else None
        sworn = await transaction.games.allegiance(game.id, asker.user_id)
        if sworn and wanted not in (None, sworn):
            raise Refusal(f"You have played on side {sworn}, and nobody sits on both sides.")
        seat = _free_seat(snapshot, asker.user_id, wanted or sworn)
        seat = replace(seat, user_id=asker.user_id, kept_for=None)
        await transaction.games.set_seat(game.id, seat)
        if game.status == "running":
            await transaction.games.swear(game.id, asker.user_id, seat.side)
            if asker.user_id == game.master_id and not sworn:
                # A game master must not be able to read secret orders by taking a seat.
                await transaction.games.set_draft(game.id, seat, Draft())
        await _announce(
            transaction, snapshot, f"<@{asker.user_id}> takes a seat on side {seat.side}."
        )
        snapshot = await find_live(transaction, asker)
    referee.changed(game.id)
    return snapshot, seat


def _free_seat(snapshot: Snapshot, user_id: int, side: Side | None) -> Seat:
    empty = [seat for seat in snapshot.seats if seat.empty and side in (None, seat.side)]
    free = [seat for seat in empty if seat.kept_for in (None, user_id)]
    if not free:
        where = f"on side {side}" if side else "in this battle"
        why = "is kept for an invited player" if empty else "is taken"
        raise Refusal(f"Every {'free ' * bool(empty)}seat {where} {why}.")

    def seated(seat: Seat) -> int:
        return sum(not each.empty for each in snapshot.seats if each.side == seat.side)

    return min(free, key=lambda seat: (seat.kept_for is None, seated(seat)))


async def leave(referee: Referee, asker: Asker) -> Snapshot:
    """Give up a seat. A game that is left with no players is closed."""
    async with referee.in_turn(asker), referee.store.write() as transaction:
        snapshot = await find_live(transaction, asker)
        game, seat = snapshot.game, snapshot.seat_of(asker.user_id)
        others = [each for each in snapshot.seats if each.user_id and each is not seat]
        if seat is None and (others or asker.user_id != game.master_id):
            raise Refusal("You have no seat in this battle.")
        if seat:
            await transaction.games.set_seat(game.id, replace(seat, user_id=None, concedes=False))
            draft = replace(snapshot.draft(seat), ready=False)
            await transaction.games.set_draft(game.id, seat, draft)
        umpire_waits = game.status == "lobby" and game.umpired and asker.user_id != game.master_id
        if others or umpire_waits:
            news = "The seat is free to join, or /battle start gives it to the computer."
        else:
            await transaction.games.set_status(game.id, "closed")
            news = "No players are left, so the battle is closed."
        await _announce(transaction, snapshot, f"<@{asker.user_id}> has left. {news}")
        snapshot = await find(transaction, asker)
    referee.changed(game.id)
    return snapshot


async def start(referee: Referee, asker: Asker) -> list[Side]:
    """Go on without the empty seats. Returns the sides on which the computer takes one."""
    async with referee.store.write() as transaction:
        snapshot = await find_live(transaction, asker)
        game, seats = snapshot.game, snapshot.seats
        if not any(seat.empty for seat in seats) or asker.stamp not in (None, Stamp.of(game)):
            raise Refusal("This battle has already started.")
        if game.status == "lobby" and asker.user_id != game.master_id and not snapshot.masterless:
            raise Refusal("Only the battle's maker can start it before its seats are full.")
        if asker.user_id != game.master_id and not snapshot.seat_of(asker.user_id):
            raise Refusal("Only the battle's players and its maker can do that.")
        if not any(seat.user_id for seat in seats):
            raise Refusal("At least one player must take a seat first.")
        if game.status == "lobby":
            manned = {seat.side for seat in seats if not seat.empty}
            spare = {seat.side: seat for seat in seats if seat.side not in manned}
            seats = tuple(seat for seat in seats if not seat.empty or seat in spare.values())
        sides = sorted({seat.side for seat in seats if seat.empty})
        filled = (replace(s, computer=True, kept_for=None) if s.empty else s for s in seats)
        await transaction.games.set_seats(game.id, filled)
        news = f"The computer takes the empty seat on side {listed(sides)}."
        await _announce(transaction, snapshot, news)
    referee.changed(game.id)
    return sides


async def concede(referee: Referee, asker: Asker) -> bool:
    """Returns whether the side has given up, which takes all of its players."""
    async with referee.store.write() as transaction:
        snapshot, seat = await find_player(transaction, asker)
        require_current(snapshot, asker)
        await transaction.games.set_seat(snapshot.game.id, replace(seat, concedes=True))
        agreed = (await find_live(transaction, asker)).conceded == seat.side
    referee.changed(snapshot.game.id)
    return agreed


async def _announce(transaction: Transaction, snapshot: Snapshot, news: str) -> None:
    """The lobby's post shows its own seats. Once play has begun, a change is news."""
    game = snapshot.game
    await transaction.letters.revise(game.id, game.step)
    if game.status == "running":
        await transaction.letters.add(game.id, "notice", game.step, news)
