"""What a player reads after `/resolve`: a question, a call for a die, or the result."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from bot.features.table.requests.routes import RollMessage
from bot.features.table.sheet import replies as sheet_replies
from bot.posts.markup import bold, escape, mention
from bot.posts.post import MOST_PICKS, Button, Menu, Pick, Post, Row
from rules.dice.dice import Roll
from rules.dice.inputs import is_flag
from rules.dice.sources import Wanted
from rules.dice.spread import shown
from rules.sheets.aiming import Lack
from rules.sheets.sheet import Change
from rules.sheets.sheet_rules import Deed
from rules.tabletop.filling import same
from rules.tabletop.finding import AnyProcedure, Found, game_title
from rules.tabletop.questions import Question, questions, stated
from rules.tabletop.request import Request
from rules.tabletop.settling import Settled, Wanting, missing, unanswered
from rules.words import capital, counted, listed

# Picks that are not values. No value begins with "=", which parts an input from its name.
ANOTHER, NOTHING = "=another", "=nothing"
# The advice is for paper, and must not lead a player to take the same loss off the sheet again.
_MARKED = " The sheet is marked for you."
_MENUS = 4
_MOST_KEYS = 15
_FEW_DICE = 5


def heading(request: Request) -> str:
    title, game = request.procedure.title, game_title(request.game)
    ships = " → ".join(escape(ship) for ship in (request.actor, request.target) if ship)
    return " · ".join(filter(None, (bold(title), escape(game), ships)))


def citation(procedure: AnyProcedure, housed: bool) -> str:
    cited = f"-# {escape(procedure.citation)}"
    return f"{cited} With this server's house rules." if housed else cited


def choosing(request: Request, found: Sequence[Found], message: RollMessage) -> Post:
    picks = (Pick(each.title, choice(each), each.procedure.summary) for each in found[:MOST_PICKS])
    menu = Menu("Pick the rule", message.route("which"), tuple(picks))
    question = f"Which do you mean by “{escape(request.typed)}”?"
    if len(found) == 1:
        question = f"“{escape(request.typed)}” fits only a rule of another game. Is it meant?"
    return Post(question, rows=(menu,))


def choice(found: Found) -> str:
    return f"{found.procedure.name} {found.implied}".strip()


def aiming(request: Request, lack: Lack, message: RollMessage) -> Post:
    picks = tuple(Pick(label, value) for label, value in lack.answers[:MOST_PICKS])
    more = (
        "\n-# If yours is not listed, give it as the actor."
        if len(lack.answers) > len(picks)
        else ""
    )
    menu = Menu(f"Pick the {lack.what}", message.route("aim", lack.what), picks)
    return Post(f"{_top(request, message.user_id)}\n{escape(lack.question)}{more}", rows=(menu,))


def asking(
    request: Request, book: Any, message: RollMessage, from_sheet: Sequence[str] = ()
) -> Post:
    procedure = request.procedure
    wanted = [name for name in unanswered(request) if not is_flag(procedure.inputs, name)]
    asked = [
        each._replace(answers=tuple(a for a in each.answers if each.name or a not in from_sheet))
        for each in questions(procedure, book, request.values)
        if each.name not in from_sheet
    ]
    asked = [each for each in asked if each.answers or each.open]
    # What must be answered comes first, and no menu moves once it has been.
    first = {*request.asks, *(name for name in missing(request.but(values={})))}
    asked.sort(key=lambda each: 0 if each.name in first else 2 if each.name else 1)
    pages = max(1, -(-len(asked) // _MENUS))
    page = request.page % pages
    rows: list[Row] = [_menu(each, message) for each in asked[page * _MENUS :][:_MENUS]]
    go = "Show the odds" if request.kind == "odds" else "Roll"
    buttons = [Button(go, message.route("go"), "go", disabled=bool(missing(request)))]
    if pages > 1:
        buttons.append(Button(f"More inputs ({page + 1}/{pages})", message.route("page")))
    buttons.append(Button("Type them", message.route("type")))
    names = listed([bold(name.replace("-", " ")) for name in wanted])
    so_far = stated(procedure, request.values, leaving=tuple(wanted))
    lines = (
        _top(request, message.user_id),
        f"-# {escape(procedure.summary)}",
        escape(request.doubt),
        f"So far: {escape(so_far)}." if so_far else "",
        f"Pick {names}, then press {go}." if wanted else f"Press {go}, or change its inputs first.",
    )
    return Post("\n".join(filter(None, lines)), rows=(*rows, tuple(buttons)))


def _menu(question: Question, message: RollMessage) -> Menu:
    words = question.name.replace("-", " ").capitalize()
    # A closed menu shows only its pick, so each pick says what it is of.
    picks = [
        Pick(
            f"{words}: {answer}" if words else answer.replace("-", " ").capitalize(),
            answer,
            chosen=answer in question.chosen,
        )
        for answer in question.answers
        if len(answer) <= 100
    ]
    if question.several:
        picks.append(Pick("None of these", NOTHING))
    elif question.open:
        picks.append(Pick("Type another…", ANOTHER))
    route = message.route("pick", question.name)
    return Menu(
        words or "Anything else?", route, tuple(picks), MOST_PICKS if question.several else 1
    )


def throwing(request: Request, wanting: Wanting, message: RollMessage) -> Post:
    # The count is in each route, so that a second tap is not taken for the next die.
    count = len(wanting.thrown)
    faces = face_buttons(wanting.handful[0].sides, partial(message.route, "face", count))
    others = (
        Button("Type them", message.route("faces", count)),
        Button("Roll the rest for me", message.route("rest", count)),
    )
    lines = (
        *_opening(request, message),
        f"-# {escape(request.procedure.summary)}",
        *(f"🎲 {escape(capital(why))}: {face}" for why, face in wanting.thrown),
        call_for(wanting.handful),
    )
    return Post("\n".join(lines), rows=(*faces, others))


def call_for(handful: Sequence[Wanted]) -> str:
    """Such as "Throw 3 dice for locations"."""
    why, sides = handful[0]
    if len(handful) == 1:
        return f"Roll a **d{sides}** for {bold(why)}. What does it show?"
    how = "Type them all at once, or tap them one by one."
    if len(set(handful)) == 1:
        dice = f"{len(handful)} dice" if sides == 6 else f"{len(handful)}d{sides}"
        plural = f"{why}s" if why.endswith(("location", "save")) else why
        return f"Throw {bold(f'{dice} for {plural}')}. {how}"
    each = ", ".join(why if sides == 6 else f"{why} (d{sides})" for why, sides in handful)
    return f"Throw **{len(handful)} dice**, and read them from the left: {bold(each)}. {how}"


def face_buttons(sides: int, route: Callable[[int], str]) -> list[Row]:
    """None for a die with too many sides, whose face is typed."""
    if sides > _MOST_KEYS:
        return []
    faces = [Button(str(face), route(face), "main") for face in range(1, sides + 1)]
    across = 3 if sides <= 6 else 5
    return [tuple(faces[first:][:across]) for first in range(0, sides, across)]


def result(
    request: Request, settled: Settled, housed: bool, message: RollMessage, marked: bool = False
) -> Post:
    procedure, given = request.procedure, len(request.faces or ())
    table = f" {counted(given, 'die', 'dice')} of {settled.thrown} rolled on the table."
    if given == settled.thrown:
        table = " Rolled on the table."
    deeds = settled.change.deeds if settled.change else ()
    lines = (
        f"### {escape(procedure.headline(settled.outcome, settled.rolls))}",
        *_opening(request, message),
        *dice_lines(settled.rolls),
        escape(procedure.advice(settled.outcome)),
        *(f"📋 {escape(line)}" for line in (settled.change.lines if settled.change else ())),
        *(bold(deed.question) for deed in deeds[:1]),
        citation(procedure, housed) + (table if given else "") + (_MARKED if marked else ""),
    )
    buttons = [Button("Again", message.route("again"))] if settled.thrown else []
    if procedure.inputs.model_fields:
        buttons.append(Button("Change", message.route("change")))
    rows = (*onward(request.but(deeds=deeds, offers=settled.offers), message), tuple(buttons))
    return Post("\n".join(filter(None, lines)), rows=rows)


def onward(request: Request, message: RollMessage) -> tuple[Row, Row]:
    """The buttons for what may follow a result."""
    offers = (
        Button(offer.label, message.route("then", place), "plain" if offer.words else "main")
        for place, offer in enumerate(request.offers[:5])
    )
    return _deeds(request.deeds, message), tuple(offers)


def _deeds(deeds: Sequence[Deed], message: RollMessage) -> Row:
    if len(deeds) <= _MENUS:
        return tuple(Button(e.label, message.route("deed", n), "go") for n, e in enumerate(deeds))
    picks = (Pick(deed.label, str(n)) for n, deed in enumerate(deeds[:MOST_PICKS]))
    return Menu("Pick one", message.route("deed"), tuple(picks))


def no_roll(request: Request, deeds: Sequence[Deed], message: RollMessage) -> Post:
    told = f"{_top(request, message.user_id)}\nNo dice are needed. {escape(deeds[0].question)}"
    return Post(told, rows=(_deeds(deeds, message),))


def done(change: Change, message: RollMessage) -> Post:
    return Post("\n".join(sheet_replies.told(message.user_id, change.title, change.lines)))


def ended(request: Request, words: str, user_id: int) -> Post:
    return Post(f"{_top(request, user_id)}\n{escape(words)}")


def _top(request: Request, user_id: int) -> str:
    cause = f": {escape(request.cause.lower())}" if request.cause else ""
    return f"{heading(request)} · {mention(user_id)}{cause}"


def _opening(request: Request, message: RollMessage) -> list[str]:
    return [_top(request, message.user_id), *in_force(request)]


def in_force(request: Request) -> list[str]:
    """The inputs, and what the sheet has for those that the player has overruled."""
    inputs = stated(request.procedure, request.values)
    differing = [
        f"{name.replace('-', ' ')} {shown(value)}"
        for name, value in request.overruled.items()
        if value is not None and name in request.values and not same(value, request.values[name])
    ]
    told = [inputs, f"(the sheet has {listed(differing)})" if differing else ""]
    return [f"-# {escape(' '.join(filter(None, told)))}"] if any(told) else []


def dice_lines(rolls: Sequence[Roll], few: int = _FEW_DICE) -> list[str]:
    """A line for each die. In a long volley, plain dice for one purpose share theirs."""
    lines: list[str] = []
    for before, roll in zip([None, *rolls], rolls, strict=False):
        sides = f" (d{roll.sides})" if roll.sides != 6 else ""
        alike = before and (before.why, before.sides) == (roll.why, roll.sides)
        if alike and len(rolls) > few and roll.needs is None and not roll.modifiers:
            lines[-1] = f"{lines[-1].removesuffix(sides)}, {roll.face}{sides}"
        else:
            lines.append(f"🎲 {escape(capital(str(roll)))}{sides}")
    return lines
