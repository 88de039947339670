"""Nobody loses a battle except by playing it. Ann has made it and plays A, unless Cat umpires."""

import pytest

from bot.archive.export import read_export
from bot.archive.verify import verify
from rules.catalogue import rulesets
from tests.bot.features.running.test_fair_play import concede, forget, leave, record
from tests.bot.features.running.test_gm import confirm
from tests.bot.referee.clock.test_deadlines import miss
from tests.bot.timing import HOUR

SINK = "B1 fate=sunk; B2 fate=sunk; B3 fate=sunk"
NOTHING, WIN, LOSS = "No battle", "- ancient: won 1, lost 0", "- ancient: won 0, lost 1"
VOID = "nobody's win or loss"


async def replace(postal, by, player, newcomer):
    return await postal.says(by, "gm replace", player=player, **{"with": newcomer})


async def sitting(postal):
    return [seat.user_id or seat.computer for seat in (await postal.look()).seats]


async def two_a_side(postal):
    """Ann and Cat against Bob and Dan."""
    dan = postal.guild.member("Dan")
    await postal.says(postal.ann, "battle new", ruleset="ancient", seats=2)
    for member, side in ((postal.cat, "A"), (postal.bob, "B"), (dan, "B")):
        await postal.says(member, "battle join", side=side)
    return dan


async def move_out_of_sight(postal):
    """Ann hides the channel from the bot, and moves to one that is hidden from Bob."""
    postal.club.channel.permissions.view_channel = False
    postal.club.channel = postal.guild.channel()
    postal.club.channel.hidden_from.add(postal.bob)
    assert "Done" in await postal.says(postal.ann, "gm move")


# Seats


async def test_a_seat_is_safe_until_two_misses(postal):
    await postal.begin()
    await miss(postal, 1)
    for act in ("computer", "replace"):
        assert "consent of side B" in await postal.says(postal.ann, f"gm {act}", player=postal.bob)
    assert "consent of side B" in await postal.says(postal.ann, "gm correct", text=SINK)
    await postal.says(postal.ann, "ready")
    assert await sitting(postal) == [postal.ann.id, postal.bob.id]
    assert (await postal.look()).game.live


@pytest.mark.parametrize("command", ["gm computer", "gm replace", "battle start"])
async def test_a_player_put_out_for_silence_is_told_and_can_come_back(postal, command):
    await postal.begin()
    await miss(postal, 2)
    await postal.says(postal.ann, command, player=None if "start" in command else postal.bob)
    assert "take the seat back" in postal.last.content and postal.last.pings == {postal.bob.id}
    assert "/battle join" in await postal.says(postal.bob, "ready")
    assert "You command" in await postal.says(postal.bob, "battle join")
    await concede(postal, postal.ann)
    assert await record(postal, postal.bob) == WIN


async def test_the_computers_seat_is_kept_only_for_its_player(postal):
    await postal.begin()
    await miss(postal, 2)
    await postal.says(postal.ann, "battle start")
    assert "is taken" in await postal.says(postal.cat, "battle join")


async def test_a_team_mate_is_not_removed_to_concede_without_them(postal):
    await two_a_side(postal)
    assert "consent of side A" in await postal.says(postal.ann, "gm computer", player=postal.cat)
    request = postal.last
    assert request.pings == {postal.cat.id}
    refusal = await postal.press(postal.ann, request, "Agree")
    assert refusal.text == f"That is for <@{postal.cat.id}> to answer."
    await concede(postal, postal.ann)
    assert (await postal.look()).game.live
    await postal.press(postal.cat, request, "Agree")
    assert not (await postal.look()).game.live


async def test_a_friend_on_the_other_side_cannot_give_up_a_team_mates_seat(postal):
    dan = await two_a_side(postal)
    await postal.says(postal.ann, "gm computer", player=postal.bob)
    assert "to answer" in (await postal.press(dan, postal.last, "Agree")).text
    assert postal.bob.id in await sitting(postal)


async def test_a_friend_on_the_other_side_cannot_consent_for_the_whole_team(postal):
    dan = await two_a_side(postal)
    await postal.says(postal.ann, "gm correct", text=SINK)
    request = postal.last
    assert "waits for side B" in (await postal.press(dan, request, "Agree")).text
    assert f"<@{postal.bob.id}> to answer" in (await postal.press(dan, request, "Agree")).text
    assert f"consent of <@{postal.bob.id}>." in request.content
    assert "Done" in (await postal.press(postal.bob, request, "Agree")).text
    await postal.says(postal.ann, "time extend", by="1h")
    assert "Done" in (await postal.press(dan, postal.last, "Agree")).text


