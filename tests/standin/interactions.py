"""One interaction's life: a single acknowledgement in time, then edits and follow-ups."""

import secrets
from enum import IntEnum
from time import monotonic

from .errors import Refusal, Violation, valid
from .forms import Form
from .limits import FILE_SIZE, check_choices, check_form
from .messages import EPHEMERAL, LOADING, Message
from .snowflakes import snowflake


class Kind(IntEnum):
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    SUBMIT = 5


class Response(IntEnum):
    MESSAGE = 4
    DEFER = 5
    DEFER_UPDATE = 6
    UPDATE = 7
    CHOICES = 8
    FORM = 9


class Interaction:
    def __init__(self, kind, member, channel, data, source, sent_at):
        self.id = snowflake(sent_at)
        self.token = secrets.token_hex(16)
        self.kind = kind
        self.member = member
        self.channel = channel
        self.server = channel.server
        self.data = data
        self.source = source
        self.dispatched = monotonic()
        self.response = None
        # When the first response came, and the first message.
        self.acknowledged = self.shown = None
        self.original = None
        self.follow_ups = []
        self.messages = []
        self.form = None
        self.choices = None
        self.answered = False
        # After an injected fault, a late or repeated acknowledgement is not the bot's doing.
        self.disturbed = False
        self.lost = False

    def __repr__(self):
        name = self.data.get("name") or self.data["custom_id"]
        return f"{self.member}'s {self.kind.name.lower()} {name!r}"

    @property
    def missed(self):
        """Whether the chance to acknowledge has gone unused."""
        late = monotonic() - self.dispatched >= self.server.ack_limit
        return self.response is None and (late or self.lost)

    def acknowledge(self, response, data, uploads):
        error = Refusal if self.disturbed else Violation
        if self.response is not None:
            raise error(400, 40060, f"Interaction has already been acknowledged: {self}")
        if self.missed:
            raise error(404, 10062, f"Unknown interaction: too late for {self}")
        valid(response in self._responses(), f"response type {response} cannot answer {self}")
        match response:
            case Response.MESSAGE:
                self.original = self._shown(self._new_message(data).post(data, uploads))
            case Response.DEFER:
                self.original = self._new_message(data)
                self.original.flags |= LOADING
                self.channel.stored[self.original.id] = self.original
            case Response.DEFER_UPDATE:
                self.original = self.source
            case Response.UPDATE:
                self.original = self._shown(self._existing(self.source).edit(data, uploads))
            case Response.CHOICES:
                check_choices(choices := data.get("choices") or [])
                self.choices = [(choice["name"], choice["value"]) for choice in choices]
            case Response.FORM:
                check_form(data)
                self.form = Form(self, data)
        self.response = Response(response)
        self.acknowledged = monotonic()
        self.answered = response not in (Response.DEFER, Response.DEFER_UPDATE)

    def check_token(self):
        if self.response is None:
            error = Refusal if self.disturbed else Violation
            raise error(404, 10015, f"Unknown Webhook: {self} was not acknowledged")
        if monotonic() - self.dispatched >= self.server.token_life:
            raise Refusal(401, 50027, "Invalid Webhook Token")

    def follow_up(self, body, uploads):
        if self.channel.deleted:
            raise Refusal(404, 10003, "Unknown Channel")
        if self.original and self.original.loading and not self.original.deleted:
            # It takes the place of "thinking", and so is as public as the defer was.
            if (body.get("flags") or 0) & EPHEMERAL and not self.original.ephemeral:
                self.server.violations.append(f"a public defer made public the reply to {self}")
            return self._shown(self.original.edit(body, uploads))
        message = self._new_message(body).post(body, uploads)
        self.follow_ups.append(message)
        return self._shown(message)

    def find(self, message_id):
        if message_id == "@original":
            return self._existing(self.original)
        mine = {str(m.id): m for m in (self.original, *self.follow_ups) if m}
        return self._existing(mine.get(message_id))

    def edit(self, message_id, body, uploads):
        message = self.find(message_id)
        self.channel.require_active()
        return self._shown(message.edit(body, uploads))

    def delete(self, message_id):
        self.find(message_id).delete()

    def payload(self):
        guild = self.channel.guild
        payload = {
            "id": str(self.id),
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "application_id": str(self.server.application_id),
            "attachment_size_limit": FILE_SIZE,
            "app_permissions": str(self.channel.permissions.value),
            "authorizing_integration_owners": self._installers(),
            "context": 0 if guild else 1,
            "locale": "en-US",
            "channel_id": str(self.channel.id),
            "channel": self.channel.payload(),
            "data": self.data,
        }
        if self.source:
            payload["message"] = self.source.payload()
        user = {"user": self.member.user_payload()}
        if guild is None:
            return payload | user
        return payload | {"guild_id": str(guild.id), "member": self.member.member_payload() | user}

    def _installers(self):
        guild = self.channel.guild
        if guild and not guild.has_bot:
            return {"1": str(self.member.id)}
        return {"0": str(guild.id if guild else 0)}

    def callback_payload(self):
        summary = {"id": str(self.id), "type": self.kind}
        resource = {"type": self.response}
        if self.original:
            summary["response_message_id"] = str(self.original.id)
            summary["response_message_loading"] = self.original.loading
            summary["response_message_ephemeral"] = self.original.ephemeral
        if self.response in (Response.MESSAGE, Response.UPDATE):
            resource["message"] = self.original.payload()
        return {"interaction": summary, "resource": resource}

    def _responses(self):
        if self.kind is Kind.AUTOCOMPLETE:
            return {Response.CHOICES}
        responses = {Response.MESSAGE, Response.DEFER}
        if self.source:
            responses |= {Response.UPDATE, Response.DEFER_UPDATE}
        if self.kind is not Kind.SUBMIT:
            responses.add(Response.FORM)
        return responses

    def _new_message(self, body):
        return Message(self.channel, interaction=self, flags=(body.get("flags") or 0) & EPHEMERAL)

    def _existing(self, message):
        if message is None or message.deleted:
            raise Refusal(404, 10008, "Unknown Message")
        return message

    def _shown(self, message):
        if message not in self.messages:
            self.messages.append(message)
        self.shown = self.shown or monotonic()
        self.answered = True
        return message
