"""A season's orders by touch: the menus under its preview."""

from collections.abc import Iterable, Sequence

from bot.posts.post import MOST_PICKS, Menu, Pick, Row
from bot.referee.asker import Stamp
from rules.campaign.display import choices
from rules.campaign.display.choices import Choice
from rules.campaign.state import Deal
from rules.campaign.view import View
from rules.words import counted

ROUTE = "war-order"
# A value that starts so turns to a page: a faction, a port, or a squadron with any "/ships to go".
TURN = ">"
# The value that opens the form for a squadron's names.
RENAME = "rename"


def rows(view: View, stamp: Stamp, page: str, deals: Sequence[Deal] = ()) -> tuple[Row, ...]:
    """`deals` are the draft's, which may make an enemy's port of a friend's."""
    rivals = choices.rivals(view)
    if not (subjects := choices.subjects(view)[: MOST_PICKS - len(rivals)] + rivals):
        return ()
    subject, _, detached = page.partition("/")
    if subject not in (each.text for each in subjects):
        subject, detached = subjects[0].text, ""

    def menu(name: str, prompt: str, options: Iterable[Choice]) -> Menu:
        picks = (Pick(*each, chosen=each.text == TURN + subject) for each in options)
        route = ":".join(map(str, (ROUTE, *stamp, subject, name)))
        return Menu(prompt, route, tuple(picks)[:MOST_PICKS])

    who = menu(
        "who", "Squadron, port or faction", (s._replace(text=TURN + s.text) for s in subjects)
    )
    if subject in (each.text for each in rivals):
        strike = Choice("Strike out these dealings", f"cancel dealings with {subject}")
        return who, menu(
            "what", "Offer, give or break…", [strike, *choices.dealings(view, subject)]
        )
    clear = Choice("Strike out its orders", f"{subject} clear")
    if (squadron := view.mine.squadrons.get(subject)) is None:
        return who, menu(
            "what", "Build…", [*choices.builds(view, subject)[: MOST_PICKS - 1], clear]
        )
    splits = [
        Choice(f"Send away {counted(n, 'ship')}…", f"{TURN}{subject}/{n}", "The weakest go")
        for n in choices.spare(view, squadron)
    ]
    rename = Choice("Rename…", RENAME, "The squadron or its ships")
    count = int(detached or 0)
    prompt = f"Send {counted(count, 'ship')} of {subject} to…" if count else f"Sail {subject} to…"
    return (
        who,
        menu("where", prompt, choices.voyages(view, squadron, count, deals)),
        menu("what", "Other orders…", [clear, *choices.duties(view, squadron), rename, *splits]),
    )
