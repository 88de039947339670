"""A player is told what became of each order, and nobody else is."""

import re
from itertools import pairwise

import pytest

from bot.features.battles.posts.order_results import PlayedOrders
from bot.features.battles.seen_battle import SeenBattle
from tests.bot.features.battles.test_story import steps_of
from tests.recorded.previews import SCENARIOS

ESCAPE = r"No contact: B1 (turned to \w+), and is [\d.]+ inches off\. She is still making for B1"


async def test_a_failed_attack_says_how_the_target_got_away(postal):
    await postal.begin()
    post = await postal.play("A1 ram B1; A2 ahead 1", "B1 port 90, ahead 2")
    report = (await postal.ann.click(post, "Full report")).text
    assert re.search(rf"\*\*A1\*\* ram B1: {ESCAPE}", report)[1] == "turned to port"
    assert "**A2** ahead 1: Done." in report
    assert report.index("Your orders") < report.index("**Moves**")
    heading, first, second, *_ = (await postal.says(postal.ann, "orders")).splitlines()[1:]
    assert heading == "-# **In turn 1**" and re.search(ESCAPE, first) and "A2" not in second[:9]


async def test_the_enemy_and_spectators_read_none_of_it(postal):
    await postal.begin()
    post = await postal.play("A1 to 11.37,9", "B1 ahead 1")
    assert "11.37" in (await postal.ann.click(post, "Full report")).text
    theirs = (await postal.bob.click(post, "Full report")).text
    assert "**B1** ahead 1: Done." in theirs and "11.37" not in theirs
    assert "11.37" not in await postal.says(postal.bob, "orders")
    assert "Your orders" not in (await postal.cat.click(post, "Full report")).text


@pytest.mark.parametrize("name", SCENARIOS)
def test_no_attack_on_a_ship_out_of_reach_is_called_done(name):
    for before, after in pairwise(steps_of(name)[1:]):
        played = PlayedOrders(SeenBattle("", "A", before), SeenBattle("", "A", after))
        ships = played.after.table.ships
        for line in played.in_full():
            assert "dice" not in line
            if done := re.fullmatch(r"\*\*(A\d+)\*\* (?:attack|ram|board) (B\d+): Done\.", line):
                ship, target = ships[done[1]], ships[done[2]]
                assert target.fate or ship.touches(target), line
