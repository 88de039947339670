"""Work out what a press on the attack panel does. All of this runs in a worker."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import SystemRandom
from typing import NamedTuple

from bot.features.table.attack import panel as drawing
from bot.features.table.attack.results import Result, result
from bot.features.table.requests.routes import RollMessage
from bot.posts.markup import escape
from bot.posts.post import Post
from bot.store.tables.sheets import SheetRow
from rules.dice.sources import DieNeeded, Fresh, Given, next_handful, read_faces
from rules.errors import Refusal
from rules.game import Side
from rules.sheets import attack_panel, attack_rolls, attacks
from rules.sheets.attack_panel import Panel
from rules.sheets.attacks import Ask, Attack, Choice
from rules.sheets.opening import SIDES
from rules.sheets.sheet import AnyPlay

_ROLLING = ("roll", "faces", "rest")


class Press(NamedTuple):
    action: str
    about: list[str]
    values: list[str]
    # In place of a press: an attack that was typed.
    said: Attack | None = None


class Answered(NamedTuple):
    panel: Panel
    post: Post
    result: Result | None = None


def answer(row: SheetRow, panel: Panel, press: Press, message: RollMessage) -> Answered:
    # A player who keeps a sheet alone is offered both fleets.
    sides = SIDES if len(row.players) == 1 else [SIDES[row.players[0] != message.user_id]]
    play = row.sheet.open()
    if press.said:
        return _said(row, play, panel, press.said, message, sides)
    if press.action == "answer":
        mark, place = *press.about, *press.values
        _require_newest(panel, mark)
        return _said(row, play, panel, panel.choices[int(place)], message, sides)
    if press.action in _ROLLING:
        return _roll(row, play, panel, press, message, sides)
    if press.action == "next":
        panel = attack_panel.next_up(row.sheet.sheet_rules, play, panel, sides)
    return _drawn(row, play, _chosen(panel, press), sides)


def _drawn(row: SheetRow, play: AnyPlay, panel: Panel, sides: Sequence[Side]) -> Answered:
    laid = attack_panel.lay(row.sheet, play, panel, sides)
    return Answered(laid.panel, drawing.choices(row, play, laid, sides))


def _chosen(panel: Panel, press: Press) -> Panel:
    given = [*press.about, *press.values]
    match press.action, given:
        case (("who" | "at") as menu, [drawing.MORE]):
            return panel.but(pages=panel.pages | {menu: panel.pages.get(menu, 0) + 1})
        case "who", [drawing.SEVERAL]:
            return panel.but(several=True, pages=panel.pages | {"who": 0})
        case "who", _:
            codes = (code for each in given if each != drawing.MORE for code in each.split(","))
            return panel.choosing(attackers=tuple(codes)).but(pages=panel.pages | {"who": 0})
        case "at", [code]:
            return panel.choosing(target=code)
        case "with", [weapon]:
            return panel.choosing(weapon=(weapon,))
        case "set", [name, value]:
            return panel.but(chosen=panel.chosen.answering(name, value))
        case "options", _:
            return panel.but(chosen=panel.chosen.but(answers=_ticked(panel, given)))
        case "dice", [own]:
            return panel.but(own_dice=own == "own")
    return panel


def _ticked(panel: Panel, picks: Sequence[str]) -> dict[str, str]:
    """The answers in the menu of options. Of two to one question, the new one counts."""
    ticks = [pick.split("=") for pick in picks if pick != drawing.NOTHING]
    ticks.sort(key=lambda tick: panel.shown.answers.get(tick[0]) != tick[1])
    return {} if drawing.NOTHING in picks else {tick[0]: tick[1] for tick in ticks}


def _said(
    row: SheetRow,
    play: AnyPlay,
    panel: Panel,
    attack: Attack,
    message: RollMessage,
    sides: Sequence[Side],
) -> Answered:
    """Ask the next thing that a typed attack leaves open, or roll it."""
    plan = attacks.settle(row.sheet, attack, play)
    if isinstance(plan, Ask):
        return _asking(row, play, panel, attack, plan)
    # As the panel itself would have them, so that it carries on from here.
    answers = {name: plan.answers[name].value for name in attack.answers}
    attack = attack.but(answers=answers)
    chosen = Attack(
        attackers=attack.attackers, target=attack.target, weapon=(plan.armed[0].weapon.key,)
    )
    panel = panel.but(chosen=chosen, shown=attack, choices=(), turn=play.table.turn)
    return _roll(row, play, panel, Press("roll", [panel.mark], []), message, sides)


def _asking(row: SheetRow, play: AnyPlay, panel: Panel, attack: Attack, ask: Ask) -> Answered:
    panel = panel.but(shown=attack, choices=tuple(each.attack for each in ask.choices))
    route = f"{drawing.ROUTE}:{row.id}:answer:{panel.mark}"
    return Answered(panel, drawing.question(play, attack, ask, route))


def _require_newest(panel: Panel, mark: str) -> None:
    if mark != panel.mark:
        raise Refusal(
            "Nothing more was rolled: that was a second tap, or an older copy of your panel. "
            "Use the newest, or press Attack."
        )


def _roll(
    row: SheetRow,
    play: AnyPlay,
    panel: Panel,
    press: Press,
    message: RollMessage,
    sides: Sequence[Side],
) -> Answered:
    mark, *about = press.about
    _require_newest(panel, mark)
    attack = _with_dice(panel.shown, press, about)
    try:
        plan = attacks.settle(row.sheet, attack, play)
        if isinstance(plan, Ask):
            raise Refusal(plan.text)
    except Refusal as refusal:
        now = _drawn(row, play, panel, sides)
        return now._replace(post=now.post.under(f"⚠️ Nothing was rolled. {escape(str(refusal))}"))
    ours = attack.faces is None or press.action == "rest"
    given = Given(attack.faces or (), Fresh(SystemRandom()) if ours else None)
    rolling = partial(attack_rolls.roll, row.sheet, plan)
    try:
        rolled = rolling(given)
    except DieNeeded:
        panel, wanted = panel.but(shown=attack), next_handful(rolling, attack.faces or ())
        told = attack_rolls.account(play, plan)
        return Answered(panel, drawing.throwing(row, panel, told, wanted))
    given.finish()
    sheet, again = rolled.change.sheet, attacks.acted(play).issuperset(attack.attackers)
    play = sheet.open()
    onward = attack_panel.after(sheet, play, panel, plan, sides, again)
    if then := attack.then:
        # The player may think again, having seen what the first has done.
        ask = Ask("then", "That comes next in your sentence.", [Choice("Go on", then)])
        shown = _asking(row, play, onward, then, ask)
    else:
        shown = _drawn(replace(row, sheet=sheet), play, onward, sides)
    return shown._replace(result=result(row, plan, rolled, message))


def _with_dice(attack: Attack, press: Press, about: list[str]) -> Attack:
    """The attack that was shown, with the last answer or the faces that this press gives."""
    if press.action == "roll":
        return attack.answering(*about) if about else attack
    # A form's route says whether every face is one figure, so that "453" is three dice.
    text = " ".join(press.values or about)
    if press.values and about == [drawing.SMALL]:
        text = " ".join(text) if text.replace(" ", "").isdigit() else text
    return attack.but(faces=(*(attack.faces or ()), *read_faces(text)))
