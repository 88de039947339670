"""`/help`: a short guide that fits where it is asked."""

import re
from typing import Any

from bot.posts.markup import code
from bot.posts.post import Post
from bot.store.records import Snapshot
from rules.battle.ruleset import Ruleset
from rules.catalogue import rulesets
from rules.game import Side

_LOOKING = (
    "`/roster` lists the ships, `/measure` gives a range and bearing, `/battle map` zooms in on "
    "a ship, `/battle report` shows every die, and `/rules` explains any rule."
)


def examples(ruleset: Ruleset[Any, Any], side: Side | None) -> list[tuple[str, str]]:
    """The game's sample orders, which are written for side A, as this side would type them."""

    def swapped(text: str) -> str:
        letters = {"A": "B", "B": "A"}
        return re.sub(r"\b[AB](?=\d)", lambda m: letters[m[0]], text) if side == "B" else text

    return [(swapped(order), swapped(meaning)) for order, meaning in ruleset.examples]


def order_examples(ruleset: Ruleset[Any, Any], side: Side | None) -> list[str]:
    samples = (f"- {code(order)}: {meaning}" for order, meaning in examples(ruleset, side))
    return [ruleset.gist, "**Orders**, one to a line or split by `;`", *samples]


def guide(snapshot: Snapshot | None, user_id: int) -> Post:
    if snapshot is None or not snapshot.game.live:
        return _welcome()
    ruleset, seat = rulesets()[snapshot.game.kind], snapshot.seat_of(user_id)
    lines = ["**How to play**"]
    if seat is None and any(each.empty for each in snapshot.seats):
        lines.append("This battle has a free seat: take it with `/battle join`.")
    elif snapshot.game.status == "lobby":
        lines.append("This battle starts when its seats are full, or with `/battle start`.")
    lines += [
        "1. Press **Orders** under the map, or use `/orders`. Only you see what you write.",
        "2. Check the preview, then press **Post orders**. When everyone has, the turn is played.",
        *order_examples(ruleset, snapshot.side_of(user_id)),
        _LOOKING,
    ]
    return Post("\n".join(lines))


def _welcome() -> Post:
    games = (
        f"- {code(name)}: {ruleset.title}. Scenarios: {', '.join(map(code, ruleset.scenarios))}"
        for name, ruleset in rulesets().items()
    )
    first = next(iter(rulesets()))
    lines = [
        "**Navarch** referees naval battles played by post, in a server's channel or thread.",
        f"1. `/battle new ruleset:{first}` opens one. Add `opponent:computer` to play at once.",
        "2. A friend presses **Join**.",
        "3. Each turn you both give secret orders. I play the turn and post the map.",
        "**Games**",
        *games,
        "Ask for `/help` again during a battle to see its orders.",
    ]
    return Post("\n".join(lines))
