"""What to ask a player who has left inputs out, and what to offer in answer."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic.fields import FieldInfo

from rules.dice.inputs import choices, fields, is_list
from rules.dice.spread import shown
from rules.tabletop.finding import AnyProcedure

# A menu holds 25, and one is kept for typing another value.
MOST_OFFERED = 24
_USUAL = (*range(13), 15, 18, 20, 25, 30, 35, 40, 45, 50, 60, 80)


class Question(NamedTuple):
    # An input's name, or "" for all the flags together.
    name: str
    answers: tuple[str, ...]
    chosen: tuple[str, ...]
    several: bool = False
    # There are answers that are not listed.
    open: bool = False


def questions(procedure: AnyProcedure, book: Any, values: Mapping[str, Any]) -> list[Question]:
    offered, asked, flags = procedure.offered(book), [], []
    for name, field in fields(procedure.inputs).items():
        if field.annotation is bool:
            flags.append(name)
            continue
        answers, whole = _answers(field)
        if name in offered:
            answers, whole = [shown(each) for each in offered[name]], False
        value = values.get(name)
        chosen = value if isinstance(value, list) else [] if value is None else [shown(value)]
        # A value that was typed is shown as chosen, too.
        answers = [*(each for each in chosen if each not in answers[:MOST_OFFERED]), *answers]
        is_open = not whole or len(answers) > MOST_OFFERED
        listed = tuple(dict.fromkeys(answers))[:MOST_OFFERED]
        asked.append(Question(name, listed, tuple(chosen), is_list(field), is_open))
    if flags:
        raised = tuple(name for name in flags if values.get(name, _default(procedure, name)))
        asked.append(Question("", tuple(flags), raised, several=True))
    return asked


def stated(
    procedure: AnyProcedure, values: Mapping[str, Any], leaving: tuple[str, ...] = ()
) -> str:
    """Such as "weapon stone, range 2, fire": the inputs, less those that say nothing."""
    said = []
    for name, field in fields(procedure.inputs).items():
        if name in leaving or (name not in values and field.is_required()):
            continue
        value, words = values.get(name, _default(procedure, name)), name.replace("-", " ")
        if field.annotation is bool:
            if value:
                said.append(words)
        elif name in procedure.asks or shown(value) not in ("0", "none", "neither"):
            said.append(f"{words} {shown(value)}")
    return ", ".join(said)


def _default(procedure: AnyProcedure, name: str) -> Any:
    return fields(procedure.inputs)[name].get_default(call_default_factory=True)


def _answers(field: FieldInfo) -> tuple[list[str], bool]:
    """Those to list, and whether they are all that there are."""
    if words := choices(field):
        return list(words), True
    low, high = (
        next((getattr(each, end) for each in field.metadata if hasattr(each, end)), None)
        for end in ("ge", "le")
    )
    if low is None:
        return [], False
    if high is not None and high - low < MOST_OFFERED:
        return [str(n) for n in range(int(low), int(high) + 1)], field.annotation is not float
    return [str(n) for n in _USUAL if low <= n and (high is None or n <= high)], False
