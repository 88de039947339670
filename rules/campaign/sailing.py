"""Every squadron sails at once, a lane at a time, until it meets an enemy."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.campaign.naming import tell_apart
from rules.campaign.retreat import fall_back, hopeless, pursue
from rules.campaign.season import Season, named
from rules.campaign.state import Battle, Squadron, ships_in, strength
from rules.dice.dice import Dice
from rules.events import Weight
from rules.game import Side
from rules.words import counted, listed

# A place, or the two ends of a lane.
Site = tuple[str, ...]


@dataclass
class Force:
    """One faction's squadrons at a meeting."""

    side: Side
    at: str
    squadrons: list[Squadron] = field(default_factory=list)

    @property
    def fights(self) -> bool:
        return any(squadron.stance == "fight" for squadron in self.squadrons)


@dataclass
class Sailing:
    season: Season
    dice: Dice
    # Squadrons that go no further this season.
    halted: set[str] = field(default_factory=set)
    # One die settles whether a faction slips away from a place, however long it stays there.
    slipped: dict[tuple[Side, Site], bool] = field(default_factory=dict)

    def sail(self) -> None:
        war = self.season.war
        tracks = {squadron.code: [squadron.at] for squadron in war.squadrons()}
        for _ in range(self.season.book.figures.speed):
            self._meet_all((tuple(sorted((s.at, s.course[0]))), s) for s in self._under_way())
            for squadron in self._under_way():
                squadron.at = squadron.course.pop(0)
                tracks[squadron.code].append(squadron.at)
            self._reinforce()
            self._meet_all(((squadron.at,), squadron) for squadron in self._free())
        for code, (start, *track) in tracks.items():
            if track:
                by = f", by way of {listed(track[:-1])}" if len(track) > 1 else ""
                text = f"{code} sails from {start} to {track[-1]}{by}."
                self.season.tell("sail", "3.1", text, code[0])

    def _free(self) -> list[Squadron]:
        return [s for s in self.season.war.squadrons() if s.battle is None and not s.beaten]

    def _under_way(self) -> list[Squadron]:
        return [s for s in self._free() if s.course and s.code not in self.halted]

    def _reinforce(self) -> None:
        for battle in self.season.board.open_battles:
            for squadron in self._free():
                ours = squadron.side in battle.places and battle.site == [squadron.at]
                if ours and squadron.stance == "fight":
                    squadron.battle = battle.number

    def _meet_all(self, found: Iterable[tuple[Site, Squadron]]) -> None:
        sites: dict[Site, dict[tuple[Side, str], Force]] = {}
        for site, squadron in found:
            who = squadron.side, squadron.at
            sites.setdefault(site, {}).setdefault(who, Force(*who)).squadrons.append(squadron)
        for site, forces in sorted(sites.items()):
            if len(forces) > 1:
                self._meet(site, list(forces.values()))

    def _meet(self, site: Site, forces: list[Force]) -> None:
        def opposed(one: Force, other: Force) -> bool:
            crossing = len(site) == 1 or one.at != other.at
            return one.side != other.side and crossing and (one.fights or other.fights)

        hunters = [[each.side for each in forces if opposed(force, each)] for force in forces]
        caught = [
            force
            for force, enemies in zip(forces, hunters, strict=True)
            if enemies and (force.fights or not self._slips_away(site, force, enemies))
        ]
        caught.sort(key=lambda force: -self._strength(force))
        left, joined = [], False
        while caught:
            force = caught.pop(0)
            enemy = next((each for each in caught if opposed(force, each)), None)
            if enemy is None:
                left.append(force)
            elif not enemy.fights and hopeless(enemy.squadrons, force.squadrons, self.season.book):
                caught.remove(enemy)
                self._drive_off(site, force, enemy)
                caught.insert(0, force)
            else:
                caught.remove(enemy)
                self._engage(force, enemy)
                joined = True
        for force in left if joined else ():
            self.halted |= {squadron.code for squadron in force.squadrons}
            text = f"{_codes(force)} must stand off while others fight {_where(site)}."
            self.season.tell("stand off", "4.4", text, force.side, weight=Weight.HARM)

    def _strength(self, force: Force) -> float:
        return strength(ships_in(force.squadrons), self.season.book)

    def _slips_away(self, site: Site, force: Force, enemies: list[Side]) -> bool:
        season, who = self.season, (force.side, site)
        if len(site) == 1 and season.board.owners.get(force.at) == force.side:
            return True
        if who not in self.slipped:
            dice = self.dice.about(f"{force.side} avoids {'/'.join(site)}")
            away = self.slipped[who] = dice.check(season.book.figures.meeting.slips_away, "avoid")
            text = f"{named(force.side)} {'slips away' if away else 'is caught'} {_where(site)}"
            audience = dict.fromkeys([force.side, *enemies])
            season.tell("avoid", "4.2", text + ": {dice}.", *audience, dice=dice)
        return self.slipped[who]

    def _drive_off(self, site: Site, strong: Force, weak: Force) -> None:
        season, ships = self.season, ships_in(weak.squadrons)
        text = f"{named(strong.side)} drives off {counted(len(ships), 'ship')} of "
        text += f"{named(weak.side)} {_where(site)}, without a battle."
        season.tell("rout", "4.3", text, strong.side, weak.side, weight=Weight.HARM)
        pursue(season, self.dice, ships, weak.side, strong.squadrons[0], (strong.side, weak.side))
        fall_back(season, [squadron for squadron in weak.squadrons if squadron.ships], site)

    def _engage(self, one: Force, other: Force) -> None:
        board = self.season.board
        # Factions A and B keep their own letters on the table.
        pair = sorted((one, other), key=lambda force: (force.side == "B", force.side))
        places = {force.side: force.at for force in pair}
        battle = Battle(number=len(board.battles) + 1, season=board.season, places=places)
        board.battles.append(battle)
        for squadron in (*one.squadrons, *other.squadrons):
            squadron.battle = battle.number


def call_battles(season: Season, dice: Dice) -> None:
    """Choose each battle's ships: all that are there, or the strongest if too many are."""
    book = season.book
    for battle in season.board.open_battles:
        met: list[str] = []
        for side in battle.places:
            there = (
                s for s in season.war.squadrons() if (s.side, s.battle) == (side, battle.number)
            )
            ships = sorted(ships_in(there), key=lambda ship: -ship.strength(book))
            for ship in ships:
                tell_apart(season, season.war.factions[side], ship, met)
            met += (ship.name for ship in ships)
            battle.ships[side] = [ship.name for ship in ships[: book.figures.most_ships]]
        waters = dice.about(f"battle {battle.number}")
        battle.seed = waters.roll("waters", sides=1000)
        fleets = (f"{named(s)} ({counted(len(n), 'ship')})" for s, n in battle.ships.items())
        text = f"{' and '.join(fleets)} meet {battle.where}."
        season.tell("battle", "4.1", text, weight=Weight.LOSS, dice=waters, battle=battle.number)


def _where(site: Site) -> str:
    return f"between {listed(site)}" if site[1:] else f"at {site[0]}"


def _codes(force: Force) -> str:
    return listed([squadron.code for squadron in force.squadrons])
