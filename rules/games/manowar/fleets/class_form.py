"""A template as the lines of `/house class`: her figures, her weapons and her locations."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, get_args

from rules.errors import Refusal
from rules.games.manowar.book import Weapon
from rules.games.manowar.fleets.location_lines import LOCATIONS, read_locations, write_locations
from rules.games.manowar.template import Mounting, Power, Template
from rules.house.forms.class_form import HULL, PICTURE, ClassForm, flattened
from rules.house.forms.lines import (
    NOTHING,
    NUMBER,
    Line,
    Page,
    Part,
    Parts,
    Reading,
    Words,
    amount,
    choices,
    figure,
    phrases,
    plain,
    read_parts,
    write_parts,
    yes_or_no,
)
from rules.words import choose, key, number

WEAPONS = "Weapons"
_DRIVE = (
    Part("astern", "astern {}", usual=0, also=("backs {}", "{} astern")),
    Part("spins", "spins", True),
)
_MOUNTS = ("fore", "aft", "broadside")
_MOUNTING = (
    *choices("mount", _MOUNTS),
    Part("turret", "turret", True),
    Part("dice", "{} dice", usual=1, also=("{} die",)),
)
_WEAPON = (
    Part("range", "range {}"),
    Part("least", "least {}", usual=0, also=("least range {}",)),
    Part("least", "not at close range", "close"),
    Part("dice", "{} dice", usual=1, also=("{} die",)),
    Part("save", "save {}", usual=0, also=("{} save", "{} to save")),
    Part("bands", "no range bands", False, also=("no bands",)),
    Part("aim", "high only", "high"),
    Part("aim", "low only", "low"),
    Part("grapeshot", "grapeshot", True),
    Part("falls", "falls through", True),
    Part("ignites", "sets fire", True),
)
_SPECIAL = (
    Part("moves", "{} moves", usual=1),
    Part("turn", "turns {}"),
    Part("awash", "awash beyond {}"),
    Part("shafts", "{} shafts", usual=1),
    Part("one_per", "limit 1 per {}", usual=0),
)


class _Drive(NamedTuple):
    """`Oars: 4 (6), astern 2, spins`, where the speed in brackets is her fast one."""

    label: str
    needed: bool = False

    @property
    def keys(self) -> list[str]:
        return [f"drives.{self.label.lower()}"]

    def write(self, data: Mapping[str, Any]) -> str:
        at = f"{self.keys[0]}."
        drive = {name.removeprefix(at): v for name, v in data.items() if name.startswith(at)}
        if not drive:
            return "none"
        speed, fast = number(drive["speed"], 3), number(drive["fast"], 3)
        speeds = speed if fast == speed else f"{speed} ({fast})"
        return ", ".join([speeds, *write_parts(_DRIVE, drive)])

    def read(self, text: str) -> dict[str, Any]:
        if plain(text) in (*NOTHING, "0"):
            return {}
        speeds, *rest = phrases(text) or [""]
        if not (found := re.fullmatch(rf"({NUMBER})(?: ?[(/] ?({NUMBER}) ?\)?)?", speeds)):
            raise Refusal("Begin with her speed, and any faster one in brackets, as in “6 (9)”.")
        drive = {"speed": figure(found[1]), "fast": figure(found[2] or found[1])}
        return flattened({self.keys[0]: drive | read_parts(_DRIVE, rest)})


class TemplateForm(ClassForm):
    figures = (
        Words("Race", "race"),
        Parts(
            "Type",
            (
                Part("type", "Man O' War", "man_o_war", also=("man o war", "man of war")),
                Part("type", "independent", "independent"),
                Part("type", "ship of the line", "line", also=("of the line", "line")),
            ),
        ),
        amount("Points", "points"),
        amount("Honours", "honours"),
        amount("Crew", "crew"),
        Parts(
            "Waterline",
            (
                Part("waterline.boxes", "{} boxes", also=("{}",)),
                Part("waterline.save", "save {}+", also=("{}+", "save {}")),
                Part(
                    "waterline.slows",
                    "-{} move each",
                    usual=0,
                    also=("each box -{} move", "-{} move each box"),
                ),
            ),
        ),
        *(_Drive(power.capitalize()) for power in get_args(Power)),
        Parts(
            "Ram",
            (
                *choices("ram", ("light", "heavy")),
                Part("ram_run", "run {}"),
                Part("rams_under_sail", "under sail", True),
            ),
            needed=False,
        ),
        yes_or_no("High and low", "aims"),
        Parts("Special", _SPECIAL, needed=False),
    )
    look = (HULL, PICTURE, Words("Also called", "also", many=True))

    def figures_of(self, kind: str) -> dict[str, Any]:
        template = self.classes[kind]
        sort = next((s for s in ("man_o_war", "independent") if getattr(template, s)), "line")
        return super().figures_of(kind) | {"type": sort}

    def own_pages(self, kind: str) -> list[Page]:
        template: Template = self.classes[kind]
        lines = [_battery_text(name, each) for name, each in template.batteries.items()]
        for name in dict.fromkeys(each.weapon for each in template.batteries.values()):
            said = write_parts(_WEAPON, self.book.weapons[name].model_dump())
            lines.append(f"Weapon {name}: {', '.join(said) or 'none'}")
        hint = "A line for each battery. A line that begins Weapon makes or changes a kind of gun"
        example = "fore guns: 2 cannon, fore\nWeapon warpfire: range 5, 2 dice, save -1, sets fire"
        about = "Bow to stern, as in: 5-6 aft mast: 2 boxes, 5+, sail -2 (-3) each"
        return [
            Page(WEAPONS, "\n".join(lines), hint, example),
            Page(LOCATIONS, write_locations(template), about),
        ]

    def read(self, reading: Reading, name: str, like: str, texts: Sequence[str]) -> None:
        # Cards and players' notes give the waterline as "4 at 4+".
        figures = re.sub(r"(?i) at (?=\d\+)|\((?=each box)|(?<=move)\)", ", ", texts[0])
        super().read(reading, name, like, [figures, *texts[1:]])

    def complete(self, reading: Reading, name: str, like: str, texts: Sequence[str]) -> None:
        at = (self.under, name)
        made = reading.edits[at]
        if (sort := made.pop("type")) != "line":
            made[sort] = True
        made.setdefault("drives", {})
        made["batteries"] = self._batteries(reading, name, reading.lines(WEAPONS, texts[0]))
        if reading.faults:
            return
        reading.places |= {(*at, "batteries"): WEAPONS, (*at, "locations"): LOCATIONS}
        made["locations"] = read_locations(reading, at, texts[1], self.classes[like])
        if name in self.classes and self.classes[name].standing != "house":
            old = self.classes[name].model_dump(mode="json", exclude={"standing"})
            if _as_read(made) == old:
                made["standing"] = self.classes[name].standing

    def _batteries(self, reading: Reading, kind: str, lines: Sequence[Line]) -> dict[str, Any]:
        weapons = {name: name for name in self.book.weapons}
        batteries: dict[str, Any] = {}
        defining = {line: re.fullmatch(r"(?i)weapon ([^:]+):(.*)", line.text) for line in lines}
        for line, found in defining.items():
            if found:
                with reading.at(line):
                    name = self._weapon(reading, line, found[1].strip().lower(), found[2])
                    weapons[name] = name
        for line in () if reading.faults else lines:
            if not defining[line] and plain(line.text) not in NOTHING:
                with reading.at(line):
                    name, battery = _battery(line.text, weapons)
                    if name in batteries:
                        raise Refusal("Another of her batteries has that name.")
                    batteries[name] = battery
                    reading.places[self.under, kind, "batteries", name] = line
        return batteries

    def _weapon(self, reading: Reading, line: Line, typed: str, text: str) -> str:
        name = next((each for each in self.book.weapons if key(each) == key(typed)), typed)
        weapon = Parts("", _WEAPON, needed=False).read(text)
        if ("weapons", name) in reading.places:
            raise Refusal("That weapon is given already.")
        reading.places["weapons", name] = line
        if old := self.book.weapons.get(name):
            whole = Weapon().model_dump(exclude={"standing"}) | weapon
            if whole == old.model_dump(exclude={"standing"}):
                return name
            reading.notes.append(f"The {name} changes for every class that carries one.")
            # It is laid over the standard weapon key by key, so none may be left out.
            weapon = whole | {
                "standing": "house",
                "range": whole["range"] or self.book.firing.reach,
            }
        reading.edits["weapons", name] = weapon
        return name


def _as_read(made: Mapping[str, Any]) -> dict[str, Any] | None:
    try:
        return Template.model_validate(made).model_dump(mode="json", exclude={"standing"})
    except ValueError:
        return None


def _battery_text(name: str, mounting: Mounting) -> str:
    said = write_parts(_MOUNTING, mounting.model_dump())
    return f"{name}: {mounting.guns} {mounting.weapon}, {', '.join(said)}"


def _battery(text: str, weapons: Mapping[str, str]) -> tuple[str, dict[str, Any]]:
    name, _, rest = text.lower().partition(":")
    guns, *said = phrases(rest) or [""]
    if not (found := re.fullmatch(r"(\d{1,3}) ?(?:x )?(\D*|.* .*)", guns)):
        raise Refusal("Write a battery's name, guns and mount, as in “fore guns: 2 cannon, fore”.")
    weapon = found[2] if found[2] not in ("", "gun", "guns") else "cannon"
    plurals = {f"{each}{end}": each for each in weapons for end in ("s", "es")}
    battery = read_parts(_MOUNTING, said) | {"guns": int(found[1])}
    battery["weapon"] = plurals.get(weapon) or choose("weapon", weapon, weapons)
    mounts = [mount for mount in _MOUNTS if mount in name.split()]
    if "mount" not in battery and len(mounts) != 1:
        raise Refusal("Say where it is mounted: fore, aft or broadside.")
    return name.strip(), {"mount": battery.get("mount") or mounts[0]} | battery
