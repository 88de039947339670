"""Steer each ship under `follow` to her place, once her leader's move is known."""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING

from rules.battle.display.scene import Plan as Foreseen
from rules.battle.plans.handling import Body, Plot
from rules.battle.plans.helm import FAR, Helm
from rules.battle.plans.stations import (
    BEFORE_HER,
    NEAREST,
    Follower,
    backing,
    backing_off,
    behind_head,
    coming_to_rest,
    from_astern,
    in_screen,
    in_step,
    in_wake,
    is_across,
    is_ahead,
    is_crossed,
    is_in_line,
    is_in_track,
    keeping_up,
    leads,
    middle,
    near_enough,
    on_station,
    round_her,
    side_of,
)
from rules.battle.plans.steering import (
    BOW_ON,
    ON_STATION,
    is_water,
)
from rules.battle.state import Ship
from rules.orders.language import MOVE
from rules.orders.order import ABEAM, AS_A_SCREEN, IN_THE_VAN
from rules.orders.plans import FOLLOW
from rules.sea.geometry import Point, Pose, bearing, relative, toward, turn_between
from rules.sea.route import route

if TYPE_CHECKING:
    pass

# By leader and station, the nearest to her first.
_Ranks = dict[tuple[str, str], list[Follower]]


class Following(Helm):
    def _fall_in(self, followers: list[Body]) -> None:
        """Each makes for her place by the move that her leader is expected to make."""
        if not followers:
            return
        ranks = self._ranks(followers)
        van = [body for body in followers if self._leads_the_way(body)]
        foreseen = self._foresee(van, ranks)
        if barring := [b for b in followers if b not in van and self._bars_the_way(b, foreseen)]:
            van += barring
            foreseen = self._foresee(barring, ranks)
        tracks = {code: [*each.track, each.end.point] for code, each in foreseen.items()}
        ends = {code: each.end for code, each in foreseen.items()}
        free = tracks.keys() - {ship.code for body in followers for ship in body}
        taken: list[Pose] = []
        for ship in (body[0] for body in followers):
            if (end := self.handling.expected(ship)) != ship.pose:
                self._plotted[ship.code] = Plot((), {ship.code: end})
        for body in sorted(followers, key=lambda b: (self._place(b), len(self._inside(b, ranks)))):
            ship, leader, inside = body[0], self._leader(body), self._inside(body, ranks)
            if leader.is_enemy_of(ship):
                end = self._enemy_end(body)
                onward = [] if end == leader.pose else [end.point]
            else:
                end, onward = ends.get(leader.code, leader.pose), tracks.get(leader.code, [])
            goal = Pose(*self._berth(body, ranks, end, onward), end.heading)
            moves = self._joining(body, foreseen, taken) if body not in van else []
            if self._follow_way(body, moves):
                bound = moves[0].ends
                taken += moves[-1].ends.values()
            else:
                bound = {ship.code: goal}
                self._take_up(body, end, goal, [tracks[c] for c in free if c != leader.code])
            for code, pose in bound.items():
                tracks[code], ends[code] = [pose.point], pose
                runs_on = all(each.verb.kind != MOVE for each in self._hers(body).orders)
                if pose != self.table.ships[code].pose:
                    foreseen[code] = Foreseen(code=code, track=(), end=pose, unordered=runs_on)
            place = self._place(body) + len(inside)
            self._sequence(body, -1 - len(inside) if body in van else place)

    def _foresee(self, van: list[Body], ranks: _Ranks) -> dict[str, Foreseen]:
        """By ship, the moves that are expected once these followers go first."""
        for body in van:
            self._clear_the_way(body)
            self._sequence(body, -1 - len(self._inside(body, ranks)))
        return {each.code: each for each in self.game.foresee(self.view, self.orders()).plans}

    def _bars_the_way(self, body: Body, foreseen: dict[str, Foreseen]) -> bool:
        """Her leader is ordered on, and would be stopped or turned aside by her."""
        leader = self._leader(body)
        verb = is_ahead(body, leader) and self.orders().verb(leader.code, MOVE)
        if not verb or verb.name in ("hold", "back"):
            return False
        hers = foreseen.get(leader.code)
        return is_in_track(
            body, leader, hers.track if hers else (), hers.end if hers else leader.pose
        )

    def _joining(self, body: Body, foreseen: dict[str, Foreseen], taken: list[Pose]) -> list[Plot]:
        if (
            self._follower(body).gap != 0
            or (station := self._hers(body).lead.station) in BEFORE_HER
        ):
            return []
        return self.handling.joining(body, self._leader(body), station, foreseen, taken)

    def _enemy_end(self, body: Body) -> Pose:
        """To keep a given gap she counts on an enemy going on, but leaves room for her to stop."""
        enemy, gap = self._leader(body), self._follower(body).gap
        if gap is None:
            return enemy.pose
        end = self.handling.expected(enemy)
        if self._hers(body).lead.station:
            return end
        spare = gap - NEAREST * body[0].hull.length
        return enemy.pose.ahead(max(0, min(relative(enemy.pose, end.point)[0], spare)))

    def _berth(self, body: Body, ranks: _Ranks, end: Pose, onward: list[Point]) -> Point:
        """If her station is on land, it is her leader's wake."""
        leader, station = self._leader(body), self._hers(body).lead.station
        inside, she = self._inside(body, ranks), self._follower(body)
        if she.gap == 0 and not (station == IN_THE_VAN and _is_steady(leader, end)):
            # To touch she must come in exactly. Until she can, she keeps the usual room.
            # In the van she needs that room only for her leader to turn in.
            *inside, she = (Follower(each.body, each.gap or None) for each in (*inside, she))
        points = [in_wake([she] if station else [*inside, she], leader, onward), leader.pose.point]
        moving = end.point != leader.pose.point
        if station == AS_A_SCREEN:
            points.insert(0, in_screen(leader, end, body, ranks[leader.code, station], inside))
        elif station and not (moving and is_across(body, leader, station)):
            points.insert(0, on_station(leader, end, station, [*inside, she]))
        elif moving and is_ahead(body, leader):
            # She lets her leader by, and crosses in her wake.
            points.insert(0, on_station(leader, end, side_of(leader, body[0]), [Follower(body)]))
        return next((p for p in points if is_water(self.table.chart, p)), points[-1])

    def _take_up(self, body: Body, end: Pose, goal: Pose, others: list[list[Point]]) -> None:
        """Gives her move toward her place by a leader that ends at `end`."""
        ship, leader, lead = body[0], self._leader(body), self._hers(body).lead
        here = middle(body) if lead.station else ship.pose.point
        steady = _is_steady(leader, end)
        there = math.dist(here, goal.point) <= ON_STATION * ship.hull.length
        with_her = abs(turn_between(ship.pose.heading, end.heading)) <= 90
        if self._plot_one(body, backing_off(self.handling, body, leader)):
            return
        if lead.gap is not None and steady:
            centre = goal if lead.station else goal.ahead(-behind_head(body))
            if end.point != leader.pose.point or (leader.is_enemy_of(ship) and leader.way > 0):
                # Too near astern, she lets her leader draw away.
                ahead, aside = relative(goal, here)
                in_file = not lead.station and abs(aside) <= ship.hull.length
                there |= in_file and ahead > 0 and not leads(body, leader)
                # Making for a point, she would slow down to stop there, and so lag behind.
                astern = in_file and not there and not leader.is_enemy_of(ship)
                if astern and with_her and self._can_plot(body, centre, others):
                    self._manoeuvre(body, in_step(self.handling, body, centre), goal, end)
                    return
            elif not there and self._plot_one(body, backing(self.handling, body, centre)):
                return
        if end.point == leader.pose.point and not leader.is_enemy_of(ship):
            self._settle(body, goal, others)
        elif lead.station and with_her and self._can_plot(body, goal, others):
            ahead = lead.station in BEFORE_HER and leads(body, leader)
            self._manoeuvre(
                body, keeping_up(self.handling, body, goal, leader, end, ahead), goal, end
            )
        elif there and (leader.is_enemy_of(ship) or not is_in_track(body, leader, (), end)):
            self._hold(body)
        else:
            self._make_for(body, goal.point)

    def _settle(self, body: Body, goal: Pose, others: list[list[Point]]) -> None:
        """By a leader who lies still she takes the same heading, to be ready to move off."""
        ship, leader = body[0], self._leader(body)
        here = middle(body) if self._hers(body).lead.station else ship.pose.point
        circle, near = self.handling.turning_circle(body), near_enough(self.handling, body)
        there = math.dist(here, goal.point) <= near
        if there and is_in_line(ship.pose, goal):
            self._hold(body)
        elif self._can_plot(body, goal, others) and (
            self._follow_way(body, self.handling.exactly_to(body, goal))
            or self._plot_one(body, coming_to_rest(self.handling, body, goal, leader))
        ):
            return
        elif there:
            if circle.radius or not self._turn_to(body, goal.heading, near):
                self._hold(body)
        elif not circle.goes_round:
            self._make_for(body, goal.point)
        elif mark := from_astern(body, goal, circle.radius):
            mark = mark if is_water(self.table.chart, mark) else goal.point
            self._make_for(body, round_her(body, leader, mark))
        elif not self._turn_to(body, bearing(here, goal.point)):
            self._make_for(body, goal.point)

    def _can_plot(self, body: Body, goal: Pose, others: list[list[Point]]) -> bool:
        """Making for a point, one who cannot turn on the spot would arrive askew. But a plotted
        move cannot give way, so it will do only near her place and in clear water."""
        radius, here = self.handling.turning_circle(body).radius, middle(body)
        near = math.dist(here, goal.point) < FAR + 4 * radius
        if not (radius and near) or is_crossed(body, goal.point, others):
            return False
        return not route(self.table.chart, here, goal.point)[1:]

    def _manoeuvre(self, body: Body, plots: list[Plot], goal: Pose, end: Pose) -> None:
        """The first of these moves that keeps clear of a leader who ends at `end`."""
        leader = self._leader(body)
        moving = {leader.code: Plot((), {leader.code: end})} if end != leader.pose else {}
        if not self._plot_one(body, plots, moving):
            self._make_for(body, round_her(body, leader, goal.point))

    def _ranks(self, followers: list[Body]) -> _Ranks:
        ranks: _Ranks = {}
        for body in sorted(followers, key=lambda b: math.dist(middle(b), self._leader(b).pose[:2])):
            lead, leader = self._hers(body).lead, self._leader(body)
            if lead.station == ABEAM:
                lead = self._change_lead(body, replace(lead, station=side_of(leader, body[0])))
            ranks.setdefault((leader.code, lead.station), []).append(self._follower(body))
        return ranks

    def _inside(self, body: Body, ranks: _Ranks) -> list[Follower]:
        """Those whose places are between her leader and her own."""
        lead, leader = self._hers(body).lead, self._leader(body).code
        if lead.station == AS_A_SCREEN:
            return ranks.get((leader, IN_THE_VAN), [])
        rank = ranks[leader, lead.station]
        in_rank = lead.station or self._follower(body).gap is not None
        return list(takewhile(lambda each: each.body is not body, rank)) if in_rank else []

    def _follower(self, body: Body) -> Follower:
        ship, lead = body[0], self._hers(body).lead
        may_touch = self.game.language.moves_as_one and not self._leader(body).is_enemy_of(ship)
        if (gap := lead.gap) is None:
            # Where touching makes a group, that is what she is sent to a friend for.
            return Follower(body, 0 if may_touch and lead.station not in BEFORE_HER else None)
        return Follower(body, gap if may_touch else max(gap, NEAREST * ship.hull.length))

    def _leader(self, body: Body) -> Ship:
        leader: Ship = self.table.ships[self._hers(body).lead.target]
        return leader

    def _leads_the_way(self, body: Body) -> bool:
        """She is in the van and already ahead, so her leader cannot move until she has."""
        return self._hers(body).lead.station in BEFORE_HER and leads(body, self._leader(body))

    def _clear_the_way(self, body: Body) -> None:
        """For the forecast alone: she runs on, or her leader would be expected to stop."""
        heading = self._leader(body).pose.heading
        points = (toward(middle(body), heading, run) for run in (2 * FAR, FAR, FAR / 2))
        if point := next((each for each in points if is_water(self.table.chart, each)), None):
            self._make_for(body, point)

    def _sequence(self, body: Body, place: int) -> None:
        """Where a side's ships act one by one, new orders go first and carried ones last."""
        first = place < 0
        for ship in body:
            hers, lot = self.in_hand[ship.code], (ship.code,) if first else ()
            hers.orders = [
                replace(
                    order,
                    file_place=place,
                    carried=not first,
                    lot=lot if order.verb.kind in self.game.language.sequenced else (),
                )
                for order in hers.orders
            ]

    def _place(self, body: Body) -> int:
        file = [body[0].code]
        while (hers := self.in_hand.get(file[-1])) and hers.lead.verb is FOLLOW:
            if hers.lead.target in file:
                break
            file.append(hers.lead.target or "")
        return len(file) - 1


def _is_steady(leader: Ship, end: Pose) -> bool:
    return abs(turn_between(leader.pose.heading, end.heading)) <= BOW_ON
