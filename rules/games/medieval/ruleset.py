"""The medieval game, as the referee and the posts see it."""

from collections.abc import Sequence

from rules.battle.display.card import Card
from rules.battle.display.outlook import Outlook
from rules.battle.display.scene import Figure, Scene
from rules.battle.ruleset import Ruleset
from rules.battle.scenario import Scenario
from rules.battle.state import SideSecrets, State
from rules.dice.procedure import procedures_in
from rules.game import Side
from rules.games.medieval import legality, verbs
from rules.games.medieval.book import Book
from rules.games.medieval.captains import admiral
from rules.games.medieval.display import card, preview
from rules.games.medieval.display import ship_display as sheet
from rules.games.medieval.fleets.deployment import MedievalDeployer
from rules.games.medieval.fleets.setup import MedievalOptions, lay_table
from rules.games.medieval.play.procedures import boarding, fire, hull, missiles, water
from rules.games.medieval.play.victory import reckoned
from rules.games.medieval.play.weather import roll_wind
from rules.games.medieval.table import MedievalTurn, MedievalView, Sea
from rules.games.medieval.turn import play
from rules.orders.order import Order, Orders
from rules.words import number


class Medieval(Ruleset[Sea, Book]):
    name = "medieval"
    title = "Medieval longships and cogs"
    version = 3
    unit = ("in", "inch", "inches")
    default_scenario = "svolder"
    language = verbs.LANGUAGE
    gist = (
        "Both fleets move at once. Long ships row anywhere; round ships sail only within 60° of "
        "the wind. Crews fight wherever hulls touch, and a prize scores double. Cost the enemy "
        "over half his points to win."
    )
    examples = verbs.EXAMPLES
    procedures = procedures_in(water, hull, missiles, fire, boarding)
    book_type = Book
    state_type = State[Sea]
    options_type = MedievalOptions
    deployer = MedievalDeployer()

    def muster(self, scenario: Scenario, options: MedievalOptions, book: Book) -> State[Sea]:
        table = lay_table(scenario, options, book)
        kept = dict.fromkeys(table.fleets, SideSecrets())
        return self.state_type(table=table, kept=kept, uncharted=scenario.uncharted)

    def open_turn(self, turn: MedievalTurn) -> None:
        roll_wind(turn)

    def vet(self, view: MedievalView, order: Order) -> None:
        legality.vet(view, order)

    def play(self, turn: MedievalTurn) -> None:
        play(turn)

    def foresee(self, view: MedievalView, orders: Orders) -> Outlook:
        return preview.foresee(view, orders)

    def admiral(self, view: MedievalView, units: Sequence[str]) -> Orders:
        return admiral.command(view, units)

    def score(self, view: MedievalView, side: Side) -> float:
        return view.book.scoring.score(reckoned(view.table), side)

    def standing(self, view: MedievalView, side: Side) -> str:
        scoring, table = view.book.scoring, reckoned(view.table)
        lost, most = scoring.lost(table, side), scoring.can_lose(table, side)
        leaderless = "its admiral and " * (side in table.leaderless)
        limit = f"is beaten if it loses more than {number(most, 3)}"
        return f"has lost {leaderless}{number(lost, 3)} points, and {limit}"

    def terms(self, view: MedievalView) -> str:
        return view.book.scoring.terms(reckoned(view.table))

    def figure(self, view: MedievalView, code: str) -> Figure:
        return sheet.figure(view, view.table.ships[code])

    def dress(self, view: MedievalView, scene: Scene) -> Scene:
        return sheet.dress(view, scene)

    def condition(self, view: MedievalView, code: str) -> str:
        return sheet.condition(view, view.table.ships[code])

    def sheet(self, view: MedievalView, code: str) -> list[str]:
        return sheet.sheet(view, view.table.ships[code])

    def card(self, view: MedievalView, code: str) -> Card:
        return card.card(view, view.table.ships[code])


RULESET = Medieval()
