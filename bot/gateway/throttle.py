"""Rate limits for each user and server, counting both commands and worker time."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot.referee.asker import Asker
from bot.workers.fair_queue import Account
from rules.errors import Refusal
from rules.words import counted


class Pace(NamedTuple):
    at_once: float
    a_second: float


USER, SERVER = Pace(40, 1), Pace(200, 10)
# The commands that a second of a worker's time counts as. Only its user pays: the server's
# allowance is everyone's there.
A_SECOND_COSTS = 4
# A command is paid for when it is done, so only so many may be waiting to be.
MOST_IN_HAND = 8


class _Bucket:
    """Keeps only when each sender's allowance will be whole again, and forgets it after."""

    def __init__(self, pace: Pace) -> None:
        self._each, self._most = 1 / pace.a_second, pace.at_once / pace.a_second
        self._whole_at: dict[int, float] = {}

    def wait(self, whose: int, now: float) -> float:
        return max(self._whole_at.get(whose, now), now) + self._each - self._most - now

    def spend(self, whose: int, now: float, commands: float = 1) -> None:
        self._whole_at[whose] = max(self._whole_at.pop(whose, now), now) + self._each * commands
        while self._whole_at[oldest := next(iter(self._whole_at))] < now:
            del self._whole_at[oldest]


class Throttle:
    def __init__(
        self, user: Pace = USER, server: Pace = SERVER, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._users, self._servers, self._clock = _Bucket(user), _Bucket(server), clock
        self._in_hand: Counter[int] = Counter()

    def admit(self, asker: Asker) -> None:
        """Refuse if over a limit. A refusal costs nothing, so no user can drain their server."""
        if self._in_hand[asker.user_id] >= MOST_IN_HAND:
            raise Refusal(
                "You are sending commands too fast, so that one was not used. "
                "Try again when your earlier ones have been answered."
            )
        now = self._clock()
        checks = [("You are", self._users, asker.user_id)]
        if asker.guild_id:
            checks.append(("This server is", self._servers, asker.guild_id))
        for who, bucket, whose in checks:
            if (wait := bucket.wait(whose, now)) > 1e-6:
                raise Refusal(
                    f"{who} sending commands too fast, so that one was not used. "
                    f"Try again in {counted(math.ceil(wait), 'second')}."
                )
        for _, bucket, whose in checks:
            bucket.spend(whose, now)

    @contextmanager
    def working(self, account: Account) -> Iterator[None]:
        """Wrap an admitted command, and afterwards charge its user for the workers' time."""
        user = account.user
        self._in_hand[user] += 1
        try:
            yield
        finally:
            self._in_hand -= Counter([user])
            self._users.spend(user, self._clock(), account.seconds * A_SECOND_COSTS)
