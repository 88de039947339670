"""Write a ship's steps that have no condition among them, as the turns of a plan."""

import math
import re
from dataclasses import replace
from itertools import pairwise

from rules.orders.errors import Ambiguous, Incomplete
from rules.orders.language import MOVE
from rules.orders.order import Verb
from rules.orders.plain.lexicon import named
from rules.orders.plain.phrases.pieces import END, out_of_place
from rules.orders.plain.steps import MARKS, Step, whole_steps
from rules.orders.plain.verbs import (
    GOING_ON,
    LAYING_ALONGSIDE,
    RETIRING,
    as_verb,
    shoots,
)
from rules.orders.plain.writing.clauses import Clauses
from rules.orders.plain.writing.denials import obeying
from rules.orders.plain.writing.doubts import check_joins
from rules.orders.plain.writing.durations import duration
from rules.orders.plain.writing.helm import Helm, swing_of
from rules.orders.plain.writing.merging import merged
from rules.words import number

# In the game's unit: more than an enemy's move and the length of a hull together.
_FAR = 14

_OARS_IN = re.compile(r"oars in|(?:ships?|in) (?:\w+ )?oars")
_ENDING = ("to", "attack", "ram", "board", "swipe", "face")
_TWICE = re.compile(r"(.+), next turn \1 (?:every turn|for (\d+) turns)")


