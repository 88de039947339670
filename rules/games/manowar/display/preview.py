"""Preview a side's orders: tracks, arcs, chances and warnings."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Self

import numpy as np

from rules.battle.captains.forecast import (
    LIKELY,
    OUT_OF_REACH,
    Forecast,
    reach_of_enemy,
    tell_attack,
)
from rules.battle.captains.seamanship import Spread, Strike
from rules.battle.display.outlook import Outlook, Prospect
from rules.battle.display.scene import Plan, Zone
from rules.battle.state import View
from rules.game import Side
from rules.games.manowar.book import Book
from rules.games.manowar.captains.activations import Activations
from rules.games.manowar.captains.moves import Move
from rules.games.manowar.captains.seamanship import BOARDS, FIRES, RAMS, WarSeamanship, moves_first
from rules.games.manowar.captains.steering import alone, errand
from rules.games.manowar.display import odds, overlays
from rules.games.manowar.display.fire_preview import foresee_fire
from rules.games.manowar.play.boarders import can_occupy, hands, sealed, to_board
from rules.games.manowar.play.drives import held
from rules.games.manowar.play.end_phase import straggles
from rules.games.manowar.play.passage import Voyage
from rules.games.manowar.play.ramming import why_no_ram
from rules.games.manowar.play.second_move import keeps_a_move, sheering_off
from rules.games.manowar.ship import Sea, Warship, WarView
from rules.games.manowar.verbs import ANY_PRIZE, BOARD, BOARDING, RECREW, SECOND_MOVE
from rules.orders.close_action import CREW, RAM
from rules.orders.language import ATTACK, HOLD
from rules.orders.order import Orders
from rules.sea.geometry import Floats
from rules.sea.wind import compass_point
from rules.words import counted, number

# With more ships newly ordered than this, only the arcs that will fire are shaded.
_UNCLUTTERED = 3
_NAMED_IN_SEQUENCE = 12
# The chance that the enemy's dice leave a ship fit to act, if she is rammed or boarded and if not.
_IF_BESET = 0.5
_IF_LET_BE = 0.9


def foresee(view: WarView, orders: Orders) -> Outlook:
    """Play the side's orders on a copy of the table, without dice, and say what would happen."""
    rehearsal = _Rehearsal(view, orders)
    sight, side = rehearsal.sight, view.side
    sight.notes.append(_situation(view))
    rehearsal.play()
    if rehearsal.certain:
        for code, attacks in rehearsal.attacks.items():
            sight.prospects[code] = [Prospect(*strike, 1) for strike in attacks]
    else:
        _guess(view, orders, rehearsal)
    for ship in rehearsal.table.in_play(side):
        rehearsal.stay_afloat(ship)
    Forecast(WarSeamanship(rehearsal.view), side, {}, []).warn(sight)
    return sight


def reach(view: WarView) -> tuple[Zone, ...]:
    return reach_of_enemy(WarSeamanship(view), view.side)


def _guess(view: WarView, orders: Orders, shown: "_Rehearsal") -> None:
    """The enemy moves first, so the orders are tried against each thing that he might do."""
    seamanship, sight = WarSeamanship(view), shown.sight
    spread = _facing(view.book, view.table.model_dump_json(), view.side)
    forecast = Forecast(seamanship, view.side, {}, spread)
    made: dict[str, dict[Strike, Floats]] = defaultdict(dict)
    effects: dict[tuple[str, Strike], str] = {}
    for index, reply in enumerate(spread):
        trial = _Rehearsal(seamanship.after(reply), orders).play() if reply.moves else shown
        beset = {move.voyage.struck for move in reply.moves.values() if move.track and move.voyage}
        for code, attacks in trial.attacks.items():
            for strike, effect in attacks.items():
                row = made[code].setdefault(strike, np.zeros(len(spread)))
                row[index] = _IF_BESET if code in beset else _IF_LET_BE
                effects.setdefault((code, strike), effect)
    for ship in view.table.crewed(view.side or ""):
        order = errand(ship, orders)
        target = order.target if order and not order.clauses[0].nearest else None
        found = {strike: forecast.prospect(strike, row) for strike, row in made[ship.code].items()}
        likeliest = sorted(found, key=lambda each: -found[each].chance)
        for how in (RAMS, BOARDS, FIRES):
            # Her own target if that is one of them, and else the likeliest.
            hers = [s for s in likeliest if s.how == how]
            for strike in sorted(hers, key=lambda each: each.target != target)[:1]:
                prospect = found[strike]
                if how == FIRES or prospect.chance >= LIKELY:
                    prospect = prospect._replace(escapes=())
                tell_attack(sight, ship.code, prospect, effects[ship.code, strike])
        if not found and order and order.verb in (ATTACK, RAM, BOARD):
            sight.expect(ship.code, OUT_OF_REACH)
    forecast.warn(sight, (RAMS, BOARDS), "before she acts, ")


@lru_cache(maxsize=1)
def _facing(book: Book, table: str, side: Side | None) -> Spread[Move]:
    """What the enemy might do depends on no orders, and a player previews a position many times."""
    return WarSeamanship(View(Sea.model_validate_json(table), book, side)).facing(side)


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
    return f"{wind} {who}: the map shows him where he is now. Intents adapt, and plots do not."


