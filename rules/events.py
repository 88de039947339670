"""What happened in a step. Reports and the map's marks are both made from these."""

from enum import IntEnum

from pydantic import JsonValue

from rules.battle.display.scene import Mark
from rules.dice.dice import Roll
from rules.model import Frozen


class Weight(IntEnum):
    """How much a player needs to hear of something."""

    # Only in the full report.
    DETAIL = 0
    MINOR = 1
    HARM = 2
    LOSS = 3
    # The new turn's wind or initiative, and the game's result: never left out of a post.
    HEADLINE = 4


class Event(Frozen):
    kind: str
    # Kept as worded, so a past report never changes. {A1} stands for a ship, {A} for a
    # side and {dice} for the rolls; nothing that a user typed is in it.
    text: str
    weight: Weight = Weight.DETAIL
    rule: str = ""
    ship: str | None = None
    target: str | None = None
    rolls: tuple[Roll, ...] = ()
    outcome: dict[str, JsonValue] = {}
    mark: Mark | None = None
    # The one side that may know of it, or None for everybody.
    audience: str | None = None

    def seen_by(self, side: str | None) -> bool:
        return self.audience in (None, side)
