"""Check an order against the rules, and suggest the nearest legal order if it breaks them."""

from dataclasses import replace

from rules.games.manowar import verbs
from rules.games.manowar.play.batteries import batteries
from rules.games.manowar.play.drives import Propulsion, Segment, can_drive_ram, drives, held, helms
from rules.games.manowar.play.plotting import asked_for, best_course, clauses_of, plot, spelt_out
from rules.games.manowar.ship import Warship, WarView
from rules.orders.close_action import RAM, TRANSFER
from rules.orders.errors import Illegal, Unable
from rules.orders.language import BACK, HOLD, HOLD_FIRE, PORT, SHOOT, STARBOARD, TO, WITHDRAW
from rules.orders.order import Clause, Order
from rules.orders.plans import TACK
from rules.words import counted, listed, number

_SPINS = {PORT: verbs.SPIN_PORT, STARBOARD: verbs.SPIN_STARBOARD}
_CURVES = {spin: curve for curve, spin in _SPINS.items()}


def vet(view: WarView, order: Order) -> None:
    """Raise `Illegal` or `Unable` if the ship may not be given this order."""
    book, ship, verb = view.book, view.table.ships[order.ship], order.verb
    code = ship.code
    if not ship.crew and verb is not HOLD:
        raise Unable(f"{code} has no crew. Another ship must recrew her.")
    if verb.leg:
        _vet_plot(view, ship, order)
    if verb in (TO, WITHDRAW) and not drives(ship, book) and not ship.template(book).dwarf:
        raise Unable(f"{code} is immobile.", f"{code} hold")
    if verb is RAM and not (ship.has_ram(book) and can_drive_ram(ship, book)):
        lacks = "no oars, paddles or steam to drive her ram" if ship.has_ram(book) else "no ram"
        raise Unable(f"{code} has {lacks}.", f"{code} attack {order.target}")
    if verb.kind in (SHOOT, verbs.AIM) and verb is not HOLD_FIRE and not batteries(ship, book):
        raise Unable(f"{code} has no guns to fire.")
    for arc, named in verbs.BATTERIES.items():
        if verb is named and not any(arc in each.arcs for each in batteries(ship, book)):
            instead = f"{code} fire {order.target or ''}".strip()
            raise Unable(f"{code} has no {arc} guns that can fire.", instead)
    if verb is TACK and "sail" not in drives(ship, book):
        raise Unable(f"{code} has no sails to tack with.")
    if verb is verbs.HEAVY_SHOT and (ship.shot_spent or not ship.bonus(book, "heavy_shot")):
        raise Unable(f"{code} has {'used her' if ship.shot_spent else 'no'} heavy shot.")
    if verb.kind == verbs.STANDING_REPAIR and not ship.template(book).dwarf:
        raise Unable(f"{code} cannot repair: only Dwarfs can.")
    if verb.kind == verbs.SECOND_MOVE and ship.template(book).moves < 2:
        raise Unable(f"{code} has only one move, and makes it before she fires.")
    if verb is verbs.LEAD and (ship.leads or not ship.squadron):
        raise Unable(f"{code} {'already leads her' if ship.leads else 'is in no'} squadron.")
    if verb is verbs.RESCUE and not view.table.adrift(ship.side):
        raise Illegal("Your admiral is not in the water.")
    if verb in (verbs.RECREW, TRANSFER):
        _vet_crossing(view, ship, order)
    if verb is verbs.SCUTTLE:
        _vet_scuttle(view, ship, order)


def _vet_scuttle(view: WarView, ship: Warship, order: Order) -> None:
    prizes = [s.code for s in view.table.on_table() if s.prize_crew and s.side != ship.side]
    if order.target not in prizes:
        instead = f"scuttle {prizes[0]}" if prizes else "always scuttle"
        raise Illegal(f"{order.target} is not a prize of yours.", f"{ship.code} {instead}")


def _vet_crossing(view: WarView, ship: Warship, order: Order) -> None:
    book, friend = view.book, view.table.ships[order.target or ""]
    room, amount = friend.complement(book) - friend.crew, order.clauses[0].amount
    if friend.side != ship.side:
        raise Illegal(f"{friend.code} is your prize, and your crew cannot use her.")
    if (race := friend.template(book).race) != ship.template(book).race:
        raise Illegal(f"Only {race} crew can work {friend.code}.")
    if room <= 0:
        raise Illegal(f"{friend.code} has no room for more crew.")
    instead = f"{ship.code} transfer {min(max(ship.crew - 1, 1), room)} to {friend.code}"
    if order.verb is verbs.RECREW and ship.crew < 2 and not friend.prize_crew:
        why = (
            f"{ship.code} has no crew to spare. A transfer can send her last, and leave her empty."
        )
        raise Unable(why, instead)
    if isinstance(amount, int | float) and not 1 <= amount <= min(ship.crew, room):
        why = f"{ship.code} has {ship.crew} crew, and {friend.code} has room for {room}."
        raise Illegal(why, instead)


