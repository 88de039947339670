"""A chart's text, read line by line into places, lanes and coasts."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from rules.campaign import naming
from rules.errors import Refusal
from rules.fleets.fleet import tidy
from rules.sea.geometry import Point
from rules.words import capital, choose, clipped, key

LONGEST = {"title": 60, "story": 400, "name": 20, "line": 200}
MOST = {"places": 24, "lanes": 60, "coasts": 20, "points": 40}

EXAMPLE = """Title: The Bitter Sea
Story: Three powers covet the salt pans of Midholm.

Places
Northwatch: home at 5, 9
Redcliff: home at 10, 1
Greyhaven: home at 0, 1
Midholm: worth 3 at 5, 4
Amber Isle: worth 2 at 9, 6
Seal Rock: worth 2 at 1, 6
Southlight: worth 2 at 5, 0
North Sound: sea at 5, 6.5
East Reach: sea at 7.5, 2.5
West Reach: sea at 2.5, 2.5

Lanes
Northwatch - Amber Isle - Redcliff - Southlight
Southlight - Greyhaven - Seal Rock - Northwatch
Northwatch - North Sound
Redcliff - East Reach
Greyhaven - West Reach
Midholm: North Sound, East Reach, West Reach
"""

_HEADINGS = {
    "title": "title|name(?=\\s*[:=])|chart",
    "story": "story|description",
    "places": "places?|ports",
    "homes": "homes|home ports",
    "seas": "seas|sea areas",
    "lanes": "(?:sea )?lanes?|routes?",
    "coasts": "coasts?|coastlines?",
}
_HEADING = re.compile(
    rf"[#\[ ]*(?:{'|'.join(f'(?P<{part}>{words})' for part, words in _HEADINGS.items())})"
    r"[\] ]*(?:[:=\t]|$)",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^\s*(?:[-•>]\s+|\d+[.)]\s+(?=[^\W\d]))")
_COLUMNS = re.compile(r"(?:name|place)worth(?:eastnorth|xy|at|position)(?:home)?|fromto")
_NUMBER = r"-?(?:\d+\.?\d*|\.\d+)"
_SQUARE = r"\b[a-z]\d\d?\b"
_NAME_ENDS = re.compile(
    rf"[:,;\t|=(@]|\s-\s|\s(?=worth\W+\d|at\W+[a-z]?=?\d|home\s+(?:at|of|for|\d)|(?-i:sea)\s+(?:at\b|\d)|{_NUMBER}[\s,]+(?:at\b|-?\d))",
    re.IGNORECASE,
)
_HOME = re.compile(
    r"\bhome(?: port)?\b(?:\s+(?:of|for)\s+(.+?)(?=[,;\t|()@]|\s(?:at|worth)\b|\s-?\d|$))?",
    re.IGNORECASE,
)
_WORTH = re.compile(rf"\bworth\b[\s:=]*({_NUMBER})|\bsea(?: area)?\b", re.IGNORECASE)
_JOINS = re.compile(r"(\s*(?:[-<>→↔]+|[:,;\t|]|\s(?:to|and)\s)\s*(?:and\s)?)", re.IGNORECASE)
_PLACED = re.compile(rf"(?i)\d[ ,;\t]+-?[\d.]+\)?$|(?:\bat|[,;\t])\s*{_SQUARE}$")
_UNHEADED = "Put a line that says Places above the places."
_PLAIN = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("*`", ""))


class Site(NamedTuple):
    line: int
    at: Point
    worth: int
    # The faction whose home it is.
    faction: str


@dataclass
class Sketch:
    """What the text says, in its own scale. Lanes and coasts have their lines' numbers."""

    title: str = ""
    title_line: int = 0
    story: str = ""
    places: dict[str, Site] = field(default_factory=dict)
    lanes: dict[tuple[str, str], int] = field(default_factory=dict)
    coasts: dict[int, list[Point]] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    # Whether positions are squares such as C4, once one has been read.
    squared: bool | None = None

    def fault(self, line: int, why: str) -> None:
        self.faults.append(f"Line {line}: {why}")


def is_chart(text: str) -> bool:
    return {"places", "lanes"} <= {part for _, part, _ in _parted(text)}


def has_title(text: str) -> bool:
    return any(part in ("", "title") for _, part, _ in _parted(text))


