"""A club at war: Ann, Bob and Cat hold A, B and C in the Sundered Isles."""

import asyncio
from random import Random
from types import SimpleNamespace

import pytest

from bot.posts.post import File
from bot.referee.asker import Asker
from tests.bot.timing import Postal

# Ann meets Bob at Saltgate and Cat at Ironquay, in the first season.
TWO_BATTLES = ("A1 split 3 to Ironquay, sail Saltgate", "B1 sail Saltgate", "C1 sail Ironquay")
ONE_BATTLE = ("A1 sail Crown Isle", "B1 sail Crown Isle", "C1 sail Old Mole")


@pytest.fixture
def seeded(monkeypatch):
    random = Random(1)
    secrets = SimpleNamespace(token_hex=lambda size: random.randbytes(size).hex())
    monkeypatch.setattr("bot.referee.seating.new_game.secrets", secrets)


@pytest.fixture
def no_charts(seeded, no_maps, monkeypatch):
    monkeypatch.setattr(
        "bot.features.campaigns.seen_campaign.draw_campaign", lambda *given: b"a chart"
    )
    monkeypatch.setattr(
        "bot.features.battles.presenter._preview",
        lambda *given: ([], File("map.png", b"a map"), False),
    )


@pytest.fixture
def war(no_charts, hourglass, club, referee):
    return AtWar(club, referee)


class AtWar(Postal):
    def __init__(self, club, referee):
        super().__init__(club, referee)
        self.channel = club.channel
        self.channel.permissions.create_public_threads = True

    async def declare(self, players=3, **options):
        options = {"ruleset": "ancient", "chart": "sundered-isles"} | options
        await self.says(self.ann, "campaign new", **options)
        for member in (self.bob, self.cat)[: players - 1]:
            await self.says(member, "campaign join")
        if players < options.get("factions", 3) * options.get("seats", 1):
            await self.says(self.ann, "campaign start")
        return self.last

    async def season(self, *orders):
        for member, text in zip((self.ann, self.bob, self.cat), orders, strict=False):
            assert "❌" not in await self.says(member, "campaign orders", text=text, ready=True)

    async def within(self, thread, member, command, /, **options):
        reply = await member.command(thread, command, **options)
        await self.quiet()
        return reply

    async def hand_over(self, thread, *members):
        for member in members:
            await self.press(
                member, await self.within(thread, member, "campaign auto"), "Hand them over"
            )

    async def concede(self, thread, member):
        await self.press(member, await self.within(thread, member, "battle concede"), "Concede")

    async def wait(self, hours):
        await super().wait(hours)
        for chore in self.referee.chores:
            await chore()
        await self.quiet()

    async def quiet(self):
        # A sheet is drawn after its command has been answered.
        if answering := list(getattr(self.club.server, "answering", ())):
            await asyncio.wait(answering, timeout=10)
        await super().quiet()

    async def war(self):
        return self.referee.position(await self.look()).state()

    async def battle(self, thread):
        return await self.referee.look(Asker(self.guild.id, thread.id, 0))
