"""A scenario from two fleet lists and a few terms. The ships are drawn up for its maker."""

import re
import zlib
from collections.abc import Sequence
from typing import Any

from rules.battle.pitched.charts import KINDS, read_chart
from rules.battle.pitched.setup import EDGES, drawn_up
from rules.battle.scenario import LONGEST_BATTLE, Scenario
from rules.catalogue import rulesets
from rules.edition import Edition
from rules.errors import Refusal
from rules.fleets.exports import as_text
from rules.fleets.fleet import FleetList, a_name, tidy
from rules.fleets.fleet_rules import fleet_rules_for
from rules.fleets.lists.files.any_file import read_fleet
from rules.game import Side
from rules.house.figures import LONGEST_NAME
from rules.house.forms.lines import NOTHING, Page, Reading, Words, amount, plain, read_figures
from rules.house.standard import SCENARIOS
from rules.words import clipped, fold, key, listed

WAYS = ("beat the fleet", "hold the middle for 3 turns", "A escapes", "sink the flagship")
_TITLE, _STORY, _TERMS = "Title", "Story", "Terms"
_FLEETS = {side: f"Fleet {side}, from the {edge}" for side, edge in EDGES.items()}
_LONGEST_LIST = 4000
_SHARES = {"half": 0.5, "a third": 0.333, "two thirds": 0.666, "a quarter": 0.25, "all": 1}
_HOLD = re.compile(
    r"hold(?: (?:a|the))?(?: (?:place|middle|centre|center|ring))?(?:,? (?:for )?(\d{1,3}) turns?)?"
)
_ESCAPE = re.compile(
    r"(?:(?:fleet |side )?([ab]) )?(?:must )?(?:escapes?|gets? (?:ships )?(?:away|off(?: an| the)?"
    r" edge))(?:,? with (.+?)(?: of)?(?: its| the)?(?: points| fleet)?)?"
)


class _Options(Words):
    @property
    def needed(self) -> bool:
        return False


_FIGURES = (
    Words("Chart", "chart"),
    amount("Turns", "turns"),
    Words("To win", "win"),
    _Options("Options", "options"),
)


def pages(
    edition: Edition, win: str = WAYS[0], fleets: Sequence[FleetList | None] = (None, None)
) -> list[Page]:
    fleet_rules = fleet_rules_for(edition)
    lists = [as_text(fleet_rules, each, costed=False) if each else "" for each in fleets]
    if any(len(each) > _LONGEST_LIST for each in lists):
        raise Refusal("That fleet is too long for a form. Leave it out, and list it by counts.")
    terms = f"Chart: islands\nTurns: 12\nTo win: {win}\nOptions: none"
    hint = "Any fleet list. A first line such as “Fleet: Rome” names the side"
    return [
        Page(_TITLE, "", lines=False),
        Page(_STORY, "", "A sentence or two for the opening post"),
        *(
            Page(label, text, hint, fleet_rules.example)
            for label, text in zip(_FLEETS.values(), lists, strict=True)
        ),
        Page(_TERMS, terms, f"Charts: {', '.join(KINDS)}. Add a number for another: coast 7"),
    ]


