"""Totals for the turn's story: all the fire that a ship took, and a whole boarding action.

They are read from the events' words, which are all that a stored volley has.
"""

import re
from collections.abc import Hashable, Sequence

from rules.battle.story.fights import pair
from rules.battle.story.telling import Doom, Storytelling, Totals, alone, crew_lost, names
from rules.events import Event, Weight
from rules.games.manowar.display.ship_display import alarms
from rules.games.manowar.ship import WarView
from rules.words import counted, listed

_DAMAGED = re.compile(r"(?:: |, |→ )([\w '-]+?) (?:damaged|hit again)")
_HOLED = re.compile(r"Holed: (\d+ of \d+) waterline")
_BLAZE = re.compile(
    r"Fire in \{\w+\}'s ([\w '-]+): \{dice\}\. "
    r"It (?:goes out|spreads to her ([\w '-]+)(?:, damaging it)?)\."
)
_LEFT = re.compile(r"leaving (\d+) crew against (\d+)")


def _under_fire(event: Event) -> Hashable | None:
    if event.kind == "critical":
        return event.ship
    return event.target if event.kind in ("volley", "stone") else None


def _tell_fire(events: Sequence[Event]) -> str:
    volleys = [event for event in events if event.kind != "critical"]
    if not volleys:
        return " ".join(alone([event]) for event in events)
    firers = dict.fromkeys(event.ship for event in volleys)
    target = f"{{{volleys[0].target}}}"
    stray = all("is in the way" in event.text for event in volleys)
    verb = ("hit" if stray else "pound") + ("" if len(firers) > 1 else "s")
    places = dict.fromkeys(place for event in volleys for place in _DAMAGED.findall(event.text))
    harm = [f"damaging her {listed(list(places))}"] if places else []
    if not any(event.weight > Weight.MINOR for event in events):
        return f"{names(firers)} fires on {target}, to no effect."
    told = f"{names(firers)} {verb} {target}{' by mistake' if stray else ''}"
    after = [each for event in events if event.kind == "critical" and (each := _effect(event))]
    after = [each for each in after if not re.fullmatch(r"She loses \d+ crew\.", each)]
    if lost := crew_lost([e for e in events if re.search(r"\. She loses \d+ crew\.$", e.text)]):
        after.append(f"She loses {lost} crew.")
    holes = [found for event in events for found in _HOLED.findall(event.text)]
    after += [f"She is holed: {holes[-1]} waterline boxes gone."] if holes else []
    return " ".join([", ".join([told, *harm]) + ".", *dict.fromkeys(after)])


def _effect(critical: Event) -> str:
    """What a critical hit did, other than holing her."""
    opening, _, effect = critical.text.partition(": {dice}. ")
    place = opening.partition("'s ")[2]
    alight = f"Fire breaks out in her {place}"
    return "" if _HOLED.search(effect) else effect.replace("The location catches fire", alight)


def _plain_blaze(event: Event) -> Hashable | None:
    return event.ship if event.kind == "blaze" and _BLAZE.fullmatch(event.text) else None


def _tell_blazes(events: Sequence[Event]) -> str:
    blazes = [found for event in events for found in _BLAZE.findall(event.text)]
    spread = dict.fromkeys(to for _, to in blazes if to)
    out = [place for place, to in blazes if not to and place not in spread]
    told = [f"spreads to her {listed(list(spread))}"] if spread else []
    told += [f"goes out in her {listed(out)}"] if out else []
    return f"Fire aboard {{{events[0].ship}}} {', and '.join(told)}."


def _tell_boarding(rounds: Sequence[Event]) -> str:
    first, last = rounds[0], rounds[-1]
    ours, theirs = map(int, _LEFT.findall(last.text)[0])
    if last.ship != first.ship:
        ours, theirs = theirs, ours
    told = f"{{{first.ship}}} boards {{{first.target}}}"
    length = f" in {counted(len(rounds), 'round')}" if len(rounds) > 1 else ""
    if ours and not theirs:
        return f"{told}, and wins{length}."
    if theirs and not ours:
        return f"{told}, and is cut down{length}."
    return f"{told}, and the fight ends with {ours} crew against {theirs}."


def _tell_initiative(events: Sequence[Event]) -> str:
    return events[0].text.partition("{dice}. ")[2]


def _in_irons(view: WarView, events: Sequence[Event]) -> list[str]:
    shifts = (e.outcome.get("wind") != "steady" for e in events if e.kind == "initiative")
    stopped = [s.code for s in view.table.in_play() if "in irons" in alarms(view, s)]
    if not (stopped and any(shifts)):
        return []
    return [f"{names(stopped)} {'are' if stopped[1:] else 'is'} now head to wind."]


STORY = Storytelling(
    totals=(
        Totals(_under_fire, _tell_fire),
        Totals(_plain_blaze, _tell_blazes),
        Totals(lambda event: pair(event) if event.kind == "board" else None, _tell_boarding),
        Totals(lambda event: True if event.kind == "initiative" else None, _tell_initiative),
    ),
    dooms={"empty": Doom("clears the deck of", "has no crew left")},
    looming=_in_irons,
)
