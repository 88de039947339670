"""Decide which of the ships in a sentence attack, and which is their target."""

from dataclasses import dataclass, field
from itertools import pairwise, permutations, takewhile

from rules.errors import Refusal
from rules.game import Side
from rules.sheets.sheet import AnyPlay, AnySheetRules
from rules.tabletop.sentences.pieces import Piece
from rules.tabletop.sentences.words import stems
from rules.words import clipped, key, listed

_OWNING = ("the", "her", "his", "its", "their", "my")
_TURNS = {"again": "again", "oncemore": "again"} | dict.fromkeys(
    ("back", "inreturn", "inreply"), "back"
)


@dataclass
class Roles:
    # The player's own.
    side: Side
    # Each mention, as places in the sentence. A ship may be named more than once.
    attackers: list[int] = field(default_factory=list)
    target: list[int] = field(default_factory=list)
    others: list[int] = field(default_factory=list)
    # As in "A1 and B1 ram", it does not say which attacks.
    mutual: bool = False

    def owner(self, piece: Piece) -> str:
        """The side that "my", "his" or "B's" gives it to."""
        return {"mine": self.side, "theirs": "B" if self.side == "A" else "A"}.get(
            piece.whose, piece.whose
        )


def gathered(sheet_rules: AnySheetRules, play: AnyPlay, pieces: list[Piece]) -> list[Piece]:
    """With each class, list or squadron as one piece of ships, and no idle words."""
    found: list[Piece] = []
    parted, whose = False, ""
    for piece, then in pairwise(pieces):
        if key(piece.text) == "first" and then.sort == "class" and not then.parted:
            piece.sort, piece.value = ("idle", "") if then.text[-1] == "s" else ("ordinal", "1")
    _mark_turns(pieces)
    for piece in _without_moves(_without_asides(_corrected(pieces))):
        piece.parted, parted = piece.parted or parted, False
        # As in "shoot a mast off B1".
        if key(piece.text) == "off" and found and found[-1].value in ("aim=high", "oars"):
            piece.sort, piece.value = "link", "at"
        if piece.sort == "idle":
            parted, whose = piece.parted, piece.value or whose
            if piece.value and found and found[-1].sort == "neighbour":
                found[-1].whose = piece.value
            continue
        piece.whose, whose = (
            whose,
            whose if piece.sort == "number" or piece.is_link("is", "has") else "",
        )
        last = found[-1] if found else Piece("idle", "", "")
        # A player's name, as in "Ann's galleon" or "Ann's B2".
        whom = piece.sort in ("class", "ships") and last.sort == "unknown" and last.owns
        if whom and len(last.text) > 3:
            piece.parted |= found.pop().parted
            last = found[-1] if found else Piece("idle", "", "")
        # A bigchukka fires a bigchukka.
        if (
            piece.sort == "class"
            and last.value == "fire"
            and _is_armed_with(sheet_rules, play, piece)
        ):
            piece.sort = "weapon"
        # The sheet knows how many go, so the player sees that this is left out.
        if piece.is_link("crew") and last.sort == "number" and not piece.parted:
            found[-1] = Piece("unknown", "", f"{last.text} {piece.text}", parted=last.parted)
        if piece.sort == "class":
            _fill_class(play, piece, found)
            last = found[-1] if found else Piece("idle", "", "")
        if piece.is_link("squadron") and last.sort == "ships":
            _widen(sheet_rules, play, last)
        elif piece.sort == last.sort == "ships" and (both := _same(last, piece)):
            last.codes, last.some, last.value, last.owns = both, False, "", piece.owns
        elif piece.sort == last.sort == "ships" and _describes(last, piece):
            last.codes = tuple(code for code in last.codes if code in piece.codes)
            last.owns = piece.owns
        else:
            found.append(piece)
    for piece in found:
        if piece.sort == "ordinal":
            piece.sort, piece.value = "unknown", ""
    return _listed(play, _numbered(play, found))


