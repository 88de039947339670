"""Work out ratings from the stored results, and say what a result has changed."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from openskill.models import PlackettLuce

from bot.store.database import Store, Transaction
from bot.store.records import GameRow
from bot.store.tables.ladder import OVERALL, Entry, LadderResult, Standing, Standings

# A rating is provisional until it rests on this many results.
ESTABLISHED = 5
# A newcomer's rating as it is shown, and the points to one unit of skill.
FIRST_RATING, _SCALE = 1500, 40
# So that no other write waits long.
_AT_ONCE = 250
_MODEL, _NEWCOMER = PlackettLuce(), Standing()


def points(mu: float) -> int:
    return round(FIRST_RATING + _SCALE * (mu - _NEWCOMER.mu))


async def catch_up(store: Store, guild_id: int) -> None:
    """Call before reading a server's ratings."""
    async with store.read() as transaction:
        behind = await transaction.ladder.is_behind(guild_id)
    while behind:
        async with store.write() as transaction:
            behind = await _rate_some(transaction, guild_id)


async def _rate_some(transaction: Transaction, guild_id: int) -> bool:
    """Returns whether there are more."""
    results, standings = await transaction.ladder.unrated(guild_id, _AT_ONCE)
    results = await asyncio.to_thread(lambda: [_rated(each, standings) for each in results])
    await transaction.ladder.rated(guild_id, results, standings)
    return await transaction.ladder.is_behind(guild_id)


def _rated(result: LadderResult, standings: Standings) -> LadderResult:
    """The result with its players' standings, which are brought up to date in `standings`."""
    entries = [
        Entry(ladder, user_id, side, outcome, standings.setdefault((ladder, user_id), _NEWCOMER), 0)
        for ladder, user_id, side, outcome, _, _ in result.entries
    ]
    for ladder in () if result.void else {each.ladder for each in entries}:
        teams = [[e for e in entries if (e.ladder, e.side) == (ladder, side)] for side in "AB"]
        standings |= _after(teams)
    after = [e._replace(mu_after=standings[e.ladder, e.user_id].mu) for e in entries]
    return replace(result, entries=after)


def _after(teams: Sequence[Sequence[Entry]]) -> Standings:
    """The library sums a team's skill, but more players bring no more ships. So each side is
    rated as its average player, whose change is shared out by the doubt about each."""
    averages = [
        _MODEL.rating(
            sum(each.before.mu for each in team) / len(team),
            (sum(each.before.sigma**2 for each in team) / len(team)) ** 0.5,
        )
        for team in teams
    ]
    were = [(each.mu, each.sigma) for each in averages]
    ranks = [2.0 if team[0].outcome == "lost" else 1.0 for team in teams]
    rated = _MODEL.rate([[each] for each in averages], ranks=ranks)
    return {
        (ladder, user_id): Standing(
            before.mu + (now.mu - mu) * (before.sigma / sigma) ** 2,
            before.sigma * now.sigma / sigma,
            before.won + (outcome == "won"),
            before.lost + (outcome == "lost"),
            before.drew + (outcome == "drew"),
        )
        for team, (mu, sigma), (now,) in zip(teams, were, rated, strict=True)
        for ladder, user_id, _, outcome, before, _ in team
    }


async def keep_up(store: Store) -> None:
    """A chore, so that nobody waits for the results that an upgrade or a rewind leaves to rate."""
    async with store.read() as transaction:
        guild_id = await transaction.ladder.any_behind()
    if guild_id is not None:
        await catch_up(store, guild_id)


async def after_battle(store: Store, game: GameRow) -> str:
    while True:
        async with store.read() as transaction:
            if not await transaction.ladder.is_behind(game.guild_id):
                return changes(await transaction.ladder.of_game(game.id))
        await catch_up(store, game.guild_id)


async def after_table(transaction: Transaction, guild_id: int, sheet_id: int) -> str:
    if await _rate_some(transaction, guild_id):
        # As after a void. To rate the rest now would hold up every other write.
        return "📈 It counts on the ladder, whose ratings are being worked out anew."
    return changes(await transaction.ladder.of_sheet(sheet_id))


def changes(result: LadderResult | None) -> str:
    """Lines for a last post. There are none if the result does not count."""
    if result is None or result.void:
        return ""
    lines = []
    for ladder in (result.kind, OVERALL):
        entries = sorted(result.entries, key=lambda each: each.outcome == "lost")
        told = [_change(each) for each in entries if each.ladder == ladder and each.user_id > 0]
        lines.append(f"{'📈 Ladder, ' + ladder if ladder else '-# Overall'}: {' · '.join(told)}")
    if any(each.before.played + 1 < ESTABLISHED for each in result.entries):
        lines[-1] += ". A rating with ? is provisional."
    return "\n".join(lines)


def _change(entry: Entry) -> str:
    was, now = points(entry.before.mu), points(entry.mu_after)
    doubt = "?" if entry.before.played + 1 < ESTABLISHED else ""
    return f"<@{entry.user_id}> {now}{doubt} ({now - was:+})".replace("-", "−")
