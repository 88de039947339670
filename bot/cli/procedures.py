"""`navarch resolve` and `navarch odds`."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from random import SystemRandom
from typing import Any

from rules.catalogue import procedures
from rules.dice.dice import Dice
from rules.dice.inputs import read_inputs, usage
from rules.dice.odds import Odds
from rules.dice.procedure import Inputs, Outcome, Procedure
from rules.dice.sources import Fresh, Given
from rules.errors import Refusal
from rules.words import choose, clipped, percent

_FEW = 12


def resolve(name: str | None, text: str, faces: str | None, as_json: bool) -> str:
    if name is None:
        return _listing(as_json)
    procedure, inputs, book = _read(name, text)
    given = None if faces is None else Given(_faces(faces))
    dice = Dice(given or Fresh(SystemRandom()))
    outcome = procedure(inputs, book, dice)
    if given:
        given.finish()
    told = "\n".join([*(f"🎲 {roll}" for roll in dice.rolls), outcome.tell(), procedure.citation])
    if as_json:
        rolled = [roll.face for roll in dice.rolls]
        return json.dumps({"dice": rolled, "outcome": outcome.facts(), "text": told})
    return told


def odds(name: str | None, text: str, as_json: bool) -> str:
    if name is None:
        return _listing(as_json)
    procedure, inputs, book = _read(name, text)
    found = procedure.odds(inputs, book)
    ranked = sorted(found.chances.items(), key=lambda item: (-item[1], item[0].tell()))
    if as_json:
        outcomes = [{"outcome": outcome.facts(), "p": str(p)} for outcome, p in ranked]
        margin = {} if found.exact else {"margin": found.margin}
        return json.dumps({"exact": found.exact, "outcomes": outcomes, **margin})
    lines = [f"{percent(p):>8} {p!s:>9}  {outcome.tell()}" for outcome, p in ranked]
    if len(lines) > _FEW:
        lines = _by_field(found)
    if found.margin:
        lines.append(f"Simulated: each figure is within {percent(found.margin)}, 19 times in 20.")
    return "\n".join([*lines, procedure.citation])


def _by_field(found: Odds[Outcome]) -> list[str]:
    """Many outcomes are easier to read one part at a time."""
    fields: dict[str, dict[Any, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
    for outcome, chance in found.chances.items():
        for name, value in outcome.facts().items():
            fields[name][tuple(value) if isinstance(value, list) else value] += chance
    return [
        f"{name}: " + ", ".join(f"{_shown(v)} ({percent(p)})" for v, p in _in_order(chances))
        for name, chances in fields.items()
        if len(chances) > 1
    ]


def _in_order(chances: Mapping[Any, Fraction]) -> list[tuple[Any, Fraction]]:
    return sorted(chances.items(), key=lambda item: str(item[0]).rjust(4))


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return "+".join(map(str, value)) or "none"
    return ("yes" if value else "no") if isinstance(value, bool | None) else str(value)


def _read(name: str, text: str) -> tuple[Procedure[Any, Any, Any], Inputs, Any]:
    shelf, procedure = choose("procedure", name, procedures())
    return procedure, read_inputs(procedure.inputs, text), shelf.standard_book()


def _faces(text: str) -> list[int]:
    faces = [face for face in re.split(r"[,\s]+", text) if face]
    for face in faces:
        if not re.fullmatch(r"[0-9]{1,4}", face):
            raise Refusal(f"“{clipped(face)}” is not the face of a die. Write them as 5,3,6.")
    return [int(face) for face in faces]


def _listing(as_json: bool) -> str:
    known = [procedure for _, procedure in procedures().values()]
    if as_json:
        return json.dumps(
            [{"name": p.name, "inputs": usage(p.inputs), "summary": p.summary} for p in known]
        )
    return "\n".join(f"{p.name} {usage(p.inputs)}\n    {p.summary}" for p in known)
