"""A league's posts: its lobby, each result, the call to each battle, and its standings."""

from dataclasses import replace

from bot.features.fixtures.posts import fixture_called, table_button, time_left
from bot.features.leagues.seen_league import SeenLeague
from bot.features.leagues.series import Rounds
from bot.posts import seating
from bot.posts.markup import bold, escape, mention
from bot.posts.post import Button, Post
from bot.posts.seen_step import pictured
from bot.referee.asker import Stamp
from bot.referee.clock.schedule import read_schedule, tell_length
from bot.referee.referee import Referee
from bot.referee.wording import clock_line
from bot.store.records import MOST_MISSES, Snapshot, Step
from bot.store.tables.outbox import OutboxEntry
from rules.events import Weight
from rules.game import Side
from rules.league.standings import DRAW, WIN, table
from rules.league.state import FEWEST_PLAYERS
from rules.words import counted, listed

JOIN = "enter"
# With mentions, more would not fit in a message.
_MOST_NEWS = 12


def buttons(stamp: Stamp) -> tuple[Button, ...]:
    return (Button("Standings", "status", stamp=stamp), Button("How it works", "help", stamp=stamp))


def rules_of(seen: SeenLeague) -> list[str]:
    schedule = read_schedule(seen.terms.battle_deadline)
    scoring = (
        f"Everyone meets everyone: {WIN} points for a win and {DRAW} for a draw. "
        "Ties go by the points of the opponents beaten."
    )
    if seen.league.knockout:
        scoring = (
            "The winner goes on. A draw goes to whoever lost less of their fleet, or to a die."
        )
    return [
        scoring,
        f"Battles are fought in threads ({schedule and schedule.tell()}), or on a real table. "
        f"Miss {MOST_MISSES} deadlines in a row and you forfeit. The computer finishes any "
        f"battle that takes over {tell_length(seen.terms.battle_time)}.",
    ]


def lobby(snapshot: Snapshot, seen: SeenLeague) -> Post:
    game, stamp = snapshot.game, Stamp.of(snapshot.game, 0)
    about = [seen.league.format] * (game.name != game.summary.title) + [seen.fought_on]
    about += ["house rules"] * game.summary.house_rules
    lines = [f"🏆 {bold(game.name)} · {escape(' · '.join(about))}", *rules_of(seen)]
    entered = [side for side in game.summary.sides if side in seen.entrants]
    count = f"{len(entered)} of {len(game.summary.sides)}" if game.step == 0 else len(entered)
    lines.append(f"**Players ({count}):** {listed([*map(seen.who, entered)]) or 'none yet'}")
    if game.status != "lobby":
        lines.append("The league has begun." if game.step else "The league was called off.")
        return Post("\n".join(lines), buttons=buttons(stamp)[:1])
    if game.summary.points:
        without = sum(not each.fleet for each in seen.entrants.values())
        lines.append(
            "Bring a saved fleet with **Join** or `/league join fleet:`, or I choose you one for "
            f"each battle. Entered without a fleet: {without}."
        )
    master = mention(game.master_id) if game.master_id else "a server manager"
    lines.append(
        f"It starts when it is full, or when {master} starts it with {FEWEST_PLAYERS} or more."
    )
    controls = (
        Button("Join", JOIN, "go", stamp=stamp),
        Button("Leave", "leave", stamp=stamp),
        Button("Start now", "start", stamp=stamp),
    )
    return Post("\n".join(lines), buttons=controls)


async def write(referee: Referee, snapshot: Snapshot, entry: OutboxEntry, step: Step) -> Post:
    game = snapshot.game
    seen = await SeenLeague.of(referee, snapshot, step)
    if entry.kind == "lobby":
        return lobby(snapshot, seen)
    paired, pings = any(event.kind == "round" for event in seen.events), tuple[int, ...]()
    if entry.kind == "closing":
        lines = [seen.heading("ended with no champion"), entry.text]
    elif step.kind == "start":
        lines = [seen.heading("the draw is made")]
    else:
        lines = _news(seen)
    if step.result:
        champion = step.result.winner
        crowned = f"🏆 {seen.who(champion)} is the champion!" if champion else ""
        lines = [seen.heading("over"), *lines, crowned or "Nobody is left to be champion."]
        pings = tuple(seat.user_id for seat in snapshot.seats if seat.user_id)
    elif paired and entry.kind == "step":
        lines.append(_opening(seen))
        if game.live and step.number == game.step:
            lines.append(time_left(Rounds(), seen.terms))
    ended = bool(step.result) or entry.kind == "closing"
    if ended or step.kind == "start":
        lines.append(seating.dice_note(snapshot, over=ended))
    controls = buttons(Stamp.of(game, step.number))[: 2 if step.kind == "start" else 1]
    post = Post("\n".join(filter(None, lines)), buttons=controls, pings=pings)
    if entry.message_id or not (paired or ended):
        return post
    return await pictured(referee, post, seen.picture, game.id, step)


