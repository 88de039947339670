"""Filling in forms and selects."""

from .components import LABEL, ROW, SELECTS, STRING_SELECT, TEXT_INPUT, of_type
from .errors import possible


class Form:
    def __init__(self, interaction, data):
        self.interaction = interaction
        self.title = data["title"]
        self.custom_id = data["custom_id"]
        self.components = data["components"]
        self.inputs = of_type(self.components, TEXT_INPUT)

    def __repr__(self):
        return f"<Form {self.title!r} {self.values}>"

    @property
    def values(self):
        """The prefilled text of each input."""
        return [box.get("value") or "" for box in self.inputs]

    @property
    def labels(self):
        return [label["label"] for label in of_type(self.components, LABEL)]

    def filled(self, values, selected):
        possible(len(values) <= len(self.inputs), f"{self} has {len(self.inputs)} text inputs")
        texts = [*values, *self.values[len(values) :]]
        answers = {
            box["custom_id"]: {"value": _check_text(box, text)}
            for box, text in zip(self.inputs, texts, strict=True)
        }
        for select in of_type(self.components, *SELECTS):
            preset = [o["value"] for o in select.get("options", []) if o.get("default")]
            picked = selected.get(select["custom_id"], preset)
            if picked or select.get("required", True):
                picked = check_selection(select, picked)
            answers[select["custom_id"]] = {"values": picked}
        possible(selected.keys() <= answers.keys(), f"{self} lacks one of {[*selected]}")
        return {
            "custom_id": self.custom_id,
            "components": [_answered(part, answers) for part in self.components],
        }


def check_selection(select, values):
    values = [values] if isinstance(values, str) else list(values)
    possible(select["type"] == STRING_SELECT, "the stand-in picks only from string selects")
    possible(not select.get("disabled"), "the select is disabled")
    offered = [option["value"] for option in select["options"]]
    possible(set(values) <= set(offered), f"the select offers {offered}, not {values}")
    least, most = select.get("min_values", 1), select.get("max_values", 1)
    possible(least <= len(values) <= most, f"the select takes {least} to {most} values")
    return values


def _check_text(box, text):
    if text or box.get("required", True):
        least, most = box.get("min_length") or 1, box.get("max_length") or 4000
        possible(least <= len(text) <= most, f"the input takes {least} to {most} characters")
    return text


def _answered(part, answers):
    """Discord sends back the form's shape, with nothing in it but ids and answers."""
    answer = {key: part[key] for key in ("type", "id", "custom_id") if key in part}
    if part["type"] == LABEL:
        return answer | {"component": _answered(part["component"], answers)}
    if part["type"] == ROW:
        return answer | {"components": [_answered(inner, answers) for inner in part["components"]]}
    return answer | answers.get(part.get("custom_id"), {})
