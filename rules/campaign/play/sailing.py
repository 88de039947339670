"""Every squadron sails at once, a lane at a time, until it meets an enemy."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import cycle

from rules.campaign.naming import tell_apart
from rules.campaign.play.retreat import fall_back, hopeless, pursue
from rules.campaign.play.season import Season, all_named, named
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
        board = self.season.board
        for squadron in (each for each in self._free() if each.stance == "fight"):
            side, ally = squadron.side, board.ally(squadron.side)
            here = [battle for battle in board.open_battles if battle.site == [squadron.at]]
            ours = [battle for battle in here if side in battle.places]
            theirs = [
                battle
                for battle in here
                if ally in battle.places
                and all(board.hostile(side, enemy) for enemy in battle.enemies(ally))
            ]
            if ours or theirs:
                battle = (ours or theirs)[0]
                squadron.battle = battle.number
                if ally and not ours:
                    battle.places[side], battle.allies[ally] = squadron.at, side

    def _meet_all(self, found: Iterable[tuple[Site, Squadron]]) -> None:
        sites: dict[Site, dict[tuple[Side, str], Force]] = {}
        for site, squadron in found:
            who = squadron.side, squadron.at
            sites.setdefault(site, {}).setdefault(who, Force(*who)).squadrons.append(squadron)
        for site, forces in sorted(sites.items()):
            if len(forces) > 1:
                self._meet(site, list(forces.values()))

    def _meet(self, site: Site, forces: list[Force]) -> None:
        board = self.season.board

        def opposed(one: Force, other: Force) -> bool:
            crossing = len(site) == 1 or one.at != other.at
            return board.hostile(one.side, other.side) and crossing and (one.fights or other.fights)

        def with_ally(force: Force, enemies: list[Force]) -> list[Force]:
            allies = (f for f in caught if (f.side, f.at) == (board.ally(force.side), force.at))
            joining = (f for f in allies if all(board.hostile(f.side, e.side) for e in enemies))
            return [force, *joining]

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
                continue
            ours = with_ally(force, [enemy])
            theirs = with_ally(enemy, ours)
            caught = [each for each in caught if each not in theirs]
            outmatched = hopeless(_squadrons(theirs), _squadrons(ours), self.season.book)
            if outmatched and not any(each.fights for each in theirs):
                self._drive_off(site, ours, theirs)
                caught.insert(0, force)
            else:
                caught = [each for each in caught if each not in ours]
                self._engage(ours, theirs)
                joined = True
        for force in left if joined else ():
            self.halted |= {squadron.code for squadron in force.squadrons}
            text = f"{_codes(force)} must stand off while others fight {_where(site)}."
            self.season.tell("stand off", "4.4", text, force.side, weight=Weight.HARM)

    def _strength(self, force: Force) -> float:
        return strength(ships_in(force.squadrons), self.season.book)

    def _slips_away(self, site: Site, force: Force, enemies: list[Side]) -> bool:
        season, who = self.season, (force.side, site)
        if len(site) == 1 and season.board.owners.get(force.at) in season.board.friends(force.side):
            return True
        if who not in self.slipped:
            dice = self.dice.about(f"{force.side} avoids {'/'.join(site)}")
            away = self.slipped[who] = dice.check(season.book.figures.meeting.slips_away, "avoid")
            text = f"{named(force.side)} {'slips away' if away else 'is caught'} {_where(site)}"
            audience = dict.fromkeys([force.side, *enemies])
            season.tell("avoid", "4.2", text + ": {dice}.", *audience, dice=dice)
        return self.slipped[who]

    def _drive_off(self, site: Site, strong: list[Force], weak: list[Force]) -> None:
        season, ships = self.season, ships_in(_squadrons(weak))
        hunters, hunted = [each.side for each in strong], [each.side for each in weak]
        text = f"{all_named(hunters)} {'drive' if hunters[1:] else 'drives'} off "
        text += f"{counted(len(ships), 'ship')} of {all_named(hunted)} {_where(site)}, "
        season.tell(
            "rout", "4.3", text + "without a battle.", *hunters, *hunted, weight=Weight.HARM
        )
        pursuers = cycle(each.squadrons[0] for each in strong)
        pursue(season, self.dice, ships, pursuers, hunters + hunted)
        fall_back(season, [squadron for squadron in _squadrons(weak) if squadron.ships], site)

    def _engage(self, one: list[Force], other: list[Force]) -> None:
        board = self.season.board
        # Factions A and B keep their own letters on the table.
        teams = sorted((one, other), key=lambda team: (team[0].side == "B", team[0].side))
        forces = [team[0] for team in teams] + [ally for team in teams for ally in team[1:]]
        battle = Battle(
            number=len(board.battles) + 1,
            season=board.season,
            places={force.side: force.at for force in forces},
            allies={team[0].side: team[1].side for team in teams if team[1:]},
        )
        board.battles.append(battle)
        for squadron in _squadrons(forces):
            squadron.battle = battle.number


def call_battles(season: Season, dice: Dice) -> None:
    for battle in season.board.open_battles:
        met: list[str] = []
        for team in battle.teams.values():
            battle.ships |= _line_of_battle(season, battle, team, met)
        waters = dice.about(f"battle {battle.number}")
        battle.seed = waters.roll("waters", sides=1000)
        fleets = (
            " with ".join(f"{named(s)} ({counted(len(battle.ships[s]), 'ship')})" for s in team)
            for team in battle.teams.values()
        )
        text = f"{(', and ' if battle.allies else ' and ').join(fleets)} meet {battle.where}."
        leader = season.board.leader
        if leader and leader in battle.places and (stake := season.board.stake(season.book)):
            battle.leader, battle.stake = leader, stake
            text += f" As leader, {named(leader)} has {counted(stake, 'laurel')} at stake."
        season.tell("battle", "4.1", text, weight=Weight.LOSS, dice=waters, battle=battle.number)


def _line_of_battle(
    season: Season, battle: Battle, team: list[Side], met: list[str]
) -> dict[Side, list[str]]:
    """All the ships that are there. If too many are, the strongest, and one of each ally's."""
    book, fleets = season.book, {}
    for side in team:
        there = (s for s in season.war.squadrons() if (s.side, s.battle) == (side, battle.number))
        fleets[side] = sorted(ships_in(there), key=lambda ship: -ship.strength(book))
        for ship in fleets[side]:
            tell_apart(season, season.war.factions[side], ship, met)
        met += (ship.name for ship in fleets[side])
    ranked = sorted(
        (place > 0, -ship.strength(book), place, side)
        for side, ships in fleets.items()
        for place, ship in enumerate(ships)
    )
    berths = [side for *_, side in ranked[: book.figures.most_ships]]
    return {side: [ship.name for ship in fleets[side][: berths.count(side)]] for side in team}


def _squadrons(forces: Iterable[Force]) -> list[Squadron]:
    return [squadron for force in forces for squadron in force.squadrons]


def _where(site: Site) -> str:
    return f"between {listed(site)}" if site[1:] else f"at {site[0]}"


def _codes(force: Force) -> str:
    return listed([squadron.code for squadron in force.squadrons])
