"""What an order is, and how it is written down."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal

from rules.sea.geometry import Point
from rules.words import number

if TYPE_CHECKING:
    from rules.orders.plans import Plan

Argument = Literal[
    "distance", "angle", "count", "point", "enemy", "friend", "many", "place", "class",
    "heading", "range",
]  # fmt: skip
# "full" is whatever the rest of the move leaves.
Amount = float | Literal["full", "half"]
TO_PORT, TO_STARBOARD, ABEAM, IN_THE_VAN = "to port", "to starboard", "abeam", "in the van"
AS_A_SCREEN = "as a screen"
# Where a ship may follow another, besides in her wake.
STATIONS = (TO_PORT, TO_STARBOARD, ABEAM, IN_THE_VAN, AS_A_SCREEN)
# The kind of every standing order begins with this. Alone, it is the kind that clears them.
STANDING = "standing"


@dataclass(frozen=True)
class Verb:
    name: str
    # A ship has one order of each kind: a new one replaces the old.
    kind: str
    # Read back to the player, with {amount}, {target} and {point} filled in.
    says: str
    synonyms: tuple[str, ...] = ()
    takes: tuple[Argument, ...] = ()
    # What is read back for a target that may be left out. Empty if one is needed.
    anyone: str = ""
    # Its target may be "nearest", or left out to mean that.
    nearest: bool = False
    # Its target may be a ship that has been taken.
    prizes: bool = False
    # Legs chain into one plotted move.
    leg: bool = False
    # Intents and standing orders carry over from turn to turn.
    lasts: bool = False
    # The ships named together carry it out as one, and such orders keep the sequence written.
    together: bool = False

    @property
    def aimed(self) -> bool:
        return "enemy" in self.takes or "friend" in self.takes

    @property
    def steers(self) -> bool:
        """Whether it is said with the words of the helm: a run, a turn, or making for a point."""
        return self.takes in (("distance",), ("angle",)) or self.name == "to"

    def __hash__(self) -> int:
        return hash(self.name)


@dataclass(frozen=True)
class Clause:
    verb: Verb
    amount: Amount | None = None
    target: str | None = None
    point: Point | None = None
    # Against whichever enemy is nearest. The target is filled in anew for each turn.
    nearest: bool = False
    # Her captain would rather strike the target's stern than her side.
    astern: bool = False
    # Only within a plan: a second target, and the heading to end on at a point.
    fallback: str | None = None
    heading: float | None = None
    # Only for `keep`: she opens the range to this, but does not close it.
    least: bool = False
    # Only for `follow`: one of the `STATIONS`, and the water to keep between hulls.
    station: str = ""
    gap: float | None = None
    # Only for `evade` with a target: in this game, her reach includes the arcs of her guns.
    arcs: bool = False
    # A clause that is a whole plan has nothing else.
    plan: "Plan | None" = None

    def __str__(self) -> str:
        if self.plan:
            return str(self.plan)
        words = [self.verb.name, self._amount(), "from" if "range" in self.verb.takes else ""]
        if self.nearest:
            words.append("nearest")
        elif self.target:
            joined = self.amount is not None or "many" in self.verb.takes
            joined &= "class" not in self.verb.takes and "range" not in self.verb.takes
            words += ["to", self.target] if joined else [self.target]
        words += ["from astern"] if self.astern else [self.station]
        words += [] if self.gap is None else ["at", number(self.gap, 3)]
        words += [self._point(), f"or {self.fallback}" if self.fallback else ""]
        if self.heading is not None:
            words.append(f"facing {number(self.heading, 3)}")
        return " ".join(word for word in words if word)

    def read_back(self) -> str:
        if self.plan:
            return self.plan.read_back()
        if self.station or self.gap is not None:
            return self._stationed()
        if self.verb.name == "evade" and self.target:
            arcs = " and the arcs of her guns" if self.arcs else ""
            return f"keeps out of {self.target}'s reach{arcs}"
        target = "the nearest enemy" if self.nearest else self.target or self.verb.anyone
        target += ", from astern if she can" if self.astern else ""
        said = self.verb.says.format(amount=self._amount(), target=target, point=self._point())
        if self.heading is not None:
            return f"{said}, to end on a heading of {number(self.heading, 3)}°"
        return f"{said}, or failing that {self.fallback}" if self.fallback else said

    def _stationed(self) -> str:
        where = {IN_THE_VAN: "ahead", AS_A_SCREEN: "in a screen ahead"}.get(self.station)
        said = f"keeps station {where or self.station} of" if self.station else "follows"
        if self.gap is None:
            return f"{said} {self.target}"
        near = f"with a gap of {number(self.gap, 3)}" if self.gap else "as near as is safe"
        return f"{said} {self.target} {near}"

    def _amount(self) -> str:
        if self.amount is None or isinstance(self.amount, str):
            return self.amount or ""
        return f"at least {number(self.amount, 3)}" if self.least else number(self.amount, 3)

    def _point(self) -> str:
        return ",".join(number(each, 3) for each in self.point or ())


@dataclass(frozen=True)
class Order:
    """One ship's order of one kind: a single clause, or the legs of a plotted move."""

    ship: str
    clauses: tuple[Clause, ...]
    # For an order carried out together: every ship that was named, in order of their codes.
    company: tuple[str, ...] = ()
    # Given in an earlier turn.
    carried: bool = field(default=False, compare=False)
    # For an order that gives her a place in the sequence of acting: the ships that share it.
    lot: tuple[str, ...] = field(default=(), compare=False)
    # For a move that follows a friend's: how many ships are before her in the file.
    # It is negative for one in the van, who moves first to leave the way clear.
    file_place: int = field(default=0, compare=False)

    @property
    def verb(self) -> Verb:
        return self.clauses[0].verb

    @property
    def target(self) -> str | None:
        return self.clauses[0].target

    @property
    def plan(self) -> "Plan | None":
        return self.clauses[0].plan

    @property
    def ships(self) -> tuple[str, ...]:
        """She and any that share her line of a draft."""
        return self.company or self.lot or (self.ship,)

    @property
    def wording(self) -> str:
        return ", ".join(map(str, self.clauses))

    def read_back(self) -> str:
        # "In column, 90° to port" is one manoeuvre, not two.
        joint = ", " if self.verb.together and not self.verb.takes else ", then "
        return joint.join(clause.read_back() for clause in self.clauses)

    def __str__(self) -> str:
        return f"{self.ship} {self.wording}"


