"""What a game adds to a campaign: its navies, and how its ships carry damage and experience."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic

from rules.battle.state import BookT, ShipT
from rules.catalogue import rulesets
from rules.errors import Refusal
from rules.model import Frozen


class Wear(Frozen):
    """The damage that a ship keeps between battles."""

    # What she has lost, in her own game's terms.
    lost: dict[str, int] = {}
    # How much of her that is, which sets the cost of repair.
    percent: int = 0

    @classmethod
    def of(cls, lost: Mapping[str, int], share: float) -> "Wear":
        kept = {what: amount for what, amount in lost.items() if amount > 0}
        return cls(lost=kept, percent=min(max(round(100 * share), 1), 100) if kept else 0)


class CampaignService(ABC, Generic[ShipT, BookT]):
    """A game that can be played as a campaign names one of these in its definition."""

    gold_per_point: float
    # The odds, by strength, at which the stronger side nearly always wins.
    lopsided: float = 2
    # A first fleet takes those of these that its navy has, in turn, while the gold lasts.
    first_fleet: Sequence[str]
    # Designs with fittings: each a class, and then what she carries.
    fitted: Mapping[str, tuple[str, ...]] = {}

    @abstractmethod
    def navies(self, book: BookT) -> dict[str, list[str]]:
        """The classes that each race may build. A game with no races has one, called ""."""

    def realm(self, race: str) -> str:
        """What a faction of this race is called, unless its player names it."""
        return f"{race} Fleet"

    def gold(self, points: float) -> int:
        return max(1, round(points * self.gold_per_point))

    def traits(self, bought: Mapping[str, int], wear: Wear, grade: int) -> dict[str, int | str]:
        """What she was bought with, and what of her past a fleet list can say."""
        return dict(bought)

    def embark(self, ship: ShipT, wear: Wear, grade: int, book: BookT) -> None:
        """Put the rest of her past into a ship that has just been set on the table."""

    @abstractmethod
    def survey(self, ship: ShipT, wear: Wear, grade: int, beaten: bool, book: BookT) -> Wear | None:
        """Her damage as a battle ends, after jury repairs. None if she cannot be saved."""


def service_of(ruleset: str) -> CampaignService[Any, Any]:
    """The game's campaign rules, or a refusal if it has none."""
    game = rulesets()[ruleset]
    if game.campaign_service is None:
        raise Refusal(f"{game.title} has no campaign rules. It can be played with /battle new.")
    return game.campaign_service


def drilled(crew: int, grade: int) -> int:
    """A crew's strength with experience: a tenth more fighting men for each grade."""
    return crew + (crew * grade + 5) // 10


def crew_lost(crew: int, grade: int, left: int) -> int:
    """The men that a ship is short of. A quarter of her crew always recovers."""
    return max(0, min(drilled(crew, grade) - left, crew * 3 // 4))
