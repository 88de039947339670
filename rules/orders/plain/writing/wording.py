"""Write one ship's steps in the order language. What it cannot carry is told, or refused."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, product
from statistics import fmean

from rules.orders.errors import Illegal, Incomplete
from rules.orders.order import Order
from rules.orders.plain.lexicon import named
from rules.orders.plain.phrases.descriptions import HER_OWN
from rules.orders.plain.phrases.inversions import TARGETING
from rules.orders.plain.phrases.pieces import Unread, out_of_place
from rules.orders.plain.steps import MARKS, Step
from rules.orders.plain.verbs import (
    CLOSING,
    FORMING,
    HELPING,
    as_verb,
    settled,
)
from rules.orders.plain.writing.branches import Branches, branches_of, name_subjects, with_fallbacks
from rules.orders.plain.writing.denials import spread_denials
from rules.orders.plain.writing.durations import duration, repeated, until_last
from rules.orders.plain.writing.helm import whole_move
from rules.orders.plain.writing.moves import Moves
from rules.orders.plain.writing.purposes import untangled
from rules.orders.plain.writing.stations import Stations
from rules.orders.plain.writing.tacking import tacking
from rules.orders.plain.writing.targets import leave_to_gunners, share_targets
from rules.orders.plans import ENEMY, IN_RANGE, SELF, STATES, WITHIN
from rules.words import number

_ASIDES = {
    "formation": "Ships that make the same move keep their places.",
    "arcs": "Astern she is clear of the broadsides, but she may cross them on the way.",
    "formed": "They lie so already.",
    "range": "She shoots from wherever her move ends.",
    "placed": "Her place is taken from where the ships now lie.",
    "abreast": "To close up is to do so in line abreast.",
    "gapped": "The gaps are of water, from hull to hull.",
    "spacing": "No order sets the gaps between ships.",
    "overlap": "A unit that lies beside a friend's fight overlaps with no order.",
    "side": "Her captain picks the side.",
    "unasked": "That needs no order: a crew does it unasked, as far as the rules allow.",
}
# Where a game lacks these, other orders stand for them.
_REPLACED = (*FORMING, TARGETING, "grapple")


class Wording(Moves):
    def of(self, steps: Sequence[Step]) -> str:
        steps = [replace(step, slots=dict(step.slots)) for step in steps]
        self._find_her_own(steps)
        self._find_her_place(steps)
        if named(self.language, "tack"):
            steps = tacking(steps, self.code, self.sight, lambda: self.trial("tack")[0])
        spread_denials(steps, self.language)
        words = " ".join(step.text("act") for step in steps)
        steps = _straightened(_done_again(steps))
        steps = repeated(until_last(steps), self.busy)
        first, siphon = self._first(steps), self._siphon(steps)
        steps = untangled([s for s in steps if not self._is_moot(s)] or steps, self.language)
        steps = _at_a_distance([settled(step, self.language, self.sight) for step in steps])
        name_subjects(given := _without_asides(steps))
        share_targets(given, self.language)
        leave_to_gunners(given, self.language)
        steps = self._within_reach(steps)
        steps = Stations(self.code, self.company, self.language, self.sight, words).taken(steps)
        asides = [_ASIDES[step.value("aside")] for step in steps if step.value("aside") in _ASIDES]
        self.remarks += asides
        keeps = any(step.value("aside") in ("formation", "formed") for step in steps)
        self.consorts = self.company if keeps else ()
        for step in steps:
            lasts = any(verb and verb.lasts for verb in map(self._verb, steps))
            lasts |= any(each.has("always") and each.has("act") for each in steps)
            if step.has("always") and step.only(*MARKS) and not lasts:
                raise out_of_place(step.slots["always"])
        idle = all(step.value("aside") == "unasked" and not step.denied for step in steps)
        steps = _without_asides(steps, stops=idle and not (self.busy or self.told))
        branches = branches_of(with_fallbacks(steps, self.language))
        if not (wording := ", ".join(filter(None, [first, self._plan(branches)]))) and not siphon:
            raise Illegal(asides[0]) if asides else Unread(f"Say what {self.code} is to do.")
        # A standing order can be no part of a plan.
        return "\n".join(filter(None, [wording, siphon]))

    def _find_her_own(self, steps: list[Step]) -> None:
        """Names "her opposite number" and "the ship that she is touching"."""
        aimed = [step for step in steps if step.has("target")]
        for step, kind in product(list(steps), ("target", "about")):
            how = step.value(kind)
            if "same" in step.text(kind) and steps[0].value("target") == "friend":
                how = "fought" if steps[0].text("act").startswith(HELPING) else "shared"
            elif "same" in step.text(kind) and how == "her" and len(aimed) == 1:
                if not (last := _enemy_of(self.repeated(self.code))):
                    raise Illegal(f"{self.code} was given no target in the last turn.")
                step.slots[kind] = replace(step.slots[kind], value="", ships=(last,))
            if how not in HER_OWN:
                continue
            if how == "fought" and any(s.value("test") == "grappled" for s in steps):
                # "If A1 is grappled, board whoever has hold of her".
                step.slots[kind] = replace(step.slots[kind], value="her")
                continue
            if how == "neighbour":
                self._find_her_neighbour(step)
                continue
            friends = (s for s in steps if s.value("target") == "friend" and how != "opposite")
            helped = [s for s in friends if s.slots["target"].ships]
            # One with no words of its own is there only to name her.
            helped.sort(key=lambda each: bool(each.text("act")))
            her = helped[0].slots["target"].ships[0] if helped else self.code
            if how == "opposite":
                ships: Sequence[str] = [self.sight.opposite(her)]
            elif how == "joint":
                ships = [self.sight.nearest(self.company[len(self.company) // 2], ())]
            elif how == "shared":
                ships, helped = [self._target_of(her)], [s for s in helped if not s.text("act")]
            elif not (ships := self.sight.touching(her)):
                raise Illegal(f"{her} is in contact with no enemy.")
            for each in helped:
                steps.remove(each)
            step.slots[kind] = replace(step.slots[kind], value="", ships=tuple(ships))

    def _find_her_neighbour(self, step: Step) -> None:
        """To stay with the line is to keep abeam of the nearest friend who has other orders."""
        friends = [c for c in self.sight.ships if self.names.is_friend(c) and c not in self.company]
        if not friends:
            raise Illegal(f"No ship is left for {self.code} to stay with.")
        friend = self.sight.nearest(self.code, friends)
        step.slots["target"] = replace(step.slots["target"], value="friend", ships=(friend,))
        step.slots["part"] = replace(step.first, kind="part", value="side")

    def _target_of(self, friend: str) -> str:
        if target := _enemy_of(self.orders_of(friend)):
            return target
        self.remarks.append(f"{friend} has no target yet, so that is the enemy nearest to her.")
        return self.sight.nearest(friend, ())

    def _find_her_place(self, steps: list[Step]) -> None:
        """On "x = 10" she keeps her other number, or a line that of its middle."""
        for step in (each for each in steps if each.value("point") in ("x", "y")):
            codes = self.company if step.value("act") == "line" else [self.code]
            if not (places := [s.pose.point for c, s in self.sight.ships.items() if c in codes]):
                raise Illegal(f"{self.code} is out of the battle.")
            point = [round(fmean(each), 1) for each in zip(*places, strict=True)]
            point["xy".index(step.value("point"))] = step.slots["point"].numbers[0]
            step.slots["point"] = replace(step.slots["point"], value="", numbers=tuple(point))

    def _within_reach(self, steps: list[Step]) -> list[Step]:
        """To grapple a ship that she does not touch, and with no other move, she must close."""
        hook = next((s for s in steps if s.value("act") == "grapple" and s.has("target")), None)
        if not hook or self.busy or self.told or self.code not in self.sight.ships:
            return steps
        if any(self._moves(s) or s.denied or s.link in ("or", "else", "later") for s in steps):
            return steps
        if hook.has("always") or hook.value("target") == "any" or self.sight.touching(self.code):
            return steps
        closing = as_verb(Step(hook.link, {"target": hook.slots["target"]}), CLOSING)
        hook.link, at = "and", steps.index(hook)
        return [*steps[:at], closing, *steps[at:]]

    def _is_moot(self, step: Step) -> bool:
        """Whether it forbids what this game does not have."""
        deed = step.value("act")
        return step.denied and bool(deed) and not self._verb(step) and deed not in _REPLACED

    def _plan(self, plan: Branches) -> str:
        if not plan.condition:
            return self._orders(plan.usual)
        lasting = duration([*([] if plan.later else plan.usual), *plan.special, *plan.otherwise])
        return self._branched(plan, plan.condition) + lasting

    def _branched(self, plan: Branches, condition: Step) -> str:
        usual = self._orders(plan.usual)
        test = self._condition(condition)
        seekers = list(condition.slots["test"].ships or [self.code]) * test.startswith(ENEMY)
        special, otherwise = (
            replace(self, sought_by=seekers * (denied == condition.has("negated")))._orders(
                steps, plan.later
            )
            for steps, denied in ((plan.special, False), (plan.otherwise, True))
        )
        if condition.value("test") == "grappled" and "board" in special:
            self.remarks.append("“grappled” is true whichever ship has hold of her.")
        if special == "cut" and condition.value("test") == "grappled" and not otherwise:
            return ", ".join(filter(None, [usual, "always cut grapnels"]))
        # If she has other orders, the player may mean her to go on with them.
        idle = not usual and not self.busy and not all(map(self._shoots, plan.special))
        armed = any(map(self._shoots, plan.usual))
        reaches = condition.value("test") == IN_RANGE and not condition.has("negated")
        if reaches and not otherwise and all(s.value("act") == "grapple" for s in plan.special):
            self.remarks.append("She grapples only when in reach in any case.")
            return ", ".join(filter(None, [usual, special]))
        if not otherwise and not armed and all(map(self._shoots, plan.special)):
            if reaches:
                self.remarks.append("She shoots only when in range in any case.")
                return ", ".join(filter(None, [usual, special]))
            otherwise = "fire" if special == "hold fire" else "hold fire"
        elif not otherwise and (condition.value("condition") == "until" or idle):
            otherwise = "hold"
        if special == otherwise == "hold" and condition.value("condition") == "until":
            self.remarks.append("She holds until you give her another order.")
            return special
        if special == otherwise:
            raise Incomplete(f"Say what {self.code} is to do in each case.")
        ending = f", otherwise {otherwise}" if otherwise else ""
        if not usual:
            return f"{special} if {test}{ending}" if otherwise else f"if {test} {special}"
        return f"{usual}, {'then ' if plan.later else ''}if {test} {special}{ending}"

    def _condition(self, step: Step) -> str:
        about, test = step.slots.get("about"), step.slots["test"]
        if about and (about.ships or (about.value == "nearest" and test.value in STATES)):
            subject = self._target(Step(slots={"target": about}))
        else:
            subject = "" if not about else SELF if about.value == "friend" else ENEMY
        words = [subject, "not" if step.has("negated") else "", test.value]
        if test.value == WITHIN and test.scale == "move":
            code = (*test.ships, self.code)[0]
            words += [number(whole_move(partial(self.trial_of, code), "ahead"), 2), f"of {code}"]
            self.remarks.append(f"That is a full move for {code}.")
        elif test.value == WITHIN:
            words.append(number(self.sight.distance(self.code, test.numbers[0], test.scale), 3))
            words += [f"of {code}" for code in test.ships if code != self.code]
        return " ".join(filter(None, words))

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
        elif not verb and not steps[1:]:
            self.remarks.append("Ships do not act one by one in this game, so none goes first.")
        return verb.name if verb else ""


def _enemy_of(orders: Sequence[Order]) -> str:
    """The one that she shoots at, or else the one that she attacks."""
    aimed = [order.target for order in orders if order.target and "enemy" in order.verb.takes]
    return aimed[-1] if aimed else ""


def _at_a_distance(steps: list[Step]) -> list[Step]:
    """In "go to 14,18, staying out of bowshot", she keeps that range if an enemy is inside it."""
    if [(step.value("act"), step.link) for step in steps] == [("keep", ""), ("to", "and")]:
        steps = [replace(steps[1], link=""), replace(steps[0], link="and")]
    if len(steps) != 2 or steps[1].value("act") not in ("keep", "hold", "evade"):
        return steps
    if steps[0].value("act") != "to" and not (steps[0].has("compass") and steps[0].heads):
        return steps
    voyage, keep = steps
    if keep.value("act") == "evade":
        meanwhile = keep.text("act").startswith(("stay", "keep", "avoid")) and keep.link != "then"
        if not meanwhile:
            return steps
        enemy = keep.slots.get("target", replace(keep.first, value="any"))
        wary = {"condition": replace(keep.first, value="if"), "about": enemy}
        wary["test"] = replace(keep.first, value=IN_RANGE)
        return [voyage, Step("comma", wary), replace(keep, link="comma")]
    if keep.link not in ("comma", "and") or keep.slots.keys() != {"act", "number"}:
        return steps
    far = keep.slots["number"]
    near = {"condition": replace(far, value="if"), "test": replace(far, value=WITHIN)}
    near["about"] = replace(far, value="any")
    return [voyage, Step("comma", near), as_verb(keep, "keep")]


def _straightened(steps: list[Step]) -> list[Step]:
    """In "2 inches north, same facing", she turns back at the end."""
    kept = next((step for step in steps if step.text("aside").endswith("facing")), None)
    if not kept or not any(step.has("compass") and step.distance for step in steps):
        return steps
    turn = replace(kept.slots.pop("aside"), kind="turn", value="straighten")
    return [*(step for step in steps if step.slots), Step("and", {"turn": turn})]


def _done_again(steps: list[Step]) -> list[Step]:
    """As in "ahead 2, and the same next turn"."""
    *before, last = [Step(), *steps]
    if not (before[1:] and last.has("same") and last.only("same", "go") and last.link == "later"):
        return steps
    before[-1].slots["turns"] = replace(last.first, kind="turns", numbers=(2,))
    return steps[:-1]


def _without_asides(steps: list[Step], stops: bool = False) -> list[Step]:
    """But in "if damaged repair, otherwise attack", she stops for it."""
    forks = stops or any(step.link == "else" for step in steps)
    # "Just defend, no boarding".
    forks |= all(step.denied or step.only(*MARKS) for step in steps) and any(
        step.denied and step.value("act") in ("board", "ram", "attack") for step in steps
    )
    kept = []
    for step, after in pairwise([*steps, Step()]):
        if step.only(*MARKS) and not step.denied and step.link in ("then", "later"):
            # What it would have waited for, the next step must.
            after.link = step.link if after.link in ("", "comma", "and") else after.link
        if forks and step.value("aside") == "unasked" and not step.denied and step.only(*MARKS):
            kept.append(Step(step.link, {"act": replace(step.first, kind="act", value="hold")}))
        elif step.denied or not step.only(*MARKS):
            kept.append(step)
    return kept
