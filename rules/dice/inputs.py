"""Typed settings (`stone range=2 fire`) read into a model: procedures' inputs, battles' options."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar, get_args, get_origin

from pydantic import ConfigDict, ValidationError
from pydantic.fields import FieldInfo

from rules.dice.phrases import AGAINST, YES_OR_NO, Vocabulary, is_number, words_of
from rules.errors import Refusal
from rules.model import Frozen
from rules.words import choose, clipped, key, listed, nearest

LONGEST = 500
_SHORTEST = 3
# How the inputs of the side that attacks begin.
_ACTING = ("attacker", "rammer", "melee")


class Dashed(Frozen):
    """A model whose fields people write with dashes."""

    model_config = ConfigDict(
        alias_generator=lambda name: name.replace("_", "-"), populate_by_name=True
    )
    # Other words for its names and values, in lower case.
    synonyms: ClassVar[Mapping[str, str]] = {}
    # Inputs that a bare number is rarely meant for. A "+1" may still be a bonus.
    named_only: ClassVar[Collection[str]] = ()


D = TypeVar("D", bound=Dashed)


def fields(model: type[Dashed]) -> dict[str, FieldInfo]:
    return {field.alias or name: field for name, field in model.model_fields.items()}


def choices(field: FieldInfo) -> tuple[str, ...]:
    """The words that a field takes, whether it holds one, one or none, or several."""
    literals = (each for each in _parts(field.annotation) if get_origin(each) is Literal)
    return tuple(each for literal in literals for each in get_args(literal))


def is_flag(model: type[Dashed], name: str) -> bool:
    return fields(model)[name].annotation is bool


def is_list(field: FieldInfo) -> bool:
    return get_origin(field.annotation) in (tuple, frozenset, list)


def is_name(field: FieldInfo) -> bool:
    return str in _parts(field.annotation)


def _parts(annotation: Any) -> list[Any]:
    return [annotation, *(part for each in get_args(annotation) for part in _parts(each))]


def usage(model: type[Dashed]) -> str:
    """Such as "weapon=bolt|stone range=N [fire]"."""
    parts = []
    for name, field in fields(model).items():
        value = "|".join(choices(field)) or ("NAME" if is_name(field) else "N")
        if is_list(field):
            value += ",…"
        part = name if field.annotation is bool else f"{name}={value}"
        parts.append(part if field.is_required() else f"[{part}]")
    return " ".join(parts)


def read_inputs(
    model: type[D], text: str, what: str = "input", defaults: Mapping[str, object] | None = None
) -> D:
    """Values may be named, given by position, or (flags and choices) be bare words."""
    return validated(model, {**(defaults or {}), **typed_values(model, text, what)}, what)


def typed_values(
    model: type[Dashed], text: str, what: str = "input", wanted: Collection[str] = ()
) -> dict[str, Any]:
    return reading(model, text, what, wanted=wanted).values


class Reading(NamedTuple):
    values: dict[str, Any]
    # The inputs whose values came without their names.
    bare: list[str]


def reading(
    model: type[Dashed],
    text: str,
    what: str = "input",
    skipping: Collection[str] = (),
    wanted: Collection[str] = (),
) -> Reading:
    """Only what the text gives, not yet validated.

    No bare value goes to a field in `skipping`. Where there are too few bare numbers for all the
    fields, those that are required get theirs first, and then those that are `wanted`.
    """
    if len(text) > LONGEST:
        raise Refusal(f"That is too long: {what}s may be {LONGEST} characters in all.")
    known = fields(model)
    values: dict[str, Any] = {}
    words = words_of(text, _vocabulary(model))
    if set(words) - set(AGAINST) and not known:
        raise Refusal(f"This takes no {what}s, but was given “{clipped(text)}”.")
    placed = _placed(words, known, set(skipping), wanted, what, model.named_only)
    for name, value in placed:
        field = known[name]
        if is_list(field):
            items = (item for item in value.split(",") if item and item != "none")
            values[name] = [*values.get(name, ()), *(_value(name, field, each) for each in items)]
        elif name in values:
            raise Refusal(f"The {what} {name} is given twice.")
        else:
            values[name] = _value(name, field, value)
    bare = (name for name, _ in placed[sum("=" in word for word in words) :])
    return Reading(values, [n for n in bare if not is_flag(model, n) and not is_list(known[n])])


def validated(model: type[D], values: Mapping[str, object], what: str = "input") -> D:
    """Make the model from its values, or refuse in words that a player can act on."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise _refusal(model, values, error.errors()[0], what) from None


def check_part(model: type[Dashed], values: Mapping[str, object]) -> None:
    """Refuse a bad value among some inputs, though others are still to come."""
    try:
        model.model_validate(values)
    except ValidationError as error:
        for each in error.errors():
            if each["loc"] and each["type"] != "missing":
                raise _refusal(model, values, each, "input") from None


def _refusal(
    model: type[Dashed], values: Mapping[str, object], error: Mapping[str, Any], what: str
) -> Refusal:
    if not error["loc"]:
        return Refusal(error["msg"].removeprefix("Value error, "))
    name = str(error["loc"][0])
    if error["type"] == "missing":
        return Refusal(f"The {what} {name} is missing. Give: {usage(model)}")
    why = error["msg"].removeprefix("Input ").split(",")[0]
    return Refusal(f"The {what} {name} {why}, not “{clipped(str(values[name]))}”.")


def _takes_number(field: FieldInfo) -> bool:
    return field.annotation is not bool and not is_name(field) and not choices(field)


