"""Open a campaign's battles as games, hand them to the computer, pause and end them."""

from dataclasses import replace
from functools import partial

from bot.features.campaigns.war import jobs
from bot.features.campaigns.war.finding import (
    commanders,
    find_campaign_battle,
    is_marked,
    table_side,
)
from bot.referee.asker import Asker, playing
from bot.referee.deadlines import hold, keep_time, revive
from bot.referee.new_game import NewGame, create_game
from bot.referee.referee import Referee
from bot.referee.seats import reseat
from bot.referee.wording import sitter, way_back
from bot.store.campaigns import CampaignBattle, Terms
from bot.store.database import Transaction
from bot.store.records import MOST_MISSES, Seat, Snapshot
from rules.errors import Refusal
from rules.game import Side


async def open_battle(
    referee: Referee, war: Snapshot, terms: Terms, campaign_battle: CampaignBattle
) -> bool:
    house_rules = war.game.summary.house_rules
    job = partial(jobs.lay_table, referee.position(war), campaign_battle.number, house_rules)
    kind, set_up = await referee.workers.run(job)
    seats: list[Seat] = []
    for side, faction in zip("AB", campaign_battle.factions, strict=True):
        players = commanders(war, campaign_battle, faction)[: len(set_up.units[side])]
        for theirs in filter(None, map(war.seat_of, players)):
            # An absence that was declared in the campaign holds here too.
            seats.append(
                replace(theirs, number=len(seats), side=side, units=None, concedes=False, misses=0)
            )
        if not players:
            level = war.team(faction)[0].level
            seats.append(Seat(len(seats), side, computer=True, level=level))
    game, seated = war.game, {seat.user_id for seat in seats}
    new = NewGame(
        guild_id=game.guild_id,
        channel_id=campaign_battle.thread_id or 0,
        master_id=game.master_id,
        kind=kind,
        deadline=terms.battle_deadline,
        silence=war.clock.silence,
        umpired=game.master_id not in seated,
    )
    async with referee.store.write() as transaction:
        if await transaction.campaigns.campaign_battle(campaign_battle.id) != campaign_battle:
            return True
        there = await transaction.games.in_channel(new.channel_id)
        if there and there.game.live:
            # Somebody has opened a game of their own in the thread. Each round tries again.
            return False
        game_id = await create_game(transaction, referee.clock(), new, set_up, seats)
        await transaction.campaigns.save(replace(campaign_battle, game_id=game_id, founded=True))
        for user_id in {game.master_id, *(seat.user_id for seat in war.seats if seat.user_id)}:
            await bind(transaction, war, campaign_battle, game_id, user_id)
        if war.clock.paused:
            await pause(transaction, war, referee.clock())
        await transaction.outbox.revise(game.id, game.step)
    referee.changed(game_id)
    return True


async def settle(referee: Referee, battle: Snapshot) -> None:
    """The computer has both sides, so the rest is played at once and told in one post."""
    game = battle.game
    steps = await referee.workers.run(partial(jobs.play_on, referee.position(battle), game.secret))
    async with referee.store.write() as transaction:
        if await transaction.games.snapshot(game.id) != battle:
            return
        now = referee.clock()
        for step in steps:
            await transaction.games.add_step(game.id, replace(step, made_at=now))
        await transaction.games.set_status(game.id, "ended")
        await keep_time(transaction, game.id, now)
        await transaction.outbox.revise(game.id, game.step)
        await transaction.outbox.add(game.id, "step", steps[-1].number)
    referee.wrote.set()


async def call_time(referee: Referee, game_id: int) -> None:
    async with referee.store.write() as transaction:
        battle = await transaction.games.standing(game_id)
        if battle.game.live and not all(seat.computer for seat in battle.seats):
            await give_to_computer(transaction, battle)
            news = "⏰ The season's time is up, so the computer finishes this battle."
            await transaction.outbox.add(game_id, "notice", battle.game.step, news)
    referee.changed(game_id)


async def give_to_computer(transaction: Transaction, battle: Snapshot) -> None:
    seats = (Seat(s.number, s.side, computer=True, units=s.units) for s in battle.seats)
    await transaction.games.set_seats(battle.game.id, seats)
    # A turn that failed with the players' orders may not with the computer's.
    await transaction.games.update(battle.game.id, faults=0)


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


async def hand_over(referee: Referee, asker: Asker, campaign_battle_id: int) -> bool:
    """Give the asker's part in a battle to the computer. True if no player is left in it."""
    async with referee.store.write() as transaction:
        war, campaign_battle, side = await find_campaign_battle(
            transaction, asker, campaign_battle_id
        )
        battle = (
            await transaction.games.snapshot(campaign_battle.game_id)
            if campaign_battle.game_id
            else None
        )
        if battle:
            settled = await _unseat(
                referee, transaction, war, campaign_battle, battle, side, asker.user_id
            )
        else:
            number = playing(war, asker.user_id).number
            campaign_battle = replace(
                campaign_battle, handed=tuple({*campaign_battle.handed, number})
            )
            await transaction.campaigns.save(campaign_battle)
            settled = not any(
                commanders(war, campaign_battle, each) for each in campaign_battle.factions
            )
    referee.changed(battle.game.id if battle else war.game.id)
    return settled


