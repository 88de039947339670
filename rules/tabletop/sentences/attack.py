"""Read the pieces of a sentence into an attack. Every one is used, or the sentence is refused."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.errors import Refusal
from rules.sheets.attack_rules import PART, RANGE, Question, Weapon
from rules.sheets.attacks import OPEN, Attack, answer_to, fits, targets
from rules.sheets.sheet import AnyPlay, AnySheetRules
from rules.tabletop.sentences.neighbours import take_neighbours
from rules.tabletop.sentences.pieces import Piece
from rules.tabletop.sentences.roles import Roles, among, attackers_of, link_before, target_of
from rules.tabletop.sentences.words import Meaning, Vocabulary, stems
from rules.words import clipped, key, listed

_NOTHING = Piece("idle", "", "")
_GUNS = ("guns", "cannon", "broadside", "stone", "catapult")
ARCS = ("port", "starboard", "fore", "aft")
_FACING = {"bow": "fore", "bows": "fore", "stern": "aft", "side": "broadside"}
_PARTS = {"fore": "bow", "bows": "bow", "aft": "stern"}
# A word for a weapon that she lacks, and the one that is then meant.
_FAILING_THAT = (("stone", "rocks"), ("rocks", "stone"), ("rake", "fire"))
# Pairs of words that name one attack, and the word that stays.
_ONE_ATTACK = {
    ("fire", "siphon"): "siphon",
    ("fire", "rocks"): "rocks",
    ("fire", "weapon"): "weapon",
    ("grapple", "cut"): "cut",
    ("grapple", "board"): "grapple",
    ("melee", "cut"): "cut",
    ("ram", "broadside"): "ram",
    ("ram", "oars"): "oars",
    ("ram", "swipe"): "swipe",
}


def weapons_of(
    sheet_rules: AnySheetRules, play: AnyPlay, attackers: Sequence[str], target: str
) -> list[Weapon]:
    """All that could be meant. Where a ship is left open, one of each class stands for her."""

    def some(codes: Sequence[str]) -> list[Any]:
        each_class = {(e.side, getattr(e, "kind", "")): e for e in play.table.in_play()}
        return [play.table.ships[code] for code in codes] or list(each_class.values())

    pairs = ((one, other) for one in some(attackers) for other in some([target] if target else []))
    offers = (sheet_rules.attacks.weapons, sheet_rules.attacks.doubtful)
    return [weapon for pair in pairs for offer in offers for weapon in offer(play, *pair)]


def own_words(weapons: Sequence[Weapon], known: Vocabulary) -> Vocabulary:
    """With the words of these weapons and their questions, such as "penetrated" or "corvus"."""
    added: dict[str, Meaning] = {}
    answers: dict[str, Meaning] = {}
    for weapon in weapons:
        added |= {key(word): Meaning("weapon", key(word)) for word in (weapon.key, *weapon.words)}
        for question in weapon.questions:
            for word, value in _answer_words(question):
                answers[key(word)] = Meaning("answer", f"{question.name}={value}")
    yields = {word for word, meaning in known.items() if meaning.sort in ("place", "idle")}
    return {**added, **answers, **known, **{w: m for w, m in answers.items() if w in yields}}


def _answer_words(question: Question) -> Iterator[tuple[str, str]]:
    if question.name in (PART, RANGE) or question.name.startswith(("attacker", "defender")):
        return
    for answer in question.answers:
        if answer.value == "yes":
            yield from ((word, "yes") for word in (question.name, answer.label) if word)
        elif answer.label and answer.value != "no":
            yield from ((word, answer.value) for word in (answer.value, answer.label, *answer.also))


class AttackReader:
    def __init__(
        self, sheet_rules: AnySheetRules, play: AnyPlay, pieces: list[Piece], roles: Roles
    ) -> None:
        self._sheet_rules, self._play, self._pieces, self._roles = sheet_rules, play, pieces, roles
        self._words: list[str] = []
        self._answers: dict[str, str] = {}
        # Answers that count only if the weapon has such a question.
        self._hints: dict[str, str] = {}
        self._count: int | None = None
        self._faces: tuple[int, ...] | None = None

    def read(self) -> Attack:
        play, pieces, roles = self._play, self._pieces, self._roles
        target = target_of(play, pieces, roles)
        named = pieces[roles.attackers[0]].codes if roles.attackers else ()
        self._weapons = weapons_of(self._sheet_rules, play, named, target)
        self._answers = take_neighbours(play, pieces, roles, self._questions())
        self._attackers = attackers_of(play, pieces, roles)
        for place, piece in enumerate(pieces):
            self._take(place, piece)
        self._settle_words()
        for place in self._places("place"):
            self._take_place(place)
        self._take_numbers()
        # Only shooting has a range or an aim.
        if not self._words and {RANGE, "aim"} & self._answers.keys():
            self._words.append("fire")
        elif not self._words and any(
            e.is_link("crew") for e in pieces[: min(roles.target, default=0)]
        ):
            self._words.append("board")
        elif not self._words and PART in self._hints and "bow-to-bow" in self._questions():
            # Of a galley's attacks, only the ram cares where she is struck.
            self._words.append("ram")
        elif not self._words and any(key(each.text) == "into" for each in pieces):
            # As in "A2 into B1".
            self._words.append("ram")
            self._hints.setdefault("charged", "yes")
        self._take_hints()
        could, aimed = among(pieces, roles)
        if (
            target
            and not self._attackers
            and self._words
            and self._sheet_rules.attacks.needs_attacker
        ):
            able = self._able(target)
            if not (able or could or play.table.ships[target].fate):
                said = clipped(" ".join(dict.fromkeys(self._words)))
                raise Refusal(f"By the sheet, no ship can use “{said}” on {target}.")
            could = able or could
            self._attackers = could if len(could) == 1 and could != (target,) else ()
        return Attack(
            attackers=self._attackers,
            target=target or self._only_target(),
            weapon=tuple(dict.fromkeys(self._words)),
            count=self._count,
            answers=self._answers,
            faces=self._faces,
            among=could,
            aimed_among=aimed,
        )

    def _at(self, place: int) -> Piece:
        return self._pieces[place] if 0 <= place < len(self._pieces) else _NOTHING

    def _after(self, place: int) -> Piece:
        """The next piece, unless a comma comes first."""
        return _NOTHING if self._at(place + 1).parted else self._at(place + 1)

    def _places(self, sort: str) -> list[int]:
        return [place for place, each in enumerate(self._pieces) if each.sort == sort]

    def _fitting(self) -> list[Weapon]:
        return [each for each in self._weapons if fits(each, self._words)] or self._weapons

    def _questions(self) -> dict[str, Question]:
        return {question.name: question for each in self._fitting() for question in each.questions}

    def _answer(self, name: str, value: str) -> None:
        was = self._answers.setdefault(name, value)
        question = self._questions().get(name)
        # "Close, 2 inches" says one thing twice.
        same = question and answer_to(question, was) == answer_to(question, value) is not None
        if was != value and not same:
            raise Refusal(f"That gives the {name} as both “{was}” and “{value}”. Say which.")

    def _take(self, place: int, piece: Piece) -> None:
        denied = self._at(place - 1).is_link("no")
        if piece.sort in ("unknown", "neighbour", "work"):
            raise unreadable(piece)
        if piece.is_link("no") and not self._can_be_denied(self._after(place)):
            raise Refusal(f"I cannot tell what “{piece.text}” goes with. Say only what is done.")
        if piece.sort not in ("weapon", "answer", "hint"):
            return
        said = piece.value
        # As a verb it is only firing. After one, it asks for a rule that the game does not have.
        if said == "rake" and self._places("weapon")[0] < place:
            raise Refusal("This game has no rule for raking. Leave that word out.")
        # "With fire" names no weapon, and "fire arrows" may be a verb and its object.
        if key(piece.text) == "fire" and link_before(self._pieces, place) == "with":
            said = "fire fire=yes"
        elif key(piece.text) in ("firearrows", "fireshot") and self._is_plural_verb(place):
            said, self._hints["fire"] = said.split()[0], OPEN
        for part in said.split():
            name, equals, value = part.partition("=")
            if not equals:
                self._words.append(part)
            elif piece.sort == "hint":
                self._hints[name] = "no" if denied else value
            else:
                self._answer(name, "no" if denied else value)

    def _can_be_denied(self, piece: Piece) -> bool:
        return piece.sort in ("answer", "hint", "weapon") and piece.value.endswith("=yes")

    def _is_plural_verb(self, place: int) -> bool:
        return len(self._attackers) > 1 and self._places("weapon") == [place]

    def _settle_words(self) -> None:
        words, weapons, said = self._words, self._weapons, list(self._words)
        if "bows" in (each.key for each in weapons) and not {"ram", "rocks", "board"} & set(words):
            for place in self._places("place"):
                if self._at(place).value in ("bow", "bows") and not self._is_hers(place, False):
                    self._at(place).sort = "idle"
                    words += [] if "artillery" in words else ["arrows"]
        # A ship with a siphon and nothing else that burns sets fire with that.
        burns = self._answers.get("fire") == "yes" and set(words) <= {"fire", "siphon"}
        if burns and "fire" not in self._questions():
            # One with neither is told so, and does not shoot plainly instead.
            siphon = "siphon" in words or _any_fits(weapons, ["siphon"])
            words.append("siphon" if siphon else "flames")
            del self._answers["fire"]
        for one, other in _FAILING_THAT:
            if one in words and not _any_fits(weapons, [one]) and _any_fits(weapons, [other]):
                words[words.index(one)] = other
        if {"grapple", "board"} <= set(words) and self._has_two_verbs():
            raise Refusal("“grapple and board” is more than one attack. Give each its own.")
        for pair, stays in _ONE_ATTACK.items():
            if set(pair) <= set(words) and not _any_fits(weapons, words):
                words[:] = [word for word in words if word == stays or word not in pair]
        usable = [word for word in dict.fromkeys(words) if _any_fits(weapons, [word])]
        if usable and not _any_fits(weapons, usable):
            raise Refusal(f"“{listed(usable)}” is more than one attack. Give each its own.")
        if "broadside" in said and "broadside" not in words:
            self._hints.setdefault(PART, "side")
        if "ram" in words or self._answers.get("defender-flanked") == OPEN:
            self._hints.setdefault("charged", "yes")

    def _has_two_verbs(self) -> bool:
        first, *_, last = self._places("weapon") * 2
        return any(each.is_link("and") for each in self._pieces[first:last])

    def _is_hers(self, place: int, adjacent_too: bool) -> bool:
        """Whether a side or an end is the target's, and not the arc that the guns fire in."""
        before, after, target = self._at(place - 1), self._after(place), self._roles.target
        if after.is_link("of"):
            return place + 2 in target
        if before.owns:
            return place - 1 in target
        if after.value in _GUNS or (target and place < target[0]):
            return False
        piece = self._at(place)
        struck = (
            before.is_link("in") or key(before.text) == "into" or key(piece.text).startswith("from")
        )
        ends = piece.value in ("bow", "stern", "side")
        # "From the stern" is not the arc if another is named.
        struck |= ends and before.is_link("from") and len(self._places("place")) > 1
        return struck or (adjacent_too and ends and place - 1 in target and not piece.parted)

    def _take_place(self, place: int) -> None:
        value, before = self._at(place).value, self._at(place - 1)
        if any(each.counted_by for each in self._fitting()) and not self._is_hers(place, True):
            named = key(self._at(place).text).startswith("broadside")
            if before.is_link("from") or value != "side" or self._words or named:
                self._words.append(_FACING.get(value, value))
            if len(set(ARCS) & set(self._words)) > 1:
                raise Refusal("That names two arcs. Give each battery's fire its own sentence.")
            return
        # "Rams with her bow" and "prow into B1" say nothing of the target.
        into = key(self._after(place).text) == "into" and value == "bow"
        if into or before.is_link("with") or (place - 1 in self._roles.attackers and before.owns):
            return
        part, was = _PARTS.get(value, value), self._hints.get(PART, "side")
        self._hints[PART] = was if part == "side" else part if was in ("side", part) else OPEN

    def _take_numbers(self) -> None:
        bare: list[int] = []
        throwing = False
        for place in self._places("number"):
            piece, before, after = self._at(place), self._at(place - 1), self._after(place)
            follows = throwing and (before.sort == "number" or before.is_link("and"))
            measured = after.is_link("inches", "in") or (
                after.is_link("range") and self._at(place + 2).sort not in ("number", "answer")
            )
            if (
                throwing := follows
                or before.is_link("rolled")
                or (before.is_link("dice") and not self._is_count(place - 2))
            ):
                self._faces = (*(self._faces or ()), _whole(piece))
            elif measured or before.is_link("range"):
                self._answer(RANGE, piece.value)
            elif self._is_count(place):
                self._set_count(piece)
            elif key(before.text) == "on":
                # As in "hits on 4".
                raise unreadable(piece)
            elif before.is_link("at", "from") or (
                before.is_link("of") and self._at(place - 2).is_link("range")
            ):
                self._answer(RANGE, piece.value)
            elif (
                after.is_link("crew")
                or key(after.text) in ("hit", "hits")
                or before.is_link("crew", "test", "by", "and", "to")
            ):
                raise unreadable(piece)
            elif before.sort == "ships" and before.some and len(before.codes) > 1:
                # "Corsair 2" may be a ship or a range, so both are asked for.
                continue
            else:
                bare.append(place)
        self._take_bare(bare)

    def _is_count(self, place: int) -> bool:
        """As in "3 guns", "2 fore cannon" and "3 dice"."""
        after = self._after(place)
        after = self._after(place + 1) if after.sort == "place" else after
        shots = after.value in _GUNS or after.is_link("dice") or "shot" in stems(key(after.text))
        return self._at(place).sort == "number" and shots

    def _set_count(self, piece: Piece) -> None:
        if self._count is not None:
            raise unreadable(piece)
        if any(each.counted_by for each in self._fitting()) or _whole(piece) != 1:
            self._count = _whole(piece)

    def _take_bare(self, bare: list[int]) -> None:
        """The last is the range, and one before it the guns, as in "cannon 3 5"."""
        counts = {each.count for each in self._fitting() if each.counted_by}
        target = self._roles.target
        # After the target, "close, 2" is the range again.
        late = bool(bare and target) and bare[-1] > target[0]
        if bare and (
            RANGE not in self._answers or (late and self._at(bare[-1] - 1).value not in _GUNS)
        ):
            piece = self._at(bare[-1])
            early = bool(target) and bare[-1] < target[0] and len(bare) == 1 and self._count is None
            # In "fires 2 at B1" that could be the guns, so the range is asked for.
            if not (early and float(piece.value) in range(1, max(counts, default=0) + 1)):
                self._answer(RANGE, self._at(bare.pop()).value)
            elif float(piece.value) not in counts:
                raise Refusal(f"Write “{piece.value} guns” or “range {piece.value}”.")
        for place in bare:
            if not counts:
                raise unreadable(self._at(place))
            self._set_count(self._at(place))

    def _take_hints(self) -> None:
        questions = self._questions()
        if "bow-to-bow" in questions and self._hints.get(PART) in ("bow", OPEN):
            self._hints["bow-to-bow"] = "yes" if self._hints[PART] == "bow" else OPEN
        if self._hints.get(RANGE) and RANGE in questions:
            nearest = questions[RANGE].answers[0].value
            is_band = self._hints[RANGE] == "touching" or nearest != "touching"
            self._hints[RANGE] = nearest if is_band else OPEN
        # Either it is only how far she came, or it says that they touch.
        if RANGE not in questions and (
            {"ram", "swipe"} & set(self._words) or self._answers.get(RANGE) == "0"
        ):
            self._answers.pop(RANGE, None)
        if self._answers.get("fire") == "no" and "fire" not in questions:
            del self._answers["fire"]
        for name, value in self._hints.items():
            if name in questions and name not in self._answers:
                self._answers[name] = value if answer_to(questions[name], value) else OPEN

    def _able(self, target: str) -> tuple[str, ...]:
        """Those of her enemies that have the weapon, and are of any class that was named."""
        play, weapons = self._play, self._sheet_rules.attacks.weapons
        named = [code for at in self._roles.attackers for code in self._pieces[at].codes]
        her = play.table.ships[target]
        return tuple(
            each.code
            for each in play.table.in_play()
            if each.side != her.side and (not named or each.code in named)
            if _any_fits(weapons(play, each, her), self._words)
        )

    def _only_target(self) -> str:
        """Such as the one ship that she is grappled to, when she cuts loose."""
        ships = [self._play.table.ships[code] for code in self._attackers]
        # "A1 is on fire" must not fall on the only enemy.
        if not ships or self._roles.target or any(each.is_link("is") for each in self._pieces):
            return ""
        weapons = self._sheet_rules.attacks.weapons
        possible = [
            each.code
            for each in targets(self._sheet_rules, self._play, ships)
            if _any_fits(weapons(self._play, ships[0], each), self._words)
        ]
        if not possible and "cut" in self._words:
            raise Refusal(f"By the sheet, {ships[0].code} has no grapple to cut.")
        return possible[0] if len(possible) == 1 else ""


def _any_fits(weapons: Sequence[Weapon], words: Sequence[str]) -> bool:
    return any(fits(each, words) for each in weapons)


def _whole(piece: Piece) -> int:
    if not piece.value.isdecimal():
        raise unreadable(piece)
    return int(piece.value)


def unreadable(piece: Piece) -> Refusal:
    return Refusal(
        f"I cannot read “{clipped(piece.text)}” there. Say who does what to whom, and then the "
        "rest, such as: A1 shoots at B1, range 3."
    )
