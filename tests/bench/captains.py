"""How good the captains and admirals are: `python -m tests.bench.captains --help`.

Every figure is from self-play. The first player named takes each side by turns, except that
lessons are played from the side that `/learn` gives.
"""

import argparse
import re
import time
from collections import Counter
from dataclasses import replace

from rules.battle.captains.forecast import LIKELY, UNLIKELY
from rules.battle.display.lessons import tutor_of
from rules.battle.state import SideSecrets
from rules.dice.sources import Seeded, admirals_stream
from rules.orders.language import MOVE
from tests.bench.balance import ENDLESS, play_step
from tests.rules import table

# The least and the most of its battles that the first of each pair should win.
GOALS = {
    "attack:normal": (0.35, 0.55),
    "hard:attack": (0.7, 1),
    "hard:normal": (0.6, 1),
    "lessons:easy": (0.7, 1),
}
# The kinds of event that show an attack was made, by what the preview calls it.
CONNECTS = {
    "ram": {"ram", "combat"},
    "engage": {"combat"},
    "swipe": {"swipe"},
    "board": {"grapple", "board"},
    "burn": {"siphon"},
    "fire on": {"shot", "volley", "stone"},
}


def orders_of(player, battle, side, stream, taught):
    ruleset, view, units = battle.ruleset, battle.view(side), battle.units(side)
    if player == "attack" and not battle.table.deploying:
        text = "all attack"
    elif player == "lessons":
        tip = tutor_of(ruleset)(ruleset, replace(view, kept=SideSecrets())).tip(units, taught)
        taught.add(tip and tip.topic)
        text = tip.order if tip else ""
    else:
        text = ruleset.suggest(view, units, "normal" if player == "attack" else player, stream)
    return battle.check(text, side).draft


def play(name, players, seed, tally):
    """One battle, added to the tally."""
    battle, secret, taught = table.scenario(*name.split(".")), f"{name} {seed}", set()
    first = tutor_of(battle.ruleset).side if players[0] == "lessons" else "AB"[seed % 2]
    seats = {side: players[side != first] for side in "AB"}
    battle.open(source=Seeded(secret, 0, {}))
    idle = set()
    for step in range(1, ENDLESS):
        drafts, intents, prospects, warned = {}, {}, {}, {}
        for side in battle.ruleset.owes(battle.state):
            began, player = time.process_time(), seats[side]
            drafts[side] = orders_of(
                player, battle, side, admirals_stream(secret, step, side), taught
            )
            _time(tally, player, began)
            if battle.table.deploying:
                continue
            orders = battle.ruleset.orders(battle.view(side), drafts[side])
            moves = (orders.get(code, MOVE) for code in battle.units(side))
            intents |= {order.ship: order for order in moves if order and order.verb.lasts}
            if player == "attack" and "normal" in players:
                began = time.process_time()
                outlook = battle.ruleset.foresee(battle.view(side), orders)
                prospects, warned = outlook.prospects, outlook.warnings
                _time(tally, "preview", began)
        before, began = battle.table, time.process_time()
        events = play_step(battle, secret, step, drafts)
        _time(tally, "turn", began)
        _count_attacks(tally, prospects, events)
        tally["ship-turns"] += len(intents)
        bumps = (
            e for e in events if e.kind in ("bump", "collision") and e.ship in intents and e.target
        )
        fouled = {
            e.ship
            for e in bumps
            if battle[e.ship].side == battle[e.target].side and intents[e.ship].target != e.target
        }
        tally["against a friend"] += len(fouled)
        tally["helpless"] += sum(not _steers(before, code, events) for code in fouled)
        for code in _foreseen(intents, warned, events):
            tally["foreseen" if _steers(before, code, events) else "foreseen, helpless"] += 1
        was_idle, idle = idle, _idle(before, battle.table, intents, events)
        tally["idle"] += len(idle & was_idle)
        tally["told why"] += sum(event.kind == "idle" for event in events)
        if battle.result:
            winner = battle.result.winner
            tally["drawn" if winner is None else "won" if winner == first else "lost"] += 1
            tally["battles as", first] += 1
            tally["won as", first] += winner == first
            tally["turns"] += battle.table.last_turn
            return


