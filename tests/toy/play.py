"""The verbs, their legality, the turn, the captains and the computer admiral."""

from functools import partial

from rules.battle.captains.at_once import Errand, SeamanshipAtOnce
from rules.battle.captains.intents import Intent
from rules.battle.captains.planner import plan
from rules.battle.captains.seamanship import Reply
from rules.battle.display.mapping import between
from rules.battle.display.scene import Mark
from rules.battle.play.courses import Course, goal_of, precedence
from rules.battle.play.moving import RuleNumbers, take_places, under_way
from rules.battle.state import nearest_to
from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.events import Weight
from rules.orders.errors import Illegal
from rules.orders.language import ATTACK, CLEAR, HOLD, MOVE, TO, Language
from rules.orders.order import Clause, Order, Orders
from rules.sea.move_limits import MoveLimits
from rules.sea.steering import Steersman
from tests.toy.state import Book

LANGUAGE = Language([HOLD, TO, ATTACK, CLEAR])
CITED = RuleNumbers(move="1.2", errand="1.2", withdraw="1.2")


def vet(view, order):
    if order.verb is ATTACK and view.table.ships[order.ship].holes:
        raise Illegal(f"{order.ship} is holed, and too busy bailing to attack (1.2).")


class Shot(Outcome):
    hit: bool

    def tell(self):
        return "The stone stoves in a plank." if self.hit else "The stone misses."


@procedure("punts.sling", "1.3")
def sling(inputs: Inputs, book: Book, dice: Dice) -> Shot:
    """One stone at a boat in reach."""
    return Shot(hit=dice.check(book.shooting.needs, "to hit"))


def play(turn):
    table, courses = turn.table, {}
    for side in table.fleets:
        courses |= set_courses(turn.view(side), turn.orders_of(side))
    take_places(turn, move(table, table.on_table(), courses), CITED, delayed=lambda boat: False)
    shoot(turn)
    for boat in table.in_play():
        if boat.holes >= turn.book.classes[boat.kind].planks:
            table.lose(boat, "sunk")
            turn.tell("sunk", "1.3", "{ship} sinks!", boat, weight=Weight.LOSS)
        elif boat.holes and (order := turn.orders.get(boat.code, MOVE)) and order.verb is ATTACK:
            turn.lapse(order, "1.2", "she is holed")
    turn.carry_over("1.2")
    turn.events += turn.book.scoring.judge(table, one="1.4", both="1.4", night="1.4")


def move(table, boats, courses):
    return under_way(table, boats, courses, glances=lambda striker, struck: False)


def target_of(table, book, boat):
    near = table.near(boat, book.shooting.reach)
    return next((other for _, other in near if other.is_enemy_of(boat)), None)


def shoot(turn):
    for boat in turn.table.in_play():
        if target := target_of(turn.table, turn.book, boat):
            dice = turn.dice.about(f"{boat.code} slings")
            shot = sling(Inputs(), turn.book, dice)
            if shot.hit:
                target.holes += 1
            turn.tell(
                "shot",
                "1.3",
                f"{{ship}} slings at {{target}} ({{dice}}). {shot.tell()}",
                boat,
                target,
                weight=Weight.HARM if shot.hit else Weight.MINOR,
                dice=dice,
                outcome=shot,
                mark=Mark(kind="shot", told=shot.hit, **between(boat, target)),
            )


class PuntSeamanship(SeamanshipAtOnce):
    """The least that the planner needs. No punt has moves to choose among."""

    def __init__(self, view):
        super().__init__(view.table)
        self.book = view.book

    def speed(self, boat):
        return self.book.classes[boat.kind].speed

    def arms_reach(self, boat):
        return 0

    def lookout(self, boat, move=None):
        return None


def set_courses(view, orders):
    """The captains: each steers for his goal, from what his side can see."""
    table, seamanship = view.table, PuntSeamanship(view)

    def steer(intent, traffic, friends):
        boat = intent.ship
        limits = MoveLimits(ahead=seamanship.speed(boat), astern=1, pivot=360, veer=45)
        steersman = Steersman(boat.code, boat.pose, limits, traffic)
        return Course(steersman.make_for(goal_of(table, boat, intent.order)))

    given = (orders.get(boat.code, MOVE) for boat in table.in_play(view.side))
    moves = [order for order in given if order and order.verb is not HOLD]
    intents = [Intent.of(table, each) for each in sorted(moves, key=partial(precedence, table))]
    chosen = plan(seamanship, intents, partial(Errand, seamanship, steer=steer), [Reply({})])
    return {code: choice.move for code, choice in chosen.items()}


def admiral(view, units, level, stream):
    boats = (view.table.ships[code] for code in units)
    return Orders(
        Order(boat.code, (Clause(ATTACK, target=nearest_to(boat, view.table.enemies(boat)).code),))
        for boat in boats
        if not boat.holes
    )
