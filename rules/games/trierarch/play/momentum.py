"""Units that moved forward last turn run on, unless a PIP is spent on them."""

from collections.abc import Iterator
from dataclasses import replace

from rules.games.trierarch.book import Book
from rules.games.trierarch.play.bases import face_struck, lane
from rules.games.trierarch.play.formation import Leg, tidied
from rules.games.trierarch.play.groups import Group, groups_among, pace
from rules.games.trierarch.play.manoeuvre import Manoeuvre, Move
from rules.games.trierarch.play.obstacles import Passage
from rules.games.trierarch.ship import Sea, Unit
from rules.games.trierarch.verbs import NEVER_WHEEL, STANDING_WHEEL
from rules.orders.order import Orders


def runners(table: Sea, book: Book, units: Group) -> Iterator[Group]:
    """The groups that run on, front ranks first. Each must move before the next is asked for."""
    under_way = [unit for unit in units if unit.way and not table.engaged(unit)]
    waiting = [
        group
        for consorts in dict.fromkeys(unit.consorts or (unit.code,) for unit in under_way)
        for group in groups_among(
            table, [u for u in under_way if (u.consorts or (u.code,)) == consorts], bent=False
        )
    ]

    def follows(group: Group) -> bool:
        lanes = [lane(unit.pose, pace(book, group)) for unit in group]
        ahead = (unit for other in waiting if other is not group for unit in other)
        return any(each.intersects(unit.shape) for unit in ahead for each in lanes)

    while waiting:
        group = next((group for group in waiting if not follows(group)), waiting[0])
        waiting = [other for other in waiting if other is not group]
        yield group


def runs_as_one(helm: Manoeuvre) -> bool:
    under_way = all(unit.way == helm.pace for unit in helm.group)
    return under_way and len(groups_among(helm.table, helm.group, bent=False)) == 1


def run_into(helm: Manoeuvre, orders: Orders, target: Unit) -> Move | None:
    """Its running on, if that would bring it into contact with this enemy."""
    if target.code not in helm.enemies or not runs_as_one(helm):
        return None
    move = run_on(helm, orders)
    return move if any(face_struck(end, target.pose) for end in move.ends.values()) else None


def run_on(helm: Manoeuvre, orders: Orders) -> Move:
    """Straight ahead. If the whole group cannot wheel to contact, the unit that struck does."""

    def willing(unit: Unit) -> bool:
        return orders.verb(unit.code, STANDING_WHEEL) is not NEVER_WHEEL

    line_up = helm.wheeled_to_contact if all(map(willing, helm.group)) else lambda _: None
    passage = helm.attempt([Leg("ahead", helm.pace)], line_up)
    move = helm.finish(passage)
    if passage.met not in helm.enemies or len(helm.body.places) == 1:
        return move
    for code, _ in helm.strikers(passage.legs):
        if willing(unit := helm.table.ships[code]):
            alone = Manoeuvre(helm.table, helm.book, [unit])
            alone.others |= {other: end for other, end in move.ends.items() if other != code}
            if (legs := alone.wheeled_to_contact(tidied(*passage.legs))) is not None:
                wheeled = alone.finish(Passage(legs))
                ends, tracks = move.ends | wheeled.ends, move.tracks | wheeled.tracks
                return replace(move, legs=move.legs or legs, met="", ends=ends, tracks=tracks)
    return move
