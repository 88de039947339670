"""Answers that change nothing: a campaign's status, chart, squadrons, standings and history."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.features.campaigns import pace, preview, season_posts
from bot.features.campaigns.seen_campaign import SeenCampaign
from bot.features.campaigns.war.series import NOUN
from bot.features.fixtures import threads
from bot.features.fixtures.finding import find_parent
from bot.posts import seating, troubles
from bot.posts.markup import bold, escape
from bot.posts.post import Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.referee.wording import clock_line, sitters
from bot.store.records import Snapshot
from rules.campaign.book import GRADES
from rules.campaign.display.news import ranked
from rules.campaign.display.preview import intention
from rules.campaign.play.season import named
from rules.campaign.state import A_PACT, Vessel, tally
from rules.campaign.view import View
from rules.errors import Refusal
from rules.events import Weight
from rules.words import choose, counted, key, listed


async def look(referee: Referee, asker: Asker) -> tuple[Snapshot, SeenCampaign]:
    async with referee.store.read() as transaction:
        war = await find_parent(transaction, asker, NOUN)
    return war, SeenCampaign.of(referee, war, war.eyes_of(asker.user_id))


async def status(referee: Referee, asker: Asker) -> Post:
    async with referee.store.read() as transaction:
        war = await find_parent(transaction, asker, NOUN)
        terms = await transaction.fixtures.terms(war.game.id)
        fixtures = await transaction.fixtures.open_in(war.game.id)
        found = await transaction.outbox.troubles(war.game.channel_id)
    reader = SeenCampaign.of(referee, war, war.eyes_of(asker.user_id))
    dealings = await asyncio.to_thread(_dealings, reader)
    if fixtures:
        await threads.probe(referee, war.game.id)
    post = seating.status(referee, war, asker.user_id, _meanwhile(reader, war) if fixtures else "")
    heading, *rest = post.text.split("\n")
    if fixtures:
        heading = f"{bold(war.game.name)} · the battles of season {war.step.played}"
    lines = [heading, *season_posts.fighting_lines(terms, fixtures)]
    lines += await pace.holding_up(referee, terms, fixtures)
    # Every answer in a channel already names the troubles there.
    if war.game.channel_id != asker.channel_id:
        others = [each for each in found if each.channel_id != asker.channel_id]
        lines += filter(None, [troubles.warnings(others, asker.channel_id)])
    small = next((n for n, line in enumerate(rest) if line.startswith("-# ")), len(rest))
    lines += [*rest[:small], *dealings, *rest[small:]]
    if war.game.live:
        lines += await asyncio.to_thread(season_posts.small_print, reader, war, terms)
    # A button works only in its game's own channel.
    buttons = post.buttons if war.game.channel_id == asker.channel_id else ()
    return replace(post, text="\n".join(lines), buttons=buttons)


def _dealings(reader: SeenCampaign) -> list[str]:
    """The pacts that stand, and the latest offers and gifts that the reader is a party to."""
    view = reader.view
    if view.board.result:
        return []
    private = [
        f"{named(deal.by)} "
        + (f"offers {A_PACT[deal.pact]}" if deal.pact else f"has given {deal.gold} gold")
        + f" to {named(deal.to)}."
        for deal in view.deals
        if deal.pact or deal.gold
    ]
    return [*filter(None, [reader.pacts()]), *(f"🔒 {reader.words(line)}" for line in private)]


def _meanwhile(reader: SeenCampaign, war: Snapshot) -> str:
    if reader.view.ordering_for > reader.view.book.seasons:
        return "This is the last season: the war ends with its battles."
    free = [seat for seat in war.waiting if seat.user_id]
    text = f"{sitters(free)} may write" if free else "Everyone has posted"
    return f"{text} orders for {war.open_turn} meanwhile. {clock_line(war)}".strip()


async def _season(referee: Referee, war: Snapshot, user_id: int, season: int) -> list[SeenCampaign]:
    if not 0 <= season <= war.step.played:
        played = f"Choose from 1 to {war.step.played}." if war.step.played else "None has yet."
        raise Refusal(f"Season {season} has not been played. {played}")
    async with referee.store.read() as transaction:
        steps = await transaction.games.steps_of_turn(war.game.id, season)
    return [SeenCampaign.of(referee, war, war.eyes_of(user_id), step) for step in steps]


async def chart(referee: Referee, asker: Asker, season: int | None = None) -> Post:
    war, reader = await look(referee, asker)
    if season is not None:
        reader = (await _season(referee, war, asker.user_id, season))[-1]
    return await referee.workers.run(partial(_chart, reader, season), urgent=True)


def _chart(reader: SeenCampaign, season: int | None) -> Post:
    view, moment = reader.view, f"After season {season}" if season else reader.moment
    lines = [reader.heading(moment.lower()), *_sightings(reader)]
    if view.faction:
        lines.append("-# Only your faction sees this chart. You have no lookouts where it is dark.")
    return Post("\n".join(lines), (reader.chart(moment=moment),))


def _sightings(reader: SeenCampaign) -> list[str]:
    return [
        f"- {reader.faction(each.side)} has {escape(tally(each.designs))} at {each.at}."
        for each in reader.view.sightings
    ]


async def squadrons(referee: Referee, asker: Asker, ship: str | None = None) -> Post:
    _, reader = await look(referee, asker)
    return await asyncio.to_thread(partial(_ship, typed=ship) if ship else _squadrons, reader)


def _squadrons(reader: SeenCampaign) -> Post:
    view, faction = reader.view, reader.view.faction
    if faction is None:
        why = "Only a faction's own players see its squadrons, once the war has begun."
        return Post("\n".join([why, *_sightings(reader), reader.score()]))
    board, side = view.board, faction.side
    lines = [
        f"{reader.faction(side)} · {reader.moment.lower()}",
        f"**{faction.gold} gold**, and {board.income(side, view.book)} a season from "
        f"{listed(_ports(view, side)) or 'no port'}.",
    ]
    for code, squadron in faction.squadrons.items():
        battle = board.battles[squadron.battle - 1] if squadron.battle else None
        doing = f"{code} is in battle {battle.where}." if battle else intention(view, squadron)
        lines += [bold(doing), *(f"- {_condition(view, ship)}" for ship in squadron.ships)]
    for port, ships in faction.building.items():
        lines.append(f"On the slips at {port}: {escape(tally(each.design for each in ships))}.")
    if view.sightings:
        lines += ["**In sight**", *_sightings(reader)]
    return Post("\n".join([*lines, f"-# {preview.prices(view, side)}"]), overflow="squadrons.txt")


def _ports(view: View, side: str) -> list[str]:
    board = view.board
    return [
        f"{port} (blockaded)" if port in board.blockades else port for port in board.ports_of(side)
    ]


def _condition(view: View, ship: Vessel) -> str:
    book, parts = view.book, [ship.design]
    if ship.grade(book):
        parts.append(GRADES[ship.grade(book)])
    if ship in view.mine.lost:
        parts.append("lost")
    elif ship.wear.percent:
        parts.append(f"{ship.wear.percent}% damaged, {ship.repair_bill(book)} gold to repair")
    return escape(f"{ship.name}: {', '.join(parts)}")


def _own_ships(view: View) -> dict[str, Vessel]:
    faction = view.faction
    return {ship.name: ship for ship in (*faction.ships, *faction.lost)} if faction else {}


def _ship(reader: SeenCampaign, typed: str) -> Post:
    view = reader.view
    if not (ships := _own_ships(view)):
        raise Refusal("Only a faction's own players see its ships, once the war has begun.")
    ship = choose("ship of yours", typed, ships)
    squadron = view.mine.squadron_of(ship.name)
    lost = [f"{what} {amount}" for what, amount in ship.wear.lost.items()]
    lines = [f"**{_condition(view, ship)}**"]
    if squadron:
        lines.append(f"She is with {squadron.code} at {squadron.at}.")
        if lost:
            lines.append(f"She has lost: {escape(', '.join(lost))}.")
    return Post("\n".join([*lines, *(f"- {reader.words(line)}" for line in ship.history)]))


async def ships_like(referee: Referee, asker: Asker, typed: str) -> list[tuple[str, str]]:
    _, reader = await look(referee, asker)
    ships = await asyncio.to_thread(lambda: _own_ships(reader.view).values())
    return [(f"{s.name}, {s.design}", s.name) for s in ships if key(typed) in key(s.name)]


async def standings(referee: Referee, asker: Asker) -> Post:
    return await asyncio.to_thread(_standings, (await look(referee, asker))[1])


def _standings(reader: SeenCampaign) -> Post:
    board, book = reader.view.board, reader.view.book
    lines = [reader.heading(f"standings · {reader.moment.lower()}")]
    winner = board.result.winner if board.result else None
    for side in ranked(board):
        winners = [b.result.winner for b in board.battles if b.result and side in b.places]
        record = f"won {winners.count(side)} of {counted(len(winners), 'battle')}"
        handicap = book.handicap(side)
        earns = board.held(side, book) + handicap
        name = f"🏆 {reader.faction(side)}" if side == winner else reader.faction(side)
        line = f"{name}: **{counted(board.laurels[side], 'laurel')}**, {earns} a season"
        if handicap:
            line += f" ({handicap} as a handicap)"
        if winners:
            line += f"; {record}"
        lines += [line, f"-# {listed(_ports(reader.view, side))}"]
    lines += [f"{reader.faction(side)} has made peace." for side in board.resigned]
    if not board.result:
        free = [
            f"{port} ({worth})"
            for port, worth in book.contested.items()
            if port not in board.owners
        ]
        if free:
            lines.append(f"Free ports: {listed(free)}.")
        lines.append(f"Ports worth {book.mastery} win the war at once.")
    return Post("\n".join(lines))


async def news(referee: Referee, asker: Asker) -> Post:
    """The season that a post told of."""
    war, _ = await look(referee, asker)
    async with referee.store.read() as transaction:
        number = min(asker.stamp.step if asker.stamp else war.game.step, war.game.step)
        season = (await transaction.games.step(war.game.id, number)).played
    return await history(referee, asker, season or None)


async def history(
    referee: Referee, asker: Asker, season: int | None = None, ship: str | None = None
) -> Post:
    war, reader = await look(referee, asker)
    if ship:
        return await asyncio.to_thread(_ship, reader, ship)
    numbers = range(1, war.step.played + 1) if season is None else [season]
    told = [await _season(referee, war, asker.user_id, number) for number in numbers]
    async with referee.store.read() as transaction:
        fixtures = await transaction.fixtures.all_in(war.game.id)
    links = {each.number: each.thread_id for each in fixtures if each.thread_id}
    job = partial(_history, reader, told, links, season is not None)
    return await referee.workers.run(job, urgent=True)


def _history(
    reader: SeenCampaign,
    told: Sequence[Sequence[SeenCampaign]],
    links: dict[int, int],
    in_full: bool,
) -> Post:
    """The whole war has what mattered to all. One season has every line that the reader may see."""
    lines = [reader.heading("history")]
    for steps in told:
        lines.append(f"**Season {steps[0].step.played}**")
        for event in (event for step in steps for event in step.events()):
            if in_full or (event.weight >= Weight.HARM and not event.audience):
                number = event.outcome.get("battle") if event.kind == "battle" else None
                thread = links.get(number) if isinstance(number, int) else None
                line = f"🔒 {reader.tell(event)}" if event.audience else reader.tell(event)
                lines.append(f"- {line} <#{thread}>" if thread else f"- {line}")
    if not told:
        lines.append("No season has been played yet.")
    elif not in_full:
        lines.append(
            "-# Name a season for its dice and your own fleet's doings, or a ship for hers."
        )
    elif reader.side:
        lines.append("-# 🔒 is not public.")
    return Post("\n".join(lines), overflow="history.txt")
