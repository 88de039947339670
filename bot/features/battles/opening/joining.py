"""Joining a game in which a player first chooses a fleet or a race."""

from bot.features.battles.opening import own_fleets
from bot.features.running import players
from bot.posts.markup import bold, escape
from bot.posts.post import MOST_PICKS, Menu, Pick, Post
from bot.posts.presenter import presenter_of
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.referee.seating import setup
from bot.referee.seating.seats import free_seat
from rules.errors import Refusal
from rules.fleets.fleet import FleetList
from rules.words import counted, number

_STAND_IN = "0"
_RACE = "race="
_MOST_OFFERED = MOST_PICKS - 1


async def join(referee: Referee, asker: Asker, side: str | None, fleet: str | None) -> Post:
    if not fleet:
        return await players.join(referee, asker, side)
    async with referee.store.read() as transaction:
        saved = await transaction.fleets.find(asker.user_id, fleet)
    return await _with(referee, asker, side, saved.fleet)


async def _with(referee: Referee, asker: Asker, side: str | None, fleet: FleetList) -> Post:
    if own := await presenter_of(referee, await referee.look(asker)).join(referee, asker, fleet):
        return own
    snapshot, seat = await own_fleets.bring(referee, asker, side, fleet)
    summary = snapshot.game.summary
    then = players.when_it_starts(snapshot)
    return Post(
        f"You command {bold(summary.sides[seat.side])} ({seat.side}): "
        f"{escape(summary.forces[seat.side])}. {then}\n"
        "-# The battle has its own copy, so later changes to your fleet do not touch it."
    )


async def press_join(referee: Referee, asker: Asker, side: str) -> Post:
    """The game may start as the seat is taken, so a player who has a choice is asked first."""
    snapshot = await referee.look(asker)
    game, presenter = snapshot.game, presenter_of(referee, snapshot)
    route = f"bring:{game.id}:{game.rewinds}:{side}"
    if not snapshot.seat_of(asker.user_id) and (
        races := await presenter.races_for(referee, snapshot, side)
    ):
        free_seat(snapshot, asker.user_id, side)
        picks = [Pick(races[0], _STAND_IN, "As it is shown")]
        picks += [Pick(race, _RACE + race) for race in races[1:MOST_PICKS]]
        menu = Menu("Choose a race", route, tuple(picks))
        return Post(f"Whose ships will faction {side} build?", rows=(menu,))
    choosing = setup.takes_fleets(snapshot) and not snapshot.seat_of(asker.user_id)
    if not choosing or not own_fleets.may_choose(snapshot, side, asker.user_id):
        return await players.join(referee, asker, side)
    free_seat(snapshot, asker.user_id, side)
    ruleset = await presenter.ruleset_name(referee, snapshot)
    async with referee.store.read() as transaction:
        titles = [t for t in await transaction.fleets.titles(asker.user_id) if t.game == ruleset]
    if not titles:
        return await players.join(referee, asker, side)
    titles.sort(key=lambda title: -title.id)
    picks = [Pick(t.name, str(t.id), counted(t.size, "ship")) for t in titles[:_MOST_OFFERED]]
    shown = f"{game.summary.sides[side]}, as shown" if game.summary.forces else "Choose for me"
    picks.append(Pick(shown, _STAND_IN, "Bring none of mine"))
    more = " `/battle join fleet:` finds your older ones." if len(titles) > _MOST_OFFERED else ""
    text = f"Which fleet will you bring? The limit is {number(game.summary.points or 0, 3)} points."
    menu = Menu("Choose a fleet", route, tuple(picks))
    return Post(text + more, rows=(menu,))


async def with_picked(referee: Referee, asker: Asker, side: str, picked: str) -> Post:
    """Join with the fleet or the race that was picked from the menu."""
    if picked.startswith(_RACE):
        presenter = presenter_of(referee, await referee.look(asker))
        return await presenter.join_as(referee, asker, side, picked.removeprefix(_RACE))
    if picked == _STAND_IN:
        return await players.join(referee, asker, side)
    async with referee.store.read() as transaction:
        saved = await transaction.fleets.get(int(picked))
    if saved is None or saved.user_id != asker.user_id:
        raise Refusal("You no longer have that fleet.")
    return await _with(referee, asker, side, saved.fleet)
