"""Read which ships are meant: "A1 to A3", "everyone but the flagship", "the nearest enemy"."""

import math
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from rules.orders.errors import Ambiguous, Illegal, Malformed
from rules.orders.names import Names
from rules.orders.plain.phrases.pieces import END, Piece, Run, out_of_place
from rules.orders.plain.sight import Seen, Sight
from rules.orders.plain.verbs import RETIRING
from rules.sea.geometry import Pose
from rules.words import listed, number

_PLACING = ("behind", "astern of", "in front", "beside", "next to", "alongside", "abeam")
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
_OWNERS = ("my", "our", "his", "their")
_QUARTERS = ("north", "east", "south", "west")
_THEIR_END = re.compile(r"(?:their|his|enemy|enemy.s|round the) $", re.IGNORECASE)
_ROUNDING = re.compile(r"round (?:the |his |their )?(?:enemy.?s? )?(?:flank|end)$", re.IGNORECASE)
_HIS = re.compile(r"out of (?:his|her|its) (?:broadside|arc)", re.IGNORECASE)
_COUNTS = ("two", "three", "four", "five", "six")
_ENDS = ("first", "last", "left", "right")
_HOSTILE = ("enemy", "nearest", "any")
_WHOEVER = ("whoever", "whatever", "whichever", "anyone", "anything")
_DESCRIBING = ("all", "rest", "both", "noun", "class", "flagship", "pick", *_HOSTILE)
# Keys of words.toml: each ship finds her own target by these.
HER_OWN = ("opposite", "touching", "fought")
_EXTREMES: dict[str, Callable[[Seen], float]] = {
    "damaged": lambda seen: seen.damaged,
    "undermanned": lambda seen: -seen.crew,
    "biggest": lambda seen: seen.hull.length * seen.hull.beam,
    "smallest": lambda seen: -seen.hull.length * seen.hull.beam,
    "northmost": lambda seen: seen.pose.point[1],
    "southmost": lambda seen: -seen.pose.point[1],
    "eastmost": lambda seen: seen.pose.point[0],
    "westmost": lambda seen: -seen.pose.point[0],
}
# In the game's unit: how far inside the table a corner is taken to be.
_MARGIN = 2
# In her own lengths: how far "north of" a ship is, if that is not said.
_BERTH = 2


