"""A clock that a test moves by hand."""

from datetime import UTC, datetime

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
