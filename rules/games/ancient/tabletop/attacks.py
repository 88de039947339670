"""What a galley on a damage sheet can attack with, and what the table must tell."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from rules.games.ancient.book import Book
from rules.games.ancient.play import alongside, artillery, procedures
from rules.games.ancient.ship import Galley, Sea
from rules.sheets.attack_rules import (
    AttackRules,
    Blow,
    Question,
    Weapon,
    fewer,
    losing,
    ranges,
    spent,
    switch,
)
from rules.sheets.sheet_rules import Aim, Play
from rules.words import number

Marking = Play[Sea, Book]
# Beyond this many inches no die can hit.
_FURTHEST = 6
# Of melee in a turn (6.5).
_ROUNDS = 2
_HULL = {"sunk": "sinks her", "immobile": "stops her"}


class GalleyAttacks(AttackRules[Sea, Book, Galley]):
    def weapons(self, play: Marking, ship: Galley, target: Galley) -> Sequence[Weapon]:
        if target.fate:
            return []
        if not ship.crew:
            # Her rowers are not crew (1.3).
            return [e for e in _hull_to_hull(play, ship, target) if e.key in ("ram", "swipe")]
        found = [*_hull_to_hull(play, ship, target), *_missiles(play.book, ship)]
        return sorted(found, key=lambda each: each.key == "cut")

    def doubtful(self, play: Marking, ship: Galley, target: Galley) -> Sequence[Weapon]:
        """The grapnels may have been rolled for on the table."""
        if target.fate or not ship.crew or target in play.table.grappled_to(ship):
            return ()
        return [_melee(target, f"is not grappled to {target.code} on the sheet")]

    def engaged(self, play: Marking, ship: Galley) -> Sequence[Galley]:
        return play.table.grappled_to(ship)

    def caution(self, play: Marking, ship: Galley, weapon: Weapon) -> str:
        """A ship that was stopped in this very turn may have struck as she was struck."""
        if not ship.may_attack:
            return "is out of command, and does not attack this turn"
        if weapon.key in ("ram", "swipe") and ship.disabled == 1:
            return "is immobile this turn"
        return ""

    def blows(self, play: Marking, singly: list[Blow]) -> list[Blow]:
        """In a melee the defender strikes once, at the ship with the fewest crew (6.6)."""
        if singly[0].procedure != procedures.melee.name:
            return singly
        weakest, *others = sorted(singly, key=lambda blow: blow.ships[0].crew)
        return [weakest, *(each._replace(procedure=procedures.strike.name) for each in others)]

    def finish(self, play: Marking, blows: Sequence[Blow], target: Galley) -> None:
        if blows[0].procedure == procedures.melee.name:
            for ship in (each.ships[0] for each in blows):
                if ship.in_play and target.in_play:
                    play.table.grapple(ship, target)
            # It was the defender's round too.
            play.noted += [spent(target, f"melee {each.ships[0].code}") for each in blows]
        boarders = (e.ships[0] for e in blows if e.procedure == procedures.strike.name)
        if target.in_play and not target.crew and any(each.crew for each in boarders):
            play.table.lose(target, "taken")

    def effects(self, outcome: Any) -> Sequence[str]:
        hull = _HULL.get(getattr(outcome, "ship", ""), "")
        fire = "sets her alight" if getattr(outcome, "alight", False) else ""
        match outcome:
            case procedures.Swipe():
                return ["breaks her oars" if outcome.hit else ""]
            case procedures.Shot():
                return ["hits" if outcome.hit else "", hull, fire]
            case procedures.Grapple():
                return ["holds her" if outcome.grappled else ""]
            case procedures.Cut():
                return ["cuts free" if outcome.free else ""]
            case procedures.Round():
                lead = outcome.defender_lost - outcome.attacker_lost
                taken = {"defender": "takes her", "attacker": "is taken"}.get(outcome.taken, "")
                return ["kills more" if lead > 0 else "loses more" if lead else "", taken]
            case alongside.Infestation():
                stops = "stops her" if outcome.immobile else ""
                return ["kills crew" if outcome.casualties else "", stops, fire]
        return [hull]

    def harm(self, play: Marking, before: Galley, after: Galley) -> Sequence[str]:
        oars = ("", "half her oars", "the last of her oars")[min(2, after.swiped)]
        told = losing(
            fewer(before.crew, after.crew, "crew"), oars if after.swiped > before.swiped else ""
        )
        if after.disabled > before.disabled:
            told.append("is immobile next turn")
        if after.fire and not before.fire:
            told.append("catches fire")
        pests = after.vermin[len(before.vermin) :]
        return told + [f"has {each.weapon.replace('-', ' ')} aboard" for each in pests]

    def unharmed(self, play: Marking, aim: Aim[Galley], outcome: Any) -> str:
        target = f"{{{aim.target.code}}}"
        match outcome:
            case procedures.Grapple():
                grappled = aim.target in play.table.grappled_to(aim.actor or aim.target)
                return f"{target} is grappled." if grappled else f"The grapnels miss {target}."
            case procedures.Cut():
                return outcome.tell()
            case procedures.Swipe(hit=False):
                return f"{target} pulls in her oars in time."
            case procedures.Shot(hit=False):
                return f"A miss: {target} is unharmed."
        return f"{target} is hit, but no worse."


def _melee(target: Galley, doubt: str = "") -> Weapon:
    return Weapon(
        "melee",
        "Melee",
        "fight",
        procedures.melee.name,
        ("board", "fight"),
        spends=(f"melee {target.code}",),
        times=_ROUNDS,
        then="melee",
        touches=True,
        doubt=doubt,
    )


def _hull_to_hull(play: Marking, ship: Galley, target: Galley) -> Iterator[Weapon]:
    held = play.table.grappled_to(ship)
    if target in held:
        yield _melee(target)
        yield Weapon("cut", "Cut loose", "cut at the grapnels of", procedures.cut.name, times=0)
        return
    if not held and not ship.crippled:
        if play.book.classes[ship.kind].ram:
            asked = (switch("bow-to-bow", "Bow to bow"),)
            yield Weapon("ram", "Ram", "ram", procedures.ram.name, questions=asked)
        name, also = procedures.swipe.name, ("oars", "rake", "shear")
        yield Weapon("swipe", "Oar swipe", "swipe the oars of", name, also, times=0)
    label, words = "Corvus" if "corvus" in ship.fittings else "Grapple", ("board", "grapnels")
    name = procedures.grapple.name
    yield Weapon(
        "grapple", label, "grapple", name, (*words, label.lower()), then="melee", touches=True
    )


def _missiles(book: Book, ship: Galley) -> Iterator[Weapon]:
    asked = (_inches(book.missiles.range), switch("fire", "Fire arrows"))
    name, words = procedures.missiles.name, ("fire", "shoot", "arrows", "archers")
    yield Weapon("missiles", "Shoot", "shoot at", name, words, questions=asked)
    if engine := ship.engine:
        yield Weapon(
            "artillery",
            f"{engine.capitalize()} thrower",
            f"shoot a {engine} at",
            artillery.artillery.name,
            (
                "fire",
                "shoot",
                engine,
                f"{engine} thrower",
                "ballista" if engine == "bolt" else "catapult",
            ),
            {"weapon": engine},
            (_inches(book.artillery[engine].range), switch("fire", "Fire shot")),
        )
    if "dolphin" in ship.fittings:
        yield Weapon("dolphin", "Dolphin", "drop a dolphin on", alongside.dolphin.name, ("drop",))
    if ship.weapon:
        # It is thrown instead of her deck missiles (13.2).
        pest, name = ship.weapon.replace("-", " "), alongside.infestation.name
        yield Weapon(
            ship.weapon,
            pest.capitalize(),
            f"throw {pest} at",
            name,
            ("throw", "weapon"),
            spends=("missiles",),
        )


def _inches(reach: float) -> Question:
    """Hitting changes with each inch or part of one (11.2)."""
    steps = [*range(1, min(math.ceil(reach), _FURTHEST)), reach]
    bands = [(number(each, 2), f"Within {number(each, 2)}″", each) for each in steps]
    return ranges([("touching", "Touching", 0), *bands])
