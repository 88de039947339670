"""Ordinary commands, in the orders that could cheat an opponent or stall a battle."""

import pytest

from bot.referee.seating import new_game
from tests.bot.campaigning import ONE_BATTLE, AtWar
from tests.bot.features.running.test_gm import confirm
from tests.bot.timing import HOUR


async def leave(postal, member):
    await postal.press(member, await postal.club.ask(member, "battle leave"), "Leave the battle")


async def concede(postal, member):
    await postal.press(member, await postal.club.ask(member, "battle concede"), "Concede")


async def forget(postal, member):
    await postal.press(member, await member.dm_command("forget-me"), "Delete my data")


async def record(postal, member):
    return (await postal.says(postal.cat, "battle record", player=member)).split("\n")[1]


async def test_deleting_a_lost_battle_keeps_its_result(postal):
    await postal.begin()
    await concede(postal, postal.ann)
    await confirm(postal, postal.ann, "delete")
    assert await record(postal, postal.ann) == "- ancient: won 0, lost 1"
    await forget(postal, postal.ann)
    assert "No battle" in await record(postal, postal.ann)
    assert await record(postal, postal.bob) == "- ancient: won 1, lost 0"


@pytest.mark.parametrize("act", ["end", "delete"])
async def test_a_player_who_ends_a_battle_with_the_computer_has_left_it_unfinished(postal, act):
    await postal.begin(opponent="computer")
    await postal.says(postal.ann, "ready")
    assert "left unfinished" in await postal.says(postal.ann, f"gm {act}")
    await confirm(postal, postal.ann, act)
    assert "the computer, won 0, lost 0, left 1 unfinished" in await record(postal, postal.ann)


async def test_ending_a_battle_that_the_enemy_has_left_marks_only_them(postal):
    await postal.begin()
    await postal.play()
    await leave(postal, postal.bob)
    await confirm(postal, postal.ann, "end")
    assert "No battle" in await record(postal, postal.ann)
    assert "left 1 unfinished" in await record(postal, postal.bob)


async def test_leaving_a_lost_battle_is_still_a_loss(postal, bot):
    await postal.umpired()
    await postal.play()
    await leave(postal, postal.bob)
    await postal.says(postal.ann, "battle start")
    await postal.says(postal.cat, "gm correct", text="B1 fate=sunk; B2 fate=sunk; B3 fate=sunk")
    await postal.says(postal.ann, "ready")
    await bot.retention.sweep()
    assert await record(postal, postal.bob) == "- ancient: won 0, lost 1"
    await forget(postal, postal.bob)
    assert await record(postal, postal.ann) == "- ancient: won 1, lost 0"


async def test_a_player_who_comes_back_loses_only_once(postal):
    await postal.begin()
    await postal.play()
    await leave(postal, postal.bob)
    await postal.says(postal.bob, "battle join")
    await concede(postal, postal.bob)
    assert await record(postal, postal.bob) == "- ancient: won 0, lost 1"


async def test_a_game_master_who_is_forgotten_still_reads_no_draft(postal):
    await postal.umpired()
    await postal.play(b="B2 to 23.41,9")
    await postal.says(postal.bob, "orders", text="B1 ahead 3.21")
    await postal.says(postal.cat, "gm replace", player=postal.bob)
    await forget(postal, postal.cat)
    assert "You command" in await postal.says(postal.cat, "battle join")
    assert "3.21" not in await postal.says(postal.cat, "orders")
    assert "to 23.41" not in str((await postal.club.ask(postal.cat, "battle export")).files)


async def test_a_forgotten_players_fleet_leaves_the_lobby_with_them(postal):
    await postal.says(
        postal.bob, "fleet new", name="Seagulls", ruleset="ancient", ships="2 triremes"
    )
    await postal.says(postal.cat, "battle new", ruleset="ancient", side="umpire", points=500)
    await postal.says(postal.bob, "battle join", fleet="Seagulls")
    assert "Seagulls" in postal.last.content
    await forget(postal, postal.bob)
    assert "Seagulls" not in postal.last.content


