"""A class of ship as the boxes of a form. Each game says which lines it has."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, get_args

from rules.battle.display.scene import Silhouette
from rules.house.forms.lines import (
    Figure,
    Line,
    Page,
    Part,
    Parts,
    Reading,
    choices,
    read_figures,
    write_figures,
)
from rules.house.limits import Path

_BUILDS = [b for b in get_args(Silhouette.model_fields["build"].annotation) if b != "base"]
HULL = Parts("Hull", (Part("hull.length", "{} long"), Part("hull.beam", "{} wide")))
OARS = (
    Part("silhouette.oars", "{} oars", usual=0),
    Part("silhouette.banks", "{} banks", usual=1),
    Part("silhouette.towers", "{} towers", usual=0),
)
PICTURE = Parts(
    "Picture",
    (
        *choices("silhouette.build", _BUILDS),
        *OARS,
        Part("silhouette.masts", "{} masts", usual=0),
        Part("silhouette.lateen", "lateen", True),
    ),
)
FIGURES, LOOK = "Figures", "Look"


class ClassForm:
    """Figures are kept in a flat table, whose keys are paths in the class: `hull.length`."""

    # The key of the book that holds the classes.
    under: ClassVar[str] = "classes"
    figures: ClassVar[Sequence[Figure]] = ()
    look: ClassVar[Sequence[Figure]] = (HULL, PICTURE)

    def __init__(self, book: Any) -> None:
        self.book = book
        self.classes: Mapping[str, Any] = getattr(book, self.under)

    def figures_of(self, kind: str) -> dict[str, Any]:
        data = self.classes[kind].model_dump()
        if "hull" in data:
            data["hull"] = dict(zip(("length", "beam"), data["hull"], strict=True))
        return flattened(data)

    def pages(self, kind: str, new: bool = False) -> list[Page]:
        """The class as it stands. A `new` class made from her cannot share her other names."""
        data = self.figures_of(kind) | ({"also": ()} if new else {})
        return [
            Page(FIGURES, write_figures(self.figures, data), "One figure to a line"),
            *self.own_pages(kind),
            Page(LOOK, write_figures(self.look, data), "Her size, and how the map draws her"),
        ]

    def own_pages(self, kind: str) -> list[Page]:
        """Boxes that are not labelled lines."""
        return []

    def read(self, reading: Reading, name: str, like: str, texts: Sequence[str]) -> None:
        """Note the edits that make the class `name`, from the boxes of `pages(like)`."""
        at = (self.under, name)
        lines = [*reading.lines(FIGURES, texts[0]), *reading.lines(LOOK, texts[-1])]
        data, places = read_figures(reading, [*self.figures, *self.look], lines)
        note_places(reading, at, places)
        reading.edits[at] = made = nested(data)
        if hull := made.get("hull"):
            made["hull"] = [hull[each] for each in ("length", "beam") if each in hull]
        if not reading.faults:
            self.complete(reading, name, like, texts[1:-1])

    def complete(self, reading: Reading, name: str, like: str, texts: Sequence[str]) -> None:
        """Read `own_pages`, and move any figures that the book keeps outside the class."""


def note_places(reading: Reading, at: Path, places: Mapping[str, Line]) -> None:
    for name, line in places.items():
        steps = name.split(".")
        for end in range(1, len(steps) + 1):
            reading.places.setdefault((*at, *steps[:end]), line)


def flattened(data: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in data.items():
        inner = isinstance(value, Mapping)
        flat |= flattened(value, f"{prefix}{name}.") if inner else {prefix + name: value}
    return flat


def nested(flat: Mapping[str, Any]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for name, value in flat.items():
        *steps, last = name.split(".")
        table = data
        for step in steps:
            table = table.setdefault(step, {})
        table[last] = value
    return data
