import asyncio
import shutil
import sys
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from types import SimpleNamespace

import pytest

from bot.features.battles.posts import finale
from bot.features.campaigns.presenter import with_campaigns
from bot.features.leagues.presenter import with_leagues
from bot.referee.referee import Referee
from bot.store.database import open_store
from rules.catalogue import rulesets
from tests import sampling
from tests.bot.forked import Forked, start_forking
from tests.bot.harness import Child, Club, FirstStart, Threads, running_bot
from tests.bot.quick_store import quick_store
from tests.bot.relay import Relay
from tests.bot.timing import Hourglass, Postal
from tests.standin import StandIn, point_client_at
from tests.standin.pictures import on_demand

_DRAWERS = (
    "battles.seen_battle.draw_map",
    "campaigns.seen_campaign.draw_campaign",
    "fleets.replies.draw_roster",
    "leagues.seen_league.draw_league",
    "table.sheet.replies.draw_card",
    "table.sheet.replies.draw_sheet",
)


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    async def create():
        async with open_store(path):
            pass

    path = tmp_path_factory.mktemp("empty") / "navarch.db"
    asyncio.run(create())
    return path


@pytest.fixture
async def store(tmp_path, empty_database):
    async with quick_store(Path(shutil.copy(empty_database, tmp_path))) as opened:
        yield opened


@pytest.fixture
async def threaded_store(tmp_path):
    """As a host has it, for tests of what happens at the same moment."""
    async with open_store(tmp_path / "navarch.db") as opened:
        yield opened


@pytest.fixture
async def referee(store):
    referee = with_campaigns(Referee(store, Threads(), {**rulesets(), "relay": Relay()}))
    yield with_leagues(referee)
    await referee.close()


@pytest.fixture
def pictures_on_demand(monkeypatch):
    """Most pictures are posted and never looked at. A sweep draws them all the same."""
    for name in () if sampling.SWEEP else _DRAWERS:
        where = f"bot.features.{name}"
        monkeypatch.setattr(where, on_demand(resolve_name(where)))


@pytest.fixture
async def discord_(pictures_on_demand):
    async with StandIn() as server:
        # A busy test machine must not look like a slow bot.
        server.ack_limit, server.timeout = 20, 90
        server.rate_limit = 1000
        point_client_at(server.url)
        yield server


@pytest.fixture(scope="session")
def first_start():
    return FirstStart()


@pytest.fixture
async def bot(discord_, referee, first_start):
    await first_start.hand_on(discord_, referee.store)
    async with running_bot(discord_, referee) as client:
        await first_start.note(discord_, referee.store)
        yield client


@pytest.fixture
def quick_workers():
    start_forking()


@pytest.fixture
async def child(discord_, tmp_path):
    child = (Forked if sys.platform == "linux" else Child)(discord_, tmp_path)
    yield child
    await child.kill()


@pytest.fixture
async def whole(discord_, tmp_path):
    """A new interpreter with its worker processes, which takes seconds to start."""
    child = Child(discord_, tmp_path)
    yield child
    await child.kill()


@pytest.fixture
def club(discord_, bot):
    return Club(discord_)


@pytest.fixture
def hourglass(referee):
    """Name it before `club`, so that the bot never sees the real time."""
    referee.clock = Hourglass()
    return referee.clock


@pytest.fixture
def no_maps(monkeypatch):
    """For tests of who is told what, where drawing would be most of the cost."""
    monkeypatch.setattr("bot.features.battles.seen_battle.draw_map", lambda scene: b"a map")


@pytest.fixture(autouse=True)
def no_finale(monkeypatch):
    """Most battles in these tests end, and animating each would double the suite's time."""

    async def as_it_is(referee, post, steps):
        return post

    real = finale.animated
    monkeypatch.setattr(finale, "animated", as_it_is)
    return real


@pytest.fixture(autouse=True)
def seeded_table(monkeypatch):
    """Or a lucky hit could take the gun that a test fires next."""
    chance = Random(1)
    for module in (
        "bot.features.table.attack.presses",
        "bot.features.table.requests.progress",
        "rules.sheets.editing",
    ):
        monkeypatch.setattr(f"{module}.SystemRandom", lambda: chance)


@pytest.fixture(autouse=True)
def seeded_secrets(monkeypatch):
    """A game's secret decides its dice, and so which way a test's battle goes."""
    chance = Random(1)
    seeded = SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr("bot.referee.seating.new_game.secrets", seeded)


@pytest.fixture
async def postal(no_maps, hourglass, club, referee):
    return Postal(club, referee)
