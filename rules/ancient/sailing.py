"""Ships under sail: their speed, their masts, their cargo and the soldiers under it."""

from pydantic import Field

from rules.ancient.book import Book
from rules.ancient.galley import AncientTurn, AncientView, Galley
from rules.ancient.verbs import JETTISON, LOWER_MAST, RAISE_MAST, REVEAL, SOLDIERS
from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.events import Weight
from rules.game import Side
from rules.orders.errors import Illegal, Unable
from rules.orders.language import AHEAD, MOVE, PORT, STARBOARD
from rules.orders.order import Order, Verb
from rules.sea.geometry import within
from rules.sea.legs import Leg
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
    return [each for each in ("cargo", "dolphin") if each in ship.fittings] + ["soldiers"] * bool(
        soldiers
    )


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


def run_or_turn(order: Order, speed: float) -> list[Leg]:
    """The one leg of a ship that can go straight ahead or turn, but not both."""
    clause = order.clauses[-1]
    if clause.verb in (PORT, STARBOARD):
        return [Leg(angle=float(clause.amount or 0) * (-1 if clause.verb is PORT else 1), time=1)]
    paces = {"full": speed, "half": speed / 2}
    amount = paces[clause.amount] if isinstance(clause.amount, str) else clause.amount or 0
    return [Leg(min(amount, speed), time=1)] if clause.verb is AHEAD and amount and speed else []


def vet_sail_plot(view: AncientView, ship: Galley, order: Order) -> None:
    code, (first, *more) = ship.code, order.clauses
    if more or first.verb not in (AHEAD, PORT, STARBOARD):
        turns = [clause for clause in order.clauses if clause.verb in (PORT, STARBOARD)]
        why = f"{code} is under sail: in one turn she goes straight ahead or turns, never both."
        raise Illegal(why, f"{code} {turns[0] if turns else 'ahead full'}")
    speed = speed_on(view, ship, ship.pose.heading)
    asked = first.amount if isinstance(first.amount, float | int) else 0
    if first.verb is not AHEAD and asked > 180:
        raise Illegal(f"{code} can turn 180° in a turn.", f"{code} {first.verb.name} 180")
    if first.verb is AHEAD and not (speed and within(asked, speed)):
        instead = f"ahead {number(speed, 2)}" if speed else "lower mast"
        raise Illegal(f"{code} has {why_speed(view, ship)}.", f"{code} {instead}")


def vet_chore(view: AncientView, ship: Galley, verb: Verb) -> None:
    view.table.options.require("soldiers" if verb is REVEAL else "sailing")
    code = ship.code
    if verb is REVEAL and not view.kept.hidden_crew.get(code):
        raise Unable(f"{code} has no soldiers in hiding.")
    if verb is JETTISON and "cargo" not in ship.fittings:
        raise Unable(f"{code} has no cargo.")
    if verb in (RAISE_MAST, LOWER_MAST):
        if (mast := view.book.classes[ship.kind].mast) != "lowers":
            has = "'s mast is fixed" if mast else " left her sails ashore"
            raise Unable(f"{code}{has}: only pirates and pirate catchers raise and lower masts.")
        if ship.mast_up == (verb is RAISE_MAST):
            raise Unable(f"{code}'s mast is already {'up' if ship.mast_up else 'down'}.")
        if view.table.tow_of(ship):
            raise Unable(f"{code} is in a tow.", f"{code} cast off")


def do_chores(turn: AncientTurn, lowering: set[str]) -> None:
    """What takes a whole turn lying still. `lowering` are the captains who chose to."""
    for ship in turn.table.in_play():
        order = turn.orders.get(ship.code, MOVE)
        verb = LOWER_MAST if ship.code in lowering else order and order.verb
        if verb in (RAISE_MAST, LOWER_MAST):
            ship.mast_up = verb is RAISE_MAST
            turn.tell(
                "mast", "14.7", f"{{ship}} {'raises' if ship.mast_up else 'lowers'} her mast.", ship
            )
        ship.jettisoning = ship.jettisoning + 1 if verb is JETTISON and not ship.wake else 0
        if order and ship.jettisoning >= turn.book.sail.jettison:
            ship.unship("cargo")
            ship.jettisoning = 0
            turn.finished.add(order)
            turn.tell("jettison", "14.6", "{ship} has thrown all her cargo overboard.", ship)
        elif ship.jettisoning:
            turn.tell("jettison", "14.6", "{ship} is throwing her cargo overboard.", ship)
        if turn.orders.get(ship.code, SOLDIERS):
            reveal(turn, ship)


def reveal(turn: AncientTurn, ship: Galley) -> None:
    hidden = dict(turn.kept[ship.side].hidden_crew)
    if soldiers := hidden.pop(ship.code, 0):
        ship.crew += soldiers
        _hide(turn, ship.side, hidden)
        text = f"{soldiers} soldiers burst from hiding aboard {{ship}}!"
        turn.tell("soldiers", "14.8", text, ship, weight=Weight.HARM)


def stow_soldiers(turn: AncientTurn) -> None:
    """Anyone can read a scenario, so the dice decide which holds the soldiers are in."""
    for side, kept in turn.kept.items():
        holds = [s for s in turn.table.in_play(side) if turn.book.classes[s.kind].hides]
        hidden = {}
        for soldiers in kept.hidden_crew.values():
            dice = turn.dice.about(f"{side} stows")
            ship = holds.pop(dice.roll("hold", sides=len(holds)) - 1)
            hidden[ship.code] = soldiers
            text = f"{soldiers} soldiers hide aboard {{ship}}: {{dice}}."
            turn.tell("stow", "14.8", text, ship, dice=dice, audience=side)
        _hide(turn, side, hidden)


def _hide(turn: AncientTurn, side: Side, hidden: dict[str, int]) -> None:
    turn.kept[side] = turn.kept[side].model_copy(update={"hidden_crew": hidden})
