"""Pacts, gifts and allied battles, through Discord."""

import json
import re

from tests.bot import campaigning
from tests.bot.campaigning import AtWar
from tests.bot.harness import Club, running_bot

seeded, no_charts, war = campaigning.seeded, campaigning.no_charts, campaigning.war

# Ann and Cat meet Bob at Crown Isle, in the first season.
TWO_TO_ONE = (
    "A1 sail Crown Isle; ally with C",
    "B1 sail Crown Isle",
    "C1 sail Crown Isle; ally with A",
)


async def seats(war, thread):
    """Who commands ships of which faction."""
    battle, factions = await war.battle(thread), (await war.war()).factions
    ships = war.referee.position(battle).state().table.ships
    whose = {ship.name: side for side, faction in factions.items() for ship in faction.ships}
    names = {member.id: member.name for member in (war.ann, war.bob, war.cat)}
    return [
        (names.get(seat.user_id), seat.side, *{whose[ships[code].name] for code in units})
        for seat in battle.seats
        if (units := battle.units(seat))
    ]


async def test_each_ally_commands_its_own_ships_and_hands_over_only_those(war):
    await war.declare()
    await war.season(*TWO_TO_ONE)
    (thread,) = war.channel.threads
    call = war.told("It is fought in")[0].content
    assert f"(<@{war.ann.id}>) with **Skerrow** (<@{war.cat.id}>) against **Maravel**" in call
    assert await seats(war, thread) == [("Ann", "A", "A"), ("Cat", "A", "C"), ("Bob", "B", "B")]
    assert "❌" in (await war.within(thread, war.cat, "orders", text="A1 hold")).text
    await war.hand_over(thread, war.ann)
    assert await seats(war, thread) == [(None, "A", "A"), ("Cat", "A", "C"), ("Bob", "B", "B")]
    await war.press(war.cat, await war.club.ask(war.cat, "campaign leave"), "Leave the campaign")
    await war.says(dan := war.guild.member("Dan"), "campaign join")
    assert [seat.user_id for seat in (await war.battle(thread)).seats] == [None, dan.id, war.bob.id]
    await war.concede(thread, war.bob)
    laurels = (await war.war()).board.laurels
    assert min(laurels["A"], laurels["C"]) == 2 and laurels["B"] == 0


async def test_allies_take_a_battle_to_a_table_and_either_is_named_its_winner(war):
    await war.declare()
    await war.season(*TWO_TO_ONE)
    (thread,) = war.channel.threads
    for member in (war.cat, war.bob):
        await war.within(thread, member, "campaign table")
    await war.within(thread, war.cat, "campaign result", winner="Skerrow")
    claim = thread.messages[-1]
    assert "**Corvane and Skerrow** wins" in claim.content
    assert "other side confirms" in (await war.press(war.ann, claim, "Confirm")).text
    await war.press(war.bob, claim, "Confirm")
    assert (await war.war()).board.battles[0].victors == ["A", "C"]


async def test_a_lopsided_meetings_cost_needs_each_ally_to_accept_it(war):
    await war.declare()
    await war.season(TWO_TO_ONE[0], "B1 split 2 to Crown Isle", TWO_TO_ONE[2])
    (thread,) = war.channel.threads
    for member in (war.ann, war.bob):
        asked = await war.within(thread, member, "campaign accept")
        assert "Until the others accept" in (await war.press(member, asked, "Accept")).text
    assert f"<@{war.cat.id}> can too" in thread.messages[-1].content
    assert (await war.battle(thread)).game.live
    asked = await war.within(thread, war.cat, "campaign accept")
    assert "**Corvane** wins" in asked.text and "**Skerrow** wins" in asked.text
    assert "settled" in (await war.press(war.cat, asked, "Accept")).text
    after = await war.war()
    assert after.board.battles[0].victors == ["A", "C"]
    assert [len(after.factions[side].lost) for side in "ABC"] == [0, 1, 0]


async def test_an_offer_is_made_and_accepted_by_touch(war):
    await war.declare()
    for member, other, label in ((war.ann, "B", "Offer"), (war.bob, "A", "Accept")):
        panel = await war.club.ask(member, "orders")
        panel = await member.select(panel, [f">{other}"])
        assert ("offers you a truce" in panel.text) == (label == "Accept")
        assert f"{label} a truce" in json.dumps(panel.message.selects)
        for order in (f"give 5 gold to {other}", f"cancel dealings with {other}"):
            panel = await member.select(panel, [order], menu=1)
        panel = await member.select(panel, [f"offer truce to {other}"], menu=1)
        assert f"You {label.lower()}" in panel.text and "You give" not in panel.text
        await war.season("A1 hold", "B1 hold", "C1 hold")
    assert (await war.war()).board.pact("A", "B").kind == "truce"


async def test_a_computer_team_mate_does_not_overrule_a_player(war):
    await war.declare(players=1, seats=2, factions=2)
    await war.season("A1 hold")
    assert (await war.look()).step.orders["A"] == "A1 hold"


async def test_no_offer_or_gift_shows_in_anything_that_a_third_faction_can_see(
    no_charts, hourglass, discord_, referee
):
    async def seen_by_others(anns_orders):
        war = AtWar(Club(discord_), referee)
        await war.declare()
        await war.season("A1 hold", "B1 hold", "C1 hold")
        await war.season(anns_orders, "B1 hold", "C1 hold")
        texts = [m.content + json.dumps(m.alt_texts) for m in war.channel.messages[2:]]
        for member in (war.cat, war.guild.member("Dan")):
            for command in ("map", "status", "standings", "history", "orders"):
                reply = await war.club.ask(member, f"campaign {command}")
                # Each war has its own secret for its dice.
                texts.append(re.sub("SHA-256: .*", "", reply.text) + json.dumps(reply.alt_texts))
            for label in ("My news", "Squadrons"):
                texts.append((await war.press(member, war.last, label)).text)
            (export,) = (await war.club.ask(member, "battle export")).files.values()
            texts.append(json.dumps(json.loads(export)["steps"]))
        for member in (war.ann, war.bob, war.cat):
            texts = [text.replace(str(member.id), member.name) for text in texts]
        return texts, (await war.press(war.bob, war.last, "My news")).text

    async with running_bot(discord_, referee):
        idle, _ = await seen_by_others("A1 hold")
        busy, bobs = await seen_by_others("offer alliance to B; give 7 gold to B")
    assert idle == busy and "an alliance" in bobs and "7 gold" in bobs
