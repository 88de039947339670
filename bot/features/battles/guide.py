"""How to play a battle, with sample orders for the reader's side."""

import re

from bot.features.battles.seen_battle import SeenBattle
from bot.posts.markup import code
from bot.posts.post import Button, Post
from bot.referee.asker import Asker, Stamp
from bot.store.records import Snapshot
from rules.game import Side

_LOOKING = (
    "`/roster` lists the ships, `/measure` gives a range and bearing, `/battle map` zooms in on "
    "a ship, `/battle report` shows every die, and `/rules` explains any rule."
)


def as_typed_by(side: Side | None, text: str) -> str:
    """Sample orders are written for side A."""
    other = {"A": "B", "B": "A"}
    return re.sub(r"\b[AB](?=\d)", lambda code: other[code[0]], text) if side == "B" else text


def order_examples(battle: SeenBattle, side: Side | None) -> list[str]:
    examples = battle.ruleset.examples_for(battle.view)
    samples = (as_typed_by(side, f"- {code(order)}: {meaning}") for order, meaning in examples)
    return [battle.ruleset.gist, "**Orders**, one to a line or split by `;`", *samples]


def guide(battle: SeenBattle, snapshot: Snapshot, asker: Asker, seating: list[str]) -> Post:
    seat = snapshot.seat_of(asker.user_id)
    lines = [
        "**How to play**",
        *seating,
        "1. Press **Order by touch** under the map. Then pick from the menus, or press **Suggest "
        "orders**. To type instead, press **Orders**. The enemy sees none of it.",
        "2. Check the preview, then press **Post orders**. When everyone has, the turn is played.",
        *order_examples(battle, snapshot.side_of(asker.user_id)),
        _LOOKING,
    ]
    if seat and snapshot.clock.deadline:
        lines.append("Short of time? `/time extend` asks for more, and `/time away` covers a trip.")
    owes = snapshot.game.status == "running" and seat in snapshot.owing
    touch = Button("Order by touch", "touch", "main", stamp=Stamp.of(snapshot.game))
    return Post("\n".join(lines), buttons=(touch,) if owes else ())
