"""The public result of an attack: what happened, and beneath it the dice."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.features.table.requests.routes import RollMessage
from bot.features.table.resolve import replies as resolve_replies
from bot.features.table.sheet.replies import arising
from bot.posts.markup import escape, mention
from bot.posts.post import Post
from bot.store.tables.sheets import SheetRow
from rules.dice.dice import Roll
from rules.sheets.attack_rolls import Rolled
from rules.sheets.attack_rules import PART
from rules.sheets.attacks import Plan
from rules.sheets.sheet import Change
from rules.tabletop.request import Request
from rules.tabletop.settling import offers_after
from rules.words import listed


class Result(NamedTuple):
    # To be saved for the buttons under the post.
    request: Request
    post: Post
    change: Change


def result(row: SheetRow, plan: Plan, rolled: Rolled, message: RollMessage) -> Result:
    request, change = _request(row.id, plan, rolled), rolled.change
    lines = [
        f"## {escape(rolled.headline)}",
        f"{escape(rolled.account)} · {mention(message.user_id)}",
    ]
    for blow in rolled.blows:
        by = f"{listed(blow.by)}: " if len(rolled.blows) > 1 else ""
        lines += [f"-# {by}{line}" for line in _dice(blow.rolls)]
    lines += [f"📋 {escape(line)}" for line in change.lines]
    lines += [f"**{escape(deed.question)}**" for deed in change.deeds[:1]]
    if plan.attack.faces:
        lines.append(f"-# {len(plan.attack.faces)} of the dice thrown on the table.")
    post = Post(
        "\n".join(lines),
        rows=(*resolve_replies.onward(request, message), arising(row, change.sheet)),
    )
    return Result(request, post, change)


def _dice(rolls: Sequence[Roll]) -> Iterator[str]:
    """A volley's saves share a line, as its locations do."""
    for (saves, modifiers), run in groupby(rolls, _saving):
        if not saves:
            yield from resolve_replies.dice_lines(list(run), few=1)
            continue
        each = [f"{e.why.removesuffix(' save')} {e.face} ({e.needs}+) {_held(e)}" for e in run]
        yield escape(f"🎲 {'Saves' if each[1:] else 'Save'}{modifiers}: {' · '.join(each)}")


def _saving(roll: Roll) -> tuple[bool, str]:
    """Whether it is a save, and then such as ", −1 close range"."""
    if not roll.why.endswith(" save"):
        return False, ""
    added = roll.sum().partition(" ")[2]
    return True, f", {added}" if added else ""


def _held(save: Roll) -> str:
    return "holds" if save.score >= (save.needs or 0) and not save.botched else "fails"


def _request(sheet_id: int, plan: Plan, rolled: Rolled) -> Request:
    """The last blow, as if `/resolve` had rolled it, so that a fight can go on from it."""
    attack = plan.attack
    part = next((e.inputs[PART] for e in plan.answers.values() if PART in e.inputs), "")
    request = Request(
        what=plan.armed[0].weapon.procedure,
        sheet=sheet_id,
        target=f"{attack.target} {part}".strip(),
        faces=attack.faces,
        stage="done",
        deeds=rolled.change.deeds,
    )
    if not rolled.blows:
        return request
    last = rolled.blows[-1]
    request = request.but(what=last.procedure, actor=", ".join(last.by))
    # Either the panel offers what comes next, or a button could not say whose fight it was for.
    if plan.armed[0].weapon.then or len(rolled.blows) > 1:
        return request
    return request.but(offers=offers_after(request, last.inputs, last.outcome))
