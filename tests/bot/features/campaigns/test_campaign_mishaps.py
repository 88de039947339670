"""Campaigns that lose a thread or a player, and battles that end out of the usual way."""

import json

from tests.bot import campaigning
from tests.bot.campaigning import ONE_BATTLE, TWO_BATTLES

seeded, no_charts, war = campaigning.seeded, campaigning.no_charts, campaigning.war


async def at_battle(war, **options):
    await war.declare(options="limit=2", **options)
    await war.season(*ONE_BATTLE)
    return war.channel.threads[0]


async def sitting(war, thread):
    return [seat.user_id or seat.computer for seat in (await war.battle(thread)).seats]


async def on_table(war, thread):
    for member in (war.ann, war.bob):
        await war.within(thread, member, "campaign table")


async def test_a_deleted_thread_is_started_again_with_its_drafts_and_its_sheet(war):
    old = await at_battle(war)
    await war.within(old, war.ann, "orders", text="A1 hold")
    await on_table(war, old)
    old.delete()
    await war.says(war.ann, "campaign status")
    await war.wait(0.01)
    _, new = war.channel.threads
    assert "was deleted" in new.messages[0].content and new.messages[-1].files
    assert "A1 hold" in [draft.text for draft in (await war.battle(new)).drafts.values()]
    assert f"<#{new.id}>" in await war.says(war.cat, "campaign status")
    await war.within(new, war.ann, "sheet correct", ship="B2", changes="fate=sunk")
    await war.within(new, war.ann, "campaign result", winner="Corvane")
    await war.press(war.bob, new.messages[-1], "Confirm")
    (sunk,) = (await war.war()).factions["B"].lost
    assert f"{sunk.name} (sunk)" in war.last.content and len(war.channel.threads) == 2
    status = (await war.within(new, war.cat, "battle status")).text
    assert "fought on a table. **Corvane** wins" in status and "abandoned" not in status


async def test_a_thread_that_bars_the_bot_is_named_and_its_battle_can_be_moved(war):
    thread = await at_battle(war)
    thread.locked = thread.archived = True
    await war.wait(23)
    assert "cannot post in the Battle of Crown Isle" in await war.says(war.cat, "campaign status")
    other = war.channel.thread()
    refusal = await war.within(other, war.ann, "gm move", game="The Sundered Isles")
    assert "in a channel itself" in refusal.text
    await war.within(other, war.ann, "gm move", game="Battle of Crown Isle")
    await war.wait(0.01)
    assert f"<#{other.id}>" in await war.says(war.cat, "campaign status")
    assert (await war.battle(other)).game.live


async def test_a_seat_that_changes_hands_in_the_campaign_changes_in_its_open_battles(war):
    await war.declare(options="limit=2")
    await war.season(*TWO_BATTLES)
    first, second = war.channel.threads
    dan = war.guild.member("Dan")
    await war.press(war.ann, await war.club.ask(war.ann, "campaign leave"), "Leave the campaign")
    assert await sitting(war, second) == [False, war.bob.id]
    await war.says(dan, "campaign join")
    assert await sitting(war, first) == [dan.id, war.cat.id]
    assert await sitting(war, second) == [dan.id, war.bob.id]
    assert f"<@{dan.id}> takes over" in second.messages[-1].content
    await war.within(second, war.bob, "ready")
    await war.press(dan, await war.club.ask(dan, "campaign leave"), "Leave the campaign")
    await war.says(war.bob, "campaign start")
    assert await sitting(war, second) == [True, war.bob.id]
    assert (await war.battle(second)).step.played == 1


async def test_a_forgotten_player_and_one_who_walks_out_do_not_stall_the_war(war):
    thread = await at_battle(war)
    asking = await war.club.ask(war.ann, "forget-me")
    await war.press(war.ann, asking, next(iter(asking.buttons)))
    await war.press(war.bob, await war.within(thread, war.bob, "battle leave"), "Leave the battle")
    assert "fought by the computer" in war.last.content and "Season 2" in war.last.content
    assert "computer finished it" in (await war.within(thread, war.cat, "battle status")).text
    assert str(war.ann.id) not in json.dumps([vars(seat) for seat in (await war.look()).seats])


