"""The planner alone, where sides act in turn, with captains whose moves are named berths."""

import numpy as np
import pytest

from rules.battle.captains.intents import Intent, share_places
from rules.battle.captains.planner import choose, plan, who_acts_first
from rules.battle.captains.seamanship import Captain, Reply, Seamanship, Sounding, Weighing
from rules.battle.captains.spread import Spreads
from rules.battle.display.preview import preview
from rules.battle.what_if import what_if
from rules.orders.language import ATTACK
from tests.bench.fleets import close_action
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


def planned(wants):
    harbour = Harbour(TABLE)
    spread = Spreads(harbour).facing("A")
    return plan(harbour, INTENTS, lambda i: Berthing(i, wants[i.ship.code]), spread)


def sequence(wants, written=()):
    parties = [[Berthing(each, wants[each.ship.code])] for each in INTENTS]
    return list(who_acts_first(parties, Spreads(Harbour(TABLE)).facing("A"), written, 10))


def moves(chosen):
    return [(code, choice.move) for code, choice in chosen.items()]


RIVALS = {"A1": {"beam": 2, "stern": 1.5}, "A2": {"beam": 2}}
QUEUE = {"A1": {"A2": 2}, "A2": {"beam": 1}}


def test_she_who_has_most_to_lose_acts_first():
    assert sequence(RIVALS) == ["A2", "A1"]


def test_she_who_makes_way_acts_first():
    assert sequence(QUEUE) == ["A2", "A1"]


def test_the_sequence_written_is_kept():
    assert sequence(RIVALS, written=[["A1"]]) == ["A1", "A2"]


def test_she_who_is_left_no_move_says_why():
    chosen = planned(RIVALS)
    assert moves(chosen) == [("A1", "beam"), ("A2", "A2")]
    assert [choice.idle for choice in chosen.values()] == ["", "A1 is in her way"]


def test_moving_at_once_she_takes_the_water_that_a_later_friend_leaves():
    assert moves(planned(QUEUE)) == [("A1", "A2"), ("A2", "beam")]


def test_no_two_attackers_are_given_one_place():
    placed = share_places(INTENTS, lambda intent: [(0, (12, 10)), (0, (16, 10))])
    assert [intent.point for intent in placed] == [(12, 10), (16, 10)]


@pytest.mark.parametrize("game", ["ancient", "medieval"])
def test_a_turn_comes_out_the_same_whatever_was_previewed_or_tried_before_it(game):
    action, other = close_action(game, 10), close_action(game, 10, seed=1)
    other.resolve()
    unseen = action.resolve().step
    other.resolve()
    ruleset = action.position.game
    for side, units in action.position.step.owes.items():
        view = action.position.view(side)
        draft = ruleset.check(view, units, "", f"all withdraw; {units[0]} attack").draft
        preview(ruleset, view, units, draft)
        what_if(ruleset, view, draft, "holds", "")
        ruleset.suggest(view, units, "hard")
    assert action.resolve().step == unseen


class Crowded(Berthing):
    """Only her worst move is clear, and it is past those that she would sound as a rule."""

    soundings = 2

    def sound(self, row, friends):
        return Sounding(self.berths[row], "" if self.berths[row] == "open sea" else "A2")


@pytest.mark.parametrize(("harm", "berth"), [(False, "A1"), (True, "open sea")])
def test_where_a_foul_does_harm_she_tries_every_move_to_keep_clear(harm, berth):
    captain = Crowded(INTENTS[0], {"port": 2, "starboard": 1, "open sea": -1})
    captain.fouls_harm = harm
    assert choose(captain, [Reply({})]).move == berth
