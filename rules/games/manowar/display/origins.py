"""Say which of a class's figures are the published game's, and which are house."""

from rules.games.manowar.template import Template
from rules.words import listed

# The classes whose cost is the published game's.
PRICED = (
    *("greatship", "galleon", "wargalley", "wolfship", "corsair"),
    *("black ark", "death fortress", "doomreaver"),
)
_ELVEN = ("two moves of 6", "bolt throwers' rules")
# What was found of a house design, and what was not of a published template.
_FOUND = {
    "wolfship": ("gun on each side",),
    "eagleship": _ELVEN,
    "dragonship": (*_ELVEN, "ram's needing no run-up"),
    "hawkship": (*_ELVEN, "90° turns"),
}
_MISSING = {"black ark": ("weapons",)}


def origin(kind: str, template: Template) -> str:
    """Where her template is from."""
    if template.standing == "house":
        found = _FOUND.get(kind)
        but = f", but for her {listed(found)}, from players' summaries" if found else ""
        return f"a house design (rule 1.3){but}"
    ours = ["hull size", *_MISSING.get(kind, ())]
    if template.ram:
        ours.append("ram chart")
    if any(each.turret for each in template.batteries.values()):
        ours.append("turret dice")
    return f"from players' summaries of the published game (rule 1.2), with house {listed(ours)}"
