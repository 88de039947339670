"""What a player reads after `/roll`."""

from random import SystemRandom
from typing import NamedTuple

from bot.features.table.requests.routes import RollMessage
from bot.posts.markup import code, escape, length, mention
from bot.posts.post import Button, File, Post
from rules.dice.notation import showing, terms
from rules.dice.notation.parse import parse_all, split_rolls
from rules.dice.notation.rolling import Stage, roll, thrower
from rules.dice.notation.wording import reading

_MARKS = showing.Marks("**{}**", "~~{}~~", "**{}**")
_ROOM = 1950

HELP = f"""**How to write a roll**
`2d6+1` · `d3` · `d66` · `d666` · `d%` · `2dAv` · `(2d6+d4)*2`
`(d3)d6` rolls d3 dice · `8d6s` sorts them
`10d6 4+` · `10d6>=4` · `10d6<=3` count hits
`10d6 each+1 4+` adds 1 to each die
`(2d6+1)>=8` tests the total
`4d6r1` rerolls 1s once, `4d6rr<=2` until clear
`10d6 4+ reroll misses` · `10d6 4+ reroll 1-2`
`3d6!` explodes into more dice, `3d6!!` into the same die
`4d6kh3` · `2d20kl1` · `4d6dl1` keep or drop the highest or lowest
`6x 3d6` repeats · `2d6; d3` is two rolls
`10d6 3+ wound 4+ save 5+ damage d3` is a chain
`2d6 # morale` has a label
-# {terms.LIMITS} A die explodes at most {terms.EXPLOSIONS} deep."""


def rolled(text: str, message: RollMessage) -> Post:
    throw, rolls = thrower(SystemRandom()), []
    for typed, expression in zip(split_rolls(text), parse_all(text), strict=True):
        sets = roll(expression, throw)
        rolls.append(_Rolled(" ".join(typed.partition("#")[0].split()), expression, sets))
    buttons = [Button("Again", message.route("again"), "main")]
    if len(rolls) == 1:
        buttons.append(Button("Odds", message.route("odds")))
    rows, who = (tuple(buttons),), f"🎲 {mention(message.user_id)} rolls "
    for body in (_Rolled.tallied, _Rolled.dice):
        if length(told := who + "\n".join(each.told(body(each)) for each in rolls)) <= _ROOM:
            return Post(told, rows=rows)
    note = "\n-# Too many dice to show here. Every one is in the file."
    for body in (_Rolled.brief, _Rolled.totals):
        if length(told := who + "\n".join(each.told(body(each)) for each in rolls) + note) <= _ROOM:
            break
    else:
        told = who + " · ".join(f"**{escape(each.result)}**" for each in rolls) + note
    every = "\n\n".join(each.in_full() for each in rolls)
    return Post(told, (File("dice.txt", every.encode()),), rows=rows)


class _Rolled(NamedTuple):
    """One roll of a message, and the ways to show its dice, from the longest to the shortest."""

    typed: str
    expression: terms.Expression
    sets: list[list[Stage]]

    @property
    def result(self) -> str:
        return showing.result(self.expression, self.sets)

    def told(self, body: list[str]) -> str:
        label = f" · {escape(self.expression.label)}" if self.expression.label else ""
        head = [code(self.typed) + label, f"## {escape(self.result)}"]
        return "\n".join([*head, *body, f"-# {escape(reading(self.expression))}"])

    def in_full(self) -> str:
        dice = showing.lines(self.expression, self.sets)
        return "\n".join([reading(self.expression), *dice, self.result])

    def tallied(self) -> list[str]:
        return [*self.dice(), *showing.tallies(self.sets, _MARKS)]

    def dice(self) -> list[str]:
        return showing.lines(self.expression, self.sets, _MARKS)

    def brief(self) -> list[str]:
        return showing.lines(self.expression, self.sets, _MARKS, brief=True)

    def totals(self) -> list[str]:
        totals = [str(stages[-1].total) for stages in self.sets]
        return [", ".join(totals)] if len(totals) > 1 else []
