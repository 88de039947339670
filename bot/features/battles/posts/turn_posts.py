"""A battle's public posts: its lobby, each turn, and its closing."""

import asyncio
from collections.abc import Sequence
from functools import partial

from bot.features.battles.posts import closer_look, finale, lessons
from bot.features.battles.posts.report import notices, tell
from bot.features.battles.posts.story import story
from bot.features.battles.seen_battle import SeenBattle
from bot.posts import seating
from bot.posts.markup import bold, escape, length
from bot.posts.post import Button, Post
from bot.posts.seen_step import LONGEST_POST, pictured
from bot.referee import ratings
from bot.referee.asker import Stamp
from bot.referee.referee import Referee
from bot.referee.wording import sitters
from bot.store.records import Snapshot, Step
from bot.store.tables.outbox import OutboxEntry
from rules.battle.story.fights import fights_of
from rules.battle.story.telling import headlines
from rules.words import counted, listed

_MOST_NAMED = 5


async def write(referee: Referee, snapshot: Snapshot, entry: OutboxEntry, step: Step) -> Post:
    battle = SeenBattle.of(referee, snapshot, None, step)
    if entry.kind == "closing":
        return await asyncio.to_thread(_closing_post, battle, snapshot, entry.text)
    whole: list[SeenBattle] = []
    if entry.kind == "lobby":
        post = seating.lobby_post(snapshot)
    else:
        lesson = (await lessons.lesson(referee, snapshot, step)).text
        whole = await finale.whole_battle(referee, snapshot) if step.result and step.played else []
        first = int(entry.text or step.played)
        rated = await ratings.after_battle(referee.store, snapshot.game) if step.result else ""
        now = referee.clock()
        job = partial(_turn_post, battle, snapshot, step, now, lesson, rated, whole, first)
        post = await referee.workers.run(job, urgent=not whole)
    restaged = entry.kind == "lobby" and snapshot.game.summary.points is not None
    if entry.message_id and not restaged:
        return post
    post = await pictured(referee, post, battle.map, snapshot.game.id, step)
    return await finale.animated(referee, post, partial(finale.animation, whole)) if whole else post


def _turn_post(
    battle: SeenBattle,
    snapshot: Snapshot,
    step: Step,
    now: float,
    lesson: str,
    rated: str,
    whole: Sequence[SeenBattle],
    first: int,
) -> Post:
    """`whole` is every step of a battle that this one ends. The turns from `first` up to this one
    were quiet, and have had no post."""
    game, table, events = snapshot.game, battle.table, battle.events()
    stamp, current = Stamp.of(game, step.number), game.live and step.number == game.step
    opening = step.kind == "start"
    if opening:
        head = [battle.heading("the fleets are in sight"), escape(game.summary.story)]
        head += seating.sides(snapshot, forces=game.summary.points is not None)
        if game.summary.house_rules:
            head.append("-# It is played by this server's house rules: see `/house show`.")
    else:
        moment = f"turn {step.played}" if first == step.played else _turns(first, step.played)
        if table.part and not step.result:
            moment += " so far"
        moment = moment if step.played else "the fleets are deployed"
        moments = {"orders": moment, "concession": "the end", "correction": "a correction"}
        head = [battle.heading(moments.get(step.kind, moment))]
    style = battle.ruleset.story
    foot = [tell(table, event) for event in headlines(battle.view, events, style)]
    foot.append(battle.score() if step.played or step.result else battle.terms())
    if current and not all(seat.computer for seat in snapshot.seats):
        state = f"Turn {table.turn} of {table.limit} {'goes on' if table.part else 'is open'}."
        state = "Deploy your fleets." if table.deploying else state
        foot.append(f"**{state}** {seating.awaited(snapshot, now)}".strip())
    foot += _losses(battle) if step.result else []
    foot += finale.look_back(whole) if whole else []
    foot.append(rated)
    if opening or step.result:
        foot.append(seating.dice_note(snapshot, over=step.result is not None))
    if lesson:
        foot.append(lesson)
    quiet = not opening and first < step.played
    lull = [f"All was quiet in {_turns(first, step.played - 1)}. In turn {step.played}:"] * quiet
    room = LONGEST_POST - length("\n".join(head + lull + foot))
    fights = fights_of(table, events) if battle.fought else []
    news = story(table, fights, style, room) if battle.fought else notices(table, events, room)
    if news:
        news = lull + news
    elif quiet:
        news = [f"All was quiet in {_turns(first, step.played)}."]
    elif battle.fought:
        news = ["No blow lands."]
    buttons = turn_buttons(stamp)[0 if current else -1 :]
    buttons += (Button("How to play", "help", stamp=stamp) if opening else _full_report(stamp),)
    buttons += (closer_look.watch_button(stamp),) if battle.fought else ()
    rows = (closer_look.menu(battle, fights, stamp),) if fights else ()
    if step.result and not snapshot.parent_id and any(seat.user_id for seat in snapshot.seats):
        buttons += (Button("Rematch", "rematch", "main", stamp=stamp),)
    # The last post calls everyone back to see the result.
    pings = snapshot.to_call(now) if current else ()
    if step.result and (players := [seat for seat in snapshot.seats if seat.user_id]):
        pings = tuple(seat.user_id or 0 for seat in players)
        foot.insert(-1, f"Well fought, {sitters(players)}.")
    text = "\n".join(filter(None, head + news + foot))
    return Post(text, buttons=buttons, pings=pings, rows=rows)


def _turns(first: int, last: int) -> str:
    if first == last:
        return f"turn {first}"
    return f"turns {first} {'and' if last == first + 1 else 'to'} {last}"


def _closing_post(battle: SeenBattle, snapshot: Snapshot, news: str) -> Post:
    lines = [
        battle.heading("ended without a result"),
        news,
        battle.score(ended=True),
        *_losses(battle),
    ]
    status = Button("Status", "status", stamp=Stamp.of(snapshot.game))
    return Post("\n".join([*lines, seating.dice_note(snapshot, over=True)]), buttons=(status,))


def _losses(battle: SeenBattle) -> list[str]:
    lines = []
    for side, fleet in battle.table.fleets.items():
        ships = [ship for ship in battle.table.ships.values() if ship.side == side]
        lost, parts = [(s, s.fate or "sinking") for s in ships if s.fate or s.doomed], []
        for fate in dict.fromkeys(hers for _, hers in lost):
            names = [escape(f"{ship.code} {ship.name}") for ship, hers in lost if hers == fate]
            parts.append(f"{listed(names) if len(lost) <= _MOST_NAMED else len(names)} {fate}")
        count = f"{len(lost) or 'none'} of {counted(len(ships), 'ship')}"
        which = f": {'; '.join(parts)}" if lost else ""
        lines.append(f"{bold(fleet.name)} lost {count}{which}.")
    return lines


def _full_report(stamp: Stamp) -> Button:
    return Button("Full report", "report", stamp=stamp)


def turn_buttons(stamp: Stamp) -> tuple[Button, ...]:
    return (
        Button("Order by touch", "touch", "main", stamp=stamp),
        Button("Orders", "orders", stamp=stamp),
        Button("Roster", "roster", stamp=stamp),
    )
