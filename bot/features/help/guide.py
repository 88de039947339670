"""`/help`: what to do in this place, and a page of commands for each subject."""

import asyncio
import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.features.battles.seen_battle import Battle
from bot.features.campaigns.preview import guide as campaign_guide
from bot.features.campaigns.seen_campaign import Reader
from bot.features.privacy.forgetting import KEPT_DAYS
from bot.posts.markup import bold, code, escape
from bot.posts.post import Button, Menu, Pick, Post
from bot.referee.asker import Asker, Stamp
from bot.referee.referee import Referee
from bot.store.daily_backups import GONE_IN_DAYS
from bot.store.records import Snapshot
from rules.catalogue import rulesets
from rules.errors import Refusal
from rules.game import Side


class Topic(NamedTuple):
    title: str
    about: str
    # The first words of its commands. A page lists them from the command tree, so it keeps up.
    commands: tuple[str, ...]
    needs_server: bool = True


class Command(NamedTuple):
    name: str
    description: str


TOPICS = {
    "turn": Topic(
        "Playing a turn",
        "Orders are secret. Give them by touch or by typing, and then post them.",
        ("orders", "ready", "unready", "roster", "rules"),
    ),
    "map": Topic(
        "Reading the map",
        "- Side A is gold, with square labels. Side B is purple and striped, with round ones.\n"
        "- The bar under a label is her crew. A star is a flagship, a diamond a lesser leader, "
        "and an hourglass her turns left afloat.\n"
        "- An orange burst is a ram that told, crossed swords a melee, and a rope a grapple "
        "or a tow.\n"
        "- A point such as `20,14` is 20 along the foot and 14 up the side. North is up.\n"
        "- A preview adds your ships' tracks, a red ring round each target, and faintly where "
        "each enemy will be if she holds her course.\n"
        "- The inset shows which part of the table this is. `/battle map ship:A1` zooms in.",
        ("measure",),
    ),
    "battle": Topic(
        "Battles", "A channel or thread holds one battle at a time.", ("learn", "battle")
    ),
    "time": Topic(
        "Deadlines and teams",
        "At the deadline your draft is used, even if you have not posted it.",
        ("time", "team"),
    ),
    "gm": Topic(
        "Running a game",
        "For whoever opened the game, and server managers. Every act is announced.",
        ("gm",),
    ),
    "campaign": Topic("Campaigns", "Linked battles, with losses that carry over.", ("campaign",)),
    "fleets": Topic(
        "Ships and fleets",
        "Look up a class, build a fleet to bring to a battle, or give a server its own rules.",
        ("ship", "fleet", "house"),
        needs_server=False,
    ),
    "table": Topic(
        "At a real table",
        "Dice, rules and damage sheets for a game with models.",
        ("roll", "resolve", "odds", "sheet"),
        needs_server=False,
    ),
    "privacy": Topic(
        "Privacy",
        "- I keep your Discord id with your seats, orders, results, fleets, sheets, settings and "
        "recent rolls, and use them only to run your games. I do not read your messages.\n"
        "- They are on my host's machine, where the host can read them, and go to nobody but "
        "Discord. A finished game's orders are open to all in its channel.\n"
        f"- A server's games are deleted {KEPT_DAYS} days after I am removed from it.\n"
        f"- What is deleted leaves my automatic backups within {GONE_IN_DAYS} days.",
        ("forget-me",),
        needs_server=False,
    ),
    "other": Topic("Everything else", "", (), needs_server=False),
}
_HERE = "here"
_LOOKING = (
    "`/roster` lists the ships, `/measure` gives a range and bearing, `/battle map` zooms in on "
    "a ship, `/battle report` shows every die, and `/rules` explains any rule."
)


def as_typed_by(side: Side | None, text: str) -> str:
    """Sample orders are written for side A."""
    outbox = {"A": "B", "B": "A"}
    return re.sub(r"\b[AB](?=\d)", lambda code: outbox[code[0]], text) if side == "B" else text


def order_examples(battle: Battle, side: Side | None) -> list[str]:
    examples = battle.ruleset.examples_for(battle.view)
    samples = (as_typed_by(side, f"- {code(order)}: {meaning}") for order, meaning in examples)
    return [battle.ruleset.gist, "**Orders**, one to a line or split by `;`", *samples]


