"""Spell out what a player leaves unsaid or takes back, before numbers and ships are read."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from rules.orders.errors import Ambiguous
from rules.orders.names import Names
from rules.orders.plain.phrases.corrections import corrected
from rules.orders.plain.phrases.neighbours import (
    ATTACKS,
    ENDING,
    LISTING,
    MARKED_PAUSES,
    NAMING,
    PARTING,
    STEERING,
    is_finite,
    is_friend,
    piece_at,
)
from rules.orders.plain.phrases.numbering import numbered_ships
from rules.orders.plain.phrases.pieces import END, Piece, out_of_place

_COUNTED = ("rams", "attacks", "charges", "shots", "volleys", "boardings")
_THIS_TURN = ("this turn", "this round", "this bound", "this move")
_SIZING = ("turn", "number", "unit", "angle", "to", "go")
_OUTERMOST = {f"{way}ern": f"{way}most" for way in ("north", "south", "east", "west")}
_ENGAGED = ("is fighting", "is boarding", "is grappling")
_UNSAID = ("filler", "comma", "dash")
_SORTS = ("class", "noun", "enemy")
_BESIDE = ("on", "cover", "covers", "covering", "guard", "guarding", "protect")
_RUNNING = ("number", "way", "compass")
_CREW = ("men", "crew", "hands")
_BARRING = re.compile(r"(?:block|stop|keep|prevent)s?")
_HELPING = re.compile(r"(?:help|assist|support|join|aid)s?")
_SHIELDING = re.compile(r"(?:screen|shield|protect|guard|cover|block)s?")


def spelt_out(pieces: Sequence[Piece], names: Names) -> list[Piece]:
    found = numbered_ships(corrected(_rejoined(_each_turn(_cleared(list(pieces)))), names), names)
    found = _paced(_switched(_texted(_unpadded(_dated(_able(found))))), names)
    found = _placing(_presenting(found))
    found = _whoever(_unlabelled(found, names), names)
    return _helping(_interposed(_unnarrated(found, names), names), names)


def _cleared(pieces: list[Piece]) -> list[Piece]:
    """In "scrap A5's standing orders", those words are what is to go."""
    for at in reversed([at for at, each in enumerate(pieces) if each.value == "clear"]):
        whose = list(
            takewhile(lambda p: p.kind in (*NAMING, "filler", "all", "her"), pieces[at + 1 :])
        )
        orders = piece_at(pieces, end := at + 1 + len(whose))
        if orders.kind != "always" or not orders.text.casefold().startswith("standing"):
            continue
        ships = [each for each in whose if each.kind in NAMING]
        clearing = replace(pieces[at], value="clear standing")
        pieces[at : end + 1] = [*(replace(p, start=clearing.start) for p in ships), clearing]
    return pieces


def _each_turn(pieces: list[Piece]) -> list[Piece]:
    """As in "2 inches forward a turn", "3/turn" and "x3"."""
    numbered = [one.text for one, other in pairwise(pieces) if other.text == ")"][:2] == ["1", "2"]
    for at in reversed(range(1, len(pieces))):
        words = [piece_at(pieces, at + n).text.casefold() for n in (0, 1)]
        said = [each for each in pieces[:at] if each.kind not in ("filler", "unit")][-2:]
        run = any(each.kind == "number" for each in said) and said[-1].kind in _RUNNING
        ends = piece_at(pieces, at + 2).kind not in ("side", "angle", "number")
        ends &= (piece_at(pieces, at + 2).kind, piece_at(pieces, at + 3).kind) != ("to", "side")
        if run and ends and words[0] in ("a", "/") and words[1] in ("turn", "round", "bound"):
            pieces[at : at + 2] = [replace(pieces[at + 1], kind="always", value="always")]
        elif words[0] == "x" and pieces[at - 1].kind == "always" and words[1].isdecimal():
            pieces[at : at + 2] = [
                pieces[at + 1],
                replace(pieces[at + 1], kind="turn", text="turns"),
            ]
        elif pieces[at].kind == "repeat" and piece_at(pieces, at + 1).kind in ("number", "to"):
            # "Repeat for 3 turns".
            pieces[at] = replace(pieces[at], kind="always", value="always")
        elif pieces[at].text == ")" and numbered and pieces[at - 1].kind == "number":
            # "A4: 1) fire 2) ram".
            item = pieces[at - 1]
            pieces[at - 1 : at + 1] = [replace(item, kind="filler" if item.text == "1" else "then")]
    return pieces


def _rejoined(pieces: list[Piece]) -> list[Piece]:
    """A pause parts nothing in "Sink B4! Use A1", or in "all advance except A6, she holds"."""
    for at in reversed(range(2, len(pieces) - 1)):
        pause, word = pieces[at - 1], pieces[at].text.casefold()
        if pause.kind not in MARKED_PAUSES:
            continue
        if word == "use" and all(each.kind in ("ship", *LISTING) for each in pieces[at + 1 :]):
            pieces[at - 1 : at + 1] = [replace(pieces[at], kind="with")]
        elif word in ("she", "he", "it", "they") and piece_at(pieces, at - 3).kind == "except":
            pieces[at - 1 : at + 1] = [replace(pieces[at], kind="who")]
    for at in reversed(range(5, len(pieces) - 1)):
        kinds = [each.kind for each in pieces[at - 5 : at + 1]]
        order = pieces[: at - 5]
        plain = order and all(each.kind in (*STEERING, "number", "filler") for each in order)
        if plain and kinds == ["to", "all", "except", "ship", "comma", "who"]:
            # "Half speed for all except A6, who stops".
            pieces[: at - 3] = [replace(pieces[at - 4], start=order[0].start), *order]
            break
    for one, other in pairwise(p for p in pieces if p.kind in ("then", "else", "if", "stop")):
        if (one.kind, other.kind) == ("then", "else") and "if" in one.text.casefold().split():
            # With nothing else to do if it fails, it only says what comes next.
            raise Ambiguous(f"No order waits on a throw of the dice, as in {one.quoted}.")
    return pieces


def _unnarrated(pieces: list[Piece], names: Names) -> list[Piece]:
    """In "B6 is crippled, A1 ram her", the remark only says who "her" is."""
    for at in reversed([at for at, piece in enumerate(pieces) if piece.kind == "topic"]):
        topic, rest = replace(pieces[at], kind="ship"), pieces[at + 1 :]
        first = next((each for each in rest if each.kind != "filler"), END)
        friend = is_friend(topic, names)
        if friend and first.kind not in ("ship", "all", "rest", "class", "flagship", "topic"):
            pieces[at] = topic
            continue
        clause = list(takewhile(lambda p: p.kind != "ship" or is_friend(p, names), rest))
        her = next((n for n, each in enumerate(clause) if each.kind == "her"), None)
        helps = her is not None and piece_at(rest, her - 1).value == "follow"
        if her is not None and (helps or not friend):
            if piece_at(rest, her - 1).kind not in ("act", "at", "to", "from"):
                raise out_of_place(rest[her])
            rest[her] = replace(rest[her], kind="ship", value=topic.value)
        elif not friend and clause == rest and piece_at(rest, len(rest) - 1).value in ATTACKS:
            rest.append(replace(topic, start=rest[-1].end, text=""))
        pieces[at:] = [replace(each, start=topic.start) for each in rest[:1]] + rest[1:]
    return pieces


def _unlabelled(pieces: list[Piece], names: Names) -> list[Piece]:
    """In "B4, the damaged one", her code says enough."""
    for at, piece in enumerate(pieces):
        sides = (pieces[:at][::-1], pieces[at + 1 :])
        near = (next((p for p in side if p.kind not in _UNSAID), END) for side in sides)
        beside = (each.kind == "ship" and not is_friend(each, names) for each in near)
        if (piece.kind, piece.value) == ("pick", "damaged") and any(beside):
            pieces[at] = replace(piece, kind="filler", value="filler")
    return pieces


def _whoever(pieces: list[Piece], names: Names) -> list[Piece]:
    """To "shoot whoever grapples A1" is to shoot any enemy, if one touches her."""
    for at, (one, deed) in enumerate(pairwise(pieces)):
        does = deed.value in ("grapple", "board", "attack") and deed.text.endswith("s")
        if one.kind == "any" and does and is_friend(piece_at(pieces, at + 2), names):
            touching = replace(deed, kind="test", value="touching", text="")
            pieces[at + 1 : at + 2] = [replace(one, kind="if", value="if"), one, touching]
            break
    return pieces


def _helping(pieces: list[Piece], names: Names) -> list[Piece]:
    """To "help A2 board B2" is to board her, and to "back up A2" is to follow her."""
    for at in reversed(range(1, len(pieces) - 1)):
        verb, friend, deed, enemy = (piece_at(pieces, at + n) for n in range(4))
        word = verb.text.casefold()
        if not (is_friend(friend, names) or (friend.kind == "flagship" and deed.kind == "comma")):
            continue
        if word in ("back up", "backs up") and deed.kind in ("end", "stop", "comma"):
            if any(is_friend(each, names) for each in pieces[at - 1 : at]):
                pieces[at] = replace(verb, kind="act", value="follow")
        elif _HELPING.fullmatch(word) and _is_melee(pieces[at + 2 :]):
            # "Help A6 with the boarding".
            fought = replace(verb, kind="pick", value="fought")
            board = replace(verb, kind="act", value="board")
            start = at - (piece_at(pieces, at - 1).kind == "go")
            pieces[start:] = [board, fought, *_helping_her(verb), friend]
        elif _HELPING.fullmatch(word) and deed.kind == "act" and enemy.kind == "at":
            # "Support A1's attack on B1".
            del pieces[at : at + 2]
        elif _HELPING.fullmatch(word) and enemy.kind == "ship" and not is_friend(enemy, names):
            if deed.kind in ("at", "with"):
                pieces[at : at + 3] = [replace(verb, kind="act", value="attack")]
            elif deed.kind == "act" and word.startswith("help"):
                del pieces[at : at + 2]
    return pieces


def _is_melee(words: list[Piece]) -> bool:
    said = [each.text.casefold() for each in words if each.kind not in ("filler", *PARTING)]
    return bool(re.fullmatch(r"(?:with|join) (?:the +)?(?:boarding|melee|fight)", " ".join(said)))


def _interposed(pieces: list[Piece], names: Names) -> list[Piece]:
    """To "screen A4 from B2" or "stop B2 from reaching A4" is to get between them."""
    for at in range(len(pieces) - 3):
        verb, one, link, other = pieces[at : at + 4]
        if not one.kind == other.kind == "ship":
            continue
        word, sides = verb.text.casefold(), (is_friend(one, names), is_friend(other, names))
        bars = _BARRING.fullmatch(word) and link.kind == "barring" and sides == (False, True)
        shields = _SHIELDING.fullmatch(word) and link.text.casefold() == "from"
        if bars or (shields and sides[0] != sides[1]):
            pieces[at], pieces[at + 2] = replace(verb, kind="between"), replace(link, kind="and")
    for piece in pieces:
        if piece.kind == "barring":
            raise out_of_place(piece)
    axes = [p for p in pieces if p.kind == "filler" and p.text.casefold() in ("x", "y")]
    numbers = sum(p.kind == "number" for p in pieces)
    sized = any(p in axes and q.kind in ("number", "filler") for p, q in pairwise(pieces))
    if sized and (
        numbers == 1 or (len(axes) == 1 and any(p.kind in ("until", "if") for p in pieces))
    ):
        # In "until she reaches x = 16", the number is no range.
        raise Ambiguous("A place needs both of its numbers, as in “to 16,18”.")
    for verb, ship in pairwise(pieces):
        if verb.value in ("ram", "board", "swipe") and ship.text.casefold() in (
            "range",
            "distance",
        ):
            raise out_of_place(ship)
        blocks = verb.kind == "filler" and verb.text.casefold() in ("block", "blocks")
        if blocks and ship.kind == "ship" and not is_friend(ship, names):
            raise Ambiguous("Say whom she is to shield, as in “screen A2 from B1”.")
    return pieces


def _switched(pieces: list[Piece]) -> list[Piece]:
    """In "switch fire from B1 to B4", only the second is her target."""
    for at in reversed(range(2, len(pieces) - 3)):
        shape = [each.kind for each in pieces[at : at + 3]] == ["from", "ship", "to"]
        shape &= any(each.kind in NAMING for each in pieces[at + 3 : at + 5])
        verbs = [each.text.casefold() for each in pieces[max(at - 3, 0) : at]]
        if shape and any(word.startswith(("switch", "shift", "chang")) for word in verbs):
            del pieces[at : at + 3]
    return pieces


def _able(pieces: list[Piece]) -> list[Piece]:
    """In "all who can reach B4 shoot at her", those that cannot do not shoot in any case."""
    for at in reversed(range(1, len(pieces) - 2)):
        words = [each.text.casefold() for each in pieces[at : at + 3]]
        if words[0] not in ("who", "that", "which") or words[1] != "can":
            continue
        shot, aim, her = (piece_at(pieces, at + n) for n in (4, 5, 6))
        aimed = piece_at(pieces, at + 3).kind == "ship" and (aim.kind, her.kind) == ("at", "her")
        if pieces[at + 2].value.startswith("fire"):
            del pieces[at : at + 2]
        elif words[2] in ("reach", "hit") and aimed and shot.value == "fire":
            pieces[at : at + 7] = [shot, aim, replace(pieces[at + 3], start=her.start)]
        elif words[2] == "reach" and pieces[at - 1].kind in ("all", "any", "noun"):
            # "Anyone who can reach B1 attacks her".
            who = pieces[at - 1]
            whom = replace(who, kind="all", value="all") if who.kind == "any" else who
            test = replace(pieces[at + 1], kind="test", value="in range", text="can reach")
            pieces[at - 1 : at + 3] = [whom, replace(pieces[at], kind="if", value="if"), test]
    return pieces


def _paced(pieces: list[Piece], names: Names) -> list[Piece]:
    """ "At A5's speed" is "at the speed of A5"."""
    for at in reversed(range(len(pieces) - 2)):
        whose = at + 1 + (pieces[at + 1].text.casefold() == "the")
        owner, speed = piece_at(pieces, whose), piece_at(pieces, whose + 1)
        named = owner.kind in ("class", "flagship") or is_friend(owner, names)
        if (
            pieces[at].text.casefold() in ("at", "to")
            and named
            and speed.text.casefold() in ("speed", "pace")
        ):
            pieces[at : whose + 2] = [replace(pieces[at], kind="pacing"), owner]
    return pieces


def _dated(pieces: list[Piece]) -> list[Piece]:
    """ "Turn 4 orders" is a title, and "Turn 2:" after a full stop is the next turn."""
    for at in reversed(range(len(pieces) - 1)):
        titled = pieces[at].text.casefold() == "turn" and pieces[at + 1].kind == "number"
        after = next((each for each in pieces[at + 2 :] if each.kind != "filler"), END)
        titled &= after.kind in ("ship", "all", *MARKED_PAUSES) or pieces[at + 1].value == "title"
        span = [piece_at(pieces, at + n) for n in (1, 2, 3)]
        if pieces[at].text.casefold() == "turns" and _is_span(span):
            # "Turns 1 through 3".
            count = replace(span[0], numbers=(span[2].numbers[0] - span[0].numbers[0] + 1,))
            pieces[at : at + 4] = [count, replace(pieces[at], start=span[2].start)]
        if not titled:
            continue
        if not at:
            del pieces[:2]
        elif pieces[at - 1].kind == "stop" and pieces[at + 1].numbers[0] in (2, 3, 4):
            pieces[at - 1 : at + 2] = [replace(pieces[at], kind=k) for k in ("comma", "later")]
    return pieces


def _is_span(three: list[Piece]) -> bool:
    first, link, last = three
    return first.numbers == (1,) and link.kind in LISTING and last.kind == "number"


def _unpadded(pieces: list[Piece]) -> list[Piece]:
    """Elsewhere these words are a move, an amount or a negation."""
    for at in reversed(range(len(pieces) - 1)):
        before, piece, after, beyond = (piece_at(pieces, at + n) for n in (-1, 0, 1, 2))
        word, next_word = piece.text.casefold(), after.text.casefold()
        ends = [n for n in range(at)[-3:] if piece_at(pieces, n).text.startswith(("end", "fin"))]
        if word in ("back", "come back") and after.kind == "act" and next_word.startswith("in"):
            # "Back into line".
            del pieces[at]
        elif word in _OUTERMOST and (_is_count(before) or _is_count(after)):
            # "The two southern units", and "the northern three".
            pieces[at] = replace(piece, kind="pick", value=_OUTERMOST[word])
        elif word == "to" and next_word == "catch up" and (waits := _waiting(pieces[:at])):
            # "Wait for A1 to catch up".
            pieces[waits[-1] : at + 2] = [replace(pieces[waits[-1]], kind="act", value="hold")]
        elif (
            word == "in front"
            and before.kind == "ship"
            and piece_at(pieces, at - 2).value in ATTACKS
        ):
            # "Hit B5 in front".
            pieces[at] = replace(piece, kind="part", value="bow")
        elif word == "out of" and _are_arcs(pieces[at + 1 :]):
            # "Stay out of the greatship's broadside arcs".
            start = at - (before.value in ("hold", "keep"))
            pieces[start:] = [replace(pieces[start], kind="act", value="evade")]
        elif word.startswith("if ") and word.endswith(" can") and (n := _side_on(pieces[at + 1 :])):
            # "Ram B2 if you can get her beam on, otherwise hold".
            test = replace(after, kind="test", value="side on")
            pieces[at : at + 1 + n] = [replace(piece, kind="if", value="if"), test]
        elif word == "line" and _opens(pieces, at) and is_finite(after):
            # "The line advances".
            pieces[at] = replace(piece, kind="all", value="all")
        elif piece.kind == "number" and word.isalpha() and next_word in _COUNTED:
            # "Two rams: A1 on B2, A2 on B3".
            del pieces[at]
        elif word in ("following", "coming") and after.kind == "number" and before.kind == "filler":
            # "For the following two".
            turns = [] if beyond.kind == "turn" else [replace(after, kind="turn", text="turns")]
            pieces[at : at + 2] = [replace(piece, kind="then", text="next"), after, *turns]
        elif word == "next" and after.kind == "number" and beyond.kind in ENDING:
            if before.text.casefold() == "the":
                pieces.insert(at + 2, replace(after, kind="turn", text="turns"))
        elif word in _THIS_TURN and (then := _then_after(pieces, at)):
            # "Port 30 this turn, then ahead 3".
            pieces[then] = replace(pieces[then], kind="later")
        elif word in _THIS_TURN and next_word == "and" and _is_next_too(pieces[at + 2 :]):
            # "Ahead 3 this turn and next".
            end = next(n for n in range(at + 2, len(pieces)) if "next" in pieces[n].text.casefold())
            two = replace(piece, kind="number", value="", numbers=(2,))
            pieces[at : end + 1] = [two, replace(pieces[end], kind="turn", text="turns")]
        elif piece.kind == "until" and _is_side(piece_at(pieces, at + 1 + (after.kind == "her"))):
            # "Turn until her broadside bears".
            pieces[at] = replace(piece, kind="filler", value="filler", text="so")
        elif piece.kind == "any" and _has_enemy_near(pieces[at + 1 :]):
            # "Any ship with an enemy within 3 attacks it".
            near = next(n for n in range(at, len(pieces)) if pieces[n].kind == "with")
            pieces[at : near + 1] = [
                replace(piece, kind=kind, value=kind) for kind in ("all", "if")
            ]
        elif piece.kind == "any" and (whose := _whose_fight(pieces[at + 1 :])):
            # "Whichever unit A1 is fighting".
            fought, friend = replace(piece, kind="pick", value="fought"), pieces[at + whose]
            pieces[at : at + whose + 3] = [fought, *_helping_her(friend), friend]
        elif piece.kind == "assailing":
            # "Whoever has hold of A1".
            pieces[at : at + 1] = [
                replace(piece, kind="pick", value="fought"),
                *_helping_her(piece),
            ]
        elif piece.kind == "any" and _is_fighting(pieces[at + 1 : at + 3]):
            # "Whoever is fighting A1".
            pieces[at : at + 3] = [
                replace(piece, kind="pick", value="fought"),
                *_helping_her(beyond),
            ]
        elif word.startswith("leav") and after.kind == "ship" and beyond.kind == "to":
            # "Leaving A6 to ram B5".
            pieces[at : at + 2] = [replace(after, start=piece.start)]
        elif (
            word == "right" and next_word in ("there", "here", "so") and before.kind not in _SIZING
        ):
            del pieces[at]
        elif word == "switch" and after.kind == "to" and beyond.kind == "ship":
            pieces[at] = replace(piece, value="filler")
        elif word == "who" and next_word == "can" and beyond.kind in ENDING:
            # "Shoot B1 with everyone who can".
            del pieces[at]
        elif word == "damaged" and before.text.casefold() == "the" and after.kind in _SORTS:
            pieces[at] = replace(piece, kind="pick", value="damaged")
        elif word == "rowers" and _opens(pieces, at) and after.kind in ("act", "all", *STEERING):
            pieces[at] = replace(piece, kind="oared")
        elif word == "of" and before.value in ("line", "column") and next_word.isalpha():
            # "A column of six".
            del pieces[at : at + 1 + (after.kind == "number")]
        elif (
            piece.numbers
            and piece.numbers == after.numbers
            and word.isalpha() != next_word.isalpha()
        ):
            if piece.end + 2 == after.start and before.kind not in ("side", "turn"):
                # "2 (two) inches".
                del pieces[at]
        elif word == "half" and not {next_word, beyond.text.casefold()}.isdisjoint(_CREW):
            if after.kind in ("filler", "her") and beyond.kind not in ENDING[1:]:
                raise Ambiguous("That may be half speed, or half her crew. Give a number.")
        elif word == "no" and next_word in ("nearer", "closer") and beyond.kind in ENDING:
            # "Close to 6, and no nearer".
            del pieces[at : at + 2]
        elif word in ("new", "that") and after.value == "course" and beyond.kind in ENDING:
            if before.text.casefold() in ("on", "along", "the", "her", "their", "its"):
                # "4 inches on the new course".
                pieces[at + 1] = replace(after, kind="way", value="ahead")
        elif (word, next_word) == ("a", "turn") and beyond.kind in ENDING:
            if piece_at(pieces, at - 1 - (before.text.casefold() == "for")).value == "hold":
                # "Wait a turn".
                pieces[at] = replace(piece, kind="number", value="", numbers=(1,))
        elif word == "across" and before.kind == after.kind == "ship" and beyond.kind == "part":
            # "Take A1 across B1's stern".
            pieces[at : at + 1] = [
                replace(piece, kind="go", value="any", text=""),
                replace(piece, kind="to", value="to"),
            ]
        elif piece.value == "attack" and word.endswith(" at") and after.kind == "pace":
            # "Run at top speed".
            pieces[at] = replace(piece, kind="go", value="any")
        elif (
            word.endswith(("either side", "each side"))
            and next_word == "of"
            and before.value != "line"
        ):
            pieces[at] = replace(piece, kind="part", value="side", scale="each")
        elif (word, next_word, before.value) == ("either side", "of", "line"):
            if beyond.kind == "filler":
                del pieces[at + 2]
            middle = replace(
                piece, kind="aside", value="middle", start=piece_at(pieces, at + 2).end
            )
            pieces[at : at + 3] = [*pieces[at + 2 : at + 3], middle]
        elif piece.kind == "angle" and piece.value == next_word == "180":
            # "Spin round 180" is one turn.
            pieces[at] = replace(piece, kind="turn", value="spin" if "spin" in word else "any")
        elif word == "have" and next_word == "it" and _is_let(pieces[:at]):
            # "Let the nearest have it".
            let = max(n for n in range(at) if pieces[n].text.casefold() == "let")
            pieces[let] = replace(pieces[let], kind="act", value="fire")
            del pieces[at : at + 2]
        elif (before.value, word, next_word, beyond.kind) == ("fire", "them", "at", "ship"):
            # "Fire them at B1" is about her guns.
            del pieces[at]
        elif ends and piece.kind == "compass" and after.value == "course":
            # "Ending on an easterly heading".
            pieces[ends[0] : at + 2] = [replace(pieces[ends[0]], kind="turn", value="face"), piece]
    return pieces


def _side_on(words: list[Piece]) -> int:
    """How many of them say so, before the other branch."""
    clause = list(takewhile(lambda piece: piece.kind not in ("comma", "else"), words))
    forks = any(each.kind == "else" for each in words)
    return len(clause) * (forks and any((p.kind, p.value) == ("part", "side") for p in clause))


def _are_arcs(words: list[Piece]) -> bool:
    said = [each.text.casefold() for each in words if each.kind not in ("filler", *NAMING, "stop")]
    return said in (["broadside", "arcs"], ["broadside", "arc"], ["arcs"])


def _waiting(pieces: list[Piece]) -> list[int]:
    return [at for at, each in enumerate(pieces) if each.text.casefold().startswith("wait")]


def _is_count(word: Piece) -> bool:
    return word.kind == "number" and word.text.isalpha()


def _then_after(pieces: list[Piece], at: int) -> int:
    then = at + 1 + (piece_at(pieces, at + 1).kind == "comma")
    ahead = takewhile(lambda piece: piece.kind != "stop", pieces[then:])
    plain = {"later", "if", "unless", "until"}.isdisjoint(piece.kind for piece in ahead)
    return then if piece_at(pieces, then).kind == "then" and plain else 0


def _is_next_too(after: list[Piece]) -> bool:
    word, ending = [*(each for each in after if each.kind != "filler"), END, END][:2]
    return word.text.casefold() in ("next", "next turn") and ending.kind in (
        "end",
        *MARKED_PAUSES,
        "then",
    )


def _has_enemy_near(after: list[Piece]) -> bool:
    kinds = [each.kind for each in after if each.kind != "filler"]
    return kinds[kinds[:1] == ["noun"] :][:3] == ["with", "enemy", "test"]


def _helping_her(word: Piece) -> list[Piece]:
    """What makes the ship after it the one whose enemy is meant."""
    return [
        replace(word, kind="comma", text=""),
        replace(word, kind="act", value="follow", text=""),
    ]


def _whose_fight(after: list[Piece]) -> int:
    """How many words on she is named, or 0."""
    at = int(piece_at(after, 0).kind in ("noun", "enemy"))
    return (
        at + 1 if piece_at(after, at).kind == "ship" and _is_fighting(after[at + 1 : at + 3]) else 0
    )


def _is_fighting(two: list[Piece]) -> bool:
    return " ".join(each.text.casefold() for each in two) in _ENGAGED


def _opens(pieces: list[Piece], at: int) -> bool:
    return all(each.text.casefold() in ("the", "my", "our") for each in pieces[:at])


def _is_let(pieces: list[Piece]) -> bool:
    whom = list(takewhile(lambda p: p.text.casefold() != "let", reversed(pieces)))
    kinds = {each.kind for each in whom if each.text.casefold() != "one"} - {"filler", "noun"}
    return len(whom) < len(pieces) and bool(kinds) and kinds <= {"nearest", "enemy"}


def _texted(pieces: list[Piece]) -> list[Piece]:
    """The 2 of "go 2 14,18" is a word."""
    for at, piece in enumerate(pieces):
        verb, kinds = piece_at(pieces, at - 1), [piece_at(pieces, at + n).kind for n in (1, 2, 3)]
        if verb.text.casefold() not in ("go", "goes"):
            continue
        if piece.text == "2" and kinds == ["number", "comma", "number"]:
            pieces[at] = replace(piece, kind="to")
        elif piece.text.casefold() == "up" and kinds[0] in ("number", "end", *PARTING):
            # On a map, that may be north.
            pieces[at] = replace(piece, value="where")
    return pieces


def _presenting(pieces: list[Piece]) -> list[Piece]:
    """To "present her broadside", or to "bring her port guns to bear", she must turn."""
    for at in reversed(range(len(pieces))):
        word, guns = pieces[at].text.casefold(), [piece_at(pieces, at + n) for n in (1, 2, 3)]
        presents = word in ("present", "presents") and any(map(_is_side, guns[:2]))
        brings = word in ("bring", "brings") and any(map(_is_side, guns[:2]))
        brings &= any(each.text.casefold().startswith("to bear") for each in guns)
        brings |= word.startswith("bring") and "broadside" in word
        brings |= word.endswith(" on to") and pieces[at].value == "fire"
        aims = word in ("so", "so that") and any(
            p.kind == "battery" and "bear" in p.text for p in guns
        )
        for n in (1, 2) if word in ("so", "so that") else ():
            if _is_side(guns[n - 1]) and guns[n].text.casefold() in ("bear", "bears"):
                # "So her broadside bears on B2".
                del pieces[at + n + 1]
                aims = True
        if (presents or brings or aims) and not any(each.kind in STEERING for each in pieces[:at]):
            pieces.insert(at, replace(pieces[at], kind="turn", value="any", text=""))
    return pieces


def _placing(pieces: list[Piece]) -> list[Piece]:
    """ "Ahead of A1", "to the left of A1" and "on A1's left" are places, and no moves."""
    for at, piece in enumerate(pieces):
        ship, after = (
            piece_at(pieces, at - 1),
            [p for p in pieces[at + 1 :] if p.text.casefold() != "the"],
        )
        of = piece_at(after, 0).text.casefold() == "of" and piece_at(after, 1).kind in (
            *NAMING,
            "her",
        )
        owned = ship.kind in NAMING and bool(re.search(r"(?:\d|['’])s$", ship.text.casefold()))
        words = [each.text.casefold() for each in pieces[max(at - 2, 0) : at]]
        owned |= len(words) == 2 and words[0] in _BESIDE and words[1] in ("its", "her", "his")
        if piece.kind == "side" and (
            of or (owned and piece_at(after, 0).kind in ("end", *PARTING))
        ):
            pieces[at] = replace(piece, kind="part", value="side", scale=piece.value)
            if ship.kind == "her":
                pieces[at - 1] = replace(ship, kind="filler", value="filler")
        elif (of and piece.text.casefold().endswith(("ahead", "in front"))) or (
            piece.text.casefold() == "in front" and ship.kind in ("unit", "number")
        ):
            pieces[at] = replace(piece, kind="part", value="bow")
        elif piece.kind in ("side", "compass") and piece_at(after, 0).text.casefold() in (
            "wing",
            "flank",
        ):
            # "Left wing (A5, A6)".
            parted = piece_at(after, 1).kind in ("comma", "dash")
            opener = piece_at(pieces, at - 1 - (ship.text.casefold() in ("the", "my", "our")))
            # In "A1 ram B1, left flank, A2 hold", it is where she strikes.
            opens = ("end", "stop") if parted else ("end", *PARTING)
            if piece_at(after, 1 + parted).kind == "ship" and opener.kind in opens:
                pieces[at : at + 2] = [
                    replace(p, kind="filler", value="filler") for p in pieces[at : at + 2]
                ]
        elif piece.text.casefold() in ("short", "short of contact", "before") and _ends(
            after, piece
        ):
            # "Stop an inch short".
            stop = next((n for n in range(at)[-4:] if pieces[n].value == "hold"), None)
            if stop is None:
                raise out_of_place(piece)
            pieces[stop], pieces[at] = (
                replace(pieces[stop], value="keep"),
                replace(piece, kind="filler"),
            )
    return pieces


def _ends(after: list[Piece], word: Piece) -> bool:
    return word.kind != "before" or piece_at(after, 0).kind in ENDING


def _is_side(piece: Piece) -> bool:
    return piece.kind in ("battery", "side") or "broadside" in piece.text.casefold()
