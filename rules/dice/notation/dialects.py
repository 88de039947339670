"""Translate other ways of writing a roll, from the table or other dice bots, into ours."""

import re

from rules.errors import Refusal
from rules.words import clipped


def _chained_rerolls(found: re.Match[str]) -> str:
    """`r1r2` is every face up to 2. One with a gap is left to be refused."""
    faces = re.findall("[0-9]", found[0])
    return f"{found[1]}<={faces[-1]}" if "12345".startswith("".join(faces)) else found[0]


# Only what can mean one thing. The rest is refused with a hint.
_SAME = [
    (re.compile(theirs), ours)
    for theirs, ours in (
        (r"^[/!.]?(?:roll|r) ", ""),
        # A die is a W in German and a T in Swedish. After dice, a t is a target.
        (r"(?<![a-z])w(?=[0-9])", "d"),
        (r"^([0-9]*)t(?=[0-9])", r"\1d"),
        (r"(?<=[0-9]) ?wh ?(?=[0-9]\+)", "d6 "),
        (r"(?<![a-z])(?:d ?av(?:g|erage)?|avd|av(?:erage)? di(?:ce|e))(?![a-z])", "dav"),
        (r"(d[0-9]+) ?dice\b", r"\1"),
        (r"(?<=[0-9]) ?dice\b", "d6"),
        (r"\bplus\b", "+"),
        (r"\bminus\b", "-"),
        (r"\bones\b", "1s"),
        (r"\b(re-?roll|wound)ing\b", r"\1"),
        (r"\bhitting\b", "hit"),
        (r"\b(?:saving|sv)(?![a-z])", "save"),
        (r"\bneed(?:ing|s)?\b|@", " on "),
        (r"(?<=[0-9]) or (?:more|better|higher)\b", "+"),
        (r"(?<=[0-9]) or (?:less|lower|under)\b", "-"),
        (r"(?<=\+),? ([0-9]+\+) save\b(?! ?(?:on|d ?[0-9]|[0-9<>=]))", r" save \1"),
        (r"(damage|dmg) ?1 ?(?:-|to) ?([0-9]+)$", r"\1 d\2"),
        (r"(?<!roll )(?<!and )\b([0-9]+)s explode\b(?! on)", r"explode on \1"),
        (r"\bexplod(?:ing|e) ([0-9]+)s?\b(?! ?[-+])", r"explode on \1"),
        (r"(d[0-9]+) (?=best|worst)", r"\1 keep "),
        (r"\bbest\b", "highest"),
        (r"\bworst\b", "lowest"),
        (r"\bkeep ([0-9]+)\b(?! (?:highest|lowest))", r"keep highest \1"),
        (r"(?<![a-z])([kd][hl]) ([0-9]+)\b(?! ?[-+])", r"\1\2"),
        (r"([0-9]d[0-9]+)d(?=[0-9])", r"\1dl"),
        # After a space, only "d1" cannot be dice of its own.
        (r"([0-9]d[0-9]+) d1\b", r"\1dl1"),
        (r"(?<=[0-9]) ?- ?([lh])\b", r"d\1"),
        (r"(?<![a-z])(r[ro]?)1(?: ?\1[2-5])+(?![0-9])", _chained_rerolls),
        (r"(?<![a-z])ir(?=[0-9])", "rr<="),
        (r"(?<=[0-9]) ?ie(?=[0-9])", "!>="),
        (r"(?<=[0-9]) ?ie\b", "!"),
        # Dice Maiden writes a target as t4, and its r2 rerolls 2 or less.
        (r"(?<![a-z])r(?=(?:[2-9]|[0-9]{2,})(?![-+]).*?(?<![a-z])tl?[0-9])", "r<="),
        (r"((?<![a-z])tl?[0-9].*?(?<![a-z])r)(?=(?:[2-9]|[0-9]{2,})(?![-+]))", r"\1<="),
        (r"(?<=[0-9!]) ?t(?=[0-9])", " >="),
        (r"(?<=[0-9!]) ?tl(?=[0-9])", " <="),
        (r"(?<=[0-9]) ?cs(?=[0-9])", "="),
        (r"(?<=[0-9]) ?cs(?=[<>=])", ""),
    )
]
# Most rolls have none of the letters, signs or spaces that those need.
_OURS = re.compile(r"(?!.*(?:d[0-9]+d[0-9]|-[lh]|1r))[-+*/()<>=!%0-9dkhlrox]*")
# What we could read, but its writer may well have meant otherwise.
_DOUBTFUL = [
    (re.compile(pattern), hint)
    for pattern, hint in (
        (r"^[-+]d([0-9]+)(?=$| ?[-+])", r"Write 2d\1kh1 for advantage, or 2d\1kl1 against it."),
        (r"^\+([0-9]+) (d[0-9]+)", r"Write \2+\1 to add, or \1\2 for that many dice."),
        (r"(?<![0-9a-z])d1-([0-9]+)\b", r"For a number from 1 to \1, write d\1."),
        (r"(?:damage|dmg) ?[-+]", "Give the whole damage of a hit, as in damage 2 or damage d3+1."),
        (
            r"(?:damage|dmg) ?(?!1 ?-)[0-9]+ ?[-/] ?[0-9]+$",
            "Write that damage as dice, such as d3+1 or 2d6.",
        ),
        (
            r"(?<![a-z])(?:k|keep) ?(?:[<>]?=|[0-9]+\+(?! ?[0-9(d]))|keep [0-9]-[0-9]\b",
            "Dice are kept by number, as in 4d6kh3. To count faces, write 4d6 4+.",
        ),
    )
]
_ANY_DOUBT = re.compile("|".join(pattern.pattern for pattern, _ in _DOUBTFUL))
_AIMED = re.compile(r",? ([-+][0-9]+) to (hit|wound|save)\b( ?(?:on|[0-9<>=]))?")
_STEP = re.compile(r"hit|wound|save")
_TARGET = re.compile(r"[0-9]\+(?![0-9])|=")


def translated(text: str) -> str:
    """The roll in our notation. `text` is in lower case, with single spaces."""
    for pattern, hint in _DOUBTFUL if _ANY_DOUBT.search(text) else ():
        if found := pattern.search(text):
            raise Refusal(f"“{clipped(found[0])}” could mean two things. {found.expand(hint)}")
    if _OURS.fullmatch(text):
        return text
    for theirs, ours in _SAME:
        text = theirs.sub(ours, text)
    return " ".join(_AIMED.sub(_on_each_die, text).split())


def _on_each_die(found: re.Match[str]) -> str:
    """A "-1 to wound" belongs to the step of that name, which must be the one that it follows."""
    before, after = found.string[: found.start()], found.string[found.end() :]
    modifier, name, target_follows = found.groups()
    if not _TARGET.search(before):
        return found[0]
    steps = _STEP.findall(_AIMED.sub("", before))
    if target_follows or (steps[-1] != name if steps else name in after):
        raise Refusal(f"Put “{modifier}” after its own step, as in {name} 4+ each{modifier}.")
    return f" each{modifier}"
