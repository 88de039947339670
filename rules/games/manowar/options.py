"""The options that a player may choose when making a battle."""

from typing import Literal

from rules.battle.bounds import BoundOptions
from rules.model import Frozen
from rules.sea.wind import CompassPoint


class Variants(Frozen):
    """The options that the rules consult during play."""

    activation: Literal["sides", "squadrons"] = "sides"
    admiral: Literal["attacking", "both"] = "attacking"
    criticals: Literal["house", "ironclad"] = "house"
    victory: Literal["wipeout", "honours"] = "wipeout"

    def chosen(self) -> list[str]:
        fields = Variants.model_fields.items()
        return [f"{n}={getattr(self, n)}" for n, f in fields if getattr(self, n) != f.default]


class WarOptions(Variants, BoundOptions):
    # Where it blows to as the battle opens.
    wind: CompassPoint = "north"

    def variants(self) -> Variants:
        return Variants.model_validate(self.model_dump(include=set(Variants.model_fields)))

    def tell(self) -> str:
        return ", ".join([super().tell(), f"wind to the {self.wind}", *self.chosen()])
