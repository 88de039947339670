"""The limits on what house rules may change in Trierarch's book."""

from collections.abc import Iterator

from rules.games.trierarch.book import Book
from rules.games.trierarch.fleets.class_form import TypeForm
from rules.games.trierarch.ship import MOST_GRADES
from rules.house.limits import Fault, HouseLimits, unknown


def _faults(book: Book) -> Iterator[Fault]:
    for name, kind in book.types.items():
        for field in ("supported_by", "destroyed_by"):
            for other in getattr(kind, field):
                yield from unknown(("types", name, field), other, list(book.types), "type")
        if kind.silhouette.build != "base":
            yield Fault(("types", name, "silhouette", "build"), 'must be "base".')
        if name.casefold() == "none":
            yield Fault(("types", name), "“none” is what no rear support is called.")


HOUSE_LIMITS = HouseLimits(
    classes="types",
    notes={
        "types": "Types of unit (1.3). speed is in ship lengths. A beaten unit is destroyed by "
        "the types in destroyed_by, and with fears_rams by rammers as they strike. Only the type "
        'called rammers rams and pursues. A silhouette shows 1 to 6 models, "ahead", "abreast" '
        'or in a "gaggle".',
        "quality": "Quality (1.4): the share of the basic cost that a grade adds, and its bonus.",
        "command": "PIPs (section 2): what a move costs, and the flagship's reach.",
        "moving": "Moving (section 3): the share of a move astern, degrees, and ship lengths.",
        "combat": "Combat (sections 6 and 7): factors, and then the ratio that destroys.",
        "scoring": "What a lost unit counts for, to the enemy and toward breaking (section 8).",
    },
    faults=_faults,
    class_form=TypeForm,
    rules={
        "types": "1.3 3.1 6.3 6.4 7.1",
        "quality": "1.4 6.2",
        "command": "2",
        "moving": "3 5.3",
        "combat": "6 7",
        "scoring": "8",
    },
    traits={"quality": (-MOST_GRADES, MOST_GRADES)},
)
