"""What a player is shown of saved fleets."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Literal

from bot.features.fleets.saved_fleets import Unsaved, Which, fetch
from bot.features.fleets.ship_classes import card_lines, picture
from bot.posts.markup import block, bold, code, escape, length, mention
from bot.posts.post import MOST_PICKS, Button, File, Menu, Pick, Post, Row
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.tables.fleets import SavedFleet, Title
from render.cards.printed_sheets import draw_sheets
from render.cards.roster import draw_roster
from rules.edition import Edition
from rules.fleets.editing import place_of
from rules.fleets.exports import as_csv, as_json, as_text
from rules.fleets.fleet import FleetList
from rules.fleets.fleet_rules import fleet_rules_for
from rules.fleets.roster import card_of, roster_of, sheets_of, totals
from rules.fleets.spelling import described, figure_text
from rules.words import clipped, counted, fold

Format = Literal["text", "csv", "json", "pdf"]
# Whose controls a fleet is shown with.
Audience = Literal["owner", "others", "nobody"]
FORMATS: dict[Format, str] = {
    "pdf": "PDF: damage sheets to print",
    "text": "Text",
    "csv": "CSV: for a spreadsheet",
    "json": "JSON",
}
_MOST_PROBLEMS = 10
_LONGEST_BLOCK = 1500


def changed(saved: SavedFleet, draft: Unsaved, opening: str = "") -> Post:
    fleet = saved.fleet
    lines = [*filter(None, [opening]), *map(escape, draft.told)]
    lines.append(f"{bold(fleet.name)} ({fleet.game}): {draft.totals}.")
    buttons = (Button("Show", f"fleet-show:{saved.id}", "main"), *_edit_buttons(saved))
    return Post("\n".join(lines + _verdict(fleet, draft.problems)), rows=(buttons,))


def _edit_buttons(saved: SavedFleet) -> tuple[Button, ...]:
    return Button("Add ships", f"fleet-add:{saved.id}"), Button(
        "Edit list", f"fleet-edit:{saved.id}"
    )


def _verdict(fleet: FleetList, problems: Sequence[str]) -> list[str]:
    if not fleet.ships:
        return [f"It has no ships yet. Add some with {code('/fleet add')}."]
    if not problems:
        return ["✅ It may fight."]
    rest = len(problems) - _MOST_PROBLEMS
    told = list(problems[:_MOST_PROBLEMS])
    if rest > 0:
        told.append(f"And {rest} more.")
    return ["⚠️ It is saved, but may not fight as it is:", *(f"- {escape(each)}" for each in told)]


async def show(referee: Referee, asker: Asker, which: Which) -> Post:
    saved, edition = await fetch(referee, asker, which, shared_too=True)
    audience: Audience = "owner" if saved.user_id == asker.user_id else "others"
    return await referee.workers.run(partial(shown, edition, saved, audience), urgent=True)


def shown(edition: Edition, saved: SavedFleet, audience: Audience) -> Post:
    fleet_rules, fleet = fleet_rules_for(edition), saved.fleet
    roster = roster_of(fleet_rules, fleet)
    whose = f" · {mention(saved.user_id)}" if audience != "owner" else ""
    lines = [f"{bold(fleet.name)} · {escape(roster.subtitle)}{whose}"]
    lines += _verdict(fleet, roster.alarms)
    lines += [f"-# {escape(remark)}" for remark in roster.remarks]
    picks = []
    for number, ship in enumerate(fleet.ships, 1):
        what = f"{described(ship, fleet_rules.traits)} ({figure_text(fleet_rules.cost(ship))})"
        lines.append(f"{number}. {bold(ship.name)}: {escape(what)}")
        picks.append(Pick(ship.name, f"{number}. {ship.name}", what))
    for before, after in zip(fleet.ships, fleet_rules.completed(fleet).ships, strict=True):
        if before.rank != after.rank:
            lines.append(f"-# {escape(after.name)} will be the flagship, unless another is named.")
    rows: list[Row] = []
    if picks and audience != "nobody":
        rows.append(Menu("See a ship", f"fleet-ship:{saved.id}", tuple(picks[:MOST_PICKS])))
    if audience == "owner":
        formats = tuple(Pick(label, each) for each, label in FORMATS.items())
        rows += [Menu("Export", f"fleet-export:{saved.id}", formats), _edit_buttons(saved)]
    alt = clipped(f"The roster of {fleet.name}: {roster.subtitle}.", 1000)
    files = (File("roster.png", draw_roster(roster), alt),) if fleet.ships else ()
    return Post("\n".join(lines), files, overflow="fleet.txt", rows=tuple(rows))


async def ship_of(referee: Referee, asker: Asker, which: Which, ship: str) -> Post:
    saved, edition = await fetch(referee, asker, which, shared_too=True)
    return await referee.workers.run(partial(_ship, edition, saved, ship), urgent=True)


def _ship(edition: Edition, saved: SavedFleet, typed: str) -> Post:
    fleet_rules, fleet = fleet_rules_for(edition), saved.fleet
    ship = fleet.ships[place_of(fleet, typed)]
    card = card_of(fleet_rules, ship)
    heading, *lines = card_lines(card)
    where = f"In {bold(fleet.name)}, a fleet of {mention(saved.user_id)}."
    faults = [f"⚠️ {escape(fault)}" for fault in [fleet_rules.fault(ship)] if fault]
    buttons = (Button("Her fleet", f"fleet-show:{saved.id}"),)
    return Post("\n".join([heading, where, *faults, *lines]), (picture(card),), rows=(buttons,))


async def export(referee: Referee, asker: Asker, which: Which, form: Format) -> Post:
    saved, edition = await fetch(referee, asker, which)
    return await referee.workers.run(partial(_exported, edition, saved.fleet, form), urgent=True)


def _exported(edition: Edition, fleet: FleetList, form: Format) -> Post:
    fleet_rules = fleet_rules_for(edition)
    stem = "-".join(re.findall("[a-z0-9]+", fold(fleet.name))) or "fleet"
    heading = f"{bold(fleet.name)}: {totals(fleet_rules, fleet)}."
    if form == "pdf":
        sheets = draw_sheets(fleet.name, totals(fleet_rules, fleet), sheets_of(fleet_rules, fleet))
        return Post(f"{heading} A damage sheet for each, on A4.", (File(f"{stem}.pdf", sheets),))
    heading += f" {code('/fleet import')} reads this file back."
    if form == "text":
        text = as_text(fleet_rules, fleet)
        copy = f"\n{block(text.strip())}" if length(block(text)) <= _LONGEST_BLOCK else ""
        return Post(heading + copy, (File(f"{stem}.txt", text.encode()),))
    data = as_csv(fleet_rules, fleet) if form == "csv" else as_json(fleet_rules, fleet).encode()
    return Post(heading, (File(f"{stem}.{form}", data),))


async def list_own(referee: Referee, asker: Asker, game: str | None = None) -> Post:
    async with referee.store.read() as transaction:
        titles = await transaction.fleets.titles(asker.user_id)
        shared = await transaction.fleets.shared(asker.guild_id, asker.user_id)
    titles, here = [t for t in titles if game in (None, t.game)], {title.id for title in shared}
    if not titles:
        which = f"{game} " if game else ""
        hint = f"Make one with {code('/fleet new')} or {code('/fleet import')}."
        return Post(f"You have no saved {which}fleets. {hint}")
    lines = [title_line(title) + (", shared here" if title.id in here else "") for title in titles]
    return listing(["**Your fleets**", *lines], titles)


def title_line(title: Title) -> str:
    return f"- {bold(title.name)}: {title.game}, {counted(title.size, 'ship')}"


def listing(lines: Sequence[str], titles: Sequence[Title]) -> Post:
    picks = tuple(
        Pick(each.name, str(each.id), f"{each.game}, {counted(each.size, 'ship')}")
        for each in titles[:MOST_PICKS]
    )
    menu = Menu("Show a fleet", "fleet-show", picks)
    return Post("\n".join(lines), overflow="fleets.txt", rows=(menu,))
