"""An ancient class as the lines of `/house class`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from rules.errors import Refusal
from rules.house.forms.class_form import HULL, PICTURE, ClassForm
from rules.house.forms.lines import (
    NOTHING,
    NUMBER,
    Parts,
    Reading,
    Words,
    amount,
    choices,
    figure,
    phrases,
    yes_or_no,
)
from rules.words import choose, clipped, number


class _Tows:
    """Her speed with one, two and three ships in tow: `100% less 2, 50%`."""

    label, keys, needed = "Speed towing", ("tows",), False

    def write(self, data: Mapping[str, Any]) -> str:
        told = (
            f"{number(100 * share)}%" + (f" less {number(less, 3)}" if less else "")
            for share, less in data["tows"]
        )
        return ", ".join(told) or "none"

    def read(self, text: str) -> dict[str, Any]:
        tows = []
        for phrase in (each for each in phrases(text) if each not in NOTHING):
            if not (found := re.fullmatch(rf"({NUMBER}) ?%(?: ?(?:less |-)({NUMBER}))?", phrase)):
                raise Refusal(
                    f"I cannot read “{clipped(phrase)}”. Write her speed with one ship in tow, "
                    "then two, then three, as in “100% less 2, 50%”."
                )
            tows.append([round(float(found[1]) / 100, 3), figure(found[2] or "0")])
        return {"tows": tows}


class AncientClassForm(ClassForm):
    figures = (
        amount("Points", "points"),
        amount("Crew", "crew"),
        amount("Ahead", "ahead"),
        amount("Astern", "astern"),
        amount("Pivot", "pivot"),
        amount("Size", "size"),
        yes_or_no("Ram", "ram"),
        Parts("Mast", choices("mast", ("lowers", "fixed")), needed=False),
        amount("Hidden soldiers", "hides", needed=False, usual=0),
        _Tows(),
        Words("Fittings", "fittings", many=True),
    )
    look = (HULL, PICTURE, Words("Also called", "also", many=True))

    def figures_of(self, kind: str) -> dict[str, Any]:
        carried = [name for name, each in self.book.fittings.items() if kind in each.classes]
        return super().figures_of(kind) | {"fittings": carried}

    def complete(self, reading: Reading, name: str, like: str, texts: Sequence[str]) -> None:
        """Each fitting lists the classes that may carry it, and what it costs them in speed."""
        at, fittings = (self.under, name), self.book.fittings
        place = reading.places.get((*at, "fittings"), "Fittings")
        with reading.at(place):
            typed = reading.edits[at].pop("fittings", [])
            carried = [choose("fitting", each, {n: n for n in fittings}) for each in typed]
            for called, fitting in fittings.items():
                if (called in carried) == (name in fitting.classes):
                    continue
                changed = fitting.model_dump(mode="json", exclude_defaults=True)
                changed["classes"] = [each for each in fitting.classes if each != name]
                if called in carried:
                    changed["classes"].append(name)
                    if like in fitting.slows:
                        changed["slows"][name] = fitting.slows[like]
                reading.edits["fittings", called] = changed
                reading.places["fittings", called] = place
