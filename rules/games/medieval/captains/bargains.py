"""How the hard admiral weighs a ship's moves: by all that a contact will bring, and with no zeal.

A captain strikes at whatever he is sent against. This passes up a blow that is not worth the melee.
"""

import numpy as np

from rules.battle.captains.close_action import Encounter
from rules.games.medieval.captains.move_values import Contacts, VesselCaptain
from rules.sea.geometry import Floats

# The turns of melee to be expected of a touch, and of ending within a grapnel's throw.
_TOUCHED = 2
_HOOKED = 0.7
# A ram is worth this many times its damage, since he will strike the same planks again.
_FOLLOWED_UP = 2
# In points: meeting an enemy by accident, lying still, and having to make a new run after a ram.
_COLLIDING = 0.6
_RESTING = 0.25
_SPENT = 0.3


class Bargainer(VesselCaptain):
    expects_to_be_held = True

    def _worth(self, met: Encounter, contacts: Contacts) -> Floats:
        given, taken, touches, hooks = contacts
        damage, harm, fights = self._stakes
        blows = damage[np.arange(len(self.foes)), self.charges[:, None, None], given].sum(axis=2)
        won = _TOUCHED * (touches * np.maximum(fights, 0)).max(axis=2)
        lost = np.where(touches, _TOUCHED, _HOOKED * hooks) @ np.maximum(-fights, 0)
        lost += harm[taken].sum(axis=2)
        lost += _COLLIDING * ((met.given > 0) & ~contacts.rams).any(axis=2)
        worth: Floats = _FOLLOWED_UP * blows + won - lost
        worth[0] -= _RESTING * self.ship.oared
        return worth - np.where(contacts.rams.any(axis=2), _SPENT, self._to_go(met))
