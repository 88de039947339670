"""The touch panel: one private message, with the preview above its controls."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from bot.faults import log_fault
from bot.features.battles.posts import lessons
from bot.features.battles.preview import Reading, SeatDrafts, read
from bot.features.battles.seen_battle import SeenBattle
from bot.features.battles.touch import rows
from bot.features.battles.touch.state import SEVERAL, PanelState, unpacked
from bot.features.orders import replies
from bot.posts.markup import bold, code, escape, length
from bot.posts.post import Button, Post, Row
from bot.referee.drafts import Saved
from bot.referee.referee import Referee
from rules.battle.touch.draft_editor import DraftEditor
from rules.battle.touch.menus import Ships
from rules.battle.touch.presses import written
from rules.errors import Refusal
from rules.words import clipped, counted

# This leaves room for the line on whether the orders are posted.
_LONGEST = 1750
_NEEDS_NO_FILE = 3800
_MOST_ECHOED = 3
_PROMPT = "-# Pick an order from the second menu, steer with the buttons, or press Suggest orders."


class Pressed(NamedTuple):
    """What comes of a press: text to add to the draft, and where the player then is."""

    state: PanelState
    text: str = ""
    remark: str = ""


@dataclass(frozen=True)
class Panel:
    """Its methods are pure, and run in a worker."""

    battle: SeenBattle
    drafts: SeatDrafts
    # The order that a first battle's lesson proposes.
    lesson: str = ""

    @classmethod
    async def of(cls, referee: Referee, saved: Saved) -> "Panel":
        battle = SeenBattle.of(referee, saved.snapshot, saved.seat.side)
        lesson = await lessons.lesson(referee, saved.snapshot, saved.snapshot.step)
        return cls(battle, SeatDrafts.of(saved), lesson.order)

    def editor(self, ships: Ships) -> DraftEditor:
        battle, units = self.battle, self.drafts.units
        if not set(ships) <= set(units):
            raise Refusal("Those ships are not yours to order. Open your orders again.")
        editor = DraftEditor(
            battle.ruleset, battle.view, units, ships, self.drafts.draft, self.lesson
        )
        return editor if ships else replace(editor, ships=_idle(editor) or rows.parties(editor)[0])

    def press(self, state: PanelState, choice: str, ticked: Sequence[str]) -> Pressed:
        editor, (word, _, detail) = self.editor(state.ships), choice.partition("=")
        home = replace(state, page="", leaf=0, shelf=None)
        match word:
            case "open":
                return Pressed(replace(home, page=detail))
            case "leaf":
                return Pressed(replace(state, leaf=int(detail)))
            case "shelf":
                return Pressed(replace(state, shelf=int(detail)))
            case "zoom":
                return Pressed(replace(state, zoom=not state.zoom))
            case "reach":
                return Pressed(replace(state, reach=not state.reach))
            case "ships":
                return Pressed(replace(home, ships=unpacked(detail)))
            case "next":
                return Pressed(replace(home, ships=_onward(editor)[0]))
            case "several":
                return Pressed(_ticked(editor, state, ticked))
        if not (text := written(editor, choice)):
            return Pressed(home, remark=_NOTHING.get(word, "That cannot be ordered now."))
        if word == "leg":
            return Pressed(replace(home, page="plot"), text)
        # Once a ship is left to her captain, the next that needs orders comes up unasked.
        settled = any(editor.steers(o) and not o.verb.leg for o in editor.meaning(text).all())
        if settled and word in ("do", "nearest", "lesson", "suggest"):
            draft = editor.ruleset.check(editor.view, editor.units, editor.draft, text).draft
            home = replace(home, ships=_idle(replace(editor, draft=draft)) or editor.ships)
        return Pressed(home, text)

    def post(self, state: PanelState, head: list[str], posted: bool) -> tuple[Post, bool]:
        """The panel, and whether the fleets are deploying."""
        editor = self.editor(state.ships)
        reading = read(
            self.battle, self.drafts, editor.ships[0] if state.zoom else None, state.reach
        )
        text, mark = _text(editor, reading, head), reading.mark
        same = mark == state.drawn and length(text) <= _NEEDS_NO_FILE and "```" not in text
        state = replace(state, ships=editor.ships, drawn=mark)
        controls = (*rows.rows(editor, state), _last_row(state, posted, editor.table.deploying))
        files = () if same else (reading.picture,)
        post = Post(text, files, overflow="preview.txt", rows=controls, keeps_files=same)
        return post, editor.table.deploying


_NOTHING = {
    "fill": "The admiral has nothing to add. He leaves your own orders as they are.",
    "suggest": "The admiral would give no new order.",
    "helm": "The helm will go no further that way.",
}


async def shown(
    referee: Referee, saved: Saved, state: PanelState, news: Sequence[str] = ()
) -> Post:
    head = list(news)
    if saved.checked:
        head += replies.refusals(saved.checked.problems)
        head += [f"-# {escape(n)}" for n in saved.checked.notes if "replaces" not in n][:3]
    elif saved.draft.refused:
        head.append(replies.left_out(saved))
    job = partial((await Panel.of(referee, saved)).post, state, head, saved.draft.ready)
    try:
        post, deploying = await referee.workers.run(job, urgent=True)
    except Refusal:
        raise
    except Exception as error:
        # The press has been saved, so the player is shown the draft and can still post it.
        log_fault(error, f"showing the touch panel in game {saved.snapshot.game.id}")
        return await replies.previewed(referee, saved)
    return post.under(replies.standing(referee, saved, deploying))


def echo(before: str, after: str) -> list[str]:
    """What a press wrote, as it would be typed."""
    new = [line for line in after.splitlines() if line not in before.splitlines()]
    more = (
        f" and {counted(len(new) - _MOST_ECHOED, 'more line')}" if len(new) > _MOST_ECHOED else ""
    )
    return [f"-# Wrote {code(clipped('; '.join(new[:_MOST_ECHOED]), 200))}{more}"] if new else []


def _onward(editor: DraftEditor) -> list[Ships]:
    """Every party, starting after the chosen ships and going round."""
    parties = rows.parties(editor)
    after = next(
        (n + 1 for n, party in enumerate(parties) if editor.ships[:1] and editor.ships[0] in party),
        0,
    )
    return parties[after:] + parties[:after]


def _idle(editor: DraftEditor) -> Ships:
    return next((party for party in _onward(editor) if editor.idle(party)), ())


def _ticked(editor: DraftEditor, state: PanelState, ticked: Sequence[str]) -> PanelState:
    """A page's ticks replace those of that page alone."""
    leaves = rows.leaves_of(editor.units)
    chosen = {*editor.ships} - {*leaves[state.leaf % len(leaves)]} | {*ticked}
    ships = tuple(code for code in editor.units if code in chosen) or editor.ships
    return replace(state, ships=ships, page=SEVERAL if leaves[1:] else "", shelf=None)