def _mark_turns(pieces: list[Piece]) -> None:
    for place, piece in enumerate(pieces):
        if piece.sort != "weapon":
            continue
        if place and key(pieces[place - 1].text) in ("who", "which"):
            piece.turn = "who"
        for each in takewhile(lambda e: e.sort in ("idle", "ships"), pieces[place + 1 :]):
            piece.turn = _TURNS.get(key(each.text), piece.turn)


def _numbered(play: AnyPlay, pieces: list[Piece]) -> list[Piece]:
    """In "wargalley 2 fires", that is A2 or the second of them. If those differ, it asks."""
    verb = next((at for at, each in enumerate(pieces) if each.sort == "weapon"), 0)
    kind, *between = pieces[:verb] or [Piece("idle", "", "")]
    numbers = [e.value for e in between if e.sort == "number" and e.value.isdecimal()]
    if kind.sort != "ships" or not kind.value or not numbers or between[0].parted:
        return pieces
    if any(each.value not in numbers and not each.is_link("and") for each in between):
        return pieces
    coded = tuple(code for code in kind.codes if code[1:] in numbers)
    placed = _nth(play, kind, numbers)
    readings = {each for each in (coded, placed) if len(each) >= len(numbers)}
    if readings:
        kind.codes = tuple(code for code in kind.codes if any(code in e for e in readings))
    kind.some = len(readings) != 1
    return [kind, *pieces[verb:]]


def _nth(play: AnyPlay, kind: Piece, numbers: list[str]) -> tuple[str, ...]:
    """Those in such places among each side's ships of the class, the sunk ones counted."""
    ships = [e for e in play.table.ships.values() if getattr(e, "kind", "") == kind.value]
    fleets = ([each.code for each in ships if each.side == side] for side in play.sides)
    return tuple(code for codes in fleets for n, code in enumerate(codes, 1) if str(n) in numbers)


def _is_armed_with(sheet_rules: AnySheetRules, play: AnyPlay, kind: Piece) -> bool:
    """Whether a class has a weapon of its own name."""
    ships = (each for each in play.table.in_play() if getattr(each, "kind", "") == kind.value)
    return any(
        kind.value in e.words for s in ships for e in sheet_rules.attacks.weapons(play, s, s)
    )


def _corrected(pieces: list[Piece]) -> list[Piece]:
    """In "high, sorry, low" the second stands for the first."""
    kept: list[Piece] = []
    for piece, then in pairwise([*pieces, Piece("idle", "", "")]):
        if not piece.is_link("rather"):
            kept.append(piece)
        elif kept and _sort_of(kept[-1]) == _sort_of(then):
            then.parted = kept.pop().parted
    return kept


def _sort_of(piece: Piece) -> tuple[str, str]:
    return piece.sort, piece.value.partition("=")[0] if piece.sort == "answer" else ""


def _without_asides(pieces: list[Piece]) -> list[Piece]:
    """In "Right, A1 boards B1" and "rams her right in the stern", that is not starboard."""

    def is_aside(place: int) -> bool:
        after = next(iter(pieces[place + 1 :]), Piece("idle", "", ""))
        opens = all(each.sort == "idle" for each in pieces[:place])
        if opens and (after.parted or after.sort in ("ships", "class", "idle")):
            return True
        into = after.is_link("in") or key(after.text) in ("into", "up", "through", "across", "down")
        return into and not after.parted and not (place and key(pieces[place - 1].text) in _OWNING)

    return [e for place, e in enumerate(pieces) if key(e.text) != "right" or not is_aside(place)]


def _without_moves(pieces: list[Piece]) -> list[Piece]:
    """In "moves 4 ahead and fires", that is no range and no arc."""
    kept: list[Piece] = []
    moving = False
    for place, piece in enumerate(pieces):
        way = piece.is_link("to") and any(e.sort == "place" for e in pieces[place + 1 :][:1])
        how = way or piece.sort in ("number", "place") or piece.is_link("inches", "in")
        if piece.is_link("move"):
            moving = True
            # Nor in "after a 6 inch run".
            if len(kept) > 1 and kept[-1].is_link("inches", "in") and not piece.parted:
                del kept[-2:]
        elif not (moving := moving and not piece.parted and (how or piece.sort == "idle")):
            kept.append(piece)
    return kept


