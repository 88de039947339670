"""Preview a side's orders: each ship's track, her chances, and warnings."""

import math
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import Any

from rules.battle.captains.forecast import (
    OUT_OF_REACH,
    Forecast,
    reach_of_enemy,
    tell_attack,
    warn_of_idle,
)
from rules.battle.captains.seamanship import Strike
from rules.battle.display.outlook import Outlook, Rehearsal, if_steady
from rules.battle.display.scene import Zone
from rules.battle.play.courses import Course
from rules.dice.odds import Odds
from rules.games.medieval import verbs
from rules.games.medieval.book import Sector
from rules.games.medieval.captains.seamanship import VesselSeamanship
from rules.games.medieval.captains.steering import set_courses
from rules.games.medieval.display import odds as chances
from rules.games.medieval.display.attacks import BURN, Attacks
from rules.games.medieval.display.ship_display import doom
from rules.games.medieval.play.collisions import Blow, blows, ram_inputs, sail
from rules.games.medieval.play.crews import can_cross, can_rescue
from rules.games.medieval.play.fire import FUELS
from rules.games.medieval.play.grappling import throw_inputs, throws_at, to_cut
from rules.games.medieval.play.hazards import charted, charted_hazards
from rules.games.medieval.play.lashing import side_by_side
from rules.games.medieval.play.melee import assault, assaults
from rules.games.medieval.play.plotting import Charge
from rules.games.medieval.play.procedures import hull
from rules.games.medieval.play.sinking import bearers
from rules.games.medieval.play.speed import inches
from rules.games.medieval.play.targets import Gunner, touched_sector
from rules.games.medieval.play.towing import cannot_tow, settle_prizes, tows
from rules.games.medieval.play.weather import drifts
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalView, Sea
from rules.orders.close_action import BOARD, CREW, RAM
from rules.orders.language import HOLD, MOVE, SHOOT
from rules.orders.order import Orders
from rules.sea.contact import Contact, Touch, shore_name
from rules.sea.geometry import Pose
from rules.sea.legs import run
from rules.sea.wind import compass_point
from rules.words import number, percent

# The preview quotes the risk of self-ignition over this many turns as well as for the next.
_LONG_RUN = 4
# A ram that she is not after is told of only if it is this likely.
_WORTH_TELLING = 0.4
# A smaller chance than this is not worth a word.
_LONG_SHOT = 0.05


def foresee(view: MedievalView, orders: Orders) -> Outlook:
    table = view.table.copied()
    seamanship = VesselSeamanship.at(table, view.book)
    settle_prizes(table, view.book, orders)
    for ship in table.in_play(view.side):
        if orders.get(ship.code, verbs.STORES):
            ship.give_up(*FUELS)
    rehearsal = _Rehearsal(replace(view, table=table), orders, seamanship)
    rehearsal.sight.notes.append(f"The wind blows to the {compass_point(table.wind)}.")
    rehearsal.meet()
    rehearsal.aim_rocks()
    warn_of_idle(rehearsal.sight, rehearsal.chosen)
    for ship in table.in_play(view.side):
        rehearsal.plan(ship)
        rehearsal.strike(ship)
        rehearsal.move(ship)
        rehearsal.burn(ship)
        if (moved := rehearsal.after.ships[ship.code]).in_play:
            rehearsal.shoot(moved)
    rehearsal.use_siphons()
    for moved in rehearsal.after.in_play(view.side):
        rehearsal.tie(moved)
        rehearsal.pass_crew(moved)
    rehearsal.fight()
    rehearsal.forecast.warn(rehearsal.sight)
    # A fault can be found both with the enemy present and without.
    warnings = rehearsal.sight.warnings
    warnings |= {code: list(dict.fromkeys(texts)) for code, texts in warnings.items()}
    return rehearsal.sight


def reach(view: MedievalView) -> tuple[Zone, ...]:
    return reach_of_enemy(VesselSeamanship.at(view.table, view.book), view.side)


