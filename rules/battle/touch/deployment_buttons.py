"""The helm buttons of the deployment step: they slide and turn ships where they now stand."""

from collections.abc import Mapping

import shapely

from rules.battle.deployment.orders import AT, FACE, FACING
from rules.battle.deployment.zones import FreeWater
from rules.battle.touch.draft_editor import DraftEditor
from rules.orders.language import MOVE
from rules.orders.order import Clause, Order
from rules.sea.geometry import Point, Pose, relative, stored, toward

# A slide is this share of the zone's frontage, to the nearest whole unit.
_SLIDES = 12


def slid(editor: DraftEditor, heading: float) -> str:
    """Orders that slide the chosen ships one step along a heading."""
    west, south, east, north = editor.menus.waters()
    step = max(1, round(max(east - west, north - south) / _SLIDES))
    if order := _placed_as_one(editor):
        point = stored(toward(order.clauses[0].point or (0, 0), heading, step))
        return f"{', '.join(editor.ships)} {Clause(order.verb, point=point)}"
    poses = editor.deployed
    moved = {
        c: Pose(*toward(poses[c].point, heading, step), poses[c].heading) for c in editor.ships
    }
    return _each_at(editor, moved)


def faced(editor: DraftEditor, by: float) -> str:
    """Orders that turn the chosen ships about their common centre."""
    poses = [editor.deployed[code] for code in editor.ships]
    if len(poses) == 1 or _placed_as_one(editor):
        return f"{', '.join(editor.ships)} {Clause(FACE, (poses[0].heading + by) % 360)}"
    centre = shapely.MultiPoint([pose.point for pose in poses]).centroid
    pivot = Pose(centre.x, centre.y, 0)

    def swung(point: Point) -> Point:
        forward, starboard = relative(pivot, point)
        return toward(toward(pivot.point, by, forward), by + 90, starboard)

    turned = (Pose(*swung(pose.point), (pose.heading + by) % 360) for pose in poses)
    return _each_at(editor, dict(zip(editor.ships, turned, strict=True)))


def _placed_as_one(editor: DraftEditor) -> Order | None:
    order = editor.drafted.get(editor.ships[0], MOVE)
    return order if order and order.company == editor.ships and order.clauses[0].point else None


def _each_at(editor: DraftEditor, wanted: Mapping[str, Pose]) -> str:
    """Ships are placed one by one, in water found for them all, so that they keep their shape."""
    ships, poses = editor.table.ships, editor.deployed
    water = FreeWater(editor.table, editor.view.side or "", editor.ruleset.deployer)
    others = [code for code in poses if code not in wanted]
    water.take([ships[code] for code in others], [poses[code] for code in others])
    found = water.berth([ships[code] for code in wanted], list(wanted.values()))
    if not found or found == [poses[code] for code in wanted]:
        return ""
    lines = []
    for code, pose in zip(wanted, found, strict=True):
        lines.append(f"{code} {Clause(AT, point=pose.point)}")
        if pose.heading != ships[code].pose.heading or editor.drafted.get(code, FACING):
            lines.append(f"{code} {Clause(FACE, pose.heading)}")
    return "\n".join(lines)
