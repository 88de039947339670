"""Reading Discord's nested components."""

from dataclasses import dataclass

ROW, BUTTON, STRING_SELECT, TEXT_INPUT, TEXT_DISPLAY, LABEL = 1, 2, 3, 4, 10, 18
USER_SELECT = 5
SELECTS = {STRING_SELECT, USER_SELECT, 6, 7, 8}


@dataclass(frozen=True)
class Button:
    label: str
    custom_id: str | None
    style: int
    disabled: bool
    url: str | None

    @classmethod
    def read(cls, component):
        return cls(
            label=component.get("label") or (component.get("emoji") or {}).get("name", ""),
            custom_id=component.get("custom_id"),
            style=component["style"],
            disabled=bool(component.get("disabled")),
            url=component.get("url"),
        )


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components") or [])
        yield from walk(component[key] for key in ("component", "accessory") if key in component)


def of_type(components, *types):
    return [component for component in walk(components) if component["type"] in types]
