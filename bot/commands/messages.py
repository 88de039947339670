"""A post, made into a message within Discord's limits."""

import io
from typing import Any

import discord

from bot.posts.markup import length, plain
from bot.posts.post import Button, File, Post

_CONTENT = 2000
_EMBED = 4000
_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "main": discord.ButtonStyle.primary,
    "go": discord.ButtonStyle.success,
    "danger": discord.ButtonStyle.danger,
}
CUSTOM_ID = (
    r"nv:(?P<action>[a-z]+):(?P<game>\d{1,18}):(?P<step>\d{1,9}):(?P<rewinds>\d{1,9})"
    r":(?P<about>\w*):(?P<mark>\w*)"
)


def custom_id(button: Button, mark: str = "") -> str:
    """All that is needed to act on a press, so that it works after a restart."""
    return ":".join(map(str, ("nv", button.action, *button.stamp, button.about, mark)))


def message(post: Post, mark: str = "") -> tuple[dict[str, Any], list[discord.File]]:
    """Arguments for sending or editing, and the files."""
    content, rest = cut(post.text, _CONTENT)
    files = post.files
    if length(rest) > _EMBED or (rest and "```" in post.text):
        note = "\n-# That is the start. All of it is in the file."
        content, rest = cut(post.text.split("```")[0], _CONTENT - len(note))[0] + note, ""
        files += (File(post.overflow, plain(post.text).encode(errors="replace")),)
    view = discord.ui.View(timeout=None)
    for button in post.buttons:
        style, name = _STYLES[button.style], custom_id(button, mark)
        view.add_item(discord.ui.Button(label=button.label, style=style, custom_id=name))
    # Presses are routed by `custom_id`, and the library keeps no stopped view in memory.
    view.stop()
    arguments = {
        "content": content,
        "embeds": [discord.Embed(description=rest)] if rest else [],
        "view": view,
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, users=[discord.Object(user) for user in post.pings]
        ),
    }
    uploads = [discord.File(io.BytesIO(f.data), f.name, description=f.alt or None) for f in files]
    return arguments, uploads


def cut(text: str, most: int) -> tuple[str, str]:
    """As many whole lines as fit, and the rest."""
    if length(text) <= most:
        return text, ""
    end = most
    while length(text[:end]) > most:
        end -= 1 + (length(text[:end]) - most) // 2
    if (line_end := text.rfind("\n", 0, end + 1)) > 0:
        end = line_end
    return text[:end], text[end:].lstrip("\n")
