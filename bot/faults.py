"""Log unexpected errors under a reference, without their messages, which may quote orders."""

import logging
import secrets
import sqlite3
import traceback
from typing import Any

log = logging.getLogger("navarch")


class Fault(Exception):
    """An error from a worker process, already stripped of its message."""


def describe(error: BaseException) -> str:
    """The error's type and stack, with those of its causes."""
    if isinstance(error, Fault):
        return str(error)
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    stack = "".join(traceback.format_tb(error.__traceback__))
    said = ""
    if isinstance(error, sqlite3.Error):
        said = f": {error}"
    elif isinstance(error, OSError) and error.strerror:
        said = f": {error.strerror}"
    elif code := getattr(error, "code", None):
        said = f": code {code}" if isinstance(code, int) else ""
    earlier = describe(cause) + "\nwhich led to:\n" if cause else ""
    return f"{earlier}{stack}{type(error).__name__}{said}"


class Discreet(logging.Formatter):
    """A log formatter that also leaves the messages out of libraries' tracebacks."""

    def formatException(self, ei: Any) -> str:
        return describe(ei[1]) if ei[1] else ""


def log_fault(error: BaseException, doing: str) -> str:
    """Log an error without its message, and return a reference to give to the player."""
    reference = secrets.token_hex(4)
    log.error("Fault %s while %s\n%s", reference, doing, describe(error))
    return reference
