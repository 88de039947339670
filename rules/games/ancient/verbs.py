"""The orders of the ancient game, beyond those that every game has."""

from rules.orders.close_action import CLOSE_VERBS, RAM
from rules.orders.language import (
    CORE_VERBS,
    MOVE,
    SHOOT,
    SHOOTING_VERBS,
    STANDING_SHOOT,
    Language,
    standing,
)
from rules.orders.order import Verb
from rules.orders.plans import PLAN_VERBS

SWIPE = Verb(
    "swipe",
    MOVE,
    "swipes the oars of {target}",
    ("oar swipe", "rake", "shear"),
    ("enemy",),
    lasts=True,
)
FIRE_ARROWS = Verb(
    "fire arrows",
    SHOOT,
    "shoots fire arrows at {target}",
    ("shoot fire arrows", "fire fire arrows", "flaming arrows", "burn"),
    ("enemy",),
    anyone="the best target",
)
ALWAYS_FIRE_ARROWS = standing(
    STANDING_SHOOT, "always fire arrows", "always shoots fire arrows", "always shoot fire arrows"
)


def _group(name: str, says: str, *synonyms: str, leg: bool = True) -> Verb:
    return Verb(name, MOVE, says, synonyms, leg=leg, lasts=True, together=True)


LINE = _group("line", "in line", "form line", "in line", "line abreast")
COLUMN = _group("column", "in column", "form column", "in column")
KYKLOS = _group("kyklos", "forms the kyklos", "form kyklos", "circle", "ring", leg=False)
BREAK = Verb("break", MOVE, "breaks formation", ("break formation", "scatter"), together=True)
GROUP_VERBS = (LINE, COLUMN, KYKLOS, BREAK)


def _aimed(name: str, kind: str, says: str, *synonyms: str) -> Verb:
    return Verb(name, kind, says, synonyms, ("enemy",), anyone="the best target")


ARTILLERY, STANDING_ARTILLERY = "shoot: artillery", "standing: artillery"
PLAIN_SHOT = _aimed(
    "artillery",
    ARTILLERY,
    "aims her artillery at {target}",
    *("bombard", "plain shot", "fire artillery", "shoot artillery"),
)
FIRE_SHOT = _aimed("fire shot", ARTILLERY, "throws fire shot at {target}", "burning shot")
ALWAYS_FIRE_SHOT = standing(STANDING_ARTILLERY, "always fire shot", "always throws fire shot")
ALWAYS_PLAIN_SHOT = standing(STANDING_ARTILLERY, "always plain shot", "always throws plain shot")
ARTILLERY_VERBS = (PLAIN_SHOT, FIRE_SHOT, ALWAYS_FIRE_SHOT, ALWAYS_PLAIN_SHOT)

DOLPHIN, STANDING_DOLPHIN = "shoot: dolphin", "standing: dolphin"
DROP_DOLPHIN = _aimed("drop dolphin", DOLPHIN, "drops her dolphin on {target}", "dolphin")
USE_DOLPHIN = standing(STANDING_DOLPHIN, "always drop dolphin", "drops her dolphin when she can")
KEEP_DOLPHIN = standing(STANDING_DOLPHIN, "never drop dolphin", "keeps her dolphin until told")
DOLPHIN_VERBS = (DROP_DOLPHIN, USE_DOLPHIN, KEEP_DOLPHIN)

WEAPON, STANDING_WEAPON = "shoot: weapon", "standing: weapon"
_BAGS = ("bees", "killer bees", "cobras", "snakes", "scorpions", "greek fire", "bag")
THROW = _aimed(
    "throw weapon", WEAPON, "throws her weapon at {target}", "throw", *(f"throw {b}" for b in _BAGS)
)
USE_WEAPON = standing(STANDING_WEAPON, "always throw weapon", "throws her weapon when she can")
KEEP_WEAPON = standing(STANDING_WEAPON, "never throw weapon", "keeps her weapon until told")
WEAPON_VERBS = (THROW, USE_WEAPON, KEEP_WEAPON)
CLOSE = Verb(
    "close with",
    MOVE,
    "lays herself side by side with {target}",
    ("close", "lay alongside"),
    ("enemy",),
    lasts=True,
)

