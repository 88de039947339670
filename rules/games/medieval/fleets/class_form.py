"""A medieval class as the lines of `/house class`. Most of her figures are her build's."""

from collections.abc import Sequence
from typing import Any

from rules.house.forms.class_form import ClassForm, flattened
from rules.house.forms.lines import Part, Parts, Reading, amount

_SHARED = ("long", "round")


class MedievalClassForm(ClassForm):
    figures = (
        amount("Points", "build.points"),
        amount("Crew", "build.crew"),
        Parts("Moves by", (Part("build.oared", "oars", True), Part("build.oared", "sail", False))),
        amount("Straight", "build.speeds.straight"),
        amount("Turning", "build.speeds.turning"),
        amount("Attack speed", "build.speeds.attack"),
        amount("Astern", "build.speeds.astern"),
        amount("Height", "build.height"),
        amount("Size", "build.size"),
    )

    def figures_of(self, kind: str) -> dict[str, Any]:
        build = self.book.builds[self.classes[kind].build]
        return super().figures_of(kind) | flattened({"build": build.model_dump()})

    def complete(self, reading: Reading, name: str, like: str, texts: Sequence[str]) -> None:
        """Figures that differ make a build of her own, so that no other class is changed."""
        at, builds = (self.under, name), self.book.builds
        made = reading.edits[at]
        typed, hers = made["build"], self.classes[name if name in self.classes else like].build
        others = {each.build for kind, each in self.classes.items() if kind != name}
        if typed == builds[hers].model_dump():
            made["build"] = hers
            return
        if hers in (*others, *_SHARED):
            spare = (name, *(f"{name[:27].strip()} {n}" for n in range(2, 50)))
            hers = next(each for each in spare if each not in builds)
        made["build"], reading.edits["builds", hers] = hers, typed
        for path, line in list(reading.places.items()):
            if path[:3] == (*at, "build"):
                reading.places["builds", hers, *path[3:]] = line
