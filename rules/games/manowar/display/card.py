"""Lay out a warship's card: each location with its number, save, damage and fire."""

from rules.battle.display.card import Card, Gauge, Panel
from rules.games.manowar.book import Book
from rules.games.manowar.display.ship_display import alarms, figure, summary
from rules.games.manowar.ship import Warship, WarView
from rules.games.manowar.template import ROWS, Location, Row, Template
from rules.words import counted, number


def layout(ship: Warship, book: Book) -> tuple[Panel, ...]:
    """Her locations, and last her waterline."""
    template = ship.template(book)
    rows = _rows(template)
    length = max(each.along[1] for each in template.locations)
    panels = [
        Panel(
            name=each.name,
            row=rows.index(each.row),
            column=length - each.along[1],
            columns=each.along[1] - each.along[0],
            boxes=each.boxes,
            lost=ship.damage[place],
            number="-".join(map(str, each.rolls)),
            save=f"{each.save}+",
            caption=_effect(each),
            burning=place in ship.fires,
        )
        for place, each in enumerate(template.locations)
    ]
    slows = f"−{number(drag)} move each; " if (drag := template.waterline.slows) else ""
    waterline = Panel(
        name="below the waterline",
        row=len(rows),
        column=0,
        columns=length,
        boxes=ship.waterline(book),
        lost=ship.holes,
        save=f"{template.waterline.save - ship.bonus(book, 'waterline_save')}+",
        caption=f"{slows}sinks when all are lost",
    )
    return (*panels, waterline)


def _rows(template: Template) -> list[Row]:
    return [row for row in ROWS if any(each.row == row for each in template.locations)]


def row_names(template: Template) -> tuple[str, ...]:
    names = {"high": "high", "middle": "either", "low": "low"}
    return (*(names[row] if template.aims else "any" for row in _rows(template)), "keel")


def card(view: WarView, ship: Warship) -> Card:
    book, template = view.book, ship.template(view.book)
    shown = figure(view, ship)
    urgent = [ship.fate] if ship.fate else alarms(view, ship)
    if shown.countdown:
        urgent = [f"sinks in {counted(shown.countdown, 'turn')}", *urgent]
    return Card(
        title=f"{ship.code} {ship.name}",
        subtitle=f"{template.race} {ship.kind}" + (", admiral aboard" if ship.admiral else ""),
        figure=shown,
        gauges=(Gauge(name="crew", left=ship.crew * ship.on_table, full=ship.complement(book)),),
        panels=layout(ship, book),
        row_names=row_names(template),
        alarms=tuple(each.capitalize() for each in urgent),
        lines=tuple(summary(view, ship)),
    )


def _effect(location: Location) -> str:
    crew = f"−{location.crew} crew" if location.crew else ""
    return ", ".join(
        filter(None, [_loss(location), crew, "a critical" if location.critical else ""])
    )


def _loss(location: Location) -> str:
    if location.battery and location.takes:
        taken = [f"−{guns}" for guns in location.takes if guns]
        when = "last box: " if len(taken) == 1 and not location.takes[0] else ""
        return f"{when}{', then '.join(taken)} {location.battery}"
    if location.battery:
        return f"−1 {location.battery}" + (" each" if location.boxes > 1 else "")
    if location.disables:
        return f"no {location.disables}"
    losses = [
        f"−{number(usual)}" + (f" (−{number(fast)})" if fast != usual else "")
        for usual, fast in location.slows
        if usual
    ]
    if not losses:
        return ""
    if len(losses) < location.boxes:
        return f"last box: {losses[0]} move"
    return f"{', then '.join(losses)} move"
