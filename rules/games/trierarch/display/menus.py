"""The menus for giving orders by touch: the groups that a PIP moves, and each attack's odds."""

from rules.battle.touch.menus import Body, Menus, Ships, bodies_among
from rules.games.trierarch.book import Book
from rules.games.trierarch.play.fights import chances, clash_of
from rules.games.trierarch.play.groups import codes, groups_among
from rules.games.trierarch.ship import Sea
from rules.games.trierarch.verbs import ATTACK
from rules.orders.order import Verb
from rules.words import percent


class TrierarchMenus(Menus[Sea, Book]):
    headline = (ATTACK,)
    turns = (30, 10)
    stride = 2
    paid = True

    def bodies(self, ships: Ships) -> list[Body]:
        table = self.view.table
        groups = groups_among(table, [table.ships[code] for code in ships])
        return bodies_among(ships, [("group", codes(group)) for group in groups])

    def odds(self, code: str, verb: Verb, target: str) -> str:
        table, book = self.view.table, self.view.book
        unit, enemy = table.ships[code], table.ships[target]
        odds = chances(clash_of(table, book, unit, enemy, [code]), book)
        results = {
            "destroys it": odds.of(lambda verdict: verdict.defender == "destroyed"),
            "drives it back": odds.of(lambda verdict: verdict.defender == "recoils"),
            "is destroyed": odds.of(lambda verdict: verdict.attacker == "destroyed"),
        }
        told = ", ".join(f"{what} {percent(chance)}" for what, chance in results.items() if chance)
        return f"against {enemy.kind}, {told}"