class Moves(Clauses):
    def _orders(self, steps: list[Step], later: bool = False) -> str:
        """Of steps with no condition among them. `later` is for those that are not for now."""
        given = merged([step for step in steps if not step.denied], self.language, self.sight)
        if any(step.value("act") == "hold fire" for step in given):
            # Her guns were only to be brought to bear.
            given = [step for step in given if "bear" not in step.text("act")]
        given = self._without_idle(given)
        _turn_in_place(steps, given)
        if any(step.value("act") == LAYING_ALONGSIDE for step in given):
            self.remarks.append("Here ships that touch fight, so that is to board her.")
        check_joins(given, self.language)
        self._tell_of_sequence(given)
        given = [self._sent_away(step, given) for step in given]
        harmless = not later and self._meets_nobody(given)
        denials = [obeying(s, given, self.language, self.busy, harmless) for s in steps if s.denied]
        for step, denial in zip((s for s in steps if s.denied), denials, strict=True):
            if not denial and (verb := self._verb(step)) and verb.aimed:
                whom = " that ship" if step.has("target") else ""
                self.remarks.append(f"She is given no order to {verb.name}{whom}.")
        spared = (s for s in steps if s.denied and s.slots.get("target", END).ships)
        if any(denials) and (her := next(spared, None)):
            self.remarks.append(f"That holds for every enemy, not only {self._target(her)}.")
        if named(self.language, "swipe") and any(_OARS_IN.search(s.text("act")) for s in steps):
            self.remarks.append("She only lies still: no rule guards her oars from a swipe.")
        text, lasts = "", False
        for part in self._parts(given):
            lasting = duration(part)
            moves = [step for step in part if self._moves(step)]
            others = [self._clause(step) for step in part if not self._moves(step)]
            move = self._part(moves, text if text or not later else "?") if moves else ""
            clauses = dict.fromkeys(filter(None, [move, *others, *([] if text else denials)]))
            if lasts and part[0].link == "later" and not text.endswith("turns"):
                self.remarks.append("That step begins in the turn after the one before is done.")
            if text:
                waits = (
                    ", later " if lasts and not moves else ", then " if lasts else ", next turn "
                )
                text += waits if part[0].link == "later" else ", then "
            lasts = bool(lasting) or any(self._verb(step) in self._ending for step in moves)
            text += ", ".join(sorted(clauses, key=lambda c: not c.startswith("clear"))) + lasting
        return _once(text)

    @property
    def _ending(self) -> list[Verb]:
        """The moves that take as long as they take, and then end."""
        verbs = (named(self.language, name) for name in _ENDING)
        return list(filter(None, verbs))

    def _meets_nobody(self, steps: list[Step]) -> bool:
        """Whether her move is a plot of known length, which no enemy can get in the way of."""
        legs = [step for step in steps if self._moves(step)]
        runs = [each for step in legs if not step.has("act") and (each := step.distance)]
        legs = [
            step for step in legs if step.value("pace") != "least" and (step.runs or not step.turns)
        ]
        if (
            len(runs) < len(legs)
            or not any(map(self._moves, steps))
            or self.code not in self.sight.ships
        ):
            return False
        run = sum(self.sight.distance(self.code, each.numbers[0], each.scale) for each in runs)
        ships = (self.code, self.sight.nearest(self.code, ()))
        return math.dist(*(self.sight.ships[code].pose.point for code in ships)) > run + _FAR

    def _tell_of_sequence(self, steps: list[Step]) -> None:
        for one, other in pairwise(steps):
            shot = self._shoots(one) and one.value("act") != "hold fire"
            if shot and other.link == "then" and self._moves(other):
                self.remarks.append("In a turn, ships move before they shoot.")

    def _sent_away(self, step: Step, steps: list[Step]) -> Step:
        others = (each for each in steps if each is not step and self._moves(each))
        if not step.has("far") or not all(each.loose for each in others):
            return step
        self.remarks.append("That is to open the range as far as she can.")
        far = replace(step.first, kind="number", numbers=(1,), scale="table")
        return as_verb(replace(step, slots=step.slots | {"number": far}), "keep")

    def _without_idle(self, steps: list[Step]) -> list[Step]:
        """A word of going is no order to go full ahead, in "send her to board B1"."""
        idle = [s for s in steps if s.has("go") and s.only("go") and s.value("go") == "idle"]
        if idle and len(idle) == len(steps):
            raise Incomplete(f"Say where, or how far, after {idle[0].first.quoted}.")
        if sent := [s for s in idle if s.link in ("and", "then") and s is steps[-1]]:
            raise Incomplete(f"Say where, or how far, after {sent[0].first.quoted}.")
        moves = list(filter(self._moves, steps))
        bare = len(moves) == 1 and moves[0].only("go")
        if self.busy and bare and moves[0].text("go").startswith(GOING_ON):
            raise Ambiguous("She goes on with her orders unasked. To change them, say “ahead”.")
        boards = [s for s in steps if not self._moves(s) and s.value("act") == "board"]
        if boards and boards[0].link not in ("then", "later"):
            idle += [s for s in steps if not s.has("act") and self._implied(s, boards)]
        for step, after in pairwise(steps):
            after.link = after.link or (step.link if step in idle else "")
        return [step for step in steps if step not in idle]

    def _moves(self, step: Step) -> bool:
        verb = self._verb(step)
        return verb is None or verb.kind == MOVE

    def _shoots(self, step: Step) -> bool:
        return shoots(self._verb(step))

    def _is_task(self, step: Step) -> bool:
        """Whether it is a move that is not plotted."""
        verb = self._verb(step)
        return verb is not None and not verb.leg

    def _parts(self, steps: list[Step]) -> list[list[Step]]:
        """Each part of a plan has one move: a plot, or one of her captain's tasks."""
        parts: list[list[Step]] = [[]]
        for step in steps:
            last = [each for each in parts[-1] if self._moves(each)]
            tasks = last and self._moves(step) and any(map(self._is_task, [*last, step]))
            if step.link == "later" and parts[-1]:
                parts.append([])
            elif tasks and (step.link == "then" or self._follows_on(last[-1], step)):
                leads_in = all(each.loose for each in last)
                stops = step.value("act") == "hold" and not any(s.has("target") for s in last)
                stops |= (last[-1].value("act"), step.value("act")) == ("keep", "hold")
                # Where units run on, to stop takes an order in the next turn.
                stops &= not (self.language.moves_as_one and step.link == "then")
                faces = last[-1].value("act") == "to" and step.faces and step.has("compass")
                parts += [] if leads_in or stops or faces else [[]]
            parts[-1].append(step)
        return parts

    def _follows_on(self, task: Step, step: Step) -> bool:
        """As in "ram and board": these cannot be done at once, so one comes after the other."""
        arrives = (task.value("act"), step.value("act")) == ("to", "face")
        rests = (task.value("act"), step.value("act")) == ("face", "hold")
        if rests or not (self._is_task(task) and (step.link or arrives)):
            return False
        if not task.has("target", "point"):
            # "Raise the mast and sail west".
            return step.link == "and" and task.value("act").endswith(("mast", "sail"))
        return self._is_task(step) or step.value("way") == "back" or step.faces

    def _part(self, steps: list[Step], earlier: str) -> str:
        """`earlier` is her plan so far, or "?" if this is a later step and that is not known."""
        steps = _without_halts(steps)
        steps = _facing_as_legs(steps)
        if steps[1:] and steps[-1].value("act") == "evade" and not steps[0].loose:
            # "Back 2 to get clear of B1" says how, and then only why.
            steps = steps if self._is_task(steps[0]) else steps[:-1]
        tasks = [step for step in steps if self._is_task(step)]
        legs = [step for step in steps if not self._is_task(step)]
        written = [self._clause(step) for step in tasks]
        if tasks and tasks[-1].value("act") == "to" and legs and steps[-1].faces:
            written[-1] += f" facing {number(self._helm().final_heading(tasks[-1], legs.pop()))}"
        if tasks and tasks[0].value("act") != "hold":
            # A turn that is added after her task is no part of it.
            follows, after = tasks[0].value("act") == "follow", steps[steps.index(tasks[0]) :]
            added = [s for s in after if s.link and s.turns and not s.faces]
            added += [s for s in after if follows and s.has("side")]
            needed = [step for step in legs if step in added or not self._implied(step, tasks)]
            if len(needed) < len(legs):
                self.remarks.append("Her captain picks the course and the speed.")
            legs = needed
        plot = self._later_plot(legs, earlier) if earlier else self._plot(legs)
        return ", ".join(filter(None, [plot, *written]))

    def _later_plot(self, steps: list[Step], earlier: str) -> str:
        """Unless her heading by then is known, a new one is a step of its own."""
        steered = [step for step in steps if step.has("compass", "target", "point")]
        if not steered:
            return self._plot(steps)
        swing = swing_of(earlier) if self.code in self.sight.ships else None
        if swing is not None and not any(step.has("target", "point") for step in steps):
            she = self.sight.ships[self.code]
            turned = {**self.sight.ships, self.code: she._replace(pose=she.pose.turned(swing))}
            return replace(self, sight=replace(self.sight, ships=turned))._plot(steps)
        first = steps[0]
        if steered != [first] or not first.has("compass"):
            raise Ambiguous("For a later step, give a turn in degrees, a point or an attack.")
        facing = f"facing {number(self.sight.heading(first.value('compass')))}"
        run = {k: each for k, each in first.slots.items() if k not in ("compass", "turn", "side")}
        goes = run or (first.heads and not steps[1:])
        ahead = Step(slots=run | {"way": replace(first.first, kind="way", value="ahead")})
        rest = self._plot([ahead, *steps[1:]] if goes else steps[1:])
        return f"{facing}, then {rest}" if rest else facing

    def _implied(self, leg: Step, tasks: list[Step]) -> bool:
        """Whether a captain with these tasks does what a leg says in any case."""
        if leg.has("target"):
            targets = {self._target(step) for step in tasks if step.has("target")}
            return leg.loose and self._target(leg) in targets
        return leg.loose or (tasks[0].value("act") in RETIRING and leg.only("way"))

    def _helm(self) -> Helm:
        return Helm(
            self.code,
            self.language,
            self.sight,
            self.trial_of,
            self._target,
            self.remarks,
            self.consorts,
        )

    def _plot(self, steps: list[Step]) -> str:
        lead = [self._clause(step) for step in steps if step.has("act")]
        # In "north in line at half speed", the formation comes between two halves of a leg.
        legs = whole_steps([step for step in steps if not step.has("act")])
        powers, legs = {step.value("go") for step in legs}, _without_echoes(legs)
        lead += [way for way in ("oars", "sail") if way in powers and named(self.language, way)]
        if legs and self.code not in self.sight.ships:
            # She is lost, and the rules will say so.
            return "hold"
        return self._helm().plot(lead, legs) if legs else ", ".join(lead)


