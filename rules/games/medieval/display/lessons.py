"""The tips and explanations of the first-battle guide, for the medieval game."""

from collections.abc import Iterator
from typing import ClassVar

from rules.battle.display.lessons import Tip, Tutor, pairs, port_wing
from rules.games.medieval.book import Book
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import Sea


class MedievalTutor(Tutor[Sea, Book]):
    scenario = "svolder"
    # The other side starts lashed together, and waits to be attacked.
    side = "B"
    reasons: ClassVar = {
        "shot": "Bows shoot unasked. They hit more often from close by, or from a higher deck.",
        "melee": "Crews fight wherever hulls touch. Height and friends alongside protect a ship, "
        "and each extra attacker kills more.",
        "grapple": "Grapnels keep an enemy from leaving the fight. They need no roll if both "
        "ships want them.",
        "cut": "An outnumbered ship tries to cut the grapnels, unless told otherwise.",
        "share": "Ships lashed in a line pass crew to those that are fighting. Attack several at "
        "once, and there are fewer to spare.",
        "ram": "A long ship's bow damages the part that it strikes. A part with no points left "
        "sinks the ship.",
        "collision": "Ships that meet by accident both take damage, friends too. The preview "
        "warns of it.",
        "rocks": "A higher ship drops rocks on one that she touches. Keep low ships off her.",
        "slowed": "Each part of a ship that is half wrecked slows her.",
        "morale": "A ship at half crew tests her nerve whenever she loses more. If it fails, she "
        "yields when grappled and flees when not.",
        "capture": "A ship that yields or has no crew left is a prize, and scores double.",
        "admiral": "Every melee against a flagship puts her admiral at risk. Without him, his "
        "crews give up sooner.",
        "alongside": "Coming alongside on purpose harms neither hull.",
    }

    def general_order(self) -> Tip:
        table = self.view.table
        ours = table.in_play(self.view.side)
        if all(ship.oared for ship in ours) and any(map(table.lashed_to, table.enemies(ours[0]))):
            text = "A lashed line wins melees, but cannot dodge. Ram it, back off, and ram again."
            return Tip(text, "all ram nearest")
        return super().general_order()

    def pressing(self) -> Iterator[Tip]:
        table = self.view.table
        for ship in table.in_play(self.view.side):
            if ship.may_self_ignite:
                text = f"{ship.code}'s combustibles may set her own deck alight."
                yield Tip(text, f"{ship.code} dump")
            if ship.doomed and ship.crew:
                for friend in sorted(table.in_play(ship.side), key=ship.range_to):
                    text = f"{ship.code} {ship.unfit}, but a friend can save her crew."
                    yield Tip(text, f"{friend.code} rescue {ship.code}")
        for ship, enemy in pairs([s for s in table.in_play() if s.fighting], self.view.side):
            yield from self._in_reach(ship, enemy)

    def _in_reach(self, ship: Vessel, enemy: Vessel) -> Iterator[Tip]:
        table, code = self.view.table, ship.code
        count = f"{code} has {ship.crew} crew, and {enemy.code} has {enemy.crew}."
        if table.touches(ship, enemy):
            if ship.halved and ship.crew < enemy.crew:
                yield Tip(f"{count} If she loses heart while grappled, she yields.", f"{code} cut")
            else:
                text = f"{count} Grappled, an enemy that loses heart is your prize."
                yield Tip(text, f"{code} grapple {enemy.code}")
            return
        for target in sorted(table.enemies(ship), key=ship.range_to):
            if target.fighting and table.enemies_touching(target):
                text = f"{target.code} is fighting already, and a second attacker kills more."
                yield Tip(text, f"{code} board {target.code}")
        if ship.range_to(enemy) <= 2 * ship.hull.length:
            text = f"{count} A ram attacks her hull instead of her crew."
            yield Tip(text, f"{code} ram {enemy.code}")

    def course(self) -> Iterator[Tip]:
        table = self.view.table
        for ship, enemy in pairs([s for s in table.in_play() if s.fighting], self.view.side):
            foes = [each for each in table.enemies(ship) if each.fighting]
            end = min(foes, key=lambda foe: (len(table.lashed_to(foe)), ship.range_to(foe)))
            why = " The end of a lashed line has the least help." if table.lashed_to(end) else ""
            yield Tip(
                f"Name a target, and the captain steers for her, turn after turn.{why}",
                f"{ship.code} attack {end.code}",
            )
            yield self.general_order()
            if ship.range_to(enemy) <= self.view.book.bows.range:
                yield Tip(
                    "Ships shoot unasked, but one target for all the bows thins her crew sooner.",
                    f"all fire {enemy.code}",
                )
            yield Tip(
                "You can also steer by hand. A ship cannot pivot: she turns a little, and must "
                "then go ahead.",
                f"{port_wing(self.view.table.in_play(ship.side)).code} port 30, ahead full",
            )
            yield Tip(
                "Boarding takes longer than ramming, but a prize scores double.",
                f"{ship.code} board {enemy.code}",
            )
