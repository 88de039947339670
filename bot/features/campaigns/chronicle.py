"""Looking back over a war: its replay, and what its last post adds."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from bot.features.battles.history import UPLOAD
from bot.features.battles.posts import finale
from bot.features.campaigns.seen_campaign import SeenCampaign
from bot.features.campaigns.war.series import NOUN
from bot.features.fixtures.finding import find_parent
from bot.posts.post import File, Post
from bot.posts.seen_step import LONGEST_ALT
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.records import Snapshot
from render.campaign.replay import Scene, Voyage, draw_replay
from render.campaign.standings import draw_standings
from rules.campaign.display import review
from rules.campaign.display.news import ranked
from rules.campaign.state import Faction
from rules.campaign.view import View, view_of
from rules.errors import Refusal
from rules.game import Result, Side
from rules.words import clipped

# The last post has the chart and the graph as well.
_MOST_BYTES = UPLOAD - (2 << 20)
_PRIVATE = "It has your squadrons and what they saw, so keep it to your faction."


async def whole_war(referee: Referee, war: Snapshot, side: Side | None) -> list[SeenCampaign]:
    async with referee.store.read() as transaction:
        steps = await transaction.games.steps(war.game, first=1)
    return [SeenCampaign.of(referee, war, side, step) for step in steps]


async def replay(referee: Referee, asker: Asker) -> Post:
    async with referee.store.read() as transaction:
        war = await find_parent(transaction, asker, NOUN)
    if not war.step.played:
        raise Refusal("No season has been played yet, so there is nothing to replay.")
    side, over = war.eyes_of(asker.user_id), not war.game.live
    steps = await whole_war(referee, war, None if over else side)
    note = "It has what everyone knows: the ports and the battles."
    if over or side:
        note = "The war is over, so every fleet is shown." if over else _PRIVATE
    film = await referee.workers.run(partial(_film, steps, over))
    return Post(f"{steps[-1].heading('the war' if over else 'the war so far')}\n-# {note}", (film,))


def _film(steps: Sequence[SeenCampaign], unveiled: bool) -> File:
    gif = draw_replay(list(scenes(steps, unveiled)), steps[-1].name, _MOST_BYTES)
    return File("war.gif", gif, "An animation of the war, season by season.")


def scenes(steps: Sequence[SeenCampaign], unveiled: bool) -> Iterator[Scene]:
    """The opening, and for each season the end of its sailing and then its close."""

    def view(step: SeenCampaign) -> View:
        if not unveiled:
            return step.view
        war = step.unveiled()
        war.board.result = Result(winner=None)
        return replace(view_of(war, step.view.book, None), board=step.view.board)

    def known(step: SeenCampaign) -> list[Faction]:
        own = [step.view.faction] if step.view.faction else []
        return list(step.unveiled().factions.values()) if unveiled else own

    before = steps[0]
    for number, group in groupby(steps, lambda each: each.step.played):
        first, *rest = group
        last, closed = (first, *rest)[-1], f"After season {number}"
        if (result := last.view.board.result) and result.winner:
            closed = f"{last.view.book.names[result.winner]} wins"
        if number == 0:
            yield Scene(view(last), "War is declared")
        else:
            sailed = (replace(first, side=each.side) for each in known(first))
            told = [
                event.text for each in sailed for event in each.events() if event.kind == "sail"
            ]
            voyages = review.voyages(first.view.book, known(before), known(first), told)
            fighting = bool(first.view.board.open_battles)
            moves = [Voyage(side, n, track) for (side, track), n in Counter(voyages).items()]
            moment = f"Season {number}" if fighting else closed
            yield Scene(view(first), moment, _politics([first]), moves)
            if rest:
                moment = moment if last.view.board.open_battles else closed
                yield Scene(view(last), moment, _politics([first, *rest]))
        before = last


def _politics(steps: Sequence[SeenCampaign]) -> list[str]:
    """What the chart's own line of pacts cannot show."""
    dealings = review.dealings(event for step in steps for event in step.events())
    shown = (each for each in dealings if each.kind in ("betrayal", "cession", "gift"))
    return [re.sub("[{}]", "", each.text) for each in shown]


async def look_back(referee: Referee, game_id: int, steps: Sequence[SeenCampaign]) -> list[str]:
    async with referee.store.read() as transaction:
        battles = await transaction.fixtures.all_in(game_id)
    threads = {each.number: each.thread_id for each in battles}
    return await referee.workers.run(partial(_look_back, steps, threads))


def _look_back(steps: Sequence[SeenCampaign], threads: dict[int, int | None]) -> list[str]:
    last, chapters, lines = steps[-1], [each.chapter for each in steps], []
    if why := review.tie_break(last.view.book, last.view.board):
        lines.append(last.prose(why))
    if lead := review.lead(review.standings(chapters)):
        lines.append(f"**In the lead:** {last.prose(lead)}.")
    if found := review.decisive(last.view.book, chapters):
        link = f" <#{thread}>" if (thread := threads.get(found.battle.number)) else ""
        lines.append(f"**The decisive battle:** {last.prose(found.text)}{link}")
    if politics := review.politics(chapters):
        lines.append(f"**Politics:** {last.prose(politics)}.")
    if ships := review.famous(last.unveiled()):
        lines += ["**Famous ships**", *(f"- {last.prose(each)}" for each in ships)]
    return lines


async def illustrated(referee: Referee, post: Post, steps: Sequence[SeenCampaign]) -> Post:
    if steps[-1].step.played > 1:
        post = await finale.animated(referee, post, partial(_graph, steps))
    return await finale.animated(referee, post, partial(_film, steps, True))


def _graph(steps: Sequence[SeenCampaign]) -> File:
    view, seasons = steps[-1].view, review.standings([each.chapter for each in steps])
    names = {side: view.book.names[side] for side in (*ranked(view.board), *view.board.resigned)}
    rows = (
        f"{name}: {', '.join(str(each[side]) for each in seasons[1:] if side in each)}"
        for side, name in names.items()
    )
    alt = clipped(f"Laurels after each season. {'. '.join(rows)}.", LONGEST_ALT)
    return File("laurels.png", draw_standings(seasons, names), alt)
