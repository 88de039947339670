"""Resolve each contact of a move as a ram, an oar swipe or a harmless bump."""

from collections.abc import Mapping, Sequence
from typing import Literal

from rules.battle.display.scene import Mark
from rules.battle.play.courses import Course
from rules.events import Weight
from rules.games.ancient.book import Book
from rules.games.ancient.play import procedures
from rules.games.ancient.play.damage import Effect, apply_swipe, effect_of, suffer
from rules.games.ancient.play.formations import shielded
from rules.games.ancient.play.towing import part
from rules.games.ancient.ship import AncientTurn, Galley, Sea
from rules.games.ancient.verbs import TOW
from rules.orders.language import MOVE
from rules.sea.contact import Contact, Touch, shore_name
from rules.sea.geometry import TOLERANCE, Point
from rules.words import counted

Blow = Literal["amidships", "in the stern", "bow to bow", "swipe", "too short", "shielded", "bump"]
RAMS = ("amidships", "in the stern", "bow to bow")

HARM = {
    "unharmed": ("Her hull holds.", Weight.MINOR),
    "immobile": ("She is immobile next turn.", Weight.HARM),
    "sunk": ("She is sinking.", Weight.LOSS),
}


def blow(
    table: Sea, book: Book, courses: Mapping[str, Course], striker: Touch, struck: Touch
) -> Blow:
    """`table` is as it was before the move."""
    ship, target = table.ships[striker.code], table.ships[struck.code]
    hostile = target.in_play and target.side != ship.side
    if not (striker.bow_on and hostile) or no_ram(table, book, ship):
        return "bump"
    angle, window = striker.angle_to(struck), book.ram.off_square + TOLERANCE
    ram: Blow
    if struck.part == "bow" and angle > window:
        ram = "bow to bow"
    elif struck.part == "stern" and angle <= window:
        ram = "in the stern"
    elif shielded(table, book, courses, struck, striker):
        return "shielded"
    elif abs(angle - 90) <= window:
        ram = "in the stern" if struck.part == "stern" else "amidships"
    else:
        return "bump" if courses[ship.code].closing_with == target.code else "swipe"
    return ram if striker.run >= book.ram.run - TOLERANCE else "too short"


def no_ram(table: Sea, book: Book, ship: Galley) -> str:
    """Why a ship can neither ram nor swipe, or nothing if she can."""
    if not book.classes[ship.kind].ram:
        return f"is a {ship.kind}, and has no ram"
    if ship.mast_up:
        return "cannot ram with her mast up"
    if table.tow_of(ship):
        return "cannot ram while in a tow"
    return "" if ship.may_attack else "is out of command, and will not ram"


def ram_inputs(ship: Galley, target: Galley, kind: Blow) -> procedures.Ram:
    return procedures.Ram(
        rammer=ship.kind,
        target=target.kind,
        immobile=target.immobile,
        bow_to_bow=kind == "bow to bow",
    )


def strike_home(
    turn: AncientTurn, before: Sea, contacts: Sequence[Contact], courses: Mapping[str, Course]
) -> None:
    """Roll and report every ram and swipe of the move, and then apply them all."""
    ships = turn.table.ships
    rams: list[Effect] = []
    # The last swipe to hit each ship, which counts those before it.
    swipes: dict[str, procedures.Swipe] = {}
    # A bow can meet two hulls at the same instant.
    rammers: set[str] = set()
    for contact in contacts:
        if isinstance(contact.other, str):
            _run_ashore(turn, contact, courses)
        for striker, struck in contact.each_way():
            ship, target = ships[striker.code], ships[struck.code]
            kind = blow(before, turn.book, courses, striker, struck)
            if striker.code in contact.glanced:
                _swipe(turn, ship, target, contact.at, swipes)
            elif striker.code in contact.stopped and kind in RAMS and ship.code not in rammers:
                rammers.add(ship.code)
                rams.append(_ram(turn, ship, target, kind, contact.at))
            elif striker.code in contact.stopped:
                _bump(turn, striker, target, kind, contact.at, courses[ship.code])
    for code, swipe in swipes.items():
        apply_swipe(turn.book, ships[code], swipe)
    for target in (ram.target for ram in rams):
        if turn.table.tow_of(target):
            part(turn.table, target)
            turn.tell("tow", "15.4", "The tow parts as {ship} is rammed.", target)
    suffer(turn, rams)


def _ram(turn: AncientTurn, ship: Galley, target: Galley, kind: Blow, at: Point) -> Effect:
    dice = turn.dice.about(f"{ship.code} rams {target.code}")
    damage = procedures.ram(ram_inputs(ship, target, kind), turn.book, dice)
    result, weight = HARM[damage.ship]
    turn.tell(
        "ram",
        "4.4" if kind == "bow to bow" else "4.2",
        f"{{ship}} rams {{target}} {kind}: {{dice}}. {result}",
        ship,
        target,
        weight=weight,
        dice=dice,
        outcome=damage,
        mark=Mark(kind="ram", at=at, told=damage.ship != "unharmed"),
    )
    return effect_of(target, damage)


def _swipe(
    turn: AncientTurn, ship: Galley, target: Galley, at: Point, swipes: dict[str, procedures.Swipe]
) -> None:
    dice = turn.dice.about(f"{ship.code} swipes {target.code}")
    halved = target.swiped > 0 or target.code in swipes
    swipe = procedures.swipe(procedures.Pass(halved=halved), turn.book, dice)
    result = "She pulls them in just in time."
    if swipe.hit:
        swipes[target.code] = swipe
        result = "She is stopped for good." if halved else "Her speed is halved."
    turn.tell(
        "swipe",
        "4.6",
        f"{{ship}} swipes at the oars of {{target}}: {{dice}}. {result}",
        ship,
        target,
        weight=Weight.HARM if swipe.hit else Weight.MINOR,
        dice=dice,
        outcome=swipe,
        mark=Mark(kind="swipe", at=at, told=swipe.hit),
    )


def _bump(
    turn: AncientTurn, striker: Touch, target: Galley, kind: Blow, at: Point, course: Course
) -> None:
    ship = turn.table.ships[striker.code]
    if course.closing_with == target.code:
        # A tow that is being passed is reported as that.
        if turn.orders.verb(ship.code, MOVE) not in (None, TOW):
            turn.tell("bump", "4.5", "{ship} comes alongside {target}.", ship, target)
        return
    hostile = target.in_play and target.side != ship.side
    how = {"astern": "backs", "turning": "swings"}.get(striker.motion, "runs")
    text = f"{{ship}} {how} into {{target}} and stops."
    if kind == "too short":
        text += f" A ram needs a run of {counted(turn.book.ram.run, 'inch', 'inches')}."
    elif kind == "shielded":
        text += " Her side is shielded by her neighbour in line."
    elif striker.bow_on and hostile and (why := no_ram(turn.table, turn.book, ship)):
        text += f" {{ship}} {why}."
    turn.tell(
        "bump",
        "10.2" if kind == "shielded" else "4.5",
        text,
        ship,
        target,
        mark=Mark(kind="bump", at=at),
    )


def _run_ashore(turn: AncientTurn, contact: Contact, courses: Mapping[str, Course]) -> None:
    ship = turn.table.ships[contact.one.code]
    if contact.other != courses[ship.code].exit:
        where = shore_name(str(contact.other))
        mark = Mark(kind="bump", at=contact.at)
        turn.tell("shore", "3.5", f"{{ship}} is stopped by {where}.", ship, mark=mark)
