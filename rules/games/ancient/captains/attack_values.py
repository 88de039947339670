"""What the admiral reckons a blow, a volley or a melee to be worth, in points."""

from collections.abc import Sequence

from rules.games.ancient.ship import AncientView, Galley

# The share of a ship's worth that goes with her crew, and what a turn immobile costs her.
_MANNED = 0.5
_STOPPED = 0.25
# In points.
_CARGO = 4
# The chance that a hit loses her the ship, by holing or by fire.
_WRECKS = {"stone": 0.4, "bolt": 0.1}
_DIE = 3.5
# How steeply the stronger side's chance in a melee rises.
_DECISIVE = 5


class AttackValues:
    def __init__(self, view: AncientView) -> None:
        self.table, self.book = view.table, view.book
        self.worth = {ship.code: self._worth(ship) for ship in view.table.in_play()}
        self.knots = {s.code: knot for knot in view.table.grappled_groups() for s in knot}

    def _worth(self, ship: Galley) -> float:
        complement = self.book.classes[ship.kind].crew
        missing = max(0, 1 - ship.crew / complement) if complement else 0
        worth = ship.points * (1 - _MANNED * missing) + _CARGO * ("cargo" in ship.fittings)
        if ship.rank and self.table.options.command:
            # Those whom she leads are the worse without her.
            led = len(self.table.in_play(ship.side)) if ship.rank == "flagship" else 4
            worth += ship.points * led / 8
        return worth

    def crew(self, ship: Galley) -> int:
        """With what she may be hiding."""
        hides = self.book.classes[ship.kind].hides * self.table.options.soldiers
        return ship.crew or hides * 2 // 3

    def rams(self, ship: Galley, target: Galley) -> list[float]:
        """Bow to bow, and going home."""
        rule, ours, theirs = self.book.ram, *(self.book.classes[s.kind] for s in (ship, target))
        if not ours.ram or ship.mast_up:
            return [0, 0]
        bonus = rule.larger * (ours.size > theirs.size) + rule.smaller * (ours.size < theirs.size)
        bonus += rule.immobile * target.immobile

        def worth(plus: int) -> float:
            sinks, harms = _chance(rule.sinks - plus), _chance(rule.disables - plus)
            return self.worth[target.code] * (sinks + (harms - sinks) * _STOPPED)

        return [worth(bonus + rule.bow_to_bow), worth(bonus)]

    def volley(self, ship: Galley, target: Galley, inches: int) -> float:
        """With deck missiles and artillery, from within so many inches."""
        book, worth = self.book, self.worth[target.code]
        if inches > book.missiles.range and not ship.engine:
            return 0
        killed = wrecked = 0.0
        if inches <= book.missiles.range:
            killed = -(-ship.crew // book.missiles.crew_per_casualty)
        if ship.crew and ship.engine and inches <= book.artillery[ship.engine].range:
            killed += _DIE + book.artillery[ship.engine].casualties
            wrecked = _WRECKS[ship.engine]
        harm = min(killed, target.crew) * _MANNED / max(target.crew, 10) + wrecked
        return worth * harm * _chance(book.missiles.needs + inches - 1)

    def hooks(self, ship: Galley, target: Galley) -> float:
        """The chance that her grapnels hold."""
        rule = self.book.grapple
        needs = rule.with_corvus if "corvus" in ship.fittings else rule.needs
        return 0 if not ship.crew else 1 if target.immobile else _chance(needs)

    def boarding(self, ship: Galley, enemy: Galley) -> float:
        """What her side gains if she is grappled to this enemy, and joins any fight there."""
        knot = self.knots.get(enemy.code, [enemy])
        friends = [each for each in knot if each.side == ship.side]
        foes = [each for each in knot if each.side != ship.side]
        return self._melee([ship, *friends], foes) - (self._melee(friends, foes) if friends else 0)

    def _melee(self, ours: Sequence[Galley], theirs: Sequence[Galley]) -> float:
        might, against = self._might(ours), self._might(theirs)
        wins = might**_DECISIVE / (might**_DECISIVE + against**_DECISIVE)
        staked, offered = (sum(self.worth[s.code] for s in side) for side in (ours, theirs))
        won = offered - staked * _MANNED * min(1, against / might)
        lost = staked - offered * _MANNED * min(1, might / against)
        return wins * won - (1 - wins) * lost

    def _might(self, ships: Sequence[Galley]) -> float:
        """Their crew, times what they kill in a round as the fight wears on."""
        crews = [crew for ship in ships if (crew := self.crew(ship))]
        kills = len(crews) * _DIE + 0.6 * sum(crews) / self.book.melee.crew_per_bonus
        return sum(crews) * kills or 0.01


def _chance(needs: int) -> float:
    return min(6, max(0, 7 - needs)) / 6