async def test_handing_the_role_to_a_friend_does_not_get_round_consent(postal):
    dan, eve = postal.guild.member("Dan"), postal.guild.member("Eve", manager=True)
    await postal.begin()
    assert "need the other side's" in await postal.says(postal.ann, "gm handover", to=postal.cat)
    await postal.says(postal.cat, "gm handover", to=dan)
    assert "consent of side B" in await postal.says(dan, "gm correct", text="B1 fate=sunk")
    assert "Only an umpire" in await postal.says(
        dan, "gm orders", player=postal.bob, text="B1 hold"
    )
    await postal.says(eve, "gm handover", to=postal.cat)
    assert "Done" in await postal.says(postal.cat, "gm resolve")


async def test_a_friend_is_not_seated_beside_an_opponent_without_consent(postal):
    dan = postal.guild.member("Dan")
    await postal.says(postal.ann, "battle new", ruleset="ancient", seats=2)
    for member in (postal.bob, dan):
        await postal.says(member, "battle join", side="B")
    await postal.says(postal.ann, "battle start")
    await leave(postal, dan)
    await postal.says(postal.bob, "battle start")
    said = await postal.says(postal.ann, "gm seat", player=postal.cat, side="B")
    assert "consent of side B" in said


async def test_an_agreed_pause_is_not_cut_short_without_consent(postal):
    await postal.begin()
    await postal.says(postal.bob, "time pause", length="20 days")
    await postal.press(postal.ann, postal.last, "Agree")
    for act in ("resume", "pause"):
        assert "consent of side B" in await postal.says(postal.ann, f"gm {act}")
    assert (await postal.look()).clock.paused == "agreed"


async def test_a_lobbys_deadline_is_not_shortened_under_those_who_have_joined(postal):
    await postal.says(postal.ann, "battle new", ruleset="ancient", seats=2)
    assert "Done" in await postal.says(postal.ann, "gm deadline", deadline="24h")
    await postal.says(postal.bob, "battle join", side="B")
    assert "consent of side B" in await postal.says(postal.ann, "gm deadline", deadline="5m")
    await postal.press(postal.bob, postal.last, "Agree")
    assert (await postal.look()).clock.schedule == "5 minutes"


async def test_leaving_and_joining_neither_cancels_an_extension_nor_stalls(postal):
    post = await postal.umpired()
    await postal.says(postal.cat, "gm extend", by="10 days")
    await leave(postal, postal.ann)
    await postal.says(postal.ann, "battle join")
    assert postal.in_hours(12 * 24) in post.content
    await leave(postal, postal.ann)
    assert "left twice" in await postal.says(postal.ann, "battle join")
    assert "Done" in await postal.says(postal.cat, "gm seat", player=postal.ann)


async def test_players_can_end_the_pause_of_a_game_master_who_has_gone(postal):
    await postal.umpired()
    await postal.says(postal.cat, "gm pause")
    await postal.says(postal.ann, "ready")
    assert "paused play" in await postal.says(postal.bob, "ready")
    await postal.wait(13 * 24)
    assert "After 14 days" in await postal.says(postal.bob, "time resume")
    await postal.wait(24)
    await postal.says(postal.bob, "time resume")
    assert (await postal.look()).step.played == 1


async def test_a_correction_makes_no_miss_of_ready_with_no_orders(postal):
    await postal.umpired(silent="computer")
    await postal.says(postal.ann, "ready")
    await postal.wait(47)
    await postal.says(postal.cat, "gm correct", text="A1 crew=3")
    await postal.wait(1)
    after = await postal.look()
    assert [seat.misses for seat in after.seats] == [0, 1] and after.step.orders["A"] == ""


