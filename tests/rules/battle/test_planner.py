"""The planner alone, where sides act in turn, with captains whose moves are named berths."""

import numpy as np

from rules.battle.captains.intents import Intent, share_places
from rules.battle.captains.planner import plan, plan_in_turn
from rules.battle.captains.seamanship import Captain, Seamanship, Sounding, Weighing
from rules.battle.captains.spread import Spreads
from rules.orders.language import ATTACK
from tests.rules.games.ancient.fleet import galleys, trireme

TABLE = galleys(A1=trireme(at=(10, 10)), A2=trireme(at=(10, 12)), B1=trireme(at=(14, 10))).table
INTENTS = [Intent(TABLE.ships[code], ATTACK, TABLE.ships["B1"]) for code in ("A1", "A2")]


class Harbour(Seamanship):
    def lookout(self, ship, move=None):
        return None

    def reach(self, ship):
        return ship.shape


class Berthing(Captain):
    """She starts in the berth named after her, and no two ships fit in one."""

    def __init__(self, intent, worths):
        super().__init__(intent)
        self.berths, self.worths = [self.code, *worths], [0, *worths.values()]

    def weigh(self, spread):
        return Weighing(np.tile(np.array(self.worths, float)[:, None], len(spread)), {})

    def sound(self, row, friends):
        lying = {friends.get(code, code): code for code in ("A1", "A2") if code != self.code}
        return Sounding(self.berths[row], lying.get(self.berths[row], ""))


def planned(planner, wants, **more):
    harbour = Harbour(TABLE)
    spread = Spreads(harbour).facing("A")
    return planner(harbour, INTENTS, lambda i: Berthing(i, wants[i.ship.code]), spread, **more)


def moves(chosen):
    return [(code, choice.move) for code, choice in chosen.items()]


RIVALS = {"A1": {"beam": 2, "stern": 1.5}, "A2": {"beam": 2}}
QUEUE = {"A1": {"A2": 2}, "A2": {"beam": 1}}


def test_she_who_has_most_to_lose_acts_first():
    assert moves(planned(plan_in_turn, RIVALS)) == [("A2", "beam"), ("A1", "stern")]


def test_she_who_makes_way_acts_first():
    assert moves(planned(plan_in_turn, QUEUE)) == [("A2", "beam"), ("A1", "A2")]


def test_the_sequence_written_is_kept_and_she_whom_it_spoils_says_why():
    chosen = planned(plan_in_turn, RIVALS, written=["A1"])
    assert moves(chosen) == [("A1", "beam"), ("A2", "A2")]
    assert [choice.idle for choice in chosen.values()] == ["", "A1 is in her way"]


def test_moving_at_once_she_takes_the_water_that_a_later_friend_leaves():
    assert moves(planned(plan, QUEUE)) == [("A1", "A2"), ("A2", "beam")]


def test_no_two_attackers_are_given_one_place():
    placed = share_places(INTENTS, lambda intent: [(0, (12, 10)), (0, (16, 10))])
    assert [intent.point for intent in placed] == [(12, 10), (16, 10)]
