"""The short posts that any kind of game has: notices, reminders, offers and requests."""

from bot.posts.markup import block, bold, code, mention
from bot.posts.post import Button, Post
from bot.posts.presenter import presenter_of
from bot.referee.asker import Stamp
from bot.referee.referee import Referee
from bot.referee.requests.consent import deciders, needs_all
from bot.referee.wording import clock_line, sitter, sitters
from bot.store.records import MOST_MISSES, SUMMONS_DAYS, Snapshot
from bot.store.tables.outbox import OutboxEntry
from bot.store.tables.players import Motion
from rules.words import listed

KINDS = ("notice", "fault", "reminder", "summons", "offer", "motion", "woken")


async def compose(referee: Referee, snapshot: Snapshot, entry: OutboxEntry) -> Post | None:
    if entry.kind == "reminder":
        return _reminder(referee, snapshot, entry)
    if entry.kind == "summons":
        return _summons(snapshot, entry)
    if entry.kind == "woken":
        return _woken(snapshot, entry)
    if entry.kind == "offer":
        return _offer(snapshot, int(entry.text), presenter_of(referee, snapshot).offered_to)
    if entry.kind == "motion":
        async with referee.store.read() as transaction:
            motion = await transaction.players.motion(int(entry.text))
        return _motion(snapshot, motion, referee.clock()) if motion else None
    text = entry.text.strip() if entry.kind == "notice" else _apology(snapshot, entry.text)
    buttons = () if entry.channel_id else _status(snapshot)
    return Post(text, buttons=buttons, pings=entry.pings)


def _status(snapshot: Snapshot) -> tuple[Button, ...]:
    return (Button("Status", "status", stamp=Stamp.of(snapshot.game)),)


def _apology(snapshot: Snapshot, reference: str) -> str:
    return (
        f"Sorry, something went wrong as I moved this {snapshot.game.noun} on "
        f"(reference {code(reference)}). "
        "Nothing has changed and your orders are safe. I will try again shortly."
    )


def _reminder(referee: Referee, snapshot: Snapshot, entry: OutboxEntry) -> Post | None:
    game = snapshot.game
    pings = tuple(user for user in snapshot.to_call(referee.clock()) if user in entry.pings)
    if not (pings and game.live and entry.step == game.step) or snapshot.clock.paused:
        return None
    owed = f"{snapshot.open_turn} is waiting for your orders."
    owed = f"{owed} {clock_line(snapshot)}".strip()
    if entry.reader_id is None:
        text = f"⏳ {listed([mention(user) for user in pings])}: {owed}"
        buttons = presenter_of(referee, snapshot).turn_buttons(Stamp.of(game))
        return Post(text, buttons=buttons, pings=pings)
    drafted = any(s.user_id == entry.reader_id and snapshot.draft(s).text for s in snapshot.seats)
    if drafted and snapshot.clock.deadline:
        owed += " Your draft will be used as it stands."
    return Post(
        f"⏳ {bold(game.name)} in <#{game.channel_id}>: {owed}"
        "\n-# Change how you are reminded with /time reminders."
    )


def _woken(snapshot: Snapshot, entry: OutboxEntry) -> Post | None:
    """Only ever by direct message, since the reason is the side's secret."""
    game, seat = snapshot.game, snapshot.seat_of(entry.reader_id or 0)
    if not (seat and game.live and entry.step == game.step and (why := snapshot.draft(seat).woken)):
        return None
    return Post(
        f"🔔 {bold(game.name)} in <#{game.channel_id}>: {snapshot.open_turn} needs you: {why}. "
        f"{clock_line(snapshot)}".strip()
    )


def _summons(snapshot: Snapshot, entry: OutboxEntry) -> Post | None:
    """By direct message, or in the new channel if that is refused."""
    game = snapshot.game
    if not game.live:
        return None
    text = f"{bold(game.name)} has moved to <#{game.channel_id}>."
    if any(seat.summoned_at and seat.user_id in entry.pings for seat in snapshot.seats):
        text += (
            f" Your clock waits until you use a command there, such as `/{game.noun} status`. "
            "If you cannot open it, ask a server manager to let you in, or to use `/gm move`. "
            f"After {SUMMONS_DAYS} days your seat can be given away, with no loss to your record."
        )
    if entry.reader_id:
        return Post(text)
    called = listed([mention(user) for user in entry.pings])
    return Post(f"{called}: {text}", buttons=_status(snapshot), pings=entry.pings)


def _offer(snapshot: Snapshot, number: int, takers: str) -> Post:
    game = snapshot.game
    seat = next(seat for seat in snapshot.seats if seat.number == number)
    side = bold(f"{game.summary.sides[seat.side]} ({seat.side})")
    if not (seat.free and game.live):
        text = f"A seat with {side} was on offer. It is now held by {sitter(seat)}."
        return Post(text, buttons=_status(snapshot))
    why = f"{sitter(seat)} has missed {MOST_MISSES} deadlines, and keeps it only by giving orders."
    return Post(
        f"📣 A seat with {side} is on offer to {takers}. {why if seat.offered else ''}\n"
        f"-# Or another player can give it to the computer with /{game.noun} start.",
        buttons=(Button("Take the seat", f"join:{seat.side}", "go", stamp=Stamp.of(game)),),
        pings=tuple(filter(None, [seat.user_id])),
    )


def _motion(snapshot: Snapshot, motion: Motion, now: float) -> Post:
    game, request = snapshot.game, motion.request
    lines = [f"🤝 {mention(motion.user_id)} asks to {motion.wish}."]
    if request.act == "correct":
        lines.append(block(request.text))
    current = game.live and (motion.step, motion.rewinds) == (game.step, game.rewinds)
    if motion.status != "open" or not current:
        ends = {"carried": "Agreed.", "refused": "Refused.", "withdrawn": "Withdrawn."}
        lines.append(ends.get(motion.status, f"It lapsed when the {game.noun} moved on."))
        return Post("\n".join(lines), buttons=_status(snapshot))
    asked = deciders(snapshot, motion, now)
    any_one = len(asked) > len(motion.awaited) and not needs_all(motion)
    one = " One player can answer for a side." if any_one else ""
    lines.append(f"That needs the consent of {sitters(asked) or 'the other side'}.{one}")
    # Nothing is left to post from once a game is erased, so the answer must itself be public.
    yes = "erase" if request.act == "delete" else "yes"
    buttons = (
        Button("Agree", f"consent:{motion.id}:{yes}", "go"),
        Button("Refuse", f"consent:{motion.id}:no", "danger"),
    )
    pings = tuple(seat.user_id or 0 for seat in asked)
    return Post("\n".join(lines), buttons=_status(snapshot), pings=pings, rows=(buttons,))
