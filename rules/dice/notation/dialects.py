"""Other ways to write a roll, from the table and from other dice bots, put into ours."""

import re

# Only what can mean one thing. The rest is refused with a hint.
_SAME = [
    (re.compile(theirs), ours)
    for theirs, ours in (
        (r"^[/!.]?(?:roll|r) ", ""),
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
        (r"(?<=roll) 1s?(?: and |, ?)2s?\b", " <=2"),
        (r"(?<=\+),? ([0-9]+\+) save\b(?! ?(?:on|d ?[0-9]|[0-9<>=]))", r" save \1"),
        (r"(?<=\+) ([-+][0-9]+) to (?:hit|wound|save)\b(?! ?(?:on|[0-9<>=]))", r" each\1"),
        (r"\b([0-9]+)s explode\b", r"explode on \1"),
        (r"\bexplod(?:ing|e) ([0-9]+)s?\b(?! ?[-+])", r"explode on \1"),
        (r"(d[0-9]+) (?=best|worst)", r"\1 keep "),
        (r"\bbest\b", "highest"),
        (r"\bworst\b", "lowest"),
        (r"\bkeep ([0-9]+)\b(?! (?:highest|lowest))", r"keep highest \1"),
        (r"(?<![a-z])([kd][hl]) ([0-9]+)\b(?! ?[-+])", r"\1\2"),
        (r"([0-9]d[0-9]+)d(?=[0-9])", r"\1dl"),
        (r"(?<=[0-9]) ?t(?=[0-9])", ">="),
        (r"(?<=[0-9]) ?cs(?=[<>=])", ""),
    )
]
# Most rolls have none of the letters, signs or spaces that those need.
_OURS = re.compile(r"(?!.*d[0-9]+d[0-9])[-+*/()<>=!%0-9dkhlrox]*")


def translated(text: str) -> str:
    """`text` is in lower case, with single spaces."""
    if _OURS.fullmatch(text):
        return text
    for theirs, ours in _SAME:
        text = theirs.sub(ours, text)
    return " ".join(text.split())
