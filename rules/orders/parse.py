"""Parse text into orders. Whether the rules allow them is decided elsewhere."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.memory import kept
from rules.orders.arguments import PACES, SLIGHTEST_TURN, in_degrees, read_arguments, read_leg
from rules.orders.errors import Ambiguous, Incomplete, Malformed
from rules.orders.hints import no_such_verb
from rules.orders.language import CLEAR, Language
from rules.orders.names import Names
from rules.orders.order import Clause, Order, Orders, rank
from rules.orders.parse_plans import PlanReader
from rules.orders.reader import GOES, JOINERS, Reader
from rules.orders.run_ons import check_all, check_run_on
from rules.orders.subjects import read_ship, read_subjects
from rules.words import clipped

MOST_LEGS = 8
# Far more than any sentence that can be obeyed. Each is compared with those before it.
_MOST_CLAUSES = 100


@dataclass(frozen=True)
class Given:
    order: Order
    # Chosen by `all` or a range, so it may be passed over if it does not fit the ship.
    in_bulk: bool


def parse_line(line: str, language: Language, names: Names) -> list[Given]:
    reader = Reader(line, language, names)
    given: list[Given] = []
    reader.skip_between()
    while not reader.done:
        given += read_sentence(reader)
    return given


def parse_orders(text: str, language: Language, names: Names) -> Orders:
    """Read canonical text, such as a stored draft. No ship's name can change its meaning."""
    if not text:
        return Orders()
    return Orders(_stored(text, language, names.codes_only()))


# A draft is read for its preview and again for the turn.
@kept(4, lambda entry: entry[0][2].weight + 30 * len(entry[0][0]) + 300 * len(entry[1]))
def _stored(text: str, language: Language, codes: Names) -> tuple[Order, ...]:
    lines = (parse_line(line, language, codes) for line in text.splitlines())
    return tuple(given.order for line in lines for given in line)


def read_sentence(reader: Reader) -> Iterator[Given]:
    """Parse some ships and all that they are told to do. Their orders are listed lazily."""
    reader.skip_numbering()
    everyone, start = reader.all_ahead(), reader.peek().start
    ships = read_subjects(reader)
    reader.subject = next(iter(ships))
    typed = reader.line[start : reader.peek(-1).end].rstrip(",-")
    reader.subjects = "all" if everyone else typed if len(ships) > 1 else reader.subject
    orders = _by_kind(reader.subjects, _clauses(reader))
    company = tuple(sorted(ships, key=rank))
    companies = [company if any(c.verb.together for c in each) else () for each in orders]
    lots = [company if each[0].verb.kind in reader.language.sequenced else () for each in orders]
    return (
        Given(Order(ship, clauses, together, lot=lot), in_bulk)
        for ship, in_bulk in ships.items()
        for clauses, together, lot in zip(orders, companies, lots, strict=True)
    )


def _clauses(reader: Reader) -> list[Clause]:
    clauses: list[Clause] = []
    plan, after_then = PlanReader(reader), False
    reader.skip_between()
    while not reader.done and not (clauses and reader.order_ahead()):
        start = reader.at
        if plan.read_link(after_then):
            after_then = _skip_to_next(reader)
            continue
        if not (clause := _pace_first(reader) or _clause(reader)):
            raise no_such_verb(reader, clauses[-1] if clauses else None)
        if clause.verb is CLEAR and clauses:
            raise Ambiguous("“clear” strikes out all of a ship's orders, so it must come first.")
        clauses.append(clause)
        if len(clauses) > _MOST_CLAUSES:
            raise Malformed(f"That is too much for one order. A move may have {MOST_LEGS} legs.")
        plan.add(clause, after_then)
        if not reader.done and not reader.parted() and not plan.facing_ahead():
            check_run_on(reader, clause, start)
        after_then = _skip_to_next(reader)
    if not clauses:
        raise Incomplete(f"Say what {reader.subject} is to do.", reader.mended(0, "ahead full"))
    check_all(reader, clauses)
    orders = plan.orders()
    for step in (step for each in orders if each.plan for step in each.plan.steps):
        for branch in step.branches:
            _by_kind("", list(branch))
    return orders


def _skip_to_next(reader: Reader) -> bool:
    """Returns whether "then" was among the words skipped."""
    start = reader.at
    reader.skip_between()
    then = "then" in reader.texts(reader.at - start, start - reader.at)
    _skip_her_name(reader)
    return then


def _skip_her_name(reader: Reader) -> None:
    """In "A1 port 30, then A1 ahead 3", the second half goes on from the first."""
    found = reader.ship_ahead()
    if not found or reader.peek(-1).text not in JOINERS or reader.sure_verb():
        return
    if reader.subjects == reader.subject and reader.names.means(found.key, reader.subject):
        start = reader.at
        read_ship(reader, friend=True)
        if not reader.sure_verb():
            reader.at = start


def _clause(reader: Reader) -> Clause | None:
    if not (phrase := reader.sure_verb()):
        return None
    ship = reader.ship_ahead()
    is_name = ship and ship.length == phrase.length and reader.names.means_friend(ship.key)
    aimed = "enemy" in phrase.verb.takes and reader.ship_ahead(phrase.length)
    if is_name and not aimed and reader.verb_ahead(phrase.length):
        word = clipped(reader.typed(phrase.length))
        raise Ambiguous(f"“{word}” is both a ship and an order. Use the ship's code alone.")
    if phrase.verb.takes == ("distance",):
        return read_leg(reader, phrase.verb)
    goes = reader.peek().text in GOES
    reader.at += phrase.length
    # As in "stay 7 from B3".
    ranged = reader.peek().kind == "number" and "from" in reader.texts(4)
    keep = reader.language.phrases.get(("keep",)) if ranged and phrase.verb.name == "hold" else None
    clause = read_arguments(reader, keep or phrase.verb)
    slight = isinstance(clause.amount, float) and clause.amount < SLIGHTEST_TURN
    if goes and slight and clause.verb.leg and not in_degrees(reader):
        raise Ambiguous("A ship cannot move sideways. Turn her in degrees, then go ahead.")
    return clause


def _pace_first(reader: Reader) -> Clause | None:
    """Such as "full speed ahead"."""
    words = 1 + (reader.peek(1).text == "speed")
    phrase = reader.verb_ahead(words) if reader.peek().text in PACES else None
    if not phrase or phrase.verb.takes != ("distance",):
        return None
    pace = PACES[reader.peek().text]
    reader.at += words
    return read_leg(reader, phrase.verb, pace)


def _by_kind(subject: str, clauses: list[Clause]) -> list[tuple[Clause, ...]]:
    kinds: dict[str, list[Clause]] = {}
    for clause in clauses:
        same = kinds.setdefault(clause.verb.kind, [])
        if same and not (same[0].verb.leg and clause.verb.leg):
            rest = ", ".join(str(each) for each in clauses if each not in same or each is clause)
            # Only then is the later order the fuller one, and not another plan.
            steers = (clause.target or clause.point) and not same[0].target
            raise Ambiguous(
                f"“{same[0]}” and “{clause}” cannot both be done. Give one of them.",
                f"{subject} {rest}" if steers and subject else "",
            )
        same.append(clause)
        if len(same) > MOST_LEGS:
            raise Malformed(f"A move may have {MOST_LEGS} legs at most.")
    return [tuple(same) for same in kinds.values()]
