"""Play a side's draft against trial orders for its enemy, from that side's view alone.

The turn is played many times by the game's own rules, so every game and every kind of order has it.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean
from typing import Any, Literal, NamedTuple

from rules.battle.bounds import BoundTable
from rules.battle.display.preview import as_it_stands
from rules.battle.display.scene import Plan, Scene
from rules.battle.ruleset import ORDERS, Ruleset
from rules.battle.state import Crewed, Ship, SideSecrets, State, Table, View
from rules.battle.story.fights import is_loss, is_news, is_shot, victim
from rules.dice.dice import Dice, Die
from rules.errors import Refusal
from rules.events import Event, Weight
from rules.game import Problem

Stance = Literal["comes on", "holds", "turns away"]
STANCES: dict[Stance, str] = {
    "comes on": "all attack",
    "holds": "all hold",
    "turns away": "all withdraw",
}
# The player speaks of the enemy, and the order language speaks as him. These go in turn.
_AS_THE_ENEMY = (
    (r"\?\s*$", ""),
    (r"^\s*(what )?if (?=they|(the )?enemy|their)", ""),
    (r"^\s*(they|(the )?enemy( fleet| ships)?)( all)?\b(?!(['’]s)? flagship)", "all"),
    (r"(?<=\w )(my|our)\b", "the enemy"),
    (r"^\s*(?=(comes? on|holds?|turns? away)\W*$)", "all "),
    (r"^\s*(their|(the )?enemy(['’]s)?)\b", "my"),
    (r"\bcomes? ((straight )?on|(straight )?(at|for) (me|us))\b", "attack"),
    (r"\bturns? away\b", "withdraw"),
    (r"\b(me|us)\b", "the nearest enemy"),
)
# By the most ships in play. Multiples of six, so that a die shows each face equally often.
_TRIALS = {16: 36, 30: 18, 60: 12, math.inf: 6}
# Where sides move in turn, captains steer by what the dice have done, and so anew in each trial.
# Six of the very largest would not end within a job's time.
_TRIALS_IN_BOUNDS = {4: 36, 6: 18, 10: 12, 100: 6, math.inf: 2}
# With more ships than this, both fleets are steered once, whatever is rolled before they move.
_RESTEERED = 10

RAMMED, SWIPED, SHOT_AT, GRAPPLED = "rammed by", "swiped by", "shot at by", "grappled by"
FIGHTS, COLLIDES = "fights", "runs foul of"
_WAYS = (RAMMED, SWIPED, COLLIDES, GRAPPLED, FIGHTS, SHOT_AT)
_FATES = {"sunk": "is sunk", "taken": "is taken", "withdrawn": "leaves the battle"}
_DRAWN = ("ram", "swipe", "bump", "melee", "shot", "fire-shot", "stone")


class Contact(NamedTuple):
    ship: str
    # As it reads between the two ships.
    how: str
    enemy: str


class Lot(NamedTuple):
    """What may come to one ship. Each chance is its share of the trials."""

    ship: str
    contacts: dict[Contact, float]
    # By how it reads after her name, such as "is sunk".
    results: dict[str, float]
    # On average, in the trials that leave her in the battle.
    crew_lost: float


@dataclass(frozen=True)
class WhatIf:
    # The enemy's trial orders that were accepted, as canonical text, and those that were not.
    orders: str
    problems: tuple[Problem, ...]
    # The enemy's ships that have no trial order.
    unordered: tuple[str, ...]
    # Of either side's orders that there are no PIPs for.
    unpaid: tuple[Event, ...]
    trials: int
    # The ships whose dice before the move were not varied, but taken to show a middle face.
    assumed: tuple[str, ...]
    lots: tuple[Lot, ...]
    # Between the nearest two enemies, where the usual trial leaves them.
    nearest: tuple[float, str, str] | None
    scene: Scene


class _Trial(NamedTuple):
    table: Table[Ship]
    events: list[Event]
    contacts: tuple[Contact, ...]
    # The same events, by the ship that suffers them.
    suffered: Mapping[str | None, list[Event]]


class _EvenFaces:
    """Faces for one of several trials. Over them all, each die shows every face equally often."""

    def __init__(self, trial: int, trials: int, is_fixed: Callable[[Die], bool]) -> None:
        self._trial, self._trials, self._is_fixed = trial, trials, is_fixed
        self.used = False

    def face(self, die: Die) -> int:
        if self._is_fixed(die):
            return (die.sides + 1) // 2
        self.used = True
        place = Random(die.key).sample(range(self._trials), self._trials)[self._trial]
        return int((place + 0.5) / self._trials * die.sides) + 1


def what_if(
    ruleset: Ruleset[Any, Any], view: View[Any, Any], draft: str, stance: Stance | None, text: str
) -> WhatIf:
    """The enemy takes the stance, and then the orders in `text` over that."""
    table: Table[Ship] = view.table
    if table.deploying:
        raise Refusal("The fleets are still deploying, so there is no move to try yet.")
    if table.part:
        raise Refusal("The enemy has moved already this turn, so your preview shows what follows.")
    if isinstance(table, BoundTable):
        # Both bounds are played in one step.
        table = table.model_copy(update={"alternating": False})
    side, enemy = view.side or "", next(each for each in table.fleets if each != view.side)
    theirs, units = View(table, view.book, enemy), [ship.code for ship in table.in_play(enemy)]
    # A ship that cannot take the stance, such as one that is grappled, is just left out of it.
    base = ruleset.check(theirs, units, "", STANCES[stance]).draft if stance else ""
    checked = ruleset.check(theirs, units, base, "\n".join(map(_as_the_enemy, text.splitlines())))
    state = ruleset.state_type(table=table, kept={each: SideSecrets() for each in table.fleets})
    state.kept[side] = view.kept
    orders = {side: draft, enemy: checked.draft}

    fixed: set[str] = set()
    trials = list(_trials(ruleset, state, orders, view.book, fixed))
    rollers = {key.split()[0] for key in fixed}
    usual = _most_usual(trials)
    lots = (_lot(ruleset, ship, trials) for ship in table.in_play())
    given = ruleset.orders(theirs, checked.draft)
    return WhatIf(
        orders=checked.draft,
        problems=tuple(_reworded(table, side, each, text) for each in checked.problems),
        unordered=tuple(code for code in units if not given.of(code)),
        unpaid=tuple(event for event in usual.events if event.kind == "unpaid"),
        trials=len(trials),
        assumed=tuple(code for code in table.ships if code in rollers),
        lots=tuple(lot for lot in lots if lot.contacts or lot.results),
        nearest=_nearest(usual.table, side),
        scene=_scene(ruleset, replace(view, table=table), usual),
    )


def _trials(
    ruleset: Ruleset[Any, Any],
    state: State[Any],
    orders: dict[str, str],
    book: Any,
    fixed: set[str],
) -> Iterator[_Trial]:
    """There is only one, if no dice vary. `fixed` gets the keys of those that do not."""
    table, steered = state.table, dict[str, Any]()
    ships, in_bounds = len(table.in_play()), isinstance(table, BoundTable)
    counts = _TRIALS_IN_BOUNDS if in_bounds else _TRIALS
    count = next(count for most, count in counts.items() if ships <= most)
    seeking = ships > _RESTEERED and not in_bounds

    def is_fixed(die: Die) -> bool:
        if seeking and steered.keys() <= {ORDERS}:
            fixed.add(die.key)
        return die.key in fixed

    for number in range(count):
        faces = _EvenFaces(number, count, is_fixed)
        after, events = ruleset.resolve(state, orders, book, Dice(faces), steered)
        if seeking and steered.keys() <= {ORDERS}:
            # No captain steers in this game, so every die can be varied.
            seeking = False
            fixed.clear()
            after, events = ruleset.resolve(state, orders, book, Dice(faces), steered)
        contacts = (contact for event in events for contact in _contacts(table, event))
        suffered = defaultdict(list)
        for event in events:
            suffered[_sufferer(event)].append(event)
        yield _Trial(after.table, events, tuple(dict.fromkeys(contacts)), suffered)
        if not faces.used:
            return


def _as_the_enemy(line: str) -> str:
    parts = line.split(";")
    for words, instead in _AS_THE_ENEMY:
        parts = [re.sub(words, instead, part, flags=re.IGNORECASE) for part in parts]
    return ";".join(parts)


def _reworded(table: Table[Ship], side: str, problem: Problem, typed: str) -> Problem:
    """A refusal speaks to the side that gives the order, which here is the enemy."""
    for part in re.split(r"[;\n]", typed):
        if _as_the_enemy(part).strip() == problem.line:
            problem = problem.model_copy(update={"line": part.strip()})
    for ship in table.in_play(side):
        if problem.reason.startswith(f"{ship.code} is an enemy ship. Yours"):
            reason = f"{ship.code} is your own. Trial orders are for the enemy's ships."
            return problem.model_copy(update={"reason": reason, "suggestion": ""})
    reason = problem.reason.replace("on your own side", "on the enemy's own side")
    if "“enemy flagship”" in reason:
        reason = "You have no flagship in this battle. Name your ship by her code."
    return problem.model_copy(update={"reason": reason})


def _contacts(table: Table[Ship], event: Event) -> Iterator[Contact]:
    one, other, mark = event.ship, event.target, event.mark.kind if event.mark else ""
    if not (one and other) or table.ships[one].side == table.ships[other].side:
        return
    if mark == "ram":
        yield from (Contact(other, RAMMED, one), *_fought(event, one, other))
    elif mark == "swipe":
        yield Contact(other, SWIPED, one)
    elif mark == "bump":
        yield from (Contact(one, COLLIDES, other), Contact(other, COLLIDES, one))
    elif is_shot(event) or mark == "vermin":
        yield Contact(other, SHOT_AT, one)
    elif event.kind == "grapple" and is_news(event):
        yield Contact(other, GRAPPLED, one)
    elif mark == "melee":
        yield from (Contact(one, FIGHTS, other), Contact(other, FIGHTS, one))


def _fought(event: Event, one: str, other: str) -> list[Contact]:
    """A ram that is settled as a combat puts the rammer at risk too."""
    return [Contact(one, FIGHTS, other)] if event.kind == "combat" else []


def _lot(ruleset: Ruleset[Any, Any], ship: Ship, trials: Sequence[_Trial]) -> Lot:
    met = Counter(each for trial in trials for each in trial.contacts if each.ship == ship.code)
    results = Counter(filter(None, (_result(ruleset, ship.code, trial) for trial in trials)))
    ends = [trial.table.ships[ship.code] for trial in trials]
    lost = [
        ship.crew - end.crew
        for end in ends
        if isinstance(ship, Crewed) and isinstance(end, Crewed) and end.in_play
    ]
    return Lot(
        ship.code,
        {each: met[each] / len(trials) for each in sorted(met, key=lambda c: _WAYS.index(c.how))},
        {result: times / len(trials) for result, times in results.most_common()},
        fmean(lost) if met and lost else 0,
    )


def _result(ruleset: Ruleset[Any, Any], code: str, trial: _Trial) -> str:
    """The worst that befalls her."""
    if fate := trial.table.ships[code].fate:
        return _FATES[fate]
    dooms, hers = ruleset.story.dooms, trial.suffered[code]
    if doom := next((dooms[e.kind] for e in hers if is_loss(e) and e.kind in dooms), None):
        return doom.suffers
    if any(event.kind == "recoil" for event in hers):
        return "is driven back"
    blows = (event for event in hers if event.kind == "collision" or _is_blow(event))
    return "is damaged" if any(event.weight >= Weight.HARM for event in blows) else ""


def _sufferer(event: Event) -> str | None:
    return event.ship if event.kind in ("collision", "recoil") else victim(event)


def _is_blow(event: Event) -> bool:
    return bool(event.mark and event.mark.kind != "melee" and event.kind != "combat")


def _most_usual(trials: Sequence[_Trial]) -> _Trial:
    """The first of those with the commonest set of contacts."""
    sets = Counter(frozenset(trial.contacts) for trial in trials)
    return max(trials, key=lambda trial: sets[frozenset(trial.contacts)])


def _nearest(table: Table[Ship], side: str) -> tuple[float, str, str] | None:
    pairs = ((ship, enemy) for ship in table.in_play(side) for enemy in table.enemies(ship))
    return min(((a.range_to(b), a.code, b.code) for a, b in pairs), default=None)


def _scene(ruleset: Ruleset[Any, Any], view: View[Any, Any], trial: _Trial) -> Scene:
    """The ships lie where they are now. It marks each blow, but not what the dice made of it."""
    ends = [trial.table.ships[ship.code] for ship in view.table.on_table()]
    marks = (
        event.mark.model_copy(update={"told": True})
        for event in trial.events
        if event.mark and event.mark.kind in _DRAWN
    )
    scene = as_it_stands(ruleset, view)
    shown = {
        "moment": f"what if, in turn {view.table.turn}",
        "plans": tuple(Plan(code=ship.code, track=ship.wake, end=ship.pose) for ship in ends),
        "marks": (*scene.marks, *dict.fromkeys(marks)),
    }
    return scene.model_copy(update=shown)
