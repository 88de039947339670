"""The orders of Man O' War, beyond those that every game has."""

from rules.games.manowar.template import Power
from rules.orders.close_action import RAM, TRANSFER
from rules.orders.language import (
    CORE_VERBS,
    MOVE,
    MOVE_FIRST,
    SHOOT,
    SHOOTING_VERBS,
    Language,
    standing,
)
from rules.orders.order import Verb
from rules.orders.plans import PLAN_VERBS, TACK

AIM = "shoot: aim"
LOAD = "shoot: load"
BOARDING = "storm"
SECOND_MOVE = "second move"
FLAG = "signal: lead"
SINK = "signal: scuttle"
STANDING_AIM = "standing: aim"
STANDING_LOAD = "standing: load"
STANDING_BOARD = "standing: board"
STANDING_FIGHT = "standing: fight"
STANDING_COUNTER = "standing: counter"
STANDING_PRIZE = "standing: prize"
STANDING_REPAIR = "standing: repair"


def _spin(way: str, *others: str) -> Verb:
    openings = ("spin", "spin to", "pivot", "pivot to", "spot", "spot turn")
    phrases = [f"{opening} {word}" for opening in openings for word in (way, *others)]
    says = f"{{amount}}° to {way} on the spot"
    return Verb(phrases[0], MOVE, says, tuple(phrases[1:]), ("angle",), leg=True)


def _under(power: Power, *synonyms: str) -> Verb:
    return Verb(power, MOVE, f"goes under {power}", (f"under {power}", *synonyms), leg=True)


def _fire(how: str, says: str, *synonyms: str) -> Verb:
    others = (f"shoot {how}", *synonyms)
    return Verb(f"fire {how}", SHOOT, says, others, ("enemy",), anyone="the best target")


def _battery(arc: str, guns: str, *others: str) -> Verb:
    """It is never just "fire port", since `fire port 30` is two orders."""
    nouns = dict.fromkeys((guns, "guns", "battery", "cannon"))
    phrases = [f"fire {side} {noun}" for side in (arc, *others) for noun in nouns]
    says = f"fires her {arc} {guns} at {{target}}"
    kind = f"shoot: {arc}"
    return Verb(phrases[0], kind, says, tuple(phrases[1:]), ("enemy",), anyone="the best target")


def _standing(kind: str, name: str, says: str, *synonyms: str) -> Verb:
    """Players write “counterboard” in three ways."""
    phrases = [name, *synonyms]
    spellings = ("counterboard", "counter board", "counter - board")
    others = dict.fromkeys(p.replace("counterboard", s) for p in phrases for s in spellings)
    return standing(kind, name, says, *tuple(others)[1:])


SPIN_PORT = _spin("port", "left")
SPIN_STARBOARD = _spin("starboard", "right", "stbd")
OARS = _under("oars", "row")
UNDER: dict[Verb, Power] = {
    _under("sail", "sails", "set sail"): "sail",
    OARS: "oars",
    _under("paddles", "paddle"): "paddles",
    _under("steam"): "steam",
    _under("magic"): "magic",
    _under("harness"): "harness",
}

# A plain `ahead` may be made under sail.
ROW_AHEAD = Verb("row ahead", MOVE, "rows {amount}", ("row forward",), ("distance",), leg=True)

RECREW = Verb(
    "recrew",
    MOVE,
    "goes to put crew aboard {target}",
    ("re - crew", "retake", "reoccupy", "reinforce"),
    ("friend",),
    prizes=True,
    lasts=True,
)
RESCUE = Verb(
    "rescue",
    MOVE,
    "goes to rescue the admiral",
    ("rescue admiral", "rescue the admiral"),
    lasts=True,
)
# Not a move, so that one ship can ram, fire and board. Alone, it steers her too.
BOARD = Verb("board", BOARDING, "boards {target}", ("grapple", "occupy"), ("enemy",), lasts=True)
SCUTTLE = Verb(
    "scuttle",
    SINK,
    "has the prize {target} scuttled",
    (),
    ("enemy",),
    prizes=True,
)
SHEER_OFF = Verb("sheer off", SECOND_MOVE, "sheers off after firing", ("hit and run",))
SHEER_OFF_TO = Verb(
    "sheer off to", SECOND_MOVE, "makes for {point} after firing", ("after firing to",), ("point",)
)
LEAD = Verb("lead", FLAG, "becomes her squadron's flagship", ("take command",))

FIRE_HIGH = _fire("high", "fires high at {target}")
FIRE_LOW = _fire("low", "fires low at {target}")
FIRE_REGARDLESS = _fire("regardless", "fires at {target}, whatever is in the way", "fire anyway")
# By arc.
BATTERIES = {
    "port": _battery("port", "broadside", "left"),
    "starboard": _battery("starboard", "broadside", "right"),
    "fore": _battery("fore", "guns", "bow", "forward"),
    "aft": _battery("aft", "guns", "stern", "rear"),
}
AIM_HIGH = Verb("aim high", AIM, "aims high", ("high",))
AIM_LOW = Verb("aim low", AIM, "aims low", ("low",))
HEAVY_SHOT = Verb("heavy shot", LOAD, "loads her heavy shot", ("load heavy shot", "use heavy shot"))

