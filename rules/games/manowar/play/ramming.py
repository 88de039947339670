"""Resolve one ship running into another: a ram, or a harmless collision."""

from rules.battle.display.scene import Mark
from rules.events import Weight
from rules.games.manowar.book import Book
from rules.games.manowar.play import procedures
from rules.games.manowar.play.damage import hole, keel_of, waterline_news
from rules.games.manowar.play.passage import Voyage, no_ram
from rules.games.manowar.ship import Warship, WarTurn, WarView


def blow(book: Book, ship: Warship, target: Warship) -> procedures.Ram:
    """The inputs for the ram's dice."""
    chart = ship.template(book).ram or "light"
    return procedures.Ram(chart=chart, **keel_of(target, book).model_dump())


def why_no_ram(view: WarView, ship: Warship, voyage: Voyage) -> str:
    if ship.straggling or not view.table.in_formation(ship, view.book):
        return "she is out of formation"
    return no_ram(view, ship, voyage)


def collide(turn: WarTurn, ship: Warship, voyage: Voyage) -> None:
    if not (other := turn.table.ships.get(voyage.struck)) or not voyage.at:
        return
    hostile = other.is_enemy_of(ship)
    why = why_no_ram(turn.view(ship.side), ship, voyage)
    if hostile and not why:
        dice = turn.dice.about(f"{ship.code} rams {other.code}")
        result = procedures.ram(blow(turn.book, ship, other), turn.book, dice)
        news = waterline_news(other, turn.book, result.waterline)
        turn.tell(
            "ram",
            "7.1",
            f"{{ship}} rams {{target}}: {{dice}}. {news}",
            ship,
            other,
            weight=Weight.HARM if result.waterline else Weight.MINOR,
            dice=dice,
            outcome=result,
            mark=Mark(kind="ram", at=voyage.at, told=bool(result.waterline)),
        )
        hole(turn, other, result.waterline)
        return
    what = "the wreckage of {target}" if other.wreckage else "{target}"
    text = f"{{ship}} comes up against {what}"
    text += f": {why}." if hostile and ship.template(turn.book).ram else "."
    turn.tell("bump", "4.10", text, ship, other, mark=Mark(kind="bump", at=voyage.at, told=False))
