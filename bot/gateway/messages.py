"""Convert a `Post` into a Discord message that is within Discord's limits."""

import io
from typing import Any

import discord

from bot.gateway.control_ids import write_id
from bot.gateway.mentions import Mentions
from bot.posts.markup import length, plain
from bot.posts.post import Button, File, Menu, Post, in_rows
from rules.words import clipped

_CONTENT = 2000
_EMBED = 4000
_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "main": discord.ButtonStyle.primary,
    "go": discord.ButtonStyle.success,
    "danger": discord.ButtonStyle.danger,
}


def message(
    post: Post, mentions: Mentions, mark: str = ""
) -> tuple[dict[str, Any], list[discord.File]]:
    """Arguments for sending or editing, and the files."""
    content, rest = cut(post.text, _CONTENT)
    files = post.files
    if length(rest) > _EMBED or (rest and "```" in post.text):
        note = "\n-# That is the start. All of it is in the file."
        content, rest = cut(post.text.split("```")[0], _CONTENT - len(note))[0] + note, ""
        files += (File(post.overflow, plain(post.text).encode(errors="replace")),)
    arguments = {
        "content": mentions.linked(content, _CONTENT),
        "embeds": [discord.Embed(description=mentions.linked(rest, _EMBED))] if rest else [],
        "view": _view(post, mark),
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, users=[discord.Object(user) for user in post.pings]
        ),
    }
    uploads = [discord.File(io.BytesIO(f.data), f.name, description=f.alt or None) for f in files]
    return arguments, uploads


def _view(post: Post, mark: str) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filter(None, (*post.rows, *in_rows(post.buttons)))):
        items = [_menu(row)] if isinstance(row, Menu) else [_button(each, mark) for each in row]
        for item in items:
            item.row = number
            view.add_item(item)
    # Presses are routed by `custom_id`, and the library keeps no stopped view in memory.
    view.stop()
    return view


def _button(button: Button, mark: str) -> discord.ui.Item[Any]:
    return discord.ui.Button(
        label=clipped(button.label, 80),
        style=_STYLES[button.style],
        custom_id=write_id(button.route, button.stamp, mark),
        disabled=button.disabled,
    )


def _menu(menu: Menu) -> discord.ui.Item[Any]:
    if menu.people:
        return discord.ui.UserSelect(
            custom_id=write_id(menu.route, menu.stamp),
            placeholder=menu.prompt,
            min_values=menu.most,
            max_values=menu.most,
        )
    return discord.ui.Select(
        custom_id=write_id(menu.route, menu.stamp),
        placeholder=clipped(menu.prompt, 150),
        max_values=min(menu.most, len(menu.picks)),
        options=[
            discord.SelectOption(
                label=clipped(pick.label, 100),
                value=pick.value,
                description=clipped(pick.note, 100) or None,
                default=pick.chosen,
            )
            for pick in menu.picks
        ],
    )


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
