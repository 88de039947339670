"""The procedures at a real table: their everyday names, their menus, and what comes next."""

from rules.dice.procedure import Inputs, TableRolls
from rules.games.ancient.book import Book
from rules.games.ancient.play import (
    alongside,
    artillery,
    command,
    procedures,
    sailing,
    soldiers,
    wind,
)
from rules.games.ancient.play.procedures import (
    Burning,
    Damage,
    Decks,
    Firefight,
    Grapple,
    Round,
    Shot,
    Throw,
)

ROLLS = TableRolls()
_SUNK = "Take her off the table."
_IMMOBILE = "Mark her immobile: she does not move next turn."
_ALIGHT = "Give her a fire marker, and roll to fight the fire from next turn."


def _hull(harm: Damage) -> str:
    return {"sunk": _SUNK, "immobile": _IMMOBILE}.get(harm.ship, "")


def _crew(lost: int) -> str:
    return f"Take {lost} off her crew." if lost else ""


def _all(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _shot(shot: Shot) -> str:
    return _all(_crew(shot.casualties), _ALIGHT if shot.alight else "")


def _strike(hit: artillery.Strike) -> str:
    return _SUNK if hit.ship == "sunk" else _all(_shot(hit), _hull(Damage(ship=hit.ship)))


def _classes(book: Book) -> dict[str, list[str]]:
    rammers = [name for name, each in book.classes.items() if each.ram]
    return {"rammer": rammers, "target": list(book.classes)}


def _inches(reach: float) -> dict[str, list[float]]:
    """Hitting changes only with each inch or part of one."""
    return {"range": sorted({*range(min(int(reach), 20) + 1), reach})}


def _firefight(fight: Firefight) -> str:
    if fight.fire == "burns":
        return f"{_crew(fight.casualties)} Leave the fire marker, and roll again next turn."
    return _SUNK if fight.fire == "sinks" else "Take away her fire marker."


def _round(fought: Round) -> str:
    if fought.taken == "nobody":
        return "Take the losses off both crews. Grappled ships fight two rounds a turn."
    return f"Cast off the {fought.taken} and leave her where she lies, as a prize."


ROLLS.of(procedures.ram).at_table(
    "ram",
    "ramming",
    asks=("rammer", "target"),
    offers=_classes,
    class_name=Book.class_name,
    advice=lambda harm: _all("Stop the rammer where she struck.", _hull(harm)),
)
ROLLS.of(procedures.swipe).at_table(
    "oar swipe",
    "shear oars",
    advice=lambda run: _all(
        "Mark her broken oars." if run.hit else "",
        "Swing the swiper parallel, and finish her move.",
    ),
)
ROLLS.of(procedures.missiles).at_table(
    "deck missiles",
    "shoot",
    "arrows",
    "archers",
    "fire arrows: fire",
    asks=("range",),
    offers=lambda book: _inches(book.missiles.range),
    advice=_shot,
)
ROLLS.of(procedures.fight_fire).at_table("fight a fire", "put out fire", "fire", advice=_firefight)
ROLLS.of(procedures.grapple).at_table(
    "grapple",
    "grapnels",
    "corvus",
    advice=lambda throw: "Put the hulls together. Neither may move." if throw.grappled else "",
)
ROLLS.of(procedures.cut).at_table(
    "cut loose",
    "cut grapnels",
    "break off",
    advice=lambda cut: "She may move once nothing else holds her." if cut.free else "",
)
ROLLS.of(procedures.strike).at_table("one ship's blow", advice=lambda blow: _crew(blow.casualties))
ROLLS.of(procedures.melee).at_table("melee", "boarding", "fight", advice=_round)
ROLLS.of(artillery.artillery).at_table(
    "artillery",
    "stone",
    "bolt",
    "stone thrower: stone",
    "bolt thrower: bolt",
    "ballista: bolt",
    asks=("range",),
    offers=lambda book: _inches(max(engine.range for engine in book.artillery.values())),
    advice=_strike,
)
ROLLS.of(alongside.dolphin).at_table(
    "dolphin", "lead weight", advice=lambda harm: _all(_hull(harm), "The dolphin is spent.")
)
ROLLS.of(alongside.biological).at_table(
    "biological weapon", advice=lambda _: "Write it on her roster. She may throw it once."
)
ROLLS.of(alongside.infestation).at_table(
    "infestation",
    *("killer bees", "greek fire", "cobras", "bees", "snakes", "scorpions"),
    advice=lambda pest: _all(
        _crew(pest.casualties),
        "Mark her immobile from next turn." if pest.immobile else "",
        _ALIGHT if pest.alight else "",
    ),
)
ROLLS.of(command.command).at_table(
    "out of command",
    advice=lambda ship: "Leave her where she is this turn." if ship.result == "immobile" else "",
)
ROLLS.of(command.flagship_lost).at_table(
    "flagship lost", "morale", advice=lambda _: "Roll for each ship of her fleet."
)
ROLLS.of(wind.wind).at_table(
    "wind",
    "wind direction",
    advice=lambda rolled: {"calm": "Roll again next turn.", "choice": ""}.get(
        rolled.wind, f"Point the wind marker {rolled.wind}."
    ),
)
ROLLS.of(wind.wind_change).at_table(
    "wind change",
    advice=lambda shift: "Take away the wind marker." if shift.change == "dies" else "",
)
ROLLS.of(wind.wind_choice).at_table("who chooses the wind")
ROLLS.of(sailing.sail).at_table(
    "sailing speed", asks=("angle",), offers=lambda _: {"angle": range(0, 181, 15)}
)
ROLLS.of(soldiers.stow).at_table(
    "hide soldiers", asks=("ships",), advice=lambda _: "Note it where the enemy cannot see."
)


@ROLLS.of(procedures.melee).then("Fight on")
def _fight_on(decks: Decks, fought: Round) -> Decks | None:
    attacker = decks.attacker_crew - fought.attacker_lost
    defender = decks.defender_crew - fought.defender_lost
    return Decks(attacker_crew=attacker, defender_crew=defender) if attacker and defender else None


@ROLLS.of(procedures.melee).ends("Break off")
def _break_off(decks: Decks, fought: Round) -> str | None:
    words = "The fight pauses, but the ships stay grappled. To leave, a ship must cut loose (6.3)."
    return words if _fight_on(decks, fought) else None


@ROLLS.of(procedures.grapple).then("Melee", procedures.melee)
def _board(throw: Throw, result: Grapple) -> Inputs | None:
    # The crews are still to be asked for.
    decks = Decks.model_construct(corvus=throw.corvus)  # type: ignore[call-arg]
    return decks if result.grappled else None


@ROLLS.of(procedures.fight_fire).then("Next turn")
def _burns_on(ship: Burning, fight: Firefight) -> Burning | None:
    again = ship.model_copy(update={"failures": ship.failures + 1})
    return again if fight.fire == "burns" else None


@ROLLS.of(wind.wind_change).then("New direction", wind.wind)
def _shifts(_: Inputs, shift: wind.Shift) -> Inputs | None:
    return Inputs() if shift.change == "shifts" else None


@ROLLS.of(wind.wind).then("Who chooses", wind.wind_choice)
def _chooses(_: Inputs, rolled: wind.Weather) -> Inputs | None:
    return Inputs() if rolled.wind == "choice" else None
