"""A battle at one step, as one reader may see it. This is what crosses to a worker."""

from functools import cached_property
from typing import Any, Self

from bot.posts.markup import escape
from bot.posts.post import File
from bot.posts.seen_step import LONGEST_ALT, SeenStep
from bot.referee.referee import Referee
from bot.store.records import Snapshot, Step
from render.map.draw import draw_map
from rules.battle.display.mapping import scene_of
from rules.battle.display.scene import Scene
from rules.battle.ruleset import Ruleset
from rules.battle.state import Ship, Table, View
from rules.errors import Refusal
from rules.game import Side
from rules.words import clipped, number


class SeenBattle(SeenStep):
    @classmethod
    def of(
        cls, referee: Referee, snapshot: Snapshot, side: Side | None, step: Step | None = None
    ) -> Self:
        if (noun := snapshot.game.noun) != "battle":
            raise Refusal(f"That is for battles, and this is a {noun}. /help lists what it has.")
        return super().of(referee, snapshot, side, step)

    @property
    def ruleset(self) -> Ruleset[Any, Any]:
        assert isinstance(self._position.game, Ruleset)
        return self._position.game

    @cached_property
    def view(self) -> View[Any, Any]:
        view: View[Any, Any] = self._position.view(self.side)
        return view

    @property
    def table(self) -> Table[Ship]:
        table: Table[Ship] = self.view.table
        return table

    @property
    def played(self) -> int:
        return self._position.step.played

    def orders(self) -> str:
        """What the reader's own side gave for this step."""
        return self._position.step.orders.get(self.side or "", "")

    def terms(self) -> str:
        names = {side: escape(fleet.name) for side, fleet in self.table.fleets.items()}
        return self.ruleset.to_win(self.view).format_map(names)

    def score(self, *, ended: bool = False) -> str:
        """With the terms, for as long as they matter."""
        sides = (
            f"{escape(fleet.name)} **{number(self.ruleset.score(self.view, side), 3)}**"
            for side, fleet in self.table.fleets.items()
        )
        score = "Score: " + " · ".join(sides)
        return score if ended or self.table.result else f"{score}. {self.terms()}"

    @property
    def fought(self) -> bool:
        """Is this step a turn, or part of one? No other has fights to number, or moves to watch."""
        return self._position.step.kind == "orders" and self.played > 0

    def scene(self) -> Scene:
        scene = scene_of(self.ruleset, self.view, self.events())
        shown = {"title": self.name, "clashes": scene.clashes if self.fought else ()}
        return scene.model_copy(update=shown)

    def map(self, focus: str | None = None) -> File:
        scene = self.scene().model_copy(update={"focus": focus})
        return self.draw(scene, f"turn-{self.played:02}.png")

    def draw(self, scene: Scene, file_name: str) -> File:
        scene = scene.model_copy(update={"title": self.name})
        return File(file_name, draw_map(scene), _alt_text(scene))


def _alt_text(scene: Scene) -> str:
    sides = (f"{b.name} ({b.side}) has {b.afloat} of {b.ships} ships." for b in scene.banners)
    ships = (
        f"{each.code} at {round(each.pose.x)},{round(each.pose.y)} heading "
        f"{round(each.pose.heading) % 360}"
        + (f", {note}" if (note := each.note if each.state == "afloat" else each.state) else "")
        for each in scene.figures
        if each.state != "wreck" and (not scene.close_up or each.code in scene.close_up.ships)
    )
    text = f"Map of {scene.title}, {scene.moment}. {' '.join(sides)} {'; '.join(ships)}."
    return clipped(text, LONGEST_ALT)
