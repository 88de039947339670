"""`/whatif`: a player's draft played out, privately, against trial orders for the enemy."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from bot.features.battles.posts.report import ship_name, tell
from bot.features.battles.preview import REACH, SeatDrafts
from bot.features.battles.seen_battle import SeenBattle
from bot.features.orders.replies import refusals
from bot.posts.markup import bold, code, escape
from bot.posts.post import Box, Button, Form, Post
from bot.posts.seating import span
from bot.referee import drafts
from bot.referee.asker import Asker, Stamp
from bot.referee.referee import Referee
from rules.battle.touch.draft_editor import spanned
from rules.battle.what_if import STANCES, Lot, Stance, WhatIf, what_if
from rules.words import clipped, listed, percent

# The routes of a stance's button, of the button that opens the form, and of that form.
ROUTE, TYPE, TYPED = "whatif", "trial", "tried"
_LONGEST_ECHO = 300


def route_of(stance: Stance) -> str:
    return f"{ROUTE}:{stance.replace(' ', '_')}"


def stance_in(argument: str) -> Stance:
    return next(each for each in STANCES if route_of(each) == f"{ROUTE}:{argument}")


def button(saved: drafts.Saved) -> list[Button]:
    """None, if the enemy has had his move of this turn."""
    step, stamp = saved.snapshot.step, Stamp.of(saved.snapshot.game)
    if step.played == step.turn:
        return []
    return [Button("What if…", route_of("comes on"), stamp=stamp)]


def form(stamp: Stamp | None) -> Form:
    hint = "One to a line, like your own. “They turn away” and “B1 rams my flagship” work too."
    box = Box("Trial orders for the enemy's ships", hint=hint, lines=True, example="all attack")
    return Form("What if…", TYPED, (box,), stamp)


async def tried(
    referee: Referee, asker: Asker, stance: Stance | None = None, text: str = ""
) -> Post:
    """With nothing to go on, the enemy comes on."""
    saved = await drafts.show(referee, asker)
    battle = SeenBattle.of(referee, saved.snapshot, saved.seat.side)
    if not (stance or text.strip()):
        stance = "comes on"
    job = partial(_post, battle, SeatDrafts.of(saved), Stamp.of(saved.snapshot.game), stance, text)
    return await referee.workers.run(job, urgent=True)


def _post(
    battle: SeenBattle, ours: SeatDrafts, stamp: Stamp, stance: Stance | None, text: str
) -> Post:
    found = what_if(battle.ruleset, battle.view, ours.joint, stance, text)
    typed = bool(text.strip())
    lines = [bold("What if the enemy does this?" if typed else f"What if the enemy {stance}?")]
    lines += refusals(found.problems)
    if typed and found.orders:
        lines.append(code(clipped(_echo(found.orders), _LONGEST_ECHO)))
    if found.unordered:
        lines.append(f"-# With no trial orders: {span(found.unordered)}.")
    if not battle.ruleset.orders(battle.view, ours.joint).written():
        lines.append("-# Your own ships have no orders yet.")
    lines += (f"-# {tell(battle.table, event)}" for event in found.unpaid)
    lines += _outcome(battle, found)
    if found.assumed:
        early = span(found.assumed)
        lines.append(f"-# This assumes an average roll of any die thrown before moving by {early}.")
    odds = f"The odds are from {found.trials} trials. " if found.lots and found.trials > 1 else ""
    lines.append(f"-# {odds}Nothing is changed, and the enemy is told nothing.")
    stances = tuple(
        Button(
            each.capitalize(), route_of(each), disabled=each == stance and not typed, stamp=stamp
        )
        for each in STANCES
    )
    buttons = (
        Button("Type their orders", TYPE, stamp=stamp),
        Button("Back to my orders", f"{REACH}:", stamp=stamp),
    )
    picture = battle.draw(found.scene, "what-if.png")
    return Post("\n".join(lines), (picture,), buttons, overflow="what-if.txt", rows=(stances,))


def _echo(orders: str) -> str:
    """Ships with the same orders are named together."""
    alike: dict[str, list[str]] = {}
    for ships, wording in re.findall(r"^((?:\w+, )*\w+) (.*)", orders, re.MULTILINE):
        alike.setdefault(wording, []).extend(ships.split(", "))
    return "; ".join(f"{spanned(ships)} {wording}" for wording, ships in alike.items())


def _outcome(battle: SeenBattle, found: WhatIf) -> Iterator[str]:
    if found.nearest and not any(lot.contacts for lot in found.lots):
        gap, ours, theirs = found.nearest
        apart = battle.ruleset.distance(round(gap, 1))
        yield f"No blow falls. The nearest are {ours} and {theirs}, {apart} apart."
    for lot in sorted(found.lots, key=lambda lot: battle.table.ships[lot.ship].side != battle.side):
        name, contacts, results = ship_name(battle.table, lot.ship), _contacts(lot), _results(lot)
        yield f"{name}: {contacts or results}."
        if contacts and results:
            yield f"-# {lot.ship} {results}."


def _contacts(lot: Lot) -> str:
    return "; ".join(
        f"{how} {_enemies({each.enemy: lot.contacts[each] for each in contacts})}"
        for how, contacts in groupby(lot.contacts, lambda each: each.how)
    )


def _enemies(chances: dict[str, float]) -> str:
    """In "B1 and B2 (50%)", the figure would seem to be for both."""
    sure = [enemy for enemy, chance in chances.items() if chance == 1]
    unsure = [_chance(enemy, chance) for enemy, chance in chances.items() if chance != 1]
    return ", and perhaps ".join(listed(each) for each in (sure, unsure) if each)


def _results(lot: Lot) -> str:
    told = [_chance(result, chance) for result, chance in lot.results.items()]
    results = [listed(told, "or")] if told else []
    if (crew := round(lot.crew_lost)) > 0:
        results.append(f"loses about {crew} crew")
    return escape(", and ".join(results))


def _chance(words: str, chance: float) -> str:
    return words if chance == 1 else f"{words} ({percent(chance)})"
