"""Which of the optional rules a battle plays."""

from typing import Literal

from rules.battle.scenario import Options
from rules.dice.inputs import fields
from rules.orders.errors import Illegal
from rules.words import listed


class AncientOptions(Options):
    command: bool = False
    formations: bool = True
    artillery: bool = True
    dolphins: bool = False
    biological: bool = False
    sailing: bool = False
    # The first turn's wind.
    wind: Literal["roll", "calm", "north", "east", "south", "west"] = "roll"
    wind_changes: bool = False
    soldiers: bool = False
    towing: bool = True

    def tell(self) -> str:
        values = self.model_dump(by_alias=True)
        played = [name for name in fields(type(self)) if values[name] is True]
        return f"{super().tell()}, with {listed(played) or 'no optional rules'}"

    def require(self, option: str) -> None:
        if not getattr(self, option):
            raise Illegal(f"This battle is not played with the option “{option}”.")
