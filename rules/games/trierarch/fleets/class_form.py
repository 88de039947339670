"""A type of unit as the lines of `/house class`."""

from collections.abc import Sequence

from rules.house.forms.class_form import OARS, ClassForm
from rules.house.forms.lines import Part, Parts, Reading, Words, amount, choices, yes_or_no


class TypeForm(ClassForm):
    under = "types"
    figures = (
        amount("Points", "points"),
        amount("Speed", "speed"),
        amount("Factor", "factor"),
        Words("Supported by", "supported_by", many=True),
        Words("Destroyed by", "destroyed_by", many=True),
        yes_or_no("Fears rams", "fears_rams"),
    )
    look = (
        Parts(
            "Picture",
            (
                Part("silhouette.models", "{} models"),
                *choices("silhouette.array", ("ahead", "abreast", "gaggle")),
                *OARS,
                Part("silhouette.masts", "{} masts", usual=0),
                Part("silhouette.lateen", "lateen", True),
            ),
        ),
    )

    def complete(self, reading: Reading, name: str, like: str, texts: Sequence[str]) -> None:
        made = reading.edits[self.under, name]
        made["silhouette"]["build"] = "base"
        made.setdefault("supported_by", [])
        if like == "rammers" and name != like:
            reading.notes.append(
                "Only the type called rammers rams and pursues. This one will not."
            )
