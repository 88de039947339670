"""`navarch roll`. It loads none of the games, so that it starts quickly."""

import json
from random import SystemRandom

from rules.dice.dice import Die
from rules.dice.notation import rolling, showing
from rules.dice.notation.parse import parse_all
from rules.dice.notation.wording import reading
from rules.dice.sources import Fresh, Given, read_faces


def roll(text: str, faces: str | None, as_json: bool) -> str:
    expressions, source = parse_all(text), source_of(faces)
    thrown: list[int] = []

    def throw(sides: int, why: str) -> int:
        thrown.append(source.face(Die(why, sides, "", int)))
        return thrown[-1]

    lines: list[str] = []
    totals: list[int] = []
    for expression in expressions:
        sets = rolling.roll(expression, throw)
        label = f"{expression.label}: " if expression.label else ""
        dice = (f"🎲 {line}" for line in showing.lines(expression, sets))
        lines += [reading(expression), *dice, label + showing.result(expression, sets)]
        totals += [stages[-1].total for stages in sets]
    source.finish()
    told = "\n".join(lines)
    if not as_json:
        return told
    each = {"totals": totals} if len(totals) > 1 else {}
    return json.dumps({"dice": thrown, "total": sum(totals), **each, "text": told})


def source_of(faces: str | None) -> Given:
    return Given((), Fresh(SystemRandom())) if faces is None else Given(read_faces(faces))
