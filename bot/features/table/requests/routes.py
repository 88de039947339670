"""The routes of the controls under a roll."""

from typing import NamedTuple

# Messages already posted hold this name.
ROUTE = "slip"


class RollMessage(NamedTuple):
    """Whose message it is, and the token of its saved roll."""

    token: str
    user_id: int
    private: bool

    def route(self, action: str, *about: object) -> str:
        # A press is acknowledged before its roll is read, so the route says if it is private.
        return ":".join(map(str, (ROUTE, action, self.token, int(self.private), *about)))
