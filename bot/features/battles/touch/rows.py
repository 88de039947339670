"""Lay out the touch panel's menus and buttons."""

from collections.abc import Sequence

from bot.features.battles.touch.state import SEVERAL, WHAT_IF, PanelState, packed
from bot.posts.post import Button, Menu, Pick, Row
from rules.battle.touch.draft_editor import DraftEditor, spanned
from rules.battle.touch.lists import MOST_PICKS, offers
from rules.battle.touch.menus import OPEN, Body, Ships
from rules.battle.touch.plan_edits import ADDING
from rules.battle.touch.presses import possible
from rules.orders.plans import ENEMY, SELF
from rules.words import capital, clipped


def rows(editor: DraftEditor, state: PanelState) -> tuple[Row, ...]:
    """Four at most: the last row is for posting."""
    if state.page == SEVERAL:
        return _several(editor, state)

    def button(label: str, choice: str) -> Button:
        return Button(label, state.route(choice), disabled=not possible(editor, choice))

    first, second = ([button(*each) for each in row] for row in editor.menus.nudges())
    onward = Button("Next ▸", state.route("next"), disabled=len(parties(editor)) < 2)
    second += [button("Hold", "do=hold"), button("Clear", "clear"), onward]
    return _fleet(editor, state), _orders(editor, state), tuple(first), tuple(second)


def parties(editor: DraftEditor) -> list[Ships]:
    return editor.menus.parties(editor.units)


def title(editor: DraftEditor, ships: Ships) -> str:
    if len(ships) == 1:
        return f"{ships[0]} {editor.table.ships[ships[0]].name}"
    return "all ships" if ships == editor.units else clipped(spanned(ships), 60)


def _fleet(editor: DraftEditor, state: PanelState) -> Menu:
    units = editor.units
    companies = [Body("ordered together", order.company) for order in editor.drafted.companies()]
    bodies = [*editor.menus.bodies(units), *companies, Body("your choice", editor.ships)]
    labels = {units: "All ships"}
    for body in bodies:
        labels.setdefault(body.ships, f"{clipped(spanned(body.ships), 60)} · {body.title}")
    labels = {ships: label for ships, label in labels.items() if ships[1:]}
    picks = [
        Pick(label, f"ships={packed(ships)}", _doing(editor, ships), ships == editor.ships)
        for ships, label in labels.items()
    ]
    if len(units) > 2:
        picks.append(Pick("Several ships…", OPEN + SEVERAL))
    picks += [
        _ship(editor, code, f"ships={packed([code])}", (code,) == editor.ships) for code in units
    ]
    shelves = _paged(picks, "shelf", "ships")
    here = next(n for n, shelf in enumerate(shelves) if any(pick.chosen for pick in shelf))
    shown = shelves[here if state.shelf is None else state.shelf % len(shelves)]
    return Menu("Choose a ship", state.route("who"), shown)


def _ship(editor: DraftEditor, code: str, value: str, chosen: bool) -> Pick:
    label = f"{title(editor, (code,))} · {editor.table.ships[code].kind}"
    return Pick(label, value, _doing(editor, (code,)), chosen)


def _doing(editor: DraftEditor, ships: Ships) -> str:
    told = {"; ".join(order.wording for order in editor.orders.of(code)) for code in ships}
    return "Various orders" if len(told) > 1 else told.pop() or "No orders"


def _orders(editor: DraftEditor, state: PanelState) -> Menu:
    picks = [Pick(each.label, each.choice, each.note) for each in offers(editor, state.page)]
    if not (state.page or editor.table.deploying):
        label = "Hide enemy reach" if state.reach else "Show enemy reach"
        picks.append(Pick(label, "reach", "The water that the enemy can strike in this turn"))
        if not editor.table.part:
            picks.append(Pick("What if…", WHAT_IF, "Your orders, against a guess at the enemy's"))
    back = [Pick("◂ Back", OPEN)] if state.page else []
    leaves = _paged(picks, "leaf", "choices", MOST_PICKS - len(back))
    prompt = f"{_question(state.page)} {title(editor, editor.ships)}…"
    return Menu(prompt, state.route("what"), (*leaves[state.leaf % len(leaves)], *back))


def _question(page: str) -> str:
    if ADDING in page:
        return f"“{capital(page.partition(ADDING)[0])}…”: choose the order for"
    word, *about = page.split("/")
    if word == "with":
        return f"“{' '.join(about)}”: go on, for"
    if word == "if" and about:
        subject = {ENEMY: "an enemy", SELF: "she"}.get(about[0], about[0])
        return f"“If {subject}…”: go on, for"
    if word == "whom":
        return f"“{capital(about[0])}…”: choose a ship, for"
    return {
        "station": "Choose a station for",
        "enemies": "Choose an enemy for",
        "friends": "Choose a friend for",
        "ship": f"Orders about {''.join(about)}, for",
        "shoot": "Shooting for",
        "standing": "Standing orders for",
        "plan": "A plan for",
        "or": "A fallback target for",
        "facing": "The heading to end on, for",
        "for": "How long it lasts, for",
        "if": "Choose a condition for",
        "plot": "Add a leg for",
    }.get(word, "Give an order to")


def _paged(
    picks: Sequence[Pick], word: str, what: str, most: int = MOST_PICKS
) -> list[tuple[Pick, ...]]:
    """A menu has no room beside it for arrows, so they are among its picks."""
    if len(picks) <= most:
        return [tuple(picks)]
    parts = [picks[first : first + most - 2] for first in range(0, len(picks), most - 2)]
    pages = []
    for n, part in enumerate(parts):
        page = list(part)
        if n > 0:
            page.insert(
                0, Pick(f"◂ Earlier {what}", f"{word}={n - 1}", f"Page {n} of {len(parts)}")
            )
        if n + 1 < len(parts):
            page.append(Pick(f"More {what} ▸", f"{word}={n + 1}", f"Page {n + 2} of {len(parts)}"))
        pages.append(tuple(page))
    return pages


def leaves_of(units: Ships) -> list[Ships]:
    return [units[first : first + MOST_PICKS] for first in range(0, len(units), MOST_PICKS)]


def _several(editor: DraftEditor, state: PanelState) -> tuple[Row, ...]:
    leaves = leaves_of(editor.units)
    leaf = state.leaf % len(leaves)
    picks = tuple(_ship(editor, code, code, code in editor.ships) for code in leaves[leaf])
    buttons = [Button("Done", state.route(OPEN), "main")]
    if leaves[1:]:
        buttons.append(Button("None of these", state.route(f"{SEVERAL}=")))
        buttons.append(Button("More ships ▸", state.route(f"leaf={(leaf + 1) % len(leaves)}")))
    return Menu("Tick the ships to order", state.route(SEVERAL), picks, len(picks)), tuple(buttons)
