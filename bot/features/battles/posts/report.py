"""Word a step's events one by one: the full report, and the news of a step that is no turn."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from bot.posts.markup import bold, length
from rules.battle.state import Table
from rules.battle.story.fights import fights_of, is_move
from rules.dice.dice import Roll
from rules.events import Event, Weight
from rules.words import counted, listed

_MOST_NOTICES = 8
# Unicode has circled numbers in one run up to this.
_CIRCLED = 20
# What a die was for, where the sentence goes on to say so: "5 (PIPs) PIPs".
_SAID_TWICE = re.compile(r" \((\w+?)s?\)(?= \1s?\b)")


def ship_name(table: Table[Any], code: str) -> str:
    return bold(f"{code} {table.ships[code].name}")


def side_name(table: Table[Any], side: str) -> str:
    return bold(f"{table.fleets[side].name} ({side})")


def tell(table: Table[Any], event: Event, dice: Callable[[Roll], str] = Roll.sum) -> str:
    def fill(match: re.Match[str]) -> str:
        name = match[1]
        if name == "dice":
            return "; ".join(f"🎲{dice(roll)}" for roll in event.rolls)
        return ship_name(table, name) if name in table.ships else side_name(table, name)

    return re.sub(r"\{(\w+)\}", fill, event.text)


def fight_number(number: int) -> str:
    return chr(ord("①") + number - 1) if number <= _CIRCLED else f"({number})"


def notices(table: Table[Any], events: Sequence[Event], room: int) -> list[str]:
    """The news of an opening, a deployment or a correction, in at most `room` characters."""
    news = [event for event in events if Weight.DETAIL < event.weight < Weight.HEADLINE]
    lines: list[str] = []
    for event in sorted(news, key=lambda event: -event.weight)[:_MOST_NOTICES]:
        line = f"- {tell(table, event)}"
        if length("\n".join([*lines, line])) > room - 50:
            break
        lines.append(line)
    if left := len(news) - len(lines):
        lines.append(f"-# {counted(left, 'more line')} in the full report")
    return lines


def by_fight(table: Table[Any], events: Sequence[Event]) -> tuple[list[str], list[str]]:
    """A step's full report: each fight and then everything else, and apart from those its moves."""
    fights = fights_of(table, events)
    lines, placed = [], {id(event) for fight in fights for event in fight.events}
    for fight in fights:
        lines += [bold(f"{fight_number(fight.number)} {listed(fight.ships)}")]
        lines += in_full(table, fight.events)
    rest = [event for event in events if id(event) not in placed]
    if others := in_full(table, [event for event in rest if not is_move(event)]):
        lines += ["**Besides**", *others] if fights else others
    return lines, in_full(table, [event for event in rest if is_move(event)])


def in_full(table: Table[Any], events: Sequence[Event]) -> list[str]:
    """Every event in order, with each die, its modifiers and the rule that it follows."""
    lines = []
    for event in events:
        notes = [f"rule {event.rule}"] if event.rule and event.rolls else []
        if "{dice}" not in event.text and (rest := _unworded(event)):
            event = event.model_copy(update={"text": event.text + " {dice}.", "rolls": rest})
        if event.audience:
            notes.append("only your side sees this")
        told = _SAID_TWICE.sub("", tell(table, event, _explained))
        lines.append(f"- {told} ({'; '.join(notes)})" if notes else f"- {told}")
    return lines


def _unworded(event: Event) -> tuple[Roll, ...]:
    """Its rolls, less any that its text sets out in full."""
    text = event.text.replace("−", "-")
    return tuple(r for r in event.rolls if f"(🎲{r.sum()})".replace("−", "-") not in text)


def _explained(roll: Roll) -> str:
    needs = f", needs {roll.needs}+" if roll.needs is not None else ""
    die = f"d{roll.sides} " if roll.sides != 6 else ""
    total = f" = {roll.score}".replace("-", "−") if roll.modifiers else ""
    return f"{roll.sum()}{total} ({die}{roll.why}{needs})"
