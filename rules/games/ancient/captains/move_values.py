"""What each of a galley's moves would win or lose this turn, in points."""

from collections.abc import Mapping, Sequence

import numpy as np

from rules.battle.captains.at_once import OFFING, SeamanshipAtOnce
from rules.battle.captains.close_action import Encounter, Fighter
from rules.battle.captains.intents import Intent
from rules.battle.captains.seamanship import Flags, Sounding, Strike, Weighing
from rules.battle.captains.tracks import Indices, Meetings, Party, Tracks, direction
from rules.battle.play.courses import Course
from rules.battle.play.moving import under_way
from rules.battle.state import Ship
from rules.games.ancient.captains.attack_values import RANGES, AttackValues
from rules.games.ancient.captains.charges import SWIPING
from rules.games.ancient.play.formations import in_step
from rules.games.ancient.play.ramming import RAMS, blow, no_ram
from rules.games.ancient.verbs import SWIPE
from rules.orders.close_action import BOARD, RAM
from rules.orders.language import ATTACK
from rules.sea.geometry import Floats

# The kinds of blow, after 0 for none.
_BOW_TO_BOW, _HOME, _SWIPE = 1, 2, 3
BOW_TO_BOW = "meet the bow of"
_STRIKES = {_HOME: RAM.name, _BOW_TO_BOW: BOW_TO_BOW, _SWIPE: SWIPE.name}

# A loss counts for a little less than a gain, or two fleets would never close.
_CAUTION = 0.9
# A captain who is told just how to attack minds the danger less, and other chances hardly at all.
_TOLD_CAUTION = 0.5
_OTHER_TARGET = 0.8
_TOLD_OTHER_TARGET = 0.3
# In points: doing what she is after, if she was told just how, and if it was left to her.
_OBEDIENCE = 1.5
_KEENNESS = 0.2
# In points: striking her stern when told to. It must not outweigh a sure blow at her side.
_FROM_ASTERN = 0.4
# The chance that an enemy in range shoots at her and not at another.
_SINGLED_OUT = 0.6
# In points, for a swipe: each turn that it is put off, and being stopped by ramming her instead.
_TURN_LOST = 0.6
_WRONG_BLOW = 0.5
# In points: ending out of command.
_STRAYING = 0.4
# In inches: how much of a grapnel's reach is not counted on, and how near a boarder likes to be.
_MARGIN = 0.05
_HOVERING = 1.2


