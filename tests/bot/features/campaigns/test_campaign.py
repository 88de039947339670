"""Campaigns, through Discord."""

import json

from bot.archive.export import read_export
from bot.archive.verify import verify
from bot.features.campaigns.presenter import with_campaigns
from bot.referee.referee import Referee
from rules.catalogue import rulesets
from tests.bot import campaigning
from tests.bot.campaigning import ONE_BATTLE, TWO_BATTLES, AtWar
from tests.bot.harness import Club, Threads, running_bot

seeded, no_charts, war = campaigning.seeded, campaigning.no_charts, campaigning.war


async def test_three_factions_fight_to_the_end_with_a_restart_and_two_battles_at_once(
    no_charts, hourglass, discord_, referee
):
    async with running_bot(discord_, referee):
        war = AtWar(Club(discord_), referee)
        await war.declare(seasons=3, options="limit=2")
        await war.season(*TWO_BATTLES)
        first, second = war.channel.threads
        assert {first.name, second.name} == {"Battle of Ironquay", "Battle of Saltgate"}
        await war.within(first, war.ann, "ready")
    again = with_campaigns(Referee(referee.store, Threads(), rulesets(), hourglass))
    async with running_bot(discord_, again):
        war.referee = again
        await war.within(first, war.cat, "ready")
        assert (await war.battle(first)).step.played == 1
        await war.concede(second, war.bob)
        assert "**Corvane (A)** beats **Maravel (B)** at Saltgate" in war.last.content
        assert "saved" in await war.says(war.bob, "campaign orders", text="B1 sail Lantern")
        await war.hand_over(first, war.ann, war.cat)
        assert "Season 2 of 3 is open" in war.last.content and war.last.files
        assert "B1 sail Lantern" in [draft.text for draft in (await war.look()).drafts.values()]
        while (snapshot := await war.look()).game.live:
            for member in (war.ann, war.bob, war.cat):
                preview = await war.press(member, await war.club.ask(member, "orders"), "Help")
                assert "laurel" in preview.text
                if snapshot.step.turn == 3:
                    await war.press(member, await war.club.ask(member, "orders"), "Suggest orders")
                await war.says(member, "campaign ready")
            if (await war.look()).game.held:
                await war.wait(14 * 24)
        board = (await war.war()).board
        assert snapshot.step.played == 3 and "wins the war" in war.last.content
        assert board.laurels[board.result.winner] == max(board.laurels.values())
        assert "🏆" in await war.says(war.cat, "campaign standings")
        assert (
            len(war.told("meet at Saltgate")) == len(war.told("beats **Maravel (B)** at Salt")) == 1
        )
        history = await war.says(war.cat, "campaign history")
        assert f"<#{first.id}>" in history and "**Season 3**" in history
        (export,) = (await war.club.ask(war.cat, "battle export")).files.values()
        verdict = verify(read_export(export), again.games)
        assert verdict.status == "sound" and verdict.replayed == snapshot.game.step


async def test_only_the_ruleset_is_needed_and_the_computer_takes_the_rest(war):
    assert "You command **Sparta** (A)" in await war.says(
        war.ann, "campaign new", ruleset="medieval"
    )
    assert list(war.last.buttons)[:3] == ["Join Macedon", "Join Rhodes", "Leave"]
    assert "side B and C" in await war.says(war.ann, "campaign start")
    post = war.last
    assert "Season 1 of 8 is open" in post.content and war.in_hours(48) in post.content
    assert post.files == {"season-01.png": b"a chart"}
    form = (await war.ann.click(post, "Orders")).form
    preview = await war.ann.submit(form, "A1 sail Melso\nbuild cog")
    assert "Did you mean Melos?" in preview.text and "season 1" in preview.text
    assert "A1 is at Gytheion" in (await war.ann.click(post, "My chart")).alt_texts["season-01.png"]


async def test_a_missing_thread_permission_is_named_when_the_campaign_is_made(war):
    war.channel.permissions.create_public_threads = False
    war.channel.permissions.send_messages_in_threads = False
    refusal = await war.says(war.ann, "campaign new", ruleset="ancient")
    assert "Send Messages in Threads and Create Public Threads" in refusal
    assert not war.channel.messages
    inside = await war.ann.command(war.channel.thread(), "campaign new", ruleset="ancient")
    assert "in a channel itself" in inside.text


async def test_a_permission_lost_later_is_named_and_the_thread_comes_when_it_is_back(war):
    await war.declare()
    war.channel.permissions.create_public_threads = False
    await war.season(*ONE_BATTLE)
    assert "Create Public Threads" in await war.says(war.cat, "campaign status")
    war.channel.permissions.create_public_threads = True
    await war.says(war.cat, "campaign status")
    (thread,) = war.channel.threads
    assert thread.id == war.told("Battle of Crown Isle**")[0].id and thread.messages


async def test_a_thread_whose_answer_was_lost_is_not_started_twice(war, discord_):
    await war.declare()
    discord_.fail("POST", "/threads$", reset=True, after_applying=True)
    await war.season(*ONE_BATTLE)
    await war.wait(1)
    await war.says(war.cat, "campaign status")
    (thread,) = war.channel.threads
    assert (await war.battle(thread)).game.status == "running"


