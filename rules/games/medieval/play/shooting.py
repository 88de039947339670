"""The shoot phase: bows, artillery, dropped rocks and Greek fire."""

from rules.battle.display.scene import Mark
from rules.battle.play.line_of_fire import no_shot
from rules.events import Weight
from rules.games.medieval.play.effects import Effects
from rules.games.medieval.play.procedures import fire, hull, missiles
from rules.games.medieval.play.targets import Aim, Gunner, facing_sector, touched_sector
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalTurn
from rules.games.medieval.verbs import ROCKS
from rules.orders.language import HOLD_FIRE, SHOOT
from rules.sea.geometry import within

_MISSILES = {
    ("bows", False): "arrows",
    ("bows", True): "firebrands",
    ("artillery", False): "her artillery",
    ("artillery", True): "burning shot",
}


def shoot(turn: MedievalTurn) -> None:
    barrage = _Barrage(turn)
    for ship in turn.table.in_play():
        gunner = Gunner(turn.table, turn.book, ship, turn.orders)
        aims = gunner.aims()
        _lapse_shooting(turn, ship, aims)
        for aim in aims:
            barrage.volley(ship, aim)
        if target := gunner.under_rocks():
            barrage.drop_rocks(ship, target)
        elif order := turn.orders.get(ship.code, ROCKS):
            why = "no such ship lies below her" if ship.drops_rocks else f"she {ship.unfit}"
            turn.lapse(order, "5.4", why)
        for target in gunner.under_siphon():
            barrage.siphon(ship, target)
    barrage.effects.apply()


def _lapse_shooting(turn: MedievalTurn, ship: Vessel, aims: list[Aim]) -> None:
    order, book = turn.orders.get(ship.code, SHOOT), turn.book
    if not order or order.verb is HOLD_FIRE:
        return
    if any(order.target in (None, aim.target.code) for aim in aims):
        return
    why = no_shot(turn.table, ship, order.target, book.bows.range)
    if ship.unfit:
        why = f"she {ship.unfit}"
    elif ship.has_artillery and order.target and not turn.table.ships[order.target].fate:
        distance = ship.range_to(turn.table.ships[order.target])
        if within(distance, book.artillery.range) and not within(distance, book.bows.range):
            why = "it is too far for bows, and her artillery has no clear shot ahead"
    turn.lapse(order, "5.3", why)


class _Barrage:
    """All that is shot in a turn. None of it takes effect until everyone has shot."""

    def __init__(self, turn: MedievalTurn) -> None:
        self.turn, self.effects = turn, Effects(turn)

    def volley(self, ship: Vessel, aim: Aim) -> None:
        turn, (target, volley) = self.turn, aim
        bows = volley.weapon == "bows"
        dice = turn.dice.about(f"{ship.code} shoots {volley.weapon} at {target.code}")
        shot = missiles.shoot(volley, turn.book, dice)
        harm = self.effects.shot(target, None if bows else facing_sector(ship, target), shot)
        result, weight = "A miss.", Weight.DETAIL
        if harm:
            result, weight = harm.tell(), Weight.HARM
        elif shot.hit:
            result, weight = f"She loses {shot.casualties} crew.", Weight.MINOR
        if shot.alight:
            result, weight = f"{result} She catches fire.", Weight.LOSS
        elif shot.hit and volley.fire:
            result += " The flames are doused."
        what, needs = _MISSILES[volley.weapon, volley.fire], missiles.needs(volley, turn.book)
        mark = Mark(
            kind="fire-shot" if volley.fire else "shot" if bows else "stone",
            at=ship.pose.point,
            to=target.pose.point,
            told=shot.hit,
        )
        turn.tell(
            "shot",
            "5.1" if bows else "5.2",
            f"{{ship}} shoots {what} at {{target}}, needing {needs}: {{dice}}. {result}",
            ship,
            target,
            weight=weight,
            dice=dice,
            outcome=shot,
            mark=mark,
        )

    def drop_rocks(self, ship: Vessel, target: Vessel) -> None:
        turn, sector = self.turn, touched_sector(ship, target)
        dice = turn.dice.about(f"{ship.code} drops rocks on {target.code}")
        hit = hull.rocks(hull.Drop(bardi=target.has_bardi_on(sector)), turn.book, dice)
        harm = self.effects.hit(target, sector, hit)
        text = f"{{ship}} drops rocks on {{target}}: {{dice}}. {harm.tell()}"
        mark = Mark(kind="stone", at=ship.pose.point, to=target.pose.point, told=hit.damage > 0)
        weight = Weight.HARM if hit.damage else Weight.MINOR
        turn.tell(
            "rocks", "5.4", text, ship, target, weight=weight, dice=dice, outcome=hit, mark=mark
        )

    def siphon(self, ship: Vessel, target: Vessel) -> None:
        turn = self.turn
        flames = fire.ignite(fire.Fuel(greek_fire=True), turn.book, turn.dice)
        self.effects.ignite(target, siphon=ship)
        text = "{ship} turns her Greek fire on {target}."
        mark = Mark(kind="fire-shot", at=ship.pose.point, to=target.pose.point)
        turn.tell(
            "siphon", "6.5", text, ship, target, weight=Weight.LOSS, outcome=flames, mark=mark
        )