@pytest.mark.parametrize("trick", ["concede", "correct"])
async def test_a_friend_who_takes_a_silent_players_seat_cannot_throw_their_game(postal, trick):
    await postal.begin()
    await miss(postal, 2)
    await postal.says(postal.cat, "battle join")
    if trick == "concede":
        await concede(postal, postal.cat)
    else:
        await postal.says(postal.ann, "gm correct", text=SINK)
        await postal.press(postal.cat, postal.last, "Agree")
        await postal.says(postal.ann, "ready")
    assert (await postal.look()).step.result.winner == "A"
    assert NOTHING in await record(postal, postal.bob)


async def test_a_silent_player_shares_a_defeat_that_is_fought_out(postal):
    await postal.umpired(options="limit=3")
    await postal.says(postal.cat, "gm correct", text="B1 fate=sunk")
    await miss(postal, 2)
    await postal.says(postal.ann, "battle start")
    await postal.says(postal.ann, "ready")
    assert await record(postal, postal.ann) == WIN and await record(postal, postal.bob) == LOSS


async def test_someone_who_is_seated_unasked_and_never_plays_is_not_beaten(postal):
    await postal.says(postal.ann, "battle new", ruleset="ancient", options="limit=1", deadline="1h")
    await postal.says(postal.ann, "gm seat", player=postal.bob)
    await miss(postal, 1)
    assert (await postal.look()).step.result
    assert NOTHING in await record(postal, postal.bob)
    assert NOTHING in await record(postal, postal.ann)


async def test_a_loss_is_not_passed_to_a_bystander_or_shed_by_being_seated_again(postal):
    await postal.begin(options="limit=2")
    await postal.says(postal.ann, "gm correct", text="A1 fate=sunk")
    await postal.press(postal.bob, postal.last, "Agree")
    await postal.play()
    await replace(postal, postal.ann, postal.ann, postal.cat)
    await postal.says(postal.bob, "ready")
    await postal.wait(48)
    assert await record(postal, postal.ann) == LOSS and await record(postal, postal.bob) == WIN
    assert NOTHING in await record(postal, postal.cat)


async def test_one_miss_by_the_winner_does_not_let_the_loser_walk_out_unmarked(postal):
    await postal.begin()
    await miss(postal, 1)
    await leave(postal, postal.ann)
    await leave(postal, postal.bob)
    assert "left 1 unfinished" in await record(postal, postal.ann)


async def test_with_no_deadline_a_game_master_cannot_stall_by_silence_or_by_a_draft(postal):
    await postal.begin(deadline="none")
    await postal.says(postal.bob, "ready")
    await postal.says(postal.ann, "orders", text="A1 ahead 3.21")
    await postal.wait(59 * 24)
    assert "already started" in await postal.says(postal.bob, "battle start")
    await postal.wait(24)
    assert "/battle start" in await postal.says(postal.bob, "battle status")
    await postal.says(postal.bob, "battle start")
    assert (await postal.look()).step.played == 1


@pytest.mark.parametrize("why", ["pause", "away", "newcomer"])
async def test_with_no_deadline_silence_counts_only_from_when_a_player_could_play(postal, why):
    await postal.begin(deadline="none")
    if why == "pause":
        await postal.says(postal.ann, "gm pause")
    elif why == "away":
        await postal.says(postal.bob, "time away", length="14 days")
    await postal.wait(14 * 24)
    if why == "newcomer":
        await leave(postal, postal.bob)
        await postal.says(postal.cat, "battle join")
    await postal.wait(6 * 24)
    assert "already started" in await postal.says(postal.ann, "battle start")
    await postal.wait(24)
    assert "Under way" in await postal.says(postal.ann, "battle start")


async def test_a_friend_put_in_a_silent_players_seat_does_not_read_their_draft(postal):
    await postal.begin(deadline="none")
    await postal.says(postal.bob, "orders", text="B1 ahead 3.21")
    await postal.wait(60 * 24)
    assert "Done" in await replace(postal, postal.ann, postal.bob, postal.cat)
    assert "3.21" not in await postal.says(postal.cat, "orders")


# Changes without consent


