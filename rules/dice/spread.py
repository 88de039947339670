"""Group odds into a few rows, for a short table and a bar chart."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

from rules.dice.odds import Odds
from rules.dice.procedure import Outcome
from rules.words import number

_MOST_TOTALS = 21
_MOST_AMOUNTS = 9
# A tail this thin goes into one row.
_THIN = Fraction(1, 1000)
_LONGEST_FRACTION = 10_000


class Row(NamedTuple):
    label: str
    chance: Fraction


class Part(NamedTuple):
    """One thing that an outcome says, such as its casualties, and the chance of each value."""

    name: str
    rows: list[Row]
    mean: float | None = None


def totals(name: str, chances: Mapping[int, Fraction], most: int = _MOST_TOTALS) -> Part:
    """Rows for numeric results, in rising order. Where there are many, each row takes a range."""
    ranked = sorted(chances)
    mean = sum(total * float(chance) for total, chance in chances.items())
    runs = [[total] for total in ranked]
    if len(ranked) > most:
        runs = _even_runs(ranked, most) or _round_runs(ranked, chances, most)
    rows = [
        Row(_span(run), sum((chances.get(total, Fraction()) for total in set(run)), Fraction()))
        for run in runs
    ]
    return Part(name, rows, mean)


def _even_runs(ranked: list[int], most: int) -> list[list[int]]:
    """Where the totals fall into runs of one length, as a d66's do."""
    by_gaps = groupby(enumerate(ranked), lambda pair: pair[1] - pair[0])
    runs = [[total for _, total in run] for _, run in by_gaps]
    return runs if 2 < len(runs) <= most and len(set(map(len, runs))) == 1 else []


def _round_runs(ranked: list[int], chances: Mapping[int, Fraction], most: int) -> list[list[int]]:
    """They go 1–5, 6–10, as dice do. The first and the last also take the thin tails."""
    low, high = _edge(ranked, chances), _edge(reversed(ranked), chances)
    width = _round_up((high - low + 1) / (most - 1))
    first, last = (low - 1) // width, (high - 1) // width
    runs = []
    for place, run in groupby(ranked, lambda total: min(max((total - 1) // width, first), last)):
        start = [place * width + 1] if place > first else []
        end = [(place + 1) * width] if place < last else []
        runs.append([*start, *run, *end])
    return runs


def parts(found: Odds[Outcome]) -> list[Part]:
    """Each field of the outcome that can vary."""
    fields: dict[str, dict[Any, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
    for outcome, chance in found.chances.items():
        for name, value in outcome.facts().items():
            amount = isinstance(value, int) and not isinstance(value, bool)
            fields[name][value if amount else shown(value)] += chance
    return [_part(name, chances) for name, chances in fields.items() if len(chances) > 1]


def _part(name: str, chances: Mapping[Any, Fraction]) -> Part:
    name = name.replace("-", " ")
    if all(isinstance(value, int) for value in chances):
        return totals(name, chances, _MOST_AMOUNTS)
    ranked = sorted(chances, key=lambda value: (-chances[value], str(value).rjust(4)))
    return Part(name, [Row(str(value), chances[value]) for value in ranked])


def sentences(found: Odds[Outcome]) -> list[Row]:
    """Each result as it would be told, the likeliest first."""
    told: dict[str, Fraction] = defaultdict(Fraction)
    for outcome, chance in found.chances.items():
        told[outcome.tell()] += chance
    return sorted((Row(*item) for item in told.items()), key=lambda row: (-row.chance, row.label))


def shown(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(shown, value)) or "none"
    if isinstance(value, dict):
        return shown([f"{name} {shown(each)}" for name, each in value.items()])
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return number(value, 3)
    return "none" if value is None or value == "" else str(value)


def precisely(chance: Fraction | float) -> str:
    """A chance to a tenth of a percent, and never 0% or 100% for what is in doubt."""
    tenths = round(chance * 1000)
    if 0 < chance < 1 and tenths in (0, 1000):
        return ">99.9%" if tenths else "<0.1%"
    return f"{tenths / 10:.1f}%"


def average(mean: float) -> str:
    return f"{round(mean, 2) + 0.0:.2f}".rstrip("0").rstrip(".").replace("-", "−")


def caveat(found: Odds[Any]) -> str:
    if found.margin is None:
        return ""
    return (
        "Simulated, as there are too many ways to count: "
        f"each figure is within {precisely(found.margin)}, 19 times in 20."
    )


def table(part: Part, exact: bool) -> list[str]:
    """Lines for a fixed-width font, narrow enough for a phone."""
    amounts = part.mean is not None
    exact &= all(fraction(row.chance) for row in part.rows)
    cells, left = [(part.name, "chance", "or more" if amounts else "", "")], Fraction(1)
    for label, chance in part.rows:
        or_more = precisely(left) if amounts else ""
        cells.append((label, precisely(chance), or_more, fraction(chance) if exact else ""))
        left -= chance
    width = max(len(label) for label, *_ in cells)
    return [f"{a:>{width}} {b:>6} {c:>{7 if amounts else 0}}  {d}".rstrip() for a, b, c, d in cells]


def fraction(chance: Fraction) -> str:
    """A chance as a fraction, or empty if that is too long to mean anything to a reader."""
    return str(chance) if chance.denominator < _LONGEST_FRACTION else ""


def _edge(inwards: Iterable[int], chances: Mapping[int, Fraction]) -> int:
    tail = Fraction()
    for total in inwards:
        if (tail := tail + chances[total]) > _THIN:
            break
    return total


def _round_up(width: float) -> int:
    power = 10 ** max(0, math.floor(math.log10(width)))
    return int(next(step * power for step in (1, 2, 5, 10) if step * power >= width))


def _span(run: list[int]) -> str:
    low, high = (str(total).replace("-", "−") for total in (run[0], run[-1]))
    return low if low == high else f"{low} to {high}"
