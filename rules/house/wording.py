"""Checking that a fleet list can name each class and fitting, and mean nothing else by it."""

from collections.abc import Iterator
from typing import Any

from rules.fleets.pasted import TOTAL
from rules.fleets.rows import NOTHING
from rules.fleets.spelling import RANK_NAMES
from rules.fleets.tokens import RANKS, tokens
from rules.fleets.yard import Yard
from rules.house.bylaws import Bylaws, Fault
from rules.words import key


def clashes(yard: Yard[Any], bylaws: Bylaws) -> Iterator[Fault]:
    kept_in = {"class": bylaws.classes, "fitting": "fittings"}
    reserved = {*map(key, (*RANKS.names, *RANK_NAMES.values(), *yard.traits)), *NOTHING}
    for what, words in (("class", yard.class_words), ("fitting", yard.fitting_words)):
        for name in words.names:
            if taken := sorted(w for w in reserved if words.known.get(w) == name):
                why = f"“{taken[0]}” has another meaning in a fleet list"
            elif TOTAL.match(name):
                why = "a fleet list would take it for a total"
            elif (read := [each[:2] for each in tokens(yard, name)]) == [(what, name)]:
                continue
            elif len(read) == 1:
                why = f"a fleet list would take it for the {read[0][0]} “{read[0][1]}”"
            else:
                why = "a fleet list would not read it as one name"
            yield Fault((kept_in[what], name), f"{why}. Choose another name.")
