"""Commands that a message names can be tapped."""

import pytest

from bot.referee.referee import Referee
from rules.catalogue import rulesets
from tests.bot.harness import Club, Threads, running_bot


def id_of(server, name):
    return next(command["id"] for command in server.commands if command["name"] == name)


async def test_a_named_command_is_a_mention_also_after_a_start_that_needs_no_sync(discord_, store):
    for _ in range(2):
        async with running_bot(discord_, Referee(store, Threads(), rulesets())):
            club = Club(discord_)
            reply = await club.ask(club.ann, "battle status")
        assert reply.message.raw.endswith(f"with </battle new:{id_of(discord_, 'battle')}>.")
    assert discord_.syncs == 1


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("Use /ready now, or /gm end.", "Use </ready:R> now, or </gm end:G>."),
        ("See `/ready`, (/ready) or **/ready**", "See </ready:R>, (</ready:R>) or **</ready:R>**"),
        *(
            (text, text)
            for text in (
                "`/gm end turn:3` and ```\n/ready\n```",
                "https://example.org/ready and/ready, /gm alone, /readying",
            )
        ),
    ],
)
async def test_only_whole_commands_are_mentioned(bot, discord_, text, linked):
    linked = linked.replace(":R>", f":{id_of(discord_, 'ready')}>")
    assert bot.mentions.linked(text, 2000) == linked.replace(":G>", f":{id_of(discord_, 'gm')}>")


async def test_mentions_never_make_a_message_too_long(bot):
    linked = bot.mentions.linked("/ready " * 280, 2000)
    assert len(linked) <= 2000 and linked.startswith("</ready:") and linked.count("/ready") == 280
