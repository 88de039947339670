"""The export: one JSON file, holding only what its reader may see."""

import gzip
import json
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import ConfigDict, Field, JsonValue, ValidationError
from pydantic_core import to_json, to_jsonable_python

from bot.archive.digest import Entry, chain
from bot.referee.jobs import Position
from bot.store.records import GameRow, StepKind
from rules.dice.sources import commitment, orders_hash
from rules.errors import Refusal
from rules.events import Event
from rules.game import Result, Side
from rules.model import Frozen
from rules.words import clipped

FORMAT = 2
LARGEST = 100 << 20


class TooNew(Refusal):
    """It is an export, but of a later format."""


class Part(Frozen):
    # A later release may add to a format without changing its number.
    model_config = ConfigDict(extra="allow")


class Exported(Part):
    """One step."""

    number: int
    kind: StepKind
    turn: int
    rules_version: int
    made_at: float
    orders: dict[Side, str]
    events: list[Event]
    # Once the game is over. Until then, a side gets its `view`.
    orders_hash: str | None = None
    state: JsonValue = None
    view: JsonValue = None
    # What its dice came from, if the game was later restored from a backup and drew a new one.
    secret: str | None = None
    digest: str | None = None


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
    # A game master who played changed it without consent, so it is nobody's win or loss.
    altered: bool = False
    players: list[Entry] = []
    # What its game masters did.
    log: list[Entry] = []
    book: JsonValue
    steps: list[Exported]
    digest: str | None = None
    # The file as it was parsed, which is what the digest is taken of.
    raw: dict[str, Any] = Field({}, repr=False)


@dataclass(frozen=True)
class Record:
    """All that is stored of how one game went."""

    game: GameRow
    positions: Sequence[Position]
    players: Sequence[Entry] = ()
    log: Sequence[Entry] = ()
    retired_secrets: Mapping[int, str] = field(default_factory=dict, repr=False)


def write_export(record: Record, side: Side | None) -> bytes:
    return to_json(_export(record, side))


def digest_of(record: Record) -> str:
    return str(_export(record, None)["digest"])


def _export(record: Record, side: Side | None) -> dict[str, Any]:
    game, last = record.game, record.positions[-1]
    steps = [
        _seen(each, side) if game.live else _whole(each, record.retired_secrets)
        for each in record.positions
    ]
    export = {
        "navarch": "export",
        "format": FORMAT,
        "game": game.kind,
        "name": game.name,
        "sides": game.summary.sides,
        "seen_by": side if game.live else None,
        "commitment": commitment(game.secret),
        "secret": None if game.live else game.secret,
        "result": to_jsonable_python(last.step.result),
        "altered": game.altered,
        "players": record.players,
        "log": record.log,
        "book": json.loads(last.book_json),
        "steps": steps,
    }
    if not game.live:
        for part, digest in zip([*steps, export], list(chain(export)), strict=True):
            part["digest"] = digest
    return export


def _bare(position: Position) -> dict[str, Any]:
    step = position.step
    return {
        "number": step.number,
        "kind": step.kind,
        "turn": step.played,
        "rules_version": step.rules_version,
        "made_at": step.made_at,
    }


def _whole(position: Position, retired_secrets: Mapping[int, str]) -> dict[str, Any]:
    """As stored, and through no model, so that a later release gives the same digest."""
    step = position.step
    return _bare(position) | {
        "orders": step.orders,
        "events": json.loads(step.events),
        "orders_hash": orders_hash(step.orders),
        "state": json.loads(step.state),
        "view": None,
        "secret": retired_secrets.get(step.number),
    }


def _seen(position: Position, side: Side | None) -> dict[str, Any]:
    # Old orders are secret too: intents and standing orders last.
    orders = {each: text for each, text in position.step.orders.items() if each in (side, "gm")}
    return _bare(position) | {
        "orders": orders,
        "events": position.events(side),
        "orders_hash": None,
        "state": None,
        "view": to_jsonable_python(position.view(side), exclude={"book"}),
    }


def packed(data: bytes) -> bytes:
    return gzip.compress(data, mtime=0)


def read_export(data: bytes) -> Export:
    try:
        if data.startswith(b"\x1f\x8b"):
            data = zlib.decompressobj(wbits=31).decompress(data, LARGEST + 1)
        if len(data) > LARGEST:
            raise Refusal(f"An export may be {LARGEST >> 20} MiB, and that file is larger.")
        parsed = json.loads(data, object_pairs_hook=_each_key_once)
    except Refusal:
        raise
    except (ValueError, zlib.error, RecursionError) as error:
        line = f" (line {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(f"That file is not JSON, or is cut short{line}.") from None
    if not isinstance(parsed, dict) or parsed.get("navarch") != "export":
        raise Refusal("That file is not from /battle export.")
    if isinstance(number := parsed.get("format"), int) and number > FORMAT:
        raise TooNew(f"That export is format {number}, from a newer Navarch. Upgrade this one.")
    if next(iter(parsed)) != "navarch":
        # The order of the ships is part of a position, so an honest file would look tampered with.
        raise Refusal("That export has had its keys reordered. Check the file as it was sent.")
    try:
        return Export.model_validate(parsed | {"raw": parsed})
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise Refusal(f"That export is damaged at {where}: {first['msg']}.") from None


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Or a person would read the first of two values, while the second was checked."""
    once = dict(pairs)
    if len(once) < len(pairs):
        twice = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise Refusal(f"That export is damaged: it gives “{clipped(twice)}” twice.")
    return once
