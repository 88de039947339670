"""Who meets whom in the next round, and who takes side A."""

from rules.game import Side
from rules.league.state import League


def next_round(league: League) -> list[tuple[Side, ...]]:
    """Each match's players. One alone has a bye."""
    if not league.knockout:
        return _circle(league.players, league.round)
    if league.matches:
        slots = [match.through for match in league.in_round(league.round)]
    else:
        drawn = dict(enumerate(league.players))
        slots = [drawn.get(place) for place in _bracket(league.rounds)]
    pairs = zip(slots[::2], slots[1::2], strict=True)
    return [
        tuple(sorted(filter(None, pair), key=lambda player: _times_first(league, player)))
        for pair in pairs
    ]


def _circle(players: list[Side], turned: int) -> list[tuple[Side, ...]]:
    """The circle method. Each has side A as often as B, or within one if their number is even."""
    size = len(players) - 1 + len(players) % 2
    pairs: list[tuple[Side, ...]] = []
    for apart in range(1, size // 2 + 1):
        pair = players[(turned + apart) % size], players[(turned - apart) % size]
        pairs.append(pair if apart % 2 else pair[::-1])
    spare = (players[turned], *players[size:])
    return [*pairs, spare if turned % 2 else spare[::-1]]


def _bracket(rounds: int) -> list[int]:
    """Places in the draw, from top to bottom. Spread so, no two byes meet in the first round."""
    order = [0]
    for _ in range(rounds):
        order = [each for place in order for each in (place, 2 * len(order) - 1 - place)]
    return order


def _times_first(league: League, player: Side) -> tuple[int, int]:
    """How much more often a player has had side A than B, and whether they had it last."""
    sides = [1 if match.players[0] == player else -1 for match in league.of(player)]
    return sum(sides), sum(sides[-1:])
