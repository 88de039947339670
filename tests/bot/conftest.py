import pytest

from bot.referee.campaign.steward import with_campaigns
from bot.referee.referee import Referee
from bot.store.database import open_store
from rules.catalogue import rulesets
from tests.bot.harness import Club, Threads, running_bot
from tests.bot.relay import Relay
from tests.standin import StandIn, point_client_at


@pytest.fixture
async def store(tmp_path):
    async with open_store(tmp_path / "navarch.db") as opened:
        yield opened


@pytest.fixture
async def referee(store):
    referee = with_campaigns(Referee(store, Threads(), {**rulesets(), "relay": Relay()}))
    yield referee
    await referee.close()


@pytest.fixture
async def discord_():
    async with StandIn() as server:
        # A busy test machine must not look like a slow bot.
        server.ack_limit = 20
        server.rate_limit = 1000
        point_client_at(server.url)
        yield server


@pytest.fixture
async def bot(discord_, referee):
    async with running_bot(discord_, referee) as client:
        yield client


@pytest.fixture
def club(discord_, bot):
    return Club(discord_)
