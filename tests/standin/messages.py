"""Messages and their files, as tests read them and as the API shows them."""

import mimetypes
import re
from time import monotonic
from urllib.parse import quote

from .components import BUTTON, SELECTS, TEXT_DISPLAY, Button, of_type
from .errors import valid
from .limits import check_message, embed_texts, within
from .pictures import Files
from .snowflakes import snowflake, timestamp

MENTION = re.compile(r"</(([\w-]+)(?: [\w-]+){0,2}):(\d+)>")
EPHEMERAL, LOADING, LAYOUT = 1 << 6, 1 << 7, 1 << 15


class Attachment:
    def __init__(self, server, name, data, alt_text=None):
        self.id = snowflake()
        self.name = name.replace(" ", "_")
        self.data = data
        self.alt_text = alt_text
        self.url = f"{server.url}/cdn/attachments/{self.id}/{quote(self.name)}"
        server.attachments[self.id] = self

    def payload(self):
        return {
            "id": str(self.id),
            "filename": self.name,
            "description": self.alt_text,
            "content_type": mimetypes.guess_type(self.name)[0],
            "size": len(self.data),
            "url": self.url,
            "proxy_url": self.url,
        }


class Message:
    """Live: it shows later edits. `edits` counts them."""

    def __init__(self, channel, *, author=None, interaction=None, flags=0):
        self.id = snowflake()
        self.channel = channel
        self.author = author or channel.server.bot
        self.interaction = interaction
        self.flags = flags
        self.raw = ""
        self.embeds = []
        self.components = []
        self.attachments = []
        self.pings = set()
        self.edits = 0
        self.received = monotonic()
        self.edited_at = None

    def __repr__(self):
        return f"<Message {self.text!r} files={list(self.files)} buttons={list(self.buttons)}>"

    @property
    def content(self):
        return self._as_shown(self.raw)

    def _as_shown(self, text):
        """A command's mention shows as its name, if Discord knows that id by that name."""
        ids = {command["name"]: command["id"] for command in self.channel.server.commands}
        return MENTION.sub(lambda m: f"/{m[1]}" if ids.get(m[2]) == m[3] else m[0], text)

    @property
    def text(self):
        displays = [part["content"] for part in of_type(self.components, TEXT_DISPLAY)]
        parts = [self.raw, *embed_texts(self.embeds), *displays]
        return self._as_shown("\n".join(filter(None, parts)))

    @property
    def files(self):
        return Files({attachment.name: attachment.data for attachment in self.attachments})

    @property
    def alt_texts(self):
        return {attachment.name: attachment.alt_text for attachment in self.attachments}

    @property
    def buttons(self):
        buttons = map(Button.read, of_type(self.components, BUTTON))
        return {button.label: button for button in buttons}

    @property
    def selects(self):
        return of_type(self.components, *SELECTS)

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def loading(self):
        """Whether this is still the "thinking" notice that a defer leaves."""
        return bool(self.flags & LOADING)

    @property
    def deleted(self):
        return self.channel.deleted or self.id not in self.channel.stored

    def visible_to(self, member):
        if self.deleted or not self.channel.visible_to(member):
            return False
        return not self.ephemeral or self.interaction.member is member

    def delete(self):
        del self.channel.stored[self.id]

    def post(self, body, uploads):
        self._write(body, uploads)
        if not self.ephemeral:
            kinds = ["users"] if self.interaction else ["users", "roles", "everyone"]
            self.pings = _pings(self.content, body.get("allowed_mentions"), kinds)
        self.channel.stored[self.id] = self
        return self

    def edit(self, body, uploads):
        """An edit pings nobody, and neither does the text that replaces "thinking"."""
        self._write(body, uploads)
        if not self.loading:
            self.edits += 1
            self.edited_at = timestamp(snowflake())
        self.flags &= ~LOADING
        return self

    def _write(self, body, uploads):
        content = (body.get("content", self.raw) or "").strip()
        embeds = body.get("embeds", self.embeds) or []
        components = body.get("components", self.components) or []
        attachments = self._attachments_after(body, uploads)
        flags = self.flags | (body.get("flags") or 0) & LAYOUT
        check_message(content, embeds, components, attachments, layout=flags & LAYOUT)
        _check_allowed_mentions(body.get("allowed_mentions") or {})
        self.raw, self.embeds, self.components = content, embeds, components
        self.attachments, self.flags = attachments, flags

    def _attachments_after(self, body, uploads):
        """Old files stay unless the body has a list that leaves them out."""
        kept, alt_texts = self.attachments, {}
        if "attachments" in body:
            listed = body["attachments"] or []
            alt_texts = {int(entry["id"]): entry.get("description") for entry in listed}
            kept = [attachment for attachment in kept if attachment.id in alt_texts]
            known = {attachment.id for attachment in kept} | uploads.keys()
            valid(alt_texts.keys() <= known, "attachments lists a file that is not there")
        return kept + [
            Attachment(self.channel.server, name, data, alt_texts.get(index))
            for index, (name, data) in uploads.items()
        ]

    def payload(self):
        embeds, loose = self._embeds_and_loose_files()
        payload = {
            "id": str(self.id),
            "type": 20 if self.interaction else 0,
            "channel_id": str(self.channel.id),
            "author": self.author.user_payload(),
            # Without the message content intent, a bot reads only its own words.
            "content": self.raw if self.author is self.channel.server.bot else "",
            "embeds": embeds,
            "components": self.components,
            "attachments": [attachment.payload() for attachment in loose],
            "flags": self.flags,
            "timestamp": timestamp(self.id),
            "edited_timestamp": self.edited_at,
            "mentions": [],
            "mention_roles": [],
        }
        if self.interaction:
            payload["webhook_id"] = str(self.channel.server.application_id)
            payload["interaction_metadata"] = {
                "id": str(self.interaction.id),
                "type": self.interaction.kind,
                "user": self.interaction.member.user_payload(),
            }
        return payload

    def _embeds_and_loose_files(self):
        """A file that an embed shows is not listed among the message's attachments."""
        files = {f"attachment://{attachment.name}": attachment for attachment in self.attachments}
        embeds, shown = [dict(embed) for embed in self.embeds], []
        for embed in embeds:
            for slot in ("image", "thumbnail"):
                if attachment := files.get((embed.get(slot) or {}).get("url")):
                    embed[slot] = {"url": attachment.url}
                    shown.append(attachment)
        return embeds, [attachment for attachment in self.attachments if attachment not in shown]


def _check_allowed_mentions(allowed):
    for kind in ("users", "roles"):
        within(f"allowed {kind}", allowed.get(kind), 100)
        both = allowed.get(kind) and kind in (allowed.get("parse") or [])
        valid(not both, f"allowed_mentions both parses and lists {kind}")


def _pings(content, allowed, kinds_by_default):
    """Assumes that the bot may mention anyone, as it may in some servers."""
    if allowed is None:
        allowed = {"parse": kinds_by_default}
    parsed = allowed.get("parse") or []
    pings = set()
    for kind, pattern in (("users", r"<@!?(\d+)>"), ("roles", r"<@&(\d+)>")):
        named = set(map(int, re.findall(pattern, content)))
        pings |= named if kind in parsed else named & set(map(int, allowed.get(kind) or []))
    if "everyone" in parsed and re.search("@(everyone|here)", content):
        pings.add("everyone")
    return pings
