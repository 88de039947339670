"""The export: one JSON file, holding only what its reader may see."""

import gzip
import json
import zlib
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import ConfigDict, JsonValue, ValidationError
from pydantic_core import to_jsonable_python

from bot.referee.jobs import Position
from bot.store.players import Act
from bot.store.records import GameRow
from rules.dice.sources import commitment, orders_hash
from rules.errors import Refusal
from rules.events import Event
from rules.game import Result, Side
from rules.model import Frozen

FORMAT = 1
LARGEST = 100 << 20


class Part(Frozen):
    # A later release may add to a format without changing its number.
    model_config = ConfigDict(extra="ignore")


class Exported(Part):
    """One step."""

    number: int
    kind: str
    turn: int
    rules_version: int
    made_at: float
    orders: dict[Side, str]
    events: list[Event]
    # Once the game is over. Until then, a side gets its `view`.
    orders_hash: str | None = None
    state: JsonValue = None
    view: JsonValue = None


class Export(Part):
    navarch: Literal["export"]
    format: int
    game: str
    name: str
    sides: dict[Side, str]
    seen_by: Side | None
    commitment: str
    secret: str | None
    result: Result | None
    # What its game masters did.
    log: list[JsonValue] = []
    book: JsonValue
    steps: list[Exported]


def write_export(
    game: GameRow, side: Side | None, positions: Sequence[Position], log: Sequence[Act]
) -> bytes:
    export = Export(
        navarch="export",
        format=FORMAT,
        game=game.kind,
        name=game.name,
        sides=game.billing.sides,
        seen_by=side if game.live else None,
        commitment=commitment(game.secret),
        secret=None if game.live else game.secret,
        result=positions[-1].step.result,
        log=[vars(act) for act in log],
        book=json.loads(positions[-1].book_json),
        steps=[_seen(each, side) if game.live else _whole(each) for each in positions],
    )
    return export.model_dump_json().encode()


def _bare(position: Position) -> dict[str, Any]:
    step = position.step
    same = ("number", "kind", "rules_version", "made_at")
    return {name: getattr(step, name) for name in same} | {"turn": step.played}


def _whole(position: Position) -> Exported:
    step = position.step
    return Exported(
        **_bare(position),
        orders=step.orders,
        orders_hash=orders_hash(step.orders),
        events=json.loads(step.events),
        state=json.loads(step.state),
    )


def _seen(position: Position, side: Side | None) -> Exported:
    # Old orders are secret too: intents and standing orders last.
    orders = {each: text for each, text in position.step.orders.items() if each in (side, "gm")}
    view = to_jsonable_python(position.view(side), exclude={"book"})
    return Exported(**_bare(position), orders=orders, events=position.events(side), view=view)


def packed(data: bytes) -> bytes:
    return gzip.compress(data, mtime=0)


def read_export(data: bytes) -> Export:
    try:
        if data.startswith(b"\x1f\x8b"):
            data = zlib.decompressobj(wbits=31).decompress(data, LARGEST + 1)
        if len(data) > LARGEST:
            raise Refusal(f"An export may be {LARGEST >> 20} MiB, and that file is larger.")
        parsed = json.loads(data)
    except (ValueError, zlib.error, RecursionError) as error:
        line = f" (line {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(f"That file is not JSON, or is cut short{line}.") from None
    if not isinstance(parsed, dict) or parsed.get("navarch") != "export":
        raise Refusal("That file is not from /battle export.")
    if isinstance(number := parsed.get("format"), int) and number > FORMAT:
        raise Refusal(f"That export is format {number}, from a newer Navarch. Upgrade this one.")
    if next(iter(parsed)) != "navarch":
        # The order of the ships is part of a position, so an honest file would look tampered with.
        raise Refusal("That export has had its keys reordered. Check the file as it was sent.")
    try:
        return Export.model_validate(parsed)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise Refusal(f"That export is damaged at {where}: {first['msg']}.") from None