ALWAYS_HIGH = _standing(STANDING_AIM, "always aim high", "always aims high", "always fire high")
ALWAYS_LOW = _standing(STANDING_AIM, "always aim low", "always aims low", "always fire low")
AIM_BEST = _standing(STANDING_AIM, "aim at will", "aims as her gunners think best", "aim best")
SAVE_SHOT = _standing(STANDING_LOAD, "save heavy shot", "saves her heavy shot until told")
SPEND_SHOT = _standing(STANDING_LOAD, "heavy shot at will", "uses her heavy shot at close range")
ALWAYS_BOARD = _standing(STANDING_BOARD, "always board", "boards any enemy that she touches")
NEVER_BOARD = _standing(STANDING_BOARD, "never board", "boards only when ordered to")
BOARD_IF_AHEAD = _standing(STANDING_BOARD, "board if stronger", "boards in an attack if stronger")
ALWAYS_FIGHT = _standing(STANDING_FIGHT, "always fight on", "always fights on", "fight on")
NEVER_FIGHT = _standing(
    STANDING_FIGHT, "always break off", "always breaks off", "break off", "never fight on"
)
FIGHT_IF_AHEAD = _standing(STANDING_FIGHT, "fight on unless weaker", "fights on unless weaker")
ALWAYS_COUNTER = _standing(
    STANDING_COUNTER, "always counterboard", "always counter-boards", "counterboard"
)
NEVER_COUNTER = _standing(STANDING_COUNTER, "never counterboard", "never counter-boards")
COUNTER_IF_AHEAD = _standing(
    STANDING_COUNTER, "counterboard if stronger", "counter-boards if stronger"
)
KEEP_PRIZES = _standing(STANDING_PRIZE, "keep prizes", "takes and keeps prizes", "take prizes")
ALWAYS_SCUTTLE = _standing(
    STANDING_PRIZE, "always scuttle", "scuttles her prizes", "always scuttle prizes"
)
ANY_PRIZE = _standing(STANDING_PRIZE, "prizes at any cost", "takes a prize even with her last crew")
NO_PRIZES = _standing(STANDING_PRIZE, "no prizes", "takes no prizes", "take no prizes")
REPAIR_GUNS = _standing(STANDING_REPAIR, "repair guns", "repairs her guns first")
REPAIR_ENGINES = _standing(STANDING_REPAIR, "repair engines", "repairs her engines first")

LANGUAGE = Language(
    [
        *(*CORE_VERBS, SPIN_PORT, SPIN_STARBOARD, *UNDER, ROW_AHEAD, MOVE_FIRST),
        *(RAM, BOARD, RECREW, RESCUE, TRANSFER, SCUTTLE, LEAD, SHEER_OFF, SHEER_OFF_TO),
        *(*SHOOTING_VERBS, FIRE_HIGH, FIRE_LOW, FIRE_REGARDLESS, AIM_HIGH, AIM_LOW, HEAVY_SHOT),
        *(ALWAYS_HIGH, ALWAYS_LOW, AIM_BEST, SAVE_SHOT, SPEND_SHOT),
        *(ALWAYS_BOARD, NEVER_BOARD, BOARD_IF_AHEAD, ALWAYS_FIGHT, NEVER_FIGHT, FIGHT_IF_AHEAD),
        *(ALWAYS_COUNTER, NEVER_COUNTER, COUNTER_IF_AHEAD),
        *(KEEP_PRIZES, ANY_PRIZE, ALWAYS_SCUTTLE, NO_PRIZES, REPAIR_GUNS, REPAIR_ENGINES),
        *(*PLAN_VERBS, TACK, *BATTERIES.values()),
    ],
    sequenced=(MOVE, BOARDING, SHOOT),
    gun_arcs=True,
)

EXAMPLES = (
    ("all attack", "each captain takes the nearest enemy, and then the next"),
    ("A1 attack B1", "brings her best guns to bear, or rams or boards; also `attack nearest`"),
    ("A1 port 45, ahead full", "exactly this; a 45° turn curves through 2 inches"),
    ("A2 oars, spin port 90, ahead 2", "turns on the spot; also `sail`, `back`, `hold`"),
    ("A3 to 20,14", "makes for a point, beating to windward if he must"),
    ("A1 fire high B2", "ships fire unasked; also `fire low`, `hold fire`"),
    ("A2 ram B1, board B1", "a ram needs a straight run from over 3 inches"),
    ("A1 always fight on", "also `always break off`, `always counterboard`"),
    ("A1 recrew A2", "mans an empty ship or retakes a prize; also `scuttle B2`, `rescue`"),
    ("A3 withdraw", "leaves by her own edge, for half her honours"),
    ("A1 to 14,18 then attack B1 or B2", "a plan; also `for 3 turns`, `facing`, `if … otherwise`"),
    ("A1 keep 6 from B1", "also `follow A2`, `face B1`, `evade`, `tack`"),
    ("A1 clear", "strikes her orders from this draft; also `clear standing`"),
)