async def help_here(referee: Referee, asker: Asker) -> Post:
    try:
        snapshot = await referee.look(asker)
    except Refusal:
        snapshot = None
    if snapshot and snapshot.game.live:
        if snapshot.game.kind not in rulesets():
            reader = Reader.of(referee, snapshot, snapshot.side_of(asker.user_id))
            return await asyncio.to_thread(_campaign, reader, snapshot, asker)
        # The sample orders for a deployment name a point in the reader's own zone.
        battle = Battle.of(referee, snapshot, snapshot.eyes_of(asker.user_id))
        return await asyncio.to_thread(_guide, battle, snapshot, asker)
    async with referee.store.read() as transaction:
        sheet = await transaction.sheets.in_channel(asker.channel_id)
    return _welcome(asker, sheet is not None)


def topic_page(name: str, commands: Sequence[Command], asker: Asker) -> Post:
    topic = TOPICS[name]
    placed = {word for each in TOPICS.values() for word in each.commands}
    words = topic.commands or sorted({each.name.split()[0] for each in commands} - placed)
    lines = [
        f"{code('/' + each.name)} {escape(each.description)}"
        for word in words
        for each in commands
        if each.name.split()[0] == word
    ]
    text = "\n".join(filter(None, [bold(topic.title), topic.about, *lines]))
    return Post(text, rows=(_topics(asker, name),))


def _topics(asker: Asker, chosen: str = _HERE) -> Menu:
    picks = [
        Pick(topic.title, name, ", ".join(f"/{word}" for word in topic.commands))
        for name, topic in TOPICS.items()
        if name != chosen and (asker.guild_id or not topic.needs_server)
    ]
    back = [Pick("◂ Back to the start", _HERE)] * (chosen != _HERE)
    return Menu("More help…", "help", (*picks, *back))


def _standing(snapshot: Snapshot, user_id: int) -> list[str]:
    noun, seat = snapshot.game.noun, snapshot.seat_of(user_id)
    if seat is None and any(each.empty for each in snapshot.seats):
        return [f"This {noun} has a free seat: take it with `/{noun} join`."]
    if snapshot.game.status == "lobby":
        return [f"This {noun} starts when its seats are full, or with `/{noun} start`."]
    return [f"You have no seat in this {noun}, but you can watch."] * (seat is None)


def _guide(battle: Battle, snapshot: Snapshot, asker: Asker) -> Post:
    seat = snapshot.seat_of(asker.user_id)
    lines = [
        "**How to play**",
        *_standing(snapshot, asker.user_id),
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
    return Post("\n".join(lines), buttons=(touch,) * owes, rows=(_topics(asker),))


def _campaign(reader: Reader, snapshot: Snapshot, asker: Asker) -> Post:
    noun = snapshot.game.noun
    lines = [
        f"A {noun} is being played here: {bold(snapshot.game.name)}.",
        *_standing(snapshot, asker.user_id),
        *campaign_guide(reader),
    ]
    return Post("\n".join(lines), rows=(_topics(asker),))


def _welcome(asker: Asker, sheet: bool) -> Post:
    games = [f"- {code(name)}: {ruleset.title}" for name, ruleset in rulesets().items()]
    lines = ["**Navarch** referees naval wargames, played by post or on a real table.", *games]
    if sheet:
        lines.append(
            "**This channel has a damage sheet.** `/sheet show` brings it up, `/resolve` rolls "
            "an attack, `/sheet end-turn` runs its timers and `/sheet undo` takes a change back."
        )
    if asker.guild_id:
        lines += [
            "**New to it?** Press a button below, or use `/learn`: you play the computer here, "
            "with a lesson each turn.",
            f"**With a friend:** `/battle new ruleset:{next(iter(rulesets()))}`, and they press "
            "**Join**. Each turn you both give secret orders, and I post the map.",
        ]
    else:
        lines.append("**By post:** use `/learn` or `/battle new` in a server that I am in.")
    lines.append(
        "**Anywhere:** `/roll`, `/resolve` and `/odds` for dice, `/sheet` for damage, `/ship` and "
        "`/fleet` for fleets, and `/rules` for any rule."
    )
    keys = [
        Button(f"Learn {name}", f"learn:{name}", "main") for name in rulesets() if asker.guild_id
    ]
    rows = (tuple(keys[first : first + 5]) for first in range(0, len(keys), 5))
    return Post("\n".join(lines), rows=(*rows, _topics(asker)))
