"""The orders of the ancient game, beyond those that every game has."""

from rules.orders.language import (
    CORE_VERBS,
    MOVE,
    SHOOT,
    SHOOTING_VERBS,
    STANDING_SHOOT,
    Language,
)
from rules.orders.order import Verb

LINES = "grapple"
CREW = "crew"
STANDING_CUT = "standing: cut"
STANDING_GRAPPLE = "standing: grapple"

RAM = Verb("ram", MOVE, "rams {target}", ("charge",), ("enemy",), lasts=True)
SWIPE = Verb(
    "swipe",
    MOVE,
    "swipes the oars of {target}",
    ("oar swipe", "rake", "shear"),
    ("enemy",),
    lasts=True,
)
BOARD = Verb("board", MOVE, "boards {target}", (), ("enemy",), lasts=True)
ALONGSIDE = Verb(
    "alongside",
    MOVE,
    "comes alongside {target}",
    ("come alongside", "join"),
    ("friend",),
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
GRAPPLE = Verb(
    "grapple", LINES, "grapples {target}", ("hook",), ("enemy",), anyone="any enemy in reach"
)
CUT = Verb(
    "cut",
    LINES,
    "cuts the grapnels",
    ("cut grapnels", "cut grapples", "cut loose", "cut free", "cut lines"),
)
TRANSFER = Verb(
    "transfer", CREW, "sends {amount} crew to {target}", ("send", "give"), ("count", "friend")
)


def _standing(kind: str, name: str, says: str, *synonyms: str) -> Verb:
    return Verb(name, kind, says, synonyms, lasts=True)


ALWAYS_FIRE_ARROWS = _standing(
    STANDING_SHOOT, "always fire arrows", "always shoots fire arrows", "always shoot fire arrows"
)
ALWAYS_CUT = _standing(
    STANDING_CUT, "always cut grapnels", "always cuts grapnels", "always cut", "always cut grapples"
)
NEVER_CUT = _standing(
    STANDING_CUT, "never cut grapnels", "never cuts grapnels", "never cut", "never cut grapples"
)
CUT_IF_OUTNUMBERED = _standing(
    STANDING_CUT,
    "always cut if outnumbered",
    "cuts grapnels if outnumbered",
    "cut if outnumbered",
    "cut grapnels if outnumbered",
    "always cut grapnels if outnumbered",
)
ALWAYS_GRAPPLE = _standing(STANDING_GRAPPLE, "always grapple", "grapples any enemy in reach")
GRAPPLE_IF_ORDERED = _standing(
    STANDING_GRAPPLE, "grapple only if ordered", "grapples only if ordered", "never grapple"
)

LANGUAGE = Language(
    [
        *CORE_VERBS,
        *(RAM, SWIPE, BOARD, ALONGSIDE, GRAPPLE, CUT, TRANSFER),
        *(*SHOOTING_VERBS, FIRE_ARROWS, ALWAYS_FIRE_ARROWS),
        *(ALWAYS_CUT, NEVER_CUT, CUT_IF_OUTNUMBERED, ALWAYS_GRAPPLE, GRAPPLE_IF_ORDERED),
    ]
)

EXAMPLES = (
    ("all attack B1", "each captain closes and picks ram or boarding"),
    ("A1 ram B2", "steers to strike her side or stern; also `swipe`, `board`"),
    ("A2 port 30, ahead full", "exactly this; also `starboard`, `back`, `hold`"),
    ("A3 to 20,14", "makes for a point on the grid, round any land"),
    ("A1-A3 ahead 4", "ranges, lists and `all` choose several ships"),
    ("A1 fire arrows B2", "ships shoot unasked; also `fire B2`, `hold fire`"),
    ("A2 cut", "cuts grapnels; also `grapple B1`, `always cut grapnels`"),
    ("A1 alongside A2, transfer 5 to A2", "passes crew to a friend"),
    ("A3 withdraw", "leaves by her own edge; counts as half lost"),
    ("A1 clear", "strikes her orders from this draft"),
)
