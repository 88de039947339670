"""The private answers to a player's orders: what was saved, what was refused, and the preview."""

from collections.abc import Sequence
from functools import partial

from bot.faults import log_fault
from bot.features.battles.preview import SeatDrafts, read
from bot.features.battles.seen_battle import Battle
from bot.features.campaigns.preview import foresee, papers
from bot.features.campaigns.seen_campaign import Reader
from bot.posts.markup import block, code, escape
from bot.posts.post import Button, File, Post
from bot.posts.seating import sitters
from bot.referee.asker import Stamp
from bot.referee.drafts import Saved
from bot.referee.referee import Referee
from bot.referee.wording import clock_line
from rules.game import Problem
from rules.words import clipped, counted, key

_CARRY_ON = "only those that last from earlier turns apply, such as an attack"
# What people type among their orders, meaning it for the bot.
_NOT_ORDERS = {
    **dict.fromkeys(("ready", "done", "post"), "To post your orders, press **Post orders**."),
    "help": "Press **Help** for the orders of this game.",
    "undo": "To take an order back, give another, or press **Edit orders**.",
}


async def previewed(referee: Referee, saved: Saved, page: str = "", draw: bool = True) -> Post:
    """A campaign's has menus, at this page. Turning the page needs no new picture."""
    snapshot, seat = saved.snapshot, saved.seat
    lines, deploying = [], False
    if saved.merged:
        lines.append("⚠️ Your draft changed while the form was open, so I added to it. Check it.")
    if saved.checked:
        lines += refusals(saved.checked.problems)
        lines += [f"-# {escape(note)}" for note in saved.checked.notes]
    elif saved.draft.refused:
        lines.append(left_out(saved))
    shown = Post("")
    try:
        if snapshot.game.noun == "battle":
            job = partial(_preview, Battle.of(referee, snapshot, seat.side), SeatDrafts.of(saved))
            briefings, picture, deploying = await referee.workers.run(job, urgent=True)
            shown = Post("\n".join(briefings), (picture,))
        else:
            reader, stamp = Reader.of(referee, snapshot, seat.side), Stamp.of(snapshot.game)
            season = partial(foresee, reader, *papers(saved), stamp, page, draw)
            shown = await referee.workers.run(season, urgent=True)
        lines += [shown.text] * bool(shown.text)
    except Exception as error:
        # The draft is saved, and a broken preview must not keep it from being posted.
        reference = log_fault(error, f"previewing orders in game {snapshot.game.id}")
        lines.append(f"Sorry, the preview failed (reference {code(reference)}). Your draft is:")
        lines.append(block(saved.draft.text or "empty"))
    rows = () if snapshot.due else shown.rows
    text, buttons = "\n".join(lines), _buttons(saved, menus=True)
    post = Post(text, shown.files, buttons, overflow="preview.txt", rows=rows, keeps_files=not draw)
    return post.under(standing(saved, deploying))


def readied(saved: Saved) -> Post:
    lines = [standing(saved)]
    if saved.draft.ready and not saved.draft.text:
        deploying = saved.snapshot.deploying
        then = "your ships start as shown" if deploying else _CARRY_ON
        if saved.snapshot.game.noun != "battle":
            then = "your squadrons carry on as they were"
        lines.append(f"You gave no new orders, so {then}.")
    if saved.draft.ready and saved.draft.refused:
        lines.append(left_out(saved))
    return Post("\n".join(lines), buttons=_buttons(saved))


def standing(saved: Saved, deploying: bool = False) -> str:
    snapshot, draft = saved.snapshot, saved.draft
    turn = "the deployment" if deploying else snapshot.open_turn
    if draft.ready:
        then = f"Waiting for {sitters(snapshot.waiting)}." if snapshot.waiting else "Here it comes."
        if snapshot.clock.paused == "gm":
            then = "The game master has paused play."
        if snapshot.game.parked:
            then = clock_line(snapshot)
        elif snapshot.game.held:
            then = "It waits until the fighting is over."
            if snapshot.game.noun == "battle":
                then = "No turn is played while the battle is on a table."
        return f"✅ **Your orders for {turn} are {'still ' * saved.was_ready}posted.** {then}"
    if saved.was_ready:
        why = "Changing your orders withdrew them" if saved.checked else "Your orders are withdrawn"
        return f"📝 **{why}: {turn} is not posted.** Your draft is saved."
    if not draft.text:
        return f"📝 **No orders for {turn} yet, and nothing posted.**"
    return f"📝 **Draft for {turn} saved, but not posted yet.**"


def left_out(saved: Saved) -> str:
    refused = counted(len(saved.draft.refused.splitlines()), "refused line")
    return f"⚠️ Left out: {refused}, waiting under **Edit orders**."


def refusals(problems: Sequence[Problem]) -> list[str]:
    lines = []
    for problem in problems:
        hint = f" Try {code(clipped(problem.suggestion, 200))}." if problem.suggestion else ""
        why = _NOT_ORDERS.get(key(problem.line)) or escape(problem.reason) + hint
        lines.append(f"❌ “{escape(clipped(problem.line, 120))}”: {why}")
    return lines


def _buttons(saved: Saved, menus: bool = False) -> tuple[Button, ...]:
    if saved.snapshot.due:
        return ()
    stamp = Stamp.of(saved.snapshot.game)
    touch = [Button("Order by touch", "touch", "main", stamp=stamp)]
    if saved.snapshot.game.noun != "battle":
        touch = [Button("Order by touch", "menus", "main", stamp=stamp)] * (not menus)
        touch += [Button("Suggest orders", "suggest", "main", stamp=stamp)] * (not saved.draft.text)
    edit = *touch, Button("Edit orders", "orders", stamp=stamp)
    if saved.draft.ready:
        return Button("Withdraw orders", "unready", stamp=stamp), *edit
    return (
        Button("Post orders", "ready", "go", stamp=stamp),
        *edit,
        Button("Help", "help", stamp=stamp),
    )


def _preview(battle: Battle, papers: SeatDrafts) -> tuple[list[str], File, bool]:
    reading = read(battle, papers)
    return reading.in_full(), reading.picture, battle.table.deploying