def _vet_plot(view: WarView, ship: Warship, order: Order) -> None:
    code, clauses, moving = ship.code, spelt_out(order.clauses), view.book.moving
    if why := held(ship, view.book):
        raise Unable(f"{code} {why}, and cannot move this turn.", f"{code} hold")
    backing = f"back {number(moving.back_off)}"
    if ship.aground and order.wording != backing:
        raise Unable(
            f"{code} is aground, and must spend this move backing off.", f"{code} {backing}"
        )
    if ship.works.slews and not ship.aground:
        raise Unable(f"A fallen mast drags {code} to {ship.works.slews} this turn.", f"{code} hold")
    hers = helms(view, ship)
    named = sorted({verbs.UNDER[each.verb] for each in clauses if each.verb in verbs.UNDER})
    steps = tuple(each for each in clauses if each.verb not in verbs.UNDER)
    if not steps:
        raise Illegal(f"Say where {code} is to go.", f"{order}, ahead full")
    if len(named) > 1:
        raise Illegal(
            f"A ship uses one means in a move, not {listed(named)}.", str(Order(code, steps))
        )
    if not (allowed := asked_for(clauses, hers)):
        means = listed([helm.power for helm in hers], "or")
        raise Unable(f"{code} can move only under {means}.", str(Order(code, steps)))
    if _fits(ship, clauses, allowed):
        return
    course = best_course(ship.pose, clauses, allowed)
    assert course
    spun = tuple(replace(each, verb=_SPINS.get(each.verb, each.verb)) for each in clauses)
    mended = spun if _fits(ship, spun, [h for h in allowed if h.spins]) else ()
    if not mended and not course.helm.spins:
        curved = [replace(each, verb=_CURVES.get(each.verb, each.verb)) for each in clauses]
        mended = tuple(clauses_of(course.helm.fit(ship.pose, plot(curved, course.helm)).steps))
    mended = mended or tuple(clauses_of(course.steps)) or _way_out(ship, course.helm)
    raise Illegal(_what_she_has(ship, clauses, course.helm), str(Order(code, mended)))


def _fits(ship: Warship, clauses: tuple[Clause, ...], allowed: list[Propulsion]) -> bool:
    plots = ((helm, plot(clauses, helm)) for helm in allowed)
    return any(not helm.fit(ship.pose, steps, heed_wind=False).short for helm, steps in plots)


def _way_out(ship: Warship, helm: Propulsion) -> tuple[Clause, ...]:
    if not helm.in_irons or helm.wind is None:
        return (Clause(HOLD),)
    way = 1 if (ship.pose.heading - helm.wind) % 360 >= 180 else -1
    turn = helm.fit(ship.pose, [Segment("curve", way * helm.moving.turn)])
    return tuple(clauses_of(turn.steps)) or (Clause(HOLD),)


def _what_she_has(ship: Warship, clauses: tuple[Clause, ...], helm: Propulsion) -> str:
    code, moving, steps = ship.code, helm.moving, plot(clauses, helm)
    turns = [step for step in steps if step.kind != "run"]
    if any(clause.verb is BACK for clause in clauses):
        if not helm.astern:
            return f"{code} cannot go astern under {helm.power}."
        return f"{code} may back {_inches(helm.astern)}, and that is her whole move."
    if turns and not helm.steers:
        return f"{code} cannot steer this turn, and may only go straight."
    if any(step.kind == "spin" for step in turns) and not helm.spins:
        room = f" She may back {_inches(helm.astern)} for room." if helm.astern else ""
        return f"{code} cannot turn on the spot under {helm.power}.{room}"
    if helm.in_irons:
        most = number(helm.speed / moving.per_degree)
        return f"{code} has been stopped by the wind, and may only turn up to {most}° this move."
    has = f"{code} has {_inches(helm.allowance(steps))} under {helm.power}"
    if not turns:
        return f"{has}."
    if helm.straight > helm.speed:
        has += f" if she turns ({number(helm.straight)} if not)"
    how = f"a {number(moving.turn)}° turn uses {number(moving.turn_cost)}"
    if any(step.kind == "spin" for step in turns):
        how = f"each {number(moving.spin)}° on the spot, or part of it, uses half"
    return f"{has}, and these turns take {number(sum(map(helm.cost, turns)), 2)}: {how}."


def _inches(amount: float) -> str:
    return counted(amount, "inch", "inches")
