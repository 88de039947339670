"""The computer admiral: write a faction's orders for a season from its own view alone."""

from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from rules.campaign.computer.diplomacy import Diplomat
from rules.campaign.play.building import within_quota
from rules.campaign.state import Squadron, Vessel, strength
from rules.campaign.view import View
from rules.game import Level, Side

# A squadron refits when this share of it is damaged.
_BATTERED = 25
# A squadron this strong, as a share of the main fleet, acts on its own.
_DETACHED = 0.6
# In the first season, even the best misjudges ports by this share, so that its opening varies.
_OPENING_WHIM = 0.35
# How much more it wants the ports of a leader who is running away.
_COMBINING = 2


class _Temper(NamedTuple):
    # It will attack with this share of the enemy's strength.
    bold: float
    # The share by which it may misjudge what a port is worth.
    misjudges: float
    # The share of its gold that it spends in a season.
    spends: float
    # It sends light ships to the ports that lie open.
    scouts: bool
    # The share of seasons in which it forgets a squadron.
    forgets: float = 0


_TEMPERS: dict[Level, _Temper] = {
    "easy": _Temper(bold=0.5, misjudges=0.9, spends=0.25, scouts=False, forgets=0.4),
    "normal": _Temper(bold=0.8, misjudges=0.35, spends=1, scouts=True),
    "hard": _Temper(bold=1, misjudges=0.15, spends=1, scouts=True),
}


