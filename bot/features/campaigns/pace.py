"""How long a war should take, and who is holding it up now."""

import math
from collections.abc import Sequence

from bot.features.campaigns.war import settling
from bot.features.campaigns.war.series import Seasons
from bot.features.fixtures import table_results
from bot.posts import seating
from bot.posts.markup import escape, mention
from bot.referee.clock.schedule import DAY, Schedule, read_schedule
from bot.referee.referee import Referee
from bot.referee.wording import sitters
from bot.store.records import Snapshot
from bot.store.tables.fixtures import Fixture, Terms
from rules.battle.pitched.setup import settings_for
from rules.campaign.book import Book
from rules.catalogue import rulesets
from rules.words import counted, listed

_WEEK = 7 * DAY


def forecast(book: Book, deadline: str, terms: Terms) -> str:
    """It supposes a battle in every season, and orders that come halfway to each deadline."""
    fighting = terms.battle_time
    if each_turn := read_schedule(terms.battle_deadline):
        game = rulesets()[book.ruleset]
        turns = settings_for(game, book.game_book(), {}, book.battle_options).limit
        fighting = min(fighting, turns * _gap(each_turn) / 2)
    if (each_season := read_schedule(deadline)) is None:
        battles = _roughly(book.seasons * fighting)
        return (
            f"With no deadline, players set the pace. Battles should take about {battles} in all."
        )
    likely = book.seasons * (_gap(each_season) / 2 + fighting)
    longest = book.seasons * (_gap(each_season) + terms.battle_time)
    return (
        f"At this pace, {counted(book.seasons, 'season')} should take about {_roughly(likely)}, "
        f"or {_roughly(longest)} if every time limit runs out."
    )


def _gap(schedule: Schedule) -> float:
    """From one deadline to the next, on average."""
    return _WEEK / len(schedule.days) if schedule.days else schedule.interval


def _roughly(seconds: float) -> str:
    if seconds > 6 * DAY:
        return counted(round(seconds / _WEEK), "week")
    return counted(math.ceil(seconds / DAY), "day")


async def holding_up(referee: Referee, terms: Terms, fixtures: Sequence[Fixture]) -> list[str]:
    """A line for each open battle: whom it waits for, and until when."""
    async with referee.store.read() as transaction:
        battles = [await transaction.games.snapshot(each.game_id or 0) for each in fixtures]
    return [
        f"- {link(fixture)}: {_awaited(terms, fixture, battle, referee.clock())}"
        for fixture, battle in zip(fixtures, battles, strict=True)
    ]


def link(fixture: Fixture) -> str:
    return f"<#{fixture.thread_id}>" if fixture.thread_id else escape(fixture.title)


def _awaited(terms: Terms, fixture: Fixture, battle: Snapshot | None, now: float) -> str:
    if battle is None and not fixture.founded:
        return "it has yet to begin."
    if battle is None or not battle.game.live:
        return "its result is being taken in."
    if not fixture.sheet_id:
        text = f"{battle.open_turn}. {seating.awaited(battle, now)}".rstrip()
        others = settling.awaited(fixture, battle)
        if fixture.accepted and others and not settling.lapsed(fixture, battle):
            text += f" It ends at once if its likely cost is accepted by {sitters(others)}."
        return text
    ends = table_results.due(Seasons(), terms, fixture)
    players = table_results.players(battle, but=fixture.claimant if fixture.claim else "")
    who = listed([mention(user) for user in players]) or "the other side"
    if fixture.claim:
        return f"on a table. Waiting for {who} to answer its result, which stands {ends}."
    return f"on a table. Waiting for a result from {who}, due {ends}."
