"""Text channels, threads and DMs, and what the bot may do in each."""

import discord

from .errors import Refusal, possible
from .snowflakes import snowflake, timestamp

INVITE_PERMISSIONS = 274878024704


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
    def __init__(self, guild, name):
        super().__init__(guild.server, name)
        self.guild = guild
        self.permissions = discord.Permissions(INVITE_PERMISSIONS)
        self.hidden_from = set()
        self.threads = []

    def thread(self, name="thread", *, id_=None):
        possible(not self.deleted, f"{self} is deleted")
        thread = Thread(self, name, id_)
        self.threads.append(thread)
        self.guild.announce("THREAD_CREATE", thread.payload() | {"newly_created": True})
        return thread

    def delete(self):
        for place in (self, *self.threads):
            place.deleted = True
        self.guild.announce("CHANNEL_DELETE", self.payload())

    def visible_to(self, member):
        return member.guild is self.guild and member not in self.hidden_from

    def payload(self):
        return {
            "id": str(self.id),
            "type": 0,
            "guild_id": str(self.guild.id),
            "name": self.name,
            "position": 0,
            "permission_overwrites": [],
        }


class Thread(Place):
    send_permission = "send_messages_in_threads"

    def __init__(self, parent, name, id_):
        super().__init__(parent.server, name, id_)
        self.parent = parent
        self.guild = parent.guild
        self._archived = False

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
        self.guild.announce("THREAD_UPDATE", self.payload())

    def delete(self):
        self.deleted = True
        self.guild.announce("THREAD_DELETE", self.payload())

    def visible_to(self, member):
        return self.parent.visible_to(member)

    def payload(self):
        return {
            "id": str(self.id),
            "type": 11,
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
