"""Less waiting: drafts during a battle, lopsided meetings, the status and the pace."""

import pytest

from tests.bot import campaigning
from tests.bot.campaigning import ONE_BATTLE

seeded, no_charts, war = campaigning.seeded, campaigning.no_charts, campaigning.war

# Two of Ann's ships meet all seven of Bob's.
LOPSIDED = ("A1 split 2 to Crown Isle", "B1 sail Crown Isle", "C1 hold")


async def test_fighters_post_next_seasons_orders_and_the_beaten_must_look_again(war):
    await war.declare()
    await war.season(*ONE_BATTLE)
    (thread,) = war.channel.threads
    preview = await war.says(war.ann, "orders", text="A1 sail Lantern", ready=True)
    assert "orders for season 2 are posted" in preview and "A1 is in battle" in preview
    await war.press(war.bob, await war.club.ask(war.bob, "orders"), "Suggest orders")
    await war.says(war.bob, "orders", text="B1 sail Lantern", ready=True)
    await war.says(war.cat, "orders", text="C1 hold", ready=True)
    await war.within(thread, war.ann, "ready")
    status = await war.says(war.cat, "campaign status")
    assert (
        f"- <#{thread.id}>: turn 1. Waiting for <@{war.bob.id}>. Ready: <@{war.ann.id}>. "
        f"Deadline {war.in_hours(24)}" in status
    )
    assert "not lopsided" in await war.says(war.ann, "campaign accept")
    await war.concede(thread, war.bob)
    assert f"**Season 2 of 8 is open.** Waiting for <@{war.bob.id}>." in war.last.content
    await war.says(war.bob, "ready")
    assert war.told("meet at Lantern")


async def test_both_sides_accept_a_lopsided_meetings_cost_and_it_is_what_they_were_shown(war):
    await war.declare()
    await war.says(war.ann, "orders", text="build bireme")
    await war.season(*LOPSIDED)
    (thread,), call = war.channel.threads, war.last
    sunk, taken = (await war.war()).board.battles[0].ships["A"]
    cost = f"**Maravel** wins, and loses no ship. **Corvane** loses {sunk} (sunk), {taken} (taken)."
    assert cost in call.content
    await war.says(war.ann, "orders", text="A2 sail Lantern; A1 avoid", ready=True)
    assert "yours is not one" in (await war.press(war.cat, call, "Accept the cost")).text
    asked = await war.press(war.ann, call, "Accept the cost")
    await war.press(war.ann, asked, "Accept")
    assert "accepted already" in (await war.press(war.ann, asked, "Accept")).text
    assert f"accepted by <@{war.bob.id}>" in await war.says(war.cat, "campaign status")
    await war.press(war.bob, await war.within(thread, war.bob, "campaign accept"), "Accept")
    assert "settled by agreement" in war.last.content and "Season 2 of 8" in war.last.content
    after = await war.war()
    assert [ship.name for ship in after.factions["A"].lost] == [sunk]
    assert taken in [ship.name for ship in after.factions["B"].ships]
    assert "cost was accepted" in (await war.within(thread, war.cat, "battle status")).text
    draft = (await war.look()).drafts[0]
    assert (draft.text, draft.refused, draft.ready) == ("A1 avoid", "A2 sail Lantern", False)


@pytest.mark.parametrize("late", [False, True])
async def test_the_computer_accepts_a_cost_until_turn_2_is_played(war, late):
    await war.declare()
    await war.season(*LOPSIDED)
    (thread,), call = war.channel.threads, war.last
    await war.press(war.ann, await war.press(war.ann, call, "Accept the cost"), "Accept")
    for member in (war.ann, war.bob) * 2 if late else ():
        await war.within(thread, member, "orders", text="all hold", ready=True)
    if late:
        assert "lapsed" in (await war.press(war.bob, call, "Accept the cost")).text
    await war.hand_over(thread, war.bob)
    assert bool(war.told("settled by agreement")) != late


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        # 8 × (1 + 6) days, and 8 × (2 + 14).
        ({}, "8 seasons should take about 8 weeks, or 18 weeks if"),
        # 4 × (3.5 + 3) days, and 4 × (7 + 3).
        (
            {"seasons": 4, "deadline": "Fri 19:00 London", "battle_days": 3},
            "about 4 weeks, or 6 weeks if",
        ),
        # 8 × 6 × 0.25 days.
        (
            {"deadline": "none", "battle_deadline": "12h", "options": "limit: 6"},
            "Battles should take about 2 weeks",
        ),
    ],
)
async def test_the_lobby_says_how_long_the_pace_should_take(war, options, expected):
    await war.says(war.ann, "campaign new", ruleset="ancient", **options)
    assert expected in war.last.content
