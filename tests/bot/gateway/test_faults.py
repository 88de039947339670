"""Errors in the bot and in Discord: nothing is lost, and nothing is said twice."""

import asyncio
import re
import threading

import pytest

from bot.features.battles import seen_battle
from bot.posts import outbox
from rules.games.ancient import RULESET
from tests.bot.harness import POSTS, Club, query, settled


@pytest.fixture(autouse=True)
async def opening(club, monkeypatch):
    monkeypatch.setattr(outbox, "RETRY", (0.01, 0.05))
    return await club.begin()


def broken(*arguments):
    raise ZeroDivisionError


def reference(text):
    return re.search(r"reference `?(\w+)", text)[1]


async def both_ready(club):
    await club.ask(club.ann, "ready")
    await club.ask(club.bob, "ready")


async def test_an_unexpected_error_gets_an_apology_and_changes_nothing(club, caplog, monkeypatch):
    await club.ask(club.ann, "orders", text="A1 ahead 1")
    with monkeypatch.context() as patch:
        patch.setitem(vars(RULESET), "vet", broken)
        reply = await club.ask(club.ann, "orders", text="A1 ahead 2")
    assert "Sorry" in reply.content and "A1 ahead 2" in reply.content
    assert f"Fault {reference(reply.content)}" in caplog.text
    assert "ahead 1" in (await club.ask(club.ann, "orders")).content


async def test_a_turn_that_fails_is_announced_once_and_tried_again(club, referee, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(vars(RULESET), "play", broken)
        await club.ask(club.ann, "orders", text="A1 ahead 1", ready=True)
        await club.ask(club.bob, "ready")
        await club.channel.next_message(lambda m: "orders are safe" in m.content)
        await club.ask(club.bob, "ready")
    await referee.resume()
    await club.post(1)
    assert sum("Sorry" in message.content for message in club.channel.messages) == 1
    assert "Argo** moves" in (await club.ask(club.ann, "battle report")).content


async def test_a_map_that_cannot_be_drawn_stops_neither_orders_nor_the_post(club, monkeypatch):
    monkeypatch.setattr(seen_battle, "draw_map", broken)
    preview = await club.ask(club.ann, "orders", text="A1 ahead 1")
    assert "preview failed" in preview.content and "A1 ahead 1" in preview.content
    await club.ann.click(preview, "Post orders")
    await club.ask(club.bob, "ready")
    assert "map could not be drawn" in (await club.post(1)).content


async def test_commands_are_answered_while_a_map_is_being_drawn(club, referee, monkeypatch):
    drawing, done, draw = threading.Event(), threading.Event(), seen_battle.draw_map

    def slowly(scene):
        drawing.set()
        done.wait(60)
        return draw(scene)

    monkeypatch.setattr(seen_battle, "draw_map", slowly)
    await both_ready(club)
    await asyncio.to_thread(drawing.wait, 60)
    await settled(referee)
    assert "turn 2 is open" in (await club.ask(club.ann, "battle status")).content
    assert "Argo" in (await club.ask(club.ann, "roster")).content
    assert not club.posts(1)
    done.set()
    await club.post(1)


@pytest.mark.parametrize("after_applying", [False, True])
@pytest.mark.parametrize("fault", [{"status": 503}, {"status": 429}, {"reset": True}])
async def test_a_post_survives_a_failed_send_exactly_once(club, fault, after_applying):
    failure = club.server.fail("POST", POSTS, after_applying=after_applying, **fault)
    await club.play(1)
    await club.play(2)
    assert (failure.hits, len(club.posts(1))) == (1, 1)


async def test_a_barred_channel_keeps_its_posts_and_names_the_cause(club, tmp_path):
    database = tmp_path / "navarch.db"
    club.channel.permissions.send_messages = False
    await both_ready(club)
    other = Club(club.server)
    await other.begin()
    await club.server.until(lambda: query(database, "SELECT 1 FROM outbox WHERE trouble != ''"))
    assert "I need **Send Messages**" in (await club.ask(club.ann, "battle status")).content
    assert not club.posts(1)
    club.channel.permissions.send_messages = True
    while not club.posts(1):
        await club.ask(club.ann, "battle status")
    assert len(club.posts(1)) == 1


@pytest.mark.parametrize(
    ("status", "code", "times"), [(400, 200000, 1), (413, 40005, 2), (400, 50035, 2)]
)
async def test_a_rejected_post_goes_out_plain_and_blocks_nothing(club, status, code, times):
    club.server.fail("POST", POSTS, status=status, code=code, times=times)
    await both_ready(club)
    fallback = await club.channel.next_message(lambda m: "could not post" in m.content)
    assert fallback.pings == {club.ann.id, club.bob.id}
    assert bool(fallback.files) == (times == 1)
    await club.play(2)


async def test_a_deleted_post_is_posted_anew(club, opening):
    opening.delete()
    await club.ask(club.ann, "ready")
    again = await club.post(0)
    assert again.id != opening.id and again.files and again.pings == {club.bob.id}


async def test_a_command_acknowledged_too_late_is_not_applied(club):
    failure = club.server.fail("POST", "/callback", status=404, code=10062)
    club.ann.begin(club.channel, "ready")
    await club.server.until(lambda: failure.hits)
    assert "Ready" not in (await club.ask(club.ann, "battle status")).content


async def test_a_private_reply_that_cannot_be_sent_never_goes_public(club):
    failure = club.server.fail("PATCH", "@original", status=404, code=10015, times=2)
    club.ann.begin(club.channel, "orders", text="A1 ahead 3.21")
    await club.server.until(lambda: failure.hits == 2)
    assert "3.21" in (await club.ask(club.ann, "orders")).content
    assert len(club.channel.messages) == 2
