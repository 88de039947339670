"""Trierarch, as the referee and the posts see it."""

from collections.abc import Sequence

from rules.battle.bounds import BoundOptions, BoundRuleset
from rules.battle.display.outlook import Outlook
from rules.battle.display.scene import Figure
from rules.battle.scenario import Scenario
from rules.battle.state import SideSecrets, State
from rules.dice.procedure import procedures_in
from rules.errors import Refusal
from rules.game import Side
from rules.games.trierarch import legality, verbs
from rules.games.trierarch import turn as sequence
from rules.games.trierarch.book import Book
from rules.games.trierarch.captains import admiral
from rules.games.trierarch.display import preview
from rules.games.trierarch.display import ship_display as sheet
from rules.games.trierarch.fleets.deployment import TrierarchDeployer
from rules.games.trierarch.play import procedures
from rules.games.trierarch.play.command import roll_for_command
from rules.games.trierarch.ship import Sea, SeaTurn, SeaView, launch
from rules.orders.errors import Illegal
from rules.orders.order import Order, Orders
from rules.words import counted, number


class TrierarchOptions(BoundOptions):
    support_dies: bool = True

    def tell(self) -> str:
        return super().tell() + ", rear support survives" * (not self.support_dies)


class Trierarch(BoundRuleset[Sea, Book]):
    name = "trierarch"
    title = "Trierarch"
    version = 2
    unit = ("SL", "SL", "SL")
    default_scenario = "chios"
    language = verbs.LANGUAGE
    gist = (
        "A die gives you 1 to 6 PIPs a turn. Each moves one unit or one touching group, and "
        "whatever moved forward runs on until you spend a PIP on it. Distances are in ship "
        "lengths (SL). Units in contact fight. To win, sink more than you lose, including the "
        "enemy's flagship or a third of his units."
    )
    examples = verbs.EXAMPLES
    procedures = procedures_in(procedures)
    book_type = Book
    state_type = State[Sea]
    options_type = TrierarchOptions
    deployer = TrierarchDeployer()

    def muster(self, scenario: Scenario, options: TrierarchOptions, book: Book) -> State[Sea]:
        table = Sea(
            title=scenario.title,
            chart=scenario.chart,
            fleets=scenario.sides(),
            ships={code: launch(code, side, each, book) for code, side, each in scenario.entries()},
            limit=options.limit,
            alternating=options.turns == "alternating",
            support_dies=options.support_dies,
        )
        for side, fleet in table.fleets.items():
            if [unit.rank for unit in table.in_play(side) if unit.rank] != ["flagship"]:
                raise Refusal(f"{fleet.name} needs exactly one flagship.")
        return self.state_type(table=table, kept=dict.fromkeys(table.fleets, SideSecrets()))

    def forces(self, table: Sea, side: Side) -> str:
        return sheet.forces(table, side)

    def open_turn(self, turn: SeaTurn) -> None:
        roll_for_command(turn)

    def vet(self, view: SeaView, order: Order) -> None:
        legality.vet(view, order)

    def vet_company(self, view: SeaView, order: Order) -> dict[str, Illegal]:
        return legality.vet_company(view, order)

    def play_bound(self, turn: SeaTurn, side: Side) -> None:
        sequence.play_bound(turn, side)

    def end_turn(self, turn: SeaTurn) -> None:
        sequence.judge(turn)

    def end_step(self, turn: SeaTurn) -> None:
        sequence.end_step(turn)

    def foresee(self, view: SeaView, orders: Orders) -> Outlook:
        return preview.foresee(view, orders)

    def admiral(self, view: SeaView, units: Sequence[str]) -> Orders:
        return admiral.command(view, units)

    def score(self, view: SeaView, side: Side) -> float:
        return view.book.scoring.score(view.table, side)

    def standing(self, view: SeaView, side: Side) -> str:
        table, scoring = view.table, view.book.scoring
        lost, most = counted(scoring.lost(table, side), "unit"), scoring.can_lose(table, side)
        if not table.flagship(side):
            return f"has lost {lost} and its flag, and breaks once it has lost more than the enemy"
        return f"has lost {lost}, and can break at {number(most)}"

    def terms(self, view: SeaView) -> str:
        return view.book.scoring.terms(view.table)

    def figure(self, view: SeaView, code: str) -> Figure:
        return sheet.figure(view, view.table.ships[code])

    def condition(self, view: SeaView, code: str) -> str:
        return sheet.condition(view, view.table.ships[code])

    def sheet(self, view: SeaView, code: str) -> list[str]:
        return sheet.sheet(view, view.table.ships[code])


RULESET = Trierarch()
