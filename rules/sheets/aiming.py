"""Work out which records a roll concerns: its target, the part struck, and the ship that acts."""

from typing import Any, Literal, NamedTuple

from rules.dice.procedure import Inputs
from rules.errors import Refusal
from rules.sheets.sheet import AnyPlay, AnySheetRules, Sheet, called, find, find_all
from rules.sheets.sheet_rules import Aim, needs_part
from rules.words import key, listed

_MOST_PART_WORDS = 4


class Lack(NamedTuple):
    """A question for the player, about something that only they can see on the table."""

    what: Literal["actor", "part"]
    question: str
    # As (label, value).
    answers: list[tuple[str, str]]


def aim_of(
    sheet_rules: AnySheetRules, play: AnyPlay, procedure: str, target: str, actor: str | None
) -> Aim[Any]:
    if not sheet_rules.owns(procedure):
        raise Refusal(f"The sheet here is for {sheet_rules.name}, so {procedure} cannot mark it.")
    record, part = _with_part(play, target)
    acting = _actors(sheet_rules, play, procedure, actor) if actor else []
    if record in acting:
        raise Refusal(f"{called(record)} cannot be both the actor and the target.")
    for each in (record, *acting):
        if not sheet_rules.in_reach(procedure, each):
            raise Refusal(f"{called(each)} is out of the game ({each.fate}).")
    parts = sheet_rules.parts(play, procedure, record)
    named = next((each for each in parts if key(each) == key(part)), "")
    if part and not named:
        if parts:
            raise needs_part(record.code, parts)
        raise Refusal(f"This roll needs only {record.code} as its target, with nothing after it.")
    return Aim(record, next(iter(acting), None), named, tuple(acting[1:]))


def _actors(sheet_rules: AnySheetRules, play: AnyPlay, procedure: str, typed: str) -> list[Any]:
    acting, name = find_all(play, typed), procedure.partition(".")[2]
    codes = listed([each.code for each in acting])
    if name in sheet_rules.solos:
        raise Refusal(
            f"I read that as {procedure}, which is a roll for the target alone, so {codes} would "
            "do nothing. Leave the actor out, or name another rule."
        )
    if len(acting) > 1 and name not in sheet_rules.joint:
        raise Refusal(f"This roll takes one actor, and {codes} are {len(acting)}. Roll for each.")
    if len({each.side for each in acting}) > 1:
        raise Refusal(f"{codes} are not on one side, so they cannot attack together.")
    return acting


def lacking_actor(sheet: Sheet, procedure: str, target: str) -> Lack | None:
    """Ask who attacks, if the roll is a fight. Without her only one side would be marked."""
    if procedure not in sheet.sheet_rules.duels:
        return None
    play = sheet.open()
    ship = aim_of(sheet.sheet_rules, play, procedure, target, None).target
    # A prize is attacked by the side that lost her.
    enemies = [e for e in play.table.in_play() if (e.side == ship.side) == (ship.fate == "taken")]
    enemies.sort(key=lambda each: each not in play.table.grappled_to(ship))
    answers = [(called(each), each.code) for each in enemies]
    question = f"Which {sheet.sheet_rules.noun} attacks {called(ship)}?"
    return Lack("actor", question, answers) if answers else None


def lacking_part(sheet: Sheet, procedure: str, target: str, inputs: Inputs) -> Lack | None:
    """Ask which part of the target is struck, if the roll needs one and none is given."""
    play, sheet_rules = sheet.open(), sheet.sheet_rules
    aim = aim_of(sheet_rules, play, procedure, target, None)
    parts = sheet_rules.parts(play, procedure, aim.target)
    if aim.part or not parts or not sheet_rules.strikes_part(inputs):
        return None
    answers = [(each.replace("-", " ").capitalize(), f"{aim.target.code} {each}") for each in parts]
    return Lack("part", f"Where is {called(aim.target)} struck?", answers)


def with_typed_part(sheet: Sheet, procedure: str, target: str, typed: str) -> tuple[str, str]:
    """The target and the inputs, with a part that was typed as in "ram port" moved over."""
    play, words = sheet.open(), typed.split()
    aim = aim_of(sheet.sheet_rules, play, procedure, target, None)
    record = aim.target
    parts = {key(each): each for each in sheet.sheet_rules.parts(play, procedure, record)}
    for length in range(_MOST_PART_WORDS, 0, -1) if parts else ():
        for start in range(len(words) - length + 1):
            if part := parts.get(key("".join(words[start : start + length]))):
                if aim.part not in ("", part):
                    raise Refusal(f"Is {record.code} struck on her {aim.part}, or her {part}?")
                return f"{record.code} {part}", " ".join(words[:start] + words[start + length :])
    return target, typed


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
