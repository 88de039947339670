"""The computer's politics: which pacts serve a faction, judged from its own view."""

import math
from dataclasses import dataclass
from functools import cached_property

from rules.campaign.state import Deal, PactKind
from rules.campaign.view import View
from rules.game import Side

# A leader is running away when its prospects are this many times the next faction's.
_RUNAWAY = 1.15
# Until season 4 the free ports are being shared out, so a lead must be greater to mean as much.
_EARLY = {1: math.inf, 2: math.inf, 3: 1.4}
# A gift of this much gold wins a truce from a faction that has no strong reason to refuse.
_SWEETENER = 10
# With this many seasons left, the best placed stop helping each other.
_ENDGAME = 2


@dataclass
class Diplomat:
    view: View

    @property
    def _me(self) -> Side:
        return self.view.mine.side

    @property
    def _left(self) -> int:
        """The seasons to be played, counting the one that is being ordered."""
        return self.view.book.seasons - self.view.ordering_for + 1

    @cached_property
    def prospects(self) -> dict[Side, int]:
        """The laurels that each faction would end with if no port changed hands, best first."""
        board = self.view.board
        marks = {side: board.on_course(side, self.view.book) for side in board.at_war}
        return dict(sorted(marks.items(), key=lambda mark: -mark[1]))

    @cached_property
    def runaway(self) -> Side | None:
        (first, best), (_, second), *rest = self.prospects.items()
        ahead = best >= _EARLY.get(self.view.board.season, _RUNAWAY) * max(second, 1)
        return first if ahead and rest else None

    def deals(self) -> list[Deal]:
        if self.view.book.figures.betrayal is None:
            return []
        others = (side for side in self.prospects if side != self._me)
        return [deal for side in others if (deal := self._breach(side) or self._offer(side))]

    def _must_fight(self, other: Side) -> bool:
        """Whether peace with it would give away the war."""
        first, _, *rest = self.prospects
        if other != first:
            return False
        return not rest or other == self.runaway or self._left <= _ENDGAME

    def _breach(self, other: Side) -> Deal | None:
        view = self.view
        if not (view.pact(other) and self._must_fight(other)):
            return None
        # A season's delay costs about as much as its best port would swing.
        ports = (view.book.contested.get(port, 0) for port in view.board.open_ports(other))
        sudden = 2 * max(ports, default=0) > (view.book.figures.betrayal or 0)
        if sudden and self._left <= _ENDGAME + 1:
            return Deal(kind="betrayal", by=self._me, to=other)
        return Deal(kind="notice", by=self._me, to=other) if self._left > 1 else None

    def _offer(self, other: Side) -> Deal | None:
        view, kind = self.view, self._wanted(other)
        pact, theirs = view.pact(other), view.offer_from(other)
        if not kind or (pact and pact.kind in (kind, "alliance")):
            return None
        stands = any(deal.pact and deal.to == other for deal in view.deals)
        return None if stands and not theirs else Deal(kind=kind, by=self._me, to=other)

    def _wanted(self, other: Side) -> PactKind | None:
        view, theirs = self.view, self.view.offer_from(other)
        if self._must_fight(other):
            return None
        free = not any(view.board.ally(side) for side in (self._me, other))
        asked: PactKind | None = (theirs.pact if free else "truce") if theirs else None
        if self.runaway and self.runaway != self._me:
            return "alliance" if free and other == self._partner else asked or "truce"
        # The leader gains by any peace. Another needs an enemy left, and one worth the sparing.
        order = list(self.prospects)
        enemies = [side for side in order if side not in (self._me, other) and not view.pact(side)]
        paid = sum(deal.gold for deal in view.deals if deal.by == other) >= _SWEETENER
        return asked if self._me == order[0] or (enemies and (paid or other != order[0])) else None

    @property
    def _partner(self) -> Side | None:
        """Those behind the leader pair off in order, so that their offers meet."""
        single = [s for s in self.prospects if s != self.runaway and not self.view.board.ally(s)]
        at = single.index(self._me) ^ 1
        return single[at] if at < len(single) else None
