"""`/help`: how to start a battle, or how to play the one in this channel."""

import re

from bot.posts.battle import Battle
from bot.posts.markup import code
from bot.posts.post import Key, Post
from bot.store.records import Snapshot
from rules.catalogue import rulesets
from rules.game import Side

_LOOKING = (
    "`/roster` lists the ships, `/measure` gives a range and bearing, `/battle map` zooms in on "
    "a ship, `/battle report` shows every die, and `/rules` explains any rule."
)


def as_typed_by(side: Side | None, text: str) -> str:
    """Sample orders are written for side A."""
    letters = {"A": "B", "B": "A"}
    return re.sub(r"\b[AB](?=\d)", lambda code: letters[code[0]], text) if side == "B" else text


def order_examples(battle: Battle, side: Side | None) -> list[str]:
    examples = battle.ruleset.examples_for(battle.view)
    samples = (as_typed_by(side, f"- {code(order)}: {meaning}") for order, meaning in examples)
    return [battle.ruleset.gist, "**Orders**, one to a line or split by `;`", *samples]


def guide(battle: Battle, snapshot: Snapshot, user_id: int) -> Post:
    seat = snapshot.seat_of(user_id)
    lines = ["**How to play**"]
    if seat is None and any(each.empty for each in snapshot.seats):
        lines.append("This battle has a free seat: take it with `/battle join`.")
    elif snapshot.game.status == "lobby":
        lines.append("This battle starts when its seats are full, or with `/battle start`.")
    lines += [
        "1. Press **Orders** under the map, or use `/orders`. Only you see what you write.",
        "2. Check the preview, then press **Post orders**. When everyone has, the turn is played.",
        *order_examples(battle, snapshot.side_of(user_id)),
        _LOOKING,
    ]
    return Post("\n".join(lines))


def welcome() -> Post:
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
    keys = tuple(Key(f"Learn {name}", f"learn:{name}", "main") for name in rulesets())
    return Post("\n".join(lines), rows=(keys,))
