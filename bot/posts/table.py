"""The next message for a request at the table. All of this runs in a worker."""

from collections.abc import Sequence
from random import SystemRandom
from typing import Any, NamedTuple

from bot.posts import odds, resolutions, rolls
from bot.posts.post import Post
from bot.posts.slips import Slot
from rules.dice.inputs import fields, is_list
from rules.dice.sources import Fresh
from rules.edition import Edition
from rules.errors import Refusal
from rules.sheets.sheet import Change, Sheet
from rules.tabletop import settling
from rules.tabletop.finding import find, known
from rules.tabletop.request import Request


class Move(NamedTuple):
    """What the player did, where the request does not show it."""

    # Stay at the menus, even if nothing is missing.
    hold: bool = False
    # Chance rolls whatever the table's dice have not covered.
    rest: bool = False
    # An input's name, or "" for the flags, and what was picked from its menu.
    picked: tuple[str, Sequence[str]] | None = None
    # The procedure that was picked from several.
    which: str = ""


class Progress(NamedTuple):
    request: Request
    post: Post
    change: Change | None = None


def identify(request: Request, here: Sequence[str], slot: Slot, pick: str = "") -> Progress:
    """Settle which procedure is meant, or ask. The post is empty if there is no need to."""
    found = find(request.typed, here)
    if pick:
        found = [each for each in find(request.typed) if resolutions.choice(each) == pick]
    if not found:
        raise Refusal("That rule is no longer on offer. Type the command again.")
    if len(found) == 1:
        return Progress(settling.chosen(request, found[0]), Post(""))
    return Progress(request.but(stage="choosing"), resolutions.choosing(request, found, slot))


def of_notation(request: Request, slot: Slot) -> Progress:
    tell = rolls.rolled if request.kind == "roll" else odds.of_roll
    return Progress(request.but(stage="done"), tell(request.notation, slot))


def advance(
    request: Request, edition: Edition, sheet: Sheet | None, slot: Slot, move: Move
) -> Progress:
    # A sheet keeps the figures that it began with.
    book = (sheet or edition).book()
    housed = book != Edition(request.game).book()
    filled = settling.from_sheet(request, sheet)
    request = settling.completed(request, filled, _picked(request, move, filled))
    if move.hold or settling.unanswered(request):
        post = resolutions.asking(request, book, slot, list(filled))
        return Progress(request.but(stage="asking"), post)
    if request.kind == "odds":
        return Progress(request.but(stage="done"), odds.of_procedure(request, book, housed, slot))
    settled = settling.settle(request, book, Fresh(SystemRandom()), sheet, move.rest)
    if isinstance(settled, settling.Wanting):
        post = resolutions.throwing(request, settled, slot)
        return Progress(request.but(stage="throwing"), post)
    post = resolutions.result(request, settled, housed, slot)
    return Progress(request.but(stage="done", offers=settled.offers), post, settled.change)


def _picked(request: Request, move: Move, filled: dict[str, Any]) -> dict[str, Any]:
    if move.picked is None:
        return {}
    inputs = fields(known()[request.what].inputs)
    name, answers = move.picked
    answers = [] if resolutions.NOTHING in answers else answers
    if not name:
        flags = (flag for flag, field in inputs.items() if field.annotation is bool)
        return {flag: flag in answers for flag in flags if flag not in filled}
    return {name: list(answers) if is_list(inputs[name]) else answers[0]}