async def test_nothing_hidden_is_in_a_public_post_or_an_enemys_view(
    no_charts, hourglass, discord_, referee
):
    async def seen_by_others(cats_orders):
        war = AtWar(Club(discord_), referee)
        await war.declare(side="A")
        await war.season("A1 hold", "B1 hold", cats_orders)
        texts = [m.content + json.dumps(m.alt_texts) for m in war.channel.messages[2:]]
        for member in (war.ann, war.guild.member("Dan")):
            for command in ("map", "standings", "history"):
                reply = await war.club.ask(member, f"campaign {command}")
                texts.append(reply.text + json.dumps(reply.alt_texts))
            texts.append((await war.press(member, war.last, "My news")).text)
            texts.append((await war.press(member, war.last, "Squadrons")).text)
        for member in (war.ann, war.bob, war.cat):
            texts = [text.replace(str(member.id), member.name) for text in texts]
        return texts, await war.says(war.cat, "campaign history", season=1)

    async with running_bot(discord_, referee):
        idle, _ = await seen_by_others("C1 hold")
        busy, own = await seen_by_others("C1 split 2 to The Races, sail Glass Sea, avoid")
    assert idle == busy and "🔒 C1 sails from Gullhaven to Glass Sea" in own


async def test_those_not_fighting_draft_and_post_the_next_season_meanwhile(war):
    await war.declare()
    await war.season(*ONE_BATTLE)
    post = war.told("season 1 so far")[0]
    form = (await war.cat.click(post, "Orders")).form
    assert "until the fighting is over" in await war.says(
        war.cat, "orders", text="build bireme", ready=True
    )
    await war.concede(war.channel.threads[0], war.bob)
    assert f"Ready: <@{war.cat.id}>" in war.last.content and war.in_hours(48) in war.last.content
    assert "lays down 1 bireme" in (await war.cat.submit(form, "C1 avoid")).text


async def test_the_computer_finishes_a_battle_when_the_seasons_time_is_up(war):
    await war.declare(battle_days=2, battle_deadline="none", options="limit=1")
    await war.season(*ONE_BATTLE)
    (thread,) = war.channel.threads
    assert war.in_hours(48) in war.told("season 1 so far")[0].content
    await war.says(war.ann, "gm pause")
    await war.wait(72)
    assert (await war.battle(thread)).clock.paused
    await war.says(war.ann, "gm resume")
    await war.says(war.ann, "gm extend", by="1 day")
    await war.wait(71)
    assert (await war.battle(thread)).game.live
    await war.wait(2)
    assert (
        "time is up" in thread.messages[-2].content and "Dice secret" in thread.messages[-1].content
    )
    assert "fought by the computer" in war.last.content and "Season 2" in war.last.content


async def test_the_computers_own_battles_need_no_thread_and_no_post_of_their_own(war):
    await war.declare(players=1, options="limit=1")
    before = len(war.channel.messages)
    await war.season("A1 hold")
    (post,) = war.channel.messages[before:]
    assert "draw at Crown Isle" in post.content and "fought by the computer" in post.content
    assert "Season 2 of 8 is open" in post.content and not war.channel.threads


async def test_a_battle_on_a_table_counts_once_the_other_side_confirms_its_sheet(war):
    await war.declare()
    await war.season(*ONE_BATTLE)
    (thread,), call = war.channel.threads, war.last
    ships = war.referee.position(await war.battle(thread)).state().table.ships
    assert "yours is not one" in (await war.press(war.cat, call, "Fight on a table")).text
    await war.press(war.ann, call, "Fight on a table")
    await war.press(war.bob, thread.messages[-1], "Agree")
    assert ships["B2"].name in (await war.press(war.ann, thread.messages[-1], "Sheet")).text
    await war.within(thread, war.ann, "sheet correct", ship="B2", changes="fate=sunk")
    await war.within(thread, war.ann, "campaign result", winner="Corvane")
    claim = thread.messages[-1]
    assert f"{ships['B2'].name}: sunk" in claim.content
    assert "other side confirms" in (await war.press(war.ann, claim, "Confirm")).text
    await war.within(thread, war.bob, "sheet correct", ship="A2", changes="crew=10")
    assert "has changed" in (await war.press(war.bob, claim, "Confirm")).text
    await war.within(thread, war.bob, "campaign result", winner="draw")
    await war.press(war.ann, thread.messages[-1], "Reject")
    await war.within(thread, war.bob, "campaign result", winner="Corvane")
    claim = thread.messages[-1]
    await war.press(war.ann, claim, "Confirm")
    assert "No battle is being fought" in (await war.press(war.ann, claim, "Confirm")).text
    assert "fought on a table" in war.last.content
    assert [ship.name for ship in (await war.war()).factions["B"].lost] == [ships["B2"].name]
    story = await war.says(war.ann, "campaign history", ship=ships["A2"].name)
    assert "seasoned, 30% damaged" in story and "beat **Maravel (B)** at Crown Isle" in story


