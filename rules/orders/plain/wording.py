"""Write one ship's steps in the order language. What it cannot carry is told, or refused."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from rules.orders.errors import Ambiguous, Illegal, Incomplete
from rules.orders.language import MOVE, SHOOT, Language
from rules.orders.names import Names
from rules.orders.order import Verb
from rules.orders.plain.helm import Helm, Trial, heading_of
from rules.orders.plain.pieces import Piece, Unread, out_of_place
from rules.orders.plain.sight import Sight
from rules.orders.plain.steps import MARKS, Step
from rules.orders.plain.verbs import named, verb_for
from rules.sea.geometry import turn_between
from rules.words import listed, number

_CLOSING = ("close with / attack", "close with / board / attack")
_RETIRING = ("withdraw", "disengage / evade / withdraw")
# What a loose verb comes to when it is aimed at a part of a ship.
_AIMED = {
    "oars": {"fire": "fire low", "attack": "swipe", "ram": "swipe"},
    "high": {"fire": "fire high", "attack": "fire high"},
    "low": {"fire": "fire low"},
}
_SPEEDS = ("speed", "increase", "reduce", "slow", "drop", "ease")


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
        extras = self._marks(steps)
        steps = [self._settled(step) for step in steps if not step.only(*MARKS) or step.denied]
        self._share_targets(steps)
        denials = [step for step in steps if step.denied]
        steps = self._merged([step for step in steps if not step.denied])
        extras += filter(None, (self._denial(step, steps) for step in denials))
        moves = [step for step in steps if self._moves(step)]
        others = [self._clause(step) for step in steps if not self._moves(step)]
        if not (clauses := [*filter(None, [self._move(moves)]), *others, *extras]):
            raise Unread(f"Say what {self.code} is to do.")
        return ", ".join(sorted(dict.fromkeys(clauses), key=lambda clause: clause != "clear"))

    def _verb(self, step: Step) -> Verb | None:
        return verb_for(step, self.language)

    def _moves(self, step: Step) -> bool:
        verb = self._verb(step)
        return verb is None or verb.kind == MOVE

    def _marks(self, steps: list[Step]) -> list[str]:
        """Deals with "first" and "or", which are about the steps and not in them."""
        for before, step in pairwise(steps):
            if step.link == "or" and before.denied:
                step.slots["not"] = before.first
            elif step.link == "or":
                raise Unread("“or” is not an order: say which one she is to do.")
            elif (
                step.link == "and"
                and before.denied
                and before.has("act")
                and step.has("target")
                and not before.has("target")
                and self._moves(before)
                and self._moves(step)
            ):
                raise Ambiguous(
                    f"It is not clear how far {before.first.quoted} reaches. Put a comma."
                )
        early = next((step for step in steps if step.has("first")), None)
        if not early or any(step.link == "then" for step in steps[steps.index(early) + 1 :]):
            return []
        if steps[0] is early or early.only("first", "go"):
            if not named(self.language, "move first"):
                if early.only("first", "go"):
                    raise Illegal("Ships do not move one by one in this game, so none goes first.")
                return []
            if early.only("first", "go"):
                steps.remove(early)
            return ["move first"]
        steps.insert(0, steps.pop(steps.index(early)))
        return []

    def _settled(self, step: Step) -> Step:
        """Gives a step the verb that its words come to together."""
        act, part = step.value("act"), step.value("part")
        if act in _RETIRING and step.has("number"):
            return _helm(step, "way", "back")
        if act in _CLOSING and step.has("number", "point") and step.relation != "range":
            step.relation = "to"
            return _helm(step, "go", "any")
        if act in ("hold", *_RETIRING) and step.has("point"):
            return self._as(step, "to")
        if act in (*_CLOSING, "tow") and step.value("target") == "friend" and act != "tow":
            return self._as(step, "alongside / follow")
        if not act:
            return self._settled_helm(step)
        if act == "attack" and step.has("point"):
            raise out_of_place(step.slots["point"])
        if (verb := self._verb(step)) is None:
            if act in ("line", "column") and not step.denied:
                self.remarks.append("This game has no order for a formation: she keeps her place.")
                return _helm(step, "aside", "formation")
            raise Illegal(f"This game has no such order as {step.slots['act'].quoted}.")
        if part and (aimed := _AIMED.get(part, {}).get(verb.name)) and named(self.language, aimed):
            del step.slots["part"]
            return self._as(step, aimed)
        return step

    def _settled_helm(self, step: Step) -> Step:
        paced = step.has("number") or step.value("pace") not in ("", "full")
        if step.value("part") == "oars" and not step.has("target"):
            step.slots["go"] = replace(step.slots.pop("part"), kind="go")
        elif step.has("part") and not step.has("target"):
            raise out_of_place(step.slots["part"])
        steers = step.turns and not step.text("turn").startswith(("steer", "set", "bear", "course"))
        if step.has("point") and step.relation != "from" and not steers and not paced:
            return self._as(step, "to")
        if step.has("point") and not step.has("number") and paced:
            # Her captain would go at his own speed, so it is plotted.
            step.relation = step.relation or "to"
        if (
            step.value("target") == "friend"
            and step.only("go", "target")
            and step.relation == "to"
            and named(self.language, "alongside")
        ):
            return self._as(step, "alongside")
        return step

    def _as(self, step: Step, act: str) -> Step:
        kept = {
            k: p
            for k, p in step.slots.items()
            if k in (*MARKS, "target", "point", "part", "number")
        }
        return replace(step, slots=kept | {"act": replace(step.first, kind="act", value=act)})

    def _share_targets(self, steps: list[Step]) -> None:
        """In "grapple and board B2", "ram B1, then board her" and "ram B3, then B2"."""
        for at, step in enumerate(steps):
            before = [each for each in steps[:at] if each.has("target")]
            after = [each for each in steps[at + 1 :] if each.has("target")]
            verb = self._verb(step)
            if step.only("target", "part") and before and step.link:
                if step.link != "then":
                    raise Ambiguous("A ship has one target at a time. Say which comes first.")
                step.slots = before[-1].slots | step.slots
                step.relation = before[-1].relation
            elif step.value("target") == "her":
                if before:
                    step.slots["target"] = before[-1].slots["target"]
                elif verb and not {"enemy", "friend"}.intersection(verb.takes):
                    del step.slots["target"]
                else:
                    raise Incomplete(f"Say which ship {step.slots['target'].quoted} is.")
            elif verb and "enemy" in verb.takes and not step.has("target") and not step.denied:
                onward = steps[at + 1 :][:1] == after[:1] and after and after[0].link in ("", "and")
                shooting = verb.kind.startswith(SHOOT) and step.link
                shared = (
                    after[:1]
                    if onward
                    else []
                    if shooting
                    else before[-1:] or after[:1] * (not verb.anyone)
                )
                for each in shared:
                    if each.value("target") not in ("friend", "her"):
                        step.slots["target"] = each.slots["target"]

    def _merged(self, steps: list[Step]) -> list[Step]:
        """Two verbs for one deed are the more exact of them, as in "hit B1 with the catapults"."""
        merged: list[Step] = []
        for step in steps:
            for at, other in enumerate(merged):
                joined = step.link == "" and at == len(merged) - 1
                exact = self._more_exact(other, step, joined)
                if exact:
                    loose = other if exact is step else step
                    merged[at] = self._settled(
                        replace(exact, slots=loose.slots | exact.slots, link=other.link)
                    )
                    break
            else:
                merged.append(step)
        return merged

    def _more_exact(self, one: Step, other: Step, joined: bool) -> Step | None:
        targets = {
            (s.slots["target"].ships, s.value("target")) for s in (one, other) if s.has("target")
        }
        first, second = self._verb(one), self._verb(other)
        if not first or not second or len(targets) > 1 or (one.has("point") and other.has("point")):
            return None
        if first is second:
            return None if one.has("number") and other.has("number") else other
        for loose, verb, exact, its in ((one, first, other, second), (other, second, one, first)):
            act, aimed = loose.value("act"), "enemy" in its.takes
            if (
                act == "fire"
                and its.kind.startswith(SHOOT)
                and aimed
                and (joined or its.kind == SHOOT)
            ):
                return exact
            if act == "fire" and its.name == "always fire" and joined and not targets:
                return exact
            steers = its.kind == MOVE or its.name == "board"
            if act in _CLOSING and aimed and steers and loose is one:
                return exact
            if verb.name == "attack" and aimed and (joined or (steers and other.link != "then")):
                return exact
        return None

    def _denial(self, step: Step, steps: list[Step]) -> str:
        """The order that keeps a ship from doing something, where her others do not already."""
        verb, moves = self._verb(step), [each for each in steps if self._moves(each)]
        if verb is None and step.has("go", "way") and step.only("not", "never", "go", "way"):
            if step.value("way") != "back" and all(self._stays(each) for each in moves):
                return "" if moves else "hold"
        elif verb and verb.name == "fire":
            if not step.has("target") or step.value("target") == "any":
                return "always hold fire" if step.has("never") else "hold fire"
        elif verb and not any(self._verb(each) is verb for each in steps):
            theirs = [self._verb(each) for each in moves]
            other = named(self.language, {"ram": "board", "board": "ram"}.get(verb.name, ""))
            if (
                verb.kind == MOVE
                and other
                and other.kind == MOVE
                and len(moves) == 1
                and theirs[0]
                and theirs[0].name == "attack"
                and moves[0].has("target")
            ):
                moves[0].slots["act"] = replace(moves[0].slots["act"], value=other.name)
                return ""
            if never := named(self.language, f"never {verb.name}"):
                return never.name
            if (
                verb.kind == MOVE
                and theirs
                and all(each and each.name != "attack" and not each.leg for each in theirs)
            ):
                return ""
        word = step.slots.get("not") or step.slots["never"]
        raise Unread(f"{word.quoted} gives her nothing to do. Say what is to be done instead.")

    def _stays(self, step: Step) -> bool:
        return step.value("act") == "hold" or (step.turns and not step.has("go"))

    def _move(self, steps: list[Step]) -> str:
        """Each part is a plot or one of her captain's tasks."""
        parts: list[list[Step]] = []
        for step in steps:
            tasks = self._is_task(step) or (parts and any(map(self._is_task, parts[-1])))
            loose = parts and all(map(self._is_loose, parts[-1])) and self._is_task(step)
            ends = (
                step.value("act") == "hold"
                and parts
                and not any(s.has("target") for s in parts[-1])
            )
            if not parts or (step.link == "then" and tasks and not loose and not ends):
                parts.append([])
            parts[-1].append(step)
        return " then ".join(filter(None, map(self._part, parts)))

    def _is_task(self, step: Step) -> bool:
        verb = self._verb(step)
        return verb is not None and not verb.leg

    def _is_loose(self, step: Step) -> bool:
        """Whether it names no amount, so that a captain with a task does it in any case."""
        measured = step.has("act", "number", "compass", "point") or step.value("pace") not in (
            "",
            "full",
        )
        return (
            not measured
            and step.value("angle") in ("", "hard", "15", "180")
            and step.value("way") != "back"
        )

    def _part(self, steps: list[Step]) -> str:
        steps = [step for step in steps if not step.only(*MARKS)]
        if len(steps) > 1:
            goes = any(
                step.has("way", "pace", "go") and step.value("way") != "back" for step in steps[1:]
            )
            if not (steps[0].value("act") == "hold" and goes):
                steps = [
                    step for step in steps if step.value("act") != "hold" or step.has("target")
                ] or steps[:1]
        tasks = [step for step in steps if self._is_task(step)]
        legs = [step for step in steps if not self._is_task(step)]
        if tasks and all(step.value("act") != "hold" for step in tasks):
            targets = {self._target(step) for step in tasks if step.has("target")}
            left = [
                step
                for step in legs
                if not (
                    self._is_loose(step)
                    or (tasks[0].value("act") in _RETIRING and step.only("way"))
                )
                or (step.has("target") and self._target(step) not in targets)
            ]
            if len(left) < len(legs):
                self.remarks.append("Her captain picks the course and the speed.")
            legs = left
        written = [self._clause(step) for step in tasks]
        if (
            len(tasks) == 2
            and not legs
            and tasks[1].link == "and"
            and tasks[0].has("target", "point")
        ):
            # "Ram and board" cannot be done at once, and is plainly one and then the other.
            return " then ".join(written)
        return ", ".join([*filter(None, [self._plot(legs)]), *written])

    def _plot(self, steps: list[Step]) -> str:
        lead = [self._clause(step) for step in steps if step.has("act")]
        legs = [step for step in steps if not step.has("act")]
        powers = (step.value("go") for step in legs if step.value("go") in ("oars", "sail"))
        lead += [power for power in dict.fromkeys(powers) if named(self.language, power)]
        for step in legs:
            bare = step.has("number") and not step.value("number") and not step.turns
            sets_speed = step.has("way") or step.text("go").startswith(_SPEEDS)
            if bare and (step.only("number") or (step.relation == "range" and not sets_speed)):
                raise out_of_place(step.slots["number"])
            if step.has("part", "always"):
                raise out_of_place(step.slots.get("part") or step.slots["always"])
        if not legs or self.code not in self.sight.ships:
            return ", ".join(lead) or ("hold" if legs else "")
        return Helm(self.code, self.language, self.sight, self.trial, self._target).plot(lead, legs)

    def _clause(self, step: Step) -> str:
        verb = self._verb(step)
        assert verb
        words, spare = (
            [verb.name],
            {k: p for k, p in step.slots.items() if k not in ("act", "angle", *MARKS)},
        )
        if step.has("always"):
            standing = named(self.language, f"always {verb.name}")
            if not (standing or verb.lasts) or (
                (standing and step.value("target") not in ("", "any"))
                or (standing and step.has("target") and step.slots["target"].ships)
            ):
                raise Unread(f"“{verb.name}” cannot be a standing order. Give it each turn.")
            if standing:
                return standing.name
        if "count" in verb.takes and "number" in spare:
            words.append(number(spare.pop("number").numbers[0], 3))
            words += ["to"] if "target" in spare else []
        elif verb.takes == ("distance",):
            words.append("full")
        if "point" in verb.takes and "point" in spare:
            words.append(",".join(number(each, 3) for each in spare.pop("point").numbers))
        if "target" in spare and {"enemy", "friend"}.intersection(verb.takes):
            target = spare.pop("target")
            loose = not target.ships and (verb.nearest or (target.value == "any" and verb.anyone))
            words += ([] if verb.anyone else ["nearest"]) if loose else [self._target(step)]
        elif "target" in spare and (
            step.relation == "from"
            or (
                verb.name in ("tow", "cut", "unlash", "always fire")
                and not (verb.name == "always fire" and step.slots["target"].ships)
            )
        ):
            del spare["target"]
        elif "target" in spare and verb.name == "always fire":
            del spare["target"]
            words = ["fire", self._target(step)]
        if "part" in spare and "enemy" in verb.takes:
            part = spare.pop("part").value
            if part == "stern" and verb in self.language.astern:
                words.append("from astern")
            elif (part, verb.name) != ("oars", "swipe"):
                self.remarks.append("Her captain picks where to strike.")
        if (
            "compass" in spare
            and abs(turn_between(heading_of(step, self.sight), self.sight.home)) <= 45
        ):
            del spare["compass"]
        if "compass" in spare:
            raise Illegal(
                "A ship withdraws only by her own edge. To go another way, give a heading."
            )
        for piece in spare.values():
            raise Unread(f"{piece.quoted} cannot go with “{verb.name}”.")
        return " ".join(words)

    def _target(self, step: Step) -> str:
        piece, verb = step.slots["target"], self._verb(step)
        ships = list(piece.ships)
        if piece.value == "either":
            friend = verb is not None and "friend" in verb.takes
            ships = [code for code in ships if self.names.is_friend(code) == friend] or ships
            if verb is None and len({self.names.is_friend(code) for code in piece.ships}) > 1:
                raise Ambiguous(
                    f"{piece.quoted} may be {listed(piece.ships[:8], 'or')}. Use a code."
                )
        if len(ships) == 1:
            return ships[0]
        if ships and piece.value != "nearest":
            raise Ambiguous(
                f"{piece.quoted} may be {listed(ships[:8], 'or')}. Name one by her code."
            )
        if verb and "friend" in verb.takes:
            raise Incomplete(f"Say which friend is meant by {piece.quoted}, by her code.")
        return self.sight.nearest(self.code, ships)


def _helm(step: Step, kind: str, value: str) -> Step:
    """The same step with a word of the helm in place of its verb."""
    piece: Piece = replace(step.slots["act"], kind=kind, value=value)
    slots = {k: each for k, each in step.slots.items() if k != "act"}
    return replace(step, slots=slots | {kind: piece})
