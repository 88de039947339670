"""What a ship on a Man O' War damage sheet can attack with, and what the table must tell."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from rules.dice.dice import Dice
from rules.dice.odds import odds
from rules.games.manowar.book import Book
from rules.games.manowar.play import procedures, salvos
from rules.games.manowar.play.batteries import Arc, Battery, batteries
from rules.games.manowar.play.boarders import cannon_facing, hands, sealed
from rules.games.manowar.play.hits import Toll, Volley
from rules.games.manowar.play.weapons import Arm
from rules.games.manowar.ship import Sea, Warship
from rules.games.manowar.tabletop import volleys
from rules.games.manowar.tabletop.corrections import Marking
from rules.games.manowar.tabletop.rolls import missed
from rules.sheets.attack_rules import (
    PART,
    Answer,
    AttackRules,
    Blow,
    Chances,
    Foreseen,
    Question,
    Weapon,
    fewer,
    losing,
    ranges,
)
from rules.sheets.sheet_rules import Aim, Facts
from rules.words import counted, listed, number

_ARC_WORDS: dict[Arc, tuple[str, ...]] = {
    "port": ("broadside", "left"),
    "starboard": ("broadside", "right"),
    "fore": ("bow", "forward", "front"),
    "aft": ("stern", "rear"),
}
_ALSO = {
    "bolt thrower": ("bolt", "ballista", "artillery"),
    "reaper": ("bolt", "bolt thrower", "ballista", "artillery"),
    "great gun": ("cannon", "big gun"),
    "dragon fire": ("breathe", "breath", "dragon", "siphon"),
    "torpedo": ("torp", "fish"),
    "mortar": ("bomb", "artillery"),
    "catapult": ("stone", "artillery"),
    "bigchukka": ("stone", "chukka", "artillery"),
}
_VERBS = {
    "cannon": "fire {count} cannon at",
    "dragon fire": "breathe {count} jet{s} of dragon fire at",
    "torpedo": "fire {count} torpedo tube{s} at",
}
_HIGH = Answer("high", "Aim high", {"aim": "high"}, ("hi", "masts", "rigging", "sails"))
_LOW = Answer("low", "Aim low", {"aim": "low"}, ("lo", "hull"))
_HEAVY_SHOT = Question(
    "heavy-shot",
    "Does she load her heavy shot?",
    (
        Answer("nearest", ""),
        Answer("yes", "Heavy shot", {"heavy_shot": True}),
        Answer("no", "Save heavy shot", {"heavy_shot": False}),
    ),
    "nearest",
)
_SHOCKS = {"panic": "panics", "no-move": "cannot move next", "no-fire": "cannot fire next"}


class WarshipAttacks(AttackRules[Sea, Book, Warship]):
    def weapons(self, play: Marking, ship: Warship, target: Warship) -> Sequence[Weapon]:
        if not ship.crewed:
            return []
        found = list(_guns(play.book, ship, target))
        if ship.has_ram(play.book) and not ship.aground:
            found.append(Weapon("ram", "Ram", "ram", procedures.ram.name))
        if not sealed(play.book, ship, target) and (hands(target) or target.in_play):
            found.append(_boarding(play.book, target))
        return found

    def squadron(self, play: Marking, ship: Warship) -> Sequence[Warship]:
        """Ships of the line that their list put in no squadron form them in order (1.5)."""
        template = ship.template(play.book)
        if not ship.crewed or template.man_o_war or template.independent:
            return [ship]
        if ship.squadron:
            return play.table.unit(ship)
        ships, size = play.table.ships.values(), play.book.squadron
        sisters = [e for e in ships if (e.side, e.kind, e.squadron) == (ship.side, ship.kind, "")]
        first = [each.code for each in sisters].index(ship.code) // size * size
        return [each for each in sisters[first : first + size] if each.crewed]

    def caution(self, play: Marking, ship: Warship, weapon: Weapon) -> str:
        """The sheet cannot know whether that activation has come and gone."""
        if "panic" in ship.shocks:
            return "loses an activation to panic"
        if "no-fire" in ship.shocks and weapon.counted_by:
            return "cannot fire for an activation"
        if "no-move" in ship.shocks and weapon.key == "ram":
            return "cannot move for an activation"
        return ""

    def blows(self, play: Marking, singly: list[Blow]) -> list[Blow]:
        """A squadron's guns are thrown in one handful, but a ship with cards rolls by herself."""
        joined = singly[:1]
        for blow in singly[1:]:
            last, name = joined[-1], volleys.COUNTS.get(blow.procedure.partition(".")[2], "")
            if name and not last.ships[0].cards and not blow.ships[0].cards:
                inputs = last.inputs | {name: last.inputs[name] + blow.inputs[name]}
                if _one_volley(play.book, inputs[name], inputs):
                    joined[-1] = Blow(blow.procedure, last.ships + blow.ships, inputs)
                    continue
            joined.append(blow)
        return joined

    def effects(self, outcome: Any) -> Sequence[str]:
        if isinstance(outcome, procedures.Round):
            return [{"attacker": "wins", "defender": "loses", "draw": "draw"}[outcome.winner]]
        return ["holes her" if outcome.waterline else "", "sinks her" if outcome.sunk else ""]

    def chances(self, play: Marking, blows: Sequence[Foreseen]) -> Chances:
        """Until a shot tells, each meets the same ship. So this is exact, and quick."""
        if not isinstance(blows[0].inputs, salvos.Shot):
            return super().chances(play, blows)
        harmless = Fraction(1)
        for aim, shot, _ in blows:
            volley, start = volleys.laid(play, aim, shot)
            step = partial(_harmless_shot, replace(volley, shots=1), start)
            after = odds(partial(_all_shots, volley.shots, start.rerolls, step))
            harmless *= after.of(lambda rerolls: rerolls is not None)
        return Chances([("damages her", 1 - harmless)])

    def harm(self, play: Marking, before: Warship, after: Warship) -> Sequence[str]:
        places = zip(after.template(play.book).locations, before.damage, after.damage, strict=True)
        hit = [(place, now == place.boxes) for place, was, now in places if now > was]
        holes = after.holes - before.holes
        told = losing(
            *(f"her {place.name}" for place, gone in hit if gone),
            f"{counted(holes, 'box', 'boxes')} below the waterline" if holes > 0 else "",
            fewer(hands(before), hands(after), "crew"),
        )
        if damaged := [place.name for place, gone in hit if not gone]:
            told.append(f"has her {listed(damaged)} damaged")
        if set(after.fires) - set(before.fires):
            told.append("catches fire")
        told += [_SHOCKS[each] for each in after.shocks if each not in before.shocks]
        if after.works != before.works:
            told.append("takes a critical hit")
        return told

    def unharmed(self, play: Marking, aim: Aim[Warship], outcome: Any) -> str:
        target = f"{{{aim.target.code}}}"
        if getattr(outcome, "criticals", 0):
            return f"{target} takes a critical hit, and is no worse."
        if not missed(play.dice.rolls):
            return f"{target} is hit, but unharmed."
        return f"A miss: {target} is unharmed."


