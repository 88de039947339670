"""Read a line's ships, and the places and speeds that are told by them: "3 north of B2"."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from rules.orders.errors import Ambiguous
from rules.orders.plain.phrases.descriptions import EXTREMES
from rules.orders.plain.phrases.parties import Parties
from rules.orders.plain.phrases.pieces import ATTACKS, END, Piece, Run, out_of_place
from rules.orders.plain.verbs import RETIRING
from rules.sea.geometry import Pose

_STAYING = ("sta", "sti", "keep")
_FRIENDLY = (
    "hold",
    "line",
    "column",
    "follow",
    "abreast / follow",
    "lash",
    "tow",
    "transfer",
    "rescue",
)
_OF_ELSE = re.compile(r"\s+of\b(?!\s+the\s+(?:map|table|board|sea))", re.IGNORECASE)
_JOINING = re.compile(r"^(?:closes? up|takes? (?:station|up))|back|level")
_QUARTERS = ("north", "east", "south", "west")
_THEIR_END = re.compile(r"(?:their|his|enemy|enemy.s|round the) $", re.IGNORECASE)
_ROUNDING = re.compile(r"round (?:the |his |their )?(?:enemy.?s? )?(?:flank|end)$", re.IGNORECASE)
_THROUGH = re.compile("thr|break|cut|pierce", re.IGNORECASE)
_HIS = re.compile(r"out of (?:his|her|its) (?:broadside|arc)", re.IGNORECASE)
# In the game's unit: how far inside the table a corner is taken to be.
_MARGIN = 2
# In her own lengths: how far "north of" a ship is, if that is not said.
_BERTH = 2


class Places(Parties):
    def grouped(self, pieces: Sequence[Piece]) -> Iterator[Piece]:
        run, before = Run(pieces), END
        # The words that have been taken for a ship of ours.
        friends = set[str]()
        while run.peek() is not END:
            start = run.at
            # After these, a ship is something's object, and stands alone.
            aimed = before.kind in ("act", "to", "at", "from", "part", "if", "test")
            aimed |= before.kind == "number" and _is_ranged(pieces[:start])
            aimed |= before.text.casefold() == "ignore" and run.peek().text.endswith("s")
            aimed |= before.kind == "go" and before.text.casefold().endswith(" to")
            # But not in "archers on A1, A2 and A3 shoot", or in "from A1 to A4".
            aboard = start == 2 and (pieces[0].value, before.text.casefold()) == ("fire", "on")
            aboard |= start == 1 and before.value == "fire"
            aimed &= not (
                aboard and run.peek().kind == "ship" and self.names.means_friend(run.peek().value)
            )
            # "Lash A1, A2 and A3 together".
            aimed &= not (start == 1 and before.value == "lash" and run.peek(1).kind == "comma")
            # "Ram B3, then the flagship".
            lists = any(each.value in ATTACKS for each in pieces[:start]) and (
                run.peek(1).kind in ("end", "stop")
            )
            aimed |= before.kind == "then" and lists
            aimed &= start > 1 or before.kind != "from"
            # "Keep the smallest out of range".
            aimed &= not (start == 1 and before.value == "keep" and run.peek().kind == "pick")
            # In "line astern behind the biggest", she is one of our own.
            aimed &= not (run.peek().kind == "pick" and _is_forming(pieces[:start]))
            piece = self._between(run) or self._flank(run) or self._place(run) or self._pace(run)
            piece = piece or self._nearest_friend(run)
            piece = piece or self._party(run, aimed) or run.take()
            nears = before.kind == "if" and run.peek().text.startswith(("come", "get", "close"))
            if piece.value == "either" and (nears or _HIS.search(self.line, piece.end)):
                # "If the cog comes within 4", and "behind the greatship, out of his broadsides".
                theirs = tuple(code for code in piece.ships if not self.names.is_friend(code))
                piece = replace(piece, value="", ships=theirs) if theirs else piece
            peaceful = not any(each.kind in ("act", "battery", "turn") for each in pieces)
            peaceful |= before.kind == "at" and pieces[start - 2].text.casefold().startswith("come")
            peaceful |= any(each.text.casefold() == "support" for each in pieces[run.at :][:2])
            peaceful |= any(each.value == "fought" for each in pieces[run.at :])
            peaceful |= piece.text.casefold() in friends
            if piece.value == "either" and (peaceful or _is_friendly(pieces[:start])):
                # "Form line on the flagship".
                ours = tuple(filter(self.names.is_friend, piece.ships))
                piece = replace(piece, kind="ours", value="", ships=ours) if ours else piece
                friends.add(piece.text.casefold())
            if piece.kind == "ours" and run.skip("hindmost"):
                piece = replace(piece, kind="aside", value="last")
            if piece.kind in ("ours", "theirs") and pieces[run.at - 1].kind != "ship":
                piece = self._named_too(run, piece)
            before = replace(piece, start=pieces[start].start, text=run.since(start))
            if piece.kind != "filler":
                yield before

    def _between(self, run: Run) -> Piece | None:
        """The point halfway between two ships, or the one beyond it if she is to go through."""
        start, codes = run.at, list[str]()
        for link in ("between", "and"):
            party = self._one(run, aimed=False) if run.take().kind == link else None
            if not party or len(party.ships) != 1 or party.ships[0] not in self.sight.ships:
                run.at = start
                return None
            codes += party.ships
        one, other = (self.sight.ships[code] for code in codes)
        (x1, y1, _), (x2, y2, _) = one.pose, other.pose
        gap = Pose((x1 + x2) / 2, (y1 + y2) / 2, self.sight.home + 180)
        if _THROUGH.match(run.pieces[start].text) and not any(map(self.names.is_friend, codes)):
            gap = gap.ahead(_BERTH * one.hull.length)
        return Piece("point", 0, "", numbers=self._inside(gap.point))

    def _inside(self, point: Sequence[float]) -> tuple[float, ...]:
        spans = zip(point, self.sight.size, strict=True)
        return tuple(round(min(max(each, _MARGIN), span - _MARGIN), 1) for each, span in spans)

    def _flank(self, run: Run) -> Piece | None:
        """The point that is just beyond an end of the enemy's line: "their northern flank"."""
        way = run.peek()
        told = way.kind == "compass" and way.value in ("0", "90", "180", "270")
        end, after = run.peek(told), run.peek(told + 1)
        theirs = run.peek(3).kind in ("her", "ship", "enemy") and not self._friend(run.peek(3))
        if told and theirs and (end.kind, after.value) == ("and", "stern"):
            # "Swing north and get behind them".
            return self._beyond(int(run.take().value))
        rounds = _ROUNDING.search(self.line[: end.end]) and after.kind != "ship"
        named = told and _THEIR_END.search(self.line[: way.start])
        ours = [c for p in run.pieces[: run.at] if (c := self._friend(p)) in self.sight.ships]
        if end.text.casefold() not in ("flank", "end") or not (named or rounds):
            return None
        if not (told or ours):
            raise Ambiguous("Say which flank, as in “round their northern flank”.")
        run.at += told + 1 + (after.text.casefold() == "line" or after.kind == "enemy")
        if told:
            return self._beyond(int(way.value))
        ends = (self._beyond(round(self.sight.home + turn) % 360) for turn in (90, 270))
        here = self.sight.ships[ours[-1]].pose.point
        return min(ends, key=lambda each: math.dist(each.numbers, here))

    def _beyond(self, heading: int) -> Piece:
        outward = EXTREMES[f"{_QUARTERS[heading // 90]}most"]
        code = max(self._fitting({}, False), key=lambda each: outward(self.sight.ships[each]))
        last = self.sight.ships[code]
        place = Pose(*last.pose.point, heading).ahead(_BERTH * last.hull.length).point
        return Piece("point", 0, "", numbers=self._inside(place), ships=(code,))

    def _pace(self, run: Run) -> Piece | None:
        """As in "no faster than A5", and "the same way as A5"."""
        if run.peek().kind not in ("pacing", "aligning"):
            return None
        word, ship = run.take(), self._one(run, aimed=False)
        if ship and word.kind == "pacing" and run.peek(-1).kind == "class":
            # Ships of one class have one speed.
            ship = replace(ship, ships=ship.ships[:1])
        if not ship or len(ship.ships) != 1 or ship.ships[0] not in self.sight.ships:
            raise out_of_place(word)
        if word.kind == "aligning":
            heading = self.sight.ships[ship.ships[0]].pose.heading
            return replace(word, kind="compass", value=str(heading))
        if ship.kind != "ours":
            raise out_of_place(word)
        return replace(word, kind="pace", value="like", ships=ship.ships)

    def _place(self, run: Run) -> Piece | None:
        """A part of the table, or a point that lies some way from a ship: "3 north of B2"."""
        if run.peek().kind == "place":
            if _OF_ELSE.match(self.line, run.peek().end):
                # "The middle of their line".
                raise out_of_place(run.peek())
            shares = map(float, run.take().value.split(","))
            spans = zip(shares, self.sight.size, strict=True)
            point = tuple(_MARGIN + share * (span - 2 * _MARGIN) for share, span in spans)
            return Piece("point", 0, "", numbers=point)
        far = run.peek().kind == "number"
        way, ship = run.peek(far), run.peek(far + 1)
        if way.value in ("bow", "stern") and far and any(p.value == "line" for p in run.pieces):
            return self._off_end(run)
        if (way.kind, ship.kind) != ("compass", "ship"):
            return None
        code = self.names.pick(ship.value, friend=False)
        if self.line[way.end : ship.start].strip() != "of" or code not in self.sight.ships:
            return None
        amount, scale = (run.peek().numbers[0], run.peek().scale) if far else (_BERTH, "length")
        run.at += far + 2
        pose = Pose(*self.sight.ships[code].pose.point, self.sight.heading(way.value))
        east, north = pose.ahead(self.sight.distance(code, amount, scale)).point
        return Piece("point", 0, "", numbers=(round(east, 1), round(north, 1)))

    def _off_end(self, run: Run) -> Piece:
        """Where a line is to form, "4 inches ahead of the flag"."""
        amount, end, ship = run.take(), run.take(), self._one(run, aimed=False)
        if not ship or len(ship.ships) != 1 or ship.ships[0] not in self.sight.ships:
            raise out_of_place(end)
        seen = self.sight.ships[ship.ships[0]]
        far = self.sight.distance(ship.ships[0], amount.numbers[0], amount.scale) + seen.hull.length
        point = seen.pose.ahead(far if end.value == "bow" else -far).point
        return Piece("point", 0, "", numbers=tuple(round(each, 1) for each in point))


