"""Text channels, threads and DMs, and what the bot may do in each."""

import discord

from .errors import Refusal, possible
from .snowflakes import snowflake, timestamp

INVITE_PERMISSIONS = 274878024704
VIEW_CHANNEL = discord.Permissions(view_channel=True).value
KINDS = {"text": 0, "voice": 2, "announcement": 5, "stage": 13, "forum": 15}


class Place:
    """Anywhere that holds messages."""

    guild = None
    archived = False
    locked = False
    send_permission = "send_messages"

    def __init__(self, server, name, id_=None):
        self.server = server
        self.name = name
        self.id = id_ or snowflake()
        self.deleted = False
        self.stored = {}
        server.channels[self.id] = self

    def __repr__(self):
        return f"#{self.name}"

    @property
    def messages(self):
        """The public messages, oldest first."""
        return [message for message in self.stored.values() if not message.ephemeral]

    async def next_message(self, matches=lambda message: True):
        """The oldest public message that matches, as soon as there is one."""
        return await self.server.until(
            lambda: next((m for m in self.messages if not m.loading and matches(m)), None),
            lambda: f"a matching message in {self}, which ends with {self.messages[-5:]}",
        )

    def require(self, *permissions):
        if self.permissions.administrator:
            return
        if not self.permissions.view_channel or (self.guild and not self.guild.has_bot):
            raise Refusal(403, 50001, "Missing Access")
        if not all(getattr(self.permissions, name) for name in permissions):
            raise Refusal(403, 50013, "Missing Permissions")

    def require_active(self):
        if self.archived:
            raise Refusal(400, 50083, "Thread is archived")

    def allows(self, permission):
        return self.permissions.administrator or getattr(self.permissions, permission)


class Channel(Place):
    def __init__(self, guild, name, kind="text"):
        super().__init__(guild.server, name)
        self.kind = kind
        self.guild = guild
        self.permissions = discord.Permissions(INVITE_PERMISSIONS)
        self.permissions.connect = kind in ("voice", "stage")
        self.hidden_from = set()
        self.threads = []

    def thread(self, name="thread", *, id_=None, private=False):
        possible(not self.deleted, f"{self} is deleted")
        thread = Thread(self, name, id_, private)
        self.threads.append(thread)
        thread.announce("THREAD_CREATE", thread.payload() | {"newly_created": True})
        return thread

    def delete(self):
        for place in (self, *self.threads):
            place.deleted = True
        self.guild.announce("CHANNEL_DELETE", self.payload())

    def hide_from(self, member):
        self.hidden_from.add(member)
        self.guild.announce("CHANNEL_UPDATE", self.payload())

    def visible_to(self, member):
        return member.guild is self.guild and member not in self.hidden_from

    def payload(self):
        return {
            "id": str(self.id),
            "type": KINDS[self.kind],
            "guild_id": str(self.guild.id),
            "name": self.name,
            "position": 0,
            "permission_overwrites": [
                {"id": str(member.id), "type": 1, "allow": "0", "deny": str(VIEW_CHANNEL)}
                for member in self.hidden_from
            ],
        } | ({"bitrate": 64000, "user_limit": 0} if self.kind in ("voice", "stage") else {})


class Thread(Place):
    send_permission = "send_messages_in_threads"

    def __init__(self, parent, name, id_, private):
        super().__init__(parent.server, name, id_)
        self.parent = parent
        self.guild = parent.guild
        self._archived = self._locked = False
        self.private = private
        # A mention brings the bot into a private thread. A command does not.
        self.has_bot = not private
        # Members who have not been added to a private thread.
        self.outsiders = set()

    @property
    def in_sight(self):
        return self.has_bot or self.allows("manage_threads")

    def announce(self, event, data):
        if self.in_sight:
            self.guild.announce(event, data)

    def require(self, *permissions):
        if not self.in_sight:
            raise Refusal(403, 50001, "Missing Access")
        super().require(*permissions)

    @property
    def locked(self):
        return self._locked

    @locked.setter
    def locked(self, locked):
        self._locked = locked
        self.announce("THREAD_UPDATE", self.payload())

    @property
    def permissions(self):
        """A thread has none of its own: this is its channel's object."""
        return self.parent.permissions

    @property
    def archived(self):
        return self._archived

    @archived.setter
    def archived(self, archived):
        self._archived = archived
        self.announce("THREAD_UPDATE", self.payload())

    def delete(self):
        self.deleted = True
        self.announce("THREAD_DELETE", self.payload())

    def visible_to(self, member):
        return self.parent.visible_to(member) and member not in self.outsiders

    def payload(self):
        return {
            "id": str(self.id),
            "type": 12 if self.private else 11,
            "guild_id": str(self.guild.id),
            "parent_id": str(self.parent.id),
            "owner_id": str(self.server.bot.id),
            "name": self.name,
            "message_count": len(self.messages),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": timestamp(self.id),
            },
        }


class DirectChannel(Place):
    def __init__(self, member):
        super().__init__(member.server, member.name)
        self.member = member
        self.permissions = discord.Permissions(INVITE_PERMISSIONS)

    def visible_to(self, member):
        return member is self.member

    def payload(self):
        return {"id": str(self.id), "type": 1, "recipients": [self.member.user_payload()]}