def read(text: str) -> Sketch:
    sketch, lines = Sketch(), list(_parted(text))
    readers: dict[str, Callable[[Sketch, int, str], None]]
    readers = {"": _stray, "title": _title, "story": _story, "places": _place, "coasts": _coast}
    readers |= {"homes": _home, "seas": partial(_place, unsaid=0)}
    # Lanes name places, so they are read last, and only if no place has been lost.
    for step in (readers, {"lanes": _lanes}):
        for number, part, line in () if sketch.faults else lines:
            try:
                if part in step:
                    step[part](sketch, number, line)
            except Refusal as refusal:
                sketch.fault(number, str(refusal))
            if over := [p for p in ("places", "lanes", "coasts") if len(vars(sketch)[p]) > MOST[p]]:
                sketch.fault(number, f"A chart may have {MOST[over[0]]} {over[0]}.")
                break
    return sketch


def _parted(text: str) -> Iterator[tuple[int, str, str]]:
    """Each line that says something, with its number and the heading that it is under."""
    part = ""
    for number, typed in enumerate(text.split("\n"), 1):
        cells = "\t".join(map(tidy, _BULLET.sub("", typed).split("\t")))
        line = cells.strip(" \t,;|")
        if line.startswith("# ") and not (part or "itle:" in text.lower() or _HEADING.match(line)):
            line = f"Title: {line[2:]}"
        plain = line.translate(_PLAIN)
        if heading := _HEADING.match(plain):
            part, plain = heading.lastgroup or "", plain[heading.end() :].strip(" \t")
        if part not in ("title", "story"):
            plain = re.sub(r'["“”]|\s#.*', "", plain).strip(" \t,;|")
        elif heading and plain:
            plain = re.split("[:=\t]", line, maxsplit=1)[1].strip("* \t")
        if (
            key(plain)
            and not (plain[0] == "#" and not heading)
            and not _COLUMNS.fullmatch(key(plain))
        ):
            yield number, part, plain


def _stray(sketch: Sketch, number: int, line: str) -> None:
    if _PLACED.search(line):
        raise Refusal(_UNHEADED)
    _title(sketch, number, line)


def _title(sketch: Sketch, number: int, line: str) -> None:
    if sketch.title:
        raise Refusal(
            f"The title is on line {sketch.title_line}. Put Story:, Places or Lanes before this."
        )
    sketch.title, sketch.title_line = _within("title", tidy(line).strip('"“”')), number


def _story(sketch: Sketch, number: int, line: str) -> None:
    if sketch.story and _PLACED.search(line):
        raise Refusal(_UNHEADED)
    sketch.story = _within("story", tidy(f"{sketch.story} {line}"))


def _within(what: str, text: str) -> str:
    if len(text) > LONGEST[what]:
        raise Refusal(
            f"“{clipped(text)}” is too long: a {what} may have {LONGEST[what]} characters."
        )
    return text


def _home(sketch: Sketch, number: int, line: str) -> None:
    """Under Homes is a place of its own, or a list of ports from above."""
    if _PLACED.search(line) or _HOME.search(line):
        _place(sketch, number, line if _HOME.search(line) else f"{line}, home")
        return
    for name in (name for group in _groups(sketch, line) for name in group):
        site = sketch.places[name]
        sketch.places[name] = site._replace(worth=site.worth or 1, faction=site.faction or name)


def _place(sketch: Sketch, number: int, line: str, unsaid: int | None = None) -> None:
    """`unsaid` is its worth if the line gives none."""
    end = _NAME_ENDS.search(_within("line", line))
    if end and key(line[: end.start()]) in map(key, sketch.places) and not re.search(r"\d", line):
        raise Refusal("That looks like a lane. Put a line that says Lanes above the lanes.")
    if end is None:
        raise Refusal(
            f"“{clipped(line)}” needs a worth and a position, such as: Delos: worth 2 at 4, 7"
        )
    name, rest = (
        naming.for_orders(_within("name", line[: end.start()].strip())),
        line[end.start() :],
    )
    if twin := next((each for each in sketch.places if key(each) == key(name)), None):
        raise Refusal(f"{twin} is already on line {sketch.places[twin].line}.")
    home, rest = _HOME.search(rest), _HOME.sub(" ", rest, 1)
    said, rest = _WORTH.search(rest), _WORTH.sub(" ", rest, 1)
    worth = float(said[1] or 0) if said else unsaid
    # As in a table, a bare number before the position is the worth.
    bare = re.match(rf"(?:[\s:,;|=(]|-\s|port\b)*({_NUMBER})(?![\d.])(.*)", rest, re.IGNORECASE)
    if bare and not said and (len(re.findall(_NUMBER, rest)) > 2 or re.search("[a-zA-Z]", bare[2])):
        if re.search(r"[;\t]", rest) and re.search(r"\d,\d", rest):
            raise Refusal("That comma may be a decimal point. Write it as: worth 2 at 4.5, 7")
        worth, rest = float(bare[1]), bare[2]
    points = _points(sketch, re.sub(r"(?i)\b(?:at|port|[xy](?=\s*[=:]))\b", " ", rest))
    if len(points) != 1:
        raise Refusal(f"{name} needs one position: east and north, as in “at 4.5, 7”, or a square.")
    if worth is None and not home:
        raise Refusal(f"Say what {name} is: worth 1, worth 2, worth 3, sea or home.")
    if worth not in (None, 0, 1, 2, 3):
        raise Refusal(f"A port is worth 1, 2 or 3, not {worth:g}. The worth comes first.")
    if home and said and not said[1]:
        raise Refusal(f"{name} cannot be both a home and a sea area.")
    faction = naming.a_name(home[1] or name) if home else ""
    faction = capital(faction)
    sketch.places[name] = Site(number, points[0], int(worth or bool(home)), faction)


