"""Taking a request as far as it will go: to a question, to the next die, or to a result."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from rules.dice.dice import Dice, Die, Roll, Source
from rules.dice.inputs import check_part, fields, typed_values, validated
from rules.dice.procedure import Inputs, Outcome
from rules.dice.sources import DieNeeded, Given
from rules.errors import Refusal
from rules.sheets import resolving
from rules.sheets.sheet import Change, Sheet
from rules.tabletop.finding import Found, known
from rules.tabletop.request import Offer, Request


class Wanting(NamedTuple):
    """A table's dice so far, as (what for, face), and the one that is needed next."""

    thrown: list[tuple[str, int]]
    why: str
    sides: int


class Settled(NamedTuple):
    rolls: list[Roll]
    outcome: Outcome
    # What it does to the sheet, if it has a target.
    change: Change | None
    offers: tuple[Offer, ...]
    # How many dice there were in all, of which the first may be a table's.
    thrown: int


def chosen(request: Request, found: Found) -> Request:
    # A player who has already rolled has said all that they mean to.
    asks = () if request.faces else found.procedure.asks
    implied = typed_values(found.procedure.inputs, found.implied)
    return request.but(
        what=found.procedure.name, implied=implied, typed=found.rest, asks=asks, stage="asking"
    )


def completed(
    request: Request, filled: Mapping[str, Any], picked: Mapping[str, Any] | None = None
) -> Request:
    """With what was typed or picked, and what a sheet knows, among its values."""
    model = known()[request.what].inputs
    given = _typed(model, request.typed, {*filled, *request.values, *request.implied})
    given = {**request.implied, **given, **(picked or {})}
    overruled = {
        name: value
        for name, value in filled.items()
        if name in given or (name in request.overruled and request.overruled[name] == value)
    }
    standing = {name: value for name, value in filled.items() if name not in overruled}
    values = request.values | standing | given
    check_part(model, values)
    return request.but(values=values, typed="", implied={}, overruled=overruled)


def _typed(model: type[Inputs], text: str, settled: set[str]) -> dict[str, Any]:
    """Bare values go to the inputs still lacking, or if they do not fit those, to all in order."""
    try:
        return typed_values(model, text, skipping=settled)
    except Refusal as refusal:
        with suppress(Refusal):
            return typed_values(model, text)
        raise refusal


def missing(request: Request) -> list[str]:
    """The inputs that it cannot do without."""
    inputs = fields(known()[request.what].inputs)
    return [
        name for name, each in inputs.items() if each.is_required() and name not in request.values
    ]


def unanswered(request: Request) -> list[str]:
    asked = [name for name in request.asks if name not in request.values]
    return list(dict.fromkeys(missing(request) + asked))


def inputs_of(request: Request) -> Inputs:
    inputs: Inputs = validated(known()[request.what].inputs, request.values)
    return inputs


def from_sheet(request: Request, sheet: Sheet | None) -> dict[str, Any]:
    if sheet is None:
        return {}
    return dict(resolving.fill(sheet, request.what, request.target, request.actor or None))


def settle(
    request: Request, book: Any, chance: Source, sheet: Sheet | None = None, rest: bool = False
) -> Settled | Wanting:
    """With `rest`, chance rolls whatever the table's dice have not covered."""
    inputs = inputs_of(request)
    given = Given(request.faces or (), chance if rest or request.faces is None else None)
    source = _Noting(given)
    dice = Dice(source)
    try:
        if sheet is None:
            outcome, change = known()[request.what](inputs, book, dice), None
        else:
            ships = request.target, request.actor or None
            outcome, change = resolving.roll(sheet, request.what, inputs, *ships, dice)
    except DieNeeded as needed:
        return Wanting(source.thrown, needed.why, needed.sides)
    given.finish()
    offers = _offers(request, inputs, outcome)
    return Settled(dice.rolls, outcome, change, offers, len(source.thrown))


def _offers(request: Request, inputs: Inputs, outcome: Outcome) -> tuple[Offer, ...]:
    offers = []
    for each in known()[request.what].follow_ons:
        step = None if each.by_hand and request.sheet else each.step(inputs, outcome)
        offer = Offer(label=each.label, procedure=each.procedure, asks=each.asks, swaps=each.swaps)
        if isinstance(step, str):
            offers.append(offer.model_copy(update={"words": step}))
        elif step is not None:
            values = step.model_dump(mode="json", by_alias=True, exclude_unset=True)
            offers.append(offer.model_copy(update={"values": values}))
    return tuple(offers)


class _Noting:
    def __init__(self, source: Source) -> None:
        self._source = source
        self.thrown: list[tuple[str, int]] = []

    def face(self, die: Die) -> int:
        self.thrown.append((die.why, face := self._source.face(die)))
        return face
