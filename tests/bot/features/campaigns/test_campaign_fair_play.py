"""Nobody loses a campaign's battle except by playing it, and nobody holds up the war."""

import os
from random import Random

import pytest

from tests.bot import campaigning
from tests.bot.features.campaigns.test_campaign_mishaps import at_battle, on_table, sitting

seeded, no_charts, war = campaigning.seeded, campaigning.no_charts, campaigning.war


async def days(war, number):
    """With the campaign making its rounds meanwhile."""
    for _ in range(round(number * 2)):
        await war.wait(12)


async def against_the_computer(war, player, **options):
    """The computer has C, and meets Ann or Bob at Crown Isle."""
    await war.declare(players=2, **options)
    await war.season(
        "A1 sail Crown Isle" if player is war.ann else "A1 hold",
        "B1 sail Crown Isle" if player is war.bob else "B1 hold",
    )
    (thread,) = war.channel.threads
    return thread


async def mark(war, thread, member, *ships):
    for ship in ships:
        await war.within(thread, member, "sheet correct", ship=ship, changes="fate=sunk")


async def marked_table(war):
    """Ann has sunk two of Bob's ships."""
    thread = await at_battle(war)
    await on_table(war, thread)
    await mark(war, thread, war.ann, "B2", "B3")
    return thread


async def submit(war, thread, member, winner):
    await war.within(thread, member, "campaign result", winner=winner)
    return thread.messages[-1]


async def outcome(war):
    """The winner, and how many ships Ann and Bob have had sunk in the battle."""
    state = await war.war()
    (battle,) = state.board.battles
    assert "fought on a table" in war.last.content and "Season 2" in war.last.content
    sunk = (sum("sunk" in s.history[-1] for s in state.factions[side].lost) for side in "AB")
    return battle.result.winner, *sunk


def told(thread, words):
    return [message for message in thread.messages if words in message.content]


# On a table


async def test_a_result_submitted_on_day_13_holds_the_clock_and_stands(war):
    thread = await marked_table(war)
    await days(war, 13)
    assert [m.pings for m in told(thread, "⏳")] == [{war.ann.id, war.bob.id}] * 2
    claim = await submit(war, thread, war.ann, "Corvane")
    assert f"stands {war.in_hours(48)}, unless it is rejected" in claim.content
    await days(war, 1.5)
    assert (await war.battle(thread)).game.live and told(thread, "⏳")[-1].pings == {war.bob.id}
    await days(war, 0.5)
    assert await outcome(war) == ("A", 0, 2) and not (await war.war()).factions["A"].lost


async def test_an_early_result_cannot_be_slipped_past_an_opponent(war):
    thread = await marked_table(war)
    await submit(war, thread, war.ann, "Corvane")
    await war.wait(13 * 24)
    assert (await war.battle(thread)).game.live


async def test_a_marked_sheet_that_nobody_submits_is_put_forward(war):
    thread = await marked_table(war)
    await war.wait(14 * 24)
    claim = thread.messages[-1]
    assert "what the sheet shows" in claim.content and claim.pings == {war.ann.id, war.bob.id}
    assert "Confirm" not in claim.buttons
    await mark(war, thread, war.bob, "A1", "A2", "A3")
    await war.wait(48)
    assert await outcome(war) == ("A", 0, 2)


async def test_marks_made_at_the_last_moment_can_be_denied(war):
    thread = await at_battle(war)
    await on_table(war, thread)
    await war.wait(14 * 24 - 1)
    await mark(war, thread, war.bob, "A1", "A2")
    await war.wait(1)
    await war.press(war.ann, thread.messages[-1], "Reject")
    for _ in range(2):
        await war.within(thread, war.ann, "sheet undo")
    await war.press(war.bob, await submit(war, thread, war.ann, "draw"), "Reject")
    await war.wait(48)
    assert await outcome(war) == (None, 0, 0)