def _text(editor: DraftEditor, reading: Reading, head: list[str]) -> str:
    """The chosen ships come last, which on a phone is nearest to the controls."""
    rest = [each for each in editor.units if each not in editor.ships]
    heading = f"👉 {bold('Ordering ' + rows.title(editor, editor.ships))}"
    if len(editor.ships) == 1:
        heading += f" · {escape(editor.ruleset.condition(editor.view, editor.ships[0]))}"

    def lines(theirs: bool, ours: bool) -> list[str]:
        others = [*reading.of_mates(), "Yours:"] if reading.drafts.mates else []
        others += reading.of(rest, theirs)
        chosen = reading.of(editor.ships, ours)
        if not any(reading.briefings[each].orders for each in editor.ships):
            chosen.append(_PROMPT)
        return [*head, *reading.notes, *others, heading, *chosen]

    versions = ["\n".join(lines(*each)) for each in ((True, True), (False, True), (False, False))]
    return next((text for text in versions if length(text) <= _LONGEST), versions[-1])


def _last_row(state: PanelState, posted: bool, deploying: bool) -> Row:
    return (
        Button("Withdraw orders", state.route("withdraw"))
        if posted
        else Button("Post orders", state.route("post"), "go"),
        Button("Suggest orders", state.route("fill"), "main"),
        Button("Zoom out" if state.zoom else "Zoom in", state.route("zoom")),
        Button("Edit orders", "orders", stamp=state.stamp),
        Button("Ready until contact", "contact", stamp=state.stamp)
        if posted and not deploying
        else Button("Help", "help", stamp=state.stamp),
    )
