"""`/gm` and `/team`, through Discord."""

import hashlib
import re

from tests.bot.harness import query


async def test_a_pause_holds_the_turn_and_the_time_left(postal):
    post = await postal.umpired()
    await postal.wait(10)
    await postal.says(postal.cat, "gm pause")
    await postal.wait(500)
    await postal.says(postal.cat, "gm resume")
    assert postal.in_hours(38) in post.content
    await postal.says(postal.cat, "gm extend", by="2h")
    assert postal.in_hours(40) in post.content and postal.in_hours(40) in postal.last.content
    await postal.says(postal.cat, "gm pause")
    await postal.play()
    assert (await postal.look()).step.played == 0
    await postal.says(postal.cat, "gm resume")
    assert (await postal.look()).step.played == 1
    log = await postal.says(postal.bob, "gm log")
    assert re.findall(r"has (\w+)", log) == ["paused", "resumed", "extended", "paused", "resumed"]
    assert len(postal.told(f"⚖️ <@{postal.cat.id}>")) == 5


async def test_resolving_now_uses_the_drafts_and_counts_no_miss(postal):
    await postal.umpired(deadline="none")
    await postal.says(postal.ann, "orders", text="A1 ahead 2")
    await postal.says(postal.cat, "gm resolve")
    after = await postal.look()
    assert after.step.orders == {"A": "A1 ahead 2", "B": ""} and not after.seats[1].misses
    await postal.says(postal.cat, "gm deadline", deadline="2 days")
    assert postal.in_hours(48) in postal.club.posts(1)[0].content


async def test_a_rewind_and_the_same_orders_roll_the_same_dice(postal, tmp_path):
    await postal.umpired()
    for _ in range(3):
        await postal.play("all attack B2", "all attack A2")
    first = (await postal.look()).step
    steps = "SELECT number, orders, events, state FROM steps ORDER BY number"
    before = query(tmp_path / "navarch.db", steps)
    assert '"face"' in str(before)
    await postal.says(postal.cat, "gm rewind", turn=1)
    assert "rewound the battle to the start of turn 1" in postal.club.channel.messages[-2].content
    assert "Turn 1 of" in postal.last.content and postal.last.files
    assert query(tmp_path / "navarch.db", steps) == before[:2]
    await postal.says(postal.ann, "ready")
    await postal.says(postal.bob, "ready")
    for _ in range(first.played - 1):
        await postal.play("all attack B2", "all attack A2")
    assert query(tmp_path / "navarch.db", steps) == before


async def test_a_turn_5_button_or_form_is_refused_after_a_rewind_to_turn_4(postal):
    await postal.umpired()
    for _ in range(4):
        post = await postal.play()
    form = (await postal.ann.click(post, "Orders")).form
    preview = await postal.club.ask(postal.bob, "orders", text="B1 ahead 1")
    await postal.says(postal.cat, "gm rewind")
    assert "undone" in post.content and "Orders" not in post.buttons
    refused = await postal.ann.submit(form, "A1 ahead 2.5")
    assert "Turn 4 is open" in refused.content and "A1 ahead 2.5" in refused.content
    await postal.play()
    # It is turn 5 again, but not the same one.
    assert "before the rewind" in (await postal.bob.click(preview, "Post orders")).content
    assert (await postal.look()).drafts == {}


async def test_a_correction_is_a_step_that_keeps_the_drafts(postal):
    await postal.umpired()
    await postal.says(postal.ann, "orders", text="A1 ahead 1; A2 ahead 2", ready=True)
    await postal.wait(8)
    assert "off the table" in await postal.says(postal.cat, "gm correct", text="A1 at=900,1")
    await postal.says(postal.cat, "gm correct", text="A2 fate=sunk")
    after = await postal.look()
    assert (after.step.kind, after.step.orders) == (
        "correction",
        {"gm": "/gm correct\nA2 fate=sunk"},
    )
    draft = after.drafts[0]
    assert (draft.text, draft.refused, draft.ready) == ("A1 ahead 1", "A2 ahead 2", False)
    assert "is corrected" in postal.last.content and postal.in_hours(40) in postal.last.content
    assert "`A2 fate=sunk`" in await postal.says(postal.bob, "gm log")
    assert "· turn 1" in (await postal.play()).content


