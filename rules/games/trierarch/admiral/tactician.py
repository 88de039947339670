"""The hard admiral: try the ways of spending a PIP, and buy those that gain most.

Moving first, he has the table as it stands. Moving second, he has several guesses at it, and an
order is worth its average over them.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from random import Random

from rules.games.trierarch.admiral.appraisal import Blow, blows
from rules.games.trierarch.admiral.guesses import Guess
from rules.games.trierarch.captains.attacks import Attack, gap_to
from rules.games.trierarch.captains.steering import open_water
from rules.games.trierarch.play.formation import Leg
from rules.games.trierarch.play.groups import Group, codes, groups_among
from rules.games.trierarch.play.manoeuvre import Manoeuvre
from rules.games.trierarch.ship import SeaView, Unit
from rules.games.trierarch.verbs import AHEAD, ATTACK, BACK, HOLD, PORT, STARBOARD
from rules.orders.order import Clause, Order, Orders, rank
from rules.sea.geometry import bearing, relative, turn_between

_GUESSES = 2
# How many blows and other moves he looks at, and for each PIP, how many he then weighs in full.
_MOST_BLOWS = 30
_MOST_MOVES = 36
_LOOKS = 4
# In units destroyed: the least that a PIP is spent for, and how far he may misjudge a gain.
_WORTH_A_PIP = 0.003
_BLUR = 0.004
# What an objective's errand is worth, for each unit sent on it.
_ERRAND = 0.15
# In SL between centres: from here in, the length of a move matters.
_NEAR = 22
_SHARES = (0.3, 0.65)
# The most of its first move that a line may leave unused.
LINGERS = 0.25
# In degrees: less is not worth a wheel.
_SLIGHT = 10

# Groups and their targets, in sequence.
_Attacks = Sequence[tuple[Group, Unit]]


@dataclass
class _Option:
    """One order, or two that are good only together."""

    orders: tuple[Order, ...]
    bonus: float = 0
    # For each PIP, when it was last tried.
    gain: float = 0

    @property
    def units(self) -> set[str]:
        return {code for order in self.orders for code in order.company}

    def weigh(self, guesses: Sequence[Guess]) -> None:
        gains, prices = zip(*(guess.gain(self.orders) for guess in guesses), strict=True)
        gain = sum(gains) + self.bonus * sum(map(bool, prices))
        self.gain = gain / max(sum(prices), len(guesses) / 2)


def _order(group: Group, *clauses: Clause) -> Order:
    company = tuple(sorted(codes(group), key=rank))
    return Order(company[0], clauses, company)


class Tactician:
    def __init__(
        self,
        view: SeaView,
        units: Sequence[str],
        stream: Random,
        foresee: Callable[[SeaView, Random], Orders],
        errand: Callable[[Group], Clause | None],
    ) -> None:
        self.table, self.book, self.units = view.table, view.book, units
        self.stream, self.errand = stream, errand
        self.second = view.side != view.table.acting[0]
        theirs = [foresee(view, stream) for _ in range(_GUESSES)] if self.second else []
        self.guesses = [Guess(view, each, stream) for each in theirs] or [Guess(view, None, stream)]

    def choose(self) -> Iterator[Order]:
        """In the sequence that they should be paid for."""
        options = [*self._blows(), *self._moves()]
        while options and any(guess.pips for guess in self.guesses):
            if not (best := self._best(options)):
                return
            yield from best.orders
            for guess in self.guesses:
                guess.buy(best.orders)
            options = [each for each in options if not each.units & best.units]

    def _best(self, options: list[_Option]) -> _Option | None:
        """Each purchase changes what the rest are worth, so the likeliest are weighed afresh."""
        best, to_beat = None, _WORTH_A_PIP
        options.sort(key=lambda each: -round(each.gain, 6))
        for looks, option in enumerate(options[: 2 * _LOOKS]):
            if option.gain < -_ERRAND / 3 or (best and (option.gain <= to_beat or looks >= _LOOKS)):
                break
            option.weigh(self.guesses)
            if option.gain > to_beat:
                best, to_beat = option, option.gain
        return best

    def _blows(self) -> Iterator[_Option]:
        """Each is first tried against one guess in which it can be struck."""
        seen: set[tuple[Order, ...]] = set()
        if self.table.runs(self.guesses[0].side):
            return
        for guess in self.guesses:
            tried = 0
            for attacks in self._attacks(guess):
                orders = tuple(self._attack(guess, *each) for each in attacks)
                if orders in seen or tried >= _MOST_BLOWS // min(len(self.guesses), 2):
                    continue
                seen.add(orders)
                group, target = attacks[0]
                if Attack(Manoeuvre(guess.table, self.book, group), target).strike():
                    tried += 1
                    (option := _Option(orders)).weigh([guess])
                    yield option

    def _attack(self, guess: Guess, group: Group, target: Unit) -> Order:
        """Only `attack nearest` outlasts a fight in the enemy's bound."""
        fighting = (self.table.engaged(self.table.ships[unit.code]) for unit in group)
        if any(fighting) or guess.caught & set(codes(group)):
            return _order(group, Clause(ATTACK, nearest=True))
        return _order(group, Clause(ATTACK, target=target.code))

    def _attacks(self, guess: Guess) -> Iterator[_Attacks]:
        """Flanks, with a friend to hold the front if need be. Then lines, lone units and files."""
        table = guess.table
        found = [b for b in blows(table, self.book, guess.side) if b.striker.code in self.units]
        fronts = [each for each in found if each.face == "front"]
        for unit, target, _, _ in (each for each in found if each.face != "front"):
            yield [([unit], target)]
            holders = (b.striker for b in fronts if b.target is target and b.striker is not unit)
            yield from ([([holder], target), ([unit], target)] for holder in holders)
        lines = list(self._lines(guess, fronts))
        yield from lines[:_LOOKS]
        yield from ([([each.striker], each.target)] for each in fronts)
        yield from lines[_LOOKS:]
        for unit, target, _, _ in fronts:
            if (behind := table.second_rank(unit)) and behind.code in self.units:
                yield [([unit, behind], target)]

    def _lines(self, guess: Guess, fronts: Sequence[Blow]) -> Iterator[_Attacks]:
        """Each group that can strike, and its parts, the largest first."""
        table, parts = guess.table, list[Group]()
        targets = {each.striker.code: each.target for each in fronts}
        ours = [unit for unit in table.in_play(guess.side) if unit.code in self.units]
        for group in groups_among(table, ours, bent=False):
            line = sorted(group, key=lambda u: round(relative(group[0].pose, u.pose.point)[1]))
            able = [n for n, unit in enumerate(line) if unit.code in targets]
            spans = {(a, b + 1) for a, b in combinations(able, 2)}
            # A neighbour with nobody to fight comes too, as an overlap.
            spans |= {span for n in able for span in ((max(n - 1, 0), n + 1), (n, n + 2))}
            spans |= {(0, len(line))} if able else set()
            parts += (line[a:b] for a, b in sorted(spans))
        for part in sorted(parts, key=len, reverse=True):
            if len(part) > 1 and len(groups_among(table, part, bent=False)) == 1:
                aims = [targets[unit.code] for unit in part if unit.code in targets]
                yield [(part, aims[len(aims) // 2])]

    def _moves(self) -> Iterator[_Option]:
        """The groups take turns to offer one, since he cannot look at them all."""
        groups = groups_among(self.table, [self.table.ships[code] for code in self.units])
        offers = [
            (n, option)
            for group in sorted(groups, key=len, reverse=True)
            for n, option in enumerate(self._moves_of(group))
        ]
        for _, option in islice(sorted(offers, key=lambda each: each[0]), _MOST_MOVES):
            option.weigh(self.guesses[:1])
            option.gain -= _BLUR * self.stream.random()
            yield option

    def _moves_of(self, group: Group) -> Iterator[_Option]:
        table, unit = self.table, group[0]
        if table.engaged(unit):
            if not self.second and not table.flankers(unit):
                yield _Option((_order(group, Clause(BACK, "full")),))
        elif clause := self.errand(group):
            yield _Option((_order(group, clause),), _ERRAND * len(group))
        else:
            plots = self._plots(Manoeuvre(table, self.book, group))
            yield from (_Option((_order(group, *clauses),)) for clauses in plots)

    def _setting_out(self, helm: Manoeuvre) -> Clause:
        """So that no two battles open alike."""
        if self.table.turn > 1:
            return Clause(AHEAD, "full")
        return Clause(AHEAD, round(helm.pace * (1 - LINGERS * self.stream.random()), 1))

    def _plots(self, helm: Manoeuvre) -> Iterator[tuple[Clause, ...]]:
        group, front = helm.group, helm.body.front
        enemy = min(self.table.enemies(group[0]), key=lambda each: gap_to(group, each))
        near = gap_to(group, enemy) < _NEAR
        yield (Clause(HOLD),) if group[0].way else (self._setting_out(helm),)
        if near or not open_water(helm, enemy.pose.point):
            yield (Clause(ATTACK, target=enemy.code),)
        turn = turn_between(front.heading, bearing(front.point, enemy.pose.point))
        widest = min(self.book.moving.wheel, helm.pace / helm.body.length(Leg("wheel", 1)))
        if (angle := int(min(abs(turn), widest))) > _SLIGHT:
            wheel = Clause(STARBOARD if turn > 0 else PORT, angle)
            yield wheel, Clause(AHEAD, "full")
            yield from [(wheel,)] * near
        if near:
            yield from ((Clause(AHEAD, round(helm.pace * share, 1)),) for share in _SHARES)
            yield (Clause(BACK, "full"),)
