"""Resolve a ship's fire: each of her batteries fires once."""

from collections.abc import Sequence

from rules.battle.turn import FATES
from rules.events import Weight
from rules.games.manowar.play.batteries import batteries
from rules.games.manowar.play.damage import take_volley, waterline_news
from rules.games.manowar.play.gunners import (
    choose_line,
    described,
    holds_fire,
    lay,
    loads_heavy,
    masked_foe,
    missed,
    no_shot,
)
from rules.games.manowar.play.hits import Hit, Toll
from rules.games.manowar.play.line_of_fire import LineOfFire, Sights
from rules.games.manowar.ship import Warship, WarTurn
from rules.games.manowar.template import Template
from rules.orders.language import SHOOT
from rules.words import counted

_RULES = {"cannon": "5.1", "catapult": "5.7", "bigchukka": "5.7"}


def fire(turn: WarTurn, ship: Warship) -> None:
    if holds_fire(ship, turn.orders):
        return
    sights, lines = Sights(turn.view(ship.side), ship), []
    rerolls = ship.bonus(turn.book, "rerolls")
    for battery in batteries(ship, turn.book):
        if line := choose_line(sights, battery, turn.orders):
            lines.append(line)
            rerolls = _discharge(turn, ship, line, rerolls)
    for unmet, why in missed(sights, lines, turn.orders).items():
        turn.lapse(unmet, "12.11", why)
    order, aimed_at = turn.orders.get(ship.code, SHOOT), {line.target.code for line in lines}
    if order and order.target and order.target not in aimed_at:
        target = turn.table.ships[order.target]
        why = f"{target.code} {FATES[target.fate]}" if target.fate else no_shot(sights, target)
        turn.lapse(order, "5.6", why)
    elif not aimed_at and (foe := masked_foe(sights)):
        text = f"{{ship}} holds her fire at {{target}}: {no_shot(sights, foe)}."
        turn.tell("masked", "5.5", text, ship, foe)


def _discharge(turn: WarTurn, ship: Warship, line: LineOfFire, rerolls: int) -> int:
    """Returns the rerolls that she has left."""
    book, struck, fired = turn.book, line.first, line.battery.arm
    opening = f"{{ship}} fires her {line.battery.name} at {{{line.target.code}}}"
    if struck is None or struck.wreckage:
        text = f"{opening}, and hits only {line.obstacle}."
        turn.tell("blocked", "5.4", text, ship, mark=line.mark(told=False))
        return rerolls
    volley, heavy = (
        lay(book, ship, line, struck, turn.orders),
        loads_heavy(book, ship, line, turn.orders),
    )
    ship.shot_spent |= heavy
    dice = turn.dice.about(f"{ship.code} fires {line.battery.name}")
    hits: list[Hit] = []
    toll = volley.fire(Toll(struck.damage, rerolls), dice, hits)
    stray = "" if line.clear else ", but {target} is in the way"
    text = f"{opening}{stray} ({described(line, volley, heavy)}): "
    text += f"{_account(volley.target, hits)}."
    if toll.holes:
        text += f" {waterline_news(struck, book, toll.holes)}"
    told = any(hit.result in ("damaged", "critical", "holed") for hit in hits)
    turn.tell(
        "stone" if fired.lobbed else "volley",
        _RULES.get(fired.name, "5.11"),
        text,
        ship,
        struck,
        weight=Weight.HARM if told else Weight.MINOR,
        dice=dice,
        mark=line.mark(told),
    )
    take_volley(turn, struck, volley, toll, hits)
    return toll.rerolls


def _account(target: Template, hits: Sequence[Hit]) -> str:
    words = {
        "damaged": "damaged",
        "saved": "saved",
        "critical": "hit again",
        "spent": "already down",
    }
    shots: list[str] = []
    for hit in hits:
        if hit.result == "miss":
            continue
        if hit.place is None:
            told = "through the bottom" if hit.result == "holed" else "the bottom holds"
        else:
            name = target.locations[hit.place].name
            told = f"{name} {words[hit.result]}"
        if hit.fallen:
            shots[-1] += f" → {told}"
        else:
            shots.append(told)
    if misses := sum(hit.result == "miss" for hit in hits):
        shots.append(counted(misses, "miss", "misses"))
    return ", ".join(shots)