async def test_a_battle_on_a_table_says_so_and_can_be_conceded(war):
    thread = await at_battle(war)
    await on_table(war, thread)
    status = (await war.within(thread, war.ann, "battle status")).text
    assert "on a table" in status and "Waiting for" not in status
    await war.concede(thread, war.bob)
    assert "**Corvane (A)** beats **Maravel (B)**" in war.last.content


async def test_an_absence_and_the_house_rules_reach_the_battles(war):
    rules = ("house.toml", b"[classes.trireme]\ncrew = 24")
    boss = war.guild.member("Boss", manager=True)
    await war.says(boss, "house upload", ruleset="ancient", file=rules)
    await war.declare()
    assert "house rules" in war.channel.messages[-2].content
    assert "This campaign uses the server's" in await war.says(
        war.bob, "rules", topic="ancient 1.3"
    )
    await war.says(war.bob, "time away", length="5 days")
    await war.season(*ONE_BATTLE)
    (thread,) = war.channel.threads
    opening = thread.messages[0].content
    assert "house rules" in opening and f"<@{war.bob.id}> (away)" in opening
    ships = war.referee.position(await war.battle(thread)).state().table.ships
    assert ships["A2"].crew == 24


async def test_an_umpires_refused_orders_tell_nothing_of_a_factions_secrets(war):
    await war.says(war.cat, "campaign new", ruleset="ancient", factions=2, side="umpire")
    for member in (war.ann, war.bob):
        await war.says(member, "campaign join")
    texts = ("A1 split 9 to Delos", "build 3 triremes", "A1 repair", "A2 hold")
    assert (
        len(
            {
                (await war.says(war.cat, "gm orders", player=war.ann, text=text)).split("\n")[0]
                for text in texts
            }
        )
        == 1
    )


async def test_a_season_is_ordered_with_no_typing(war):
    post = await war.declare()
    await war.press(war.ann, post, "Order by touch")
    await war.season("A1 hold", "B1 hold", "C1 hold")
    panel = await war.press(war.ann, war.last, "Order by touch")
    for menu, value in (
        (1, "A1 blockade Amberhold"),
        (2, ">A1/3"),
        (1, "A1 split 3 to Pearl Cay"),
        (0, ">Highmark"),
        (1, "Highmark build 1 bireme"),
        (1, "Highmark clear"),
    ):
        panel = await war.ann.select(panel, [value], menu=menu)
        assert "❌" not in panel.text and panel.files
    assert "lays down" not in panel.text
    await war.ann.select(panel, ["Highmark build 1 bireme"], menu=1)
    await war.press(war.ann, panel, "Post orders")
    for member in (war.bob, war.cat):
        await war.says(member, "campaign ready")
    assert "**Corvane (A)** takes Pearl Cay" in war.last.content
    squadrons = (await war.war()).factions["A"].squadrons.values()
    assert [(each.at, len(each.ships), each.blockade) for each in squadrons] == [
        ("Crown Isle", 4, "Amberhold"),
        ("Pearl Cay", 3, None),
        ("Highmark", 1, None),
    ]
    stale = await war.ann.select(panel, [">A1"])
    assert "earlier season" in stale.text


async def test_a_battles_seats_are_for_its_factions_and_its_game_master_is_the_campaigns(war):
    thread = await at_battle(war)
    dan = war.guild.member("Dan")
    await war.press(war.bob, await war.within(thread, war.bob, "battle leave"), "Leave the battle")
    for member in (dan, war.cat):
        assert "players of its faction" in (await war.within(thread, member, "battle join")).text
    seating = await war.within(thread, war.ann, "gm seat", player=dan)
    assert "players of its faction" in seating.text
    await war.within(thread, war.bob, "battle join")
    assert await sitting(war, thread) == [war.ann.id, war.bob.id]

    await war.says(war.ann, "gm handover", to=dan)
    assert f"<@{dan.id}> is now the game master" in thread.messages[-1].content
    assert "Only this battle's game master" in (await war.within(thread, war.ann, "gm pause")).text
    # Dan was appointed by a player, so is no umpire here either.
    assert "consent of side B" in (await war.within(thread, dan, "gm resolve")).text
