"""Parse dice notation into an expression. Every character is understood or refused."""

import re
from typing import Literal, cast

from rules.dice.notation import terms
from rules.dice.notation.dialects import translated
from rules.dice.notation.pools import DIE, read_counted_die, read_pool, read_step_die
from rules.dice.notation.scanner import DICE_WORDS, Scanner
from rules.dice.notation.terms import (
    ChainedRoll,
    Check,
    Counted,
    Expression,
    Pool,
    Sum,
    Term,
    counts_hits,
)
from rules.dice.notation.work import check_work
from rules.errors import Refusal
from rules.words import clipped

# Not `fold`, which would read "d6²" as a d62.
_PLAIN = str.maketrans(
    {"×": "x", "÷": "/", "≥": ">=", "≤": "<=", "\u200b": "", "\ufeff": ""}
    | dict.fromkeys("‐‑‒–—―−", "-")
    | {chr(wide): chr(wide - 0xFEE0) for wide in range(ord("！"), ord("～") + 1)}
)
_REPEAT = re.compile(r"(?:repeat ?([0-9]+)|([0-9]+) ?(?:x|times|sets of)) ?")
_NUMBER = re.compile(r"[0-9]+")
_ADD = re.compile(r"[-+]")
_MULTIPLY = re.compile(r"[*/]")
_OPEN = re.compile(r"\(")
_CLOSE = re.compile(r"\)")
_DAMAGE = re.compile(r"(?:, ?)?(?:then )?(?:damage|dmg)")
_STEP = re.compile(r"(?:, ?)?(?:then )?(?:to )?(hit|wound|save)s?(?: on)?|(?:, ?)?then")
# The end of a label that may be the end of the roll, as in "10d6 # archers -1".
_MISPLACED = re.compile(r"(?:^|[ #])([-+] ?[0-9]+|([0-9]+\+|[<>]= ?[0-9]+|re-?roll .*[0-9].*))$")
# But not "3 galleys fire".
_LOOKS_LIKE = re.compile(
    r"\s*(?:[/!.]?(?:roll|r) +)?(?![0-9]+ (?!dice|times|sets|av|plus|minus)[a-z]{3})"
    r"(?:[-+(\[0-9]|d ?[0-9%]|dav\b|w[0-9]|repeat)",
    re.IGNORECASE,
)
# A ; in a label is part of it, unless dice follow.
_NEXT_ROLL = re.compile(
    r";(?= *(?:[(\[][^()\[\];]*[)\]] *)?[-+(0-9x ]*(?:[dw] ?[0-9%]|dav|dice|wh[0-9]))",
    re.IGNORECASE,
)
_LABEL_FIRST = re.compile(r"[(\[]([^\W\d_][^()\[\]]*)[)\]](?= *[(\w])|([^\W\d_][^():]*):")


def is_notation(text: str) -> bool:
    """Whether it begins as a roll does, and so is not the name of a rule."""
    return bool(_LOOKS_LIKE.match(text[: terms.LONGEST].translate(_PLAIN)))


def split_rolls(text: str) -> list[str]:
    """The rolls of a text such as `2d6; d3`."""
    if ";" not in text and "；" not in text:
        return [text]
    if len(text) > terms.MOST_ROLLS * (terms.LONGEST + terms.LONGEST_LABEL):
        raise Refusal(f"That is too long: a roll may be {terms.LONGEST} characters.")
    rolls = _NEXT_ROLL.split(text.translate(_PLAIN).rstrip("; "))
    if len(rolls) > terms.MOST_ROLLS:
        raise Refusal(f"That is too many: give {terms.MOST_ROLLS} rolls at once at most.")
    return rolls


def parse_all(text: str) -> list[Expression]:
    """Each roll of a text. They share one limit of work."""
    expressions = list(map(_parse, split_rolls(text)))
    check_work(*expressions)
    return expressions


def parse(text: str) -> Expression:
    """The only roll of a text."""
    if len(rolls := split_rolls(text)) > 1:
        raise Refusal("Odds are for one roll at a time. To add two rolls, put + between them.")
    check_work(expression := _parse(rolls[0]))
    return expression


def _parse(text: str) -> Expression:
    roll, _, label = (text if text.isascii() else text.replace("＃", "#")).partition("#")
    roll, label = roll.strip(), label.strip()
    if len(roll) > terms.LONGEST:
        raise Refusal(f"That is too long: a roll may be {terms.LONGEST} characters.")
    if (found := _LABEL_FIRST.match(roll)) and _is_label(first := found[1] or found[2]):
        roll, label = roll[found.end() :], f"{first} {label}".strip()
    if len(label) > terms.LONGEST_LABEL:
        raise Refusal(f"That label is too long: it may be {terms.LONGEST_LABEL} characters.")
    roll = _plain(roll)
    expression = _expression(roll, label)
    if label:
        _check_label(expression, roll)
    return expression


def _plain(text: str) -> str:
    return " ".join((text if text.isascii() else text.translate(_PLAIN)).lower().split())


def _is_label(text: str) -> bool:
    """Whether words before a roll can be left out of it, as in "(Morale) 2d6"."""
    text = _plain(text)
    return not (DIE.search(translated(text)) or DICE_WORDS.search(text) or _MISPLACED.search(text))


