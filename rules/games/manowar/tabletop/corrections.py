"""What can be corrected by hand on a warship's damage sheet."""

from collections import Counter
from functools import partial
from typing import get_args

from rules.criticals import ironclad
from rules.games.manowar.book import Book, Shock
from rules.games.manowar.play.damage import hole
from rules.games.manowar.ship import Sea, Warship, WarTurn
from rules.sheets import editables
from rules.sheets.editables import Editable, flag_of, number_of, setter, timer_of
from rules.sheets.sheet_rules import Play

Marking = Play[Sea, Book]
_MOST_CREW = 20


def entries(play: Marking, turn: WarTurn, ship: Warship) -> list[Editable]:
    book, template, places = play.book, ship.template(play.book), places_of(ship, play.book)
    whole = ship.waterline(book)

    def flood(left: int) -> None:
        hole(turn, ship, whole - left - ship.holes)

    def lose(place: int, boxes: int) -> None:
        ship.mark(place, boxes - ship.damage[place])

    def shock(shocks: tuple[Shock, ...]) -> None:
        play.noted += [f"{ship.code} {each}" for each in shocks if each not in ship.shocks]
        ship.shocks = shocks

    cards = {editables.slug(name): name for name in book.cards}
    found = [
        number_of(ship, "prize_crew" if ship.prize_crew else "crew", _MOST_CREW, name="crew"),
        editables.count("waterline", whole - ship.holes, flood, whole),
        *(
            editables.count(
                f"{name}-lost", ship.damage[i], partial(lose, i), template.locations[i].boxes
            )
            for name, i in places.items()
        ),
        editables.several("fires", ship.fires, setter(ship, "fires"), places),
        editables.several("shocks", ship.shocks, shock, {each: each for each in get_args(Shock)}),
        *(flag_of(ship, each) for each in ("aground", "admiral")),
    ]
    if ship.fate == "sunk":
        found.append(flag_of(ship, "wreckage"))
    if template.man_o_war:
        found.append(editables.several("cards", ship.cards, partial(deal, ship, book), cards))
    if ship.bonus(book, "heavy_shot"):
        found.append(flag_of(ship, "shot_spent"))
    if play.table.variants.criticals == "ironclad":
        found += _works(play, ship)
    return found


def in_battle(play: Marking, ship: Warship) -> list[Editable]:
    """Her place in the fleet, and what the last move left her with."""
    ships = play.table.ships.values()
    squadrons = {editables.slug(e.squadron): e.squadron for e in ships if e.side == ship.side}
    squadrons = {"none": ""} | {name: each for name, each in squadrons.items() if name}
    captors = {"none": ""} | {each.code: each.code for each in ships if each.side != ship.side}
    beams = editables.optional(*get_args(ironclad.Beam))
    return [
        editables.choice("squadron", ship.squadron, setter(ship, "squadron"), squadrons),
        *(flag_of(ship, each) for each in ("leads", "aback", "straggling")),
        number_of(ship, "cards_due", len(play.book.cards)),
        *(
            [editables.choice("captor", ship.captor, setter(ship, "captor"), captors)]
            if ship.fate == "taken"
            else []
        ),
        *(
            [editables.choice("slews", ship.works.slews, setter(ship.works, "slews"), beams)]
            if play.table.variants.criticals == "ironclad"
            else []
        ),
    ]


def places_of(ship: Warship, book: Book) -> dict[str, int]:
    """Her locations by name, numbered where two share one."""
    names = [editables.slug(each.name) for each in ship.template(book).locations]
    shared = Counter(names)
    return {
        (f"{name}-{names[: i + 1].count(name)}" if shared[name] > 1 else name): i
        for i, name in enumerate(names)
    }


def deal(ship: Warship, book: Book, cards: tuple[str, ...]) -> None:
    extra, held = ship.bonus(book, "crew"), len(ship.cards)
    ship.cards, ship.cards_due = cards, max(0, ship.cards_due + held - len(cards))
    ship.crew = max(0, ship.crew + ship.bonus(book, "crew") - extra)
    ship.holes = min(ship.holes, ship.waterline(book) - ship.on_table)


def _works(play: Marking, ship: Warship) -> list[Editable]:
    works, template = ship.works, ship.template(play.book)
    if "steam" not in template.drives:
        return []

    def burst(battery: str, guns: int) -> None:
        works.burst = (*(each for each in works.burst if each != battery), *[battery] * guns)

    beams = {beam: beam for beam in get_args(ironclad.Beam)}
    return [
        *(flag_of(works, each) for each in ("jammed", "bridge_hit", "no_steam")),
        number_of(works, "shafts_broken", template.shafts),
        editables.several("masked", works.masked, setter(works, "masked"), beams),
        timer_of(works, "sinks_on", play.table.turn),
        *(
            editables.count(
                f"{editables.slug(n)}-burst", works.burst.count(n), partial(burst, n), b.guns
            )
            for n, b in template.batteries.items()
        ),
    ]
