"""The referee with a game of three sides that move one after another."""

import json
from dataclasses import replace

import pytest

from bot.referee import drafts
from bot.referee.asker import Asker
from bot.referee.seating import lobby
from rules.errors import Refusal
from tests.bot.harness import query, settled

ANN, BOB, CAT = (Asker(1, 10, user) for user in (101, 102, 103))


async def test_three_players_alternate_to_the_end(referee):
    await lobby.open_game(referee, ANN, lobby.Proposal("relay"))
    await lobby.join(referee, BOB)
    await lobby.join(referee, CAT)
    await settled(referee)
    players = [ANN, BOB, CAT]
    for bound in range(34):
        mover, idler = players[bound % 3], players[(bound + 1) % 3]
        with pytest.raises(Refusal, match="not your side's move"):
            await drafts.write(referee, idler, "1")
        refused = await drafts.write(referee, mover, "7", ready=True)
        assert not refused.draft.ready
        await drafts.write(referee, mover, "1", ready=True)
        await settled(referee)
    snapshot = await referee.look(ANN)
    assert (snapshot.game.status, snapshot.step.result.winner) == ("ended", "A")
    assert (snapshot.step.number, snapshot.step.played) == (35, 12)
    assert json.loads(snapshot.step.state)["places"] == {"A": 12, "B": 11, "C": 11}


async def test_the_computer_plays_its_bounds_and_then_waits(referee):
    await lobby.open_game(
        referee, ANN, lobby.Proposal("relay", side="B", computer=True, secret="1")
    )
    await settled(referee)
    assert (await referee.look(ANN)).step.number == 2
    await drafts.set_ready(referee, ANN, True)
    await settled(referee)
    snapshot = await referee.look(ANN)
    assert (snapshot.step.number, list(snapshot.step.owes)) == (5, ["B"])


async def test_the_same_secret_and_orders_give_the_same_game(referee, tmp_path):
    for channel, secret in enumerate(["one", "one", "two"]):
        proposal = lobby.Proposal("relay", show=True, secret=secret)
        await lobby.open_game(referee, replace(ANN, channel_id=channel), proposal)
        await settled(referee)
    first, second, third = (
        query(tmp_path / "navarch.db", f"SELECT orders, events FROM steps WHERE game_id = {n}")
        for n in (1, 2, 3)
    )
    assert first == second != third
