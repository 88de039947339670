"""A job that two workers can share."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Shared(Generic[T]):
    """`start()(aside())` gives what `alone()` does. Its two parts can be done at the same time."""

    alone: Callable[[], T]
    start: Callable[[], Callable[[Any], T]]
    aside: Callable[[], object]

    def __call__(self) -> T:
        return self.alone()

    def assist(self) -> bytes:
        """Left packed, since only the other worker has a use for it."""
        return pickle.dumps(self.aside())

    def lead(self, assisted: Callable[[], bytes]) -> T:
        """`assisted` waits for the other worker's part, which is empty if that worker failed."""
        try:
            finish = self.start()
        finally:
            # Left unread, it would be taken for the next job.
            part = assisted()
        return finish(pickle.loads(part) if part else self.aside())
