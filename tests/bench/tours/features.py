"""What a tourist does in each part of the product. `tourist.large` is ten times the size."""

import re
from dataclasses import replace

from bot.features.campaigns.menus import RENAME
from bot.referee import jobs
from rules.catalogue import find_ruleset
from rules.house.writing import template
from tests.bench.fleets import SECRET, lined_up, ordered
from tests.bench.rig import under_way

CLASSES = {
    "ancient": ("trireme", "quinquereme"),
    "manowar": ("greatship", "galleon"),
    "medieval": ("cog", "longship"),
    "trierarch": ("rammers", "boarders"),
}
# These end the game or its turn, so a tour presses them when it is ready to.
MOVING_ON = ("ready", "contact", "unready", "concede", "leave", "start", "Post orders", "rematch")


async def stage_battle(transaction, tourist, game, seed):
    """As large as the game's largest scenario, with a turn played and the lines in contact."""
    ships = max(each.size for each in find_ruleset(game).scenarios.values())
    set_up = lined_up(game, min(10 * ships, 400) if tourist.large else ships, seed)
    opening = replace(set_up, step=jobs.start(set_up, SECRET))
    game_id = await under_way(transaction, tourist.channel, (tourist.ann, tourist.bob), opening)
    await transaction.games.add_step(game_id, ordered(opening).resolve().step)


async def battle(t, game):
    ann, bob, say = t.ann, t.bob, t.say
    seen = [await say(ann, f"battle {each}") for each in ("status", "map", "report", "list")]
    await say(ann, "battle map", "ship", ship="A1")
    await say(ann, "battle replay")
    await say(ann, "battle replay", "turn", turn=1)
    await say(ann, "battle export")
    await say(ann, "measure", **{"from": "A4", "to": "10,10"})
    seen += [await say(ann, "roster"), await say(ann, "roster", "ship", ship="A1")]
    seen += [await say(ann, "help")]
    await say(ann, "orders", "plotted", text="A1 ahead 1")
    await say(ann, "orders", "a plan", text="A2 please attack the nearest enemy, then withdraw")
    preview = await say(ann, "orders", "all attack", text="all attack")
    await say(ann, "whatif")
    typed = {"form": ("all attack",), "tried": ("all attack",)}
    await t.walk(ann, preview, *seen, avoid=MOVING_ON, typed=typed)
    await say(ann, "ready", "until contact", until="contact")
    await say(ann, "unready")
    preview = await say(ann, "orders", "all attack", text="all attack")
    await t.press(ann, preview, "Ready until contact")
    await say(ann, "unready")
    await t.walk(ann, await say(ann, "orders"), avoid=("contact", "concede"), typed=typed)
    await say(ann, "ready")
    await say(bob, "orders", "all attack", text="all attack")
    posted = {each.id for each in t.channel.messages}
    await say(bob, "ready")
    turn = t.channel.next_message(lambda m: m.files and m.id not in posted)
    await t.walk(ann, await turn, avoid=MOVING_ON, typed=typed)
    await say(t.umpire, "gm orders", player=bob, text="all hold")
    await say(t.umpire, "gm rewind")
    await say(t.umpire, "gm correct", text="A3, A4, A5, A6 sunk")
    await say(bob, "battle concede")
    await t.walk(bob, *t.channel.messages[-2:], avoid=("rematch",))
    await say(ann, "battle record")


