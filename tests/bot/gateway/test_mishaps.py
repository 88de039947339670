"""Things done in an awkward order, or at an awkward moment."""

import asyncio
import threading
from datetime import UTC, datetime

import pytest

from bot.features.battles import seen_battle
from bot.posts import outbox
from rules.battle.ruleset import Ruleset
from tests.bot.harness import POSTS, query


async def test_a_form_left_open_does_not_wipe_orders_given_since(club):
    post = await club.begin()
    form = (await club.ann.click(post, "Orders")).form
    await club.ask(club.ann, "orders", text="A1 ahead 4")
    reply = await club.ann.submit(form, "A2 ahead 3")
    assert "changed while the form was open" in reply.content
    assert (await club.ann.click(post, "Orders")).form.values == ["A1 ahead 4\nA2 ahead 3"]


async def test_ready_does_not_overtake_orders_that_are_slow_to_be_acknowledged(club):
    await club.begin(opponent="computer")
    gate = club.server.hold("POST", "/callback")
    club.ann.begin(club.channel, "orders", text="A1 ahead 4")
    await gate.reached
    acknowledged = club.server.hold("POST", "/callback", after_applying=True)
    acknowledged.release()
    club.ann.begin(club.channel, "ready")
    await acknowledged.reached
    await club.ask(club.bob, "battle status")
    gate.release()
    await club.post(1)
    assert "Argo** moves" in (await club.ask(club.ann, "battle report")).text


async def test_a_seat_in_the_lobby_shows_none_of_its_sides_secrets(club, monkeypatch):
    """It can still be given up for one on the other side."""
    sides, view = [], Ruleset.view

    def watched(self, state, book, side):
        sides.append(side)
        return view(self, state, book, side)

    await club.ask(club.ann, "battle new", ruleset="ancient")
    monkeypatch.setattr(Ruleset, "view", watched)
    await club.ask(club.ann, "roster")
    await club.ask(club.ann, "battle map")
    await club.ask(club.ann, "measure", **{"from": "A1", "to": "B1"})
    assert set(sides) == {None}


@pytest.mark.parametrize(("command", "outcome"), [("start", "Under way"), ("leave", "closed")])
async def test_a_lobby_that_its_maker_left_belongs_to_its_players(club, command, outcome):
    await club.ask(club.ann, "battle new", ruleset="ancient", seats=3)
    await club.ask(club.bob, "battle join")
    await club.ask(club.ann, "battle leave")
    assert outcome in (await club.ask(club.bob, f"battle {command}")).content


async def test_an_umpires_lobby_stays_the_umpires(club):
    await club.ask(club.cat, "battle new", ruleset="ancient", side="umpire")
    await club.ask(club.bob, "battle join")
    assert "maker" in (await club.ask(club.bob, "battle start")).content
    assert "closed" not in (await club.ask(club.bob, "battle leave")).content
    assert "closed" in (await club.ask(club.cat, "battle leave")).content


async def test_the_lobbys_start_button_gives_no_seat_away_in_mid_battle(club):
    await club.ask(club.ann, "battle new", ruleset="ancient")
    lobby = await club.ask(club.ann, "battle status")
    await club.ask(club.bob, "battle join")
    await club.post(0)
    await club.bob.click(await club.ask(club.bob, "battle leave"), "Leave the battle")
    assert "already started" in (await club.ann.click(lobby, "Start now")).content
    assert "You command" in (await club.ask(club.bob, "battle join")).content


async def test_an_edit_that_keeps_failing_does_not_hold_up_the_next_turn(
    club, tmp_path, monkeypatch
):
    monkeypatch.setattr(outbox, "RETRY", (300, 300))
    await club.begin(opponent="computer")
    club.server.fail("PATCH", r"/channels/", status=503, times=None)
    await club.ask(club.ann, "ready")
    await club.post(1)
    stuck = "SELECT 1 FROM outbox WHERE failures"
    await club.server.until(lambda: query(tmp_path / "navarch.db", stuck))
    await club.ask(club.ann, "orders", text="A1 ahead 1", ready=True)
    assert "Orders" in (await club.post(2)).buttons


@pytest.mark.parametrize("code", [160005, 50083])
async def test_a_post_to_a_closed_thread_is_kept(club, tmp_path, code):
    await club.begin(opponent="computer")
    failure = club.server.fail("POST", POSTS, status=400, code=code, times=None)
    await club.ask(club.ann, "ready")
    stuck = "SELECT 1 FROM outbox WHERE trouble != ''"
    await club.server.until(lambda: query(tmp_path / "navarch.db", stuck))
    failure.clear()
    await club.ask(club.ann, "battle status")
    assert (await club.post(1)).files


async def test_text_handed_back_survives_a_failed_reply(club):
    then = datetime.now(UTC)
    await club.begin()
    club.server.fail("PATCH", "@original", status=400, code=0)
    typed = "A1 ahead 4; " * 200
    reply = await club.ask(club.ann, "orders", text=typed, sent_at=then)
    assert reply.files["orders.txt"].decode().strip() == typed.strip()


async def test_a_command_in_hand_is_answered_before_the_bot_stops(club, bot, monkeypatch):
    await club.begin()
    drawing, done, draw = threading.Event(), threading.Event(), seen_battle.draw_map

    def slowly(scene):
        drawing.set()
        done.wait(60)
        return draw(scene)

    monkeypatch.setattr(seen_battle, "draw_map", slowly)
    reply = club.ann.begin(club.channel, "orders", text="A1 ahead 4")
    await asyncio.to_thread(drawing.wait, 60)
    closing = asyncio.create_task(bot.close())
    done.set()
    await closing
    assert "saved" in reply.content


async def test_six_a_side_in_the_largest_scenario_are_all_called(club):
    players = [club.server.guild().member(f"Player {n}") for n in range(12)]
    await club.ask(
        players[0], "battle new", ruleset="ancient", scenario="salamis", seats=6, name="*" * 60
    )
    for player in players[1:]:
        await club.ask(player, "battle join")
    post = await club.post(0)
    assert post.pings == {player.id for player in players}
    assert "SHA-256" in post.content and not post.embeds
