"""`/club ladder`, `/club results` and `/club void`."""

from bot.posts.markup import bold, mention
from bot.posts.post import Menu, Pick, Post, turning
from bot.referee import ratings
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.tables.ladder import FEWEST_TURNS, MOST_RESULTS, OVERALL, LadderResult, Standing
from bot.store.tables.punctuality import Timing
from rules.errors import Refusal
from rules.words import counted, listed

LADDER, RESULTS = "club-ladder", "club-results"
# A menu's value cannot be empty.
ALL = "overall"
_PLAYERS_A_PAGE, _RESULTS_A_PAGE = 15, 10


async def ladder(referee: Referee, asker: Asker, game: str = ALL, page: int = 0) -> Post:
    await ratings.catch_up(referee.store, asker.guild_id)
    async with referee.store.read() as transaction:
        store, guild_id = transaction.ladder, asker.guild_id
        standings = await store.standings(guild_id, OVERALL if game == ALL else game)
        names = [each or ALL for each in await store.ladders(guild_id)]
        punctuality = await transaction.punctuality.in_server(guild_id)
    ranked = sorted(standings, key=lambda user: (_is_new(standings[user]), -standings[user].mu))
    page = max(0, min(page, (len(ranked) - 1) // _PLAYERS_A_PAGE))
    first, end = page * _PLAYERS_A_PAGE, (page + 1) * _PLAYERS_A_PAGE
    lines = [bold(f"Ladder · {game}")]
    lines += [
        _rung(place + 1, user, standings[user], punctuality.get(user))
        for place, user in enumerate(ranked)
        if first <= place < end or user == asker.user_id
    ]
    if not ranked:
        lines.append(
            f"Nobody is rated yet. A battle between people counts after {FEWEST_TURNS} turns, and "
            "a game on a table with `/sheet close winner:`. `/club games` lists the open seats."
        )
    if asker.user_id not in standings and (mine := punctuality.get(asker.user_id)):
        lines.append(f"You have no rating here yet. {_reliability(mine).capitalize()}.")
    if ranked:
        lines.append(
            f"-# Everyone starts at {ratings.FIRST_RATING}. A rating with ? is provisional: it "
            f"rests on fewer than {ratings.ESTABLISHED} results. Reliability is the share of "
            "deadlines kept."
        )
    picks = tuple(Pick(name, name, chosen=name == game) for name in names)
    menu = (Menu("Another ladder", LADDER, picks),) if picks else ()
    buttons = turning(f"{LADDER}:{game}", page, end < len(ranked))
    return Post("\n".join(lines), rows=(*menu, buttons))


def _is_new(standing: Standing) -> bool:
    return standing.played < ratings.ESTABLISHED


def _rung(place: int, user_id: int, standing: Standing, timing: Timing | None) -> str:
    rating = ratings.points(standing.mu)
    # In bold, the number does not start a list, which Discord would number afresh.
    head = f"{mention(user_id)} **{rating}**"
    head = f"{head}?" if _is_new(standing) else f"**{place}.** {head}"
    drew = f", drew {standing.drew}" if standing.drew else ""
    parts = [head, f"won {standing.won}, lost {standing.lost}{drew}"]
    return " · ".join([*parts, _reliability(timing)] if timing else parts)


def _reliability(timing: Timing) -> str:
    # Rounded down, so that only a player who has missed none has 100%.
    return f"reliability {100 * timing.kept // sum(timing)}% of {sum(timing)}"


async def results(referee: Referee, asker: Asker, player: int = 0, page: int = 0) -> Post:
    await ratings.catch_up(referee.store, asker.guild_id)
    async with referee.store.read() as transaction:
        found = await transaction.ladder.latest(
            asker.guild_id, player or None, page * _RESULTS_A_PAGE, _RESULTS_A_PAGE + 1
        )
    heading = "**Rated results**" + (f" of {mention(player)}" if player else "")
    lines = [f"- {_told(each)}" for each in found[:_RESULTS_A_PAGE]] or ["There are none."]
    if asker.manager and found:
        lines.append("-# `/club void result:` takes one off the ladder, by its number.")
    buttons = turning(f"{RESULTS}:{player}", page, len(found) > _RESULTS_A_PAGE)
    return Post("\n".join([heading, *lines]), buttons=buttons)


def _told(result: LadderResult) -> str:
    entries = [each for each in result.entries if each.ladder == OVERALL]
    entries.sort(key=lambda each: (each.outcome == "lost", each.side))
    teams: dict[str, list[str]] = {}
    for each in entries:
        name = mention(each.user_id) if each.user_id > 0 else "a former player"
        teams.setdefault(each.side, []).append(name)
    verb = " drew with " if entries[0].outcome == "drew" else " beat "
    what = verb.join(map(listed, teams.values()))
    where = f"{result.kind} on a table" if result.on_table else result.kind
    void = " · **void**" if result.void else ""
    return f"No. {result.id}: {what} · {where} · <t:{round(result.at)}:d>{void}"


async def void(referee: Referee, asker: Asker, number: int, undo: bool) -> Post:
    if not asker.manager:
        raise Refusal("Only someone with Manage Server can void a result.")
    async with referee.store.write() as transaction:
        await transaction.ladder.read_ended()
        if (result := await transaction.ladder.result(asker.guild_id, number)) is None:
            raise Refusal(
                f"This server has no result {number} among its last "
                f"{counted(MOST_RESULTS, 'result')}. /club results lists them."
            )
        if result.void != undo:
            raise Refusal("That result is not void." if undo else "That result is void already.")
        if result.outcome_of(asker.user_id) not in (None, "lost" if undo else "won"):
            raise Refusal("That could raise your own rating, so it is for another manager to do.")
        await transaction.ladder.set_void(number, not undo)
        told = _told(await transaction.ladder.result(asker.guild_id, number) or result)
    did = "put a result back on the ladder" if undo else "taken a result off the ladder"
    return Post(f"⚖️ {mention(asker.user_id)} has {did}, and ratings are worked out anew.\n{told}")