async def test_a_newcomer_gets_the_draft_and_the_leaver_nothing_more(postal):
    post, dan = await postal.umpired(), postal.guild.member("Dan")
    preview = await postal.club.ask(postal.bob, "orders", text="B1 ahead 3.21", ready=True)
    assert "Done" in await postal.says(postal.cat, "gm replace", player=postal.bob, **{"with": dan})
    assert postal.last.pings == {postal.bob.id, dan.id} and "Ready" not in post.content
    draft = await postal.says(dan, "orders")
    assert "ahead 3.21" in draft and "not posted" in draft
    assert "no seat" in (await postal.bob.click(preview, "Edit orders")).content
    said = await postal.says(postal.cat, "gm replace", player=postal.ann, **{"with": postal.bob})
    assert "both sides" in said
    await postal.says(postal.cat, "gm replace", player=dan)
    assert "only they can seat you" in await postal.says(postal.bob, "battle join")
    await postal.says(postal.cat, "gm seat", player=postal.bob)
    assert "ahead 3.21" in await postal.says(postal.bob, "orders")


async def test_no_game_master_reads_orders_by_taking_a_seat(postal):
    ann, bob, cat = postal.ann, postal.bob, postal.cat
    dan, eve = postal.guild.member("Dan"), postal.guild.member("Eve", manager=True)
    await postal.says(cat, "battle new", ruleset="ancient", side="umpire", seats=3)
    for member, side in [(ann, "A"), (bob, "B"), (dan, "B")]:
        await postal.says(cat, "gm seat", player=member, side=side)
    await postal.says(cat, "battle start")
    await postal.says(ann, "orders", text="A1 ahead 3.21")
    await postal.says(bob, "orders", text="B1 ahead 3.21")
    await postal.says(dan, "orders", text="B3 ahead 3.21")
    await postal.says(cat, "gm replace", player=ann, **{"with": eve})
    # Giving up the role first does not help.
    await postal.says(cat, "gm replace", player=dan)
    await postal.says(cat, "gm handover", to=dan)
    await postal.says(cat, "battle join")
    await postal.says(bob, "team give", ships="B1", to=cat)
    await postal.says(bob, "orders", text="B2 ahead 3.21")
    for member in (cat, eve):
        for command in ("orders", "team drafts", "battle status", "gm log"):
            assert "3.21" not in await postal.says(member, command)
    assert not postal.told("3.21")


async def test_a_game_master_who_plays_needs_consent(postal):
    ann, bob = postal.ann, postal.bob
    await postal.begin()
    await postal.play()
    before = await postal.look()
    for command, options in [
        ("correct", {"text": "B1 fate=sunk"}),
        ("rewind", {}),
        ("resolve", {}),
        ("deadline", {"deadline": "5m"}),
        ("replace", {"player": bob, "with": postal.cat}),
        ("computer", {"player": bob}),
    ]:
        assert "consent of side B" in await postal.says(ann, f"gm {command}", **options)
        assert "for a player of side B" in (await ann.click(postal.last, "Agree")).content
        assert await postal.look() == before
    assert len(postal.told("Withdrawn.")) == 5
    await postal.says(ann, "gm rewind")
    asked = postal.last
    await postal.press(bob, asked, "Agree")
    assert (await postal.look()).step.turn == 1 and "Agreed." in asked.content
    assert f"Agreed by <@{bob.id}>" in await postal.says(postal.cat, "gm log")
    # Leaving the seat does not make an umpire of them.
    await postal.says(ann, "gm replace", player=ann, **{"with": postal.cat})
    assert "consent of side B" in await postal.says(ann, "gm resolve")
    assert "Only an umpire" in await postal.says(ann, "gm orders", player=bob, text="B1 hold")


