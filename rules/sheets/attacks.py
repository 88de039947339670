"""An attack at a table: what the player has said of it, and whether that is enough to roll.

`settle` turns an `Attack` into a `Plan`, which `attack_rolls` weighs or rolls, or else into the one
`Ask` that comes next. Each choice of an `Ask` is the attack as it would then be, to settle again.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from rules.catalogue import dice_rule
from rules.errors import Refusal
from rules.model import Frozen
from rules.sea.geometry import within
from rules.sheets.attack_rules import RANGE, Answer, Question, Weapon, spent
from rules.sheets.sheet import AnyPlay, AnySheetRules, Sheet, called
from rules.sheets.sheet_rules import OUTDATED
from rules.words import clipped, key, listed, number

# As an answer: the player must be asked, though the question has a default.
OPEN = "?"


class Attack(Frozen):
    """Any of it may be left out, and is then asked for. Ships are given by their codes."""

    attackers: tuple[str, ...] = ()
    target: str = ""
    # Words that must all fit the weapon, such as ("fire", "port"): its key, or its `words`.
    weapon: tuple[str, ...] = ()
    # How many guns fire, if the player said.
    count: int | None = None
    # By question, such as {"range": "close", "aim": "low"}. A range may be in inches: "5".
    answers: dict[str, str] = {}
    # The player means it, though the sheet has that she has fired already, or is in a panic.
    insists: bool = False
    # Where the player gave only a class, the ships to choose between: as attacker, and as target.
    among: tuple[str, ...] = ()
    aimed_among: tuple[str, ...] = ()
    # Words of a sentence that were left out. Nothing is rolled until the player has seen them.
    unread: tuple[str, ...] = ()
    # The faces thrown on the table so far, or None if the dice are ours.
    faces: tuple[int, ...] | None = None
    # The sentence's next attack, which is offered once this one is rolled.
    then: "Attack | None" = None

    def but(self, **changes: Any) -> "Attack":
        return self.model_copy(update=changes)

    def answering(self, name: str, value: str) -> "Attack":
        return self.but(answers=self.answers | {name: value})


class Choice(NamedTuple):
    label: str
    attack: Attack


class Ask(NamedTuple):
    # "attackers", "target", "weapon", "insists", or the name of one of the weapon's questions.
    name: str
    text: str
    choices: list[Choice]


class Armed(NamedTuple):
    # None where the game needs no attacker, and none was named.
    ship: Any
    weapon: Weapon


class Plan(NamedTuple):
    """An attack that can be rolled."""

    attack: Attack
    armed: list[Armed]
    answers: dict[str, Answer]


class _Unsettled(Exception):
    def __init__(self, name: str, text: str, choices: list[Choice]) -> None:
        self.ask = Ask(name, text, choices)


def settle(sheet: Sheet, attack: Attack, play: AnyPlay | None = None) -> Plan | Ask:
    """It marks nothing. It refuses only where there is no choice to offer."""
    play, sheet_rules = play or sheet.open(), sheet.sheet_rules
    if not {*attack.attackers, attack.target} - {""} <= set(play.table.ships):
        raise Refusal(OUTDATED)
    unread, attack = attack.unread, attack.but(unread=())
    left_out = f"I left out {listed([f'“{clipped(e)}”' for e in unread])}. " if unread else ""
    try:
        ships = _attackers(sheet_rules, play, attack)
        target = _target(sheet_rules, play, attack, ships)
        armed = _armed(sheet_rules, play, attack, ships, target)
        if len(ships) > 1 and not sheet_rules.attacks.together:
            alone = [Choice(called(each), attack.but(attackers=(each.code,))) for each in ships]
            raise _Unsettled("attackers", "Only one attacks at a time. Which?", alone)
        answers = _answers(attack, armed)
        if not attack.insists and (doubts := cautions(sheet_rules, play, armed)):
            anyway = Choice("Attack all the same", attack.but(insists=True))
            raise _Unsettled("insists", doubts, [anyway])
    except _Unsettled as unsettled:
        if not unsettled.ask.choices:
            raise Refusal(unsettled.ask.text) from None
        return unsettled.ask._replace(text=left_out + unsettled.ask.text)
    if unread:
        return Ask("unread", f"{left_out}Is the rest right?", [Choice("Yes, go on", attack)])
    return Plan(attack, armed, answers)


def targets(sheet_rules: AnySheetRules, play: AnyPlay, ships: Sequence[Any]) -> list[Any]:
    """Whom these ships may attack. On a sheet that has one side only, that is anyone else."""
    codes, records = {each.code for each in ships}, play.table.ships.values()
    others = [each for each in records if each.code not in codes]
    if not ships or len({each.side for each in records}) == 1:
        return [each for each in others if not each.fate]
    # A prize is attacked by the side that lost her.
    prizes = (each for each in others if each.side == ships[0].side and each.fate == "taken")
    return [
        *(each for each in others if each.side != ships[0].side and not each.fate),
        *(e for e in prizes if sheet_rules.in_reach("", e) and arms(sheet_rules, play, ships, e)),
    ]


def arms(
    sheet_rules: AnySheetRules,
    play: AnyPlay,
    ships: Sequence[Any],
    target: Any,
    doubtful: bool = False,
) -> dict[str, list[Armed]]:
    """Each weapon by its key, with those of the ships that have it."""
    found: dict[str, list[Armed]] = {}
    for ship in ships or [None]:
        more = sheet_rules.attacks.doubtful(play, ship, target) if doubtful else ()
        for weapon in (*sheet_rules.attacks.weapons(play, ship, target), *more):
            found.setdefault(weapon.key, []).append(Armed(ship, weapon))
    return found


def label_of(armed: Sequence[Armed]) -> str:
    """Such as "Port 3", with the guns of all the ships counted."""
    return armed[0].weapon.label.format(count=sum(each.weapon.count for each in armed))


def questions_of(armed: Sequence[Armed]) -> list[Question]:
    return list({q.name: q for each in armed for q in each.weapon.questions}.values())


def spending(ship: Any, weapon: Weapon) -> list[str]:
    return [spent(ship, each) for each in weapon.spends or [weapon.key]]


def note_attack(play: AnyPlay, ship: Any, weapon: Weapon) -> None:
    if ship.code not in acted(play):
        play.noted.append(f"{ship.code} attacked")
    if weapon.times:
        play.noted += [e for e in spending(ship, weapon) if play.noted.count(e) < weapon.times]


def acted(play: AnyPlay) -> set[str]:
    """The ships that have attacked in this turn."""
    return {note.split()[0] for note in play.noted if note.endswith(" attacked")}


def is_spent(play: AnyPlay, ship: Any, weapon: Weapon) -> bool:
    if not ship or not weapon.times:
        return False
    return any(play.noted.count(each) >= weapon.times for each in spending(ship, weapon))


def cautions(sheet_rules: AnySheetRules, play: AnyPlay, armed: Sequence[Armed]) -> str:
    """What the sheet has against an attack, where the players may know better."""
    told = [
        f"{ship.code} {caution}."
        for ship, weapon in armed
        if ship and (caution := weapon.doubt or sheet_rules.attacks.caution(play, ship, weapon))
    ]
    if done := [ship.code for ship, weapon in armed if is_spent(play, ship, weapon)]:
        have = "has" if len(done) == 1 else "have"
        told.append(f"{listed(done)} {have} done that already in turn {play.table.turn}.")
    return " ".join(told)


def answer_to(question: Question, value: str) -> Answer | None:
    """A range may be its band's name, or inches."""
    for answer in question.answers:
        if answer.inches and re.fullmatch(r"\d*\.?\d+", value):
            near, far = answer.inches
            if within(float(value), far) and not within(float(value), near):
                return answer
        elif key(value) in map(key, (answer.value, *answer.also)):
            return answer
    return None


