"""One line of text, read into orders. Whether the rules allow them is decided elsewhere."""

from dataclasses import dataclass, replace

from rules.orders.errors import Ambiguous, Illegal, Malformed
from rules.orders.language import Language
from rules.orders.names import Names
from rules.orders.order import Amount, Argument, Clause, Order, Orders, Verb
from rules.orders.tokens import Cursor, split_lines
from rules.sea.geometry import Point
from rules.words import clipped, nearest

MOST_LEGS = 8
LARGEST = 999

_BETWEEN = (",", ".", ")", "-", "and", "then")
_LEAD_INS = ("turn", "veer", "pivot", "go", "move", "row", "will")
_UNITS = {
    "distance": ("in", "inch", "inches", "speed"),
    "angle": ("deg", "degs", "degree", "degrees"),
    "count": ("crew", "men", "marines"),
}
_EXAMPLES = {"distance": "3", "angle": "30", "count": "10", "point": "20,14"}


@dataclass(frozen=True)
class Given:
    order: Order
    # Chosen by `all` or a range, so it may be passed over if it does not fit the ship.
    in_bulk: bool


def parse_line(line: str, language: Language, names: Names) -> list[Given]:
    return _Reader(Cursor(line), language, names).line()


def parse_orders(text: str, language: Language, names: Names) -> Orders:
    """Read text that is known to be sound, such as a stored draft."""
    lines = (parse_line(line, language, names) for line in split_lines(text))
    return Orders(given.order for line in lines for given in line)


