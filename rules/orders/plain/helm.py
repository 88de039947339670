"""Write the legs of a plotted move for one ship, from where she lies and what she can do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.orders.arguments import LARGEST
from rules.orders.errors import Ambiguous, Illegal, Incomplete
from rules.orders.language import Language
from rules.orders.order import Clause
from rules.orders.plain.pieces import out_of_place
from rules.orders.plain.sight import Sight
from rules.orders.plain.steps import Step
from rules.orders.plain.verbs import named
from rules.sea.geometry import Pose, bearing, turn_between
from rules.words import number

# Tried in turn for "hard to port".
_SHARPEST = (180, 150, 135, 120, 105, 90, 75, 60, 45, 30, 15)
# In degrees. With no unit, a turn so slight is more likely a distance.
_SLIGHTEST = 10
# In inches: "dead slow", and the least run that counts as going ahead.
_CRAWL = 1

# The legs of the nearest move to these words that the rules allow, and whether they allow these.
Trial = Callable[[str], tuple[bool, Sequence[Clause]]]


@dataclass(frozen=True)
class Helm:
    code: str
    language: Language
    sight: Sight
    trial: Trial
    # Finds the ship that a step is about.
    target: Callable[[Step], str]

    def plot(self, lead: Sequence[str], steps: Sequence[Step]) -> str:
        """`lead` is what comes before the legs, such as "line" or "oars"."""
        if any(_is_hard(step) for step in steps):
            return self._hardest(lead, steps)
        wording = ", ".join([*lead, *self._legs(steps)])
        if not any(step.has("compass", "target", "point") or _is_about(step) for step in steps):
            return wording
        # The player gave no angle, so how it is made is left to her helmsman.
        allowed, mended = self.trial(wording)
        if allowed or any(step.has("number") for step in steps):
            return wording
        turns = [leg.split() for leg in self._legs(steps) if leg.startswith(("port", "starboard"))]
        if (
            mended
            and abs(_swing(mended) - sum(float(a) * (-1 if s == "port" else 1) for s, a in turns))
            < 1
        ):
            return ", ".join(map(str, mended))
        spun = ", ".join([*lead, *self._legs(steps, spins=True)])
        return spun if spun != wording and self.trial(spun)[0] else wording

    def _hardest(self, lead: Sequence[str], steps: Sequence[Step]) -> str:
        """The sharpest turn that leaves her way to go ahead, or to make the run that is given."""
        runs = any(step.runs or (step.has("number", "go") and not step.turns) for step in steps)
        for angle in _SHARPEST:
            legs = [*lead, *self._legs(steps, hard=angle), *([] if runs else ["ahead full"])]
            wording = ", ".join(legs)
            if self.trial(wording.replace("ahead full", f"ahead {_CRAWL}"))[0]:
                break
        return wording

    def _legs(self, steps: Sequence[Step], hard: float = 0, spins: bool = False) -> list[str]:
        legs: list[str] = []
        pose = self.sight.ships[self.code].pose
        for at, step in enumerate(steps):
            angle = self._angle(step, pose, hard)
            if angle:
                side, spin = (
                    "port" if angle < 0 else "starboard",
                    spins or step.value("turn") == "spin",
                )
                verb = named(self.language, *([f"spin {side}"] if spin else []), side)
                legs.append(f"{verb.name if verb else side} {number(abs(angle), 2)}")
                pose = pose.turned(angle)
            # "Head north" is a run too, unless the next step is that run.
            heads = step.has("go") or step.text("turn").startswith(("steer", "set", "bear"))
            heads = (heads or not step.turns) and step.has("compass", "target", "point")
            goes = (step.has("go") and angle is None) or heads
            rest = steps[at + 1 :]
            if (
                step.runs
                or (step.has("number") and not step.turns)
                or (goes and not (rest and not rest[0].turns and not rest[0].has("compass")))
            ):
                amount = self._amount(step)
                legs.append(f"{step.value('way') or 'ahead'} {amount}")
                if amount not in ("full", "half"):
                    pose = pose.ahead(float(amount) * (-1 if step.value("way") == "back" else 1))
        return legs or ["hold"]

    def _angle(self, step: Step, pose: Pose, hard: float) -> float | None:
        """To starboard if positive. None for a step that is no turn."""
        side = {"port": -1, "starboard": 1, "": 0}[step.value("side")]
        wanted = self._heading(step, pose)
        if wanted is not None:
            if step.value("way") == "back":
                # Backing off needs no turn, and backing toward a place is rare enough to spell out.
                if step.relation == "from":
                    return None
                raise Ambiguous("To go astern on a new heading, turn her first, and then back.")
            angle = round(
                turn_between(pose.heading, wanted), 0 if step.has("target", "point") else 1
            )
            given = _given(step) if step.turns else None
            if given is not None:
                # "Turn 30 toward B2".
                return given * (side or (-1 if angle < 0 else 1))
            return angle + 360 * side if angle * side < 0 else angle
        if not step.turns:
            return None
        given = hard if _is_hard(step) else _given(step)
        if step.value("angle") == "clock":
            return turn_between(0, given or 0)
        if not side and given != 180:
            raise Incomplete("Say which way to turn: port or starboard.")
        if given is None:
            raise Incomplete(f"Say how far to turn, in degrees, as in {step.value('side')} 45.")
        if step.has("number") and given < _SLIGHTEST and (step.has("go") or given < 5):
            raise Ambiguous("A ship cannot move sideways. Turn her in degrees, then go ahead.")
        return given * (side or 1)

    def _heading(self, step: Step, pose: Pose) -> float | None:
        if step.has("target", "point"):
            point = step.slots["point"].numbers if step.has("point") else self._place(step)
            return bearing(pose.point, (point[0], point[1])) + 180 * (step.relation == "from")
        return heading_of(step, self.sight) if step.has("compass") else None

    def _place(self, step: Step) -> tuple[float, ...]:
        if not (step.relation or step.value("turn") == "face"):
            raise out_of_place(step.slots["target"])
        if (code := self.target(step)) not in self.sight.ships:
            raise Illegal(f"{code} is out of the battle.")
        return self.sight.ships[code].pose.point

    def _amount(self, step: Step) -> str:
        pace = step.value("pace")
        if (step.has("number") and not step.turns) or step.value("number") == "distance":
            given = step.slots["number"]
            if given.value == "crew":
                raise out_of_place(given)
            if (
                pace
                and not given.value
                and step.slots["pace"].start > given.start
                and step.relation != "pace"
            ):
                raise Ambiguous("That gives two distances. For two legs, put a comma between.")
            return number(given.numbers[0], 3)
        if pace == "least":
            return str(_CRAWL)
        if pace == "same" and (way := self.sight.ships[self.code].way) > 0:
            return number(way - 0.004, 2) if way < self._whole("ahead") else "full"
        if pace != "share":
            return "half" if pace == "half" else "full"
        share = step.slots["pace"].numbers[0]
        if share in (0.5, 1):
            return "full" if share == 1 else "half"
        return number(share * (self._whole(step.value("way") or "ahead") or _CRAWL), 2)

    def _whole(self, way: str) -> float:
        """How far she can go: the game says so when it mends a run that is too long."""
        amounts = (clause.amount for clause in self.trial(f"{way} {LARGEST}")[1])
        return sum(amount for amount in amounts if isinstance(amount, float))


def heading_of(step: Step, sight: Sight) -> float:
    value = step.value("compass")
    if not value.endswith("wind"):
        return float(value)
    if sight.wind is None:
        raise Illegal("There is no wind to steer by.")
    return sight.wind if value == "downwind" else (sight.wind + 180) % 360


def _given(step: Step) -> float | None:
    """A turn's size, where it is stated."""
    if step.has("number") and not step.value("number"):
        return step.slots["number"].numbers[0]
    return (
        step.slots["angle"].numbers[0]
        if step.has("angle") and step.value("angle") != "hard"
        else None
    )


def _is_hard(step: Step) -> bool:
    return (
        step.value("angle") == "hard"
        and step.turns
        and not step.has("number", "compass", "target", "point")
    )


def _is_about(step: Step) -> bool:
    return step.value("angle") == "180"


def _swing(clauses: Sequence[Clause]) -> float:
    turns = (each for each in clauses if each.verb.takes == ("angle",))
    return sum(
        float(each.amount or 0) * (-1 if each.verb.name.endswith("port") else 1) for each in turns
    )
