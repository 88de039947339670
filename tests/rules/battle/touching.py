"""A player's thumb, for tests of the touch menus."""

from rules.battle.touch.draft_editor import DraftEditor
from rules.battle.touch.lists import offers
from rules.battle.touch.menus import OPEN
from rules.battle.touch.presses import possible, written


def desk_of(battle, ships, draft=""):
    ships = tuple(ships.split() if isinstance(ships, str) else ships)
    side = ships[0][0]
    return DraftEditor(battle.ruleset, battle.view(side), tuple(battle.units(side)), ships, draft)


def pressing(battle, ships, *choices, draft=""):
    """The draft after some presses. Each must be possible, and accepted."""
    for choice in choices:
        editor = desk_of(battle, ships, draft)
        text = written(editor, choice)
        assert text, f"{choice} is not possible after {draft!r}"
        checked = battle.check(text, editor.view.side, draft)
        assert not checked.problems, (choice, checked.problems)
        draft = checked.draft
    return draft


def keys(editor):
    """The choices of the buttons that are lit."""
    choices = [choice for row in editor.menus.nudges() for _, choice in row] + ["do=hold", "clear"]
    return [choice for choice in choices if possible(editor, choice)]


def crawl(editor, follow=lambda pages: pages, page=""):
    """Every offer that writes an order, under a page. `follow` picks among its sub-lists."""
    listed = offers(editor, page)
    assert listed, f"the list {page!r} was offered, but is empty"
    assert len({each.choice for each in listed}) == len(listed), listed
    yield from (each for each in listed if not each.choice.startswith(OPEN))
    pages = [each.choice.removeprefix(OPEN) for each in listed if each.choice.startswith(OPEN)]
    for each in follow(pages):
        yield from crawl(editor, follow, each)


def offered(battle, ships, page="", draft=""):
    return {each.label: each for each in offers(desk_of(battle, ships, draft), page)}
