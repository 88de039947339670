"""The helm buttons. Each changes a plot by a step, to the nearest plot that the game accepts."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from rules.battle.touch.draft_editor import DraftEditor
from rules.battle.touch.menus import Ships
from rules.orders.arguments import LARGEST
from rules.orders.language import MOVE
from rules.orders.order import Order
from rules.words import number

FULL = math.inf
_ABOUT = 180
_SLACK = 0.01


@dataclass(frozen=True)
class Plot:
    """A move as one turn and then one run. Port and astern are negative."""

    angle: float = 0
    run: float = 0
    # Clauses that come first, such as "line" or "oars"; and a word before the turn, as "spin ".
    lead: str = ""
    manner: str = ""


@dataclass(frozen=True)
class PlotEditor:
    """Changes the plotted move of one ship, or of several that move as one."""

    editor: DraftEditor
    ships: Ships

    @property
    def order(self) -> Order | None:
        return self.editor.orders.get(self.ships[0], MOVE)

    @property
    def plot(self) -> Plot:
        order, first = self.order, self.editor.table.ships[self.ships[0]]
        lead = self.editor.menus.lead(self.ships)
        if order is None or (order.verb.lasts and not order.verb.leg):
            return Plot(run=FULL if order or first.way else 0, lead=lead)
        plot = self._read(order)
        # One ship of a formation cannot give the formation's order.
        whole = set(order.company) <= set(self.ships)
        return replace(plot, lead=(plot.lead if whole else "") or lead)

    def turn(self, by: float) -> str:
        old = self.plot
        new = replace(old, angle=max(-_ABOUT, min(_ABOUT, old.angle + by)))
        if not old.run and not (self.order and old.angle) and not self._holds():
            new = replace(new, run=FULL)
        tries = [new]
        if new.run > 0 and new.angle:
            tries.append(replace(new, run=0))
        # Where only whole right angles are allowed, turning back gives the turn up.
        if old.angle * by < 0:
            tries.append(replace(old, angle=0, run=old.run or FULL))
        return self._first(tries, lambda plot: (plot.angle - old.angle) * by > _SLACK)

    def pace(self, way: int) -> str:
        old, stride = self.plot, self.editor.menus.stride
        run = self._length(old, old.run)
        wanted = way * stride * (math.floor(way * run / stride + _SLACK) + 1)
        if wanted > 0 and run + _SLACK < self._length(old, FULL) <= wanted:
            wanted = FULL
        return self._first(
            [replace(old, run=wanted)],
            lambda plot: (self._length(plot, plot.run) - run) * way > _SLACK,
        )

    def full_ahead(self) -> str:
        straight = Plot(run=FULL, lead=self.plot.lead)
        for plot in (straight, replace(straight, lead="")):
            if text := self.editor.accepted(self._written(plot)):
                given = self.editor.meaning(text).all()[0]
                return "" if self.order and self.order.clauses == given.clauses else text
        return ""

    def _holds(self) -> bool:
        return self.order is not None and self.order.verb.name == "hold"

    def _first(self, tries: list[Plot], gains: Callable[[Plot], bool]) -> str:
        for plot in tries:
            text = self.editor.mended(self._written(plot))
            order = self._move_in(text)
            plotted = order and (order.verb.leg or not (plot.angle or plot.run))
            if order and plotted and gains(self._read(order)):
                return text
        return ""

    def _move_in(self, text: str) -> Order | None:
        orders = self.editor.meaning(text).all()
        return next((order for order in orders if order.verb.kind == MOVE), None)

    def _length(self, plot: Plot, run: float) -> float:
        """What `full` comes to: the game says so when it mends a run that is too long."""
        if abs(run) != FULL:
            return run
        too_long = self._written(replace(plot, run=math.copysign(LARGEST, run)))
        order = self._move_in(self.editor.mended(too_long))
        most = self._read(order).run if order else 0
        return most if 0 < most * math.copysign(1, run) < FULL else 0

    def _read(self, order: Order) -> Plot:
        angle = run = halves = 0.0
        lead, manner = [], ""
        for clause in order.clauses:
            name, amount = clause.verb.name, clause.amount or 0
            sign = -1 if name.endswith(("port", "back")) else 1
            if amount == "half":
                halves += sign
            elif isinstance(amount, str):
                run = sign * FULL
            elif clause.verb.takes == ("angle",):
                angle, manner = angle + sign * amount, "".join(name.rpartition(" ")[:2])
            elif clause.verb.takes == ("distance",):
                run += sign * amount
            elif clause.verb.leg:
                lead.append(str(clause))
        plot = Plot(angle, run, ", ".join(lead), manner)
        return replace(plot, run=run + self._length(plot, halves * FULL) / 2) if halves else plot

    def _written(self, plot: Plot) -> str:
        turns, between = self.editor.menus.sweep(plot.angle) if plot.angle else ([], 0)
        legs, run = [], plot.run
        for count, angle in enumerate(turns):
            if count:
                legs.append(f"ahead {number(between, 2)}")
                run = max(run - between, between)
            legs.append(f"{plot.manner}{'port' if angle < 0 else 'starboard'} {number(abs(angle))}")
        if run:
            amount = "full" if abs(run) == FULL else number(abs(run), 2)
            legs.append(f"{'ahead' if run > 0 else 'back'} {amount}")
        wording = ", ".join(filter(None, [plot.lead, *legs])) if legs else "hold"
        return self.editor.told(wording, self.ships)


def nudged(editor: DraftEditor, nudge: str) -> Iterator[str]:
    """New orders for the ships that can take a nudge: an angle, or one of three words."""
    for each in _plot_editors(editor):
        if nudge == "full":
            text = each.full_ahead()
        elif nudge in ("faster", "slower"):
            text = each.pace(1 if nudge == "faster" else -1)
        else:
            text = each.turn(float(nudge))
        if text:
            yield text


def _plot_editors(editor: DraftEditor) -> list[PlotEditor]:
    editors = []
    for party in editor.menus.parties(editor.ships):
        joint = editor.menus.paid or editor.menus.lead(party)
        editors += (
            [PlotEditor(editor, party)]
            if joint
            else [PlotEditor(editor, (code,)) for code in party]
        )
    return editors
