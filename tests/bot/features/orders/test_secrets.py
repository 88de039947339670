"""Secrets stay secret, and users' text stays text."""

import logging

import pytest

from bot.posts.markup import plain
from bot.referee.asker import Asker
from bot.settings import start_logging
from rules.battle.ruleset import Ruleset


async def all_that_is_shown(club, member):
    asked = [
        ("orders", {}),
        ("roster", {}),
        ("roster", {"ship": "B1"}),
        ("battle map", {}),
        ("battle status", {}),
        ("measure", {"from": "A1", "to": "B1"}),
    ]
    replies = [await club.ask(member, name, **options) for name, options in asked]
    offered = await member.autocomplete(club.channel, "roster", "ship", "")
    return [(reply.text, reply.files, reply.alt_texts) for reply in replies], offered


async def test_nothing_that_a_sees_changes_with_bs_orders(club):
    await club.begin()
    await club.ask(club.ann, "orders", text="A1 ram B1; A2 board B2; A3 ahead full")
    before = await all_that_is_shown(club, club.ann), await all_that_is_shown(club, club.cat)
    await club.ask(club.bob, "orders", text="B1 port 90; B2 ram A2, always grapple; B3 fly")
    after = await all_that_is_shown(club, club.ann), await all_that_is_shown(club, club.cat)
    assert before == after


async def test_orders_carried_over_are_shown_to_their_own_side_only(club):
    await club.begin()
    post = await club.play(1, b="B1 to 3.5,7.25, always cut grapnels; B2 to 25,11.5")
    for member, told in ((club.bob, True), (club.ann, False), (club.cat, False)):
        sheet = (await club.ask(member, "roster", ship="B1")).text
        assert ("3.5,7.25" in sheet, "always cuts" in sheet) == (told, told)
        assert ("carried out" in (await member.click(post, "Full report")).text) == told
    assert "carried out" not in post.content


async def test_no_secret_reaches_the_channel_or_the_log(club, referee, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    start_logging("DEBUG")
    await club.begin()
    secret = (await referee.look(Asker(0, club.channel.id, 0))).game.secret

    def fail(self, state, orders, book, dice):
        raise ValueError(f"{orders} {secret}")

    monkeypatch.setattr(Ruleset, "resolve", fail)
    await club.ask(club.ann, "orders", text="A1 ahead 3.217; A2 fly 3.217")
    await club.ask(club.ann, "ready")
    await club.ask(club.bob, "ready")
    await club.channel.next_message(lambda m: "Sorry" in m.content)
    status = await club.ask(club.bob, "battle status")
    shown = caplog.text + status.text + "".join(m.text for m in club.channel.messages)
    assert "ValueError" in caplog.text
    for hidden in ("3.217", secret, club.server.token):
        assert hidden not in shown


@pytest.mark.parametrize(
    "name",
    [
        "@everyone and @here",
        "<@&123456789012345678> <#1>",
        "**bold** ||spoiler|| `x` _y_ \\",
        "[win](https://example.com) :smile:",
        "'; DROP TABLE games; -- {A1} ../x",
    ],
)
async def test_a_name_pings_nobody_and_shows_as_typed(club, name):
    post = await club.begin(name=name)
    assert [m.pings for m in club.channel.messages] == [set(), {club.ann.id, club.bob.id}]
    for text in (post.content, (await club.ask(club.ann, "orders", text=name)).content):
        assert name.split(";")[-1].strip() in plain(text)
        for live in ("@everyone", "<@&", "||", "](", "://", ":smile:", "**bold**"):
            assert live not in text.replace("\\" + live[0], "").replace("\\" + live[1], "")
    assert list(post.files) == ["turn-00.png"]
