"""Players, a channel and a running bot, for tests that go through Discord."""

import asyncio
import os
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

from bot.client import Navarch
from bot.gateway.throttle import Pace, Throttle
from bot.workers.pool import Threads as Threads

CHECKOUT = Path(__file__).parents[2]
POSTS = r"/channels/\d+/messages$"


async def settled(referee):
    while referee.busy:  # noqa: ASYNC110
        await asyncio.sleep(0.002)


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


def processes(pid):
    files = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(each) for file in files for each in file.read_text().split()]
    return [pid, *(each for child in children for each in processes(child))]


@asynccontextmanager
async def running_bot(server, referee, **options):
    async with Navarch(referee, **options) as client:
        # Tests type faster than people.
        client.throttle = Throttle(Pace(1e6, 1), Pace(1e6, 1))
        server.answering, server.delivering = client.answering, client.outbox._busy
        task = asyncio.create_task(client.start(server.token))
        await server.connected()
        yield client
    await task


class FirstStart:
    """What one bot's upload of its commands left behind, so that the next has none to make."""

    def __init__(self):
        self.commands, self.meta = [], {}

    async def note(self, server, store):
        if not (self.commands or server.portal):
            self.commands = server.commands
            async with store.read() as transaction:
                for key in ("commands", "command ids"):
                    self.meta[key] = await transaction.meta.get(key)

    async def hand_on(self, server, store):
        if self.commands:
            server.commands, server.syncs = self.commands, 1
            async with store.write() as transaction:
                for key, value in self.meta.items():
                    await transaction.meta.set(key, value)


class Child:
    """The real command, as a process of its own that talks to the stand-in."""

    def __init__(self, server, folder, module="tests.standin.child"):
        self.server, self.folder, self.module = server, folder, module
        self.database = folder / "child.db"
        self.process = None

    def environment(self, settings):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("NAVARCH")}
        given = {"DISCORD_TOKEN": self.server.token, "NAVARCH_DB": str(self.database)}
        return inherited | given | {"PYTHONPATH": str(CHECKOUT)} | settings

    async def spawn(self, *arguments, program=None, **settings):
        with (self.folder / "output").open("ab") as output:
            self.process = await asyncio.create_subprocess_exec(
                *(program or (sys.executable, "-m", self.module, self.server.url)),
                *arguments,
                env=self.environment(settings),
                cwd=self.folder,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        return self.process

    async def start(self, **settings):
        await self.spawn("run", **{"NAVARCH_WORKERS": "2"} | settings)
        await self.server.connected()

    async def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.wait()

    @property
    def output(self):
        return (self.folder / "output").read_text()


class Club:
    def __init__(self, server):
        self.server = server
        guild = server.guild()
        self.channel = guild.channel()
        self.ann, self.bob, self.cat = (guild.member(name) for name in ("Ann", "Bob", "Cat"))

    async def ask(self, member, command, /, **options):
        reply = await member.command(self.channel, command, **options)
        assert reply.ephemeral
        return reply

    async def begin(self, **options):
        """Ann takes side A, and Bob side B unless the computer does."""
        await self.ask(self.ann, "battle new", ruleset="ancient", **options)
        if options.get("opponent") != "computer":
            await self.ask(self.bob, "battle join")
        return await self.post(0)

    async def sheet(self, saying="", replacing=None):
        """The channel's one damage sheet, once it says this."""
        await self.server.until(lambda: not replacing or replacing.deleted)

        def sheets():
            return [m for m in self.channel.messages if "-# Kept by" in m.text]

        await self.server.until(lambda: len(sheets()) == 1 and saying in sheets()[0].text)
        return sheets()[0]

    def posts(self, turn):
        return [m for m in self.channel.messages if self._is_post(m, turn)]

    async def post(self, turn):
        """The post that tells of a turn, or with 0 the one that opens the battle."""
        return await self.channel.next_message(lambda m: self._is_post(m, turn))

    @staticmethod
    def _is_post(message, turn):
        heading = message.content.split("\n")[0]
        return heading.endswith(f"· turn {turn}**" if turn else "· the fleets are in sight**")

    async def play(self, turn, a="all hold", b="all hold"):
        await self.ask(self.ann, "orders", text=a, ready=True)
        await self.ask(self.bob, "orders", text=b, ready=True)
        return await self.post(turn)