def _is_ranged(before: Sequence[Piece]) -> bool:
    """Whether a ship comes after "within 4 of"."""
    return [piece.kind for piece in before[-2:]] == ["test", "number"]


def _is_forming(before: Sequence[Piece]) -> bool:
    verbs = [piece.value for piece in before if piece.kind == "act"]
    return verbs[-1:] in (["line"], ["column"])


def _is_friendly(before: Sequence[Piece]) -> bool:
    """Whether "the flagship" is our own, by the last verb before her."""
    clause = list(takewhile(lambda piece: piece.kind not in ("stop", "and"), reversed(before)))
    verb = next((piece for piece in clause if piece.kind in ("act", "go", "test")), END)
    words = verb.text.casefold()
    if verb.value == "beyond" or words == "at least":
        return False
    if verb.kind == "test" and not words.startswith(("grapple", "board")):
        # "Stay within 3 of", and "if B1 comes within 3 of".
        earlier = clause[clause.index(verb) + 1 :][:1] or [END]
        return earlier[0].kind in ("ship", "enemy", "any", "noun", "class", "flagship") or earlier[
            0
        ].text.casefold().startswith(_STAYING)
    if verb.value in ("hold", "keep") and before[-1].kind == "from" and before[-1].text != "off":
        # "Stay 6 away from the cog".
        return False
    joins = bool(_JOINING.search(words))
    # "Behind the flagship" is by our own, unless she is to be attacked.
    peaceful = verb.kind != "act" or verb.value in RETIRING
    joins |= peaceful and bool(before) and before[-1].kind == "part"
    joins |= words.startswith(("rally", "regroup", "gather"))
    joins |= verb.value == "withdraw" and before[-1].kind in ("at", "to")
    joins |= any(each.value == "back" for each in before[-2:-1])
    joins |= verb is END and any(piece.kind == "always" for piece in clause)
    # "Keep the flagship going east".
    joins |= words == "keep" and len(before) == 1
    return joins or verb.kind == "test" or verb.value in _FRIENDLY
