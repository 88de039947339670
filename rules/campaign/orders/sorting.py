"""Sort typed text into politics, new names and orders to ships, and put each in its own words."""

import re
from dataclasses import dataclass, field

from rules.campaign.orders import politeness, renaming, verbs
from rules.campaign.orders.political_orders import Dealings
from rules.campaign.orders.political_words import Parley
from rules.campaign.view import View
from rules.errors import Refusal
from rules.orders.errors import OrderError
from rules.orders.names import Names
from rules.orders.parse import parse_line
from rules.orders.plain.reading import LONGEST_LINE
from rules.orders.sentences import MOST_SENTENCES
from rules.orders.tokens import split_lines
from rules.words import clipped

_RENAMING = re.compile(r"(.*?)(\brename\b[^,]*)(.*)", re.IGNORECASE)


@dataclass
class Sorting:
    view: View
    names: Names
    dealings: Dealings
    _reworded: dict[str, tuple[list[str], str]] = field(default_factory=dict)

    def sort(self, text: str) -> tuple[str, list[str]]:
        """Give the politics to `dealings`. Returns the rest, and notes on how it was read."""
        if len(typed := split_lines(text)) > MOST_SENTENCES:
            raise Refusal(f"That is too long: give {MOST_SENTENCES} orders at most.")
        parley, lines, notes = Parley(self.view, lambda line: bool(self._reword(line)[1])), [], []
        idle = True
        for line in typed:
            if renaming.parted(line)[0]:
                lines.append(self._renaming(line))
                continue
            rest = self.dealings.amend(line, parley)
            idle &= rest == [line]
            for part in rest:
                sentences, read = self._reword(part)
                lines += sentences
                if read and sentences != [self._subject_first(part)]:
                    notes.append(f"Read as “{clipped(read, 200)}”.")
        # Courtesy alone is no order, and is answered as such.
        return "\n".join(typed if idle and not lines else lines), notes

    @property
    def _home(self) -> str:
        return self.view.book.homes[self.view.mine.side]

    def _subject_first(self, line: str) -> str:
        return verbs.subject_first(line, self._home)

    def _bare(self, text: str) -> list[str]:
        if len(text) > LONGEST_LINE:
            return [text]
        return politeness.bare(text, self.names, self._home)

    def _reword(self, line: str) -> tuple[list[str], str]:
        """Its orders to ships, and how they are read, if they can be. An exact line is kept."""
        if line not in self._reworded:
            sentences = [self._subject_first(line)]
            if not (read := self._reading(sentences)):
                sentences = list(map(self._subject_first, self._bare(line)))
                read = self._reading(sentences)
            self._reworded[line] = sentences, read
        return self._reworded[line]

    def _reading(self, sentences: list[str]) -> str:
        if sum(map(len, sentences)) > LONGEST_LINE:
            return ""
        try:
            lines = [parse_line(each, verbs.LANGUAGE, self.names) for each in sentences]
        except OrderError:
            return ""
        return "; ".join(str(given.order) for line in lines for given in line)

    def _renaming(self, line: str) -> str:
        """The new name is free text, so only what comes before it or after a comma is filler."""
        if not (found := _RENAMING.fullmatch(line)):
            return line
        subject = " ".join(self._bare(found[1]))
        return f"{subject} {found[2]}{found[3] if self._bare(found[3]) else ''}".strip()
