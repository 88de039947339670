"""A file as someone saved it, read as TOML."""

import re
import tomllib
import unicodedata
from typing import Any

from rules.decoding import decoded
from rules.errors import Refusal
from rules.words import clipped

LARGEST_FILE = 256 * 1024
# Reading a dotted key takes time by the square of its length.
LONGEST_LINE = 2000
_SLIPS = {
    "[“”„‘’]": "Use straight quotes (\"), not a word processor's curly ones.",
    r"=\s*-?\d+,\d+\s*(#|$)": "Write decimals with a full stop, as in 2.5.",
    "[−–—]\\s*\\d": "Write a minus sign as a hyphen (-).",
}


def require_small(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal(f"That file is too large: house rules may be {LARGEST_FILE // 1024} KiB.")


def text_of(data: bytes) -> str:
    """Decode an uploaded file and tidy its line ends and spaces, or refuse it."""
    require_small(len(data))
    text = decoded(data)
    if text is None or "\0" in text or text.startswith(("PK\x03\x04", "%PDF", "{\\rtf")):
        raise Refusal("That file is not plain text. Save it as UTF-8, from an editor like Notepad.")
    if not text.strip("\ufeff \t\r\n"):
        raise Refusal("There is nothing in that file.")
    text = unicodedata.normalize("NFC", text.lstrip("\ufeff").rstrip("\x1a"))
    # A fence from a chat message is blanked, not dropped, so that lines keep their numbers.
    lines = [re.sub(r"^```\w*\s*$", "", line) for line in re.split(r"\r\n|\r|\n", text)]
    # Phones and web pages put these where a space was typed.
    return "\n".join(lines).replace("\xa0", " ").replace("\u202f", " ")


def parsed(text: str) -> dict[str, Any]:
    """Read TOML, or refuse it with the line and the likely mistake."""
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise Refusal(f"Line {number} is over {LONGEST_LINE:,} characters. Break it up.")
    try:
        # A fault at the very end would be given no line.
        return tomllib.loads(text + "\n")
    except RecursionError:
        raise Refusal("That file has brackets nested too deeply.") from None
    except tomllib.TOMLDecodeError as error:
        why, _, place = str(error).rpartition(" (at ")
        if not (found := re.match(r"line (\d+)", place)):
            ending = f"{clipped(why, 100)}. Is a bracket or a quote left open?"
            raise Refusal(f"The file ends too soon to be TOML: {ending}") from None
        line = [*lines, ""][int(found[1]) - 1].strip()
        hint = next((hint for slip, hint in _SLIPS.items() if re.search(slip, line)), "")
        raise Refusal(
            f"Line {found[1]} is not TOML: {clipped(why, 100)}. "
            f"It reads “{clipped(line, 80)}”. {hint}".strip()
        ) from None
