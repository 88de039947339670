"""Discord's markdown: escape users' text, and strip the markup for files and terminals."""

import re

_SPECIAL = re.compile(r"[\\*_~|`\[\]<>@#]|:(?=\S)|^[-+]|(?<=\w)/(?=[^\W\d])")
_MARKUP = re.compile(r"```\n(.*?)\n```|`([^`\n]*)`|\\(.)|\*\*|^-# |^#+ ", re.DOTALL | re.MULTILINE)


def escape(text: str) -> str:
    """Text that shows as it was typed: no emphasis, spoiler, link, emoji or mention."""
    return _SPECIAL.sub(lambda match: "\\" + match[0], text)


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def code(text: str) -> str:
    """Text to be typed. Phones copy it with one tap."""
    return f"`{text.replace('`', '')}`"


def block(text: str) -> str:
    # A zero-width space stops a fence in the text from closing ours. Orders ignore it.
    return "```\n" + text.replace("`", "`\u200b") + "\n```"


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def plain(text: str) -> str:
    return _MARKUP.sub(lambda match: match[1] or match[2] or match[3] or "", text)


def length(text: str) -> int:
    """Counted in UTF-16 units, the strictest way that Discord might."""
    return len(text.encode("utf-16-le", "replace")) // 2
