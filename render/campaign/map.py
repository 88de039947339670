"""Lay out and draw a campaign's chart, as one faction or the public sees it."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from render import palette, symbols
from render.campaign import tokens
from render.campaign.waters import WIDTH, Projection, draw_waters, lane, lines
from render.labels.draw import badge
from render.map.frame import Box
from render.palette import livery
from render.pen import Path, along, direction, length, polar, stamp, stroke
from render.png import png
from render.text import Text
from rules.campaign.view import View
from rules.sea.geometry import Point
from rules.words import counted

_EDGE = 18
_LINE = 48
# How much darker it is where a faction cannot see.
_FOG = 90


class Label(NamedTuple):
    sprite: Image.Image
    box: Box
    # What it is tied to, unless it lies on a lane.
    place: str | None
    # The faction, for a squadron.
    side: str | None = None


def draw_campaign(view: View, title: str, moment: str) -> bytes:
    return png(paint_campaign(view, title, moment))


def paint_campaign(view: View, title: str, moment: str) -> Image.Image:
    names = place_names(view)
    chart = paint_ground(view, names.labels, courses=True)
    return headed(with_fleets(chart, view, lay_out(view, names)), view, title, moment)


def paint_ground(view: View, names: list[Label], courses: bool = False) -> Image.Image:
    """The chart without its fleets and battles."""
    theatre, board, at = view.book.theatre, view.board, spots(view)
    chart = draw_waters(theatre)
    if view.faction and not board.result:
        _draw_fog(chart, view)
    if courses:
        _draw_courses(chart, view)
    _draw_ties(chart, view, names)
    for name, place in theatre.places.items():
        if blockade := board.blockades.get(name):
            stamp(chart, tokens.cordon(blockade.side), at[name])
        stamp(chart, tokens.marker(place.port, board.owners.get(name)), at[name])
    for label in names:
        stamp(chart, label.sprite, label.box.centre)
    return chart


def with_fleets(chart: Image.Image, view: View, labels: list[Label]) -> Image.Image:
    _draw_ties(chart, view, labels)
    for label in labels:
        stamp(chart, label.sprite, label.box.centre)
    return chart


def _draw_ties(chart: Image.Image, view: View, labels: list[Label]) -> None:
    """From each label to the rim of its place's marker."""
    at = spots(view)
    for _, box, place, side in labels:
        tie = [at[place], nearest_on(box.grown(-8), at[place])] if place else []
        if place and (side or length(tie) > 48):
            rim = along(tie, [_radius(view, place) - 4])[0]
            stroke(chart, [[rim, tie[1]]], livery(side).line if side else palette.PAPER, 4)


def _radius(view: View, place: str) -> int:
    return 27 if view.book.theatre.places[place].port else 15


class Names(NamedTuple):
    labels: list[Label]
    # With the room that they and the markers take.
    placer: "LabelPlacer"


