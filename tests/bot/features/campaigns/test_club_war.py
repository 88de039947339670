"""A whole Man O' War campaign on a club's own chart, with an alliance, a betrayal and a restart."""

import re

from bot.archive.export import read_export
from bot.archive.verify import verify
from bot.features.campaigns.presenter import with_campaigns
from bot.referee.referee import Referee
from rules.campaign.founding import races_in
from rules.catalogue import rulesets
from rules.house.theatres.reading import EXAMPLE
from tests.bot import campaigning
from tests.bot.campaigning import AtWar
from tests.bot.features.campaigns.test_politics import seats
from tests.bot.harness import Club, Threads, running_bot

seeded, no_charts = campaigning.seeded, campaigning.no_charts


async def test_two_allies_beat_a_third_and_fall_out(
    no_charts, hourglass, discord_, referee, monkeypatch
):
    monkeypatch.setattr("bot.features.house_rules.charts.draw_campaign", lambda *given: b"a chart")
    async with running_bot(discord_, referee):
        war = AtWar(Club(discord_), referee)
        ann, bob, cat, boss = war.ann, war.bob, war.cat, war.guild.member("Boss", manager=True)
        shown = await war.club.ask(boss, "house chart", file=("sea.txt", EXAMPLE.encode()))
        await war.press(boss, shown, "Save")
        new = {"ruleset": "manowar", "chart": "The Bitter Sea", "seasons": 3, "options": "limit=2"}
        await war.says(ann, "campaign new", race="Orc", faction_name="Da Boyz", **new)
        await war.says(bob, "campaign join", race="Dark Elf")
        await war.says(cat, "campaign join", race="Dwarf", faction_name="Barak Varr")
        book = referee.position(await war.look()).book()
        assert races_in(book) == {"A": "Orc", "B": "Dark Elf", "C": "Dwarf"}

        await war.season(
            "Please offer Barak Varr an alliance, and give them 1 gold; A1 sail North Sound",
            "B1 sail East Reach",
            "C1 sail West Reach",
        )
        assert not [each for each in war.channel.messages if "alliance" in each.content]
        assert "alliance" not in await war.says(bob, "campaign history", season=1)
        assert "offers you an alliance" in await war.says(cat, "campaign orders")

        await war.season("A1 sail Midholm", "B1 sail Midholm", "accept; C1 sail Midholm")
        assert war.told("**Da Boyz (A)** and **Barak Varr (C)** make an alliance")
        (thread,) = war.channel.threads
        assert await seats(war, thread) == [("Ann", "A", "A"), ("Cat", "A", "C"), ("Bob", "B", "B")]
        await war.within(thread, ann, "orders", text="all attack", ready=True)

    war.referee = again = with_campaigns(Referee(referee.store, Threads(), rulesets(), hourglass))
    async with running_bot(discord_, again):
        for member in (cat, bob):
            await war.within(thread, member, "orders", text="all attack", ready=True)
        battle = await war.battle(thread)
        ordered = set(re.findall(r"A\d+", battle.step.orders["A"]))
        assert ordered == {code for seat in battle.team("A") for code in seat.units}
        await war.concede(thread, bob)
        assert war.told("**Da Boyz (A)** and **Barak Varr (C)** beat")
        board = (await war.war()).board
        holder = board.owners["Midholm"]
        # Each ally has 2 for the battle, and the stronger has 3 for the port.
        assert board.laurels == {"A": 2, "B": 0, "C": 2} | {holder: 5}

        traitor = "C" if holder == "A" else "A"
        orders = {"A": "A1 hold", "B": "B1 hold", "C": "C1 hold", traitor: f"betray {holder}"}
        await war.season(*orders.values())
        assert war.told("without warning, and forfeits 2 laurels")
        second = war.channel.threads[1]
        assert await seats(war, second) in (
            [("Ann", "A", "A"), ("Cat", "B", "C")],
            [("Cat", "A", "C"), ("Ann", "B", "A")],
        )
        await war.concede(second, ann if holder == "A" else cat)
        board = (await war.war()).board
        # The traitor has 2 for the battle, and the leader's stake of 3. The port still pays 3.
        assert board.laurels == {holder: 5 - 3 + 3, traitor: 2 + 3, "B": 0}
        # The tie goes to the greater worth of ports.
        assert board.result.winner == holder and not board.pacts and war.told("wins the war")
        (export,) = (await war.club.ask(bob, "battle export")).files.values()
        assert verify(read_export(export), again.games).status == "sound"
