"""Sheets to draw, one in the manner of each game."""

from typing import Any

from rules.battle.display.card import Card, Gauge, Panel
from tests.render.games import built
from tests.render.scenes import ship


def gauges(**values: tuple[int, int]) -> tuple[Gauge, ...]:
    return tuple(Gauge(name=name, left=left, full=full) for name, (left, full) in values.items())


def galley() -> Card:
    return Card(
        title="Victoria",
        subtitle="Quinquereme of Rome · flagship",
        figure=ship("A2", 0, 0, kind=2, rank="flagship", fittings=("corvus", "bolt-thrower")),
        gauges=gauges(Marines=(3, 5), Oars=(1, 2), Speed=(3, 6)),
        alarms=("Grappled to B2 Tanit",),
        lines=(
            "Speed 3 inches: 6, halved for her shattered port oars.",
            "Nearest enemies: B2 Tanit, alongside; B4 Melqart, 3.5 inches off the starboard bow "
            "and closing.",
        ),
    )


def stand() -> Card:
    return Card(
        title="Paralos",
        subtitle="Boarders, 2 grades above average",
        figure=built("boarders", "B3", 0, 0),
        lines=("Combat +3. Moves 7.5 SL.", "Runs on next turn unless a PIP is spent."),
    )


def cog() -> Card:
    def sector(name: str, row: int, column: int, lost: int, **rest: Any) -> Panel:
        return Panel(name=name, row=row, column=column, boxes=10, lost=lost, **rest)

    return Card(
        title="Christopher",
        subtitle="Cog of France · castles, fighting tops",
        figure=built("cog", "B1", 0, 0, rig="set", fittings=("tops",), burning=True, countdown=2),
        gauges=gauges(Crew=(17, 30), Speed=(1, 3)),
        panels=(
            sector("Stern", 0, 0, 6, rows=3, caption="Rudder lost; speed -1"),
            sector("Port", 0, 1, 10, caption="Holed"),
            sector("Mast", 1, 1, 0),
            sector("Starboard", 2, 1, 2),
            sector("Bow", 0, 2, 3, rows=3, burning=True),
        ),
        alarms=("Sinks in 2 turns", "On fire"),
        lines=("Speed 1: 3, less 1 for her stern and 1 for her port side.",),
    )


def dreadnought() -> Card:
    rows = (
        (
            ("6", "Aft turrets", 2, 1, "3+", "-1 aft each"),
            ("5", "Funnel", 1, 0, "5+", ""),
            ("4", "Bridge", 1, 1, "3+", ""),
            ("3", "Fore turrets", 2, 0, "3+", "-1 fore each"),
        ),
        (("3", "Aftcastle", 2, 0, "4+", "-1 aft each"), ("2", "Forecastle", 2, 2, "4+", "Lost")),
        (
            ("6", "Paddle", 1, 0, "4+", "Speed -3"),
            ("5-6", "Boiler", 1, 0, "3+", "Immobile"),
            ("4", "Paddle", 1, 0, "4+", "Speed -3"),
            ("3", "Gun deck", 4, 1, "3+", "-1 broadside each"),
            ("2", "Bows", 1, 0, "3+", ""),
        ),
    )
    panels = [
        Panel(
            **dict(zip(("number", "name", "boxes", "lost", "save", "caption"), cell, strict=True)),
            **{"row": row, "column": 20 // len(cells) * n, "columns": 20 // len(cells)},
            burning=cell[1] in ("Bridge", "Gun deck"),
        )
        for row, cells in enumerate(rows)
        for n, cell in enumerate(cells)
    ]
    keel = Panel(
        name="Below the waterline", row=3, column=0, columns=20, boxes=4, lost=1, save="3+"
    )
    return Card(
        title="Anvil of the Deep",
        subtitle="Dreadnought · 8 honours",
        figure=built("dreadnought", "A1", 0, 0, rank="flagship"),
        gauges=gauges(Crew=(3, 4), Steam=(6, 6)),
        panels=(*panels, keel),
        row_names=("high", "either", "low"),
        alarms=("On fire: bridge, gun deck",),
        lines=("Guns: 2 fore, 1 aft, 1 broadside.",),
    )


def worded(card: Card, words: str) -> Card:
    """The same card, with some words wherever words can go."""
    fields = dict.fromkeys(("name", "number", "save", "caption"), words)
    changes = {
        "title": words,
        "subtitle": words,
        "gauges": tuple(each.model_copy(update={"name": words}) for each in card.gauges),
        "panels": tuple(each.model_copy(update=fields) for each in card.panels),
        **dict.fromkeys(("row_names", "alarms", "lines"), (words, words)),
    }
    return card.model_copy(update=changes)
