"""Describe a parsed roll in words, so that a player can see how it was read."""

from rules.dice.notation.terms import (
    DIGITS,
    EXPLOSIONS,
    Check,
    Counted,
    Expression,
    Pool,
    Sum,
    Term,
    Test,
    counts_hits,
)
from rules.words import listed

_SIGNS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}


def reading(expression: Expression) -> str:
    parts = [f"Roll {_term(expression.first)}"]
    each = "each hit" if counts_hits(expression.first) else "each point of that"
    for name, die in expression.steps:
        verb = {"save": "saving", "wound": "wounding"}.get(name, "hitting")
        parts.append(f"for {each} roll a {_pool(die, die.die, verb)}")
        each = {"save": "each one not saved", "wound": "each wound"}.get(name, "each hit")
    if expression.damage is not None:
        parts.append(f"for {each} the damage is {_term(expression.damage)}")
    repeats = f" Do that {expression.repeats} times." if expression.repeats > 1 else ""
    return f"{'; '.join(parts)}.{repeats}"


def unit(expression: Expression) -> str:
    """What the result counts."""
    if expression.damage is not None:
        return "damage"
    if expression.steps:
        return {"save": "unsaved", "wound": "wounds"}.get(expression.steps[-1].name, "hits")
    if isinstance(expression.first, Check):
        return "success"
    return "hits" if counts_hits(expression.first) else "total"


def _term(term: Term) -> str:
    if isinstance(term, int):
        return str(term).replace("-", "−")
    if isinstance(term, Pool):
        return _pool(term, f"{term.count}{term.die}", "counting hits")
    if isinstance(term, Counted):
        dice = f"as many {term.pool.die} as ({_term(term.number)}) comes to"
        return _pool(term.pool, dice, "counting hits")
    if isinstance(term, Check):
        return f"{_term(term.total)}, succeeding if the total is {_test(term.target)}"
    left = _inside(term.left, bracket_sums=term.sign in "*/")
    right = _inside(term.right, bracket_sums=True, bracket_products=term.sign in "*/")
    rounding = ", rounded down" if term.sign == "/" else ""
    return f"{left} {_SIGNS[term.sign]} {right}{rounding}"


def _inside(term: Term, bracket_sums: bool, bracket_products: bool = False) -> str:
    words = _term(term)
    if isinstance(term, Sum):
        wanted = term.sign == "/" or (bracket_products if term.sign == "*" else bracket_sums)
    else:
        wanted = ", " in words
    return f"({words})" if wanted else words


def _pool(pool: Pool, dice: str, verb: str) -> str:
    digits = [f"a d6 for the {digit}" for digit in DIGITS.get(pool.sides, ())]
    faces = digits or [str(face) for face in pool.faces if pool.average]
    parts = [f"{dice} ({listed(faces)})" if faces else dice]
    if pool.reroll:
        what = _test(pool.reroll) if isinstance(pool.reroll, Test) else "failure"
        parts.append(f"rerolling any {what} {'until clear' if pool.until_clear else 'once'}")
    if pool.explode:
        how = "and adding to the same die" if pool.compound else "into another die"
        parts.append(f"exploding on {_test(pool.explode)} {how} (at most {EXPLOSIONS} deep)")
    if pool.drops:
        ends = (("lowest", pool.drop_low), ("highest", pool.drop_high))
        dropped = [f"the {end} {number}" for end, number in ends if number]
        kept = f"keeping the {'highest' if pool.drop_low else 'lowest'} {pool.kept}"
        parts.append(kept if len(dropped) == 1 else f"dropping {listed(dropped)}")
    if pool.each:
        parts.append(f"with {pool.each:+} on each die".replace("-", "−"))
    if pool.target:
        parts.append(f"{verb} on {_test(pool.target)}")
    if pool.order:
        parts.append("sorted")
    return ", ".join(parts)


def _test(test: Test) -> str:
    return f"{test.number}" + {">=": " or more", "<=": " or less", "=": ""}[test.sign]
