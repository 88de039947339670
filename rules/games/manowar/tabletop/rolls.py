"""Offer the dice rules at a real table: their everyday names, menus, advice and next rolls."""

from collections.abc import Sequence

from rules.dice.dice import Roll
from rules.dice.procedure import Inputs, Outcome, TableRolls
from rules.games.manowar.book import Book
from rules.games.manowar.play import procedures, salvos
from rules.games.manowar.play.procedures import Blaze, Boarding, Critical, Holed, Round
from rules.games.manowar.play.weapons import arm

ROLLS = TableRolls()
_SUNK = "Replace her with wreckage."


def _targets(book: Book) -> dict[str, Sequence[str | float]]:
    return {"target": list(book.classes)}


def _gunnery(book: Book, *weapons: str) -> dict[str, Sequence[str | float]]:
    """Only the band matters, so each is offered by its far end."""
    reaches = {band.reach for name in weapons for band in arm(book, name).bands}
    return _targets(book) | {"range": sorted(reaches)}


def missed(rolls: Sequence[Roll]) -> bool:
    """Every hit is given a save."""
    return all(roll.needs is None for roll in rolls)


def _salvo(salvo: salvos.Salvo) -> str:
    if salvo.sunk:
        return _SUNK
    if isinstance(salvo, salvos.Blast) and salvo.alight:
        return "Fill a box, and put a fire marker, where each save failed."
    if salvo.damage:
        return "Fill a box where each save failed. A full location takes a critical, unless a mast."
    return ""


def _holed(hull: Holed) -> str:
    if hull.sunk:
        return _SUNK
    return "Fill them on her template." if hull.waterline else ""


def _critical(hit: Outcome) -> str:
    if not isinstance(hit, Critical):
        # On a sheet, a steamer may take an ironclad's critical instead.
        return hit.advice()
    if hit.waterline:
        return "Fill them on her template. She sinks when all are full."
    return {
        "crew": "Take a crew counter off her template.",
        "fire": "Put a fire marker there, and roll for the blaze in each end phase.",
        "magazine": _SUNK,
    }.get(hit.effect, "Mark her until that activation is over.")


def _blaze(blaze: Blaze) -> str:
    return {
        "spreads": "Put a fire marker beside, above or beneath it. That one first rolls next turn.",
        "burns": "Leave the marker.",
        "out": "Take away the marker.",
    }[blaze.fire]


def _round(fought: Round) -> str:
    whose = {"draw": "each template", "attacker": "the defender", "defender": "the attacker"}
    return f"Take a crew counter off {whose[fought.winner]}. A ship left with none may be occupied."


ROLLS.of(procedures.initiative).at_table(
    "initiative",
    "wind",
    advice=lambda turn: "Turn the wind marker." if turn.wind != "steady" else "",
)
ROLLS.of(procedures.draw_card).at_table("draw a card", advice=lambda _: "Put it with her template.")
ROLLS.of(procedures.critical).at_table("critical hit", advice=_critical)
ROLLS.of(procedures.blaze).at_table("blaze", "fire", advice=_blaze)
ROLLS.of(procedures.ram).at_table(
    "ram",
    "ramming",
    asks=("target", "chart"),
    offers=_targets,
    advice=_holed,
    class_name=Book.class_name,
)
ROLLS.of(procedures.aground).at_table(
    "run aground",
    asks=("target",),
    offers=_targets,
    class_name=Book.class_name,
    advice=lambda hull: (
        _SUNK if hull.sunk else f"Stop her where she touched. {_holed(hull)}".strip()
    ),
)
ROLLS.of(procedures.boarding).at_table(
    "boarding action",
    "melee",
    "fight",
    asks=("attacker-crew", "defender-crew", "grapeshot"),
    advice=_round,
)
ROLLS.of(procedures.repair).at_table(
    "dwarf repair",
    advice=lambda work: (
        "Clear a box above the waterline that is not alight." if work.repaired else ""
    ),
)
ROLLS.of(procedures.debris).at_table(
    "debris", "wreckage", advice=lambda debris: "Take it off the table." if debris.cleared else ""
)
ROLLS.of(salvos.cannon).at_table(
    "cannon",
    "broadside",
    "guns",
    "shoot",
    asks=("batteries",),
    offers=lambda book: _gunnery(book, "cannon"),
    advice=_salvo,
    misses=missed,
    class_name=Book.class_name,
)
ROLLS.of(salvos.catapult).at_table(
    "catapult",
    "bigchukka",
    offers=lambda book: _gunnery(book, "catapult", "bigchukka"),
    advice=_salvo,
    misses=missed,
    class_name=Book.class_name,
)
ROLLS.of(salvos.weapon).at_table(
    "weapon",
    "bolt thrower: weapon=bolt-thrower",
    "reaper: weapon=reaper",
    "dragon fire: weapon=dragon-fire",
    "great gun: weapon=great-gun",
    "mortar: weapon=mortar",
    "torpedo: weapon=torpedo aim=low",
    asks=("guns",),
    offers=lambda book: _gunnery(book, *book.weapons) | {"weapon": list(book.weapons)},
    advice=_salvo,
    misses=missed,
)


def _left(fight: Boarding, fought: Round) -> tuple[int, int] | None:
    """The attacker's crew and the defender's, if both still have some."""
    crews = fight.attacker_crew - fought.attacker_lost, fight.defender_crew - fought.defender_lost
    return crews if min(crews) > 0 else None


@ROLLS.of(procedures.boarding).then("Fight on")
def _fight_on(fight: Boarding, fought: Round) -> Boarding | None:
    if fought.winner == "defender" or not (crews := _left(fight, fought)):
        return None
    return fight.model_copy(update={"attacker_crew": crews[0], "defender_crew": crews[1]})


# The guns that now face the attack are another ship's.
@ROLLS.of(procedures.boarding).then("Counter-board", swaps=True, asks=("grapeshot",))
def _counter_board(fight: Boarding, fought: Round) -> Boarding | None:
    if fought.winner != "defender" or not (crews := _left(fight, fought)):
        return None
    return Boarding(
        attacker_crew=crews[1],
        defender_crew=crews[0],
        attacker_admiral=fight.defender_admiral,
        attacker_bonus=fight.defender_bonus,
        defender_bonus=fight.attacker_bonus,
    )


@ROLLS.of(procedures.boarding).ends("Break off")
def _break_off(fight: Boarding, fought: Round) -> str | None:
    if not (crews := _left(fight, fought)):
        return None
    who = "attacker" if fought.winner == "attacker" else "defender"
    return f"The {who} breaks off. The attacker has {crews[0]} crew left, the defender {crews[1]}."


# Without a sheet a volley meets an unharmed ship, and only the player knows what is full.
@ROLLS.of(salvos.cannon).then("Critical", procedures.critical, by_hand=True)
@ROLLS.of(salvos.catapult).then("Critical", procedures.critical, by_hand=True)
@ROLLS.of(salvos.weapon).then("Critical", procedures.critical, by_hand=True)
def _already_full(_: Inputs, salvo: salvos.Salvo) -> Inputs | None:
    return Inputs() if salvo.damage and not salvo.sunk else None
