"""A class of ship: her drives, her batteries, and the locations that a shot can find."""

from typing import Annotated, Literal

from rules.battle.display.scene import Silhouette
from rules.dice.procedure import Standing
from rules.model import Frozen, Span, Spans, TargetNumber
from rules.sea.geometry import Hull

Aim = Literal["high", "low"]
Row = Literal["high", "middle", "low"]
Power = Literal["sail", "oars", "paddles", "steam", "magic", "harness"]
Chart = Literal["light", "heavy"]
ROWS: tuple[Row, ...] = ("high", "middle", "low")


class Drive(Frozen):
    speed: Annotated[float, Span(2, 15)]
    # Under sail, with the wind behind her. Otherwise, in a straight line.
    fast: Annotated[float, Span(2, 15)]
    astern: Annotated[float, Span(0, 9)] = 0
    spins: bool = False


class Mounting(Frozen):
    # A broadside has this many guns on each side.
    mount: Literal["fore", "aft", "broadside"]
    guns: Annotated[int, Span(1, 8)]
    # One of the book's weapons.
    weapon: str = "cannon"
    turret: bool = False
    # For each gun.
    dice: Annotated[int, Span(1, 3)] = 1


class Location(Frozen):
    name: str
    row: Row
    along: Annotated[tuple[int, int], Span(0, 12)]
    rolls: Annotated[tuple[int, ...], Span(1, 6)]
    boxes: Annotated[int, Span(1, 5)] = 1
    save: TargetNumber
    mast: bool = False
    battery: str = ""
    # The guns that each box takes from that battery, if not one each.
    takes: Annotated[tuple[int, ...], Span(0, 8)] = ()
    # The crew that each box takes.
    crew: Annotated[int, Span(0, 2)] = 0
    # Each box lost is a critical hit as well.
    critical: bool = False
    drive: Power | None = None
    slows: Annotated[tuple[tuple[float, float], ...], Span(0, 15)] = ()
    disables: Power | Literal["ram"] | None = None

    def guns_lost(self, boxes: int) -> int:
        return sum(self.takes[:boxes]) if self.takes else boxes

    def overlaps(self, other: "Location") -> bool:
        return self.along[0] < other.along[1] and other.along[0] < self.along[1]

    def abuts(self, other: "Location") -> bool:
        ends_meet = self.along[0] == other.along[1] or self.along[1] == other.along[0]
        return self.row == other.row and ends_meet


class Waterline(Frozen):
    boxes: Annotated[int, Span(1, 10)]
    save: TargetNumber
    # The inches that each box takes from her move.
    slows: Annotated[float, Span(0, 3)] = 0


class Template(Frozen):
    race: str
    standing: Standing = "house"
    # Other names for the class.
    also: tuple[str, ...] = ()
    man_o_war: bool = False
    # She acts alone, as a Man O' War does, but has no cards.
    independent: bool = False
    # A fleet may have one for each so many points. 0 is no limit.
    one_per: Annotated[float, Span(0, 10_000)] = 0
    points: Annotated[float, Span(1, 2000)]
    honours: Annotated[float, Span(0.5, 100)]
    crew: Annotated[int, Span(1, 10)]
    waterline: Waterline
    ram: Chart | None = None
    # The run that her ram needs, if not the book's. With 0 it need not be straight.
    ram_run: Annotated[float | None, Span(0, 9)] = None
    rams_under_sail: bool = False
    # Her moves in a turn. The second may be kept until she has fired.
    moves: Annotated[int, Span(1, 2)] = 1
    # The degrees that she turns for the cost of one turn, if not the book's.
    turn: Annotated[float | None, Span(20, 90)] = None
    # She lies so low that she can be fired at only from this near.
    awash: Annotated[float | None, Span(1, 18)] = None
    # A small ship has no high and low: every location counts for any shot.
    aims: bool = True
    shafts: Annotated[int, Span(1, 2)] = 1
    hull: Annotated[Hull, Spans(length=Span(1, 4.5), beam=Span(0.3, 2))]
    silhouette: Silhouette
    drives: dict[Power, Drive]
    batteries: dict[str, Mounting] = {}
    # Elsewhere a location is known by its place in this list.
    locations: tuple[Location, ...]

    @property
    def dwarf(self) -> bool:
        return self.race == "Dwarf"

    @property
    def alone(self) -> bool:
        return self.man_o_war or self.independent

    def rams_under(self, power: Power) -> bool:
        return power != "sail" or self.rams_under_sail

    def disabled(self, what: str, damage: tuple[int, ...]) -> bool:
        pairs = zip(self.locations, damage, strict=True)
        return any(each.disables == what and lost >= each.boxes for each, lost in pairs)

    def struck(self, roll: int, aim: Aim) -> int | None:
        for place, location in enumerate(self.locations):
            if roll in location.rolls and (not self.aims or location.row in (aim, "middle")):
                return place
        return None

    def beneath(self, place: int) -> list[int]:
        """The next level down. Under the lowest there is only the waterline."""
        above = self.locations[place]
        for row in ROWS[ROWS.index(above.row) + 1 :]:
            level = (i for i, each in enumerate(self.locations) if each.row == row)
            if found := [i for i in level if self.locations[i].overlaps(above)]:
                return found
        return []

    def neighbours(self, place: int) -> list[int]:
        return [
            other
            for other, location in enumerate(self.locations)
            if location.abuts(self.locations[place])
            or other in self.beneath(place)
            or place in self.beneath(other)
        ]
