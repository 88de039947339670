"""Split pasted orders that a slash command's box joined into one line, to judge each alone."""

from functools import cache
from itertools import pairwise

from rules.errors import Refusal
from rules.orders.arguments import PACES
from rules.orders.errors import OrderError
from rules.orders.hints import CONDITIONS, EXCEPTIONS, LATER
from rules.orders.language import Language
from rules.orders.names import Names
from rules.orders.parse import read_sentence
from rules.orders.reader import JOINERS, Reader
from rules.orders.tokens import LONGEST_TEXT, split_lines

MOST_SENTENCES = 500
# Written out in full, as a stored draft has them, one ship's orders come to less than this.
_PER_SHIP = 400


def longest_text(names: Names) -> int:
    return max(LONGEST_TEXT, _PER_SHIP * names.strength)


def split_sentences(text: str, language: Language, names: Names) -> list[str]:
    sentences: list[str] = []
    starts = cache(lambda line: _starts(Reader(line, language, names)))
    for line in split_lines(text, longest_text(names)):
        cuts = [0, *starts(line)[1:]]
        sentences += [line[start:end].rstrip(" ,-*+•") for start, end in pairwise(cuts)]
        sentences.append(line[cuts[-1] :])
        if len(sentences) > MOST_SENTENCES:
            raise Refusal(f"That is too long: give {MOST_SENTENCES} orders at most.")
    return sentences


def _starts(reader: Reader) -> list[int]:
    starts: list[int] = []
    reader.skip_between()
    while not reader.done and len(starts) <= MOST_SENTENCES:
        starts.append(reader.peek().start)
        start = reader.at
        try:
            read_sentence(reader)
        except OrderError:
            failed_at, reader.at = reader.at, start
            _skip_sentence(reader, failed_at)
    return starts


def _skip_sentence(reader: Reader, failed_at: int) -> None:
    """Find the end of a bad order. In doubt it runs on: no ship may get another's orders."""
    past_subjects = needs_friend = after_unknown = hedged = False
    reader.skip_numbering()
    start = reader.at
    while not reader.done:
        may_end = past_subjects and not needs_friend and not after_unknown
        may_end &= not (hedged and reader.peek(-1).text in (*JOINERS, "turn"))
        if may_end and reader.at >= failed_at and reader.order_ahead():
            return
        after_unknown = False
        if phrase := reader.sure_verb():
            # In "cancel A1 ram B1", the ship belongs to the verb before her.
            after_unknown = "point" in phrase.verb.takes or reader.at == start
            past_subjects = True
            needs_friend |= not {"friend", "place"}.isdisjoint(phrase.verb.takes)
            reader.at += phrase.length
        elif ship := reader.ship_ahead():
            past_subjects |= not reader.names.means_friend(ship.key)
            needs_friend = False
            reader.at += ship.length
        elif reader.code_ahead():
            needs_friend = False
            reader.at += 2
        else:
            token = reader.take()
            # In "if B1 closes, A1 ram B1", the order must not stand without its condition.
            hedged |= token.text in CONDITIONS + EXCEPTIONS + LATER
            past_subjects |= token.kind == "number" and reader.peek(-2).kind == "word"
            after_unknown = token.kind in ("word", "stray") and token.text not in PACES
