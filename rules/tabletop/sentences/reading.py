"""Tell a sentence from a rule's name with its inputs, and read it."""

import re
from contextlib import suppress

from rules.dice.inputs import LONGEST
from rules.errors import Refusal
from rules.game import Side
from rules.sheets.aiming import with_typed_part
from rules.sheets.attack_rules import RANGE
from rules.sheets.attacks import Attack
from rules.sheets.sheet import AnyPlay, Sheet, find_all
from rules.tabletop.finding import Found, find, fully_read, is_stray
from rules.tabletop.request import Request
from rules.tabletop.sentences.attack import ARCS, AttackReader, own_words, unreadable, weapons_of
from rules.tabletop.sentences.pieces import Piece, pieces
from rules.tabletop.sentences.replies import goes_on, is_reply
from rules.tabletop.sentences.roles import Roles, attackers_of, gathered, roles_of, target_of
from rules.tabletop.sentences.words import stems, vocabulary
from rules.words import key

_MOST_UNREAD = 4
_MOST_CUTS = 8
# Attacks after a sentence's first.
_MOST_MORE = 3
_OF_WORK = ("damage", "leak", "breach", "box", "carpenter", "engineer", "work", "water", "instead")
_PLAYING = re.compile(
    r"(?i)\(?\b(?:i['’]?m|i am|we['’]re|we are) (?:playing )?(?:side |player )?([ab])\b"
    r"(?: ?[),.:;]|$)"
)
_WHO = "Say who does what to whom, such as: A1 shoots at B1."
_JOIN = re.compile(r"(?i)[,;.]? +(?:and then|and|then|before)\b|[,;] ")
_SUFFERS = re.compile(r"(?i)^(?:is|are|gets?|takes?|receives?|suffers?) ")
_SHARED = re.compile(r"(?i)[,;] *(?:both|all|each)\b.*")


def read(sheet: Sheet, request: Request, side: Side = "A") -> Attack | Request:
    """An attack, or else a request for a rule by its name, aimed at any ships in the sentence.

    `side` is the player's, which is what "my" means.
    """
    if len(request.typed) > LONGEST:
        return request
    found = fully_read(_less_part(sheet, request), sheet.prefixes, aimed=bool(request.target))
    found = [each for each in found if not is_stray(request.typed, each, sheet.prefixes)]
    if found and not (request.actor and request.target):
        return request
    sentence = _Sentence(sheet, request, side)
    if found:
        with suppress(Refusal):
            if sentence.says_more(found[0], attack := sentence.attack()):
                return attack
        return request
    if solo := sentence.named_rule(solo=True) or sentence.work():
        return solo
    try:
        return sentence.attack()
    except Refusal:
        if not sentence.names_ships():
            return request
        with suppress(Refusal):
            if named := sentence.named_rule(solo=False):
                return named
        if partly := sentence.in_part():
            return partly
        raise


def _less_part(sheet: Sheet, request: Request) -> str:
    """The text without the part of its target that it names, as "ram port" does."""
    if request.target:
        with suppress(Refusal):
            rule = find(request.typed, sheet.prefixes, aimed=True)[0].procedure.name
            return with_typed_part(sheet, rule, request.target, request.typed)[1]
    return request.typed


