"""The roller against the `d20` package, and how soon a roll past the limits is refused.

python -m tests.bench.dice
"""

import time
from contextlib import suppress
from functools import partial
from random import SystemRandom

import d20

from rules.dice.notation import rolling, showing
from rules.dice.notation.chances import chances
from rules.dice.notation.parse import parse
from rules.errors import Refusal

# Each means the same to both.
SHARED = (
    "d20",
    "2d6+1",
    "4d6kh3",
    "2d20kl1+5",
    "8d6ro1",
    "8d6rr1",
    "(2d6+1d4)*2-3",
    "100d6",
    "500d100",
)
PAST_THE_LIMITS = (
    "9999999d999999999",
    "d1!",
    "d6rr<=6",
    "(" * 400 + "1" + ")" * 400,
    "(" * 90 + "1" + ")" * 90,
    "9" * 5000,
    "d6 # " + "x" * 5900,
    "50x 1000d1000",
    "1000d1000rr<=999",
    "+".join(["999d999r1!"] * 18),
)
HEAVY_ODDS = ("500d100", "1000d6 4+", "50d6!", "d1000!>=2", "1000d2dl1", "d1000+d1000+d1000")
_THROW = rolling.thrower(SystemRandom())


def ours(text: str) -> object:
    expression = parse(text)
    sets = rolling.roll(expression, _THROW)
    return showing.lines(expression, sets), showing.result(expression, sets)


def theirs(roller: d20.Roller, text: str) -> object:
    # Not `roller.roll(text)`, which would find the text in its cache.
    return str(roller.roll(d20.diceast.parser.parse(text, start="expr")))


def refuse(text: str) -> None:
    with suppress(Refusal):
        parse(text)
        raise AssertionError(f"{text} was accepted")


def seconds(work, times: int) -> float:
    """Processor time for one call, which other work on the machine hardly changes."""
    began = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - began) / times


def measure() -> list[tuple[str, str, bool]]:
    figures, roller = [], d20.Roller()
    for text in SHARED:
        times = 10 if "00d" in text else 200
        works = (partial(ours, text), partial(theirs, roller, text))
        runs = [[seconds(work, times) for work in works] for _ in range(5)]
        mine, other = map(min, zip(*runs, strict=True))
        figure = f"{mine * 1e6:.0f} µs; d20 {other * 1e6:.0f} µs ({other / mine:.1f}×)"
        figures.append((f"Parse, roll and write out {text}", figure, 2 * mine <= other))
    worst = max(seconds(partial(refuse, text), 1) for text in PAST_THE_LIMITS)
    figures.append(("Slowest refusal past the limits", f"{worst * 1e3:.1f} ms", worst < 0.05))
    worst = max(seconds(partial(chances, parse(text)), 1) for text in HEAVY_ODDS)
    figures.append(("Slowest odds of a heavy roll, in a worker", f"{worst:.1f} s", worst < 5))
    return figures


if __name__ == "__main__":
    for what, figure, met in measure():
        print(f"{what}: {figure}" + " MISSED" * (not met))