def _attackers(sheet_rules: AnySheetRules, play: AnyPlay, attack: Attack) -> list[Any]:
    ships = [play.table.ships[code] for code in dict.fromkeys(attack.attackers)]
    if not ships and not sheet_rules.attacks.needs_attacker:
        return []
    able = [each for each in ships if not each.fate and each.code != attack.target]
    if ships and len(able) == len(ships) and len({each.side for each in ships}) == 1:
        return ships
    why = [f"{called(each)} is out of the game ({each.fate})." for each in ships if each.fate]
    if attack.target in attack.attackers:
        why.append(f"{attack.target} cannot be both the attacker and the target.")
    if len({each.side for each in able}) > 1:
        why.append(f"{listed([each.code for each in able])} are not on one side.")
    groups = [[each for each in able if each.side == side] for side in play.sides]
    if not able:
        target = play.table.ships.get(attack.target)
        others = [each for each in play.table.in_play() if each is not target]
        foes = [e for e in others if not target or (e.side == target.side) == bool(target.fate)]
        groups = [[each] for each in _among(attack.among, foes or others)]
    choices = [
        Choice(named(group), _made_by(attack, tuple(each.code for each in group)))
        for group in filter(None, groups)
    ]
    raise _Unsettled("attackers", " ".join([*why, "Who attacks?"]), choices)


