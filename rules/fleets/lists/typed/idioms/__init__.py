"""Put the ways that people describe ships into the plain form that `entries` reads.

"6 Dwarf Monitors (2 squadrons)" becomes "6x Monitors". What no idiom fits is left as it was.
"""

from rules.fleets.lists.typed.idioms.counts import plain_costs, plain_counts, plain_squadrons
from rules.fleets.lists.typed.idioms.flagships import plain_flagships
from rules.fleets.lists.typed.idioms.gear import (
    plain_adjectives,
    plain_gear,
    plain_lacking_gear,
    plain_shares,
)
from rules.fleets.lists.typed.idioms.names import plain_later_names, plain_names
from rules.fleets.lists.typed.idioms.spelling import plain_asides, plain_short_names, plain_spelling
from rules.fleets.lists.typed.masked import Masked


def rephrase(line: Masked) -> None:
    for step in (
        plain_asides,
        plain_spelling,
        plain_short_names,
        plain_counts,
        plain_costs,
        plain_flagships,
        plain_adjectives,
        plain_lacking_gear,
        plain_squadrons,
        plain_gear,
        plain_shares,
        plain_names,
        plain_later_names,
    ):
        step(line)
        line.text = " ".join(line.text.split())
