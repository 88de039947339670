"""For the turn's story: two ships that ram each other bow to bow are one sentence."""

from collections.abc import Hashable, Sequence

from rules.battle.story.fights import pair
from rules.battle.story.telling import Storytelling, Totals, alone, names
from rules.events import Event, Weight


def _head_on(event: Event) -> Hashable | None:
    return pair(event) if event.kind == "ram" and "bow to bow" in event.text else None


def _tell_head_on(rams: Sequence[Event]) -> str:
    if len(rams) == 1:
        return alone(rams)
    stopped = [ram.target for ram in rams if ram.weight > Weight.MINOR]
    result = f"{names(stopped)} is immobile next turn" if stopped else "both hulls hold"
    result = "both are immobile next turn" if stopped[1:] else result
    return f"{names(ram.ship for ram in rams)} meet bow to bow, and {result}."


STORY = Storytelling(totals=(Totals(_head_on, _tell_head_on),))