class GalleyCaptain(Fighter):
    """While her intent is `attack` itself, and not what that comes to, she takes any chance."""

    glancing = _SWIPE

    def __init__(
        self,
        seamanship: SeamanshipAtOnce,
        values: AttackValues,
        intent: Intent,
        courses: Sequence[Course],
        tracks: Tracks,
    ) -> None:
        super().__init__(seamanship, intent, courses, tracks)
        self.table, self.book = values.table, values.book
        self.ship = self.table.ships[self.code]
        self.shields = [values.shields(enemy.code) for enemy in self.enemies]
        stakes = [values.stakes(self.code, enemy.code) for enemy in self.enemies]
        self.rams, self.rammed, self.shots, self.replies, self.boards, self.boarded = (
            np.array(each, float) for each in zip(*stakes, strict=True)
        )

    def blows(self, met: Meetings, striker: Party, struck: Party) -> Indices:
        rule = self.book.ram
        head_on = (struck.part > 0) & (met.angles > rule.off_square)
        astern = (struck.part < 0) & (met.angles <= rule.off_square)
        square = np.abs(met.angles - 90) <= rule.off_square
        rams = np.where(head_on, _BOW_TO_BOW, _HOME) * (striker.run >= rule.run)
        return np.asarray(np.where(head_on | astern | square, rams, _SWIPE) * striker.bow_on)

    def judge(self, met: Encounter) -> Weighing:
        intent, each = self.intent, np.arange(len(self.enemies))
        if intent.verb is BOARD:
            # She is coming alongside, so her bow does not run along her target's oars.
            met.given[..., 0] *= met.given[..., 0] != _SWIPE
        self._spare_the_shielded(met)
        bands = each, np.searchsorted(RANGES[:-1], met.gaps)
        hooks = met.gaps < self.book.grapple.reach - _MARGIN
        strikes = self._strikes(met, hooks, self.shots[bands] > 0)
        if not intent.target:
            return Weighing(np.zeros(met.places.shape), strikes)

        told = intent.order is not None and intent.order.verb is not ATTACK
        keen = np.where(each, _TOLD_OTHER_TARGET if told else _OTHER_TARGET, 1)
        boards, boarded = self.boards, self.boarded
        if intent.verb is SWIPE:
            keen = np.full(len(each), _TOLD_OTHER_TARGET)
        if intent.verb is ATTACK:
            keen = np.ones(len(each))
        else:
            boards = boards * (each == 0) * (not told or intent.verb is BOARD)
            boarded = boarded * ((each > 0) | (intent.verb is not BOARD))
        gains = self.rams[each, met.given] @ keen + (hooks * boards).max(axis=2)
        losses = self.rammed[each, met.taken].sum(axis=2)
        losses += (met.gaps < self.book.grapple.reach) @ boarded
        worth = gains - (_TOLD_CAUTION if told else _CAUTION) * losses
        worth += self.shots[bands].max(axis=2) - _SINGLED_OUT * self.replies[bands].sum(axis=2)
        if (done := strikes.get(Strike(intent.verb.name, intent.target.code))) is not None:
            worth += (_OBEDIENCE if told else _KEENNESS) * done
        if intent.order and intent.order.clauses[0].astern:
            worth += _FROM_ASTERN * self._strikes_astern(met, intent.target, 0)
        if intent.verb is not SWIPE:
            worth += self.approach(met, _HOVERING if intent.verb is BOARD else OFFING)
        else:
            worth -= _TURN_LOST * self._turns_to_swipe(met, intent.target)
            given = met.given[..., 0]
            worth -= np.isin(given, (_BOW_TO_BOW, _HOME)) * (
                keen[0] * self.rams[0, given] + _WRONG_BLOW
            )
        if self.table.options.command:
            worth -= _STRAYING * self._strays(met)
        return Weighing(worth, strikes)

    def sound(self, row: int, friends: Mapping[str, Course]) -> Sounding[Course]:
        sounding, target = super().sound(row, friends), self.intent.target
        if self.intent.verb is SWIPE and target and not target.way and self._rams(row, target):
            return sounding._replace(cost=sounding.cost + _OBEDIENCE + _WRONG_BLOW)
        return sounding

    def _rams(self, row: int, target: Ship) -> bool:
        """If her target lies still. Near a hull's ends, estimates take some rams for swipes."""
        courses = {self.code: self.courses[row]}
        met = under_way(self.table, [self.ship, target], courses, lambda *_: False)
        pairs = (pair for each in met.contacts for pair in each.each_way())
        return any(blow(self.table, self.book, courses, *pair) in RAMS for pair in pairs)

    def _turns_to_swipe(self, met: Encounter, target: Ship) -> Floats:
        """From where she ends: to come round, reach the best run in, and turn along it."""
        helm, keel = self.ship.helm(self.book), direction(target.pose.heading)
        headings = direction(target.pose.heading + np.array([*SWIPING, *np.negative(SWIPING)]))
        marks = met.theirs[..., :1] + keel * target.way / 2 - headings * self.hull.length
        way = marks - met.places[..., None] + 1e-9
        turning = sum(
            np.abs(np.angle(way / each, deg=True)) for each in (met.bows[..., None], headings)
        )
        return np.asarray(
            (np.abs(way) / (helm.ahead or 1) + turning / (helm.pivot or 1)).min(axis=2)
        )

    def _strikes_astern(self, met: Encounter, enemy: Ship, column: int) -> Flags:
        along = (met.bows / direction(enemy.pose.heading)).real
        square = np.cos(np.radians(self.book.ram.off_square))
        return np.asarray((met.given[..., column] == _HOME) & (along >= square))

    def _spare_the_shielded(self, met: Encounter) -> None:
        """Takes out the blows on a side that a neighbour in line covers."""
        for column, neighbours in enumerate(self.shields):
            enemy, given = self.table.ships[self.enemies[column].code], met.given[..., column]
            for hand, other in neighbours:
                keel = direction(enemy.pose.heading)
                beside = ((met.theirs[..., column] - met.places) / keel).imag * hand > 0
                astern = self._strikes_astern(met, enemy, column)
                covered = np.array([in_step(each.moves, enemy, other) for each in met.spread])
                given[beside & covered & ~astern & (given != _BOW_TO_BOW)] = 0

    def _strikes(self, met: Encounter, hooks: Flags, shoots: Flags) -> dict[Strike, Flags]:
        ways = {"fire on": shoots}
        if not no_ram(self.table, self.book, self.ship):
            ways |= {how: met.given == kind for kind, how in _STRIKES.items()}
        if self.ship.crew:
            ways[BOARD.name] = hooks
        return {
            Strike(how, enemy.code): made[..., column]
            for how, made in ways.items()
            for column, enemy in enumerate(self.enemies)
        }

    def _strays(self, met: Encounter) -> Floats:
        """How many ships each move leaves out of command, if the rest make half their last move."""
        ship, radius = self.ship, self.book.command.radius
        fleet = [
            s for s in self.table.in_play(ship.side) if s is not ship and (ship.rank or s.rank)
        ]
        places = np.array([complex(*each.pose.ahead(each.way / 2).point) for each in fleet])
        ranges = np.abs(met.places[:, :1] - places) - 2 * ship.hull.beam
        if ship.rank:
            # Most of those beyond her reach have another leader, or can come back to her.
            return np.asarray((ranges > radius[ship.rank]).sum(axis=1, keepdims=True) / 4)
        radii = [radius[each.rank] for each in fleet if each.rank]
        return np.asarray((ranges > radii).all(axis=1, keepdims=True), float)
