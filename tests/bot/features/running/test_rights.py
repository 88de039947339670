"""Each command and button, tried by those to whom it does not belong."""

import sqlite3
from contextlib import closing

import pytest

from tests.bot.features.orders.thumbs import WHO, open_panel, pick
from tests.standin.interactions import Kind

SEAT, MASTER = "no seat", "Only this battle's game master"
ELSEWHERE = "no battle in this channel"
# What a stranger and a replaced player are told, and then an opponent. None: it is theirs too.
COMMANDS = [
    ("orders", {}, SEAT, None),
    ("orders", {"text": "A1 hold", "ready": True}, SEAT, None),
    ("ready", {}, SEAT, None),
    ("unready", {}, SEAT, None),
    ("battle new", {"ruleset": "ancient"}, "already being played", "already being played"),
    ("battle leave", {}, SEAT, None),
    ("battle concede", {}, SEAT, None),
    ("battle draw", {}, SEAT, None),
    ("battle start", {}, "already started", "already started"),
    ("time extend", {"by": "1h"}, SEAT, None),
    ("time pause", {"length": "1h"}, SEAT, None),
    ("time resume", {}, SEAT, "not paused"),
    ("time away", {"length": "1h"}, SEAT, None),
    ("time back", {}, SEAT, "not marked as away"),
    ("team drafts", {}, SEAT, None),
    ("team give", {"ships": "A1", "to": "ann"}, SEAT, "only to a team-mate"),
    *(
        (f"gm {act}", options, MASTER, MASTER)
        for act, options in {
            "pause": {},
            "resume": {},
            "extend": {"by": "1h"},
            "deadline": {"deadline": "5m"},
            "resolve": {},
            "replace": {"player": "ann"},
            "seat": {"player": "self"},
            "computer": {"player": "ann"},
            "orders": {"player": "ann", "text": "A1 hold"},
            "correct": {"text": "A1 crew=1"},
            "rewind": {},
            "handover": {"to": "self"},
            "end": {},
            "delete": {},
        }.items()
    ),
    ("gm move", {"game": "#1"}, "game master of no game", "game master of no game"),
]
# Anyone in the channel may use these, and they show nothing secret.
OPEN = ["battle status", "battle map", "battle report", "battle export", "gm log", "roster"]
# These are the asker's own, or are tried above or below in another way.
OTHERS = ["time reminders", "battle join", "battle list", "battle record", "battle replay"]
TABLES = ("games", "seats", "allegiances", "steps", "drafts", "clocks", "motions", "acts")


@pytest.fixture
async def cast(postal, bot, monkeypatch):
    """Ann runs the battle and plays A. Cat has replaced Bob on B. Ann's draft is a secret."""
    monkeypatch.setattr(bot.throttle, "admit", lambda asker: None)
    await postal.begin()
    await postal.play()
    await postal.says(postal.ann, "gm replace", player=postal.bob, **{"with": postal.cat})
    await postal.press(postal.bob, postal.last, "Agree")
    await postal.says(postal.ann, "orders", text="A1 ahead 3.21")
    abroad = postal.club.server.new_guild()
    here = postal.club.channel
    return {
        "stranger": (postal.guild.member("Dan"), here),
        "replaced": (postal.bob, here),
        "opponent": (postal.cat, here),
        "foreigner": (abroad.member("Eve", manager=True), abroad.channel()),
    }


@pytest.fixture
def stored(tmp_path):
    def read():
        with closing(sqlite3.connect(tmp_path / "navarch.db")) as connection:
            return [connection.execute(f"SELECT * FROM {table}").fetchall() for table in TABLES]

    return read


def test_the_table_has_every_command(bot):
    groups = [
        group for group in bot.tree.get_commands() if group.name in ("battle", "gm", "time", "team")
    ]
    names = {command.qualified_name for group in groups for command in group.commands}
    assert names <= {*(row[0] for row in COMMANDS), *OPEN, *OTHERS}


