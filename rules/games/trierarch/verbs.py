"""Trierarch's orders. Units that are named together move together."""

from dataclasses import replace

from rules.orders import language as core
from rules.orders.order import Verb
from rules.orders.plans import PLAN_VERBS

SEQUENCE = "sequence"
STANDING_WHEEL = "standing: wheel"


def _joint(verb: Verb, says: str = "", *synonyms: str) -> Verb:
    return replace(verb, together=True, says=says or verb.says, synonyms=verb.synonyms + synonyms)


AHEAD = _joint(core.AHEAD)
BACK = _joint(core.BACK, "", "break off", "disengage")
PORT = _joint(core.PORT, "wheels {amount}° to port", "wheel port", "wheel left", "wheel to port")
STARBOARD = _joint(
    core.STARBOARD,
    "wheels {amount}° to starboard",
    *("wheel starboard", "wheel right", "wheel to starboard"),
)
HOLD = _joint(core.HOLD, "holds")
TO = _joint(core.TO)
ATTACK = _joint(core.ATTACK, "", "ram", "board", "charge", "contact", "fight")
WITHDRAW = _joint(core.WITHDRAW)
FIGHT_FIRST = Verb("fight first", SEQUENCE, "fights first", ("fight next",), together=True)
ALWAYS_WHEEL = Verb(
    "always wheel to contact",
    STANDING_WHEEL,
    "wheels to contact when running on",
    ("always wheel", "always contact", "wheel to contact"),
    lasts=True,
)
NEVER_WHEEL = Verb(
    "never wheel to contact",
    STANDING_WHEEL,
    "never wheels to contact when running on",
    ("never wheel", "never contact", "no wheel to contact"),
    lasts=True,
)

LANGUAGE = core.Language(
    [
        *(AHEAD, BACK, PORT, STARBOARD, HOLD, TO, ATTACK, WITHDRAW, core.CLEAR),
        *(FIGHT_FIRST, ALWAYS_WHEEL, NEVER_WHEEL, core.CLEAR_STANDING, *PLAN_VERBS),
    ]
)

EXAMPLES = (
    ("A1-A4 ahead full", "touching units named together are a group: 1 PIP"),
    ("A1-A4 attack B2", "closes, and lines up on B2 when it can; also `attack nearest`"),
    ("all attack", "each group takes the nearest enemy, as far as the PIPs go"),
    ("A5 port 30, ahead full", "wheels on a front corner; also `starboard`"),
    ("A1-A4 hold", "1 PIP, or units that moved last turn run on"),
    ("A3 back full", "half speed, 2 PIPs; also breaks off a combat"),
    ("A5 to 20,30", "makes for a point on the grid, round any land"),
    ("A2 fight first", "chooses the order of your combats"),
    ("A1 never wheel to contact", "running on, it only stops at an enemy"),
    ("A3 withdraw", "leaves by its own edge; counts as half lost"),
    ("A1 to 14,18 then attack B1 or B2", "a plan; also `for 3 turns`, `facing`, `if … otherwise`"),
    ("A1 keep 6 from B1", "also `follow A2`, `face B1`, `evade`"),
    ("A1 clear", "strikes its orders from this draft; also `clear standing`"),
)
