"""A club with a league in its channel."""

import pytest

from tests.bot.campaigning import AtWar


@pytest.fixture
def cup(no_charts, hourglass, club, referee):
    return Cup(club, referee)


class Cup(AtWar):
    def __init__(self, club, referee):
        super().__init__(club, referee)
        self.dan, self.eve, self.fay = (self.guild.member(n) for n in ("Dan", "Eve", "Fay"))
        self.members = [self.ann, self.bob, self.cat, self.dan, self.eve, self.fay]

    async def found(self, count, start=True, **options):
        await self.says(self.ann, "league new", ruleset="ancient", name="Spring Cup", **options)
        for member in self.members[1:count]:
            await self.says(member, "league join")
        if start:
            await self.says(self.ann, "league start")

    async def battles(self):
        """Each open battle's thread, and its players on sides A and B."""
        league, server = await self.look(), self.club.server
        async with self.referee.store.read() as transaction:
            fixtures = await transaction.fixtures.open_in(league.game.id)
        return [
            (
                server.channels[each.thread_id],
                *(server.members[league.team(side)[0].user_id] for side in each.factions),
            )
            for each in fixtures
        ]

    async def on_table(self, thread, one, other):
        await self.within(thread, one, "league table")
        await self.press(other, thread.messages[-1], "Agree")

    async def agree_a_draw(self, thread, one, other):
        await self.within(thread, one, "battle draw")
        await self.press(other, thread.messages[-1], "Agree")

    async def outwait(self, thread, member):
        """The opponent misses two deadlines."""
        for _ in range(2):
            await self.within(thread, member, "orders", text="all hold", ready=True)
            await self.wait(24)

    async def league(self):
        return self.referee.position(await self.look()).state()

    @property
    def pictures(self):
        return [name for message in self.channel.messages for name in message.files]
