"""Read which ships are meant: "A1 to A3", "everyone but the flagship", "the nearest enemy"."""

from collections.abc import Collection
from dataclasses import replace
from itertools import takewhile

from rules.orders.errors import Ambiguous, Illegal, Malformed
from rules.orders.names import Names
from rules.orders.plain.phrases.descriptions import HOSTILE, Descriptions
from rules.orders.plain.phrases.pieces import END, Piece, Run, out_of_place
from rules.words import number

_PLACING = ("behind", "astern of", "in front", "beside", "next to", "alongside", "abeam")
_COUNTS = ("two", "three", "four", "five", "six")
_ENDS = ("first", "last", "left", "right")
_WHOEVER = ("whoever", "whatever", "whichever", "anyone", "anything")
_DESCRIBING = ("all", "rest", "both", "noun", "class", "flagship", "pick", *HOSTILE)


class Parties(Descriptions):
    """Turns the words for ships into pieces of the kinds `ours`, `rest` and `theirs`."""

    def _named_too(self, run: Run, party: Piece) -> Piece:
        """As in "their flagship, B1"."""
        coded = (run.peek().kind, run.peek(1).kind) == ("comma", "ship") and not party.value
        if coded and party.ships == (self.names.pick(run.peek(1).value, friend=False),):
            run.at += 2
        return party

    def _friend(self, piece: Piece) -> str:
        named = piece.kind == "ship" and self.names.means_friend(piece.value)
        return self.names.pick(piece.value, friend=True) if named else ""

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
        if not {"nearest"} <= kinds.keys() <= {"nearest", "number", "noun", "class"}:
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
        party = self._nearest_to(run, party) if run.peek(-1).kind == "nearest" else party
        return self._sparing(run, party) if party.value == "nearest" else party

    def _sparing(self, run: Run, party: Piece) -> Piece:
        """As in "the nearest, but not B1"."""
        start = run.at
        run.skip("comma")
        odd = self._one(run, aimed=True) if run.skip("except", "not") else None
        if not odd or odd.kind != "theirs" or not odd.ships:
            run.at = start
            return party
        others = party.ships or self._fitting({}, False)
        if not (ships := tuple(c for c in others if c not in odd.ships)):
            raise Illegal("That leaves no enemy.")
        return replace(party, ships=ships)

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
        late = kind == "all" and not words.keys().isdisjoint(("flagship", "class", *HOSTILE))
        late &= "class" not in words or run.peek().text.casefold().startswith("every")
        late |= kind in HOSTILE and words.keys() >= {"all", "noun"}
        late |= kind in ("any", "nearest") and "rest" in words
        # "The galleys the southern one".
        late |= kind == "pick" and bool(words) and run.peek(-1).text.endswith("s")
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
