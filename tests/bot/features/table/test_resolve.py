"""`/resolve`, through Discord. Faces are given where a test needs a certain result."""

import asyncio

from bot.store.tables.house_rules import House
from tests.bot.harness import Club, running_bot


async def resolve(club, procedure, **options):
    return await club.ann.command(club.channel, "resolve", procedure=procedure, **options)


def menu(reply, prompt):
    return [select["placeholder"] for select in reply.selects].index(prompt)


async def test_stone_2_shows_dice_modifiers_result_advice_and_standing(club):
    reply = await resolve(club, "stone 2", dice="5 3 6")
    assert not reply.ephemeral
    headline, _, *beneath = reply.content.split("\n")
    assert headline == "### A hit: 5 crew are lost. The target sinks."
    assert beneath == [
        "-# weapon stone, range 2",
        "🎲 To hit: 5 −1 range = 4, needs 4+",
        "🎲 Casualties: 3 +2 stone = 5",
        "🎲 Ship damage: 6",
        "Take her off the table.",
        "-# Rule 11.3 (source). Rolled on the table.",
    ]


async def test_a_suggestion_carries_the_inputs_typed_with_it(club):
    offered = await club.ann.autocomplete(club.channel, "resolve", "procedure", "ston 2")
    reply = await resolve(club, offered[0][1], inputs="fire", private=True)
    assert reply.ephemeral and "weapon stone, range 2, fire\n🎲 To hit" in reply.content


async def test_a_shared_name_is_asked_about_unless_a_battle_settles_it(club):
    reply = await resolve(club, "grapple", dice="4")
    await club.ann.select(reply, ["medieval.grapple"])
    assert "Medieval" in reply.content and "The grapnels hold." in reply.content
    await club.begin()
    assert "Ancient galleys" in (await resolve(club, "grapple")).content


async def test_inputs_left_out_are_picked_from_menus(club):
    ann, reply = club.ann, await resolve(club, "combat", dice="ask")
    await ann.select(reply, ["rammers"], menu=menu(reply, "Attacker"))
    await ann.select(reply, ["boarders"], menu=menu(reply, "Defender"))
    await ann.select(reply, ["charged", "defender-flagship"], menu=menu(reply, "Anything else?"))
    await ann.select(reply, ["charged"], menu=menu(reply, "Anything else?"))
    await ann.click(reply, "More inputs (1/3)")
    await ann.select(reply, ["rammers"], menu=menu(reply, "Attacker support"))
    assert "another player's" in (await club.bob.click(reply, "Roll")).content
    await ann.click(reply, "Roll")
    await ann.click(reply, "3")
    await ann.click(reply, "3")
    assert "+1 rear support" in reply.content and "flagship" not in reply.content
    assert "The defender is destroyed." in reply.content and len(club.channel.messages) == 1


async def test_a_value_that_no_menu_lists_is_typed_and_a_bad_one_loses_nothing(club):
    ann, reply = club.ann, await resolve(club, "ancient melee")
    await ann.select(reply, ["20"], menu=0)
    refused = await ann.submit((await ann.select(reply, ["=another"], menu=1)).form, "many")
    assert refused.ephemeral and "defender-crew should be a valid integer" in refused.content
    await ann.submit((await ann.select(reply, ["=another"], menu=1)).form, "17")
    await ann.submit((await ann.click(reply, "Type them")).form, "corvus")
    await ann.click(reply, "Roll")
    assert "attacker crew 20, defender crew 17, corvus" in reply.content
    assert "+2 crew +2 corvus" in reply.content


async def test_what_the_rule_forbids_is_refused_and_the_menus_stay(club):
    reply = await resolve(club, "stone")
    await club.ann.select(reply, ["3"], menu=menu(reply, "Range"))
    assert "Out of range" in (await club.ann.click(reply, "Roll")).content
    await club.ann.select(reply, ["2"], menu=menu(reply, "Range"))
    await club.ann.click(reply, "Roll")
    changing = await club.ann.click(reply, "Change")
    assert "−1 range" in reply.content and "So far: weapon stone, range 2." in changing.content


