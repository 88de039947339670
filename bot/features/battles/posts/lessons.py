"""The lesson under each turn's post in a first battle."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from bot.features.battles.seen_battle import SeenBattle
from bot.posts.markup import code, escape
from bot.referee.referee import Referee
from bot.store.records import Snapshot, Step
from bot.store.tables.history import Lesson
from rules.battle.display.lessons import tutor_of
from rules.battle.state import SideSecrets
from rules.events import Event
from rules.game import Side

_FIRST_STEPS = (
    "Press **Order by touch**: the order to try heads its menu, and **Suggest orders** sees to "
    "any other ships. Check the preview, then press **Post orders**."
)


async def lesson(referee: Referee, snapshot: Snapshot, step: Step) -> Lesson:
    """A step's lesson is written once and kept, so that later ones do not repeat it."""
    game = snapshot.game
    side = next((seat.side for seat in snapshot.seats if not seat.computer), None)
    if side is None or not game.guided:
        return Lesson()
    async with referee.store.read() as transaction:
        given = await transaction.history.lessons(game.id)
    if step.number in given:
        return given[step.number]
    taught = {topic for each in given.values() for topic in each.topics}
    job = partial(_written, SeenBattle.of(referee, snapshot, None, step), side, taught)
    written = await referee.workers.run(job, urgent=True)
    async with referee.store.write() as transaction:
        await transaction.history.keep_lesson(game, step.number, written)
    return written


def _written(battle: SeenBattle, side: Side, taught: Collection[str]) -> Lesson:
    """What just happened and why, and what to try now. It tells nothing that is not public."""
    ruleset, table, topics, order = battle.ruleset, battle.table, [], ""
    tutor = tutor_of(ruleset)(ruleset, replace(battle.view, side=side, kept=SideSecrets()))
    lines = [] if taught else [escape(ruleset.gist)]
    if explained := tutor.explain([e for e in battle.events() if not e.audience], taught):
        event, why = explained
        rule = code(f"/rules topic:{ruleset.name} {event.rule}")
        lines.append(f"**{_about(event)}:** {escape(why)} {rule}")
        topics.append(why)
    elif battle.played and not table.result:
        standing = ruleset.standing(tutor.view, side)
        if standing not in taught:
            lines.append(f"Your fleet {escape(standing)}.")
        topics.append(standing)
    if table.result:
        again = code(f"/battle new ruleset:{ruleset.name}")
        lines.append(f"That was your first battle. Play a friend with {again}.")
    elif tip := tutor.tip([ship.code for ship in table.in_play(side)], taught):
        order = tip.order
        if tip.topic in taught:
            lines.append(f"**Now:** Try {code(order)}, or press **Suggest orders**.")
        else:
            lines.append(f"**Now:** {escape(tip.text)} Try {code(order)}.")
        if not taught:
            lines.append(_FIRST_STEPS)
        topics.append(tip.topic)
    return Lesson("\n".join(f"> {line}" for line in ["🎓 **Lesson**", *lines]), order, topics)


def _about(event: Event) -> str:
    ships = " and ".join(filter(None, (event.ship, event.target)))
    return f"{event.kind.capitalize()}, {ships}" if ships else event.kind.capitalize()
