"""Ships under sail: their speed and legal moves, raising the mast, and jettisoning cargo."""

from collections.abc import Collection
from dataclasses import replace

from pydantic import Field

from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.games.ancient.book import Book
from rules.games.ancient.ship import AncientTurn, AncientView, Galley
from rules.games.ancient.verbs import JETTISON, LOWER_MAST, RAISE_MAST
from rules.orders.errors import Illegal, Unable
from rules.orders.language import AHEAD, MOVE, PORT, STARBOARD
from rules.orders.order import Order, Verb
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
    if slowed:
        reasons.append(f"less {len(slowed)} for {listed(slowed)}")
    if ship.swiped:
        reasons.append("halved by a swipe")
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


def vet_chore(view: AncientView, ship: Galley, verb: Verb) -> None:
    """Refuse an order to raise or lower the mast, or to jettison, that she cannot obey."""
    view.table.options.require("sailing")
    code, mast = ship.code, view.book.classes[ship.kind].mast
    if verb is JETTISON:
        if "cargo" not in ship.fittings:
            raise Unable(f"{code} has no cargo.")
    elif mast != "lowers":
        has = "'s mast is fixed" if mast else " left her sails ashore"
        raise Unable(f"{code}{has}: only pirates and pirate catchers raise and lower masts.")
    elif ship.mast_up == (verb is RAISE_MAST):
        raise Unable(f"{code}'s mast is already {'up' if ship.mast_up else 'down'}.")
    elif (tow := view.table.tow_of(ship)) and tow.ships[0] == code:
        raise Unable(f"{code} has a tow, and only oared ships can tow.", f"{code} cast off")


def do_chores(turn: AncientTurn, lowering: Collection[str]) -> None:
    """`lowering` are the ships whose captains chose to take their masts down."""
    for ship in turn.table.in_play():
        order = turn.orders.get(ship.code, MOVE)
        verb = LOWER_MAST if ship.code in lowering else order and order.verb
        if order and verb in (RAISE_MAST, LOWER_MAST) and ship.wake:
            turn.lapse(order, "14.7", "she was under tow")
        elif verb in (RAISE_MAST, LOWER_MAST):
            ship.mast_up = verb is RAISE_MAST
            text = f"{{ship}} {'raises' if ship.mast_up else 'lowers'} her mast."
            turn.tell("mast", "14.7", text, ship)
        if order and verb is JETTISON and not ship.wake:
            _jettison(turn, ship, order)
        else:
            ship.jettisoning = 0


def _jettison(turn: AncientTurn, ship: Galley, order: Order) -> None:
    ship.jettisoning += 1
    text = "{ship} is throwing her cargo overboard."
    if ship.jettisoning >= turn.book.sail.jettison:
        ship.unship("cargo")
        ship.jettisoning, text = 0, "{ship} has thrown all her cargo overboard."
        turn.finished.add(order)
    turn.tell("jettison", "14.6", text, ship)
