"""Choose the computer admiral's close-range moves, against the enemy's likely ones."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from rules.battle.play.courses import Course, steady_courses
from rules.battle.state import SideSecrets
from rules.games.ancient.captains.attack_values import AttackValues
from rules.games.ancient.captains.candidate_moves import repertoire
from rules.games.ancient.captains.move_estimates import Flags, Tracks
from rules.games.ancient.captains.move_values import Appraisal
from rules.games.ancient.captains.steering import set_courses
from rules.games.ancient.play.formations import helm_of
from rules.games.ancient.ship import AncientView, Galley
from rules.orders.language import ATTACK, WITHDRAW
from rules.orders.order import Clause, Order, Orders
from rules.sea.coast import shallows
from rules.sea.geometry import Floats, Shape
from rules.sea.terrain import Chart, by_chart

# The chances that the enemy comes on, and that he keeps his course and speed.
_CHANCES = np.array([0.7, 0.3])
# In points: each inch still to go, having her bow to her prey, and ending out of command.
_INCH = 0.05
_FACING = 0.1
_STRAYING = 0.4
# In inches between centres: near enough to strike next turn.
_POISED = 2.5
# In inches: ships this far beyond her move still count, and grapnels are readied for these.
_BEYOND = 2
_BESIDE = 0.7
# In inches: how far her ends are kept from land.
_OFFING = 0.2


class Plot(NamedTuple):
    # Nothing, if she is to lie still.
    clauses: tuple[Clause, ...]
    # What it should win this turn, in points.
    gain: float
    # The enemies that she may end beside.
    beside: list[Galley]


@by_chart
def _shallows(chart: Chart) -> Shape:
    return shallows(chart, _OFFING)


class Tactician:
    def __init__(self, view: AncientView, attack_values: AttackValues) -> None:
        self.view, self.table, self.book, self.attack_values = (
            view,
            view.table,
            view.book,
            attack_values,
        )
        self.ships = view.table.on_table()
        self.rows = {ship.code: row for row, ship in enumerate(self.ships)}
        # For each of the chances, a track for every ship. Her own side's lie still until plotted.
        self.guesses = [
            Tracks.of([(s.pose, courses.get(s.code, Course([])).legs) for s in self.ships])
            for courses in (self._onset(), steady_courses(self.table, view.side))
        ]

    def _onset(self) -> dict[str, Course]:
        """What the enemy's captains would do, left to go for whoever is nearest."""
        table, orders = self.table, Orders()
        enemy = next(side for side in table.fleets if side != self.view.side)
        for ship in table.in_play(enemy):
            nearest = min(table.enemies(ship), key=ship.range_to)
            warship = self.book.classes[ship.kind].ram
            clause = Clause(ATTACK, target=nearest.code) if warship else Clause(WITHDRAW)
            orders.give(Order(ship.code, (clause,)))
        return set_courses(replace(self.view, side=enemy, kept=SideSecrets()), orders, [])

    def plot(self, ship: Galley, prey: Galley) -> Plot:
        """Her best move. Those who are plotted after her will allow for it."""
        helm = helm_of(self.table, ship, self.book)
        plots, tracks = repertoire(helm)
        tracks = tracks.begun_at(ship.pose)
        afloat = np.flatnonzero(self._afloat(ship, tracks))
        tracks = tracks.rows(afloat)
        here = complex(*ship.pose.point)
        ranges = np.min([np.abs(guess.places - here).min(axis=1) for guess in self.guesses], axis=0)
        near = ranges < helm.ahead + _BEYOND
        near[self.rows[prey.code]], near[self.rows[ship.code]] = True, False
        appraisal = Appraisal(
            self.attack_values, ship, [self.ships[row] for row in np.flatnonzero(near)]
        )
        outcomes = [appraisal.of(tracks, guess.rows(near)) for guess in self.guesses]
        cases = list(zip(self.guesses, outcomes, strict=True))
        gains = _CHANCES @ [outcome.gains for outcome in outcomes]
        prospects = _CHANCES @ [self._prospects(ship, prey, o.tracks, guess) for guess, o in cases]
        # Rounded, so that equal moves are chosen alike from either side of the table.
        best = int((gains + prospects).round(4).argmax())
        for guess, outcome in cases:
            for everyone, hers in zip(guess, outcome.tracks, strict=True):
                everyone[self.rows[ship.code]] = hers[best]
        gaps = np.min([outcome.gaps[best] for outcome in outcomes], axis=0)
        beside = [appraisal.enemies[each] for each in np.flatnonzero(gaps < _BESIDE)]
        return Plot(plots[afloat[best]], gains[best], beside)

    def _afloat(self, ship: Galley, tracks: Tracks) -> Flags:
        """Which moves keep her ends off the shore. Lying still always does."""
        chart, half = self.table.chart, tracks.bows[:, 2::2] * ship.hull.radius
        ends = np.hstack([tracks.places[:, 2::2] + half, tracks.places[:, -1:] - half[:, -1:]])
        x, y = ends.real, ends.imag
        aground = (x < 0) | (y < 0) | (x > chart.width) | (y > chart.height)
        aground |= shapely.intersects_xy(_shallows(chart), x, y)
        aground[0] = False
        return np.asarray(~aground.any(axis=1))

    def _prospects(self, ship: Galley, prey: Galley, moves: Tracks, guess: Tracks) -> Floats:
        """How well each move leaves her placed for the next turn."""
        way = guess.places[self.rows[prey.code], -1] - moves.places[:, -1]
        facing = (way * moves.bows[:, -1].conj()).real / (np.abs(way) + 0.01)
        prospects: Floats = _FACING * facing - _INCH * np.maximum(np.abs(way), _POISED)
        if self.table.options.command:
            prospects -= _STRAYING * self._strays(ship, moves, guess)
        return prospects

    def _strays(self, ship: Galley, moves: Tracks, guess: Tracks) -> Floats:
        """How many ships each move leaves out of command."""
        fleet = [each for each in self.table.in_play(ship.side) if each is not ship]
        radius = self.book.command.radius
        places = guess.places[[self.rows[each.code] for each in fleet], -1]
        ranges = np.abs(moves.places[:, -1:] - places) - 2 * ship.hull.beam
        if ship.rank:
            # Most of those beyond her reach have another leader, or can come back to her.
            return np.asarray((ranges > radius[ship.rank]).sum(axis=1) / 4)
        radii = [radius[each.rank] if each.rank else -np.inf for each in fleet]
        return np.asarray((ranges > radii).all(axis=1), float)
