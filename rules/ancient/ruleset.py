"""The ancient game, as the referee and the posts see it."""

from collections.abc import Sequence

from rules.ancient import admiral, foresight, legality, procedures, sheet, verbs
from rules.ancient.book import Book
from rules.ancient.galley import AncientTurn, AncientView, Sea, launch
from rules.ancient.turn import play
from rules.battle.foresight import Foresight
from rules.battle.ruleset import Ruleset
from rules.battle.scenario import Options, Scenario
from rules.battle.scene import Figure
from rules.battle.state import Kept, State
from rules.dice.procedure import procedures_in
from rules.game import Side
from rules.orders.order import Order, Orders
from rules.words import number


class Ancient(Ruleset[Sea, Book]):
    name = "ancient"
    title = "Ancient galleys"
    version = 1
    unit = ("in", "inch", "inches")
    default_scenario = "first-blood"
    language = verbs.LANGUAGE
    gist = (
        "Both fleets move at once. Ram an enemy's side or stern to sink her, or grapple and board "
        "her for double points. A fleet breaks on losing more than half its points."
    )
    examples = verbs.EXAMPLES
    procedures = procedures_in(procedures)
    book_type = Book
    state_type = State[Sea]

    def muster(self, scenario: Scenario, options: Options, book: Book) -> State[Sea]:
        table = Sea(
            title=scenario.title,
            chart=scenario.chart,
            fleets=scenario.sides(),
            ships={code: launch(code, side, each, book) for code, side, each in scenario.entries()},
            limit=options.limit,
        )
        return self.state_type(table=table, kept=dict.fromkeys(table.fleets, Kept()))

    def vet(self, view: AncientView, order: Order) -> None:
        legality.vet(view, order)

    def play(self, turn: AncientTurn) -> None:
        play(turn)

    def foresee(self, view: AncientView, orders: Orders) -> Foresight:
        return foresight.foresee(view, orders)

    def admiral(self, view: AncientView, units: Sequence[str]) -> Orders:
        return admiral.command(view, units)

    def score(self, view: AncientView, side: Side) -> float:
        return view.book.scoring.score(view.table, side)

    def standing(self, view: AncientView, side: Side) -> str:
        scoring = view.book.scoring
        lost, most = scoring.lost(view.table, side), scoring.can_lose(view.table, side)
        return f"has lost {number(lost)} points, and breaks past {number(most)}"

    def figure(self, view: AncientView, code: str) -> Figure:
        return sheet.figure(view, view.table.ships[code])

    def condition(self, view: AncientView, code: str) -> str:
        return sheet.condition(view, view.table.ships[code])

    def sheet(self, view: AncientView, code: str) -> list[str]:
        return sheet.sheet(view, view.table.ships[code])


RULESET = Ancient()
