"""Preview a side's orders: tracks, arcs, chances and warnings."""

from collections.abc import Sequence
from dataclasses import replace

from rules.battle.display.outlook import Outlook
from rules.battle.display.scene import Plan
from rules.games.manowar.captains.steering import errand, set_course
from rules.games.manowar.display import odds, overlays
from rules.games.manowar.display.fire_preview import foresee_fire
from rules.games.manowar.play.boarders import can_occupy, hands, sealed, to_board
from rules.games.manowar.play.drives import held
from rules.games.manowar.play.end_phase import straggles
from rules.games.manowar.play.passage import Voyage
from rules.games.manowar.play.ramming import why_no_ram
from rules.games.manowar.play.second_move import keeps_a_move, sheering_off
from rules.games.manowar.ship import Warship, WarView
from rules.games.manowar.verbs import ANY_PRIZE, BOARDING, RECREW, SECOND_MOVE
from rules.orders.close_action import CREW, RAM
from rules.orders.language import HOLD
from rules.orders.order import Orders
from rules.sea.wind import compass_point
from rules.words import counted, number

# With more ships newly ordered than this, only the arcs that will fire are shaded.
_UNCLUTTERED = 3


def foresee(view: WarView, orders: Orders) -> Outlook:
    """Play the side's orders on a copy of the table, without dice, and say what would happen."""
    rehearsal = _Rehearsal(view, orders)
    table, side = rehearsal.table, view.side or ""
    rehearsal.sight.notes.append(_situation(view))
    for unit in table.units(side):
        rehearsal.activate(unit)
    for ship in table.crewed(side):
        if ship.straggling:
            rehearsal.collide(ship, rehearsal.move(ship))
    for ship in table.in_play(side):
        rehearsal.stay_afloat(ship)
    return rehearsal.sight


def _situation(view: WarView) -> str:
    table = view.table
    wind = f"The wind blows to the {compass_point(table.wind)}."
    first = table.sequence[0] == view.side
    if table.variants.activation == "squadrons":
        who = f"Units act by turns, {'yours' if first else 'the enemy’s'} first"
    elif table.alternating and table.part == first:
        who = "You have acted this turn" if first else "The enemy is yet to act"
    elif first or table.alternating:
        return f"{wind} You act {'first' if first else 'now'}, so the enemy will be as shown."
    else:
        who = "The enemy acts first"
    return f"{wind} {who}: this shows him where he is now. Intents will adapt, and plots will not."


