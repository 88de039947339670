"""Score a ship's candidate moves in points, given where the other ships go."""

from typing import NamedTuple

import numpy as np

from rules.games.ancient.captains.attack_values import AttackValues
from rules.games.ancient.captains.move_estimates import (
    STEPS,
    Hulls,
    Indices,
    Meetings,
    Party,
    Tracks,
    apart,
    meetings,
)
from rules.games.ancient.ship import Galley
from rules.sea.geometry import Floats

# A loss counts for a little less than a gain, or two admirals would never close.
_CAUTION = 0.9
# The chance that an enemy in range shoots at her and not at another.
_SINGLED_OUT = 0.6
# In points: running into a friend or a prize, and getting in a friend's way.
_FOULING = 0.15
_BAULKING = 0.4
# In inches. Nothing shoots at the last.
_RANGES = (1, 2, 3, 4)
# In inches: how much of a grapnel's reach is not counted on.
_MARGIN = 0.1
# Beyond this share of her keel, it is her bow or stern that is struck.
_END = 0.9


class MoveValues(NamedTuple):
    """A row for each move."""

    gains: Floats
    # As far as she gets, and her range from each enemy then.
    tracks: Tracks
    gaps: Floats


class Appraisal:
    def __init__(self, attack_values: AttackValues, ship: Galley, others: list[Galley]) -> None:
        """At least one of the others must be an enemy."""
        self.book, self.hull = attack_values.book, ship.hull
        self.hulls = Hulls.of([other.hull for other in others])
        self.hostile = np.array([other.in_play and other.side != ship.side for other in others])
        self.enemies = enemies = [others[row] for row in np.flatnonzero(self.hostile)]
        # For each other ship: no ram, bow to bow, and a ram that goes home.
        self.rams, self.rammed = np.zeros((2, len(others), 3))
        self.rams[self.hostile, 1:] = [attack_values.rams(ship, enemy) for enemy in enemies]
        self.rammed[self.hostile, 1:] = [attack_values.rams(enemy, ship) for enemy in enemies]
        self.shots = np.array(
            [[attack_values.volley(ship, e, n) for n in _RANGES] for e in enemies]
        )
        self.replies = np.array(
            [[attack_values.volley(e, ship, n) for n in _RANGES] for e in enemies]
        )
        # Whoever would gain by a melee throws the grapnels.
        melees = np.array([attack_values.boarding(ship, enemy) for enemy in enemies])
        self.boards = np.maximum(melees, 0) * [
            attack_values.hooks(ship, enemy) for enemy in enemies
        ]
        self.boarded = np.maximum(-melees, 0) * [
            attack_values.hooks(enemy, ship) for enemy in enemies
        ]

    def of(self, moves: Tracks, others: Tracks) -> MoveValues:
        count = len(moves.places)
        met = meetings(self.hull, moves, self.hulls, others)
        stops = np.full(count, float(STEPS))
        np.minimum.at(stops, met.moves[met.ours.closing], met.steps[met.ours.closing])
        moves, happens = moves.halted(stops), met.steps <= stops[met.moves]
        given, taken = np.zeros((2, count, len(self.hostile)))
        halts = np.full(given.shape, float(STEPS))

        struck = self.rams[met.others, self._blows(met, met.ours, met.theirs)]
        struck -= _FOULING * (met.ours.closing & ~self.hostile[met.others])
        given[met.moves, met.others] = struck * happens

        # Where she is stopped short, others may come upon her.
        stopped = np.flatnonzero(stops < STEPS)
        meets = [(met, met.moves, happens)]
        if len(stopped):
            later = meetings(self.hull, moves.rows(stopped), self.hulls, others)
            meets.insert(
                0, (later, stopped[later.moves], later.steps > stops[stopped[later.moves]])
            )
        for each, rows, real in meets:
            harm = _CAUTION * self.rammed[each.others, self._blows(each, each.theirs, each.ours)]
            harm += _BAULKING * ~self.hostile[each.others]
            hit = real & each.theirs.closing
            taken[rows[hit], each.others[hit]] = harm[hit]
            halts[rows[hit], each.others[hit]] = each.steps[hit]

        foes = np.flatnonzero(self.hostile)
        ends, end = others.at(foes, halts[:, foes]), (moves.places[:, -1:], moves.bows[:, -1:])
        gaps = apart(self.hull, *end, self.hulls.rows(foes), ends.places, ends.bows)[0]
        return MoveValues((given - taken).sum(axis=1) + self._fighting(gaps), moves, gaps)

    def _blows(self, met: Meetings, striker: Party, struck: Party) -> Indices:
        """0 for no ram, 1 for bow to bow, 2 for a ram that goes home."""
        rule = self.book.ram
        head_on = (struck.part > _END) & (met.angles > rule.off_square)
        astern = (struck.part < -_END) & (met.angles <= rule.off_square)
        square = np.abs(met.angles - 90) <= rule.off_square
        rams = striker.bow_on & (striker.run >= rule.run)
        return np.asarray(np.where(head_on, 1, 2 * (astern | square)) * rams)

    def _fighting(self, gaps: Floats) -> Floats:
        """What shots and grapnels should win her, for ending the move at these ranges."""
        at = np.arange(len(self.enemies)), np.searchsorted(_RANGES[:-1], gaps)
        shooting = self.shots[at].max(axis=1) - _SINGLED_OUT * self.replies[at].sum(axis=1)
        reach = self.book.grapple.reach
        boarding = ((gaps < reach - _MARGIN) * self.boards).max(axis=1)
        return np.asarray(shooting + boarding - _CAUTION * (gaps < reach) @ self.boarded)
