"""`/ship`: a class as a card and in words, two side by side, or a game's list of them."""

from collections.abc import Sequence
from typing import Any

from bot.posts.markup import bold, escape
from bot.posts.post import MOST_PICKS, File, Menu, Pick, Post
from rules.battle.display.card import Card, Panel
from rules.edition import Edition
from rules.fleets.classes import Found, find_classes, game_named
from rules.fleets.fleet import Listed
from rules.fleets.fleet_rules import FleetRules, fleet_rules_for
from rules.fleets.spelling import figure_text, points_text
from rules.words import clipped, listed

_MOST_GUESSES = 4
_LONGEST_ROUTE = 97


def about(
    offered: Sequence[Edition],
    name: str,
    other: str = "",
    pictures: bool = True,
    here: str | None = None,
) -> Post:
    all_rules = [fleet_rules_for(edition) for edition in offered]
    all_rules.sort(key=lambda each: each.game != here)
    name, other = (name, other) if name.strip() else (other, "")
    if not name.strip():
        return _catalogue(all_rules)
    if not other and (fleet_rules := game_named(all_rules, name)):
        return _catalogue([fleet_rules])
    found, *others = find_classes(all_rules, name, here)
    if other.strip():
        rivals = find_classes(all_rules, other, here)
        # A few letters most likely mean a class of the same game.
        rival = max(rivals, key=lambda each: (each.exact, each.fleet_rules is found.fleet_rules))
        post = _compared(found, rival, pictures)
        cautions = _caution(all_rules, name, found, here)
        if rival.fleet_rules is not found.fleet_rules:
            cautions += _caution(all_rules, other, rival, here)
        return Post("\n".join([post.text, *cautions]), post.files)
    card = _card(found)
    lines = card_lines(card)
    lines[1:1] = _caution(all_rules, name, found, here)
    if guesses := [
        f"{o.kind} ({o.fleet_rules.game})" for o in others if o.exact or not found.exact
    ]:
        lines.append(f"-# Or did you mean {escape(listed(guesses[:_MOST_GUESSES], 'or'))}?")
    kin = [
        Found(found.fleet_rules, kind) for kind in found.fleet_rules.classes if kind != found.kind
    ]
    menus = [
        _menu("Another class", "ship", [*(others if guesses else []), *kin]),
        _menu("Compare with", f"ship-versus:{found.address}", kin),
    ]
    rows = tuple(menu for menu in menus if menu.picks and len(menu.route) <= _LONGEST_ROUTE)
    return Post("\n".join(lines), (picture(card),) if pictures else (), rows=rows)


def _caution(
    all_rules: Sequence[FleetRules[Any]], typed: str, found: Found, here: str | None
) -> list[str]:
    """Said when the answer is from a game that was not asked for, or is only a guess at one."""
    theirs, named = found.fleet_rules, game_named(all_rules, typed.strip().partition(" ")[0])
    if len(all_rules) == 1 or named is theirs or theirs.game == here:
        return []
    what = f"is the {found.kind} of {theirs.title}"
    if home := game_named(all_rules, here or ""):
        said = f"{home.title}, the game in this channel, has no “{clipped(typed)}”. This {what}."
    elif not found.exact:
        said = f"No class is called “{clipped(typed)}”. The nearest {what}."
    else:
        return []
    return [f"⚠️ {escape(said)}"]


def _card(found: Found) -> Card:
    return found.fleet_rules.card(Listed(name="", kind=found.kind))


def picture(card: Card, name: str = "ship.png") -> File:
    # Imported late: the terminal seldom draws.
    from render.cards.ship_card import draw_card

    facts = "; ".join(f"{fact.name}: {fact.value}" for fact in card.facts)
    return File(name, draw_card(card), clipped(f"{card.title}. {card.subtitle}. {facts}.", 1000))


def card_lines(card: Card) -> list[str]:
    """All that the picture says."""
    lines = [f"{bold(card.title)} · {escape(card.subtitle)}"]
    lines += [f"{bold(fact.name)}: {escape(fact.value)}" for fact in card.facts]
    lines += ["**Damage boxes**", *(f"- {escape(_panel(card, each))}" for each in card.panels)]
    return [*lines, *(f"-# {escape(line)}" for line in card.lines)]


def _panel(card: Card, panel: Panel) -> str:
    row = "".join(card.row_names[panel.row : panel.row + 1])
    parts = []
    if panel.number:
        parts.append(f"hit on {panel.number} {row}".strip())
    if panel.save:
        parts.append(f"save {panel.save}")
    if panel.caption:
        parts.append(panel.caption)
    boxes = f"{panel.name}: {panel.boxes}"
    return f"{boxes} ({'; '.join(parts)})" if parts else boxes


def _compared(one: Found, other: Found, pictures: bool) -> Post:
    cards = [_card(one), _card(other)]
    columns = [
        {fact.name: fact.value for fact in card.facts}
        | {"Damage boxes": ", ".join(f"{panel.name} {panel.boxes}" for panel in card.panels)}
        for card in cards
    ]
    lines = [f"{bold(cards[0].title)} and {bold(cards[1].title)}"]
    if one.fleet_rules is not other.fleet_rules:
        games = escape(f"{one.fleet_rules.title} and {other.fleet_rules.title}")
        lines.append(f"-# These are from two games, {games}, whose points are not alike.")
    for name in dict.fromkeys([*columns[0], *columns[1]]):
        left, right = (escape(column.get(name, "none")) for column in columns)
        if left == right:
            lines.append(f"{bold(name)}: both {left}")
        elif len(left + right) < 30:
            lines.append(f"{bold(name)}: {left} against {right}")
        else:
            lines += [
                bold(name),
                f"- {escape(one.kind)}: {left}",
                f"- {escape(other.kind)}: {right}",
            ]
    lines += [f"-# {escape(f'{card.title}: {card.lines[0]}')}" for card in cards]
    files = (picture(card, f"ship-{n}.png") for n, card in enumerate(cards, 1) if pictures)
    return Post("\n".join(lines), tuple(files))


def _catalogue(all_rules: Sequence[FleetRules[Any]]) -> Post:
    lines = []
    for fleet_rules in all_rules:
        lines.append(f"{bold(fleet_rules.title)} ({fleet_rules.game})")
        if len(all_rules) > 1:
            lines.append(escape(_priced(fleet_rules.classes)))
            continue
        lines += [
            f"- {bold(kind)}: {escape(fleet_rules.role(kind))}, {points_text(points)}"
            for kind, points in fleet_rules.classes.items()
        ]
        if fleet_rules.fittings:
            lines.append(f"Fittings: {escape(_priced(fleet_rules.fittings))}.")
    if len(all_rules) > 1 or all_rules[0].fittings:
        lines.append("-# Points are in brackets.")
    menus = (
        _menu(
            fleet_rules.title,
            f"ship:{fleet_rules.game}",
            [Found(fleet_rules, kind) for kind in fleet_rules.classes],
        )
        for fleet_rules in all_rules
    )
    return Post("\n".join(lines), overflow="classes.txt", rows=tuple(menus)[:5])


def _priced(things: dict[str, float]) -> str:
    return ", ".join(f"{name} ({figure_text(points)})" for name, points in things.items())


def _menu(prompt: str, route: str, classes: Sequence[Found]) -> Menu:
    picks = {
        each.address: Pick(each.kind, each.address, class_note(each))
        for each in classes
        if len(each.address) <= 100
    }
    return Menu(prompt, route, tuple(picks.values())[:MOST_PICKS])


def class_note(found: Found) -> str:
    return f"{found.fleet_rules.title}, {points_text(found.fleet_rules.classes[found.kind])}"