async def test_it_asks_for_the_next_die_and_a_double_tap_gives_only_one(club):
    ann, reply = club.ann, await resolve(club, "stone 2", dice="5")
    assert "**2 dice**" in reply.content and "**casualties, ship damage**" in reply.content
    taps = await asyncio.gather(ann.click(reply, "3"), ann.click(reply, "3"))
    assert sum("given already" in each.content for each in taps) == 1
    assert "**d6** for **ship damage**" in reply.content
    assert (
        "Too many dice"
        in (await ann.submit((await ann.click(reply, "Type them")).form, "1 1")).text
    )
    await ann.click(reply, "Roll the rest for me")
    assert "5 crew are lost" in reply.content and "2 dice of 3 rolled on the table" in reply.content


async def test_bad_faces_and_inputs_are_refused_privately(club):
    for options, reason in (
        ({"dice": "1,1"}, "Too many dice"),
        ({"dice": "7"}, "has no 7"),
        ({"dice": "six"}, "not the face"),
        ({"inputs": "loudly"}, "fits no input"),
    ):
        reply = await resolve(club, "stone 2", **options)
        assert reply.ephemeral and reason in reply.content
    assert not club.channel.messages


async def test_a_boarding_action_is_fought_out_by_buttons(club):
    ann, bob = club.ann, club.bob
    won = await resolve(club, "manowar boarding 4 3 attacker-admiral grapeshot=1", dice="6 1")
    assert list(won.buttons) == ["Fight on", "Break off", "Again", "Change"]
    lost = await ann.click(won, "Fight on")
    await ann.submit((await ann.click(lost, "Type them")).form, "1 6")
    assert "1 +4 crew +1 admiral = 6" in lost.content and "6 +2 crew +1 grapeshot" in lost.content
    assert list(lost.buttons) == ["Counter-board", "Break off", "Again", "Change"]
    back = await bob.click(lost, "Counter-board")
    assert "Pick **grapeshot**" in back.content
    await bob.select(back, ["0"], menu=menu(back, "Grapeshot"))
    await bob.click(back, "Roll")
    await bob.click(back, "4")
    await bob.click(back, "3")
    assert "4 +2 crew = 6" in back.content and "3 +3 crew = 6" in back.content
    ended = await ann.click(back, "Break off")
    assert "The defender breaks off. The attacker has 1 crew left, the defender 2." in ended.content
    assert "carried on already" in (await bob.click(back, "Fight on")).content


async def test_a_fight_stops_being_offered_when_a_deck_is_empty(club):
    reply = await resolve(club, "manowar boarding 4 1", dice="6 1")
    assert list(reply.buttons) == ["Again", "Change"]


async def test_a_corvus_counts_in_the_first_round_only(club):
    ann, hooked = club.ann, await resolve(club, "corvus", dice="2")
    first = await ann.click(hooked, "Melee")
    await ann.submit((await ann.click(first, "Type them")).form, "50 20")
    await ann.click(first, "Roll")
    await ann.submit((await ann.click(first, "Type them")).form, "1 1")
    assert "1 +5 crew +2 corvus = 8" in first.content
    second = await ann.click(first, "Fight on")
    assert "-# attacker crew 47, defender crew 12\n" in second.content


async def test_buttons_outlive_a_restart(discord_, referee):
    async with running_bot(discord_, referee):
        club = Club(discord_)
        reply = await resolve(club, "stone 2", dice="5")
    async with running_bot(discord_, referee):
        await club.ann.click(reply, "3")
        await club.ann.click(reply, "4")
    assert "immobile for one turn" in reply.content


async def test_a_servers_house_rules_are_used_there_and_nowhere_else(club, store):
    async with store.write() as transaction:
        house = House("ancient", "[ram]\nsinks = 4\n", 0)
        await transaction.houses.put(club.channel.guild.id, house)
    here = await resolve(club, "ancient ram", dice="4")
    assert "The target sinks." in here.content and "this server's house rules" in here.content
    odds = await club.ann.command(club.channel, "odds", what="ancient ram trireme trireme")
    assert "(1/2) The target sinks." in odds.content
    away = await club.ann.dm_command("resolve", procedure="ancient ram", dice="4")
    assert "immobile" in away.content and "house rules" not in away.content
