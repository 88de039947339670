"""Turn the commands that a message names into mentions, which a player taps to use."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from discord import app_commands

from bot.posts.markup import length

# A code block, a code span, or a slash that begins a word with the one or two words after it.
_NAMED = re.compile(r"```.*?```|`(/[a-z -]+)`|`[^`\n]*`|(?<![^\s(*“])(/[a-z-]+)( [a-z-]+)?", re.S)


class Mentions:
    def __init__(self) -> None:
        self._ids: dict[str, int] = {}

    def learn(self, commands: Iterable[object], ids: Mapping[str, int]) -> None:
        """`ids` are Discord's, by top-level name. A group itself cannot be mentioned."""
        names = (each.qualified_name for each in commands if isinstance(each, app_commands.Command))
        self._ids = {f"/{name}": ids[top] for name in names if (top := name.split()[0]) in ids}

    def linked(self, text: str, most: int) -> str:
        """As many as leave the text within `most` characters. Code to be typed stays as it is."""
        room = most - length(text)

        def link(match: re.Match[str]) -> str:
            nonlocal room
            name, rest = match[1] or match[2], match[3] or ""
            if name and name + rest in self._ids:
                name, rest = name + rest, ""
            if name not in self._ids:
                return match[0]
            mention = f"<{name}:{self._ids[name]}>{rest}"
            room -= len(mention) - len(match[0])
            return mention if room >= 0 else match[0]

        return _NAMED.sub(link, text)


def unlinked(text: str) -> str:
    """The same for a text with its mentions as without."""
    return re.sub(r"<(/[a-z -]+):\d+>|`(/[a-z -]+)`", lambda match: match[1] or match[2], text)


def mentions_of(client: Any) -> Mentions:
    """The bot's client has them, but the gateway cannot import its class."""
    mentions: Mentions = client.mentions
    return mentions
