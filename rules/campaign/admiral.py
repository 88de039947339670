"""The computer's orders for a faction, from that faction's view alone."""

from dataclasses import dataclass, field

from rules.campaign.state import Squadron, strength
from rules.campaign.view import View

# A squadron refits when this share of it is damaged.
_BATTERED = 25
# It will attack with this share of the enemy's strength.
_BOLD = 0.8
# A squadron this strong, as a share of the main fleet, acts on its own.
_DETACHED = 0.6
_SCOUTS = 2


@dataclass
class _Staff:
    view: View
    gold: int
    lines: list[str] = field(default_factory=list)
    # The strength already sent to each port.
    sent: dict[str, float] = field(default_factory=dict)

    def enemy_at(self, *places: str) -> float:
        """The strongest faction in sight there, taken to be undamaged."""
        designs = self.view.book.designs
        seen = (each for each in self.view.sightings if each.at in places)
        return max((sum(designs[d].price for d in each.designs) for each in seen), default=0)

    def lure(self, at: str, power: float, port: str) -> float:
        """What sending this much strength to a port is worth, for each season that it takes."""
        view, book = self.view, self.view.book
        side, owner = view.mine.side, view.board.owners.get(port)
        route = book.theatre.route(at, port)
        enemy, friends = self.enemy_at(port, *route), self.sent.get(port, 0)
        near = self.enemy_at(port, *book.theatre.neighbours(port))
        if power + friends < _BOLD * enemy or (friends and friends >= near):
            return 0
        worth = float(book.contested.get(port, 1))
        seasons = max(1, -(-len(route) // book.figures.speed))
        blockade = view.board.blockades.get(port)
        if owner == side:
            worth *= 2 if blockade else 0.9 if near and port in book.contested else 0
        elif owner:
            leading = view.board.laurels[owner] == max(view.board.laurels.values())
            worth *= (1.8 if leading else 1.4) if port in book.contested else 0.3
            seasons += not (blockade and blockade.side == side) and not enemy
        worth += book.figures.victory.battle * (power + friends >= enemy > 0)
        return worth / (seasons + len(route) / 10)

    def best(self, at: str, power: float, ports: list[str]) -> str | None:
        lures = {port: self.lure(at, power, port) for port in ports}
        return max((port for port in lures if lures[port]), key=lures.__getitem__, default=None)

    def order(self, squadron: Squadron, main: Squadron) -> None:
        view, book, code = self.view, self.view.book, squadron.code
        power, far = strength(squadron.ships, book), book.theatre.distances(squadron.at)
        havens = view.board.open_ports(squadron.side)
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
        """A weak squadron takes only what is free or half won, or else joins the main fleet."""
        book, board = self.view.book, self.view.board
        if strength(squadron.ships, book) >= _DETACHED * strength(main.ships, book):
            return book.theatre.ports
        reach = book.theatre.within(book.figures.speed, [squadron.at])
        return [
            port
            for port in book.contested
            if port in reach and not self.enemy_at(port)
            if port not in board.owners or port == squadron.blockade
        ]

    def stance(self, squadron: Squadron, power: float) -> str:
        near = self.enemy_at(squadron.at, *self.view.book.theatre.neighbours(squadron.at))
        return "fight" if power >= _BOLD * near else "avoid"

    def scout(self, squadron: Squadron, power: float, goal: str) -> None:
        """Send the lightest ships to take a free port, unless they are needed in the line."""
        view, book = self.view, self.view.book
        spare = sorted(ship.strength(book) for ship in squadron.ships)[:_SCOUTS]
        needed = self.enemy_at(goal, *book.theatre.neighbours(goal))
        scattered = len(view.mine.squadrons) > _SCOUTS
        if scattered or len(squadron.ships) <= 2 * _SCOUTS or power - sum(spare) < needed:
            return
        reach = book.theatre.within(book.figures.speed, [squadron.at])
        free = [p for p in book.contested if p in reach and p not in view.board.owners]
        if port := self.best(squadron.at, sum(spare), [p for p in free if p not in self.sent]):
            self.sent[port] = sum(spare)
            self.lines.append(f"{squadron.code} split {_SCOUTS} to {port}")

    def build(self, near: str) -> None:
        """More of what the fleet has most of, at the yards nearest the main squadron."""
        view, book, side = self.view, self.view.book, self.view.mine.side
        afloat = [ship.design for ship in view.mine.ships]
        room, far = book.figures.most_ships - len(afloat), book.theatre.distances(near)
        for port in sorted(view.board.open_ports(side), key=far.__getitem__):
            prices = {d: book.designs[d].price for d in book.navies[side]}
            counts = {d: min(book.slips(port), self.gold // p, room) for d, p in prices.items()}
            design = max(prices, key=lambda d: counts[d] * prices[d] * (1 + (d in afloat) / 2))
            if counts[design] > 0:
                self.lines.append(f"{port} build {counts[design]} {design}")
                self.gold -= counts[design] * prices[design]
                room -= counts[design]


def command(view: View) -> str:
    staff, book = _Staff(view, view.purse), view.book
    squadrons = sorted(view.mine.squadrons.values(), key=lambda s: -strength(s.ships, book))
    for squadron in squadrons:
        staff.order(squadron, squadrons[0])
    staff.build(squadrons[0].at if squadrons else book.homes[view.mine.side])
    return "\n".join(staff.lines)
