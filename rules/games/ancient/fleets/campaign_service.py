"""Carry a galley's lost crew and broken oars from one campaign battle to the next."""

from rules.campaign.campaign_service import CampaignService, Wear, crew_lost, drilled
from rules.games.ancient.book import Book
from rules.games.ancient.ship import Galley


class Galleys(CampaignService[Galley, Book]):
    gold_per_point = 2.5
    first_fleet = ("quadrireme", "trireme", "trireme", "trireme", "trireme", "bireme", "bireme")
    fitted = {
        "corvus ship": ("quinquereme", "corvus"),
        "artillery ship": ("quadrireme", "bolt-thrower"),
    }

    def navies(self, book: Book) -> dict[str, list[str]]:
        return {"": [name for name, kind in book.classes.items() if kind.crew]}

    def embark(self, ship: Galley, wear: Wear, grade: int, book: Book) -> None:
        ship.crew = drilled(ship.crew, grade) - wear.lost.get("crew", 0)
        ship.swiped = wear.lost.get("oars", 0)

    def survey(self, ship: Galley, wear: Wear, grade: int, beaten: bool, book: Book) -> Wear:
        full = book.classes[ship.kind].crew
        crew, oars = crew_lost(full, grade, ship.crew), min(ship.swiped, 1)
        return Wear.of({"crew": crew, "oars": oars}, 0.6 * crew / full + 0.4 * oars)
