"""The procedures at a real table: their everyday names, their menus, and what comes next."""

from rules.dice.procedure import Inputs, TableRolls
from rules.games.medieval.book import Book
from rules.games.medieval.play.procedures import boarding, fire, hull, missiles, water
from rules.games.medieval.play.procedures.boarding import Fight, Fought, Hooked
from rules.games.medieval.play.procedures.fire import Blaze, Flames
from rules.games.medieval.play.procedures.missiles import Shot

ROLLS = TableRolls()
_ALIGHT = "Give her a fire marker. She drifts, and nothing puts it out."


def _points(damage: int) -> str:
    return "Mark it on her record. For what damage does, see 7.4 to 7.10." if damage else ""


def _shot(shot: Shot) -> str:
    crew = f"Take {shot.casualties} off her crew." if shot.casualties else ""
    return " ".join(filter(None, (crew, _points(shot.damage), _ALIGHT if shot.alight else "")))


def _rammed(hit: hull.Rammed) -> str:
    stuck = "Neither ship moves until the end of next turn." if hit.stuck else ""
    return f"{_points(hit.damage)} {stuck}".strip()


def _ranges(book: Book) -> dict[str, list[float]]:
    arms = (book.bows, book.artillery)
    return {"range": sorted({0, 1, *(reach for arm in arms for reach in (arm.close, arm.range))})}


def _afloat(ship: hull.Afloat) -> str:
    if not ship.turns:
        return "Take her off the table as this turn ends."
    return "Put a counter by her, and count it down from next turn. She drifts until she sinks."


ROLLS.of(water.wind).at_table(
    "wind", advice=lambda shift: "Turn the wind marker." if shift.wind != "steady" else ""
)
ROLLS.of(water.obstacle).at_table(
    "hidden obstacle",
    "reef",
    advice=lambda hit: f"Mark the obstacle on the table. {_points(hit.damage)}",
)
ROLLS.of(water.sandbar).at_table(
    "sandbar",
    "run aground",
    advice=lambda ship: "Leave her there until she is refloated." if ship.aground else "",
)
ROLLS.of(water.refloat).at_table(
    "refloat", advice=lambda ship: "Try again next turn." if ship.aground else "She may move again."
)
ROLLS.of(hull.rocks).at_table("drop rocks", advice=lambda hit: _points(hit.damage))
ROLLS.of(hull.ram).at_table(
    "ram",
    "ramming",
    asks=("attack-speed",),
    advice=_rammed,
)
ROLLS.of(hull.collision).at_table(
    "collision", advice=lambda hit: f"{_points(hit.damage)} Roll for both ships.".strip()
)
ROLLS.of(hull.speed_loss).at_table("lost speed")
ROLLS.of(hull.rudder).at_table(
    "rudder",
    advice=lambda test: "Mark it lost: under sail she can only drift." if test.destroyed else "",
)
ROLLS.of(hull.bow_artillery).at_table(
    "bow artillery test", advice=lambda test: "Strike it off her record." if test.destroyed else ""
)
ROLLS.of(hull.sink).at_table("sinking", advice=_afloat)
ROLLS.of(missiles.shoot).at_table(
    "shoot",
    "bows",
    "archers: bows",
    "arrows: bows",
    "fire:",
    "artillery",
    asks=("range",),
    offers=_ranges,
    advice=_shot,
)
ROLLS.of(fire.self_ignite).at_table(
    "self-ignite", "combustibles", advice=lambda ship: _ALIGHT if ship.alight else ""
)
ROLLS.of(fire.ignite).at_table(
    "set alight",
    "fire",
    "greek fire",
    "siphon: greek-fire",
    advice=lambda s: _ALIGHT if s.alight else "",
)
ROLLS.of(fire.fire_spread).at_table(
    "fire spreads", advice=lambda ship: _ALIGHT if ship.alight else ""
)
ROLLS.of(fire.burn).at_table("burning ship", "turns afloat", asks=("crew",), advice=_afloat)
ROLLS.of(boarding.grapple).at_table(
    "grapple",
    "grapnels",
    advice=lambda throw: "Put the hulls together. They drift as one." if throw.grappled else "",
)
ROLLS.of(boarding.cut).at_table(
    "cut loose",
    "cut grapnels",
    "break off",
    advice=lambda cut: "She may move once nothing else holds her." if cut.free else "",
)
ROLLS.of(boarding.melee).at_table(
    "melee, one ship's roll",
    advice=lambda blow: f"Take {blow.casualties} off her crew." if blow.casualties else "",
)
ROLLS.of(boarding.fight).at_table(
    "fight",
    "boarding",
    advice=lambda _: (
        "Take the losses off both crews. A ship at half crew that lost any tests her morale."
    ),
)
ROLLS.of(boarding.admiral).at_table(
    "risk to the admiral", advice=lambda risk: "Take him off his ship." if risk.struck else ""
)
ROLLS.of(boarding.morale).at_table(
    "morale",
    advice=lambda test: {
        "flees": "Cast off her lashings, and turn her for home.",
        "yields": "Mark her as a prize.",
    }.get(test.result, ""),
)


@ROLLS.of(boarding.fight).then("Fight on")
def _fight_on(ships: Fight, _: Fought) -> Fight:
    return ships


@ROLLS.of(boarding.fight).ends("Break off")
def _break_off(_: Fight, __: Fought) -> str:
    return "The fight pauses. To leave, a ship that is grappled must first cut loose (8.3)."


@ROLLS.of(boarding.fight).then("Risk to the admiral", boarding.admiral, by_hand=True)
def _flagship(ships: Fight, _: Fought) -> Inputs | None:
    return Inputs() if ships.attacker_flagship or ships.defender_flagship else None


@ROLLS.of(boarding.grapple).then("Fight", boarding.fight)
def _board(_: Inputs, throw: Hooked) -> Fight | None:
    return Fight() if throw.grappled else None


@ROLLS.of(missiles.shoot).then("Turns afloat", fire.burn, asks=("crew",), by_hand=True)
@ROLLS.of(fire.self_ignite).then("Turns afloat", fire.burn, asks=("crew",), by_hand=True)
@ROLLS.of(fire.ignite).then("Turns afloat", fire.burn, asks=("crew",), by_hand=True)
@ROLLS.of(fire.fire_spread).then("Turns afloat", fire.burn, asks=("crew",), by_hand=True)
def _burns(_: Inputs, ship: Flames | Shot) -> Blaze | None:
    return Blaze() if ship.alight else None
