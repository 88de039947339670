"""A roll that is aimed at a record: its inputs come from the sheet, and its result goes on it."""

from typing import Any

from rules.catalogue import procedures
from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome
from rules.errors import Refusal
from rules.sheets.keeper import Aim, Facts, needs_part
from rules.sheets.sheet import AnyPlay, Change, Sheet, as_it_stands, called, find
from rules.words import key

_MOST_PART_WORDS = 4


def targets(sheet: Sheet, typed: str, procedure: str | None = None) -> list[tuple[str, str]]:
    """For autocomplete: (label, value), those in play first."""
    play, keeper, wanted = sheet.open(), sheet.keeper, key(typed[:100])
    records = sorted(
        play.table.ships.values(), key=lambda r: (key(r.code) != wanted, r.fate is not None)
    )
    found = []
    for record in records:
        parts = keeper.parts(play, procedure, record) if procedure else ()
        # The parts of every ship would crowd out the ships.
        narrowed = wanted and (wanted in key(called(record)) or wanted.startswith(key(record.code)))
        for part in ["", *(parts if narrowed else ())]:
            label, value = f"{called(record)}, {part}".rstrip(", "), f"{record.code} {part}".strip()
            if wanted in key(label) or key(value).startswith(wanted):
                found.append((label + f" ({record.fate})" * bool(record.fate), value))
    return found


def fill(sheet: Sheet, procedure: str, target: str, actor: str | None = None) -> Facts:
    play = sheet.open()
    facts = sheet.keeper.fill(play, procedure, _aim(sheet, play, procedure, target, actor))
    return {name.replace("_", "-"): value for name, value in facts.items()}


def roll(
    sheet: Sheet, procedure: str, inputs: Inputs, target: str, actor: str | None, dice: Dice
) -> tuple[Outcome, Change]:
    play, keeper = sheet.open(dice), sheet.keeper
    aim, rule = _aim(sheet, play, procedure, target, actor), procedures()[procedure][1]
    before = {code: each.model_copy(deep=True) for code, each in play.table.ships.items()}
    outcome = keeper.roll(play, rule, aim, inputs)
    after = sheet.after(play)
    shown = [
        each
        for code, each in play.table.ships.items()
        if each is not aim.target and each != before[code]
    ]
    lines = [*play.lines(), *(as_it_stands(keeper, play, each) for each in (aim.target, *shown))]
    lines += ["That marks nothing on the sheet."] * (after == sheet)
    title = f"{rule.title} on {called(aim.target)}: {outcome.tell()}"
    return outcome, Change(after, title, tuple(lines))


def _aim(sheet: Sheet, play: AnyPlay, procedure: str, target: str, actor: str | None) -> Aim[Any]:
    keeper = sheet.keeper
    if not keeper.owns(procedure):
        raise Refusal(f"The sheet here is for {keeper.name}, so {procedure} cannot mark it.")
    record, part = _with_part(play, target)
    acting = _with_part(play, actor)[0] if actor else None
    if acting is record:
        raise Refusal(f"{called(record)} cannot be both the actor and the target.")
    for each in filter(None, (record, acting)):
        if not keeper.in_reach(procedure, each):
            raise Refusal(f"{called(each)} is out of the game ({each.fate}).")
    parts = keeper.parts(play, procedure, record)
    named = next((each for each in parts if key(each) == key(part)), "")
    if part and not named:
        if parts:
            raise needs_part(record.code, parts)
        raise Refusal(f"This roll needs only {record.code} as its target, with nothing after it.")
    return Aim(record, acting, named)


def _with_part(play: AnyPlay, typed: str) -> tuple[Any, str]:
    """Such as "B2 port": the longest start that is a record, and the rest."""
    try:
        return find(play, typed), ""
    except Refusal as unknown:
        words = typed[:100].split()
        for cut in range(len(words) - 1, max(0, len(words) - 1 - _MOST_PART_WORDS), -1):
            try:
                return find(play, " ".join(words[:cut])), " ".join(words[cut:])
            except Refusal:
                continue
        raise unknown from None