def _fill_class(play: AnyPlay, piece: Piece, before: list[Piece]) -> None:
    ships = [
        each
        for each in play.table.ships.values()
        if piece.value in (getattr(each, "kind", ""), getattr(each, "rank", ""))
    ]
    for side in play.sides if piece.value == "flagship" else ():
        # A fleet that has no flagship by the rules has its costliest ship for one.
        if not any(each.side == side for each in ships):
            fleet = [
                (getattr(e, "points", 0), e) for e in play.table.ships.values() if e.side == side
            ]
            ships += [each for cost, each in fleet if cost == max(cost for cost, _ in fleet)]
    afloat = [each for each in ships if not each.fate]
    piece.sort, piece.codes = "ships", tuple(each.code for each in afloat or ships)
    side = key(before[-1].text).removesuffix("s").upper() if before else ""
    if side in play.sides and before[-1].sort == "unknown":
        before.pop()
        piece.codes = tuple(c for c in piece.codes if play.table.ships[c].side == side)
    if before and before[-1].sort == "ordinal" and not piece.parted:
        ordinal = before.pop()
        piece.codes = tuple(
            c for c in _nth(play, piece, [ordinal.value]) if side not in play.sides or c[0] == side
        )
        piece.parted, piece.whose = ordinal.parted, ordinal.whose
    if not piece.codes:
        raise Refusal(f"There is no such {piece.value} on this sheet.")
    # A class whose own name is plural, as "rammers" is, says nothing of how many.
    plural = key(piece.text).endswith("s") and not piece.owns and not piece.value.endswith("s")
    piece.some = not plural
    counts = before and before[-1].sort == "number" and not piece.parted
    if counts and not (before[1:] and before[-2].is_link("range", "at") and not plural):
        count = before.pop()
        piece.parted, piece.count = count.parted, float(count.value)
        piece.some |= piece.count != len(piece.codes)


def _widen(sheet_rules: AnySheetRules, play: AnyPlay, piece: Piece) -> None:
    ships = [play.table.ships[code] for code in piece.codes]
    squadrons = {tuple(e.code for e in sheet_rules.attacks.squadron(play, ship)) for ship in ships}
    if piece.value:
        piece.some = len(squadrons) > 1 and any(len(each) > 1 for each in squadrons)
    elif len(squadron := squadrons.pop()) > 1:
        piece.codes = tuple(dict.fromkeys((*piece.codes, *squadron)))
    elif len(ships) == 1:
        raise Refusal(
            f"{ships[0].code} is in no squadron on the sheet. Name the ships, as in A2-A4."
        )


def _same(one: Piece, other: Piece) -> tuple[str, ...]:
    """The ships of "galleon B1" or "A2-A4, wargalleys", where a class only describes them."""
    coded, kind = (other, one) if one.value else (one, other)
    fits = kind.value and not coded.value and set(coded.codes) <= set(kind.codes)
    return coded.codes if fits else ()


def _describes(one: Piece, other: Piece) -> bool:
    """As in "my flagship, the quinquereme"."""
    classes = {one.value, other.value} - {""}
    return len(classes) == 2 and "flagship" in classes and bool({*one.codes} & {*other.codes})


def _listed(play: AnyPlay, pieces: list[Piece]) -> list[Piece]:
    """Join "A1 and A2", "A1, A2" and "A2, 3 and 4"."""
    found: list[Piece] = []
    for place, piece in enumerate(pieces):
        link = found[-1] if found and found[-1].is_link("and", "to") else None
        before = found[: -1 if link else None][-1:]
        if before and before[0].sort == "ships" and not before[0].some and not before[0].owns:
            first = before[0]
            more = _more(play, first, pieces[place:], link, len(found) - bool(link) == 1)
            if more:
                first.codes = tuple(dict.fromkeys((*first.codes, *more)))
                first.text, first.owns = f"{first.text}, {piece.text}", piece.owns
                found = found[: -1 if link else None]
                continue
        found.append(piece)
    return found


