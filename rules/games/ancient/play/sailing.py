"""Ships under sail: how fast they go, and what moves they can be given."""

from dataclasses import replace

from pydantic import Field

from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.games.ancient.book import Book
from rules.games.ancient.ship import AncientView, Galley
from rules.orders.errors import Illegal
from rules.orders.language import AHEAD, PORT, STARBOARD
from rules.orders.order import Order
from rules.sea.geometry import within
from rules.sea.wind import off_downwind
from rules.words import counted, listed, number


class Trim(Inputs):
    # Degrees off dead downwind.
    angle: float = Field(0, ge=-360, le=360)
    cargo: bool = False
    dolphin: bool = False
    soldiers: bool = False


class Speed(Outcome):
    inches: int

    def tell(self) -> str:
        return f"She may sail {counted(self.inches, 'inch', 'inches')}."


@procedure("ancient.sail", "14.4", "reading")
def sail(trim: Trim, book: Book, dice: Dice) -> Speed:
    """How far a ship sails on a heading. No dice are rolled."""
    return Speed(inches=_inches(book, trim.angle, trim.cargo + trim.dolphin + trim.soldiers))


def _inches(book: Book, angle: float, loads: int) -> int:
    return max(0, point_of_sail(book, angle)[1] - loads * book.sail.load)


def point_of_sail(book: Book, angle: float) -> tuple[str, int]:
    off = off_downwind(angle, 0)
    points = ((p.name, p.inches) for p in book.sail.points if within(off, p.up_to))
    return next(points, ("against the wind", 0))


def loads(view: AncientView, ship: Galley) -> list[str]:
    """What slows a merchantman, as far as this view knows."""
    if view.book.classes[ship.kind].mast != "fixed":
        return []
    soldiers = ship.crew or view.kept.hidden_crew.get(ship.code)
    fittings: list[str] = [each for each in ("cargo", "dolphin") if each in ship.fittings]
    return [*fittings, "soldiers"] if soldiers else fittings


def feigning(view: AncientView, ship: Galley) -> AncientView:
    """The view that her captain sails by. While any friend hides soldiers he makes as if she
    did too, or the enemy could tell them apart by their speeds."""
    if not view.kept.hidden_crew:
        return view
    return replace(view, kept=view.kept.model_copy(update={"hidden_crew": {ship.code: 1}}))


def rows(view: AncientView, ship: Galley, heading: float) -> bool:
    """Whether her sail is no use on this heading. Only a merchantman can then row."""
    wind = view.table.wind
    return wind is None or not point_of_sail(view.book, heading - wind)[1]


def speed_on(view: AncientView, ship: Galley, heading: float) -> float:
    book = view.book
    if rows(view, ship, heading):
        return ship.helm(book).ahead if book.classes[ship.kind].mast == "fixed" else 0
    inches = _inches(book, heading - (view.table.wind or 0), len(loads(view, ship)))
    return inches * (0.5 if ship.swiped else 1)


def why_speed(view: AncientView, ship: Galley) -> str:
    """Such as "9 inches (10 veering to the wind, less 1 for cargo)"."""
    heading, wind = ship.pose.heading, view.table.wind
    inches = counted(speed_on(view, ship, heading), "inch", "inches")
    name, full = ("with no wind", 0) if wind is None else point_of_sail(view.book, heading - wind)
    if not full:
        fixed = view.book.classes[ship.kind].mast == "fixed"
        reasons = [f"{'rowing' if fixed else 'mast up,'} {name}"]
        slowed = list(ship.burdens(view.book))
    else:
        reasons, slowed = [f"{full} {name}"], loads(view, ship)
    reasons += [f"less {len(slowed)} for {listed(slowed)}"] * bool(slowed)
    reasons += ["halved by a swipe"] * bool(ship.swiped)
    return f"{inches} ({', '.join(reasons)})"


def vet_sail_plot(view: AncientView, ship: Galley, order: Order) -> None:
    code, (first, *more) = ship.code, order.clauses
    if more or first.verb not in (AHEAD, PORT, STARBOARD):
        turns = [clause for clause in order.clauses if clause.verb in (PORT, STARBOARD)]
        why = f"{code} is under sail: in a turn she goes straight ahead or turns, and nothing else."
        raise Illegal(why, f"{code} {turns[0] if turns else 'ahead full'}")
    speed = speed_on(view, ship, ship.pose.heading)
    asked = first.amount if isinstance(first.amount, float | int) else 0
    if first.verb is not AHEAD and asked > 180:
        raise Illegal(f"{code} can turn 180° in a turn.", f"{code} {first.verb.name} 180")
    if first.verb is AHEAD and not (speed and within(asked, speed)):
        stopped = "lower mast" if view.book.classes[ship.kind].mast == "lowers" else "hold"
        instead = f"ahead {number(speed, 2)}" if speed else stopped
        raise Illegal(f"{code} has {why_speed(view, ship)}.", f"{code} {instead}")
