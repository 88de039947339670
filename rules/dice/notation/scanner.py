"""A cursor over a roll's text, with the error for whatever cannot be read."""

import re

from rules.dice.notation.terms import LARGEST, Test
from rules.errors import Refusal
from rules.words import clipped

COMPARISON = r"(>=|<=|=) ?([0-9]+)"
# "4+" and "3-", but not the start of "4+1".
AT_LEAST = r"([0-9]+) ?([-+])(?! ?[0-9(]| ?d ?[0-9%])"
_COMPARISON = re.compile(COMPARISON)
_AT_LEAST = re.compile(AT_LEAST)
_SECOND_TARGET = r"(?:[0-9]+\+ ?|[,/] ?)[0-9]+\+"
# Words of dice and of games' special rules, which are more likely meant to count than as a label.
DICE_WORDS = re.compile(
    r"\b(?:re-?roll|explod|keep|drop|highest|lowest|best|worst|sort|min(?:imum)?\b|max|crit|"
    r"(?:dis)?adv(?:antage)?\b|twice|double|hal[fv]|round(?:ed|ing| up| down)|plus|minus|ignor|"
    r"count|fail|botch|success|lethal|sustain|devastat|rend\b|rending|penetrat|wild|ace[sd]?\b|"
    r"open.ended|fudge|fate dice|unique|each|ones|twos|fives|sixes)"
)
_UNKNOWN = "That notation is not supported. /roll alone lists what is."
_FATE = "Fate dice are not supported. 4d3-8 rolls the same as four of them."
_HINTS = (
    (r">(?!=)", "A bare > could mean two things. Write >=4 or 4+ for 4 or more."),
    (r"<(?!=)", "A bare < could mean two things. Write <=3 for 3 or less."),
    (r"ro? ?[<>](?!=)", "A bare < or > could mean two things. Write r<=2 for 2 or less."),
    (_SECOND_TARGET, "Say what each further target is for, as in 10d6 3+ wound 4+ save 5+."),
    (r"[-+] ?[0-9]", "To change each die of a later step, write save 5+ each-1."),
    (r"(?:c?f|b)[<>=]*[0-9]", "Taking failures off the hits is not supported."),
    (r"(?:min?|max?) ?[0-9]", "A least or greatest value for each die is not supported."),
    (r"r[ro]?[0-9]", "Give one reroll, as in r<=2."),
    (r"[;,&] ?[0-9]* ?d ?[0-9%]", "Put ; between separate rolls, or + to add them."),
    (r"df\b", _FATE),
    (r"i?e[0-9]*\b", "To explode dice, write 3d6! or 3d6!5+."),
    (r"adv|dis", "Write 2d20kh1 for advantage, and 2d20kl1 for disadvantage."),
    (r"=[<>]", "Put the = last: >=4 or <=3."),
    (r"x ?[0-9]", "To multiply, write 2d6*3. To repeat, begin with 3x."),
    (r"[<>]?= ?[0-9]|[0-9]+ ?\+$", "To test a total, put it in brackets: (2d6+d4)>=8."),
    (r"[0-9]* ?d ?[0-9%]", "Put + between dice to add them. To repeat, begin with 6x."),
    (r"[0-9]", "To count hits, write the target as 4+."),
    (r"\)", "That bracket was never opened."),
    (r"\.", "Only whole numbers can be used."),
)
_WORDS = re.compile(r" [^\W\d_]{3,}(?:['’]s)?(?:,? (?:[^\W\d_]+|[a-z][0-9]+))*[?!.]?")


class Scanner:
    def __init__(self, text: str) -> None:
        # Lower case, with single spaces.
        self._text = text
        self.at = 0

    @property
    def done(self) -> bool:
        return self.at == len(self._text)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self._text, self.at + self._text.startswith(" ", self.at))
        if found:
            self.at = found.end()
        return found

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """What comes next, with no space skipped and nothing taken."""
        return pattern.match(self._text, self.at)

    def after(self, text: str) -> bool:
        return self._text.endswith(text, 0, self.at)

    def number(self, digits: str) -> int:
        if abs(number := int(digits)) > LARGEST:
            raise Refusal(f"{clipped(digits, 20)} is too large: numbers go up to {LARGEST:,}.")
        return number

    def target(self) -> Test | None:
        if found := self.take(_COMPARISON):
            return self.test(found[1], found[2])
        if found := self.take(_AT_LEAST):
            return self.test(found[2], found[1])
        return None

    def test(self, sign: str | None, digits: str) -> Test:
        number = self.number(digits)
        if sign in (">=", "+"):
            return Test(">=", number)
        return Test("<=" if sign in ("<=", "-") else "=", number)

    def puzzled(self, wanted: str = "") -> Refusal:
        rest = self._text[self.at :].strip()
        if not rest:
            return Refusal(f"The roll ends too soon: it needs {wanted}.")
        hint = next((hint for pattern, hint in _HINTS if re.match(pattern, rest)), _UNKNOWN)
        if hint == _UNKNOWN and _WORDS.fullmatch(self._text, self.at):
            if not DICE_WORDS.search(rest):
                hint = "That is no notation that I know. If it is a label, put # before it."
        elif (
            wanted and rest[0] not in "<>" and hint != _FATE and not re.match(_SECOND_TARGET, rest)
        ):
            hint = f"It needs {wanted} there."
        return Refusal(f"I cannot read “{clipped(rest)}”. {hint}")