def _once(plan: str) -> str:
    """A ship that is on her heading already makes the same move in the first turn too."""
    if not (twice := _TWICE.fullmatch(plan)):
        return plan
    return f"{twice[1]} {f'for {int(twice[2]) + 1} turns' if twice[2] else 'every turn'}"


def _turn_in_place(said: list[Step], given: list[Step]) -> None:
    """In "stay where you are and turn 90 left", the turn must not carry her forward."""
    stays = any(s.value("act") == "hold" or (s.denied and s.has("go", "way")) for s in said)
    legs = [step for step in given if not step.has("act")]
    stays &= len(legs) == 1 and not any(step.link in ("then", "later") for step in said)
    if stays and not (legs[0].runs or legs[0].heads or legs[0].has("target")):
        legs[0].spins = True


def _without_echoes(legs: list[Step]) -> list[Step]:
    """In "keep her heading and row 4", the first half is no run of its own."""

    def echoes(leg: Step, other: Step) -> bool:
        bare = leg.only("go", "way")
        bare |= leg.only("go", "pace") and leg.value("pace") == "full" and other.has("number")
        # "Slow down, 2 inches forward".
        bare |= leg.only("go", "pace") and other.has("number") and other.link == "comma"
        runs = other.has("number", "pace") and (other.has("compass") or not other.turns)
        return bare and runs and (leg.value("way") or "ahead") == (other.value("way") or "ahead")

    return [
        leg
        for at, leg in enumerate(legs)
        if not any(echoes(leg, other) for other in legs[max(at - 1, 0) : at + 2])
    ]


def _facing_as_legs(steps: list[Step]) -> list[Step]:
    """In "turn toward B2 and advance 3" and "back 3 and face B2", it is a leg of a plot."""
    tasks = [step for step in steps if step.has("act")]
    if len(tasks) != 1 or tasks[0].value("act") != "face" or not tasks[0].has("target"):
        return steps
    (face,) = tasks
    if all(step.loose for step in steps if step is not face) and steps[-1] is face:
        return steps
    turn = {"turn": replace(face.slots["act"], kind="turn"), "target": face.slots["target"]}
    return [Step(slots=turn) if step is face else step for step in steps]


def _without_halts(steps: list[Step]) -> list[Step]:
    """A ship stops at the end of her move in any case. But "hold, ahead 3" is two minds."""
    for one, other in pairwise(steps):
        if one.only("go") and one.text("go").endswith("ing") and other.value("act") == "hold":
            raise out_of_place(one.first)
    goes = any(s.has("way", "pace", "go") and s.value("way") != "back" for s in steps[1:])
    if goes and steps[0].value("act") == "hold":
        return steps
    return [s for s in steps if s.value("act") != "hold" or not s.only("act", *MARKS)] or steps[:1]
