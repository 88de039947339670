"""The shoot phase, and the fires that it starts."""

from rules.ancient import procedures
from rules.ancient.galley import AncientTurn, Blaze, Galley, Sea
from rules.ancient.procedures import Shot
from rules.ancient.verbs import ALWAYS_FIRE_ARROWS, FIRE_ARROWS
from rules.battle.scene import Mark
from rules.battle.turn import FATES, named
from rules.events import Weight
from rules.orders.language import ALWAYS_HOLD_FIRE, HOLD_FIRE, MOVE, SHOOT, STANDING_SHOOT
from rules.orders.order import Order, Orders
from rules.sea.geometry import shortest_lines, within
from rules.sea.terrain import land


def shoot(turn: AncientTurn) -> None:
    shots: list[tuple[Galley, Shot]] = []
    for ship in turn.table.in_play():
        shoots, fire = loosing(ship, turn.orders)
        if not shoots:
            continue
        reach = turn.book.missiles.range
        target = best_target(turn.table, ship, turn.orders, reach, fire)
        order = turn.orders.get(ship.code, SHOOT)
        if order and (not target or order.target not in (None, target.code)):
            turn.lapse(order, "5.2", _why_not(turn.table, ship, order, reach))
        if target:
            fallen = sum(shot.casualties for other, shot in shots if other is target)
            shots.append((target, _volley(turn, ship, target, fire, target.crew - fallen)))
    for target, shot in shots:
        target.lose_crew(shot.casualties)
        if shot.alight and not target.fire:
            target.fire = Blaze(caught=turn.table.turn)


def loosing(ship: Galley, orders: Orders) -> tuple[bool, bool]:
    """Whether a ship shoots, and whether with fire."""
    verb = orders.verb(ship.code, SHOOT, STANDING_SHOOT)
    shoots = ship.crew > 0 and verb not in (HOLD_FIRE, ALWAYS_HOLD_FIRE)
    return shoots, verb in (FIRE_ARROWS, ALWAYS_FIRE_ARROWS)


def best_target(
    table: Sea, ship: Galley, orders: Orders, reach: float, fire: bool
) -> Galley | None:
    """The named target if she can be shot at; else the ship being fought; else the nearest."""
    wanted, fought = orders.target(ship.code, SHOOT), orders.target(ship.code, MOVE)
    in_sight = [
        other
        for _, other in table.near(ship, reach)
        if other.in_play and other.side != ship.side and clear_shot(table, ship, other, reach)
    ]
    for other in in_sight:
        if other.code == wanted:
            return other
    # Nobody unasked sets fire to a ship that a friend is tied to.
    worthwhile = [
        other
        for other in in_sight
        if (not other.fire and not table.grappled_to(other) if fire else other.crew)
    ]
    return min(worthwhile, key=lambda other: other.code != fought, default=None)


def clear_shot(table: Sea, ship: Galley, target: Galley, reach: float) -> bool:
    friends = (o for _, o in table.near(ship, reach) if o.side == ship.side and o.in_play)
    screens = [land(table.chart), *(friend.shape for friend in friends)]
    lines = shortest_lines(ship.shape, target.shape)
    return any(not any(line.intersects(screen) for screen in screens) for line in lines)


def _why_not(table: Sea, ship: Galley, order: Order, reach: float) -> str:
    if not order.target:
        return "she has no target"
    target = table.ships[order.target]
    if target.fate:
        return f"{named(target)} {FATES[target.fate]}"
    if not within(ship.range_to(target), reach):
        return f"{named(target)} is out of range"
    return "land or a friend is in the way"


def _volley(turn: AncientTurn, ship: Galley, target: Galley, fire: bool, standing: int) -> Shot:
    dice = turn.dice.about(f"{ship.code} shoots {target.code}")
    volley = procedures.Volley(crew=ship.crew, range=ship.range_to(target), fire=fire)
    shot = procedures.missiles(volley, turn.book, dice)
    result, weight = "A miss.", Weight.DETAIL
    if shot.alight:
        result, weight = "She is on fire.", Weight.HARM
    elif shot.hit and fire:
        result, weight = "She does not catch.", Weight.MINOR
    elif shot.hit:
        lost = min(shot.casualties, standing)
        result = f"She loses {lost} crew." if lost > 0 else "Nobody is left on her deck."
        weight = Weight.MINOR
    kind = "fire-shot" if fire else "shot"
    turn.tell(
        "shot",
        "5.3" if fire else "5.1",
        f"{{ship}} shoots {'fire arrows ' * fire}at {{target}}: {{dice}}. {result}",
        ship,
        target,
        weight=weight,
        dice=dice,
        outcome=shot,
        mark=Mark.model_validate(
            {"kind": kind, "at": ship.pose.point, "to": target.pose.point, "told": shot.hit}
        ),
    )
    return shot


def fight_fires(turn: AncientTurn) -> None:
    for ship in turn.table.on_table():
        if not ship.fire or ship.fire.caught == turn.table.turn:
            continue
        dice = turn.dice.about(f"{ship.code} burns")
        burning = procedures.Burning(failures=ship.fire.failures)
        fight = procedures.fight_fire(burning, turn.book, dice)
        lost = ship.lose_crew(fight.casualties)
        ship.fire.failures += 1
        text, weight = (
            "{ship} burns on: {dice}." + f" She loses {lost} crew." * bool(lost),
            Weight.HARM,
        )
        if fight.fire == "out":
            text, weight = "{ship} puts out her fire: {dice}.", Weight.MINOR
            ship.fire = None
        elif fight.fire == "sinks":
            text, weight = "{ship} burns to the waterline: {dice}. She is sinking.", Weight.LOSS
            turn.table.lose(ship, "sunk")
        turn.tell("fire", "5.4", text, ship, weight=weight, dice=dice, outcome=fight)
