"""Answers that change nothing: maps, reports, rosters and measurements."""

from collections.abc import Sequence
from functools import partial

from bot.features.battles.posts.order_results import PlayedOrders
from bot.features.battles.posts.report import by_fight, ship_name, side_name
from bot.features.battles.seen_battle import SeenBattle
from bot.posts.markup import escape
from bot.posts.post import File, Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.records import Snapshot, Step
from render.cards.ship_card import draw_card
from rules.battle.display.mapping import moment_of
from rules.battle.display.measure import measure, sighting
from rules.errors import Refusal
from rules.orders.names import Names
from rules.words import clipped, key, number

_NEAREST = 3


async def battle_of(referee: Referee, asker: Asker) -> SeenBattle:
    snapshot = await referee.look(asker)
    return SeenBattle.of(referee, snapshot, snapshot.eyes_of(asker.user_id))


async def _turn(referee: Referee, asker: Asker, turn: int | None) -> list[SeenBattle]:
    """Each step of a turn: the one asked for, the one a button belongs to, or the latest."""
    snapshot = await referee.look(asker)
    steps = await _steps(referee, snapshot, asker, turn)
    side = snapshot.eyes_of(asker.user_id)
    return [SeenBattle.of(referee, snapshot, side, step) for step in steps]


async def _steps(
    referee: Referee, snapshot: Snapshot, asker: Asker, turn: int | None
) -> list[Step]:
    game, played = snapshot.game, snapshot.step.played
    if turn is not None and not 0 <= turn <= played:
        raise Refusal(f"Turn {turn} has not been played. Choose from 0 (the start) to {played}.")
    async with referee.store.read() as transaction:
        if turn is None and asker.stamp and asker.stamp.step <= game.step:
            turn = (await transaction.games.step(game.id, asker.stamp.step)).played
        return await transaction.games.steps_of_turn(game.id, played if turn is None else turn)


async def chart(referee: Referee, asker: Asker, turn: int | None, ship: str | None) -> Post:
    battle = (await _turn(referee, asker, turn))[-1]
    return await referee.workers.run(partial(_chart, battle, ship), urgent=True)


def _chart(battle: SeenBattle, ship: str | None) -> Post:
    focus = _find(battle, ship) if ship else None
    if focus and battle.table.ships[focus].fate == "withdrawn":
        raise Refusal(f"{focus} had left the battle by then.")
    return Post(battle.heading(moment_of(battle.table)), (battle.map(focus),))


def _find(battle: SeenBattle, typed: str) -> str:
    return Names(battle.table.names()).find(typed)


async def report(referee: Referee, asker: Asker, turn: int | None) -> Post:
    snapshot = await referee.look(asker)
    steps, side = await _steps(referee, snapshot, asker, turn), snapshot.eyes_of(asker.user_id)
    played = [await PlayedOrders.of(referee, snapshot, side, step) for step in steps]
    # Shared where it can be, so that each position is read only once.
    seen = [
        mine.after if mine else SeenBattle.of(referee, snapshot, side, step)
        for step, mine in zip(steps, played, strict=True)
    ]
    job = partial(_report, seen, [each for each in played if each])
    return await referee.workers.run(job, urgent=True)


def _report(steps: Sequence[SeenBattle], played: Sequence[PlayedOrders]) -> Post:
    last = steps[-1]
    reports = [by_fight(step.table, step.events()) for step in steps]
    lines = [line for fights, _ in reports for line in fights]
    if moves := [line for _, moves in reports for line in moves]:
        lines += ["**Moves**", *moves]
    if not last.played and not lines:
        raise Refusal("No turn had been played by then, so there is nothing to report.")
    heading = last.heading(f"full report of turn {last.played}")
    mine = [line for each in played for line in each.in_full()]
    text = "\n".join([heading, *mine, *(lines or ["Nothing happened."]), last.score()])
    return Post(text, overflow=f"report-{last.played:02}.txt")


async def roster(
    referee: Referee, asker: Asker, ship: str | None = None, player: int | None = None
) -> Post:
    snapshot = await referee.look(asker)
    battle = SeenBattle.of(referee, snapshot, snapshot.eyes_of(asker.user_id))
    if ship:
        return await referee.workers.run(partial(_sheet, battle, ship), urgent=True)
    job = partial(_roster, battle, list(snapshot.game.summary.sides), None)
    if player:
        if not (seat := snapshot.seat_of(player)):
            raise Refusal("That player has no seat in this battle.")
        job = partial(_roster, battle, [seat.side], seat.units)
    return await referee.workers.run(job, urgent=True)


def _roster(battle: SeenBattle, sides: Sequence[str], units: Sequence[str] | None) -> Post:
    ruleset, view, table = battle.ruleset, battle.view, battle.table
    lines = [battle.heading("roster")]
    for side in sides:
        lines.append(f"{side_name(table, side)} {escape(ruleset.plight(view, side))}.")
        ships = [
            s for s in table.ships.values() if s.side == side and s.code in (units or [s.code])
        ]
        for ship in sorted(ships, key=lambda ship: not ship.in_play):
            condition = escape(ruleset.condition(view, ship.code))
            lines.append(f"- {ship_name(table, ship.code)}: {condition}")
    return Post("\n".join([*lines, battle.score()]), overflow="roster.txt")


def _sheet(battle: SeenBattle, typed: str) -> Post:
    ruleset, view, table = battle.ruleset, battle.view, battle.table
    ship = table.ships[_find(battle, typed)]
    title = f"{ship_name(table, ship.code)} of {escape(table.fleets[ship.side].name)}"
    lines = [f"{title}: {escape(ruleset.condition(view, ship.code))}."]
    if ship.on_table:
        x, y, heading = ship.pose
        way = "lying still"
        if ship.way:
            way = f"making {ruleset.distance(abs(ship.way))}"
            if ship.way < 0:
                way += " astern"
        lines.append(f"At {number(x)},{number(y)}, heading {round(heading) % 360:03}°, {way}.")
    lines += map(escape, ruleset.sheet(view, ship.code))
    if carried := ruleset.written(view).of(ship.code):
        lines.append(f"Orders carried over: {escape('; '.join(o.read_back() for o in carried))}.")
    enemies = sorted(table.enemies(ship), key=ship.range_to)[:_NEAREST] if ship.in_play else []
    if enemies:
        lines.append("Nearest enemies:")
    lines += [f"- {ship_name(table, e.code)}: {sighting(ruleset, ship, e)}" for e in enemies]
    card, pictures = ruleset.card(view, ship.code), []
    if card:
        alt = f"The sheet of {ship.code} {ship.name}: {ruleset.condition(view, ship.code)}."
        pictures.append(File(f"sheet-{ship.code}.png", draw_card(card), clipped(alt, 1000)))
    return Post("\n".join(lines), tuple(pictures), overflow="sheet.txt")


async def measured(referee: Referee, asker: Asker, start: str, end: str) -> Post:
    battle = await battle_of(referee, asker)
    return await referee.workers.run(partial(_measured, battle, start, end), urgent=True)


def _measured(battle: SeenBattle, start: str, end: str) -> Post:
    return Post(escape(measure(battle.ruleset, battle.view, start, end)))


def ships_like(battle: SeenBattle, typed: str) -> list[tuple[str, str]]:
    """For autocomplete: (label, code), the reader's own and those in play first."""
    ships = [s for s in battle.table.ships.values() if key(typed) in key(s.code + s.name)]
    ships.sort(key=lambda s: (key(typed) != key(s.code), not s.in_play, s.side != battle.side))
    return [(f"{s.code} {s.name}", s.code) for s in ships]
