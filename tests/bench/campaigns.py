"""Self-played campaigns: `python -m tests.bench.campaigns [WARS]`.

Each chart and number of factions plays WARS campaigns with random battle results. Then each game
plays a war on each chart whose every battle is fought by its own admirals.
"""

import sys
import time
from collections import Counter
from itertools import product

from rules.campaign import battles
from rules.campaign.theatre import theatres
from rules.catalogue import rulesets
from tests.rules.campaign.selfplay import audit, guessed, play, unchecked
from tests.rules.campaign.war import opening


def wage(laid, seed, fight=guessed):
    """The board as the war ends. It fails unless ships and gold add up at every step."""
    for before, war, _ in play(laid, seed, fight, unchecked):
        audit(laid.book, before, war)
    return war.board


def pace(boards):
    firsts = [board.battles[0].season if board.battles else 99 for board in boards]
    early, longest = sum(first <= 2 for first in firsts), max(b.season - 1 for b in boards)
    fought = sum(len(board.battles) for board in boards) / len(boards)
    figure = (
        f"{early} of {len(boards)} had a battle by season 2; {fought:.1f} battles each; "
        f"the longest took {longest} seasons"
    )
    return figure, early == len(boards) and longest <= 8


def measure(wars=10):
    rows, slowest = [], (0.0, "")
    for chart, factions in product(theatres(), range(2, 7)):
        boards = [wage(opening("ancient", chart, factions), seed) for seed in range(wars)]
        wins = Counter(board.result.winner for board in boards)
        figure, met = pace(boards)
        shares = "/".join(str(wins[side]) for side in "ABCDEF"[:factions])
        rows.append((f"Campaigns: {chart}, {factions} factions", f"{figure}; wins {shares}", met))

    def timed(war, book, battle, secret):
        nonlocal slowest
        start, report = time.process_time(), battles.fight_out(war, book, battle, secret)
        size = " v ".join(str(len(ships)) for ships in battle.ships.values())
        slowest = max(slowest, (time.process_time() - start, f"{book.ruleset}, {size} ships"))
        return report

    for game in rulesets():
        boards = [wage(opening(game, chart, 3), 0, timed) for chart in theatres()]
        rows.append((f"Campaigns: {game}, 3 factions, every battle fought", *pace(boards)))
    took = f"{slowest[0]:.1f} s of CPU ({slowest[1]})"
    return [*rows, ("Campaigns: the slowest battle settled at once", took, slowest[0] < 60)]


if __name__ == "__main__":
    for what, figure, met in measure(*map(int, sys.argv[1:])):
        print(f"{what}: {figure}{'' if met else ' (goal missed)'}")
