"""Caches of things whose size is up to users, bounded by the bytes that they hold."""

import math
import sys
from collections.abc import Callable, Mapping
from functools import lru_cache, partial, wraps
from threading import Lock
from types import NoneType
from typing import Any, ParamSpec, TypeVar

import numpy as np
import shapely
from cachetools import LRUCache

P = ParamSpec("P")
T = TypeVar("T")

MEGABYTE = 1_000_000
# About the most that one of `by_book`'s entries holds.
_SMALL = 1000
# What GEOS holds for a shape, and for each of its points once it has been indexed.
_SHAPE, _POINT = 400, 80
_ATOMS, _COLLECTIONS = (str, int, float, NoneType), (tuple, list, set, frozenset)
_SHAPES = shapely.Geometry, shapely.STRtree


def weight(thing: object) -> int:
    """Roughly the bytes that a thing keeps alive."""
    total, waiting, seen = 0, [thing], set()
    while waiting:
        if id(each := waiting.pop()) in seen or callable(each):
            continue
        seen.add(id(each))
        total += sys.getsizeof(each)
        if isinstance(each, _ATOMS):
            continue
        if isinstance(each, _COLLECTIONS):
            waiting += each
        elif isinstance(each, Mapping):
            waiting += [*each, *each.values()]
        elif isinstance(each, _SHAPES):
            shapes = getattr(each, "geometries", [each])
            total += _SHAPE * len(shapes) + _POINT * int(shapely.get_num_coordinates(shapes).sum())
        elif isinstance(each, np.ndarray):
            total += 0 if each.flags.owndata else each.nbytes
        elif hasattr(each, "getbands"):
            # A picture. Pillow keeps four bytes for a pixel of any colour.
            total += 4 * math.prod(getattr(each, "size", ()))
        elif hasattr(each, "__dict__"):
            waiting.append(vars(each))
    return total


def kept(
    megabytes: float, weigh: Callable[[Any], int] = weight
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Like `lru_cache`. `weigh` is given an entry: its arguments and its result."""
    most = int(megabytes * MEGABYTE)

    def keep(work: Callable[P, T]) -> Callable[P, T]:
        # An entry too large to share the cache has it alone: it is what the job in hand needs.
        cache: LRUCache[Any, tuple[Any, T]] = LRUCache(most, lambda entry: min(weigh(entry), most))
        lock = Lock()
        latest: tuple[Any, T] | None = None

        @wraps(work)
        def recall(*args: P.args, **named: P.kwargs) -> T:
            nonlocal latest
            key, entry = (*args, *named.items()), latest
            # The same thing is mostly asked for many times running, and may be slow to hash.
            if entry and entry[0] == key:
                return entry[1]
            with lock:
                entry = cache.get(key)
            if entry is None:
                entry = key, work(*args, **named)
                with lock:
                    cache[key] = entry
            latest = entry
            return entry[1]

        return recall

    return keep


@kept(1, lambda entry: int(entry[1]))
def _weigh_book(_: int, book: Any) -> int:
    """Once, however many caches it is charged to."""
    return weight(book)


def by_book(entries: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """For small results that are asked for too often to weigh. The first argument is a book,
    which is charged once, with room for this many results."""

    def keep(work: Callable[P, T]) -> Callable[P, T]:
        room = entries * _SMALL

        @kept(1 + 2 * room / MEGABYTE, lambda at: _weigh_book(*at[0]) + room)
        def shelf(_: int, book: Any) -> Callable[..., T]:
            return lru_cache(entries)(partial(work, book))

        @wraps(work)
        def recall(*args: P.args, **named: P.kwargs) -> T:
            # With its id first, one book is never compared figure by figure with another.
            return shelf(id(args[0]), args[0])(*args[1:], **named)

        return recall

    return keep