class _Reader:
    def __init__(self, cursor: Cursor, language: Language, names: Names) -> None:
        self.cursor = cursor
        self.language = language
        self.names = names
        # The ship that suggestions are written for.
        self.subject = names.mine[0] if names.mine else "A1"

    def line(self) -> list[Given]:
        # A slash command's box joins pasted lines, so one line may hold many ships' orders.
        given: list[Given] = []
        self.skip_between()
        while not self.cursor.done:
            ships = self.ships()
            self.subject = next(iter(ships))
            orders = self.group(self.clauses())
            given += [
                Given(Order(ship, clauses), in_bulk)
                for ship, in_bulk in ships.items()
                for clauses in orders
            ]
        return given

    def skip_between(self) -> None:
        """Pass over commas, bullets and a list's numbering."""
        cursor = self.cursor
        cursor.skip(*_BETWEEN)
        if cursor.peek().kind == "number" and cursor.peek(1).text in (".", ")", "-"):
            after = self.ship_ahead(2) or cursor.peek(2).text == "all"
            cursor.at += 2 if after else 0

    def ship_ahead(self, offset: int = 0) -> tuple[str, int] | None:
        """The longest run of coming tokens that names a ship: its key and its length."""
        found, spelling, count, last = None, "", 0, "sign"
        while len(spelling) < self.names.longest:
            token = self.cursor.peek(offset + count)
            count += 1
            if token.text in ("-", ".") and last == "word":
                last = "sign"
                continue
            if token.kind in ("end", "sign") or token.kind == last == "number":
                break
            spelling, last = spelling + token.text, token.kind
            if self.names.knows(spelling):
                found = spelling, count
        return found

    def ship(self, friend: bool) -> str:
        if not (found := self.ship_ahead()):
            raise self.no_such_ship()
        self.cursor.at += found[1]
        code = self.names.pick(found[0], friend)
        # "A1 Argo", as reports print her, is one ship.
        again = self.ship_ahead()
        if again and again[0] != found[0] and self.names.means(again[0], code):
            self.cursor.at += again[1]
        return code

    def no_such_ship(self) -> Malformed:
        cursor = self.cursor
        word = cursor.peek().text
        if len(word) == 1 and word.isalpha() and cursor.peek(1).kind == "number":
            code = clipped(word.upper() + cursor.peek(1).text)
            return Malformed(f"There is no ship {code} in this battle.")
        for count in (1, 2, 3):
            typed = " ".join(cursor.peek(i).text for i in range(count))
            if guess := self.names.guess(typed):
                name = self.names.ships[guess].name
                return Malformed(
                    f"There is no ship called “{clipped(typed)}”. Did you mean {guess} {name}?",
                    cursor.mended(count, guess),
                )
        return Malformed(f"There is no ship called “{clipped(word)}”.")

    def ships(self) -> dict[str, bool]:
        """The ships that an order is for, and whether each was chosen in bulk."""
        cursor = self.cursor
        if cursor.skip("all", "everyone"):
            cursor.skip("ships")
            if not self.names.mine:
                raise Illegal("You have no ships left to order.")
            return dict.fromkeys(self.names.mine, True)
        if not self.ship_ahead() and self.verb_ahead():
            raise Malformed(
                "Say which ship this is for.",
                cursor.mended(1, f"{self.subject} {cursor.peek().text}"),
            )
        chosen: dict[str, bool] = {}
        while True:
            first = self.ship(friend=True)
            if chosen and not self.names.is_friend(first):
                subject = next(iter(chosen))
                raise Ambiguous(
                    f"{first} is an enemy ship. Say what to do about her, or write “back” "
                    "to go astern.",
                    f"{subject} attack {first}",
                )
            chosen |= self.through(first)
            cursor.skip(",", "and")
            while cursor.peek().kind == "number" and (code := self.sister(first)):
                chosen |= self.through(code)
                cursor.skip(",", "and")
            if not self.ship_ahead() or self.verb_wins():
                return chosen

    def sister(self, code: str) -> str | None:
        """The ship that a bare number stands for, as the 8 in A5-8."""
        sister = self.names.ships[code].side + self.cursor.peek().text
        if sister not in self.names.ships:
            return None
        self.cursor.take()
        return sister

    def through(self, first: str) -> dict[str, bool]:
        cursor = self.cursor
        if cursor.peek().text != "-":
            return {first: False}
        cursor.take()
        if self.verb_wins():
            return {first: False}
        if cursor.peek().kind == "number":
            if not (last := self.sister(first)):
                raise Malformed(f"There is no ship number {clipped(cursor.peek().text)}.")
        elif self.ship_ahead() or cursor.peek(1).kind == "number":
            last = self.ship(friend=True)
        else:
            return {first: False}
        if self.names.ships[first].side != self.names.ships[last].side:
            raise Malformed(f"{first} and {last} are on different sides, so they make no range.")
        codes = list(self.names.ships)
        low, high = sorted((codes.index(first), codes.index(last)))
        return dict.fromkeys(codes[low : high + 1], True)

    def verb_ahead(self, offset: int = 0) -> tuple[Verb, int] | None:
        cursor = self.cursor
        words = tuple(cursor.peek(offset + i).text for i in range(self.language.longest))
        for count in range(len(words), 1, -1):
            if verb := self.language.phrases.get(words[:count]):
                return verb, count
        if offset < 2 and words[0] in _LEAD_INS and (led := self.verb_ahead(offset + 1)):
            return led[0], led[1] + 1
        verb = self.language.phrases.get(words[:1])
        return (verb, 1) if verb else None

    def verb_wins(self) -> bool:
        """Whether a verb comes next, and not a ship whose name starts like one."""
        verb, ship = self.verb_ahead(), self.ship_ahead()
        return verb is not None and (ship is None or verb[1] >= ship[1])

    def clauses(self) -> list[Clause]:
        cursor = self.cursor
        clauses: list[Clause] = []
        self.skip_between()
        while not cursor.done:
            if self.verb_wins() and (found := self.verb_ahead()):
                cursor.at += found[1]
                clauses.append(self.clause(found[0]))
            elif clauses and (self.friend_ahead() or cursor.peek().text == "all"):
                break
            else:
                raise self.no_such_verb(clauses)
            self.skip_between()
        if not clauses:
            raise Malformed(f"Say what {self.subject} is to do.", f"{self.subject} ahead full")
        return clauses

    def friend_ahead(self) -> bool:
        found = self.ship_ahead()
        return found is not None and self.names.is_friend(self.names.pick(found[0], True))

    def no_such_verb(self, clauses: list[Clause]) -> Malformed:
        cursor = self.cursor
        word = cursor.peek().text
        if clauses and (found := self.ship_ahead()):
            code = self.names.pick(found[0], False)
            return Malformed(f"{code} cannot follow “{clauses[-1]}”: it takes no such target.")
        if cursor.peek().kind == "number":
            return Malformed(f"The number {clipped(word)} belongs to no order.")
        if word in _LEAD_INS[:3]:
            return Malformed("Say which way to turn.", cursor.mended(1, "port"))
        phrases = {" ".join(words): verb for words, verb in self.language.phrases.items()}
        for count in (3, 2, 1):
            tokens = [cursor.peek(i) for i in range(count)]
            if all(token.kind == "word" for token in tokens):
                typed = " ".join(token.text for token in tokens)
                alike = (each for each in phrases if each.count(" ") == count - 1 and len(each) > 2)
                if guess := nearest(typed, alike):
                    mended = cursor.mended(count, phrases[guess].name)
                    return Malformed(f"“{clipped(typed)}” is not an order.", mended)
        return Malformed(f"“{clipped(word)}” is not an order. /help lists them.")

    def clause(self, verb: Verb) -> Clause:
        clause = Clause(verb)
        for argument in verb.takes:
            if argument == "point":
                clause = replace(clause, point=self.point(verb))
            elif argument in ("enemy", "friend"):
                clause = replace(clause, target=self.target(verb, argument == "friend"))
            else:
                clause = replace(clause, amount=self.amount(verb, argument))
        return clause

    def example(self, verb: Verb) -> str:
        def sample(argument: Argument) -> str:
            ships = (
                code
                for code in self.names.ships
                if code != self.subject and self.names.is_friend(code) == (argument == "friend")
            )
            return _EXAMPLES.get(argument) or next(ships, "")

        return " ".join([self.subject, verb.name, *map(sample, verb.takes)]).strip()

    def number(self, decimal_comma: bool) -> float:
        cursor = self.cursor
        split = cursor.peek(1).text == "," and cursor.peek(2).text.isdecimal() and cursor.joined(3)
        text = cursor.take().text
        if decimal_comma and split and text.isdecimal():
            cursor.take()
            text += "." + cursor.take().text
        if float(text) > LARGEST:
            raise Malformed(f"{clipped(text, 12)} is too large: numbers go up to {LARGEST}.")
        return round(float(text), 3)

    def amount(self, verb: Verb, argument: Argument) -> Amount:
        cursor = self.cursor
        if cursor.peek().text == "-" and cursor.peek(1).kind == "number":
            raise Malformed(f"“{verb.name}” takes no minus sign.", cursor.mended(1, ""))
        amount: Amount = "full"
        if cursor.peek().kind == "number":
            amount = self.number(decimal_comma=True)
            if argument == "count" and amount != int(amount):
                raise Malformed(f"“{verb.name}” needs a whole number.", self.example(verb))
        elif argument != "distance":
            raise Malformed(f"“{verb.name}” needs a number.", self.example(verb))
        elif cursor.skip("half"):
            amount = "half"
        else:
            cursor.skip("full", "max")
        cursor.skip(*_UNITS[argument])
        return amount

    def point(self, verb: Verb) -> Point:
        cursor = self.cursor
        coordinates: list[float] = []
        while cursor.peek().kind == "number" and len(coordinates) < 2:
            coordinates.append(self.number(decimal_comma=False))
            cursor.skip(",")
        if len(coordinates) < 2:
            raise Malformed(
                f"“{verb.name}” needs a point from the map's grid: east, then north.",
                self.example(verb),
            )
        if cursor.peek().kind == "number" and cursor.peek(1).text not in (".", ")"):
            raise Ambiguous(
                "A point is two numbers, and here a comma separates them. "
                "Write decimals with a full stop.",
                f"{self.subject} {verb.name} 20.5,14",
            )
        return coordinates[0], coordinates[1]

    def target(self, verb: Verb, friend: bool) -> str | None:
        cursor = self.cursor
        if not self.ship_ahead():
            cursor.skip("at", "on", "with", "the", *(["to"] if not verb.anyone else []))
        found = self.ship_ahead()
        if cursor.peek().kind != "word" or (not found and self.verb_ahead()):
            if verb.anyone:
                return None
            raise Malformed(f"“{verb.name}” needs a ship.", self.example(verb))
        if verb.anyone and self.starts_next_order(found):
            return None
        return self.ship(friend)

    def starts_next_order(self, found: tuple[str, int] | None) -> bool:
        if found is None:
            return self.cursor.peek().text in ("all", "and", "then")
        is_friend = self.names.is_friend(self.names.pick(found[0], False))
        return is_friend and self.cursor.peek(found[1]).kind != "end"

    def group(self, clauses: list[Clause]) -> list[tuple[Clause, ...]]:
        kinds: dict[str, list[Clause]] = {}
        for clause in clauses:
            same = kinds.setdefault(clause.verb.kind, [])
            if same and not (same[0].verb.leg and clause.verb.leg):
                raise Ambiguous(
                    f"“{same[0]}” and “{clause}” cannot both be done. Give one of them.",
                    f"{self.subject} {clause}",
                )
            same.append(clause)
            if len(same) > MOST_LEGS:
                raise Malformed(f"A move may have {MOST_LEGS} legs at most.")
        return [tuple(same) for same in kinds.values()]
