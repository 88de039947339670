"""The menus for giving orders by touch: squadrons, spins, and the odds of each attack."""

import math
from collections.abc import Sequence

from rules.battle.touch.menus import Body, Menus, Ships, bodies_among
from rules.games.manowar.book import Book
from rules.games.manowar.display import odds
from rules.games.manowar.play.batteries import batteries
from rules.games.manowar.play.boarders import hands, sealed
from rules.games.manowar.play.gunners import choose_line, lay, no_shot
from rules.games.manowar.play.line_of_fire import Sights
from rules.games.manowar.ship import Sea, Warship
from rules.games.manowar.verbs import BOARD
from rules.orders.close_action import RAM
from rules.orders.language import ATTACK, FIRE, SHOOT
from rules.orders.order import Clause, Order, Orders, Verb
from rules.sea.geometry import Pose, nearest_points
from rules.words import percent


class WarMenus(Menus[Sea, Book]):
    headline = (ATTACK, RAM, BOARD)

    def bodies(self, ships: Ships) -> list[Body]:
        units = self.view.table.units(self.view.side or "")
        return bodies_among(ships, [("squadron", [each.code for each in unit]) for unit in units])

    def moves(self, ships: Ships) -> Sequence[str]:
        return ("spin port 90", "spin starboard 90")

    def worth_attacking(self, code: str) -> bool:
        return self.view.table.ships[code].crewed

    def odds(self, code: str, verb: Verb, target: str) -> str:
        view, book = self.view, self.view.book
        ship, enemy = view.table.ships[code], view.table.ships[target]
        if verb is RAM:
            return odds.ram_odds(book, ship, enemy)
        if verb is BOARD:
            if sealed(book, ship, enemy):
                return "not until she is damaged"
            if not hands(enemy):
                return "she is empty"
            return odds.boarding_odds(view, _brought_up(ship, enemy), enemy)
        if verb is ATTACK:
            return f"guns, ram or boarders. From here, {self._volleys(ship, FIRE, enemy)}"
        return f"from here, {self._volleys(ship, verb, enemy)}" if verb.kind == SHOOT else ""

    def _volleys(self, ship: Warship, verb: Verb, enemy: Warship) -> str:
        sights, book = Sights(self.view, ship), self.view.book
        orders = Orders([Order(ship.code, (Clause(verb, target=enemy.code),))])
        lines = (choose_line(sights, battery, orders) for battery in batteries(ship, book))
        volleys = [lay(book, ship, ln, enemy, orders) for ln in lines if ln and ln.first is enemy]
        if not volleys:
            return no_shot(sights, enemy)
        # A master gunner's reroll goes to the first battery.
        rerolls = [ship.bonus(book, "rerolls"), *[0] * (len(volleys) - 1)]
        misses = (1 - odds.harms(v, enemy, n) for v, n in zip(volleys, rerolls, strict=True))
        return f"her fire has {percent(1 - math.prod(misses))} to harm"


def _brought_up(ship: Warship, enemy: Warship) -> Warship:
    """Grapeshot depends on the part touched, taken to be the one that is nearest now."""
    (x, y), (to_x, to_y) = nearest_points(ship.shape, enemy.shape)
    pose = Pose(ship.pose.x + to_x - x, ship.pose.y + to_y - y, ship.pose.heading)
    return ship.model_copy(update={"pose": pose})
