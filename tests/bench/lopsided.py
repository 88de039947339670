"""The cost that a lopsided battle is offered at, beside that of fighting it out.

`python -m tests.bench.lopsided [BATTLES]` has the computer play both sides, in each game.
"""

import sys
from itertools import count, islice
from random import Random
from statistics import mean

from rules.campaign import battles
from rules.campaign.campaign_service import service_of
from rules.campaign.founding import found
from rules.campaign.game import CAMPAIGN, REPORT
from rules.campaign.lopsided import likely_cost
from rules.campaign.state import Battle, strength
from rules.catalogue import rulesets
from rules.dice.dice import Dice
from rules.dice.sources import Seeded
from rules.edition import Edition


def trial(game, seed):
    """Whether the stronger won, and then the shares of strength that the sides lose each way."""
    opening, random = found(Edition(game), "sundered-isles", 2), Random(seed)
    war, book = opening.state, opening.book
    big, small = (war.factions[side].squadrons[f"{side}1"] for side in random.sample("AB", 2))
    random.shuffle(small.ships)
    wanted = service_of(game).lopsided * random.choice((1, 1, 1.5, 2))
    while small.ships[1:] and strength(big.ships, book) < wanted * strength(small.ships, book):
        small.ships.pop()
    battle = Battle(number=1, season=1, places=dict.fromkeys("AB", "Crown Isle"), seed=seed)
    for squadron in (big, small):
        squadron.at, squadron.battle = "Crown Isle", 1
        battle.ships[squadron.side] = [ship.name for ship in squadron.ships]
    war.board.battles.append(battle)

    def losses(report):
        orders = {REPORT: report.model_dump_json()}
        after, _ = CAMPAIGN.resolve(war, orders, book, Dice(Seeded(str(seed), 1, orders)))
        for squadron in (small, big):
            kept = {ship.name for ship in after.factions[squadron.side].ships}
            lost = [ship for ship in squadron.ships if ship.name not in kept]
            yield strength(lost, book) / strength(squadron.ships, book)

    if (cost := likely_cost(war, book, battle)) is None:
        return None
    fought, offered = battles.fight_out(war, book, battle, str(seed)), cost.report
    return fought.winner == big.side, *losses(fought), *losses(offered)


if __name__ == "__main__":
    print("game, stronger wins, weaker and stronger lose: fought, and then as offered")
    for game in rulesets():
        lopsided = filter(None, (trial(game, seed) for seed in count(101)))
        trials = list(islice(lopsided, int(sys.argv[1]) if sys.argv[1:] else 25))
        print(game, *(f"{mean(each):.0%}" for each in zip(*trials, strict=True)), flush=True)
