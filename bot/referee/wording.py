"""Phrases that the referee's notices share with the posts. None holds what a user typed."""

from collections.abc import Sequence

from bot.store.records import Cover, Seat, Snapshot
from rules.words import listed

_EMPTY = "an empty seat"
COVERS: dict[Cover, str] = {
    "standing": "follow their standing orders",
    "computer": "are commanded by the computer",
}


def when(moment: float) -> str:
    """Discord shows it as "in 2 days", and keeps that up to date."""
    return f"<t:{round(moment)}:R>"


def sitter(seat: Seat) -> str:
    if seat.user_id:
        return f"<@{seat.user_id}>"
    if seat.computer:
        return "the computer"
    return f"a seat kept for <@{seat.kept_for}>" if seat.kept_for else _EMPTY


def sitters(seats: Sequence[Seat]) -> str:
    return named([sitter(seat) for seat in seats])


def named(names: Sequence[str]) -> str:
    empty = names.count(_EMPTY)
    rest = [name for name in names if name != _EMPTY]
    return listed([*rest, f"{empty} empty seats"] if empty > 1 else names)


def clock_line(snapshot: Snapshot) -> str:
    """When orders are due, or why the clock is stopped."""
    clock = snapshot.clock
    if snapshot.game.status != "running":
        return ""
    if snapshot.game.parked:
        return "⏸️ Parked after an error of mine. /gm resume or /time resume tries again."
    if clock.paused == "gm":
        until = f" Play goes on {when(clock.resume_at)} at the latest." if clock.resume_at else ""
        return f"⏸️ Paused by the game master.{until}"
    if clock.paused == "deserted":
        return "⏸️ Paused until a player gives orders or uses /time resume."
    if clock.resume_at:
        return f"⏸️ Paused by agreement. The clock starts again {when(clock.resume_at)}."
    if clock.shut:
        return "⏸️ Paused while players cannot use this channel."
    if clock.deadline:
        return f"Deadline {when(clock.deadline)}."
    if clock.schedule and snapshot.summoned and not snapshot.game.held:
        return f"⏸️ Paused until a command or button is used here by {sitters(snapshot.summoned)}."
    if clock.schedule and snapshot.vacant:
        stands = f" If its player comes back, orders are still due {when(clock.was_due or 0)}."
        return f"⏸️ Paused until the empty seat is filled.{stands if clock.was_due else ''}"
    return ""


def way_back(user_id: int, noun: str) -> str:
    return f"<@{user_id}> can take the seat back with /{noun} join."


def altered(noun: str) -> str:
    return f"This {noun} was changed without an opponent's consent, so it is nobody's win or loss."
