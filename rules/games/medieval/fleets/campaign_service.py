"""Carry a ship's lost crew and hull damage from one campaign battle to the next."""

from rules.campaign.campaign_service import CampaignService, Wear, crew_lost, drilled
from rules.games.medieval.book import SECTORS, Book
from rules.games.medieval.ship import Vessel


class Vessels(CampaignService[Vessel, Book]):
    gold_per_point = 2.25
    first_fleet = ("cog", "longship", "longship", "longship", "longship", "longship")
    fitted = {
        "ironbeard": ("longship", "bardi"),
        "castled cog": ("cog", "castles", "tops"),
        "fire dromon": ("dromon", "siphon"),
    }

    def navies(self, book: Book) -> dict[str, list[str]]:
        return {"": list(book.classes)}

    def embark(self, ship: Vessel, wear: Wear, grade: int, book: Book) -> None:
        crew = book.build(ship.kind).crew
        ship.complement += drilled(crew, grade) - crew
        ship.crew = ship.complement - wear.lost.get("crew", 0)
        ship.lost = {sector: wear.lost[sector] for sector in SECTORS if sector in wear.lost}

    def survey(self, ship: Vessel, wear: Wear, grade: int, beaten: bool, book: Book) -> Wear | None:
        if ship.doomed:
            return None
        full, whole = book.build(ship.kind).crew, book.damage.sector
        # A flagship carries men beyond her class's crew.
        extra = ship.complement - drilled(full, grade)
        crew = crew_lost(full, grade, ship.crew - extra)
        sectors: dict[str, int] = {each: min(ship.damage(each), whole - 1) for each in SECTORS}
        timber = sum(sectors.values()) / (whole * len(SECTORS))
        return Wear.of({"crew": crew, **sectors}, 0.4 * crew / full + timber)
