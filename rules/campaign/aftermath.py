"""Apply a finished battle's losses, prizes and retreats to the campaign."""

from rules.campaign.battles import Fortune, Report, vessels
from rules.campaign.book import GRADES
from rules.campaign.retreat import fall_back, hopeless, pursue, take
from rules.campaign.season import Season, named
from rules.campaign.state import Battle, Squadron, Vessel
from rules.dice.dice import Dice
from rules.errors import Refusal
from rules.events import Weight
from rules.game import Result, Side
from rules.words import counted, listed


def take_in(season: Season, report: Report, dice: Dice) -> None:
    """Apply one battle's report. Refuses if that battle is not open."""
    battle = next((b for b in season.board.open_battles if b.number == report.battle), None)
    if battle is None:
        raise Refusal(f"Battle {report.battle} is not being fought.")
    winner, war = report.winner, season.war
    forces = {
        side: [s for s in war.factions[side].squadrons.values() if s.battle == battle.number]
        for side in battle.places
    }
    battle.result = Result(winner=winner)
    _announce(season, battle, report)
    prizes: dict[Side, list[Vessel]] = {side: [] for side in forces}
    fleeing: list[Vessel] = []
    for code, ship in vessels(war, battle).items():
        side = battle.sides[code[0]]
        fortune = report.ships.get(ship.name, Fortune(wear=ship.wear))
        ship.wear = fortune.wear
        if fortune.fate == "sunk":
            season.record(ship, f"sunk {battle.where}.")
            war.factions[side].strike_off(ship)
            war.factions[side].lost.append(ship)
        elif fortune.fate == "taken" and side != winner:
            war.factions[side].strike_off(ship)
            prizes[_enemy(battle, side)].append(ship)
        else:
            _blood(season, battle, side, ship, fortune)
            if fortune.fate is None and winner not in (None, side):
                fleeing.append(ship)
    for side, squadrons in forces.items():
        for prize in prizes[side]:
            take(season, prize, _captor(season, squadrons))
    if winner:
        loser = _enemy(battle, winner)
        if any(squadron.ships for squadron in forces[winner]):
            pursue(season, dice, fleeing, loser, _captor(season, forces[winner]))
        fall_back(season, [each for each in forces[loser] if each.ships], battle.site)
        for squadron in forces[winner] if battle.site[1:] else ():
            squadron.at = squadron.course.pop(0) if squadron.course else squadron.at
    else:
        _give_way(season, battle, forces)
    for squadron in (each for squadrons in forces.values() for each in squadrons):
        squadron.battle = None


def _give_way(season: Season, battle: Battle, forces: dict[Side, list[Squadron]]) -> None:
    """Or one boat could lift a siege, by keeping out of reach until the turn limit."""
    for side, squadrons in forces.items():
        afloat = [each for each in squadrons if each.ships]
        if afloat and hopeless(afloat, forces[_enemy(battle, side)], season.book):
            text = f"{named(side)} is too weak to stay, and falls back."
            season.tell("give way", "4.3", text, weight=Weight.HARM)
            fall_back(season, afloat, battle.site)


def _enemy(battle: Battle, side: Side) -> Side:
    return next(each for each in battle.places if each != side)


def _captor(season: Season, squadrons: list[Squadron]) -> Squadron:
    """The largest. If none has a ship left, the prize crews carry on its name."""
    captor = max(squadrons, key=lambda squadron: len(squadron.ships))
    season.war.factions[captor.side].squadrons[captor.code] = captor
    return captor


def _blood(season: Season, battle: Battle, side: Side, ship: Vessel, fortune: Fortune) -> None:
    before = ship.grade(season.book)
    ship.battles += 1
    winner = battle.result.winner if battle.result else None
    how = "drew with" if winner is None else "beat" if winner == side else "lost to"
    notes = {"withdrawn": ", and withdrew", "taken": ", and was taken and retaken"}
    text = f"{how} {named(_enemy(battle, side))} {battle.where}{notes.get(fortune.fate or '', '')}."
    if (grade := ship.grade(season.book)) > before:
        text += f" Her crew is now {GRADES[grade]}."
    season.record(ship, text)


def _announce(season: Season, battle: Battle, report: Report) -> None:
    winner, laurels = report.winner, season.book.figures.victory.battle
    if winner:
        season.board.laurels[winner] += laurels
        text = f"{named(winner)} beats {named(_enemy(battle, winner))} {battle.where}, "
        text += f"and gains {counted(laurels, 'laurel')}."
    else:
        text = f"{listed([named(side) for side in battle.places])} draw {battle.where}."
    if report.how != "by post":
        text += f" It was fought {report.how}."
    season.tell("result", "7.1", text, weight=Weight.LOSS, battle=battle.number)
    for side, names in battle.ships.items():
        fates = {name: report.ships[name].fate for name in names if name in report.ships}
        losses = [
            f"{listed(lost)} ({fate})"
            for fate in (["sunk"] if side == winner else ["sunk", "taken"])
            if (lost := [name for name in fates if fates[name] == fate])
        ]
        if losses:
            text = f"{named(side)} loses {', and '.join(losses)}."
            season.tell("losses", "6.1", text, weight=Weight.HARM)