async def test_rejecting_for_ever_neither_stalls_nor_undoes_the_marks(war):
    thread = await marked_table(war)
    await war.wait(13 * 24)
    for _ in range(2):
        await war.press(war.bob, await submit(war, thread, war.ann, "Corvane"), "Reject")
        await war.wait(20)
    late = await war.within(thread, war.ann, "campaign result", winner="Corvane")
    assert "time is up" in late.text
    await war.wait(28)
    assert await outcome(war) == ("A", 0, 2)


async def test_where_the_sides_differ_only_the_marks_that_both_show_count(war):
    thread = await marked_table(war)
    await submit(war, thread, war.ann, "Corvane")
    await war.within(thread, war.bob, "sheet undo")
    await mark(war, thread, war.bob, "A1", "A2", "A3")
    await war.press(war.ann, await submit(war, thread, war.bob, "Maravel"), "Reject")
    await war.wait(14 * 24)
    assert await outcome(war) == ("A", 0, 1)


async def test_an_umpire_decides_a_dispute_but_a_manager_in_the_war_does_not(war):
    eve = war.guild.member("Eve", manager=True)
    war.cat.permissions.manage_guild = True
    thread = await marked_table(war)
    await war.press(war.bob, await submit(war, thread, war.ann, "Corvane"), "Reject")
    refusal = await war.within(thread, war.cat, "campaign result", winner="Maravel")
    assert "yours is not one" in refusal.text
    await submit(war, thread, eve, "Corvane")
    assert await outcome(war) == ("A", 0, 2)


async def test_one_side_cannot_use_up_the_others_results(war, monkeypatch):
    monkeypatch.setattr("bot.features.fixtures.table.MOST_CLAIMS", 1)
    thread = await marked_table(war)
    await submit(war, thread, war.bob, "Maravel")
    assert "the most" in (await war.within(thread, war.bob, "campaign result", winner="draw")).text
    assert "**Corvane** wins" in (await submit(war, thread, war.ann, "Corvane")).content


@pytest.mark.parametrize(
    "trick", ["off", "auto", "computer", "leave", "forget", "close", "shut out"]
)
async def test_one_player_cannot_throw_a_marked_sheet_away(war, trick):
    """Ann is the game master, and the sheet's maker, and is losing."""
    thread, ann = await at_battle(war), war.ann
    await on_table(war, thread)
    await mark(war, thread, war.bob, "A2")
    if trick == "off":
        await war.within(thread, ann, "campaign table", off=True)
    elif trick == "auto":
        await war.hand_over(thread, ann)
    elif trick == "computer":
        await war.within(thread, ann, "gm computer", player=ann)
    elif trick == "leave":
        await war.press(ann, await war.within(thread, ann, "battle leave"), "Leave the battle")
        await war.within(thread, war.bob, "battle start")
    elif trick == "forget":
        await war.press(ann, await ann.dm_command("forget-me"), "Delete my data")
    elif trick == "close":
        await war.within(thread, ann, "sheet close")
    else:
        await war.within(thread, ann, "sheet leave", player=war.bob)
    await mark(war, thread, war.bob, "A3")
    await submit(war, thread, war.bob, "Maravel")
    await war.wait(14 * 24)
    assert await outcome(war) == ("B", 2, 0)


async def test_both_sides_can_give_up_a_marked_sheet(war):
    thread = await marked_table(war)
    await war.within(thread, war.bob, "campaign table", off=True)
    request = thread.messages[-1]
    assert "asked already" in (await war.press(war.bob, request, "Give up the sheet")).text
    await war.press(war.ann, request, "Give up the sheet")
    assert not (await war.battle(thread)).game.held


@pytest.mark.parametrize("submitted", [False, True])
async def test_conceding_does_not_raise_the_ships_that_the_sheet_has_sunk(war, submitted):
    thread = await marked_table(war)
    if submitted:
        await submit(war, thread, war.ann, "Corvane")
    await war.concede(thread, war.bob)
    if not submitted:
        await war.press(war.ann, thread.messages[-1], "Confirm")
    assert await outcome(war) == ("A", 0, 2)


