"""`/club games`: the seats that are open in a server, and the games that can be watched."""

from collections.abc import Awaitable, Callable, Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.features.battles.opening import joining
from bot.posts import troubles
from bot.posts.markup import bold, escape, length
from bot.posts.post import Button, Menu, Post, in_rows, turning
from bot.posts.presenter import presenter_of
from bot.referee.asker import Asker, Stamp
from bot.referee.clock.schedule import DAY, read_schedule
from bot.referee.referee import Referee
from bot.referee.seating.new_game import LOBBY_DAYS, stale_lobby
from bot.referee.seating.seats import free_seat
from bot.referee.wording import clock_line, sitters, when
from bot.store.records import Seat, Snapshot
from rules.errors import Refusal
from rules.words import clipped, counted

PAGE, JOIN = "club-games", "club-join"
# Of some channels, those that the asker can open.
Sight = Callable[[Collection[int]], Awaitable[set[int]]]

_OPEN, _SUBSTITUTE, _STALLED, _WATCH = _SECTIONS = (
    "Open seats",
    "Substitutes needed",
    "Stalled",
    "To watch",
)
_GAMES_A_PAGE, _ROOM = 10, 1750
_MOST_NAMED = 4
# A game with no deadline is stalled after this long without a turn.
_IDLE_DAYS = 14


class _Listing(NamedTuple):
    section: str
    text: str
    join: Button | None


async def games(referee: Referee, asker: Asker, sight: Sight, page: int = 0) -> Post:
    async with referee.store.read() as transaction:
        live = await transaction.games.live_in(asker.guild_id, None)
        places = await transaction.clocks.places(asker.guild_id, None)
        unposted = await transaction.outbox.waiting_games()
    # A deleted channel hides nothing, and only a manager may be left to move its game.
    lost = {channel for _, channel, shut in places if shut == "gone"}
    seen = await sight({channel for _, channel in live.values()} - lost)
    seen |= lost if asker.manager else set()
    shown = []
    async with referee.store.read() as transaction:
        for game_id in (each for each, (_, channel) in live.items() if channel in seen):
            snapshot = await transaction.games.snapshot(game_id)
            if not (snapshot and snapshot.game.live and snapshot.game.channel_id in seen):
                continue
            causes = []
            if asker.manager and (snapshot.clock.shut or game_id in unposted):
                found = await transaction.outbox.troubles(snapshot.game.channel_id)
                causes = [t.cause for t in found if t.game_id == game_id and t.stops != "part"]
            why = _stall(snapshot, causes, referee.clock()) if asker.manager else ""
            shown.append((snapshot, why))
    listings = [await _listing(referee, each, asker.user_id, why) for each, why in shown]
    return _page(sorted(listings, key=lambda each: _SECTIONS.index(each.section)), page)


def _stall(snapshot: Snapshot, causes: list[str], now: float) -> str:
    """Why a game will not go on by itself, to follow a colon."""
    game, clock = snapshot.game, snapshot.clock
    if causes:
        return troubles.why(causes[0])
    if stale_lobby(snapshot, now):
        return f"it has not started in {LOBBY_DAYS} days. `/gm end` there calls it off."
    if game.status == "lobby" and not game.parked:
        return ""
    if clock.paused == "deserted":
        return "nobody gave orders by the deadline. It waits until a player does."
    if game.parked or (clock.paused and not clock.resume_at):
        return clock_line(snapshot).removeprefix("⏸️ ")
    if game.held or clock.paused or clock.deadline:
        return ""
    if snapshot.vacant:
        return f"a seat is empty. `/{game.noun} start` there gives it to the computer."
    if snapshot.summoned:
        return f"it has moved, and waits to see {sitters(snapshot.summoned)} there."
    if snapshot.gone(now) or now - snapshot.step.made_at >= _IDLE_DAYS * DAY:
        since = when(snapshot.step.made_at)
        return f"it has no deadline, and began to wait for {sitters(snapshot.waiting)} {since}."
    return ""


def _seats_for(snapshot: Snapshot, user_id: int) -> list[Seat]:
    """Those that are free to anyone, or kept for this user. A parent game fills its battles'."""
    if snapshot.parent_id or snapshot.clock.shut:
        return []
    return [
        seat
        for seat in snapshot.seats
        if (seat.free and seat.kept_for is None) or (seat.kept_for == user_id and not seat.user_id)
    ]


