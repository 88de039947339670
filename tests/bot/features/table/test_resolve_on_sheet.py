"""`/resolve` with a target: the sheet gives the inputs and takes the result."""

import asyncio
import re

import pytest

from bot.features.table.sheet import saved_sheets
from rules.tabletop.finding import known


async def begin(club, game, ships, enemy):
    made = await club.ann.command(club.channel, "sheet new", game=game, ships=ships, enemy=enemy)
    assert not made.ephemeral, made.text
    await club.bob.click(made, "Join")


async def resolve(club, procedure, **options):
    return await club.ann.command(club.channel, "resolve", procedure=procedure, **options)


async def crews(club):
    shown = await club.ann.command(club.channel, "sheet show")
    return [int(crew) for crew in re.findall(r"crew (\d+)/", shown.text)]


async def throw(member, reply, faces):
    await member.submit((await member.click(reply, "Type them")).form, faces)


async def test_the_sheet_gives_the_inputs_and_takes_the_result_until_it_is_undone(club):
    await begin(club, "ancient", "quinquereme", 'trireme "Tanit"')
    offered = await club.ann.autocomplete(club.channel, "resolve", "target", "tan", procedure="ram")
    assert offered == [("B1 Tanit", "B1")]
    rammed = await resolve(club, "ram", target="tanit", actor="A1", dice="4")
    assert "4 +1 larger = 5" in rammed.content and "B1 Tanit: trireme, sunk" in rammed.content
    assert "out of the game" in (await club.ann.click(rammed, "Again")).content
    await club.bob.click(rammed, "Undo")
    assert await crews(club) == [50, 20]


async def test_each_press_of_again_is_applied_once_even_when_they_come_together(club, referee):
    await begin(club, "ancient", "bireme", "quinquereme")
    await club.ann.command(club.channel, "sheet correct", ship="B1", changes="crew=100")
    first = await resolve(club, "strike", target="B1", actor="A1")
    presses = [player.click(first, "Again") for player in (club.ann, club.bob, club.ann, club.bob)]
    replies = [first, *await asyncio.gather(*presses)]
    lost = [int(re.search(r"loses (\d+) crew", each.content)[1]) for each in replies]
    assert (await crews(club))[1] == 100 - sum(lost)
    async with referee.store.read() as transaction:
        row = await transaction.sheets.in_channel(club.channel.id)
        assert len(await transaction.sheets.history(row.id)) == 1 + 5


async def test_fight_on_is_applied_once_however_many_press_it(club):
    await begin(club, "ancient", "quinquereme", "quinquereme")
    replies = [await resolve(club, "melee", target="B1", actor="A1")]
    for _ in range(2):
        both = await asyncio.gather(
            *(p.click(replies[-1], "Fight on") for p in (club.ann, club.bob))
        )
        assert sorted(each.ephemeral for each in both) == [False, True]
        replies += [each for each in both if not each.ephemeral]
    told = r"attacker loses (\d+) crew and the defender (\d+)"
    losses = zip(
        *(map(int, re.search(told, each.content).groups()) for each in replies), strict=True
    )
    assert await crews(club) == [50 - sum(each) for each in losses]


async def test_fight_on_follows_the_sheet_and_marks_nothing_until_the_last_die(club):
    await begin(club, "ancient", "quinquereme", "quinquereme")
    first = await resolve(club, "melee", target="B1", actor="A1", dice="1 2")
    assert await crews(club) == [43, 44]
    await club.bob.command(club.channel, "sheet correct", ship="B1", changes="crew=20")
    assert "Only its players" in (await club.cat.click(first, "Fight on")).content
    second = await club.ann.click(first, "Fight on")
    await club.ann.click(second, "3")
    assert await crews(club) == [43, 20]
    assert "Only its players" in (await club.cat.click(second, "6")).content
    await asyncio.gather(club.bob.click(second, "1"), club.bob.click(second, "1"))
    assert await crews(club) == [43 - (1 + 2), 20 - (3 + 4)]


