"""Hold what is said of a tack to the one way that she can make it: toward the wind, and through."""

import re
from collections.abc import Callable
from dataclasses import replace

from rules.orders.errors import Ambiguous, Illegal
from rules.orders.plain.sight import Sight
from rules.orders.plain.steps import Step
from rules.sea.geometry import turn_between

_ABOUT = re.compile(r"(?:com|go|put|bring).* about(?: to)?|about ship")


def tacking(steps: list[Step], code: str, sight: Sight, can: Callable[[], bool]) -> list[Step]:
    """`can` is whether the rules let her tack."""
    tack = next((step for step in steps if step.value("act") == "tack" and not step.denied), None)
    about = [s for s in steps if s.only("angle") and _ABOUT.fullmatch(s.text("angle"))]
    if not ((tack or about) and can()):
        return steps
    if not tack:
        raise Ambiguous("To come about may be to “tack”, or to “turn around”. Say which.")
    eye, at = sight.heading("upwind"), steps.index(tack)
    luff = turn_between(sight.ships[code].pose.heading, eye)
    way = "port" if luff < 0 else "starboard"
    said = list(about)
    for step in steps[max(at - 1, 0) : at + 2]:
        leads = steps.index(step) < at
        if (tack if leads else step).link not in ("", "comma"):
            continue
        if step.has("side") and step.only("side", "turn", "go"):
            # "The port tack" has the wind on that side, so she turns to the other to reach it.
            if (step.value("side") == way) == (leads and not tack.link):
                raise Illegal(f"A tack turns toward the wind, which takes {code} to {way}.")
            said.append(step)
        elif step.has("compass") and step.only("compass", "turn") and not leads:
            if turn_between(eye, sight.heading(step.value("compass"))) * luff <= 0:
                where = step.slots["compass"].quoted
                raise Illegal(
                    f"A tack takes {code} through the wind, and {where} is not beyond it."
                )
            step.slots["turn"] = replace(step.first, kind="turn", value="face", text="")
            step.link = "then"
    return [step for step in steps if step not in said]
