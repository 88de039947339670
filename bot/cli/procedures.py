"""`navarch resolve` and `navarch odds`."""

import json
from typing import Any

from bot.cli.roll import odds_as_json, source_of
from rules import catalogue
from rules.dice import spread
from rules.dice.dice import Dice
from rules.dice.inputs import usage
from rules.dice.procedure import Inputs
from rules.errors import Refusal
from rules.tabletop.filling import completed
from rules.tabletop.finding import AnyProcedure, find, known
from rules.tabletop.questions import stated
from rules.tabletop.request import Request
from rules.tabletop.settling import chosen, inputs_of
from rules.words import clipped, listed, percent

_FEW = 12


def resolve(name: str | None, text: str, faces: str | None, as_json: bool) -> str:
    if name is None:
        return _listing(as_json)
    procedure, inputs, book = _read(name, text)
    source = source_of(faces)
    dice = Dice(source)
    outcome = procedure(inputs, book, dice)
    source.finish()
    said = (procedure.headline(outcome, dice.rolls), procedure.advice(outcome), procedure.citation)
    told = "\n".join([*(f"🎲 {each}" for each in dice.rolls), *filter(None, said)])
    if as_json:
        rolled = [each.face for each in dice.rolls]
        return json.dumps({"dice": rolled, "outcome": outcome.facts(), "text": told})
    return _as_read(procedure, inputs) + told


def odds(name: str | None, text: str, as_json: bool) -> str:
    if name is None:
        return _listing(as_json)
    procedure, inputs, book = _read(name, text)
    found = procedure.odds(inputs, book)
    if as_json:
        ranked = sorted(found.chances.items(), key=lambda item: (-item[1], item[0].tell()))
        return odds_as_json(found, ((outcome.facts(), p) for outcome, p in ranked))
    lines = [
        f"{percent(p):>8} {spread.fraction(p) if found.exact else '':>9}  {told}"
        for told, p in spread.sentences(found)
    ]
    if len(lines) > _FEW:
        lines = [
            f"{part.name}: " + ", ".join(f"{label} ({percent(p)})" for label, p in part.rows)
            for part in spread.parts(found)
        ]
    told = "\n".join(filter(None, [*lines, spread.caveat(found), procedure.citation]))
    return _as_read(procedure, inputs) + told


def _as_read(procedure: AnyProcedure, inputs: Inputs) -> str:
    """The terminal asks nothing, so it shows where each value went and which are defaults."""
    said = stated(procedure, inputs.model_dump(mode="json", by_alias=True))
    return f"{procedure.title}: {said}.\n" if said else ""


def _read(name: str, text: str) -> tuple[AnyProcedure, Inputs, Any]:
    found = find(f"{name} {text}")
    if len(found) > 1:
        meant = listed([each.handle for each in found], "or")
        raise Refusal(f"“{clipped(name)}” could mean {meant}. Say which.")
    procedure = found[0].procedure
    book = catalogue.source_of(procedure.name).standard_book()
    return procedure, inputs_of(completed(chosen(Request(), found[0]), book)), book


def _listing(as_json: bool) -> str:
    every = known().values()
    if as_json:
        return json.dumps(
            [{"name": p.name, "inputs": usage(p.inputs), "summary": p.summary} for p in every]
        )
    return "\n".join(f"{p.name} {usage(p.inputs)}\n    {p.summary}" for p in every)
