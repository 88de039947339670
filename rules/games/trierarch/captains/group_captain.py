"""A group's captain under `attack`: each way of going about it, and which group moves first."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from rules.battle.captains.intents import Intent
from rules.battle.captains.planner import choose, who_acts_first
from rules.battle.captains.seamanship import Captain, Reply, Sounding, Spread, Weighing
from rules.games.trierarch.captains.attacks import Attack, gap_to, in_reach, penned_by
from rules.games.trierarch.captains.seamanship import Course
from rules.games.trierarch.captains.steering import open_water, steer
from rules.games.trierarch.play.bases import SIDE, face_struck, touching
from rules.games.trierarch.play.formation import Legs
from rules.games.trierarch.play.groups import Group, codes, column, groups_among, pace
from rules.games.trierarch.play.manoeuvre import Manoeuvre, Move
from rules.games.trierarch.play.momentum import run_into
from rules.games.trierarch.play.obstacles import EDGE, LAND, Passage
from rules.games.trierarch.ship import SeaTurn, Unit
from rules.games.trierarch.verbs import ATTACK
from rules.sea.geometry import relative

# Under `attack nearest`: how many of its nearest enemies a group tries to strike, and to close on.
_MOST_STRUCK = 3
_MOST_SOUGHT = 2
# How many groups are compared, to see whose blow would spoil another's.
_MOST_STRIKERS = 5
_MOST_FILES = 3
_MOST_APPROACHES = 5
_MOST_BACKS = 3
# The shares of a move that are tried, when the whole would block a recoil.
_SHORTER = (0.7, 0.4)
# In moves. Within this of its target, a line that cannot come up whole sends in a part.
_NEAR = 2
# A captain moves when the enemy has, so there is nothing to guess.
_AS_IT_STANDS: Spread[Course] = [Reply({})]


def attack(
    turn: SeaTurn, group: Group, target: str | None, may_back: bool, may_split: bool = True
) -> Course:
    """This turn's move against a target, or with none, against the nearest enemy."""
    captain = GroupCaptain(turn, group, target)
    return captain.explained(captain.choose(may_back, may_split))


def in_sequence(turn: SeaTurn, groups: Sequence[Group], target: str | None) -> list[Group]:
    """The groups of one order, as they should move and be paid for: those that can strike, so
    that none spoils another's blow, and then those that most need steering."""
    if len(groups) < 2:
        return list(groups)
    waiting = sorted(
        (GroupCaptain(turn, each, target) for each in groups), key=GroupCaptain.urgency
    )
    able = [[each] for each in waiting if each.can_strike()][:_MOST_STRIKERS]
    chosen = who_acts_first(able, _AS_IT_STANDS, (), math.inf)
    by_code = {each.code: each for each in waiting}
    rest = (each for each in waiting if each.code not in chosen)
    return [each.group for each in (*(by_code[code] for code in chosen), *rest)]


class _Way(NamedTuple):
    tactic: Callable[[Attack], Move | None]
    part: Group
    target: Unit


