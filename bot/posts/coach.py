"""The lesson under each turn's post in a first battle."""

from dataclasses import replace
from typing import Any

from bot.posts.battle import Battle
from bot.posts.markup import bold, code, escape
from bot.posts.post import Post
from bot.store.records import Snapshot
from rules.battle.coaching import Tip, Tutor, tutor_of
from rules.battle.state import Kept
from rules.events import Event
from rules.game import Side

_FIRST_STEPS = (
    "Press **Order by touch**: the order to try heads its menu. Check the preview, then press "
    "**Post orders**."
)


def lesson(battle: Battle, snapshot: Snapshot) -> str:
    """What just happened and why, and what to try now. It tells nothing that is not public."""
    side = next((seat.side for seat in snapshot.seats if not seat.computer), None)
    if side is None:
        return ""
    ruleset, table = battle.ruleset, battle.table
    tutor = _tutor(battle, side)
    lines = [] if battle.played else [escape(ruleset.gist)]
    if explained := tutor.explain([event for event in battle.events() if not event.audience]):
        event, why = explained
        rule = code(f"/rules topic:{ruleset.name} {event.rule}")
        lines.append(f"**{_about(event)}:** {escape(why)} {rule}")
    elif battle.played and not table.result:
        lines.append(f"Your fleet {escape(ruleset.standing(tutor.view, side))}.")
    if table.result:
        again = code(f"/battle new ruleset:{ruleset.name}")
        lines.append(f"That was your first battle. Play a friend with {again}.")
    elif tip := tip_for(battle, side):
        lines.append(f"**Now:** {escape(tip.text)} Try {code(tip.order)}.")
        lines += [_FIRST_STEPS] * (not battle.played)
    return "\n".join(f"> {line}" for line in ["🎓 **Lesson**", *lines])


def tip_for(battle: Battle, side: Side) -> Tip | None:
    return _tutor(battle, side).tip([ship.code for ship in battle.table.in_play(side)])


def enrolled(snapshot: Snapshot, side: Side) -> Post:
    game = snapshot.game
    return Post(
        f"{bold(game.name)} is open, and you command {bold(game.billing.sides[side])} ({side}) "
        "against the computer. There is no deadline. Each turn's post in this channel has a "
        "lesson, and an order to try. `/battle concede` ends it early."
    )


def _tutor(battle: Battle, side: Side) -> Tutor[Any, Any]:
    return tutor_of(battle.ruleset)(battle.ruleset, replace(battle.view, side=side, kept=Kept()))


def _about(event: Event) -> str:
    ships = " and ".join(filter(None, (event.ship, event.target)))
    return f"{event.kind.capitalize()}, {ships}" if ships else event.kind.capitalize()
