"""What both sides can see of a position: how the enemy might move, and whom he could strike."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely

from rules.battle.captains.intents import Intent
from rules.battle.captains.seamanship import Reply, Seamanship, Spread, Strike, Weighing
from rules.battle.state import Ship, SideSecrets, nearest_to
from rules.game import Side
from rules.games.manowar.captains.contacts import open_to, runs_at, ways_alongside
from rules.games.manowar.captains.helmsman import Unswerving
from rules.games.manowar.captains.moves import Move
from rules.games.manowar.captains.pilot import Pilot
from rules.games.manowar.captains.steering import alone
from rules.games.manowar.captains.tactics import bearing_on
from rules.games.manowar.play.batteries import ARCS, batteries
from rules.games.manowar.play.boarders import sealed
from rules.games.manowar.play.drives import held
from rules.games.manowar.play.end_phase import straggles
from rules.games.manowar.ship import Warship, WarView
from rules.games.manowar.verbs import BOARD
from rules.orders.language import ATTACK, TO
from rules.orders.order import Clause, Order, Orders
from rules.sea.geometry import Shape, toward, turn_between
from rules.sea.plane import Poses, direction

RAMS, BOARDS, FIRES = "ram", "board", "fire on"
# What a fleet might do, and the weight of each: an attack, or a turn of so many degrees.
_GUESSES = ((ATTACK, 3.0), (BOARD, 2.0), (-90, 0.5), (90, 0.5))
_LIES_STILL = 0.5
# In inches: how far off a turning ship's mark is, and the range beyond which she is of no account.
_ABEAM = 12
_REMOTE = 30
# In degrees: a smaller change of heading is keeping on.
_A_TURN = 30


def moves_first(view: WarView) -> bool:
    """Whether this side's orders are carried out before any enemy moves."""
    table = view.table
    if table.variants.activation == "squadrons":
        return False
    if table.alternating:
        return view.side in table.acting
    return table.sequence[0] == view.side


class WarSeamanship(Seamanship[Move]):
    def __init__(self, view: WarView) -> None:
        super().__init__(view.table)
        self.view = replace(view, kept=SideSecrets())

    def facing(self, side: Side | None) -> Spread[Move]:
        """Where the enemy may be when this side's turn comes."""
        if moves_first(replace(self.view, side=side)):
            return [Reply({})]
        return self.guesses(next(each for each in self.table.fleets if each != side))

    def guesses(self, side: Side) -> list[Reply[Move]]:
        moved = (
            Reply(dict(self._moves(side, n)), weight) for n, (_, weight) in enumerate(_GUESSES)
        )
        return [*moved, Reply({}, _LIES_STILL)]

    def after(self, reply: Reply[Move]) -> WarView:
        """A copy of the position, with these moves made."""
        table = self.view.table.copied()
        for code, move in reply.moves.items():
            table.ships[code].pose = move.end
        return replace(self.view, table=table)

    def manner(self, ship: Ship, move: Move | None) -> str:
        assert isinstance(ship, Warship)
        if not move or move.end == ship.pose:
            return "" if held(ship, self.view.book) else "lying still"
        turn = turn_between(ship.pose.heading, move.end.heading)
        if abs(turn) < _A_TURN:
            return "keeping on"
        return "turning to port" if turn < 0 else "turning to starboard"

    def lookout(self, ship: Ship, move: Move | None = None) -> "_Lookout | None":
        assert isinstance(ship, Warship)
        if not self._may_fight(ship):
            return None
        return _Lookout(Intent(ship, ATTACK), Pilot(self.view, ship))

    def reach(self, ship: Ship) -> Shape:
        assert isinstance(ship, Warship)
        if not self._may_fight(ship):
            return shapely.Polygon()
        ends, half = _ends(Pilot(self.view, ship)), self.view.book.firing.arc / 2
        arms = [ship.hull.radius + 0j, -ship.hull.radius + 0j, 1j * ship.hull.beam / 2]
        for battery in batteries(ship, self.view.book):
            angles = (
                ARCS[arc] + off for arc in battery.arcs for off in np.linspace(-half, half, 5)
            )
            arms += ((battery.arm.reach + ship.hull.radius) * direction(each) for each in angles)
        points = (ends.places + ends.bows * np.array(arms)[:, None]).ravel()
        return shapely.LineString(np.column_stack([points.imag, points.real])).convex_hull

    def _may_fight(self, ship: Warship) -> bool:
        return ship.crewed and "panic" not in ship.shocks

    def _moves(self, side: Side, guess: int) -> Iterator[tuple[str, Move]]:
        view, deed = self.after(Reply({})), _GUESSES[guess][0]
        table, book = view.table, view.book
        for unit in table.units(side):
            free = [s for s in unit if not held(s, book) and not straggles(table, book, s)]
            for ship in free if table.enemies(unit[0]) else ():
                foe = nearest_to(ship, table.enemies(ship))
                if math.dist(ship.pose.point, foe.pose.point) > _REMOTE:
                    continue
                if isinstance(deed, int):
                    mark = toward(ship.pose.point, ship.pose.heading + deed, _ABEAM)
                    clause = Clause(TO, point=mark)
                else:
                    clause = Clause(deed, target=foe.code)
                move = alone(view, ship, Orders([Order(ship.code, (clause,))])).move
                ship.pose = move.end
                yield ship.code, move


def _ends(pilot: Pilot) -> Poses:
    ship = pilot.ship
    if ship.aground or held(ship, pilot.view.book):
        return Poses.of([ship.pose])
    return pilot.choices(ship.pose.ahead(pilot.reach).point).ends


class _Lookout(Unswerving):
    """Whom a ship could strike with any move, as the others now lie."""

    def weigh(self, spread: Spread[Move]) -> Weighing:
        found = np.ones((1, len(spread)), bool)
        return Weighing(np.zeros(found.shape), dict.fromkeys(self._strikes(), found))

    def _strikes(self) -> Iterator[Strike]:
        pilot, ship, book = self.pilot, self.pilot.ship, self.pilot.view.book
        foes = [each for each in pilot.near if each.in_play and each.side != ship.side]
        if foes and "no-fire" not in ship.shocks:
            bearing = zip(foes, bearing_on(book, ship, _ends(pilot), foes), strict=True)
            yield from (Strike(FIRES, foe.code) for foe, bears in bearing if bears and foe.crew)
        free = not ship.aground and not held(ship, book)
        for foe in (each for each in foes if ship.is_within(each, pilot.reach)):
            if free and open_to(pilot, runs_at(pilot, foe, anywhere=True)):
                yield Strike(RAMS, foe.code)
            if not sealed(book, ship, foe) and (
                ship.touches(foe) or (free and open_to(pilot, ways_alongside(pilot, foe)))
            ):
                yield Strike(BOARDS, foe.code)