async def running(t, game):
    ann, bob, cat, una, say = t.ann, t.bob, t.cat, t.umpire, t.say
    size = {"points": 10_000 if t.large else 1000} if game == "manowar" else {}
    await say(una, "battle new", ruleset=game, side="umpire", seats=2, **size)
    await say(ann, "battle join", side="A")
    await say(bob, "battle join", side="B")
    await say(cat, "battle join", side="B")
    await say(cat, "battle leave")
    await say(una, "gm seat", player=cat, side="A")
    await say(una, "battle start")
    await say(ann, "team drafts")
    await say(ann, "team give", ships="A1", to=cat)
    for command, options in (("extend", {"by": "1h"}), ("pause", {"length": "1d"}), ("resume", {})):
        await say(ann, f"time {command}", **options)
        await t.press(bob, await t.latest("Agree"), "Agree")
    await say(ann, "time away", length="2d")
    await say(ann, "time back")
    await say(ann, "time reminders", by="dm")
    await say(ann, "battle draw")
    for command in ("pause", "resume", "resolve", "log"):
        await say(una, f"gm {command}")
    await say(una, "gm extend", by="1h")
    await say(una, "gm deadline", deadline="Tue and Fri 19:00 London")
    await say(una, "gm replace", player=cat, **{"with": t.guild.member("Dan")})
    await say(una, "gm computer", player=bob)
    t.channel = t.guild.channel()
    await say(una, "gm move")
    await say(una, "gm handover", to=cat)
    await t.walk(una, await say(una, "gm end"))
    await t.walk(ann, *t.channel.messages[-1:])
    await t.walk(una, await say(una, "gm delete"))
    t.channel = t.guild.channel()
    await t.walk(cat, await say(cat, "battle new", "by touch"), avoid=MOVING_ON)
    t.channel = t.guild.channel()
    await t.walk(
        ann, await say(ann, "learn", ruleset=game), await say(ann, "help"), avoid=MOVING_ON
    )
    await t.walk(ann, await say(ann, "rules", topic="ramming"))
    await t.walk(ann, await say(ann, "forget-me"))


async def lobby(t, game):
    ann, bob, say, press = t.ann, t.bob, t.say, t.press
    await say(bob, "fleet new", name="Red", ruleset=game, ships=f"3 {CLASSES[game][0]}")
    await say(ann, "battle new", "own fleets", ruleset=game, points=10_000 if t.large else 1000)
    offer = await t.latest("Start now")
    join = next(label for label in offer.buttons if label.startswith("Join"))
    await t.walk(bob, await press(bob, offer, join))
    await t.walk(ann, await say(ann, "battle concede"))
    await t.walk(bob, await t.latest("Rematch"), avoid=("closer", "watch"))
    t.channel = t.guild.channel()
    await press(ann, await say(ann, "help"), f"Learn {game}")
    t.channel = t.guild.channel()
    await say(ann, "battle new", ruleset=game, seats=2)
    await say(bob, "battle join")
    await press(bob, await t.latest("Leave"), "Leave")
    await press(ann, await t.latest("Start now"), "Start now")


async def fleets(t, game):
    ann, say, (one, other), count = t.ann, t.say, CLASSES[game], 90 if t.large else 9
    await t.walk(ann, await say(ann, "ship", name=one, ruleset=game))
    await say(ann, "ship", "compare", name=one, compare=other, ruleset=game)
    ships = f"{count} {one}; {count} {other}"
    made = await say(ann, "fleet new", name="Red", ruleset=game, ships=ships)
    await say(ann, "fleet add", fleet="Red", ships=one, name="Argo")
    await say(ann, "fleet edit", fleet="Red", ship="Argo", name="Sea Otter")
    await say(ann, "fleet remove", fleet="Red", ship="Sea Otter")
    await say(ann, "fleet share", fleet="Red")
    for form in ("text", "json", "pdf", "csv"):
        saved = await say(ann, "fleet export", form, fleet="Red", format=form)
    await say(ann, "fleet import", file=next(iter(saved.files.items())), name="Blue")
    await say(ann, "fleet rename", fleet="Blue", name="Green")
    shown = await say(ann, "fleet show", fleet="Red")
    typed = {"fleet-added": (one,), "fleet-pasted": (ships,)}
    await t.walk(ann, made, shown, await say(ann, "fleet list"), typed=typed)
    await t.fill(ann, await say(ann, "fleet import", "form", ruleset=game), ships, "Gold")
    await t.press(ann, await say(ann, "fleet delete", fleet="Green"), "Keep")
    await t.walk(ann, await say(ann, "fleet delete", fleet="Green"))


