"""Describe a game's seats and who has yet to give orders, for the lobby's post and status."""

from collections.abc import Sequence

from bot.posts.markup import bold, code, escape, mention
from bot.posts.post import Button, Post
from bot.posts.presenter import presenter_of
from bot.referee.asker import Stamp
from bot.referee.clock.schedule import read_schedule
from bot.referee.referee import Referee
from bot.referee.wording import COVERS, altered, clock_line, named, sitter, sitters, way_back, when
from bot.store.records import Draft, Snapshot
from rules.dice.sources import commitment
from rules.words import counted, listed


def span(units: Sequence[str]) -> str:
    """Such as "A1, A2" or "A1 to A8"."""
    if len(units) <= 4:
        return ", ".join(units)
    runs: list[list[str]] = []
    for unit in units:
        if runs and _follows(runs[-1][-1], unit):
            runs[-1].append(unit)
        else:
            runs.append([unit])
    parts = (f"{run[0]} to {run[-1]}" if run[2:] else ", ".join(run) for run in runs)
    return f"{len(units)} ships, {', '.join(parts)}"


def _follows(one: str, other: str) -> bool:
    return one[1:].isdecimal() and other == f"{one[0]}{int(one[1:]) + 1}"


def sides(snapshot: Snapshot, forces: bool = False) -> list[str]:
    summary, lines = snapshot.game.summary, []
    for side, name in summary.sides.items():
        team = [
            sitter(seat)
            + (f" ({seat.level})" if seat.computer else "")
            + (f" ({span(seat.units)})" if seat.units else "")
            for seat in snapshot.seats
            if seat.side == side
        ]
        lines.append(f"{bold(f'{name} ({side})')}: {listed(team)}")
        if forces and side in summary.forces:
            open_to = side in summary.stand_ins and snapshot.game.status == "lobby"
            open_to &= not any(seat.computer for seat in snapshot.team(side))
            lead = "Unless a fleet is brought: " if open_to else ""
            lines.append(f"-# {lead}{escape(summary.forces[side])}")
    return lines


def awaited(snapshot: Snapshot, now: float | None = None) -> str:
    waiting = snapshot.waiting
    ready = [seat for seat in snapshot.owing if seat.user_id and seat not in waiting]
    away = [seat for seat in waiting if now and seat.away(now)]
    names = [f"{sitter(seat)} (away)" if seat in away else sitter(seat) for seat in waiting]
    parts = [f"Waiting for {named(names)}."] if waiting else []
    if ready:
        parts.append(f"Ready: {sitters(ready)}.")
    return " ".join(filter(None, [*parts, clock_line(snapshot)]))


def terms(snapshot: Snapshot) -> str:
    clock = snapshot.clock
    if schedule := read_schedule(clock.schedule):
        each = schedule.tell().replace("turn", snapshot.game.turn_word)
        return f"Deadline: {each}. A silent player's ships {COVERS[clock.silence]}."
    return "There is no deadline."


def progress(draft: Draft) -> str:
    """For the player's own side only: that a fleet has no orders is worth knowing."""
    if draft.stays_ready:
        return "ready until contact"
    if draft.ready:
        return "ready" if draft.text else "ready with no orders"
    return "a draft, not yet posted" if draft.text or draft.refused else "nothing given yet"


def dice_note(snapshot: Snapshot, over: bool) -> str:
    secret = snapshot.game.secret
    if over:
        note = f"-# Dice secret: {code(secret)}. Its SHA-256 was posted before play."
        note = f"⚖️ {altered(snapshot.game.noun)}\n{note}" if snapshot.game.altered else note
        digest = snapshot.game.digest
        return f"{note}\n-# Digest of the record: {code(digest)}" if digest else note
    return (
        f"-# The dice are fixed by a secret, shown at the end. SHA-256: {code(commitment(secret))}"
    )


def lobby_post(snapshot: Snapshot) -> Post:
    game, stamp = snapshot.game, Stamp.of(snapshot.game, 0)
    summary = game.summary
    about = [game.kind, summary.title if summary.title != game.name else "", summary.options]
    if summary.house_rules:
        about.append("house rules")
    lines = [f"{bold(game.name)} · {escape(' · '.join(filter(None, about)))}"]
    if summary.story:
        lines.append(escape(summary.story))
    lines += sides(snapshot, forces=True)
    if game.status != "lobby":
        closed = game.status == "closed" and game.step == 0
        lines.append(f"The {game.noun} {'was called off' if closed else 'has begun'}.")
        return Post("\n".join(lines), buttons=(Button("Status", "status", stamp=stamp),))
    if summary.points:
        lines.append(
            "Bring a saved fleet with **Join** or `/battle join fleet:`, or take the one shown."
        )
    lines.append(
        f"It starts when the seats are full, or **Start now** gives the computer ({game.level}) "
        f"any side that has nobody. Game master: {mention(game.master_id)}."
    )
    lines.append(f"-# {terms(snapshot)}")
    free = dict.fromkeys(seat.side for seat in snapshot.seats if seat.empty)
    return Post(
        "\n".join(lines),
        buttons=(
            *(
                Button(f"Join {summary.sides[side]}", f"join:{side}", "go", stamp=stamp)
                for side in free
            ),
            Button("Leave", "leave", stamp=stamp),
            Button("Start now", "start", stamp=stamp),
        ),
        pings=tuple(seat.kept_for for seat in snapshot.seats if seat.kept_for),
    )


def status(referee: Referee, snapshot: Snapshot, user_id: int, instead: str = "") -> Post:
    """`instead` says how it stands, where that is settled outside its own turns."""
    game, step, now = snapshot.game, snapshot.step, referee.clock()
    if game.step == 0:
        return lobby_post(snapshot)
    lines = sides(snapshot)
    if not game.live:
        winner = step.result and step.result.winner
        end = f"{bold(game.summary.sides[winner])} won" if winner else "It was a draw"
        end = end if step.result else "It was abandoned"
        lines.append(instead or f"{end} after {game.turn_word} {step.played}.")
        return Post("\n".join([f"{bold(game.name)} · over", *lines, dice_note(snapshot, True)]))
    busy = f"The {game.turn_word} is being resolved."
    lines.append(instead or (busy if snapshot.due else awaited(snapshot, now)))
    for seat in snapshot.seats:
        if seat.away_until and seat.away(now):
            lines.append(f"{sitter(seat)} is away, and back {when(seat.away_until)}.")
        if seat.misses and seat.user_id:
            offer = f" The seat is on offer: /{game.noun} join takes it." if seat.offered else ""
            lines.append(f"{sitter(seat)} has missed {counted(seat.misses, 'deadline')}.{offer}")
        if seat in snapshot.gone(now) and not seat.offered:
            lines.append(
                f"{sitter(seat)} has been silent for too long. "
                f"Another player can give the seat to the computer with /{game.noun} start."
            )
        if seat.computer and seat.kept_for:
            lines.append(way_back(seat.kept_for, game.noun))
    if game.altered:
        lines.append(f"⚖️ {altered(game.noun)}")
    if (mine := snapshot.seat_of(user_id)) and mine in snapshot.owing:
        lines.append(f"Your orders: {progress(snapshot.draft(mine))}.")
    lines.append(f"-# {terms(snapshot)} Game master: {mention(game.master_id)}.")
    heading = f"{bold(game.name)} · {snapshot.open_turn} is open"
    text = "\n".join(filter(None, [heading, *lines, dice_note(snapshot, False)]))
    return Post(text, buttons=presenter_of(referee, snapshot).turn_buttons(Stamp.of(game)))
