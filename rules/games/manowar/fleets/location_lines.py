"""A template's locations as lines, under High, Middle and Low as they are on her card.

    5-6 aft mast: 2 boxes, 5+, sail -2 (-3) each

A loss comes with the last box, or with `each` box, or box by box: `sail -1 then -2`.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from rules.errors import Refusal
from rules.games.manowar.template import ROWS, Location, Template
from rules.house.forms.lines import (
    NUMBER,
    ROLLED,
    Part,
    Reading,
    figure,
    phrases,
    plain,
    read_parts,
    rolls_in,
    rolls_text,
)
from rules.house.limits import Path
from rules.words import clipped, fold, key, listed, number

LOCATIONS = "Locations"
_MOST_BOXES = 20
_PARTS = (
    Part("boxes", "{} boxes", also=("{}",)),
    Part("save", "{}+", also=("save {}+", "save {}", "{}+ save")),
    Part("save", "no save", 7),
    Part("mast", "mast", True, also=("a mast",)),
    Part("mast", "not a mast", False),
    Part("critical", "critical", True, also=("a critical", "a critical at once")),
)
_LOSS = rf"{NUMBER}(?: ?\({NUMBER}\))?"
# What is lost may stand before the figures or after them.
_LOSSES = re.compile(rf"(.*?) ?(?<![^ ])({_LOSS}(?: then {_LOSS})*)(?: (.+?))??( each(?: box)?)?")
_LOST = re.compile(r"(?:loses |no )?(.*?) ?(?:\blost)?(?: ?on the (second|third|fourth|last))?")
_ORDINALS = {"second": 2, "third": 3, "fourth": 4}


def write_locations(template: Template) -> str:
    lines, row = [], ""
    for each in template.locations:
        if each.row != row:
            lines.append((row := each.row).capitalize())
        lines.append(f"{rolls_text(each.rolls)} {each.name}: {', '.join(_phrases_of(each))}")
    return "\n".join(lines)


def _phrases_of(location: Location) -> list[str]:
    boxes = location.boxes
    said = [f"{boxes} box" if boxes == 1 else f"{boxes} boxes", f"{location.save}+"]
    if location.mast != _is_mast(location.name):
        said.append("mast" if location.mast else "not a mast")
    if location.drive:
        slows = [_less(a) if a == b else f"{_less(a)} ({_less(b)})" for a, b in location.slows]
        said.append(f"{location.drive} {_box_by_box(slows)}")
    if location.battery:
        takes = list(map(_less, location.takes or [1] * boxes))
        said.append(f"{location.battery} {_box_by_box(takes)}")
    if location.crew:
        said.append(f"crew {_box_by_box([_less(location.crew)] * boxes)}")
    if location.disables:
        said.append(f"loses {location.disables}")
    if location.critical:
        said.append("critical")
    return said


def _less(amount: float) -> str:
    return number(-amount, 3)


def _box_by_box(losses: Sequence[str]) -> str:
    if len(losses) > 1 and len(set(losses)) == 1:
        return f"{losses[0]} each"
    return " then ".join(losses)


def _is_mast(name: str) -> bool:
    return bool(re.search(r"masts?\b", name))


def read_locations(reading: Reading, at: Path, text: str, like: Template) -> list[dict[str, Any]]:
    """`at` is where the reading has the rest of the class."""
    made, row = reading.edits[at], ""
    locations: list[dict[str, Any]] = []
    for line in reading.lines(LOCATIONS, text):
        if key(line.text) in ROWS:
            row = key(line.text)
            continue
        with reading.at(line):
            if not row and made["aims"]:
                raise Refusal("Put a line that says High, Middle or Low above it.")
            for location in _locations(line.text, made):
                reading.places[*at, "locations", len(locations)] = line
                locations.append({"name": location["name"], "row": row or "low"} | location)
    _place_along(locations, like)
    return locations


def _place_along(locations: Sequence[dict[str, Any]], like: Template) -> None:
    """Each row shares out the hull evenly, unless she is laid out as her model is."""
    if [each["row"] for each in locations] == [each.row for each in like.locations]:
        for each, model in zip(locations, like.locations, strict=True):
            each["along"] = list(model.along)
        return
    levels = [[each for each in locations if each["row"] == row] for row in ROWS]
    # Twelve stations divide evenly among any number of locations but five.
    stations = 10 if 5 in map(len, levels) else 12
    for level in levels:
        for place, each in enumerate(level):
            each["along"] = [stations * n // len(level) for n in (place, place + 1)]


def _locations(text: str, made: Mapping[str, Any]) -> list[dict[str, Any]]:
    """One location, or with "each 2 boxes" one for each roll."""
    found = ROLLED.fullmatch(text.lower().replace("–", "-").replace("—", "-"))
    name, *rest = re.split("[:,;]", found[3], maxsplit=1) if found else [""]
    if not (found and name.strip() and rest):
        raise Refusal("Write its roll, name, boxes and save, as in “4 bows: 2 boxes, 4+”.")
    name, rolls, said = name.strip(), rolls_in(found[1]), phrases(rest[0])
    if found[2]:
        rolls += range(rolls[-1] + 1, 7)
    several = bool(said) and said[0].startswith("each ")
    said = [each.removeprefix("each ") for each in said[:1]] + said[1:]
    plain_parts = [e for e in said if e[0] != "-" and any(part.read(e) for part in _PARTS)]
    location = read_parts(_PARTS, plain_parts)
    if "save" not in location:
        raise Refusal("It needs a save, as in “4+”, or else “no save”.")
    if location.get("boxes", 1) not in range(1, _MOST_BOXES):
        raise Refusal("Its boxes must be a whole number from 1 to 5.")
    if _is_mast(name):
        location.setdefault("mast", True)
    for phrase in (each for each in said if each not in plain_parts):
        effect = _effect(phrase, name, location, made)
        if effect.keys() & location.keys():
            raise Refusal(f"“{clipped(phrase)}” is a second loss of that kind. It may have one.")
        location |= effect
    if several:
        return [{"name": f"{name} {roll}", "rolls": [roll]} | location for roll in rolls]
    return [{"name": name, "rolls": rolls} | location]


def _effect(
    phrase: str, name: str, location: Mapping[str, Any], made: Mapping[str, Any]
) -> dict[str, Any]:
    boxes = location.get("boxes", 1)
    found = _LOSSES.fullmatch("-1 crew" if phrase == "a crew" else phrase)
    # A battery's own name may end in a figure.
    if not found or (found[1] and found[3]) or "-" not in found[2]:
        return _lost_outright(phrase, name, boxes, made)
    steps = [re.findall(NUMBER, each) for each in found[2].split(" then ")]
    losses = [[abs(figure(step[0])), abs(figure(step[-1]))] for step in steps]
    if len(losses) == 1:
        nothing: list[float] = [0, 0]
        losses = losses * boxes if found[4] else [nothing] * (boxes - 1) + losses
    if len(losses) != boxes:
        raise Refusal(f"“{clipped(phrase)}” needs one figure for each of its boxes.")
    what = found[1] or found[3] or "move"
    if what in ("move", "speed"):
        drives = ["sail"] if location.get("mast") else list(made["drives"])
        if len(drives) != 1:
            raise Refusal(f"Say what is slowed, as in “{[*drives, 'sail'][0]} {found[2]}”.")
        what = drives[0]
    if what in made["drives"]:
        return {"drive": what, "slows": losses}
    takes = [usual for usual, _ in losses]
    if what == "crew":
        if len(set(takes)) > 1:
            raise Refusal("Crew are lost with every box or none. Write “crew -1 each”.")
        return {"crew": takes[0]}
    return _guns(_battery(what, made), takes)


def _lost_outright(phrase: str, name: str, boxes: int, made: Mapping[str, Any]) -> dict[str, Any]:
    """Such as "loses oars" or "fore battery". With nothing named, it is the location's own."""
    found = _LOST.fullmatch(phrase)
    what, ordinal = found.groups() if found else (phrase, None)
    if _ORDINALS.get(ordinal or "", boxes) != boxes:
        raise Refusal(f"A thing is lost with the last box, and this has {boxes}.")
    what = plain(name) if what in ("", "weapon") else what
    if what in made["drives"] or what == "ram":
        return {"disables": what}
    battery = _battery(what, made)
    return _guns(battery, [0] * (boxes - 1) + [made["batteries"][battery]["guns"]])


def _guns(battery: str, takes: list[float]) -> dict[str, Any]:
    return {"battery": battery} if set(takes) == {1} else {"battery": battery, "takes": takes}


def _battery(typed: str, made: Mapping[str, Any]) -> str:
    """By its name, or by its mount if she has only one there."""
    batteries = made["batteries"]
    mount = re.sub(" (?:battery|guns?|cannons?)$", "", typed)
    found = [name for name in batteries if plain(name) == typed] or [
        name for name, each in batteries.items() if mount in (each["mount"], fold(name))
    ]
    if len(found) != 1:
        known = listed([*batteries, *made["drives"], "crew"], "or")
        raise Refusal(
            f"I cannot tell what “{clipped(typed)}” is. She can lose {known}, as in "
            "“crew -1 each”, “sail -2 (-3)” or “loses ram”. A box may also be “critical”."
        )
    return str(found[0])
