"""What a turn and a preview cost in each game: `python -m tests.bench.turns [GAME...]`.

Times are CPU time. Each is taken once, on a position that the process has not seen, after others
have warmed it as they would a worker.
"""

import gc
import json
import sys
import time
import tracemalloc
from dataclasses import replace
from functools import partial
from io import BytesIO
from statistics import median

from bot.features.battles.seen_battle import SeenBattle
from bot.referee import jobs
from render.map.draw import paint_map
from rules.battle.display.mapping import scene_of
from rules.battle.display.preview import preview
from rules.catalogue import rulesets
from tests.bench.fleets import Action, close_action, ordered

WARM_UPS, SAMPLES = range(2), range(2, 7)
LARGEST_MAP = 400 * 1024
# How much two timings of the same work differ on a busy machine.
NOISE = 1.1


def timed(work):
    began = time.process_time()
    result = work()
    return time.process_time() - began, result


def turn(action):
    """Resolve it, then draw and encode its map."""
    battle = SeenBattle("Bench", None, action.resolve())
    return scene_of(battle.ruleset, battle.view, battle.events()), battle


def previewed(action):
    battle, units = SeenBattle("Bench", "A", action.position), action.position.step.owes["A"]
    return preview(battle.ruleset, battle.view, units, action.orders["A"]).scene, battle


def drawn(work, action):
    scene, battle = work(action)
    return scene, battle.draw(scene, "map.png").data


def against_pillow(work, game):
    """Medians of the time and of its ratio to a default save of the picture; the largest file."""
    rows = []
    for seed in (*WARM_UPS, *SAMPLES):
        took, (scene, file) = timed(partial(drawn, work, close_action(game, 40, seed=seed)))
        save, _ = timed(partial(paint_map(scene).save, BytesIO(), "PNG"))
        rows.append((took, took / save, len(file)))
    times, ratios, sizes = zip(*rows[len(WARM_UPS) :], strict=True)
    return median(times), median(ratios), max(sizes)


def peak_memory(action):
    """Python's and numpy's. Pillow's one picture, the same for any fleet, is not counted."""
    tracemalloc.start()
    drawn(turn, action)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def by_size(game):
    def cost(ships, seeds):
        return median(
            timed(partial(drawn, turn, close_action(game, ships, seed=s)))[0] for s in seeds
        )

    small, large = cost(20, SAMPLES), cost(200, SAMPLES[:3])
    memory = [peak_memory(close_action(game, ships)) for ships in (20, 200)]
    return large / small, memory[1] / memory[0]


def by_age(game):
    """The same position as turn 2 and as turn 100, and how much its state has grown by turn 6."""
    early = later = close_action(game, 40)
    state = json.loads(early.position.step.state)
    state["table"] |= {"turn": 100, "limit": 200}
    step = replace(early.position.step, state=json.dumps(state), turn=100, played=99)
    late = Action(replace(early.position, step=step), early.orders)
    drawn(turn, early), drawn(turn, late)
    times = [[timed(partial(drawn, turn, each))[0] for each in (early, late)] for _ in range(21)]
    for _ in range(4):
        if not (position := later.resolve()).step.result:
            later = ordered(position)
    growth = len(later.position.step.state) / len(early.position.step.state)
    return median(late / early for early, late in times), growth


def all_attacking(game, ships, seed):
    action = close_action(game, ships, seed=seed)
    owes = action.position.step.owes
    drafts = {s: jobs.check(action.position, s, owes[s], "", "all attack").draft for s in owes}
    return Action(action.position, drafts)


def planning(game):
    """With every ship on `attack`: a turn against a PNG, and 200 ships against 20. Then the longest
    that hard takes over 20 ships."""
    ratios, plans = [], []
    for seed in (*WARM_UPS, *SAMPLES):
        action = all_attacking(game, 40, seed)
        took, (scene, _) = timed(partial(drawn, turn, action))
        ratios.append(took / timed(partial(paint_map(scene).save, BytesIO(), "PNG"))[0])
        position = action.position
        side, units = min(position.step.owes.items())
        plans.append(timed(partial(position.game.suggest, position.view(side), units, "hard"))[0])

    def cost(ships, seeds):
        return median(timed(partial(drawn, turn, all_attacking(game, ships, s)))[0] for s in seeds)

    growth = cost(200, SAMPLES[:2]) / cost(20, SAMPLES)
    return median(ratios[len(WARM_UPS) :]), growth, max(plans[len(WARM_UPS) :])


def unbounded_caches():
    """Those that have no limit, and have grown past the few files and games that there are."""
    modules = [m for name, m in sys.modules.items() if name.startswith(("rules.", "render."))]
    caches = {f for m in modules for f in vars(m).values() if hasattr(f, "cache_parameters")}
    endless = (each for each in caches if each.cache_info().maxsize is None)
    return len(caches), [each.__name__ for each in endless if each.cache_info().currsize > 8]


def figures(game):
    for what, work in (("turn and map", turn), ("preview", previewed)):
        took, ratio, size = against_pillow(work, game)
        # The admirals' orders are intents, so both plan for a whole fleet.
        met = ratio <= 8 if work is turn else took <= 1
        yield f"{what}, 40 ships", f"{took * 1000:.0f} ms, {ratio:.1f} times a PNG", met
        yield f"{what}, file", f"{size / 1024:.0f} KiB", size < LARGEST_MAP
    for what, ratio in zip(("time", "memory"), by_size(game), strict=True):
        yield f"200 ships against 20, {what}", f"{ratio:.1f} times", ratio <= 12
    ratio, growth, hard = planning(game)
    yield "all attack, 40 ships", f"{ratio:.1f} times a PNG", ratio <= 8
    yield "all attack, 200 ships against 20", f"{growth:.1f} times", growth <= 12
    yield "hard's plan for 20 ships", f"{hard:.2f} s", hard <= 2
    ratio, growth = by_age(game)
    yield "turn 100 against turn 2", f"{ratio:.2f} times", ratio <= NOISE
    yield "state at turn 6 against turn 2", f"{growth:.2f} times", growth <= NOISE


def measure(games=()):
    gc.freeze()
    rows = [(f"{g}: {what}", *rest) for g in games or rulesets() for what, *rest in figures(g)]
    count, endless = unbounded_caches()
    return [*rows, (f"caches that grow without limit, of {count}", str(len(endless)), not endless)]


if __name__ == "__main__":
    for what, figure, met in measure(sys.argv[1:]):
        print(f"{what:50}{figure:28}{'' if met else 'MISS'}")