async def test_a_counter_boarding_changes_the_ships_roles(club):
    await begin(club, "manowar", "greatship", "wolfship")
    before = await crews(club)
    lost = await resolve(club, "boarding", target="B1", actor="A1", dice="1 6")
    back = await club.bob.click(lost, "Counter-board")
    assert "B1 → A1" in back.content
    await club.bob.click(back, "Roll")
    await throw(club.bob, back, "6 1")
    assert await crews(club) == [before[0] - 2, before[1]]
    alone = await resolve(club, "boarding attacker-crew=2", target="B1", dice="1 6")
    assert "B1 → A1" in (await club.bob.click(alone, "Counter-board")).content


async def test_what_the_player_typed_stands_against_the_sheet(club):
    await begin(club, "ancient", "trireme", "trireme")
    missed = await resolve(club, "ram", inputs="immobile", target="B1", actor="A1", dice="1")
    again = await club.ann.click(missed, "Again")
    await club.ann.click(again, "2")
    assert "Undo" not in missed.buttons and "2 +1 target immobile = 3" in again.content


async def test_it_asks_for_the_dice_that_the_damage_calls_for(club):
    await begin(club, "medieval", "longship", "cog")
    offered = await club.ann.autocomplete(
        club.channel, "resolve", "target", "B1", procedure="rocks"
    )
    assert "B1 stern" in dict(offered).values()
    dropped = await resolve(club, "rocks", target="B1 stern", dice="5")
    assert "**d6** for **rudder**" in dropped.content
    await club.bob.click(dropped, "4")
    assert "Undo" in dropped.buttons and "rudder" in dropped.content.split("📋")[-1]


async def test_a_failed_save_spends_no_button(club, monkeypatch):
    await begin(club, "ancient", "quinquereme", "quinquereme")
    first = await resolve(club, "melee", target="B1", actor="A1")
    before = await crews(club)
    with monkeypatch.context() as patched:
        patched.setattr(saved_sheets, "save", None)
        assert "Nothing was changed" in (await club.ann.click(first, "Fight on")).content
    assert await crews(club) == before
    assert not (await club.ann.click(first, "Fight on")).ephemeral


async def test_a_button_never_marks_a_later_sheet(club):
    assert "no damage sheet" in (await resolve(club, "dolphin", target="B1")).content
    await begin(club, "ancient", "trireme", "trireme")
    first = await resolve(club, "strike 5", target="B1")
    await club.ann.command(club.channel, "sheet close")
    await begin(club, "ancient", "trireme", "trireme")
    assert "closed" in (await club.ann.click(first, "Again")).content
    assert "cannot be private" in (await resolve(club, "dolphin", target="B1", private=True)).text
    assert "needs a target" in (await resolve(club, "dolphin", actor="B1")).text
    assert await crews(club) == [20, 20]


@pytest.mark.parametrize(
    "system",
    ["viking", "gladiator", "aircraft", "vehicle", "warship", "ironclad", "predreadnought"],
)
async def test_each_critical_system_marks_its_own_sheet(club, system):
    await begin(club, system, "One", "Two")
    reply = await resolve(club, f"criticals.{system}", target="Two", actor="One")
    if "Roll" in reply.buttons:
        await club.ann.select(reply, [reply.selects[0]["options"][0]["value"]])
        await club.ann.click(reply, "Roll")
    assert known()[f"criticals.{system}"].title in reply.content.replace("\\", "")
    assert "📋 B1 Two: " in reply.content


async def test_six_batteries_from_one_gun_are_asked_about(club):
    await begin(club, "manowar", "wargalley", "greatship")
    asked = await resolve(club, "cannon 6 3", target="B1", actor="A1", dice="4 1")
    assert "the sheet says 1" in asked.content and "Undo" not in asked.buttons
    await club.ann.select(asked, ["6"], menu=1)
    await club.ann.click(asked, "Roll")
    assert "batteries 1, range 6" in asked.content and "foremast damaged" in asked.content
