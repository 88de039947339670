"""Jobs begun early: whose result is used, and how many are kept."""

from bot.referee.head_start import MOST_GAMES, HeadStart
from tests.bot.harness import Threads

WORKERS = Threads()


async def test_only_the_latest_games_keep_their_early_work():
    head_start = HeadStart()
    for game in range(MOST_GAMES + 1):
        await head_start.begin(WORKERS, game, "orders", lambda: "early")
    results = [
        await head_start.run(WORKERS, game, "orders", lambda: "late")
        for game in range(MOST_GAMES + 1)
    ]
    assert results == ["late"] + ["early"] * MOST_GAMES


async def test_early_work_is_not_used_for_another_game_or_other_orders():
    head_start = HeadStart()
    await head_start.begin(WORKERS, 1, "orders", lambda: "early")
    assert await head_start.run(WORKERS, 2, "orders", lambda: "late") == "late"
    assert await head_start.run(WORKERS, 1, "new orders", lambda: "late") == "late"


async def test_nothing_is_begun_while_another_early_job_runs():
    head_start = HeadStart()
    assert head_start.begin(WORKERS, 1, "orders", lambda: "early")
    assert head_start.begin(WORKERS, 2, "orders", lambda: "early") is None
    await head_start.close()
