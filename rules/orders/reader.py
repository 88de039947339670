"""A cursor over a line of orders that recognises ships, verbs and a list's numbering."""

from typing import NamedTuple

from rules.orders.language import CLEAR, MOVE, Language
from rules.orders.names import Names
from rules.orders.order import Verb
from rules.orders.plans import THAT_ENEMY
from rules.orders.tokens import Cursor

TURNS = ("turn", "veer", "pivot")
GOES = ("go", "move", "row")
_LEAD_INS = (*TURNS, *GOES, "will")
_MARKS = (".", ")", "-")
JOINERS = (",", "and", "then")
_BETWEEN = (*_MARKS, *JOINERS)
# These are no tokens, but they part two orders as a comma does.
_BULLETS = frozenset("&+•·◦‣▪●>!")


class Spelling(NamedTuple):
    key: str
    length: int


class Phrase(NamedTuple):
    verb: Verb
    length: int


def _adds_nothing(word: str, alone: Verb | None, led: Verb) -> bool:
    """Whether a word only leads in to a verb. "Turn back" is not "back", nor "go clear" "clear"."""
    if word in TURNS:
        return led.takes == ("angle",)
    if word == "row" and alone:
        # This game's ships may also sail.
        return False
    return led.kind == MOVE if word == "move" else led is not CLEAR


class Reader(Cursor):
    def __init__(self, line: str, language: Language, names: Names) -> None:
        super().__init__(line)
        self.language = language
        self.names = names
        # The ship that suggestions are written for.
        self.subject = names.mine[0] if names.mine else "A1"
        # All that are being ordered, as they were typed.
        self.subjects = ""
        self._item: int | None = None
        # Each place in the line is asked about many times.
        self._ships: dict[int, Spelling | None] = {}

    def ship_ahead(self, offset: int = 0) -> Spelling | None:
        """The longest run of coming tokens that names a ship."""
        if (at := self.at + offset) not in self._ships:
            self._ships[at] = self._spelling(offset)
        return self._ships[at]

    def _spelling(self, offset: int) -> Spelling | None:
        found, spelling, count, last = None, "", 0, "sign"
        while self.names.goes_on(spelling):
            token = self.peek(offset + count)
            count += 1
            if last == "word" and (token.text in ("-", ".") or token.kind == "stray"):
                last = "sign"
                continue
            if token.kind not in ("word", "number") or token.kind == last == "number":
                break
            spelling, last = spelling + token.text, token.kind
            if self.names.knows(spelling):
                found = Spelling(spelling, count)
        return found

    def friend_ahead(self) -> bool:
        found = self.ship_ahead()
        return found is not None and self.names.means_friend(found.key)

    def that_enemy_ahead(self, offset: int = 0) -> bool:
        ship = self.ship_ahead(offset)
        said = self.language.has_plans and " ".join(self.texts(2, offset)) == THAT_ENEMY
        return said and (not ship or ship.length == 1)

    def code_ahead(self) -> str:
        """What is written like a ship's code, whether or not there is such a ship."""
        letter, digits = self.peek(), self.peek(1)
        is_code = letter.kind == "word" and len(letter.text) == 1 and digits.kind == "number"
        return letter.text.upper() + digits.text if is_code else ""

    def all_ahead(self, offset: int = 0) -> bool:
        ship = self.ship_ahead(offset)
        return self.peek(offset).text in ("all", "everyone") and (not ship or ship.length == 1)

    def verb_ahead(self, offset: int = 0, lead_ins: int = 2) -> Phrase | None:
        if not (words := self.texts(self.language.longest, offset)):
            return None
        for count in range(len(words), 1, -1):
            if verb := self.language.phrases.get(words[:count]):
                return Phrase(verb, count)
        verb = self.language.phrases.get(words[:1])
        if lead_ins and words[0] in _LEAD_INS:
            length = 2 if words[1:2] == ("-",) else 1
            led = self.verb_ahead(offset + length, lead_ins - 1)
            if led and _adds_nothing(words[0], verb, led.verb):
                return Phrase(led.verb, led.length + length)
        return Phrase(verb, 1) if verb else None

    def sure_verb(self) -> Phrase | None:
        """The coming verb, unless it only begins the name of a ship."""
        verb, ship = self.verb_ahead(), self.ship_ahead()
        return verb if verb and (ship is None or verb.length >= ship.length) else None

    def order_ahead(self) -> bool:
        """Whether the next ship's order starts here."""
        if self.sure_verb():
            return False
        ours = self.code_ahead()[:1] == self.names.side
        everyone = self.all_ahead() and self.peek(1).kind != "end"
        return ours or everyone or self.numbering_ahead() or self.friend_ahead()

    def count_ahead(self) -> bool:
        """Whether "for 3 turns" or "every turn" is next."""
        counts = self.peek(1).kind == "number" and self.peek(2).text in ("turn", "turns")
        return (self.peek().text == "for" and counts) or self.texts(2) == ("every", "turn")

    def numbering_ahead(self, offset: int = 0) -> bool:
        numbered = self.peek(offset).text.isdecimal() and self.peek(offset + 1).text in _MARKS
        return numbered and (self.ship_ahead(offset + 2) is not None or self.all_ahead(offset + 2))

    def next_item_ahead(self, offset: int = 0) -> bool:
        """In "1. A1 ahead 2. A2 hold" the 2 is no distance: it follows on from the 1."""
        follows = self._item is not None and self.peek(offset).text == str(self._item + 1)
        return follows and self.numbering_ahead(offset)

    def parted(self) -> bool:
        """Whether something such as a comma comes between the last token and the next word."""
        return self.peek().text in _BETWEEN or not _BULLETS.isdisjoint(self.gap())

    def skip_between(self) -> None:
        self.skip(*_BETWEEN)

    def skip_numbering(self) -> None:
        self.skip_between()
        if self.numbering_ahead():
            self._item = int(self.peek().text[:9])
            self.at += 2