async def test_a_table_battle_that_a_game_master_ends_is_settled_by_its_sheet(war):
    eve, thread = war.guild.member("Eve", manager=True), await marked_table(war)
    await war.press(eve, await war.within(thread, eve, "gm end"), "End the battle")
    assert await outcome(war) == ("A", 0, 2)


async def test_calling_time_on_the_season_leaves_a_result_its_time_to_be_answered(war):
    thread = await marked_table(war)
    await war.says(war.ann, "gm resolve")
    request = war.last
    await war.press(war.bob, request, "Agree")
    claim = await submit(war, thread, war.ann, "Corvane")
    await war.press(war.cat, request, "Agree")
    await war.wait(47)
    assert "Rejected" in (await war.press(war.bob, claim, "Reject")).text


async def test_a_result_that_could_not_be_posted_does_not_stand(war):
    thread = await marked_table(war)
    await war.wait(13 * 24)
    thread.permissions.send_messages_in_threads = False
    await submit(war, thread, war.ann, "Corvane")
    await days(war, 3)
    assert (await war.battle(thread)).game.live


async def test_a_result_does_not_stand_in_a_channel_that_its_opponent_has_not_reached(war):
    thread, hidden = await marked_table(war), war.guild.channel()
    hidden.hidden_from.add(war.bob)
    thread.delete()
    await war.within(hidden, war.ann, "gm move", game="Battle of Crown Isle")
    await submit(war, hidden, war.ann, "Corvane")
    await war.wait(15 * 24)
    assert (await war.battle(hidden)).game.live and war.bob.dm.messages


async def test_a_result_is_posted_again_if_its_thread_is_deleted(war):
    old = await marked_table(war)
    await submit(war, old, war.ann, "Corvane")
    old.delete()
    await war.says(war.ann, "campaign status")
    await days(war, 1)
    (claim,) = told(war.channel.threads[1], "submits this result")
    await war.press(war.bob, claim, "Confirm")
    assert await outcome(war) == ("A", 0, 2)


async def test_a_stand_in_can_agree_to_a_table_and_confirm_its_result(war):
    eve, thread = war.guild.member("Eve", manager=True), await against_the_computer(war, war.ann)
    await war.within(thread, eve, "gm seat", player=war.cat, side="B")
    await war.within(thread, war.ann, "campaign table")
    assert thread.messages[-1].pings == {war.cat.id}
    assert "Agreed" in (await war.press(war.cat, thread.messages[-1], "Agree")).text
    await mark(war, thread, war.cat, "A2")
    await war.press(war.cat, await submit(war, thread, war.ann, "draw"), "Confirm")
    assert await outcome(war) == (None, 1, 0)


async def test_a_stand_in_can_hand_back_to_the_computer(war):
    eve, thread = war.guild.member("Eve", manager=True), await against_the_computer(war, war.ann)
    await war.within(thread, eve, "gm seat", player=war.cat, side="B")
    await war.hand_over(thread, war.cat)
    assert await sitting(war, thread) == [war.ann.id, True]


async def test_a_newcomer_to_a_table_battle_can_mend_its_sheet(war):
    dan, thread = war.guild.member("Dan"), await marked_table(war)
    await war.press(war.bob, await war.club.ask(war.bob, "campaign leave"), "Leave the campaign")
    await war.says(dan, "campaign join")
    await mark(war, thread, dan, "A2")
    await war.press(dan, await submit(war, thread, war.ann, "Corvane"), "Confirm")
    assert await outcome(war) == ("A", 1, 2)


# Holding up the war


@pytest.mark.parametrize("silent", ["standing", "computer", "away"])
async def test_the_computer_takes_over_after_two_misses_and_the_war_goes_on(war, silent):
    cover = "standing" if silent == "away" else silent
    thread = await against_the_computer(war, war.bob, options="limit=4", silent=cover)
    if silent == "away":
        await war.within(thread, war.bob, "time away", length="30 days")
    await war.wait(47)
    assert (await war.battle(thread)).step.played == 1
    await war.wait(1)
    assert told(thread, "computer takes over from")[0].pings == {war.bob.id}
    assert "Season 2 of 8 is open" in war.last.content


