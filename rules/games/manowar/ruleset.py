"""Man O' War, as the referee and the posts see it."""

from collections.abc import Sequence

from rules.battle.bounds import BoundRuleset
from rules.battle.display.card import Card
from rules.battle.display.outlook import Outlook
from rules.battle.display.scene import Figure, Scene
from rules.battle.scenario import Scenario
from rules.battle.state import SideSecrets, State
from rules.dice.procedure import procedures_in
from rules.game import Side
from rules.games.manowar import legality, verbs
from rules.games.manowar.book import Book
from rules.games.manowar.captains import admiral
from rules.games.manowar.display import card, preview
from rules.games.manowar.display import ship_display as sheet
from rules.games.manowar.fleets.deployment import WarDeployer
from rules.games.manowar.fleets.setup import muster
from rules.games.manowar.options import WarOptions
from rules.games.manowar.play import honours, lasting_orders, procedures, salvos
from rules.games.manowar.play.end_phase import end_phase
from rules.games.manowar.ship import Sea, WarTurn, WarView
from rules.games.manowar.turn import deal_cards, play_bound, roll_initiative
from rules.orders.order import Order, Orders
from rules.words import number


class ManOWar(BoundRuleset[Sea, Book]):
    name = "manowar"
    title = "Man O' War"
    version = 3
    unit = ("in", "inch", "inches")
    default_scenario = "toll-of-the-narrows"
    language = verbs.LANGUAGE
    gist = (
        "The side with the initiative moves, fires and boards, and then the other does. Keep "
        "each squadron within 6 inches of its flagship, and sailing ships out of the wind's eye. "
        "Win by sinking or taking ships for their honours: each post says how many it takes."
    )
    examples = verbs.EXAMPLES
    procedures = procedures_in(procedures, salvos)
    book_type = Book
    state_type = State[Sea]
    options_type = WarOptions
    deployer = WarDeployer()

    def muster(self, scenario: Scenario, options: WarOptions, book: Book) -> State[Sea]:
        table = muster(scenario, options, book)
        return self.state_type(table=table, kept=dict.fromkeys(table.fleets, SideSecrets()))

    def orders(self, view: WarView, *texts: str) -> Orders:
        return lasting_orders.superseded(super().orders(view, *texts))

    def vet(self, view: WarView, order: Order) -> None:
        legality.vet(view, order)

    def open_turn(self, turn: WarTurn) -> None:
        deal_cards(turn)
        roll_initiative(turn)

    def play_bound(self, turn: WarTurn, side: Side) -> None:
        play_bound(turn, side)
        honours.judge_wipeout(turn)

    def end_turn(self, turn: WarTurn) -> None:
        end_phase(turn)
        honours.judge(turn)

    def end_step(self, turn: WarTurn) -> None:
        lasting_orders.carry_over(turn)

    def foresee(self, view: WarView, orders: Orders) -> Outlook:
        return preview.foresee(view, orders)

    def admiral(self, view: WarView, units: Sequence[str]) -> Orders:
        return admiral.command(view, units)

    def score(self, view: WarView, side: Side) -> float:
        return honours.won(view.table, view.book, side)

    def standing(self, view: WarView, side: Side) -> str:
        table, book = view.table, view.book
        lost, whole = honours.given_up(table, book, side), honours.at_stake(table, book, side)
        told = f"has lost {number(lost)} of its {number(whole)} honours"
        if table.variants.victory == "honours":
            told += f", and is beaten on losing {number(honours.beaten_at(table, book, side), 3)}"
        return told

    def terms(self, view: WarView) -> str:
        return honours.terms(view.table, view.book)

    def figure(self, view: WarView, code: str) -> Figure:
        return sheet.figure(view, view.table.ships[code])

    def condition(self, view: WarView, code: str) -> str:
        return sheet.condition(view, view.table.ships[code])

    def sheet(self, view: WarView, code: str) -> list[str]:
        return sheet.sheet(view, view.table.ships[code])

    def card(self, view: WarView, code: str) -> Card:
        return card.card(view, view.table.ships[code])

    def dress(self, view: WarView, scene: Scene) -> Scene:
        return scene.model_copy(update={"wind": view.table.wind, "score_unit": "honours"})


RULESET = ManOWar()