async def house(t, game):
    ann, say, (one, other), count = t.ann, t.say, CLASSES[game], 60 if t.large else 6
    await t.walk(
        ann,
        await t.fill(ann, await say(ann, "house class", ruleset=game, like=one, name="Sea Wolf")),
    )
    if table := {"ancient": "dolphin", "manowar": "critical", "medieval": "damage"}.get(game):
        await t.walk(
            ann, await t.fill(ann, await say(ann, "house table", ruleset=game, table=table))
        )
    form = await say(ann, "house scenario", ruleset=game)
    await t.fill(ann, form, "A duel", f"{count} {one}", f"{count} {other}")
    drawn = await t.fill(ann, await say(ann, "house chart", name="Home waters"))
    await t.press(ann, drawn, "Edit")
    await t.walk(ann, drawn)
    await t.walk(ann, await say(ann, "house charts", name="Home waters"))
    await say(ann, "house download", ruleset=game)
    file = ("house.toml", template(game).encode())
    await say(ann, "house add", file=file)
    await say(ann, "house show")
    await t.walk(ann, await say(ann, "house reset", ruleset=game))
    await say(ann, "house upload", file=file)


async def table(t, game):
    ann, bob, say, (one, other), count = t.ann, t.bob, t.say, CLASSES[game], 49 if t.large else 5
    dice = f"{20 * count}d6 4+ save 5+"
    await t.walk(ann, await say(ann, "roll", dice=dice))
    await say(ann, "odds", what=dice)
    await say(ann, "sheet new", game=game, ships=one)
    await say(bob, "sheet join", ships=other)
    await t.walk(ann, await say(ann, "sheet close"), avoid=("sheet-reopen",))
    await say(ann, "sheet new", game=game, ships=f"{count}x {one}", enemy=f"{count}x {other}")
    await t.press(bob, await t.latest("Join"), "Join")
    await say(ann, "sheet add", ships=one)
    await say(ann, "sheet invite", player=t.cat)
    await say(t.cat, "sheet leave")
    await say(ann, "odds", "a sentence", what="A1 boards B1")
    await t.walk(ann, await say(ann, "resolve", procedure="A1 boards B1"))
    await say(ann, "sheet undo")
    await t.fill(ann, await say(ann, "sheet correct", "form", ship="B3"), "sunk")
    await say(ann, "sheet correct", ship="B2", changes="sunk")
    await say(ann, "sheet end-turn")
    await say(ann, "sheet history")
    await t.walk(ann, await say(ann, "sheet show", "ship", ship="A1"))
    await say(ann, "sheet show")
    await t.walk(ann, await t.latest("Attack"))
    await say(ann, "sheet close", winner="me")
    await t.walk(bob, *t.channel.messages[-2:])


async def campaign(t, game):
    ann, bob, say, seasons = t.ann, t.bob, t.say, 12 if t.large else 2
    factions = 6 if t.large else 3
    await say(ann, "campaign new", ruleset=game, factions=factions, seasons=24)
    await say(bob, "campaign join")
    await say(bob, "campaign leave")
    await say(ann, "campaign start")
    for _ in range(seasons):
        await say(ann, "campaign orders", text="A1 avoid")
        await say(ann, "campaign ready")
    seen = [
        await say(ann, f"campaign {each}")
        for each in ("status", "map", "standings", "history", "replay", "orders")
    ]
    await t.walk(ann, *seen, await t.latest("My chart"), avoid=MOVING_ON)
    await t.fill(ann, await t.pick(ann, await say(ann, "campaign orders"), RENAME), "Home Fleet")
    await t.walk(ann, await say(ann, "campaign concede"))


