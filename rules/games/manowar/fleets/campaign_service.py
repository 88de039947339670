"""Warships on campaign: they keep their lost boxes and crew, and experience earns cards."""

from rules.campaign.campaign_service import CampaignService, Wear
from rules.games.manowar.book import Book
from rules.games.manowar.ship import Warship

# The card that each grade adds is the book's first with this perk.
_PERKS = ("rerolls", "boarding")
_REALMS = {
    "Empire": "The Empire",
    "Bretonnia": "Bretonnia",
    "Dwarf": "Dwarf Hold",
    "Orc": "Orc Horde",
    "High Elf": "High Elf Realm",
    "Dark Elf": "Dark Elf Host",
}


class Warships(CampaignService[Warship, Book]):
    gold_per_point = 0.12
    first_fleet = (
        *("greatship", "galleon", "ironclad", "hulk", "eagleship", "black ark"),
        *("dragonship", "death fortress"),
        *("wolfship", "corsair", "bigchukka", "monitor") * 2,
        *("wargalley", "buccaneer", "drillakilla", "monitor", "hawkship", "doomreaver") * 4,
        *("bigchukka", "drillakilla", "monitor"),
        "monitor",
    )

    def navies(self, book: Book) -> dict[str, list[str]]:
        races: dict[str, list[str]] = {}
        for name, template in book.classes.items():
            races.setdefault(template.race, []).append(name)
        return races

    def realm(self, race: str) -> str:
        return _REALMS.get(race) or super().realm(race)

    def embark(self, ship: Warship, wear: Wear, grade: int, book: Book) -> None:
        ship.damage = tuple(wear.lost.get(each.name, 0) for each in ship.template(book).locations)
        ship.holes = wear.lost.get("waterline", 0)
        ship.crew -= wear.lost.get("crew", 0)
        kinds = {card.kind for card in book.cards.values()}
        for perk in _PERKS[:grade]:
            card = next((name for name, each in book.cards.items() if getattr(each, perk)), None)
            if card and card not in ship.cards and len(ship.cards) + ship.cards_due < len(kinds):
                ship.cards += (card,)

    def survey(
        self, ship: Warship, wear: Wear, grade: int, beaten: bool, book: Book
    ) -> Wear | None:
        if ship.works.sinks_on is not None:
            return None
        template = ship.template(book)
        # A jury rig gives back one box of whatever she moves by.
        lost = {
            each.name: min(boxes, each.boxes - bool(each.drive or each.disables in template.drives))
            for each, boxes in zip(template.locations, ship.damage, strict=True)
        }
        lost["waterline"] = min(ship.holes, template.waterline.boxes - 1)
        lost["crew"] = max(0, template.crew - max(ship.crew, 1))
        whole = sum(each.boxes for each in template.locations) + template.waterline.boxes
        return Wear.of(lost, sum(lost.values()) / (whole + template.crew))
