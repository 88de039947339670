"""Checking an export: each die against the commitment, and each step against its orders."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from bot.archive.export import Export, Exported
from bot.referee import jobs
from bot.referee.jobs import AnyGame, Hand, Position
from bot.store.records import Step
from rules.dice.dice import Die
from rules.dice.sources import Seeded, commitment, orders_hash
from rules.errors import Refusal
from rules.sea.geometry import TOLERANCE
from rules.words import clipped


@dataclass
class Verdict:
    commitment: str
    dice: int = 0
    replayed: int = 0
    corrections: int = 0
    # Steps whose dice were checked, but which these rules cannot play again.
    dice_only: list[int] = field(default_factory=list)
    # The first thing that is wrong.
    tampered: str | None = None


def verify(export: Export, games: Mapping[str, AnyGame], posted: str | None = None) -> Verdict:
    """`posted` is the SHA-256 that the channel was shown at the start."""
    if export.secret is None:
        raise Refusal(
            "This was exported before the battle ended, so it has no dice secret. "
            "Export it again when the battle is over."
        )
    verdict = Verdict(export.commitment)
    faults = _faults(export, export.secret, games.get(export.game), posted, verdict)
    verdict.tampered = next(faults, None)
    return verdict


def _faults(
    export: Export, secret: str, game: AnyGame | None, posted: str | None, verdict: Verdict
) -> Iterator[str]:
    if posted and posted.strip().lower() != export.commitment:
        yield "The file's commitment is not the one that was posted."
    if commitment(secret) != export.commitment:
        yield "The dice secret does not match the commitment."
    if not export.steps:
        yield "Every step is missing."
    for number, step in enumerate(export.steps):
        if step.number != number:
            yield f"Step {number} is missing or out of place."
    for before, step in pairwise(export.steps):
        where = f"Step {step.number} (turn {step.turn})"
        if orders_hash(step.orders) != step.orders_hash:
            yield f"{where}: the orders do not match their hash."
        yield from (f"{where}: {fault}" for fault in _wrong_dice(secret, step, verdict))
        if game is None or game.version != step.rules_version:
            verdict.dice_only.append(step.number)
            continue
        try:
            fault = _replay(export, game, secret, before, step)
        except Exception:
            # Whatever the rules choke on, the real game got through.
            fault = "it cannot be played from the step before, with these orders and this book."
        if fault:
            yield f"{where}: {fault}"
        verdict.replayed += 1
        verdict.corrections += step.kind == "correction"
    if game and game.version == export.steps[-1].rules_version:
        last = game.result(game.state_type.model_validate(export.steps[-1].state))
        if last != export.result:
            yield "The result is not that of the last step."


def _wrong_dice(secret: str, step: Exported, verdict: Verdict) -> Iterator[str]:
    source = Seeded(secret, step.number, step.orders)
    rolls = (roll for event in step.events for roll in event.rolls)
    for roll in dict.fromkeys((roll.key, roll.sides, roll.face) for roll in rolls):
        key, sides, face = roll
        due = source.face(Die("", sides, key, int)) if 0 < sides < 2**31 else "no face"
        if face != due:
            yield f"the die “{key}” shows {face}, but the secret and the orders give {due}."
        verdict.dice += 1


def _replay(export: Export, game: AnyGame, secret: str, before: Exported, step: Exported) -> str:
    last = Step(
        before.number, "orders", 0, 0, 0, 0, {}, None, {}, "[]", state=json.dumps(before.state)
    )
    again = _again(Position(game, json.dumps(export.book), last), secret, step, export)
    given = step.model_dump(mode="json", include={"events", "turn"})
    # Read by today's model, so that a field added since has its default.
    given["state"] = game.state_type.model_validate(step.state).model_dump(mode="json")
    played = {"events": json.loads(again.events), "state": json.loads(again.state)}
    return next(_differences(given, played | {"turn": again.played}, ""), "")


def _again(position: Position, secret: str, step: Exported, export: Export) -> Step:
    if step.kind == "start":
        return jobs.start(position, secret)
    if step.kind == "correction":
        return jobs.correct(position, step.orders["gm"])
    if step.kind == "concession":
        tries = [jobs.concede(position, side) for side in export.sides]
        return next((each for each in tries if each.result == export.result), tries[0])
    return jobs.resolve(position, secret, [Hand(s, (), text) for s, text in step.orders.items()])


def _differences(given: Any, played: Any, where: str) -> Iterator[str]:
    if isinstance(given, dict) and isinstance(played, dict):
        for name in given | played:
            yield from _differences(
                given.get(name), played.get(name), f"{where}.{name}".lstrip(".")
            )
    elif isinstance(given, list) and isinstance(played, list):
        for place, pair in enumerate(zip(given, played, strict=False)):
            yield from _differences(*pair, f"{where}[{place}]")
        if len(given) != len(played):
            yield f"{where} has {len(given)} entries, but the orders give {len(played)}."
    elif not _alike(given, played):
        yield f"{where} is {_brief(given)}, but the orders give {_brief(played)}."


def _alike(given: Any, played: Any) -> bool:
    if isinstance(played, float) and type(given) in (int, float):
        # Another machine's arithmetic may differ in the last place, even across north.
        apart = abs(given - played)
        return bool(apart <= TOLERANCE or (360 - TOLERANCE <= apart < 360))
    return bool(given == played)


def _brief(value: Any) -> str:
    return clipped(json.dumps(value, ensure_ascii=False), 100)
