import pytest

from tests.bot.harness import Child


@pytest.fixture
async def child(discord_, tmp_path):
    child = Child(discord_, tmp_path)
    yield child
    await child.kill()
