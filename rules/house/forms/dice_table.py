"""A dice table as lines such as `5-6: crew`."""

import re
from itertools import groupby
from typing import Any, NamedTuple, get_args, get_origin

from rules.errors import Refusal
from rules.house.forms.lines import ROLLED, Line, Page, Reading, plain, rolls_in, rolls_text
from rules.house.limits import Path
from rules.house.overlay import shape_at
from rules.words import choose, clipped, fold

_PAGE = "Table"


class DiceTable(NamedTuple):
    # Where the book keeps it.
    path: tuple[str, ...]
    # The rule that it is for.
    rule: str
    # The rolls that need a line. With no `most`, the table decides the size of the die.
    least: int = 1
    most: int | None = 6
    # Modifiers can bring the score up to this, and the last line then serves.
    modified: int = 0
    # The book has a result for each face, and not rows of [least roll, result].
    by_face: bool = False

    def results(self, book: Any) -> dict[int, Any]:
        """By roll."""
        rows = book
        for step in self.path:
            rows = rows[step] if isinstance(rows, dict) else getattr(rows, step)
        if self.by_face:
            return dict(enumerate(rows, self.least))
        top = max(self.most or 0, *(start for start, _ in rows))
        return {n: max(row for row in rows if row[0] <= n)[1] for n in range(self.least, top + 1)}

    def lines(self, book: Any) -> list[str]:
        results, lines = self.results(book), []
        for result, run in groupby(results, results.get):
            rolls = list(run)
            open_ended = self.modified and rolls[-1] == max(results)
            lines.append(f"{f'{rolls[0]}+' if open_ended else rolls_text(rolls)}: {result}")
        return lines

    def page(self, book: Any) -> Page:
        words = self._words(book)
        hint = f"Results: {', '.join(words)}" if words else "Each result is a number"
        return Page(_PAGE, "\n".join(self.lines(book)), hint)

    def read(self, reading: Reading, book: Any, text: str) -> None:
        results: dict[int, Any] = {}
        lines: dict[int, Line] = {}
        for line in reading.lines(_PAGE, text):
            with reading.at(line):
                rolls, result = self._row(book, line.text)
                if twice := [roll for roll in rolls if roll in results]:
                    raise Refusal(f"A {twice[0]} is on line {lines[twice[0]].number} already.")
                results |= dict.fromkeys(rolls, result)
                lines |= dict.fromkeys(rolls, line)
        rolls = list(range(self.least, max(self.most or self.least, self.least, *results) + 1))
        if not reading.faults and (gaps := [roll for roll in rolls if roll not in results]):
            reading.faults.append(f"No line says what a roll of {rolls_text(gaps)} does.")
        if reading.faults:
            return
        if not self.by_face:
            rolls = [next(run) for _, run in groupby(rolls, results.get)]
        reading.edits[self.path] = [results[n] if self.by_face else [n, results[n]] for n in rolls]
        reading.places[self.path] = _PAGE
        reading.places |= {(*self.path, place): lines[roll] for place, roll in enumerate(rolls)}

    def _row(self, book: Any, text: str) -> tuple[list[int], Any]:
        found = ROLLED.fullmatch(fold(text))
        if not found or not found[3]:
            raise Refusal(f"Write the roll and then its result, as in “{self.lines(book)[0]}”.")
        rolls, said = rolls_in(found[1]), plain(found[3])
        if found[2]:
            rolls += range(rolls[-1] + 1, (self.most or 0) + 1)
        top = max(self.most, self.modified) if self.most else max(rolls)
        if outside := [roll for roll in rolls if not self.least <= roll <= top]:
            raise Refusal(f"A {outside[0]} cannot be rolled on this table.")
        if words := self._words(book):
            return rolls, choose("result", said, {word: word for word in words})
        said = re.sub(r" (?:box(?:es)?|points?|hits?)$", "", said)
        if not (said.isdecimal() and len(said) < 5) or fold(text).endswith(f" -{said}"):
            raise Refusal(f"The result must be a whole number from 0, not “{clipped(said)}”.")
        return rolls, int(said)

    def _words(self, book: Any) -> tuple[str, ...]:
        """The results that the game has rules for. None, if they are numbers."""
        row: Path = (*self.path, 0)
        shape = shape_at(type(book), row)
        shape = get_args(shape)[1] if get_origin(shape) is tuple else shape
        return tuple(each for each in get_args(shape) if isinstance(each, str))
