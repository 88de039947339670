"""A campaign's public posts: its lobby, each season, and its closing."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.features.campaigns import chronicle, pace
from bot.features.campaigns.seen_campaign import SeenCampaign
from bot.features.campaigns.war.series import Seasons
from bot.features.fixtures.posts import time_left
from bot.posts import seating
from bot.posts.markup import escape, length, plain
from bot.posts.post import Button, Post
from bot.posts.seen_step import LONGEST_POST, pictured
from bot.referee.asker import Stamp
from bot.referee.clock.schedule import read_schedule, tell_length
from bot.referee.referee import Referee
from bot.referee.wording import sitters
from bot.store.records import Snapshot, Step
from bot.store.tables.fixtures import Fixture, Terms
from bot.store.tables.outbox import OutboxEntry
from rules.campaign.book import Book
from rules.campaign.display import news
from rules.campaign.display.news import Story
from rules.campaign.founding import races_of, starting_gold
from rules.events import Weight
from rules.words import listed

# In characters as they show. With the laurels, it is a phone's screen and a half.
_SCREENFUL = 1000
# The room that is kept for the news, before the laurels are given their causes.
_LEAST_NEWS = 400


async def write(
    referee: Referee, snapshot: Snapshot, entry: OutboxEntry, step: Step
) -> Post | None:
    game, reader = snapshot.game, SeenCampaign.of(referee, snapshot, None, step)
    async with referee.store.read() as transaction:
        terms = await transaction.fixtures.terms(game.id)
        fixtures = await transaction.fixtures.open_in(game.id)
        # A step whose post was passed over is told in the next.
        first = step.number
        while (await transaction.games.step(game.id, first)).kind == "interlude":
            if await transaction.outbox.find(game.id, "step", first - 1):
                break
            first -= 1
        season = await transaction.games.steps_of_turn(game.id, step.played)
        eve = await transaction.games.step(game.id, max(season[0].number - 1, 0))
    over = entry.kind == "closing" or step.result is not None
    whole = await chronicle.whole_war(referee, snapshot, None) if over and step.played else []
    look_back = await chronicle.look_back(referee, game.id, whole) if whole else []
    board = await asyncio.to_thread(lambda: reader.view.board)
    if entry.kind == "closing":
        lines = [reader.heading("ended without a result"), entry.text, reader.score(), *look_back]
        status = Button("Status", "status", stamp=Stamp.of(game))
        post = Post("\n".join([*lines, seating.dice_note(snapshot, True)]), buttons=(status,))
    elif entry.kind == "lobby":
        post = seating.lobby_post(snapshot)
        more = await asyncio.to_thread(small_print, reader, snapshot, terms)
        post = replace(post, text="\n".join([post.text, *more]))
    else:
        manned = {seat.side for seat in snapshot.seats if seat.user_id}
        passing = any(manned.isdisjoint(battle.places) for battle in board.open_battles)
        if passing and not (entry.message_id or step.result or step.kind == "correction"):
            # The computer is about to settle a battle of its own, and one post can tell of both.
            return None
        steps = [eve, *(each for each in season if each.number <= step.number)]
        readers = [SeenCampaign.of(referee, snapshot, None, each) for each in steps]
        foot = look_back or fighting_lines(terms, fixtures)
        told = step.number - first + 1
        post = await asyncio.to_thread(_season_post, readers, told, snapshot, foot, referee.clock())
    # The chart hardly changes between one of a season's battles and the next.
    between = board.open_battles and first > season[0].number and step.kind == "interlude"
    # A lobby's has the factions' names on it, which change as players come and go.
    if (entry.message_id and entry.kind != "lobby") or (between and not over):
        return post
    if entry.kind != "closing":
        post = await pictured(referee, post, reader.chart, game.id, step)
    return await chronicle.illustrated(referee, post, whole) if whole else post


def small_print(reader: SeenCampaign, war: Snapshot, terms: Terms) -> list[str]:
    lines = [f"-# {_battle_terms(terms)}"]
    if war.game.status == "lobby":
        lines.append(_invitation(reader.view.book))
        lines.append(f"⏳ {pace.forecast(reader.view.book, war.clock.schedule, terms)}")
    return lines


def _invitation(book: Book) -> str:
    races = races_of(book.ruleset, book.game_book())
    race = f"a `race` ({escape(listed(races, 'or'))}), " if races else ""
    join = "asks only for a race" if races else "takes it as it is shown"
    return (
        f"To make a faction your own, give `/campaign join` {race}a `faction_name` or a saved "
        f"`fleet` of up to {starting_gold(book)}. **Join** {join}."
    )


def _battle_terms(terms: Terms) -> str:
    schedule = read_schedule(terms.battle_deadline)
    each = f"deadline is {schedule.tell()}" if schedule else "turns have no deadline"
    return (
        f"Battles are fought in threads, whose {each}. "
        f"The computer finishes any that take over {tell_length(terms.battle_time)}."
    )


def fighting_lines(terms: Terms, fixtures: Sequence[Fixture]) -> list[str]:
    if not fixtures:
        return []
    open_ = listed([pace.link(each) for each in fixtures])
    return [f"⚔️ Being fought: {open_}. {time_left(Seasons(), terms)}".strip()]


def _season_post(
    season: Sequence[SeenCampaign], told: int, snapshot: Snapshot, more: list[str], now: float
) -> Post:
    """`season` runs from the step before its first. This post is for the last `told` of them."""
    game, reader, readers = snapshot.game, season[-1], season[-told:]
    step, board, book = reader.step, reader.view.board, reader.view.book
    stamp, current = Stamp.of(game, step.number), game.live and step.number == game.step
    events = [event for each in readers for event in each.events()]
    opening = step.kind == "start"
    if opening:
        head = [reader.heading("war is declared"), escape(game.summary.story)]
        head += seating.sides(snapshot, forces=True)
    elif step.kind == "correction":
        head = [reader.heading("a correction")]
    elif all(event.kind in ("resign", "victory") for event in events) and step.kind != "orders":
        head = [reader.heading("peace is made")]
    elif board.open_battles:
        head = [reader.heading(f"season {step.played} so far")]
    else:
        head = [reader.heading(f"season {step.played}")]
    chapters = [each.chapter for each in season]
    score, pings = [] if opening else [reader.score()], tuple[int, ...]()
    foot: list[str] = []
    if board.season > chapters[-told - 1].board.season:
        score = ["**Laurels**", *map(reader.prose, news.laurels(book, chapters))]
        if not board.result:
            score += [f"-# {reader.prose(news.outlook(book, board))}", reader.pacts()]
    if current and board.open_battles:
        foot += more
        if any(seat.user_id for seat in snapshot.owing) and step.turn <= reader.view.book.seasons:
            foot.append(f"Orders for season {step.turn} can be written meanwhile.")
    elif current:
        foot.append(f"**{reader.moment} is open.** {seating.awaited(snapshot, now)}".strip())
        pings = snapshot.to_call(now)
    foot += [reader.tell(event) for event in events if event.weight == Weight.HEADLINE]
    foot += more if step.result else []
    if step.result and (players := [seat for seat in snapshot.seats if seat.user_id]):
        pings = tuple(seat.user_id or 0 for seat in players)
        foot.append(f"Well fought, {sitters(players)}.")
    if opening or step.result:
        foot.append(seating.dice_note(snapshot, over=step.result is not None))
    if not opening and length("\n".join(head + score + foot)) > LONGEST_POST - _LEAST_NEWS:
        # With many factions or long names. The chart has the pacts.
        score = [reader.score()]
    foot = score + foot
    stories = news.stories(book, chapters[-told - 1 :])
    lines = _fitted(reader, stories, LONGEST_POST - length("\n".join(head + foot)))
    if step.kind == "orders" and not stories:
        lines = ["No fleets meet, and no port changes hands."]
    buttons = turn_buttons(stamp) if current else ()
    last = (
        Button("How to play", "help", stamp=stamp)
        if opening
        else Button("My news", "news", stamp=stamp)
    )
    return Post("\n".join(filter(None, head + lines + foot)), buttons=(*buttons, last), pings=pings)


def _fitted(reader: SeenCampaign, stories: Sequence[Story], room: int) -> list[str]:
    """The least of the stories are cut to their headlines first, and then left out."""
    headlines = [f"{story.mark} {reader.words(story.headline.rstrip('.'))}." for story in stories]
    lines = [
        f"{headline} {reader.prose(' '.join(story.body))}".rstrip()
        for headline, story in zip(headlines, stories, strict=True)
    ]
    for n in reversed(range(len(lines))):
        if length(text := "\n".join(lines)) > room or len(plain(text)) > _SCREENFUL:
            lines[n] = headlines[n]
    more: list[str] = []
    while lines and length("\n".join(lines + more)) > room:
        lines.pop()
        more = [f"-# {len(stories) - len(lines)} more under My news"]
    return lines + more


def turn_buttons(stamp: Stamp) -> tuple[Button, ...]:
    return (
        Button("Order by touch", "menus", "main", stamp=stamp),
        Button("Orders", "orders", stamp=stamp),
        Button("My chart", "chart", stamp=stamp),
        Button("Squadrons", "squadrons", stamp=stamp),
    )
