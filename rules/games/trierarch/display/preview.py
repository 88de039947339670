"""Preview a side's orders: play its bound without dice, on the table as it stands."""

import shapely

from rules.battle.display.outlook import Outlook
from rules.battle.display.scene import Mark, Plan, Zone
from rules.game import Side
from rules.games.trierarch.display.chances import tell_chances, warn_of_blows
from rules.games.trierarch.display.move_wording import doings
from rules.games.trierarch.movement import Deed, Movement, arrivals, rehearsal
from rules.games.trierarch.play.bases import HALF
from rules.games.trierarch.play.combat import in_words
from rules.games.trierarch.play.command import in_command, priced
from rules.games.trierarch.play.fights import chances, clash_of, pairings, turn_to_face
from rules.games.trierarch.play.groups import pace, span
from rules.games.trierarch.play.obstacles import Waters
from rules.games.trierarch.play.procedures import Clash, both_factors
from rules.games.trierarch.play.zones import Zones
from rules.games.trierarch.ship import SeaTurn, SeaView, Unit
from rules.games.trierarch.verbs import ATTACK, HOLD, SEQUENCE
from rules.orders.language import MOVE
from rules.orders.order import Orders
from rules.sea.geometry import Point, Shape, stored, within
from rules.words import counted, listed, percent

_AS_IT_STANDS = "if nothing changes first"


def foresee(view: SeaView, orders: Orders) -> Outlook:
    sight, side, turn = Outlook(), view.side or "", rehearsal(view, orders)
    movement = Movement(turn, side, lambda _, deed: _tell_deed(sight, turn, deed))
    deeds = movement.play()
    for event in (each for each in turn.events if each.kind == "lapse"):
        words = event.text.removeprefix(f"{{{event.ship}}}'s ")
        sight.warn(event.ship or "", f"the {words.removesuffix('.')}")
    _tell_pips(sight, view, side, movement)
    arrived = arrivals(deeds)
    for unit, enemy in turn_to_face(turn, side, arrived):
        ours = unit if unit.side == side else enemy
        sight.expect(ours.code, f"{unit.code} turns to face {enemy.code}")
    _tell_combats(sight, turn, side, arrived)
    if _second(turn, side):
        tell_chances(sight, view, orders, deeds)
    warn_of_blows(sight, view, turn.table)
    if far := [u for u in turn.table.in_play(side) if not in_command(turn.table, view.book, u)]:
        extra = counted(view.book.command.far, "PIP")
        sight.notes.append(f"Out of command after this, at {extra} more a move: {span(far)}.")
    sight.zones += _zones(view, turn, side)
    return sight


def _second(turn: SeaTurn, side: Side) -> bool:
    """Whether the enemy moves before these orders are carried out."""
    return side != turn.table.acting[0]


def _tell_pips(sight: Outlook, view: SeaView, side: Side, movement: Movement) -> None:
    rolled, left = view.table.pips.get(side, 0), movement.pips
    sight.notes.append(f"PIPs: {rolled} rolled, {rolled - left} spent, {left} left.")
    if unpaid := [unit for deed in movement.deeds if deed.unpaid for unit in deed.group]:
        sight.notes.append(f"Unpaid: {span(unpaid)}. Orders are paid for as written, top first.")
    if running := [unit for deed in movement.deeds if not deed.order for unit in deed.group]:
        sight.notes.append(f"Running on, with no PIP spent to stop them: {span(running)}.")
    if _second(movement.turn, side):
        sight.notes.append(
            "The enemy moves first, and this shows it standing still. "
            "An attack adapts to its move; a plotted move does not."
        )


def _tell_deed(sight: Outlook, turn: SeaTurn, deed: Deed) -> None:
    first, order, course = deed.group[0], deed.order, deed.course
    who = "it" if len(deed.group) == 1 else f"the group {span(deed.group)}"
    if deed.unpaid:
        for unit in deed.group:
            sight.warn(unit.code, f"unpaid: this needs {priced(deed.price)}")
        return
    text = f"{who} {doings(deed, lambda unit: unit.code)}"
    stopped = bool(course.move.met) and not (course.leaves or _closes_up(turn, deed))
    if not order:
        text = f"runs on: {text}"
        if course.move.legs:
            text += f"; {first.code} {_ends(first)}"
    elif order.verb is not HOLD or deed.price:
        text += f": {priced(deed.price)}" if deed.price or course.move.legs else ""
    else:
        return
    if deed.contacts and _second(turn, first.side):
        text = f"{_AS_IT_STANDS}, {text}"
    (sight.warn if stopped or course.leaves else sight.expect)(first.code, text)
    if course.target and course.why_not:
        when = "as it stands" if _second(turn, first.side) else "this turn"
        text = f"no contact with {course.target.code} {when}: {course.why_not}"
        (sight.expect if course.move.legs else sight.warn)(first.code, text)
    for unit in deed.group:
        if not order and unit is not first and course.move.legs:
            sight.expect(unit.code, f"runs on with {first.code}, and {_ends(unit)}")
        if unit.code in course.move.ends:
            leads = order if unit is first else None
            plan = Plan(
                code=unit.code,
                track=unit.wake,
                end=unit.pose,
                target=course.target.code if leads and course.target else None,
                goal=leads.clauses[0].point if leads else None,
                unordered=not order,
                warning=stopped,
            )
            sight.plans.append(plan)


