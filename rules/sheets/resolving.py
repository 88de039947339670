"""Roll against a record: take the inputs from the sheet, and mark the result on it."""

from dataclasses import replace

from rules.catalogue import dice_rule, procedure_named
from rules.dice.dice import Dice
from rules.dice.odds import Odds, odds
from rules.dice.procedure import Inputs, Outcome
from rules.errors import Refusal
from rules.sheets.aiming import aim_of
from rules.sheets.sheet import Change, Sheet, as_it_stands, called
from rules.sheets.sheet_rules import OUTDATED, Deed, Facts
from rules.words import key


def targets(sheet: Sheet, typed: str, procedure: str | None = None) -> list[tuple[str, str]]:
    """For autocomplete: (label, value), those in play first."""
    play, sheet_rules, wanted = sheet.open(), sheet.sheet_rules, key(typed[:100])
    records = sorted(
        play.table.ships.values(), key=lambda r: (key(r.code) != wanted, r.fate is not None)
    )
    found = []
    for record in records:
        parts = sheet_rules.parts(play, procedure, record) if procedure else ()
        # The parts of every ship would crowd out the ships.
        narrowed = wanted and (wanted in key(called(record)) or wanted.startswith(key(record.code)))
        for part in ["", *(parts if narrowed else ())]:
            label, value = f"{called(record)}, {part}".rstrip(", "), f"{record.code} {part}".strip()
            if wanted in key(label) or key(value).startswith(wanted):
                found.append((f"{label} ({record.fate})" if record.fate else label, value))
    return found


def fill(
    sheet: Sheet, procedure: str, target: str, actor: str | None = None, said: Facts | None = None
) -> Facts:
    """The inputs of a roll that the sheet already knows."""
    play, sheet_rules = sheet.open(), sheet.sheet_rules
    aim = replace(aim_of(sheet_rules, play, procedure, target, actor), said=said or {})
    return dashed(sheet_rules.fill(play, procedure, aim))


def bounds(sheet: Sheet, procedure: str, target: str, actor: str | None) -> dict[str, range]:
    play, sheet_rules = sheet.open(), sheet.sheet_rules
    return dashed(
        sheet_rules.bounds(play, procedure, aim_of(sheet_rules, play, procedure, target, actor))
    )


def dashed(facts: Facts) -> Facts:
    return {name.replace("_", "-"): value for name, value in facts.items()}


def roll(
    sheet: Sheet, procedure: str, inputs: Inputs, target: str, actor: str | None, dice: Dice
) -> tuple[Outcome, Change]:
    """Roll a procedure on its target. Returns the outcome and the marked sheet."""
    play, sheet_rules = sheet.open(dice), sheet.sheet_rules
    aim, rule = aim_of(sheet_rules, play, procedure, target, actor), procedure_named(procedure)
    before = {code: each.model_copy(deep=True) for code, each in play.table.ships.items()}
    if aim.actor and (remark := sheet_rules.remark(play, procedure, aim, inputs)):
        play.tell(f"By the sheet, {{{aim.actor.code}}} {remark}.")
    outcome = sheet_rules.roll(play, dice_rule(procedure), aim, inputs)
    after = sheet.after(play)
    shown = [
        each
        for code, each in play.table.ships.items()
        if each is not aim.target and each != before[code]
    ]
    lines = [
        *play.lines(),
        *(as_it_stands(sheet_rules, play, each) for each in (aim.target, *shown)),
    ]
    if after == sheet:
        lines.append("That marks nothing on the sheet.")
    title = f"{rule.title} on {called(aim.target)}: {outcome.tell()}"
    return outcome, Change(after, title, tuple(lines), tuple(play.deeds))


def chances(
    sheet: Sheet, procedure: str, inputs: Inputs, target: str, actor: str | None
) -> Odds[Outcome]:
    play, sheet_rules = sheet.open(), sheet.sheet_rules
    aim = aim_of(sheet_rules, play, procedure, target, actor)
    return odds(sheet_rules.foreseen(play, dice_rule(procedure), aim, inputs))


def instead(sheet: Sheet, procedure: str, target: str, actor: str | None) -> tuple[Deed, ...]:
    """What the player may do, where the records leave nothing to roll for."""
    play = sheet.open()
    sheet.sheet_rules.instead(
        play, procedure, aim_of(sheet.sheet_rules, play, procedure, target, actor)
    )
    return tuple(play.deeds)


def do(sheet: Sheet, deed: Deed) -> Change:
    """Make a mark that the player chose after a roll."""
    play, sheet_rules = sheet.open(), sheet.sheet_rules
    if not {deed.ship, deed.other} <= set(play.table.ships):
        raise Refusal(OUTDATED)
    ships = play.table.ships[deed.ship], play.table.ships[deed.other]
    sheet_rules.do(play, *ships)
    title, *lines = play.lines()
    lines += [as_it_stands(sheet_rules, play, each) for each in ships]
    return Change(sheet.after(play), title, tuple(lines))
