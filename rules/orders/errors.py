"""The three ways an order can be wrong."""

from rules.errors import Refusal


class OrderError(Refusal):
    kind: str
    # The words were understood, so there is no use in reading them as plain words.
    final = False

    def __init__(self, reason: str, suggestion: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        # The nearest order that would do, ready to type.
        self.suggestion = suggestion


class Malformed(OrderError):
    """It cannot be read."""

    kind = "malformed"


class Incomplete(Malformed):
    """Something is left out, so its suggestion is only an example."""


class Unaddressed(Incomplete):
    """It names no ship."""


class Illegal(OrderError):
    """It can be read, but the rules forbid it."""

    kind = "illegal"


class Unable(Illegal):
    """This ship can take no such order, so `all` and ranges pass her over."""


class Ambiguous(OrderError):
    """It can be read in more than one way."""

    kind = "ambiguous"


class BadPlan(Malformed):
    """A plan that was understood, but is past a limit or could not be carried out."""

    final = True


class UnclearPlan(Ambiguous):
    """A plan that was understood as far as it goes, but leaves something open."""

    final = True


class UnknownCondition(Malformed):
    """What follows an `if` is none of the conditions."""
