"""`/battle new` by touch, in a thread, and with seats kept by an umpire."""

import asyncio

from bot.referee.asker import Asker
from tests.bot.harness import query

GAME, SCENARIO, OPPONENT, PACE = range(4)


async def test_a_battle_is_set_up_by_touch(postal):
    ann, bob = postal.ann, postal.bob
    panel = await postal.club.ask(ann, "battle new")
    assert "· ancient" in panel.text and "48 hours" in panel.text and panel.files
    await ann.select(panel, "medieval", menu=GAME)
    await ann.select(panel, "sluys", menu=SCENARIO)
    await ann.select(panel, "3 days", menu=PACE)
    assert "Map of Sluys" in str(panel.alt_texts) and not postal.club.channel.messages
    await ann.click(panel, next(label for label in panel.buttons if label.startswith("Play ")))
    await ann.select(panel, "invite", menu=OPPONENT)
    robot = await ann.select_people(panel, postal.guild.member("Robot", bot=True))
    assert "A bot cannot" in robot.text
    assert "yourself" in (await ann.select_people(panel, ann)).text
    await ann.select_people(panel, bob)
    assert f"(A)**: {bob.mention}" in panel.text and "(B)**: you" in panel.text
    await postal.press(ann, panel, "Open the battle")
    assert "is open" in panel.text and not (panel.buttons or panel.selects or panel.files)
    battle = await postal.look()
    assert (battle.game.kind, battle.game.name) == ("medieval", "Sluys")
    assert [(s.user_id, s.kept_for) for s in battle.seats] == [(None, bob.id), (ann.id, None)]
    assert "3 days" in postal.last.text


async def test_what_was_typed_without_a_game_is_kept(postal, tmp_path):
    ann = postal.ann
    panel = await postal.club.ask(ann, "battle new", scenario="Chios", name="*Ours*", deadline="5h")
    assert "· trierarch" in panel.text and "5 hours" in panel.text
    await ann.select(panel, "hard", menu=OPPONENT)
    await asyncio.gather(*(ann.click(panel, "Open the battle") for _ in range(2)))
    await postal.quiet()
    battle = await postal.look()
    assert (battle.game.name, battle.game.status) == ("*Ours*", "running")
    assert battle.seats[1].computer and battle.seats[1].level == "hard"
    assert "is open" in panel.text
    assert not query(tmp_path / "navarch.db", "SELECT * FROM proposals")


async def test_a_busy_channel_offers_a_thread(postal):
    channel, cat = postal.club.channel, postal.cat
    await postal.begin()
    assert "Create Public Threads" in await postal.says(cat, "battle new")
    channel.permissions.create_public_threads = True
    given = {"ruleset": "ancient", "points": 400, "name": "Second", "invite": postal.bob}
    offer = await postal.club.ask(cat, "battle new", **given)
    postal.guild.most_threads = 0
    assert "as many active threads" in (await postal.press(cat, offer, "Open it in a thread")).text
    assert not postal.told("in a thread")
    postal.guild.most_threads = 9
    await postal.press(cat, offer, "Open it in a thread")
    (thread,) = channel.threads
    assert thread.name == "Second" and f"<#{thread.id}>" in offer.text
    there = await postal.referee.look(Asker(postal.guild.id, thread.id, 0))
    assert there.game.summary.points == 400 and there.seats[1].kept_for == postal.bob.id
    assert "Start now" in thread.messages[0].buttons
    assert f"in <#{channel.id}> can start one" in (await cat.command(thread, "battle new")).text

    panel = await postal.club.ask(cat, "battle new")
    await cat.click(panel, "Open the battle")
    await postal.press(cat, panel, "Open it in a thread")
    assert len(channel.threads) == 2 and channel.threads[1].messages


async def test_no_thread_is_started_for_a_battle_that_is_refused(postal, monkeypatch):
    postal.club.channel.permissions.create_public_threads = True
    await postal.says(postal.ann, "battle new", ruleset="ancient")
    offer = await postal.club.ask(postal.ann, "battle new", ruleset="ancient")
    monkeypatch.setattr("bot.referee.seating.new_game.MOST_MADE", 1)
    assert "is the most" in (await postal.press(postal.ann, offer, "Open it in a thread")).text
    assert not postal.club.channel.threads


async def test_an_umpire_keeps_both_seats(postal):
    ann, bob, cat = postal.ann, postal.bob, postal.cat

    def new(a, b, **more):
        return postal.says(cat, "battle new", ruleset="ancient", invite=b, **{"invite-a": a} | more)

    assert "two different" in await new(ann, ann)
    assert "yourself" in await new(cat, ann)
    assert "Only an umpire" in await new(ann, bob, side="A")
    assert "You are umpire" in await new(ann, bob)
    assert {*postal.last.pings} == {ann.id, bob.id}
    assert "kept for" in await postal.says(postal.guild.member("Dan"), "battle join")
    assert "(B)" in await postal.says(bob, "battle join")
    assert "(A)" in await postal.says(ann, "battle join")

    postal.club.channel = postal.guild.channel()
    panel = await postal.club.ask(cat, "battle new")
    await cat.select(panel, "umpire", menu=OPPONENT)
    await cat.select_people(panel, bob, ann)
    await postal.press(cat, panel, "Open the battle")
    assert [seat.kept_for for seat in (await postal.look()).seats] == [bob.id, ann.id]
