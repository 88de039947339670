"""The private answers to game masters, and to players' arrangements."""

from bot.posts.markup import block, bold, code, mention
from bot.posts.post import Button, Post
from bot.posts.presenter import presenter_of
from bot.posts.seating import progress, span
from bot.referee.asker import Asker, Stamp, find, find_player, over
from bot.referee.drafts import team_drafts
from bot.referee.referee import Referee
from bot.referee.requests.consent import Decision, require_master
from bot.referee.wording import sitter
from rules.words import counted, listed


def outcome(came: Decision) -> Post:
    if came.deleted:
        return Post(f"{came.news} It was called {bold(came.deleted)}.")
    if came.news:
        return Post(f"Done, and announced:\n{came.news}")
    return Post(
        f"That needs the consent of side {listed(came.awaited)}, so I have asked in the channel. "
        "Until they agree, nothing changes."
    )


def move_outcome(came: Decision, old_channel_id: int) -> Post:
    if came.news:
        return outcome(came)
    return Post(
        f"That needs the consent of side {listed(came.awaited)}, so I have asked in "
        f"<#{old_channel_id}>. If I can no longer post there, use /gm move again."
    )


async def confirmation(referee: Referee, asker: Asker, act: str) -> Post:
    snapshot = await referee.look(asker)
    game = snapshot.game
    require_master(snapshot, asker)
    if act == "end" and not game.live:
        raise over(game)
    then = {
        "end": "Nobody wins, and the dice secret is shown." if game.step else "It is called off.",
        "delete": "Its turns, orders and log are erased. Its posts stay, and so does any result.",
    }
    if game.status == "running" and snapshot.step.played and snapshot.seat_of(asker.user_id):
        if any(s.user_id and s.side != snapshot.side_of(asker.user_id) for s in snapshot.seats):
            give_up = "leave" if referee.hooks_of(snapshot).on_leaving else "concede"
            then[act] += (
                " Unless the other side has gone, I ask for its consent first. "
                f"To give up instead, use `/{game.noun} {give_up}`."
            )
        else:
            then[act] += " Your record may show it as left unfinished."
    if act == "end":
        then[act] = presenter_of(referee, snapshot).ending or then[act]
    if not game.live and snapshot.step.played:
        # A lobby called off here since then is gone, so this may not be the game that was meant.
        played = counted(snapshot.step.played, game.turn_word)
        then[act] = f"It is over, after {played}. {then[act]}"
    route = ":".join(map(str, ("gm", act, *Stamp.of(game))))
    return Post(
        f"{act.title()} {bold(game.name)}? {then[act]} It cannot be undone.",
        rows=((Button(f"{act.title()} the {game.noun}", route, "danger"),),),
    )


async def log(referee: Referee, asker: Asker) -> Post:
    """All of it was announced, so anyone in the channel may read it."""
    async with referee.store.read() as transaction:
        game = (await find(transaction, asker)).game
        acts = await transaction.players.acts(game.id)
    master = mention(game.master_id) if game.master_id else "a former player"
    lines = [f"{bold(game.name)} · game master: {master}"]
    for act in acts:
        detail = f" {code(' '.join(act.detail.split()))}" if act.detail else ""
        turn = f"{game.turn_word} {act.turn}" if act.step else "in the lobby"
        lines.append(f"- <t:{round(act.at)}:f>, {turn}: {act.news}{detail}")
    if not acts:
        lines.append("Nothing has been done yet.")
    return Post("\n".join(lines), overflow="log.txt")


async def team(referee: Referee, asker: Asker) -> Post:
    async with referee.store.read() as transaction:
        snapshot, seat = await find_player(transaction, asker)
    game, drafts = snapshot.game, dict(team_drafts(snapshot, seat)) | {seat: snapshot.draft(seat)}
    lines = [f"{bold(game.summary.sides[seat.side])} · {snapshot.open_turn}"]
    for each in snapshot.team(seat.side):
        units, draft = snapshot.units(each), drafts.get(each)
        if not units:
            lines.append(f"{sitter(each)}: owes no orders.")
        elif draft is None:
            why = "are written when the turn is played" if each.computer else "are hidden this turn"
            lines.append(f"{sitter(each)} ({span(units)}): orders {why}.")
        else:
            lines.append(f"{sitter(each)} ({span(units)}): {progress(draft)}.")
            if draft.text:
                lines.append(block(draft.text))
    return Post("\n".join(lines), overflow="team.txt")
