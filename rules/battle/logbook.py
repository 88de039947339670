"""The courses that were set lately. A turn needs the same ones as its orders' previews did."""

import hashlib
from collections.abc import Callable, Hashable
from typing import Any

from rules.battle.courses import Course
from rules.battle.state import View
from rules.orders.order import Orders

_PAGES = 64

Pages = dict[Hashable, dict[str, Course]]
# The latest last.
entries: Pages = {}


def logged(
    view: View[Any, Any], orders: Orders, lay: Callable[[], dict[str, Course]], besides: str = ""
) -> dict[str, Course]:
    """What `lay` gives. It may depend only on the view, the orders and whatever is `besides`."""
    known = "".join(each.model_dump_json() for each in (view.table, view.book, view.kept))
    key = view.side, hashlib.sha256(f"{known}{besides}".encode()).digest(), *orders.written()
    courses = entries.pop(key, None)
    entries[key] = courses = lay() if courses is None else courses
    for stale in list(entries)[:-_PAGES]:
        entries.pop(stale, None)
    return dict(courses)


def latest() -> Pages:
    """The last entry, for another process's logbook."""
    return dict(list(entries.items())[-1:])
