"""Read political orders as people word them, and tell them from the orders to ships."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.campaign.orders.politeness import BULLET, COUNT, Filler, fillers
from rules.campaign.state import Deal
from rules.campaign.view import View
from rules.counts import value_of
from rules.game import Side
from rules.orders.errors import Ambiguous, Illegal, Incomplete, Malformed
from rules.orders.plain.reading import LONGEST_LINE
from rules.words import clipped, key, listed, nearest

# The words that make a clause political, by their sense.
_KEYWORDS = {
    "offer": "offer offers offering propose proposes proposal suggest request sue",
    "accept": "accept accepts acceptance agree",
    "truce": "truce truces peace ceasefire armistice nonaggression aggression",
    "alliance": "alliance alliances ally allies allied",
    "pact": "pact pacts treaty",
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
    "now": "now immediately instantly forthwith straightaway asap",
    "without": "without no not dont never",
    "all": "all everything everyone everybody",
    "if": "if unless when until once provided otherwise or next later",
    "to": "to with from on against",
    "warning": "warning",
    "ask": "ask demand beg",
    "": "a s for and then form sign enter into declare off out at port faction side her them him "
    "it me us non cease fire pieces dealings renew season",
}
_SENSES = {word: sense for sense, words in (_KEYWORDS | _HELPERS).items() for word in words.split()}
_AT_ONCE = ("at once", "right now", "right away", "straight away", "without delay")
_WORD = re.compile(
    r"\b[a-f]\d+\b|(?<!\w)[-−]\d+|\d+(?:[.,]\d+)*|[^\W\d_]+(?:['’](?!s\b)[^\W\d_]+)*|[,.&!?%]",
    re.IGNORECASE,
)
_CODE = re.compile(r"[a-f]\d+")
_JOINERS = (",", ".", "!", "&", "and", "then", "but")
_VERBS = ("offer", "accept", "give", "cede", "break", "betray", "decline", "cancel")
_BUILDS = ("build", "buy")
_NOUNS = ("truce", "alliance", "pact", "gold", "give", "notice", "warning")
_LONGEST_NAME = 8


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

    def stands_in(self, filler: Filler) -> bool:
        """Whether it counts although it is part of a phrase that battles pass over."""
        name = self.side or self.place
        if (self.start, self.end) == (filler.start, filler.end):
            return bool(name or self.text.isdecimal() or self.text in _SENSES)
        return bool(name and self.text[1:] and not filler.reason)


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
        words = self._telling(line) if len(line) <= LONGEST_LINE else []
        if not self._political(words) or self.is_order(line):
            return [Clause(line, None)]
        if any(word.sense == "if" for word in words):
            return [Clause(line, words)]
        found: list[tuple[bool, list[Word]]] = []
        for run in _runs(words):
            ships = _for_ships(run) or self.is_order(_typed(line, run))
            # Whatever comes first and is no order may qualify what follows.
            political = not ships and (self._political(run) or not found)
            # What is neither goes on with the clause before, as in "offer truce to B and C".
            fresh = political or (ships and found and found[-1][0])
            waits = found and found[-1][0] and not self._political(found[-1][1])
            if not found or (fresh and not waits and not _goes_on(found[-1][1], run)):
                found.append((political, run))
            else:
                found[-1][1].extend(run)
        return [Clause(_typed(line, run), run if political else None) for political, run in found]

    def _telling(self, line: str) -> list[Word]:
        """Its words, less the filler."""
        words, idle = [], {at: each for each in fillers(line) for at in range(each.start, each.end)}
        for word in self._words(line):
            filler = idle.get(word.start)
            if filler and filler.text in _AT_ONCE:
                words.append(word._replace(text="immediately"))
            elif not filler or word.stands_in(filler):
                words.append(word)
            elif word.text == "?":
                words.append(word._replace(text="."))
        return words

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
        bullet = BULLET.match(line)
        found = list(_WORD.finditer(line, bullet.end() if bullet else 0))
        keys, (sides, places) = [key(each[0]) for each in found], self._names
        at, before = 0, ""
        while at < len(found):
            ends = range(min(at + _LONGEST_NAME, len(found)), at, -1)
            spelt = ((end, "".join(keys[at:end])) for end in ends if keys[at] and keys[end - 1])
            end, name = next(
                (each for each in spelt if each[1] in sides or each[1] in places), (0, "")
            )
            article = name == "a" and _is_article(found[at][0], before, keys[at + 1 :])
            first = found[at]
            if name and not article and (name not in _SENSES or name == "a" or before == "to"):
                span = first.start(), found[end - 1].end()
                word = Word(*span, name, sides.get(name, ""), places.get(name, ""))
            elif count := COUNT.match(line, first.start()):
                word = Word(*count.span(), str(value_of(count[0])))
            else:
                word = Word(*first.span(), keys[at] if first[0][0].isalpha() else first[0])
            while at < len(found) and found[at].start() < word.end:
                at += 1
            before = word.sense or ""
            yield word

    def read(self, clause: Clause, spoken_of: list[Side]) -> list[Deal] | list[Strike]:
        """`spoken_of` are the factions of the clause before, for "and give them 5 gold"."""
        words = clause.words or []
        senses = {word.sense for word in words}
        if "if" in senses:
            raise Malformed(
                "An offer, gift or breach is for this season, and can have no condition or choice. "
                "Give each on a line of its own."
            )
        if "without" in senses and not _unwarned(words):
            raise Ambiguous(
                "Say what is to be done. To leave a thing undone, give no order, or strike one "
                "out of your draft, as in “cancel offer to B”."
            )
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
            gift = "port" if ports or "cede" in senses else "gold" if giving else ""
            sort = "pact" if pact else gift
            return [Strike(sort, side) for side in sides or [""]]
        sides = sides or spoken_of
        if breach or senses & {"cancel", "end"}:
            return self._breaches(words, sides)
        if about_pact or not (giving or amounts or ports):
            return self._offers(senses, kinds, sides)
        if _begs(words, goes_on=bool(spoken_of)):
            raise Illegal("You can give gold or a port, but only its owner can give it to you.")
        return self._gifts(senses, amounts, ports, sides)

    def _amount(self, word: Word) -> int:
        if re.fullmatch(r"\d{1,6}", word.text) and int(word.text):
            return int(word.text)
        if re.fullmatch(r"[-−\d.,%]+", word.text):
            raise Illegal("A gift is a whole number of gold, from 1 to as much as you have.")
        if _CODE.fullmatch(word.text):
            raise Illegal(
                f"{word.text.upper()} is a squadron. Gold and ports can be given, to a faction."
            )
        if word.text == "?":
            raise Ambiguous("That reads as a question. If it is an order, leave out the “?”.")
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

    def _breaches(self, words: list[Word], sides: list[Side]) -> list[Deal]:
        senses, by = {word.sense for word in words}, self.view.mine.side
        sudden = senses & {"betray", "now", "without"}
        if "war" in (word.text for word in words) and senses & {"end", "cancel", "truce"}:
            raise Ambiguous("Say either “offer truce to” or “break with”, and the faction.")
        # In "now break with B", it may be only a way to begin.
        doubtful = words[0].text == "now" and sudden == {"now"}
        if doubtful or (sudden and senses & {"notice", "warning"} and "without" not in senses):
            to = (sides or self._others)[0]
            raise Ambiguous(
                f"Say either “break with {to}”, to give notice, or “break with {to} now”."
            )
        whom = self._whom(sides, [side for side in self._others if self.view.pact(side)])
        return [Deal(kind="betrayal" if sudden else "notice", by=by, to=to) for to in whom]

    def _offers(self, senses: set[str | None], kinds: list[str], sides: list[Side]) -> list[Deal]:
        view, accepts, deals = self.view, "accept" in senses, []
        if "all" in senses and not sides:
            able = view.offer_from if accepts else lambda side: not view.pact(side)
            sides = list(filter(able, self._others))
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
        if more or amounts[1:]:
            raise Ambiguous("It is not clear who gets what. Give each gift as an order of its own.")
        if "all" in senses and "gold" in senses and not amounts and self.view.purse:
            amounts = [self.view.purse]
        if not amounts and ("gold" in senses or not ports):
            raise Incomplete("Say how much gold, or which port.", f"give 5 gold to {to}")
        gold = [Deal(kind="gold", by=by, to=to, gold=amount) for amount in amounts]
        return gold + [Deal(kind="port", by=by, to=to, port=port) for port in ports]


def _typed(line: str, words: list[Word]) -> str:
    return line[words[0].start : words[-1].end]


def _for_ships(words: list[Word]) -> bool:
    """Whether they begin as an order to a squadron or a yard does."""
    first, *rest = words
    builds = first.text in _BUILDS or (first.place and rest and rest[0].text in _BUILDS)
    sent = first.text in ("send", "move", "sail") and rest and _CODE.fullmatch(rest[0].text)
    return bool(builds or sent or _CODE.fullmatch(first.text))


def _runs(words: list[Word]) -> list[list[Word]]:
    """Cut at each comma or "and", and between orders that were pasted into one line."""
    runs: list[list[Word]] = [[]]
    for at, word in enumerate(words):
        if word.text in _JOINERS:
            runs.append([])
            continue
        if run := runs[-1]:
            ahead = words[at : at + _LONGEST_NAME]
            deals = word.sense in _VERBS and any(each.side for each in ahead)
            whole = run[0].sense in _VERBS and any(each.side for each in run[:_LONGEST_NAME])
            ships = whole and _for_ships(ahead) and run[-1].sense != "to"
            if ships or (deals and (_for_ships(run[:2]) or (whole and run[-1].text != "s"))):
                runs.append([])
        runs[-1].append(word)
    return [run for run in runs if run]


def _is_article(typed: str, before: str, after: list[str]) -> bool:
    """It is in "agree to a truce", but not in "offer A a truce" or "offer A truce"."""
    coming = "".join(after[:1])
    if _SENSES.get(coming) in _NOUNS:
        return typed == "a" or (before != "to" and "to" in map(_SENSES.get, after))
    parted = coming in ("", "a", "an", "s", "and") or coming.isdecimal()
    return typed == "a" and before != "to" and not parted


def _goes_on(before: list[Word], run: list[Word]) -> bool:
    """As "C a truce" does from "offer B"."""
    return bool(run[0].side and before[-1].side) and all(
        word.side or word.sense in ("offer", "give", "to") for word in before
    )


def _unwarned(words: list[Word]) -> bool:
    """Whether every negative is as in "without notice"."""
    after = [*(word.sense for word in words[1:]), None]
    negated = (each for word, each in zip(words, after, strict=True) if word.sense == "without")
    return all(each in ("notice", "warning") for each in negated)


def _begs(words: list[Word], goes_on: bool) -> bool:
    """As in "ask B for 10 gold", which must not give it."""
    senses, texts = {word.sense for word in words}, [word.text for word in words]
    gives = goes_on or senses & {"give", "cede", "send"} or "offer" in texts or "to" in texts
    taker = any(each in ("me", "us") for each in texts[1:])
    return bool(not gives or taker or "ask" in senses or {"from", "request"} & set(texts))
