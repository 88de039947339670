"""A battle at one step, as one reader may see it. This is what crosses to a worker."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Self

from bot.posts.markup import escape
from bot.posts.onlooker import LONGEST_ALT, Onlooker
from bot.posts.post import File
from bot.referee.referee import Referee
from bot.referee.sharing import Shared
from bot.store.records import Snapshot, Step
from render.layout import Layout, lay_out
from render.map import Underpainting, draw_map
from render.png import png
from rules.battle.mapping import scene_of
from rules.battle.ruleset import Ruleset
from rules.battle.scene import Scene
from rules.battle.state import Ship, Table, View
from rules.errors import Refusal
from rules.game import Side
from rules.words import clipped, number


class Battle(Onlooker):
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

    def terms(self) -> str:
        names = {side: escape(fleet.name) for side, fleet in self.table.fleets.items()}
        terms = self.ruleset.terms(self.view).format_map(names)
        return f"To win: {terms}, or lead after turn {self.table.limit}."

    def score(self, *, ended: bool = False) -> str:
        """With the terms, for as long as they matter."""
        sides = (
            f"{escape(fleet.name)} **{number(self.ruleset.score(self.view, side), 3)}**"
            for side, fleet in self.table.fleets.items()
        )
        score = "Score: " + " · ".join(sides)
        return score if ended or self.table.result else f"{score}. {self.terms()}"

    def map(self, focus: str | None = None) -> File:
        return self.draw(self._scene(focus), self._map_name)

    def shared_map(self) -> Shared[File]:
        """The same map, for one worker to paint while another finds room for its labels."""
        return Shared(self.map, self._underpaint, self._lay_out)

    def draw(self, scene: Scene, file_name: str) -> File:
        scene = self._titled(scene)
        return File(file_name, draw_map(scene), _alt_text(scene))

    @property
    def _map_name(self) -> str:
        return f"turn-{self.played:02}.png"

    def _scene(self, focus: str | None = None) -> Scene:
        scene = scene_of(self.ruleset, self.view, self.events())
        return scene.model_copy(update={"focus": focus})

    def _titled(self, scene: Scene) -> Scene:
        return scene.model_copy(update={"title": self.name})

    def _lay_out(self) -> Layout:
        return lay_out(self._scene())

    def _underpaint(self) -> Callable[[Layout], File]:
        scene = self._titled(self._scene())
        begun, alt = Underpainting(scene), _alt_text(scene)
        return lambda layout: File(self._map_name, png(begun.finish(layout)), alt)


def _alt_text(scene: Scene) -> str:
    sides = (f"{b.name} ({b.side}) has {b.afloat} of {b.ships} ships." for b in scene.banners)
    ships = (
        f"{each.code} at {round(each.pose.x)},{round(each.pose.y)} heading "
        f"{round(each.pose.heading) % 360}"
        + (f", {note}" if (note := each.note if each.state == "afloat" else each.state) else "")
        for each in scene.figures
        if each.state != "wreck"
    )
    text = f"Map of {scene.title}, {scene.moment}. {' '.join(sides)} {'; '.join(ships)}."
    return clipped(text, LONGEST_ALT)
