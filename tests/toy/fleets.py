"""Setting boats on the table, what they cost, and how a fleet is drawn up."""

from rules.battle.deployment.deployer import Deployer, Ground, Lot, Spacing, in_ranks
from rules.battle.display.card import Panel
from rules.battle.state import SideSecrets, State
from rules.fleets.fleet_rules import FleetRules
from rules.words import choose, counted
from tests.toy.display import SILHOUETTE
from tests.toy.state import Boat, Pond


def launch(code, side, entry, book):
    name = choose("class", entry.kind, {name: name for name in book.classes})
    kind = book.classes[name]
    return Boat(
        code=code,
        name=entry.name,
        side=side,
        kind=name,
        hull=kind.hull,
        points=kind.points,
        pose=entry.pose,
    )


def muster(scenario, options, book):
    table = Pond(
        title=scenario.title,
        chart=scenario.chart,
        fleets=scenario.sides(),
        ships={code: launch(code, side, entry, book) for code, side, entry in scenario.entries()},
        limit=options.limit,
    )
    return State[Pond](table=table, kept=dict.fromkeys(table.fleets, SideSecrets()))


class PuntFleetRules(FleetRules):
    game = "punts"
    example = "2 punts; barge"

    @property
    def classes(self):
        return {name: kind.points for name, kind in self.book.classes.items()}

    def hull(self, kind):
        return self.book.classes[kind].hull

    def silhouette(self, kind):
        return SILHOUETTE

    def launch(self, ship, code="A1", side="A"):
        return launch(code, side, ship.entry(), self.book)

    def names(self, kind):
        return ("Grebe", "Teal", "Roach", "Tench")

    def role(self, kind):
        return "a river boat"

    def facts(self, ship):
        return {"Move": counted(self.book.classes[ship.kind].speed, "yard")}

    def panels(self, ship):
        return (Panel(name="planks", row=0, column=0, boxes=self.book.classes[ship.kind].planks),)

    def standing(self, kind):
        return "These figures are our own."


class PuntDeployer(Deployer):
    rule = "1.1"
    spacing = Spacing(abreast=1, astern=1, apart=2)
    points = 6

    def ground(self, book):
        return Ground(depth=6, frontage=14, flank=2, between=12)

    def navies(self, book):
        return {"Villagers": [Lot.of(1 / len(book.classes), kind) for kind in book.classes]}

    def draw_up(self, ships, options, book):
        return list(ships), [in_ranks(range(len(ships)), files=6)]
