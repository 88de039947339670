"""`navarch verify`."""

import json
from dataclasses import asdict
from pathlib import Path

from bot.archive.export import LARGEST, read_export
from bot.archive.verify import Verdict, verify
from rules.campaign.game import CAMPAIGN
from rules.catalogue import rulesets
from rules.errors import Refusal
from rules.words import counted


def verify_file(path: Path, posted: str | None, as_json: bool) -> bool:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None
    verdict = verify(read_export(data), {**rulesets(), CAMPAIGN.name: CAMPAIGN}, posted)
    sound = verdict.tampered is None
    print(json.dumps({"sound": sound, **asdict(verdict)}) if as_json else _told(verdict, posted))
    return sound


def _told(verdict: Verdict, posted: str | None) -> str:
    if verdict.tampered:
        return f"TAMPERED. {verdict.tampered}"
    lines = [f"Sound. Checked against the commitment: {counted(verdict.dice, 'die', 'dice')}."]
    if verdict.replayed:
        lines.append(f"Played again, with the same outcome: {counted(verdict.replayed, 'step')}.")
    if verdict.corrections:
        lines.append(f"Among them: {counted(verdict.corrections, 'correction')} by a game master.")
    if verdict.dice_only:
        lines.append(
            f"Only the dice were checked in {counted(len(verdict.dice_only), 'step')} "
            "played under another version of the rules."
        )
    if not posted:
        lines.append(f"The battle's first post should show this SHA-256: {verdict.commitment}")
    return "\n".join(lines)
