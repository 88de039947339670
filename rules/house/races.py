"""A race as a file of its own, and adding such a file to a server's house rules."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules.edition import Edition
from rules.errors import Refusal
from rules.house.editing import as_table
from rules.house.forms.lines import Reading
from rules.house.limits import Path
from rules.house.overlay import overlaid
from rules.house.reading import parsed
from rules.house.standard import GAME, SCENARIOS, book_type, house_limits_of
from rules.words import choose


def races(edition: Edition) -> dict[str, list[Path]]:
    """Each race, with the keys of the book that its ships need."""
    return house_limits_of(edition.game).races(edition.book())


def race_file(edition: Edition, typed: str) -> tuple[str, str]:
    """The race's name, and its file."""
    if not (known := races(edition)):
        raise Refusal(f"The ships of {edition.game} have no races. Leave the race out.")
    race = choose("race", typed, {name: name for name in known})
    book, usual = edition.book(), Edition(edition.game).book()
    parts = [f'# {race} ships for Navarch. Send this with /house add.\n{GAME} = "{edition.game}"\n']
    for under, name in known[race]:
        entry, standard = getattr(book, str(under))[name], getattr(usual, str(under)).get(name)
        is_class = under == house_limits_of(edition.game).classes
        # A standard weapon is left as the other server has it. A changed one needs every key.
        if is_class or entry != standard:
            brief = is_class or standard is None
            data = entry.model_dump(mode="json", exclude_defaults=brief, exclude_none=True)
            parts.append(as_table((under, name), data))
    return race, "\n".join(parts)


def read_addition(reading: Reading, edition: Edition, text: str) -> None:
    """Note the edits that lay a file over the server's, as the server's lies over the standard."""
    ours, theirs = parsed(edition.text), parsed(text)
    theirs.pop(GAME, None)
    merged = overlaid(book_type(edition.game), ours, theirs)
    if isinstance(scenarios := theirs.get(SCENARIOS), dict):
        merged[SCENARIOS] = overlaid(None, ours.get(SCENARIOS), {}) | scenarios
    reading.edits |= dict(_entries(ours, merged))


def _entries(ours: Mapping[str, Any], merged: Mapping[str, Any]) -> Iterator[tuple[Path, Any]]:
    for name, value in merged.items():
        if value == (old := ours.get(name)):
            continue
        if isinstance(value, dict) and isinstance(old, dict | None):
            changed = (each for each in value.items() if (old or {}).get(each[0]) != each[1])
            yield from (((name, inner), entry) for inner, entry in changed)
        else:
            yield (name,), value
