"""Find what a player says round the orders, such as "Sorry, been away all week".

A remark has no ship, amount or firm order in it. It is quoted back, so that nothing goes unseen.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules.orders.plain.lexicon import listed_words, stems
from rules.orders.plain.phrases.pieces import END, PAUSES, STRANGE, Piece

Run = Sequence[Piece]

_DEEDS = ("act", "go", "turn", "way", "pace", "angle", "side", "aside", "battery", "part")
_SHIPS = ("ship", "class", "flagship", "all", "rest", "topic", "oared", "unoared", "odd", "even")
_DENYING = ("not", "never", "sparing")
_TIMING = ("until", "later", "always")
_FIRM = {*_SHIPS, *_DENYING, *_TIMING, "number", "compass", "place", "if", "unless", "else", "or"}
_FIRM |= {"except", "correction", "repeat", "shape", "band"}
# Of those kinds, these words are as common in small talk.
_LOOSE = ("all", "every", "one", "two", "half", "other", "others", "rest", "save", "later", "or")
_SILENT = ("filler", "and", "comma")
# An order may end with one of these, and a remark follow with no comma.
_CLOSING = {"ship", "flagship", "class", "nearest", "enemy", "her", "part"}
_CLOSING |= {"number", "unit", "pace", "compass", "side"}
_JOINING = re.compile(r"(?:as|like|so|before|while|whilst|lol|haha|and may|lets)\b")
# After an enemy, these begin a remark too.
_TRAILING = re.compile(r"(?:for|in|after the|on the)\b")
_TALKING = re.compile(
    r"(?:i|im|ive|id|ill|hes|shes|its|theyre|thats|theres|this|that|he|she|they|we|were|weve|you|for"
    r"|youre|it|lets|hope\w*|thank\w*|cheers|sorry|apologies|just|time|may|been|got|what|whats|want)\b"
)
# What these deny is no order.
_OF_ME = re.compile(
    r"(?:(?:yes|so|but|and) )?(?:i|im|ive|id|you know|no (?:idea|worries|rush|hurry|pressure)"
    r"|(?:shes|hes|its) no|not \w+ing for|so there|so (?:he|they|we|i|it|she))\b"
)
# These are remarks though every word is known.
_TELLING = re.compile(
    r"(?:(?:(?:that|this|it|he|she|they) (?:is|was|are|were)|hes|shes|thats|theyre)(?! to\b)"
    r"|i (?:mean to|want to see|want (?:her|him|it|them) (?:on|in|near|there|safe))"
    r"|lets (?:sink|kill|finish|see|hope|get) (?:something|some|them|how|what|this|it)"
    r"|i dont (?:like|fancy|trust)|thank you|thanks|cheers|so (?:there|the side|i can|we can)"
    r"|to (?:save|keep|guard|give|make|buy|spare|tie|draw|soften|slow|stop|open|leave|deny))\b"
)
_FORETELLING = re.compile(r"(?:hes|theyre|he is|they are) (?:going to|about to|gonna)\b")
_BEING = re.compile(r"\b(?:is|are|was|were|being)\b")
_WONDERING = ("think", "i think", "hope", "i hope", "is that")
_WEAPONS = ("fire", "ram", "board", "grapple", "swipe", "swipe / fire")
_DOERS = ("she", "they", "all")
_POLITE = ("please", "thanks", "cheers", "ta", "would", "you", "apologies")


def remarks_in(line: str, pieces: Run) -> list[range]:
    """Where they stand in the line."""
    found: list[Run] = []
    begun = False
    for part, before, after in _parts(line, pieces):
        opens = before is END or before.kind == "stop"
        idle = opens and after.text == ":" and _is_title(part)
        idle |= not begun and _is_preamble(part, after, opens)
        # In "Archery rota: A1 at B1", it says what they are to do.
        theme = after.text == ":" and any(each.value in _WEAPONS for each in part)
        if not theme and (idle or _is_remark(part, before, begun)):
            found.append(part)
        else:
            found += filter(None, [() if begun else _head(part), _tail(part) or _state(part)])
            begun |= any(_is_firm(each) or each.kind in _DEEDS for each in part)
    return [range(part[0].start, part[-1].end) for part in found] if begun else []


def _parts(line: str, pieces: Run) -> Iterator[tuple[Run, Piece, Piece]]:
    """The runs of words between punctuation, each with the mark before it and the one after."""
    part, before = list[Piece](), END
    for last, piece in pairwise([END, *pieces, END]):
        gap = line[last.end : piece.start] if last is not END else ""
        marked = piece is END or piece.text == ")" or _is_mark(piece)
        if marked or ":" in gap or "(" in gap:
            mark = piece if marked else Piece("comma", piece.start, "(" if "(" in gap else ":")
            if part:
                yield part, before, mark
            part, before = [], mark
        part += [] if marked else [piece]


def _is_mark(piece: Piece) -> bool:
    return piece.kind in PAUSES and not piece.text.isalpha() and " " not in piece.text


def _words(part: Run) -> str:
    return re.sub("['’]", "", " ".join(each.text for each in part).casefold())


def _is_strange(part: Run) -> bool:
    return any(each.kind == STRANGE and each.text[:1].isalpha() for each in part)


def _is_firm(piece: Piece) -> bool:
    """Whether it is more likely to be part of an order than of small talk."""
    if piece.kind in _FIRM:
        return piece.text.casefold() not in _LOOSE
    words = (stem for word in piece.text.casefold().split() for stem in stems(word))
    return piece.kind in _DEEDS and not listed_words("firm").isdisjoint(words)


def _has_no_order(part: Run) -> bool:
    own = (*_DENYING, *_TIMING) if _OF_ME.match(_words(part)) else ()
    fleet = any((one.kind, other.kind) == ("all", "noun") for one, other in pairwise(part))
    return not (fleet or any(_is_firm(each) and each.kind not in own for each in part))


def _is_remark(part: Run, before: Piece, begun: bool) -> bool:
    words, said = _words(part), [each for each in part if each.kind not in _SILENT]
    if before.text == "(" and _BEING.search(words) and words.startswith(_WONDERING):
        return not any(each.kind in _FIRM for each in part)
    if begun and _FORETELLING.match(words):
        return not any(each.kind in _FIRM for each in part)
    if not (said and _has_no_order(part)):
        return False
    if not _is_strange(part):
        return bool(_TELLING.match(words)) and (begun or words.startswith("i "))
    # In "A1 holds, then she gybes", it may be a verb that is not known.
    if any(one.text.casefold() in _DOERS and p.kind == STRANGE for one, p in pairwise(part[:3])):
        return False
    if _TALKING.match(words.removeprefix("and ")) or _JOINING.match(words) or _BEING.search(words):
        return True
    first, count = said[0], len(words.split())
    if count < 4 and (first.value == "slip" or _is_told(said)):
        return False
    if not begun or before.text == "(" or _OF_ME.match(words) or _TELLING.match(words):
        return begun or first.kind not in _DEEDS or count > 2
    leads = first.kind in ("to", "at", "from", "with")
    leads &= before.kind != "stop" or words.startswith(("to", "at", "into"))
    if leads or first.kind in _DEEDS:
        # In "A1 ahead 3, turn a smidge", it is an order that cannot be read.
        return count > 4 and first.kind in ("go", "act")
    if before.kind == "stop":
        return count > 1 or first.text.isupper()
    return count > 3 or all(each.text.istitle() for each in part)


def _is_preamble(part: Run, after: Piece, opens: bool) -> bool:
    """Before any order, a remark may count or date things: "Only got 2 mins", "Away till May"."""
    counts = [one for one, other in pairwise(part) if other.kind == STRANGE and one.numbers]
    firm = [p for p in part if _is_firm(p) and p not in counts and p.kind not in _TIMING[:2]]
    said = [each for each in part if each.kind not in _SILENT]
    ordered = len(part) < 4 and _is_told(said)
    # In "bottom two hold", some ships are meant.
    ordered |= any(one.numbers and other.kind in _DEEDS for one, other in pairwise(said))
    return _is_strange(part) and not (firm or ordered) and (opens or after.kind == "stop")


def _is_told(said: Run) -> bool:
    """As in "tubs full speed", where the strange word may be a name for some ships."""
    kinds = [each.kind for each in said[:2]]
    return kinds[:1] == [STRANGE] and kinds[-1] in ("act", "go", "turn", "way", "pace")


def _is_title(part: Run) -> bool:
    """As in "Combat: both fire", and "Echelon: A1 ahead 3, A2 ahead 2"."""
    said = [each for each in part if each.kind not in _SILENT]
    return bool(said) and all(
        each.kind in (STRANGE, "shape", "her") and each.value != "slip" for each in said
    )


def _head(part: Run) -> Run:
    """As in "On a long day tomorrow so all advance", and "Be a gent and stop A1"."""
    for at, piece in enumerate(part):
        word = piece.text.casefold()
        if word in ("so", "and") and _is_preamble(part[:at], piece, opens=True):
            # In "Zeus and A1 hold", it may be a ship.
            sure = word == "so" or (at > 2 and any(each.kind in _SHIPS for each in part[at:]))
            return part[: at + 1] if sure else ()
    return ()


def _tail(part: Run) -> Run:
    """As in "ram B1 as at Salamis", and "fire high at B1 to keep her busy"."""
    for at, piece in enumerate(part):
        order, tail = [each for each in part[:at] if each.kind != "filler"], part[at:]
        words = _words(tail)
        if not (order and _has_no_order(tail) and (_is_strange(tail) or _TELLING.match(words))):
            continue
        last = order[-1]
        aimed = last.kind in ("ship", "flagship", "part", "nearest") or last.value == "hold"
        whole = aimed or last.kind in _CLOSING or last.text.endswith("turns")
        whole |= last.kind == "act" and any(each.kind == "ship" for each in order[1:])
        whole &= any(each.kind in _DEEDS for each in order)
        if piece.kind == "to":
            # "To open the arc" is a reason, and "to the island" a place.
            verb = any(p.kind == STRANGE and p.text.islower() for p in tail[1:2])
            joins = bool(tail[2:] and (verb or _TELLING.match(words)))
        else:
            joins = bool(_JOINING.match(words) or (aimed and _TRAILING.match(words)))
        polite = part[at - 1].text.casefold().endswith(_POLITE) and piece.text.istitle()
        if (whole and joins) or (polite and not tail[1:]):
            return tail
    return ()


def _state(part: Run) -> Run:
    """As in "A2 is done for, run her home"."""
    named = part[0].kind in ("ship", "class", "flagship") and part[2:]
    told = named and part[1].text.casefold() in ("is", "looks", "seems") and part[2].kind != "to"
    return part[1:] if told and _is_strange(part) and _has_no_order(part[1:]) else ()
