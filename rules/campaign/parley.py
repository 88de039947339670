"""Read political orders as people word them, and tell them from the orders to ships."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.campaign.state import Deal
from rules.campaign.view import View
from rules.game import Side
from rules.orders.errors import Ambiguous, Illegal, Incomplete, Malformed
from rules.words import NUMBER_WORDS, clipped, key, listed, nearest

# The words that make a clause political, by their sense.
_KEYWORDS = {
    "offer": "offer offers offering propose proposes proposal suggest request sue",
    "accept": "accept accepts acceptance agree",
    "truce": "truce peace ceasefire armistice nonaggression aggression",
    "alliance": "alliance ally allies allied",
    "pact": "pact treaty",
    "give": "give gives pay pays gift gifts donate grant bribe lend tribute",
    "cede": "cede cedes cession yield surrender hand transfer",
    "gold": "gold coin coins money g gp",
    "break": "break breaks renounce dissolve terminate war",
    "betray": "betray betrays backstab",
    "notice": "notice",
    "decline": "decline reject refuse",
}
# Those that have a sense only in such a clause.
_HELPERS = {
    "cancel": "cancel clear withdraw retract revoke undo strike scrap",
    "end": "end leave quit",
    "send": "send sends",
    "now": "now immediately once instantly today",
    "without": "without no",
    "all": "all everything",
    "to": "to with from on against",
    "": "a an the our my their his her its s of for and also then please i we will make form sign "
    "ask seek enter into declare over off up out at port faction side them him it non cease fire "
    "warning pieces orders order dealings this season renew",
}
_SENSES = {word: sense for sense, words in (_KEYWORDS | _HELPERS).items() for word in words.split()}
_NUMBERS = NUMBER_WORDS | {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
_WORD = re.compile(r"\b[a-f]\d+\b|(?<!\w)[-−]\d+|\d+(?:[.,]\d+)*|[^\W\d_]+|[,.&]", re.IGNORECASE)
_BULLET = re.compile(r"^\W*\d{1,2}[.)]\s")
_CODE = re.compile(r"[a-f]\d+")
_JOINERS = (",", ".", "&", "and", "then")
_LONGEST_NAME = 8
_LONGEST_LINE = 400


class Word(NamedTuple):
    start: int
    end: int
    # As typed, in lower case.
    text: str
    # What it names. A home port often has its faction's name.
    side: Side = ""
    place: str = ""

    @property
    def sense(self) -> str | None:
        return None if self.side or self.place else _SENSES.get(self.text)


class Strike(NamedTuple):
    """Takes orders out of the draft: those of one sort or of any, to one faction or to any."""

    sort: str
    to: Side


class Clause(NamedTuple):
    typed: str
    # None for an order to ships.
    words: list[Word] | None


@dataclass
class Parley:
    view: View
    # Whether the order language can read a text.
    is_order: Callable[[str], bool]

    def clauses(self, line: str) -> list[Clause]:
        """Cut a line where it turns from one political order to another, or to ships."""
        words = list(self._words(line)) if len(line) <= _LONGEST_LINE else []
        if not self._political(words) or self.is_order(line):
            return [Clause(line, None)]
        runs: list[list[Word]] = [[]]
        for word in words:
            if word.text in _JOINERS:
                runs.append([])
            else:
                runs[-1].append(word)
        found: list[tuple[bool, list[Word]]] = []
        for run in filter(None, runs):
            ships = _CODE.fullmatch(run[0].text) or self.is_order(_typed(line, run))
            political = not ships and self._political(run)
            # What is neither goes on with the clause before, as in "offer truce to B and C".
            if not found or political or (ships and found[-1][0]):
                found.append((political, run))
            else:
                found[-1][1].extend(run)
        return [Clause(_typed(line, run), run if political else None) for political, run in found]

    def _political(self, words: list[Word]) -> bool:
        senses = {word.sense for word in words}
        struck = "cancel" in senses and any(word.side and not word.place for word in words)
        misspelt = len(words) > 2 and words[-1].side and not words[-1].place and "to" in senses
        return bool(senses & _KEYWORDS.keys() or struck or misspelt)

    @cached_property
    def _names(self) -> tuple[dict[str, Side], dict[str, str]]:
        book = self.view.book
        sides = {key(home): side for side, home in book.homes.items()}
        for side, name in book.names.items():
            bare = key(re.sub(r"(?i)^the ", "", name))
            sides |= {bare.removesuffix("s"): side, f"{bare}s": side}
        sides |= {key(name): side for side, name in book.names.items()}
        sides |= {letter.lower(): letter for letter in "ABCDEF"}
        return sides, {key(place): place for place in book.theatre.places}

    def _words(self, line: str) -> Iterator[Word]:
        bullet = _BULLET.match(line)
        found = list(_WORD.finditer(line, bullet.end() if bullet else 0))
        keys, (sides, places) = [key(each[0]) for each in found], self._names
        at, before = 0, ""
        while at < len(found):
            ends = range(min(at + _LONGEST_NAME, len(found)), at, -1)
            spelt = ((end, "".join(keys[at:end])) for end in ends if keys[at] and keys[end - 1])
            end, name = next(
                (each for each in spelt if each[1] in sides or each[1] in places), (0, "")
            )
            after = _SENSES.get("".join(keys[at + 1 : at + 2]))
            # "a" is an article in "a truce", but not in "offer A a truce" or "offer A truce".
            if name == "a" and before != "to":
                ordinary = after in _KEYWORDS and (
                    found[at][0] == "a" or "to" in map(_SENSES.get, keys)
                )
            else:
                ordinary = name in _SENSES and before != "to"
            if not name or ordinary:
                word, at = (
                    Word(
                        *found[at].span(),
                        keys[at] if found[at][0].isalpha() else found[at][0].lower(),
                    ),
                    at + 1,
                )
            else:
                span = found[at].start(), found[end - 1].end()
                word, at = Word(*span, name, sides.get(name, ""), places.get(name, "")), end
            before = word.sense or ""
            yield word

    def read(self, clause: Clause, spoken_of: list[Side]) -> list[Deal] | list[Strike]:
        """`spoken_of` are the factions of the clause before, for "and give them 5 gold"."""
        words = clause.words or []
        senses = {word.sense for word in words}
        amounts = [self._amount(w) for w in words if w.sense is None and not (w.side or w.place)]
        giving = bool(senses & {"give", "cede", "gold", "send"}) and "notice" not in senses
        ports = [
            word.place
            for word, after in zip(words, [*words[1:], None], strict=True)
            if word.place and (not word.side or (giving and after and after.sense == "to"))
        ]
        sides = list(dict.fromkeys(w.side for w in words if w.side and w.place not in ports))
        kinds: list[str] = [kind for kind in ("truce", "alliance") if kind in senses]
        about_pact = bool(kinds or senses & {"pact", "accept", "break", "betray", "notice"})
        if ports and not (giving or "offer" in senses):
            raise Malformed(f"{ports[0]} is not a faction. {self._factions}")
        if about_pact and (amounts or ports or "gold" in senses):
            raise Ambiguous(
                "A pact has no terms or price. Give an offer and a gift as two orders: "
                "the gift is made whatever the answer."
            )
        # "cancel the truce" is a breach if there is one, and "cancel my offer" never is.
        standing = any(self.view.pact(side) for side in sides or self.view.book.homes)
        breach = senses & {"break", "betray", "notice"}
        if "decline" in senses or (
            "cancel" in senses and (breach or "offer" in senses or not (about_pact and standing))
        ):
            pact = about_pact or senses & {"offer", "decline"}
            sort = "pact" if pact else "port" if ports or "cede" in senses else "gold" * giving
            return [Strike(sort, side) for side in sides or [""]]
        sides = sides or spoken_of
        if breach or senses & {"cancel", "end"}:
            return self._breaches(senses, sides)
        if about_pact or not (giving or amounts or ports):
            return self._offers(senses, kinds, sides)
        return self._gifts(senses, amounts, ports, sides)

    def _amount(self, word: Word) -> int:
        if word.text in _NUMBERS:
            return _NUMBERS[word.text]
        if re.fullmatch(r"\d{1,6}", word.text) and int(word.text):
            return int(word.text)
        if re.fullmatch(r"[-−\d.,]+", word.text):
            raise Illegal("A gift is a whole number of gold, from 1 to as much as you have.")
        if _CODE.fullmatch(word.text):
            raise Illegal(
                f"{word.text.upper()} is a squadron. Gold and ports can be given, to a faction."
            )
        names = [*self.view.book.names.values(), *self.view.book.theatre.ports]
        guess = nearest(word.text, [*names, *" ".join(_KEYWORDS.values()).split()])
        hint = f"Did you mean “{guess}”?" if guess else self._factions
        raise Malformed(f"“{clipped(word.text)}” is no faction, port or word of politics. {hint}")

    @property
    def _others(self) -> list[Side]:
        return [side for side in self.view.board.at_war if side != self.view.side]

    @property
    def _factions(self) -> str:
        names = self.view.book.names
        return f"The others are {listed([f'{names[side]} ({side})' for side in self._others])}."

    def _whom(self, named: list[Side], likely: list[Side]) -> list[Side]:
        if not named and len(likely) != 1:
            raise Incomplete(f"Say which faction. {self._factions}")
        return named or likely

    def _breaches(self, senses: set[str | None], sides: list[Side]) -> list[Deal]:
        sudden, by = senses & {"betray", "now", "without"}, self.view.mine.side
        if sudden and "notice" in senses and "without" not in senses:
            raise Ambiguous("A pact is broken either with notice, or now.")
        whom = self._whom(sides, [side for side in self._others if self.view.pact(side)])
        return [Deal(kind="betrayal" if sudden else "notice", by=by, to=to) for to in whom]

    def _offers(self, senses: set[str | None], kinds: list[str], sides: list[Side]) -> list[Deal]:
        view, accepts, deals = self.view, "accept" in senses, []
        if "without" in senses:
            raise Ambiguous(
                "To make no offer, give no order. An offer that is not answered lapses."
            )
        for to in self._whom(sides, [s for s in self._others if view.offer_from(s) or not accepts]):
            theirs = view.offer_from(to)
            if accepts and not theirs:
                raise Illegal(
                    f"{to} has no offer open to you.", f"offer {[*kinds, 'truce'][0]} to {to}"
                )
            meant = kinds or ([theirs.kind] if theirs and accepts else [])
            if len(meant) != 1:
                raise Incomplete("Say which: a truce or an alliance.", f"offer truce to {to}")
            deals.append(Deal(kind=meant[0], by=view.mine.side, to=to))
        return deals

    def _gifts(
        self, senses: set[str | None], amounts: list[int], ports: list[str], sides: list[Side]
    ) -> list[Deal]:
        by, (to, *more) = self.view.mine.side, self._whom(sides, self._others)
        if more or amounts[1:] or "without" in senses:
            raise Ambiguous("It is not clear who gets what. Give each gift as an order of its own.")
        if "all" in senses and "gold" in senses and not amounts and self.view.purse:
            amounts = [self.view.purse]
        if not amounts and ("gold" in senses or not ports):
            raise Incomplete("Say how much gold, or which port.", f"give 5 gold to {to}")
        gold = [Deal(kind="gold", by=by, to=to, gold=amount) for amount in amounts]
        return gold + [Deal(kind="port", by=by, to=to, port=port) for port in ports]


def _typed(line: str, words: list[Word]) -> str:
    return line[words[0].start : words[-1].end]