@pytest.mark.parametrize("by", ["herself", "a friend"])
async def test_a_battle_changed_without_consent_is_nobodys_win_or_loss(postal, by):
    await postal.begin()
    await miss(postal, 2)
    await postal.says(postal.ann, "gm computer", player=postal.bob)
    master = postal.ann
    if by == "a friend":
        master = postal.cat
        await postal.says(postal.ann, "gm handover", to=master)
    assert VOID in await postal.says(master, "gm correct", text=SINK)
    assert VOID in await postal.says(postal.bob, "battle status")
    await postal.says(postal.ann, "ready")
    assert "wins!" in postal.last.content and VOID in postal.last.content
    assert NOTHING in await postal.says(postal.cat, "battle record")
    await confirm(postal, master, "delete")
    assert NOTHING in await postal.says(postal.cat, "battle record")


async def test_a_battle_with_the_computer_that_its_player_rewinds_does_not_count(postal):
    await postal.begin(opponent="computer")
    await postal.says(postal.ann, "ready")
    assert VOID in await postal.says(postal.ann, "gm rewind")
    await confirm(postal, postal.ann, "end")
    (data,) = (await postal.club.ask(postal.cat, "battle export")).files.values()
    assert verify(read_export(data), rulesets()).altered


async def test_an_agreed_correction_leaves_the_result_standing(postal):
    await postal.begin()
    await postal.says(postal.ann, "gm correct", text=SINK)
    await postal.press(postal.bob, postal.last, "Agree")
    await postal.says(postal.ann, "ready")
    assert await record(postal, postal.ann) == WIN and await record(postal, postal.bob) == LOSS


@pytest.mark.parametrize("trick", ["correct", "seize"])
async def test_an_umpire_who_changes_a_battle_and_then_plays_in_it_wins_nothing(postal, trick):
    await postal.umpired()
    await postal.play()
    if trick == "correct":
        await postal.says(postal.cat, "gm correct", text="B1 fate=sunk")
        await leave(postal, postal.ann)
        await postal.says(postal.cat, "battle join")
    else:
        await replace(postal, postal.cat, postal.ann, postal.cat)
    await postal.says(postal.cat, "ready")
    await concede(postal, postal.bob)
    assert postal.told("now plays in what they changed")
    assert NOTHING in await postal.says(postal.cat, "battle record")


@pytest.mark.parametrize("maker", ["A", "umpire"])
async def test_a_friend_who_is_given_the_role_in_the_lobby_is_no_umpire(postal, maker):
    await postal.says(postal.ann, "battle new", ruleset="ancient", seats=2, side=maker)
    await postal.says(postal.bob, "battle join", side="B")
    await postal.says(postal.ann, "gm handover", to=postal.cat)
    await postal.says(postal.ann, "battle join", side="A")
    await postal.says(postal.cat, "battle start")
    assert "consent of side B" in await postal.says(postal.cat, "gm correct", text=SINK)


async def test_leaving_the_lobby_to_shorten_the_deadline_wins_nothing(postal):
    await postal.says(postal.ann, "battle new", ruleset="ancient", seats=2)
    await postal.says(postal.bob, "battle join", side="B")
    await postal.says(postal.ann, "battle leave")
    await postal.says(postal.ann, "gm deadline", deadline="5m")
    await postal.says(postal.ann, "battle join", side="A")
    await postal.says(postal.ann, "battle start")
    assert postal.told(VOID) and (await postal.look()).game.altered


# Ending


@pytest.mark.parametrize("act", ["end", "delete"])
@pytest.mark.parametrize("by", ["maker", "manager", "friend", "leaver"])
async def test_a_loser_needs_consent_to_end_or_delete(postal, act, by):
    master = postal.cat if by == "friend" else postal.ann
    if by == "manager":
        postal.ann.permissions.manage_guild = True
    await (postal.umpired() if by == "manager" else postal.begin())
    await miss(postal, 1)
    if by == "friend":
        await postal.says(postal.ann, "gm handover", to=master)
    if by == "leaver":
        await postal.says(postal.ann, "gm computer", player=postal.ann)
    assert "consent of side B" in (await confirm(postal, master, act)).text
    (request,) = postal.told("with no winner")
    await postal.press(postal.bob, request, "Refuse")
    assert (await postal.look()).game.live


