"""How scenarios play out between two computer admirals: `python -m tests.recorded.survey GAMES`.

Name rule sets after the number of games to survey only those. It prints the table in docs/games.md.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median

from rules.catalogue import rulesets
from tests.recorded.record import self_play


def outcome(game, scenario, seed):
    last = self_play(game, scenario, f"survey {seed}")[1][-1]
    return last.result.winner, last.played


def survey(count, *games):
    with ProcessPoolExecutor() as pool:
        for game in games or rulesets():
            for scenario in rulesets()[game].scenarios:
                played = list(pool.map(partial(outcome, game, scenario), range(int(count))))
                wins = Counter(winner for winner, _ in played)
                turns = median(turns for _, turns in played)
                row = f"{wins['A']} / {wins['B']} / {wins[None]} | {turns:g}"
                print(f"| `{game}` | `{scenario}` | {row} |", flush=True)


if __name__ == "__main__":
    survey(*sys.argv[1:])
