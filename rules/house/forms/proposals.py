"""What a filled-in form would do to a server's house rules, before anything is saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.edition import Edition
from rules.errors import Refusal
from rules.fleets.fleet import tidy
from rules.fleets.fleet_rules import fleet_rules_for
from rules.house.checking import MOST_FAULTS, changes, faults_of
from rules.house.editing import edited
from rules.house.forms import scenario_form
from rules.house.forms.class_form import ClassForm
from rules.house.forms.dice_table import DiceTable
from rules.house.forms.lines import Page, Reading
from rules.house.races import read_addition
from rules.house.reading import parsed, require_small
from rules.house.standard import house_limits_of
from rules.model import Frozen
from rules.words import choose, key

Subject = Literal["class", "table", "scenario", "addition"]
_NAME = "Name"


class Filled(Frozen):
    """A form as it was sent. It is stored until it is saved."""

    subject: Subject
    game: str
    # The class that it began from, or the table's name.
    about: str = ""
    texts: tuple[str, ...]


@dataclass(frozen=True)
class Proposal:
    # The class, table or scenario.
    name: str
    # Each names its line. Nothing may be saved unless there are none.
    faults: Sequence[str] = ()
    # The whole of the server's file, as it would be.
    text: str = ""
    changes: Sequence[str] = ()
    notes: Sequence[str] = ()


def class_form(edition: Edition) -> ClassForm:
    if (form := house_limits_of(edition.game).class_form) is None:
        raise Refusal(f"The classes of {edition.game} can be changed only in a file.")
    return form(edition.book())


def dice_table(game: str, name: str) -> DiceTable:
    return choose("table", name, house_limits_of(game).tables)


def class_pages(edition: Edition, like: str, name: str = "") -> list[Page]:
    """The form for changing the class `like`, or for making `name` from her."""
    name = tidy(name) or like
    hint = "A new name makes a new class"
    pages = class_form(edition).pages(like, new=key(name) != key(like))
    return [Page(_NAME, name, hint, lines=False), *pages]


def blank_pages(edition: Edition, filled: Filled) -> list[Page]:
    """The boxes that a form had before they were filled in."""
    if filled.subject == "class":
        return class_pages(edition, _like(edition, filled))
    if filled.subject == "table":
        return [dice_table(filled.game, filled.about).page(edition.book())]
    return scenario_form.pages(edition)


def propose(edition: Edition, filled: Filled) -> Proposal:
    reading, name = Reading(), filled.about
    if filled.subject == "class":
        name = _read_class(reading, edition, filled)
    elif filled.subject == "table":
        dice_table(filled.game, name).read(reading, edition.book(), filled.texts[0])
    elif filled.subject == "scenario":
        name = scenario_form.read(reading, edition, filled.texts)
    else:
        read_addition(reading, edition, filled.texts[0])
    if reading.faults:
        return Proposal(name, reading.faults[:MOST_FAULTS])
    text = edited(edition.game, edition.text, reading.edits)
    require_small(len(text.encode()))
    if faults := list(dict.fromkeys(map(reading.worded, faults_of(edition.game, parsed(text))))):
        return Proposal(name, faults[:MOST_FAULTS])
    told = changes(Edition(edition.game, text), edition.text)
    return Proposal(name, text=text, changes=told, notes=reading.notes)


def _like(edition: Edition, filled: Filled) -> str:
    return fleet_rules_for(edition).class_name(filled.about)


def _read_class(reading: Reading, edition: Edition, filled: Filled) -> str:
    form, like = class_form(edition), _like(edition, filled)
    typed, *texts = filled.texts
    name = next((each for each in form.classes if key(each) == key(typed)), tidy(typed).lower())
    if not name:
        reading.faults.append(f"{_NAME}: Give her class a name.")
    reading.places[form.under, name] = _NAME
    form.read(reading, name, like, texts)
    made = reading.edits[form.under, name]
    if name != like and "also" in made:
        # Her model's other names go on meaning her model.
        made["also"] = [each for each in made["also"] if each not in form.classes[like].also]
    if name != like and name in form.classes:
        reading.notes.append(f"This replaces the {name}.")
    return name