def _time(tally, what, began):
    tally[what, "longest"] = max(tally[what, "longest"], time.process_time() - began)


def _count_attacks(tally, prospects, events):
    for code, each in ((code, each) for code, found in prospects.items() for each in found):
        if kinds := CONNECTS.get(each.how):
            band = (
                "likely"
                if each.chance >= LIKELY
                else "unlikely"
                if each.chance <= UNLIKELY
                else "even"
            )
            tally[band] += 1
            pair = code, each.target
            # Ships that grapple each other are told of once.
            pairs = {pair, pair[::-1]} if each.how in ("board", "engage") else {pair}
            tally[band, "connected"] += any(
                (e.kind in kinds and (e.ship, e.target) in pairs) or _flanks(e, *pair)
                for e in events
            )


def _flanks(event, code, target):
    """In Trierarch a blow on a flank or the rear has no combat of its own."""
    moves = event.kind in ("move", "run-on") and event.ship == code
    return moves and bool(re.search(rf"(flank|rear) of {{{target}}}", event.text))


def _foreseen(intents, warned, events):
    """Ships under intents that collided with a friend, as the preview said they would or might."""
    return {
        e.ship
        for e in events
        if e.kind in ("bump", "collision") and e.ship in intents
        if e.target and e.target[0] == e.ship[0]
        if re.search(rf"(collide with|run into) {e.target}\b", str(warned.get(e.ship)))
    }


def _steers(before, code, events):
    """Whether she was neither held fast nor adrift."""
    held = hasattr(before, "held") and before.held(before.ships[code])
    return not held and not any(e.kind == "drift" and e.ship == code for e in events)


def _named(text):
    """A group is named by its span, as in "A7-A9"."""
    for side, first, last in re.findall(r"\b([AB])(\d+)(?:-[AB](\d+))?", text):
        yield from (f"{side}{n}" for n in range(int(first), int(last or first) + 1))


def _idle(before, after, intents, events):
    """Attackers that were free to act and did not move, and of whom the report says nothing."""
    told = {code for e in events for code in (e.ship, e.target, *_named(e.text))}
    ships = (before.ships[code] for code, order in intents.items() if order.target)
    return {
        ship.code
        for ship in ships
        if after.ships[ship.code].pose == ship.pose
        and ship.code not in told
        and not (before.grappled_to(ship) or getattr(ship, "immobile", False))
    }


def report(match, tally):
    battles = tally["won"] + tally["lost"] + tally["drawn"]
    figures = [f"won {tally['won']} of {battles} ({tally['drawn']} drawn)"]
    if match in GOALS:
        figures[0] += ", goal {:.0%} to {:.0%}".format(*GOALS[match])
    figures += [
        ", ".join(f"as {s} {tally['won as', s]} of {tally['battles as', s]}" for s in "AB"),
        f"{tally['turns'] / max(battles, 1):.1f} turns each",
        f"against a friend {tally['against a friend']} of {tally['ship-turns']} ship-turns "
        f"({tally['helpless']} of them held fast or adrift)",
        f"collisions foreseen {tally['foreseen']} "
        f"(and {tally['foreseen, helpless']} held fast or adrift)",
        f"idle two turns untold {tally['idle']} (told why {tally['told why']})",
    ]
    for band in ("likely", "even", "unlikely"):
        if tally[band]:
            figures.append(f"{band} connected {tally[band, 'connected']} of {tally[band]}")
    longest = (f"{key[0]} {tally[key]:.2f}" for key in tally if key[1:] == ("longest",))
    return f"{match}: {' | '.join(figures)} | longest, in s: {', '.join(longest)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", help="a game, or game.scenario")
    parser.add_argument(
        "matches", nargs="*", default=GOALS, help="pairs of attack, lessons, easy, normal and hard"
    )
    parser.add_argument("--battles", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=0)
    asked = parser.parse_args()
    for match in asked.matches:
        tally = Counter()
        for seed in range(asked.first_seed, asked.first_seed + asked.battles):
            play(asked.name, match.split(":"), seed, tally)
        print(report(match, tally), flush=True)


if __name__ == "__main__":
    main()