def _more(
    play: AnyPlay, first: Piece, rest: list[Piece], link: Piece | None, opens: bool
) -> tuple[str, ...]:
    """The ships that the next piece adds to a list."""
    piece, ships = rest[0], play.table.ships
    sides = {ships[code].side for code in first.codes}
    codes = piece.codes if not piece.some else ()
    if piece.sort == "number" and opens and (link or piece.parted) and rest[1:]:
        then = rest[2] if rest[2:] and rest[1].sort == "place" else rest[1]
        counts = then.is_link("inches", "in", "dice") or then.value in ("guns", "cannon")
        codes = () if counts else (first.codes[-1][0] + piece.value,)
    if not codes or any(code not in ships or {ships[code].side} != sides for code in codes):
        return ()
    # With one side on the sheet, "Hood Bismarck" is one against the other.
    if len({each.side for each in ships.values()}) == 1 and not link and not piece.parted:
        return ()
    if link and link.value == "to":
        order = list(ships)
        run = order[order.index(first.codes[-1]) : order.index(codes[0]) + 1]
        return tuple(code for code in run if not ships[code].fate and {ships[code].side} == sides)
    # "B1, B2 overlapping" names a neighbour, and no second target.
    return () if rest[1:] and rest[1].sort == "neighbour" and not opens else codes


def roles_of(play: AnyPlay, pieces: list[Piece], side: Side) -> Roles:
    """The first ships attack the next, unless "by", "from" or "at" says otherwise."""
    places = [place for place, each in enumerate(pieces) if each.sort == "ships"]
    roles = Roles(side)
    if not places:
        return roles
    first = places[0]
    second = next((p for p in places[1:] if _is_other_party(play, pieces, first, p)), None)
    one, other = [first], [] if second is None else [second]
    for place in places[1:]:
        if place == second:
            continue
        same = (group for group in (one, other) if group and _again(pieces, group[0], place))
        next(same, roles.others).append(place)
    if _is_struck(pieces, first, second):
        one, other = other, one
    roles.attackers, roles.target = one, other
    roles.mutual = second == first + 2 and pieces[first + 1].is_link("and")
    parties = [pieces[group[0]] for group in (other, one) if group]
    _oppose(play, parties)
    for piece in parties:
        if piece.value and piece.whose:
            theirs = (c for c in piece.codes if play.table.ships[c].side == roles.owner(piece))
            piece.codes = tuple(theirs) or piece.codes
    _oppose(play, parties)
    return roles


def _again(pieces: list[Piece], first: int, place: int) -> bool:
    return pieces[first].codes == pieces[place].codes and not pieces[place].value


def _is_other_party(play: AnyPlay, pieces: list[Piece], first: int, place: int) -> bool:
    """Not her again, nor a friend who joins in, as in "A1 with A2 boards B1"."""
    sides = [{play.table.ships[code].side for code in pieces[p].codes} for p in (first, place)]
    later = any(each.sort == "ships" for each in pieces[place + 1 :])
    joins = later and sides[0] == sides[1] and len(sides[0]) == 1
    return not _again(pieces, first, place) and not joins


def link_before(pieces: list[Piece], place: int) -> str:
    return next((e.value for e in pieces[max(place - 1, 0) : place] if e.sort == "link"), "")


