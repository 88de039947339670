"""Chores: what a sheet leaves to its players, since only they see the table or have the choice."""

from rules.errors import Refusal
from rules.sheets.sheet import AnyPlay, Change, Sheet, as_it_stands
from rules.sheets.sheet_rules import OUTDATED, Chore


def arising(before: Sheet, after: Sheet) -> list[Chore]:
    """Those that a change has brought about."""
    if not (now := after.sheet_rules.chores(after.open())):
        return []
    old = {(each.label, each.question) for each in before.sheet_rules.chores(before.open())}
    return [each for each in now if (each.label, each.question) not in old]


def of_record(sheet: Sheet, play: AnyPlay, code: str) -> list[Chore]:
    sheet_rules, record = sheet.sheet_rules, play.table.ships[code]
    due = [each for each in sheet_rules.chores(play) if each.ship == code]
    spare = [] if record.fate else sheet_rules.spare_chores(play, record)
    return [*due, *(each for each in spare if each.kind not in {other.kind for other in due})]


def find(sheet: Sheet, kind: str, code: str, play: AnyPlay | None = None) -> Chore:
    """A button names its chore, which is refused once it is done or can no longer be."""
    play = play or sheet.open()
    known = code in play.table.ships
    for chore in of_record(sheet, play, code) if known else sheet.sheet_rules.chores(play):
        if (chore.kind, chore.ship) == (kind, code):
            return chore
    raise Refusal(OUTDATED)


def do(sheet: Sheet, kind: str, code: str, answer: str = "") -> Change:
    play, sheet_rules = sheet.open(), sheet.sheet_rules
    chore, before = find(sheet, kind, code, play), sheet.open().table.ships
    if answer not in (chore.answers or [""]):
        raise Refusal(OUTDATED)
    chore.do(answer)
    changed = (each for each in play.table.ships.values() if each != before[each.code])
    lines = (*play.lines(), *(as_it_stands(sheet_rules, play, each) for each in changed))
    return Change(sheet.after(play), chore.label, lines)
