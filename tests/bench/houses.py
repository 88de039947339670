"""Checking house rules, and setting up the largest battle. Run: python -m tests.bench.houses"""

import time

from rules.battle.pitched.challenge import Challenge, answered
from rules.catalogue import rulesets
from rules.house.checking import check
from rules.house.writing import template


def _seconds(work, *arguments) -> float:
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def measure() -> list[tuple[str, str, bool]]:
    most = Challenge(points=100_000, chart="islands", options="deploy=players")
    checking = max(_seconds(check, template(game).encode()) for game in rulesets())
    staging = max(_seconds(answered, r, r.standard_book(), most) for r in rulesets().values())
    return [
        ("Checking a game's whole house-rules file", f"{checking * 1000:.0f} ms", checking < 1),
        ("Raising and drawing up 200 ships a side", f"{staging * 1000:.0f} ms", staging < 2),
    ]


if __name__ == "__main__":
    for what, figure, _ in measure():
        print(f"{what}: {figure}")
