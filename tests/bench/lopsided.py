"""What a lopsided battle costs each side: `python -m tests.bench.lopsided [BATTLES]`.

The computer fights each out on both sides. The shares are of strength, and count the pursuit.
"""

import sys
from random import Random

from rules.campaign import battles
from rules.campaign.founding import found
from rules.campaign.game import CAMPAIGN, REPORT
from rules.campaign.state import Battle, strength
from rules.catalogue import rulesets
from rules.dice.dice import Dice
from rules.dice.sources import Seeded
from rules.edition import Edition


def fought(game, seed):
    opening, random = found(Edition(game), "sundered-isles", 2), Random(seed)
    war, book = opening.state, opening.book
    strong, weak = random.sample("AB", 2)
    big, small = (war.factions[side].squadrons[f"{side}1"] for side in (strong, weak))
    random.shuffle(small.ships)
    wanted = random.choice((2, 2, 3, 4))
    while small.ships[1:] and strength(big.ships, book) < wanted * strength(small.ships, book):
        small.ships.pop()
    battle = Battle(number=1, season=1, places=dict.fromkeys("AB", "Crown Isle"), seed=seed)
    for squadron in (big, small):
        squadron.at, squadron.battle = "Crown Isle", 1
        battle.ships[squadron.side] = [ship.name for ship in squadron.ships]
    war.board.battles.append(battle)
    report = battles.fight_out(war, book, battle, str(seed))
    orders = {REPORT: report.model_dump_json()}
    after, _ = CAMPAIGN.resolve(war, orders, book, Dice(Seeded(str(seed), 1, orders)))

    def share(squadron, now):
        names = {ship.name for ship in now}
        gone = [ship for ship in squadron.ships if ship.name in names]
        return strength(gone, book) / strength(squadron.ships, book)

    return (
        strength(big.ships, book) / strength(small.ships, book),
        report.winner == strong,
        share(small, after.factions[weak].lost),
        share(small, after.factions[strong].ships),
        1 - share(big, after.factions[strong].ships),
    )


if __name__ == "__main__":
    print("game odds won weak-sunk weak-taken strong-lost")
    for seed in range(1, int(sys.argv[1]) + 1 if sys.argv[1:] else 11):
        for game in rulesets():
            print(game, *(f"{figure:.2f}" for figure in fought(game, seed)), flush=True)
