"""Find what a player says round the orders, such as "Sorry, been away all week"."""

import re
from collections.abc import Iterator

from rules.counts import SPELT
from rules.orders.language import Language
from rules.orders.names import Names
from rules.orders.plain.lexicon import lexicon_of, longest, slips_of, stems
from rules.orders.plain.sight import Sight
from rules.orders.reader import Reader
from rules.words import key

# These begin a remark with no comma before it.
_ASIDE = (
    r"\b(?:like(?! to)|lol|haha|so(?= just| all| every| [a-z]\d)|while (?:we|i)|s?he['’]?s"
    r"|and may|in(?= (?:the|true) \w+ (?:fashion|style|manner)))\b"
)
_CLAUSE = re.compile(rf"(?:{_ASIDE})?(?:(?!{_ASIDE})[^.!?,:;()—–-]|\b[-.,]\b)+", re.IGNORECASE)
# A bracket, or a sentence after the first.
_APART = re.compile(r"\([^()]*\)|(?<=[.!?]) [^.!?()]+")
_SIGNING_OFF = ("apologies", "cheers", "thanks", "thank you", "ta")
_THANKING = re.compile(r"(?:thanks|thank you|cheers) for \w+ing\b")
_SHARES = ("half", "third", "thirds", "quarters")
_COUNT = re.compile(SPELT)
# A clause that has a phrase of any other kind may bear on an order.
_HARMLESS = frozenset(("filler", "comma", "and", "to", "at", "with", "from", "her", "who"))
_HARMLESS |= {"plight", "because", "enemy", "any", "noun", "both", "unit", "through", "strange"}
# Before the first order, or of the writer's own doings, so are these.
_EVERYDAY = _HARMLESS | {"test", "first", "later", "after", "before", "until"}
_TALKING = re.compile(
    r"(?:i|im|ive|id|ill|hes|shes|its|theyre|thats|this|that|he|she|they|we|lets|while|like|lol|haha"
    r"|hope\w*|should|youre|and may|in \w+ \w+ (?:fashion|style|manner))\b"
)


def chatter_in(line: str, language: Language, names: Names, sight: Sight) -> list[re.Match[str]]:
    """Clauses with a word that is not known, and with no ship, number, verb or negation."""
    clauses = [each for each in _CLAUSE.finditer(line) if each[0].strip()]
    classes = {key(seen.kind) for seen in sight.ships.values()}
    kinds = [set(_kinds(Reader(each[0], language, names), classes)) for each in clauses]
    begun = next((at for at, each in enumerate(kinds) if not each <= _EVERYDAY), None)
    found, apart = [], list[int]()
    for part in _APART.finditer(line):
        inside = [at for at, each in enumerate(clauses) if each.start() in range(*part.span())]
        apart += inside if all(kinds[at] <= _HARMLESS for at in inside) else []
    for at, clause in enumerate(clauses if begun is not None else ()):
        words = re.sub("['’]", "", clause[0].strip().casefold())
        opens = line[clause.start() - 1] in ".!?" and " " in words
        whole = opens and line[clause.end() : clause.end() + 1] in ".!?"
        whole |= at in apart and " " in words
        # In "bring the old girl (A1) round", the words before the bracket are of the order.
        leads = begun is not None and at < begun and line[clause.end()] != "("
        whole |= line[clause.start() - 1] + line[clause.end() : clause.end() + 1] == "()"
        # After a comma, a strange word is more likely to say how the order is to be done.
        idle = (whole or _TALKING.match(words)) and kinds[at] <= _HARMLESS
        everyday = leads or words.startswith(("i ", "im ", "ive ", "hope"))
        last = clauses[at - 1][0].strip().casefold() if at else ""
        everyday |= last in _SIGNING_OFF and clause is clauses[-1] and " " in words
        strange = "strange" in kinds[at] and (idle or (everyday and kinds[at] <= _EVERYDAY))
        if strange or (_THANKING.match(words) and kinds[at] - _EVERYDAY == {"go"}):
            found.append(clause)
    return found


def _kinds(reader: Reader, classes: set[str]) -> Iterator[str]:
    root, slips = lexicon_of(reader.language), slips_of(reader.language)
    while not reader.done:
        word, (length, entry) = reader.peek(), longest(reader, root, slips=slips)
        classed = any(stem in each for stem in stems(word.text) for each in classes if stem[2:])
        if reader.ship_ahead() or word.kind == "number":
            yield "ship"
        elif length:
            yield "filler" if entry.value == "middle" else entry.kind
        elif classed or reader.names.guess(word.text):
            yield "ship"
        elif word.text in _SHARES:
            yield "number"
        elif not _COUNT.fullmatch(word.text):
            yield "strange"
        reader.at += length or 1
