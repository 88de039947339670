"""A league's terms, and its matches so far."""

from typing import Literal

from pydantic import JsonValue

from rules.battle.pitched.challenge import Challenge
from rules.game import LobbySummary, Side
from rules.model import Frozen, Model

FEWEST_PLAYERS, MOST_PLAYERS = 3, 32
Format = Literal["round robin", "knockout"]
# A bye has one player or none. In a walkover, one had dropped out before it was paired.
How = Literal["by post", "on a table", "by the computer", "forfeit", "walkover", "bye"]


class Book(Frozen):
    """Fixed when the league is opened, so that every battle is fought on the same terms."""

    format: Format
    ruleset: str
    battle_book: JsonValue
    # A scenario, as it is set up. With own fleets this is only a sample battle's summary.
    battle_summary: LobbySummary
    battle_state: JsonValue = None
    challenge: Challenge | None = None


class Report(Frozen):
    """How one match came out."""

    number: int
    how: How
    # None is a draw, or in a forfeit that both players have given it up.
    winner: Side | None
    # The share of each player's ships that was neither sunk nor taken.
    kept: dict[Side, float] = {}
    # Those who have left the league by now.
    left: tuple[Side, ...] = ()


class Match(Model):
    round: int
    # Those who take the table's sides A and B.
    players: tuple[Side, ...]
    # None until it is settled.
    how: How | None = None
    winner: Side | None = None
    # In a knockout: who goes on, which a draw leaves to be decided.
    through: Side | None = None

    @property
    def forfeited(self) -> bool:
        return self.how in ("forfeit", "walkover")

    @property
    def drawn(self) -> bool:
        return self.how not in (None, "bye") and not self.forfeited and self.winner is None


class League(Model):
    format: Format
    # Once the first round is paired, they are in the order of the draw.
    players: list[Side]
    # A match's number is its place here, from 1. A knockout's are in the order of its bracket.
    matches: list[Match] = []
    # Those who have left, or have been dropped for their silence.
    out: list[Side] = []

    @property
    def knockout(self) -> bool:
        return self.format == "knockout"

    @property
    def round(self) -> int:
        return self.matches[-1].round if self.matches else 0

    @property
    def rounds(self) -> int:
        count = len(self.players)
        return (count - 1).bit_length() if self.knockout else count - 1 + count % 2

    @property
    def open_matches(self) -> dict[int, Match]:
        return {n: match for n, match in enumerate(self.matches, 1) if match.how is None}

    @property
    def over(self) -> bool:
        return self.round == self.rounds and not self.open_matches

    def in_round(self, number: int) -> list[Match]:
        return [match for match in self.matches if match.round == number]

    def of(self, player: Side) -> list[Match]:
        """A player's settled matches, without byes."""
        return [m for m in self.matches if player in m.players and m.how not in (None, "bye")]

    def round_name(self, number: int) -> str:
        last = ("final", "semi-finals", "quarter-finals") if self.knockout else ()
        to_go = self.rounds - number
        return last[to_go] if to_go < len(last) else f"round {number}"


def places(count: int) -> list[Side]:
    return [f"P{number}" for number in range(1, count + 1)]