async def _unseat(
    referee: Referee,
    transaction: Transaction,
    war: Snapshot,
    campaign_battle: CampaignBattle,
    battle: Snapshot,
    side: Side,
    user_id: int,
) -> bool:
    game = battle.game
    if not game.live:
        raise Refusal("That battle is over.")
    if await is_marked(transaction, campaign_battle):
        raise Refusal(
            "The computer cannot take up a marked sheet. End the battle with /campaign result, "
            "or agree to give up the sheet with /campaign table off: True."
        )
    # A seat that is empty, or whose player has left the faction, goes with the asker's own.
    faction = campaign_battle.factions["AB".index(side)]
    mates = {each.user_id for each in war.team(faction) if each.user_id} - {user_id}
    given = [s for s in battle.team(side) if not s.computer and s.user_id not in mates]
    if not given:
        raise Refusal("You have no ships in that battle that the computer does not command.")
    for each in given:
        await reseat(referee, transaction, battle, each, computer=True)
    if all(each.computer or each in given for each in battle.team(side)):
        await leave_table(transaction, campaign_battle, referee.clock())
    news = f"🤖 <@{user_id}> has handed their ships to the computer."
    await transaction.outbox.add(game.id, "notice", game.step, news)
    return all(each.computer or each in given for each in battle.seats)


async def leave_table(
    transaction: Transaction, campaign_battle: CampaignBattle, now: float
) -> None:
    """Back to play by post, from where that stood."""
    await close_sheet(transaction, campaign_battle)
    await transaction.campaigns.save(
        replace(
            campaign_battle,
            table_asked="",
            off_asked="",
            sheet_id=None,
            claim="",
            rejected={},
            overtime=0,
        )
    )
    if campaign_battle.game_id:
        await hold(transaction, campaign_battle.game_id, False, now)


async def close_sheet(transaction: Transaction, campaign_battle: CampaignBattle) -> None:
    if campaign_battle.sheet_id:
        await transaction.sheets.close(campaign_battle.sheet_id)


async def pause(transaction: Transaction, war: Snapshot, now: float) -> None:
    """A campaign's battles stop and start with it."""
    paused = bool(war.clock.paused)
    for _, battle in await live_battles(transaction, war.game.id):
        game, clock = battle.game, battle.clock
        # A pause of the battle's own runs its course.
        if bool(clock.paused) != paused and not clock.resume_at:
            clock = replace(clock, paused="gm" if paused else "", resume_at=None, called="")
            await transaction.clocks.set(game.id, clock)
            await keep_time(transaction, game.id, now)
            news = f"This battle {'is paused' if paused else 'has resumed'} with its campaign."
            await transaction.outbox.add(game.id, "notice", game.step, news)


async def call_off(transaction: Transaction, campaign_id: int, now: float, why: str) -> None:
    for _, battle in await live_battles(transaction, campaign_id):
        game = battle.game
        await transaction.games.set_status(game.id, "closed")
        await keep_time(transaction, game.id, now)
        await transaction.outbox.revise(game.id, game.step)
        await transaction.outbox.add(
            game.id, "closing", game.step, f"{why}, so this battle is off."
        )
    for campaign_battle in await transaction.campaigns.open_campaign_battles(campaign_id):
        await close_sheet(transaction, campaign_battle)
        await transaction.campaigns.forget(campaign_battle)


def sworn_as(war: Snapshot, campaign_battle: CampaignBattle, faction: Side) -> Side:
    """Nobody in the war is neutral in its battles: none may change sides, or umpire unchecked."""
    fights = faction in campaign_battle.factions
    return table_side(campaign_battle, faction) if fights else war.game.summary.sides[faction]


async def bind(
    transaction: Transaction,
    war: Snapshot,
    campaign_battle: CampaignBattle,
    game_id: int,
    user_id: int,
) -> None:
    """Whoever has played for a faction, or was appointed by one, is as partial in a battle."""
    if faction := await transaction.players.party(war.game.id, user_id):
        await transaction.games.swear(game_id, user_id, sworn_as(war, campaign_battle, faction))


async def live_battles(
    transaction: Transaction, campaign_id: int
) -> list[tuple[CampaignBattle, Snapshot]]:
    campaign_battles = await transaction.campaigns.open_campaign_battles(campaign_id)
    fought = [
        (f, await transaction.games.standing(f.game_id)) for f in campaign_battles if f.game_id
    ]
    return [(campaign_battle, battle) for campaign_battle, battle in fought if battle.game.live]
