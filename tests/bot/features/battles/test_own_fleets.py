"""Battles between players' saved fleets, and deploying them."""

import asyncio
import re

import pytest

from rules.catalogue import rulesets
from tests.rules.pitches import fleet, raised


@pytest.fixture
def save(store):
    async def save(member, name, ships, game="ancient"):
        async with store.write() as transaction:
            return await transaction.fleets.add(member.id, fleet(game, ships, name))

    return save


async def new(club, **options):
    return await club.ask(club.ann, "battle new", **{"ruleset": "ancient"} | options)


async def lobby(club, saying):
    return await club.channel.next_message(lambda message: saying in message.content)


async def roster(club):
    return (await club.ask(club.cat, "roster")).text


async def test_each_side_brings_a_fleet_and_a_later_edit_does_not_touch_it(club, save, store):
    rome = await save(club.ann, "Rome", '2 quinqueremes with corvus "Victoria"')
    await save(club.bob, "Carthage", '4 triremes; bireme "Tanit"')
    await new(club, points=20, fleet="rome", chart="islands 7")
    post = await lobby(club, "20 points a side")
    assert "2 quinqueremes (20 points)" in post.content and "islands 7" in post.content
    drawn = post.files
    async with store.write() as transaction:
        await transaction.fleets.update(rome, fleet("ancient", "3 biremes", "Rome"))
    joined = await club.ask(club.bob, "battle join", fleet="Carthage")
    assert "**Carthage** (B): 4 triremes and 1 bireme (18 points)" in joined.text
    assert "2 quinqueremes (20 points)" in (await club.post(0)).content
    await lobby(club, "has begun")
    assert post.files.keys() == drawn.keys() and post.files != drawn
    assert "B5 at" in post.alt_texts["turn-00.png"] and "B6 at" not in post.alt_texts["turn-00.png"]
    assert "**A1 Victoria**: quinquereme" in await roster(club)
    assert "**B5 Tanit**: bireme" in await roster(club)
    await club.play(1, "Victoria attack Tanit", "Tanit ahead 3")


async def test_a_fleet_that_cannot_fight_is_refused_with_the_reason_and_takes_no_seat(club, save):
    await save(club.bob, "Big", "6 triremes")
    await save(club.bob, "Cogs", "cog", "medieval")
    await save(club.bob, "Odd", "quinquereme with dolphin")
    await new(club, points=20, options="dolphins=no")
    for name, why in {
        "Big": "4 points over the limit of 20",
        "Cogs": "for medieval, not ancient",
        "Odd": "needs the option “dolphins”",
        "Bgi": "You have no fleet called",
    }.items():
        assert why in (await club.ask(club.bob, "battle join", fleet=name)).text
    assert "Unless a fleet is brought" in (await club.ask(club.bob, "battle status")).text
    assert "The battle starts now" in (await club.ask(club.bob, "battle join")).text
    await club.post(0)
    assert "fleets are fixed" in (await club.ask(club.bob, "battle join", fleet="Odd")).text


async def test_what_does_not_go_together_is_refused(club, save):
    await save(club.ann, "Rome", "2 triremes")
    assert "has its own fleets and chart" in (await new(club, scenario="mylae", points=20)).text
    assert "An umpire has no side" in (await new(club, side="umpire", fleet="Rome")).text
    assert "Did you mean coast" in (await new(club, chart="caost")).text
    assert "the cheapest costs 2 points" in (await new(club, points=1)).text
    assert "room for 1 to 2 players" in (await new(club, fleet="Rome", seats=3)).text
    await new(club, side="umpire")
    assert "has its own fleets" in (await club.ask(club.ann, "battle join", fleet="Rome")).text


async def test_the_computer_matches_a_fleet_s_points(club, save):
    await save(club.ann, "Rome", "3 quinqueremes; trireme")
    await new(club, fleet="Rome", side="B", opponent="computer")
    post = (await club.post(0)).content
    theirs, ours = map(float, re.findall(r"\(([\d.]+) points\)", post))
    assert ours == 31 and 29 <= theirs <= 31 and "**Rome (B)**" in post


