import pytest

from tests.bot.timing import Hourglass, Postal


@pytest.fixture
def hourglass(referee):
    """Name it before `club`, so that the bot never sees the real time."""
    referee.clock = Hourglass()
    return referee.clock


@pytest.fixture
def no_maps(monkeypatch):
    """For tests of who is told what, where drawing would be most of the cost."""
    monkeypatch.setattr("bot.posts.battle.draw_map", lambda scene: b"a map")


@pytest.fixture
async def postal(no_maps, hourglass, club, referee):
    return Postal(club, referee)
