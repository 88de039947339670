"""Split pasted orders that a slash command's box joined into one line, to judge each alone."""

import re
from collections.abc import Callable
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
_SMALL_WORDS = ("all", "at", "turn", *JOINERS, *PACES)
_THE_REST = re.compile(r"\b(?:every\w+ else|the rest|others?|remainder|, rest)\b", re.IGNORECASE)


def longest_text(names: Names) -> int:
    return max(LONGEST_TEXT, _PER_SHIP * names.strength)


def split_sentences(
    text: str, language: Language, names: Names, plainly: Callable[[str], list[int]]
) -> list[str]:
    """`plainly` cuts a line that is not all in the order language, if it can read all of it."""
    exactly = cache(lambda line: _starts(Reader(line, language, names)))
    plainly = cache(plainly)
    after_semicolons = {part.strip() for row in text.splitlines() for part in row.split(";")[1:]}
    lines: list[str] = []
    for line in split_lines(text, longest_text(names)):
        # In "A1 ram B1; if she is sunk, B2", the second part goes on from the first.
        alone = line not in after_semicolons or not lines or exactly(line)[1] or plainly(line)
        # "A1 shoots at B1; A2 at B2" stands or falls whole.
        leans = line in after_semicolons and lines and not exactly(line)[1]
        if leans and " " in line and _has_no_verb(line, language, names):
            lines[-1] += f". {line}"
        # One word, such as "ready" or "help", may be meant for the bot.
        elif not alone and " " in line and plainly(joined := f"{lines[-1]}. {line}"):
            lines[-1] = joined
        else:
            lines.append(line)
        if len(lines) > MOST_SENTENCES:
            break
    sentences: list[str] = []
    for line in lines:
        starts, sound = exactly(line)
        if not sound and _THE_REST.search(line):
            # Who "the rest" are is not known until what comes before can be read.
            starts = []
        cuts = [0, *(starts if sound else plainly(line) or starts)[1:]]
        sentences += [line[start:end].rstrip(" ,-*+•") for start, end in pairwise(cuts)]
        sentences.append(line[cuts[-1] :])
        if len(sentences) > MOST_SENTENCES:
            raise Refusal(f"That is too long: give {MOST_SENTENCES} orders at most.")
    return sentences


def _has_no_verb(line: str, language: Language, names: Names) -> bool:
    reader = Reader(line, language, names)
    while not reader.done:
        ship = reader.ship_ahead()
        if not ship and reader.peek().text not in ("at", "on", "and", "&", ",", ".", "-"):
            return False
        reader.at += ship.length if ship else 1
    return True


def _starts(reader: Reader) -> tuple[list[int], bool]:
    """Where each sentence starts, and whether they can all be read."""
    starts: list[int] = []
    sound, after_fault = True, False
    reader.skip_between()
    while not reader.done and len(starts) <= MOST_SENTENCES:
        starts.append(reader.peek().start)
        start, parted = reader.at, reader.peek(-1).text == "." or reader.numbering_ahead()
        # In "A1 cut all grapnels", the word names no ships.
        runs_on = bool(starts[1:]) and reader.all_ahead() and reader.peek(-1).kind == "word"
        if (ship := reader.ship_ahead()) and reader.verb_ahead(ship.length):
            # "A1 to A4" may only say which ships the words before are about.
            parted |= reader.peek(ship.length).text != "to" or not reader.ship_ahead(
                ship.length + 1
            )
        try:
            read_sentence(reader)
            after_fault = False
        except OrderError as error:
            if (after_fault or runs_on) and not parted:
                # Alone, the tail of a bad order might be read as plain words.
                starts.pop()
            failed_at, reader.at = reader.at, start
            sound, after_fault = sound and error.final, True
            _skip_sentence(reader, failed_at)
    return starts, sound


def _skip_sentence(reader: Reader, failed_at: int) -> None:
    """Find the end of a bad order. In doubt it runs on: no ship may get another's orders."""
    past_subjects = needs_friend = after_unknown = hedged = False
    reader.skip_numbering()
    start = reader.at
    while not reader.done:
        may_end = past_subjects and not needs_friend and not after_unknown
        may_end &= not (hedged and reader.peek(-1).text in (*JOINERS, "turn"))
        # In "A1 kindly advance 3. A2 hold", the 3 is no number of a list.
        may_end &= reader.next_item_ahead() or not reader.numbering_ahead()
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
            past_subjects |= token.text == "." and reader.at > start + 3
            past_subjects |= token.kind == "number" and reader.peek(-2).kind == "word"
            after_unknown = token.kind in ("word", "stray") and token.text not in PACES


def friends_named(line: str, language: Language, names: Names) -> list[str]:
    reader, friends = Reader(line, language, names), []
    while not reader.done:
        found = reader.ship_ahead()
        friends += names.friends(found.key) if found else []
        reader.at += found.length if found else 1
    return friends


def is_exact(line: str, language: Language, names: Names) -> bool:
    """Whether it has only the order language's own words, whose hints then fit it best."""
    reader = Reader(line, language, names)
    while not reader.done:
        found = reader.sure_verb() or reader.ship_ahead()
        word = reader.peek()
        if not found and word.kind == "word" and word.text not in _SMALL_WORDS:
            return False
        reader.at += found.length if found else 1
    return True