def _all_shots(shots: int, rerolls: int | None, step: Any, dice: Dice) -> int | None:
    return dice.repeat(shots, rerolls, step)


def _harmless_shot(volley: Volley, start: Toll, rerolls: int | None, dice: Dice) -> int | None:
    """The rerolls that are left after one more shot, or None once any has done harm."""
    if rerolls is None:
        return None
    toll = volley.throw(start._replace(rerolls=rerolls), dice)
    return toll.rerolls if toll._replace(rerolls=start.rerolls) == start else None


def _one_volley(book: Book, guns: int, inputs: Facts) -> bool:
    """Whether so many guns have few enough dice for the rule to throw them together."""
    thrown = "bigchukka" if inputs.get("bigchukka") else "catapult"
    weapon = book.weapons[inputs.get("weapon") or (thrown if "stones" in inputs else "cannon")]
    return guns * weapon.dice <= (salvos.MOST_STONES if weapon.falls else salvos.MOST_BATTERIES)


def _guns(book: Book, ship: Warship, target: Warship) -> Iterator[Weapon]:
    """Each kind of gun in each arc: a turret fires with the battery whose arc it shares."""
    for arc in _ARC_WORDS:
        bearing = [each for each in batteries(ship, book) if arc in each.arcs]
        for fired in dict.fromkeys(each.arm for each in bearing):
            if (at_range := _ranges(fired, target.template(book).awash)).answers:
                asked = (at_range, _aims(fired, target.template(book).aims))
                heavy = ship.bonus(book, "heavy_shot") and not ship.shot_spent
                guns = [each for each in bearing if each.arm is fired]
                yield _battery(arc, guns, (*asked, _HEAVY_SHOT) if heavy else asked)


