"""The error that bad input raises."""


class Refusal(Exception):
    """Input that cannot be used. The message names the cause, in plain text, for its sender."""
