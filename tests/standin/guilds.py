"""Servers."""

from .channels import INVITE_PERMISSIONS, Channel
from .members import Member
from .snowflakes import snowflake, timestamp


class Guild:
    has_bot = True
    available = True
    uploads_limited = False
    most_threads = 1000

    def __init__(self, server, name):
        self.server = server
        self.id = snowflake()
        self.name = name
        self.owner_id = snowflake()
        self.channels = []

    def channel(self, name=None, kind="text"):
        channel = Channel(self, name or f"channel-{len(self.channels) + 1}", kind)
        self.channels.append(channel)
        self.announce("CHANNEL_CREATE", channel.payload())
        return channel

    def member(self, name, *, manager=False, bot=False):
        return Member(self, name, manager=manager, bot=bot)

    def remove_bot(self):
        self.server.guilds.remove(self)
        for channel in self.channels:
            channel.permissions.value = 0
        self.announce("GUILD_DELETE", {"id": str(self.id)})

    def go_down(self):
        """An outage of this server alone."""
        self.available = False
        self.announce("GUILD_DELETE", {"id": str(self.id), "unavailable": True})

    def come_back(self):
        self.available = True
        self.announce("GUILD_CREATE", self.payload() | {"unavailable": False})

    @property
    def active_threads(self):
        return [t for c in self.channels for t in c.threads if not (t.archived or t.deleted)]

    def announce(self, event, data):
        if self.has_bot:
            self.server.gateway.dispatch(self, event, data)

    def payload(self):
        channels = [channel for channel in self.channels if not channel.deleted]
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(INVITE_PERMISSIONS)}
        me = {
            "user": self.server.bot.user_payload(),
            "roles": [],
            "flags": 0,
            "joined_at": timestamp(self.id),
        }
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(self.owner_id),
            "preferred_locale": "en-US",
            "member_count": 1,
            "roles": [everyone],
            "members": [me],
            "channels": [channel.payload() for channel in channels],
            "threads": [t.payload() for t in self.active_threads if t.in_sight],
        }
