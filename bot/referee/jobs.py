"""The referee's calls into a game, as pure functions of plain data for the workers."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import BaseModel, TypeAdapter

from bot.store.records import Step, StepKind
from rules.battle import corrections, stored_corrections
from rules.battle.ruleset import Ruleset
from rules.dice.dice import Dice
from rules.dice.sources import Seeded, admirals_stream
from rules.errors import Refusal
from rules.events import Event
from rules.game import Checked, Game, Level, LobbySummary, Opening, Side
from rules.memory import kept

AnyGame = Game[Any, Any, Any]
EVENTS = TypeAdapter(list[Event])
# The first line of a correction that names a sheet's entries. One without it names fields.
BY_ENTRIES = "/gm correct\n"


@kept(4)
def _read_book(book_type: type[BaseModel], text: str) -> BaseModel:
    return book_type.model_validate_json(text)


@dataclass(frozen=True)
class Position:
    """A game at one step."""

    game: AnyGame
    book_json: str = field(repr=False)
    step: Step

    def book(self) -> Any:
        book_type: Any = self.game.book_type
        return _read_book(book_type, self.book_json)

    def state(self) -> Any:
        return self.game.state_type.model_validate_json(self.step.state)

    def view(self, side: Side | None) -> Any:
        return self.game.view(self.state(), self.book(), side)

    def events(self, side: Side | None) -> list[Event]:
        return [event for event in EVENTS.validate_json(self.step.events) if event.seen_by(side)]


@dataclass(frozen=True)
class SetUp:
    summary: LobbySummary
    book: str
    book_hash: str
    step: Step
    units: dict[Side, list[str]]


@dataclass(frozen=True)
class SeatOrders:
    """One seat's part in a step. The computer's orders are None until it writes them."""

    side: Side
    units: Sequence[str]
    orders: str | None = field(repr=False)
    level: Level = "normal"


def set_up(game: AnyGame, scenario: str | None, options: str) -> SetUp:
    return opened(game, game.set_up(scenario, options))


def opened(game: AnyGame, opening: Opening[Any, Any]) -> SetUp:
    book = opening.book.model_dump_json()
    return SetUp(
        summary=opening.summary,
        book=book,
        book_hash=hashlib.sha256(book.encode()).hexdigest(),
        step=step_of(game, 0, "set-up", opening.state, {}, []),
        units={side: list(game.units(opening.state, side)) for side in opening.summary.sides},
    )


def units(position: Position, sides: Sequence[Side]) -> dict[Side, list[str]]:
    state = position.state()
    return {side: list(position.game.units(state, side)) for side in sides}


def check(
    position: Position, side: Side, mine: Sequence[str], draft: str, text: str, last: str = ""
) -> Checked:
    return position.game.check(position.view(side), mine, draft, text, last)


def start(position: Position, secret: str) -> Step:
    game, number = position.game, position.step.number + 1
    state, events = game.open(position.state(), position.book(), Dice(Seeded(secret, number, {})))
    return step_of(game, number, "start", state, {}, events)


def resolve(position: Position, secret: str, seat_orders: Sequence[SeatOrders]) -> Step:
    game, book, state = position.game, position.book(), position.state()
    number = position.step.number + 1
    written: dict[Side, list[str]] = {}
    ordered = {unit for seat in seat_orders if seat.orders for unit in seat.units}
    # The computer comes after its team's players, and leaves them whatever they share with it.
    for seat in sorted(seat_orders, key=lambda seat: seat.orders is None):
        text = "" if seat.orders is None and ordered.intersection(seat.units) else seat.orders
        if text is None:
            # The computer's orders pass the same checks as a player's.
            view = game.view(state, book, seat.side)
            stream = admirals_stream(secret, number, seat.side)
            text = game.suggest(view, seat.units, seat.level, stream)
            text = game.check(view, seat.units, "", text).draft
        written.setdefault(seat.side, []).append(text)
    orders = {side: "\n".join(filter(None, texts)) for side, texts in written.items()}
    dice = Dice(Seeded(secret, number, orders))
    state, events = game.resolve(state, orders, book, dice)
    if game.result(state) is None:
        state, opened = game.open(state, book, dice)
        events = [*events, *opened]
    return step_of(game, number, "orders", state, orders, events)


def concede(position: Position, side: Side) -> Step:
    state, events = position.game.concede(position.state(), side)
    return step_of(position.game, position.step.number + 1, "concession", state, {}, events)


def draw(position: Position) -> Step:
    """A battle's sides both give it up."""
    assert isinstance(position.game, Ruleset)
    state, events = position.game.draw(position.state())
    return step_of(position.game, position.step.number + 1, "concession", state, {}, events)


def correct(position: Position, text: str) -> Step:
    """`text` is as a step stores it."""
    game, typed = position.game, text.removeprefix(BY_ENTRIES)
    if isinstance(game, Ruleset):
        read = stored_corrections.replay if typed == text else corrections.correct
        state, events = read(game, position.state(), position.book(), typed)
    elif own := getattr(game, "correct", None):
        state, events = own(position.state(), position.book(), typed)
    else:
        raise Refusal("This game has nothing that can be corrected.")
    return step_of(game, position.step.number + 1, "correction", state, {"gm": text}, events)


def describe_correction(position: Position, text: str) -> str:
    """What a correction would do. It gives codes, and so holds no name that a player chose."""
    told = " ".join(e.text for e in replace(position, step=correct(position, text)).events(None))
    return re.sub(r"\{(\w+)\}", r"\1", told)


def step_of(
    game: AnyGame,
    number: int,
    kind: StepKind,
    state: BaseModel,
    orders: Mapping[Side, str],
    events: list[Event],
) -> Step:
    owes = {} if kind == "set-up" else game.owes(state)
    played, turn = game.turns(state)
    return Step(
        number=number,
        kind=kind,
        played=played,
        turn=turn,
        rules_version=game.version,
        # Stamped when it is committed.
        made_at=0,
        owes={side: list(units) for side, units in owes.items()},
        result=game.result(state),
        orders=dict(orders),
        events=EVENTS.dump_json(events).decode(),
        state=state.model_dump_json(),
    )