@pytest.mark.parametrize(("act", "told"), [("end", "has ended"), ("delete", "has deleted")])
async def test_an_agreed_end_marks_nobody(postal, act, told):
    await postal.begin()
    await postal.play()
    await confirm(postal, postal.ann, act)
    await postal.press(postal.bob, postal.told("with no winner")[0], "Agree")
    assert told in postal.last.content and f"Agreed by <@{postal.bob.id}>" in postal.last.content
    assert NOTHING in await postal.says(postal.cat, "battle record")
    assert "is open" in await postal.says(postal.cat, "battle new", ruleset="ancient")


async def test_consent_to_a_rewind_is_not_consent_to_an_end(postal):
    await postal.begin()
    await postal.play()
    await postal.says(postal.ann, "gm rewind")
    await postal.press(postal.bob, postal.last, "Agree")
    assert "consent of side B" in (await confirm(postal, postal.ann, "end")).text


async def test_a_battle_whose_opponent_has_gone_can_be_ended(postal):
    await postal.begin()
    await miss(postal, 2)
    assert "Done" in (await confirm(postal, postal.ann, "end")).text


# Moving


async def test_a_player_is_told_where_a_battle_went_and_their_clock_waits(postal):
    await postal.begin()
    await postal.wait(40)
    await move_out_of_sight(postal)
    (told,) = postal.bob.dm.messages
    assert f"<#{postal.club.channel.id}>" in told.content and "clock waits" in told.content
    await postal.says(postal.ann, "ready")
    await postal.wait(60 * 24)
    after = await postal.look()
    assert after.step.played == 0 and not after.seats[1].misses and not postal.ann.dm.messages
    assert "Paused until" in (await postal.bob.command(postal.guild.channel(), "battle list")).text
    postal.club.channel.hidden_from.clear()
    assert f"Deadline {postal.in_hours(24)}" in await postal.says(postal.bob, "battle status")
    await postal.wait(24)
    assert (await postal.look()).step.played == 1


async def test_orders_posted_before_a_move_are_played_and_the_next_turn_waits(postal):
    await postal.begin()
    await postal.says(postal.bob, "ready")
    postal.bob.refuses_dms = True
    await move_out_of_sight(postal)
    assert postal.told("clock waits")[0].pings == {postal.bob.id}
    await postal.says(postal.ann, "ready")
    await miss(postal, 3)
    assert (await postal.look()).step.played == 1


@pytest.mark.parametrize("command", ["gm computer", "battle start"])
async def test_a_player_who_never_arrives_can_be_replaced_but_not_beaten(postal, command):
    await postal.begin()
    await postal.play()
    await move_out_of_sight(postal)
    await postal.wait(13 * 24)
    assert "consent of side B" in await postal.says(postal.ann, "gm computer", player=postal.bob)
    await postal.wait(24)
    await postal.says(postal.ann, command, player=None if "start" in command else postal.bob)
    assert await sitting(postal) == [postal.ann.id, True] and VOID in postal.last.content


async def test_a_team_mate_who_never_arrives_does_not_void_a_lost_battle(postal):
    dan = await two_a_side(postal)
    await move_out_of_sight(postal)
    await postal.says(dan, "ready")
    await postal.wait(14 * 24)
    await postal.says(postal.ann, "gm computer", player=postal.cat)
    await postal.says(postal.ann, "battle start")
    await concede(postal, postal.ann)
    assert await record(postal, dan) == WIN and await record(postal, postal.ann) == LOSS


async def test_an_old_button_links_to_where_the_battle_went(postal):
    post = await postal.umpired()
    postal.club.channel = postal.guild.channel()
    await postal.says(postal.cat, "gm move")
    said = (await postal.bob.click(post, "Roster")).text
    assert said == f"That battle has moved to <#{postal.club.channel.id}>."
    assert "\\<\\#1\\>" in await postal.says(postal.cat, "gm extend", by="<#1>")


# The clock


@pytest.mark.parametrize("how", ["leave", "forget", "computer"])
async def test_leaving_and_coming_back_keeps_the_deadline(postal, how):
    post = await postal.begin()
    deadline = f"Deadline {postal.in_hours(48)}"
    await postal.wait(47)
    if how == "computer":
        await postal.says(postal.ann, "gm computer", player=postal.ann)
    else:
        await {"leave": leave, "forget": forget}[how](postal, postal.bob)
        assert f"still due {postal.in_hours(1)}" in post.content
    await postal.wait(0.5)
    if how == "computer":
        await postal.says(postal.ann, "gm seat", player=postal.ann, side="A")
    else:
        await postal.says(postal.bob, "battle join")
    assert deadline in post.content


