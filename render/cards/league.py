"""A league's table and its bracket, in type that can be read on a phone."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from render.palette import INK, LIVERIES, MUTED, PAPER, SEA, SLATE, WHITE, Colour, mix
from render.png import png
from render.text import LEGIBLE, Text
from rules.game import Side
from rules.league import standings
from rules.league.state import League, Match

WIDTH = 1080
_MARGIN = 28
_HEAD = 140
_LINE = 50
_GOLD = LIVERIES["A"].colour
_STRIPE = mix(INK, SEA, 0.5)
_FADED = mix(MUTED, SLATE, 0.45)
# A table's row, its room for a name, and the right-hand edge of each column of figures.
_ROW, _NAME = 64, 425
_COLUMNS = {"P": 590, "W": 665, "D": 740, "L": 815, "Tie": 930, "Pts": WIDTH - _MARGIN - 8}
# A bracket's line for one player, and the gaps between its boxes.
_SLOT, _BELOW, _BESIDE = 54, 20, 28


def draw_league(title: str, note: str, league: League, names: Mapping[Side, str]) -> bytes:
    body, legend = (_bracket if league.knockout else _table)(league, names)
    winner = standings.champion(league) if league.over else None
    top = _HEAD + (90 if winner else 0)
    picture = Image.new("RGB", (WIDTH, top + body.height + _LINE * len(legend) + _MARGIN), INK)
    pen, room = ImageDraw.Draw(picture), WIDTH - 2 * _MARGIN
    pen.rectangle((0, 0, WIDTH, _HEAD), SEA)
    Text(title, 50).fitted(room).draw(picture, (_MARGIN, 48), WHITE)
    Text(note, 34, "RobotoMedium").fitted(room).draw(picture, (_MARGIN, 104), MUTED)
    if winner:
        pen.rectangle((0, _HEAD, WIDTH, top), _GOLD)
        crowned = Text(f"Champion: {names[winner]}", 50).fitted(room)
        crowned.draw(picture, (WIDTH / 2, (_HEAD + top) / 2), INK, align=0.5)
    picture.paste(body, (0, top))
    for place, line in enumerate(legend):
        at = _MARGIN, top + body.height + _LINE * (place + 0.7)
        Text(line, face="RobotoMedium").fitted(room).draw(picture, at, MUTED)
    return png(picture)


def _table(league: League, names: Mapping[Side, str]) -> tuple[Image.Image, list[str]]:
    rows, names = standings.table(league), _told_apart(names, _NAME)
    picture = Image.new("RGB", (WIDTH, _ROW * (len(rows) + 1) + 8), INK)
    for heading, right in _COLUMNS.items():
        Text(heading).draw(picture, (right, _ROW / 2 + 6), MUTED, align=1)
    for place, row in enumerate(rows, 1):
        top, out = _ROW * place + 8, row.player in league.out
        middle = top + _ROW / 2
        if place % 2:
            ImageDraw.Draw(picture).rectangle((0, top, WIDTH, top + _ROW - 1), _STRIPE)
        ink = _FADED if out else _GOLD if place == 1 and row.points else PAPER
        rank = Text("out" if out else str(place), LEGIBLE if out else 38)
        rank.draw(picture, (_MARGIN + 50, middle), _FADED if out else MUTED, align=1)
        Text(names[row.player], 40).fitted(_NAME).draw(picture, (_MARGIN + 74, middle), ink)
        *figures, last = _COLUMNS.values()
        for right, count in zip(figures, (row.played, *row[1:4], row.beaten), strict=True):
            figure = Text(str(count), 38, "RobotoMedium")
            figure.draw(picture, (right, middle), _FADED if out else MUTED, align=1)
        Text(str(row.points), 44).draw(picture, (last, middle), ink, align=1)
    worth = f"Win {standings.WIN}, draw {standings.DRAW}."
    return picture, [f"{worth} Tie: the points of the opponents beaten."]


class _Box(NamedTuple):
    round: int
    row: float
    # Upper and lower. None is still to be decided, and empty is nobody.
    players: Sequence[Side | None]
    match: Match | None
    fed_by: list["_Box"]


def _boxes(league: League) -> list[_Box]:
    """The final is last. A first round's byes take no room."""
    boxes: list[_Box] = []

    def place(number: int, index: int) -> tuple[_Box | None, Side | None]:
        """A match's box, and who comes out of it."""
        match = league.in_round(number)[index] if number <= league.round else None
        if number == 1 and match and match.how == "bye":
            return None, match.players[0]
        feeders = [place(number - 1, 2 * index + half) for half in (0, 1)] if number > 1 else []
        players = [who for _, who in feeders] or (match.players if match else ())
        fed_by = [box for box, _ in feeders if box]
        rows = [box.row for box in fed_by] or [sum(not box.fed_by for box in boxes)]
        boxes.append(_Box(number, sum(rows) / len(rows), players, match, fed_by))
        return boxes[-1], match.through or "" if match and match.how else None

    place(league.rounds, 0)
    return boxes


