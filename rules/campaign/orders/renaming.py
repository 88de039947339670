"""The order `rename`. A new name is free text, so it is read apart from the other orders."""

import re
from collections.abc import Iterable, Mapping

from rules.campaign import naming
from rules.campaign.play.season import Season
from rules.campaign.view import View
from rules.errors import Refusal
from rules.game import Checked, Problem
from rules.orders.errors import Illegal, OrderError
from rules.orders.tokens import split_lines
from rules.words import choose, counted, key

_VERB = re.compile(r"\brename\b:?", re.IGNORECASE)
_LINK = re.compile(r"^(?:to|as)\s+|^[=:]\s*", re.IGNORECASE)
_CLEAR = re.compile(r"(?P<after>.+)\sclear|clear(?:\s(?P<before>.+))?", re.IGNORECASE)


def parted(text: str) -> tuple[list[str], str]:
    """The lines that rename something, and the rest of the text."""
    lines = split_lines(text)
    rest = "\n".join(line for line in lines if not _VERB.search(line))
    return [line for line in lines if _VERB.search(line)], rest


def read(
    view: View, lines: Iterable[str], before: Mapping[str, str] = {}
) -> tuple[dict[str, str], list[Problem]]:
    """The new name for each squadron's code or ship's name, and the lines that are refused."""
    wanted, problems = dict(before), []
    for line in lines:
        try:
            subject, typed = _halves(view, line)
            wanted[subject] = _vetted(view, subject, typed, wanted)
            if wanted[subject] == _present(view, subject):
                del wanted[subject]
        except Refusal as refusal:
            kind = refusal.kind if isinstance(refusal, OrderError) else Illegal.kind
            problems.append(Problem(line=line, kind=kind, reason=str(refusal)))
    return wanted, problems


def _subjects(view: View) -> dict[str, str]:
    squadrons = view.mine.squadrons
    return (
        {code: code for code in squadrons}
        | {each.name: code for code, each in squadrons.items() if each.name}
        | {ship.name: ship.name for each in squadrons.values() for ship in each.ships}
    )


def _halves(view: View, line: str) -> tuple[str, str]:
    subjects = _subjects(view)
    subject, name = (half.strip(" :-•*") for half in _VERB.split(line, 1))
    if "," in subject:
        raise Illegal("A new name needs a line of its own, such as: A1 rename Home Fleet")
    if not subject:
        # As in "rename Morning Star to Dawn": the longest start that names something.
        words, known = name.split(), set(map(key, subjects))
        starts = range(min(len(words), naming.LONGEST), 0, -1)
        cut = next((n for n in starts if key("".join(words[:n])) in known), 1)
        subject, name = " ".join(words[:cut]), " ".join(words[cut:])
    if not (subject and name):
        raise Illegal("Say what is renamed, and its new name, such as: A1 rename Home Fleet")
    return choose("squadron or ship of yours", subject, subjects), _LINK.sub("", name)


def _present(view: View, subject: str) -> str:
    squadron = view.mine.squadrons.get(subject)
    return squadron.name if squadron else subject


def _vetted(view: View, subject: str, typed: str, wanted: dict[str, str]) -> str:
    own = _present(view, subject)
    taken = [name for name in naming.names_of(view.mine) if name != own]
    taken += (name for each, name in wanted.items() if each != subject)
    # Read again from the draft, "to Arms" would lose its first word.
    if _LINK.match(typed):
        raise Illegal(f"“{typed}” would be misread in an order. Choose another name.")
    return naming.for_orders(typed, [*taken, *naming.fixed_names(view.book)])


def amend(view: View, others: Checked, draft: str, text: str) -> Checked:
    """Add the new names in a draft and in typed text to the other orders that those hold."""
    wanted, problems = read(view, parted(draft)[0])[0], []
    for line in split_lines(text):
        if _VERB.search(line):
            wanted, refused = read(view, [line], wanted)
            problems += refused
        elif found := _CLEAR.fullmatch(line):
            cleared = key(found["after"] or found["before"] or "all")
            gone = [s for name, s in _subjects(view).items() if cleared in (key(name), "all")]
            wanted = {each: name for each, name in wanted.items() if each not in gone}
    lines = (f"{subject} rename {name}" for subject, name in wanted.items())
    text = "\n".join(filter(None, [others.draft, *lines]))
    return others.model_copy(update={"draft": text, "problems": (*others.problems, *problems)})


def roll(view: View, draft: str, code: str) -> dict[str, str]:
    """A squadron and then its ships, each with the name that the draft leaves it."""
    ships = choose("squadron of yours", code, view.mine.squadrons).ships
    wanted = read(view, parted(draft)[0])[0]
    return {
        each: wanted.get(each, _present(view, each)) for each in (code, *(s.name for s in ships))
    }


def orders_for(view: View, draft: str, code: str, name: str, ships: str) -> str:
    """The orders that make a roll read as it has been rewritten."""
    was, lines = roll(view, draft, code), [line for line in ships.splitlines() if line.strip()]
    if len(lines) != len(was) - 1:
        raise Refusal(
            f"{code} has {counted(len(was) - 1, 'ship')}, but that is "
            f"{counted(len(lines), 'name')}. Keep each ship on her own line."
        )
    typed = dict(zip(was, map(str.strip, (name, *lines)), strict=True))
    return "\n".join(
        f"{each} rename to {naming.a_name(new)}"
        for each, new in typed.items()
        if new not in ("", was[each])
    )


def rename(season: Season, view: View, text: str) -> None:
    """It comes after the season's other orders are read, so those use the old names."""
    faction = season.war.factions[view.mine.side]
    wanted, lapsed = read(view, parted(text)[0])
    for problem in lapsed:
        season.tell("lapse", "2.3", f"“{problem.line}” lapses. {problem.reason}", faction.side)
    for subject, name in wanted.items():
        ship = next((each for each in faction.ships if each.name == subject), None)
        if key(name) != key(subject) and name not in (s.name for s in faction.squadrons.values()):
            # A ship that was laid down this season may have been given the name.
            name = naming.numbered(name, (each.name for each in faction.ships))
        if ship:
            ship.name = name
            season.record(ship, f"renamed from {subject}.")
        elif subject in faction.squadrons:
            faction.squadrons[subject].name = name
        else:
            continue
        season.tell("rename", "3.5", f"{subject} is now called {name}.", faction.side)
