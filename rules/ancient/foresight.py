"""What the preview says of a side's orders: tracks, chances and warnings."""

from functools import cache

from rules.ancient import procedures
from rules.ancient.book import Book
from rules.ancient.captains import Course, means, set_courses
from rules.ancient.galley import AncientView, Galley, Sea
from rules.ancient.grappling import cuts, throw_inputs
from rules.ancient.movement import row
from rules.ancient.ramming import RAMS, Blow, blow, ram_inputs
from rules.ancient.shooting import best_target, loosing
from rules.ancient.verbs import ALONGSIDE, BOARD, CREW, GRAPPLE, LINES, RAM, SWIPE
from rules.battle.ruleset import Foresight
from rules.battle.scene import Plan
from rules.dice.procedure import Inputs
from rules.orders.language import ATTACK, HOLD, MOVE, SHOOT, WITHDRAW
from rules.orders.order import Orders
from rules.sea.contact import shore_name
from rules.sea.geometry import within
from rules.sea.legs import Leg
from rules.sea.movement import Movement
from rules.words import counted, percent


def foresee(view: AncientView, orders: Orders) -> Foresight:
    table, book, sight = view.table, view.book, Foresight()
    courses = set_courses(view, orders)
    enemies = [ship for ship in table.in_play() if ship.side != view.side]
    # Once with the sea to themselves, and once with the enemy holding course and speed.
    alone = row(table, book, [s for s in table.on_table() if s not in enemies], courses)
    steady = {enemy.code: Course([Leg(enemy.way, time=1)]) for enemy in enemies if enemy.way}
    met = row(table, book, table.on_table(), courses | steady)
    fouled = _warn_of_fouls(sight, alone, courses)
    blows = _expect_blows(sight, view, met, courses | steady)
    after = table.copied()
    for code, passage in met.passages.items():
        after.ships[code].pose = passage.pose
    for ship in table.in_play(view.side):
        if order := orders.get(ship.code, MOVE):
            passage = (met if order.target else alone).passages[ship.code]
            plan = Plan(
                code=ship.code,
                track=passage.wake,
                end=passage.pose,
                target=order.target if order.verb is not ALONGSIDE else None,
                goal=order.clauses[0].point,
                warning=ship.code in fouled,
            )
            sight.plans.append(plan)
        _expect_move(sight, view, ship, orders, blows.get(ship.code), met)
        _expect_fight(sight, book, after, ship, orders)
        _expect_shot(sight, book, after, after.ships[ship.code], orders)
    return sight


def _warn_of_fouls(sight: Foresight, alone: Movement, courses: dict[str, Course]) -> set[str]:
    fouled: set[str] = set()
    for contact in alone.contacts:
        fouls = [(one.code, other.code, other.code) for one, other in contact.each_way()]
        if isinstance(contact.other, str):
            fouls = [(contact.one.code, contact.other, shore_name(contact.other))]
        for code, what, name in fouls:
            if code not in contact.stopped:
                continue
            course = courses[code]
            if contact.time <= course.impact and what not in (course.closing_with, course.exit):
                sight.warn(code, f"will run into {name} and stop")
                fouled.add(code)
    return fouled


def _expect_blows(
    sight: Foresight, view: AncientView, met: Movement, courses: dict[str, Course]
) -> dict[str, Blow]:
    ships, blows = view.table.ships, {}
    for contact in met.contacts:
        for striker, struck in contact.each_way():
            ship, target = ships[striker.code], ships[struck.code]
            if not striker.closing or ship.side == target.side or not target.in_play:
                continue
            kind = blow(view.table, view.book, courses, striker, struck)
            odds = _blow_odds(view.book, ship, target, kind)
            if ship.side != view.side:
                if odds:
                    sight.warn(target.code, f"{ship.code}, on her present course, would {odds}")
            elif odds:
                blows[ship.code] = kind
                sight.expect(ship.code, f"{_if_steady(target)}, she will {odds}")
            elif kind == "too short" and courses[ship.code].closing_with != target.code:
                sight.warn(ship.code, f"too short a run to ram {target.code}")
    return blows


def _if_steady(target: Galley) -> str:
    return f"if {target.code} {'holds her course' if target.way else 'lies still'}"


def _blow_odds(book: Book, ship: Galley, target: Galley, kind: Blow) -> str:
    if kind == "swipe":
        swipe = procedures.swipe.odds(procedures.Pass(), book).of(lambda each: each.hit)
        return f"swipe her oars ({percent(swipe)})"
    if kind not in RAMS:
        return ""
    odds = procedures.ram.odds(ram_inputs(ship, target, kind), book)
    sinks = percent(odds.of(lambda damage: damage.ship == "sunk"))
    stops = percent(odds.of(lambda damage: damage.ship == "immobile"))
    return f"ram her {kind} (sinks {sinks}, immobile {stops})"


