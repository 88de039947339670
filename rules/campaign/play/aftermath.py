"""Apply a finished battle's losses, prizes and retreats to the campaign."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

from rules.campaign.battles import Fortune, Report, commands, vessels
from rules.campaign.book import GRADES
from rules.campaign.play.retreat import fall_back, hopeless, pursue, take
from rules.campaign.play.season import Season, all_named, named
from rules.campaign.state import Battle, Squadron, Vessel, ships_in
from rules.dice.dice import Dice
from rules.errors import Refusal
from rules.events import Weight
from rules.game import Result, Side
from rules.words import counted, listed

_OTHER = {"A": "B", "B": "A"}


def take_in(season: Season, report: Report, dice: Dice) -> None:
    """Apply one battle's report. Refuses if that battle is not open."""
    battle = next((b for b in season.board.open_battles if b.number == report.battle), None)
    if battle is None:
        raise Refusal(f"Battle {report.battle} is not being fought.")
    war, battle.result = season.war, Result(winner=report.winner)
    victors = battle.victors
    forces = {
        letter: [s for s in war.squadrons() if s.battle == battle.number and s.side in team]
        for letter, team in battle.teams.items()
    }
    _announce(season, battle, report)
    prizes: dict[Side, list[Vessel]] = {letter: [] for letter in forces}
    fleeing: list[Vessel] = []
    whose = commands(battle)
    for code, ship in vessels(war, battle).items():
        side, fortune = whose[code], report.ships.get(ship.name, Fortune(wear=ship.wear))
        ship.wear = fortune.wear
        if fortune.fate == "sunk":
            season.record(ship, f"sunk {battle.where}.")
            war.factions[side].strike_off(ship)
            war.factions[side].lost.append(ship)
        elif fortune.fate == "taken" and side not in victors:
            war.factions[side].strike_off(ship)
            prizes[_OTHER[code[0]]].append(ship)
        else:
            _blood(season, battle, side, ship, fortune)
            if fortune.fate is None and victors and side not in victors:
                fleeing.append(ship)
    captors = {letter: _captors(battle.teams[letter], forces[letter]) for letter in forces}
    for letter, taken in prizes.items():
        for prize in taken:
            take(season, prize, next(captors[letter]))
    if winner := next((letter for letter, team in battle.teams.items() if team == victors), None):
        if ships_in(forces[winner]):
            pursue(season, dice, fleeing, captors[winner])
        fall_back(season, [each for each in forces[_OTHER[winner]] if each.ships], battle.site)
        for squadron in forces[winner] if battle.site[1:] else ():
            squadron.at = squadron.course.pop(0) if squadron.course else squadron.at
    else:
        _give_way(season, battle, forces)
    for squadron in (each for squadrons in forces.values() for each in squadrons):
        squadron.battle = None


def _give_way(season: Season, battle: Battle, forces: dict[Side, list[Squadron]]) -> None:
    """Or one boat could lift a siege, by keeping out of reach until the turn limit."""
    for letter, squadrons in forces.items():
        afloat = [each for each in squadrons if each.ships]
        if afloat and hopeless(afloat, forces[_OTHER[letter]], season.book):
            for side in dict.fromkeys(each.side for each in afloat):
                text = f"{named(side)} is too weak to stay, and falls back."
                season.tell("give way", "4.3", text, weight=Weight.HARM)
            fall_back(season, afloat, battle.site)


def _captors(team: list[Side], squadrons: list[Squadron]) -> Iterator[Squadron]:
    """Each ally's largest squadron, in turn. One with no ship left is passed over, if not both."""
    largest = [
        max((each for each in squadrons if each.side == side), key=lambda each: len(each.ships))
        for side in team
    ]
    return cycle([each for each in largest if each.ships] or largest)


def _blood(season: Season, battle: Battle, side: Side, ship: Vessel, fortune: Fortune) -> None:
    before = ship.grade(season.book)
    ship.battles += 1
    how = "drew with" if not battle.victors else "beat" if side in battle.victors else "lost to"
    notes = {"withdrawn": ", and withdrew", "taken": ", and was taken and retaken"}
    text = f"{how} {all_named(battle.enemies(side))} {battle.where}"
    text += f"{notes.get(fortune.fate or '', '')}."
    if (grade := ship.grade(season.book)) > before:
        text += f" Her crew is now {GRADES[grade]}."
    season.record(ship, text)


def _announce(season: Season, battle: Battle, report: Report) -> None:
    victors, laurels = battle.victors, season.book.figures.victory.battle
    beaten = battle.enemies(victors[0]) if victors else []
    for side in victors:
        season.board.laurels[side] += laurels
    if victors:
        beat, gain = ("beat", "each gains") if victors[1:] else ("beats", "gains")
        text = f"{all_named(victors)} {beat} {all_named(beaten)} {battle.where}, "
        text += f"and {gain} {counted(laurels, 'laurel')}."
    else:
        teams = [" with ".join(map(named, team)) for team in battle.teams.values()]
        text = f"{(', and ' if battle.allies else ' and ').join(teams)} draw {battle.where}."
    if report.how != "by post":
        text += f" It was {'settled' if report.how == 'by agreement' else 'fought'} {report.how}."
    facts: dict[str, Any] = {"battle": battle.number, "victors": [*victors], "beaten": [*beaten]}
    season.tell("result", "7.1", text, weight=Weight.LOSS, **facts)
    if battle.leader and battle.leader in beaten:
        _pay_stake(season, battle.leader, battle.stake, victors)
    for side, names in battle.ships.items():
        fates = {name: report.ships[name].fate for name in names if name in report.ships}
        losses = [
            f"{listed(lost)} ({fate})"
            for fate in (["sunk"] if side in victors else ["sunk", "taken"])
            if (lost := [name for name in fates if fates[name] == fate])
        ]
        if losses:
            text = f"{named(side)} loses {', and '.join(losses)}."
            season.tell("losses", "6.1", text, weight=Weight.HARM)


def _pay_stake(season: Season, leader: Side, stake: int, victors: list[Side]) -> None:
    laurels = season.board.laurels
    if paid := min(stake, laurels[leader] // len(victors)):
        for side in victors:
            laurels[leader] -= paid
            laurels[side] += paid
        whom = f"each of {all_named(victors)}" if victors[1:] else named(victors[0])
        text = f"{named(leader)} was the leader, and pays {counted(paid, 'laurel')} to {whom}."
        facts: dict[str, Any] = {"by": leader, "to": [*victors], "laurels": paid}
        season.tell("stake", "8.8", text, weight=Weight.HARM, **facts)
