"""`/roll` and `/odds`, through Discord."""

import io
import re

import pytest
from PIL import Image

from bot.store.tables import saved_rolls
from tests.bot.harness import query


def total(reply):
    return int(re.search(r"^## (\d+)", reply.content, re.MULTILINE)[1])


async def test_a_roll_is_public_and_shows_every_die_and_how_it_was_read(club):
    reply = await club.ann.command(club.channel, "roll", dice="10d6 4+ # archers")
    top, _, dice, reading = reply.content.split("\n")
    faces = dice.removeprefix("d6: ").split()
    assert not reply.ephemeral and top.endswith("`10d6 4+` · archers") and len(faces) == 10
    assert [face.startswith("**") for face in faces] == [int(f.strip("*")) >= 4 for f in faces]
    assert total(reply) == sum(face.startswith("**") for face in faces)
    assert reading == "-# Roll 10d6, counting hits on 4 or more."


async def test_anyone_may_roll_again_and_the_first_roll_stands(club):
    first = await club.ann.command(club.channel, "roll", dice="20d20")
    before = first.content
    second = await club.bob.click(first, "Again")
    assert first.content == before and len(club.channel.messages) == 2
    assert f"<@{club.bob.id}> rolls `20d20`" in second.content


async def test_a_private_roll_stays_private_through_its_buttons(club):
    reply = await club.ann.command(club.channel, "roll", dice="2d6", private=True)
    again = await club.ann.click(reply, "Again")
    odds = await club.ann.click(again, "Odds")
    rolled = await club.ann.click(odds, "Roll it")
    assert all(each.ephemeral for each in (reply, again, odds, rolled))
    assert "11 outcomes from 2 to 12" in odds.content and 2 <= total(rolled) <= 12


async def test_a_label_shows_as_typed_and_pings_nobody(club):
    reply = await club.ann.command(club.channel, "roll", dice="d6 # @everyone ||x|| <@&1>")
    assert r"\@everyone \|\|x\|\| \<\@&1\>" in reply.content and not reply.pings


async def test_20_sets_of_500d100_are_summed_up_and_every_die_is_in_a_file(club):
    reply = await club.ann.command(club.channel, "roll", dice="20x 500d100")
    totals = [int(n) for n in re.findall(r"Set \d+: \*\*(\d+)", reply.content)]
    sets = re.findall(r"d100: ([\d ]+)", reply.files["dice.txt"].decode())
    assert not reply.embeds and len(totals) == 20 and sum(totals) == total(reply)
    assert [(len(each.split()), sum(map(int, each.split()))) for each in sets] == [
        (500, each) for each in totals
    ]


async def test_the_wordiest_rolls_still_fit(club):
    for dice in ("50x 40d20 4+ save 9+ damage d6", "+".join(["d6r1"] * 40) + " # " + "*" * 100):
        for command, option in (("roll", "dice"), ("odds", "what")):
            reply = await club.ann.command(club.channel, command, **{option: dice})
            assert not reply.ephemeral and reply.buttons


@pytest.mark.parametrize(("dice", "reason"), [("10d6>4", "4 or more"), ("9" * 5000, "too long")])
async def test_a_refusal_is_private_and_hands_the_text_back(club, dice, reason):
    reply = await club.ann.command(club.channel, "roll", dice=dice)
    assert reply.ephemeral and reason in reply.content and not club.channel.messages
    assert dice in reply.content or [dice.encode()] == list(reply.files.values())


async def test_the_help_states_the_limits_and_its_examples_all_roll(club):
    reply = await club.ann.command(club.channel, "roll")
    assert reply.ephemeral and "1,000 dice at once" in reply.content
    for example in re.findall(r"`([^`]+)`", reply.content):
        assert not (await club.ann.command(club.channel, "roll", dice=example)).ephemeral


async def test_all_three_work_in_a_dm_and_for_a_user_who_installed_the_app(club):
    guild = club.server.foreign_guild()
    for member, channel in ((club.ann, club.ann.dm), (guild.member("Dan"), guild.channel())):
        rolled = await member.command(channel, "roll", dice="d1+1")
        assert total(await member.click(rolled, "Again")) == 2
        assert (
            "sinks"
            in (await member.command(channel, "resolve", procedure="dolphin", dice="3")).text
        )
        assert "(2/3)" in (await member.command(channel, "odds", what="dolphin")).text


async def test_odds_come_as_a_table_and_a_chart_with_bars_to_scale(club):
    reply = await club.ann.command(club.channel, "odds", what="2d2")
    assert "3  50.0%   75.0%  1/2" in reply.content
    assert "2 25.0%, 3 50.0%, 4 25.0%" in str(reply.alt_texts)
    chart = Image.open(io.BytesIO(reply.files["odds.png"])).convert("RGB")
    lengths = [
        sum(
            red > 200 and blue < 120
            for red, _, blue in (chart.getpixel((x, y)) for x in range(chart.width))
        )
        for y in range(chart.height - 170, chart.height - 40, 52)
    ]
    assert lengths[0] == lengths[2] == pytest.approx(lengths[1] / 2, abs=2) and lengths[1] > 600


async def test_odds_of_a_rule_ask_for_what_is_left_out(club):
    reply = await club.ann.command(club.channel, "odds", what="stone")
    await club.ann.select(reply, ["1"], menu=1)
    await club.ann.click(reply, "Show the odds")
    assert "yes: **50.0%** (1/2)" in reply.content and "sunk: **16.7%** (1/6)" in reply.content
    assert "odds.png" in reply.files
    assert "range 1\n🎲 To hit" in (await club.ann.click(reply, "Roll it")).content


async def test_only_a_players_latest_rolls_are_kept(club, tmp_path, monkeypatch):
    monkeypatch.setattr(saved_rolls, "MOST_ROLLS_KEPT", 2)
    bobs = await club.bob.command(club.channel, "roll", dice="d6")
    first, *_ = [await club.ann.command(club.channel, "roll", dice="d6") for _ in range(3)]
    assert query(tmp_path / "navarch.db", "SELECT count(*) FROM slips") == [(3,)]
    assert "too old" in (await club.ann.click(first, "Again")).content
    assert not (await club.bob.click(bobs, "Again")).ephemeral
    monkeypatch.setattr(saved_rolls, "DAYS_KEPT", 0)
    await club.cat.command(club.channel, "roll", dice="d6")
    assert query(tmp_path / "navarch.db", "SELECT count(*) FROM slips") == [(0,)]
