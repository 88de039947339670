"""Giving seats in a campaign's battle to the computer, unasked or at a player's wish."""

from dataclasses import replace

from bot.features.fixtures.battles import leave_table
from bot.features.fixtures.finding import (
    battle_of,
    commanders,
    find_fixture,
    find_parent,
    is_marked,
    seats_of,
    table_side,
)
from bot.referee.asker import Asker, playing
from bot.referee.clock.deadlines import revive
from bot.referee.referee import Referee
from bot.referee.seating.seats import reseat
from bot.referee.wording import sitter, way_back
from bot.store.database import Transaction
from bot.store.records import MOST_MISSES, Snapshot
from bot.store.tables.fixtures import Fixture, Terms
from rules.errors import Refusal
from rules.game import Side


async def relieve(referee: Referee, battle: Snapshot, terms: Terms) -> bool:
    """The war waits for this battle, so the computer takes the seats that nobody is playing."""
    game, players = battle.game, [seat for seat in battle.seats if seat.user_id]
    never_back = battle.clock.idle >= MOST_MISSES and all(
        seat.away(terms.ends_at or 0) for seat in players
    )
    unplayed = [s for s in battle.seats if s.offered or (s.empty and s.misses)]
    unplayed = players if never_back else unplayed
    if not unplayed and battle.clock.paused != "deserted":
        return False
    async with referee.store.write() as transaction:
        if await transaction.games.snapshot(game.id) != battle:
            return True
        now = referee.clock()
        for seat in unplayed:
            await reseat(referee, transaction, battle, seat, computer=True, how="ousted")
            news = f"🤖 The war cannot wait, so the computer takes over from {sitter(seat)}."
            if seat.user_id and unplayed != players:
                news += f" {way_back(seat.user_id, game.noun)}"
            pings = [seat.user_id] if seat.user_id else []
            await transaction.outbox.add(game.id, "notice", game.step, news, pings=pings)
        await revive(transaction, game.id, now)
    referee.wrote.set()
    return True


async def hand_over(referee: Referee, asker: Asker, fixture_id: int) -> bool:
    """Give the asker's part in a battle to the computer. True if no player is left in it."""
    async with referee.store.write() as transaction:
        await find_parent(transaction, asker, "campaign")
        war, fixture, side = await find_fixture(transaction, asker, fixture_id)
        battle = await battle_of(transaction, fixture)
        if battle:
            settled = await _unseat(referee, transaction, war, fixture, battle, side, asker.user_id)
        else:
            number = playing(war, asker.user_id).number
            fixture = replace(fixture, handed=tuple({*fixture.handed, number}))
            await transaction.fixtures.save(fixture)
            settled = not any(commanders(war, fixture, each) for each in fixture.factions)
    referee.changed(battle.game.id if battle else war.game.id)
    return settled


async def _unseat(
    referee: Referee,
    transaction: Transaction,
    war: Snapshot,
    fixture: Fixture,
    battle: Snapshot,
    side: Side,
    user_id: int,
) -> bool:
    game = battle.game
    if not game.live:
        raise Refusal("That battle is over.")
    if await is_marked(transaction, fixture):
        raise Refusal(
            "The computer cannot take up a marked sheet. End the battle with /campaign result, "
            "or agree to give up the sheet with /campaign table off: True."
        )
    # A seat that is empty, or whose player has left the faction, goes with the asker's own.
    team = [each for each in fixture.factions if table_side(fixture, each) == side]
    mates = {seat.user_id for each in team for seat in war.team(each) if seat.user_id} - {user_id}
    ours = seats_of(fixture, battle, next((f for f in team if f == war.side_of(user_id)), team[0]))
    held = (s for s in battle.team(side) if s in ours or s.user_id == user_id)
    given = [s for s in held if not s.computer and s.user_id not in mates]
    if not given:
        raise Refusal("You have no ships in that battle that the computer does not command.")
    for each in given:
        await reseat(referee, transaction, battle, each, computer=True)
    if all(each.computer or each in given for each in battle.team(side)):
        await leave_table(transaction, fixture, referee.clock())
    news = f"🤖 <@{user_id}> has handed their ships to the computer."
    await transaction.outbox.add(game.id, "notice", game.step, news)
    return all(each.computer or each in given for each in battle.seats)