async def test_the_join_button_asks_which_fleet_and_leaving_takes_it_away(club, save):
    await save(club.bob, "Carthage", "3 triremes")
    await save(club.cat, "Utica", "3 biremes")
    await new(club, points=20, seats=2)
    post = await lobby(club, "20 points a side")
    asked = await club.bob.click(post, list(post.buttons)[1])
    assert "The limit is 20 points" in asked.text
    await club.bob.select(asked, ["1"])
    assert "You command **Carthage** (B)" in asked.text
    refused = await club.ask(club.cat, "battle join", side="B", fleet="Utica")
    assert "already has the fleet “Carthage”" in refused.text
    await save(club.bob, "Lone", "trireme")
    assert "1 ship is too few" in (await club.ask(club.bob, "battle join", fleet="Lone")).text
    await club.ask(club.bob, "battle leave")
    assert "3 triremes (12" not in (await club.ask(club.cat, "battle status")).text


async def test_two_fleets_brought_at_once_both_fight(club, save):
    await save(club.bob, "Carthage", "3 triremes")
    await save(club.cat, "Utica", "3 biremes")
    await new(club, points=20, side="umpire")
    await asyncio.gather(
        club.ask(club.bob, "battle join", side="A", fleet="Carthage"),
        club.ask(club.cat, "battle join", side="B", fleet="Utica"),
    )
    post = (await club.post(0)).content
    assert "3 triremes (12 points)" in post and "3 biremes (6 points)" in post


@pytest.mark.parametrize("game", rulesets())
async def test_a_deployment_is_secret_until_both_sides_have_made_theirs(club, save, game):
    await save(club.ann, "", raised(game).model_copy(update={"name": "Mine"}), game)
    await new(club, ruleset=game, fleet="Mine", options="deploy=players")
    await club.ask(club.bob, "battle join")
    assert "**Deploy your fleets.**" in (await club.post(0)).content
    assert "the deployment is open" in (await club.ask(club.bob, "battle status")).text
    before = (await club.ask(club.bob, "roster", ship="A1")).text
    saved = await club.ask(club.ann, "orders", text="A1 at 3,11 facing 45", ready=True)
    assert "Starts at 3,11, facing 45°" in saved.text and saved.files
    assert (await club.ask(club.bob, "roster", ship="A1")).text == before
    sample = re.search(r"`(B1 at .*?)`", (await club.ask(club.bob, "help")).text)[1]
    assert "❌" not in (await club.ask(club.bob, "orders", text=f"{sample}; B1 clear")).text
    assert "your ships start as shown" in (await club.ask(club.bob, "ready")).text
    post = await lobby(club, "the fleets are deployed")
    assert "**Turn 1 of 20 is open.**" in post.content
    assert "At 3,11, heading 045°" in (await club.ask(club.bob, "roster", ship="A1")).text


async def test_names_stay_text_in_every_post(club, save):
    names = ["@everyone", "**x** ||y||", "{B1} {dice}", "<@1> `z`", "[a](http://b.c)", "A2"]
    plain = fleet("ancient", "6 triremes", "@here **Rome**")
    await save(
        club.ann, "", plain.of(s.but(name=n) for s, n in zip(plain.ships, names, strict=True))
    )
    replies = [await new(club, fleet="@here **Rome**", opponent="computer", chart="open")]
    replies.append(await club.post(0))
    for turn in (1, 2):
        replies.append(await club.ask(club.ann, "orders", text="all attack B1", ready=True))
        replies.append(await club.post(turn))
    for code in ("A1", "A2", "A3", "A4", "A5"):
        replies.append(await club.ask(club.ann, "roster", ship=code))
    for command in ("roster", "battle report", "battle status", "battle map"):
        replies.append(await club.ask(club.ann, command))
    replies.append(await club.ask(club.ann, "measure", **{"from": "A1", "to": "A2"}))
    text = "\n".join(reply.content for reply in replies)
    assert not re.search(r"(?<!\\)(@everyone|@here|\*\*x|\|\|y|<@1>|`z|\[a)", text)
    assert "**A3 {B1} {dice}**" in text and "**A6 Ship A2**" in text and "\\@everyone" in text
