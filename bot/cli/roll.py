"""`navarch roll`, and the odds of a roll. They load none of the games, and so start quickly."""

import json
from collections.abc import Iterable
from fractions import Fraction
from random import SystemRandom
from typing import Any

from rules.dice import spread
from rules.dice.dice import Die
from rules.dice.notation import rolling, showing
from rules.dice.notation.parse import parse, parse_all
from rules.dice.notation.terms import EXPLOSIONS
from rules.dice.notation.wording import reading
from rules.dice.odds import Odds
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


def odds(text: str, as_json: bool) -> str:
    # icepool is slow to import, and nothing else here needs it.
    from rules.dice.notation.chances import chances, summed_up

    expression = parse(text)
    found = chances(expression)
    if as_json:
        depth = {"depth": EXPLOSIONS} if expression.explodes else {}
        return odds_as_json(found, (({"total": n}, p) for n, p in found.chances.items()), **depth)
    part, summary = summed_up(expression, found)
    lines = [reading(expression), *spread.table(part, found.exact), summary, spread.caveat(found)]
    return "\n".join(filter(None, lines))


def odds_as_json(
    found: Odds[Any], chances: Iterable[tuple[dict[str, Any], Fraction]], **more: int
) -> str:
    outcomes = [{"outcome": facts, "p": str(p)} for facts, p in chances]
    margin = {} if found.exact else {"margin": found.margin}
    return json.dumps({"exact": found.exact, "outcomes": outcomes, **margin, **more})


def source_of(faces: str | None) -> Given:
    return Given((), Fresh(SystemRandom())) if faces is None else Given(read_faces(faces))
