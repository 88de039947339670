"""What a player reads after `/resolve`: a question, a call for a die, or the result."""

from collections.abc import Sequence
from typing import Any

from bot.posts.markup import bold, escape, mention
from bot.posts.post import Key, Menu, Pick, Post, Row
from bot.posts.slips import Slot
from rules.dice.dice import Roll
from rules.tabletop.finding import AnyProcedure, Found, game_title, known
from rules.tabletop.questions import Question, questions, stated
from rules.tabletop.request import Request
from rules.tabletop.settling import Settled, Wanting, missing, unanswered
from rules.words import counted, listed

# Picks that are not values. No value begins with "=", which parts an input from its name.
ANOTHER, NOTHING = "=another", "=nothing"
_MENUS = 4
_MOST_KEYS = 15


def heading(request: Request) -> str:
    title, game = known()[request.what].title, game_title(request.game)
    ships = " → ".join(escape(ship) for ship in (request.actor, request.target) if ship)
    return " · ".join(filter(None, (bold(title), escape(game), ships)))


def citation(procedure: AnyProcedure, housed: bool) -> str:
    return f"-# {escape(procedure.citation)}" + " With this server's house rules." * housed


def choosing(request: Request, found: Sequence[Found], slot: Slot) -> Post:
    picks = (Pick(each.title, choice(each), each.procedure.summary) for each in found[:25])
    menu = Menu("Pick the rule", slot.route("which"), tuple(picks))
    return Post(f"Which do you mean by “{escape(request.typed)}”?", rows=(menu,))


def choice(found: Found) -> str:
    return f"{found.procedure.name} {found.implied}".strip()


def asking(request: Request, book: Any, slot: Slot, from_sheet: Sequence[str] = ()) -> Post:
    procedure, wanted = known()[request.what], unanswered(request)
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
    rows: list[Row] = [_menu(each, slot) for each in asked[page * _MENUS :][:_MENUS]]
    go = "Show the odds" if request.kind == "odds" else "Roll"
    keys = [Key(go, slot.route("go"), "go", disabled=bool(missing(request)))]
    keys += [Key(f"More inputs ({page + 1}/{pages})", slot.route("page"))] * (pages > 1)
    keys.append(Key("Type them", slot.route("type")))
    names = listed([bold(name.replace("-", " ")) for name in wanted])
    so_far = stated(procedure, request.values, leaving=tuple(wanted))
    lines = (
        _top(request, slot.user_id),
        f"-# {escape(procedure.summary)}",
        f"So far: {escape(so_far)}." * bool(so_far),
        f"Pick {names}, then press {go}." if wanted else f"Press {go}, or change something first.",
    )
    return Post("\n".join(filter(None, lines)), rows=(*rows, tuple(keys)))


def _menu(question: Question, slot: Slot) -> Menu:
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
    route = slot.route("pick", question.name)
    return Menu(words or "Anything else?", route, tuple(picks), 25 if question.several else 1)


def throwing(request: Request, wanting: Wanting, slot: Slot) -> Post:
    # The count is in each route, so that a second tap is not taken for the next die.
    count = len(wanting.thrown)
    faces = [
        Key(str(face), slot.route("face", count, face), "main")
        for face in range(1, min(wanting.sides, _MOST_KEYS) + 1)
    ]
    across = 3 if wanting.sides <= 6 else 5
    rows = [tuple(faces[first:][:across]) for first in range(0, len(faces), across)]
    others = (
        Key("Type them", slot.route("faces", count)),
        Key("Roll the rest for me", slot.route("rest", count)),
    )
    lines = (
        *_opening(request, slot),
        f"-# {escape(known()[request.what].summary)}",
        *(f"🎲 {escape(_capital(why))}: {face}" for why, face in wanting.thrown),
        f"Roll a **d{wanting.sides}** for {bold(wanting.why)}. What does it show?",
    )
    return Post("\n".join(lines), rows=(*(rows if wanting.sides <= _MOST_KEYS else ()), others))


def result(request: Request, settled: Settled, housed: bool, slot: Slot) -> Post:
    procedure, given = known()[request.what], len(request.faces or ())
    table = f" {counted(given, 'die', 'dice')} of {settled.thrown} rolled on the table."
    if given == settled.thrown:
        table = " Rolled on the table."
    lines = (
        *_opening(request, slot),
        *map(_roll, settled.rolls),
        bold(settled.outcome.tell()),
        escape(procedure.advice(settled.outcome)),
        *(f"📋 {escape(line)}" for line in (settled.change.lines if settled.change else ())),
        citation(procedure, housed) + table * bool(given),
    )
    onward = [
        Key(offer.label, slot.route("then", place), "plain" if offer.words else "main")
        for place, offer in enumerate(settled.offers[:5])
    ]
    keys = [Key("Again", slot.route("again"))] * bool(settled.thrown)
    keys += [Key("Change", slot.route("change"))] * bool(procedure.inputs.model_fields)
    return Post("\n".join(filter(None, lines)), rows=(tuple(onward), tuple(keys)))


def ended(request: Request, words: str, user_id: int) -> Post:
    return Post(f"{_top(request, user_id)}\n{escape(words)}")


def _top(request: Request, user_id: int) -> str:
    cause = f": {escape(request.cause.lower())}" * bool(request.cause)
    return f"{heading(request)} · {mention(user_id)}{cause}"


def _opening(request: Request, slot: Slot) -> list[str]:
    inputs = stated(known()[request.what], request.values)
    return [_top(request, slot.user_id), *[f"-# {escape(inputs)}"] * bool(inputs)]


def _roll(roll: Roll) -> str:
    sides = f" (d{roll.sides})" * (roll.sides != 6)
    return f"🎲 {escape(_capital(str(roll)))}{sides}"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
