"""The chance of each attack that a side's moves offer, allowing for what may come first.

Rams and Greek fire take effect before grapnels are thrown, and nobody grapples a ship that is
burning or sinking, or from one.
"""

from functools import cache

import numpy as np

from rules.battle.captains.forecast import Forecast
from rules.battle.captains.seamanship import Flags, Strike, chances
from rules.battle.display.outlook import Prospect
from rules.battle.play.courses import Course
from rules.games.medieval.captains.move_values import VesselCaptain
from rules.games.medieval.captains.seamanship import VesselSeamanship
from rules.games.medieval.play.plotting import Charge
from rules.games.medieval.play.targets import Gunner
from rules.games.medieval.ship import Vessel
from rules.orders.order import Orders
from rules.sea.geometry import Floats

BURN = "burn"


class Attacks:
    """Each array has an entry for each of the forecast's replies."""

    def __init__(
        self, seamanship: VesselSeamanship, forecast: Forecast[Course], orders: Orders
    ) -> None:
        self.seamanship, self.forecast, self.ships = seamanship, forecast, seamanship.sea.ships
        # `orders` are one side's, so the enemy is expected to use his.
        self.siphons = {
            ship.code
            for ship in seamanship.sea.in_play()
            if Gunner(seamanship.sea, seamanship.book, ship, orders).spouts
        }
        self._look = cache(self._weigh)

    def of(self, ship: Vessel) -> dict[Strike, Prospect]:
        """Each attack that her move would let her make against any of the replies."""
        strikes = self._look(ship.code)[1].items()
        return {s: self.forecast.prospect(s, made) for s, made in strikes if made.any()}

    def forestalled(self, ship: Vessel, strike: Strike) -> float:
        """If she comes within a grapnel's throw: the chance that either is lost by then."""
        lookout, strikes = self._look(ship.code)
        assert lookout
        spared = self._spared(lookout)
        for code in self.siphons:
            if self.ships[code].side == ship.side:
                spared *= 1 - self._look(code)[1].get(Strike(BURN, strike.target), np.zeros(1))
        odds = chances(self.forecast.spread) * strikes[strike]
        return float(1 - odds @ spared / odds.sum())

    def _weigh(self, code: str) -> tuple[VesselCaptain | None, dict[Strike, Flags]]:
        course = self.forecast.moves.get(code, Course([]))
        if not (lookout := self.seamanship.lookout(self.ships[code], course)):
            return None, {}
        strikes = {s: made[-1] for s, made in lookout.weigh(self.forecast.spread).strikes.items()}
        for foe, touches in zip(lookout.foes, lookout.contacts.touches[-1].T, strict=True):
            if code in self.siphons and not foe.doomed:
                strikes[Strike(BURN, foe.code)] = touches
        return lookout, strikes

    def _spared(self, lookout: VesselCaptain) -> Floats:
        """The chance that the enemy's move leaves her neither holed nor alight."""
        contacts, foes = lookout.contacts, [foe.code for foe in lookout.foes]
        spared = 1.0 - contacts.touches[-1][:, [foe in self.siphons for foe in foes]].any(axis=1)
        for reply, foe in np.argwhere(contacts.taken[-1]).tolist():
            fast = isinstance(self.forecast.spread[reply].moves.get(foes[foe]), Charge)
            kind = contacts.taken[-1, reply, foe]
            spared[reply] *= 1 - self.seamanship.values.holes(lookout.code, kind, fast)
        return np.asarray(spared)
