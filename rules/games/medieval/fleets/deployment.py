"""Deploy a medieval fleet: round ships in the centre, long ships on the wings."""

from collections.abc import Sequence
from itertools import combinations

from rules.battle.deployment.deployer import (
    Body,
    Deployer,
    Ground,
    Lot,
    Spacing,
    in_ranks,
    shared_out,
)
from rules.battle.deployment.orders import placing
from rules.battle.display.outlook import Outlook
from rules.fleets.fleet import Listed
from rules.game import Side
from rules.games.medieval.book import Book
from rules.games.medieval.fleets.setup import MedievalOptions, set_sails
from rules.games.medieval.play.lashing import side_by_side
from rules.games.medieval.table import Sea
from rules.orders.order import Order, Verb
from rules.sea.geometry import turn_between, within
from rules.sea.wind import HEADINGS, off_downwind

LASHED = placing("lashed at", "deploys in a lashed line at {point}", "lashed", "lash at")
_FILES = 5
# Mostly long ships, which can seek a fight whatever the wind does.
_NAVIES = {
    "Norway": {"longship": 3, "knorr": 1},
    "Denmark": {"longship": 2, "cog": 1},
    "Byzantium": {"dromon": 3, "lateener": 1},
    "Genoa": {"galley": 2, "cog": 1},
}
# The most that a round ship is turned from the enemy to find the wind.
_BEARS_AWAY = 45


class MedievalDeployer(Deployer[Sea, Book]):
    rule = "1.7"
    points = 40
    spacing = Spacing(abreast=1.3, astern=1.2, apart=1.6)
    shoal = "shoal"
    lane = 2.5
    # Across the table, so that neither side is to windward.
    defaults = {"wind": "north"}
    verbs = (LASHED,)

    def ground(self, book: Book) -> Ground:
        return Ground(depth=11, frontage=22, flank=5, between=13)

    def navies(self, book: Book) -> dict[str, list[Lot]]:
        known = {kind for shares in _NAVIES.values() for kind in shares}
        added = dict.fromkeys((kind for kind in book.classes if kind not in known), 1)
        return {
            navy: [Lot.of(n, kind) for kind, n in (shares | added).items() if kind in book.classes]
            for navy, shares in _NAVIES.items()
        }

    def refits(self, ship: Listed, book: Book) -> list[Listed]:
        wanted = ("bardi", "artillery") if book.build(ship.kind).oared else ("castles", "tops")
        return [ship.but(fittings=(*ship.fittings, name)) for name in wanted]

    def draw_up(
        self, ships: Sequence[Listed], options: MedievalOptions, book: Book
    ) -> tuple[list[Listed], list[Body]]:
        places = sorted(range(len(ships)), key=lambda n: ships[n].rank != "flagship")
        long = [place for place in places if book.build(ships[place].kind).oared]
        round_ = [place for place in places if place not in long]
        wings = min(_FILES, max(1, -(-len(long) // 2))) if round_ else _FILES
        groups = [*shared_out(round_, _FILES), *shared_out(long, wings)]
        return list(ships), [in_ranks(group, _FILES) for group in groups]

    def heading(self, ship: Listed, facing: float, options: MedievalOptions, book: Book) -> float:
        wind = HEADINGS[options.wind]
        off = turn_between(wind, facing)
        if book.build(ship.kind).oared or not 0 < abs(off) - book.wind.arc <= _BEARS_AWAY:
            return facing
        return (wind + book.wind.arc * (1 if off > 0 else -1)) % 360

    def gap(self, verb: Verb) -> float:
        return 0.2 if verb is LASHED else super().gap(verb)

    def settle(self, table: Sea, book: Book, companies: Sequence[Order]) -> None:
        pairs = [*table.lashings]
        pairs += [p for o in companies if o.verb is LASHED for p in combinations(o.company, 2)]
        table.lashings = []
        for one, other in ((table.ships[a], table.ships[b]) for a, b in pairs):
            if side_by_side(one, other, book):
                table.lash(one, other)
        set_sails(table, book)

    def foresee(self, table: Sea, book: Book, side: Side, sight: Outlook) -> None:
        for ship in table.in_play(side):
            if table.lashed_to(ship):
                sight.expect(ship.code, "starts lashed")
            elif not ship.oared and not within(
                off_downwind(ship.pose.heading, table.wind), book.wind.arc
            ):
                sight.warn(ship.code, "cannot sail on that heading in this wind")
