"""What the enemy may do to a side's orders: the chance of each blow, and who can strike back."""

from collections.abc import Iterator, Sequence

from rules.battle.captains.forecast import Forecast, reach_of_enemy, tell_attack
from rules.battle.captains.seamanship import Reply, Spread, Strike
from rules.battle.display.outlook import Outlook, Prospect
from rules.battle.display.scene import Zone
from rules.games.trierarch.admiral import levels
from rules.games.trierarch.book import RAMMERS
from rules.games.trierarch.captains.attacks import gap_to
from rules.games.trierarch.captains.seamanship import BLOWS, BaseSeamanship, Course, blow_of
from rules.games.trierarch.movement import Deed, Movement, rehearsal
from rules.games.trierarch.play.bases import SIDE, face_struck
from rules.games.trierarch.play.fights import chances, clash_of, turn_to_face
from rules.games.trierarch.play.groups import codes
from rules.games.trierarch.play.manoeuvre import Move
from rules.games.trierarch.ship import Sea, SeaView, Unit
from rules.games.trierarch.verbs import ATTACK
from rules.orders.language import MOVE
from rules.orders.order import Clause, Order, Orders
from rules.words import listed

# A blow that the preview does not show is told of only if it is this likely.
_WORTH_TELLING = 0.4


def reach(view: SeaView) -> tuple[Zone, ...]:
    return reach_of_enemy(BaseSeamanship(view.table, view.book), view.side)


def warn_of_blows(sight: Outlook, view: SeaView, after: Sea) -> None:
    """Who can strike each unit where its move ends."""
    forecast = Forecast(BaseSeamanship(after, view.book), view.side, {}, [Reply({})])
    forecast.warn(sight, BLOWS, her="it")


def tell_chances(sight: Outlook, view: SeaView, orders: Orders, shown: Sequence[Deed]) -> None:
    """For the side that moves second, from its orders tried against several enemy bounds.

    `shown` is what they come to if the enemy does not move.
    """
    table, seamanship = view.table, BaseSeamanship(view.table, view.book)
    two_moves = 2 * max(each.speed for each in view.book.types.values()) + 2 * SIDE
    ours = table.in_play(view.side)
    if not any(gap_to(ours, enemy) <= two_moves for enemy in table.enemies(ours[0])):
        return
    spread = [Reply(_tried(view, orders, theirs), weight) for theirs, weight in _guesses(view)]
    forecast = Forecast(seamanship, view.side, {}, spread)
    ends = {
        code: end
        for deed in shown
        if not deed.unpaid
        for code, end in deed.course.move.ends.items()
    }
    for code, by_enemy in forecast.threats.items():
        if code in ends:
            sight.warn(code, f"{listed(list(by_enemy))} can reach it before it moves")
    meant = {
        unit.code: Strike(blow_of(unit), enemy.code)
        for deed in shown
        for unit, enemy in deed.contacts
        if face_struck(ends[unit.code], table.ships[enemy.code].pose)
    }
    for unit in ours:
        found = forecast.prospects(unit, Course(Move()))
        if strike := meant.get(unit.code):
            found = {strike: Prospect(*strike, 0.0)} | found
        for each, prospect in found.items():
            enemy = table.ships[each.target]
            chance = prospect.chance * _stays(view, enemy)
            if (order := orders.get(unit.code, MOVE)) and order.clauses[0].nearest:
                chance += _rams_back(view, unit, enemy, spread)
            prospect = prospect._replace(chance=chance)
            if each == strike:
                tell_attack(sight, unit.code, prospect)
            elif prospect.chance >= _WORTH_TELLING and order:
                tell_attack(sight, unit.code, prospect._replace(escapes=()))


def _guesses(view: SeaView) -> Iterator[tuple[Orders | None, float]]:
    """Orders that the enemy might give, each with its weight. With None he stops every unit."""
    units = codes(view.table.in_play(view.table.acting[0]))
    nearest = (Clause(ATTACK, nearest=True),)
    yield levels.guess(view), 2
    yield Orders(Order(code, nearest, units) for code in units), 2
    yield Orders(), 1
    yield None, 1


def _tried(view: SeaView, orders: Orders, theirs: Orders | None) -> dict[str, Course]:
    """Both sides' moves, without the enemy's combats between them."""
    turn = rehearsal(view, Orders([*(theirs.written() if theirs else ()), *orders.written()]))
    enemy, deeds = view.table.acting[0], list[Deed]()
    if theirs:
        deeds += Movement(turn, enemy).play()
        turn_to_face(turn, enemy, [])
    return _courses([*deeds, *Movement(turn, view.side or "").play()])


def _courses(deeds: Sequence[Deed]) -> dict[str, Course]:
    return {unit.code: deed.course for deed in deeds if not deed.unpaid for unit in deed.group}


def _rams_back(view: SeaView, unit: Unit, enemy: Unit, spread: Spread[Course]) -> float:
    """The chance that an enemy strikes rammers first and recoils, which leaves them room to ram."""
    if unit.kind != RAMMERS:
        return 0

    def struck(reply: Reply[Course]) -> bool:
        course = reply.moves.get(enemy.code)
        end = course.move.ends.get(enemy.code) if course else None
        return bool(face_struck(end or enemy.pose, unit.pose))

    first = sum(reply.weight for reply in spread if struck(reply)) / sum(r.weight for r in spread)
    odds = chances(clash_of(view.table, view.book, enemy, unit, [enemy.code]), view.book)
    return first * float(odds.of(lambda verdict: verdict.attacker == "recoils"))


def _stays(view: SeaView, enemy: Unit) -> float:
    """The chance that an enemy who is fighting already is still there after his own bound."""
    if not (friend := view.table.opponent(enemy)):
        return 1
    odds = chances(clash_of(view.table, view.book, enemy, friend, []), view.book)
    return float(odds.of(lambda verdict: verdict.attacker == "holds"))