class _Sentence:
    def __init__(self, sheet: Sheet, request: Request, side: Side) -> None:
        if playing := _PLAYING.search(request.typed):
            side = "A" if playing[1] in "Aa" else "B"
            request = request.but(typed=request.typed.replace(playing[0], " "))
        self._side = side
        self._sheet, self._request, self._play = sheet, request, sheet.open()
        self._known = vocabulary(sheet.game)
        # The options for the ships are read as the start of the sentence.
        target = f"at {request.target}" if request.target else ""
        self._text = f"{request.actor} {target}, {request.typed}".lstrip(" ,")

    def _cut(self, text: str) -> list[Piece]:
        return gathered(self._sheet.sheet_rules, self._play, pieces(self._play, text, self._known))

    def names_ships(self) -> bool:
        """Whether the text has a code or a name, or a class that is no input of a named rule."""
        ships = [each for each in self._cut(self._request.typed) if each.sort == "ships"]
        is_rule = self._rules(self._request.typed, whole=False)
        return any(not each.value or not is_rule for each in ships)

    def work(self) -> Request | None:
        """Such as "B1 mends her mast". The rule itself asks what it needs to know."""
        request, cut = self._request, self._cut(self._text)
        jobs = {each.value for each in cut if each.sort == "work"}
        ships = [each for each in cut if each.sort == "ships"]
        if len(jobs) != 1 or len(ships) != 1:
            return None
        for piece in cut:
            odd = piece.sort in ("unknown", "number") and {*stems(key(piece.text))}.isdisjoint(
                _OF_WORK
            )
            if odd or piece.is_link("no"):
                raise unreadable(piece)
        job, solos = jobs.pop(), self._sheet.sheet_rules.solos
        found = [e for e in self._rules(job, True) if e.procedure.name.partition(".")[2] in solos]
        if not found:
            raise Refusal("This game has no roll for that. To change a ship, use /sheet correct.")
        roles = roles_of(self._play, cut, self._side)
        return _aimed(self._play, request.but(typed=found[0].handle), cut, roles, attacks=False)

    def in_part(self, more: int = _MOST_MORE) -> Attack | None:
        """Its first attack with the next to follow, or less what the player must agree to drop."""
        joins = list(_JOIN.finditer(self._text))[:_MOST_CUTS]
        for start, end in [(len(self._text),) * 2, *(each.span() for each in reversed(joins))]:
            text, rest = self._text[:start], self._text[end:].strip(" ,;.")
            if rest and not _is_another(after := self._cut(rest)):
                continue
            # What is said of both attacks holds for each.
            shared = "".join(_SHARED.findall(rest))
            with suppress(Refusal):
                attack = self.attack(text + shared)
                # In "A2 rams and boards B1", she rams B1.
                named = [each for each in after if each.sort == "ships"] if rest else []
                if not attack.target and len(named) == 1 and after[0] is not named[0]:
                    attack = self.attack(f"{text} {named[0].text}{shared}")
                if not (attack.attackers or attack.target or attack.among or attack.aimed_among):
                    continue
                if rest and more and (then := self._following(attack, text, rest, more - 1)):
                    return attack.but(then=then)
                left = self._text[start:].removesuffix(shared).strip(" ,;.")
                return attack.but(unread=(*attack.unread, *filter(None, [left])))
        return None

    def _following(self, first: Attack, head: str, rest: str, more: int) -> Attack | None:
        """A later attack, which may leave out the ships or the verb of the first."""
        if self._request.kind != "roll" or self._request.faces or not first.attackers:
            return None
        cut, ships = self._cut(rest), self._play.table.ships
        named = [each for each in cut if each.sort == "ships"]
        ours = {code for code in ships if ships[code].side == ships[first.attackers[0]].side}
        # An enemy who is named is the next target, unless she has a verb of her own.
        acts = named and named[0] is cut[0] and any(each.sort == "weapon" for each in cut)
        if not acts and first.target and self._is_answered(head):
            rest = f"{first.target} {_SUFFERS.sub('', rest)}"
        elif not named or not (acts or ours.issuperset(named[0].codes)):
            rest = f"{' '.join(first.attackers)} {rest}"
        request = self._request.but(typed=rest, actor="", target="")
        sentence = _Sentence(self._sheet, request, self._side)
        try:
            then: Attack | None = sentence.attack()
        except Refusal:
            then = sentence.in_part(more)
        if not then:
            return None
        target = then.target
        if not (target or then.aimed_among):
            # In "A2 rams B1 and B1 fires back", it is at A2.
            replies = then.attackers == (first.target,) and len(first.attackers) == 1
            same = first.target if ours.issuperset(then.attackers) else ""
            target = first.attackers[0] if replies else same
        return _armed_as(first, then.but(target=target))

    def _is_answered(self, head: str) -> bool:
        """Whether the first verb after this start of the text is the target's."""
        cut = self._cut(self._text)
        verbs = [place for place, each in enumerate(cut) if each.sort == "weapon"]
        later = verbs[sum(each.sort == "weapon" for each in self._cut(head)) :]
        if not later or any(each.is_link("by", "from") for each in cut[later[0] :][1:2]):
            return False
        return is_reply(cut, roles_of(self._play, cut, self._side), later[0])

    def attack(self, part: str = "") -> Attack:
        """With `part` of the text, words that are not known are set aside."""
        sheet_rules, play = self._sheet.sheet_rules, self._play
        named = [c for each in self._cut(self._text) if not each.some for c in each.codes[:1]]
        weapons = [
            *weapons_of(sheet_rules, play, (), ""),
            *weapons_of(sheet_rules, play, named[:2], ""),
        ]
        cut = pieces(play, part or self._text, own_words(weapons, self._known))
        cut = gathered(sheet_rules, play, cut)
        unread = _set_aside(cut) if part else ()
        if self._request.kind == "roll" and (wish := [e for e in cut if e.is_link("odds")]):
            raise Refusal(
                f"With “{wish[0].text}”, that is not yet an attack. For chances, use /odds."
            )
        roles = roles_of(play, cut, self._side)
        if later := goes_on(cut, roles):
            raise Refusal(f"With “{later.text}”, that is more than one attack. Give each its own.")
        attack = AttackReader(sheet_rules, play, cut, roles).read()
        has_verb = any(each.sort == "weapon" for each in cut)
        clues = (roles.attackers, roles.target, attack.answers)
        # "B1 lowers her sails" aims at nobody.
        if not has_verb and not roles.target and (unread or set(attack.answers) == {"aim"}):
            raise Refusal(_WHO)
        # "A1 is 3 inches from B1" only tells where they stand.
        bare = set(attack.answers) == {RANGE} and attack.weapon == ("fire",)
        tells = bare and any(each.is_link("is", "has") for each in cut)
        if not has_verb and (tells or not (attack.weapon or sum(map(bool, clues)) > 1)):
            raise Refusal(_WHO)
        # Where a hit needs no attacker, "Tiger, rear" is a hit on it.
        alone = len(attack.attackers) == 1 and not roles.target
        struck = not has_verb or any(key(each.text) == "hit" for each in cut)
        if alone and struck and not sheet_rules.attacks.needs_attacker:
            attack = attack.but(attackers=(), target=attack.attackers[0])
        if attack.faces and self._request.faces:
            raise Refusal("The dice are given twice.")
        return attack.but(faces=attack.faces or self._request.faces, unread=unread)

    def says_more(self, found: Found, attack: Attack) -> bool:
        """Whether the attack can be made where the rule of that name would refuse, or ask badly."""
        sheet_rules, name = self._sheet.sheet_rules, found.procedure.name.partition(".")[2]
        if name in sheet_rules.solos:
            return True
        if len(find_all(self._play, self._request.actor)) > 1:
            return name not in sheet_rules.joint
        weapons = weapons_of(sheet_rules, self._play, attack.attackers, attack.target)
        counts = {each.count for each in weapons if each.procedure == found.procedure.name}
        return attack.count is None and len(counts) > 1

    def named_rule(self, solo: bool) -> Request | None:
        """Such as "B2 tests morale", or "A1 boards B1 grapeshot=2"."""
        request, play = self._request, self._play
        if request.target or request.actor:
            return None
        every = pieces(play, request.typed, self._known)
        cut = self._cut(request.typed)
        roles = roles_of(play, cut, self._side)
        if not (roles.attackers or roles.target) or (solo and roles.attackers and roles.target):
            return None
        attacks = next((e.sort for e in cut if e.sort in ("weapon", "unknown")), "") == "weapon"
        for typed in _without_ships(every):
            if found := self._rules(typed, whole=solo or attacks):
                is_solo = found[0].procedure.name.partition(".")[2] in self._sheet.sheet_rules.solos
                # "B1 fire" is her guns, and "B1 fire check" her blaze.
                verb = typed == "fire" and not any(each.is_link("test") for each in cut)
                if solo and (not is_solo or verb):
                    return None
                return _aimed(play, request.but(typed=typed), cut, roles, attacks and not is_solo)
        return None

    def _rules(self, typed: str, whole: bool) -> list[Found]:
        """This sheet's rules of that name. One that is no attack can say what is wrong with it."""
        here, found = self._sheet.prefixes, []
        with suppress(Refusal):
            found = (fully_read if whole else find)(typed, here, aimed=True)
        return [each for each in found if each.procedure.name.startswith(here)]