async def meeting(t, game):
    """Two players' fleets meet in a campaign."""
    ann, bob, say, home = t.ann, t.bob, t.say, t.channel
    await say(ann, "campaign new", ruleset=game, factions=2, chart="sundered-isles")
    await say(bob, "campaign join")
    for _ in range(4):
        if not t.guild.active_threads:
            for each, code in ((ann, "A1"), (bob, "B1")):
                await say(
                    each, "campaign orders", "posted", text=f"{code} sail Crown Isle", ready=True
                )
            await t.rest()
    t.channel, _ = await t.fixture([ann, bob])
    await say(ann, "campaign table")
    await say(bob, "campaign table")
    await say(ann, "campaign result", winner="draw")
    await t.press(bob, await t.latest("Reject"), "Reject")
    await say(ann, "campaign table", off=True)
    await say(bob, "campaign table", off=True)
    await say(ann, "campaign auto")
    t.channel = home
    await t.press(bob, await t.latest("Fight on a table"), "Fight on a table")
    await t.walk(bob, await t.latest("Let the computer fight"), avoid=("war-table",))


async def rout(t, game):
    """One ship meets a fleet."""
    await t.say(t.ann, "campaign new", ruleset=game, chart="sundered-isles")
    for each in (t.bob, t.cat):
        await t.say(each, "campaign join")
    orders = ("A1 split 1 to Crown Isle", "B1 sail Crown Isle", "C1 hold")
    for each, text in zip((t.ann, t.bob, t.cat), orders, strict=True):
        await t.say(each, "campaign orders", "posted", text=text, ready=True)
    await t.walk(t.ann, await t.say(t.ann, "campaign accept"))
    await t.press(t.bob, await t.latest("Accept the cost"), "Accept the cost")


async def league(t, game):
    ann, say = t.ann, t.say
    players = [t.guild.member(f"Player {n}") for n in range(29 if t.large else 3)]
    await say(ann, "league new", ruleset=game)
    await say(t.bob, "league join")
    await say(t.bob, "league leave")
    await t.walk(t.cat, await say(t.cat, "club games"), avoid=MOVING_ON)
    await t.walk(players[0], *t.channel.messages, avoid=MOVING_ON)
    for each in players:
        await each.command(t.channel, "league join")
    await say(ann, "league start")
    await t.walk(ann, await say(ann, "league standings"), avoid=MOVING_ON)
    home, everyone = t.channel, [ann, t.cat, *players]
    t.channel, (one, other) = await t.fixture(everyone)
    await say(one, "league table")
    await say(other, "league table")
    await say(one, "league result", winner="me")
    await t.press(other, await t.latest("Confirm"), "Confirm")
    t.channel = home
    await t.walk(t.umpire, await say(t.umpire, "league end"))


async def club(t, game):
    """More open games and results than a page holds. `ladders` has a club of 10,000."""
    for number in range(110 if t.large else 11):
        one, other = (t.guild.member(f"{each} {number}") for each in ("Host", "Guest"))
        t.channel = t.guild.channel()
        await one.command(t.channel, "sheet new", game=game, ships=CLASSES[game][0])
        await other.command(t.channel, "sheet join", ships=CLASSES[game][1])
        await one.command(t.channel, "sheet close", winner="me")
        await other.click(await t.latest("Confirm"), "Confirm")
        await one.command(t.channel, "battle new", ruleset=game)
    seen = [await t.say(t.ann, f"club {each}") for each in ("games", "ladder", "results")]
    latest = re.search(r"No\. (\d+)", seen[-1].content)
    await t.walk(t.ann, *seen, avoid=MOVING_ON)
    await t.say(t.umpire, "club void", result=int(latest[1]))


TOURS = {
    each.__name__: each
    for each in (
        battle,
        running,
        lobby,
        fleets,
        house,
        table,
        campaign,
        meeting,
        rout,
        league,
        club,
    )
}