async def test_a_ship_that_is_sunk_is_not_offered_repairs(war):
    await war.declare()
    await war.season(*ONE_BATTLE)
    (thread,), call = war.channel.threads, war.last
    ships = war.referee.position(await war.battle(thread)).state().table.ships
    await war.press(war.ann, call, "Fight on a table")
    await war.press(war.bob, thread.messages[-1], "Agree")
    await war.within(thread, war.bob, "sheet correct", ship="B2", changes="crew=10 fate=sunk")
    await war.within(thread, war.ann, "campaign result", winner="Corvane")
    await war.press(war.bob, thread.messages[-1], "Confirm")
    story = await war.says(war.bob, "campaign history", ship=ships["B2"].name)
    assert "trireme, lost" in story and "sunk at Crown Isle" in story
    assert "damaged" not in story and "repair" not in story


async def test_a_team_shares_its_faction_and_divides_its_ships_in_battle(war):
    await war.says(
        war.ann, "campaign new", ruleset="trierarch", chart="sundered-isles", factions=2, seats=2
    )
    await war.says(war.bob, "campaign join", side="Corvane")
    await war.says(war.cat, "campaign join", side="B")
    await war.says(war.ann, "campaign start")
    await war.says(war.ann, "orders", text="A1 sail Crown Isle", ready=True)
    assert "A1 (8 ships) sails from Highmark to Crown Isle" in await war.says(
        war.bob, "orders", text="A1 fight"
    )
    await war.says(war.bob, "ready")
    await war.says(war.cat, "orders", text="B1 sail Crown Isle", ready=True)
    (thread,) = war.channel.threads
    assert [len(seat.units or ()) for seat in (await war.battle(thread)).seats] == [4, 4, 0]
    await war.hand_over(thread, war.ann)
    assert [seat.computer for seat in (await war.battle(thread)).seats] == [True, False, False]


async def test_a_rewind_calls_off_the_seasons_battles_and_they_can_be_fought_again(war):
    await war.declare()
    await war.season(*TWO_BATTLES)
    first, second = war.channel.threads
    await war.concede(second, war.bob)
    await war.says(war.ann, "gm rewind")
    request = war.last
    await war.press(war.bob, request, "Agree")
    await war.press(war.cat, request, "Agree")
    assert "battle is off" in first.messages[-1].content
    assert not (await war.war()).board.battles and war.in_hours(48) in war.last.content
    await war.season("A1 fight", "B1 fight", "C1 fight")
    assert len(war.channel.threads) == 4 and len((await war.war()).board.open_battles) == 2


async def test_a_game_master_in_the_war_is_no_umpire_of_its_battles(war):
    await war.declare(options="limit=1")
    await war.season("A1 hold", "B1 sail Crown Isle", "C1 sail Crown Isle")
    (thread,) = war.channel.threads
    assert "consent of side A and B" in (await war.within(thread, war.ann, "gm resolve")).text
    deleting = await war.within(thread, war.ann, "gm delete")
    assert "needs this battle" in (await war.press(war.ann, deleting, "Delete the battle")).text
    await war.press(war.ann, await war.within(thread, war.ann, "gm end"), "End the battle")
    request = thread.messages[-1]
    assert (await war.battle(thread)).game.live
    for member in (war.bob, war.cat):
        await war.press(member, request, "Agree")
    assert "fought by the computer" in war.last.content


async def test_ending_a_campaign_ends_its_battles(war):
    await war.declare()
    await war.season(*ONE_BATTLE)
    await war.press(war.ann, await war.club.ask(war.ann, "gm end"), "End the campaign")
    request = war.last
    for member in (war.bob, war.cat):
        assert (await war.look()).game.live
        await war.press(member, request, "Agree")
    assert "ended without a result" in war.last.content
    assert not (await war.battle(war.channel.threads[0])).game.live


async def test_a_faction_can_concede_and_the_others_keep_their_drafts(war):
    await war.declare()
    await war.says(war.ann, "orders", text="A1 sail Pearl Cay", ready=True)
    await war.press(war.cat, await war.club.ask(war.cat, "campaign concede"), "Concede")
    assert "sues for peace" in war.last.content
    await war.says(war.bob, "orders", text="B1 hold", ready=True)
    assert "**Corvane (A)** takes Pearl Cay" in war.last.content


async def test_commands_meant_for_elsewhere_say_where_to_go(war):
    assert "no campaign" in await war.says(war.ann, "campaign map")
    assert "no fleet to show" in await war.says(war.ann, "roster")
    await war.declare()
    assert "That is for battles" in await war.says(war.ann, "battle map")
    assert "A1 (7 ships) stays at Highmark" in await war.says(war.ann, "roster")
    assert "Pursuit" in await war.says(war.ann, "rules", topic="pursuit")
    await war.season(*ONE_BATTLE)
    (thread,) = war.channel.threads
    assert (
        "own channel" in (await war.within(thread, war.ann, "campaign orders", text="A1 hold")).text
    )
    assert "laurels" in (await war.within(thread, war.ann, "campaign standings")).text