class _Rehearsal:
    """One side's bound, played without dice against an enemy that lies still."""

    def __init__(self, view: WarView, orders: Orders) -> None:
        self.table, self.book, self.orders = view.table.copied(), view.book, orders
        self.view = replace(view, table=self.table)
        self.sight = Outlook()
        newly = {order.ship for order in orders.written() if not order.carried}
        self.detailed = newly if len(newly) <= _UNCLUTTERED else set()

    def activate(self, unit: Sequence[Warship]) -> None:
        for ship in unit:
            ship.straggling = straggles(self.table, self.book, ship)
            ship.split = keeps_a_move(self.view, ship, self.orders)
            if ship.straggling:
                self.sight.warn(ship.code, "starts out of formation, so moves in the end phase")
        voyages = {ship.code: self.move(ship) for ship in unit if not ship.straggling}
        for ship in unit:
            self.collide(ship, voyages.get(ship.code))
            if not ship.in_play or "panic" in ship.shocks:
                continue
            if self.table.in_formation(ship, self.book):
                foresee_fire(self.view, ship, self.orders, self.sight, ship.code in self.detailed)
                self.board(ship)
            else:
                self.stray(ship)
            self.pass_crew(ship)
        for ship in unit:
            if self.orders.get(ship.code, SECOND_MOVE):
                self.sheer_off(ship)

    def sheer_off(self, ship: Warship) -> None:
        onward = sheering_off(self.view, ship, self.orders)
        if not onward or not (voyage := set_course(self.view, ship, onward)):
            self.sight.warn(ship.code, "will have no second move to sheer off with")
            return
        voyage.befall(ship)
        self.sight.expect(ship.code, "sheers off after firing")
        self.sight.plans.append(Plan(code=ship.code, track=ship.wake, end=ship.pose))

    def move(self, ship: Warship) -> Voyage | None:
        order, code, sight = errand(ship, self.orders), ship.code, self.sight
        if why := held(ship, self.book):
            if ship.shocks or (order and order.verb is not HOLD):
                what = "does nothing" if "panic" in ship.shocks else "cannot move"
                sight.warn(code, f"she {why}, and {what} this turn")
            return None
        if not (voyage := set_course(self.view, ship, self.orders)):
            if order and order.verb.lasts:
                sight.expect(code, "her captain keeps her where she is")
            return None
        forced = ship.aground or ship.works.slews is not None
        if forced:
            sight.warn(code, "must back off" if ship.aground else "is dragged by a fallen mast")
        elif len(ship.template(self.book).drives) > 1:
            sight.expect(code, f"goes under {voyage.course.helm.power}")
        voyage.befall(ship)
        if voyage.aback:
            sight.warn(code, "turns into the wind and stops; under sail her next move is one turn")
        if voyage.passage.left:
            self.table.lose(ship, "withdrawn")
            sight.warn(code, "leaves the battle this turn, giving up half her honours")
        other = self.table.ships.get(voyage.struck)
        meant = other and order and (order.target == other.code or other.is_enemy_of(ship))
        fouled = bool(voyage.struck) and not meant
        if ship.aground:
            sight.warn(code, f"will run aground: {odds.aground_odds(self.book, ship)}")
        elif fouled:
            what = "wreckage" if other and other.wreckage else voyage.struck
            sight.warn(code, f"will stop against {what if other else 'the ' + what + ' edge'}")
        sight.plans.append(
            Plan(
                code=code,
                track=ship.wake,
                end=ship.pose,
                target=order.target if order and order.verb is not RECREW else None,
                goal=order.clauses[0].point if order else None,
                unordered=forced or not order,
                warning=fouled or voyage.aback,
            )
        )
        return voyage

    def collide(self, ship: Warship, voyage: Voyage | None) -> None:
        order, enemy = errand(ship, self.orders), voyage and self.table.ships.get(voyage.struck)
        if voyage and enemy and enemy.is_enemy_of(ship):
            if why := why_no_ram(self.view, ship, voyage):
                text = f"comes up against {enemy.code}"
                if ship.template(self.book).ram:
                    text += f": {why}"
                self.sight.expect(ship.code, text)
            else:
                chances = odds.ram_odds(self.book, ship, enemy)
                self.sight.expect(ship.code, f"rams {enemy.code}: {chances}")
        elif order and order.verb is RAM:
            chances = odds.ram_odds(self.book, ship, self.table.ships[order.target or ""])
            self.sight.expect(ship.code, f"cannot ram this turn; when she does, {chances}")

    def stray(self, ship: Warship) -> None:
        flagship = self.table.flagship(ship)
        gap = f"{number(ship.range_to(flagship), 2)} inches from {flagship.code}"
        self.sight.warn(ship.code, f"{gap}, out of formation: she cannot fire, ram or board")
        self.sight.zones += overlays.formation(self.book, flagship)

    def board(self, ship: Warship) -> None:
        target, named = (
            to_board(self.view, ship, self.orders),
            self.orders.target(ship.code, BOARDING),
        )
        wanted = target or self.table.ships.get(named or "")
        if wanted and sealed(self.book, ship, wanted):
            self.sight.warn(ship.code, f"cannot board {wanted.code} until she is damaged")
        elif target and hands(target):
            chances = odds.boarding_odds(self.view, ship, target)
            self.sight.expect(ship.code, f"boards {target.code}, {chances}")
        elif target and ship.crew > 1:
            self.sight.expect(ship.code, f"{target.code} is empty, and 1 spare crew can take her")
        elif target and can_occupy(ship, self.orders):
            self.sight.warn(ship.code, f"takes {target.code} with her last crew, and is left empty")
        elif target:
            only = f"only if told `{ANY_PRIZE.name}`"
            self.sight.warn(ship.code, f"sends her last crew to take {target.code} {only}")
        elif named:
            self.sight.expect(ship.code, f"will not be touching {named} this turn")

    def pass_crew(self, ship: Warship) -> None:
        order = errand(ship, self.orders)
        recrew = order.target if order and order.verb is RECREW else None
        for code in filter(None, (self.orders.target(ship.code, CREW), recrew)):
            if ship.touches(self.table.ships[code]):
                self.sight.expect(ship.code, f"will be touching {code}, so crew can cross")
            else:
                self.sight.warn(ship.code, f"will not be touching {code}, so no crew can cross")
        transfer = self.orders.get(ship.code, CREW)
        if transfer and transfer.clauses[0].amount == ship.crew:
            self.sight.warn(ship.code, "sends all her crew, and is left empty")

    def stay_afloat(self, ship: Warship) -> None:
        if not ship.crew:
            self.sight.warn(ship.code, "has no crew, until another ship recrews her")
        if ship.fires:
            self.sight.warn(ship.code, f"on fire in {counted(len(ship.fires), 'location')}")
