"""Score the places where a ship could end her move, by her guns, the enemy's, and her squadron."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rules.battle.captains.intents import Intent
from rules.battle.captains.seamanship import Flags, Sounding
from rules.games.manowar.book import Book
from rules.games.manowar.captains.helmsman import Company, Contact, Helmsman
from rules.games.manowar.captains.moves import Lane, Move
from rules.games.manowar.captains.pilot import Pilot, at
from rules.games.manowar.play.batteries import ARCS, Arc, Battery, batteries
from rules.games.manowar.play.drives import drives, turning_radius
from rules.games.manowar.play.gunners import worth
from rules.games.manowar.play.line_of_fire import Sights
from rules.games.manowar.play.weapons import arm, gun_reach
from rules.games.manowar.ship import Warship
from rules.memory import by_book
from rules.sea.geometry import TOLERANCE, Floats, Hull, turn_between
from rules.sea.plane import Poses, direction, place

# All in boxes of damage, as gunners reckon them.
_OTHER_TARGET = 0.55
_CAUTION = 0.25
_PER_MOVE = 0.4
_IN_IRONS = 0.7
_LINED_UP = 0.45
_IDLE = 2.0
_STRAGGLING = 3.0
_OUTRUNNING = 0.25
# The share of a follower's speed that her flagship counts on.
_KEEPING_UP = 0.7
# How many foes he minds besides his target.
_OTHERS = 3


class Sighting(NamedTuple):
    """A row for each other ship, and a column for each pose. Angles are radians off the bow."""

    gaps: Floats
    from_us: Floats
    from_them: Floats


def sight(hull: Hull, poses: Poses, others: Sequence[Warship]) -> Sighting:
    """The gaps are rough."""
    rows = [(place(o.pose), -direction(-o.pose.heading), complex(*o.hull) / 2) for o in others]
    places, sterns, halves = np.array(rows).T[..., None]
    offsets = places - poses.places
    ours, theirs, apart = offsets * poses.bows.conj(), offsets * sterns, np.abs(offsets) + 1e-9
    hulls = np.sqrt((ours.real * hull.radius) ** 2 + (ours.imag * (hull.beam / 2)) ** 2)
    hulls += np.sqrt((theirs.real * halves.real) ** 2 + (theirs.imag * halves.imag) ** 2)
    from_us, from_them = np.arctan2(ours.imag, ours.real), np.arctan2(theirs.imag, theirs.real)
    return Sighting(np.maximum(0, apart - hulls / apart), from_us, from_them)


@by_book(1)
def _rose(book: Book) -> tuple[Floats, Floats]:
    """The ranges and the angles off the bow at which fire changes."""
    half = book.firing.arc / 2
    limits = {turn_between(0, middle + off) for middle in ARCS.values() for off in (half, -half)}
    arms = [arm(book, name) for name in book.weapons]
    reaches = {band.reach for each in arms for band in each.bands}
    reaches |= {each.least for each in arms if each.least}
    reaches |= {each.awash for each in book.classes.values() if each.awash}
    return np.array(sorted(reaches)) + TOLERANCE, np.radians(sorted(limits))


class _Harms(NamedTuple):
    """What a ship's fire is worth, for each range of the rose and each angle at that range."""

    by_battery: Floats
    whole: Floats


@by_book(1024)
def _harms(book: Book, guns: tuple[Battery, ...], kind: str, damage: tuple[int, ...]) -> _Harms:
    (reaches, limits), rows = _rose(book), []
    seen_within = book.classes[kind].awash or math.inf
    for battery in guns:
        fired, by_band = battery.arm, []
        for reach in [*(reaches - TOLERANCE).tolist(), math.inf]:
            fires = fired.reaches(reach) and reach <= seen_within + TOLERANCE
            by_band.append(worth(book, battery, kind, damage, fired.band(reach)) if fires else 0)
        angles = _bearing(book, battery.arcs)
        rows.append([harm * bears for harm in by_band for bears in angles])
    harms = np.array(rows, float).reshape(len(guns), (len(reaches) + 1) * (len(limits) + 1))
    return _Harms(harms, harms.sum(axis=0))


@by_book(256)
def _bearing(book: Book, arcs: tuple[Arc, ...]) -> list[bool]:
    limits = [-180, *np.degrees(_rose(book)[1]).tolist(), 180]
    middles, half = [sum(pair) / 2 for pair in pairwise(limits)], book.firing.arc / 2
    return [any(abs(turn_between(ARCS[arc], off)) <= half for arc in arcs) for off in middles]


def bearing_on(book: Book, ship: Warship, ends: Poses, others: Sequence[Warship]) -> Flags:
    """For each other ship: whether a gun of hers would bear from any of these poses."""
    seen, (reaches, limits) = sight(ship.hull, ends, others), _rose(book)
    cells = reaches.searchsorted(seen.gaps) * (len(limits) + 1) + limits.searchsorted(seen.from_us)
    tables = (_harms(book, batteries(ship, book), each.kind, each.damage) for each in others)
    return np.array([each.whole[row].any() for each, row in zip(tables, cells, strict=True)])


