"""How often a campaign's half-time leader wins: `python -m tests.bench.politics [WARS] [SEED]`.

The seeds go round the games, the charts and 3 to 6 factions. Battles have random results that
favour the stronger fleet. Each war is played again without pacts or the leader's stake.
Given `GAME WARS`, it fights out every battle of three factions' wars in that game.
"""

import sys
from collections import Counter
from dataclasses import replace

from rules.campaign.battles import fight_out
from rules.campaign.theatre import theatres
from rules.catalogue import rulesets
from tests.rules.campaign.selfplay import audit, guessed, play, unchecked
from tests.rules.campaign.war import opening


def without_politics(laid):
    victory = laid.book.figures.victory.model_copy(update={"stake": 0, "stake_share": 0})
    figures = laid.book.figures.model_copy(update={"betrayal": None, "victory": victory})
    return replace(laid, book=laid.book.model_copy(update={"figures": figures}))


RULES = {"with politics": lambda laid: laid, "without": without_politics}


def wage(laid, seed, fight=guessed):
    """A war's counts. It fails unless ships and gold add up at every step."""
    counts, half = Counter(), None
    for before, war, events in play(laid, seed, fight, unchecked):
        audit(laid.book, before, war, events)
        counts.update(
            event.kind for event in events if event.kind in ("pact", "notice", "betrayal")
        )
        if not half and (war.board.season > laid.book.seasons // 2 or war.board.result):
            half = war.board.laurels
    # A win by any of several who share the lead counts as the leader's.
    counts["held"] = half.get(war.board.result.winner) == max(half.values())
    counts["allied"] = sum(bool(battle.allies) for battle in war.board.battles)
    return counts


def measure(wars=100, first=0):
    rows = []
    for label, ruled in RULES.items():
        total, sizes = Counter(), {}
        for seed in range(first, first + wars):
            game, chart = list(rulesets())[seed // 12 % 4], list(theatres())[seed % 3]
            counts = wage(ruled(opening(game, chart, factions := 3 + seed % 4)), seed)
            total.update(counts)
            sizes.setdefault(factions, []).append(counts["held"])
        each = ", ".join(f"{sum(held)}/{len(held)} with {n}" for n, held in sorted(sizes.items()))
        figure = (
            f"{total['held']} of {wars} ({each} factions); {total['pact']} pacts, "
            f"{total['notice']} notices, {total['betrayal']} betrayals, "
            f"{total['allied']} allied battles"
        )
        met = label == "without" or 3 * total["held"] <= 2 * wars
        rows.append((f"Campaigns won by the half-time leader, {label}", figure, met))
    return rows


def fought(game, wars):
    charts = list(theatres())
    held = sum(wage(opening(game, charts[n % 3], 3), n, fight_out)["held"] for n in range(wars))
    return [(f"The same in {game}, 3 factions", f"{held} of {wars}", 3 * held <= 2 * wars)]


if __name__ == "__main__":
    given = [int(each) if each.isdecimal() else each for each in sys.argv[1:]]
    for what, figure, met in (fought if given and given[0] in rulesets() else measure)(*given):
        print(f"{what}: {figure}{'' if met else ' (goal missed)'}")
