"""Where many cases prove one thing, the suite tries some, and `pytest --sweep` tries them all."""

SWEEP = False


def spread(cases, most):
    """No more than so many, evenly spaced from the first to the last."""
    cases = list(cases)
    if SWEEP or len(cases) <= most:
        return cases
    return [cases[each * (len(cases) - 1) // max(most - 1, 1)] for each in range(most)]


def seeds(usual, swept):
    return range(swept if SWEEP else usual)