async def _listing(referee: Referee, snapshot: Snapshot, user_id: int, stall: str) -> _Listing:
    game, seats = snapshot.game, _seats_for(snapshot, user_id)
    lobby = game.status == "lobby"
    section = (_OPEN if lobby else _SUBSTITUTE) if seats else _STALLED if stall else _WATCH
    about = [game.kind]
    if seats and game.noun != "battle":
        about = [
            f"{await presenter_of(referee, snapshot).ruleset_name(referee, snapshot)} {game.noun}"
        ]
    about += [game.summary.title] if game.summary.title != game.name else []
    if seats:
        schedule = read_schedule(snapshot.clock.schedule)
        # A league's deadline is that of its battles' turns.
        each = "season" if game.noun == "campaign" else "turn"
        about.append(schedule.tell().replace("turn", each) if schedule else "no deadline")
        kept = any(seat.kept_for for seat in seats)
        about.append("a seat kept for you" if kept else f"{counted(len(seats), 'seat')} free")
    if not (lobby and seats):
        about.append("not started" if lobby else snapshot.open_turn)
    lines = [
        f"{bold(game.name)} in <#{game.channel_id}>",
        f"-# {' · '.join(filter(None, [*map(escape, about), _players(snapshot)]))}",
    ]
    lines += [f"⚠️ Stalled: {stall}"] if stall else []
    joins = seats and not snapshot.seat_of(user_id)
    button = Button(clipped(game.name, 30), f"{JOIN}:{game.id}", "go") if joins else None
    return _Listing(section, "\n".join(lines), button)


def _players(snapshot: Snapshot) -> str:
    seated = [seat for seat in snapshot.seats if not seat.empty]
    if len(seated) > _MOST_NAMED:
        return counted(sum(bool(seat.user_id) for seat in seated), "player")
    sides = dict.fromkeys(seat.side for seat in seated)
    if snapshot.game.noun != "battle":
        return sitters(seated)
    return " v ".join(sitters([seat for seat in seated if seat.side == side]) for side in sides)


def _pages(listings: list[_Listing]) -> Iterator[list[_Listing]]:
    page: list[_Listing] = []
    for listing in listings:
        if len(page) == _GAMES_A_PAGE or sum(length(e.text) + 9 for e in (*page, listing)) > _ROOM:
            yield page
            page = []
        page.append(listing)
    yield page


def _page(listings: list[_Listing], page: int) -> Post:
    if not listings:
        return Post("No game is open in the channels that you can see. Open one with /battle new.")
    pages = list(_pages(listings))
    page = max(0, min(page, len(pages) - 1))
    which = f" · page {page + 1} of {len(pages)}" if pages[1:] else ""
    lines = [bold("Games in this server") + which]
    joins, section = list[Button](), ""
    for listing in pages[page]:
        if listing.section != section:
            section = listing.section
            lines.append(f"### {section} ({sum(each.section == section for each in listings)})")
        if listing.join:
            # Several games may have one name, so each button has its game's number.
            joins.append(
                replace(listing.join, label=f"Join {len(joins) + 1}: {listing.join.label}")
            )
        lines.append(f"**{len(joins)}.** {listing.text}" if listing.join else listing.text)
    rows = in_rows(joins)
    return Post("\n".join(lines), rows=rows, buttons=turning(PAGE, page, page + 1 < len(pages)))


async def join(
    referee: Referee, asker: Asker, sight: Sight, game_id: int, side: str = "", picked: str = ""
) -> Post:
    """Take a seat from outside the game's channel. `picked` is from the menu of fleets or races."""
    async with referee.store.read() as transaction:
        snapshot = await transaction.games.snapshot(game_id)
        sworn = await transaction.games.allegiance(game_id, asker.user_id)
    game = snapshot.game if snapshot else None
    here = game and game.live and game.guild_id == asker.guild_id
    if not (snapshot and game and here and await sight({game.channel_id})):
        raise Refusal("That game is over, or in a channel that you cannot see. See /club games.")
    there = replace(asker, channel_id=game.channel_id, stamp=Stamp.of(game))
    if picked:
        post = await joining.with_picked(referee, there, side, picked)
    else:
        side = snapshot.side_of(asker.user_id) or free_seat(snapshot, asker.user_id, sworn).side
        post = await joining.press_join(referee, there, side)
    # The game's own controls work only in its channel.
    route = f"{JOIN}:{game_id}:{side}"
    if menus := tuple(replace(row, route=route) for row in post.rows if isinstance(row, Menu)):
        return Post(post.text, rows=menus)
    return Post(f"{post.text}\n{bold(game.name)} is played in <#{game.channel_id}>.")
