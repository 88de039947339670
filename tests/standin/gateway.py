"""The websocket: hello, identify, heartbeats, events and resuming."""

import asyncio
import json
import secrets
from contextlib import suppress

import discord
from aiohttp import WSMsgType, web

from .loopback import gateway_url

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
ENDS_SESSION = {1000, 1001, 4004, 4007, 4009, 4010, 4011, 4012, 4013, 4014}
PRIVILEGED = discord.Intents(members=True, presences=True, message_content=True).value


class Connection:
    """One socket. Frames go through a queue, so that synchronous code can send them in order."""

    def __init__(self, socket):
        self.socket = socket
        self.pongs = set()
        self.open = True
        self._outgoing = asyncio.Queue()

    def send(self, frame):
        self._outgoing.put_nowait(lambda: self.socket.send_str(frame))

    def send_op(self, op, data=None):
        self.send(json.dumps({"op": op, "d": data, "s": None, "t": None}))

    def ping(self):
        mark = secrets.token_bytes(8)
        self._outgoing.put_nowait(lambda: self.socket.ping(mark))
        return mark

    def close(self, code):
        self.open = False
        self._outgoing.put_nowait(lambda: self.socket.close(code=code))

    async def write(self):
        with suppress(ConnectionError):
            while True:
                await (await self._outgoing.get())()


class Session:
    """Outlives its connection, and keeps its events for a client that resumes."""

    def __init__(self, connection):
        self.id = secrets.token_hex(16)
        self.connection = connection
        self.events = []

    def dispatch(self, event, data):
        frame = json.dumps({"op": DISPATCH, "t": event, "s": len(self.events) + 1, "d": data})
        self.events.append(frame)
        if self.connection.open:
            self.connection.send(frame)


class Gateway:
    def __init__(self, server):
        self.server = server
        self._sessions = {}
        self._shard_count = 1
        self._connections = {}
        # What becomes of the next sockets: an HTTP status, or "closed" before the greeting.
        self.mishaps = []

    def dispatch(self, guild, event, data):
        if session := self._sessions.get(self._shard_of(guild)):
            session.dispatch(event, data)

    def close(self, code):
        for connection in self._connections:
            self._close(connection, code)

    def abort(self):
        for transport in self._connections.values():
            transport.abort()

    async def round_trip(self):
        """Whether every shard is alive and has read all that was sent to it.

        It takes a ping, since the socket of a client that was just killed can still look open.
        """
        sessions = [self._sessions.get(shard) for shard in range(self._shard_count)]
        if not all(session and session.connection.open for session in sessions):
            return False
        marks = {session.connection: session.connection.ping() for session in sessions}
        await self.server.until(
            lambda: all(mark in c.pongs or not c.open for c, mark in marks.items()),
            "the bot to answer a ping",
        )
        return all(connection.open for connection in marks)

    async def handle(self, request):
        mishap = self.mishaps.pop(0) if self.mishaps else None
        if isinstance(mishap, int):
            return web.Response(status=mishap)
        socket = web.WebSocketResponse(autoping=False)
        transport = request.transport
        await socket.prepare(request)
        if mishap:
            await socket.close(code=1001)
            return socket
        connection = Connection(socket)
        self._connections[connection] = transport
        writer = asyncio.create_task(connection.write())
        connection.send_op(HELLO, {"heartbeat_interval": 41250})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.PONG:
                    connection.pongs.add(bytes(frame.data))
                elif frame.type is WSMsgType.TEXT:
                    self._receive(connection, frame.json())
                self.server.wake()
            # A close begun here must finish its handshake, or the client never learns the code.
            if not connection.open:
                await self.server.until(transport.is_closing, "the gateway to close")
        finally:
            connection.open = False
            writer.cancel()
            del self._connections[connection]
            self.server.wake()
        return socket

    def _shard_of(self, guild):
        return (guild.id >> 22) % self._shard_count if guild else 0

    def _close(self, connection, code):
        connection.close(code)
        if code in ENDS_SESSION:
            self._sessions = {
                shard: session
                for shard, session in self._sessions.items()
                if session.connection is not connection
            }

    def _receive(self, connection, frame):
        if frame["op"] == HEARTBEAT:
            connection.send_op(HEARTBEAT_ACK)
        elif frame["op"] in (IDENTIFY, RESUME) and frame["d"]["token"] != self.server.token:
            self._close(connection, 4004)
        elif frame["op"] == IDENTIFY:
            self._identify(connection, frame["d"])
        elif frame["op"] == RESUME:
            self._resume(connection, frame["d"])

    def _identify(self, connection, data):
        server = self.server
        server.logins += 1
        if server.refuse_logins:
            self._close(connection, server.refuse_logins)
            return
        if data["intents"] & PRIVILEGED:
            server.violations.append("gateway: 4014 the bot asked for privileged intents")
            self._close(connection, 4014)
            return
        shard, self._shard_count = data.get("shard", (0, 1))
        session = self._sessions[shard] = Session(connection)
        guilds = [guild for guild in server.guilds if self._shard_of(guild) == shard]
        ready = {
            "v": 10,
            "user": server.bot.user_payload(),
            "application": {"id": str(server.application_id), "flags": 0},
            "session_id": session.id,
            "resume_gateway_url": str(gateway_url(server.url)),
            "shard": [shard, self._shard_count],
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            if guild.available:
                session.dispatch("GUILD_CREATE", guild.payload() | {"unavailable": False})

    def _resume(self, connection, data):
        session = next((s for s in self._sessions.values() if s.id == data["session_id"]), None)
        if session is None:
            connection.send_op(INVALID_SESSION, False)
            return
        self.server.resumes += 1
        session.connection = connection
        for frame in session.events[data["seq"] :]:
            connection.send(frame)
        session.dispatch("RESUMED", {})
