"""Find the ships that a description fits: "the triremes", "their flagship", "the damaged one"."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.orders.errors import Ambiguous, Illegal
from rules.orders.names import Names
from rules.orders.plain.phrases.pieces import Piece
from rules.orders.plain.sight import Seen, Sight
from rules.words import listed

_OWNERS = ("my", "our", "his", "their")
HOSTILE = ("enemy", "nearest", "any")
# Keys of words.toml: each ship finds her own target by these.
HER_OWN = ("opposite", "touching", "fought", "shared", "neighbour", "joint")
EXTREMES: dict[str, Callable[[Seen], float]] = {
    "damaged": lambda seen: seen.damaged,
    "undermanned": lambda seen: -seen.crew,
    "biggest": lambda seen: seen.hull.length * seen.hull.beam,
    "smallest": lambda seen: -seen.hull.length * seen.hull.beam,
    "northmost": lambda seen: seen.pose.point[1],
    "southmost": lambda seen: -seen.pose.point[1],
    "eastmost": lambda seen: seen.pose.point[0],
    "westmost": lambda seen: -seen.pose.point[0],
}


@dataclass(frozen=True)
class Descriptions:
    names: Names
    sight: Sight
    line: str
    # Whether a ship of ours has oars.
    rows: Callable[[str], bool]

    def _owner(self, piece: Piece) -> str:
        """The word before it, or its own first if that says whose."""
        before, own = self.line[: piece.start].split()[-1:], piece.text.split()[:1]
        word = "".join(own if "".join(own).casefold() in _OWNERS else before).casefold()
        return "their" if word in ("his", "there") else word

    def _picked(self, words: dict[str, Piece], aimed: bool, whole: Piece) -> Piece:
        how = words["pick"].value
        if how == "outermost":
            how = words["pick"].text.casefold().removesuffix("ern") + "most"
        # "The two northernmost".
        count = int(sum(words["number"].numbers)) if "number" in words else 0
        if how in HER_OWN:
            return replace(whole, kind="theirs", value=how)
        if how not in EXTREMES:
            raise Ambiguous(f"{whole.quoted} can be judged in several ways. Name her by her code.")
        owner = self._owner(whole)
        friend = owner in ("my", "our") or not (aimed or owner == "their" or "enemy" in words)
        ranks = {c: EXTREMES[how](self.sight.ships[c]) for c in self._fitting(words, friend)}
        if how == "damaged" and not any(ranks.values()):
            raise Illegal(f"No {'ship of yours' if friend else 'enemy'} is damaged.")
        ships = tuple(code for code in ranks if ranks[code] == max(ranks.values()))
        ships = tuple(sorted(sorted(ranks, key=ranks.__getitem__)[-count:])) if count else ships
        several = (
            friend and (count or whole.text.casefold().endswith("s")) and len(ships) < len(ranks)
        )
        if ships[1:] and not friend and how == "undermanned":
            return replace(whole, kind="theirs", value="nearest", ships=ships)
        if len(ships) != 1 and not several:
            choices = listed(ships[:8], "or") if ships else "no ship"
            raise Ambiguous(f"{whole.quoted} may be {choices}. Use a code.")
        return replace(whole, kind="ours" if friend else "theirs", value="", ships=ships)

    def _abreast(self) -> list[str]:
        """Our ships from left to right, as they are seen from our own edge."""
        way = math.radians(self.sight.home - 90)
        across = {
            code: seen.pose.point[0] * math.sin(way) + seen.pose.point[1] * math.cos(way)
            for code, seen in self.sight.ships.items()
            if self.names.is_friend(code)
        }
        return sorted(across, key=across.__getitem__)

    def _described(self, words: dict[str, Piece], aimed: bool, whole: Piece) -> Piece:
        galleys = words.keys() <= {"noun", "all"} and whole.text.casefold().endswith("galleys")
        if galleys and not aimed and not all(map(self.rows, self.names.mine)):
            rowed = self._rowed(True)
            named = [c for c in rowed.ships if self.sight.ships[c].kind.endswith("galley")]
            return replace(rowed, ships=tuple(named or rowed.ships))
        if whole.text.casefold() == "them all" and not aimed and self._owner(whole) != "of":
            return replace(whole, kind="ours", value="all", ships=tuple(self.names.mine))
        if words.keys() == {"noun"}:
            return replace(whole, kind="filler")
        if "pick" in words:
            return self._picked(words, aimed, whole)
        owner = self._owner(whole)
        hostile = owner == "their" or not words.keys().isdisjoint(HOSTILE)
        if "flagship" in words or "class" in words:
            if hostile or (aimed and owner not in ("my", "our")):
                return self._theirs_of_a_kind(words, whole, hostile)
            return self._ours_of_a_kind(words, whole)
        if hostile:
            if "rest" in words or ("all" in words and owner not in ("from", "of")):
                raise Ambiguous("A ship has one target at a time. Name one, or say “the nearest”.")
            how = "any" if "any" in words and "nearest" not in words else "nearest"
            return replace(whole, kind="theirs", value=how)
        if "rest" in words:
            return replace(whole, kind="rest", value="some", ships=tuple(self.names.mine))
        if "all" in words or len(self.names.mine) == 2:
            return replace(whole, kind="ours", value="all", ships=tuple(self.names.mine))
        return whole

    def _rowed(self, oared: bool) -> Piece:
        ships = tuple(code for code in self.names.mine if self.rows(code) == oared)
        return Piece("ours", 0, "", "some", ships=ships)

    def _theirs_of_a_kind(self, words: dict[str, Piece], whole: Piece, hostile: bool) -> Piece:
        """Only the verb can tell whose is meant by "the flagship"."""
        ships = self._fitting(words, False) + (() if hostile else self._fitting(words, True))
        if not ships:
            raise Illegal(f"No ship here is {whole.quoted}. Name her by her code.")
        # Of "the enemy triremes", each ship takes her nearest.
        several = hostile and whole.text.casefold().endswith("s")
        value = "nearest" if "nearest" in words or several else "" if hostile else "either"
        return replace(whole, kind="theirs", value=value, ships=ships)

    def _ours_of_a_kind(self, words: dict[str, Piece], whole: Piece) -> Piece:
        if not (ships := self._fitting(words, True)):
            raise Illegal(f"No ship of yours is {whole.quoted}. Name her by her code.")
        plural = whole.text.casefold().endswith(("s", "men"))
        if ships[1:] and len(words) == 1 and not plural:
            raise Ambiguous(f"{whole.quoted} may be {listed(ships[:8], 'or')}. Use a code.")
        kind = "rest" if "rest" in words else "ours"
        return replace(whole, kind=kind, value="some" if ships[1:] else "", ships=ships)

    def _fitting(self, words: dict[str, Piece], friend: bool) -> tuple[str, ...]:
        return tuple(
            code
            for code, seen in self.sight.ships.items()
            if self.names.is_friend(code) == friend
            and (seen.flagship or "flagship" not in words)
            and ("class" not in words or seen.kind == words["class"].value)
        )
