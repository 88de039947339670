"""A battle against the computer on a real table, with a club-mate moving its ships."""

from bot.features.privacy.forgetting import forget_user
from tests.bot import campaigning
from tests.bot.campaigning import ONE_BATTLE

seeded, no_charts, war = campaigning.seeded, campaigning.no_charts, campaigning.war


async def against_the_computer(war):
    """Ann meets the computer's Maravel, which comes for Crown Isle."""
    await war.says(war.ann, "campaign new", ruleset="ancient", chart="sundered-isles", level="hard")
    await war.says(war.cat, "campaign join", side="C")
    await war.says(war.ann, "campaign start")
    await war.says(war.cat, "orders", text="C1 hold", ready=True)
    await war.season("A1 sail Crown Isle")
    (thread,) = war.channel.threads
    return thread


async def test_a_club_mate_moves_the_computers_ships_and_confirms_the_result(war):
    thread, dan = await against_the_computer(war), war.guild.member("Dan")
    assert "table mate:" in (await war.press(war.ann, war.last, "Fight on a table")).text
    assert "both fleets" in await war.says(war.ann, "campaign table", mate=war.ann)
    await war.says(war.ann, "campaign table", mate=war.bob)
    stale = thread.messages[-1]
    await war.says(war.ann, "campaign table", mate=dan)
    asked = thread.messages[-1]
    assert f"<@{dan.id}>" in asked.content and "ships of **Maravel**" in asked.content
    assert "yours is not one" in (await war.press(war.bob, stale, "Agree")).text
    assert "It waits for" in (await war.press(war.ann, asked, "Agree")).text
    await war.press(dan, asked, "Agree")
    assert "B1 is at" not in str((await war.club.ask(dan, "campaign map")).alt_texts)
    await war.within(thread, dan, "sheet correct", ship="B1", changes="fate=sunk")
    await war.within(thread, war.ann, "campaign result", winner="Corvane")
    assert f"Waiting for <@{dan.id}> to answer" in await war.says(war.cat, "campaign status")
    await war.press(dan, thread.messages[-1], "Confirm")
    assert "fought on a table" in war.last.content
    assert len((await war.war()).factions["B"].lost) == 1
    assert (await war.look()).team("B")[0].computer


async def test_the_computer_has_its_seat_back_when_the_table_is_given_up(war):
    thread = await against_the_computer(war)
    before = (await war.battle(thread)).team("B")
    await war.says(war.ann, "campaign table", mate=war.cat)
    await war.within(thread, war.cat, "campaign table")
    await war.within(thread, war.cat, "orders", text="B1 withdraw", ready=True)
    await war.within(thread, war.ann, "campaign table", off=True)
    battle = await war.battle(thread)
    assert battle.team("B") == before and not battle.draft(before[0]).text
    await war.within(thread, war.ann, "orders", text="A1 hold", ready=True)
    assert (await war.battle(thread)).step.played == 1


async def test_a_club_mate_who_is_forgotten_is_no_longer_asked(war):
    thread, dan = await against_the_computer(war), war.guild.member("Dan")
    await war.says(war.ann, "campaign table", mate=dan)
    await forget_user(war.referee, dan.id)
    assert "yours is not one" in (await war.within(thread, dan, "campaign table")).text


async def test_ships_that_the_computer_has_for_a_player_are_moved_only_by_that_player(war):
    await war.declare()
    await war.season(*ONE_BATTLE)
    (thread,) = war.channel.threads
    assert "needs no club-mate" in await war.says(war.ann, "campaign table", mate=war.cat)
    await war.hand_over(thread, war.bob)
    assert "only stands in" in await war.says(war.ann, "campaign table", mate=war.cat)
    await war.says(war.ann, "campaign table", mate=war.bob)
    await war.press(war.bob, thread.messages[-1], "Agree")
    await war.concede(thread, war.bob)
    assert "**Corvane** wins" in thread.messages[-1].content
