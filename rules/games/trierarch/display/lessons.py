"""What the first-battle guide teaches of Trierarch."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from rules.battle.display.lessons import Tip, Tutor, pairs
from rules.battle.touch.draft_editor import spanned
from rules.games.trierarch.book import RAMMERS, Book
from rules.games.trierarch.captains.attacks import Attack
from rules.games.trierarch.play.command import price
from rules.games.trierarch.play.groups import Group, codes, groups_among
from rules.games.trierarch.play.manoeuvre import Manoeuvre
from rules.games.trierarch.ship import Sea, Unit
from rules.words import counted


class TrierarchTutor(Tutor[Sea, Book]):
    scenario = "chios"
    reasons: ClassVar = {
        "combat": "Each side adds its factors to a die. The lower total is beaten, and the types "
        "say whether it recoils or is destroyed. Rammers are deadly as they strike, and fragile.",
        "combat 7.3": "A total of half the winner's or less is destroyed, whatever its type. "
        "Overlaps and flank attacks make that likelier.",
        "combat 7.4": "Equal totals settle nothing. The two fight again in the next bound.",
        "combat 7.5": "A beaten unit held in flank or rear cannot recoil, and is destroyed.",
        "combat 7.6": "A beaten unit with no room to recoil is destroyed. Keep its rear clear.",
        "recoil": "A beaten unit falls back by its own depth. With no room to, it is destroyed.",
        "pursuit": "Rammers that destroy an enemy must chase on, often into trouble.",
        "run-on": "Whatever moved forward keeps going at full speed, for no PIP, until you spend "
        "one to steer or stop it. If it meets an enemy, it wheels to contact and fights.",
        "face": "With nobody on its front, a unit swings round to meet you. Pin it first.",
        "lapse": "A unit that the enemy reaches first loses its order.",
    }

    def pressing(self) -> Iterator[Tip]:
        table, types = self.view.table, self.view.book.types
        for unit, enemy in pairs(table.in_play(), self.view.side):
            code, speed = unit.code, types[unit.kind].speed
            if opponent := table.opponent(unit):
                weaker = types[unit.kind].factor < types[opponent.kind].factor - 1
                if weaker and self._affords([unit], astern=True):
                    text = f"{code} is outmatched by {opponent.code}. Breaking off costs more PIPs."
                    yield Tip(text, f"{code} back full")
                text = "Units in contact fight unasked. You choose which goes first, for no PIP."
                yield Tip(text, f"{code} fight first")
            elif unit.range_to(enemy) <= speed and self._is_worth_striking(unit, enemy):
                text = f"{enemy.code} is within a move of {code}. The preview gives the odds."
                # A unit that goes in alone is overlapped, so its line goes with it.
                line = next((g for g in self._groups() if code in codes(g)), [unit])
                who = code if table.opponent(enemy) or not self._affords(line) else _named(line)
                if table.opponent(enemy):
                    text = f"{enemy.code} is pinned. Held in flank too, any defeat destroys it."
                elif unit.kind == RAMMERS:
                    text = f"Rammers are at their best as they strike, and {code} is near enough."
                yield Tip(text, f"{who} attack {enemy.code}")

    def course(self) -> Iterator[Tip]:
        table, side = self.view.table, self.view.side or ""
        pips = counted(table.pips.get(side, 0), "PIP")
        groups = sorted(filter(self._affords, self._groups()), key=len, reverse=True)
        still = [group for group in groups if not group[0].way]
        for group in still:
            yield Tip(
                f"You have {pips}. One moves a whole group of touching units, which then runs on "
                "for nothing, so get your groups under way early.",
                f"{_named(group)} ahead full",
            )
        for group in groups:
            if (enemy := self._nearest(group)) and self._is_a_match(group, enemy):
                yield Tip(
                    f"You have {pips}. Told to attack, a group steers for its target and lines up "
                    "on it. Orders are paid for in the order that you give them.",
                    f"{_named(group)} attack {enemy.code}",
                )
        for group in reversed(groups):
            if group[0].way and self._is_out_of_action(group):
                yield Tip(
                    "Stopping costs a PIP too. Use one to keep a group from running on alone.",
                    f"{_named(group)} hold",
                )

    def with_the_rest(self, order: str, rest: Sequence[str]) -> str:
        """The tip's order is paid for first, and the captains share out what is left."""
        return f"{order}; {spanned(rest)} attack nearest"

    def _groups(self) -> list[Group]:
        return groups_among(self.view.table, self.view.table.in_play(self.view.side))

    def _affords(self, group: Group, astern: bool = False) -> bool:
        table = self.view.table
        needed = price(table, self.view.book, group, astern=astern)
        return sum(needed.values()) <= table.pips.get(self.view.side or "", 0)

    def _is_a_match(self, group: Group, enemy: Unit) -> bool:
        types = self.view.book.types
        return max(types[unit.kind].factor for unit in group) >= types[enemy.kind].factor

    def _is_worth_striking(self, unit: Unit, enemy: Unit) -> bool:
        table = self.view.table
        if not (
            self._affords([unit]) and (table.opponent(enemy) or self._is_a_match([unit], enemy))
        ):
            return False
        return Attack(Manoeuvre(table, self.view.book, [unit]), enemy).strike() is not None

    def _is_out_of_action(self, group: Group) -> bool:
        """Stopped within the enemy's reach, it would be struck lying still."""
        table, types = self.view.table, self.view.book.types
        near = (u.is_within(e, 2 * types[e.kind].speed) for u in group for e in table.enemies(u))
        return not any(near)

    def _nearest(self, group: Group) -> Unit | None:
        return min(self.view.table.enemies(group[0]), key=group[0].range_to, default=None)


def _named(group: Group) -> str:
    return spanned(codes(group))