async def test_ships_handed_over_at_the_last_minute_make_no_miss(postal):
    ann, bob = postal.ann, postal.bob
    await postal.says(ann, "battle new", ruleset="ancient", seats=2, opponent="computer")
    await postal.says(bob, "battle join")
    await postal.says(bob, "ready")
    await postal.says(ann, "orders", text="A1 ahead 1")
    await postal.says(ann, "team give", ships="A2", to=bob)
    await postal.wait(48)
    assert not (await postal.look()).seats[1].misses
    await postal.says(bob, "team give", ships="all", to=ann)
    await postal.says(ann, "orders", text="A1 ahead 1")
    await postal.wait(47)
    await postal.says(ann, "team give", ships="A2", to=bob)
    await postal.wait(1)
    after = await postal.look()
    assert after.step.played == 2 and not after.seats[1].misses


@pytest.mark.parametrize("gap", [100, 5 * HOUR])
async def test_losing_the_gateway_stops_the_clocks(postal, referee, discord_, bot, gap):
    await postal.begin()
    await postal.says(postal.ann, "ready")
    await postal.wait(48 - 1 / 60)
    lost = set()

    async def while_cut_off(shard):
        lost.update(referee.cut_off)
        postal.hourglass.now += gap
        await referee.tick()

    bot.add_listener(while_cut_off, "on_shard_disconnect")
    discord_.gateway.close(4000)
    await discord_.until(lambda: lost and not referee.cut_off)
    await referee.tick()
    await postal.quiet()
    after = await postal.look()
    assert after.step.played == 0 and after.clock.deadline == postal.hourglass.now + 60


async def test_a_user_and_a_server_have_only_so_many_live_games(postal, monkeypatch):
    monkeypatch.setattr(new_game, "MOST_MADE", 2)
    monkeypatch.setattr(new_game, "MOST_IN_A_SERVER", 3)

    async def opens(member, command="battle new"):
        channel = postal.guild.channel()
        channel.permissions.create_public_threads = True
        return (await member.command(channel, command, ruleset="ancient")).text

    await postal.says(postal.ann, "battle new", ruleset="ancient")
    await postal.says(postal.ann, "gm handover", to=postal.bob)
    assert "is open" in await opens(postal.ann, "campaign new")
    for command in ("battle new", "learn", "campaign new"):
        assert "You have opened 2 games" in await opens(postal.ann, command)
    assert "is open" in await opens(postal.bob)
    assert "This server has 3 games" in await opens(postal.cat)
    await confirm(postal, postal.bob, "end")
    assert "is open" in await opens(postal.ann)


async def test_a_campaigns_battle_passes_the_limits_and_keeps_the_need_for_consent(
    postal, monkeypatch
):
    monkeypatch.setattr(
        "bot.features.campaigns.seen_campaign.draw_campaign", lambda *given: b"a chart"
    )
    monkeypatch.setattr(new_game, "MOST_MADE", 1)
    monkeypatch.setattr(new_game, "MOST_IN_A_SERVER", 1)
    war, dan = AtWar(postal.club, postal.referee), postal.guild.member("Dan")
    await war.declare()
    await war.says(war.ann, "gm handover", to=dan)
    await war.season(*ONE_BATTLE)
    (thread,) = war.channel.threads
    assert "consent of side" in (await war.within(thread, dan, "gm resolve")).text


async def test_what_is_said_of_empty_seats_a_silent_deployment_and_a_forgotten_master(postal):
    dan = postal.guild.member("Dan")
    await postal.says(
        postal.ann, "battle new", ruleset="ancient", seats=2, options="deploy=players"
    )
    for member, side in ((postal.cat, "A"), (postal.bob, "B"), (dan, "B")):
        await postal.says(member, "battle join", side=side)
    await postal.says(postal.ann, "ready")
    await postal.wait(48)
    assert postal.told("whose ships start as shown")
    for member in (postal.bob, dan):
        await leave(postal, member)
    assert "and 2 empty seats." in await postal.says(postal.ann, "ready")
    await confirm(postal, postal.ann, "end")
    await forget(postal, postal.ann)
    assert "game master: a former player" in await postal.says(postal.cat, "gm log")
