"""The channel's posts: the lobby, each turn, and notices."""

import asyncio
from dataclasses import replace

from bot.faults import log_fault
from bot.posts import seating
from bot.posts.battle import Battle
from bot.posts.markup import code, escape, length
from bot.posts.post import Button, Post
from bot.posts.telling import highlights, tell
from bot.referee.asking import Stamp
from bot.referee.referee import Referee
from bot.store.records import Letter, Snapshot, Step
from rules.events import Weight

_LONGEST_POST = 1900


async def compose(referee: Referee, snapshot: Snapshot, letter: Letter) -> Post:
    """A letter's post as it should read now. An edit keeps the map that was sent."""
    stamp = Stamp.of(snapshot.game, letter.step)
    if letter.kind in ("notice", "fault"):
        text = letter.text if letter.kind == "notice" else _apology(letter.text)
        return Post(text, buttons=(Button("Status", "status", stamp),))
    async with referee.store.read() as transaction:
        step = await transaction.games.step(snapshot.game.id, letter.step)
    battle = Battle.of(referee, snapshot, None, step)
    if letter.kind == "lobby":
        post = seating.lobby_post(snapshot)
    else:
        post = await asyncio.to_thread(_turn_post, battle, snapshot, step)
    if letter.message_id:
        return post
    try:
        return replace(post, files=(await referee.workers.run(battle.map),))
    except Exception as error:
        reference = log_fault(error, f"drawing step {step.number} of game {snapshot.game.id}")
        note = f"-# The map could not be drawn (reference {reference})."
        return replace(post, text=f"{post.text}\n{note}")


def _apology(reference: str) -> str:
    return (
        f"Sorry, something went wrong as I moved this battle on (reference {code(reference)}). "
        "Nothing has changed and your orders are safe. I will keep trying."
    )


def _turn_post(battle: Battle, snapshot: Snapshot, step: Step) -> Post:
    game, table, events = snapshot.game, battle.table, battle.events()
    stamp, current = Stamp.of(game, step.number), game.live and step.number == game.step
    opening = step.kind == "start"
    if opening:
        head = [battle.heading("the fleets are in sight"), escape(game.billing.story)]
        head += seating.sides(snapshot)
    else:
        moment = f"turn {step.played}{' so far' * bool(table.part and not step.result)}"
        head = [battle.heading(moment if step.kind == "orders" else "the end")]
    foot = [] if opening else [battle.score()]
    if current and not all(seat.computer for seat in snapshot.seats):
        state = f"Turn {table.turn} of {table.limit} {'goes on' if table.part else 'is open'}."
        foot.append(f"**{state}** {seating.awaited(snapshot)}".strip())
    foot += [tell(table, event) for event in events if event.weight == Weight.HEADLINE]
    if opening or step.result:
        foot.append(seating.dice_note(snapshot, over=step.result is not None))
    news = highlights(table, events, _LONGEST_POST - length("\n".join(head + foot)))
    if step.kind == "orders" and not news:
        news = ["No blow lands."]
    buttons = seating.turn_buttons(stamp)[0 if current else 1 :]
    buttons += (Button("How to play", "help", stamp) if opening else _full_report(stamp),)
    # The last post calls everyone back to see the result.
    called = snapshot.seats if step.result else snapshot.waiting if current else ()
    pings = tuple(seat.user_id for seat in called if seat.user_id)
    if step.result and pings:
        foot.insert(-1, f"Well fought, {seating.sitters([s for s in called if s.user_id])}.")
    return Post("\n".join(filter(None, head + news + foot)), buttons=buttons, pings=pings)


def _full_report(stamp: Stamp) -> Button:
    return Button("Full report", "report", stamp)
