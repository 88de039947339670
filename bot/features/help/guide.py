"""`/help`: what to do in this place, and a page of commands for each subject."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.posts.markup import bold, code, escape
from bot.posts.post import Button, Menu, Pick, Post, in_rows
from bot.posts.presenter import presenter_of
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.backups.daily import GONE_IN_DAYS
from bot.store.owner import KEPT_DAYS
from bot.store.records import Snapshot
from rules.catalogue import rulesets
from rules.errors import Refusal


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
        ("orders", "ready", "unready", "whatif", "roster", "rules"),
    ),
    "map": Topic(
        "Reading the map",
        "- Side A is gold, with square labels. Side B is purple and striped, with round ones.\n"
        "- The bar under a label is her crew. A star is a flagship, a diamond a lesser leader, "
        "and an hourglass her turns left afloat.\n"
        "- In a crowd, a label is only her number. A hollow one is a ship that is lost, "
        "and a white flag a prize.\n"
        "- A white disc is a fight, numbered as in the post. **Look closer** shows one close "
        "up, with its dice, and **Watch** plays the turn.\n"
        "- An orange burst is a ram that told, crossed swords a melee, and a rope a grapple "
        "or a tow.\n"
        "- A point such as `20,14` is 20 along the foot and 14 up the side. North is up.\n"
        "- A preview adds your ships' tracks, a red ring round each target, and faintly where "
        "each enemy will be if she holds her course.\n"
        "- **Show enemy reach**, under a preview, shades the water that the enemy can strike in "
        "this turn.\n"
        "- The inset shows which part of the table this is, and an arrow at the edge a ship "
        "beyond it. `/battle map ship:A1` zooms in.",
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
    "club": Topic("The club", "Find a game in this server, and see who leads.", ("club",)),
    "league": Topic("Leagues", "A round robin or a knockout that runs itself.", ("league",)),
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
        "- I keep your Discord id with your seats, orders, results, ratings, fleets, sheets, "
        "settings and recent rolls, and use them only to run your games. "
        "I do not read your messages.\n"
        "- A league also keeps your display name, for its pictures.\n"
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


async def help_here(referee: Referee, asker: Asker) -> Post:
    try:
        snapshot = await referee.look(asker)
    except Refusal:
        snapshot = None
    if snapshot and snapshot.game.live:
        seating = _seating(snapshot, asker.user_id)
        guide = await presenter_of(referee, snapshot).guide(referee, asker, snapshot, seating)
        return replace(guide, rows=(_topics(asker),))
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
    back = [Pick("◂ Back to the start", _HERE)] if chosen != _HERE else []
    return Menu("More help…", "help", (*picks, *back))


def _seating(snapshot: Snapshot, user_id: int) -> list[str]:
    noun, seat = snapshot.game.noun, snapshot.seat_of(user_id)
    if seat is None and any(each.empty for each in snapshot.seats):
        return [f"This {noun} has a free seat: take it with `/{noun} join`."]
    if snapshot.game.status == "lobby":
        return [f"This {noun} starts when its seats are full, or with `/{noun} start`."]
    return [f"You have no seat in this {noun}, but you can watch."] if seat is None else []


def _welcome(asker: Asker, sheet: bool) -> Post:
    games = [f"- {code(name)}: {ruleset.title}" for name, ruleset in rulesets().items()]
    lines = ["**Navarch** referees naval wargames, played by post or on a real table.", *games]
    if sheet:
        lines.append(
            "**This channel has a damage sheet.** `/sheet show` brings it up. Under it, "
            "**Attack** rolls and marks an attack, **End turn** runs its timers and **Undo** takes "
            "a change back."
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
    return Post("\n".join(lines), rows=(*in_rows(keys), _topics(asker)))
