"""Put a sentence's pieces in the usual order: the ships, then their steps as they are done."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from rules.orders.errors import Ambiguous
from rules.orders.plain.phrases.pieces import Piece, out_of_place

# The verb of "A1 targets B2". Any other order about that enemy takes its place.
TARGETING = "target"
# A letter for each piece, so that a shape of sentence is a pattern.
_LETTERS = {"ours": "o", "rest": "o", "theirs": "t", "to": "f", "comma": ",", "dash": ","}
_LETTERS |= {"stop": ".", "and": "&", "passive": "p", "with": "b", "else": "e", "condition": "c"}
_LETTERS |= {"except": "X", "not": "n", "after": "A", "before": "B", "respectively": "R"}
_LETTERS |= {"or": "|", "same": "S", "from": "F", "who": "W"}
_LETTERS |= dict.fromkeys(("if", "unless", "until", "then", "later", "never"), "-")
_OF_LEGS = {"go": "r", "way": "r", "number": "r", "at": "@", "angle": "a", "to": "f", "side": "s"}
_OF_GUNS = {"act": "a", "comma": ",", "and": "&", "theirs": "t", "side": "s", "to": "f", "at": "@"}
_VIA = ("via", "by way of")
# What an order leaves a ship, by the order that does it.
_DONE = {"rammed": "ram", "boarded": "board", "grappled": "grapple", "sunk": "attack"}
_DONE |= {"attacked": "attack", "engaged": "attack", "captured": "board", "taken": "board"}
_START = r"(?:^|(?<=[.,&]))"
_ENEMY_FIRST = (
    # "B5 is the target for A4" and "B5 is A4's target".
    _START + r"(?P<enemy>t)(?P<verb>T)f?(?P<ship>o)",
    _START + r"(?P<enemy>t)(?P<ship>o)(?P<verb>T)(?![t])",
    # "The target for A4 is B5".
    _START + r"(?P<verb>T)f(?P<ship>o),?(?P<enemy>t)",
    # "B5 is to be rammed by A4".
    _START + r"(?P<enemy>t)f?(?P<verb>p)b?(?P<ship>o)(?=[.,&]|$)",
    # "B5: A4 rams her", and "target B5: A4 rams".
    r"(?:^|(?<=\.))T?(?P<enemy>t)[,.]?(?P<ship>o)",
)
# "B1 gets A2's bow guns".
_GIVEN = (
    r"^(?P<enemy>t)[xbf](?P<ship>o)(?P<order>[xg]+)(?=\.|$)",
    # "B5 takes a volley from A4".
    r"^(?P<enemy>t)(?P<order>[xg]+)F(?P<ship>o)(?=\.|$)",
)
# "A1 > B2 ram".
_VERB_LAST = (_START + r"(?P<ship>o)(?P<to>f?)(?P<enemy>t)(?P<verb>x)(?=[.,]|$)",)
_EXCEPTING = (
    # "Except for A1, all hold".
    _START + r"X(?P<odd>o),?(?P<fleet>o)",
    _START + r"(?P<odd>o)X,(?P<fleet>o)",
    # "All hold (not A1)" and "all hold, A1 excepted".
    r"(?P<fleet>o)(?P<order>[xgtfF]+),?n(?P<odd>o)(?=\.|$)",
    r"(?P<fleet>o)(?P<order>[xgtfF]+),(?P<odd>o)X(?=\.|$)",
)
_OUT_OF_SEQUENCE = (
    # "Ahead 3 after turning 45 left", and "before moving 3, turn 45 left".
    r"(?<=o)(?P<later>[xgtfF]+),?A(?P<sooner>g[xf]+|(?<=t.)g)(?=\.|$)",
    r"(?<=o),?B(?P<later>g[xgtfF]*),(?P<sooner>[xgtfF]+)(?=\.|$)",
)
_RESPECTIVELY = (
    r"(?P<ships>o)(?P<order>[xgf]+)(?P<enemies>[tx](?:[,&]+[tx])+),?R(?P<tail>,[xg]+(?=\.|$))?",
    r"(?P<ships>o)(?P<order>[xgf]+)R(?P<enemies>t(?:[,&]+t)+)",
)
# "A1 leads A2 and A3".
_LEADING = (_START + r"(?P<leader>o)(?P<verb>L)(?P<ships>o)(?=[.,]|$)",)
# "Except for A5, who halts, all advance".
_ODD_FIRST = (r"^(?P<but>X)(?P<odd>o),(?P<who>W)(?P<hers>[xg]+),(?P<fleet>o)(?P<order>[xgtf]+)",)
_DITTO = (_START + r"(?P<same>S)(?P<ship>o)(?=[.,]|$)",)
_NEARER = (
    # "B3 or B4, whichever is closer", and "the closer of B3 and B4".
    r"(?P<word>t)F?(?P<enemies>t[|&]t)t?",
    r"(?P<enemies>t[|&]t),?(?P<word>t)(?=[.,&-]|$)",
)

Parts = dict[str, list[Piece]]


def _letter(piece: Piece) -> str:
    word = piece.text.casefold()
    if piece.kind in ("act", "her") and word.removesuffix("s").endswith(TARGETING):
        return "T"
    if word in ("leads", "lead", "leading"):
        return "L"
    if deed_of(piece):
        return "p"
    if piece.kind in ("go", "turn", "way", "act") and word.split(" ")[0].endswith("ing"):
        return "g"
    return _LETTERS.get(piece.kind, "x")


def deed_of(piece: Piece) -> str:
    if piece.kind == "passive":
        return piece.value
    return _DONE.get(piece.text.casefold().split(" ")[-1], "") if piece.kind == "test" else ""


def _rewritten(
    pieces: list[Piece], shape: str, write: Callable[[Parts], list[Piece]]
) -> list[Piece]:
    """Each run of pieces that has the shape is replaced by what is written from its parts."""
    for match in reversed(list(re.finditer(shape, "".join(map(_letter, pieces))))):
        parts = {name: pieces[slice(*match.span(name))] for name in match.groupdict()}
        first, *others = write(parts)
        # A line is cut into sentences by where their first pieces start.
        pieces[slice(*match.span())] = [replace(first, start=pieces[match.start()].start), *others]
    return pieces


def _joint(kind: str, before: Piece) -> Piece:
    return Piece(kind, before.start, kind)


def _at(enemy: list[Piece]) -> list[Piece]:
    return [_joint("at", enemy[0]), *enemy]


def _active(part: Parts) -> list[Piece]:
    (enemy,) = part["enemy"]
    (word,) = part.get("verb", [enemy])
    verb = replace(word, kind="act", value=deed_of(word) or TARGETING)
    return [*part["ship"], verb, enemy, *([] if "verb" in part else [_joint("comma", enemy)])]


def _verb_first(part: Parts) -> list[Piece]:
    if part["verb"][0].kind == "act":
        return [*part["ship"], *part["verb"], *part["enemy"]]
    return [*part["ship"], *part["to"], *part["enemy"], *part["verb"]]


def _excepting(part: Parts) -> list[Piece]:
    (fleet,), (odd,) = part["fleet"], part["odd"]
    if not fleet.value:
        raise out_of_place(odd)
    left = tuple(code for code in fleet.ships if code not in odd.ships)
    return [replace(fleet, ships=left, value="some"), *part.get("order", [])]


def _led(part: Parts) -> list[Piece]:
    file = replace(part["verb"][0], kind="act", value="column", text="column")
    return [*part["ships"], file, *_at(part["leader"])]


def _odd_last(part: Parts) -> list[Piece]:
    return [each for name in ("fleet", "order", "but", "odd", "who", "hers") for each in part[name]]


def _nearer(part: Parts) -> list[Piece]:
    (word,), (one, _, other) = part["word"], part["enemies"]
    if word.ships or not (one.ships and other.ships):
        raise Ambiguous("A ship has one target at a time. Say which comes first.")
    return [replace(word, value="nearest", ships=(*one.ships, *other.ships))]


def _in_sequence(part: Parts) -> list[Piece]:
    return [*part["sooner"], _joint("and", part["later"][0]), *part["later"]]


def _paired(part: Parts) -> list[Piece]:
    (ours,), enemies = part["ships"], [p for p in part["enemies"] if p.kind in ("theirs", "point")]
    if len(ours.ships) != len(enemies):
        raise Ambiguous("“respectively” needs one target for each ship.")
    tail = part.get("tail", [])
    # All start at one place, as the line cannot be cut between them.
    return [
        piece
        for code, enemy in zip(ours.ships, enemies, strict=True)
        for piece in (
            replace(ours, ships=(code,), value=""),
            *part["order"],
            enemy,
            *tail,
            *tail[:1],
        )
    ]


def _slanted(pieces: list[Piece]) -> list[Piece]:
    """In "move 4 at 45 degrees left", the turn comes before the run."""
    kinds = "".join(_OF_LEGS.get(piece.kind, "x") for piece in pieces)
    for match in re.finditer(r"(?P<run>r+)@(?P<turn>[ar]f?s)", kinds):
        run, turn = (pieces[slice(*match.span(name))] for name in ("run", "turn"))
        pieces[slice(*match.span())] = [*turn, _joint("and", run[0]), *run]
    return pieces


def _routed(pieces: list[Piece]) -> list[Piece]:
    """Puts the point that comes after "via" first."""
    for at in range(len(pieces) - 3):
        four = pieces[at : at + 4]
        if [each.kind for each in four[1:]] != ["point", "to", "point"]:
            continue
        words = [each.text.casefold() in _VIA for each in (four[0], four[2])]
        if any(words):
            first, last = four[1::2] if words[0] else four[3::-2]
            pieces[at + 1 : at + 4] = [first, _joint("then", last), four[2], last]
    return pieces


def _broadsides(pieces: list[Piece]) -> list[Piece]:
    """As in "fire both sides, B2 to port and B4 to starboard"."""
    kinds = "".join(_OF_GUNS.get(piece.kind, "x") for piece in pieces)
    match = re.search(r"(?<=a)[,@]?(t[@f]s)[,&](t[@f]s)", kinds)
    if match and pieces[match.start() - 1].value == "fire":
        for start in (match.start(2), match.start(1)):
            enemy, _, side = pieces[start : start + 3]
            pieces[start : start + 3] = [replace(side, kind="battery"), *_at([enemy])]
        del pieces[match.start() - 1 : match.start(1)]
    return pieces


def in_order(pieces: Sequence[Piece]) -> list[Piece]:
    found = _broadsides(_routed(_slanted(list(pieces))))
    for shapes, write in (
        (_ENEMY_FIRST, _active),
        (_GIVEN, lambda part: [*part["ship"], *part["order"], *_at(part["enemy"])]),
        (_VERB_LAST, _verb_first),
        (_NEARER, _nearer),
        (_LEADING, _led),
        (_ODD_FIRST, _odd_last),
        (_EXCEPTING, _excepting),
        (_OUT_OF_SEQUENCE, _in_sequence),
        (_RESPECTIVELY, _paired),
        (_DITTO, lambda part: [*part["ship"], *part["same"]]),
    ):
        for shape in shapes:
            found = _rewritten(found, shape, write)
    for at, piece in enumerate(found):
        if _letter(piece) == "T" and [each.kind for each in found[at + 1 : at + 2]] == ["theirs"]:
            found[at] = replace(piece, kind="act", value=TARGETING)
        elif piece.kind == "passive":
            # "A1 shot at B2" is an order, but not "A1 is shot up".
            if not any(each.kind in ("theirs", "her", "ours") for each in found[at + 1 : at + 2]):
                raise out_of_place(piece)
            found[at] = replace(piece, kind="act")
    return found


def with_alternatives(pieces: Sequence[Piece]) -> list[Piece]:
    """Puts the "or" first, in "B1, B2 otherwise", "B1 (B2 if B1 is sunk)" and "ram if not"."""
    found = _rewritten(
        list(pieces),
        r"(?:(?<=t)|(?<=tx))[,.&]*[bf]?(?P<enemy>t)(?:e(?=[.,&]|$)|(?=c))",
        lambda part: [_joint("or", part["enemy"][0]), *part["enemy"]],
    )
    return _rewritten(
        found,
        r"(?<=[^,.]),(?P<order>[xgtTfF]+)(?P<link>e)(?=\.|$)",
        lambda part: [*part["link"], *part["order"]],
    )
