"""Typing a slash command, checked against what the bot registered.

`default_member_permissions` stops nobody here: a server can override it, so the bot must check.
"""

from discord import AppCommandOptionType as Type

from .channels import Place
from .errors import NotPossible, possible
from .limits import CHAT_INPUT, GROUP, SUBCOMMAND
from .messages import Attachment
from .users import User

IN_GUILD, IN_DM = 0, 1
BY_USER = 1


class Invocation:
    def __init__(self, channel, name):
        self.channel = channel
        self.name = f"/{name}"
        self.resolved = {}
        self.path = []
        offered = [c for c in channel.server.commands if c["type"] == CHAT_INPUT]
        for word in name.split():
            named = {node["name"]: node for node in offered}
            possible(word in named, f"{self.name} is not registered: {word!r} not in {[*named]}")
            self.path.append(named[word])
            offered = _subcommands(named[word])
        possible(not offered, f"{self.name} needs a subcommand")
        possible(self._offered_here(), f"{self.name} is not offered in {channel}")
        self.options = {option["name"]: option for option in self.path[-1].get("options") or []}

    def submitted(self, values):
        given = self._given(values)
        required = {name for name, option in self.options.items() if option.get("required")}
        missing = required - {option["name"] for option in given}
        possible(not missing, f"{self.name} requires {sorted(missing)}")
        return self._data(given) | {"resolved": self.resolved}

    def typing(self, name, typed, values):
        """Autocomplete resolves nothing: a user option arrives as a bare id."""
        option = self._option(name)
        possible(option.get("autocomplete"), f"{self.name} does not autocomplete {name}")
        focused = {"name": name, "type": option["type"], "value": str(typed), "focused": True}
        return self._data([*self._given(values), focused])

    def _offered_here(self):
        command, guild = self.path[0], self.channel.guild
        if guild and not guild.has_bot and BY_USER not in (command.get("integration_types") or []):
            return False
        in_dms = command.get("dm_permission") is not False
        contexts = command.get("contexts") or ([IN_GUILD, IN_DM] if in_dms else [IN_GUILD])
        return (IN_GUILD if self.channel.guild else IN_DM) in contexts

    def _data(self, options):
        command, *subcommands = self.path
        for node in reversed(subcommands):
            options = [{"name": node["name"], "type": node["type"], "options": options}]
        return {key: command[key] for key in ("id", "name", "type")} | {"options": options}

    def _option(self, name):
        possible(name in self.options, f"{self.name} has no {name!r}, only {[*self.options]}")
        return self.options[name]

    def _given(self, values):
        given = [(self._option(name), value) for name, value in values.items() if value is not None]
        return [
            {"name": option["name"], "type": option["type"], "value": self._value(option, value)}
            for option, value in given
        ]

    def _value(self, option, value):
        what, kind = f"{option['name']} of {self.name}", Type(option["type"])
        if choices := [choice["value"] for choice in option.get("choices") or []]:
            possible(value in choices, f"{what} must be one of {choices}, not {value!r}")
        match kind, value:
            case Type.boolean, bool():
                return value
            case Type.string, str():
                least, most = option.get("min_length") or 1, option.get("max_length") or 6000
                fits = least <= len(value.strip()) <= most
                possible(fits, f"{what} takes {least} to {most} characters")
                return value.strip()
            case (Type.integer, int()) | (Type.number, int() | float()) if type(value) is not bool:
                least, most = option.get("min_value", -(2**53)), option.get("max_value", 2**53)
                possible(least <= value <= most, f"{what} takes {least} to {most}, not {value}")
                return value
            case Type.user | Type.mentionable, User():
                if self.channel.guild and getattr(value, "guild", None) is self.channel.guild:
                    self._resolve("members", value.id, value.member_payload())
                return self._resolve("users", value.id, value.user_payload())
            case Type.channel, Place():
                payload = value.payload() | {"permissions": str(value.permissions.value)}
                kinds = option.get("channel_types") or [payload["type"]]
                fits = payload["type"] in kinds and value.guild is self.channel.guild
                possible(fits, f"{what} does not offer {value}")
                return self._resolve("channels", value.id, payload)
            case Type.attachment, (str(name), bytes(data)):
                attachment = Attachment(self.channel.server, name, data)
                return self._resolve("attachments", attachment.id, attachment.payload())
        raise NotPossible(f"{what} is of type {kind.name}, and cannot take {value!r}")

    def _resolve(self, section, id_, payload):
        self.resolved.setdefault(section, {})[str(id_)] = payload
        return str(id_)


def _subcommands(node):
    return [option for option in node.get("options") or [] if option["type"] in (SUBCOMMAND, GROUP)]
