"""The routes of the controls under a roll."""

from typing import NamedTuple

ROUTE = "slip"


class Slot(NamedTuple):
    """Whose message it is, and the slip that stands behind it."""

    token: str
    user_id: int
    private: bool

    def route(self, action: str, *about: object) -> str:
        # A press is acknowledged before its slip is read, so the route says if it is private.
        return ":".join(map(str, (ROUTE, action, self.token, int(self.private), *about)))
