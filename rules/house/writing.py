"""The standard game as one commented file, for a server to change."""

import re
import textwrap
from collections.abc import Iterator

from rules.battle.scenario import scenario_texts
from rules.catalogue import rulesets
from rules.dice.inputs import usage
from rules.house.figures import ANY, span_at
from rules.house.limits import HouseLimits
from rules.house.scenarios import TABLE
from rules.house.standard import GAME, SCENARIOS, book_text, book_type, house_limits_of

_HEADING = re.compile(r"(\[+)([a-z].*?)(\]+)")
_NUMBER = re.compile(r'([\w-]+) = "?-?[\d.]+"?')

_PREFACE = """House rules for Navarch. Change what you like in a text editor, and send the file \
with /house upload. It is checked first, and serves only battles that begin afterwards.
Whatever you leave out stays standard, so you may keep only your changes. Anything with a name \
of its own (a class, say) that is given with all the keys that it needs replaces the standard \
one. To add one, copy another and rename it. A list is always replaced whole.
After a # comes a comment. Those beside numbers say what they may be. /rules explains each rule."""
_SCENARIOS = """Scenarios. To add one, copy another and change its name in every heading. To \
withdraw one, delete it and write NAME = false under [scenarios].
The table is {least} to {most} each way, from 0,0 in the south-west. A feature is "land" (if left \
out), "rocks" or a "shoal", and its outline is smoothed. There are two fleets, A and B, each with \
the edge that it withdraws by, and if you wish a zone = [west, south, east, north] to deploy in. \
A ship has a name, class, at = [east, north] and a compass heading, and may have fittings, \
rank = "flagship", and traits ({traits}). Ships must start clear of land and of each other.
objective = {{ win = "hold" }}, "escape" or "flagship" is a way to win: see /rules objectives. To \
hold may have at, radius and turns, and to escape side and share.
options: {options}"""


def template(game: str) -> str:
    """The text that `/house download` sends."""
    house_limits = house_limits_of(game)
    lines = [*_comment(_PREFACE), "", f'{GAME} = "{game}"', "", *_book(game, house_limits)]
    if game in rulesets():
        about = _SCENARIOS.format(
            least=TABLE[0],
            most=TABLE[1],
            traits=", ".join(house_limits.traits),
            options=re.sub(r"[\[\]]", "", usage(rulesets()[game].options_type)),
        )
        lines += ["", *_comment(about), f"[{SCENARIOS}]"]
        for name, text in scenario_texts(rulesets()[game].package).items():
            lines += ["", f"[{SCENARIOS}.{name}]"]
            for line in text.splitlines():
                heading = _HEADING.fullmatch(line)
                lines.append(heading.expand(rf"\1{SCENARIOS}.{name}.\2\3") if heading else line)
    return "\n".join(lines) + "\n"


def _book(game: str, house_limits: HouseLimits) -> Iterator[str]:
    notes, table = dict(house_limits.notes), ""
    # Its opening comment is for those who can see the source.
    text = re.sub(r"\A# Every figure.*?\n\n", "", book_text(game), flags=re.DOTALL)
    for line in text.splitlines():
        if heading := _HEADING.fullmatch(line):
            table = heading[2]
        opens = table.partition(".")[0] if heading else "" if table else line.partition(" =")[0]
        yield from _comment(notes.pop(opens, ""))
        if figure := _NUMBER.fullmatch(line):
            least, most = span_at(book_type(game), (*filter(None, table.split(".")), figure[1]))
            if (least, most) != ANY:
                line = f"{line:<25} # {least:g} to {most:g}"
        yield line


def _comment(text: str) -> Iterator[str]:
    for number, paragraph in enumerate(text.splitlines()):
        if number:
            yield "#"
        yield from (f"# {line}" for line in textwrap.wrap(paragraph, 92, break_on_hyphens=False))