def _points(sketch: Sketch, text: str) -> list[Point]:
    """Pairs of numbers, or squares, whose rows are counted from the top as on a street map."""
    found = re.findall(f"{_SQUARE}|{_NUMBER}", text, re.IGNORECASE)
    if left := re.findall(r"[^\W_]+", re.sub(f"{_SQUARE}|{_NUMBER}", " ", text, flags=re.I)):
        raise Refusal(f"I do not know what “{clipped(left[0])}” means here.")
    kinds = {each[0].isalpha() for each in found}
    if len(kinds | {sketch.squared} - {None}) > 1:
        raise Refusal("Give every position as two numbers, or every one as a square such as C4.")
    if kinds == {True}:
        sketch.squared = True
        return [(ord(each[0].lower()) - ord("a"), -int(each[1:])) for each in found]
    numbers = list(map(float, found))
    if len(numbers) % 2:
        raise Refusal(
            f"A position is two numbers, east and north, but I find {len(numbers)}. "
            "Write decimals with a full stop."
        )
    if any(abs(each) > 100_000 for each in numbers):
        raise Refusal("A position's numbers may be up to 100000.")
    sketch.squared = False if numbers else sketch.squared
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _coast(sketch: Sketch, number: int, line: str) -> None:
    if re.search(r"\d,\d+,\d", line) and " " in line.rpartition(":")[2].strip():
        raise Refusal("Put a space between points, and write decimals with a full stop.")
    points = _points(sketch, line.rpartition(":")[2])
    if not 3 <= len(set(points)) <= MOST["points"]:
        raise Refusal(f"A coast is one line of 3 to {MOST['points']} points, as in: 0,0 4,1 2,3")
    sketch.coasts[number] = points


def _lanes(sketch: Sketch, number: int, line: str) -> None:
    """`A - B - C` is a chain, `A: B, C` joins A to each, and `A - B, C - D` is two lanes."""
    groups = _groups(sketch, line)
    first, sizes = groups[0], [len(group) for group in groups]
    if sizes == [1, 1]:
        pairs = [(first[0], groups[1][0])]
    elif sizes[0] == 2 and set(sizes[1:]) == {1}:
        pairs = [(first[0], group[-1]) for group in groups]
    elif min(sizes) > 1 and not (":" in line and len(groups) == 1 and sizes[0] > 2):
        pairs = [pair for group in groups for pair in pairwise(group)]
    else:
        raise Refusal("Write lanes as “Delos - Melos - Thera”, or as “Delos: Melos, Thera”.")
    for one, other in pairs:
        if one == other:
            raise Refusal(f"A lane cannot join {one} to itself.")
        if (other, one) not in sketch.lanes:
            sketch.lanes.setdefault((one, other), number)


def _groups(sketch: Sketch, line: str) -> list[list[str]]:
    """The places between each comma and the next. A name may itself hold a hyphen or "and"."""
    known = {key(name): name for name in sketch.places}
    pieces, groups = _JOINS.split(line.rstrip(".")), list[list[str]]([[]])
    while pieces:
        ends = range(min(len(pieces), 9), 0, -2)
        end = next((n for n in ends if key("".join(pieces[:n])) in known), 1)
        if typed := "".join(pieces[:end]):
            groups[-1].append(
                known.get(key(typed)) or choose("place", typed, {n: n for n in known.values()})
            )
        if groups[-1] and re.search(r"(?i)[,;\t|]|and", "".join(pieces[end : end + 1])):
            groups.append([])
        pieces = pieces[end + 1 :]
    return [group for group in groups if group]