def _is_struck(pieces: list[Piece], first: int, second: int | None) -> bool:
    """Whether the ship that is named first is the target."""
    # "Cut loose from B1" is against her, and "cut the ropes on B1" is her own doing.
    if second is None and any(each.value == "cut" for each in pieces[:first]):
        return link_before(pieces, first) in ("from", "with")
    if link_before(pieces, first) in ("by", "from", "with"):
        return False
    if link_before(pieces, first) in ("at", "to"):
        # But in "archers on A1 shoot at B1", that is where they stand.
        stand = key(pieces[first - 1].text) in ("on", "aboard") and second is not None
        verb = any(each.sort == "weapon" for each in pieces[first:second])
        link = link_before(pieces, second or 0)
        return not (stand and (link in ("at", "to") or (verb and not link)))
    verb_first = any(each.sort == "weapon" for each in pieces[:first])
    if second is None:
        after = pieces[first + 1 : first + 3]
        passive = len(after) == 2 and after[0].is_link("is") and after[1].sort == "weapon"
        # "B1 is rammed" and "B1 takes a broadside", but not "A1 is firing" or "A1 takes a shot".
        return verb_first or (passive and not key(after[1].text).endswith(("ing", "shot")))
    link = link_before(pieces, second)
    # "B1 takes A1's broadside", but not "A1 takes B1's mast off".
    if link == "is" and pieces[second].owns:
        return any(each.sort == "weapon" for each in pieces[second:]) and not any(
            each.is_link("with") or each.value == "oars" for each in pieces[second:]
        )
    if link == "from" and any(each.value == "cut" for each in pieces):
        return False
    uses = pieces[second - 1].sort == "weapon" and "use" in stems(key(pieces[second - 1].text))
    return link in ("by", "from") or (verb_first and (link == "with" or uses))


def _oppose(play: AnyPlay, parties: list[Piece]) -> None:
    """A class means the ships of it that are on the other side."""
    ships = play.table.ships
    for piece, against in permutations(parties, 2):
        if piece.value and len(sides := {ships[code].side for code in against.codes}) == 1:
            piece.codes = tuple(c for c in piece.codes if ships[c].side not in sides) or piece.codes


def among(pieces: list[Piece], roles: Roles) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The ships that could be the attackers, and those that could be the target."""
    one, other = (pieces[at[0]].codes if at else () for at in (roles.attackers, roles.target))
    return (one + other, one + other) if roles.mutual else (one, other)


def attackers_of(play: AnyPlay, pieces: list[Piece], roles: Roles) -> tuple[str, ...]:
    """Empty if the sentence leaves it open. Friends may be added after "with" or "and"."""
    codes = (
        _certain(play, pieces[roles.attackers[0]]) if roles.attackers and not roles.mutual else ()
    )
    for place in roles.others:
        more = _certain(play, pieces[place])
        friends = len({play.table.ships[code].side for code in (*codes, *more)}) == 1
        # In "A1 rams B1 and A2 boards", she makes an attack of her own.
        verbs = [at for at, each in enumerate(pieces) if each.sort == "weapon"]
        own = place + 1 in verbs and verbs[0] < place
        joins = link_before(pieces, place) in ("with", "and") and not own
        if not (codes and more and friends and (joins or link_before(pieces, place + 2) == "too")):
            raise Refusal(
                f"I cannot tell what “{clipped(pieces[place].text)}” does here. "
                "Give one attack at a time, such as: A1 and A2 fire at B1."
            )
        codes += more
    return codes


def target_of(play: AnyPlay, pieces: list[Piece], roles: Roles) -> str:
    if not roles.target or roles.mutual:
        return ""
    piece = pieces[roles.target[0]]
    if len(piece.codes) > 1 and not piece.value:
        raise Refusal(f"An attack has one target, not {listed(piece.codes)}. Give each its own.")
    return piece.codes[0] if len(piece.codes) == 1 else ""


def _certain(play: AnyPlay, piece: Piece) -> tuple[str, ...]:
    sides = {play.table.ships[code].side for code in piece.codes}
    unsure = piece.value and (
        len(sides) > 1 or (piece.some and len(piece.codes) not in (1, piece.count))
    )
    return () if unsure else piece.codes
