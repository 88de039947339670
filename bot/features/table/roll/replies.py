"""What a player reads after `/roll`."""

from random import SystemRandom

from bot.features.table.requests.routes import RollMessage
from bot.posts.markup import code, escape, length, mention
from bot.posts.post import Button, File, Post
from rules.dice.notation import showing, terms
from rules.dice.notation.parse import parse
from rules.dice.notation.rolling import roll
from rules.dice.notation.wording import reading

_MARKS = showing.Marks("**{}**", "~~{}~~", "**{}**")
_ROOM = 1950

HELP = f"""**How to write a roll**
`2d6+1` · `d3` · `d66` · `d666` · `d%` · `(2d6+d4)*2`
`10d6 4+` · `10d6>=4` · `10d6<=3` count hits
`10d6 each+1 4+` adds 1 to each die
`(2d6+1)>=8` tests the total
`4d6r1` rerolls 1s once, `4d6rr<=2` until clear
`10d6 4+ reroll misses` · `10d6 4+ reroll 1-2`
`3d6!` explodes into more dice, `3d6!!` into the same die
`4d6kh3` · `2d20kl1` · `4d6dl1` keep or drop the highest or lowest
`6x 3d6` repeats
`10d6 3+ wound 4+ save 5+ damage d3` is a chain
`2d6 # morale` has a label
-# {terms.LIMITS} A die explodes at most {terms.EXPLOSIONS} deep."""


def rolled(text: str, message: RollMessage) -> Post:
    expression, chance = parse(text), SystemRandom()
    sets = roll(expression, lambda sides, _: chance.randrange(sides) + 1)
    label = f" · {escape(expression.label)}" if expression.label else ""
    typed = code(" ".join(text.partition("#")[0].split()))
    result = showing.result(expression, sets)
    head = [f"🎲 {mention(message.user_id)} rolls {typed}{label}", f"## {escape(result)}"]
    foot = f"-# {escape(reading(expression))}"
    buttons = (
        Button("Again", message.route("again"), "main"),
        Button("Odds", message.route("odds")),
    )
    told = "\n".join([*head, *showing.lines(expression, sets, _MARKS), foot])
    if length(told) <= _ROOM:
        return Post(told, rows=(buttons,))
    every = "\n".join([reading(expression), *showing.lines(expression, sets), result])
    note = "-# Too many dice to show here. Every one is in the file."
    results = [", ".join(str(stages[-1].total) for stages in sets)] if len(sets) > 1 else []
    for body in (showing.lines(expression, sets, _MARKS, brief=True), results):
        if length(told := "\n".join([*head, *body, note, foot])) <= _ROOM:
            break
    return Post(told, (File("dice.txt", every.encode()),), rows=(buttons,))
