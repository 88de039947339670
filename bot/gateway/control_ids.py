"""Write a control's route into its Discord `custom_id`, and read it back.

Messages stay in their channels for months, so neither form of id may change:

    nx:NAME[:ARGUMENT...]
    nv:NAME:GAME:STEP:REWINDS:ARGUMENT:MARK     for one moment of one game

The mark lets the outbox recognise a post that it has already sent.
"""

import re

from bot.referee.asker import Stamp

_STAMPED = re.compile(r"nv:([a-z]+):(\d{1,18}):(\d{1,9}):(\d{1,9}):(\w*):\w*")


def write_id(route: str, stamp: Stamp | None = None, mark: str = "") -> str:
    if stamp is None:
        return f"nx:{route}"
    name, _, argument = route.partition(":")
    return ":".join(map(str, ("nv", name, *stamp, argument, mark)))


def read_id(custom_id: str) -> tuple[str, Stamp | None] | None:
    """The route and the stamp, or None if the id is not one of ours."""
    if match := _STAMPED.fullmatch(custom_id):
        name, game, step, rewinds, argument = match.groups()
        return f"{name}:{argument}", Stamp(int(game), int(step), int(rewinds))
    if custom_id.startswith("nx:"):
        return custom_id.removeprefix("nx:"), None
    return None