@dataclass(frozen=True)
class Parties:
    """Turns the words for ships into pieces of the kinds `ours`, `rest` and `theirs`."""

    names: Names
    sight: Sight
    line: str
    # Whether a ship of ours has oars.
    rows: Callable[[str], bool]

    def grouped(self, pieces: Sequence[Piece]) -> Iterator[Piece]:
        run, before = Run(pieces), END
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
            aimed &= start > 1 or before.kind != "from"
            # In "line astern behind the biggest", she is one of our own.
            aimed &= not (run.peek().kind == "pick" and _is_forming(pieces[:start]))
            piece = self._between(run) or self._flank(run) or self._place(run) or self._pace(run)
            piece = piece or self._nearest_friend(run)
            piece = piece or self._party(run, aimed) or run.take()
            if piece.value == "either" and _HIS.search(self.line, piece.end):
                # "Behind the greatship, out of his broadsides".
                theirs = tuple(code for code in piece.ships if not self.names.is_friend(code))
                piece = replace(piece, value="", ships=theirs) if theirs else piece
            peaceful = not any(each.kind in ("act", "battery", "turn") for each in pieces)
            peaceful |= before.kind == "at" and pieces[start - 2].text.casefold().startswith("come")
            peaceful |= any(each.text.casefold() == "support" for each in pieces[run.at :][:2])
            if piece.value == "either" and (peaceful or _is_friendly(pieces[:start])):
                # "Form line on the flagship".
                ours = tuple(filter(self.names.is_friend, piece.ships))
                piece = replace(piece, kind="ours", value="", ships=ours) if ours else piece
            if piece.kind in ("ours", "theirs") and pieces[run.at - 1].kind != "ship":
                piece = self._named_too(run, piece)
            before = replace(piece, start=pieces[start].start, text=run.since(start))
            if piece.kind != "filler":
                yield before

    def _owner(self, piece: Piece) -> str:
        """The word before it, or its own first if that says whose."""
        before, own = self.line[: piece.start].split()[-1:], piece.text.split()[:1]
        word = "".join(own if "".join(own).casefold() in _OWNERS else before).casefold()
        return "their" if word == "his" else word

    def _named_too(self, run: Run, party: Piece) -> Piece:
        """As in "their flagship, B1"."""
        coded = (run.peek().kind, run.peek(1).kind) == ("comma", "ship") and not party.value
        if coded and party.ships == (self.names.pick(run.peek(1).value, friend=False),):
            run.at += 2
        return party

    def _between(self, run: Run) -> Piece | None:
        """The point halfway between two ships."""
        start, codes = run.at, list[str]()
        for link in ("between", "and"):
            party = self._one(run, aimed=False) if run.take().kind == link else None
            if not party or len(party.ships) != 1 or party.ships[0] not in self.sight.ships:
                run.at = start
                return None
            codes += party.ships
        (x1, y1, _), (x2, y2, _) = (self.sight.ships[code].pose for code in codes)
        return Piece("point", 0, "", numbers=(round((x1 + x2) / 2, 1), round((y1 + y2) / 2, 1)))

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

    def _friend(self, piece: Piece) -> str:
        named = piece.kind == "ship" and self.names.means_friend(piece.value)
        return self.names.pick(piece.value, friend=True) if named else ""

    def _beyond(self, heading: int) -> Piece:
        outward = _EXTREMES[f"{_QUARTERS[heading // 90]}most"]
        code = max(self._fitting({}, False), key=lambda each: outward(self.sight.ships[each]))
        last = self.sight.ships[code]
        place = Pose(*last.pose.point, heading).ahead(_BERTH * last.hull.length).point
        spans = zip(place, self.sight.size, strict=True)
        inside = (round(min(max(each, _MARGIN), span - _MARGIN), 1) for each, span in spans)
        return Piece("point", 0, "", numbers=tuple(inside), ships=(code,))

    def _nearest_friend(self, run: Run) -> Piece | None:
        """Where it opens a line, as in "whichever dromon is closer to B2 grapples her"."""
        if not run.at and (several := self._nearest_friends(run)):
            return several
        words = list(takewhile(lambda piece: piece.kind in (*_DESCRIBING, "to"), run.pieces))
        kinds = {each.kind: each for each in words if each.kind != "any"}
        enemy = run.peek(len(words))
        if run.at or "nearest" not in kinds or "enemy" in kinds or enemy.kind != "ship":
            return None
        code = self.names.pick(enemy.value, friend=False)
        if self.names.is_friend(code) or code not in self.sight.ships:
            return None
        if not (ships := self._fitting(kinds, True)):
            return None
        # The enemy is left to be her target.
        run.at += len(words)
        verb = list(takewhile(lambda piece: piece.kind in ("to", "act"), run.pieces[run.at + 1 :]))
        rest = run.pieces[run.at + 1 + len(verb) :]
        run.pieces = [*words, *verb, enemy, *rest[bool(rest) and rest[0].kind == "her" :]]
        return Piece("ours", 0, "", ships=(self.sight.nearest(code, ships),))

    def _nearest_friends(self, run: Run) -> Piece | None:
        """As in "the nearest two ships go for B1"."""
        words = list(takewhile(lambda piece: piece.kind != "act", run.pieces))
        kinds = {each.kind: each for each in words}
        if not {"nearest"} < kinds.keys() <= {"nearest", "number", "noun", "class"}:
            return None
        run.at = len(words) + 1
        run.skip("at")
        enemy, run.at = self._one(run, aimed=True) or END, len(words)
        ships = self._fitting(kinds, True)
        count = int(kinds["number"].numbers[0]) if "number" in kinds else 1
        if enemy.kind != "theirs" or len(enemy.ships) != 1 or not 0 < count <= len(ships):
            raise Ambiguous("It is not clear which are the nearest. Use their codes.")
        if enemy.ships[0] not in self.sight.ships:
            raise Illegal(f"{enemy.ships[0]} is out of the battle.")
        left = list(ships)
        for _ in range(count):
            left.remove(self.sight.nearest(enemy.ships[0], left))
        return Piece("ours", 0, "", ships=tuple(code for code in ships if code not in left))

    def _pace(self, run: Run) -> Piece | None:
        """As in "no faster than A5", and "the same way as A5"."""
        if run.peek().kind not in ("pacing", "aligning"):
            return None
        word, ship = run.take(), self._one(run, aimed=False)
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

    def _picked(self, words: dict[str, Piece], aimed: bool, whole: Piece) -> Piece:
        how = words["pick"].value
        if how == "outermost":
            how = words["pick"].text.casefold().removesuffix("ern") + "most"
        # "The two northernmost".
        count = int(sum(words["number"].numbers)) if "number" in words else 0
        if how in HER_OWN:
            return replace(whole, kind="theirs", value=how)
        if how not in _EXTREMES:
            raise Ambiguous(f"{whole.quoted} can be judged in several ways. Name her by her code.")
        owner = self._owner(whole)
        friend = owner in ("my", "our") or not (aimed or owner == "their" or "enemy" in words)
        ranks = {c: _EXTREMES[how](self.sight.ships[c]) for c in self._fitting(words, friend)}
        if how == "damaged" and not any(ranks.values()):
            raise Illegal(f"No {'ship of yours' if friend else 'enemy'} is damaged.")
        ships = tuple(code for code in ranks if ranks[code] == max(ranks.values()))
        ships = tuple(sorted(sorted(ranks, key=ranks.__getitem__)[-count:])) if count else ships
        several = (
            friend and (count or whole.text.casefold().endswith("s")) and len(ships) < len(ranks)
        )
        if len(ships) != 1 and not several:
            choices = listed(ships[:8], "or") if ships else "no ship"
            raise Ambiguous(f"{whole.quoted} may be {choices}. Use a code.")
        return replace(whole, kind="ours" if friend else "theirs", value="", ships=ships)

    def _party(self, run: Run, aimed: bool) -> Piece | None:
        party = self._one(run, aimed)
        if not party or party.kind not in ("ours", "rest"):
            return party
        while party.value != "all" and (more := self._next_in_list(run, party, aimed)):
            if party.value == "some" and set(more.ships) < set(party.ships):
                # In "the wolfships split up, A2 goes north", the first words are only a heading.
                party = more
                continue
            ships = (*party.ships, *more.ships)
            party = replace(party, ships=ships, value=party.value or more.value)
        # "A1 and A2 both hold".
        again = run.peek().kind in ("all", "both") and run.peek(1).kind not in ("rest", "noun")
        if again and not aimed:
            run.take()
        return self._less_exceptions(run, party) if party.value else party

    def _less_exceptions(self, run: Run, party: Piece) -> Piece:
        start = run.at
        but = run.skip("comma") and run.peek(-1).text.casefold() == "but"
        if but or run.peek().kind == "except" or run.peek().text.casefold() == "save":
            run.at += not but
            if (odd := self._party(run, aimed=False)) and odd.kind == "ours":
                left = tuple(code for code in party.ships if code not in odd.ships)
                return replace(party, ships=left, value="some")
        run.at = start
        return party

    def _next_in_list(self, run: Run, party: Piece, aimed: bool) -> Piece | None:
        start, last = run.at, run.peek(-1)
        # In "follow A2, A3 hold", A3 starts an order of her own.
        if aimed and run.peek().kind != "and":
            return None
        joined = run.skip("comma", "and") or (not party.value and run.skip("with"))
        if joined and (sister := self._numbered(run.peek())):
            # In "A1, 3 ahead" it is more likely a distance.
            tight = run.peek(-1).kind == "and" or last.end + 1 == run.peek().start
            if tight or run.peek(1).kind in ("comma", "and"):
                return replace(run.take(), kind="ours", ships=(sister,))
        # "A1 A2" is a list, but not "A1 take A2".
        adjoins = run.peek().kind == "ship" and not self.line[last.end : run.peek().start].strip()
        coded = adjoins and all(each.text[-1:].isdigit() for each in (last, run.peek()))
        more = self._one(run, aimed=False) if joined or coded else None
        if more and more.kind == "ours" and more.value != "all":
            return more
        run.at = start
        return None

    def _numbered(self, piece: Piece) -> str:
        """The friend that a bare number stands for, if any."""
        bare = piece.kind == "number" and not piece.value
        code = f"{self.names.side}{number(piece.numbers[0])}" if bare else ""
        return code if code in self.names.ships else ""

    def _one(self, run: Run, aimed: bool) -> Piece | None:
        owner = self._owner(run.peek())
        if run.peek().text.casefold() in _ENDS and (leading := self._leading(run)):
            return leading
        if run.peek().value.endswith("most") and run.peek(1).text.casefold() in _COUNTS:
            words = {"pick": run.take(), "number": run.take()}
            run.skip("noun")
            return self._picked(words, aimed, words["pick"])
        counts = run.peek().kind == "number" and run.peek(1).kind in ("class", "noun", "pick")
        if counts and run.peek().text.casefold() == "one" and owner == "the":
            # "The one opposite".
            run.take()
            counts = False
        whose = owner in ("the", "my", "our") or not run.at or run.peek(1).kind == "pick"
        return (self._counted if counts and whose else self._plain)(run, aimed)

    def _leading(self, run: Run) -> Piece | None:
        """As in "the first three ships", and "the last two go left"."""
        end, count, following = (run.peek(at) for at in range(3))
        told = count.text.isalpha() and following.kind in ("go", "turn", "act", "way")
        # In "A1 left two go 3", it is a turn.
        opens = end.kind != "side" or run.peek(-1).kind in ("end", "stop", "comma")
        if (
            not opens
            or count.kind != "number"
            or count.value
            or not (told or following.kind == "noun")
        ):
            return None
        run.at += 3 - told
        line, size = (
            self._abreast() if end.kind == "side" else self.names.mine,
            int(count.numbers[0]),
        )
        ships = tuple(sorted(line[:size] if end.value in ("first", "port") else line[-size:]))
        return Piece("ours", 0, "", "some", ships=ships)

    def _abreast(self) -> list[str]:
        """Our ships from left to right, as they are seen from our own edge."""
        way = math.radians(self.sight.home - 90)
        across = {
            code: seen.pose.point[0] * math.sin(way) + seen.pose.point[1] * math.cos(way)
            for code, seen in self.sight.ships.items()
            if self.names.is_friend(code)
        }
        return sorted(across, key=across.__getitem__)

    def _counted(self, run: Run, aimed: bool) -> Piece | None:
        """As in "the two galleys"."""
        count = run.take()
        whole = run.peek().kind == "noun"
        if run.peek().value.endswith("most"):
            words = {"pick": run.take(), "number": count}
            run.skip("noun")
            return self._picked(words, aimed, count)
        party = self._plain(run, aimed)
        ships = tuple(self.names.mine) if whole else (party or END).ships
        if not party or (len(ships),) != count.numbers:
            raise Ambiguous(f"It is not clear which {count.quoted} are meant. Use their codes.")
        return replace(party, kind="ours", value="all", ships=ships) if whole else party

    def _plain(self, run: Run, aimed: bool) -> Piece | None:
        start, words = run.at, dict[str, Piece]()
        if (run.peek().kind, run.peek(1).kind) in (("all", "oared"), ("all", "unoared")):
            run.take()
        if run.peek().kind in ("oared", "unoared") and not aimed:
            oared = run.take().kind == "oared"
            run.skip("noun")
            return self._rowed(oared)
        if run.peek().kind == "unengaged":
            ships = tuple(code for code in self._fitting({}, True) if not self.sight.touching(code))
            return replace(run.take(), kind="ours", value="some", ships=ships)
        if run.peek().kind == "centre":
            line = self._abreast()
            return replace(run.take(), kind="ours", value="", ships=(line[len(line) // 2],))
        if run.peek().kind in ("odd", "even"):
            odd = run.take().kind == "odd"
            ships = tuple(code for code in self.names.mine if int(code[1:]) % 2 == odd)
            return Piece("ours", 0, "", "some", ships=ships)
        while self._describes(run, words):
            word = run.take()
            words[word.kind] = word
            # "All six ships", and "the nearest target".
            counts = word.kind == "all" and run.peek().numbers == (len(self.names.mine),)
            if word.kind in ("all", "rest") and run.peek().text.isalpha() and run.peek().numbers:
                # "The other five hold", but not "the rest five ahead".
                counts |= word.text.casefold() == "other" and run.peek().kind == "number"
                counts |= run.peek().kind == "number" and run.peek(1).kind in (
                    "rest",
                    "noun",
                    "act",
                    "go",
                    "turn",
                )
            # "All three triremes".
            counts |= (
                word.kind == "all" and bool(run.peek().numbers) and run.peek(1).kind == "class"
            )
            picked = "nearest" in words or "pick" in words
            if counts or (picked and run.peek().text.casefold() in ("target", "one")):
                run.take()
        if run.peek().kind == "ship" and run.peek(-1).text.casefold() == "squadron":
            # "Squadron A2, A3 and A4".
            words.clear()
        apart = not words.keys().isdisjoint(("all", "rest", "any", "nearest", "pick"))
        if "flagship" in words and self._owner(words["flagship"]) == "their" and self._is_ours(run):
            # In "all guns on their flagship: A1 aims high", it is not clear who else shoots.
            raise out_of_place(run.peek())
        if run.peek().kind == "ship" and not apart and self._is_she(run, words):
            return self._named(run, aimed)
        if words.keys() == {"noun"} and (code := self._numbered(run.peek())):
            run.take()
            return self._through(run, code, aimed)
        if not words:
            return None
        if run.since(start).casefold() == "other" and not run.peek().text.casefold().endswith("s"):
            # "The other broadside" is no ship.
            raise out_of_place(words["rest"])
        told = run.peek(run.peek().kind == "ship")
        doing = told.kind == "act" and told.text.casefold().endswith(("ing", "s"))
        if aimed and doing and words.keys() == {"any"} and words["any"].text.casefold() in _WHOEVER:
            raise Ambiguous("A ship cannot be picked by what she does. Name her by her code.")
        placed = run.peek().kind == "way" or run.peek().text.casefold() in _PLACING
        placed |= run.peek().kind in ("at", "to") and run.peek(1).kind in ("side", "compass")
        if aimed and placed and words.keys() <= {"noun", "enemy"}:
            # "The enemy astern" need not be the nearest.
            raise Ambiguous("A ship cannot be picked by where she lies. Name her by her code.")
        party = self._described(words, aimed, replace(run.pieces[start], text=run.since(start)))
        return self._nearest_to(run, party) if run.peek(-1).kind == "nearest" else party

    def _nearest_to(self, run: Run, party: Piece) -> Piece:
        """As in "the enemy nearest to A1"."""
        to = run.peek().text.casefold() == "to"
        code = self._friend(run.peek(to))
        if code not in self.sight.ships or run.peek(to + 1).kind not in ("end", "stop", "and"):
            return party
        run.at += to + 1
        return replace(party, value="", ships=(self.sight.nearest(code, party.ships),))

    def _describes(self, run: Run, words: dict[str, Piece]) -> bool:
        """In "close on the flagship everybody", the last word is about other ships."""
        kind = run.peek().kind
        late = kind == "all" and not words.keys().isdisjoint(("flagship", *_HOSTILE))
        late |= kind in _HOSTILE and words.keys() >= {"all", "noun"}
        late |= kind == "any" and "rest" in words
        return kind in _DESCRIBING and kind not in words and not late

    def _is_ours(self, run: Run) -> bool:
        return run.peek().kind == "ship" and self.names.means_friend(run.peek().value)

    def _is_she(self, run: Run, words: dict[str, Piece]) -> bool:
        """As in "the cog A5", but not "dromons B6" or "the flagship gives B2 a volley"."""
        if words.keys().isdisjoint(("class", "flagship")):
            return True
        code = self.names.pick(run.peek().value, friend=False)
        if (friend := self.names.is_friend(code)) or code not in self.sight.ships:
            return code in self._fitting(words, friend) or code not in self.sight.ships
        aimed = any(piece.kind in ("act", "at", "to") for piece in run.pieces[: run.at][-2:])
        return aimed or "enemy" in words or self._owner(next(iter(words.values()))) == "their"

    def _named(self, run: Run, aimed: bool) -> Piece:
        code = self.names.pick(run.take().value, friend=not aimed)
        # "A1 Argo", as reports print her, is one ship.
        if run.peek().kind == "ship" and self.names.means(run.peek().value, code):
            run.take()
        if not self.names.is_friend(code):
            return Piece("theirs", 0, "", ships=(code,))
        return self._through(run, code, aimed)

    def _through(self, run: Run, code: str, aimed: bool) -> Piece:
        link, last = run.peek(), run.peek(1)
        if last.kind == "ship":
            other = self.names.pick(last.value, friend=True)
            ordered = run.peek(2).kind not in ("end", "stop") and not aimed
            spans = link.kind == "dash" or (link.text.casefold() in ("to", "up to") and ordered)
        else:
            other, spans = self._numbered(last), link.kind == "dash" and link.end == last.start
            spans |= link.text.casefold() == "to" and run.peek(-1).kind == "number"
        if not (other and (spans or link.kind == "through") and self.names.is_friend(other)):
            return Piece("ours", 0, "", ships=(code,))
        run.at += 2
        codes = list(self.names.ships)
        low, high = sorted((codes.index(code), codes.index(other)))
        return Piece("ours", 0, "", "range", ships=tuple(codes[low : high + 1]))

    def _described(self, words: dict[str, Piece], aimed: bool, whole: Piece) -> Piece:
        galleys = words.keys() <= {"noun", "all"} and whole.text.casefold().endswith("galleys")
        if galleys and not aimed and not all(map(self.rows, self.names.mine)):
            rowed = self._rowed(True)
            named = [c for c in rowed.ships if self.sight.ships[c].kind.endswith("galley")]
            return replace(rowed, ships=tuple(named or rowed.ships))
        if whole.text.casefold() == "them all" and not aimed:
            return replace(whole, kind="ours", value="all", ships=tuple(self.names.mine))
        if words.keys() == {"noun"}:
            return replace(whole, kind="filler")
        if "pick" in words:
            return self._picked(words, aimed, whole)
        owner = self._owner(whole)
        hostile = owner == "their" or not words.keys().isdisjoint(_HOSTILE)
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
    if verb.kind == "test" and not words.startswith(("grapple", "board")):
        # "Stay within 3 of", and "if B1 comes within 3 of".
        earlier = clause[clause.index(verb) + 1 :][:1] or [END]
        return earlier[0].kind in ("ship", "enemy", "any", "noun", "class", "flagship") or earlier[
            0
        ].text.casefold().startswith(_STAYING)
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


def spelt(ships: Collection[str], names: Names, in_bulk: bool) -> str:
    """As the order language lists them. Its ranges pass over a ship that cannot obey."""
    if not ships:
        raise Malformed("That leaves no ship to carry out the order.")
    if not in_bulk:
        return ", ".join(dict.fromkeys(ships))
    if set(ships) == set(names.mine):
        return "all"
    runs: list[list[str]] = [[]]
    for code in names.ships:
        if code in ships:
            runs[-1].append(code)
        elif runs[-1]:
            runs.append([])
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else run[0] for run in runs if run)
