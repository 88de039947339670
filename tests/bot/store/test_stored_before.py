"""What was accepted and stored, and would be refused if it were sent today."""

import pytest

from bot.store.tables.house_rules import House
from rules.house.checking import check
from tests.bot.harness import query
from tests.rules.house.test_files import ADDED, SKIRMISH


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("medieval", "fittings.castle = 3"),
        ("manowar", 'classes.monitor.race = "dwarf"'),
        ("ancient", 'classes.trireme.also = ["biremes"]'),
        ("ancient", ADDED["ancient"].replace("octeres", "triremes")),
        ("ancient", SKIRMISH + "uncharted = [{outline = [[8,2], [12,2], [9,5]]}]"),
    ],
    ids=["castle", "dwarf", "also", "triremes", "uncharted"],
)
async def test_stored_house_rules_still_play(postal, store, game, text):
    assert check(text.encode(), game).faults
    async with store.write() as transaction:
        await transaction.houses.put(postal.guild.id, House(game, text, 0))
    assert "1 change" in await postal.says(postal.ann, "house show")
    await postal.says(postal.ann, "battle new", ruleset=game, opponent="computer")
    await postal.says(postal.ann, "orders", text="all hold", ready=True)
    battle = await postal.look()
    assert battle.game.summary.house_rules and battle.step.kind == "orders"


async def test_a_saved_roll_with_two_meanings_is_answered_with_both(club, store, tmp_path):
    rolled = await club.ann.command(club.channel, "roll", dice="2d6")
    ((token,),) = query(tmp_path / "navarch.db", "SELECT token FROM slips")
    async with store.write() as transaction:
        saved_roll = await transaction.saved_rolls.get(token, club.channel.id)
        old = saved_roll.request.but(notation="2d6+1>=7")
        await transaction.saved_rolls.update(saved_roll._replace(request=old))
    told = (await club.ann.click(rolled, "Again")).text.replace("\\", "")
    assert "(2d6+1)>=7" in told and "each+1" in told
