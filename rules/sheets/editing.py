"""Ending a turn, and correcting a record by hand."""

import zlib
from collections.abc import Sequence
from functools import partial
from random import SystemRandom

from rules.dice.dice import Dice
from rules.dice.sources import Fresh, Given
from rules.errors import Refusal
from rules.sheets.corrections import LONGEST, amend, require_short
from rules.sheets.sheet import Change, Sheet, addressed, as_it_stands, called, find, find_all
from rules.words import clipped, listed

LAST_TURN = 999


def end_turn(sheet: Sheet, turn: int | None = None, faces: Sequence[int] | None = None) -> Change:
    """End the sheet's turn, which must be `turn` if given. `faces` were rolled on the table."""
    given = None if faces is None else Given(faces)
    play, sheet_rules = sheet.open(Dice(given or Fresh(SystemRandom()))), sheet.sheet_rules
    now = play.table.turn
    if turn not in (None, now):
        raise Refusal(f"That would end turn {turn}, but the sheet is on turn {now}.")
    if now >= LAST_TURN:
        raise Refusal(f"A sheet lasts {LAST_TURN} turns.")
    sheet_rules.end_turn(play)
    play.table.turn, play.noted = now + 1, []
    sheet_rules.open_turn(play)
    if given:
        given.finish()
    return Change(sheet.after(play), f"End of turn {now}", tuple(play.lines()))


def entries(sheet: Sheet, typed: str) -> tuple[str, str]:
    """A record's name, and all that can be corrected as it would be typed."""
    play = sheet.open()
    record = find(play, typed)
    editables = sheet.sheet_rules.editables(play, record)
    return called(record), "\n".join(f"{editable.name}={editable.shown}" for editable in editables)


def fingerprint(text: str) -> str:
    return f"{zlib.crc32(text.encode()):x}"


def has_changes(sheet: Sheet, typed: str) -> bool:
    """Whether what was typed for the ship goes on to say what changes, as "B2 sunk" does."""
    require_short(typed)
    return any(who and changes for who, changes in addressed(sheet.open(), typed))


def correct(sheet: Sheet, typed: str, text: str, seen: str | None = None) -> Change:
    """Correct records, with no dice. `seen` is the fingerprint of what a form began with.

    With nothing `typed` for the ships, the text names them before each of its changes.
    """
    require_short(typed or text)
    play, sheet_rules, told = sheet.open(), sheet.sheet_rules, []
    parts = [(typed, text)] if typed else addressed(play, text)
    if lacking := next((who for who, changes in parts if not typed and not changes.strip()), ""):
        raise Refusal(f"Say what changes for “{clipped(lacking.strip())}”, such as: B2 crew -1.")
    edits = [(record, changes) for who, changes in parts for record in find_all(play, who)]
    records = list({record.code: record for record, _ in edits}.values())
    for record, said in edits:
        name, now = entries(sheet, record.code)
        if seen not in (None, fingerprint(now)):
            raise Refusal(f"{name} has changed since that form opened. Press Correct again.")
        # A form hands back every entry, and one that was left alone must not undo another.
        altered = "\n".join(e for e in said.splitlines() if e.strip() not in now.splitlines())
        if not altered.strip() and len(records) == 1:
            raise Refusal(f"Nothing is changed. {name} has {', '.join(now.splitlines())}.")
        if altered.strip() and (
            changes := amend(partial(sheet_rules.editables, play, record), altered)
        ):
            told.append(f"{name}: {', '.join(changes)}")
    if not told:
        have = "has" if len(records) == 1 else "have"
        raise Refusal(f"{listed(list(map(called, records)))} already {have} that.")
    title = clipped(f"Corrected {'; '.join(told)}", LONGEST)
    standing = (as_it_stands(sheet_rules, play, record) for record in records)
    return Change(sheet.after(play), title, (*play.lines(), *standing))
