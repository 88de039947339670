"""For the turn's story: a combat's two totals, without their working."""

import re
from collections.abc import Sequence

from rules.battle.story.telling import Storytelling, Totals
from rules.events import Event

_SCORES = re.compile(r": \*\*(\S+)\*\* \(.*?\) to \*\*(\S+)\*\* \(.*?\)")


def _tell_combat(events: Sequence[Event]) -> str:
    return " ".join(_SCORES.sub(r", \1 to \2", event.text) for event in events)


STORY = Storytelling(
    totals=(Totals(lambda event: id(event) if event.kind == "combat" else None, _tell_combat),)
)
