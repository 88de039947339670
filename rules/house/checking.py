"""Checking an uploaded file as a whole, and saying what it changes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rules.battle.scenario import Scenario
from rules.catalogue import rulesets
from rules.criticals.systems import CRITICALS
from rules.edition import Edition
from rules.errors import Refusal
from rules.fleets.fleet_rules import fleet_rules_of
from rules.house import scenarios
from rules.house.figures import dumped, misnamed, out_of_bounds, shaped, shown
from rules.house.limits import Fault, Path, spelled
from rules.house.reading import parsed, text_of
from rules.house.standard import (
    GAME,
    SCENARIOS,
    book_data,
    book_type,
    games,
    house_limits_of,
    scenario_data,
    standard_scenarios,
)
from rules.house.wording import clashes
from rules.words import choose, clipped, number

MOST_FAULTS = 100
_DEEPEST = 12


@dataclass(frozen=True)
class Checked:
    game: str
    text: str
    # Each names its key. The file may be used only if there are none.
    faults: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()


def check(data: bytes, game: str | None = None) -> Checked:
    """Find a file's faults, or else its changes. Raises `Refusal` if it cannot be read at all."""
    game, text, file = opened_file(data, game)
    if faults := list(dict.fromkeys(map(str, faults_of(game, file)))):
        return Checked(game, text, faults=tuple(faults[:MOST_FAULTS]))
    return Checked(game, text, changes=changes(Edition(game, text)))


def opened_file(data: bytes, game: str | None = None) -> tuple[str, str, dict[str, Any]]:
    """An uploaded file's game, text and data."""
    text = text_of(data)
    file = parsed(text)
    _require_shallow(file)
    return _game_of(file, game), text, file


def _require_shallow(file: dict[str, Any]) -> None:
    level: list[Any] = [file]
    for _ in range(_DEEPEST):
        holders = (each for each in level if isinstance(each, dict | list))
        level = [v for each in holders for v in (each.values() if isinstance(each, dict) else each)]
    if level:
        raise Refusal("That file has keys or brackets nested too deeply.")


def _game_of(file: dict[str, Any], asked: str | None) -> str:
    known = {name: name for name in games()}
    said = choose("game", str(file[GAME]), known) if GAME in file else None
    asked = asked and choose("rule set", asked, known)
    if said and asked and said != asked:
        raise Refusal(f"That file says that it is for {said}, not {asked}.")
    if not (game := said or asked):
        raise Refusal('Say which rule set that is for, or begin the file with: game = "ancient"')
    return game


def faults_of(game: str, file: dict[str, Any]) -> list[Fault]:
    house_limits = house_limits_of(game)
    if CRITICALS.name in file:
        return [Fault((CRITICALS.name,), "has a file of its own, with the rule set “criticals”.")]
    book, faults = shaped(book_type(game), book_data(game, file))
    if book is None:
        return faults
    faults = list(out_of_bounds(book, Edition(game).book())) or list(house_limits.faults(book))
    if not faults and game in rulesets():
        faults = list(clashes(fleet_rules_of(game, book), house_limits))
    return faults or list(_in_scenarios(game, file, book))


def _in_scenarios(game: str, file: dict[str, Any], book: Any) -> Iterator[Fault]:
    at, mine = (SCENARIOS,), file.get(SCENARIOS, {})
    if game not in rulesets() or not isinstance(mine, dict):
        if SCENARIOS in file:
            why = "must be a table of keys." if game in rulesets() else "this game has none."
            yield Fault(at, why)
        return
    standard, found = standard_scenarios(game), scenario_data(game, file)
    faults = list(misnamed(at, found, scenarios.MOST_SCENARIOS, {(*at, n): n for n in standard}))
    for name in (name for name in mine if name not in found and name not in standard):
        faults.append(Fault((*at, name), "there is no such scenario to withdraw."))
    if not found:
        faults.append(Fault(at, "at least one must be left."))
    yield from faults
    fleet_rules, titles = fleet_rules_of(game, book), set()
    for name, data in () if faults else found.items():
        scenario, faults = shaped(Scenario, data, (*at, name))
        if scenario:
            faults = scenarios.faults_in(
                (*at, name), scenario, rulesets()[game], fleet_rules, house_limits_of(game)
            )
            if scenario.title in titles:
                faults.append(Fault((*at, name, "title"), "another scenario has that title."))
            titles.add(scenario.title)
        if faults and data == standard.get(name):
            way_out = f"Mend it, or withdraw it with {name} = false under [scenarios]."
            faults = [*faults[:3], Fault((*at, name), f"no longer fits your figures. {way_out}")]
        yield from faults


def changes(edition: Edition, earlier: str = "") -> tuple[str, ...]:
    """How a server's file differs from the standard game, or from an earlier file, key by key."""
    mine, usual = Edition(edition.game, edition.text), Edition(edition.game, earlier)
    told = list(differences((), dumped(usual.book()), dumped(mine.book())))
    before, after = usual.scenarios(), mine.scenarios()
    for name in {**before, **after}:
        if before.get(name) != after.get(name):
            what = "changed" if name in before else "added"
            told.append(f"{spelled((SCENARIOS, name))}: {what if name in after else 'withdrawn'}")
    return tuple(told)


def differences(path: Path, before: Any, after: Any) -> Iterator[str]:
    if before == after:
        return
    if isinstance(before, Mapping) and isinstance(after, Mapping):
        for name in {**before, **after}:
            if name in before and name in after:
                yield from differences((*path, name), before[name], after[name])
            else:
                yield f"{spelled((*path, name))}: {'added' if name in after else 'removed'}"
    elif _records(before) and _records(after) and len(before) == len(after):
        for place, pair in enumerate(zip(before, after, strict=True)):
            yield from differences((*path, place), *pair)
    elif _records(before) or _records(after):
        yield f"{spelled(path)}: replaced"
    else:
        yield f"{spelled(path)}: {clipped(_told(after), 200)} (was {clipped(_told(before), 200)})"


def _records(value: Any) -> bool:
    return isinstance(value, tuple) and any(isinstance(each, Mapping) for each in value)


def _told(value: Any) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_told, value))}]"
    if isinstance(value, float):
        return number(value, 3)
    if value is None or isinstance(value, str):
        return value or "none"
    return shown(value)