@dataclass
class _Staff:
    view: View
    temper: _Temper
    # By port: what its worth is multiplied by this season, so that no two wars run alike.
    fancies: dict[str, float]
    gold: int
    squadrons: int
    # The factions that it will be at peace with as it sails, and the one that all are against.
    friends: set[Side]
    runaway: Side | None
    lines: list[str] = field(default_factory=list)
    # The strength already sent to each port.
    sent: dict[str, float] = field(default_factory=dict)

    def enemy_at(self, *places: str) -> float:
        """The strongest faction in sight there, taken to be undamaged."""
        designs = self.view.book.designs
        seen = (each for each in self.view.sightings if each.at in places)
        seen = (each for each in seen if each.side not in self.friends)
        return max((sum(designs[d].price for d in each.designs) for each in seen), default=0)

    def lure(self, at: str, power: float, port: str) -> float:
        """What sending this much strength to a port is worth, for each season that it takes."""
        view, book = self.view, self.view.book
        side, owner = view.mine.side, view.board.owners.get(port)
        route = book.theatre.route(at, port)
        enemy, friends = self.enemy_at(port, *route), self.sent.get(port, 0)
        near = self.enemy_at(port, *book.theatre.neighbours(port))
        if power + friends < self.temper.bold * enemy or (friends and friends >= near):
            return 0
        worth = float(book.contested.get(port, 1))
        seasons = max(1, -(-len(route) // book.figures.speed))
        blockade = view.board.blockades.get(port)
        if owner == side:
            worth *= 2 if blockade else 0.9 if near and port in book.contested else 0
        elif owner in self.friends:
            return 0
        elif owner:
            leading = view.board.laurels[owner] == max(view.board.laurels.values())
            worth *= (1.8 if leading else 1.4) if port in book.contested else 0.3
            worth *= _COMBINING if owner == self.runaway else 1
            seasons += not (blockade and blockade.side == side) and not enemy
        if power + friends >= enemy > 0:
            staked = any((s.at, s.side) == (port, view.board.leader) for s in view.sightings)
            worth += book.figures.victory.battle + (view.board.stake(book) if staked else 0)
        return worth * self.fancies.get(port, 1) / (seasons + len(route) / 10)

    def best(self, at: str, power: float, ports: list[str]) -> str | None:
        lures = {port: self.lure(at, power, port) for port in ports}
        return max((port for port in lures if lures[port]), key=lures.__getitem__, default=None)

    def order(self, squadron: Squadron, main: Squadron) -> None:
        view, book, code = self.view, self.view.book, squadron.code
        power, far = strength(squadron.ships, book), book.theatre.distances(squadron.at)
        havens = view.board.havens(squadron.side)
        haven = min(havens or [book.homes[squadron.side]], key=far.__getitem__)
        bill = sum(ship.repair_bill(book) for ship in squadron.ships)
        damage = sum(ship.wear.percent for ship in squadron.ships) / len(squadron.ships)
        refits = damage >= _BATTERED and havens and view.ordering_for < book.seasons
        if refits and haven == squadron.at and bill <= self.gold:
            self.gold -= bill
            self.lines.append(f"{code} repair, {self.stance(squadron, power)}")
        elif squadron is not main and squadron.at == main.at and not squadron.blockade:
            self.lines.append(f"{code} merge {main.code}")
        elif goal := self.best(squadron.at, power, self.errands(squadron, main)):
            self.sent[goal] = self.sent.get(goal, 0) + power
            self.lines.append(f"{code} {'sail' if goal in self.own else 'blockade'} {goal}, fight")
            self.scout(squadron, power, goal)
        elif squadron is not main:
            self.lines.append(f"{code} merge {main.code}, avoid")
        else:
            self.lines.append(f"{code} sail {haven}, avoid")

    @property
    def own(self) -> list[str]:
        return self.view.board.ports_of(self.view.mine.side)

    def errands(self, squadron: Squadron, main: Squadron) -> list[str]:
        """A weak squadron takes only what lies open, or else joins the main fleet."""
        book, own = self.view.book, self.own
        strong = strength(squadron.ships, book) >= _DETACHED * strength(main.ships, book)
        ports = book.theatre.ports if strong else self.open_ports(squadron.at)
        return [port for port in ports if port in own or book.needs(port) <= len(squadron.ships)]

    def stance(self, squadron: Squadron, power: float) -> str:
        near = self.enemy_at(squadron.at, *self.view.book.theatre.neighbours(squadron.at))
        return "fight" if power >= self.temper.bold * near else "avoid"

    def scout(self, squadron: Squadron, power: float, goal: str) -> None:
        """Send the lightest ships to ports that lie open, unless they are needed in the line."""
        book = self.view.book
        ships = sorted(squadron.ships, key=lambda ship: ship.strength(book))
        needed = self.enemy_at(goal, *book.theatre.route(squadron.at, goal))
        while self.temper.scouts and self.squadrons < book.figures.most_squadrons:
            spare, lures = len(ships) - book.needs(goal), {}
            for port in self.open_ports(squadron.at):
                party = strength(ships[: book.needs(port)], book)
                if book.needs(port) <= spare and power - party >= needed and port not in self.sent:
                    lures[port] = self.lure(squadron.at, party, port)
            if not any(lures.values()):
                return
            port = max(lures, key=lures.__getitem__)
            sent, ships = ships[: book.needs(port)], ships[book.needs(port) :]
            self.lines += [f"{ship.name} split to {port}" for ship in sent]
            self.sent[port] = strength(sent, book)
            self.squadrons, power = self.squadrons + 1, power - self.sent[port]

    def open_ports(self, at: str) -> list[str]:
        """Those within a season's sail that are not ours, and have no enemy in sight."""
        book = self.view.book
        spared = [port for side in self.friends for port in self.view.board.ports_of(side)]
        reach = book.theatre.within(book.figures.speed, [at]) - {*self.own, *spared}
        return [port for port in book.contested if port in reach and not self.enemy_at(port)]

    def build(self, near: str) -> None:
        """More of what the fleet has most of, at the yards nearest the main squadron."""
        view, book, side = self.view, self.view.book, self.view.mine.side
        ships = view.mine.ships
        afloat = [ship.design for ship in ships]
        room, far = book.figures.most_ships - len(afloat), book.theatre.distances(near)
        for port in sorted(view.board.open_ports(side), key=far.__getitem__):
            prices = {d: book.designs[d].price for d in book.navies[side]}
            counts = {
                d: within_quota(book, ships, d, min(book.slips(port), self.gold // p, room))
                for d, p in prices.items()
            }
            design = max(prices, key=lambda d: counts[d] * prices[d] * (1 + (d in afloat) / 2))
            if counts[design] > 0:
                self.lines.append(f"{port} build {counts[design]} {design}")
                self.gold -= counts[design] * prices[design]
                room -= counts[design]
                ships += [Vessel(name="", design=design)] * counts[design]


def command(view: View, level: Level = "normal", stream: Random | None = None) -> str:
    """A season's orders for the viewing faction, as text."""
    book, temper = view.book, _TEMPERS[level]
    ports = book.theatre.ports
    error = max(temper.misjudges, _OPENING_WHIM) if view.ordering_for == 1 else temper.misjudges
    fancies = {port: 1 + stream.uniform(-error, error) for port in ports} if stream else {}
    diplomat, gold = Diplomat(view), int(view.purse * temper.spends)
    deals = diplomat.deals()
    friends = {side for side in view.board.at_war if view.at_peace(side, deals)}
    staff = _Staff(view, temper, fancies, gold, len(view.mine.squadrons), friends, diplomat.runaway)
    squadrons = sorted(view.mine.squadrons.values(), key=lambda s: -strength(s.ships, book))
    for squadron in squadrons:
        if not (stream and view.ordering_for > 1 and stream.random() < temper.forgets):
            staff.order(squadron, squadrons[0])
    staff.build(squadrons[0].at if squadrons else book.homes[view.mine.side])
    return "\n".join([*staff.lines, *map(str, deals)])
