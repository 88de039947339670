"""Finding, saving and changing a player's fleets, under the rules of the server they are in."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.database import Transaction
from bot.store.tables.fleets import SavedFleet
from rules.catalogue import find_ruleset, rulesets
from rules.edition import Edition
from rules.errors import Refusal
from rules.fleets.editing import Change, Edited
from rules.fleets.fleet import LONGEST_NAME, FleetList
from rules.fleets.fleet_rules import FleetRules, fleet_rules_for
from rules.fleets.lists.files.any_file import read_fleet
from rules.fleets.roster import totals

# As typed, or by the id that a button holds.
Which = str | int
_TRIES = 5


class Unsaved(NamedTuple):
    """A fleet as it is about to be saved, and what its owner is to be told."""

    fleet: FleetList
    told: tuple[str, ...]
    totals: str
    problems: list[str]


async def editions(referee: Referee, asker: Asker, game: str | None = None) -> list[Edition]:
    games = [find_ruleset(game).name] if game else rulesets()
    async with referee.store.read() as transaction:
        return [await transaction.houses.edition(asker.guild_id, each) for each in games]


async def own(transaction: Transaction, asker: Asker, which: Which) -> SavedFleet:
    if isinstance(which, str):
        return await transaction.fleets.find(asker.user_id, which)
    saved = await transaction.fleets.get(which)
    if not saved:
        raise Refusal("That fleet has been deleted.")
    if saved.user_id != asker.user_id:
        raise Refusal("That fleet is another player's.")
    return saved


async def visible(transaction: Transaction, asker: Asker, which: Which) -> SavedFleet:
    shared = isinstance(which, int) and await transaction.fleets.is_shared(which, asker.guild_id)
    if isinstance(which, int) and (saved := await transaction.fleets.get(which)):
        if shared or saved.user_id == asker.user_id:
            return saved
        raise Refusal("That fleet is no longer shared here.")
    return await own(transaction, asker, which)


async def fetch(
    referee: Referee, asker: Asker, which: Which, shared_too: bool = False
) -> tuple[SavedFleet, Edition]:
    async with referee.store.read() as transaction:
        saved = await (visible if shared_too else own)(transaction, asker, which)
        return saved, await transaction.houses.edition(asker.guild_id, saved.fleet.game)


async def create(
    referee: Referee, asker: Asker, fleet: FleetList, change: Change
) -> tuple[SavedFleet, Unsaved]:
    (edition,) = await editions(referee, asker, fleet.game)
    draft = await referee.workers.run(partial(_changed, edition, fleet, change), urgent=True)
    async with referee.store.write() as transaction:
        return await transaction.fleets.add(asker.user_id, draft.fleet), draft


async def amend(
    referee: Referee, asker: Asker, which: Which, change: Change, revision: int | None = None
) -> tuple[SavedFleet, Unsaved]:
    """If another change gets in first, this one is made again on top of it."""
    for _ in range(_TRIES):
        saved, edition = await fetch(referee, asker, which)
        if revision not in (None, saved.revision):
            raise Refusal("That fleet has changed since this form was opened. Open it again.")
        job = partial(_changed, edition, saved.fleet, change)
        draft = await referee.workers.run(job, urgent=True)
        async with referee.store.write() as transaction:
            if updated := await transaction.fleets.update(saved, draft.fleet):
                return updated, draft
    raise Refusal("That fleet is being changed too fast. Try again.")


async def import_fleet(
    referee: Referee, asker: Asker, source: bytes | str, game: str | None, name: str, fallback: str
) -> tuple[SavedFleet, Unsaved]:
    """It is always a new fleet. Unless a name is given, one that is taken gets a number."""
    job = partial(_imported, await editions(referee, asker, game), source)
    draft = await referee.workers.run(job, urgent=True)
    async with referee.store.write() as transaction:
        name = name or await _free(transaction, asker, draft.fleet.name or fallback)
        fleet = draft.fleet.model_copy(update={"name": name})
        return await transaction.fleets.add(asker.user_id, fleet), draft


async def _free(transaction: Transaction, asker: Asker, wanted: str) -> str:
    name, numbers = wanted, count(2)
    while await transaction.fleets.named(asker.user_id, name):
        name = f"{wanted[: LONGEST_NAME - 4].rstrip()} {next(numbers)}"
    return name


def _changed(edition: Edition, fleet: FleetList, change: Change) -> Unsaved:
    fleet_rules = fleet_rules_for(edition)
    return _draft(fleet_rules, change(fleet_rules, fleet))


def _imported(offered: Sequence[Edition], source: bytes | str) -> Unsaved:
    all_rules = {edition.game: fleet_rules_for(edition) for edition in offered}
    reading = read_fleet(list(all_rules.values()), source)
    fleet_rules = all_rules[reading.fleet.game]
    return _draft(fleet_rules, Edited(fleet_rules.named(reading.fleet), reading.notes))


def _draft(fleet_rules: FleetRules[Any], edited: Edited) -> Unsaved:
    fleet = edited.fleet
    return Unsaved(fleet, edited.told, totals(fleet_rules, fleet), fleet_rules.problems(fleet))
