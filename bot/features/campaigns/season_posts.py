"""A campaign's public posts: its lobby, each season, and its closing."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.features.campaigns.seen_campaign import SeenCampaign
from bot.features.campaigns.war.series import War
from bot.features.fixtures.posts import time_left
from bot.posts import seating
from bot.posts.markup import escape, length
from bot.posts.post import Button, Post
from bot.posts.seen_step import LONGEST_POST, pictured
from bot.referee.asker import Stamp
from bot.referee.referee import Referee
from bot.referee.schedule import read_schedule, tell_length
from bot.referee.wording import sitters
from bot.store.fixtures import Fixture, Terms
from bot.store.outbox import OutboxEntry
from bot.store.records import Snapshot, Step
from rules.events import Weight
from rules.words import counted, listed


async def write(
    referee: Referee, snapshot: Snapshot, entry: OutboxEntry, step: Step
) -> Post | None:
    game, reader = snapshot.game, SeenCampaign.of(referee, snapshot, None, step)
    async with referee.store.read() as transaction:
        terms = await transaction.fixtures.terms(game.id)
        fixtures = await transaction.fixtures.open_in(game.id)
        # A step whose post was passed over is told in the next.
        steps = [step]
        while steps[0].kind == "interlude":
            if await transaction.outbox.find(game.id, "step", steps[0].number - 1):
                break
            steps.insert(0, await transaction.games.step(game.id, steps[0].number - 1))
    board = await asyncio.to_thread(lambda: reader.view.board)
    if entry.kind == "closing":
        lines = [reader.heading("ended without a result"), entry.text, reader.score()]
        status = Button("Status", "status", stamp=Stamp.of(game))
        return Post("\n".join([*lines, seating.dice_note(snapshot, True)]), buttons=(status,))
    if entry.kind == "lobby":
        post = seating.lobby_post(snapshot)
        post = replace(post, text=f"{post.text}\n-# {battle_terms(terms)}")
    else:
        manned = {seat.side for seat in snapshot.seats if seat.user_id}
        passing = any(manned.isdisjoint(battle.places) for battle in board.open_battles)
        if passing and not (entry.message_id or step.result or step.kind == "correction"):
            # The computer is about to settle a battle of its own, and one post can tell of both.
            return None
        readers = [SeenCampaign.of(referee, snapshot, None, each) for each in steps[:-1]] + [reader]
        fighting = fighting_lines(terms, fixtures)
        post = await asyncio.to_thread(_season_post, readers, snapshot, fighting, referee.clock())
    unchanged = board.open_battles and all(each.kind == "interlude" for each in steps)
    if entry.message_id or unchanged:
        return post
    return await pictured(referee, post, reader.chart, game.id, step)


def battle_terms(terms: Terms) -> str:
    schedule = read_schedule(terms.battle_deadline)
    each = f"deadline is {schedule.tell()}" if schedule else "turns have no deadline"
    return (
        f"Battles are fought in threads, whose {each}. "
        f"The computer finishes any that take over {tell_length(terms.battle_time)}."
    )


def fighting_lines(terms: Terms, fixtures: Sequence[Fixture]) -> list[str]:
    if not fixtures:
        return []
    open_ = listed([f"<#{each.thread_id}>" if each.thread_id else each.title for each in fixtures])
    return [f"⚔️ Being fought: {open_}. {time_left(War(), terms)}".strip()]


def _season_post(
    readers: Sequence[SeenCampaign], snapshot: Snapshot, fighting: list[str], now: float
) -> Post:
    game, reader = snapshot.game, readers[-1]
    step, board = reader.step, reader.view.board
    stamp, current = Stamp.of(game, step.number), game.live and step.number == game.step
    events = [event for each in readers for event in each.events()]
    opening = step.kind == "start"
    if opening:
        head = [reader.heading("war is declared"), escape(game.summary.story)]
        head += seating.sides(snapshot, forces=True)
    elif step.kind == "correction":
        head = [reader.heading("a correction")]
    elif all(event.kind in ("resign", "victory") for event in events) and step.kind != "orders":
        head = [reader.heading("peace is made")]
    elif board.open_battles:
        head = [reader.heading(f"season {step.played} so far")]
    else:
        head = [reader.heading(f"season {step.played}")]
    foot, pings = [] if opening else [reader.score()], tuple[int, ...]()
    if current and board.open_battles:
        foot += fighting
        if any(seat.user_id for seat in snapshot.owing) and step.turn <= reader.view.book.seasons:
            foot.append(f"Factions that are not fighting may write orders for season {step.turn}.")
    elif current:
        foot.append(f"**{reader.moment} is open.** {seating.awaited(snapshot, now)}".strip())
        pings = snapshot.to_call(now)
    foot += [reader.tell(event) for event in events if event.weight == Weight.HEADLINE]
    if step.result and (players := [seat for seat in snapshot.seats if seat.user_id]):
        pings = tuple(seat.user_id or 0 for seat in players)
        foot.append(f"Well fought, {sitters(players)}.")
    if opening or step.result:
        foot.append(seating.dice_note(snapshot, over=step.result is not None))
    news = [f"- {reader.tell(e)}" for e in events if Weight.DETAIL < e.weight < Weight.HEADLINE]
    news = _fitted(news, LONGEST_POST - length("\n".join(head + foot)))
    if step.kind == "orders" and not news:
        news = ["No fleets meet, and no port changes hands."]
    buttons = turn_buttons(stamp) if current else ()
    last = (
        Button("How to play", "help", stamp=stamp)
        if opening
        else Button("My news", "news", stamp=stamp)
    )
    return Post("\n".join(filter(None, head + news + foot)), buttons=(*buttons, last), pings=pings)


def _fitted(lines: list[str], room: int) -> list[str]:
    kept = len(lines)
    while kept and length("\n".join(lines[:kept])) > room - 60:
        kept -= 1
    more = f"-# {counted(len(lines) - kept, 'more line')} under My news"
    return [*lines[:kept], more] if kept < len(lines) else lines


def turn_buttons(stamp: Stamp) -> tuple[Button, ...]:
    return (
        Button("Order by touch", "menus", "main", stamp=stamp),
        Button("Orders", "orders", stamp=stamp),
        Button("My chart", "chart", stamp=stamp),
        Button("Squadrons", "squadrons", stamp=stamp),
    )
