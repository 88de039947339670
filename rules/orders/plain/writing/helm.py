"""Write the legs of a plotted move for one ship, from where she lies and what she can do."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from rules.orders.arguments import LARGEST, SLIGHTEST_TURN
from rules.orders.errors import Ambiguous, Illegal, Incomplete
from rules.orders.language import Language
from rules.orders.order import Clause
from rules.orders.plain.lexicon import named
from rules.orders.plain.phrases.measures import BANDS
from rules.orders.plain.phrases.pieces import out_of_place
from rules.orders.plain.sight import Sight
from rules.orders.plain.steps import Step
from rules.sea.geometry import Pose, bearing, turn_between
from rules.words import number

# Tried in turn for "hard to port".
_SHARPEST = (180, 150, 135, 120, 105, 90, 75, 60, 45, 30, 15)
_HARD = 45
# "Dead slow", and the least run that counts as going ahead.
_CRAWL = 1
# How far to starboard of an enemy she heads, for these guns to bear.
_BEARING = {"port": (90,), "starboard": (-90,), "side": (90, -90), "fore": (0,), "aft": (180,)}
_LEG = re.compile(
    r"(?:next turn |then )?(?:(?:spin )?(port|starboard) ([\d.]+)|oars|sail"
    r"|(?:hold|(?:ahead|back) \S+|fire(?: \w+){0,2})(?: for \d+ turns)?)"
)
_SLIDES = re.compile("shift|slide|edge|shuffle|nudge")
_SPEEDS = ("speed", "increase", "reduce", "slow", "drop", "ease")

# Whether the rules allow a move, and if not, the legs of the nearest one that they do.
Trial = Callable[[str], tuple[bool, Sequence[Clause]]]


class Legs(NamedTuple):
    wording: str
    # All their turns together, to starboard if positive.
    swing: float


@dataclass(frozen=True)
class Helm:
    code: str
    language: Language
    sight: Sight
    # The same, for any ship of hers.
    trial_of: Callable[[str, str], tuple[bool, Sequence[Clause]]]
    # Finds the ship that a step is about.
    target: Callable[[Step], str]
    remarks: list[str]
    # The ships that she is to keep her place with.
    consorts: Sequence[str] = ()

    @property
    def trial(self) -> Trial:
        return partial(self.trial_of, self.code)

    def plot(self, lead: Sequence[str], steps: Sequence[Step]) -> str:
        """`lead` is what comes before the legs, such as "line" or "oars"."""
        if any(map(_is_hard, steps)):
            return self._hardest(lead, steps)
        wording, swing = self._legs(lead, steps)
        if swing and self.consorts:
            # What a turn leaves of each ship's speed is not known here.
            return replace(self, consorts=()).plot(lead, steps)
        if not any(step.has("compass", "target", "point") or _size(step) == 180 for step in steps):
            return wording
        if wording == "hold" and steps[-1].has("compass"):
            # She is on that heading already.
            return f"facing {number(self.sight.heading(steps[-1].value('compass')) % 360)}"
        # The player gave only the end of the turn, so how it is made is left to her helmsman.
        allowed, mended = self.trial(wording)
        if allowed:
            return wording
        runs = [each.numbers[0] for step in steps if (each := step.distance)]
        gone = _total(mended, "distance")
        only_turns = "ahead" not in wording and "back" not in wording
        as_far = abs(gone - sum(runs)) < 0.01 if runs else gone > 0 or only_turns
        if mended and as_far and abs(_total(mended, "angle") - swing) < 1:
            return self._onward(", ".join(map(str, mended)), wording)
        spun = self._legs(lead, steps, spins=True).wording
        if spun != wording and self.trial(spun)[0]:
            return spun
        returns = steps[0].has("compass") and steps[-1].faces and abs(swing) < 1
        if not lead and (returns or any(map(_slides, steps))):
            return self._slid(steps)
        if not lead and not steps[1:] and not steps[0].heads and not steps[0].distance:
            # It is too far round for one move, so she goes on turning in the next.
            facing = f"facing {number((self.sight.ships[self.code].pose.heading + swing) % 360)}"
            return facing if self.trial(facing)[0] else wording
        return wording

    def _onward(self, turned: str, meant: str) -> str:
        """What a turn in stages leaves of her move is run on the new heading."""
        if not meant.endswith("ahead full") or "full" in turned:
            return turned
        if self.trial(f"{turned}, ahead 0.1")[0]:
            return f"{turned}, ahead full"
        self.remarks.append("The turn takes all her move, so she can run on only in the next.")
        return turned

    def _slid(self, steps: Sequence[Step]) -> str:
        """A step to one side that is more than one move becomes a point to make for."""
        run, pose = steps[0], self.sight.ships[self.code].pose
        plain = all(step.faces or _slides(step) for step in steps[1:])
        if self.language.moves_as_one or not (plain and run.has("compass") and run.distance):
            raise Illegal(
                "The rules have no sidestep: a ship goes only ahead or astern, and to turn, "
                "go there and turn back is more than her move."
            )
        way = Pose(*pose.point, self.sight.heading(run.value("compass")))
        point = ",".join(number(each, 1) for each in way.ahead(float(self._amount(run))).point)
        heading = self._heading(steps[-1], pose) if steps[1:] else pose.heading
        return f"to {point} facing {number((heading or 0) % 360)}"

    def final_heading(self, voyage: Step, turn: Step) -> float:
        """What `turn` comes to at the point that she makes for."""
        east, north = voyage.slots["point"].numbers
        return (self._heading(turn, Pose(east, north, 0)) or 0) % 360

    def _hardest(self, lead: Sequence[str], steps: Sequence[Step]) -> str:
        """The sharpest turn that leaves her way to go ahead, or to make the run that is given."""
        onward = "" if any(step.runs or step.distance for step in steps) else ", ahead full"
        for angle in _SHARPEST:
            wording = self._legs(lead, steps, hard=angle).wording + onward
            if self.trial(wording.replace("ahead full", f"ahead {_CRAWL}"))[0]:
                self.remarks.append("That is the sharpest turn that still lets her go ahead.")
                return wording
        # None is allowed, and the refusal should be of a turn that she could mean.
        return self._legs(lead, steps, hard=_HARD).wording + onward

    def _legs(
        self, lead: Sequence[str], steps: Sequence[Step], hard: float = 0, spins: bool = False
    ) -> Legs:
        legs, swing, pose = list(lead), 0.0, self.sight.ships[self.code].pose
        # A run of no stated length takes all her move, so it can only be the last.
        supplied: Step | None = None
        for step, following in zip(steps, [*steps[1:], None], strict=True):
            if step.has("always"):
                raise out_of_place(step.slots["always"])
            if angle := self._angle(step, pose, hard):
                side = "port" if angle < 0 else "starboard"
                spin = spins or step.spins
                way = f"spin {side}" if spin and named(self.language, f"spin {side}") else side
                legs.append(f"{way} {number(abs(angle), 2)}")
                pose, swing = pose.turned(angle), swing + angle
            # "Head north" is a run too, unless the next step is that run.
            goes = step.heads if step.has("compass", "target", "point") else not step.turns
            next_runs = following and not following.turns and not following.has("compass")
            if step.runs or step.distance or (goes and not next_runs):
                if not step.has("go", "way", "pace", "number", "compass", "turn", "point"):
                    raise out_of_place(step.first)
                if step.has("compass") and step.only("compass", "turn") and _has_run(steps):
                    # It may be the heading of that run, and not a second one.
                    raise Incomplete(f"Say how far she goes after {step.slots['compass'].quoted}.")
                if supplied:
                    raise Incomplete(f"Say how far she goes after {supplied.first.quoted}.")
                supplied = None if step.has("pace") or step.distance else step
                way, amount = step.value("way") or "ahead", self._amount(step)
                legs.append(f"{way} {amount if isinstance(amount, str) else number(amount, 3)}")
                if not isinstance(amount, str):
                    pose = pose.ahead(-amount if way == "back" else amount)
        return Legs(", ".join(legs) or "hold", swing)

    def _angle(self, step: Step, pose: Pose, hard: float) -> float | None:
        """To starboard if positive. None for a step that is no turn."""
        side = {"port": -1, "starboard": 1, "": 0}[step.value("side")]
        size = hard if _is_hard(step) else _size(step)
        if (wanted := self._heading(step, pose)) is not None:
            if step.value("way") == "back":
                if step.relation == "from" or abs(turn_between(pose.heading + 180, wanted)) < 1:
                    return None
                raise Ambiguous("To go astern on a new heading, turn her first, and then back.")
            angle = round(turn_between(pose.heading, wanted), 1 if step.has("compass") else 0)
            if size is not None:
                # "Turn 30 toward B2".
                return size * (side or (-1 if angle < 0 else 1))
            return angle + 360 * side if angle * side < 0 else angle
        if not step.turns:
            return None
        if step.value("angle") == "clock":
            return turn_between(0, size or 0)
        if not side and step.value("angle") == "15" and not step.has("turn"):
            raise Incomplete(f"Say how far {step.slots['angle'].quoted} is.")
        if not side and size != 180:
            raise Incomplete("Say which way to turn: port or starboard.")
        if size is None:
            raise Incomplete(f"Say how far to turn, in degrees, as in {step.value('side')} 45.")
        if step.has("number") and size < SLIGHTEST_TURN and not step.has("turn"):
            raise Ambiguous("A ship cannot move sideways. Turn her in degrees, then go ahead.")
        return size * (side or 1)

    def _heading(self, step: Step, pose: Pose) -> float | None:
        if step.value("turn") == "straighten":
            return self.sight.ships[self.code].pose.heading
        if step.has("compass"):
            if step.has("target", "point") and step.relation != "from":
                raise Ambiguous("That gives both a heading and a place to make for. Give one.")
            return self.sight.heading(step.value("compass"))
        if not step.has("target", "point"):
            return None
        east, north = step.slots["point"].numbers if step.has("point") else self._place(step)
        toward = bearing(pose.point, (east, north))
        if step.has("abeam"):
            headings = (toward + off for off in _BEARING[step.value("abeam")])
            side = {"port": -1, "starboard": 1}.get(step.value("side"))
            swings = {each: turn_between(pose.heading, each) for each in headings}
            return min(swings, key=lambda h: swings[h] * side % 360 if side else abs(swings[h]))
        return toward + (180 if step.relation == "from" else 0)

    def _place(self, step: Step) -> tuple[float, ...]:
        pivots = step.value("target") == "friend" and step.word == "on"
        if pivots or (step.relation in ("", "with") and step.value("turn") != "face"):
            raise out_of_place(step.slots["target"])
        if (code := self.target(step)) not in self.sight.ships:
            raise Illegal(f"{code} is out of the battle.")
        return self.sight.ships[code].pose.point

    def _amount(self, step: Step) -> float | str:
        pace, ship = step.value("pace"), self.sight.ships[self.code]
        if given := step.distance:
            sets_speed = step.has("way", "compass") or step.text("go").startswith(_SPEEDS)
            adrift = step.only("number") or (step.relation == "range" and not sets_speed)
            adrift |= not given.numbers[0] and not step.has("go", "way")
            if given.value == "crew" or given.scale in BANDS or (adrift and not given.value):
                raise out_of_place(given)
            paced = pace and step.slots["pace"].start > given.start and step.relation != "pace"
            if paced and not given.value:
                raise Ambiguous("That gives two distances. For two legs, put a comma between.")
            return self.sight.distance(self.code, given.numbers[0], given.scale)
        if pace == "least":
            return _CRAWL
        if pace == "same" and 0 < ship.way < whole_move(self.trial, "ahead"):
            return round(ship.way, 2)
        share = step.slots["pace"].numbers[0] if pace == "share" else 0.5 if pace == "half" else 1
        way = step.value("way") or "ahead"
        if pace == "like":
            hers = whole_move(partial(self.trial_of, step.slots["pace"].ships[0]), way)
            return "full" if hers >= whole_move(self.trial, way) else round(hers, 2)
        speeds = [whole_move(partial(self.trial_of, code), way) for code in self.consorts]
        if len(set(speeds) - {0}) > 1:
            return round(share * min(filter(None, speeds)), 2)
        if share in (0.5, 1):
            return "full" if share == 1 else "half"
        return round(share * (whole_move(self.trial, way) or _CRAWL), 2)


def swing_of(plan: str) -> float | None:
    """How far to starboard its plotted turns take her. None if it has more than plots and halts."""
    legs = [_LEG.fullmatch(leg) for leg in plan.split(", ")]
    if not all(legs):
        return None
    return sum(float(m[2]) * (-1 if m[1] == "port" else 1) for m in legs if m and m[1])


def whole_move(trial: Trial, way: str) -> float:
    """How far she can go: the game says so when it mends a run that is too long."""
    return abs(_total(trial(f"{way} {LARGEST}")[1], "distance"))


def _size(step: Step) -> float | None:
    """A turn's size, where it is stated."""
    if step.turns and step.has("number") and not step.distance:
        return step.slots["number"].numbers[0]
    if step.text("turn").endswith("about to") and step.only("turn", "side"):
        return 180
    return step.slots["angle"].numbers[0] if step.value("angle") not in ("", "hard") else None


def _slides(step: Step) -> bool:
    return step.value("turn") == "straighten" or bool(_SLIDES.match(step.text("go")))


def _has_run(steps: Sequence[Step]) -> bool:
    return any(step.distance for step in steps)


def _is_hard(step: Step) -> bool:
    sized = step.has("number", "compass", "target", "point")
    return step.value("angle") == "hard" and step.turns and not sized


def _total(clauses: Sequence[Clause], measure: str) -> float:
    """Of the turns or the runs. Port and astern are negative."""
    return sum(
        -each.amount if each.verb.name.endswith(("port", "back")) else each.amount
        for each in clauses
        if each.verb.takes == (measure,) and isinstance(each.amount, int | float)
    )