async def test_an_opponent_who_has_gone_is_replaced_without_consent(postal):
    await postal.begin(deadline="none")
    await postal.says(postal.ann, "ready")
    await postal.wait(24 * 6)
    assert "consent" in await postal.says(postal.ann, "gm computer", player=postal.bob)
    await postal.wait(24)
    assert "Done" in await postal.says(postal.ann, "gm computer", player=postal.bob)
    assert (await postal.look()).step.orders["B"]
    assert "no players" in await postal.says(postal.ann, "gm computer", player=postal.ann)
    await postal.says(postal.ann, "gm seat", player=postal.bob, side="Corinth")
    assert (await postal.look()).seats[1].user_id == postal.bob.id


async def test_an_umpire_enters_an_absentees_orders_unseen(postal):
    await postal.umpired()
    await postal.says(postal.ann, "orders", text="A1 ahead 3.21")
    said = await postal.says(postal.cat, "gm orders", player=postal.ann, text="A1 hold")
    assert "not absent" in said and "3.21" not in said
    said = await postal.says(postal.cat, "gm orders", player=postal.bob, text="B1 hold; B2 fly")
    assert "Nothing was entered" in said and "B1 hold; B2 fly" in said
    await postal.says(postal.cat, "gm orders", player=postal.bob, text="B1 ahead 1.23")
    assert postal.last.pings == {postal.bob.id} and not postal.told("1.23")
    assert "1.23" not in await postal.says(postal.ann, "gm log")
    await postal.says(postal.ann, "ready")
    assert (await postal.look()).step.orders == {"A": "A1 ahead 3.21", "B": "B1 ahead 1.23"}


async def test_a_battle_moves_with_its_drafts_even_from_a_deleted_channel(postal):
    old_post, old = await postal.begin(), postal.club.channel
    await postal.says(postal.bob, "orders", text="B1 ahead 3.21")
    assert "to move to" in await postal.says(postal.ann, "gm move")
    second = postal.club.channel = postal.guild.channel()
    (offered,) = await postal.ann.autocomplete(second, "gm move", "game", "")
    await postal.says(postal.ann, "gm move", game=offered[1])
    assert not second.messages and old.messages[-1].pings == {postal.bob.id}
    assert f"<#{second.id}>. Agree only if you can open" in old.messages[-1].content
    await postal.press(postal.bob, old.messages[-1], "Agree")
    assert f"<#{second.id}>" in old.messages[-1].content and postal.last.files
    assert "has moved" in (await postal.bob.click(old_post, "Orders")).content
    second.delete()
    postal.club.channel = postal.guild.channel()
    postal.club.channel.permissions.attach_files = False
    assert "Attach Files" in await postal.says(postal.ann, "gm move")
    postal.club.channel.permissions.attach_files = True
    await postal.says(postal.ann, "gm move")
    assert "3.21" in await postal.says(postal.bob, "orders")
    assert "· turn 1" in (await postal.play()).content


async def test_a_move_that_cannot_be_asked_for_in_the_old_channel_needs_no_consent(postal):
    await postal.begin()
    postal.club.channel.permissions.send_messages = False
    postal.club.channel = postal.guild.channel()
    assert "use /gm move again" in await postal.says(postal.ann, "gm move")
    assert "Done" in await postal.says(postal.ann, "gm move")
    assert postal.last.files and not any("Agree" in m.buttons for m in postal.club.channel.messages)


async def test_a_player_cannot_move_a_lobby_away_from_those_who_sit_in_it(postal):
    await postal.says(postal.ann, "battle new", ruleset="ancient", seats=2)
    await postal.says(postal.bob, "battle join", side="B")
    postal.club.channel = postal.guild.channel()
    assert "consent of side B" in await postal.says(postal.ann, "gm move")


