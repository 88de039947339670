"""Who sits where and who is awaited: the lobby's post, and `/battle status`."""

from collections.abc import Sequence

from bot.posts.markup import bold, code, escape, mention
from bot.posts.post import Button, Post
from bot.referee.asking import Stamp
from bot.store.records import Seat, Snapshot
from rules.dice.sources import commitment
from rules.words import listed


def sitter(seat: Seat) -> str:
    if seat.user_id:
        return mention(seat.user_id)
    if seat.computer:
        return "the computer"
    return f"a seat kept for {mention(seat.kept_for)}" if seat.kept_for else "an empty seat"


def sitters(seats: Sequence[Seat]) -> str:
    return listed([sitter(seat) for seat in seats])


def span(units: Sequence[str]) -> str:
    """Such as "A1, A2" or "A1 to A8"."""
    return ", ".join(units) if len(units) <= 4 else f"{len(units)} ships, {units[0]} to {units[-1]}"


def sides(snapshot: Snapshot, forces: bool = False) -> list[str]:
    billing, lines = snapshot.game.billing, []
    for side, name in billing.sides.items():
        team = [
            sitter(seat) + (f" ({span(seat.units)})" if seat.units else "")
            for seat in snapshot.seats
            if seat.side == side
        ]
        lines.append(f"{bold(f'{name} ({side})')}: {listed(team)}")
        if forces and side in billing.forces:
            lines.append(f"-# {escape(billing.forces[side])}")
    return lines


def awaited(snapshot: Snapshot) -> str:
    ready = [seat for seat in snapshot.owing if seat.user_id and seat not in snapshot.waiting]
    parts = [f"Waiting for {sitters(snapshot.waiting)}."] * bool(snapshot.waiting)
    return " ".join(parts + [f"Ready: {sitters(ready)}."] * bool(ready))


def dice_note(snapshot: Snapshot, over: bool) -> str:
    secret = snapshot.game.secret
    if over:
        return f"-# Dice secret: {code(secret)}. Its SHA-256 was posted at the start."
    return (
        f"-# The dice are fixed by a secret, shown at the end. SHA-256: {code(commitment(secret))}"
    )


def turn_buttons(stamp: Stamp) -> tuple[Button, ...]:
    return Button("Orders", "orders", stamp, "main"), Button("Roster", "roster", stamp)


def lobby_post(snapshot: Snapshot) -> Post:
    game, stamp = snapshot.game, Stamp.of(snapshot.game, 0)
    billing = game.billing
    about = [game.kind, *[billing.title] * (billing.title != game.name), billing.options]
    lines = [f"{bold(game.name)} · {escape(' · '.join(filter(None, about)))}"]
    lines += [escape(billing.story)] * bool(billing.story)
    lines += sides(snapshot, forces=True)
    if game.status != "lobby":
        closed = game.status == "closed" and game.step == 0
        lines.append("This battle was called off." if closed else "The battle has begun.")
        return Post("\n".join(lines), buttons=(Button("Status", "status", stamp),))
    lines.append(f"It starts when the seats are full. Game master: {mention(game.master_id)}.")
    free = dict.fromkeys(seat.side for seat in snapshot.seats if seat.empty)
    return Post(
        "\n".join(lines),
        buttons=(
            *(Button(f"Join {billing.sides[side]}", "join", stamp, "go", side) for side in free),
            Button("Leave", "leave", stamp),
            Button("Start now", "start", stamp),
        ),
        pings=tuple(seat.kept_for for seat in snapshot.seats if seat.kept_for),
    )


def status(snapshot: Snapshot, user_id: int) -> Post:
    game, step = snapshot.game, snapshot.step
    if game.step == 0:
        return lobby_post(snapshot)
    lines = sides(snapshot)
    if not game.live:
        winner = step.result and step.result.winner
        end = f"{bold(game.billing.sides[winner])} won" if winner else "It was a draw"
        lines.append(f"{end if step.result else 'It was abandoned'} after turn {step.played}.")
        return Post("\n".join([f"{bold(game.name)} · over", *lines, dice_note(snapshot, True)]))
    lines.append(awaited(snapshot) or "Everyone is ready, and the turn is being resolved.")
    seat = snapshot.seat_of(user_id)
    if seat in snapshot.waiting and seat:
        draft = snapshot.draft(seat)
        lines.append(
            "You have a draft, not yet posted." if draft.text else "You have no draft yet."
        )
    heading = f"{bold(game.name)} · turn {step.turn} is open"
    text = "\n".join([heading, *lines, dice_note(snapshot, False)])
    return Post(text, buttons=turn_buttons(Stamp.of(game)))
