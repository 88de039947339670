"""Whole campaigns between computer admirals, with the books audited at every step."""

from collections import Counter
from random import Random

from rules.campaign import battles
from rules.campaign.battles import Fortune, Report
from rules.campaign.campaign_service import Wear
from rules.campaign.game import CAMPAIGN, REPORT
from rules.campaign.state import strength
from rules.dice.dice import Dice
from rules.dice.sources import Seeded


def guessed(war, book, battle, secret):
    """A quick random result, which favours the stronger fleet."""
    random, coded = Random(f"{secret}/{battle.number}"), battles.vessels(war, battle)
    power = [strength([s for c, s in coded.items() if c[0] == x], book) ** 2 for x in "AB"]
    winner = random.choices(["A", "B", None], [*power, sum(power) / 10])[0]
    fates = ["sunk", "taken", "withdrawn", None]
    ships = {
        ship.name: Fortune(
            fate=random.choices(fates, [1, 1, 1, 7] if code[0] == winner else [3, 2, 1, 4])[0],
            wear=Wear.of({"crew": random.randrange(2)}, random.random() / 2),
        )
        for code, ship in coded.items()
    }
    return Report(battle=battle.number, winner=battle.sides.get(winner), how="by post", ships=ships)


def admiral(view, random):
    checked = CAMPAIGN.check(view, [view.side], "", CAMPAIGN.suggest(view, [view.side]))
    assert not checked.problems, checked.problems
    return checked.draft


def unchecked(view, random):
    """The admiral, in half the time. The season reads his orders again in any case."""
    return CAMPAIGN.suggest(view, [view.side])


def madman(view, random):
    """Any order at all, for anything. Those that are legal are given."""
    places, mine = list(view.book.theatre.places), view.mine
    codes, lines = list(mine.squadrons), []
    for code in codes * 2:
        there, ship = random.choice(places), random.choice(mine.squadrons[code].ships).name
        wordings = (
            *(f"{code} {verb} {there}" for verb in ("sail", "blockade", "split 2 to")),
            *(f"{code} {verb}" for verb in ("repair", "hold", "avoid", "fight", "blockade")),
            f"{code} merge {random.choice(codes)}",
            f"{ship} split to {there}",
        )
        lines.append(random.choice(wordings))
    for port in view.board.ports_of(view.side):
        design = random.choice(view.book.navies[view.side])
        lines.append(f"{port} build {random.randint(1, 2)} {design}")
    for other in view.board.at_war:
        port, gold = random.choice(view.board.ports_of(view.side)), random.randint(1, 9)
        deals = ("offer truce to", "offer alliance to", f"give {gold} gold to", f"cede {port} to")
        lines.append(f"{random.choice((*deals, 'ally with', 'break with', 'betray'))} {other}")
    return CAMPAIGN.check(view, [view.side], "", "\n".join(lines)).draft


def play(opening, seed, fight=guessed, player=admiral):
    """Each step: the war before it, the war after it, and its events."""
    war, book, step, random = opening.state, opening.book, 0, Random(seed)
    while not war.board.result:
        if war.board.open_battles:
            report = fight(war, book, random.choice(war.board.open_battles), str(seed))
            orders = {REPORT: report.model_dump_json()}
        else:
            orders = {s: player(CAMPAIGN.view(war, book, s), random) for s in CAMPAIGN.owes(war)}
        step += 1
        after, events = CAMPAIGN.resolve(war, orders, book, Dice(Seeded(str(seed), step, orders)))
        yield war, after, events
        war = after


def audit(book, before, after, events=()):
    """Ships and gold, worked out from the two positions, the gifts told, and the rules alone."""
    gifts = [e.outcome for e in events if e.kind == "gift" and e.audience == e.outcome["to"]]
    had, has = (
        {ship.name: ship for f in war.factions.values() for ship in (*f.ships, *f.lost)}
        for war in (before, after)
    )
    everywhere = Counter(ship.name for f in after.factions.values() for ship in (*f.ships, *f.lost))
    assert set(everywhere.values()) == {1} and set(had) <= set(has)
    assert set(has) == {name for f in after.factions.values() for name in f.christened}
    assert all(has[name].design == ship.design for name, ship in had.items())
    closed, repaired = (
        after.board.season > before.board.season,
        f"Season {before.board.season}: rep",
    )
    for side, faction in after.factions.items():
        was = before.factions[side]
        assert faction.lost[: len(was.lost)] == was.lost
        assert all(squadron.ships for squadron in faction.squadrons.values())
        new = faction.christened[len(was.christened) :]
        spent = sum(book.designs[has[name].design].price for name in new)
        for ship in was.ships:
            if any(
                line.startswith(repaired) for line in has[ship.name].history[len(ship.history) :]
            ):
                spent += -(-book.designs[ship.design].price * ship.wear.percent // 200)
        pay = sum(
            8 if port in book.homes.values() else 3 * book.theatre.places[port].worth
            for port, owner in after.board.owners.items()
            if closed and owner == side and port not in after.board.blockades
        )
        given, got = (sum(g["gift"] for g in gifts if g[who] == side) for who in ("by", "to"))
        assert spent + given <= was.gold and faction.gold == was.gold - spent - given + got + pay