def _closes_up(turn: SeaTurn, deed: Deed) -> bool:
    """Whether it only touches a friend as its move ends, as a follower means to."""
    move, met = deed.course.move, turn.table.ships.get(deed.course.move.met)
    if not (met and move.legs) or met.side != deed.group[0].side:
        return False
    if deed.order:
        return deed.order.file_place > 0 and deed.order.verb.leg
    return within(pace(turn.book, deed.group), move.legs[0].amount)


def _ends(unit: Unit) -> str:
    return "ends at {:.0f},{:.0f}".format(*unit.pose.point)


def _tell_combats(sight: Outlook, turn: SeaTurn, side: Side, arrived: list[str]) -> None:
    table, book = turn.table, turn.book
    pairs = pairings(table, book, side, turn.orders, arrived)
    for unit, enemy in pairs:
        clash = clash_of(table, book, unit, enemy, arrived)
        terms = _terms(turn, clash, unit, enemy)
        sight.expect(unit.code, f"{_AS_IT_STANDS}, {terms}" if _second(turn, side) else terms)
        if clash.attacker_flanked or clash.attacker_blocked:
            sight.warn(unit.code, "it cannot recoil, so any defeat destroys it")
        at = stored(unit.pose.ahead(HALF).point)
        sight.marks.append(Mark(kind="ram" if clash.ram else "melee", at=at))
    if len(pairs) > 1:
        sequence = listed([unit.code for unit, _ in pairs], "then")
        sight.notes.append(f"Combats: {sequence}. Each result can change the next one's overlaps.")
    fighting = {unit.code for unit, _ in pairs}
    for unit in table.in_play(side):
        if turn.orders.get(unit.code, SEQUENCE) and unit.code not in fighting:
            sight.warn(unit.code, "as things stand, it has no combat of its own to fight")
        order = turn.orders.get(unit.code, MOVE)
        if unit.code in fighting or unit.wake or (order and order.verb is not ATTACK):
            continue
        if enemies := table.engaged(unit):
            sight.expect(unit.code, f"holds {span(enemies)} in flank or rear")
        elif order and table.backs_a_fight(unit):
            sight.expect(unit.code, "stays as the second rank of a fight")


def _terms(turn: SeaTurn, clash: Clash, unit: Unit, enemy: Unit) -> str:
    def side(who: Unit, factors: dict[str, int]) -> str:
        grade = f", quality {who.quality:+}" if who.quality else ""
        return f"{sum(factors.values()):+} ({in_words(factors)}{grade})".replace("-", "−")

    odds, (ours, theirs) = chances(clash, turn.book), both_factors(turn.book, clash)
    results = {
        "destroys it": odds.of(lambda v: v.defender == "destroyed"),
        "drives it back": odds.of(lambda v: v.defender == "recoils"),
        "ties": odds.of(lambda v: v.attacker == v.defender),
        "recoils": odds.of(lambda v: v.attacker == "recoils"),
        "is destroyed": odds.of(lambda v: v.attacker == "destroyed"),
    }
    told = ", ".join(f"{words} {percent(chance)}" for words, chance in results.items() if chance)
    verb = "rams" if clash.ram else "fights"
    return f"{verb} {enemy.code} at {side(unit, ours)} to {side(enemy, theirs)}: {told}"


def _zones(view: SeaView, turn: SeaTurn, side: Side) -> list[Zone]:
    """The flagship's reach, and the enemy's zones of control."""
    table, book, zones = view.table, view.book, []
    if flagship := turn.table.flagship(side):
        reach = shapely.clip_by_rect(
            flagship.shape.buffer(book.command.reach), 0, 0, table.chart.width, table.chart.height
        )
        zones.append(Zone(outline=_outline(reach), side=side))
    waters = Waters(table.chart, {unit.code: unit.pose for unit in table.in_play()})
    enemies = {unit.code: unit.pose for unit in table.in_play() if unit.side != side}
    held = Zones(enemies, waters, book.moving.zone)
    for code in enemies:
        if zone := held.of(code):
            zones.append(
                Zone(outline=_outline(zone.shape), side=table.ships[code].side, strength=0.4)
            )
    return zones


def _outline(shape: Shape) -> tuple[Point, ...]:
    return tuple(stored((x, y)) for x, y in shapely.get_coordinates(shape)[:-1])
