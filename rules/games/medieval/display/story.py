"""For the turn's story: both sides of a melee in one sentence, and how a ship is doomed."""

import re
from collections.abc import Sequence

from rules.battle.story.fights import pair
from rules.battle.story.telling import Doom, Storytelling, Totals
from rules.events import Event
from rules.words import listed

_FALLEN = re.compile(r"(\{\w+\}) loses (\d+|no) crew (\(\d+ left\))")


def _tell_melee(events: Sequence[Event]) -> str:
    fallen = _FALLEN.findall(" ".join(event.text for event in events))
    losses = [f"{ship} loses {'none' if n == 'no' else n} {left}" for ship, n, left in fallen]
    if len(events) > 1:
        return f"Hand to hand: {listed(losses)}."
    (event,) = events
    return f"{event.text.partition(': {dice}')[0]}, who loses {fallen[0][1]} crew {fallen[0][2]}."


STORY = Storytelling(
    totals=(Totals(lambda event: pair(event) if event.kind == "melee" else None, _tell_melee),),
    dooms={"holed": Doom("holes", "is holed"), "burn": Doom("sets fire to", "is ablaze")},
)
