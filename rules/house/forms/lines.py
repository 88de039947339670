"""Plain lines such as `Waterline: 4 boxes, save 4+`: writing them, and reading them back."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from rules.errors import Refusal
from rules.fleets.fleet import tidy
from rules.house.limits import Fault, Path
from rules.words import choose, clipped, fold, key, listed, number, unfenced

NUMBER = r"[-+]?(?:\d{1,6}(?:\.\d{1,6})?|\.\d{1,6})"
NOTHING = ("", "none", "no", "-", "nothing")
_WORDS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_UNITS = re.compile(r"(?<=\d)\s*(?:\"|°|(?:inch(?:es)?|in|degrees|pts|points|sl)\b)")
_LONGEST_LINE = 400


class Page(NamedTuple):
    """One box of a form."""

    label: str
    text: str
    hint: str = ""
    example: str = ""
    lines: bool = True


class Line(NamedTuple):
    page: str
    number: int
    text: str

    def __str__(self) -> str:
        return f"{self.page}, line {self.number} (“{clipped(self.text, 60)}”)"


@dataclass
class Reading:
    """What a form asks for, and the line that each key of the house rules came from."""

    # What to put at each path of the file.
    edits: dict[Path, Any] = field(default_factory=dict)
    places: dict[Path, Line | str] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    # What is worth knowing, and is no fault.
    notes: list[str] = field(default_factory=list)

    @contextmanager
    def at(self, place: Line | str) -> Iterator[None]:
        """A refusal within is noted against the place, so that every bad line is told at once."""
        try:
            yield
        except Refusal as refusal:
            self.faults.append(f"{place}: {refusal}")

    def worded(self, fault: Fault) -> str:
        """A fault of the file that the form would make, told against the line that caused it."""
        for end in range(len(fault.path), 0, -1):
            if place := self.places.get(fault.path[:end]):
                part = next((f"{s} " for s in fault.path[end:][::-1] if isinstance(s, str)), "")
                return f"{place}: {part}{fault.why}"
        return str(fault)

    def lines(self, page: str, text: str) -> list[Line]:
        found = []
        for place, each in enumerate(unfenced(text).splitlines(), 1):
            line = Line(page, place, re.sub(r"^[-*•] ", "", tidy(each)))
            if len(line.text) > _LONGEST_LINE:
                self.faults.append(f"{line}: A line may have {_LONGEST_LINE} characters.")
            elif line.text:
                found.append(line)
        return found


def plain(text: str) -> str:
    """A phrase without what makes no difference to it: case, units, a figure in words."""
    words = _UNITS.sub("", fold(text)).strip(" .").split()
    return re.sub(r"(?<![\w+])- (?=\d)", "-", " ".join(_WORDS.get(w, w) for w in words))


def phrases(text: str) -> list[str]:
    return [each for each in map(plain, re.split("[,;]", text)) if each]


def figure(text: str) -> float:
    value = float(text)
    return int(value) if value == int(value) else value


def rolls_in(text: str) -> list[int]:
    """Such as "4", "5-6" or "4, 5 and 6"."""
    rolls: list[int] = []
    for first, last in re.findall(r"(\d+)(?:\s*(?:-|to)\s*(\d+))?", text):
        if not int(first) <= int(last or first) <= 100:
            raise Refusal("Write the rolls from the least to the most, as in 5-6.")
        rolls += range(int(first), int(last or first) + 1)
    return rolls


def rolls_text(rolls: Sequence[int]) -> str:
    if len(rolls) > 1 and list(rolls) == list(range(rolls[0], rolls[-1] + 1)):
        return f"{rolls[0]}-{rolls[-1]}"
    return ", ".join(map(str, rolls))


# The rolls that begin a line, and the rest of it.
ROLLED = re.compile(r"(\d{1,3}(?:\s*(?:-|to|,|and|or|/)\s*\d{1,3})*)\s*(\+?)[\s:.)=,-]*(.*)")


class Part(NamedTuple):
    """One phrase of a line. With `{}` it holds a number, and otherwise it stands for `value`."""

    key: str
    wording: str = "{}"
    value: Any = None
    # A number that goes without saying.
    usual: Any = None
    # Other wordings, which are read and never written.
    also: tuple[str, ...] = ()

    def write(self, data: Mapping[str, Any]) -> str:
        value = data.get(self.key)
        if "{}" not in self.wording:
            return self.wording if value == self.value and self.value is not None else ""
        if value is None or value == self.usual or isinstance(value, str):
            return ""
        text = self.wording.format(number(float(value), 3))
        return re.sub(r"^(1 \w+?)e?s$", r"\1", text) if text.endswith(("xes", "ts", "ks")) else text

    def read(self, phrase: str) -> dict[str, Any] | None:
        for wording in (self.wording, *self.also):
            words = (
                re.sub(r"(?<=\w\w)e?s$", "(?:e?s)?", re.escape(w)) for w in fold(wording).split()
            )
            pattern = r"\s*".join(words).replace(r"\{\}", f"({NUMBER})")
            if found := re.fullmatch(pattern, phrase):
                return {self.key: figure(found[1]) if found.groups() else self.value}
        return None


def write_parts(parts: Iterable[Part], data: Mapping[str, Any]) -> list[str]:
    return [text for part in parts if (text := part.write(data))]


def read_parts(parts: Sequence[Part], said: Iterable[str]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for phrase in said:
        read = next((each for part in parts if (each := part.read(phrase))), None)
        if read is None:
            ways = dict.fromkeys(f"“{part.wording.format(2)}”" for part in parts)
            what = "a number" if list(ways) == ["“2”"] else listed(list(ways), "or")
            raise Refusal(f"I cannot read “{clipped(phrase)}”. Write {what}.")
        if twice := read.keys() & found.keys():
            name = twice.pop().replace("_", " ")
            raise Refusal(f"It gives two figures for {name}. Keep one, and write a half as 2.5.")
        found |= read
    return found


def choices(name: str, values: Iterable[str]) -> tuple[Part, ...]:
    return tuple(Part(name, value, value) for value in values)


class Figure(Protocol):
    """A kind of labelled line, which holds some keys of a flat table of figures."""

    @property
    def label(self) -> str: ...

    @property
    def keys(self) -> Sequence[str]: ...

    @property
    def needed(self) -> bool: ...

    def write(self, data: Mapping[str, Any]) -> str: ...

    def read(self, text: str) -> dict[str, Any]: ...


class Parts(NamedTuple):
    """A line of phrases with commas between. One that is not `needed` may say "none"."""

    label: str
    parts: tuple[Part, ...]
    needed: bool = True

    @property
    def keys(self) -> list[str]:
        return [part.key for part in self.parts]

    def write(self, data: Mapping[str, Any]) -> str:
        return ", ".join(write_parts(self.parts, data)) or "none"

    def read(self, text: str) -> dict[str, Any]:
        said = phrases(text)
        known = said and any(part.read(said[0]) for part in self.parts)
        if not self.needed and not known and plain(text) in NOTHING:
            return {}
        return read_parts(self.parts, said or [""])


def amount(label: str, name: str, *, needed: bool = True, usual: float | None = None) -> Parts:
    return Parts(label, (Part(name, usual=usual),), needed)


def yes_or_no(label: str, name: str) -> Parts:
    return Parts(label, (Part(name, "yes", True), Part(name, "no", False)))


class Words(NamedTuple):
    """A line that holds a name as it was typed, or with `many` a list of names."""

    label: str
    key: str
    many: bool = False

    @property
    def keys(self) -> list[str]:
        return [self.key]

    @property
    def needed(self) -> bool:
        return not self.many

    def write(self, data: Mapping[str, Any]) -> str:
        return ", ".join(data[self.key]) or "none" if self.many else str(data[self.key])

    def read(self, text: str) -> dict[str, Any]:
        if self.many:
            names = (each.strip(" .").lower() for each in re.split("[,;]", text))
            return {self.key: [name for name in names if name not in NOTHING]}
        if not text:
            raise Refusal("Write a name after the colon.")
        return {self.key: text.rstrip(".")}


def write_figures(figures: Iterable[Figure], data: Mapping[str, Any]) -> str:
    return "\n".join(f"{each.label}: {each.write(data)}" for each in figures)


def read_figures(
    reading: Reading, figures: Sequence[Figure], lines: Iterable[Line]
) -> tuple[dict[str, Any], dict[str, Line]]:
    """The figures that the lines give, and the line of each key. They may come in any order."""
    data: dict[str, Any] = {}
    seen: dict[str, Line] = {}
    by_label, faults = {each.label: each for each in figures}, len(reading.faults)
    for line in lines:
        with reading.at(line):
            label, text = _labelled(line.text, by_label)
            found = choose("figure", label, by_label)
            if (first := seen.setdefault(found.label, line)) != line:
                raise Refusal(f"{found.label} is given already, in {first}.")
            data |= found.read(text)
    # A label that was misspelt has been told already.
    if len(reading.faults) == faults:
        missing = (each.label for each in figures if each.needed and each.label not in seen)
        reading.faults += [f"A line is missing: “{label}: …”." for label in missing]
    return data, {name: line for label, line in seen.items() for name in by_label[label].keys}


def _labelled(text: str, labels: Iterable[str]) -> tuple[str, str]:
    """A line's label and the rest, with or without a colon between."""
    if found := re.fullmatch(r"([^:=]*)[:=](.*)", text):
        return found[1].strip(), found[2].strip()
    words, known = text.split(), set(map(key, labels))
    end = next((n for n in (3, 2) if key("".join(words[:n])) in known), 1)
    return " ".join(words[:end]), " ".join(words[end:]).removeprefix("- ")
