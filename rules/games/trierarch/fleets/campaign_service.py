"""Units on campaign: experience is quality, and a beaten unit is shaken until it refits."""

from collections.abc import Mapping

from rules.campaign.campaign_service import CampaignService, Wear
from rules.games.trierarch.book import Book
from rules.games.trierarch.ship import MOST_GRADES, Unit


class Units(CampaignService[Unit, Book]):
    gold_per_point = 4
    # Any fleet can break with the loss of its flagship, so numbers tell less.
    lopsided = 6
    first_fleet = ("leviathans", *["rammers", "boarders"] * 3, "boats")

    def navies(self, book: Book) -> dict[str, list[str]]:
        return {"": list(book.types)}

    def traits(self, bought: Mapping[str, int], wear: Wear, grade: int) -> dict[str, int | str]:
        quality = min(bought.get("quality", 0) + grade, MOST_GRADES) - wear.lost.get("quality", 0)
        return {"quality": max(quality, -MOST_GRADES)}

    def survey(self, ship: Unit, wear: Wear, grade: int, beaten: bool, book: Book) -> Wear:
        return Wear.of({"quality": 1}, 0.4) if beaten and ship.in_play else wear
