"""Who is asking the referee for something, where, and about which moment of which game."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.store.database import Transaction
from bot.store.records import GameRow, Seat, Snapshot
from bot.workers.fair_queue import current_account
from rules.errors import Refusal

# A restore adds more than this to a game's count of rewinds, which game masters never could.
RESTORED = 1000
# In seconds: how long Discord keeps a command open for its answer.
_LONGEST_WAY = 15 * 60


class Stamp(NamedTuple):
    """The moment that a button or form was made for."""

    game: int
    step: int
    rewinds: int

    @classmethod
    def of(cls, game: GameRow, step: int | None = None) -> "Stamp":
        return cls(game.id, game.step if step is None else step, game.rewinds)


@dataclass(frozen=True)
class Asker:
    guild_id: int
    channel_id: int
    user_id: int
    # When a typed command was sent. A button or form has a stamp instead.
    sent_at: float | None = None
    stamp: Stamp | None = None
    # They have Manage Server.
    manager: bool = False
    # What the server shows them as, and then their username.
    names: tuple[str, ...] = field(default=(), repr=False)


class Stale(Refusal):
    """It was meant for an earlier moment of the game."""

    def __init__(self, message: str, now: Stamp) -> None:
        super().__init__(message)
        self.now = now


class Worded(Refusal):
    """It holds our own links and mentions, and nothing that a user typed, so it is not escaped."""


async def find(transaction: Transaction, asker: Asker) -> Snapshot:
    """The game that a button belongs to, or else the channel's latest."""
    games = transaction.games
    if asker.stamp:
        snapshot = await games.snapshot(asker.stamp.game)
    else:
        snapshot = await games.in_channel(asker.channel_id)
    if snapshot is None or snapshot.game.channel_id != asker.channel_id:
        if snapshot and snapshot.game.guild_id == asker.guild_id:
            raise Worded(f"That {snapshot.game.noun} has moved to <#{snapshot.game.channel_id}>.")
        if asker.stamp and snapshot is None:
            raise Refusal("That game is over, and is no longer kept. Open one with /battle new.")
        raise Refusal("There is no battle in this channel. Open one with /battle new.")
    current_account().game = snapshot.game.id
    return snapshot


async def find_live(transaction: Transaction, asker: Asker) -> Snapshot:
    snapshot = await find(transaction, asker)
    if not snapshot.game.live:
        raise over(snapshot.game)
    return snapshot


def over(game: GameRow) -> Refusal:
    return Refusal(f"That {game.noun} is over. Open another with /{game.noun} new.")


async def find_player(transaction: Transaction, asker: Asker) -> tuple[Snapshot, Seat]:
    """A running game in which the asker has a seat."""
    snapshot = await find_live(transaction, asker)
    return snapshot, playing(snapshot, asker.user_id)


def playing(snapshot: Snapshot, user_id: int) -> Seat:
    seat, noun = snapshot.seat_of(user_id), snapshot.game.noun
    if seat is None:
        can_join = any(each.free or each.kept_for == user_id for each in snapshot.seats)
        free = f" Take one with /{noun} join." if can_join else ""
        raise Refusal(f"You have no seat in this {noun}.{free}")
    require_running(snapshot.game)
    return seat


def require_running(game: GameRow) -> None:
    if not game.live:
        raise over(game)
    if game.status == "lobby":
        raise Refusal(f"This {game.noun} has not started. It starts when its seats are full.")


def sent_before(asker: Asker, moment: float) -> bool:
    """No command is that long on its way, so a wider gap means that the host's clock is wrong."""
    return asker.sent_at is not None and 0 < moment - asker.sent_at < _LONGEST_WAY


def require_current(snapshot: Snapshot, asker: Asker) -> None:
    now, turn = Stamp.of(snapshot.game), snapshot.open_turn
    is_open = f"{turn.capitalize()} is open now."
    if asker.stamp and (apart := abs(now.rewinds - asker.stamp.rewinds)):
        cause = "the bot was restored from a backup" if apart > RESTORED else "the rewind"
        raise Stale(f"That was from before {cause}. {is_open}", now)
    if asker.stamp and asker.stamp != now and snapshot.step.kind == "correction":
        raise Stale(f"That was from before the correction. {is_open}", now)
    if asker.stamp and asker.stamp != now:
        raise Stale(f"That was for an earlier {snapshot.game.turn_word}. {is_open}", now)
    if sent_before(asker, snapshot.step.made_at):
        raise Stale(f"That was sent before {turn} opened, so I have not used it.", now)


async def live_games(transaction: Transaction, user_id: int) -> list[Snapshot]:
    ids = await transaction.history.live_games_of(user_id)
    return [await transaction.games.standing(each) for each in ids]
