"""The verbs, their legality, the turn, the captains and the computer admiral."""

from rules.battle.display.mapping import between
from rules.battle.display.scene import Mark
from rules.battle.play.courses import Course, goal_of, lay_courses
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


def set_courses(view, orders):
    """The captains: each steers for his goal, from what his side can see."""
    table = view.table

    def captain(order, traffic, courses):
        boat = table.ships[order.ship]
        limits = MoveLimits(ahead=view.book.classes[boat.kind].speed, astern=1, pivot=360, veer=45)
        steersman = Steersman(boat.code, boat.pose, limits, traffic)
        return Course(steersman.make_for(goal_of(table, boat, order)))

    given = (orders.get(boat.code, MOVE) for boat in table.in_play(view.side))
    moves = [order for order in given if order and order.verb is not HOLD]
    return lay_courses(table, view.side, moves, captain)


def admiral(view, units, level, stream):
    boats = (view.table.ships[code] for code in units)
    return Orders(
        Order(boat.code, (Clause(ATTACK, target=nearest_to(boat, view.table.enemies(boat)).code),))
        for boat in boats
        if not boat.holes
    )
