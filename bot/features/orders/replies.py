"""The private answers to a player's orders: what was saved, what was refused, and the preview."""

from collections.abc import Sequence

from bot.faults import log_fault
from bot.posts.markup import block, code, escape
from bot.posts.post import Button, Post
from bot.posts.presenter import presenter_of
from bot.referee.asker import Stamp
from bot.referee.drafts import Saved, why_not_until_contact
from bot.referee.referee import Referee
from bot.referee.wording import clock_line, sitters
from rules.game import Problem
from rules.words import clipped, counted, key

# What people type among their orders, meaning it for the bot.
_NOT_ORDERS = {
    **dict.fromkeys(("ready", "done", "post"), "To post your orders, press **Post orders**."),
    "help": "Press **Help** for the orders of this game.",
    "undo": "To take an order back, give another, or press **Edit orders**.",
}
_UNTIL_CONTACT = (
    "-# Orders that last, such as `attack` and `to`, go on. I will call you when an enemy could "
    "reach your ships, an order runs out, or anything befalls them. `/unready` ends it."
)


async def previewed(referee: Referee, saved: Saved, page: str = "", draw: bool = True) -> Post:
    """The draft and its preview. Any menus are at `page`, and turning that needs no `draw`."""
    snapshot = saved.snapshot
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
        shown, deploying = await presenter_of(referee, snapshot).preview(referee, saved, page, draw)
        if shown.text:
            lines.append(shown.text)
    except Exception as error:
        # The draft is saved, and a broken preview must not keep it from being posted.
        reference = log_fault(error, f"previewing orders in game {snapshot.game.id}")
        lines.append(f"Sorry, the preview failed (reference {code(reference)}). Your draft is:")
        lines.append(block(saved.draft.text or "empty"))
    rows = () if snapshot.due else shown.rows
    text, buttons = "\n".join(lines), _buttons(referee, saved, under_preview=True)
    post = Post(text, shown.files, buttons, overflow="preview.txt", rows=rows, keeps_files=not draw)
    return post.under(standing(referee, saved, deploying))


def readied(referee: Referee, saved: Saved) -> Post:
    lines = [standing(referee, saved)]
    if saved.draft.stays_ready:
        lines.append(_UNTIL_CONTACT)
    if saved.draft.ready and not saved.draft.text:
        then = presenter_of(referee, saved.snapshot).without_orders(saved.snapshot)
        lines.append(f"You gave no new orders, so {then}.")
    if saved.draft.ready and saved.draft.refused:
        lines.append(left_out(saved))
    return Post("\n".join(lines), buttons=_buttons(referee, saved))


def standing(referee: Referee, saved: Saved, deploying: bool = False) -> str:
    snapshot, draft = saved.snapshot, saved.draft
    turn = "the deployment" if deploying else snapshot.open_turn
    if draft.ready:
        then = f"Waiting for {sitters(snapshot.waiting)}."
        if not snapshot.waiting:
            then = "Everyone is ready, so play goes on now."
        if snapshot.clock.paused == "gm":
            then = "The game master has paused play."
        if snapshot.game.parked:
            then = clock_line(snapshot)
        elif snapshot.game.held:
            then = presenter_of(referee, snapshot).while_held
        posted = "still posted" if saved.was_ready else "posted"
        if draft.until_contact:
            posted += ", and you stay ready until contact"
        return f"✅ **Your orders for {turn} are {posted}.** {then}"
    if not snapshot.units(saved.seat):
        return "📝 **You are no longer ready until contact.** You will be pinged for your move."
    if draft.woken:
        return f"🔔 **{turn.capitalize()} needs you:** {draft.woken}."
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


def _buttons(referee: Referee, saved: Saved, under_preview: bool = False) -> tuple[Button, ...]:
    if saved.snapshot.due or not saved.snapshot.units(saved.seat):
        return ()
    stamp = Stamp.of(saved.snapshot.game)
    touch = presenter_of(referee, saved.snapshot).touch_buttons(saved, under_preview)
    edit = *touch, Button("Edit orders", "orders", stamp=stamp)
    until = until_contact_button(saved)
    if saved.draft.ready:
        return Button("Withdraw orders", "unready", stamp=stamp), *edit, *until
    return (
        Button("Post orders", "ready", "go", stamp=stamp),
        *edit,
        Button("Help", "help", stamp=stamp),
        *until,
    )


def until_contact_button(saved: Saved) -> list[Button]:
    if saved.draft.stays_ready or why_not_until_contact(saved.snapshot):
        return []
    return [Button("Ready until contact", "contact", stamp=Stamp.of(saved.snapshot.game))]
