"""A clock that a test moves by hand."""

import asyncio
from datetime import UTC, datetime

from bot.referee.asker import Asker
from tests.bot.harness import settled

HOUR = 3600


class Hourglass:
    """It starts long ago, so that every command, timed by the real clock, is sent after it."""

    def __init__(self):
        self.now = datetime(2024, 1, 10, 12, tzinfo=UTC).timestamp()

    def __call__(self):
        return self.now

    async def run(self, referee, hours):
        """Let time pass with the bot up, stopping wherever a clock rings."""
        end = self.now + hours * HOUR
        while True:
            await settled(referee)
            async with referee.store.write() as transaction:
                clocks = [
                    await transaction.clocks.of(g) for g in await transaction.clocks.ringing(end)
                ]
                rings = [c.resume_at or c.remind_at or c.deadline for c in clocks]
                self.now = max(self.now, min([end, *rings]))
                await transaction.meta.set("heartbeat", repr(self.now))
            await referee.tick()
            if not rings:
                return await settled(referee)


class Postal:
    """A club whose time is the hourglass's."""

    def __init__(self, club, referee):
        self.club, self.referee, self.hourglass = club, referee, referee.clock
        self.ann, self.bob, self.cat = club.ann, club.bob, club.cat
        self.guild = club.channel.guild

    async def says(self, member, command, /, **options):
        reply = await self.club.ask(member, command, **options)
        await self.quiet()
        return reply.text

    async def press(self, member, message, label):
        reply = await member.click(message, label)
        await self.quiet()
        return reply

    async def begin(self, **options):
        post = await self.club.begin(**options)
        await self.quiet()
        return post

    async def umpired(self, ruleset="ancient", **options):
        """Cat runs it, Ann has side A and Bob side B."""
        await self.says(self.cat, "battle new", ruleset=ruleset, side="umpire", **options)
        await self.says(self.ann, "battle join", side="A")
        await self.says(self.bob, "battle join", side="B")
        return await self.club.post(0)

    async def play(self, a="all hold", b="all hold"):
        await self.says(self.ann, "orders", text=a, ready=True)
        await self.says(self.bob, "orders", text=b, ready=True)
        return self.last

    async def wait(self, hours):
        await self.hourglass.run(self.referee, hours)
        await self.quiet()

    async def quiet(self):
        """Until every step is made and every post that can be is delivered."""
        while not await self._is_quiet():  # noqa: ASYNC110
            await asyncio.sleep(0.002)

    async def _is_quiet(self):
        # A post can start a thread, which founds a game, which posts.
        def busy():
            return self.referee.busy or getattr(self.club.server, "delivering", None)

        if busy():
            return False
        async with self.referee.store.read() as transaction:
            waiting = await transaction.outbox.waiting_games()
        return all(at > self.hourglass.now for at in waiting.values()) and not busy()

    async def look(self):
        return await self.referee.look(Asker(self.guild.id, self.club.channel.id, 0))

    def told(self, words):
        return [message for message in self.club.channel.messages if words in message.content]

    @property
    def last(self):
        return self.club.channel.messages[-1]

    def in_hours(self, hours):
        return f"<t:{round(self.hourglass.now + hours * HOUR)}:R>"
