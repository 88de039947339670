"""The stand-in itself: its state, its life, and the controls that tests use."""

import asyncio
import inspect
import secrets
from time import monotonic

from aiohttp import web

from .faults import Fault, Gate
from .gateway import Gateway
from .guilds import Guild
from .limits import FILE_SIZE
from .rest import Rest
from .snowflakes import snowflake
from .spec import load_spec
from .users import User

_APPLICATION = snowflake()


class StandIn:
    """Discord on a loopback port. What it holds outlives any one client."""

    # Discord's numbers. A test changes one on its instance instead of waiting or flooding.
    ack_limit = 3.0
    token_life = 15 * 60.0
    rate_limit = 50
    ban_limit = 10_000
    shards = 1
    # By a server and by a user, as ticked on the application's Installation page.
    install_types = frozenset({0, 1})

    # Seconds that any wait lasts before it fails.
    timeout = 30.0
    # A close code with which to answer every gateway login.
    refuse_logins = None

    def __init__(self):
        self.url = None
        self.token = f"stand-in.{secrets.token_hex(8)}"
        self.bot = User("Navarch", bot=True)
        self.bot.id = _APPLICATION
        self.owner = User("Owner")
        self.application_id = self.bot.id
        # What the host has set in the Developer Portal, by the fields of the application.
        self.portal = {}
        self.commands = []
        self.channels = {}
        self.members = {}
        self.attachments = {}
        self.interactions = {}
        self.nonces = {}
        self.requests = []
        self.violations = []
        self.syncs = 0
        self.logins = 0
        self.resumes = 0
        self.gateway = Gateway(self)
        self.guilds = [Guild(self, "Harbour")]
        self._rest = Rest(self)
        self._waiters = set()

    async def __aenter__(self):
        load_spec()
        app = web.Application(client_max_size=12 * FILE_SIZE)
        app.router.add_get("/ws", self.gateway.handle)
        self._rest.add_routes(app.router)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, kind, error, traceback):
        for trap in self._rest.traps:
            if isinstance(trap, Gate):
                trap.drop()
        self.gateway.abort()
        await self._runner.cleanup()
        if self.violations:
            report = f"the bot broke Discord's rules{self.violation_report()}"
            if error is None:
                raise AssertionError(report)
            error.add_note(report)

    def guild(self, name=None):
        """The default guild; or, given a name, the guild so named, which is made if need be."""
        if name is None:
            return self.guilds[0]
        return next((g for g in self.guilds if g.name == name), None) or self.new_guild(name)

    def new_guild(self, name="Another harbour"):
        guild = Guild(self, name)
        self.guilds.append(guild)
        guild.announce("GUILD_CREATE", guild.payload())
        return guild

    def foreign_guild(self):
        """A server without the bot, whose members have only the commands that users can install."""
        guild = Guild(self, "Elsewhere")
        guild.has_bot = False
        return guild

    async def connected(self):
        """Wait for a living client that has its guilds, and for registered commands."""
        await self.until(self.gateway.round_trip, "the bot to connect")
        await self.until(lambda: self.commands, "the bot to register its commands")

    def close_gateway(self, code=4000):
        """Close every shard's socket. A client can resume after 4000, but not after 4009."""
        self.gateway.close(code)

    def fail(
        self,
        method,
        pattern,
        *,
        status=503,
        code=0,
        times=1,
        after_applying=False,
        reset=False,
        retry_after=0.01,
        everywhere=False,
    ):
        """Fail the next matching requests; with `times=None`, until the fault is cleared."""
        how = {"status": status, "code": code, "reset": reset, "retry_after": retry_after}
        fault = Fault(method, pattern, times, after_applying, everywhere=everywhere, **how)
        self._rest.traps.append(fault)
        return fault

    def hold(self, method, pattern, *, after_applying=False):
        gate = Gate(self, method, pattern, after_applying)
        self._rest.traps.append(gate)
        return gate

    def forget_nonces(self):
        self.nonces.clear()

    async def until(self, condition, what="a condition"):
        """Wait until the condition, plain or async, gives something true, and return that."""
        deadline = monotonic() + self.timeout
        while True:
            result = condition()
            if inspect.isawaitable(result):
                result = await result
            if result:
                return result
            if monotonic() > deadline:
                what = what() if callable(what) else what
                raise AssertionError(f"waited {self.timeout} s for {what}{self.violation_report()}")
            woken = asyncio.get_running_loop().create_future()
            self._waiters.add(woken)
            # It polls too, since the condition may concern something other than Discord.
            await asyncio.wait([woken], timeout=0.01)
            self._waiters.discard(woken)

    def wake(self):
        while self._waiters:
            self._waiters.pop().set_result(None)

    def violation_report(self):
        return "".join(f"\n  {violation}" for violation in self.violations)
