"""Units on campaign: experience is quality, and a beaten unit is shaken until it refits."""

from rules.campaign.campaign_service import CampaignService, Wear
from rules.games.trierarch.book import Book
from rules.games.trierarch.ship import Unit


class Units(CampaignService[Unit, Book]):
    gold_per_point = 4
    first_fleet = ("leviathans", *["rammers", "boarders"] * 3, "boats")

    def navies(self, book: Book) -> list[list[str]]:
        return [list(book.types)]

    def traits(self, wear: Wear, grade: int) -> dict[str, int | str]:
        return {"quality": grade - wear.lost.get("quality", 0)}

    def survey(self, ship: Unit, wear: Wear, grade: int, beaten: bool, book: Book) -> Wear:
        return Wear.of({"quality": 1}, 0.4) if beaten and ship.in_play else wear