class GroupCaptain(Captain[Course]):
    """Its rows, after lying still, are its `ways`, the best first. At first they are all blows."""

    def __init__(self, turn: SeaTurn, group: Group, target: str | None) -> None:
        self.turn, self.table, self.group, self.roving = turn, turn.table, group, not target
        enemies = [self.table.ships[target]] if target else self.table.enemies(group[0])
        self.targets = sorted(enemies, key=lambda each: gap_to(group, each))[:_MOST_STRUCK]
        super().__init__(Intent(group[0], ATTACK, self.targets[0]))
        self.gap, self.pace = gap_to(group, self.targets[0]), pace(turn.book, group)
        self._attacks: dict[tuple[tuple[str, ...], str], Attack] = {}
        self._moves: dict[int, Move | None] = {}
        # A friend whose recoil some move would have blocked.
        self._spared = ""
        self.ways = [_Way(self._strike, group, each) for each in self.targets]

    def choose(self, may_back: bool, may_split: bool = True) -> Course:
        self._add_ways_to_close(may_back, may_split)
        return choose(self, _AS_IT_STANDS).move

    def _add_ways_to_close(self, may_back: bool, may_split: bool) -> None:
        group, nearest = self.group, self.targets[0]
        if self._overlaps():
            return
        sought, parts = self.targets[:_MOST_SOUGHT], list(self._parts())
        blows = [_Way(self._strike, part, nearest) for part in parts]
        if not may_split:
            parts = []
        clear = [_Way(_by_a_clear_way, part, nearest) for part in parts]
        apart = [_Way(_straight_at, part, nearest) for part in parts]
        near = self.gap <= _NEAR * self.pace + SIDE
        # A line would take many turns to wheel right round.
        abaft = relative(group[0].pose, nearest.pose.point)[0] < 0
        self.ways += [
            *(_Way(_by_a_clear_way, group, each) for each in (sought if near else [nearest])),
            *(blows + clear if near else ()),
            *(sorted(apart, key=lambda way: len(way.part)) if near and abaft else ()),
            _Way(_by_any_way, group, nearest),
            _Way(_straight_at, group, nearest),
            *(() if near and abaft else apart),
            *([_Way(_astern, group, nearest)] if may_back else ()),
        ]

    def can_strike(self) -> bool:
        near = self.gap <= self.pace + 2 * SIDE
        return near and any(self._move(row) for row in range(1, len(self.targets) + 1))

    def urgency(self) -> tuple[bool, float]:
        """Least first. One that is running on toward a far-off enemy can do without a PIP."""
        forward, _ = relative(self.group[0].pose, self.targets[0].pose.point)
        on_course = self.group[0].way > 0 and forward > max(
            0.8 * self.gap, _NEAR * self.pace + SIDE
        )
        return on_course, round(self.gap / math.sqrt(len(self.group)), 2)

    def weigh(self, spread: Spread[Course]) -> Weighing:
        worth = np.array([0, *(1 - n / 100 for n in range(len(self.ways)))])
        return Weighing(np.tile(worth[:, None], len(spread)), {})

    def sound(self, row: int, friends: Mapping[str, Course]) -> Sounding[Course]:
        if not row:
            return Sounding(Course(Move(), part=self.group, target=self.targets[0]))
        way, move = self.ways[row - 1], self._move(row)
        ends = {code: end for each in friends.values() for code, end in each.move.ends.items()}
        if move and any(_crosses(move, end.point) for end in ends.values()):
            helm = Manoeuvre(self.table, self.turn.book, way.part)
            helm.others |= ends
            move = way.tactic(Attack(helm, way.target))
        if not move:
            return Sounding(Course(Move()), "something")
        return Sounding(Course(move, part=way.part, target=way.target))

    def why_idle(self, sounding: Sounding[Course], row: int) -> str:
        """`explained` gives the reason, for the one move that is made."""
        return ""

    def explained(self, course: Course) -> Course:
        move, target = course.move, course.target or self.targets[0]
        wanted = self.table.enemies(self.group[0]) if self.roving else [target]
        if any(face_struck(end, each.pose) for end in move.ends.values() for each in wanted):
            return Course(move, done=True, part=course.part, target=target)
        attack = self._attack(course.part, target)
        if move.legs:
            why = attack.why_not()
        elif self._overlaps():
            why = "it stays beside the fight"
        elif self._spared:
            why = f"it leaves {self._spared} room to recoil"
        elif (steered := steer(attack.helm, target.pose.point)).astern:
            why = "it has to back for room, and cannot this turn"
        else:
            why = f"{steered.met} is in the way" if steered.met else attack.why_not()
        return Course(move, why, part=course.part, target=target)

    def _move(self, row: int) -> Move | None:
        if row not in self._moves:
            tactic, part, target = self.ways[row - 1]
            move = tactic(attack := self._attack(part, target))
            if move and tactic != self._strike:
                move = self._leaving_room(attack.helm, move)
            self._moves[row] = move if move and move.legs else None
        return self._moves[row]

    def _leaving_room(self, helm: Manoeuvre, move: Move) -> Move | None:
        """As much of a move as leaves every friend in a fight room to recoil."""
        if not (friend := penned_by(helm, move)):
            return move
        self._spared, whole = friend.code, helm.body.length(*move.legs)
        shorter = (helm.forward(helm.body.fit(move.legs, whole * share)) for share in _SHORTER)
        return None if move.astern else next((m for m in shorter if not penned_by(helm, m)), None)

    def _attack(self, part: Group, target: Unit) -> Attack:
        if (key := (codes(part), target.code)) not in self._attacks:
            helms = (each.helm for (who, _), each in self._attacks.items() if who == key[0])
            helm = next(helms, None) or Manoeuvre(self.table, self.turn.book, part)
            self._attacks[key] = Attack(helm, target)
        return self._attacks[key]

    def _strike(self, attack: Attack) -> Move | None:
        if attack.target not in in_reach(attack.helm):
            return None
        # Left to run on, it may have a wheel to contact that no steered move has room for.
        return attack.strike() or run_into(attack.helm, self.turn.orders, attack.target)

    def _overlaps(self) -> bool:
        """Free to choose its enemy, a lone unit does not leave a fight that it is helping."""
        unit, table = self.group[0], self.table
        beside = (each for each in self.targets if touching(unit.pose, each.pose))
        return self.roving and len(self.group) == 1 and any(map(table.opponent, beside))

    def _parts(self) -> Iterator[Group]:
        """A line's nearest file with the wing to either side of it, then a few files alone."""
        if len(self.group) == 1 or column(self.group):
            return
        units = sorted(self.group, key=lambda unit: gap_to([unit], self.targets[0]))
        files = {u.code: round(relative(units[0].pose, u.pose.point)[1] / SIDE) for u in units}
        nearest = list(dict.fromkeys(files.values()))[:_MOST_FILES]
        seen = {codes(self.group)}
        for port, starboard in ((-math.inf, 0), (0, math.inf), *((n, n) for n in nearest)):
            chosen = [unit for unit in self.group if port <= files[unit.code] <= starboard]
            part = min(groups_among(self.table, chosen), key=lambda g: gap_to(g, self.targets[0]))
            if codes(part) not in seen:
                seen.add(codes(part))
                yield part


