"""Work out a request's next message: a question, a call for a die, or the result.

All of this runs in a worker.
"""

from collections.abc import Sequence
from random import SystemRandom
from typing import Any, NamedTuple

from bot.features.table.attack import panel
from bot.features.table.odds import replies as odds_replies
from bot.features.table.requests.routes import RollMessage
from bot.features.table.resolve import replies as resolve_replies
from bot.features.table.roll import replies as roll_replies
from bot.posts.post import Post
from bot.store.tables.sheets import SheetRow
from rules.dice.inputs import fields, is_list
from rules.dice.sources import Fresh
from rules.edition import Edition
from rules.errors import Refusal
from rules.sheets import aiming, attacks, resolving
from rules.sheets.aiming import Lack
from rules.sheets.attacks import Ask, Attack
from rules.sheets.opening import SIDES
from rules.sheets.sheet import Change, Sheet
from rules.sheets.sheet_rules import Deed
from rules.tabletop import filling, settling
from rules.tabletop.finding import find, is_stray
from rules.tabletop.request import Request
from rules.tabletop.sentences import reading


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
    deed: Deed | None = None


class Progress(NamedTuple):
    request: Request
    post: Post
    change: Change | None = None


def identify(
    request: Request, here: Sequence[str], message: RollMessage, pick: str = ""
) -> Progress:
    """Settle which procedure is meant, or ask. The post is empty if there is no need to."""
    found = find(request.typed, here, aimed=bool(request.target))
    if pick:
        # What is played here may have changed since the menu was made.
        found = [e for e in (*found, *find(request.typed)) if resolve_replies.choice(e) == pick][:1]
    if not found:
        raise Refusal("That rule is no longer on offer. Type the command again.")
    if len(found) == 1 and (pick or not is_stray(request.typed, found[0], here)):
        return Progress(settling.chosen(request, found[0]), Post(""))
    return Progress(
        request.but(stage="choosing"), resolve_replies.choosing(request, found, message)
    )


def of_sentence(request: Request, row: SheetRow, user_id: int) -> Request:
    """The request with any attack or ships that its text names."""
    side = SIDES[user_id in row.players[1:]]
    said = reading.read(row.sheet, request, side)
    return said if isinstance(said, Request) else request.but(attack=said, sheet=row.id)


def of_attack(request: Request, attack: Attack, sheet: Sheet, message: RollMessage) -> Progress:
    """The odds of an attack, or a question. It marks nothing, so she may have fired already."""
    play = sheet.open()
    plan = attacks.settle(sheet, attack.but(insists=True), play)
    if isinstance(plan, Ask):
        choices = tuple(each.attack.but(insists=False) for each in plan.choices)
        asked = request.but(stage="aiming", choices=choices, page=request.page + 1)
        route = message.route("answer", str(asked.page))
        return Progress(asked, panel.question(play, attack, plan, route))
    post = odds_replies.of_attack(sheet, play, plan, message)
    return Progress(request.but(stage="done", choices=()), post)


def of_notation(request: Request, message: RollMessage) -> Progress:
    tell = roll_replies.rolled if request.kind == "roll" else odds_replies.of_roll
    return Progress(request.but(stage="done"), tell(request.notation, message))


def advance(
    request: Request, edition: Edition, sheet: Sheet | None, message: RollMessage, move: Move
) -> Progress:
    if sheet and move.deed:
        change = resolving.do(sheet, move.deed)
        return Progress(request.but(stage="done"), resolve_replies.done(change, message), change)
    if sheet:
        request, post = _aimed(request, sheet, message)
        if post:
            return Progress(request, post)
    # A sheet keeps the figures that it began with.
    book = (sheet or edition).book()
    housed = book != Edition(request.game).book()
    picked = _picked(request, move, filling.from_sheet(request, sheet))
    request = filling.completed(request, book, sheet, picked)
    settling.check_dealt(request)
    if move.hold or settling.unanswered(request):
        filled = [e for e in filling.from_sheet(request, sheet) if e not in request.doubted]
        post = resolve_replies.asking(request, book, message, filled)
        return Progress(request.but(stage="asking"), post)
    inputs = settling.inputs_of(request)
    if sheet and (lack := aiming.lacking_part(sheet, request.what, request.target, inputs)):
        return Progress(*_ask(request, lack, message))
    if request.kind == "odds":
        post = odds_replies.of_procedure(
            request, settling.chances(request, book, sheet), housed, message
        )
        return Progress(request.but(stage="done"), post)
    settled = settling.settle(request, book, Fresh(SystemRandom()), sheet, move.rest)
    if isinstance(settled, settling.Wanting):
        post = resolve_replies.throwing(request, settled, message)
        return Progress(request.but(stage="throwing"), post)
    marked = settled.change is not None and settled.change.sheet != sheet
    post = resolve_replies.result(request, settled, housed, message, marked)
    deeds = settled.change.deeds if settled.change else ()
    done = request.but(stage="done", offers=settled.offers, deeds=deeds)
    return Progress(done, post, settled.change)


def _aimed(request: Request, sheet: Sheet, message: RollMessage) -> tuple[Request, Post | None]:
    """Settle the ships before any input is read, so that the sheet overrules nothing typed."""
    target, typed = aiming.with_typed_part(sheet, request.what, request.target, request.typed)
    request = request.but(target=target, typed=typed)
    if not request.actor and (lack := aiming.lacking_actor(sheet, request.what, target)):
        if len(lack.answers) > 1:
            return _ask(request, lack, message)
        request = request.but(actor=lack.answers[0][1])
    if deeds := resolving.instead(sheet, request.what, target, request.actor or None):
        return request.but(stage="done", deeds=deeds), resolve_replies.no_roll(
            request, deeds, message
        )
    return request, None


def _ask(request: Request, lack: Lack, message: RollMessage) -> tuple[Request, Post]:
    return request.but(stage="aiming"), resolve_replies.aiming(request, lack, message)


def _picked(request: Request, move: Move, filled: dict[str, Any]) -> dict[str, Any]:
    if move.picked is None:
        return {}
    inputs = fields(request.procedure.inputs)
    name, answers = move.picked
    answers = [] if resolve_replies.NOTHING in answers else answers
    if not name:
        flags = (flag for flag, field in inputs.items() if field.annotation is bool)
        return {flag: flag in answers for flag in flags if flag not in filled}
    return {name: list(answers) if is_list(inputs[name]) else answers[0]}
