"""Word a fight as a short paragraph, with totals in place of single blows, and without dice.

As in an event's text, {A1} stands for a ship and {A} for a side.
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

from rules.battle.state import Table, View
from rules.battle.story.fights import Fight, causes, is_loss, is_shot, pair, ships_in, victim
from rules.events import Event, Weight
from rules.words import listed

_HOW = {"ram": "with her ram", "melee": "hand to hand"}
# The kinds of event that say why a prize was given up.
_RESISTANCE = {"melee", "board", "empty", "morale"}
_ROLLED = re.compile(r"(?:, needing \d+)?: \{dice\}\.(?: (She|Her|It|The|A|Nobody)\b)?")


class Detail(IntEnum):
    """How much of a fight is told. Even the least gives every loss and its cause."""

    TALLY = 0
    LOSSES = 1
    HARM = 2
    ALL = 3


class Totals(NamedTuple):
    """A way to tell several events as one."""

    # Events with the same key are told together. None is for one that this does not tell.
    key: Callable[[Event], Hashable | None]
    tell: Callable[[Sequence[Event]], str]


class Doom(NamedTuple):
    """A way to lose a ship, in the words of a fight's title."""

    does: str
    suffers: str


@dataclass(frozen=True)
class Storytelling:
    """What a game adds to the shared way of telling a turn."""

    totals: Sequence[Totals] = ()
    # By the kind of event, for ships that are lost without yet being sunk or taken.
    dooms: Mapping[str, Doom] = field(default_factory=dict)
    # What the coming turn's orders must allow for, given the step's public events.
    looming: Callable[[View[Any, Any], Sequence[Event]], list[str]] = lambda view, events: []


class Feat(NamedTuple):
    """Such as A1, "sinks", B2."""

    ship: str
    does: str
    victim: str


class Sentence(NamedTuple):
    text: str
    # The least detail at which it is told.
    detail: Detail


@dataclass(frozen=True)
class Paragraph:
    # A clause for each ship that was lost, such as "{A1} sinks {B2}". Empty if none was.
    title: Sequence[str]
    sentences: Sequence[Sentence]
    # The losses alone, each with its cause in a word.
    tally: Sequence[str]
    feats: Sequence[Feat]
    # The crew that each ship lost, in a fight that was only an exchange of shots.
    skirmish: Mapping[str, int]

    def text(self, detail: Detail) -> str:
        if detail is Detail.TALLY:
            return " ".join(self.tally)
        return " ".join(each.text for each in self.sentences if each.detail <= detail)


def paragraph(table: Table[Any], fight: Fight, style: Storytelling) -> Paragraph:
    news = fight.news
    losses = {n: causes(table, news, n) for n, event in enumerate(news) if is_loss(event)}
    needed = {n for loss, why in losses.items() for n in (loss, *why)}
    sentences, sunk = [], set[str]()
    for places, tell in _runs(table, news, style):
        events = [news[n] for n in places]
        if all(victim(event) in sunk and not is_loss(event) for event in events):
            continue
        text = tell(events)
        if all(event.target and event.ship in sunk and not is_loss(event) for event in events):
            # Fleets that move at once also strike at once.
            text = f"As she goes down, {text}" if text.startswith("{") else text
        why = {news[n].kind for n in losses.get(places[0], ())}
        if events[0].kind == "sunk" and not why:
            text = text.replace("} ", "}, doomed since an earlier turn, ", 1)
        if events[0].kind == "capture" and not why & _RESISTANCE:
            text += " Nobody was left to defend her."
        harm = Detail.HARM if any(e.weight >= Weight.HARM for e in events) else Detail.ALL
        sentences.append(Sentence(text, Detail.LOSSES if needed & set(places) else harm))
        sunk |= {victim(e) for e in events if e.outcome.get("ship") == "sunk"}
    title, tally, feats = _summaries(table, news, losses, style)
    skirmish = Counter[str]()
    for event in news if all(_crew_shot(e) and not is_loss(e) for e in news) else ():
        skirmish[victim(event)] += crew_lost([event])
    return Paragraph(title, sentences, tally, feats, +skirmish)


def headlines(view: View[Any, Any], events: Sequence[Event], style: Storytelling) -> list[Event]:
    """What matters for the next turn, or the result. A wind that has not changed is no news."""
    lines = []
    for event in events:
        calm = event.kind == "wind" and event.outcome.get("wind") == "steady"
        if event.weight == Weight.HEADLINE and not (calm and view.table.last_turn):
            tell = next((each.tell for each in style.totals if each.key(event) is not None), alone)
            lines.append(event.model_copy(update={"text": tell([event])}))
    looming = [] if view.table.result else style.looming(view, events)
    return [*lines, *(Event(kind="looming", text=text) for text in looming)]


