"""What the first-battle guide teaches of Man O' War."""

from collections.abc import Iterator
from typing import ClassVar

from rules.battle.display.lessons import Tip, Tutor, pairs, port_wing
from rules.games.manowar.book import Book
from rules.games.manowar.play.batteries import batteries
from rules.games.manowar.play.line_of_fire import Sights
from rules.games.manowar.play.weapons import gun_reach
from rules.games.manowar.ship import Sea, Warship
from rules.sea.geometry import within


class WarTutor(Tutor[Sea, Book]):
    scenario = "toll-of-the-narrows"
    reasons: ClassVar = {
        "volley": "Each gun's die names the location that it hits, and the target then rolls to "
        "save it. Saves are harder at close range.",
        "stone": "A catapult's stone falls from deck to deck until a save stops it. Catapults "
        "cannot fire at close range, so get in close.",
        "critical": "A hit on a location that is wrecked already is a critical hit.",
        "blaze": "Every fire rolls in the end phase, and may spread or go out.",
        "ram": "A ram needs a long straight run, and not under sail. It holes the target below "
        "the waterline unless she saves.",
        "board": "Each side adds its crew to a die, and the defender adds the cannon that face "
        "the attack. The loser loses a crew.",
        "empty": "A ship with no crew does nothing until a friend recrews her.",
        "capture": "One crew can hold an empty ship, which gives her honours to the captor.",
        "sink": "A ship sinks when her waterline boxes are gone. Her honours go to the enemy.",
        "sink 6.5": "The worst critical hit reaches the magazine.",
        "sink 9.6": "A scuttled prize cannot be retaken.",
        "aback": "A ship that sails into the wind stops, and can only turn in her next move.",
        "masked": "Cannon hit the first thing in line, so captains hold fire past a friend.",
        "bump": "A ship stops against another, unharmed. Ships that touch can board.",
        "flag": "A squadron that loses its flagship follows the next ship.",
    }

    def pressing(self) -> Iterator[Tip]:
        table, book, side = self.view.table, self.view.book, self.view.side or ""
        crewed = [ship for ship in table.in_play() if ship.crew]
        for ship, enemy in pairs(crewed, side):
            if table.adrift(side):
                text = "Your admiral clings to wreckage, and is lost if it goes down."
                yield Tip(text, f"{ship.code} rescue")
            for friend in table.in_play(side):
                if not friend.crew:
                    text = f"{friend.code} has no crew, and the enemy could take her."
                    yield Tip(text, f"{ship.code} recrew {friend.code}")
            if not table.in_formation(ship, book):
                text = f"{ship.code} is too far from her squadron's flagship to fight."
                x, y = table.flagship(ship).pose.point
                yield Tip(text, f"{ship.code} to {x:.0f},{y:.0f}")
            else:
                yield from self._in_reach(ship, enemy)
        if table.sequence[0] != side:
            text = "The enemy acts first, so the preview gives only chances. Your captains adapt "
            yield Tip(text + "to wherever he goes, and a plotted move would not.", "all attack")

    def _in_reach(self, ship: Warship, enemy: Warship) -> Iterator[Tip]:
        book, code, gap = self.view.book, ship.code, ship.range_to(enemy)
        if not within(gap, gun_reach(book, ship.kind)):
            return
        if ship.crew > enemy.crew:
            count = f"{code} has {ship.crew} crew to {enemy.crew}."
            text = f"{count} Her captain picks the side with the fewest guns."
            yield Tip(text, f"{code} board {enemy.code}")
        if ship.has_ram(book):
            text = f"{code} has a ram. If she is too close for a run, her captain draws off first."
            yield Tip(text, f"{code} ram {enemy.code}")
        lines = (Sights(self.view, ship).line(each, enemy) for each in batteries(ship, book))
        if enemy.template(book).aims and any(line and line.clear for line in lines):
            text = f"{code}'s guns bear on {enemy.code}. Aim low for a hull, and high for masts."
            yield Tip(text, f"{code} attack {enemy.code}, fire low {enemy.code}")

    def course(self) -> Iterator[Tip]:
        table = self.view.table
        crewed = [ship for ship in table.in_play() if ship.crew]
        first = "You act" if table.sequence[0] == self.view.side else "The enemy acts"
        for ship, enemy in pairs(crewed, self.view.side):
            yield Tip(
                "Name a target, and your captains bring their guns to bear, turn after turn.",
                f"all attack {enemy.code}",
            )
            yield Tip(
                "A prize left afloat can be retaken, gets in the way, and keeps a hand from the "
                "fight. A standing order lasts until you change it.",
                "all always scuttle",
            )
            if squadron := table.unit(ship)[1:] and table.unit(ship):
                yield Tip(
                    "A squadron fights only while it keeps near its flagship, so order it as one.",
                    f"{', '.join(each.code for each in squadron)} attack {enemy.code}",
                )
            yield Tip(
                f"{first} first this turn. A plotted move is made exactly as written, while a "
                "captain adapts to whatever has moved. Turning uses up some of the move.",
                f"{port_wing(self.view.table.in_play(ship.side)).code} port 45, ahead full",
            )