def _made_by(attack: Attack, codes: tuple[str, ...]) -> Attack:
    """Of two ships that meet, the other is the target."""
    others = [code for code in attack.aimed_among if code[0] != codes[0][0]]
    only = others[0] if len(others) == 1 else ""
    return attack.but(attackers=codes, target=attack.target or only)


def _target(sheet_rules: AnySheetRules, play: AnyPlay, attack: Attack, ships: list[Any]) -> Any:
    target, possible = play.table.ships.get(attack.target), targets(sheet_rules, play, ships)
    if any(each is target for each in possible):
        return target
    why, possible = "", _among(attack.aimed_among, possible)
    if target and target.fate:
        why = f"{called(target)} is out of the game ({target.fate}). "
    elif target:
        why = f"{called(target)} is on the same side as {named(ships)}. "
    choices = [Choice(called(each), attack.but(target=each.code)) for each in possible]
    then = "Which is the target?" if choices else "There is nobody left to attack."
    raise _Unsettled("target", why + then, choices)


def _among(codes: Sequence[str], ships: list[Any]) -> list[Any]:
    return [each for each in ships if each.code in codes] or ships


def _armed(
    sheet_rules: AnySheetRules, play: AnyPlay, attack: Attack, ships: list[Any], target: Any
) -> list[Armed]:
    every = list(arms(sheet_rules, play, ships, target).values())
    who, have = named(ships), "has" if len(ships) == 1 else "have"

    def asking(text: str, among: list[list[Armed]], count: int | None = None) -> _Unsettled:
        choices = [
            Choice(label_of(each), attack.but(weapon=(each[0].weapon.key,), count=count))
            for each in among
        ]
        return _Unsettled("weapon", text, choices)

    if not every:
        state = "; ".join(sheet_rules.condition(play, each) for each in ships)
        raise Refusal(f"{who} {have} nothing to attack {called(target)} with: {state}.")
    fitting = _fitting(every, attack.weapon) or _fitting(
        list(arms(sheet_rules, play, ships, target, doubtful=True).values()), attack.weapon
    )
    if not fitting:
        lacked = [word for word in attack.weapon if not _fitting(every, [word])]
        said = clipped(" ".join(lacked or attack.weapon))
        raise asking(f"By the sheet, {who} cannot use “{said}” on {target.code}. What else?", every)
    if attack.count is not None:
        counted = [found for each in fitting if (found := _firing(each, attack.count))]
        if not counted:
            raise asking(f"{who} {have} no {attack.count} guns to fire. What is meant?", fitting)
        fitting = [each for each in counted if each in fitting] or counted
    # A ship's two broadsides roll the same dice, so there is no need to ask which.
    if len({_dice_of(each) for each in fitting}) > 1:
        raise asking(f"What {'does' if have == 'has' else 'do'} {who} use?", fitting, attack.count)
    armed = min(fitting, key=lambda group: any(is_spent(play, *each) for each in group))
    if len(armed) < len(ships):
        able = [each.ship for each in armed]
        lacking = named([each for each in ships if each not in able])
        fewer = Choice(named(able), attack.but(attackers=tuple(each.code for each in able)))
        raise _Unsettled("attackers", f"{lacking} cannot do that. Who attacks?", [fewer])
    return armed


