"""`navarch house`: house rules on a computer, before they are sent to a server."""

import json
from pathlib import Path

from rules.errors import Refusal
from rules.house.checking import check
from rules.house.reading import LARGEST_FILE
from rules.house.standard import games
from rules.house.writing import template
from rules.words import choose


def download(ruleset: str) -> str:
    return template(choose("rule set", ruleset, {name: name for name in games()}))


def check_file(file: Path, ruleset: str | None, as_json: bool) -> bool:
    try:
        with file.open("rb") as opened:
            checked = check(opened.read(LARGEST_FILE + 1), ruleset)
    except OSError as error:
        raise Refusal(f"Cannot read {file}: {error.strerror}.") from None
    if as_json:
        found = {"ruleset": checked.game, "problems": checked.faults, "changes": checked.changes}
        print(json.dumps(found, indent=2))
    else:
        print("\n".join(checked.faults or checked.changes or ["It changes nothing."]))
    return not checked.faults
