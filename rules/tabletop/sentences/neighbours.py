"""Read who supports, overlaps or flanks a unit, where the rule asks about that."""

from collections.abc import Mapping

from rules.errors import Refusal
from rules.sheets.attack_rules import Question
from rules.sheets.attacks import OPEN
from rules.sheets.sheet import AnyPlay
from rules.tabletop.sentences.pieces import Piece
from rules.tabletop.sentences.roles import Roles, link_before
from rules.words import clipped, key

_OTHER = {"attacker": "defender", "defender": "attacker"}


def take_neighbours(
    play: AnyPlay, pieces: list[Piece], roles: Roles, questions: Mapping[str, Question]
) -> dict[str, str]:
    """The answers that such words give. The pieces that are used up become idle."""
    answers: dict[str, str] = {}
    for place, piece in enumerate(pieces):
        flanks = piece.sort == "place" and piece.value in ("side", "stern")
        what = "flanked" if flanks else piece.value
        helped = what == "support" and place + 2 in roles.others and pieces[place + 1].is_link("by")
        # Where no rule has supports, a friend who supports joins in.
        if what == "support" and "defender-support" not in questions:
            if helped:
                piece.sort, pieces[place + 1].value = "idle", "with"
            elif place - 1 in roles.others:
                piece.sort, piece.value = "link", "too"
        if not (flanks or piece.sort == "neighbour") or f"defender-{what}" not in questions:
            continue
        unit, count = _unit(pieces, roles, place), _count(pieces, place)
        if unit is not None:
            found = _of_unit(play, pieces, roles, unit, place, what)
        elif flanks:
            # A unit that is struck only in the flank turns to face (5.5).
            found = {"defender-flanked": OPEN}
        else:
            found = _unnamed(play, pieces, roles, place, count)
        piece.sort = "idle"
        for name, value in found.items():
            if name in answers and not (value.isdecimal() and answers[name].isdecimal()):
                raise Refusal(f"“{clipped(piece.text)}” is given twice.")
            answers[name] = str(int(answers[name]) + int(value)) if name in answers else value
    return {name: _possible(questions[name], value) for name, value in answers.items()}


def _unit(pieces: list[Piece], roles: Roles, place: int) -> int | None:
    """The third unit that is named beside the word, with only links between."""
    for step in (-1, 1):
        at = place + step
        while 0 <= at < len(pieces) and pieces[at].is_link("by", "from", "is", "in", "at", "of"):
            at += step
        if at in roles.others and not pieces[max(at, place)].parted:
            roles.others.remove(at)
            return at
    return None


def _count(pieces: list[Piece], place: int) -> str:
    for at in (place - 1, place + 1):
        if 0 <= at < len(pieces) and not pieces[max(at, place)].parted:
            counts = pieces[at].sort in ("number", "neighbour") and pieces[at].value.isdecimal()
            if counts or (at < place and pieces[at].is_link("no")):
                count = "0" if pieces[at].sort == "link" else pieces[at].value
                pieces[at].sort = "idle"
                return count
    return ""


def _of_unit(
    play: AnyPlay, pieces: list[Piece], roles: Roles, unit: int, place: int, what: str
) -> dict[str, str]:
    ships = [play.table.ships[code] for code in pieces[unit].codes]
    sides = {each.side for each in ships}
    attacking = {play.table.ships[c].side for p in roles.attackers for c in pieces[p].codes}
    if len(sides) == len(attacking) == 1 and not pieces[unit].value and not roles.mutual:
        hers = "attacker" if sides == attacking else "defender"
    elif what == "support" and (hers := _subject(pieces, roles, min(unit, place))):
        pass
    else:
        return {f"{role}-{what}": OPEN for role in _OTHER}
    if what == "support":
        return {f"{hers}-support": ships[0].kind}
    if what == "blocked":
        return {f"{hers}-blocked": "yes"}
    return {f"{_OTHER[hers]}-{what}": str(len(ships))}


def _unnamed(
    play: AnyPlay, pieces: list[Piece], roles: Roles, place: int, count: str
) -> dict[str, str]:
    what, whose = pieces[place].value, _subject(pieces, roles, place)
    if pieces[place].whose and roles.attackers and not roles.mutual:
        attacking = play.table.ships[pieces[roles.attackers[0]].codes[0]].side
        whose = "attacker" if attacking == roles.owner(pieces[place]) else "defender"
    if what == "support" and count == "2":
        # Only one rank supports, so friends on both sides are overlaps.
        return {f"{_OTHER[whose or 'attacker']}-overlaps": OPEN}
    if not whose:
        return {f"{role}-{what}": OPEN for role in _OTHER}
    if what == "support":
        return {f"{whose}-support": "none" if count == "0" else "any"}
    if what == "blocked":
        return {f"{whose}-blocked": "no" if count == "0" else "yes"}
    # She is overlapped, but has an overlap on her enemy.
    said = key(pieces[place].text)
    role = whose if said.endswith("ed") else _OTHER[whose]
    return {f"{role}-{what}": count or (OPEN if said.endswith("s") else "1")}


def _subject(pieces: list[Piece], roles: Roles, place: int) -> str:
    """Whom the word is said of, or "" if that could be either."""
    if roles.mutual:
        return ""
    while place and pieces[place - 1].sort == "idle":
        place -= 1
    link = link_before(pieces, place)
    named = place - 1 - (link in ("is", "has"))
    participle = key(pieces[place].text).endswith("ed")
    if named in roles.attackers:
        return "attacker"
    if named in roles.target and (link or (participle and not pieces[place].parted)):
        return "defender" if link or pieces[place].value != "support" else ""
    return "" if participle else "attacker"


def _possible(question: Question, value: str) -> str:
    """A support of a kind that adds nothing is as good as none."""
    if not question.name.endswith("support") or value == OPEN:
        return value
    kinds = [each.value for each in question.answers if each.label]
    if value == "any" and kinds:
        return kinds[0] if len(kinds) == 1 else OPEN
    return value if value in kinds else "none"