def _check_label(expression: Expression, roll: str) -> None:
    """A label may repeat a modifier, or tell what a die or two need, but it changes no roll."""
    label = _plain(expression.label)
    if not (found := _MISPLACED.search(label)):
        return
    part = found[1]
    handful = isinstance(expression.first, Pool) and expression.first.count > 2
    if part.replace(" ", "") in roll.replace(" ", "") or (
        found[2] and part != label and not handful
    ):
        return
    try:
        _expression(f"{roll} {part}", "")
    except Refusal:
        return
    raise Refusal(
        f"“{clipped(part)}” is after the #, so it would not count. Put it before the #, "
        "or in brackets if it is only a remark."
    )


def _expression(roll: str, label: str) -> Expression:
    roll = translated(roll)
    scanner = Scanner(roll)
    if not roll:
        raise Refusal("Say what to roll, such as 2d6+1 or 10d6 4+.")
    repeats = _repeats(scanner)
    first = _sum(scanner, 0)
    steps, damage = _chain(scanner, first)
    if not scanner.done:
        raise scanner.puzzled()
    expression = Expression(first, steps, damage, repeats, " ".join(label.split()))
    if not (steps or isinstance(first, Pool) or DIE.search(roll)):
        # Some dice bots repeat a roll with "3#d20", which here would be a 3 with a label.
        hint = (
            f"To repeat a roll, write {clipped(roll, 10)}x {clipped(label, 20)}."
            if is_notation(label)
            else ""
        )
        raise Refusal(f"That rolls no dice. {hint or 'Write them as 2d6 or 10d6 4+.'}")
    return expression


def _repeats(scanner: Scanner) -> int:
    if not (found := scanner.take(_REPEAT)):
        return 1
    repeats = int(found[1] or found[2])
    if not 1 <= repeats <= terms.MOST_REPEATS:
        raise Refusal(f"A roll may be repeated 1 to {terms.MOST_REPEATS} times.")
    return repeats


def _chain(scanner: Scanner, first: Term) -> tuple[tuple[ChainedRoll, ...], Term | None]:
    steps: list[ChainedRoll] = []
    pool = first.pool if isinstance(first, Counted) else first
    while not scanner.done:
        if scanner.take(_DAMAGE):
            return tuple(steps), _sum(scanner, 0)
        if not (found := scanner.take(_STEP)):
            break
        name = cast(Literal["then", "hit", "wound", "save"], found[1] or "then")
        like = pool if isinstance(pool, Pool) and pool.target else Pool(1, 6)
        steps.append(ChainedRoll(name, read_step_die(scanner, name, like)))
        if len(steps) == 1 and "then" not in found[0] and not _counts(first):
            raise Refusal(
                f"“{name}” needs hits before it. Write 8d6 4+ to count those dice, "
                f"or 2d6 then {name} 4+ to roll as many dice as the total."
            )
    return tuple(steps), None


def _sum(scanner: Scanner, depth: int) -> Term:
    sign = scanner.take(_ADD)
    term = _product(scanner, depth)
    if sign and sign[0] == "-":
        term = -term if isinstance(term, int) else Sum(0, "-", term)
    while not scanner.done and (sign := scanner.take(_ADD)):
        right = _product(scanner, depth)
        if counts_hits(right) and not (scanner.after(")") or _counts(term)):
            raise Refusal(
                "That target is for the last dice alone. To test the total, put it in brackets: "
                "(d6+d4)>=5. To add hits, bracket those dice: 2+(8d6 4+)."
            )
        term = Sum(term, "+" if sign[0] == "+" else "-", right)
    return term


def _counts(term: Term) -> bool:
    """Whether hits or successes go into it."""
    if isinstance(term, Sum):
        return _counts(term.left) or _counts(term.right)
    return not isinstance(term, int) and term.target is not None


def _product(scanner: Scanner, depth: int) -> Term:
    term = _atom(scanner, depth)
    while not scanner.done and (sign := scanner.take(_MULTIPLY)):
        right = _atom(scanner, depth)
        if sign[0] == "/" and not (isinstance(right, int) and right > 0):
            raise Refusal("A roll can be divided only by a whole number above 0.")
        term = Sum(term, "*" if sign[0] == "*" else "/", right)
    return term


def _atom(scanner: Scanner, depth: int) -> Term:
    if die := scanner.take(DIE):
        return read_pool(scanner, die)
    if number := scanner.take(_NUMBER):
        return scanner.number(number[0])
    if not scanner.take(_OPEN):
        raise scanner.puzzled("a number or some dice")
    if depth == terms.DEEPEST:
        raise Refusal(f"Too many brackets: they may be {terms.DEEPEST} deep.")
    inner = _sum(scanner, depth + 1)
    if not scanner.take(_CLOSE):
        raise scanner.puzzled("a closing bracket")
    if (die := scanner.sees(DIE)) and not die[1]:
        scanner.at = die.end()
        return Counted(inner, read_counted_die(scanner, die))
    target = scanner.target()
    return Check(inner, target) if target else inner
