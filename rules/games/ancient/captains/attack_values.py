"""What a ram, a volley or a melee is worth to a captain, in points.

The chances are the procedures' own, so they follow the battle's house rules.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple

from rules.games.ancient.book import Book
from rules.games.ancient.play import artillery, procedures
from rules.games.ancient.play.formations import neighbours_in_line
from rules.games.ancient.ship import Galley, Sea
from rules.memory import by_book

# The share of a ship's worth that goes with her crew, and what a turn immobile costs her.
_MANNED = 0.5
_STOPPED = 0.25
# The share that half her speed is worth.
_SLOWED = 0.2
# In inches. Nothing shoots at the last.
RANGES = (1, 2, 3, 4)
# In points.
_CARGO = 4
# A fire kills crew as it burns, so it is worth this much more than its chance of sinking her.
_FIRE = Fraction(8, 5)
# How steeply the stronger side's chance in a melee rises.
_DECISIVE = 5


class Stakes(NamedTuple):
    """What one ship can do to another, and have done to her."""

    # For no blow, bow to bow, a ram that goes home, and a swipe.
    rams: list[float]
    rammed: list[float]
    # For each of the ranges.
    shots: list[float]
    replies: list[float]
    # Whoever would gain by a melee throws the grapnels.
    boards: float
    boarded: float


class AttackValues:
    def __init__(self, table: Sea, book: Book) -> None:
        self.table, self.book = table, book
        self.stakes = cache(self._stakes)
        self._harm = cache(self._blows_and_shots)
        self.shields = cache(lambda code: neighbours_in_line(table, book, table.ships[code]))
        self.worth = {ship.code: self._worth(ship) for ship in table.in_play()}
        self.knots = {s.code: knot for knot in table.grappled_groups() for s in knot}

    def _stakes(self, code: str, other: str) -> Stakes:
        ship, enemy = self.table.ships[code], self.table.ships[other]
        melee = self.boarding(ship, enemy)
        (rams, shots), (rammed, replies) = self._harm(code, other), self._harm(other, code)
        return Stakes(
            rams,
            rammed,
            shots,
            replies,
            max(melee, 0) * self.hooks(ship, enemy),
            max(-melee, 0) * self.hooks(enemy, ship),
        )

    def _blows_and_shots(self, code: str, other: str) -> tuple[list[float], list[float]]:
        ship, target = self.table.ships[code], self.table.ships[other]
        rams = self.rams(ship, target)
        swipe = _swipes(self.book) * _SLOWED * self.worth[target.code]
        blows = [0, *rams, swipe if any(rams) and not target.oarless else 0]
        return blows, [self.volley(ship, target, inches) for inches in RANGES]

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
        if not self.book.classes[ship.kind].ram or ship.mast_up:
            return [0, 0]
        shares = _ram_shares(self.book, ship.kind, target.kind, target.immobile)
        return [self.worth[target.code] * share for share in shares]

    def volley(self, ship: Galley, target: Galley, inches: int) -> float:
        """With deck missiles and artillery, from within so many inches."""
        hits, killed, wrecked = _shooting(self.book, ship.crew, ship.engine, inches)
        harm = min(killed, target.crew) * _MANNED / max(target.crew, 10) + wrecked
        return self.worth[target.code] * harm * hits

    def hooks(self, ship: Galley, target: Galley) -> float:
        """The chance that her grapnels hold."""
        return _grapples(self.book, "corvus" in ship.fittings, target.immobile) if ship.crew else 0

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
        kills = (
            len(crews) * _bare_blow(self.book) + 0.6 * sum(crews) / self.book.melee.crew_per_bonus
        )
        return sum(crews) * kills or 0.01


class _Shooting(NamedTuple):
    hits: float
    # If all that she shoots hits: the crew killed, and the share of the target that is wrecked.
    killed: float
    wrecked: float


@by_book(512)
def _ram_shares(book: Book, rammer: str, target: str, immobile: bool) -> tuple[float, float]:
    """The share of the target's worth that a ram takes: bow to bow, and going home."""

    def share(bow_to_bow: bool) -> float:
        ram = procedures.Ram(rammer=rammer, target=target, immobile=immobile, bow_to_bow=bow_to_bow)
        odds = procedures.ram.odds(ram, book)
        sinks = float(odds.of(lambda damage: damage.ship == "sunk"))
        harms = float(odds.of(lambda damage: damage.ship != "unharmed"))
        return sinks + (harms - sinks) * _STOPPED

    return share(bow_to_bow=True), share(bow_to_bow=False)


@by_book(1024)
def _shooting(
    book: Book, crew: int, engine: Literal["bolt", "stone"] | None, inches: int
) -> _Shooting:
    hits = killed = wrecked = Fraction()
    if crew and inches <= book.missiles.range:
        shots = procedures.missiles.odds(procedures.Volley(crew=crew, range=inches), book)
        hits, killed = shots.of(lambda shot: shot.hit), shots.mean(lambda shot: shot.casualties)
    if crew and engine and inches <= book.artillery[engine].range:
        hits, more, wrecked = _fire_shot(book, engine, inches)
        killed += more
    if not hits:
        return _Shooting(0, 0, 0)
    return _Shooting(float(hits), float(killed / hits), float(wrecked / hits))


@by_book(16)
def _fire_shot(
    book: Book, engine: Literal["bolt", "stone"], inches: int
) -> tuple[Fraction, Fraction, Fraction]:
    """The chance of a hit, the average casualties, and the average share of a ship wrecked."""
    odds = artillery.artillery.odds(artillery.Aim(weapon=engine, range=inches, fire=True), book)
    sinks = odds.of(lambda shot: shot.ship == "sunk")
    burns = odds.of(lambda shot: shot.alight and shot.ship != "sunk")
    fight = procedures.fight_fire.odds(procedures.Burning(), book)
    burns_out = fight.of(lambda each: each.fire != "out") ** book.fire.failures_to_sink
    wrecked = sinks + burns * min(Fraction(1), _FIRE * burns_out)
    return odds.of(lambda shot: shot.hit), odds.mean(lambda shot: shot.casualties), wrecked


@by_book(1)
def _swipes(book: Book) -> float:
    return float(procedures.swipe.odds(procedures.Pass(), book).of(lambda swipe: swipe.hit))


@by_book(4)
def _grapples(book: Book, corvus: bool, immobile: bool) -> float:
    odds = procedures.grapple.odds(procedures.Throw(corvus=corvus, immobile=immobile), book)
    return float(odds.of(lambda throw: throw.grappled))


@by_book(1)
def _bare_blow(book: Book) -> float:
    """What a crew too small for any bonus kills in a round of melee."""
    odds = procedures.strike.odds(procedures.Boarders(crew=1), book)
    return float(odds.mean(lambda blow: blow.casualties))
