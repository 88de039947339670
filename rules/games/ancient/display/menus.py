"""The ancient game's touch menus: formation moves, and the odds beside each attack."""

from collections.abc import Sequence

from rules.battle.touch.menus import Body, Menus, Ships, bodies_among
from rules.dice.procedure import Inputs
from rules.games.ancient import verbs
from rules.games.ancient.book import Book
from rules.games.ancient.display import odds as chances
from rules.games.ancient.play import alongside, artillery, procedures
from rules.games.ancient.play.attack import means
from rules.games.ancient.play.grappling import throw_inputs
from rules.games.ancient.play.ramming import ram_inputs
from rules.games.ancient.ship import Galley, Sea
from rules.orders.close_action import BOARD, GRAPPLE, RAM
from rules.orders.language import ATTACK, FIRE
from rules.orders.order import Clause, Order, Verb
from rules.sea.geometry import as_told
from rules.words import number, percent


class AncientMenus(Menus[Sea, Book]):
    headline = (ATTACK, RAM, BOARD, verbs.SWIPE)
    # The wide turn is the free veer.
    turns = (30, 10)

    def bodies(self, ships: Ships) -> list[Body]:
        return bodies_among(
            ships, [(each.array, each.ships) for each in self.view.table.formations]
        )

    def lead(self, ships: Ships) -> str:
        formed = (body.title for body in self.bodies(ships) if body.ships == ships)
        return next((array for array in formed if array != "kyklos"), "")

    def moves(self, ships: Ships) -> Sequence[str]:
        if not (array := self.lead(ships)):
            return ("line, ahead full", "column, ahead full") if ships[1:] else ()
        # A line turns into column. A column turns into line, or by the lead.
        arrays = ("column",) if array == "line" else ("line", "column")
        turns = (f"{each}, {way} 90" for each in arrays for way in ("port", "starboard"))
        return (f"{array}, ahead full", *turns)

    def odds(self, code: str, verb: Verb, target: str) -> str:
        book, ship, enemy = self.view.book, *map(self.view.table.ships.__getitem__, (code, target))
        if verb is ATTACK:
            verb = means(ship, Order(code, (Clause(verb, target=target),)), enemy)
            return f"{verb.name}s: {self.odds(code, verb, target)}"
        if verb is RAM:
            harm = procedures.ram.odds(ram_inputs(ship, enemy, "amidships"), book)
            sinks = percent(harm.of(lambda damage: damage.ship == "sunk"))
            stops = percent(harm.of(lambda damage: damage.ship == "immobile"))
            return f"sinks her {sinks}, stops her {stops}"
        if verb is verbs.SWIPE:
            breaks = procedures.swipe.odds(procedures.Pass(), book).of(lambda each: each.hit)
            return f"breaks her oars {percent(breaks)}"
        if verb in (BOARD, GRAPPLE):
            wins = chances.wins_melee(book, ship.crew, enemy.crew, throw_inputs(ship, enemy).corvus)
            hooks = percent(chances.grapples(book, ship, enemy))
            return f"grapples {hooks}, takes her {percent(wins)} ({ship.crew} crew to {enemy.crew})"
        if verb is verbs.DROP_DOLPHIN:
            drop = alongside.dolphin.odds(Inputs(), book)
            return f"side by side, sinks her {percent(drop.of(lambda d: d.ship == 'sunk'))}"
        return self._shot(ship, verb, ship.range_to(enemy))

    def _shot(self, ship: Galley, verb: Verb, gap: float) -> str:
        """From where she is, or from as far off as the weapon reaches."""
        book, fire = self.view.book, verb in (verbs.FIRE_ARROWS, verbs.FIRE_SHOT)
        if verb in (FIRE, verbs.FIRE_ARROWS):
            gap = min(gap, book.missiles.range)
            odds = procedures.missiles.odds(
                procedures.Volley(crew=ship.crew, range=gap, fire=fire), book
            )
            hits, burns = odds.of(lambda shot: shot.hit), odds.of(lambda shot: shot.alight)
        elif verb.kind == verbs.ARTILLERY and ship.engine:
            gap = min(gap, book.artillery[ship.engine].range)
            aim = artillery.Aim(weapon=ship.engine, range=gap, fire=fire)
            strikes = artillery.artillery.odds(aim, book)
            hits, burns = strikes.of(lambda s: s.hit), strikes.of(lambda s: s.alight)
        else:
            return ""
        alight = f", sets her alight {percent(burns)}" if fire else ""
        return f"at range {number(as_told(gap), 2)}, hits {percent(hits)}{alight}"
