"""Find where a sentence goes on to another attack between the same ships."""

from rules.tabletop.sentences.pieces import Piece
from rules.tabletop.sentences.roles import Roles
from rules.words import key

# The weapons' words that are verbs too. One who fights back does so in the same roll.
_VERBS = ("", "fire", "ram", "board", "grapple", "cut", "swipe")
_REPLIES = ("repl", "answer", "return", "counter", "respond", "retaliat")


def goes_on(pieces: list[Piece], roles: Roles) -> Piece | None:
    """The verb of such an attack, as in "and fires back" or "and fires again"."""
    for place, piece in enumerate(pieces):
        again = piece.turn == "again" and pieces[place - 1].is_link("and")
        if is_reply(pieces, roles, place) or (again and _is_later(pieces, roles, place)):
            return piece
    return None


def _is_later(pieces: list[Piece], roles: Roles, place: int) -> bool:
    """Whether it is a verb that comes after a whole attack."""
    verb = pieces[place]
    if verb.sort != "weapon" or verb.value == "fight" or not (roles.attackers and roles.target):
        return False
    told = any(each.sort in ("weapon", "place", "answer") for each in pieces[:place])
    return told and place > max(roles.attackers[0], roles.target[0])


def is_reply(pieces: list[Piece], roles: Roles, place: int) -> bool:
    """Whether the verb in this place is the target's."""
    if not _is_later(pieces, roles, place):
        return False
    verb, before = pieces[place], pieces[place - 1]
    word = key(verb.text.split()[0])
    if verb.turn == "back" or word.startswith(_REPLIES):
        return True
    acts = verb.value in _VERBS and word.endswith("s")
    if place - 1 in roles.target:
        subject = verb.turn == "who" or (place - 1 != roles.target[0] and not verb.parted)
        return acts and subject and not before.owns
    if roles.target[0] < roles.attackers[0]:
        # In "B1 is rammed by A2 and fires", B1 fires.
        return acts and before.is_link("and") and roles.target[0] == 0
    # "And is rammed", but not "and is firing" or "and takes a shot".
    own = word.endswith("ing") or (word == "shot" and key(before.text).startswith("take"))
    return before.is_link("is") and pieces[place - 2].is_link("and") and not own
