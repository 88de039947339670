"""The ancient game, as the referee and the posts see it."""

from collections.abc import Sequence

from rules.battle.display.outlook import Outlook
from rules.battle.display.scene import Figure, Scene
from rules.battle.ruleset import Ruleset
from rules.battle.scenario import Scenario
from rules.battle.state import State
from rules.dice.procedure import procedures_in
from rules.game import Side
from rules.games.ancient import legality, verbs
from rules.games.ancient.book import Book
from rules.games.ancient.captains import admiral
from rules.games.ancient.display import preview
from rules.games.ancient.display import ship_display as sheet
from rules.games.ancient.fleets.deployment import AncientDeployer
from rules.games.ancient.fleets.setup import muster
from rules.games.ancient.options import AncientOptions
from rules.games.ancient.play import (
    alongside,
    artillery,
    command,
    procedures,
    sailing,
    soldiers,
    wind,
)
from rules.games.ancient.ship import AncientTurn, AncientView, Sea
from rules.games.ancient.turn import open_turn, play
from rules.orders.budget import Budget
from rules.orders.errors import Illegal
from rules.orders.order import Order, Orders
from rules.words import counted, number


class Ancient(Ruleset[Sea, Book]):
    name = "ancient"
    title = "Ancient galleys"
    version = 3
    unit = ("in", "inch", "inches")
    default_scenario = "first-blood"
    language = verbs.LANGUAGE
    gist = (
        "Both fleets move at once. Ram an enemy's side or stern to sink her, or grapple and board "
        "her for double points. Cost the enemy over half his points to win."
    )
    examples = verbs.EXAMPLES
    procedures = procedures_in(procedures, command, artillery, alongside, wind, sailing, soldiers)
    book_type = Book
    state_type = State[Sea]
    options_type = AncientOptions
    deployer = AncientDeployer()

    def muster(self, scenario: Scenario, options: AncientOptions, book: Book) -> State[Sea]:
        return muster(scenario, options, book)

    def open_turn(self, turn: AncientTurn) -> None:
        open_turn(turn, lambda side: self.orders(turn.view(side)))

    def examples_in(self, view: AncientView) -> list[tuple[str, str]]:
        played = view.table.options.model_dump()
        played["artillery"] = any(ship.engine for ship in view.table.in_play())
        return [*self.examples, *(v for k, v in verbs.OPTIONAL_EXAMPLES.items() if played[k])]

    def dress(self, view: AncientView, scene: Scene) -> Scene:
        return sheet.dress(view, scene)

    def vet(self, view: AncientView, order: Order) -> None:
        legality.vet(view, order)

    def vet_company(self, view: AncientView, order: Order) -> dict[str, Illegal]:
        return legality.vet_company(view, order)

    def clashes(self, view: AncientView, orders: Orders, work: Budget) -> dict[Order, Illegal]:
        return legality.clashes(view, orders, work)

    def play(self, turn: AncientTurn) -> None:
        play(turn)

    def foresee(self, view: AncientView, orders: Orders) -> Outlook:
        return preview.foresee(view, orders)

    def admiral(self, view: AncientView, units: Sequence[str]) -> Orders:
        return admiral.command(view, units, self.orders(view))

    def score(self, view: AncientView, side: Side) -> float:
        return view.book.scoring.score(view.table, side)

    def standing(self, view: AncientView, side: Side) -> str:
        scoring = view.book.scoring
        lost, most = scoring.lost(view.table, side), scoring.can_lose(view.table, side)
        limit = f"is beaten if it loses more than {number(most, 3)}"
        return f"has lost {number(lost, 3)} points, and {limit}"

    def terms(self, view: AncientView) -> str:
        table, terms = view.table, view.book.scoring.terms(view.table)
        for side in table.fleets:
            ships = [s for s in table.ships.values() if s.side == side]
            if convoy := [ship for ship in ships if view.book.classes[ship.kind].hides]:
                home = f"{len(convoy) // 2 + 1} of {counted(len(convoy), 'cargo', 'cargoes')} home"
                terms += f", or as {{{side}}} bring {home}"
        return terms

    def figure(self, view: AncientView, code: str) -> Figure:
        return sheet.figure(view, view.table.ships[code])

    def condition(self, view: AncientView, code: str) -> str:
        return sheet.condition(view, view.table.ships[code])

    def sheet(self, view: AncientView, code: str) -> list[str]:
        return sheet.sheet(view, view.table.ships[code])


RULESET = Ancient()