class _Rehearsal:
    """One side's bound, played without dice against an enemy that lies still."""

    def __init__(self, view: WarView, orders: Orders) -> None:
        self.table, self.book = view.table.copied(), view.book
        self.view, self.orders = replace(view, table=self.table), Orders(orders.written())
        self.sight = Outlook()
        newly = {order.ship for order in orders.written() if not order.carried}
        self.detailed = newly if len(newly) <= _UNCLUTTERED else set()
        self.certain = moves_first(view)
        self.will = "will" if self.certain else "would"
        # By ship: each attack that she makes, and what its dice may do.
        self.attacks: dict[str, dict[Strike, str]] = defaultdict(dict)
        self.plan = Activations(self.view, self.orders)

    def play(self) -> Self:
        units = self.plan.units
        if sum(map(len, units)) > 1 and self.orders.written():
            codes = [ship.code for unit in units for ship in unit]
            first = ", ".join(codes[:_NAMED_IN_SEQUENCE])
            rest = " and the rest" if codes[_NAMED_IN_SEQUENCE:] else ""
            self.sight.notes.append(f"Your ships {self.will} act in this order: {first}{rest}.")
        for unit in units:
            self.activate(unit)
            self.plan.finish(unit)
        for ship in self.table.crewed(self.view.side or ""):
            if ship.straggling:
                self.collide(ship, self.move(ship))
        return self

    def attack(self, ship: Warship, strike: Strike, effect: str, text: str) -> None:
        """`text` is told only if no enemy can move first."""
        self.attacks[ship.code].setdefault(strike, effect)
        if self.certain:
            self.sight.expect(ship.code, text)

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
                self.fire(ship)
                self.board(ship)
            else:
                self.stray(ship)
            self.pass_crew(ship)
        for ship in unit:
            if self.orders.get(ship.code, SECOND_MOVE):
                self.sheer_off(ship)

    def fire(self, ship: Warship) -> None:
        every_arc = ship.code in self.detailed
        for shot in foresee_fire(self.view, ship, self.orders, self.sight, every_arc, self.will):
            self.attack(ship, Strike(FIRES, shot.target), shot.effect, shot.text)

    def sheer_off(self, ship: Warship) -> None:
        onward = sheering_off(self.view, ship, self.orders)
        if not onward or not (voyage := alone(self.view, ship, onward).move.voyage):
            self.sight.warn(ship.code, f"{self.will} have no second move to sheer off with")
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
        choice = alone(self.view, ship, self.orders) if ship.straggling else self.plan.steer(ship)
        order = errand(ship, self.orders)
        if not (voyage := choice.move.voyage):
            if choice.idle:
                sight.warn(code, f"{'waits' if self.certain else 'would wait'}: {choice.idle}")
            elif order and order.verb.lasts and self.certain:
                sight.expect(code, "her captain keeps her where she is")
            return None
        forced = ship.aground or ship.works.slews is not None
        if forced:
            sight.warn(code, "must back off" if ship.aground else "is dragged by a fallen mast")
        elif len(ship.template(self.book).drives) > 1 and (self.certain or choice.intent.verb.leg):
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
            sight.warn(code, f"{self.will} run aground: {odds.aground_odds(self.book, ship)}")
        elif fouled:
            what = "wreckage" if other and other.wreckage else voyage.struck
            sight.warn(code, f"{self.will} stop against {what if other else f'the {what} edge'}")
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
                if self.certain:
                    self.sight.expect(ship.code, text)
            else:
                chances = odds.ram_odds(self.book, ship, enemy)
                self.attack(
                    ship, Strike(RAMS, enemy.code), chances, f"rams {enemy.code}: {chances}"
                )
        elif order and order.verb is RAM and self.certain:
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
            self.attack(
                ship, Strike(BOARDS, target.code), chances, f"boards {target.code}, {chances}"
            )
        elif target and ship.crew > 1:
            self.sight.expect(ship.code, f"{target.code} is empty, and 1 spare crew can take her")
        elif target and can_occupy(ship, self.orders):
            self.sight.warn(ship.code, f"takes {target.code} with her last crew, and is left empty")
        elif target:
            only = f"only if told `{ANY_PRIZE.name}`"
            self.sight.warn(ship.code, f"sends her last crew to take {target.code} {only}")
        elif named and self.certain:
            self.sight.expect(ship.code, f"will not be touching {named} this turn")

    def pass_crew(self, ship: Warship) -> None:
        order = errand(ship, self.orders)
        recrew = order.target if order and order.verb is RECREW else None
        for code in filter(None, (self.orders.target(ship.code, CREW), recrew)):
            if ship.touches(self.table.ships[code]):
                self.sight.expect(ship.code, f"{self.will} be touching {code}, so crew can cross")
            else:
                self.sight.warn(
                    ship.code, f"{self.will} not be touching {code}, so no crew can cross"
                )
        transfer = self.orders.get(ship.code, CREW)
        if transfer and transfer.clauses[0].amount == ship.crew:
            self.sight.warn(ship.code, "sends all her crew, and is left empty")

    def stay_afloat(self, ship: Warship) -> None:
        if not ship.crew:
            self.sight.warn(ship.code, "has no crew, until another ship recrews her")
        if ship.fires:
            self.sight.warn(ship.code, f"on fire in {counted(len(ship.fires), 'location')}")
