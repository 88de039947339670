from datetime import UTC, datetime

import pytest

from tests.bot.harness import running_bot


@pytest.fixture(autouse=True)
async def opening(club):
    return await club.begin()


async def draft_of(club, member):
    """What the form offers for editing."""
    return (await member.click(await club.ask(member, "battle status"), "Orders")).form.values[0]


async def test_the_preview_reads_each_order_back_and_is_not_yet_posted(club):
    reply = await club.ask(club.ann, "orders", text="argo f4 p30; A2 ram medea")
    assert "not posted" in reply.content
    assert "**A1 Argo**: ahead 4, then 30° to port." in reply.content
    assert "**A2 Nike**: rams B2." in reply.content and "no blow in reach" in reply.content
    assert "No orders: A3." in reply.content
    assert "orders for turn 1" in reply.alt_texts["preview.png"]
    assert "Post orders" in reply.buttons


async def test_ships_with_one_order_share_a_line_that_reads_for_several(club):
    reply = await club.ask(club.ann, "orders", text="A1, A2 hold")
    assert "**A1, A2**: each holds her place." in reply.content


async def test_good_lines_are_kept_and_bad_ones_wait_in_the_form(club):
    reply = await club.ask(club.ann, "orders", text="A1 ahead 2; A2 ahead 9", ready=True)
    assert "“A2 ahead 9”: A2 has 6 inches ahead. Try `A2 ahead 6`." in reply.content
    assert "not posted" in reply.content
    form = (await club.ann.click(reply, "Edit orders")).form
    assert form.values == ["A1 ahead 2\nA2 ahead 9"]
    assert "❌" not in (await club.ann.submit(form, "A2 ahead 5")).content
    assert await draft_of(club, club.ann) == "A2 ahead 5"


async def test_ready_typed_among_orders_says_how_to_post_them(club):
    reply = await club.ask(club.ann, "orders", text="all hold; Ready!")
    assert "not posted" in reply.content and "press **Post orders**" in reply.content


async def test_a_new_order_replaces_its_kind_and_withdraws_a_posted_draft(club):
    await club.ask(club.ann, "orders", text="A1 ahead 2, hold fire", ready=True)
    assert "still posted" in (await club.ask(club.ann, "orders", text="A1 fly")).content
    reply = await club.ask(club.ann, "orders", text="A1 back 1")
    assert "withdrew" in reply.content and "“back 1” replaces “ahead 2”" in reply.content
    assert await draft_of(club, club.ann) == "A1 back 1, hold fire"
    assert f"Waiting for <@{club.ann.id}>" in (await club.ask(club.bob, "ready")).content


async def test_turn_two_keeps_intents_but_no_plotted_orders(club):
    await club.play(1, "A1 ahead 2; A2 to 30,20; A3 always hold fire")
    reply = await club.ask(club.ann, "orders")
    assert "makes for 30,20 (carried over)" in reply.content and "never shoots" in reply.content
    assert "No orders: A1." in reply.content
    assert await draft_of(club, club.ann) == ""


async def test_a_late_command_is_refused_and_handed_back(club):
    then = datetime.now(UTC)
    await club.play(1)
    assert "before turn 2 opened" in (await club.ask(club.ann, "ready", sent_at=then)).content
    reply = await club.ask(club.ann, "orders", text="A1 ahead 4", sent_at=then)
    assert "```\nA1 ahead 4\n```" in reply.content
    assert (await club.ann.click(reply, "Orders for this turn")).form.values == [""]
    assert "Ready" not in (await club.ask(club.ann, "battle status")).content


async def test_last_turns_button_and_form_are_refused(club, opening):
    form = (await club.ann.click(opening, "Orders")).form
    preview = await club.ask(club.ann, "orders", text="A1 ahead 1")
    await club.play(1)
    assert "earlier turn" in (await club.ann.click(preview, "Post orders")).content
    long = "A1 ahead 4\n" * 300
    reply = await club.ann.submit(form, long)
    assert "earlier turn" in reply.content
    assert reply.files["orders.txt"].decode().strip() == long.strip()


async def test_buttons_and_an_open_form_outlive_the_client(club, opening, referee, bot):
    form = (await club.ann.click(opening, "Orders")).form
    await bot.close()
    async with running_bot(club.server, referee):
        preview = await club.ann.submit(form, "A1 ahead 4")
        assert "are posted" in (await club.ann.click(preview, "Post orders")).content
        assert "Argo" in (await club.bob.click(opening, "Roster")).content
    assert club.server.syncs == 1


@pytest.mark.parametrize("text", ["x" * 6000, "A1 fly;" * 400, "```" * 2000, "🎲" * 3000])
async def test_the_longest_nonsense_gets_an_answer_that_fits(club, text):
    reply = await club.ask(club.ann, "orders", text=text, ready=text[0] != "`")
    assert "posted" in reply.content and "✅" not in reply.content
    assert (await club.ann.click(reply, "Edit orders")).form
