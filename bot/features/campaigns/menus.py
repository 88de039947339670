"""A season's orders by touch: the menus under its preview."""

from collections.abc import Iterable

from bot.posts.post import Menu, Pick, Row
from bot.referee.asker import Stamp
from rules.campaign import choices
from rules.campaign.choices import Choice
from rules.campaign.view import View
from rules.words import counted

ROUTE = "war-order"
# A value that starts so turns to a page: a squadron or port, with any "/ships to send away".
TURN = ">"
# The value that opens the form for a squadron's names.
RENAME = "rename"
_MOST = 25


def rows(view: View, stamp: Stamp, page: str) -> tuple[Row, ...]:
    if not (subjects := choices.subjects(view)):
        return ()
    subject, _, detached = page.partition("/")
    if subject not in (each.text for each in subjects):
        subject, detached = subjects[0].text, ""

    def menu(name: str, prompt: str, options: Iterable[Choice]) -> Menu:
        picks = (Pick(*each, chosen=each.text == TURN + subject) for each in options)
        route = ":".join(map(str, (ROUTE, *stamp, subject, name)))
        return Menu(prompt, route, tuple(picks)[:_MOST])

    who = menu("who", "Squadron or port", (s._replace(text=TURN + s.text) for s in subjects))
    clear = Choice("Strike out its orders", f"{subject} clear")
    if (squadron := view.mine.squadrons.get(subject)) is None:
        return who, menu("what", "Build…", [*choices.builds(view, subject)[: _MOST - 1], clear])
    splits = [
        Choice(f"Send away {counted(n, 'ship')}…", f"{TURN}{subject}/{n}", "The weakest go")
        for n in choices.spare(view, squadron)
    ]
    rename = Choice("Rename…", RENAME, "The squadron or its ships")
    count = int(detached or 0)
    prompt = f"Send {counted(count, 'ship')} of {subject} to…" if count else f"Sail {subject} to…"
    return (
        who,
        menu("where", prompt, choices.voyages(view, squadron, count)),
        menu("what", "Other orders…", [clear, *choices.duties(view, squadron), rename, *splits]),
    )