class Tactician(Helmsman):
    def __init__(
        self,
        intent: Intent,
        pilot: Pilot,
        company: Company,
        target: Warship,
        means: str,
        contacts: Sequence[Contact],
    ) -> None:
        """`means` is "guns", "ram" or "board": what he steers for, failing a contact."""
        self.pilot, self.target, self.means, self._moved = pilot, target, means, company.moved
        self.view, self.ship, self.book = pilot.view, pilot.ship, pilot.view.book
        ship, reach = self.ship, gun_reach(self.book, self.ship.kind)
        self._batteries = batteries(ship, self.book)
        side, here = ship.side, ship.pose.point
        others = [o for o in pilot.near if o.side != side and o.crewed and o is not target]
        others.sort(key=lambda foe: math.dist(foe.pose[:2], here))
        self._foes = [target, *others[:_OTHERS]]
        mark, moves = pilot.passage_to(target.pose.point, reach)
        options = pilot.choices(mark)
        seen = sight(ship.hull, options.ends, self._foes)
        self._harms, danger = self._exchange(seen)
        self._fire = self._harms.max(axis=1).sum(axis=0)
        costs = moves(options.ends) * (_PER_MOVE if means == "guns" else 1) + danger - self._fire
        costs += _IN_IRONS * ((seen.gaps[0] < reach) & pilot.becalmed(options.ends))
        if means != "board" and ship.has_ram(self.book):
            costs -= self._run_up(seen.gaps[0], seen.from_us[0])
        super().__init__(intent, pilot, company, options, costs, contacts=contacts)

    def detour(self, friends: Mapping[str, Move]) -> Floats | float:
        """For keeping her squadron together."""
        flagship, *followers = self.view.table.unit(self.ship)
        keeping_up = [each for each in followers if not each.straggling and drives(each, self.book)]
        if not (consorts := keeping_up if flagship is self.ship else [flagship]):
            return 0.0
        consorts = [at(c, friends[c.code].end) if c.code in friends else c for c in consorts]
        seen, costs = sight(self.ship.hull, self.options.ends, consorts), np.zeros(1)
        for consort, gaps, off_bow in zip(consorts, seen.gaps, seen.from_us, strict=True):
            if flagship is self.ship and consort.code not in self._moved:
                costs = costs + self._outrunning(consort, gaps)
            else:
                costs = costs + self._straying(gaps, off_bow)
        return costs

    def _keenness(self, foe: Warship) -> float:
        return (1 if foe is self.target else _OTHER_TARGET) * (1 if self.means == "guns" else 0.3)

    def _exchange(self, seen: Sighting) -> tuple[Floats, Floats]:
        """His own fire by battery, foe and choice, and what he makes of the enemy's."""
        book, ship, (reaches, limits) = self.book, self.ship, _rose(self.book)
        bands = reaches.searchsorted(seen.gaps) * (len(limits) + 1)
        ours, theirs = (bands + limits.searchsorted(angles) for angles in seen[1:])
        tables = [_harms(book, self._batteries, foe.kind, foe.damage) for foe in self._foes]
        replies = [
            _harms(book, batteries(foe, book) if foe.crew else (), ship.kind, ship.damage).whole
            for foe in self._foes
        ]
        # The foes' tables are laid end to end, so that one look serves for them all.
        starts = np.arange(len(tables))[:, None] * len(replies[0])
        harms = np.concatenate([each.by_battery for each in tables], axis=1).take(ours + starts, 1)
        harms *= np.array([[self._keenness(foe)] for foe in self._foes])
        danger = np.concatenate(replies).take(theirs + starts).sum(axis=0)
        # Facing a crowd, he would otherwise never close.
        reach = book.firing.reach + self.pilot.reach
        crowd = sum(gap < reach for gap in seen.gaps[:, 0].tolist())
        return harms, danger * (_CAUTION / max(1, crowd))

    def closer_look(self, row: int, pilot: Pilot, move: Move) -> float:
        """How much of the fire that he counted on proves masked, and the cost of doing nothing."""
        hoped, true = self._fire.item(row), dict[int, float]()
        if hoped:
            sights = Sights(pilot.view, self.ship, move.end, pilot.near)
            by_battery = self._harms[:, :, row].tolist()
            for battery, harms in zip(self._batteries, by_battery, strict=True):
                if (foe := self._unmasked(sights, battery, harms)) is not None:
                    true[foe] = true.get(foe, 0) + harms[foe]
        if true:
            foe = max(true, key=true.__getitem__)
            move.shot = Lane((move.end.point, self._foes[foe].pose.point), 0, true[foe])
        idle = not row and not (self.means == "guns" and true)
        return max(0.0, round(hoped - sum(true.values()), 6)) + idle * _IDLE

    def why_idle(self, sounding: Sounding[Move], row: int) -> str:
        return (
            "" if sounding.move.shot and self.means == "guns" else super().why_idle(sounding, row)
        )

    def _unmasked(self, sights: Sights, battery: Battery, harms: list[float]) -> int | None:
        """Which of her foes a battery would do most harm to, down a clear line."""
        for foe in sorted(range(len(harms)), key=lambda each: -harms[each]):
            if harms[foe] and sights.bears_clear(battery, self._foes[foe]):
                return foe
        return None

    def _run_up(self, gaps: Floats, off_bow: Floats) -> Floats:
        """A rammer likes to lie bow on, and far enough off."""
        run, keen = self.book.ram_run(self.ship.kind), self.means == "ram"
        lined_up = (
            (gaps > run) & (gaps < run + self.book.ram.run) & (np.abs(off_bow) < math.radians(20))
        )
        liking = 2 * lined_up + np.minimum(0, gaps - run) if keen else lined_up.astype(float)
        return np.asarray(_LINED_UP * liking)

    def _straying(self, gaps: Floats, off_bow: Floats) -> Floats:
        back = gaps + np.abs(off_bow) * turning_radius(self.pilot.moving)
        return (gaps > self.book.formation - 0.3) * (_STRAGGLING + back / self.pilot.reckoner.pace)

    def _outrunning(self, follower: Warship, gaps: Floats) -> Floats:
        pace = max(drive.speed for drive in drives(follower, self.book).values())
        return _OUTRUNNING * np.maximum(0, gaps - (self.book.formation + _KEEPING_UP * pace))
