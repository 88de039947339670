"""Queue jobs for the workers so that no user or server can keep another waiting."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass

# Each second of a worker's time sends its user and server to the back for this many seconds.
_PENALTY = 10


@dataclass
class Account:
    """Whom some work is for, and how much of the workers' time it has taken."""

    server: int = 0
    user: int = 0
    game: int = 0
    seconds: float = 0

    def __str__(self) -> str:
        return f"game {self.game or '-'}, server {self.server or '-'}, user {self.user or '-'}"


_ACCOUNT: ContextVar[Account | None] = ContextVar("account", default=None)


def work_for(server: int, user: int, game: int = 0) -> Account:
    """Charge the running task's jobs from now on. A game's own work is its game master's."""
    _ACCOUNT.set(account := Account(server, user, game))
    return account


def current_account() -> Account:
    return _ACCOUNT.get() or Account()


@dataclass(eq=False)
class _Ticket:
    account: Account
    urgent: bool
    called: asyncio.Future[None]

    @property
    def shares(self) -> list[tuple[str, int]]:
        """What it counts against, the widest first. A direct message has no server."""
        shares = (("server", self.account.server), ("user", self.account.user))
        return [share for share in shares if share[1]]


class FairQueue:
    """A user holds one worker at most. A server leaves one free, and so do turns and replays.

    A free worker goes to the server, and within it the user, that has lately used least.
    """

    def __init__(self, places: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._places, self._clock = places, clock
        self._waiting: list[_Ticket] = []
        self._running: set[_Ticket] = set()
        self._behind_until: dict[tuple[str, int], float] = {}

    @asynccontextmanager
    async def place(self, account: Account, urgent: bool) -> AsyncIterator[None]:
        ticket = _Ticket(account, urgent, asyncio.get_running_loop().create_future())
        self._waiting.append(ticket)
        self._admit()
        began = None
        try:
            await ticket.called
            began = self._clock()
            yield
        finally:
            if ticket in self._running:
                self._running.remove(ticket)
                self._charge(ticket, 0 if began is None else self._clock() - began)
            else:
                self._waiting.remove(ticket)
            self._admit()

    def _charge(self, ticket: _Ticket, seconds: float) -> None:
        now = self._clock()
        self._behind_until = {who: at for who, at in self._behind_until.items() if at > now}
        for share in ticket.shares:
            self._behind_until[share] = self._behind_until.get(share, now) + seconds * _PENALTY

    def _admit(self) -> None:
        while len(self._running) < self._places and (ticket := self._next()):
            self._waiting.remove(ticket)
            self._running.add(ticket)
            ticket.called.set_result(None)

    def _next(self) -> _Ticket | None:
        now, all_but_one = self._clock(), max(1, self._places - 1)
        held = Counter(share for ticket in self._running for share in ticket.shares)
        most = {"server": all_but_one, "user": 1}
        only_urgent = sum(not ticket.urgent for ticket in self._running) >= all_but_one

        def may_run(ticket: _Ticket) -> bool:
            if ticket.called.cancelled() or (only_urgent and not ticket.urgent):
                return False
            return all(held[share] < most[share[0]] for share in ticket.shares)

        def rank(ticket: _Ticket) -> tuple[float, float, bool]:
            behind = [max(self._behind_until.get(share, now), now) for share in ticket.shares]
            widest, narrowest = (behind[0], behind[-1]) if behind else (now, now)
            return widest, narrowest, not ticket.urgent

        return min(filter(may_run, self._waiting), key=rank, default=None)
