"""Look back on a whole battle: its score by turn, its turning point, its hero and its dice."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

from rules.battle.state import Table
from rules.battle.story.fights import fights_of
from rules.battle.story.telling import Feat, Storytelling, paragraph
from rules.events import Event
from rules.game import Side

# What the dice of an attack are for, where a high face helps the ship that makes it.
_ATTACKING = {
    *("to hit", "to catch fire", "ram", "ram chart", "oar swipe", "grapple", "cut", "melee"),
    *("attacker", "casualties", "damage", "ship damage", "rocks"),
}


class Played(NamedTuple):
    """One step of the battle, as the public saw it."""

    table: Table[Any]
    events: Sequence[Event]
    scores: Mapping[Side, float]


class Luck(NamedTuple):
    dice: int
    # Of the faces. Fair dice give 3.5.
    mean: float


@dataclass(frozen=True)
class Review:
    # The turns that changed the score, each with the score after it.
    scores: Sequence[tuple[int, Mapping[Side, float]]]
    # The turn that did most for the winner, and the greatest loss that he dealt in it.
    turning_point: tuple[int, Feat | None] | None
    # What the ship that sank and took the most did.
    heroics: Sequence[Feat]
    luck: Mapping[Side, Luck]


def review(steps: Sequence[Played], style: Storytelling) -> Review:
    """`steps` run from the opening to the end."""
    table = steps[-1].table
    after = {step.table.last_turn: step.scores for step in steps}
    changes = [(turn, now) for (_, was), (turn, now) in pairwise(after.items()) if now != was]
    feats = [(step.table.last_turn, feat) for step in steps for feat in _feats(step, style)]
    turning_point = None
    if decisive := _decisive(table, after):
        turn, side = decisive
        theirs = [feat for at, feat in feats if at == turn and table.ships[feat.ship].side == side]
        turning_point = turn, max(theirs, key=lambda feat: _worth(table, [feat]), default=None)
    # A ship may be doomed in one turn and sunk in a later one.
    once = list({feat.victim: feat for _, feat in reversed(feats)}.values())[::-1]
    by_ship = [[each for each in once if each.ship == feat.ship] for feat in once]
    heroics = max(by_ship, key=lambda hers: _worth(table, hers), default=[])
    return Review(changes, turning_point, heroics, _luck(table, steps))


def _feats(step: Played, style: Storytelling) -> Iterator[Feat]:
    for fight in fights_of(step.table, step.events):
        yield from paragraph(step.table, fight, style).feats


def _worth(table: Table[Any], feats: Sequence[Feat]) -> float:
    return sum(table.ships[feat.victim].points or 1 for feat in feats)


def _decisive(
    table: Table[Any], after: Mapping[int, Mapping[Side, float]]
) -> tuple[int, Side] | None:
    """When the winner took the lead for good from behind, or else the turn of his greatest gain."""
    winner = table.result.winner if table.result else None
    if winner is None:
        return None
    leads = {turn: 2 * scores[winner] - sum(scores.values()) for turn, scores in after.items()}
    gains = {turn: now - was for (_, was), (turn, now) in pairwise(leads.items()) if now > was}
    behind = max((turn for turn, lead in leads.items() if lead < 0), default=None)
    if behind is not None:
        overtaking = (turn for turn, lead in leads.items() if turn > behind and lead > 0)
        if (turn := next(overtaking, None)) is not None:
            return turn, winner
    return (max(gains, key=gains.__getitem__), winner) if gains else None


def _luck(table: Table[Any], steps: Sequence[Played]) -> dict[Side, Luck]:
    faces: dict[Side, list[int]] = {side: [] for side in table.fleets}
    for event in (event for step in steps for event in step.events):
        for roll in event.rolls if event.ship and event.target else ():
            defending = roll.why == "defender" or roll.why.endswith("save")
            if roll.sides == 6 and (defending or roll.why in _ATTACKING):
                roller = table.ships[(event.target if defending else event.ship) or ""]
                faces[roller.side].append(roll.face)
    return {side: Luck(len(each), fmean(each)) for side, each in faces.items() if each}
