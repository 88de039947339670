"""A galley as players see her: on the map, in the roster, and on her own sheet."""

from itertools import pairwise

from rules.battle.display.mapping import between, plain_figure
from rules.battle.display.scene import Figure, Mark, Scene
from rules.games.ancient.play.alongside import weapon_name
from rules.games.ancient.play.command import out_of_command, radii
from rules.games.ancient.play.sailing import rows, why_speed
from rules.games.ancient.play.towing import tow_speed, train
from rules.games.ancient.ship import AncientView, Galley
from rules.orders.order import rank
from rules.words import counted, listed, number

_RANKS = {"flagship": "flagship", "command": "command ship"}


def figure(view: AncientView, ship: Galley) -> Figure:
    """How she is drawn on the map."""
    kind, hidden = view.book.classes[ship.kind], view.kept.hidden_crew.get(ship.code, 0)
    rig = "down" if kind.mast == "lowers" else "furled"
    if ship.mast_up:
        rig = "furled" if rows(view, ship, ship.pose.heading) else "set"
    silhouette = kind.silhouette
    if "dolphin" in ship.fittings:
        silhouette = silhouette.model_copy(update={"masts": 1})
    return plain_figure(
        view.table,
        ship,
        silhouette=silhouette,
        rig=rig,
        burning=bool(ship.fire) and ship.on_table,
        strength=(ship.crew + hidden) / kind.berths if kind.crew or ship.crew + hidden else None,
        note=_note(view, ship),
    )


def _note(view: AncientView, ship: Galley) -> str:
    """The one thing that matters most: a label has little room."""
    formation = view.table.formation_of(ship)
    leads = formation and formation.ships[0] == ship.code
    notes = [
        ship.overrun and "killer bees",
        *(weapon_name(vermin.weapon) for vermin in ship.vermin),
        ship.oarless and "no oars",
        ship.disabled and "immobile",
        ship.fire and "fire",
        ship.jettisoning and "jettisoning",
        ship.swiped and "half oars",
        out_of_command(view.table, ship, view.book) and "no command",
        leads and formation and f"{formation.array} of {len(formation.ships)}",
    ]
    return next((note for note in notes if isinstance(note, str)), "")


def dress(view: AncientView, scene: Scene) -> Scene:
    """Add the wind, command radii and tow lines to the map."""
    table = view.table
    pairs = (pair for tow in table.tows for pair in pairwise(tow.ships))
    hawsers = (Mark(kind="tow", **between(table.ships[a], table.ships[b])) for a, b in pairs)
    shown = {
        "wind": table.wind,
        "calm": table.options.sailing and table.wind is None,
        "zones": radii(table, view.book),
        "marks": (*scene.marks, *hawsers),
    }
    return scene.model_copy(update=shown)


def condition(view: AncientView, ship: Galley) -> str:
    """Her line in the roster."""
    table, kind = view.table, view.book.classes[ship.kind]
    carries = [each.replace("-", " ") for each in ship.fittings]
    carries += [weapon_name(ship.weapon)] if ship.weapon else []
    what = f"{ship.kind} with {listed(carries)}" if carries else ship.kind
    if ship.fate:
        fate = f"{what}, {'safe' if ship.delivered else ship.fate} on turn {ship.fate_turn}"
        return f"{fate}, in tow" if table.tow_of(ship) else fate
    formation, tow, grappled = table.formation_of(ship), table.tow_of(ship), table.grappled_to(ship)
    parts = [
        what,
        f"crew {ship.crew}/{kind.berths}" if kind.crew or ship.crew else "no crew on deck",
        (hidden := view.kept.hidden_crew.get(ship.code)) and f"{hidden} soldiers hidden",
        _RANKS.get(ship.rank or ""),
        out_of_command(table, ship, view.book) and "out of command",
        ship.fire and ("alight with Greek fire" if ship.fire.greek else "on fire"),
        *(f"{weapon_name(vermin.weapon)} aboard" for vermin in ship.vermin),
        ship.swiped and ("no oars" if ship.oarless else "half speed"),
        ship.overrun and "immobile for good",
        ship.disabled and f"immobile for {counted(ship.disabled, 'turn')}",
        kind.mast == "lowers"
        and table.options.sailing
        and f"mast {'up' if ship.mast_up else 'down'}",
        ship.jettisoning and "jettisoning",
        formation and f"in {formation.array}",
        tow and (f"towing {listed(tow.ships[1:])}" if tow.ships[0] == ship.code else "in tow"),
        grappled and f"grappled to {listed([other.code for other in grappled])}",
    ]
    return ", ".join(part for part in parts if isinstance(part, str) and part)


def sheet(view: AncientView, ship: Galley) -> list[str]:
    """The lines of detail on her own display."""
    table, book = view.table, view.book
    lines = [f"Size {book.classes[ship.kind].size}, worth {counted(ship.points, 'point')}."]
    if not ship.in_play:
        return lines
    if held := table.held(ship):
        lines.append(f"She {held}, and cannot be given a move this turn.")
    if not ship.crippled:
        lines.append(_pace(view, ship))
    if formation := table.formation_of(ship):
        lines.append(f"Her {formation.array} is {listed(sorted(formation.ships, key=rank))}.")
    if ship.rank:
        radius = counted(book.command.radius[ship.rank], "inch", "inches")
        lines.append(f"Friends within {radius} of her are in command.")
    if ship.engine:
        reach = counted(book.artillery[ship.engine].range, "inch", "inches")
        lines.append(f"Her {ship.engine} thrower reaches {reach}.")
    if "dolphin" in ship.fittings:
        lines.append(
            "Her dolphin can be dropped once, on an enemy touching side by side (rule 12.2)."
        )
    if ship.weapon:
        what = weapon_name(ship.weapon)
        lines.append(f"She can throw her {what} once, when touching side by side (rule 13.3).")
    if "cargo" in ship.fittings:
        edge = table.fleets[ship.side].edge
        lines.append(f"Her cargo scores if she can `withdraw` with it by the {edge} edge.")
    if ship.fire:
        left = counted(book.fire.failures_to_sink - ship.fire.failures, "more failure")
        needs = book.fire.put_out - book.fire.greek * ship.fire.greek
        lines.append(f"{needs}+ puts her fire out; {left} will sink her.")
    return lines


def _pace(view: AncientView, ship: Galley) -> str:
    helm, tow = ship.helm(view.book), train(view.table, ship)
    if ship.mast_up:
        return f"In a turn she may go {why_speed(view, ship)}, or turn up to 180°."
    if tow[1:] and tow[0] is ship:
        speed = number(tow_speed(ship, len(tow) - 1, view.book), 2)
        return f"With her tow she has {speed} ahead, and takes {len(tow)} turns to turn 90°."
    slowed = "".join(
        f" (each less {number(n, 2)} for her {f.replace('-', ' ')})"
        for f, n in ship.burdens(view.book).items()
    )
    return (
        f"A whole move is {number(helm.ahead, 2)} ahead, {number(helm.astern, 2)} astern{slowed} "
        f"or a {number(helm.pivot)}° pivot. {number(helm.veer)}° is free when going ahead."
    )
