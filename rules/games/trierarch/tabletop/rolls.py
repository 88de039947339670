"""Offer the dice rules at a real table: their everyday names, advice and next rolls."""

from rules.dice.procedure import TableRolls
from rules.games.trierarch.book import Book
from rules.games.trierarch.play import procedures
from rules.games.trierarch.play.procedures import Clash, Verdict

ROLLS = TableRolls()


def _verdict(verdict: Verdict) -> str:
    fates = (verdict.attacker, verdict.defender)
    if "destroyed" in fates:
        text = "Take the loser off the table (see 7.8 for its support)."
        if verdict.pursuit:
            text += " Move the rammers straight ahead, with any rank that supported them."
        return text
    if "recoils" in fates:
        return "Slide the loser astern. Friends behind it on its heading give way too (7.5)."
    return "Leave them in contact."


def _types(book: Book) -> dict[str, tuple[str, ...]]:
    kinds = dict.fromkeys(("type", "attacker", "defender"), tuple(book.types))
    return kinds | dict.fromkeys(("attacker-support", "defender-support"), ("none", *book.types))


ROLLS.of(procedures.cost).at_table("unit cost", "points", offers=_types, class_name=Book.type_name)
ROLLS.of(procedures.initiative).at_table("initiative", "first bound")
ROLLS.of(procedures.pips).at_table(
    "PIPs", "command dice", advice=lambda _: "Spend them in this bound: they cannot be saved."
)
ROLLS.of(procedures.combat).at_table(
    "combat",
    "fight",
    "melee",
    asks=("charged",),
    offers=_types,
    advice=_verdict,
    class_name=Book.type_name,
)


@ROLLS.of(procedures.combat).then("Fight on")
def _next_bound(clash: Clash, verdict: Verdict) -> Clash | None:
    # By then nobody has just moved into contact.
    tied = verdict.attacker == verdict.defender
    return clash.model_copy(update={"charged": False, "flank_ram": False}) if tied else None
