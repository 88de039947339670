"""The verbs of games in which ships ram, grapple and board."""

from rules.orders.language import MOVE, standing
from rules.orders.order import Verb

LINES = "grapple"
CREW = "crew"
STANDING_CUT = "standing: cut"
STANDING_GRAPPLE = "standing: grapple"

RAM = Verb("ram", MOVE, "rams {target}", ("charge",), ("enemy",), lasts=True)
BOARD = Verb("board", MOVE, "boards {target}", (), ("enemy",), lasts=True)
ALONGSIDE = Verb(
    "alongside",
    MOVE,
    "comes alongside {target}",
    ("come alongside", "join"),
    ("friend",),
    lasts=True,
)
GRAPPLE = Verb(
    "grapple",
    LINES,
    "grapples {target}",
    ("hook", "throw grapple", "throw grapples", "throw grapnels"),
    ("enemy",),
    anyone="any enemy in reach",
)
CUT = Verb(
    "cut",
    LINES,
    "cuts the grapnels",
    ("cut grapnels", "cut grapples", "cut grapple", "cut loose", "cut free", "cut lines"),
)
TRANSFER = Verb(
    "transfer", CREW, "sends {amount} crew to {target}", ("send", "give"), ("count", "friend")
)
ALWAYS_CUT = standing(
    STANDING_CUT, "always cut grapnels", "always cuts grapnels", "always cut", "always cut grapples"
)
NEVER_CUT = standing(
    STANDING_CUT, "never cut grapnels", "never cuts grapnels", "never cut", "never cut grapples"
)
CUT_IF_OUTNUMBERED = standing(
    STANDING_CUT,
    "always cut if outnumbered",
    "cuts grapnels if outnumbered",
    "cut if outnumbered",
    "cut grapnels if outnumbered",
    "always cut grapnels if outnumbered",
)
ALWAYS_GRAPPLE = standing(STANDING_GRAPPLE, "always grapple", "grapples any enemy in reach")
GRAPPLE_IF_ORDERED = standing(
    STANDING_GRAPPLE, "grapple only if ordered", "grapples only if ordered", "never grapple"
)

CLOSE_VERBS = (
    *(RAM, BOARD, ALONGSIDE, GRAPPLE, CUT, TRANSFER),
    *(ALWAYS_CUT, NEVER_CUT, CUT_IF_OUTNUMBERED, ALWAYS_GRAPPLE, GRAPPLE_IF_ORDERED),
)
