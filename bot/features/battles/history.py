"""Looking back: a player's battles, a server's record, replays and exports."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from typing import get_args

from bot.archive.export import Record, packed, write_export
from bot.archive.sealing import gather
from bot.features.battles.seen_battle import SeenBattle
from bot.posts.markup import bold, code, mention
from bot.posts.post import File, Post
from bot.referee.asker import Asker, find, live_games
from bot.referee.referee import Referee
from bot.referee.wording import clock_line
from bot.store.records import Snapshot
from bot.store.tables.history import Finish, Finishing
from render.map.replay import draw_replay, most_maps
from rules.errors import Refusal
from rules.game import Side

# Discord takes 10 MiB, with the rest of the message.
UPLOAD = 9 << 20
_MOST_RANKED = 25
_OPPONENTS = {
    "people": "",
    "hard": "against the hard computer, ",
    "normal": "against the computer, ",
    "easy": "against the easy computer, ",
}


async def my_battles(referee: Referee, asker: Asker) -> Post:
    async with referee.store.read() as transaction:
        mine = await live_games(transaction, asker.user_id)
    mine.sort(key=lambda each: (not _awaits(each, asker.user_id), each.clock.deadline or math.inf))
    if not mine:
        return Post("You are in no battle. Open one with /battle new.")
    lines = (
        f"- {bold(each.game.name)} in <#{each.game.channel_id}>: {_state(each, asker.user_id)} "
        f"{clock_line(each)}".strip()
        for each in mine
    )
    return Post("\n".join([bold("Your battles"), *lines]), overflow="battles.txt")


def _awaits(snapshot: Snapshot, user_id: int) -> bool:
    return snapshot.game.status == "running" and snapshot.seat_of(user_id) in snapshot.waiting


def _state(snapshot: Snapshot, user_id: int) -> str:
    if snapshot.game.status == "lobby":
        return "waiting for players."
    turn, seat = snapshot.open_turn, snapshot.seat_of(user_id)
    if seat is None:
        return f"{turn}. You are its game master."
    if not _awaits(snapshot, user_id):
        return f"{turn}, waiting for others."
    draft = " Your draft is not posted." if snapshot.draft(seat).text else ""
    return f"{turn}, **waiting for you**.{draft}"


async def record(referee: Referee, asker: Asker, player_id: int | None = None) -> Post:
    async with referee.store.read() as transaction:
        finishes = await transaction.history.finishes(asker.guild_id)
    if player_id:
        theirs = [each for each in finishes if each.user_id == player_id]
        kinds = sorted({each.kind for each in theirs})
        lines = [f"- {kind}: {_tally(f for f in theirs if f.kind == kind)}" for kind in kinds]
        heading = f"**The record of** {mention(player_id)} **in this server**"
    else:
        lines = _ranking(finishes)
        heading = bold("This server's record")
    return Post("\n".join([heading, *(lines or ["No battle has been fought to its end yet."])]))


def _ranking(finishes: Sequence[Finish]) -> list[str]:
    """Most wins against people first; then fewest losses."""
    players: dict[int, list[Finish]] = {}
    for each in finishes:
        players.setdefault(each.user_id, []).append(each)

    def rank(user_id: int) -> tuple[bool, int, int]:
        results = Counter(each.outcome for each in players[user_id] if each.against_people)
        return not results, -results["won"], results["lost"] + results["unfinished"]

    ranked = sorted(players, key=rank)
    lines = [f"- {mention(user)}: {_tally(players[user])}" for user in ranked[:_MOST_RANKED]]
    more = f"-# And {len(ranked) - _MOST_RANKED} more. Name a player to see theirs."
    return [*lines, more] if len(ranked) > _MOST_RANKED else lines


def _tally(finishes: Iterable[Finish]) -> str:
    counts = Counter[tuple[str, Finishing]](
        ("people" if f.against_people else f.level, f.outcome) for f in finishes
    )
    parts = []
    for opponent, whom in _OPPONENTS.items():
        won, lost, drew, left = (counts[opponent, how] for how in get_args(Finishing))
        if won or lost or drew or left:
            rest = f", drew {drew}" if drew else ""
            if left:
                rest += f", left {left} unfinished"
            parts.append(f"{whom}won {won}, lost {lost}{rest}")
    return "; ".join(parts)


async def replay(referee: Referee, asker: Asker, turn: int | None = None) -> Post:
    async with referee.store.read() as transaction:
        snapshot = await find(transaction, asker)
        steps = await transaction.games.steps(snapshot.game)
    played = snapshot.step.played
    if not played:
        raise Refusal("No turn has been played yet, so there is nothing to replay.")
    if turn is not None and not 1 <= turn <= played:
        raise Refusal(f"Turn {turn} has not been played. Choose from 1 to {played}.")
    shown = [s.number for s in steps if s.played and turn in (None, s.played)]
    # The public view, since a replay is made to be passed round.
    battles = [
        SeenBattle.of(referee, snapshot, None, s) for s in steps[shown[0] - 1 : shown[-1] + 1]
    ]
    what = f"turn {turn}" if turn else f"turns 1 to {played}" if played > 1 else "turn 1"
    gif, most = await referee.workers.run(partial(film, battles))
    name = f"replay-{turn:02}.gif" if turn else "replay.gif"
    alt = f"An animation of {what} of {snapshot.game.name}."
    text = battles[-1].heading(f"replay of {what}")
    if len(shown) > most:
        text += (
            f"\nIt is too long to show whole, so it skips some turns: these are {most} of its "
            f"{len(shown)} maps, evenly spaced. `/battle replay turn:` shows any one turn."
        )
    return Post(text, (File(name, gif, alt),))


def film(battles: Sequence[SeenBattle]) -> tuple[bytes, int]:
    """The GIF, and the most maps that it has room for."""
    scenes = [battle.scene() for battle in battles]
    return draw_replay(scenes, UPLOAD), most_maps(scenes)


async def export(referee: Referee, asker: Asker) -> Post:
    snapshot = await referee.look(asker)
    side = None if asker.user_id in snapshot.blind else snapshot.eyes_of(asker.user_id)
    record = await gather(referee, snapshot.game.id)
    game, file = record.game, await referee.workers.run(partial(_export_file, record, side))
    if game.live:
        who = "your side" if side else "the public"
        about = f"It holds only what {who} may see. Once it is over, an export holds everything."
    else:
        digest = f" --digest {game.digest}" if game.digest else ""
        check = code(f"navarch verify {file.name}{digest}")
        about = f"It holds every order and die. Check it with {check}."
    return Post(f"{bold(game.name)}, as a file. {about}", (file,))


def _export_file(record: Record, side: Side | None) -> File:
    data, name = write_export(record, side), f"{record.game.noun}-{record.game.id}.json"
    return File(name, data) if len(data) <= UPLOAD else File(f"{name}.gz", packed(data))
