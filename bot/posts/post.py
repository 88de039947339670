"""A message, before Discord or the terminal shows it."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.referee.asker import Stamp

Style = Literal["plain", "main", "go", "danger"]


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    alt: str = ""


@dataclass(frozen=True)
class Button:
    """Acts on one moment of one game."""

    label: str
    # Stored in old messages' buttons, so an action is never renamed.
    action: str
    stamp: Stamp
    style: Style = "plain"
    # What the action is about, such as the side to join.
    about: str = ""


@dataclass(frozen=True)
class Key:
    """Any other button. Its route is a handler's name and then its arguments, after colons."""

    label: str
    route: str
    style: Style = "plain"
    disabled: bool = False


@dataclass(frozen=True)
class Pick:
    label: str
    value: str
    note: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    prompt: str
    route: str
    # At most 25.
    picks: tuple[Pick, ...]
    most: int = 1


Row = Menu | tuple[Key | Button, ...]


@dataclass(frozen=True)
class Box:
    label: str
    text: str = ""
    hint: str = ""
    lines: bool = False
    required: bool = True


@dataclass(frozen=True)
class Form:
    title: str
    route: str
    boxes: tuple[Box, ...]


@dataclass(frozen=True)
class Post:
    # Discord's markdown, of any length.
    text: str
    files: tuple[File, ...] = ()
    buttons: tuple[Button, ...] = ()
    pings: tuple[int, ...] = ()
    # The name of the file that the text becomes if it is too long for a message.
    overflow: str = "message.txt"
    # Above the buttons. A message holds five rows in all.
    rows: tuple[Row, ...] = ()
    # For the outbox: the name of a thread to start from this post.
    thread: str = ""
    # For an answer in place: the message keeps the files that it has.
    keeps_files: bool = False

    def under(self, line: str) -> "Post":
        return replace(self, text=f"{line}\n{self.text}") if line else self