def _armed_as(first: Attack, then: Attack) -> Attack:
    """A later attack that names no weapon has that of the one before, but a reply not its arc."""
    arcs = ARCS if first.target in then.attackers else ()
    then = then.but(weapon=then.weapon or tuple(e for e in first.weapon if e not in arcs))
    return then.but(then=then.then and _armed_as(then, then.then))


def _set_aside(cut: list[Piece]) -> tuple[str, ...]:
    """Take out a few unknown words, but no condition, and none that may say what a number is."""
    unknown = [place for place, each in enumerate(cut) if each.sort == "unknown"]
    numbers = [place for place, each in enumerate(cut) if each.sort == "number"]
    measures = {place + 1 for place in numbers} | {n - 1 for n in numbers if not cut[n].parted}
    # A hedge has a value, and so has a number with a sign.
    if len(unknown) > _MOST_UNREAD or any(cut[at].value or at in measures for at in unknown):
        return ()
    unread = tuple(cut[place].text for place in unknown)
    cut[:] = [each for each in cut if each.sort != "unknown"]
    return unread


def _is_another(cut: list[Piece]) -> bool:
    """Whether the rest of a sentence is an attack of its own."""
    sorts = [each.sort for each in cut]
    return "weapon" in sorts or {"place", "ships"} <= set(sorts) or sorts.count("ships") > 1


def _without_ships(every: list[Piece]) -> list[str]:
    """What is left of the text for a rule's name and inputs, with its verb in each likely form."""
    words: list[str] = []
    for place, piece in enumerate(every):
        leads = any(e.sort in ("ships", "class") for e in every[place + 1 : place + 2])
        idle = piece.sort == "idle" or piece.is_link("test", "is")
        joins = piece.sort == "link" and not piece.is_link("no", "odds") and (leads or not words)
        if piece.sort in ("ships", "class") or idle or joins:
            continue
        words += piece.text.split()
    if not words:
        return []
    return [" ".join([stem, *words[1:]]) for stem in dict.fromkeys(stems(key(words[0])))]


def _aimed(
    play: AnyPlay, request: Request, cut: list[Piece], roles: Roles, attacks: bool
) -> Request | None:
    """A ship that is named alone is the roll's target, unless she attacks."""
    if not roles.target:
        if attacks:
            return None
        roles = Roles(roles.side, target=roles.attackers, others=roles.others)
    named = cut[roles.target[0]]
    if len(named.codes) > 1:
        raise Refusal(f"A roll is for one ship. Name one of {', '.join(named.codes)}.")
    actors = attackers_of(play, cut, roles)
    if (roles.attackers and not actors) or roles.mutual:
        return None
    return request.but(target=target_of(play, cut, roles), actor=", ".join(actors))