async def test_the_role_can_be_handed_over(postal):
    await postal.begin()
    await postal.says(postal.ann, "gm handover", to=postal.cat)
    assert "Only this battle's game master" in await postal.says(postal.ann, "gm pause")
    assert "Done" in await postal.says(postal.cat, "gm pause")


async def confirm(postal, member, act):
    asked = await postal.club.ask(member, f"gm {act}")
    return await postal.press(member, asked, f"{act.title()} the battle")


async def test_a_ship_that_is_still_sinking_is_among_the_losses(postal):
    await postal.umpired(ruleset="medieval", scenario="sluys")
    await postal.says(postal.cat, "gm correct", text="B1 sinks-on=4")
    await postal.press(postal.ann, await postal.club.ask(postal.ann, "battle concede"), "Concede")
    assert "**France** lost 1 of 6 ships: B1 Saint Denis sinking." in postal.last.content


async def test_the_last_post_has_the_result_the_losses_and_the_secret(postal):
    await postal.umpired()
    await postal.says(postal.cat, "gm correct", text="A1 fate=sunk")
    await postal.press(postal.ann, await postal.club.ask(postal.ann, "battle concede"), "Concede")
    end = postal.last.content
    assert "**Corinth (B)** wins!" in end and "Dice secret" in end
    assert "**Athens** lost 1 of 3 ships: A1 Argo sunk." in end and "lost none of 3" in end
    assert "is over" in await postal.says(postal.cat, "gm rewind")


async def test_ending_shows_the_secret_and_deleting_leaves_nothing(postal, tmp_path):
    opening = await postal.begin()
    await postal.says(postal.ann, "time extend", by="1h")
    await confirm(postal, postal.ann, "end")
    secret = re.search(r"Dice secret: `(\w+)`", postal.last.content)[1]
    assert hashlib.sha256(secret.encode()).hexdigest() in opening.content
    assert "lost none" in postal.last.content and "Orders" not in opening.buttons
    end = postal.last
    await postal.wait(100)
    assert postal.last is end
    await confirm(postal, postal.ann, "delete")
    assert "has deleted the battle" in postal.last.content
    for table in ("games", "books", "steps", "seats", "outbox", "clocks", "acts", "motions"):
        assert query(tmp_path / "navarch.db", f"SELECT * FROM {table}") == []


async def test_a_manager_clears_a_lobby(postal):
    await postal.says(postal.ann, "battle new", ruleset="ancient")
    await confirm(postal, postal.guild.member("Eve", manager=True), "end")
    assert "is open" in await postal.says(postal.bob, "battle new", ruleset="ancient")


async def test_ships_are_handed_over_with_their_orders(postal):
    ann, bob = postal.ann, postal.bob
    await postal.says(ann, "battle new", ruleset="ancient", seats=2, opponent="computer")
    await postal.says(bob, "battle join")
    await postal.says(ann, "orders", text="A1 ahead 1; A2 ahead 2", ready=True)
    await postal.says(bob, "orders", text="A3 ahead 3")
    assert "A2 ahead 2" in await postal.says(bob, "team drafts")
    assert "ahead 2" in await postal.says(bob, "orders")
    assert "not yours" in await postal.says(ann, "team give", ships="A3", to=bob)
    assert "team-mate" in await postal.says(ann, "team give", ships="A1", to=postal.cat)
    await postal.says(ann, "team give", ships="argo", to=bob)
    assert f"hands A1 to <@{bob.id}>" in postal.last.content
    drafts = (await postal.look()).drafts
    assert [(d.text, d.ready) for d in drafts.values()] == [
        ("A2 ahead 2", False),
        ("A1 ahead 1\nA3 ahead 3", False),
    ]
    await postal.says(bob, "team give", ships="A1-A3", to=ann)
    await postal.says(ann, "ready")
    assert (await postal.look()).step.orders["A"] == "A1 ahead 1\nA2 ahead 2\nA3 ahead 3"
    assert postal.last.pings == {ann.id}
