"""`navarch ship` and `navarch fleet check`. They use the standard rules, and no database."""

import json
import sys
from pathlib import Path

from bot.features.fleets.ship_classes import about
from bot.posts.markup import plain
from rules.catalogue import find_ruleset, rulesets
from rules.edition import Edition
from rules.errors import Refusal
from rules.fleets.classes import Found, classes_like, find_classes, game_named
from rules.fleets.exports import as_text, plain_number, record
from rules.fleets.fleet import Listed
from rules.fleets.fleet_rules import fleet_rules_for
from rules.fleets.lists.files.any_file import LARGEST_FILE, read_fleet
from rules.fleets.lists.reading import Unreadable


def _editions(game: str | None) -> list[Edition]:
    return [Edition(name) for name in ([find_ruleset(game).name] if game else rulesets())]


def ship(name: str, other: str, game: str | None, out: Path | None, as_json: bool) -> str:
    offered = _editions(game)
    post = about(offered, name, other, pictures=out is not None)
    if out:
        for file in post.files:
            _write(out / file.name, file.data)
    if not as_json:
        return plain(post.text)
    all_rules = [fleet_rules_for(edition) for edition in offered]
    if not (name or other) or game_named(all_rules, name):
        return json.dumps([_figures(each) for each in classes_like(all_rules, name)], indent=2)
    found = [_figures(find_classes(all_rules, typed)[0]) for typed in (name, other) if typed]
    return json.dumps(found if len(found) > 1 else found[0], indent=2)


def _write(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from None


def _figures(found: Found) -> dict[str, object]:
    card = found.fleet_rules.card(Listed(name="", kind=found.kind))
    told = {"name", "boxes", "number", "save", "caption"}
    return {
        "ruleset": found.fleet_rules.game,
        "class": found.kind,
        "points": plain_number(found.fleet_rules.classes[found.kind]),
        "facts": {fact.name.lower(): fact.value for fact in card.facts},
        "damage": [panel.model_dump(include=told, exclude_defaults=True) for panel in card.panels],
        "standing": card.lines[0],
    }


def check(file: Path, game: str | None, limit: float | None, as_json: bool) -> str:
    """Report on a fleet file. One that cannot be read whole is refused; an illegal one is not."""
    all_rules = {edition.game: fleet_rules_for(edition) for edition in _editions(game)}
    try:
        reading = read_fleet(list(all_rules.values()), _read(file))
    except Unreadable as failure:
        if as_json:
            print(json.dumps({"ships": [], "points": 0, "problems": failure.faults}, indent=2))
        raise
    fleet_rules = all_rules[reading.fleet.game]
    fleet = fleet_rules.named(reading.fleet)
    problems = fleet_rules.problems(fleet, limit)
    for note in reading.notes:
        print(note, file=sys.stderr)
    if as_json:
        ships, points = (
            [record(fleet_rules, ship) for ship in fleet.ships],
            fleet_rules.points(fleet),
        )
        document = {"ships": ships, "points": plain_number(points), "problems": problems}
        return json.dumps(document, indent=2)
    verdict = ["It may not fight:", *(f"- {each}" for each in problems)]
    return as_text(fleet_rules, fleet) + "\n".join(verdict if problems else ["It may fight."])


def _read(file: Path) -> bytes:
    try:
        if str(file) == "-":
            return sys.stdin.buffer.read(LARGEST_FILE + 1)
        with file.open("rb") as opened:
            return opened.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Unreadable(f"{file} cannot be read: {error.strerror}.") from None
