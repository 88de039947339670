"""What a roll on a sheet asks for by menu, what it offers afterwards, and its odds."""

import asyncio

import pytest

from tests.bot.features.table.test_resolve_on_sheet import begin, crews, resolve


async def sheet(club):
    return (await club.ann.command(club.channel, "sheet show")).text


async def odds(member, club, what, **options):
    return await member.command(club.channel, "odds", what=what, **options)


def offered(reply):
    return [option["value"] for option in reply.selects[0]["options"]]


async def test_the_part_struck_is_picked_from_a_menu_or_typed_with_the_rule(club):
    await begin(club, "medieval", "galley", "cog")
    reply = await resolve(club, "rocks", target="B1", dice="3")
    assert offered(reply) == ["B1 bow", "B1 stern", "B1 port", "B1 starboard"]
    assert "another player's" in (await club.cat.select(reply, ["B1 bow"])).content
    await asyncio.gather(*(club.ann.select(reply, ["B1 port"]) for _ in range(2)))
    await resolve(club, "rocks starboard", target="B1", dice="2")
    assert "port 7/10, starboard 8/10" in await sheet(club)
    assert "🎲" in (await resolve(club, "bows 3", target="B1")).content


async def test_a_lone_critical_asks_for_its_location(club):
    await begin(club, "manowar", "wargalley", "greatship")
    reply = await resolve(club, "crit", target="B1", dice="4 5")
    await club.ann.select(reply, ["B1 gun-deck"])
    assert "gun deck" in reply.content and "catches fire" in reply.content


async def test_a_fight_asks_who_attacks_and_marks_her_too(club):
    await begin(club, "ancient", "2x trireme", "trireme")
    await resolve(club, "grapple", target="B1", actor="A2", dice="6")
    reply = await resolve(club, "melee attacker crew 10", target="B1", dice="1 2")
    assert offered(reply) == ["A2", "A1"]
    await club.ann.select(reply, ["A2"])
    assert await crews(club) == [20, 20 - (2 + 2), 20 - (1 + 1)]


async def test_with_a_target_only_the_sheets_own_rules_are_meant(club):
    await begin(club, "medieval", "galley", "cog")
    assert "“twice” fits no input" in (await resolve(club, "ram twice", target="B1 bow")).content


@pytest.mark.parametrize(
    ("system", "typed", "dice", "told"),
    [
        ("vehicle", "side", "5", "immobilised"),
        ("vehicle", "hit flank", "3", "A weapon is destroyed"),
        ("viking", "melee 4", "4 6", "1 wound"),
        ("gladiator", "wound", "6 5", "forfeits"),
        ("ironclad", "boiler", "5", "1 fire, no steam"),
        ("warship", "magazine", "5 5", "sunk"),
    ],
)
async def test_a_system_needs_only_a_plain_word(club, system, typed, dice, told):
    await begin(club, system, "One", "Two")
    assert told in (await resolve(club, typed, target="Two", dice=dice)).content


async def test_a_card_from_the_table_is_never_taken_for_a_die(club):
    await begin(club, "warship", "Hood", "Bismarck")
    assert "card=10" in (await resolve(club, "card", target="Hood", dice="10")).content
    reply = await resolve(club, "card", target="Hood", dice="ask")
    await club.ann.select(reply, ["10"])
    await club.ann.click(reply, "Roll")
    assert "hull 20" in reply.content


async def test_a_shell_that_did_go_through_is_marked_by_a_button(club):
    await begin(club, "predreadnought", "Mikasa", "Suvorov")
    kept_out = await resolve(club, "hit turret", target="B1")
    assert "1 turret," in (await club.bob.click(kept_out, "It penetrated")).content
    assert (await club.bob.click(kept_out, "It was high explosive")).ephemeral


async def test_a_rear_support_is_lost_with_its_front_rank(club):
    await begin(club, "trierarch", "leviathans", "boats; 5x boarders; 2x rammers")
    await resolve(club, "combat defender support rammers", target="B7", dice="6 1")
    assert (await sheet(club)).count("destroyed") == 2
    beaten = await resolve(club, "combat defender support boarders", target="B1", dice="6 1")
    assert "Only its players" in (await club.cat.select(beaten, ["0"])).content
    lost = await club.bob.select(beaten, ["1"])
    assert "B3" in lost.content and "Undo" in lost.buttons
    assert "marked already" in (await club.ann.select(beaten, ["0"])).content
    assert (await sheet(club)).count("destroyed") == 4


async def test_an_empty_ship_is_taken_retaken_and_crewed_again(club):
    await begin(club, "manowar", "greatship", "wargalley; wolfship")
    await club.ann.command(club.channel, "sheet correct", ship="B1", changes="crew=1")
    won = await resolve(club, "boarding", target="B1", dice="6 1")
    taken = await club.ann.click(won, "Take her as a prize")
    assert "taken" in taken.content and "crew 4/5" in taken.content
    await club.bob.click(taken, "Undo")
    empty = await resolve(club, "boarding", target="B1")
    assert "No dice are needed" in empty.content
    await club.ann.click(empty, "Take her as a prize")
    back = await resolve(club, "boarding", target="B1", dice="6 1")
    await club.bob.click(back, "Re-crew her")
    assert await crews(club) == [4, 1, 2]


async def test_a_prize_is_refused_once_the_fight_is_undone(club):
    await begin(club, "manowar", "greatship", "wargalley")
    await club.ann.command(club.channel, "sheet correct", ship="B1", changes="crew=1")
    won = await resolve(club, "boarding", target="B1", dice="6 1")
    await club.bob.click(won, "Undo")
    assert "has changed" in (await club.ann.click(won, "Take her as a prize")).content
    assert await crews(club) == [5, 1]


async def test_anyone_may_ask_the_odds_against_a_ship_and_only_a_player_may_roll_them(club):
    await begin(club, "ancient", "quinquereme", "trireme")
    reply = await odds(club.cat, club, "ram", target="B1", actor="A1")
    assert "(1/2) The target sinks." in reply.content
    assert "Only its players" in (await club.cat.click(reply, "Roll it")).content
    assert "📋 B1" in (await club.ann.click(reply, "Roll it")).content
    hidden = await odds(club.ann, club, "dolphin", target="A1", private=True)
    assert hidden.ephemeral and "Roll it" not in hidden.buttons
    assert "no target" in (await odds(club.ann, club, "2d6", target="A1")).content


async def test_a_bare_combat_waits_for_what_only_the_table_shows(club):
    await begin(club, "trierarch", "2x rammers", "2x boarders")
    reply = await resolve(club, "combat", target="B2", actor="A2", dice="ask")
    assert "🎲" not in reply.content and "charged" in offered(reply)
    assert "🎲" in (await resolve(club, "combat charged", target="B2", actor="A2")).content


async def test_a_long_volley_has_a_line_for_its_locations_and_one_for_each_save(club):
    await begin(club, "manowar", "greatship", "greatship")
    reply = await resolve(club, "cannon 4 5 low", target="B1", dice="5 5 5 5 6 6 6 1")
    assert "🎲 Location: 5, 5, 5, 5\n" in reply.content and reply.content.count("save: ") == 4
    assert reply.content.endswith("The sheet is marked for you.")


async def test_a_lone_critical_on_a_steamer_uses_the_ironclad_table_if_that_was_chosen(club):
    options = {"game": "manowar", "ships": "monitor", "options": "criticals=ironclad"}
    await club.ann.command(club.channel, "sheet new", **options)
    reply = await resolve(club, "critical", target="A1", dice="4")
    await club.ann.select(reply, offered(reply)[:1])
    assert "steering is jammed" in reply.content
