"""The attack panel as a message: its choices and odds, or its call for real dice."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from bot.features.table.resolve.replies import call_for, face_buttons
from bot.posts.markup import bold, escape
from bot.posts.post import MOST_IN_ROW, MOST_PICKS, Button, Menu, Pick, Post, Row
from bot.store.tables.sheets import SheetRow
from rules.dice.sources import Wanted
from rules.game import Side
from rules.sheets import attack_panel, attacks
from rules.sheets.attack_panel import Laid, Offered, Panel
from rules.sheets.attack_rules import Answer, Question
from rules.sheets.attacks import Ask, Attack
from rules.sheets.sheet import AnyPlay, called
from rules.words import listed, percent

ROUTE = "attack"
# Picks that are no ship and no answer.
MORE, SEVERAL, NOTHING = "more", "several", "nothing"
SMALL = "small"


def _route(row: SheetRow, *parts: object) -> str:
    return ":".join(map(str, (ROUTE, row.id, *parts)))


def choices(row: SheetRow, play: AnyPlay, laid: Laid, sides: Sequence[Side]) -> Post:
    needs_attacker = row.sheet.sheet_rules.attacks.needs_attacker
    rows: list[Row] = []
    if needs_attacker:
        rows.append(_attackers(row, play, laid, sides))
    if laid.ships or not needs_attacker:
        rows.append(_targets(row, play, laid, sides))
    rows += [_weapons(row, play, laid), _options(row, laid), _rolls(row, play, laid)]
    lines = [f"-# Attack · {escape(row.title)} · turn {play.table.turn}", *_told(row, play, laid)]
    return Post("\n".join(filter(None, lines)), rows=tuple(rows))


def _told(row: SheetRow, play: AnyPlay, laid: Laid) -> list[str]:
    sheet_rules = row.sheet.sheet_rules
    who = attacks.named(laid.ships) if laid.ships else ""
    if not who and sheet_rules.attacks.needs_attacker:
        return [f"No {sheet_rules.noun} of yours is still to attack. End the turn, or pick one."]
    if not laid.target:
        anyone = attacks.targets(sheet_rules, play, laid.ships)
        then = "Pick the target." if anyone else "There is nobody left to attack."
        return [f"{bold(who)} · {then}" if who else then]
    lines = [
        " → ".join(bold(each) for each in (who, called(laid.target)) if each),
        f"-# {laid.target.code}: {escape(sheet_rules.condition(play, laid.target))}",
    ]
    if not laid.armed:
        return [*lines, f"{escape(who)} cannot attack {laid.target.code}."]
    if left_out := [e.code for e in laid.ships if e.code not in laid.panel.shown.attackers]:
        lines.append(f"{listed(left_out)} cannot do that, and will be left out.")
    if laid.caution:
        lines.append(f"⚠️ {escape(laid.caution)}")
    if laid.offered[0].chances is None:
        shown, weapon = laid.panel.shown, laid.armed[0].weapon
        needed = (each for each in laid.others if attacks.must_answer(each, weapon, shown))
        return [*lines, *(escape(each.text) for each in needed if each.name not in shown.answers)]
    if laid.last:
        lines.append(f"{escape(laid.last.text)} Your answer rolls.")
    if len(laid.offered) > 1 and all(e.chances == laid.offered[0].chances for e in laid.offered):
        return [*lines, _odds(laid.offered[0]._replace(answer=None))]
    return [*lines, *map(_odds, laid.offered)]


def _odds(offered: Offered) -> str:
    effects, note = offered.chances or ([], "")
    told = " · ".join(f"{escape(effect)} {bold(percent(p))}" for effect, p in effects if p)
    if note:
        told = f"{told} ({note})" if told else note
    return f"{escape(offered.answer.label) if offered.answer else 'Odds'}: {told or 'no chance'}"


def _paged(
    row: SheetRow, panel: Panel, name: str, prompt: str, picks: list[Pick], extra: list[Pick]
) -> Row:
    """A menu of any length. `extra` is on every page."""
    room = MOST_PICKS - len(extra)
    if len(picks) > room:
        pages = -(-len(picks) // (room - 1))
        page = panel.pages.get(name, 0) % pages
        picks = picks[page * (room - 1) :][: room - 1]
        extra = [Pick(f"More… ({page + 1} of {pages})", MORE), *extra]
    return Menu(prompt, _route(row, name), (*picks, *extra)) if picks else ()


def _attackers(row: SheetRow, play: AnyPlay, laid: Laid, sides: Sequence[Side]) -> Row:
    sheet_rules, done = row.sheet.sheet_rules, attacks.acted(play)
    side = laid.ships[0].side if laid.ships else sides[0]
    chosen = [each.code for each in laid.ships]

    def pick(ships: Sequence[Any], ticked: bool) -> Pick:
        codes = [each.code for each in ships]
        note = sheet_rules.condition(play, ships[0])
        if len(ships) > 1:
            note = ", ".join(each.name for each in ships)
        tick = "✓ " if done.issuperset(codes) else ""
        return Pick(tick + attacks.named(ships), ",".join(codes), note, ticked)

    if laid.panel.several:
        # The nearest in the sheet's order to those already chosen, since a menu holds only so many.
        friends = [each for each in play.table.in_play() if each.side == side]
        first = next((n for n, each in enumerate(friends) if each.code in chosen), 0)
        near = friends[max(0, min(first, len(friends) - MOST_PICKS)) :][:MOST_PICKS]
        picks = tuple(pick([each], each.code in chosen) for each in near)
        return Menu("Tick all who attack", _route(row, "who"), picks, MOST_PICKS) if picks else ()
    units = attack_panel.units(sheet_rules, play)
    # Whole squadrons come before their ships, and those that have attacked come last.
    groups = [*units, *([each] for unit in units if len(unit) > 1 for each in unit)]
    groups.sort(key=lambda ships: (ships[0].side != side, ships[0].code in done))
    others = (each for each in groups if {ship.code for ship in each} != set(chosen))
    listing = [pick(laid.ships, True)] if laid.ships else []
    extra = [Pick("Several together…", SEVERAL)] if sheet_rules.attacks.together else []
    listing += [pick(each, False) for each in others]
    return _paged(row, laid.panel, "who", "Who attacks?", listing, extra)


def _targets(row: SheetRow, play: AnyPlay, laid: Laid, sides: Sequence[Side]) -> Row:
    sheet_rules = row.sheet.sheet_rules
    possible = sorted(attacks.targets(sheet_rules, play, laid.ships), key=lambda e: e.side in sides)
    picks = [
        Pick(
            f"🎯 {called(each)}", each.code, sheet_rules.condition(play, each), each is laid.target
        )
        for each in possible
    ]
    return _paged(row, laid.panel, "at", "Which is the target?", picks, [])


def _weapons(row: SheetRow, play: AnyPlay, laid: Laid) -> Row:
    if len(laid.arms) == 1 and not laid.armed[0].weapon.times and laid.armed[0].weapon.procedure:
        return ()
    picks = []
    for key, armed in laid.arms.items():
        tick = "✓ " if all(attacks.is_spent(play, *each) for each in armed) else ""
        picks.append(Pick(tick + attacks.label_of(armed), key, chosen=armed is laid.armed))
    if len(picks) > MOST_IN_ROW:
        return Menu("With what?", _route(row, "with"), tuple(picks[:MOST_PICKS]))
    return tuple(
        Button(each.label, _route(row, "with", each.value), "main" if each.chosen else "plain")
        for each in picks
    )


def _options(row: SheetRow, laid: Laid) -> Row:
    def holds(question: Question, answer: Answer) -> bool:
        return laid.panel.shown.answers.get(question.name, question.default) == answer.value

    options = [(q, answer) for q in laid.others for answer in q.answers if answer.label]
    if len(options) > MOST_IN_ROW or len(laid.others) > MOST_IN_ROW:
        picks = [Pick(a.label, f"{q.name}={a.value}", chosen=holds(q, a)) for q, a in options]
        several = len({question.name for question, _ in options}) > 1
        listing = (*picks[: MOST_PICKS - 1], Pick("None of these", NOTHING))
        prompt = "Anything else?" if several else options[0][0].text
        return Menu(prompt, _route(row, "options"), listing, MOST_PICKS if several else 1)
    buttons = []
    for question, answer in options:
        # A second tap turns off what may be left unsaid.
        undoes = holds(question, answer) and not question.answers[0].label
        route = _route(row, "set", question.name, question.default if undoes else answer.value)
        buttons.append(Button(answer.label, route, "main" if holds(question, answer) else "plain"))
    return tuple(buttons)


def _rolls(row: SheetRow, play: AnyPlay, laid: Laid) -> Row:
    panel, buttons = laid.panel, []
    for answer, chances in laid.offered:
        given = (laid.last.name, answer.value) if laid.last and answer else ()
        # The last range is picked out, so that the same attack again needs no thought.
        again = not given or panel.shown.answers.get(given[0], given[1]) == given[1]
        label = f"🎲 {answer.label if answer else 'Roll'}"
        route = _route(row, "roll", panel.mark, *given)
        buttons.append(Button(label, route, "go" if again else "plain", disabled=chances is None))
    if buttons:
        dice = _route(row, "dice", "ours" if panel.own_dice else "own")
        buttons.append(Button("Own dice", dice, "main" if panel.own_dice else "plain"))
    if laid.ships:
        buttons.append(Button("Skip", _route(row, "next")))
    elif row.sheet.sheet_rules.attacks.needs_attacker:
        turn = play.table.turn
        buttons.append(Button(f"End turn {turn}", f"sheet-end:{row.id}:{turn}"))
    return tuple(buttons[:MOST_IN_ROW])


def question(play: AnyPlay, attack: Attack, ask: Ask, route: str) -> Post:
    """What a typed attack leaves open. A press adds the place of its answer to the route."""
    ships = play.table.ships
    who = attacks.named([ships[code] for code in attack.attackers]) if attack.attackers else "?"
    whom = called(ships[attack.target]) if attack.target else "?"
    guns = [f"{attack.count} guns"] if attack.count else []
    answers = (
        name if value == "yes" else f"{name} {value}"
        for name, value in attack.answers.items()
        if value != attacks.OPEN
    )
    so_far = ", ".join([*filter(None, [" ".join(attack.weapon)]), *guns, *answers])
    lines = [
        f"{bold(who)} → {bold(whom)}" if attack.attackers or attack.target else "",
        f"-# {escape(so_far)}" if so_far else "",
        escape(ask.text),
    ]
    labels = [each.label for each in ask.choices]
    if len(labels) > MOST_PICKS:
        lines.append("-# If yours is not listed, type the sentence again with her code.")
    buttons = [Button(label, f"{route}:{n}", "main") for n, label in enumerate(labels)]
    rows: tuple[Row, ...] = (tuple(buttons[:MOST_IN_ROW]), tuple(buttons[MOST_IN_ROW:]))
    if len(labels) > 2 * MOST_IN_ROW:
        picks = (Pick(label, str(n)) for n, label in enumerate(labels[:MOST_PICKS]))
        rows = (Menu("Pick one", route, tuple(picks)),)
    return Post("\n".join(filter(None, lines)), rows=rows)


def throwing(row: SheetRow, panel: Panel, account: str, wanted: Sequence[Wanted]) -> Post:
    route = partial(_route, row)
    small = (SMALL,) if all(each.sides < 10 for each in wanted) else ()
    others = (
        Button("Type them", route("type", panel.mark, *small), "go" if wanted[1:] else "plain"),
        Button("Roll the rest for me", route("rest", panel.mark)),
        Button("Back", route("back")),
    )
    so_far = " ".join(map(str, panel.shown.faces or ()))
    lines = (escape(account), f"-# So far: {so_far}" if so_far else "", call_for(wanted))
    faces = face_buttons(wanted[0].sides, partial(route, "faces", panel.mark))
    return Post("\n".join(filter(None, lines)), rows=(*faces, others))
