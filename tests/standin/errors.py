"""How Discord says no to the bot, and how the stand-in says no to a test."""


class NotPossible(AssertionError):
    """A test asked for something that Discord's own app would not let a person do."""


class NoAnswer(AssertionError):
    """The bot left an interaction unanswered."""


class Refusal(Exception):
    """An error response that even a faultless bot can meet."""

    def __init__(self, status, code, message):
        super().__init__(message)
        self.status = status
        self.code = code


class Violation(Refusal):
    """An error response that is the bot's own fault."""


def possible(condition, why_not):
    if not condition:
        raise NotPossible(why_not)


def valid(condition, why_not):
    if not condition:
        raise Violation(400, 50035, f"Invalid Form Body: {why_not}")
