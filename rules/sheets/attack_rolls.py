"""Weigh a planned attack, or roll it as one change to the sheet."""

from typing import Any, NamedTuple

from rules.catalogue import dice_rule
from rules.dice.dice import Dice, Roll, Source
from rules.dice.inputs import validated
from rules.dice.procedure import Inputs, Outcome
from rules.sheets.attack_rules import PART, Blow, Chances, Foreseen
from rules.sheets.attacks import Plan, arms, named, note_attack
from rules.sheets.resolving import dashed
from rules.sheets.sheet import AnyPlay, AnySheetRules, Change, Sheet, as_it_stands, called
from rules.sheets.sheet_rules import Aim

_FATES = {"sunk": "sinks", "taken": "is taken"}


class Struck(NamedTuple):
    """One blow of an attack, as it was rolled."""

    procedure: str
    # The codes of the ships that made it.
    by: tuple[str, ...]
    inputs: Inputs
    outcome: Outcome
    rolls: list[Roll]


class Rolled(NamedTuple):
    # What happened, such as "B1 Merle sinks.", and who did what to whom.
    headline: str
    account: str
    # Empty if no dice rule was needed, as when an empty ship is boarded.
    blows: list[Struck]
    change: Change


def account(play: AnyPlay, plan: Plan) -> str:
    """Such as "A1 Hammer fires 3 cannon at B1 Merle (close, aim low)"."""
    ships, target = [e.ship for e in plan.armed if e.ship], play.table.ships[plan.attack.target]
    count = sum(each.weapon.count for each in plan.armed)
    verb, *rest = plan.armed[0].weapon.verb.format(count=count, s="s" if count > 1 else "").split()
    if len(ships) < 2:
        verb += "s"
    doing = " ".join([*([named(ships), verb, *rest] if ships else ["A hit on"]), called(target)])
    # Some begin with a ship's code.
    labels = [
        each.label
        if each.label.split()[0] in play.table.ships
        else each.label[0].lower() + each.label[1:]
        for each in plan.answers.values()
        if each.label
    ]
    return f"{doing} ({', '.join(labels)})" if labels else doing


def chances(sheet: Sheet, plan: Plan, play: AnyPlay | None = None) -> Chances:
    play = play or sheet.open()
    blows = foresee(sheet.sheet_rules, play, plan)
    return sheet.sheet_rules.attacks.chances(play, blows) if blows else Chances([], "no dice")


def foresee(sheet_rules: AnySheetRules, play: AnyPlay, plan: Plan) -> list[Foreseen]:
    foreseen = []
    for blow in _blows(sheet_rules, play, plan):
        if blow.procedure:
            aim, inputs = _laid(sheet_rules, play, blow, plan)
            rule = sheet_rules.foreseen(play, dice_rule(blow.procedure), aim, inputs)
            foreseen.append(Foreseen(aim, inputs, rule))
    return foreseen


def roll(sheet: Sheet, plan: Plan, source: Source) -> Rolled:
    """Ships attack in turn, and hold their fire once the target is out of the game."""
    play, sheet_rules = sheet.open(), sheet.sheet_rules
    told, fate = account(play, plan), play.table.ships[plan.attack.target].fate
    target, blows = play.table.ships[plan.attack.target], _blows(sheet_rules, play, plan)
    weapons = {each.ship.code: each.weapon for each in plan.armed if each.ship}
    struck: list[Struck] = []
    for number, blow in enumerate(blows):
        if number and not _goes_on(sheet_rules, play, plan, blow, fate):
            play.tell(f"There is no need for {named(blow.ships)} to attack.")
            continue
        if blow.procedure:
            play.dice = Dice(source)
            aim, inputs = _laid(sheet_rules, play, blow, plan)
            outcome = sheet_rules.roll(play, dice_rule(blow.procedure), aim, inputs)
            if advice := sheet_rules.attacks.advice(outcome):
                play.tell(advice)
            codes = tuple(each.code for each in blow.ships)
            struck.append(Struck(blow.procedure, codes, inputs, outcome, play.dice.rolls))
        else:
            sheet_rules.do(play, target, blow.ships[0])
        for ship in blow.ships:
            note_attack(play, ship, weapons[ship.code])
    sheet_rules.attacks.finish(play, blows, target)
    before = sheet.open().table.ships
    ships = sorted(play.table.ships.values(), key=lambda each: each is not target)
    changed, lines = [each for each in ships if each != before[each.code]], play.lines()
    headline = _headline(sheet_rules, play, before, changed)
    if struck and not headline:
        play.tell(sheet_rules.attacks.unharmed(play, aim, struck[-1].outcome))
        headline = play.lines()[-1]
    # With no dice, the deed has told of itself first.
    if not struck:
        headline = lines.pop(0)
    lines += [as_it_stands(sheet_rules, play, each) for each in changed]
    change = Change(sheet.after(play), f"{told}: {headline}", tuple(lines), tuple(play.deeds))
    return Rolled(headline, told, struck, change)


def _blows(sheet_rules: AnySheetRules, play: AnyPlay, plan: Plan) -> list[Blow]:
    singly = []
    for ship, weapon in plan.armed:
        inputs = dict(weapon.inputs)
        for question in weapon.questions:
            inputs |= plan.answers[question.name].inputs
        # The plan may have been made from another copy of the sheet.
        singly.append(
            Blow(weapon.procedure, (play.table.ships[ship.code],) if ship else (), inputs)
        )
    return sheet_rules.attacks.blows(play, singly)


def _goes_on(
    sheet_rules: AnySheetRules, play: AnyPlay, plan: Plan, blow: Blow, fate: str | None
) -> bool:
    """Whether the blows so far have left anything for this one to do."""
    target, used = play.table.ships[plan.attack.target], plan.armed[0].weapon
    weapons = [
        e[0].weapon for e in arms(sheet_rules, play, blow.ships[:1], target, doubtful=True).values()
    ]
    same = any((each.key, each.procedure) == (used.key, used.procedure) for each in weapons)
    return same and target.fate == fate


def _laid(
    sheet_rules: AnySheetRules, play: AnyPlay, blow: Blow, plan: Plan
) -> tuple[Aim[Any], Inputs]:
    """The records give what they can, as they stand now, and the table gives the rest."""
    said = dict(blow.inputs)
    part, actor = said.pop(PART, ""), next(iter(blow.ships), None)
    aim = Aim(play.table.ships[plan.attack.target], actor, part, blow.ships[1:], dashed(said))
    facts = sheet_rules.fill(play, blow.procedure, aim) | said
    return aim, validated(dice_rule(blow.procedure).inputs, dashed(facts))


def _headline(
    sheet_rules: AnySheetRules, play: AnyPlay, before: dict[str, Any], changed: list[Any]
) -> str:
    """What each ship has suffered. Those of a side that suffered alike share a sentence."""
    alike: dict[tuple[str, str], list[Any]] = {}
    for ship in changed if sheet_rules.attacks.tells_fates else ():
        if ship.fate and ship.fate != before[ship.code].fate:
            news = _FATES.get(ship.fate, f"is {ship.fate}") + "!"
        elif harm := sheet_rules.attacks.harm(play, before[ship.code], ship):
            news = ", and ".join(filter(None, (", ".join(harm[:-1]), harm[-1]))) + "."
        else:
            continue
        alike.setdefault((ship.side, news), []).append(ship)
    return " ".join(
        f"Each of {named(ships)} {news}" if ships[1:] else f"{named(ships)} {news}"
        for (_, news), ships in alike.items()
    )
