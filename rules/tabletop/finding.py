"""Find a procedure from a few letters of what players call it."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from rules.catalogue import procedure_named, procedures, rulesets, source_of
from rules.dice.inputs import LONGEST, check_part, choices, fields, is_name, typed_values
from rules.dice.procedure import Procedure
from rules.errors import Refusal
from rules.words import capital, clipped, key, nearest

AnyProcedure = Procedure[Any, Any, Any]
_LONGEST_NAME = 4
# Fewer letters could be anything, such as the start of a ship's code.
_SHORTEST = 3
_ANY_HIT = ("hits", "crits", "criticals", "damage", "attack", "melee", "fight", "shoot", "wound")
_EXAMPLE = "Type a few letters of one, such as: stone, ram or boarding."


class Found(NamedTuple):
    procedure: AnyProcedure
    name: str
    # The inputs that the name itself gives, and those that were typed after it.
    implied: str = ""
    rest: str = ""

    @property
    def game(self) -> str:
        return self.procedure.name.partition(".")[0]

    @property
    def handle(self) -> str:
        """Text that finds this and nothing else."""
        return f"{self.game} {self.name}" if self.implied else self.procedure.name

    @property
    def title(self) -> str:
        title = capital(self.name) if self.implied else self.procedure.title
        return f"{title} · {game_title(self.game)}"


@cache
def known() -> dict[str, AnyProcedure]:
    """Every procedure, by its name."""
    return {name: procedure for name, (_, procedure) in procedures().items()}


def game_title(game: str) -> str:
    return rulesets()[game].title if game in rulesets() else game.capitalize()


def find(text: str, here: Sequence[str] = (), aimed: bool = False) -> list[Found]:
    """All that the text could mean. `here` holds beginnings of names to prefer, the best first.

    A roll that is `aimed` at a sheet means one of the first, even if its inputs do not fit.
    """
    if len(text) > LONGEST:
        raise Refusal(f"That is too long: a rule and its inputs may be {LONGEST} characters.")
    if not text.strip():
        raise Refusal(f"Which rule? {_EXAMPLE}")
    first, *rest = text.split()
    if not here:
        with suppress(KeyError):
            # A full name is found without loading the other games.
            procedure = procedure_named(first)
            return [Found(procedure, procedure.title, rest=" ".join(rest))]
    for start in here:
        local = [each for each in _index() if each.procedure.name.startswith(start)]
        # A game that is named outright is meant, whatever is being played here.
        found = _matches(text, local)
        if fitting := [each for each in found if _fits(each)]:
            return fitting
        if found := (found if aimed else []) or _only_rule(text, start, aimed):
            return found
    found = _matches(text, _index())
    if not found:
        names = known() if "." in first else [each.name for each in _index()]
        hint = f"Did you mean {guess}?" if (guess := nearest(first, names)) else _EXAMPLE
        raise Refusal(f"There is no procedure called “{clipped(text.strip())}”. {hint}")
    # If the inputs fit none, the one that is meant here can say what is wrong with them.
    local = [each for each in found if each.procedure.name.startswith(tuple(here))]
    fitting = [each for each in found if _fits(each)]
    named = [each for each in fitting if _knows_names(each)]
    return named or local or fitting or found


def fully_read(text: str, here: Sequence[str], aimed: bool) -> list[Found]:
    """Those that `find` gives for which every word of the text is a name or a good input."""
    try:
        found = find(text, here, aimed)
    except Refusal:
        return []
    return [each for each in found if _fits(each) and _knows_names(each)]


def is_stray(text: str, found: Found, here: Sequence[str]) -> bool:
    """Whether it belongs to a naval game that is neither played here nor named in the text."""
    played = {start.partition(".")[0] for start in here} & rulesets().keys()
    if not played or found.game in played or found.game not in rulesets():
        return False
    first = key(text.split()[0])
    return not any(
        name in key(text) or (len(first) >= _SHORTEST and name.startswith(first))
        for name, game in _games().items()
        if game == found.game
    )


def _only_rule(text: str, name: str, aimed: bool) -> list[Found]:
    """Where a system has one main rule, "hit" means it, and so do its inputs alone."""
    if name not in known():
        return []
    first, _, rest = text.strip().partition(" ")
    is_hit = _is_hit(key(first))
    found = Found(known()[name], known()[name].title, rest=rest if is_hit else text)
    return [found] if (aimed and is_hit) or _fits(found) else []


def _is_hit(typed: str) -> bool:
    return len(typed) >= _SHORTEST and any(word.startswith(typed) for word in _ANY_HIT)


def suggest(text: str, here: Sequence[str] = ()) -> list[Found]:
    """Procedures for autocomplete, matched more loosely than by `find`."""
    text = text[:LONGEST]
    near = [each for each in _index() if key(text) in key(f"{each.game}{each.name}")]
    found = _matches(text, _index()) if key(text) else []
    if not found and not near and (guess := nearest(text, (each.name for each in _index()))):
        found = _matches(guess, _index())

    def rank(each: Found) -> list[bool]:
        return [not each.procedure.name.startswith(start) for start in here]

    return _one_each([*sorted(found, key=rank), *sorted(near, key=rank)])


@cache
def _index() -> list[Found]:
    index = []
    for full, procedure in known().items():
        inputs = fields(procedure.inputs)
        words = {key(word): word for field in inputs.values() for word in choices(field)}
        words |= {key(name): name for name, field in inputs.items() if field.annotation is bool}
        own = full.partition(".")[2].replace("-", " ")
        for entry in (*procedure.names, own):
            name, colon, implied = entry.partition(":")
            # Its own name means the whole procedure, whatever its inputs are called.
            if not colon and key(name) != key(own):
                implied = words.get(key(name), "")
            index.append(Found(procedure, name, implied.strip()))
    return index


@cache
def _games() -> dict[str, str]:
    games = {each.game for each in _index()}
    named = {key(spelling): game for game in games for spelling in (game, game_title(game))}
    # A long title goes by its initials too, as in "mow ram".
    titles = ((game_title(game).lower().split(), game) for game in games)
    return named | {"".join(w[0] for w in words): game for words, game in titles if len(words) > 2}


def _matches(text: str, among: list[Found]) -> list[Found]:
    first, *rest = text.split()
    for name, procedure in known().items():
        if key(name) == key(first):
            return [Found(procedure, procedure.title, rest=" ".join(rest))]
    words = [*re.split(r"(?<=[^\W\d])(?:\.(?=[^\W\d])|(?=\d))", first), *rest]
    # A game may be named anywhere, and by several words, as "man o' war" is.
    for start in range(min(len(words), _LONGEST_NAME)):
        for end in range(start + _LONGEST_NAME, start, -1):
            if game := _games().get(key("".join(words[start:end]))):
                return _in_game(game, words[:start] + words[end:])
    if (found := _named(words, among)) or among is not _index():
        return found
    games = {game for name, game in _games().items() if name.startswith(key(first))}
    return _in_game(games.pop(), rest) if len(games) == 1 and len(key(first)) >= _SHORTEST else []


def _in_game(game: str, words: list[str]) -> list[Found]:
    among = [each for each in _index() if each.game == game]
    return _named(words, among) if words else _one_each(among)


def _named(words: list[str], among: list[Found]) -> list[Found]:
    """The longest run of words that is a name, or begins one, or begins a later word of one."""
    tests: tuple[Callable[[str, str], bool], ...] = (
        lambda name, typed: key(name) == typed,
        lambda name, typed: key(name).startswith(typed),
        lambda name, typed: any(key(word).startswith(typed) for word in name.split()),
    )
    for length in range(min(len(words), _LONGEST_NAME), 0, -1):
        if not (last := key(words[length - 1])):
            continue
        typed, rest = key("".join(words[:length])), " ".join(words[length:])
        # "hit" is any hit, and not a "magazine hit".
        meant = [each for each in among if not (each.implied and _is_hit(typed))]
        for test in tests if len(last) >= _SHORTEST else tests[:1]:
            if found := [each._replace(rest=rest) for each in meant if test(each.name, typed)]:
                # "wound" is the whole rule, though "deep wound" has that word too.
                whole = {each.procedure for each in found if not each.implied}
                return _one_each([e for e in found if not (e.implied and e.procedure in whole)])
    return []


def _one_each(found: list[Found]) -> list[Found]:
    """A procedure is listed again only under a name that gives it other inputs."""
    first: dict[tuple[str, str], Found] = {}
    for each in found:
        first.setdefault((each.procedure.name, each.implied), each)
    return list(first.values())


def _fits(found: Found) -> bool:
    try:
        model = found.procedure.inputs
        check_part(model, typed_values(model, found.rest, wanted=found.procedure.asks))
    except Refusal:
        return False
    return True


def _knows_names(found: Found) -> bool:
    """Whether the classes that it is given are its own game's."""
    procedure = found.procedure
    given, inputs = typed_values(procedure.inputs, found.rest), fields(procedure.inputs)
    return all(
        key(value) in (key(str(each)) for each in _offered(procedure.name).get(name, ()))
        for name, value in given.items()
        if is_name(inputs[name])
    )


def _offered(name: str) -> Mapping[str, Sequence[str | float]]:
    return procedure_named(name).offered(source_of(name).standard_book())
