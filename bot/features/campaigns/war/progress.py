"""Keep a campaign and its battles in step: open each battle, and take in its result.

Each look does whatever is still undone, so a kill loses nothing.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.faults import log
from bot.features.campaigns.war import battles, jobs, table_results, threads
from bot.features.campaigns.war.finding import NOUN, is_marked, unmanned
from bot.referee.deadlines import hold, keep_seasons
from bot.referee.extra_steps import interpose
from bot.referee.referee import Referee
from bot.store.campaigns import CampaignBattle, Terms
from bot.store.records import Snapshot
from rules.campaign.game import REPORT


class WarProgress:
    def __init__(self, referee: Referee) -> None:
        self._referee, self._store = referee, referee.store
        self._started = False

    async def make_round(self) -> None:
        async with self._store.write() as transaction:
            await keep_seasons(transaction, self._now)
        self._referee.wrote.set()
        async with self._store.read() as transaction:
            due = await transaction.campaigns.neglected(self._now)
            # A kill may have come between a season's step and the calling of its battles.
            due += [] if self._started else await transaction.campaigns.running()
            warning = await transaction.campaigns.to_warn(self._now)
        self._started = True
        if warning:
            async with self._store.write() as transaction:
                for campaign_battle in await transaction.campaigns.to_warn(self._now):
                    await table_results.warn(transaction, campaign_battle, self._now)
            self._referee.wrote.set()
        for game_id in due:
            self._referee.changed(game_id)

    @property
    def _now(self) -> float:
        return self._referee.clock()

    async def watch(self, snapshot: Snapshot) -> bool:
        """One thing at a time. True if the game should be read and looked at again."""
        if snapshot.game.noun == NOUN:
            return await self._tend(snapshot)
        if snapshot.parent_id is None:
            return False
        async with self._store.read() as transaction:
            campaign_battle = await transaction.campaigns.fought_as(snapshot.game.id)
            if campaign_battle is None or campaign_battle.applied:
                return False
            terms = await transaction.campaigns.terms(campaign_battle.campaign_id)
            marked = await is_marked(transaction, campaign_battle)
        if not snapshot.game.live or (marked and not table_results.players(snapshot)):
            self._referee.changed(campaign_battle.campaign_id)
            return False
        if all(seat.computer for seat in snapshot.seats):
            await battles.settle(self._referee, snapshot)
            return True
        if not snapshot.game.held:
            return await self._keep_going(snapshot, terms)
        if marked or not (snapshot.conceded or snapshot.one_sided):
            await table_results.keep_in_reach(self._referee, campaign_battle, snapshot)
            return False
        async with self._store.write() as transaction:
            if await transaction.campaigns.campaign_battle(campaign_battle.id) == campaign_battle:
                await battles.leave_table(transaction, campaign_battle, self._now)
        return True

    async def _keep_going(self, battle: Snapshot, terms: Terms) -> bool:
        if terms.paused_at is not None and not battle.clock.paused:
            # A pause of its own has run out during the campaign's.
            async with self._store.write() as transaction:
                war = await transaction.games.standing(terms.game_id)
                if war.clock.paused:
                    await battles.pause(transaction, war, self._now)
                    return True
        return await battles.relieve(self._referee, battle, terms)

    async def _tend(self, war: Snapshot) -> bool:
        game = war.game
        async with self._store.read() as transaction:
            terms = await transaction.campaigns.terms(game.id)
            known = await transaction.campaigns.open_campaign_battles(game.id)
        if not game.live:
            if known:
                async with self._store.write() as transaction:
                    await battles.call_off(transaction, game.id, self._now, "The war is over")
                self._referee.wrote.set()
            return False
        if not known:
            calls = await self._referee.workers.run(
                partial(jobs.calls, self._referee.position(war)), urgent=True
            )
            return bool(calls or game.held) and await self._call(war, calls)
        if bool(war.clock.paused) != (terms.paused_at is not None):
            return await self._follow_pause(war)
        overdue = await self._overdue(terms)
        # The computer's own battles go first, so that the season's post can tell of them.
        for campaign_battle in sorted(known, key=lambda each: not unmanned(war, each)):
            if await self._tend_campaign_battle(
                war, terms, campaign_battle, overdue >= campaign_battle.overtime
            ):
                return True
        return False

    async def _overdue(self, terms: Terms) -> float:
        """The referee's tick first gives back the time lost in an outage."""
        if terms.paused_at is not None or terms.ends_at is None or terms.ends_at > self._now:
            return -math.inf
        await self._referee.tick()
        async with self._store.write() as transaction:
            await keep_seasons(transaction, now := self._now)
            terms = await transaction.campaigns.terms(terms.game_id)
        self._referee.wrote.set()
        return -math.inf if self._referee.cut_off else terms.overdue(now)

    async def _call(self, war: Snapshot, calls: list[jobs.Call]) -> bool:
        """Hold the campaign for these battles, or with none let it go on."""
        game = war.game
        async with self._store.write() as transaction:
            if (await transaction.games.standing(game.id)).game != game:
                return True
            # A rewind leaves battles behind that have now never been fought.
            for campaign_battle in await transaction.campaigns.campaign_battles(game.id):
                if calls and campaign_battle.number >= calls[0].number:
                    await transaction.campaigns.forget(campaign_battle)
            for call in calls:
                new = CampaignBattle(0, game.id, call.number, call.title, call.factions)
                await transaction.campaigns.save(new)
            terms = await transaction.campaigns.terms(game.id)
            ends_at = self._now + terms.battle_time if calls else None
            await transaction.campaigns.set_terms(
                replace(terms, ends_at=ends_at, paused_at=None, shut_at=None)
            )
            await hold(transaction, game.id, bool(calls), self._now)
        self._referee.wrote.set()
        return True

    async def _follow_pause(self, war: Snapshot) -> bool:
        async with self._store.write() as transaction:
            terms, now = await transaction.campaigns.terms(war.game.id), self._now
            if war.clock.paused:
                terms = replace(terms, paused_at=now)
            elif terms.ends_at and terms.paused_at is not None:
                terms = replace(terms, ends_at=terms.ends_at + now - terms.paused_at)
            await transaction.campaigns.set_terms(
                terms if war.clock.paused else replace(terms, paused_at=None)
            )
            await battles.pause(transaction, war, now)
            await transaction.outbox.revise(war.game.id, war.game.step)
        self._referee.wrote.set()
        return True

    async def _tend_campaign_battle(
        self, war: Snapshot, terms: Terms, campaign_battle: CampaignBattle, late: bool
    ) -> bool:
        referee, position = self._referee, self._referee.position(war)
        async with self._store.read() as transaction:
            battle = (
                await transaction.games.snapshot(campaign_battle.game_id)
                if campaign_battle.game_id
                else None
            )
            trouble = await transaction.campaigns.call_trouble(campaign_battle)
            marked = await is_marked(transaction, campaign_battle)
        job: Callable[[], str]
        if campaign_battle.confirmed:
            return await self._apply(war, campaign_battle, campaign_battle.claim)
        if (
            battle
            and marked
            and (late or not battle.game.live or not table_results.players(battle))
        ):
            await table_results.call_time(referee, war, campaign_battle, battle)
            return True
        if battle and battle.game.live:
            if late:
                await battles.call_time(referee, battle.game.id)
                return False
            # One of its seats may have changed hands with the campaign's.
            referee.changed(battle.game.id)
            return await threads.keep_housed(referee, war, campaign_battle, battle)
        if battle:
            manned = any(seat.user_id for seat in battle.seats)
            fought = referee.position(battle), battle.game.secret, manned
            job = partial(jobs.report_fought, position, campaign_battle.number, *fought)
        elif late or campaign_battle.founded or unmanned(war, campaign_battle):
            job = partial(jobs.report_unfought, position, campaign_battle.number, war.game.secret)
        elif campaign_battle.thread_id:
            return await battles.open_battle(referee, war, terms, campaign_battle)
        else:
            if trouble is None:
                async with self._store.write() as transaction:
                    await transaction.outbox.add(
                        war.game.id, "call", war.game.step, str(campaign_battle.id)
                    )
                referee.wrote.set()
            return False
        return await self._apply(war, campaign_battle, await referee.workers.run(job))

    async def _apply(self, war: Snapshot, campaign_battle: CampaignBattle, report: str) -> bool:
        """The step and the mark that it has been made are one transaction: exactly once."""
        referee, game = self._referee, war.game
        async with self._store.read() as transaction:
            # Drafts may have changed while a battle was fought out, and need not undo that work.
            war = await transaction.games.standing(game.id)
        if war.game != game:
            return True
        job = partial(jobs.interlude, referee.position(war), game.secret, REPORT, report)
        commit = await interpose(referee, war, job)
        async with self._store.write() as transaction:
            same = (
                await transaction.campaigns.campaign_battle(campaign_battle.id) == campaign_battle
            )
            if not same or await transaction.games.snapshot(game.id) != war:
                return True
            await commit(transaction)
            await transaction.campaigns.save(replace(campaign_battle, applied=True))
            await battles.close_sheet(transaction, campaign_battle)
            if not await transaction.campaigns.open_campaign_battles(game.id):
                await hold(transaction, game.id, False, self._now)
        log.info("Game %d took in the result of its battle %d", game.id, campaign_battle.number)
        referee.wrote.set()
        return True
