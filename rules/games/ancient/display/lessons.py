"""The tips and explanations of the first-battle guide, for the ancient game."""

from collections.abc import Iterator
from typing import ClassVar

from rules.battle.display.lessons import Tip, Tutor, pairs, port_wing
from rules.games.ancient.book import Book
from rules.games.ancient.ship import AncientView, Galley, Sea
from rules.games.ancient.verbs import OPTIONAL_EXAMPLES


class AncientTutor(Tutor[Sea, Book]):
    scenario = "first-blood"
    reasons: ClassVar = {
        "ram": "A bow that strikes a side or stern squarely is a ram. One die sinks the target, "
        "stops her for a turn or does nothing, and a stopped ship is easier to sink.",
        "ram 4.4": "Bow to bow, both ships ram at a penalty. Work round to her side instead.",
        "swipe": "A bow that meets a side at a shallow angle runs along the oars. One swipe "
        "halves her speed, and a second stops her for good.",
        "bump": "Contact does no harm unless it is a bow, with a run behind it, at a good angle.",
        "shot": "Every ship shoots unasked at an enemy close by. That thins her deck for boarders.",
        "grapple": "Boarding starts with grapnels, which need a roll. Once they hold, neither "
        "ship can move.",
        "cut": "A ship that is outnumbered tries to cut the grapnels, unless told otherwise.",
        "melee": "Grappled crews fight twice a turn, and the larger kills faster.",
        "capture": "An empty deck falls to the ship that holds her, and scores double.",
        "lapse": "An order ends when it cannot be done. That ship needs a new one.",
    }

    def pressing(self) -> Iterator[Tip]:
        table = self.view.table
        for ship, enemy in pairs(table.in_play(), self.view.side):
            if holders := table.grappled_to(ship):
                yield self._grappled(ship, holders)
            elif not ship.immobile:
                yield from self._free(ship, enemy)

    def _grappled(self, ship: Galley, holders: list[Galley]) -> Tip:
        theirs = sum(each.crew for each in holders)
        count = f"{ship.code} is grappled, with {ship.crew} crew against {theirs}."
        if ship.crew < theirs:
            return Tip(f"{count} Get her out before her deck is cleared.", f"{ship.code} cut")
        return Tip(f"{count} Hold on and take a prize.", f"{ship.code} board {holders[0].code}")

    def _free(self, ship: Galley, enemy: Galley) -> Iterator[Tip]:
        table, code = self.view.table, ship.code
        for target in sorted(table.enemies(ship), key=ship.range_to):
            if target.immobile or table.grappled_to(target):
                text = f"{target.code} cannot move, so she cannot dodge a ram."
                yield Tip(text, f"{code} ram {target.code}")
        gap, speed = ship.range_to(enemy), ship.helm(self.view.book).ahead
        if gap <= speed and ship.crew > enemy.crew:
            text = f"{code} has {ship.crew} crew to {enemy.crew}, and a prize scores double."
            yield Tip(text, f"{code} board {enemy.code}")
        if gap < 1:
            text = f"{code} is too close to {enemy.code} for a ram to have its run. Make room."
            yield Tip(text, f"{code} back full")
        elif gap <= speed:
            text = f"{enemy.code} is within a move of {code}."
            yield Tip(f"{text} Her captain will aim for the side.", f"{code} ram {enemy.code}")
            yield Tip(f"{text} Broken oars make an easy target.", f"{code} swipe {enemy.code}")

    def course(self) -> Iterator[Tip]:
        for ship, _ in pairs(self.view.table.in_play(), self.view.side):
            yield self.general_order()
            yield Tip(
                "Enemy captains allow for the moves that they would make in your place. Plot "
                "one of your own to out-guess them: a small veer is free.",
                f"{port_wing(self.view.table.in_play(ship.side)).code} port 30, ahead full",
            )
            yield Tip(
                "A standing order settles a choice ahead of time, and lasts until you change it.",
                f"{ship.code} always grapple",
            )


def optional_examples(view: AncientView) -> list[tuple[str, str]]:
    """Sample orders for the optional rules that this battle uses."""
    played = view.table.options.model_dump()
    played["artillery"] = any(ship.engine for ship in view.table.in_play())
    return [example for rule, example in OPTIONAL_EXAMPLES.items() if played[rule]]
