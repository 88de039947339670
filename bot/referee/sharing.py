"""A job that two workers can share."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

T = TypeVar("T")

# In a worker, between `begin` and `finish`. It is too large to send anywhere.
_unfinished: list[Callable[[Any], Any]] = []


@dataclass(frozen=True)
class Shared(Generic[T]):
    """`start()(aside())` gives what `alone()` does. Its two parts can be done at the same time."""

    alone: Callable[[], T]
    start: Callable[[], Callable[[Any], T]]
    aside: Callable[[], object]

    def __call__(self) -> T:
        return self.alone()

    def begin(self) -> None:
        _unfinished[:] = [self.start()]

    def assist(self) -> bytes:
        """Left packed, since only the other worker has a use for it."""
        return pickle.dumps(self.aside())


def finish(part: bytes) -> Any:
    return _unfinished.pop()(pickle.loads(part))
