"""Writing a new game into the store."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.referee.clock.schedule import DAY, USUAL, read_schedule
from bot.referee.jobs import SetUp
from bot.referee.upkeep.tidying import GAMES_AT_ONCE, require_space
from bot.store.database import Transaction
from bot.store.records import Clock, Cover, GameRow, Seat, Snapshot
from rules.errors import Refusal
from rules.game import Level

LONGEST_NAME = 60
# A lobby that has stood this many days gives way to anyone's new game.
LOBBY_DAYS = 7
# Live games: made by one user in all servers, and in one server.
MOST_MADE, MOST_IN_A_SERVER = 25, 200


class Occupied(Refusal):
    """The channel has a live game, of this name."""

    def __init__(self, message: str, name: str) -> None:
        super().__init__(message)
        self.name = name


def new_secret() -> str:
    return secrets.token_hex(32)


@dataclass(frozen=True)
class NewGame:
    guild_id: int
    channel_id: int
    master_id: int
    kind: str
    name: str = ""
    noun: str = "battle"
    # As typed.
    deadline: str = USUAL
    silence: Cover = "standing"
    umpired: bool = False
    guided: bool = False
    level: Level = "normal"
    # A user has asked for it, so it is held to the limits. A campaign's battles are not.
    limited: bool = False
    secret: str = field(default_factory=new_secret, repr=False)


async def create_game(
    transaction: Transaction, now: float, new: NewGame, set_up: SetUp, seats: Sequence[Seat]
) -> int:
    """Store a new game, and return its id. After the commit, call `Referee.changed`."""
    clock = Clock(str(read_schedule(new.deadline) or ""), new.silence)
    row = GameRow(
        id=0,
        guild_id=new.guild_id,
        channel_id=new.channel_id,
        kind=new.kind,
        name=_tidy_name(new.name, new.noun) or set_up.summary.title,
        master_id=new.master_id,
        status="lobby",
        secret=new.secret,
        book_hash=set_up.book_hash,
        summary=set_up.summary,
        umpired=new.umpired,
        noun=new.noun,
        guided=new.guided,
        level=new.level,
    )
    await make_room(transaction, new.channel_id, now)
    if new.limited:
        # Each new game clears away more than it can leave, however fast they come.
        await transaction.tidying.tidy(GAMES_AT_ONCE)
        await _require_allowance(transaction, new)
    game_id = await transaction.games.add(row, set_up.book)
    await transaction.tidying.charge(game_id, new.master_id if new.limited else None)
    if new.limited:
        await transaction.players.made(game_id, new.master_id)
    await transaction.games.set_seats(game_id, seats)
    await transaction.games.add_step(game_id, replace(set_up.step, made_at=now))
    await transaction.clocks.set(game_id, clock)
    if any(seat.empty for seat in seats):
        await transaction.outbox.add(game_id, "lobby", 0)
    return game_id


async def vet(transaction: Transaction, new: NewGame, set_up: SetUp) -> str:
    """Refuse now what `create_game` would in any channel. Returns the game's name."""
    read_schedule(new.deadline)
    await _require_allowance(transaction, new)
    return _tidy_name(new.name, new.noun) or set_up.summary.title


async def _require_allowance(transaction: Transaction, new: NewGame) -> None:
    if await transaction.players.count_made(new.master_id) >= MOST_MADE:
        raise Refusal(
            f"You have opened {MOST_MADE} games that are not over, which is the most. "
            "Finish one, or call one off with /gm end. /battle list shows yours."
        )
    if len(await transaction.games.live_in(new.guild_id, None)) >= MOST_IN_A_SERVER:
        raise Refusal(
            f"This server has {MOST_IN_A_SERVER} games that are not over, which is the most. "
            "A game's maker or a server manager can call it off with /gm end."
        )
    await require_space(transaction, new.guild_id, new.master_id)


def stale_lobby(snapshot: Snapshot, now: float) -> bool:
    return snapshot.game.status == "lobby" and now - snapshot.step.made_at >= LOBBY_DAYS * DAY


async def make_room(transaction: Transaction, channel_id: int, now: float) -> None:
    if stale_id := await require_room(transaction, channel_id, now):
        await transaction.games.set_status(stale_id, "closed")
        await transaction.outbox.revise(stale_id, 0)


async def require_room(transaction: Transaction, channel_id: int, now: float) -> int | None:
    """Returns the stale lobby that would have to give way, if there is one."""
    there = await transaction.games.in_channel(channel_id)
    if there is None or not there.game.live:
        return None
    game = there.game
    if stale_lobby(there, now):
        return game.id
    clear = (
        " Its maker or a server manager can call it off with /gm end, and it gives way to "
        f"a new one after {LOBBY_DAYS} days without starting."
    )
    raise Occupied(
        f"“{game.name}” is already being played here. A channel holds one {game.noun} at a time, "
        f"so open a thread for another.{clear if game.status == 'lobby' else ''}",
        game.name,
    )


def _tidy_name(name: str, noun: str) -> str:
    printable = "".join(c if c.isprintable() or c == "\u200d" else " " for c in name)
    name = " ".join(printable.split())
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A {noun}'s name may be {LONGEST_NAME} characters; that has {len(name)}.")
    return name
