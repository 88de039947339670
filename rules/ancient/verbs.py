"""The orders of the ancient game, beyond those that every game has."""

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
LANGUAGE = Language(
    [*CORE_VERBS, *CLOSE_VERBS, *SHOOTING_VERBS, SWIPE, FIRE_ARROWS, ALWAYS_FIRE_ARROWS]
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