def read(reading: Reading, edition: Edition, texts: Sequence[str]) -> str:
    """Note the edit that makes the scenario, and return its name."""
    title, story = tidy(texts[0]), tidy(texts[1])
    name = _name(edition, title)
    if not title:
        reading.faults.append(f"{_TITLE}: Give the scenario a title.")
    fleets = _fleets(reading, edition, texts[2:4])
    terms, places = read_figures(reading, _FIGURES, reading.lines(_TERMS, texts[4]))
    if reading.faults:
        return name
    with reading.at(places["win"]):
        objective = _objective(terms["win"])
    with reading.at(places["turns"]):
        if terms["turns"] not in range(1, LONGEST_BATTLE + 1):
            raise Refusal(f"A battle has from 1 to {LONGEST_BATTLE} turns.")
    with reading.at(places["chart"]):
        # The same title gives the same chart, so what is saved is what was shown.
        kind, seed = read_chart(terms["chart"], zlib.crc32(name.encode()))
    if reading.faults:
        return name
    options = "" if plain(terms.get("options", "")) in NOTHING else terms["options"]
    with reading.at(places["options"] if options else _TERMS):
        ruleset, chart = rulesets()[edition.game], f"{kind} {seed}"
        scenario, settings = drawn_up(ruleset, edition.book(), fleets, options, chart)
        chosen = settings.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        made = _as_data(scenario, title, story, chosen | {"limit": terms["turns"]})
        reading.edits[SCENARIOS, name] = made | ({"objective": objective} if objective else {})
        reading.notes.append(f"The chart is “{chart}”. Another number gives another.")
    if name in edition.scenarios():
        reading.notes.append("This replaces the scenario with that title.")
    at = (SCENARIOS, name)
    reading.places |= {at: "The scenario", (*at, "title"): _TITLE, (*at, "story"): _STORY}
    reading.places |= {(*at, "objective"): places["win"]}
    reading.places |= {(*at, "fleets", side): label for side, label in _FLEETS.items()}
    return name


def _name(edition: Edition, title: str) -> str:
    """That of the scenario with this title, or else a new one made from the title."""
    scenarios = edition.scenarios()
    for name, each in scenarios.items():
        if fold(each.title) == fold(title):
            return name
    words = "-".join(re.findall(r"[^\W_]+", fold(title)))
    stem = (words if words[:1].isalpha() else f"scenario-{words}")[: LONGEST_NAME - 3].strip("-")
    taken = set(map(key, scenarios))
    return next(n for n in (stem, *(f"{stem}-{n}" for n in range(2, 99))) if key(n) not in taken)


def _fleets(reading: Reading, edition: Edition, texts: Sequence[str]) -> dict[Side, FleetList]:
    fleet_rules, fleets = fleet_rules_for(edition), {}
    for (side, label), text in zip(_FLEETS.items(), texts, strict=True):
        with reading.at(label):
            if not text.strip():
                raise Refusal(f"List its ships, as in: {fleet_rules.example}")
            found = read_fleet([fleet_rules], text)
            fleets[side] = found.fleet.model_copy(update={"name": a_name(found.fleet.name)})
            # A story may want a fleet that a pitched battle would not allow.
            notes = (*found.notes, *fleet_rules.limits(fleet_rules.completed(found.fleet).ships))
            reading.notes += [f"Fleet {side}: {note}" for note in notes]
    return fleets


def _objective(typed: str) -> dict[str, Any] | None:
    said = plain(typed).replace("2 thirds", "two thirds").replace("1 third", "a third")
    if re.fullmatch(r"(?:beat|defeat|break)(?: the)?(?: enemy(?:'s)?)?(?: fleet)?", said):
        return None
    if re.fullmatch(r"(?:sink |take |sink or take )?(?:the )?(?:enemy(?:'s)? )?flagship", said):
        return {"win": "flagship"}
    if found := _HOLD.fullmatch(said):
        return {"win": "hold", "turns": int(found[1] or 3)}
    if found := _ESCAPE.fullmatch(said):
        percent = re.fullmatch(r"(\d{1,3}) ?%", found[2] or "")
        if share := int(percent[1]) / 100 if percent else _SHARES.get(found[2] or "half"):
            return {"win": "escape", "side": (found[1] or "a").upper(), "share": share}
    ways = listed([f"“{each}”" for each in (*WAYS, "B escapes with 75%")], "or")
    raise Refusal(f"I cannot read “{clipped(typed)}”. Write {ways}.")


def _as_data(scenario: Scenario, title: str, story: str, options: Any) -> dict[str, Any]:
    data = scenario.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    del data["listed"]
    return data | {"title": title, "story": story, "options": options}
