"""The verbs and names that the order parser uses for a campaign."""

import re

from rules.campaign.view import View
from rules.orders.language import CLEAR, MOVE, Language
from rules.orders.names import Named, Names
from rules.orders.order import Verb, rank
from rules.orders.tokens import split_lines
from rules.words import plural

STANCE = "stance"

SAIL = Verb(
    "sail",
    MOVE,
    "sails to {target}",
    ("to", "go", "move", "goto", "make for", "head for", "return"),
    ("place",),
    leg=True,
)
VIA = Verb("via", MOVE, "by way of {target}", ("through", "by way of"), ("place",), leg=True)
BLOCKADE = Verb(
    "blockade",
    MOVE,
    "blockades {target}",
    ("besiege", "attack", "take", "capture"),
    ("place",),
    anyone="the port where it lies",
    leg=True,
)
HOLD = Verb("hold", MOVE, "stays where it is", ("stay", "stop", "wait", "halt", "guard"))
REPAIR = Verb("repair", MOVE, "repairs", ("refit", "mend"))
SPLIT = Verb("split", "split", "sends ships to {target}", ("detach",), ("many", "place"))
MERGE = Verb("merge", "merge", "joins {target}", ("join", "merge into"), ("friend",))
BUILD = Verb("build", "build", "builds {amount} {target}", ("buy", "lay down"), ("many", "class"))
FIGHT = Verb("fight", STANCE, "fights", ("stance fight", "engage", "always fight"))
AVOID = Verb("avoid", STANCE, "avoids battle", ("stance avoid", "evade", "avoid battle"))

LANGUAGE = Language([SAIL, VIA, BLOCKADE, HOLD, REPAIR, SPLIT, MERGE, BUILD, FIGHT, AVOID, CLEAR])

# What is built, where, and any other order on the line, whose "at" is not the port.
_BUILD_FIRST = re.compile(
    r"(?:build|buy)\s+([^,]{1,80}?)(?:\s+(?:at|in)\s+([^,]{1,80}?))?((?:,|\s+[a-f]\d).*)?",
    re.IGNORECASE,
)
_HOME = re.compile(r"\bhome$", re.IGNORECASE)
_VERB_FIRST = re.compile(
    r"(sail|split|merge|repair|hold|fight|avoid)\s+([a-f]\d+)\b(.*)", re.IGNORECASE
)


def names_in(view: View) -> Names:
    """Squadrons go by their codes. Ships, places and designs are their own codes."""
    faction, side = view.mine, view.mine.side
    codes = sorted(faction.squadrons, key=rank)
    named = [
        *(Named(code, faction.squadrons[code].name, side, "squadron") for code in codes),
        *(Named(name, plural(name), "", "class") for name in view.book.designs),
        *(
            Named(ship.name, ship.name, side, "ship")
            for squadron in faction.squadrons.values()
            for ship in squadron.ships
        ),
        *(
            Named(place, place, side if view.board.owners.get(place) == side else "", "place")
            for place in view.book.theatre.places
        ),
    ]
    return Names(named, side, codes, noun="squadron", within="of yours")


def subject_first(text: str, home: str) -> str:
    """Put each line's subject first, as people also write "repair A1" or "build 2 triremes"."""
    lines = []
    for line in split_lines(text):
        line = _HOME.sub(home, line)
        if found := _BUILD_FIRST.fullmatch(line):
            line = f"{found[2] or home} build {found[1]}{found[3] or ''}"
        elif found := _VERB_FIRST.fullmatch(line):
            line = f"{found[2]} {found[1]}{found[3]}"
        lines.append(line)
    return "\n".join(lines)