def _fitting(every: list[list[Armed]], words: Sequence[str]) -> list[list[Armed]]:
    """A key alone means that weapon, though it may be a word for others too."""
    said = set(map(key, words))
    exact = [each for each in every if said == {key(each[0].weapon.key)}]
    return exact or [each for each in every if fits(each[0].weapon, words)]


def fits(weapon: Weapon, words: Sequence[str]) -> bool:
    return set(map(key, words)) <= set(map(key, (weapon.key, *weapon.words)))


def _firing(armed: list[Armed], count: int) -> list[Armed]:
    """With only so many guns firing, from them all or from each. Empty if they have too few."""
    counts = [each.weapon.count for each in armed]
    if count < 1 or (count > min(counts) and count != sum(counts)):
        return []
    if count == sum(counts):
        return armed
    return [
        Armed(ship, replace(weapon, inputs=weapon.inputs | {weapon.counted_by: count}))
        for ship, weapon in armed
    ]


def _dice_of(armed: list[Armed]) -> str:
    return repr([(e.ship and e.ship.code, e.weapon.procedure, e.weapon.inputs) for e in armed])


def must_answer(question: Question, weapon: Weapon, attack: Attack) -> bool:
    """A card that is drawn from a real deck has no die to stand for it."""
    dealt = attack.faces is not None and question.name == dice_rule(weapon.procedure).dealt
    return dealt or (question.default is None and len(question.answers) > 1)


def _answers(attack: Attack, armed: list[Armed]) -> dict[str, Answer]:
    questions, found = questions_of(armed), {}
    if stray := [name for name in attack.answers if name not in (q.name for q in questions)]:
        kept = {name: value for name, value in attack.answers.items() if name not in stray}
        what, go_on = listed([f"“{each}”" for each in stray], "or"), "Go on without"
        text = f"By the sheet, {what} cannot go with {label_of(armed)}."
        if stray == [RANGE] and armed[0].weapon.touches:
            text = f"{label_of(armed)} has no range: the ships must touch. Do they?"
            go_on = "They touch"
        raise _Unsettled(stray[0], text, [Choice(go_on, attack.but(answers=kept))])
    for question in questions:
        value = attack.answers.get(question.name)
        if value is None and not must_answer(question, armed[0].weapon, attack):
            value = question.default or question.answers[0].value
        if value is None or not (answer := answer_to(question, value)):
            choices = [
                Choice(e.label or _plain(e), attack.answering(question.name, e.value))
                for e in question.answers
                if e.label or value is not None
            ]
            why = (
                "" if value in (None, OPEN) else _impossible(question, str(value), label_of(armed))
            )
            raise _Unsettled(question.name, why + question.text, choices)
        found[question.name] = answer
    return found


def _plain(answer: Answer) -> str:
    """A label for the answer that goes without saying."""
    return "None" if answer.value == "0" else answer.value.capitalize()


def _impossible(question: Question, value: str, weapon: str) -> str:
    nearest, furthest = question.answers[0].inches, question.answers[-1].inches
    if not nearest or not furthest:
        return f"{weapon} cannot have {question.name} “{clipped(value)}”. "
    least = f"over {number(nearest[0])}″ and " if nearest[0] > 0 else ""
    return f"That reaches {least}up to {number(furthest[1])}″, not “{clipped(value)}”. "


def named(ships: Sequence[Any]) -> str:
    """One ship by her name, and several by their codes: "A2-A4", or "A1 and A5"."""
    if len(ships) == 1:
        return called(ships[0])
    numbers = sorted(int(each.code[1:]) for each in ships)
    if len(ships) > 2 and numbers == list(range(numbers[0], numbers[-1] + 1)):
        return f"{ships[0].code[0]}{numbers[0]}-{ships[0].code[0]}{numbers[-1]}"
    return listed([each.code for each in ships])
