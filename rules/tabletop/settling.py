"""Carry out a request as far as it can go: to a question, to the next die, or to a result."""

from typing import Any, NamedTuple

from rules.dice.dice import Dice, Die, Roll, Source
from rules.dice.inputs import fields, is_flag, typed_values, validated
from rules.dice.odds import Odds
from rules.dice.procedure import Inputs, Outcome
from rules.dice.sources import DieNeeded, Given, Wanted, next_handful
from rules.errors import Refusal
from rules.sheets import resolving
from rules.sheets.sheet import Change, Sheet
from rules.tabletop.finding import Found
from rules.tabletop.request import Offer, Request


class Wanting(NamedTuple):
    """A table's dice so far, as (what for, face), and the handful that is needed next."""

    thrown: list[tuple[str, int]]
    handful: list[Wanted]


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
    if found.rest:
        # A flag that is left out of some typed inputs is meant to be off.
        asks = tuple(name for name in asks if not is_flag(found.procedure.inputs, name))
    implied = typed_values(found.procedure.inputs, found.implied)
    return request.but(
        what=found.procedure.name, implied=implied, typed=found.rest, asks=asks, stage="asking"
    )


def missing(request: Request) -> list[str]:
    """The required inputs that the request lacks."""
    procedure = request.procedure
    needed = [name for name, each in fields(procedure.inputs).items() if each.is_required()]
    if procedure.dealt and request.faces is not None and request.kind == "roll":
        needed.append(procedure.dealt)
    return [name for name in needed if name not in request.values]


def check_dealt(request: Request) -> None:
    """Refuse a card given as a die: a 10 must not be taken for the tenth card in the deck."""
    dealt = request.procedure.dealt
    if request.faces and dealt in missing(request):
        raise Refusal(f"A {dealt} is not a die. Name it among the inputs, such as {dealt}=10.")


def unanswered(request: Request) -> list[str]:
    asked = [n for n in request.asks if n not in request.values or n in request.doubted]
    return list(dict.fromkeys(missing(request) + asked))


def inputs_of(request: Request) -> Inputs:
    inputs: Inputs = validated(request.procedure.inputs, request.values)
    return inputs


def chances(request: Request, book: Any, sheet: Sheet | None) -> Odds[Outcome]:
    inputs = inputs_of(request)
    if sheet is None:
        return request.procedure.odds(inputs, book)
    return resolving.chances(sheet, request.what, inputs, request.target, request.actor or None)


def settle(
    request: Request, book: Any, chance: Source, sheet: Sheet | None = None, rest: bool = False
) -> Settled | Wanting:
    """Roll the request, or say which die it needs. With `rest`, chance rolls the dice not given."""
    inputs = inputs_of(request)
    given = Given(request.faces or (), chance if rest or request.faces is None else None)
    source = _Noting(given)

    def roll(source: Source) -> tuple[list[Roll], Outcome, Change | None]:
        dice = Dice(source)
        if sheet is None:
            return dice.rolls, request.procedure(inputs, book, dice), None
        ships = request.target, request.actor or None
        return dice.rolls, *resolving.roll(sheet, request.what, inputs, *ships, dice)

    try:
        rolls, outcome, change = roll(source)
    except DieNeeded:
        return Wanting(source.thrown, next_handful(roll, request.faces or ()))
    given.finish()
    offers = offers_after(request, inputs, outcome)
    return Settled(rolls, outcome, change, offers, len(source.thrown))


def offers_after(request: Request, inputs: Inputs, outcome: Outcome) -> tuple[Offer, ...]:
    offers = []
    for each in request.procedure.follow_ons:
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