def place_names(view: View) -> Names:
    """Names go first, so that they stay put from season to season."""
    book, theatre = view.book, view.book.theatre
    size = WIDTH, Projection(theatre.bounds).height
    placer = LabelPlacer(size, (lane(theatre, *each.ends) for each in theatre.lanes))
    for name, spot in spots(view).items():
        placer.taken.append(Box.around(spot, *[_radius(view, name) * 3 // 2] * 2))
    plates = (
        (tokens.name_plate(name, place.port, place.worth, name in book.homes.values()), name)
        for name, place in sorted(theatre.places.items(), key=lambda each: -each[1].worth)
    )
    return Names([_berth(placer, view, *each) for each in plates], placer)


def _berth(
    placer: "LabelPlacer", view: View, sprite: Image.Image, place: str, side: str | None = None
) -> Label:
    others = spots(view)
    spot, clear = others.pop(place), _radius(view, place) + 8 * bool(side)
    return Label(sprite, placer.find(spot, sprite.size, clear, [*others.values()]), place, side)


def lay_out(view: View, names: Names, by_place: bool = False) -> list[Label]:
    """Place the battles and the fleets. `by_place` has a faction's squadrons at a place as one."""
    board, placer, labels = view.board, copy(names.placer), []
    placer.taken = list(placer.taken)
    latest = board.season - (not board.open_battles)
    for battle in (each for each in board.battles if each.season == latest):
        sprite = tokens.victory(battle.result.winner) if battle.result else symbols.swords(28)
        if battle.site[1:]:
            path = lane(view.book.theatre, *battle.site)
            middle = along(path, [length(path) / 2])[0]
            box = placer.find(middle, sprite.size, -31, list(spots(view).values()))
            labels.append(Label(sprite, box, None))
        else:
            labels.append(_berth(placer, view, sprite, battle.site[0]))
    own = Counter[tuple[str, str]]()
    for squadron in view.faction.squadrons.values() if view.faction else ():
        own[squadron.side if by_place else squadron.code, squadron.at] += len(squadron.ships)
    for (code, place), ships in own.items():
        sprite = tokens.chip(view.mine.side, code, ships)
        labels.append(_berth(placer, view, sprite, place, view.side))
    for side, place, ships in _others(view):
        sprite = tokens.chip(side, side, ships, sighted=bool(view.faction) or not by_place)
        labels.append(_berth(placer, view, sprite, place, side))
    return labels


def _others(view: View) -> Iterator[tuple[str, str, int]]:
    """Ships in sight, and those that everyone knows to be in a battle."""
    seen = {(each.side, each.at): len(each.designs) for each in view.sightings}
    for battle in view.board.open_battles:
        for side, place in battle.places.items():
            if side != view.side:
                seen.setdefault((side, place), len(battle.ships[side]))
    return ((side, place, ships) for (side, place), ships in seen.items())


def spots(view: View) -> dict[str, Point]:
    theatre = view.book.theatre
    pixel = Projection(theatre.bounds).pixel
    return {name: pixel(place.at) for name, place in theatre.places.items()}


def _draw_fog(chart: Image.Image, view: View) -> None:
    """Each patch of the chart is as bright as the places nearest to it."""
    at, cell = spots(view), 20
    ys, xs = np.mgrid[cell / 2 : chart.height : cell, cell / 2 : chart.width : cell]
    pull = np.array([(np.hypot(xs - x, ys - y) + 1) ** -6 for x, y in at.values()])
    hidden = pull[[name not in view.watched for name in at]].sum(0) / pull.sum(0)
    fog = Image.fromarray((_FOG * hidden).astype(np.uint8))
    chart.paste(palette.INK, mask=fog.resize(chart.size, Image.Resampling.BICUBIC))


def _draw_courses(chart: Image.Image, view: View) -> None:
    """Broad for this season's lanes, and thin for those to come."""
    speed, colour = view.book.figures.speed, livery(view.side or "").line
    legs = [
        (number < speed, lane(view.book.theatre, *ends))
        for squadron in (view.faction.squadrons.values() if view.faction else ())
        for number, ends in enumerate(pairwise([squadron.at, *squadron.course]))
    ]
    for soon, width in ((False, 5), (True, 10)):
        if paths := [path for now, path in legs if now == soon]:
            chart.paste(palette.INK, mask=lines(chart.size, paths, width + 5))
            chart.paste(colour, mask=lines(chart.size, paths, width))
    for _, path in legs:
        behind, tip = along(path, [length(path) * 0.68 - 4, length(path) * 0.68])
        stamp(chart, symbols.arrowhead(25, direction(behind, tip), colour), tip)


def headed(
    chart: Image.Image, view: View, title: str, moment: str, notes: Sequence[str] | None = None
) -> Image.Image:
    """With `notes`, or a pact, it has a line for politics."""
    names, political = view.book.names, notes is not None or bool(view.board.pacts)
    columns = 2 if len(names) in (2, 4) else 3
    top = 72 + _LINE * (math.ceil(len(names) / columns) + political)
    picture = Image.new("RGB", (WIDTH, top + chart.height), palette.INK)
    picture.paste(chart, (0, top))
    when = Text(moment, face="RobotoMedium").fitted(WIDTH / 2)
    when.draw(picture, (WIDTH - _EDGE, 35), palette.MUTED, 1)
    Text(title, 46).fitted(WIDTH - when.width - 4 * _EDGE).draw(picture, (_EDGE, 35), palette.PAPER)
    for number, (side, name) in enumerate(names.items()):
        x = _EDGE + number % columns * (WIDTH - _EDGE) // columns
        y = 90 + number // columns * _LINE
        out = side in view.board.resigned
        plate = badge(Text(f"{side} · {name}").fitted(230), livery(side), out, padding=8)
        stamp(picture, plate, (x + plate.width / 2, y))
        score = Text("at peace" if out else counted(view.board.laurels[side], "laurel"))
        score.draw(picture, (x + plate.width + 12, y), palette.PAPER)
    if political:
        alarm = Text(" · ".join(notes or ())).fitted(WIDTH / 2)
        alarm.draw(picture, (WIDTH - _EDGE, top - 30), palette.ALARM, 1)
        pacts = Text(_pacts(view), face="RobotoMedium").fitted(WIDTH - alarm.width - 3 * _EDGE)
        pacts.draw(picture, (_EDGE, top - 30), palette.PAPER)
    return picture


def _pacts(view: View) -> str:
    parts = (
        f"{word}: {', '.join(pairs)}"
        for kind, word in (("alliance", "Allies"), ("truce", "Truce"))
        if (pairs := ["+".join(pact.sides) for pact in view.board.pacts if pact.kind == kind])
    )
    return " · ".join(parts) or "No pacts"


# Each berth that is tried: how far off it is, and which way.
_GAPS = np.repeat((0, 14, 32, 56, 90, 130, 180, 240), 24)
_WAYS = np.array([polar(1, angle) for angle in range(0, 360, 15)] * 8)


class LabelPlacer:
    """Finds clear water for each name and squadron, as near its place as can be."""

    def __init__(self, size: tuple[int, int], lanes: Iterable[Path]) -> None:
        self._view = Box(0, 0, *size).grown(-6)
        self.taken: list[Box] = []
        points = [p for path in lanes for p in along(path, range(0, int(length(path)), 14))]
        self._lanes = np.array(points)

    def find(self, at: Point, size: tuple[int, int], clear: int, others: list[Point]) -> Box:
        """Take the best box: never over another, seldom over a lane or by some other place."""
        boxes = _beside(at, size, clear)
        left, top, right, bottom = (boxes[:, n, None] for n in range(4))
        taken, view = np.array(self.taken).T, self._view
        wide = np.minimum(right, taken[2]) - np.maximum(left, taken[0])
        high = np.minimum(bottom, taken[3]) - np.maximum(top, taken[1])
        covered = (wide.clip(0) * high.clip(0)).sum(1)
        xs, ys = self._lanes.T
        crossed = ((left < xs) & (xs < right) & (top < ys) & (ys < bottom)).sum(1)
        xs, ys = np.array(others).T
        apart = np.hypot(xs - xs.clip(left, right), ys - ys.clip(top, bottom)).min(1)
        astray = (boxes[:, :2] < view[:2]).any(1) | (boxes[:, 2:] > view[2:]).any(1)
        costs = 1e6 * astray + 1e3 * covered + _GAPS + 3 * crossed + (clear + 50 - apart).clip(0)
        self.taken.append(Box(*boxes[costs.argmin()].tolist()))
        return self.taken[-1]


def nearest_on(box: Box, point: Point) -> Point:
    return min(max(point[0], box.left), box.right), min(max(point[1], box.top), box.bottom)


def _beside(at: Point, size: tuple[int, int], clear: int) -> NDArray[np.int_]:
    """A box at each berth, with its edge that far beyond `clear`."""
    centres = at + (clear + _GAPS[:, None]) * _WAYS + _WAYS.clip(-0.5, 0.5) * size
    corners = (centres - np.divide(size, 2)).round().astype(int)
    return np.hstack([corners, corners + size])
