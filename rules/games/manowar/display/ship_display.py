"""Describe a warship: her figure on the map, her line in the roster, and her details."""

from rules.battle.display.mapping import plain_figure
from rules.battle.display.scene import Figure, Scene
from rules.games.manowar.book import Book
from rules.games.manowar.display.origins import PRICED, origin
from rules.games.manowar.display.peculiars import odd_ways, odd_weapons
from rules.games.manowar.play.batteries import batteries
from rules.games.manowar.play.drives import drives, head_to_wind, helms
from rules.games.manowar.ship import Warship, WarView
from rules.words import counted, listed, number

_SHOCKS = {"panic": "panic", "no-move": "cannot move", "no-fire": "cannot fire"}


def figure(view: WarView, ship: Warship) -> Figure:
    book, template = view.book, ship.template(view.book)
    boxes = sum(each.boxes for each in template.locations)
    soundness = min(1 - ship.holes / ship.waterline(book), 1 - sum(ship.damage) / boxes)
    wreckage = {"state": "wreckage"} if ship.wreckage else {}
    shown = plain_figure(
        view.table,
        ship,
        silhouette=template.silhouette,
        rank="flagship" if ship.admiral else "command" if ship.leads else None,
        rig="set" if "sail" in drives(ship, book) else "down",
        burning=bool(ship.fires),
        countdown=_turns_left(view, ship),
        strength=soundness,
        note=", ".join(alarms(view, ship)[:1]),
        **wreckage,
    )
    return shown.model_copy(update={"note": "admiral"}) if wreckage and ship.admiral else shown


def _turns_left(view: WarView, ship: Warship) -> int | None:
    last = ship.works.sinks_on
    return last - view.table.turn + 1 if last and ship.on_table else None


def alarms(view: WarView, ship: Warship) -> list[str]:
    """What is wrong with her, the most pressing first."""
    if not ship.in_play:
        return []
    book, works, hers = view.book, ship.works, drives(ship, view.book)
    stopped = ship.aback or head_to_wind(ship.pose.heading, view.table.wind, book.moving)
    troubles = {
        "no crew": not ship.crew,
        **{text: shock in ship.shocks for shock, text in _SHOCKS.items()},
        "aground": ship.aground,
        "immobile": not hers,
        "fire": bool(ship.fires),
        "straggler": ship.crewed and not view.table.in_formation(ship, book),
        "in irons": stopped and list(hers) == ["sail"],
        "cannot steer": works.jammed or works.bridge_hit,
        f"dragged to {works.slews}": works.slews is not None,
    }
    return [text for text, true in troubles.items() if true]


def condition(view: WarView, ship: Warship) -> str:
    """Her line in the roster."""
    book = view.book
    if ship.fate:
        afloat = ""
        if ship.wreckage:
            afloat = ", wreckage afloat with the admiral" if ship.admiral else ", wreckage afloat"
        return f"{ship.kind}, {ship.fate} on turn {ship.fate_turn}{afloat}"
    parts = [ship.kind, f"crew {ship.crew}/{ship.complement(book)}"]
    parts.append(f"waterline {ship.waterline(book) - ship.holes}/{ship.waterline(book)}")
    if any(ship.damage):
        parts.append(f"{counted(sum(ship.damage), 'box', 'boxes')} lost")
    if ship.admiral:
        parts.append("admiral aboard")
    parts += [f"{wizard} (magic is not played)" for wizard in ship.fittings]
    if ship.squadron and ship.crew:
        flagship = view.table.flagship(ship)
        parts.append("squadron flagship" if flagship is ship else f"follows {flagship.code}")
    if turns := _turns_left(view, ship):
        parts.append(f"sinks in {counted(turns, 'turn')}")
    return ", ".join(parts + alarms(view, ship))


def sheet(view: WarView, ship: Warship) -> list[str]:
    """Her details, as lines of text."""
    template = ship.template(view.book)
    lines = summary(view, ship)
    if ship.crewed and (now := helms(view, ship)):
        moves = (
            f"{'only a turn' if h.in_irons else number(h.straight)} under {h.power}" for h in now
        )
        lines.append(f"In this wind and on this heading: {listed(list(moves), 'or')}.")
    hurt = [
        f"{each.name} {lost}/{each.boxes}" + (" (alight)" if place in ship.fires else "")
        for place, (each, lost) in enumerate(zip(template.locations, ship.damage, strict=True))
        if lost or place in ship.fires
    ]
    if hurt:
        lines.append(f"Boxes lost: {', '.join(hurt)}.")
    return lines


def summary(view: WarView, ship: Warship) -> list[str]:
    """What both her sheet and her card say."""
    book, template = view.book, ship.template(view.book)
    guns = [f"{each.name} {each.shots}" for each in batteries(ship, book)]
    if ship.has_ram(book):
        guns.append(f"{template.ram} ram")
    lines = [f"Moves: {_moves(book, ship)}.", f"Weapons: {', '.join(guns) or 'none'}."]
    lines += [f"{name}: {told}." for name, told in odd_weapons(book, template).items()]
    lines += odd_ways(book, template)
    if ship.cards:
        lines.append(f"Cards (house): {', '.join(_card(book, ship, each) for each in ship.cards)}.")
    if ship.works.masked:
        lines.append(f"A fallen mast masks her guns to {listed(ship.works.masked)}.")
    points = f"{number(ship.points)} points" + ("" if ship.kind in PRICED else " (house)")
    worth = f"{points}, {number(template.honours)} honours."
    return [*lines, f"{worth} Template: {origin(ship.kind, template)}."]


def _moves(book: Book, ship: Warship) -> str:
    told = []
    for power, drive in drives(ship, book).items():
        when = "wind behind" if power == "sail" else "straight"
        fast = f" ({number(drive.fast)} {when})" if drive.fast != drive.speed else ""
        told.append(f"{power} {number(drive.speed)}{fast}" + (", spins" if drive.spins else ""))
    return "; ".join(told) or "none"


def _card(book: Book, ship: Warship, name: str) -> str:
    card = book.cards[name]
    return f"{name} ({'used' if ship.shot_spent and card.heavy_shot else card.does})"


def dress(view: WarView, scene: Scene) -> Scene:
    return scene.model_copy(update={"wind": view.table.wind, "score_unit": "honours"})
