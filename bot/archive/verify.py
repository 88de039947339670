"""Checking an export: its dice against the secret, its steps against their orders, its digest."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal

from pydantic import ValidationError

from bot.archive.digest import chain, keeps_its_seal
from bot.archive.export import Export, Exported
from bot.referee import jobs
from bot.referee.jobs import AnyGame, Position, SeatOrders
from bot.store.records import Step
from rules.battle.ruleset import Ruleset
from rules.battle.state import State
from rules.dice.dice import Die
from rules.dice.sources import Seeded, commitment, orders_hash
from rules.sea.geometry import TOLERANCE
from rules.words import clipped, counted


@dataclass
class Verdict:
    commitment: str
    digest: str | None = None
    # Of the secrets that a game used before it was restored from a backup.
    earlier_commitments: list[str] = field(default_factory=list)
    altered: bool = False
    dice: int = 0
    replayed: int = 0
    corrections: int = 0
    # Steps whose dice were checked, but which these rules cannot play again.
    dice_only: list[int] = field(default_factory=list)
    # Entries of the players and the log whose names /forget-me has erased.
    forgotten: int = 0
    # The first thing that is wrong.
    tampered: str | None = None
    # Why not all of it could be checked.
    unchecked: list[str] = field(default_factory=list)

    @property
    def status(self) -> Literal["sound", "tampered", "unchecked"]:
        if self.tampered:
            return "tampered"
        return "unchecked" if self.unchecked else "sound"


def verify(
    export: Export,
    games: Mapping[str, AnyGame],
    commitments: Sequence[str] = (),
    digest: str | None = None,
) -> Verdict:
    """`commitments` and `digest` are as the channel showed them, in lower case."""
    verdict, game = Verdict(export.commitment, export.digest), games.get(export.game)
    if export.secret is None:
        verdict.unchecked.append(
            "It was exported before the game ended, so it has no dice secret. "
            "Export it again when the game is over."
        )
        return verdict
    verdict.altered = export.altered
    retired = (commitment(step.secret) for step in export.steps if step.secret)
    verdict.earlier_commitments = list(dict.fromkeys(retired))
    checks = (
        _wrong_secrets(export, export.secret, commitments, verdict),
        _wrong_steps(export, export.secret, game, verdict),
        _wrong_summary(export, game),
        _wrong_digest(export, digest, verdict),
    )
    verdict.tampered = next((fault for check in checks for fault in check), None)
    if not verdict.tampered:
        verdict.unchecked += _gaps(export, game, verdict)
        unposted = {export.commitment, *verdict.earlier_commitments} - {*commitments}
        if commitments and unposted and not digest:
            verdict.unchecked.append(
                "It says that the game was restored from a backup, and drew another dice secret. "
                "Give --digest, or --commitment again for each SHA-256 that the channel showed."
            )
    return verdict


def _gaps(export: Export, game: AnyGame | None, verdict: Verdict) -> Iterator[str]:
    if export.result is None:
        yield "It has no result: the game was ended unfinished, or its last steps are missing."
    if game is None:
        yield f"This release has no game called “{clipped(export.game)}”, so it replayed nothing."
    elif verdict.dice_only:
        yield (
            f"Only the dice were checked in {counted(len(verdict.dice_only), 'step')} played under "
            "another version of the rules. The release that played them can check the rest."
        )
    if unknown := [key for part in (export, *export.steps) for key in part.model_extra or ()]:
        yield f"It holds “{clipped(unknown[0])}”, which this release does not know how to check."


def _wrong_secrets(
    export: Export, secret: str, posted: Sequence[str], verdict: Verdict
) -> Iterator[str]:
    if {*posted} - {export.commitment, *verdict.earlier_commitments}:
        yield "The file's commitment is not the one that was posted."
    if commitment(secret) != export.commitment:
        yield "The dice secret does not match the commitment."


def _wrong_steps(
    export: Export, secret: str, game: AnyGame | None, verdict: Verdict
) -> Iterator[str]:
    if not export.steps:
        yield "Every step is missing."
    for number, step in enumerate(export.steps):
        if step.number != number:
            yield f"Step {number} is missing or out of place."
        if (step.kind == "set-up", step.kind == "start") != (number == 0, number == 1):
            yield f"Step {number} cannot be a {step.kind} step."
        if step.rules_version < 1:
            yield f"Step {number} names a version of the rules that there has never been."
        if step.view is not None or step.state is None:
            yield f"Step {number} has one side's view in place of the whole position."
    if export.steps[0].orders or export.steps[0].events:
        yield "Step 0 has orders or events, though nothing happens before a game starts."
    for before, step in pairwise(export.steps):
        where = f"Step {step.number} (turn {step.turn})"
        if orders_hash(step.orders) != step.orders_hash:
            yield f"{where}: the orders do not match their hash."
        yield from (
            f"{where}: {fault}" for fault in _wrong_dice(step.secret or secret, step, verdict)
        )
        if game is None or game.version != step.rules_version:
            verdict.dice_only.append(step.number)
            continue
        try:
            fault = _replay(export, game, step.secret or secret, before, step)
        except Exception:
            # Whatever the rules choke on, the real game got through.
            fault = "it cannot be played from the step before, with these orders and this book."
        if fault:
            yield f"{where}: {fault}"
        verdict.replayed += 1
        verdict.corrections += step.kind == "correction"


def _wrong_summary(export: Export, game: AnyGame | None) -> Iterator[str]:
    """What the file says at its head must be what its steps say, under any version of the rules."""
    logged = {act.get("step") for act in export.log if act.get("act") == "correct"}
    for step in export.steps:
        if step.kind == "correction" and step.number - 1 not in logged:
            yield f"Step {step.number} is a correction that the game master's log leaves out."
    if game is None:
        return
    try:
        last = game.state_type.model_validate(export.steps[-1].state)
    except ValidationError:
        # A later version of the rules may keep more in its states.
        if export.steps[-1].rules_version <= game.version:
            yield f"The last step is no position of {export.game}."
        return
    if game.result(last) != export.result:
        yield "The result is not that of the last step."
    fleets = last.table.fleets if isinstance(last, State) else {}
    if any(export.sides.get(side) != fleet.name for side, fleet in fleets.items()):
        yield "The sides' names are not those of the fleets that fought."


def _wrong_digest(export: Export, posted: str | None, verdict: Verdict) -> Iterator[str]:
    if export.format == 1 and not export.digest:
        if posted:
            yield (
                "The file has no digest, so it is not the record that this one was taken of. "
                "If an older release made the file, export the game again."
            )
        return
    *links, whole = chain(export.raw)
    for step, link in zip(export.steps, links, strict=True):
        if step.digest != link:
            what = f"Step {step.number}" if step.number else "The name, sides, book or opening"
            yield f"{what} is not as it was when its digest was taken."
    for entry in (*export.players, *export.log):
        if not keeps_its_seal(entry):
            yield "A player or a line of the game master's log has been changed."
        verdict.forgotten += "salt" not in entry
    if whole != export.digest:
        yield "The players, the log or the ending is not as it was when the digest was taken."
    if posted and posted != whole:
        yield "The file's digest is not the one that was posted: this is not that game's record."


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
    position = Position(game, json.dumps(export.book), last)
    if game.result(position.state()):
        return "the game was already over."
    again = _again(position, secret, step, export)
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
        tries += [jobs.draw(position)] if isinstance(position.game, Ruleset) else []
        return next((each for each in tries if each.result == export.result), tries[0])
    return jobs.resolve(
        position, secret, [SeatOrders(s, (), text) for s, text in step.orders.items()]
    )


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
