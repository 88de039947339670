"""Fill in a request's inputs from what was typed or picked, and from what a sheet knows."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from rules.dice.inputs import Reading, check_part, fields, is_flag, is_name, reading
from rules.dice.phrases import is_number
from rules.dice.spread import shown
from rules.errors import Refusal
from rules.sheets import resolving
from rules.sheets.sheet import Sheet
from rules.sheets.sheet_rules import Facts
from rules.tabletop.request import Request
from rules.words import clipped, key, listed


def from_sheet(request: Request, sheet: Sheet | None) -> Facts:
    if sheet is None:
        return {}
    ships = request.target, request.actor or None
    return resolving.fill(sheet, request.what, *ships, said=request.values)


def completed(
    request: Request, book: Any, sheet: Sheet | None = None, picked: Facts | None = None
) -> Request:
    """The request, with what was typed or picked and what a sheet knows among its values."""
    model, filled = request.procedure.inputs, from_sheet(request, sheet)
    ships = request.target, request.actor or None
    bounds = resolving.bounds(sheet, request.what, *ships) if sheet else {}
    typed = _typed(request, filled, book)
    check_part(model, typed.values)
    for name in typed.values.keys() & request.implied.keys():
        if not same(typed.values[name], request.implied[name]):
            raise Refusal(f"The input {name} is given twice.")
    doubted = request.doubted
    request, given = _doubting(request, typed, filled, bounds)
    given = {**request.implied, **given, **(picked or {})}
    check_part(model, given)
    request, given = _doubting_counts(request, given, bounds, doubted)
    # What the records say may depend on what only the table shows, such as the range.
    filled = from_sheet(request.but(values=request.values | given), sheet)
    overruled = {
        name: value
        for name, value in filled.items()
        if name in given or request.overruled.get(name, ...) in (value, None)
    }
    if sheet:
        flags = (name for name in (*request.overruled, *given) if is_flag(model, name))
        overruled |= {name: None for name in flags if name not in filled}
    standing = {name: value for name, value in filled.items() if name not in overruled}
    values = request.values | standing | given
    check_part(model, values)
    lacking = [name for name, could in bounds.items() if name not in values and 0 not in could]
    asks = tuple(dict.fromkeys((*request.asks, *lacking)))
    return request.but(values=values, typed="", implied={}, overruled=overruled, asks=asks)


def same(one: Any, other: Any) -> bool:
    """Whether two values of an input agree, though one is still as it was typed."""
    with suppress(TypeError, ValueError):
        return float(one) == float(other)
    return key(shown(one)) == key(shown(other))


def _typed(request: Request, filled: Facts, book: Any) -> Reading:
    """Bare values go to the inputs still lacking, or if they do not fit those, to all in order."""
    procedure = request.procedure
    read = partial(reading, procedure.inputs, request.typed, wanted=procedure.asks)
    # A class that is typed is most likely that of one of the ships, and no third one's.
    settled = {*filled, *request.values, *request.implied}
    settled -= {name for name in filled if is_name(fields(procedure.inputs)[name])}
    try:
        return _spelt(request, read(skipping=settled), book)
    except Refusal as refusal:
        with suppress(Refusal):
            return _spelt(request, read(), book)
        raise refusal


def _spelt(request: Request, typed: Reading, book: Any) -> Reading:
    """With each class as the book has it. A word that is none is refused here and now."""
    procedure, values = request.procedure, dict(typed.values)
    inputs = fields(procedure.inputs)
    for name, value in typed.values.items():
        if procedure.class_name and is_name(inputs[name]) and value != inputs[name].default:
            try:
                values[name] = procedure.class_name(book, value)
            except Refusal as refusal:
                if name not in typed.bare:
                    raise
                raise Refusal(
                    f"“{clipped(value)}” fits no input. They are {listed(list(inputs))}. {refusal}"
                ) from None
    return typed._replace(values=values)


def _doubting_counts(
    request: Request, given: Facts, bounds: Mapping[str, range], asked: Collection[str]
) -> tuple[Request, Facts]:
    """A count that cannot be true is taken only in answer to a question about it."""
    for name, could in bounds.items():
        if name in given and name not in asked and float(given[name]) >= could.stop:
            doubt = (
                f"By the sheet, {name.replace('-', ' ')} can be at most {could.stop - 1}, not "
                f"{shown(given[name])}. If you know better, give it again."
            )
            request = request.but(
                doubt=doubt, doubted=(*request.doubted, name), asks=(name, *request.asks)
            )
            given = {each: value for each, value in given.items() if each != name}
    return request, given


def _doubting(
    request: Request, typed: Reading, filled: Facts, bounds: Mapping[str, range]
) -> tuple[Request, Facts]:
    """Only a value that is named overrules the sheet. If a bare one would, all are asked for."""
    for name in typed.bare:
        value = typed.values[name]
        if name in filled and not same(value, filled[name]):
            truth = shown(filled[name])
        elif name in bounds and name not in filled and float(value) > bounds[name][-1]:
            truth = f"at most {bounds[name][-1]}"
        else:
            continue
        doubt = (
            f"“{clipped(request.typed)}” would mean {name} {shown(value)}, "
            f"but the sheet says {truth}."
        )
        # Any of the numbers may have been meant for another's place.
        unsure = tuple(e for e in typed.bare if e in filled or is_number(typed.values[e]))
        request = request.but(doubt=doubt, doubted=unsure, asks=(*unsure, *request.asks))
        return request, {each: v for each, v in typed.values.items() if each not in unsure}
    return request, typed.values