def _ranges(fired: Arm, awash: float | None) -> Question:
    """A ship that lies awash can be fired at only from so near (5.13)."""
    bands, nearest = [], fired.least
    for band in fired.bands:
        if (reach := min(band.reach, awash or band.reach)) > nearest:
            bands.append((band.name, f"{band.name.capitalize()} {number(reach)}″", reach))
            nearest = reach
    return ranges(bands, fired.least or -1)


def _aims(fired: Arm, matters: bool) -> Question:
    """Where there is no choice, or it changes nothing, it may be said but is not offered."""
    aims = [each for each in (_HIGH, _LOW) if fired.weapon.aim in ("either", each.value)]
    if len(aims) == 1:
        only = replace(aims[0], label="", inputs={})
        return Question("aim", f"It always aims {only.value}.", (only,), only.value)
    if not matters or volleys.rolled_by(fired.name) == "catapult":
        aims = [replace(each, label="", inputs={}) for each in aims]
    return Question("aim", "High or low?", tuple(aims), "high")


def _battery(arc: Arc, guns: list[Battery], questions: tuple[Question, ...]) -> Weapon:
    fired = guns[0].arm
    kind, name = fired.name, volleys.rolled_by(fired.name)
    named: dict[str, Facts] = {
        "catapult": {"bigchukka": kind == "bigchukka"},
        "weapon": {"weapon": kind},
    }
    count = {volleys.COUNTS[name]: sum(each.shots for each in guns) // fired.weapon.dice}
    # Cannon go without saying.
    told = "" if kind == "cannon" else f" {kind}"
    return Weapon(
        key=f"{arc}{told}".replace(" ", "-"),
        label=f"{arc.capitalize()}{told} {{count}}",
        verb=_VERBS.get(kind, f"fire {{count}} {kind}{{s}} at"),
        procedure=f"manowar.{name}",
        words=("fire", "shoot", "guns", kind, *_ALSO.get(kind, ()), name, arc, *_ARC_WORDS[arc]),
        inputs=count | named.get(name, {}),
        questions=questions,
        counted_by=volleys.COUNTS[name],
        spends=tuple(each.name for each in guns),
    )


def _boarding(book: Book, target: Warship) -> Weapon:
    """Where she is touched matters only for the grapeshot that faces that way (8.2)."""
    words = ("melee", "fight")
    if not hands(target):
        return Weapon("board", "Take her", "board", "", words, times=0)
    guns = {arc: cannon_facing(book, target, arc) if target.crewed else 0 for arc in _ARC_WORDS}
    parts: dict[str, Arc] = {"bow": "fore", "side": "port", "stern": "aft"}
    if guns["port"] != guns["starboard"]:
        parts = {"bow": "fore", "port": "port", "starboard": "starboard", "stern": "aft"}
    matters = len(set(guns.values())) > 1
    answers = tuple(
        Answer(
            part,
            f"On her {part}" if matters else "",
            {"grapeshot": guns[arc]},
            ("port", "starboard") if part == "side" else (arc,),
        )
        for part, arc in parts.items()
    )
    where = Question(PART, f"Where is {target.code} boarded?", answers, None if matters else "bow")
    name = procedures.boarding.name
    return Weapon("board", "Board", "board", name, words, questions=(where,), times=0, touches=True)
