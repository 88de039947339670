"""A galley as players see her: on the map, in the roster, and on her own sheet."""

from rules.ancient.galley import AncientView, Galley
from rules.battle.mapping import plain_figure
from rules.battle.scene import Figure
from rules.words import counted, listed, number


def figure(view: AncientView, ship: Galley) -> Figure:
    kind = view.book.classes[ship.kind]
    notes = ["fire"] * bool(ship.fire)
    if ship.oarless or ship.disabled or ship.swiped:
        notes.append("no oars" if ship.oarless else "immobile" if ship.disabled else "half oars")
    return plain_figure(
        view.table,
        ship,
        silhouette=kind.silhouette,
        burning=bool(ship.fire) and ship.on_table,
        strength=ship.crew / kind.crew if kind.crew else None,
        note=", ".join(notes),
    )


def condition(view: AncientView, ship: Galley) -> str:
    what = f"{ship.kind} with {listed(ship.fittings)}" if ship.fittings else ship.kind
    if ship.fate:
        return f"{what}, {ship.fate} on turn {ship.fate_turn}"
    parts = [what, f"crew {ship.crew}/{view.book.classes[ship.kind].crew}"]
    if ship.fire:
        parts.append("on fire")
    if ship.swiped:
        parts.append("no oars" if ship.oarless else "half speed")
    if ship.disabled:
        parts.append(f"immobile for {counted(ship.disabled, 'turn')}")
    if others := view.table.grappled_to(ship):
        parts.append(f"grappled to {listed([other.code for other in others])}")
    return ", ".join(parts)


def sheet(view: AncientView, ship: Galley) -> list[str]:
    kind, helm = view.book.classes[ship.kind], ship.helm(view.book)
    lines = [f"Size {kind.size}, worth {counted(ship.points, 'point')}."]
    if not ship.in_play:
        return lines
    if held := view.table.held(ship):
        lines.append(f"She {held}, and cannot move this turn.")
    if not ship.oarless:
        lines.append(
            f"A whole move is {number(helm.ahead)} ahead, {number(helm.astern)} astern or a "
            f"{number(helm.pivot)}° pivot. {number(helm.veer)}° is free when going ahead."
        )
    if ship.fire:
        left = view.book.fire.failures_to_sink - ship.fire.failures
        lines.append(
            f"{view.book.fire.put_out}+ puts her fire out; {counted(left, 'more failure')} "
            "will sink her."
        )
    return lines
