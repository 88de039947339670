"""The medieval game's touch menus: lashed lines, wide turns, and the odds of each attack."""

import math
from typing import Any

from rules.battle.touch.menus import Body, Menus, Ships, bodies_among
from rules.dice.odds import Odds
from rules.games.medieval import verbs
from rules.games.medieval.book import Book
from rules.games.medieval.display import odds as chances
from rules.games.medieval.play.attack import means
from rules.games.medieval.play.grappling import throw_inputs
from rules.games.medieval.play.melee import assault
from rules.games.medieval.play.procedures import hull, missiles
from rules.games.medieval.play.targets import facing_sector
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import Sea
from rules.orders.close_action import BOARD, GRAPPLE, RAM
from rules.orders.language import ATTACK, SHOOT
from rules.orders.order import Clause, Order, Verb
from rules.sea.geometry import as_told
from rules.words import number, percent


class MedievalMenus(Menus[Sea, Book]):
    headline = (ATTACK, BOARD, RAM)

    def bodies(self, ships: Ships) -> list[Body]:
        lines = [("lashed line", [each.code for each in line]) for line in self.view.table.lines()]
        return bodies_among(ships, lines)

    def sweep(self, angle: float) -> tuple[list[float], float]:
        helm = self.view.book.helm
        whole, widest = math.ceil(abs(angle) / helm.sweep) - 1, math.copysign(helm.sweep, angle)
        return [*[widest] * whole, angle - whole * widest], helm.leg

    def worth_attacking(self, code: str) -> bool:
        return not self.view.table.ships[code].doomed

    def odds(self, code: str, verb: Verb, target: str) -> str:
        table, book = self.view.table, self.view.book
        ship, enemy = table.ships[code], table.ships[target]
        if verb is ATTACK:
            verb = means(table, book, ship, Order(code, (Clause(verb, target=target),)), enemy)
            return f"{verb.name}s: {self.odds(code, verb, target)}"
        if verb is BOARD:
            kills, loses = (
                chances.casualties(book, assault(table, book, *pair))
                for pair in ((ship, enemy), (enemy, ship))
            )
            return f"kills {kills} a turn and loses {loses} ({ship.crew} crew to {enemy.crew})"
        if verb is GRAPPLE:
            return f"grapples {chances.grapples(book, throw_inputs(table, ship, enemy))}"
        if verb in (RAM, verbs.DROP_ROCKS):
            sector = facing_sector(ship, enemy)
            bardi = enemy.has_bardi_on(sector)
            rams = hull.ram.odds(hull.Ram(bardi=bardi), book)
            rocks = hull.rocks.odds(hull.Drop(bardi=bardi), book)
            odds: Odds[Any] = rams if verb is RAM else rocks
            return f"damages {chances.damage(book, odds, enemy, sector)}"
        return self._shot(ship, enemy, verb is verbs.BURN) if verb.kind == SHOOT else ""

    def _shot(self, ship: Vessel, enemy: Vessel, fire: bool) -> str:
        """From where she is, or from as far off as her bows reach."""
        book = self.view.book
        gap, higher = (
            min(ship.range_to(enemy), book.bows.range),
            ship.height(book) > enemy.height(book),
        )
        odds = missiles.shoot.odds(missiles.Volley(range=gap, higher=higher, fire=fire), book)
        alight = f", set her alight {percent(odds.of(lambda shot: shot.alight))}" if fire else ""
        hits = percent(odds.of(lambda shot: shot.hit))
        return f"at range {number(as_told(gap), 2)}, bows hit {hits}{alight}"
