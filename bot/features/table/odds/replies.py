"""What a player reads after `/odds`."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from bot.features.table.requests.routes import RollMessage
from bot.features.table.resolve.replies import citation, heading, in_force
from bot.posts.markup import block, bold, code, escape
from bot.posts.post import Button, File, Post
from render.cards.odds import MOST_ROWS, draw_odds
from rules.dice import spread
from rules.dice.notation.chances import chances, summed_up
from rules.dice.notation.parse import parse
from rules.dice.notation.wording import reading
from rules.dice.odds import Odds, odds
from rules.dice.procedure import Outcome
from rules.dice.spread import Part, Row, precisely
from rules.sheets import attack_rolls, attacks
from rules.sheets.attacks import Plan
from rules.sheets.sheet import AnyPlay, Sheet
from rules.tabletop.finding import game_title
from rules.tabletop.questions import stated
from rules.tabletop.request import Request
from rules.words import clipped

_FEW = 8


def of_roll(text: str, message: RollMessage) -> Post:
    expression = parse(text)
    found = chances(expression)
    part, summary = summed_up(expression, found)
    typed = " ".join(text.partition("#")[0].split())
    label = f" · {escape(expression.label)}" if expression.label else ""
    lines = [
        f"**Odds** of {code(typed)}{label}",
        escape(summary),
        block("\n".join(spread.table(part, found.exact))),
        f"-# {escape(reading(expression))} {spread.caveat(found)}".strip(),
    ]
    chart = _chart(typed, expression.label, found.exact, [part])
    return Post(
        "\n".join(lines), (chart,), rows=((Button("Roll it", message.route("roll"), "main"),),)
    )


def of_procedure(
    request: Request, found: Odds[Outcome], housed: bool, message: RollMessage
) -> Post:
    procedure, (body, parts) = request.procedure, _outcomes(found)
    foot = f"{citation(procedure, housed)} {spread.caveat(found)}".strip()
    inputs = stated(procedure, request.values)
    title = f"{procedure.title} · {game_title(request.game)}"
    chart = _chart(title, inputs, found.exact, parts)
    buttons = []
    # A roll that marks a sheet cannot be private.
    if not (message.private and request.target):
        buttons.append(Button("Roll it", message.route("roll"), "main"))
    if procedure.inputs.model_fields:
        buttons.append(Button("Change", message.route("change")))
    lines = [f"**Odds** of {heading(request)}", *in_force(request), *body]
    return Post("\n".join([*lines, foot]), (chart,), rows=(tuple(buttons),))


def of_attack(sheet: Sheet, play: AnyPlay, plan: Plan, message: RollMessage) -> Post:
    """The chances that the panel shows and, where the attack is one roll, all its outcomes."""
    effects, note = attack_rolls.chances(sheet, plan, play)
    told = " · ".join(f"{escape(effect)} {bold(precisely(p))}" for effect, p in effects)
    lines = [f"**Odds** if {escape(attack_rolls.account(play, plan))}"]
    lines.append(f"{told} ({note})" if told and note else told or note or "No chance of harm")
    charts: tuple[File, ...] = ()
    if len(blows := attack_rolls.foresee(sheet.sheet_rules, play, plan)) == 1:
        found = odds(blows[0].rule)
        body, parts = _outcomes(found)
        lines += [*body, f"-# {caveat}" if (caveat := spread.caveat(found)) else ""]
        title = f"{attacks.label_of(plan.armed)} · {plan.attack.target}"
        charts = (_chart(title, attack_rolls.account(play, plan), found.exact, parts),)
    buttons = () if message.private else (Button("Roll it", message.route("roll"), "main"),)
    return Post("\n".join(filter(None, lines)), charts, rows=(buttons,))


def _outcomes(found: Odds[Outcome]) -> tuple[list[str], Sequence[Part]]:
    """As lines of a message, and as parts of a chart."""
    told, parts = spread.sentences(found), spread.parts(found)
    if len(told) <= _FEW:
        body = [f"{_chance(chance, found.exact)} {escape(label)}" for label, chance in told]
    else:
        body = [_line(part, found.exact) for part in parts]
    return body, parts or [Part("result", told)]


def _chance(chance: Fraction, exact: bool) -> str:
    fraction = spread.fraction(chance) if exact and chance < 1 else ""
    return f"{bold(precisely(chance))} ({fraction})" if fraction else bold(precisely(chance))


def _line(part: Part, exact: bool) -> str:
    if part.mean is not None and len(part.rows) > 3:
        low, high = part.rows[0].label.split()[0], part.rows[-1].label.split()[-1]
        said = f"{low} to {high}, on average {bold(spread.average(part.mean))}"
    else:
        rows = [row for row in part.rows if row.label != "no"]
        alike = ((p, [row.label for row in run]) for p, run in groupby(rows, lambda r: r.chance))
        said = " · ".join(
            f"{escape(', '.join(labels))}: {_chance(p, exact)}"
            + (" each" if len(labels) > 1 else "")
            for p, labels in alike
        )
    return f"__{escape(part.name.capitalize())}__ {said}"


def _chart(title: str, note: str, exact: bool, parts: Sequence[Part]) -> File:
    """The longest parts are left to the text, if they would make it too tall for a phone."""
    drawn: list[Part] = []
    for part in sorted(parts, key=lambda part: len(part.rows)):
        room = MOST_ROWS - sum(len(each.rows) for each in drawn)
        if len(part.rows) <= room:
            drawn.append(part)
        elif not drawn:
            rest = Row("any other", sum((row.chance for row in part.rows[room - 1 :]), Fraction()))
            drawn.append(part._replace(rows=[*part.rows[: room - 1], rest]))
    drawn.sort(key=lambda part: [each.name for each in parts].index(part.name))
    note = " · ".join(filter(None, ("Exact odds" if exact else "Simulated odds", note)))
    said = (
        f"{part.name}: " + ", ".join(f"{label} {precisely(p)}" for label, p in part.rows)
        for part in drawn
    )
    alt = clipped(f"A bar chart. {'; '.join(said)}", 1000)
    return File("odds.png", draw_odds(title, note, drawn), alt)
