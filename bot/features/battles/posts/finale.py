"""What a battle's last post adds: the look back, and the whole battle as an animation."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.faults import log_fault
from bot.features.battles.history import film
from bot.features.battles.posts.report import ship_name
from bot.features.battles.seen_battle import SeenBattle
from bot.posts.markup import escape
from bot.posts.post import File, Post
from bot.referee.referee import Referee
from bot.store.records import Snapshot
from rules.battle.story.review import Played, Review, review
from rules.words import counted, listed, number

# In seconds. After that the result is posted without the animation.
PATIENCE = 15
_MOST_SCORES, _MOST_FEATS = 8, 3


async def whole_battle(referee: Referee, snapshot: Snapshot) -> list[SeenBattle]:
    """Every step from the opening, as the public saw it."""
    async with referee.store.read() as transaction:
        steps = await transaction.games.steps(snapshot.game, first=1)
    first = max((n for n, step in enumerate(steps) if not step.played), default=0)
    return [SeenBattle.of(referee, snapshot, None, step) for step in steps[first:]]


async def animated(referee: Referee, post: Post, draw: Callable[[], File]) -> Post:
    """The post with an animation before its map, or as it is if that fails or is slow."""
    try:
        async with asyncio.timeout(PATIENCE):
            return replace(post, files=(await referee.workers.run(draw), *post.files))
    except TimeoutError:
        return post
    except Exception as error:
        log_fault(error, "animating a finished game")
        return post


def animation(steps: Sequence[SeenBattle]) -> File:
    return File("battle.gif", film(steps)[0], "An animation of the whole battle.")


def look_back(steps: Sequence[SeenBattle]) -> list[str]:
    last = steps[-1]
    played = [
        Played(
            s.table, s.events(), {side: s.ruleset.score(s.view, side) for side in s.table.fleets}
        )
        for s in steps
    ]
    found = review(played, last.ruleset.story)
    return [*_highlights(last, found), *_scores(found), *_dice(last, found)]


def _highlights(last: SeenBattle, found: Review) -> list[str]:
    lines = []
    if found.turning_point and found.scores[1:]:
        turn, feat = found.turning_point
        when = f"Turning point: turn {turn}"
        if feat:
            ship, victim = (ship_name(last.table, code) for code in (feat.ship, feat.victim))
            when += f", when {ship} {feat.does} {victim}"
        lines.append(f"{when}.")
    if feats := found.heroics:
        victims: dict[str, list[str]] = {}
        for feat in feats:
            victims.setdefault(feat.does, []).append(escape(last.table.ships[feat.victim].name))
        deeds = [f"{does} {listed(names)}" for does, names in victims.items()]
        if len(feats) > _MOST_FEATS:
            deeds = [f"accounts for {counted(len(feats), 'ship')}"]
        lines.append(
            f"Ship of the day: {ship_name(last.table, feats[0].ship)}, who {listed(deeds)}."
        )
    return lines


def _scores(found: Review) -> list[str]:
    every = -(-len(found.scores) // _MOST_SCORES)
    # Counted back from the end, so that the final score is among them.
    shown = list(found.scores)[::-1][:: every or 1][::-1]
    told = [
        f"{'–'.join(number(score, 3) for score in scores.values())} (turn {turn})"
        for turn, scores in shown
    ]
    return [f"-# Score by turn: {', '.join(told)}."] if told else []


def _dice(last: SeenBattle, found: Review) -> list[str]:
    names = {side: escape(fleet.name) for side, fleet in last.table.fleets.items()}
    told = [f"{names[side]} {mean:.1f} over {dice}" for side, (dice, mean) in found.luck.items()]
    return [f"-# Fighting dice, on average (3.5 is even luck): {', '.join(told)}."] if told else []