@pytest.mark.parametrize("role", ["stranger", "replaced", "opponent", "foreigner"])
async def test_commands(postal, cast, stored, role):
    (member, channel), before = cast[role], stored()
    people = {"ann": postal.ann, "self": member}
    for command, options, outsider, opponent in COMMANDS:
        expected = opponent if role == "opponent" else outsider
        if role == "foreigner" and command != "gm move":
            expected = None if command == "battle new" else ELSEWHERE
        if expected:
            given = {name: people.get(value, value) for name, value in options.items()}
            reply = await member.command(channel, command, **given)
            assert reply.ephemeral and expected in reply.text, command
    assert "You command" not in (await member.command(channel, "battle join", side="A")).text
    for command in OPEN:
        reply = await member.command(channel, command)
        assert "3.21" not in reply.text + str(reply.files), command
        assert ("no battle" in reply.text) == (role == "foreigner"), command
    if role != "foreigner":
        reply = await member.command(postal.guild.channel(), "gm move", game="#1")
        assert "game master of no game" in reply.text
    assert stored() == before


async def press(member, channel, custom_id, value=None):
    """As if the button were in front of them, even one that was shown only to someone else."""
    data = {"component_type": 2, "custom_id": custom_id}
    if value:
        data |= {"component_type": 3, "values": [value]}
    message = member.say(channel, "A message that holds the button")
    button = {"type": 2, "style": 2, "label": "Press", "custom_id": custom_id}
    message.components = [{"type": 1, "components": [button]}]
    return await member._use(Kind.COMPONENT, channel, data, message, None)


@pytest.mark.parametrize("role", ["stranger", "replaced", "opponent", "foreigner"])
async def test_buttons(postal, cast, stored, role):
    member, channel = cast[role]
    lobby_start = "nv:start:1:0:0::"

    async def shown(command, label, **options):
        return (await postal.club.ask(postal.ann, command, **options)).buttons[label].custom_id

    await postal.says(postal.cat, "time extend", by="1h")
    asked, post = postal.last.buttons, postal.club.posts(1)[0].buttons
    answer = "for a player of side A"
    buttons = [
        (post["Orders"].custom_id, SEAT, None),
        (post["Order by touch"].custom_id, SEAT, None),
        (await shown("ready", "Withdraw orders"), SEAT, None),
        (await shown("unready", "Post orders"), SEAT, None),
        (await shown("battle concede", "Concede"), SEAT, None),
        (await shown("battle leave", "Leave the battle"), SEAT, None),
        (await shown("gm end", "End the battle"), MASTER, MASTER),
        (await shown("gm delete", "Delete the battle"), MASTER, MASTER),
        (asked["Agree"].custom_id, answer, answer),
        (asked["Refuse"].custom_id, answer, None),
        (lobby_start, "already started", "already started"),
        ("nv:join:1:0:0:A:", "side", "already have a seat"),
    ]
    if role == "foreigner":
        buttons += [(post[label].custom_id, "", "") for label in ("Roster", "Full report")]
    before = stored()
    for custom_id, outsider, opponent in buttons:
        expected = {"opponent": opponent, "foreigner": ELSEWHERE}.get(role, outsider)
        if expected:
            reply = await press(member, channel, custom_id)
            await postal.club.server.until(lambda r=reply: any(not m.deleted for m in r.messages))
            (said,) = (message for message in reply.messages if not message.deleted)
            assert said.ephemeral and expected in said.text, custom_id
    assert stored() == before


@pytest.mark.parametrize("role", ["stranger", "replaced", "opponent", "foreigner"])
async def test_the_controls_of_the_touch_panel(postal, cast, stored, role):
    member, channel = cast[role]
    panel = await open_panel(postal.club, postal.ann)
    presses = [(b.custom_id, None) for label, b in panel.buttons.items() if label != "Help"]
    presses += [(menu["custom_id"], menu["options"][1]["value"]) for menu in panel.selects]
    await pick(postal.ann, panel, "Several", WHO)
    presses += [(panel.selects[0]["custom_id"], "A1")]
    expected = {"opponent": "no longer yours", "foreigner": ELSEWHERE}.get(role, SEAT)
    before = stored()
    for custom_id, value in presses:
        # The opponent's form would be their own.
        if role != "opponent" or custom_id.startswith("nx:"):
            reply = await press(member, channel, custom_id, value)
            assert expected in reply.text and "3.21" not in reply.text, custom_id
    assert len(presses) == 17 and stored() == before


async def test_an_opponent_orders_and_reads_only_their_own(postal, cast):
    assert "enemy ship" in await postal.says(postal.cat, "orders", text="A1 hold")
    for command in ("orders", "team drafts"):
        assert "3.21" not in await postal.says(postal.cat, command)
    assert (await postal.look()).drafts[0].text == "A1 ahead 3.21"