class _Rehearsal(Rehearsal[Sea]):
    def __init__(self, view: MedievalView, orders: Orders, seamanship: VesselSeamanship) -> None:
        table, self.book = view.table, view.book
        # By rammer and target: what the blow does if the enemy keeps her course and speed.
        self.rams: dict[tuple[str, str], str] = {}
        # By ship and sector: the rams and rocks that she is expected to take.
        self.tolls: dict[str, dict[Sector, list[Odds[Any]]]] = {code: {} for code in table.ships}
        self.soundings: set[tuple[str, int]] = set()
        # By ship: where her rocks fall, and what they do.
        self.rocks: dict[str, str] = {}
        # Many ships ask for the same few odds.
        self.shot = cache(partial(chances.shot, self.book))
        self.casualties = cache(partial(chances.casualties, self.book))
        self.grapples = cache(partial(chances.grapples, self.book))
        self.ram = cache(partial(hull.ram.odds, book=self.book))
        move = partial(sail, table, hazards=charted_hazards(table.chart), crosses=self._sound)
        self.free = seamanship.free
        ours, self.chosen = set_courses(
            view, orders, seamanship, seamanship.spreads.facing(view.side)
        )
        courses = drifts(table, view.book) | seamanship.flights | ours
        self.forecast = Forecast(seamanship, view.side, courses, seamanship.second_guess(view.side))
        self.attacks = Attacks(seamanship, self.forecast, orders)
        super().__init__(table, view.side, orders, courses, move)

    def _sound(self, code: str, index: int, _: Pose) -> bool:
        self.soundings.add((code, index))
        return True

    def _warn(self, ship: Vessel, text: str, fouls: bool = False) -> None:
        if ship.side == self.side and ship.in_play:
            self.sight.warn(ship.code, text)
            self.fouled |= {ship.code} if fouls else set()

    def meet(self) -> None:
        ships = self.table.ships
        for contact in self.met.contacts:
            ship = ships[contact.one.code]
            if isinstance(contact.other, str) and not self.met.passages[ship.code].left:
                self._warn(ship, f"will be stopped by {shore_name(contact.other)}", fouls=True)
        # Friends may also foul each other if the enemy is not where he is expected to be.
        for contact in (*self.met.contacts, *filter(self._before_impact, self.alone.contacts)):
            if contact.each_way():
                kind, pairs = blows(self.table, self.courses, contact)
                for striker, struck in pairs:
                    self._blow(kind, contact, striker, struck)
        for code, index in sorted(self.soundings):
            text = "will strike the rocks: a die of damage, and she may be stopped"
            if charted(self.table.chart)[index].kind == "shoal":
                text = f"crosses a sandbar (aground {chances.grounds(self.book, ships[code])})"
            self._warn(ships[code], text, fouls=True)

    @cached_property
    def _meet_anyway(self) -> list[set[str]]:
        """The friends that meet with no help from the enemy."""
        contacts = filter(self._before_impact, self.alone.contacts)
        return [{one.code, two.code} for each in contacts for one, two in each.each_way()]

    def _before_impact(self, contact: Contact) -> bool:
        return all(contact.time <= self.courses[code].impact for code in contact.stopped)

    def _blow(self, kind: Blow, contact: Contact, striker: Touch, struck: Touch) -> None:
        book, ship, other = self.book, self.table.ships[striker.code], self.table.ships[struck.code]
        if kind == "ram":
            inputs = ram_inputs(book, self.courses[ship.code], other, contact, striker, struck)
            sector = other.sector_at(contact.at, struck.pose)
            self.rams[ship.code, other.code] = chances.harm(book, self.ram(inputs), other, sector)
            self.tolls[other.code].setdefault(sector, []).append(self.ram(inputs))
        elif kind == "presses" and striker.motion != "drifting":
            if self.orders.target(ship.code, MOVE) != other.code or other.side == ship.side:
                self._warn(ship, f"is hard against {other.code}, who is in her way", fouls=True)
        elif kind == "collision":
            for one, two in ((ship, other), (other, ship)):
                may_turn = two.side != one.side and not two.unfit and not two.fate
                text = f"will collide with {two.code}"
                if may_turn:
                    text = f"collides with {two.code} {if_steady(two)}"
                elif two.side == one.side and {one.code, two.code} not in self._meet_anyway:
                    text = f"may collide with {two.code} if the enemy stops either of them"
                self._warn(one, f"{text}, damaging both", fouls=True)
        if kind in ("ram", "collision") and ship.burning != other.burning:
            burning, sound = (ship, other) if ship.burning else (other, ship)
            risk = f"(spreads {chances.spreads(book)})"
            self._warn(burning, f"her fire will drift down on {sound.code} {risk}")
            self._warn(sound, f"is in the path of the fire in {burning.code} {risk}")

    def aim_rocks(self) -> None:
        book = self.book
        for ship in self.after.in_play(self.side):
            if target := Gunner(self.after, book, ship, self.orders).under_rocks():
                sector = touched_sector(ship, target)
                odds = hull.rocks.odds(hull.Drop(bardi=target.has_bardi_on(sector)), book)
                self.rocks[ship.code] = chances.damage(book, odds, target, sector)
                self.tolls[target.code].setdefault(sector, []).append(odds)

    def move(self, ship: Vessel) -> None:
        table, book, code = self.table, self.book, ship.code
        order, course = self.orders.get(code, MOVE), self.courses.get(code)
        idle = not order or order.verb is HOLD
        target = table.ships.get(order.target or "") if order else None
        # The planner says why an attacker waits.
        there = target and (target.side != ship.side or table.touches(ship, target))
        if self.met.passages[code].left and not ship.doomed:
            self._warn(ship, "leaves the battle this turn, and counts as half lost")
        if course and course.party and not course.adrift:
            self.sight.expect(code, f"moves with the tow, {inches(book.helm.towing)} at most")
        elif held := table.held(ship):
            if order and not idle and not (target and table.touches(ship, target)):
                why = cannot_tow(table, book, ship)
                hint = "" if why else ", unless all that hold the ship are told to tow"
                hint = f": {why}" if why and tows(ship, self.orders) else hint
                if not hint and table.lashed_to(ship) and not self.orders.get(code, verbs.LASHINGS):
                    hint = ": order “unlash” to free her"
                self._warn(ship, f"she {held}, and cannot move this turn{hint}")
        elif course and course.adrift:
            why = ship.adrift(book) or "is off the wind"
            self.sight.expect(code, f"she {why}, and drifts {inches(book.wind.drift)}")
        elif ship.fleeing:
            self._warn(ship, "she is fleeing, and makes for the edge of the table")
        elif isinstance(course, Charge):
            left = book.helm.attacks - len(ship.attacks) - 1
            self.sight.expect(code, f"uses attack speed ({left} more left)")
        elif idle and course:
            self.sight.expect(code, f"was at full speed, so runs on {inches(run(course.legs))}")
        elif order and order.verb.lasts and course and not course.legs and not there:
            self._warn(ship, "will not move: the wind or other ships leave her no way nearer")

    def strike(self, ship: Vessel) -> None:
        """Her chances of ramming, of grappling, and of bringing Greek fire to bear."""
        choice = self.chosen.get(ship.code)
        target = choice.intent.target if choice and choice.intent.hostile else None
        meant = Strike(choice.intent.verb.name, target.code) if choice and target else None
        course = self.courses.get(ship.code, Course([]))
        found, moves = self.attacks.of(ship), course.legs and not course.adrift
        if meant and meant.how == BOARD.name and Strike(BURN, meant.target) in found:
            # What she touches burns, so there is nothing left to board.
            meant = Strike(BURN, meant.target)
        plots, told = choice and choice.intent.verb.leg, False
        for strike in sorted(found, key=lambda each: (each != meant, -found[each].chance)):
            prospect, enemy = found[strike], self.table.ships[strike.target]
            if self._falls_short(ship, strike):
                continue
            if strike.how == RAM.name and (
                strike == meant or plots or prospect.chance >= _WORTH_TELLING
            ):
                effect = self.rams.get((ship.code, enemy.code), "")
            elif strike.how == BURN and strike == meant:
                effect = "Greek fire needs only a touch"
            elif (
                strike.how == BOARD.name
                and throws_at(self.table, self.book, ship, self.orders, enemy)
                and (strike == meant or not told)
            ):
                hooks = self.grapples(throw_inputs(self.table, ship, enemy))
                effect = f"grapnels hold {hooks}; {self._exchange(ship, enemy)}"
                # Nobody grapples a ship that has just been holed.
                if (holed := self._holed(enemy)) > _LONG_SHOT:
                    prospect = prospect._replace(chance=prospect.chance * (1 - holed))
                    effect = f"she is holed first {percent(holed)}; {effect}"
                if (lost := self.attacks.forestalled(ship, strike)) > _LONG_SHOT:
                    prospect = prospect._replace(chance=prospect.chance * (1 - lost))
                    effect = f"fire or a ram prevents it {percent(lost)}; {effect}"
            else:
                continue
            waits = not moves and enemy.code in self.free and not self.table.touches(ship, enemy)
            if not waits or strike.how == BURN:
                tell_attack(self.sight, ship.code, prospect, effect)
            else:
                self.sight.expect(ship.code, f"grapples {enemy.code} if she comes near ({effect})")
            told = True
        if choice and target and not (told or choice.idle):
            if not self.table.touches(ship, target):
                self.sight.expect(ship.code, OUT_OF_REACH)
            elif not self.after.touches(self.after.ships[ship.code], target):
                self.sight.expect(ship.code, "draws off for another run")

    def _falls_short(self, ship: Vessel, strike: Strike) -> bool:
        """Chances come from estimates. Against a ship that cannot dodge, the rehearsal is exact,
        unless another enemy, who may do otherwise, got in the way."""
        meetings = (pair for contact in self.met.contacts for pair in contact.each_way())
        met = {other.code for one, other in meetings if one.code == ship.code}
        if any(self.table.ships[c].side != ship.side for c in {strike.target, *met} & self.free):
            return False
        if strike.how == RAM.name:
            return (ship.code, strike.target) not in self.rams
        ships, reach = self.after.ships, 0 if strike.how == BURN else self.book.grapple.reach
        return not ships[ship.code].is_within(ships[strike.target], reach)

    def _holed(self, enemy: Vessel) -> float:
        sound, tolls = self.book.damage.sector, self.tolls[enemy.code].items()
        return 1 - math.prod(chances.floats(hits, sound - enemy.damage(at)) for at, hits in tolls)

    def _exchange(self, ship: Vessel, enemy: Vessel) -> str:
        kills, loses = (
            self.casualties(assault(self.table, self.book, *pair))
            for pair in ((ship, enemy), (enemy, ship))
        )
        return f"one on one, she kills {kills} a turn and loses {loses}"

    def burn(self, ship: Vessel) -> None:
        book = self.book
        if ship.doomed:
            fate = doom(self.table, book, ship)
            self._warn(ship, fate[0].lower() + fate[1:])
        elif ship.may_self_ignite:
            now, later = (chances.self_ignites(book, turns) for turns in (1, _LONG_RUN))
            self._warn(
                ship,
                f"her combustibles may set her alight ({now} a turn, {later} in {_LONG_RUN}), "
                "unless you order “dump”",
            )
        for other in self.table.tied_to(ship):
            if other.doomed and not ship.doomed and ship not in bearers(self.table, book, other):
                self._warn(ship, f"{other.code} will drag her down unless the lines are cut")

    def shoot(self, ship: Vessel) -> None:
        book, gunner = self.book, Gunner(self.after, self.book, ship, self.orders)
        aims, named = gunner.aims(), self.orders.target(ship.code, SHOOT)
        if named and all(aim.target.code != named for aim in aims):
            self._warn(ship, f"unlikely to have a clear shot at {named}")
        for mark, volley in aims:
            shot = f"her {volley.weapon} at {mark.code} ({self.shot(chances.banded(book, volley))})"
            self.sight.expect(ship.code, f"may shoot {shot}")
        if ship.code in self.rocks:
            self.sight.expect(ship.code, f"may drop rocks on {self.rocks[ship.code]}")
        elif self.orders.get(ship.code, verbs.ROCKS):
            self._warn(ship, "unlikely to be touching a ship that she can drop rocks on")

    def use_siphons(self) -> None:
        """The enemy is expected to use his. What is set alight does not grapple or attack."""
        after, risk = self.after, f"(spreads {chances.spreads(self.book)})"
        burnt = [
            (ship, target)
            for ship in after.in_play()
            for target in Gunner(after, self.book, ship, self.orders).under_siphon()
        ]
        for ship, target in burnt:
            target.burns_out = after.limit
            self._warn(target, f"may be touching {ship.code}, whose Greek fire cannot miss")
            told = [each[:2] for each in self.sight.prospects.get(ship.code, ())]
            if ship.side == self.side and (BURN, target.code) not in told:
                self.sight.expect(
                    ship.code, f"sets {target.code} alight with Greek fire if they touch"
                )
            for other in after.touching(target):
                if other is not ship and not other.burning:
                    self._warn(other, f"may be touching {target.code} as she catches fire {risk}")

    def tie(self, ship: Vessel) -> None:
        after, book, orders = self.after, self.book, self.orders
        if ship.crew and to_cut(after, book, ship, orders):
            self.sight.expect(ship.code, f"tries to cut loose ({chances.cuts(book)})")
        for prize in after.grappled_to(ship):
            if prize.fate and tows(ship, orders) and after.lashed_to(prize):
                odds = chances.cuts(book, lashings=True)
                self.sight.expect(ship.code, f"tries to cut {prize.code} out of her line ({odds})")
        order = orders.get(ship.code, verbs.LASHINGS)
        if order and order.verb is verbs.LASH:
            still = [
                each
                for each in after.in_play(ship.side)
                if not (course := self.courses.get(each.code)) or course.adrift or not course.legs
            ]
            friends = (f for f in still if f is not ship and order.target in (None, f.code))
            if ship not in still or not any(side_by_side(ship, f, book) for f in friends):
                reach = number(book.grapple.reach)
                self._warn(ship, f"cannot lash: both must lie still, abreast and within {reach}")

    def pass_crew(self, ship: Vessel) -> None:
        after, order = self.after, self.orders.get(ship.code, MOVE)
        friend = self.orders.target(ship.code, CREW)
        if friend and not can_cross(after, ship, after.ships[friend]):
            self._warn(ship, f"will not be touching {friend}, so no crew can cross")
        if order and order.verb is verbs.RESCUE and order.target:
            reaches = can_rescue(after, self.book, ship, after.ships[order.target])
            self.sight.expect(
                ship.code, f"{'reaches' if reaches else 'cannot reach'} her this turn"
            )

    def fight(self) -> None:
        for ships, defender, inputs in assaults(self.after, self.book, self.orders):
            losses = self.casualties(inputs)
            if defender.side == self.side:
                self.sight.expect(defender.code, f"may lose about {losses} crew to {ships[0].code}")
                continue
            now = self.table.ships[ships[0].code]
            sure = self.table.held(defender) and self.table.touches(now, defender)
            fights, helps = ("fights", "helps") if sure else ("may fight", "may help")
            self.sight.expect(ships[0].code, f"{fights} {defender.code}, killing about {losses}")
            for ship in ships[1:]:
                self.sight.expect(ship.code, f"{helps} {ships[0].code} fight {defender.code}")
