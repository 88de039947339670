"""What house rules may do to the critical-hit tables. Their limits are in `tables.py`."""

from rules.house.forms.dice_table import DiceTable
from rules.house.limits import HouseLimits

_SYSTEMS = ("ironclad", "viking", "gladiator", "aircraft", "vehicle", "warship", "predreadnought")


def _die(system: str, table: str, rule: str) -> DiceTable:
    return DiceTable((system, table), rule, most=None, by_face=True)


HOUSE_LIMITS = HouseLimits(
    file="tables.toml",
    tables={
        "gladiator's wound": _die("gladiator", "severity", "3.3"),
        "gladiator's place": _die("gladiator", "place", "3.3"),
        "aircraft": _die("aircraft", "results", "4.2"),
        "vehicle": _die("vehicle", "effects", "5.1"),
        "predreadnought": _die("predreadnought", "results", "7.4"),
    },
    rules={system: str(section) for section, system in enumerate(_SYSTEMS, 1)},
)
