"""The orders of the medieval game, beyond those that every game has."""

from rules.orders.close_action import CLOSE_VERBS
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

SAIL = "sail"
STORES = "stores"
ROCKS = "rocks"
LASHINGS = "lashings"
TOWING = "towing"
STANDING_ROCKS = "standing: rocks"
STANDING_SIPHON = "standing: siphon"
STANDING_SHARE = "standing: share"

SET_SAIL = Verb("set sail", SAIL, "sets sail", ("make sail", "hoist sail", "raise sail"))
DUMP = Verb(
    "dump",
    STORES,
    "dumps her combustibles",
    ("dump combustibles", "dump fire pots", "jettison", "jettison combustibles"),
)
BURN = Verb(
    "burn",
    SHOOT,
    "shoots fire at {target}",
    ("firebrands", "fire firebrands", "shoot firebrands", "fire arrows", "burning shot"),
    ("enemy",),
    anyone="the best target",
)
FIRE_PLAIN = Verb(
    "fire plain",
    SHOOT,
    "shoots without fire at {target}",
    ("shoot plain",),
    ("enemy",),
    anyone="the best target",
)
DROP_ROCKS = Verb(
    "drop rocks",
    ROCKS,
    "drops rocks on {target}",
    ("throw rocks", "hole"),
    ("enemy",),
    anyone="any enemy in contact",
)
LASH = Verb("lash", LASHINGS, "lashes to {target}", ("lash to",), ("friend",), "any friend abreast")
UNLASH = Verb("unlash", LASHINGS, "casts off her lashings", ("cut lashings",))
TOW = Verb("tow", TOWING, "tows the ship that she holds", ("take in tow",), lasts=True)
STOP_TOWING = Verb("stop towing", TOWING, "stops towing", ("cast off", "drop tow"))
RESCUE = Verb(
    "rescue",
    MOVE,
    "takes off the crew and equipment of {target}",
    ("take off", "save"),
    ("friend",),
    lasts=True,
)
LAND = Verb("land", MOVE, "lands {amount} crew", ("disembark", "put ashore"), ("count",))
EMBARK = Verb("embark", MOVE, "embarks crew from the shore")

ALWAYS_PLAIN = standing(
    STANDING_SHOOT, "always fire plain", "always shoots without fire", "never burn"
)
ALWAYS_ROCKS = standing(STANDING_ROCKS, "always drop rocks", "always drops rocks")
NEVER_ROCKS = standing(STANDING_ROCKS, "never drop rocks", "never drops rocks")
ROCKS_IF_SAFE = standing(
    STANDING_ROCKS, "always drop rocks if safe", "drops rocks if it is safe", "drop rocks if safe"
)
ALWAYS_SIPHON = standing(
    STANDING_SIPHON, "always use greek fire", "uses Greek fire", "use greek fire", "greek fire"
)
NEVER_SIPHON = standing(
    STANDING_SIPHON,
    "never use greek fire",
    "holds back her Greek fire",
    "hold greek fire",
    "always hold greek fire",
    "no greek fire",
)
ALWAYS_SHARE = standing(STANDING_SHARE, "always share crew", "shares crew along her line")
NEVER_SHARE = standing(STANDING_SHARE, "never share crew", "keeps her crew aboard")

LANGUAGE = Language(
    [
        *(*CORE_VERBS, *CLOSE_VERBS, *SHOOTING_VERBS),
        *(SET_SAIL, DUMP, BURN, FIRE_PLAIN, DROP_ROCKS, LASH, UNLASH, TOW, STOP_TOWING),
        *(RESCUE, LAND, EMBARK, ALWAYS_PLAIN, ALWAYS_ROCKS, NEVER_ROCKS, ROCKS_IF_SAFE),
        *(ALWAYS_SIPHON, NEVER_SIPHON, ALWAYS_SHARE, NEVER_SHARE, *PLAN_VERBS),
    ]
)

EXAMPLES = (
    ("all attack", "each captain takes the nearest enemy, and then the next"),
    ("A1 attack B1", "closes, and boards or rams; also `board`, `ram`, `attack nearest`"),
    ("A2 port 45, ahead full", "exactly this: 45° at a time, with an inch ahead after each"),
    ("A3 to 20,14", "makes for a point; also `hold`, `back`, `set sail`, `withdraw`"),
    ("A1 fire B2", "ships shoot unasked; also `burn B2`, `drop rocks`, `hold fire`"),
    ("A1 dump", "throws her combustibles overboard before they catch"),
    ("A1 never use greek fire", "keeps a prize from burning"),
    ("A2 cut", "cuts grapnels; also `grapple B1`, `always cut grapnels`"),
    ("A1-A3 lash", "ties friends abreast into a line; also `unlash`"),
    ("A1 tow, to 4,10", "drags off a prize, or a ship that she can master"),
    ("A1 to 14,18 then attack B1 or B2", "a plan; also `for 3 turns`, `facing`, `if … otherwise`"),
    ("A1 keep 6 from B1", "also `follow A2`, `face B1`, `evade`"),
    ("A1 rescue A2", "takes crew off a lost ship; also `transfer 5 to A2`, `land 5`, `embark`"),
)
