"""A battle's options, and setting a scenario's fleets on the table."""

from rules.battle.bounds import BoundOptions
from rules.battle.scenario import Scenario
from rules.battle.state import SideSecrets, State
from rules.errors import Refusal
from rules.games.trierarch.book import Book
from rules.games.trierarch.ship import Sea, launch


class TrierarchOptions(BoundOptions):
    support_dies: bool = True

    def tell(self) -> str:
        return super().tell() if self.support_dies else f"{super().tell()}, rear support survives"


def muster(scenario: Scenario, options: TrierarchOptions, book: Book) -> State[Sea]:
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
    return State[Sea](table=table, kept=dict.fromkeys(table.fleets, SideSecrets()))
