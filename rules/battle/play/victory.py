"""Scoring by points, and the ways that a battle ends."""

from collections.abc import Mapping
from typing import Annotated, Any

from rules.battle.state import Fate, Table
from rules.events import Event, Weight
from rules.game import Result, Side
from rules.model import Frozen, Span
from rules.words import number

_SHARES = {0.333: "a third of", 0.5: "half", 0.6: "three fifths of", 1: "all"}


class Scoring(Frozen):
    """A book's rules for scoring lost ships, and for when a fleet breaks."""

    # What a ship's points count for: to the enemy's score, and toward her own fleet breaking.
    scores: Annotated[dict[Fate, float], Span(0, 10)]
    costs: Annotated[dict[Fate, float], Span(0, 10)]
    # A fleet breaks on losing more than this share of its points.
    breaks: Annotated[float, Span(0.05, 1)]

    def losses(self, table: Table[Any], side: Side) -> list[Any]:
        return [s for s in table.ships.values() if s.side == side and table.counts_as_lost(s)]

    def score(self, table: Table[Any], side: Side) -> float:
        ships = (ship for each in table.fleets if each != side for ship in self.losses(table, each))
        return float(sum(ship.points * self.scores[ship.fate] for ship in ships))

    def lost(self, table: Table[Any], side: Side) -> float:
        return float(sum(ship.points * self.costs[ship.fate] for ship in self.losses(table, side)))

    def can_lose(self, table: Table[Any], side: Side) -> float:
        return self.breaks * _points(table, side)

    def broken(self, table: Table[Any], side: Side) -> bool:
        return self.lost(table, side) > self.can_lose(table, side) or not table.in_play(side)

    def beaten(self, table: Table[Any], side: Side) -> bool:
        """Runners do not break while they have a ship (objectives 3.1)."""
        return not table.in_play(side) if table.runs(side) else self.broken(table, side)

    def terms(self, table: Table[Any]) -> str:
        # A prize scores more than it costs, so the score does not show how near the end is.
        lost = (
            f"{{{side}}} {number(self.lost(table, side), 3)} of {number(_points(table, side), 3)}"
            for side in table.fleets
        )
        return f"cost the enemy over {share_of(self.breaks)} its points (lost: {', '.join(lost)})"

    def judge(self, table: Table[Any], *, one: str, both: str, night: str) -> list[Event]:
        """End the battle, if this turn has settled it. Each ending cites its own rule."""
        broken = [side for side in table.fleets if self.beaten(table, side)]
        if len(broken) == 1:
            return [give_up(table, broken[0], "breaks and flees", one)]
        if not broken and table.turn < table.limit:
            return []
        scores = {side: self.score(table, side) for side in table.fleets}
        best = [side for side, score in scores.items() if score == max(scores.values())]
        winner = best[0] if len(best) == 1 else None
        why = "Both fleets break." if broken else f"Night falls after turn {table.limit}."
        tally = " to ".join(number(score, 3) for score in sorted(scores.values(), reverse=True))
        verdict = f"{{{winner}}} wins on points" if winner else "The battle is drawn"
        return [end_battle(table, winner, f"{why} {verdict}, {tally}.", both if broken else night)]


def _points(table: Table[Any], side: Side) -> float:
    return float(sum(ship.points for ship in table.ships.values() if ship.side == side))


def share_of(share: float) -> str:
    return _SHARES.get(share, f"{number(100 * share)}% of")


def needs(amounts: Mapping[Side, float]) -> str:
    """Such as "5 for {A}, 4 for {B}"."""
    return ", ".join(f"{number(amount, 3)} for {{{side}}}" for side, amount in amounts.items())


def give_up(table: Table[Any], side: Side, how: str, rule: str = "") -> Event:
    """End the battle with this side beaten."""
    winner = next(each for each in table.fleets if each != side)
    return end_battle(table, winner, f"{{{side}}} {how}. {{{winner}}} wins!", rule)


def agree_a_draw(table: Table[Any]) -> Event:
    return end_battle(table, None, "The fleets part by agreement. The battle is drawn.", "")


def end_battle(table: Table[Any], winner: Side | None, text: str, rule: str) -> Event:
    table.result = Result(winner=winner)
    outcome = table.result.model_dump()
    return Event(kind="victory", text=text, weight=Weight.HEADLINE, rule=rule, outcome=outcome)
