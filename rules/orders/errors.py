"""The three ways an order can be wrong."""

from rules.errors import Refusal


class OrderError(Refusal):
    kind: str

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