@pytest.mark.parametrize(("ann_is_ready", "hours"), [(True, 1), (False, 24)])
async def test_coming_back_after_the_deadline_gains_nothing_and_traps_nobody(
    postal, ann_is_ready, hours
):
    post = await postal.begin()
    if ann_is_ready:
        await postal.says(postal.ann, "ready")
    await postal.wait(47)
    await leave(postal, postal.bob)
    await postal.wait(10)
    await postal.says(postal.bob, "battle join")
    assert f"Deadline {postal.in_hours(hours)}" in post.content


async def test_a_seat_passed_among_friends_renews_the_deadline_once(postal):
    post, holder = await postal.begin(), postal.bob
    deadline = postal.in_hours(47 + 48)
    for name in ("Dan", "Eve"):
        await postal.wait(47)
        await leave(postal, holder)
        holder = postal.guild.member(name)
        await postal.says(holder, "battle join")
    assert f"Deadline {deadline}" in post.content


async def test_a_playing_game_master_can_extend_by_14_days_in_all(postal):
    await postal.begin()
    assert "consent of side B" in await postal.says(postal.ann, "gm extend", by="30 days")
    assert "Done" in await postal.says(postal.ann, "gm extend", by="10 days")
    await postal.play()
    assert "Done" in await postal.says(postal.ann, "gm extend", by="4 days")
    await postal.says(postal.ann, "gm handover", to=postal.cat)
    assert "consent of side B" in await postal.says(postal.cat, "gm pause")
    assert "consent of side B" in await postal.says(postal.cat, "gm extend", by="1h")
    await postal.press(postal.bob, postal.last, "Agree")
    assert (await postal.look()).clock.deadline == postal.hourglass.now + (6 * 24 + 1) * HOUR


async def test_a_playing_game_masters_pause_ends_by_itself_and_is_not_renewed(postal):
    await postal.begin()
    await postal.says(postal.ann, "gm pause")
    assert f"ends {postal.in_hours(14 * 24)}" in await postal.says(postal.bob, "time resume")
    await postal.play()
    await postal.wait(14 * 24)
    assert (await postal.look()).step.played == 1
    assert "consent of side B" in await postal.says(postal.ann, "gm pause")


async def test_a_moments_pause_counts_as_the_day_that_it_gains(postal):
    await postal.begin()
    for _ in range(14):
        assert "Done" in await postal.says(postal.ann, "gm pause")
        await postal.says(postal.ann, "gm resume")
    assert "consent of side B" in await postal.says(postal.ann, "gm pause")


# Orders


async def test_posted_orders_are_kept_for_a_player_whose_seat_a_manager_borrows(postal):
    eve = postal.guild.member("Eve", manager=True)
    await postal.begin()
    await postal.play()
    await postal.says(postal.bob, "orders", text="B1 ahead 3.21", ready=True)
    await replace(postal, eve, postal.bob, eve)
    assert "are kept" in postal.last.content and postal.bob.id in postal.last.pings
    assert "3.21" not in await postal.says(eve, "orders", text="B2 ahead 1")
    await replace(postal, eve, eve, postal.bob)
    await postal.says(postal.ann, "ready")
    assert (await postal.look()).step.orders["B"] == "B1 ahead 3.21"
    await concede(postal, postal.ann)
    assert await record(postal, postal.bob) == WIN


async def test_kept_orders_are_set_aside_for_mending_if_the_position_has_changed(postal):
    post = await postal.umpired()
    await postal.says(postal.bob, "orders", text="B1 ahead 3.21", ready=True)
    await postal.says(postal.cat, "gm computer", player=postal.bob)
    await postal.says(postal.cat, "gm correct", text="B1 heading=90")
    await postal.says(postal.cat, "gm seat", player=postal.bob, side="B")
    form = (await postal.bob.click(await postal.club.ask(postal.bob, "orders"), "Edit orders")).form
    assert "ahead 3.21" in (await postal.bob.submit(form)).text
    assert "3.21" not in post.content and not (await postal.look()).drafts[1].ready


async def test_a_player_whom_an_umpire_removes_does_not_lose_what_another_plays(postal):
    dan = postal.guild.member("Dan")
    await postal.umpired()
    await postal.play()
    await replace(postal, postal.cat, postal.bob, dan)
    await concede(postal, dan)
    assert NOTHING in await record(postal, postal.bob) and await record(postal, dan) == LOSS
