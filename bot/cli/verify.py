"""`navarch verify`: check an exported game, and print the verdict."""

import json
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from bot.archive.export import LARGEST, TooNew, read_export
from bot.archive.verify import Verdict, verify
from bot.referee.jobs import AnyGame
from rules.catalogue import rulesets
from rules.errors import Refusal
from rules.words import clipped, counted, listed

_EXITS = {"sound": 0, "tampered": 1, "unchecked": 3}
# As for a wrong flag. Status 1 would accuse someone of tampering.
_BAD_INPUT = 2


def verify_file(path: Path, commitments: Sequence[str], digest: str | None, as_json: bool) -> int:
    """Returns the exit status."""
    try:
        commitments = [_sha256("--commitment", each) for each in commitments]
        digest = None if digest is None else _sha256("--digest", digest)
        export = read_export(_read(path))
        verdict = verify(export, _games(export.game), commitments, digest)
    except TooNew as refusal:
        verdict = Verdict("", unchecked=[str(refusal)])
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return _BAD_INPUT
    untied = verdict.status == "sound" and not digest
    unproved = list(_unproved(verdict, bool(commitments))) if untied else []
    summary = {"sound": verdict.status == "sound", "status": verdict.status, "unproved": unproved}
    print(json.dumps(summary | asdict(verdict)) if as_json else _told(verdict, unproved))
    return _EXITS[verdict.status]


def _games(name: str) -> Mapping[str, AnyGame]:
    if name in rulesets():
        return rulesets()
    # Imported late: a battle has no need of them.
    from rules.campaign.game import CAMPAIGN
    from rules.league.game import LEAGUE

    return {CAMPAIGN.name: CAMPAIGN, LEAGUE.name: LEAGUE}


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(LARGEST + 1)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None


def _sha256(flag: str, typed: str) -> str:
    digits = typed.strip(" `.\r\n").lower()
    if not re.fullmatch(r"[0-9a-f]{64}", digits):
        raise Refusal(f"{flag} is 64 digits and letters, as posted. “{clipped(typed)}” is not.")
    return digits


def _unproved(verdict: Verdict, committed: bool) -> Iterator[str]:
    if verdict.digest:
        shown = f"The game's last post should show this digest: {verdict.digest}"
    else:
        shown = "This file has none, so export the game again."
    yield (
        "Without --digest, nothing proves that this is the game that the channel saw. Its dice "
        "secret is public, so anyone could have changed the names, players, log, book or opening, "
        f"or played other orders with it. {shown}"
    )
    if not committed:
        hashes = listed([*verdict.earlier_commitments, verdict.commitment])
        yield f"Before its dice were rolled, the channel should have shown this SHA-256: {hashes}"


def _told(verdict: Verdict, unproved: Sequence[str]) -> str:
    if verdict.tampered:
        return f"TAMPERED. {verdict.tampered}"
    if verdict.unchecked:
        lines = ["NOT VERIFIED.", *verdict.unchecked]
    elif unproved:
        lines = ["Sound in itself, but not tied to the channel."]
    else:
        lines = ["Sound. It is the record whose digest was posted."]
    if verdict.dice:
        lines.append(f"Checked against the secret: {counted(verdict.dice, 'die', 'dice')}.")
    if verdict.replayed:
        lines.append(f"Played again, with the same outcome: {counted(verdict.replayed, 'step')}.")
    if verdict.corrections:
        lines.append(f"Among them: {counted(verdict.corrections, 'correction')} by a game master.")
    if verdict.altered:
        lines.append("It was changed without an opponent's consent, and is nobody's win or loss.")
    if verdict.earlier_commitments:
        lines.append("The game was restored from a backup, and drew a new dice secret then.")
    if verdict.forgotten:
        entries = counted(verdict.forgotten, "entry", "entries")
        lines.append(f"Names are left out of {entries} of the players and log, as by /forget-me.")
    return "\n".join([*lines, *unproved])
