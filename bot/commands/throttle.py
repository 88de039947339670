"""Slowing a user or a server that floods the bot with commands."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

from bot.referee.asking import Asker
from rules.errors import Refusal
from rules.words import counted


class Pace(NamedTuple):
    at_once: float
    a_second: float


USER, SERVER = Pace(40, 1), Pace(200, 10)


class _Bucket:
    """Keeps only when each sender's allowance will be whole again, and forgets it after."""

    def __init__(self, pace: Pace) -> None:
        self._each, self._most = 1 / pace.a_second, pace.at_once / pace.a_second
        self._whole_at: dict[int, float] = {}

    def wait(self, whose: int, now: float) -> float:
        return max(self._whole_at.get(whose, now), now) + self._each - self._most - now

    def spend(self, whose: int, now: float) -> None:
        self._whole_at[whose] = max(self._whole_at.pop(whose, now), now) + self._each
        while self._whole_at[oldest := next(iter(self._whole_at))] < now:
            del self._whole_at[oldest]


class Throttle:
    def __init__(
        self, user: Pace = USER, server: Pace = SERVER, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._users, self._servers, self._clock = _Bucket(user), _Bucket(server), clock

    def admit(self, asker: Asker) -> None:
        """A refused command costs nothing, so one flooder cannot use up their server's share."""
        now = self._clock()
        checks = [("You are", self._users, asker.user_id)]
        checks += [("This server is", self._servers, asker.guild_id)] * bool(asker.guild_id)
        for who, bucket, whose in checks:
            if (wait := bucket.wait(whose, now)) > 1e-6:
                raise Refusal(
                    f"{who} sending commands too fast, so that one was not used. "
                    f"Try again in {counted(math.ceil(wait), 'second')}."
                )
        for _, bucket, whose in checks:
            bucket.spend(whose, now)