def _crosses(move: Move, point: tuple[float, float]) -> bool:
    """Whether a base set down here might be in the way of a move."""
    marks = [end.point for end in move.ends.values()]
    marks += [each for track in move.tracks.values() for each in track]
    return any(math.dist(point, each) < 2 * SIDE for each in marks)


def _first_move(helm: Manoeuvre, way: Legs) -> Passage:
    return helm.attempt([leg for leg in way if leg.kind != "slide"])


def _by_a_clear_way(attack: Attack) -> Move | None:
    """Closing at a slant jams a front corner on the enemy, so keep to a way that is all clear."""
    helm = attack.helm
    if not open_water(helm, attack.target.pose.point) or not (way := attack.clear_way()):
        return None
    passage = _first_move(helm, way)
    # Some other way may miss the friend that this one meets.
    friend = passage.met in helm.others and passage.met not in helm.enemies
    return None if friend else helm.finish(passage)


def _by_any_way(attack: Attack) -> Move | None:
    """The first part of a way to line up. A place that is crowded now may be free by then."""
    helm, passages = attack.helm, []
    if not open_water(helm, attack.target.pose.point):
        return None
    for way in (attack.approaches or attack.ways(math.inf, attack.crowded))[:_MOST_APPROACHES]:
        passages.append(_first_move(helm, way))
        if passages[-1].legs and not passages[-1].met:
            return helm.finish(passages[-1])
    # A line that swung aside for every obstacle would never come up square.
    if passages and helm.body.width > SIDE and passages[0].met not in (LAND, EDGE):
        return helm.finish(passages[0])
    return None


def _straight_at(attack: Attack) -> Move | None:
    here = attack.helm.body.front.point
    goals = [goal.point for goal in attack.goals] or [attack.target.pose.point]
    move = steer(attack.helm, min(goals, key=lambda goal: math.dist(goal, here)))
    # A line that could only creep does better to send its files one by one.
    body = attack.helm.body
    creeps = body.width > SIDE and body.length(*move.legs) < attack.helm.pace / 2
    return None if move.astern or creeps else move


def _astern(attack: Attack) -> Move | None:
    """Backing is dear, so it is only for a group that the shore or the enemy hems in."""
    helm = attack.helm
    move = helm.back(astern := helm.pace * helm.book.moving.astern)
    if not move.legs or move.met in helm.enemies:
        return None
    if steer(helm, attack.target.pose.point).astern:
        return helm.back(SIDE)
    if attack.target.way or not helm.enemies:
        return None
    return move if any(attack.clear_way(astern * n) for n in range(1, _MOST_BACKS + 1)) else None