def _bracket(league: League, names: Mapping[Side, str]) -> tuple[Image.Image, list[str]]:
    boxes, pitch = _boxes(league), 2 * _SLOT + _BELOW
    across = (WIDTH - 2 * _MARGIN + _BESIDE) / league.rounds
    width = across - _BESIDE
    marked = any(match.drawn or match.forfeited for match in league.matches)
    names = _told_apart(names, width - (44 if marked else 18))
    picture = Image.new("RGB", (WIDTH, _ROW + 8 + pitch * sum(not b.fed_by for b in boxes)), INK)
    pen, marks = ImageDraw.Draw(picture), set()

    def anchor(box: _Box) -> tuple[float, float]:
        return _MARGIN + across * (box.round - 1), _ROW + 8 + pitch * box.row + _SLOT

    for number in range(1, league.rounds + 1):
        name = league.round_name(number).capitalize()
        name = name if Text(name).width <= width else f"{name.removesuffix('-finals')}s"
        Text(name).draw(picture, (_MARGIN + across * (number - 1), _ROW / 2 + 4), MUTED)
    for box in boxes:
        left, middle = anchor(box)
        for feeder in box.fed_by:
            y, bend = anchor(feeder)[1], left - _BESIDE / 2
            path = [(left - _BESIDE, y), (bend, y), (bend, middle), (left, middle)]
            pen.line(path, _GOLD if feeder.match and feeder.match.through else SLATE, 4)
        pen.rounded_rectangle((left, middle - _SLOT, left + width, middle + _SLOT), 10, SEA)
        pen.line((left, middle, left + width, middle), INK, 2)
        for player, y in zip(box.players, (middle - _SLOT / 2, middle + _SLOT / 2), strict=True):
            if player is None:
                continue
            ink, mark = _shown(box.match, player)
            marks.add(mark)
            room = width - (44 if mark else 18)
            shown = Text(names[player] if player else "nobody", 38).fitted(room)
            shown.draw(picture, (left + 10, y), ink)
            if mark:
                Text(mark).draw(picture, (left + width - 9, y), WHITE, align=1)
    legend = {"=": "= drawn, and taken on losses or on a die", "F": "F forfeited"}
    return picture, [line for mark, line in legend.items() if mark in marks]


def _told_apart(names: Mapping[Side, str], room: float) -> dict[Side, str]:
    """Cut at their ends, "Captain Hook" and "Captain Flint" would look alike."""

    def initialled(name: str) -> str:
        return f"{name[0]}. {name.split()[-1]}" if " " in name else name

    def tail(name: str) -> str:
        cuts = (f"{name[:3]}...{name[-n:]}" for n in range(len(name) - 4, 0, -1))
        return next((cut for cut in cuts if Text(cut).width <= room), name)

    def is_plain(name: str, among: Sequence[str]) -> bool:
        shown = Text(name).fitted(room).words
        cut = shown.endswith("…")
        return sum(each.startswith(shown[:-1]) if cut else each == name for each in among) <= 1

    chosen = {player: name for player, name in names.items() if Text(name).width <= room}
    for form in (str, initialled, tail):
        forms = {player: form(name) for player, name in names.items() if player not in chosen}
        among = [*chosen.values(), *forms.values()]
        chosen |= {player: name for player, name in forms.items() if is_plain(name, among)}
    return {**names, **chosen}


def _shown(match: Match | None, player: Side) -> tuple[Colour, str]:
    if match is None or match.how is None:
        return PAPER if player else _FADED, ""
    if player == match.through:
        return _GOLD, "=" if match.drawn else ""
    return _FADED, "F" if match.forfeited else ""