SOLDIERS, STANDING_WIND = "soldiers", "standing: wind"
RAISE_MAST = Verb("raise mast", MOVE, "raises her mast", ("mast up", "set sail", "raise sail"))
LOWER_MAST = Verb("lower mast", MOVE, "lowers her mast", ("mast down", "lower sail"))
JETTISON = Verb(
    "jettison", MOVE, "jettisons her cargo", ("jettison cargo", "dump cargo"), lasts=True
)
REVEAL = Verb("reveal soldiers", SOLDIERS, "brings her soldiers on deck", ("reveal",))
CHORES = (RAISE_MAST, LOWER_MAST, JETTISON)
WINDS = {
    standing(
        STANDING_WIND, f"always wind {way}", f"chooses a wind to the {way}", f"wind {way}"
    ): way
    for way in ("north", "east", "south", "west")
}

TOW = Verb("tow", MOVE, "takes {target} in tow", (), ("friend",), prizes=True, leg=True, lasts=True)
CAST_OFF = Verb("cast off", MOVE, "casts off the tow", ("drop tow", "cast off tow"), leg=True)

LANGUAGE = Language(
    [
        *(*CORE_VERBS, *CLOSE_VERBS, *SHOOTING_VERBS, SWIPE, FIRE_ARROWS, ALWAYS_FIRE_ARROWS),
        *(*GROUP_VERBS, *ARTILLERY_VERBS, *DOLPHIN_VERBS, *WEAPON_VERBS, CLOSE),
        *(*CHORES, REVEAL, *WINDS, TOW, CAST_OFF, *PLAN_VERBS),
    ],
    astern=[RAM],
)

EXAMPLES = (
    ("all attack", "each captain rams or boards the nearest enemy, and then the next"),
    ("A1 attack B1", "her captain closes and picks ram or boarding; also `attack nearest`"),
    ("A1 ram B2", "steers to strike her side or stern; also `swipe`, `board`"),
    ("A2 port 30, ahead full", "exactly this; also `starboard`, `back`, `hold`"),
    ("A3 to 20,14", "makes for a point on the grid, round any land"),
    ("A1-A3 ahead 4", "ranges, lists and `all` choose several ships"),
    ("A1 fire arrows B2", "ships shoot unasked; also `fire B2`, `hold fire`"),
    ("A2 cut", "cuts grapnels; also `grapple B1`, `always cut grapnels`"),
    ("A1 alongside A2, transfer 5 to A2", "passes crew to a friend"),
    ("A3 withdraw", "leaves by her own edge; half lost, unless she brings cargo"),
    ("A1 to 14,18 then attack B1 or B2", "a plan; also `for 3 turns`, `facing`, `if … otherwise`"),
    ("A1 keep 6 from B1", "also `follow A2`, `face B1`, `evade`"),
    ("A1 clear", "strikes her orders from this draft; also `clear standing`"),
)
# By the option that they need.
OPTIONAL_EXAMPLES = {
    "formations": ("A1-A3 line, ahead 3", "forms up; also `column, port 90`, `kyklos`, `break`"),
    "artillery": ("A1 fire shot B2", "artillery, burning; also `artillery B2`"),
    "dolphins": ("A1 close with B2, drop dolphin", "from side by side, once"),
    "biological": ("A1 close with B2, throw weapon", "from side by side, once"),
    "sailing": ("A1 raise mast", "pirates; also `lower mast`. Merchantmen can `jettison`"),
    "towing": ("A1 tow A2", "backs up to a friend or a prize, and tows her; `cast off` ends it"),
}