def alone(events: Sequence[Event]) -> str:
    """An event's own words, less its dice."""
    text = _ROLLED.sub(lambda m: f": {m[1].lower()}" if m[1] else ".", events[0].text)
    # A headline's dice may be its news, as with PIPs.
    return text if events[0].weight == Weight.HEADLINE else re.sub(r":? \(?\{dice\}\)?", "", text)


def names(codes: Iterable[str | None]) -> str:
    return listed([f"{{{code}}}" for code in dict.fromkeys(codes)])


def totalled(
    table: Table[Any], events: Sequence[Event], style: Storytelling
) -> list[tuple[Event, str]]:
    """Sentences for any events, each with the first of the events that it tells."""
    runs = _runs(table, events, style)
    return [(events[places[0]], tell([events[n] for n in places])) for places, tell in runs]


def _runs(
    table: Table[Any], news: Sequence[Event], style: Storytelling
) -> list[tuple[list[int], Callable[[Sequence[Event]], str]]]:
    """The places of the events that make each sentence, with how to word them."""
    runs: list[tuple[list[int], Callable[[Sequence[Event]], str]]] = []
    growing: dict[Hashable, list[int]] = {}
    for n, event in enumerate(news):
        keys = ((each, each.key(event)) for each in (*style.totals, *_SHARED))
        totals, key = next(((t, k) for t, k in keys if k is not None), (None, None))
        if totals and not is_loss(event) and (totals, key) in growing:
            growing[totals, key].append(n)
            continue
        runs.append((places := [n], totals.tell if totals else alone))
        if not is_loss(event):
            growing[totals, key] = places
            continue
        # Nothing that comes after a ship's loss may be summed up with what came before.
        for each, earlier in list(growing.items()):
            if any(victim(event) in ships_in(table, news[m]) for m in earlier):
                del growing[each]
    return sorted(runs, key=lambda run: run[0][-1])


def _summaries(
    table: Table[Any], news: Sequence[Event], losses: Mapping[int, list[int]], style: Storytelling
) -> tuple[list[str], list[str], list[Feat]]:
    """The fight's title, its tally, and who brought about each loss."""
    title, tally, feats = [], [], []
    dooms = {n: doom for n in losses if (doom := _doom(table, news[n], style))}
    # A prize that is then scuttled was taken, and a ship that is emptied and then taken was too.
    last = sorted(dooms, key=lambda n: (news[n].kind == "capture", n))
    final = {victim(news[n]): n for n in last}
    for n in losses:
        code = victim(news[n])
        blow = _blow(table, code, [news[m] for m in (*losses[n], n)])
        if n not in final.values():
            tally += [] if code in final else [alone([news[m]]) for m in (*losses[n], n)]
            continue
        if blow:
            foe = blow.target if blow.ship == code else blow.ship
            title.append(f"{{{foe}}} {dooms[n].does} {{{code}}}")
            feats.append(Feat(foe or "", dooms[n].does, code))
            mark = blow.mark.kind if blow.mark else "melee" if blow.kind == "capture" else ""
            how = "by shooting" if is_shot(blow) else _HOW.get(mark, "")
            tally.append(f"{title[-1]} {how}".strip() + ".")
        else:
            title.append(f"{{{code}}} {dooms[n].suffers}")
            tally += [alone([news[m]]) for m in (*losses[n], n)]
    return title, tally, feats


def _doom(table: Table[Any], loss: Event, style: Storytelling) -> Doom | None:
    if loss.kind == "capture":
        return Doom("takes", "is taken")
    if loss.kind in style.dooms:
        return style.dooms[loss.kind]
    sunk = table.ships[victim(loss)].fate == "sunk" and loss.kind not in ("admiral", "flagship")
    return Doom("sinks", "sinks") if sunk else None


def _blow(table: Table[Any], code: str, events: Sequence[Event]) -> Event | None:
    """The last of these that passed between a ship and one of her enemies."""
    for event in reversed(events):
        parties = [table.ships[each] for each in pair(event) if each]
        if code in pair(event) and len({ship.side for ship in parties}) == 2:
            return event
    return None


def _crew_shot(event: Event) -> Hashable | None:
    only_crew = not any(event.outcome.get(each) for each in ("damage", "alight", "mast"))
    return event.target if event.kind == "shot" and only_crew else None


def crew_lost(events: Sequence[Event]) -> int:
    return sum(int(n) for event in events for n in re.findall(r"loses (\d+) crew", event.text))


def _tell_shots(events: Sequence[Event]) -> str:
    if len(events) == 1:
        return alone(events)
    shooters = {event.ship for event in events}
    lost = crew_lost(events)
    told = f"{names(e.ship for e in events)} {'shoot' if len(shooters) > 1 else 'shoots'}"
    harm = f"she loses {lost} crew" if lost else "nobody is left on her deck"
    return f"{told} at {{{events[0].target}}}: {harm}."


_SHARED = (
    Totals(_crew_shot, _tell_shots),
    Totals(lambda event: pair(event) if event.kind == "grapple" else None, alone),
)