def _news(seen: SeenLeague) -> list[str]:
    lines = [seen.tell(event) for event in seen.events if event.weight > Weight.DETAIL]
    if len(lines) > _MOST_NEWS:
        lines[_MOST_NEWS:] = [f"-# And {counted(len(lines) - _MOST_NEWS, 'more forfeit')}."]
    return [f"⚔️ {lines[0]}", *lines[1:]]


def _opening(seen: SeenLeague) -> str:
    league = seen.league
    idle = [p for m in league.in_round(league.round) if m.how == "bye" for p in m.players]
    byes = listed([seen.who(player) for player in idle if player not in league.out])
    battles = counted(len(league.open_matches), "battle")
    return f"**Next: {seen.moment}**, with {battles}." + (f" Bye: {byes}." if byes else "")


async def call(referee: Referee, snapshot: Snapshot, entry: OutboxEntry) -> Post | None:
    if (fixture := await fixture_called(referee, entry)) is None:
        return None
    seen, (one, other) = await SeenLeague.of(referee, snapshot), fixture.factions
    return Post(
        f"{bold(fixture.title)}: {seen.who(one)} (side A) against {seen.who(other)} (side B). "
        "It is fought in this post's thread.",
        buttons=(table_button(fixture), *buttons(Stamp.of(snapshot.game))[:1]),
        pings=tuple(s.user_id for s in snapshot.seats if s.user_id and s.side in (one, other)),
        thread=f"{fixture.title}: {seen.called(one)} v {seen.called(other)}",
    )


async def standings(referee: Referee, snapshot: Snapshot, user_id: int) -> Post:
    game, seen = snapshot.game, await SeenLeague.of(referee, snapshot)
    if game.step == 0:
        return lobby(snapshot, seen)
    lines = [seen.heading(seen.moment if game.status != "closed" else "ended with no champion")]
    if snapshot.step.result and (champion := snapshot.step.result.winner):
        lines.append(f"🏆 {seen.who(champion)} is the champion.")
    if mine := next((s for s, each in seen.entrants.items() if each.user_id == user_id), None):
        lines.append(_own_line(seen, mine, game.live, left=not snapshot.seat_of(user_id)))
    if game.live:
        for fixture in seen.fixtures:
            players = " v ".join(map(seen.who, fixture.factions))
            where = f"<#{fixture.thread_id}>" if fixture.thread_id else players
            lines.append(f"- {where}{' (on a table)' if fixture.sheet_id else ''}")
        lines += [time_left(Rounds(), seen.terms), clock_line(snapshot)]
    post = Post("\n".join(filter(None, lines)))
    return replace(post, files=(await referee.workers.run(seen.picture, urgent=True),))


def _own_line(seen: SeenLeague, mine: Side, live: bool, left: bool) -> str:
    league, parts = seen.league, []
    knocked_out = league.knockout and any(m.through != mine for m in league.of(mine))
    if left or knocked_out or mine in league.out:
        return "You are out."
    if not league.knockout:
        place, row = next((n, r) for n, r in enumerate(table(league), 1) if r.player == mine)
        parts.append(f"You are in place {place}, with {counted(row.points, 'point')}.")
    if fixture := next((each for each in seen.fixtures if mine in each.factions), None):
        where = f"in <#{fixture.thread_id}>" if fixture.thread_id else "about to open"
        parts.append(f"Your battle is {where}.")
    elif live:
        parts.append("You have no battle to fight in this round.")
    return " ".join(parts)
