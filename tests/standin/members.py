"""The people in a test. They can do only what Discord's app would let them."""

from functools import cached_property

import discord

from .channels import INVITE_PERMISSIONS, DirectChannel
from .components import BUTTON, USER_SELECT, Button, of_type
from .errors import possible
from .forms import check_selection
from .interactions import Interaction, Kind
from .messages import Message
from .options import Invocation
from .replies import Reply
from .snowflakes import timestamp
from .users import User


class Member(User):
    def __init__(self, guild, name, *, manager, bot):
        super().__init__(name, bot=bot)
        self.guild = guild
        self.server = guild.server
        self.server.members[self.id] = self
        self.refuses_dms = False
        self.permissions = discord.Permissions(
            INVITE_PERMISSIONS, use_application_commands=True, manage_guild=manager
        )

    @cached_property
    def dm(self):
        return DirectChannel(self)

    async def command(self, channel, name, /, *, sent_at=None, **options):
        """Run a slash command. Give a file as `(name, bytes)`; None leaves an option out."""
        return await self.begin(channel, name, sent_at=sent_at, **options).answered()

    async def dm_command(self, name, /, **options):
        return await self.command(self.dm, name, **options)

    def begin(self, channel, name, /, *, sent_at=None, **options):
        """Send a command without waiting for its reply."""
        data = Invocation(channel, name).submitted(options)
        return self._interact(Kind.COMMAND, channel, data, sent_at=sent_at)

    async def autocomplete(self, channel, name, option, typed="", /, **options):
        data = Invocation(channel, name).typing(option, typed, options)
        reply = await self._interact(Kind.AUTOCOMPLETE, channel, data).answered()
        return reply.interaction.choices

    async def click(self, target, label, *, sent_at=None):
        message = self._seen(target)
        buttons = map(Button.read, of_type(message.components, BUTTON))
        found = [button for button in buttons if button.label == label]
        possible(len(found) == 1, f"{len(found)} buttons say {label!r} on {message}")
        possible(not found[0].disabled, f"{label!r} is disabled")
        possible(found[0].custom_id, f"{label!r} is a link")
        data = {"component_type": BUTTON, "custom_id": found[0].custom_id}
        return await self._use(Kind.COMPONENT, message.channel, data, message, sent_at)

    async def select(self, target, values, *, menu=0, sent_at=None):
        """Pick by value. `menu` says which of the message's selects, from the top."""
        message = self._seen(target)
        possible(menu < len(message.selects), f"no select number {menu} on {message}")
        select = message.selects[menu]
        data = {
            "component_type": select["type"],
            "custom_id": select["custom_id"],
            "values": check_selection(select, values),
        }
        return await self._use(Kind.COMPONENT, message.channel, data, message, sent_at)

    async def select_people(self, target, *people):
        """Pick members from the message's one select of users."""
        message = self._seen(target)
        (select,) = of_type(message.components, USER_SELECT)
        least, most = select.get("min_values", 1), select.get("max_values", 1)
        possible(least <= len(people) <= most, f"the select takes {least} to {most} users")
        data = {
            "component_type": USER_SELECT,
            "custom_id": select["custom_id"],
            "values": [str(each.id) for each in people],
            "resolved": {"users": {str(each.id): each.user_payload() for each in people}},
        }
        return await self._use(Kind.COMPONENT, message.channel, data, message, None)

    async def submit(self, form, *values, selected=None, sent_at=None):
        """Fill the text inputs in order, and any selects by custom_id. The rest stay prefilled."""
        possible(form is not None, "the reply was not a form")
        opener = form.interaction
        possible(opener.member is self, f"the form is on {opener.member}'s screen")
        data = form.filled(values, selected or {})
        return await self._use(Kind.SUBMIT, opener.channel, data, opener.source, sent_at)

    def say(self, channel, content):
        """Chat, which the bot meets only in the channel's history."""
        self._enter(channel)
        if self.server.bot.mention in content:
            channel.has_bot = True
        return Message(channel, author=self).post({"content": content}, {})

    def member_payload(self):
        return {
            "roles": [],
            "flags": 0,
            "joined_at": timestamp(self.id),
            "permissions": str(self.permissions.value),
        }

    def _seen(self, target):
        message = target.message if isinstance(target, Reply) else target
        possible(message.visible_to(self), f"{self} cannot see {message}")
        return message

    def _enter(self, channel):
        possible(not channel.deleted and channel.visible_to(self), f"{self} cannot see {channel}")
        possible(not channel.guild or channel.guild.available, "the server is unavailable")
        possible(not channel.archived, f"{channel} is archived")
        possible(not channel.locked or self.permissions.manage_threads, f"{channel} is locked")

    async def _use(self, kind, channel, data, source, sent_at):
        # The library listens to a view only once it has read the response to sending it.
        await self.server.gateway.round_trip()
        return await self._interact(kind, channel, data, source, sent_at).answered()

    def _interact(self, kind, channel, data, source=None, sent_at=None):
        self._enter(channel)
        left = channel.guild not in (None, *self.server.guilds) and channel.guild.has_bot
        possible(not left, "the bot has left this server")
        interaction = Interaction(kind, self, channel, data, source, sent_at)
        self.server.interactions[interaction.token] = interaction
        self.server.gateway.dispatch(channel.guild, "INTERACTION_CREATE", interaction.payload())
        return Reply(interaction)
