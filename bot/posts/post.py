"""A message, before Discord or the terminal shows it."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.referee.asking import Stamp


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    alt: str = ""


@dataclass(frozen=True)
class Button:
    label: str
    # Stored in old messages' buttons, so an action is never renamed.
    action: str
    stamp: Stamp
    style: Literal["plain", "main", "go", "danger"] = "plain"
    # What the action is about, such as the side to join.
    about: str = ""


@dataclass(frozen=True)
class Post:
    # Discord's markdown, of any length.
    text: str
    files: tuple[File, ...] = ()
    buttons: tuple[Button, ...] = ()
    pings: tuple[int, ...] = ()
    # The name of the file that the text becomes if it is too long for a message.
    overflow: str = "message.txt"

    def under(self, line: str) -> "Post":
        return replace(self, text=f"{line}\n{self.text}") if line else self