def _expect_move(
    sight: Foresight,
    view: AncientView,
    ship: Galley,
    orders: Orders,
    strikes: Blow | None,
    met: Movement,
) -> None:
    order = orders.get(ship.code, MOVE)
    if ship.fire:
        left = view.book.fire.failures_to_sink - ship.fire.failures
        sight.warn(ship.code, f"on fire: {counted(left, 'more failure')} will sink her")
    if not order or order.verb is HOLD:
        return
    if held := view.table.held(ship):
        sight.warn(ship.code, f"she {held}, and cannot move this turn")
    elif order.verb is WITHDRAW and met.passages[ship.code].left:
        sight.warn(ship.code, "leaves the battle this turn, and counts as half lost")
    elif order.target and not strikes:
        target = view.table.ships[order.target]
        verb = means(ship, order, target)
        if verb in (RAM, SWIPE):
            odds = _blow_odds(view.book, ship, target, "amidships" if verb is RAM else "swipe")
            sight.expect(ship.code, f"cannot strike this turn; working round to {odds}")
    elif order.verb.lasts and not order.target and not met.passages[ship.code].wake:
        sight.warn(ship.code, "finds no clear way this turn")


def _expect_fight(sight: Foresight, book: Book, after: Sea, ship: Galley, orders: Orders) -> None:
    move, lines, crew = (orders.get(ship.code, kind) for kind in (MOVE, LINES, CREW))
    moved = after.ships[ship.code]
    if crew and not within(moved.range_to(after.ships[crew.target or ""]), 0):
        sight.warn(ship.code, f"will not be touching {crew.target}, so no crew can cross")
    if not ship.crew:
        return
    if cuts(after, moved, orders):
        free = procedures.cut.odds(Inputs(), book).of(lambda cut: cut.free)
        sight.expect(ship.code, f"tries to cut loose ({percent(free)})")
    for enemy in after.grappled_to(moved):
        sight.expect(ship.code, _melee_odds(book, ship, enemy, corvus=False))
    order = lines if lines and lines.verb is GRAPPLE and lines.target else move
    if not order or not order.target or order.verb not in (GRAPPLE, BOARD, ATTACK):
        return
    target = after.ships[order.target]
    in_reach = within(moved.range_to(target), book.grapple.reach)
    if (
        target in after.grappled_to(moved)
        or means(moved if in_reach else ship, order, target) is RAM
    ):
        return
    throw = throw_inputs(ship, target)
    hooks = percent(procedures.grapple.odds(throw, book).of(lambda each: each.grappled))
    when = (
        f"{_if_steady(target)}, grapples" if in_reach else "not in reach this turn; would grapple"
    )
    sight.expect(ship.code, f"{when} ({hooks}); {_melee_odds(book, ship, target, throw.corvus)}")


def _melee_odds(book: Book, ship: Galley, enemy: Galley, corvus: bool) -> str:
    wins = percent(wins_melee(book, ship.crew, enemy.crew, corvus))
    return f"{ship.crew} crew against {enemy.crew}: takes {enemy.code} {wins}, one on one"


def wins_melee(book: Book, crew: int, enemy_crew: int, corvus: bool = False) -> float:
    """The chance of taking the enemy, if the two fight to the end with no missiles or help."""

    @cache
    def blows(tens: int, corvus: bool) -> list[tuple[int, float]]:
        boarders = procedures.Boarders(crew=max(1, tens * book.melee.crew_per_bonus), corvus=corvus)
        odds = procedures.strike.odds(boarders, book)
        return [(strike.casualties, float(p)) for strike, p in odds.chances.items()]

    @cache
    def wins(ours: int, theirs: int, corvus: bool) -> float:
        if ours <= 0 or theirs <= 0:
            return float(ours > 0)
        return sum(
            p * q * wins(ours - suffered, theirs - dealt, False)
            for dealt, p in blows(ours // book.melee.crew_per_bonus, corvus)
            for suffered, q in blows(theirs // book.melee.crew_per_bonus, False)
        )

    return round(wins(crew, enemy_crew, corvus), 9)


def _expect_shot(sight: Foresight, book: Book, after: Sea, ship: Galley, orders: Orders) -> None:
    shoots, fire = loosing(ship, orders)
    target = best_target(after, ship, orders, book.missiles.range, fire) if shoots else None
    order = orders.get(ship.code, SHOOT)
    if order and order.target and order.target != (target and target.code):
        reach = counted(book.missiles.range, "inch", "inches")
        sight.warn(ship.code, f"{order.target} is unlikely to be within {reach} and in the clear")
    if target:
        volley = procedures.Volley(crew=ship.crew, range=ship.range_to(target), fire=fire)
        odds = procedures.missiles.odds(volley, book)
        chance = percent(odds.of(lambda shot: shot.alight if fire else shot.hit))
        sight.expect(ship.code, f"{'sets fire to' if fire else 'hits'} {target.code} {chance}")
