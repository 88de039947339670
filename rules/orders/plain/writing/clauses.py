"""Write one step of a ship's order as a verb of the game, with its target and amounts."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from rules.orders.errors import Ambiguous, Illegal, Incomplete
from rules.orders.language import CLEAR, MOVE, Language
from rules.orders.names import Names
from rules.orders.order import Clause, Order, Verb
from rules.orders.plain.lexicon import named
from rules.orders.plain.phrases.inversions import TARGETING
from rules.orders.plain.phrases.measures import BANDS
from rules.orders.plain.phrases.pieces import Piece, Unread
from rules.orders.plain.sight import Sight
from rules.orders.plain.steps import MARKS, Step
from rules.orders.plain.verbs import (
    FORMING,
    shoots,
    verb_for,
)
from rules.orders.plain.writing.denials import NO_SPARING
from rules.orders.plans import EVADE, FOLLOW, THAT_ENEMY
from rules.words import listed, number

_HUNTING = ("chas", "pursu", "hound", "stalk", "dog", "give chase", "go after", "goes after")
_BOTH = re.compile(r"both (?:broad)?sides|broadside each")
# A ship may be named after these, but they do not say which.
_UNAIMED = ("tow", "cut", "unlash", "evade")


@dataclass
class Clauses:
    code: str
    # She, and those that are given the same order.
    company: Sequence[str]
    language: Language
    names: Names
    sight: Sight
    # Tries a move for one of them.
    trial_of: Callable[[str, str], tuple[bool, Sequence[Clause]]]
    # A ship's orders so far: those of the draft, and a move that is carried over.
    orders_of: Callable[[str], Sequence[Order]]
    # What she was told in the last turn, likewise.
    repeated: Callable[[str], Sequence[Order]]
    # How words were taken that the order itself does not show.
    remarks: list[str] = field(default_factory=list)
    # Whether an earlier sentence of this line is for her too. The draft does not show it yet.
    told: bool = False
    # Whether a range is only the least that she is to keep.
    wary: bool = False
    # Those that she is not to outrun.
    consorts: Sequence[str] = ()
    # In the branch that is taken when some enemy is near: the ships that she is near to.
    sought_by: Sequence[str] = ()

    @property
    def busy(self) -> bool:
        return any(order.verb.kind == MOVE for order in self.orders_of(self.code))

    def trial(self, wording: str) -> tuple[bool, Sequence[Clause]]:
        return self.trial_of(self.code, wording)

    def _verb(self, step: Step) -> Verb | None:
        return verb_for(step, self.language)

    def _siphon(self, steps: list[Step]) -> str:
        """Greek fire needs contact, so to use it on a ship is to close with her."""
        verb = named(self.language, "greek fire")
        if verb and verb not in map(self._verb, steps):
            for step in steps:
                self._choose_flame(step)
        sprays = [s for s in steps if verb and self._verb(s) is verb and not s.denied]
        tested = [s.slots["about"] for s in steps if s.has("about") and not s.value("about")]
        if sprays and tested and not sprays[0].has("target"):
            # "If B1 is within 3, use Greek fire".
            sprays[0].slots["target"] = replace(tested[0], kind="target")
        if not (verb and sprays and any(step.has("target") for step in steps)):
            return ""
        for step in steps:
            if step.value("act").startswith("close with"):
                step.slots["act"] = replace(step.slots["act"], value="attack")
        aims = [step for step in steps if step.value("act") == TARGETING and step.has("target")]
        if aims and not sprays[0].has("target"):
            sprays[0].slots["target"] = aims[0].slots["target"]
            steps.remove(aims[0])
        for step in sprays:
            at = steps.index(step)
            if at and not step.link and not step.has("target") and steps[at - 1].has("target"):
                # "Spray B2 with Greek fire".
                step.slots["target"], step.link = steps[at - 1].slots["target"], steps[at - 1].link
                del steps[at - 1]
            now = (each for each in steps if each.link != "then" or each is steps[0])
            plotted = any(each.runs or each.value("act") == "hold" for each in now)
            plotted &= step.link != "then"
            if step.has("target") and not (plotted and not any(s.has("condition") for s in steps)):
                step.slots["act"] = replace(step.slots["act"], value="attack")
            else:
                steps.remove(step)
        self.remarks.append("Greek fire is used on the enemy that she touches.")
        return verb.name

    def _choose_flame(self, step: Step) -> None:
        """To burn a ship, she uses whichever fire she carries."""
        loose = step.value("act") == "fire arrows / burn" and "arrow" not in step.text("act")
        if not loose or step.denied or self.trial("burn")[0]:
            return
        if not self.trial("greek fire")[0]:
            raise Illegal(f"{self.code} has neither Greek fire nor combustibles to shoot.")
        step.slots["act"] = replace(step.slots["act"], value="greek fire")

    def _clause(self, step: Step) -> str:
        verb = self._verb(step)
        assert verb
        if step.has("always") and not verb.lasts and verb.name != "hold":
            if verb is CLEAR:
                raise Illegal(
                    "A standing order lasts until another replaces it. “hold” ends a plan."
                )
            standing = named(self.language, f"always {verb.name}")
            if standing and step.value("target") == "nearest":
                self.remarks.append("Under a standing order, her gunners pick the target.")
            if not standing or (step.has("target") and step.slots["target"].ships):
                raise Unread(f"“{verb.name}” cannot be a standing order. Give it each turn.")
            return standing.name
        if verb.name == "always fire" and step.has("target") and step.slots["target"].ships:
            return f"fire {self._target(step)}"
        spare = {k: piece for k, piece in step.slots.items() if k not in ("act", "angle", *MARKS)}
        words = [verb.name, *self._arguments(verb, step, spare)]
        aim = named(self.language, f"aim {step.value('part')}") if "part" in spare else None
        if aim and shoots(verb):
            del spare["part"]
            words[-1] += f", {aim.name}"
        if "part" in spare and ((verb.aimed and step.has("target")) or verb.name in FORMING):
            part = spare.pop("part").value
            if part == "stern" and verb in self.language.astern:
                words.append("from astern")
            elif "enemy" in verb.takes and (part, verb.name) != ("oars", "swipe"):
                self.remarks.append("Her captain picks where to strike.")
        if station := spare.pop("station", None):
            words.append(station.value)
        within = verb is FOLLOW and step.relation == "range" and not station
        if within and "number" in spare:
            del spare["number"]
            self.remarks.append("To stay that near, she follows close astern.")
        elif verb is FOLLOW and (gap := spare.pop("number", None)):
            words += ["at", number(self.sight.distance(self.code, gap.numbers[0], gap.scale), 3)]
        if fallback := spare.pop("fallback", None):
            enemies = (code for code in self.sight.ships if not self.names.is_friend(code))
            others = fallback.ships or tuple(code for code in enemies if code not in words)
            words += ["or", self._target(Step(slots={"target": replace(fallback, ships=others)}))]
        if verb.name == "hold fire" and "target" in spare:
            raise Illegal(NO_SPARING)
        for piece in spare.values():
            raise Unread(f"{piece.quoted} cannot go with “{verb.name}”.")
        return " ".join(words)

    def _arguments(self, verb: Verb, step: Step, spare: dict[str, Piece]) -> list[str]:
        """Takes from `spare` each piece that it writes."""
        words = []
        if "count" in verb.takes and "number" in spare:
            words.append(number(spare.pop("number").numbers[0], 3))
            words += ["to"] if "target" in spare else []
        elif "range" in verb.takes:
            if not (given := spare.pop("number", None)):
                raise Incomplete("Say how far off she is to keep, as in “keep 6 from B1”.")
            distance = self.sight.distance(self.code, given.numbers[0], given.scale)
            if given.scale in (*BANDS, "reach"):
                self.remarks.append(f"In this game that range is {number(distance, 3)}.")
            words += ["at least"] if self.wary and given.scale != "table" else []
            words += [number(distance, 3), "from", *([] if "target" in spare else ["nearest"])]
        elif verb.takes == ("distance",):
            words.append("full")
        if "point" in verb.takes and "point" in spare:
            words.append(",".join(number(each, 3) for each in spare.pop("point").numbers))
        if "target" not in spare and _BOTH.search(step.text("act")):
            self.remarks.append("Each broadside shoots at whatever it bears on.")
        if "target" not in spare:
            return words
        target = spare["target"]
        unaided = self.sought_by == [self.code] and (verb.nearest or verb.anyone)
        if verb.aimed and self.sought_by and not (target.ships or unaided):
            words.append(THAT_ENEMY)
        elif verb.aimed:
            if target.ships or not (verb.nearest or (verb.anyone and target.value == "any")):
                words.append(self._target(step))
            elif verb.nearest:
                words.append("nearest")
        elif verb.name in FORMING and target.value == "friend":
            self.remarks.append("The ships take their places by where they lie.")
        elif not (step.relation == "from" or verb.name in _UNAIMED or not target.ships):
            return words
        enemies = [code for code in target.ships if not self.names.is_friend(code)]
        if verb is EVADE and len(enemies) == 1:
            words += enemies
        elif verb is EVADE and target.ships:
            self.remarks.append("That is to keep clear of every enemy.")
        del spare["target"]
        return words

    def _target(self, step: Step) -> str:
        piece, verb = step.slots["target"], self._verb(step)
        ships, friend = list(piece.ships), verb is not None and "friend" in verb.takes
        friend &= not (verb is FOLLOW and piece.value in ("", "any", "nearest"))
        friend &= not (piece.value == "either" and step.text("act").startswith(_HUNTING))
        if piece.value in ("either", "nearest") and verb:
            ships = [code for code in ships if self.names.is_friend(code) == friend] or ships
        if len(ships) == 1:
            return ships[0]
        if verb is FOLLOW and len(ships) == len(self.company) and self.code not in ships:
            # In "the galleys follow the dromons", they pair off.
            return ships[list(self.company).index(self.code)]
        if verb is FOLLOW and piece.value == "friend" and ships and self.code not in ships:
            return self.sight.nearest(self.code, ships)
        if ships and piece.value not in ("nearest", "any"):
            raise Ambiguous(f"{piece.quoted} may be {listed(ships[:8], 'or')}. Use a code.")
        if friend:
            raise Incomplete(f"Say which friend is meant by {piece.quoted}, by her code.")
        if ships:
            self.remarks.append(f"Of {listed(ships[:8])}, a ship takes the one nearest to her.")
        return self.sight.nearest(piece.scale or self.code, ships)
