"""Elsewhere campaigns and leagues have threads for workers, which pickle nothing."""

import pytest

from bot.workers.pool import open_pool
from tests.bot.campaigning import ONE_BATTLE, AtWar
from tests.bot.features.leagues.playing import Cup

PNG = b"\x89PNG"


@pytest.fixture
def pictures_on_demand():
    """A promise of a picture could not cross to a process, so these are really drawn."""


async def test_a_campaign_and_a_league_are_played_by_a_worker_process(
    quick_workers, hourglass, club, referee, caplog
):
    async with open_pool(1) as referee.workers:
        war = AtWar(club, referee)
        await war.declare(players=2, factions=2, faction_name="Rome")
        await war.season(*ONE_BATTLE[:2])
        (thread,) = war.channel.threads
        for member in (war.ann, war.bob):
            await war.within(thread, member, "campaign table")
        await war.within(thread, war.ann, "campaign result", winner="Rome")
        await war.press(war.bob, thread.messages[-1], "Confirm")
        assert (await war.war()).board.owners["Crown Isle"] == "A"
        assert "fought on a table" in await war.says(war.bob, "campaign history", season=1)
        (chart,) = (await club.ask(war.bob, "campaign map")).files.values()
        assert chart.startswith(PNG)

        club.channel = war.guild.channel()
        cup = Cup(club, referee)
        await cup.found(3, format="knockout")
        ((thread, a, b),) = await cup.battles()
        await cup.concede(thread, b)
        assert cup.told(f"{a.mention} beats {b.mention}")
        (bracket,) = (await club.ask(a, "league standings")).files.values()
        assert bracket.startswith(PNG)
    assert "Fault" not in caplog.text
