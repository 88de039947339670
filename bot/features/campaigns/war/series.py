"""How a campaign's battles are set up, and what their results mean to it."""

import re
from dataclasses import replace
from functools import partial

from bot.features.campaigns.war import disputes, handing, jobs, settling
from bot.features.fixtures.finding import unmanned
from bot.features.fixtures.series import Call, Series
from bot.features.fixtures.table_results import TO_ANSWER
from bot.posts.markup import escape
from bot.referee.jobs import Position, SetUp
from bot.referee.referee import Referee
from bot.store.records import Snapshot
from bot.store.tables.fixtures import Fixture, Terms
from rules.campaign.battles import Fortune, Report
from rules.game import Side
from rules.sheets.sheet import Sheet

NOUN = "campaign"


class Seasons(Series):
    noun, period = NOUN, "season"
    over = "The war is over"
    unfinished = "The computer finished it, and its result is in the campaign's history."
    overtime = TO_ANSWER
    club_mates = True
    unanswered = "stands {ends}, unless it is rejected."
    unagreed = (
        "If no result is agreed, the battle is settled {ends} on the marks that "
        "every submitted result shows, rejected or not."
    )
    unsubmitted = "the sheet is put forward as it is marked {ends}."

    def calls(self, parent: Position) -> list[Call]:
        return jobs.calls(parent)

    def needs_no_thread(self, parent: Snapshot, fixture: Fixture) -> bool:
        return unmanned(parent, fixture)

    async def lay_table(
        self, referee: Referee, parent: Snapshot, fixture: Fixture
    ) -> tuple[str, SetUp]:
        house_rules = parent.game.summary.house_rules
        job = partial(jobs.lay_table, referee.position(parent), fixture.number, house_rules)
        return await referee.workers.run(job)

    async def relieve(self, referee: Referee, battle: Snapshot, terms: Terms) -> bool:
        if await settling.settle(referee, battle):
            return True
        return not battle.game.held and await handing.relieve(referee, battle, terms)

    async def report(
        self, referee: Referee, parent: Snapshot, fixture: Fixture, battle: Snapshot | None
    ) -> str:
        war, number = referee.position(parent), fixture.number
        job = partial(jobs.report_unfought, war, number, parent.game.secret)
        if battle:
            manned = any(seat.user_id for seat in battle.seats)
            fought = referee.position(battle), battle.game.secret, manned
            job = partial(jobs.report_fought, war, number, *fought)
        return await referee.workers.run(job)

    async def redraft(self, referee: Referee, before: Snapshot, after: Snapshot) -> Snapshot:
        """Rule 2.4: orders that were written during a battle may not suit its result."""
        job = partial(jobs.setbacks, referee.position(before), referee.position(after))
        checked, gone = await referee.workers.run(job, urgent=True)
        drafts = dict(after.drafts)
        for seat in after.seats:
            draft = after.draft(seat)
            lines = draft.text.splitlines()
            if void := [
                line
                for line in lines
                if gone.intersection(re.findall(rf"\b{seat.side}\d+\b", line))
            ]:
                text = "\n".join(line for line in lines if line not in void)
                refused = "\n".join([*void, *draft.refused.splitlines()])
                draft = replace(draft, text=text, refused=refused)
            if void or seat.side in checked:
                drafts[seat.number] = draft.withdrawn()
        return replace(after, drafts=drafts)

    def report_sheet(self, parent: Position, number: int, sheet: Sheet, winner: Side | None) -> str:
        return jobs.report_sheet(parent, number, sheet, winner)

    async def call_time(
        self, referee: Referee, parent: Snapshot, fixture: Fixture, battle: Snapshot
    ) -> None:
        await disputes.call_time(self, referee, parent, fixture, battle)

    def particulars(self, report: str) -> list[str]:
        ships = Report.model_validate_json(report).ships.items()
        marked = [f"- {escape(name)}: {told}" for name, ship in ships if (told := _fate(ship))]
        rest = "Every other ship is" if marked else "Every ship is"
        return [*marked, f"{rest} whole, and still on the table."]


def _fate(ship: Fortune) -> str:
    damage = f"{ship.wear.percent}% damaged" if ship.wear.percent and ship.fate != "sunk" else None
    return ", ".join(filter(None, (ship.fate, damage)))