def _vocabulary(model: type[Dashed]) -> Vocabulary:
    known = {key(name): field for name, field in fields(model).items()}
    flags = {name for name, field in known.items() if field.annotation is bool}
    numbers = {name for name, field in known.items() if _takes_number(field)}
    return Vocabulary(
        flags=flags,
        numbers=numbers,
        worded=set(known) - flags - numbers,
        lists={name for name, field in known.items() if is_list(field)},
        choices={key(word) for field in known.values() for word in choices(field)},
        decimals=any(float in _parts(field.annotation) for field in known.values()),
        synonyms=model.synonyms,
    )


def _placed(
    words: list[str],
    known: dict[str, FieldInfo],
    taken: set[str],
    wanted: Collection[str],
    what: str,
    named_only: Collection[str],
) -> list[tuple[str, str]]:
    """Named values go first, so that a bare one takes a place that is still free."""
    named = (word.split("=", 1) for word in words if "=" in word)
    placed = [(choose(what, name, {each: each for each in known}), value) for name, value in named]
    taken |= {name for name, _ in placed}
    bare = [word for word in words if "=" not in word]
    counts = [name for name, field in known.items() if _takes_number(field) and name not in taken]
    counts.sort(key=lambda name: (not known[name].is_required(), name not in wanted))
    numbers, last = sum(map(is_number, bare)), ""
    for place, word in enumerate(bare):
        if word in AGAINST:
            # But in "rammers vs boarders +1 -1", the numbers are a pair of their own.
            if (later := sum(map(is_number, bare[place:]))) < 2 or later < numbers:
                closed = {name for name in known if name.startswith(_ACTING)} - taken
                counts, last = [name for name in counts if name not in closed], ""
                taken |= closed
            continue
        free = {name: field for name, field in known.items() if name not in taken or is_list(field)}
        # In "rammers boarders -1", the grade is that of the boarders.
        its_own = [name for name in counts if name in free and name.startswith(f"{last}-")]
        signed = numbers == 1 and word[0] in "+-"
        candidates = its_own + counts if signed else counts
        among = [name for name in candidates if name not in named_only][:numbers]
        if word[0] == "+" and is_number(word):
            among = _modifiers(known, candidates)
        name, value = _place(word, known, free, among)
        if not name and last and is_name(known[last]) and not is_number(word):
            # A name may be in several words, as "great ship" is.
            name, value = last, f"{placed.pop()[1]} {word}"
        if not name and word.isdecimal() and (could := [n for n in named_only if n in free]):
            either = listed([f"{each}={clipped(word)}" for each in could], "or")
            raise Refusal(f"Say what “{clipped(word)}” is: {either}.")
        placed.append((name, value) if name else _misfit(word, known, free, what))
        taken.add(last := placed[-1][0])
    return placed


def _modifiers(known: dict[str, FieldInfo], counts: list[str]) -> list[str]:
    """Those that "+1" could be meant for: it is no range, and no number of guns."""
    grades = [n for n in counts if any(getattr(m, "ge", 0) < 0 for m in known[n].metadata)]
    bonuses = [name for name in counts if name.endswith("bonus")]
    return grades or (bonuses if len(bonuses) == 1 else [])


def _place(
    word: str, known: dict[str, FieldInfo], free: dict[str, FieldInfo], counts: Collection[str]
) -> tuple[str, str]:
    """The input that a bare word is for, or "", and its value."""
    if word[0] in "-!" and not is_number(word):
        return "", word
    flags = {name: (name, "yes") for name, field in known.items() if field.annotation is bool}
    meanings = {each: (name, each) for name in reversed(free) for each in choices(free[name])}
    meanings |= flags
    # A number is compared as it is: a 1.0 is no 10.
    spelt = str if is_number(word) else key
    if same := [meant for each, meant in meanings.items() if spelt(each) == spelt(word)]:
        return same[-1]
    begun = meanings.get(_begun(word, meanings), ("", word))
    others = (part for name in known if name != begun[0] for part in name.split("-"))
    if begun[0] in flags and "-" in begun[0] and any(e.startswith(key(word)) for e in others):
        # "attacker" is no more her admiral than her crew.
        return "", word
    if begun[0]:
        return begun
    for name, field in free.items():
        if name in counts if is_number(word) else is_name(field):
            return name, word
    return begun


def _misfit(
    word: str, known: dict[str, FieldInfo], free: dict[str, FieldInfo], what: str
) -> tuple[str, str]:
    """Give a word to the input that can best say what is wrong with it."""
    offers = {each: name for name, field in free.items() for each in choices(field)}
    if offers and word[0].isalpha():
        return offers[nearest(word, offers) or next(iter(offers))], word
    raise Refusal(f"“{clipped(word)}” fits no {what}. They are {listed(list(known))}.")


def _begun(word: str, among: Collection[str]) -> str:
    """The only one that begins with the word, if that is long enough to be no accident."""
    begun = [each for each in among if key(each).startswith(key(word))]
    return begun[0] if len(begun) == 1 and len(key(word)) >= _SHORTEST else ""


def _value(name: str, field: FieldInfo, value: str) -> object:
    if field.annotation is bool:
        return yes_or_no(name, value)
    if known := choices(field):
        if begun := _begun(value, known):
            return begun
        # A field that also takes any name leaves it to the book to know the others.
        return value if is_name(field) else choose(name, value, {each: each for each in known})
    return value


def yes_or_no(name: str, typed: str) -> bool:
    if typed not in YES_OR_NO:
        raise Refusal(f"{name} is yes or no, not “{clipped(typed)}”.")
    return YES_OR_NO[typed]
