"""Write one ship's steps in the order language. What it cannot carry is told, or refused."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rules.orders.errors import Ambiguous, Illegal, Incomplete
from rules.orders.language import MOVE, Language
from rules.orders.names import Names
from rules.orders.order import Verb
from rules.orders.plain.denials import obeying, spread_denials
from rules.orders.plain.helm import Helm, Trial
from rules.orders.plain.pieces import Piece, Unread
from rules.orders.plain.sight import Sight
from rules.orders.plain.steps import MARKS, Step
from rules.orders.plain.verbs import (
    FORMING,
    RETIRING,
    merged,
    named,
    settled,
    share_targets,
    verb_for,
)
from rules.words import listed, number

_ASIDES = {
    "formation": "Ships that are ordered alike keep their places.",
    "unasked": "That needs no order: a crew does it unasked, as far as the rules allow.",
}
# A ship may be named after these, but they do not say which.
_UNAIMED = ("tow", "cut", "unlash", "evade", "always use greek fire")


@dataclass
class Wording:
    code: str
    language: Language
    names: Names
    sight: Sight
    trial: Trial
    # How words were taken that the order itself does not show.
    remarks: list[str] = field(default_factory=list)

    def of(self, steps: Sequence[Step]) -> str:
        steps = [replace(step, slots=dict(step.slots)) for step in steps]
        spread_denials(steps, self.language)
        if any(step.link == "or" for step in steps):
            raise Unread("“or” is not an order: say which one she is to do.")
        first = self._first(steps)
        steps = [settled(step, self.language, self.sight) for step in steps]
        asides = [_ASIDES[step.value("aside")] for step in steps if step.value("aside") in _ASIDES]
        self.remarks += asides
        steps = [step for step in steps if not step.only(*MARKS) or step.denied]
        share_targets(steps, self.language)
        given = merged([step for step in steps if not step.denied], self.language, self.sight)
        denials = [obeying(step, given, self.language) for step in steps if step.denied]
        move = self._move([step for step in given if self._moves(step)])
        others = [self._clause(step) for step in given if not self._moves(step)]
        if not (clauses := dict.fromkeys(filter(None, [move, *others, *denials, first]))):
            raise Illegal(asides[0]) if asides else Unread(f"Say what {self.code} is to do.")
        return ", ".join(sorted(clauses, key=lambda clause: clause != "clear"))

    def _verb(self, step: Step) -> Verb | None:
        return verb_for(step, self.language)

    def _moves(self, step: Step) -> bool:
        verb = self._verb(step)
        return verb is None or verb.kind == MOVE

    def _is_task(self, step: Step) -> bool:
        """Whether it is a move that is not plotted."""
        verb = self._verb(step)
        return verb is not None and not verb.leg

    def _first(self, steps: list[Step]) -> str:
        """The word puts a step before her others, or else her before her friends."""
        at = next((at for at, step in enumerate(steps) if step.has("first")), None)
        if at is None or any(step.link == "then" for step in steps[at + 1 :]):
            return ""
        verb = named(self.language, "move first")
        if steps[at].only("first", "go"):
            if not verb:
                raise Illegal("Ships do not move one by one in this game, so none goes first.")
            del steps[at]
        elif at:
            steps.insert(0, steps.pop(at))
            return ""
        return verb.name if verb else ""

    def _move(self, steps: list[Step]) -> str:
        """Each part of a plan is a plot or one of her captain's tasks."""
        parts: list[list[Step]] = [[]]
        for step in steps:
            last = parts[-1]
            if last and step.link == "then" and any(map(self._is_task, [*last, step])):
                leads_in = all(each.loose for each in last)
                stops = step.value("act") == "hold" and not any(s.has("target") for s in last)
                faces = last[-1].value("act") == "to" and step.faces
                parts += [] if leads_in or stops or faces else [[]]
            parts[-1].append(step)
        return " then ".join(filter(None, map(self._part, parts)))

    def _part(self, steps: list[Step]) -> str:
        steps = _without_halts(steps)
        tasks = [step for step in steps if self._is_task(step)]
        legs = [step for step in steps if not self._is_task(step)]
        written = [self._clause(step) for step in tasks]
        if tasks and tasks[-1].value("act") == "to" and legs and steps[-1].faces:
            written[-1] += f" facing {number(self._helm().final_heading(tasks[-1], legs.pop()))}"
        if tasks and tasks[0].value("act") != "hold":
            needed = [step for step in legs if not self._implied(step, tasks)]
            if len(needed) < len(legs):
                self.remarks.append("Her captain picks the course and the speed.")
            legs = needed
        if tasks[1:] and not legs and tasks[1].link and tasks[0].has("target", "point"):
            # "Ram and board" cannot be done at once, and is plainly one and then the other.
            return " then ".join(written)
        return ", ".join(filter(None, [self._plot(legs), *written]))

    def _implied(self, leg: Step, tasks: list[Step]) -> bool:
        """Whether a captain with these tasks does what a leg says in any case."""
        if leg.has("target"):
            targets = {self._target(step) for step in tasks if step.has("target")}
            return leg.loose and self._target(leg) in targets
        return leg.loose or (tasks[0].value("act") in RETIRING and leg.only("way"))

    def _helm(self) -> Helm:
        return Helm(self.code, self.language, self.sight, self.trial, self._target)

    def _plot(self, steps: list[Step]) -> str:
        lead = [self._clause(step) for step in steps if step.has("act")]
        legs = [step for step in steps if not step.has("act")]
        powers = dict.fromkeys(step.value("go") for step in legs)
        lead += [way for way in ("oars", "sail") if way in powers and named(self.language, way)]
        if legs and self.code not in self.sight.ships:
            # She is lost, and the rules will say so.
            return "hold"
        return self._helm().plot(lead, legs) if legs else ", ".join(lead)

    def _clause(self, step: Step) -> str:
        verb = self._verb(step)
        assert verb
        if step.has("always") and not verb.lasts:
            standing = named(self.language, f"always {verb.name}")
            if not standing or (step.has("target") and step.slots["target"].ships):
                raise Unread(f"“{verb.name}” cannot be a standing order. Give it each turn.")
            return standing.name
        if verb.name == "always fire" and step.has("target") and step.slots["target"].ships:
            return f"fire {self._target(step)}"
        spare = {k: piece for k, piece in step.slots.items() if k not in ("act", "angle", *MARKS)}
        words = [verb.name, *self._arguments(verb, step, spare)]
        if "part" in spare and (verb.aimed or verb.name in FORMING):
            part = spare.pop("part").value
            if part == "stern" and verb in self.language.astern:
                words.append("from astern")
            elif "enemy" in verb.takes and (part, verb.name) != ("oars", "swipe"):
                self.remarks.append("Her captain picks where to strike.")
        for piece in spare.values():
            raise Unread(f"{piece.quoted} cannot go with “{verb.name}”.")
        return " ".join(words)

    def _arguments(self, verb: Verb, step: Step, spare: dict[str, Piece]) -> list[str]:
        """Takes from `spare` each piece that it writes."""
        words = []
        if "count" in verb.takes and "number" in spare:
            words.append(number(spare.pop("number").numbers[0], 3))
            words += ["to"] if "target" in spare else []
        elif verb.takes == ("distance",):
            words.append("full")
        if "point" in verb.takes and "point" in spare:
            words.append(",".join(number(each, 3) for each in spare.pop("point").numbers))
        if "target" not in spare:
            return words
        target = spare["target"]
        if verb.aimed:
            if target.ships or not (verb.nearest or (verb.anyone and target.value == "any")):
                words.append(self._target(step))
            elif verb.nearest:
                words.append("nearest")
        elif verb.name in FORMING and target.value == "friend":
            self.remarks.append("The ships take their places by where they lie.")
        elif not (step.relation == "from" or verb.name in _UNAIMED or not target.ships):
            return words
        del spare["target"]
        return words

    def _target(self, step: Step) -> str:
        piece, verb = step.slots["target"], self._verb(step)
        ships, friend = list(piece.ships), verb is not None and "friend" in verb.takes
        if piece.value == "either" and verb:
            ships = [code for code in ships if self.names.is_friend(code) == friend] or ships
        if len(ships) == 1:
            return ships[0]
        if ships and piece.value != "nearest":
            raise Ambiguous(f"{piece.quoted} may be {listed(ships[:8], 'or')}. Use a code.")
        if friend:
            raise Incomplete(f"Say which friend is meant by {piece.quoted}, by her code.")
        return self.sight.nearest(self.code, ships)


def _without_halts(steps: list[Step]) -> list[Step]:
    """A ship stops at the end of her move in any case. But "hold, ahead 3" is two minds."""
    goes = any(s.has("way", "pace", "go") and s.value("way") != "back" for s in steps[1:])
    if goes and steps[0].value("act") == "hold":
        return steps
    return [s for s in steps if s.value("act") != "hold" or not s.only("act", *MARKS)] or steps[:1]
