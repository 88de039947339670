"""A ship's sheet as a picture: her five sectors, laid out as she lies with her bow to the right."""

from rules.battle.display.card import Card, Gauge, Panel
from rules.games.medieval.book import Book, Sector
from rules.games.medieval.display.ship_display import figure, sheet, troubles, what_she_is
from rules.games.medieval.play.procedures.hull import Hurts, slowed_by
from rules.games.medieval.play.speed import Pace
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalView
from rules.words import number

# Row, column, and rows spanned.
_PLACES: dict[Sector, tuple[int, int, int]] = {
    "stern": (0, 0, 3),
    "port": (0, 1, 1),
    "mast": (1, 1, 1),
    "starboard": (2, 1, 1),
    "bow": (0, 2, 3),
}


def card(view: MedievalView, ship: Vessel) -> Card:
    book, what = view.book, what_she_is(view.book, ship)
    fate = [f"{ship.fate.capitalize()} on turn {ship.fate_turn}"] if ship.fate else []
    return Card(
        title=ship.name,
        subtitle=what[0].upper() + what[1:],
        figure=figure(view, ship),
        gauges=_gauges(view, ship) if ship.in_play else (),
        panels=tuple(
            Panel(
                name=sector.capitalize(),
                row=row,
                column=column,
                rows=rows,
                boxes=book.damage.sector,
                lost=ship.damage(sector),
                caption=_caption(book, ship, sector),
            )
            for sector, (row, column, rows) in _PLACES.items()
        ),
        alarms=(*fate, *troubles(view, ship)),
        lines=tuple(sheet(view, ship)),
    )


def _gauges(view: MedievalView, ship: Vessel) -> tuple[Gauge, ...]:
    book, pace = view.book, Pace(view.table, view.book, ship)
    speed = 0 if ship.adrift(book) else int(pace.most("straight", pace.fair()))
    gauges = [
        Gauge(name="Crew", left=ship.crew, full=max(ship.crew, ship.complement)),
        Gauge(
            name="Speed", left=speed, full=max(speed, int(book.build(ship.kind).speeds["straight"]))
        ),
    ]
    if ship.oared:
        most = book.helm.attacks
        gauges.append(Gauge(name="Attacks", left=most - len(ship.attacks), full=most))
    return tuple(gauges)


def _caption(book: Book, ship: Vessel, sector: Sector) -> str:
    lost, end = ship.damage(sector), sector in ("bow", "stern")
    slowed = sum(
        slowed_by(Hurts.model_validate({"oared": ship.oared, sector: lost}), book).values()
    )
    effects = {
        "gone" if sector == "mast" else "holed": lost >= book.damage.sector,
        f"speed −{number(slowed)}": slowed > 0,
        "rudder lost": sector == "stern" and not ship.rudder,
        "artillery wrecked": sector == "bow" and ship.artillery_wrecked,
        "castle wrecked": end and "castles" in ship.fittings and lost >= book.damage.castles,
        "bardi": ship.has_bardi_on(sector),
    }
    return "; ".join(effect for effect, true in effects.items() if true).capitalize()
