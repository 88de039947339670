"""Deploy an ancient fleet in divisions, each small enough for one ship to command."""

from collections.abc import Sequence

from rules.battle.deployment.deployer import Body, Deployer, Ground, Lot, Spacing, in_ranks
from rules.battle.deployment.orders import COLUMN, LINE
from rules.battle.display.outlook import Outlook
from rules.fleets.fleet import Listed
from rules.game import Side
from rules.games.ancient.book import Book
from rules.games.ancient.options import AncientOptions
from rules.games.ancient.play.command import out_of_command
from rules.games.ancient.play.formations import array_of, dress, form
from rules.games.ancient.ship import Sea
from rules.orders.order import Order

# Up to this many stand in one line. More stand in divisions of two ranks.
_ONE_LINE = 9
_DIVISION = 10
# Each with the size of ship that it builds most of.
_NAVIES = {"Athens": 2, "Corinth": 2, "Rhodes": 2.5, "Carthage": 3, "Syracuse": 3.5, "Rome": 4}


class AncientDeployer(Deployer[Sea, Book]):
    rule = "1.6"
    points = 40
    # Near enough to make a line or a column at a word.
    spacing = Spacing(abreast=0.9, astern=0.6, apart=1.6)

    def ground(self, book: Book) -> Ground:
        return Ground(depth=10, frontage=24, flank=5, between=17)

    def navies(self, book: Book) -> dict[str, list[Lot]]:
        warships = {name: c for name, c in book.classes.items() if c.ram and c.crew and not c.mast}
        sizes = {name: each.size for name, each in (warships or book.classes).items()}
        return {
            navy: [Lot.of(1 / (1 + abs(size - liked)), name) for name, size in sizes.items()]
            for navy, liked in _NAVIES.items()
        }

    def refits(self, ship: Listed, book: Book) -> list[Listed]:
        always = (name for name, fitting in book.fittings.items() if not fitting.option)
        return [ship.but(fittings=(*ship.fittings, name)) for name in always]

    def needs(self, ships: Sequence[Listed], book: Book) -> dict[str, str]:
        needs: dict[str, str] = {}
        for ship in ships:
            fittings = (book.fitting_name(each) for each in ship.fittings)
            needs |= {o: f"a {name}" for name in fittings if (o := book.fittings[name].option)}
            if book.ship_class(ship.kind).mast == "fixed":
                needs["sailing"] = f"a {ship.kind}"
            if ship.traits.get("soldiers"):
                needs["soldiers"] = "a ship with hidden soldiers"
            if ship.rank == "command":
                needs["command"] = "a command ship"
        return needs

    def draw_up(
        self, ships: Sequence[Listed], options: AncientOptions, book: Book
    ) -> tuple[list[Listed], list[Body]]:
        # A cargo wins a convoy by leaving the table (14.9), which here would be on turn 1.
        fleet = [s.but(fittings=tuple(f for f in s.fittings if f != "cargo")) for s in ships]

        def seniority(place: int) -> tuple[bool, bool, int]:
            rank = fleet[place].rank
            return rank != "flagship", rank is None, -book.classes[fleet[place].kind].crew

        places = sorted(range(len(fleet)), key=seniority)
        per = book.command.ships_per_command
        commands = len(fleet) // per if len(fleet) > per else 0
        count = commands + 1 if options.command else -(-len(fleet) // _DIVISION)
        if options.command:
            for place in places[1:count]:
                fleet[place] = fleet[place].but(rank="command")
        leaders, rest = places[:count], sorted(places[count:])
        cuts = [-(-len(rest) * n // count) for n in range(count + 1)]
        divisions = [[leader, *rest[cuts[n] : cuts[n + 1]]] for n, leader in enumerate(leaders)]
        files = _ONE_LINE if len(fleet) <= _ONE_LINE else _DIVISION // 2
        return fleet, [in_ranks(division, files) for division in divisions]

    def settle(self, table: Sea, book: Book, companies: Sequence[Order]) -> None:
        for order in companies if table.options.formations else ():
            ships = [table.ships[code] for code in order.company]
            if order.verb in (LINE, COLUMN) and (array := array_of(ships, book.formation.gap)):
                form(table, array, ships)
        dress(table, book)

    def foresee(self, table: Sea, book: Book, side: Side, sight: Outlook) -> None:
        for ship in table.in_play(side):
            if out_of_command(table, ship, book):
                sight.warn(ship.code, "will start out of command")
            if formation := table.formation_of(ship):
                sight.expect(ship.code, f"starts in {formation.array}")
