"""The work behind one press of the touch panel: `python -m tests.bench.touch`."""

import gzip
import json
import time

from bot.features.battles.preview import SeatDrafts
from bot.features.battles.seen_battle import SeenBattle
from bot.features.battles.touch.panel import Panel
from bot.features.battles.touch.state import PanelState
from bot.referee import jobs
from bot.referee.asker import Stamp
from bot.store.records import Step
from rules.catalogue import rulesets
from tests.recorded.record import FOLDER

# Seconds of processor time, for the slowest press in each game's largest scenario.
GOAL = 1.5


def _slowest(ruleset, scenario):
    """A nudge in mid-battle and the panel that follows it, for the first ship and for all."""
    record = json.loads(
        gzip.decompress((FOLDER / f"{ruleset.name}.{scenario}.json.gz").read_bytes())
    )
    step, times = Step(**record["steps"][3]), []
    units = tuple(step.owes["A"])
    for ships in (units[:1], units[:1], units):
        battle = SeenBattle("Bench", "A", jobs.Position(ruleset, record["book"], step))
        state, start = PanelState(Stamp(1, 3, 0), ships), time.process_time()
        text = Panel(battle, SeatDrafts(units, "", (), "")).press(state, "helm=15", ()).text
        draft = ruleset.check(battle.view, units, "", text).draft
        Panel(battle, SeatDrafts(units, draft, (), draft)).post(state, [], False)
        times.append(time.process_time() - start)
    # The first only warms the caches.
    return times[1:]


def measure() -> list[tuple[str, str, bool]]:
    figures = []
    for name, ruleset in rulesets().items():
        scenario = max(ruleset.scenarios, key=lambda each: ruleset.scenarios[each].size)
        one, every = _slowest(ruleset, scenario)
        figure = f"{one:.2f} s for one ship, {every:.2f} s for all"
        figures.append((f"A touch press, {name} ({scenario})", figure, max(one, every) <= GOAL))
    return figures


if __name__ == "__main__":
    for row in measure():
        print(*row, sep=" | ")