def rank(code: str) -> tuple[int, str]:
    """A sort key for codes that puts A2 before A10."""
    return len(code), code


class Orders:
    """A set of orders, at most one of each kind for each ship."""

    def __init__(self, orders: Iterable[Order] = ()) -> None:
        self._orders: dict[str, dict[str, Order]] = {}
        self._written: list[Order] = []
        for order in orders:
            self.give(order)

    def give(self, order: Order) -> Order | None:
        """Returns the order that this one replaces. `clear standing` replaces all her standing
        orders, and all that she carries over."""
        hers, kind = self._orders.setdefault(order.ship, {}), order.verb.kind
        replaced = hers.get(kind)
        if kind == STANDING:
            ended = [k for k, each in hers.items() if each.carried or k.startswith(STANDING)]
            clauses = tuple(clause for k in ended for clause in hers.pop(k).clauses)
            replaced = Order(order.ship, clauses) if clauses else None
        hers[kind] = order
        self._written.append(order)
        return replaced

    def get(self, ship: str, kind: str) -> Order | None:
        hers = self._orders.get(ship)
        return hers.get(kind) if hers else None

    def verb(self, ship: str, *kinds: str) -> Verb | None:
        """The verb of the first of these kinds of order that the ship has."""
        for kind in kinds:
            if order := self.get(ship, kind):
                return order.verb
        return None

    def target(self, ship: str, kind: str) -> str | None:
        order = self.get(ship, kind)
        return order.target if order else None

    def of(self, ship: str) -> list[Order]:
        orders = self._orders.get(ship, {}).values()
        return sorted(orders, key=lambda order: (order.verb.kind != "move", order.verb.kind))

    def ships(self) -> Collection[str]:
        return self._orders.keys()

    def clear(self, ship: str) -> bool:
        return self._orders.pop(ship, None) is not None

    def all(self) -> list[Order]:
        return [order for ship in sorted(self._orders, key=rank) for order in self.of(ship)]

    def written(self) -> list[Order]:
        """The orders in force, in the sequence that they were given."""
        in_force = {id(order): order for hers in self._orders.values() for order in hers.values()}
        latest = [in_force.pop(id(each)) for each in self._written[::-1] if id(each) in in_force]
        return latest[::-1]

    def companies(self) -> list[Order]:
        """One order for each company, in sequence, less the ships since told something else."""
        members: dict[Order, list[str]] = {}
        for order in self.written():
            if order.company:
                members.setdefault(replace(order, ship=""), []).append(order.ship)
        return [
            replace(order, ship=min(ships, key=rank), company=tuple(sorted(ships, key=rank)))
            for order, ships in members.items()
        ]

    def lots(self) -> list[Order]:
        """One order for each lot, in sequence. A ship has the place of her move, if she has one."""
        lots: dict[tuple[tuple[str, ...], str], list[Order]] = {}
        for order in self.written():
            if order.lot and order is self._placing(order.ship):
                lots.setdefault((order.lot, order.wording), []).append(order)
        return [
            replace(orders[0], lot=tuple(sorted((each.ship for each in orders), key=rank)))
            for orders in lots.values()
        ]

    def queue(self) -> list[Order]:
        """The moving companies and the lots, in the sequence that they act.

        It leaves out what is carried over. Within a lot, the captains choose who goes first.
        """
        new = Orders(order for order in self.written() if not order.carried)
        return [*(each for each in new.companies() if each.verb.kind == "move"), *new.lots()]

    def unsequenced(self) -> "Orders":
        return Orders(replace(order, lot=()) if order.lot else order for order in self.written())

    def _placing(self, ship: str) -> Order | None:
        placed = (order for order in self.of(ship) if order.lot)
        return min(placed, key=lambda o: (o.verb.kind != "move", not o.verb.lasts), default=None)

    def __str__(self) -> str:
        """The canonical text: what is stored, hashed for the dice, and offered for editing."""
        lines = [f"{', '.join(order.company)} {order.wording}" for order in self.companies()]
        left = {
            ship: [order for order in self.of(ship) if not order.company]
            for ship in sorted(self._orders, key=rank)
        }
        for order in self.lots():
            if order.lot[1:]:
                lines.append(f"{', '.join(order.lot)} {order.wording}")
                for ship in order.lot:
                    left[ship] = [each for each in left[ship] if each.clauses != order.clauses]
            else:
                lines += _lines(left.pop(order.ship))
        lines += (line for alone in left.values() for line in _lines(alone))
        return "\n".join(lines)


def _lines(hers: list[Order]) -> list[str]:
    """A plan has a line to itself, or what came after it would be part of its last step."""
    parts = [hers[:1], hers[1:]] if hers and hers[0].plan else [hers]
    return [f"{part[0].ship} {', '.join(o.wording for o in part)}" for part in parts if part]