async def test_a_short_absence_does_not_cost_a_player_their_battle(war):
    thread = await against_the_computer(war, war.bob)
    await war.within(thread, war.bob, "time away", length="3 days")
    await war.wait(72)
    assert war.bob.id in await sitting(war, thread)


async def test_a_player_can_take_back_a_battle_that_goes_on(war):
    await war.declare()
    await war.season(*campaigning.ONE_BATTLE)
    (thread,) = war.channel.threads
    for _ in range(2):
        await war.within(thread, war.ann, "ready")
        await war.wait(24)
    assert await sitting(war, thread) == [war.ann.id, True] and not told(thread, "on offer")
    await war.within(thread, war.bob, "battle join")
    assert await sitting(war, thread) == [war.ann.id, war.bob.id]


async def test_an_empty_seat_and_a_silent_opponent_do_not_stop_the_clock(war):
    thread = await at_battle(war)
    await war.press(war.bob, await war.within(thread, war.bob, "battle leave"), "Leave the battle")
    await war.wait(48)
    assert "Season 2 of 8 is open" in war.last.content


async def test_the_computer_grants_two_days_at_most_while_others_wait(war):
    thread, ann = await against_the_computer(war, war.ann), war.ann
    for command, options in [
        ("time pause", {"length": "13 days"}),
        ("time extend", {"by": "3 days"}),
        ("gm extend", {"by": "3 days"}),
        ("gm deadline", {"deadline": "none"}),
    ]:
        assert "campaign waits" in (await war.within(thread, ann, command, **options)).text
    assert "Done" in (await war.within(thread, ann, "time extend", by="2 days")).text
    assert "campaign waits" in (await war.within(thread, ann, "gm pause")).text


async def test_a_loser_cannot_pause_a_battle_until_the_computer_finishes_it(war):
    thread = await at_battle(war)
    await war.within(thread, war.ann, "gm pause")
    await war.wait(48)
    assert not (await war.battle(thread)).clock.paused
    assert "consent of side B" in (await war.within(thread, war.ann, "gm pause")).text


async def test_the_seasons_time_limit_is_not_put_off_for_ever(war):
    await at_battle(war)
    assert "Done" in await war.says(war.ann, "gm extend", by="14 days")
    assert "consent of side B and C" in await war.says(war.ann, "gm extend", by="1 day")


@pytest.mark.parametrize("how", ["gone", "at peace"])
async def test_a_faction_that_is_out_of_the_war_blocks_no_request(war, how):
    await war.declare()
    if how == "gone":
        for _ in range(2):
            await war.season("A1 hold", "B1 hold")
            await war.wait(48)
    else:
        await war.press(war.cat, await war.club.ask(war.cat, "campaign concede"), "Concede")
    assert "side B, so" in await war.says(war.ann, "time extend", by="1 day")


# Turning a result


async def test_a_game_master_does_not_sink_the_computers_fleet_behind_the_others_backs(war):
    thread = await against_the_computer(war, war.ann)
    await war.within(thread, war.ann, "ready")
    for act, options in (("correct", {"text": "B1 fate=sunk"}), ("rewind", {})):
        said = (await war.within(thread, war.ann, f"gm {act}", **options)).text
        assert "cannot consent for the campaign's other players" in said


async def test_a_lone_player_who_corrects_a_battle_has_changed_the_war(war):
    await war.declare(players=1, factions=2)
    await war.season("A1 sail Crown Isle")
    await war.within(war.channel.threads[0], war.ann, "gm correct", text="B1 fate=sunk")
    assert "nobody's win or loss" in await war.says(war.ann, "campaign status")


