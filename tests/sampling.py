"""Where many cases prove one thing, the suite tries some, and `pytest --sweep` tries them all."""

from itertools import product

SWEEP = False


def spread(cases, most):
    """No more than so many, evenly spaced from the first to the last."""
    cases = list(cases)
    if SWEEP or len(cases) <= most:
        return cases
    return [cases[each * (len(cases) - 1) // max(most - 1, 1)] for each in range(most)]


def seeds(usual, swept):
    return range(swept if SWEEP else usual)


def crossed(*lists):
    """Of all the combinations, just enough to try each value of each list."""
    lists = [list(each) for each in lists]
    if SWEEP:
        return list(product(*lists))
    return [tuple(each[n % len(each)] for each in lists) for n in range(max(map(len, lists)))]
