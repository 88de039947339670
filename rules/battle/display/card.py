"""A ship's sheet as a picture. Rule sets describe it in these terms, and `render` draws it."""

from rules.battle.display.scene import Figure
from rules.model import Frozen


class Panel(Frozen):
    """One part of a ship that can be damaged. Panels lie on a grid, with the bow to the right."""

    name: str
    row: int
    column: int
    columns: int = 1
    rows: int = 1
    boxes: int
    lost: int = 0
    # What a die must show to hit it, and to save it.
    number: str = ""
    save: str = ""
    # What it does, or what its loss has done.
    caption: str = ""
    burning: bool = False


class Gauge(Frozen):
    name: str
    left: int
    full: int


class Fact(Frozen):
    name: str
    value: str


class Card(Frozen):
    title: str
    subtitle: str
    figure: Figure
    gauges: tuple[Gauge, ...] = ()
    facts: tuple[Fact, ...] = ()
    panels: tuple[Panel, ...] = ()
    # A name for each row of panels, such as "high" and "low", if they have names.
    row_names: tuple[str, ...] = ()
    # What is urgent, such as "Sinks in 2 turns", and then the rest.
    alarms: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()


class Berth(Frozen):
    """A ship in a fleet's roster, or several alike."""

    name: str
    what: str
    points: str
    figure: Figure | None


class Roster(Frozen):
    title: str
    subtitle: str
    berths: tuple[Berth, ...]
    remarks: tuple[str, ...] = ()
    alarms: tuple[str, ...] = ()