async def test_a_game_master_does_not_give_the_computers_faction_to_a_friend(war):
    await war.declare(players=2)
    assert "consent of side B" in await war.says(war.ann, "gm seat", player=war.cat, side="C")


async def test_a_manager_who_has_left_the_war_is_no_umpire_of_its_later_battles(war):
    war.cat.permissions.manage_guild = True
    await war.declare()
    await war.press(war.cat, await war.club.ask(war.cat, "campaign leave"), "Leave the campaign")
    await war.says(war.guild.member("Dan"), "campaign join")
    await war.season("A1 sail Crown Isle", "B1 sail Crown Isle")
    await war.wait(48)
    said = await war.within(war.channel.threads[0], war.cat, "gm correct", text="B1 fate=sunk")
    assert "consent of side A and B" in said.text


async def test_a_battle_is_not_resumed_behind_its_campaigns_pause(war):
    thread = await at_battle(war)
    await war.says(war.bob, "time pause", length="10 days")
    request = war.last
    for member in (war.ann, war.cat):
        await war.press(member, request, "Agree")
    said = (await war.within(thread, war.ann, "gm resume")).text
    assert said == f"Its campaign is paused. Resume that, in <#{war.channel.id}>."


async def test_pausing_the_campaign_does_not_cut_a_battles_agreed_pause_short(war):
    thread = await at_battle(war)
    await war.within(thread, war.bob, "time pause", length="5 days")
    await war.press(war.ann, thread.messages[-1], "Agree")
    for act in ("pause", "resume", "pause"):
        await war.says(war.ann, f"gm {act}")
        assert (await war.battle(thread)).clock.paused == "agreed"
    await war.wait(6 * 24)
    assert (await war.battle(thread)).clock.paused == "gm"


async def test_orders_in_a_battle_keep_a_seat_in_the_campaign(war):
    await war.declare()
    await war.season("A1 hold", "B1 sail Crown Isle", "C1 hold")
    for orders in ("A1 hold", "A1 sail Crown Isle"):
        await war.says(war.ann, "orders", text=orders, ready=True)
        await war.says(war.cat, "ready")
        await war.wait(48)
    assert (await war.look()).seats[1].offered
    await war.within(war.channel.threads[0], war.bob, "ready")
    assert "already started" in await war.says(war.ann, "campaign start")


async def test_an_outsider_is_given_a_link_to_the_campaign(war):
    thread = await at_battle(war)
    said = (await war.within(thread, war.guild.member("Dan"), "battle join")).text
    assert said.endswith(f"use /campaign join in <#{war.channel.id}>.")


@pytest.mark.parametrize("seed", range(int(os.environ.get("WANDERINGS", "1"))))
async def test_whatever_the_players_try_the_war_goes_on(war, seed, caplog):
    thread, pick = await marked_table(war), Random(seed).choice
    for _ in range(30):
        if not (await war.battle(thread)).game.live:
            break
        player, other = pick([(war.ann, war.bob), (war.bob, war.ann)])
        command, options = pick(
            [
                *[("campaign result", {"winner": pick(["A", "B", "draw"])})] * 3,
                ("sheet correct", {"ship": pick(["A2", "B1"]), "changes": "fate=sunk"}),
                ("campaign table", {"off": pick([True, False])}),
                ("gm computer", {"player": other}),
                ("gm extend", {"by": "2 days"}),
                *((each, {}) for each in ("sheet undo", "gm pause", "battle join", "battle start")),
                (pick(["battle leave", "battle concede", "campaign auto"]), {}),
            ]
        )
        reply = await war.within(thread, player, command, **options)
        for label in {"Leave the battle", "Concede", "Hand them over"} & reply.buttons.keys():
            await war.press(player, reply, label)
        if "Reject" in thread.messages[-1].buttons and pick([True, False]):
            await war.press(other, thread.messages[-1], "Reject")
        await war.wait(pick([0, 1, 40]))
    for _ in range(5):
        await war.wait(5 * 24)
    assert (await war.war()).board.battles[0].result and "Fault" not in caplog.text
