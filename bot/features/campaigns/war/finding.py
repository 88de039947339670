"""Which campaign, or which of its battles, a command is about."""

from bot.referee.asker import Asker, find
from bot.store.campaigns import Fixture
from bot.store.database import Transaction
from bot.store.records import Snapshot
from rules.errors import Refusal
from rules.game import Side

NOUN = "campaign"


async def near(transaction: Transaction, asker: Asker) -> Snapshot | None:
    """The campaign in this channel, or the one whose battle this thread holds."""
    here = await (find(transaction, asker) if asker.stamp else _latest(transaction, asker))
    if here is None or here.game.noun == NOUN:
        return here
    fixture = await transaction.campaigns.fought_as(here.game.id)
    return await transaction.games.snapshot(fixture.campaign_id) if fixture else None


async def _latest(transaction: Transaction, asker: Asker) -> Snapshot | None:
    return await transaction.games.in_channel(asker.channel_id)


async def find_campaign(transaction: Transaction, asker: Asker) -> Snapshot:
    if snapshot := await near(transaction, asker):
        return snapshot
    raise Refusal("There is no campaign in this channel. Open one with /campaign new.")


async def require_here(transaction: Transaction, asker: Asker) -> None:
    if (await find_campaign(transaction, asker)).game.channel_id != asker.channel_id:
        raise Refusal(
            "That belongs in the campaign's own channel. "
            "This thread holds one of its battles, which takes /orders and /battle."
        )


async def open_fixtures(
    transaction: Transaction, asker: Asker, fixture_id: int | None
) -> tuple[Snapshot, list[Fixture]]:
    """The open battles that may be meant: a key's, this thread's, or all."""
    war, here = await find_campaign(transaction, asker), await _latest(transaction, asker)
    fixtures = await transaction.campaigns.open_fixtures(war.game.id) if war.game.live else []
    if fixture_id:
        fixtures = [each for each in fixtures if each.id == fixture_id]
    elif here and here.game.id != war.game.id:
        fixtures = [each for each in fixtures if each.game_id == here.game.id]
    if not fixtures:
        raise Refusal("That battle is over." if war.game.held else "No battle is being fought.")
    return war, fixtures


async def find_fixture(
    transaction: Transaction, asker: Asker, fixture_id: int | None
) -> tuple[Snapshot, Fixture, Side]:
    """The asker's battle, and their side of its table: by their seat there, or their faction."""
    war, fixtures = await open_fixtures(transaction, asker, fixture_id)
    faction, mine = war.side_of(asker.user_id), []
    for fixture in fixtures:
        battle = await transaction.games.snapshot(fixture.game_id) if fixture.game_id else None
        if side := battle.side_of(asker.user_id) if battle else None:
            mine.append((fixture, side))
        elif faction in fixture.factions:
            mine.append((fixture, table_side(fixture, faction)))
    if not mine:
        raise Refusal("That is for the factions in the battle, and yours is not one.")
    if mine[1:]:
        raise Refusal("Your faction has several battles open. Use that in the thread of one.")
    return war, *mine[0]


async def is_marked(transaction: Transaction, fixture: Fixture) -> bool:
    """Whether it is on a table, and something has happened there that must not be lost."""
    row = await transaction.sheets.get(fixture.sheet_id) if fixture.sheet_id else None
    return bool((row and row.revision) or fixture.claim or fixture.rejected)


def table_side(fixture: Fixture, faction: Side) -> Side:
    return "AB"[fixture.factions.index(faction)]


def commanders(war: Snapshot, fixture: Fixture, faction: Side) -> list[int]:
    """The players who will fight it for a faction."""
    seats = (seat for seat in war.team(faction) if seat.number not in fixture.handed)
    return [seat.user_id for seat in seats if seat.user_id]


def unmanned(war: Snapshot, fixture: Fixture) -> bool:
    return not any(commanders(war, fixture, faction) for faction in fixture.factions)
