"""The touch panel's menus and keys."""

from collections.abc import Sequence

from bot.features.orders.touch_state import SEVERAL, Place, packed
from bot.posts.post import Key, Menu, Pick, Row
from rules.battle.touch.draft_editor import Desk, spanned
from rules.battle.touch.lists import MOST_PICKS, OPEN, offers
from rules.battle.touch.menus import Body, Ships
from rules.battle.touch.presses import possible
from rules.words import clipped


def rows(desk: Desk, place: Place) -> tuple[Row, ...]:
    """Four at most: the last row is for posting."""
    if place.page == SEVERAL:
        return _several(desk, place)

    def key(label: str, choice: str) -> Key:
        return Key(label, place.route(choice), disabled=not possible(desk, choice))

    first, second = ([key(*each) for each in row] for row in desk.menus.nudges())
    onward = Key("Next ▸", place.route("next"), disabled=len(parties(desk)) < 2)
    second += [key("Hold", "do=hold"), key("Clear", "clear"), onward]
    return _fleet(desk, place), _orders(desk, place), tuple(first), tuple(second)


def parties(desk: Desk) -> list[Ships]:
    return desk.menus.parties(desk.units)


def title(desk: Desk, ships: Ships) -> str:
    if len(ships) == 1:
        return f"{ships[0]} {desk.table.ships[ships[0]].name}"
    return "all ships" if ships == desk.units else clipped(spanned(ships), 60)


def _fleet(desk: Desk, place: Place) -> Menu:
    units = desk.units
    companies = [Body("ordered together", order.company) for order in desk.drafted.companies()]
    bodies = [*desk.menus.bodies(units), *companies, Body("your choice", desk.ships)]
    labels = {units: "All ships"}
    for body in bodies:
        labels.setdefault(body.ships, f"{clipped(spanned(body.ships), 60)} · {body.title}")
    labels = {ships: label for ships, label in labels.items() if ships[1:]}
    picks = [
        Pick(label, f"ships={packed(ships)}", _doing(desk, ships), ships == desk.ships)
        for ships, label in labels.items()
    ]
    picks += [Pick("Several ships…", OPEN + SEVERAL)] * (len(units) > 2)
    picks += [_ship(desk, code, f"ships={packed([code])}", (code,) == desk.ships) for code in units]
    shelves = _paged(picks, "shelf", "ships")
    here = next(n for n, shelf in enumerate(shelves) if any(pick.chosen for pick in shelf))
    shown = shelves[here if place.shelf is None else place.shelf % len(shelves)]
    return Menu("Choose a ship", place.route("who"), shown)


def _ship(desk: Desk, code: str, value: str, chosen: bool) -> Pick:
    label = f"{title(desk, (code,))} · {desk.table.ships[code].kind}"
    return Pick(label, value, _doing(desk, (code,)), chosen)


def _doing(desk: Desk, ships: Ships) -> str:
    told = {"; ".join(order.wording for order in desk.orders.of(code)) for code in ships}
    return "Various orders" if len(told) > 1 else told.pop() or "No orders"


def _orders(desk: Desk, place: Place) -> Menu:
    picks = [Pick(each.label, each.choice, each.note) for each in offers(desk, place.page)]
    back = [Pick("◂ Back", OPEN)] * bool(place.page)
    leaves = _paged(picks, "leaf", "choices", MOST_PICKS - len(back))
    prompt = f"{_question(place.page)} {title(desk, desk.ships)}…"
    return Menu(prompt, place.route("what"), (*leaves[place.leaf % len(leaves)], *back))


def _question(page: str) -> str:
    word, *about = page.split("/")
    if word == "with":
        return f"“{' '.join(about)}”: go on, for"
    return {
        "enemies": "Choose an enemy for",
        "friends": "Choose a friend for",
        "ship": f"Orders about {''.join(about)}, for",
        "shoot": "Shooting for",
        "standing": "Standing orders for",
        "plot": "Add a leg for",
    }.get(word, "Give an order to")


def _paged(
    picks: Sequence[Pick], word: str, what: str, most: int = MOST_PICKS
) -> list[tuple[Pick, ...]]:
    """A menu has no room beside it for arrows, so they are among its picks."""
    if len(picks) <= most:
        return [tuple(picks)]
    parts = [picks[first : first + most - 2] for first in range(0, len(picks), most - 2)]
    return [
        (
            *[Pick(f"◂ Earlier {what}", f"{word}={n - 1}", f"Page {n} of {len(parts)}")] * (n > 0),
            *part,
            *[Pick(f"More {what} ▸", f"{word}={n + 1}", f"Page {n + 2} of {len(parts)}")]
            * (n + 1 < len(parts)),
        )
        for n, part in enumerate(parts)
    ]


def leaves_of(units: Ships) -> list[Ships]:
    return [units[first : first + MOST_PICKS] for first in range(0, len(units), MOST_PICKS)]


def _several(desk: Desk, place: Place) -> tuple[Row, ...]:
    leaves = leaves_of(desk.units)
    leaf = place.leaf % len(leaves)
    picks = tuple(_ship(desk, code, code, code in desk.ships) for code in leaves[leaf])
    keys = [Key("Done", place.route(OPEN), "main")]
    if leaves[1:]:
        keys.append(Key("None of these", place.route(f"{SEVERAL}=")))
        keys.append(Key("More ships ▸", place.route(f"leaf={(leaf + 1) % len(leaves)}")))
    return Menu("Tick the ships to order", place.route(SEVERAL), picks, len(picks)), tuple(keys)
