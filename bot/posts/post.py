"""`Post`: a message with its files and controls, as data that Discord or a terminal can show."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    # It would bring the whole store into the terminal's look-ups.
    from bot.referee.asker import Stamp

Style = Literal["plain", "main", "go", "danger"]

# Discord's limits: a menu's picks, a row's buttons, and the characters in a form's box.
MOST_PICKS = 25
MOST_IN_ROW = 5
LONGEST_BOX = 4000


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    alt: str = ""


@dataclass(frozen=True)
class Button:
    label: str
    # The name of the handler, then its arguments after colons. Messages already posted hold
    # their routes, so a name is never changed.
    route: str
    style: Style = "plain"
    disabled: bool = False
    # The moment of the game that it acts on, if it acts on one. Its route then has one argument
    # at most.
    stamp: "Stamp | None" = None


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
    picks: tuple[Pick, ...]
    most: int = 1
    # As for a button.
    stamp: "Stamp | None" = None
    # It has no picks, and asks for exactly `most` of the server's members.
    people: bool = False


Row = Menu | tuple[Button, ...]


def in_rows(buttons: Sequence[Button]) -> tuple[Row, ...]:
    return tuple(tuple(buttons[n : n + MOST_IN_ROW]) for n in range(0, len(buttons), MOST_IN_ROW))


def turning(route: str, page: int, more: bool) -> tuple[Button, ...]:
    """The buttons that turn a list's pages."""
    if not (page or more):
        return ()
    return (
        Button("◂ Back", f"{route}:{page - 1}", disabled=not page),
        Button("More ▸", f"{route}:{page + 1}", disabled=not more),
    )


@dataclass(frozen=True)
class Box:
    label: str
    text: str = ""
    hint: str = ""
    lines: bool = False
    required: bool = True
    # Shown in grey while the box is empty.
    example: str = ""
    name: str = "box"


@dataclass(frozen=True)
class Form:
    title: str
    route: str
    boxes: tuple[Box, ...]
    stamp: "Stamp | None" = None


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
    # For an answer in place on a private message: this is posted for all to see, and the private
    # message moves beneath it, so that it never scrolls away.
    announces: "Post | None" = None
    # For the answer to a public command: only its user sees this one.
    private: bool = False

    def under(self, line: str) -> "Post":
        return replace(self, text=f"{line}\n{self.text}") if line else self
