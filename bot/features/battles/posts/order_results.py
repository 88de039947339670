"""A side's private account of its last orders: in the full report, and over its next preview."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from bot.features.battles.seen_battle import SeenBattle
from bot.posts.markup import bold, escape
from bot.posts.seating import span
from bot.referee.referee import Referee
from bot.store.records import Snapshot, Step
from rules.battle.story.results import Result, results
from rules.game import Side
from rules.words import counted

_MOST_OVER_A_PREVIEW = 4


@dataclass(frozen=True)
class PlayedOrders:
    """A step in which a side's orders were played, with the step before it."""

    before: SeenBattle
    after: SeenBattle

    @classmethod
    async def of(
        cls, referee: Referee, snapshot: Snapshot, side: Side | None, step: Step
    ) -> Self | None:
        if step.kind != "orders" or not step.played or side not in step.orders:
            return None
        async with referee.store.read() as transaction:
            earlier = await transaction.games.step(snapshot.game.id, step.number - 1)
        return cls(*(SeenBattle.of(referee, snapshot, side, each) for each in (earlier, step)))

    @classmethod
    async def latest(cls, referee: Referee, snapshot: Snapshot, side: Side) -> Self | None:
        step = snapshot.step
        if step.kind == "orders" and side not in step.orders:
            # The sides act in turn, and the enemy's step has come since.
            async with referee.store.read() as transaction:
                step = await transaction.games.step(snapshot.game.id, step.number - 1)
        return await cls.of(referee, snapshot, side, step)

    def in_full(self) -> list[str]:
        lines = _lines(self._results())
        return ["**Your orders**", *lines] if lines else []

    def over_preview(self, units: Sequence[str]) -> list[str]:
        """Only the orders that met an enemy or went wrong."""
        lines = _lines([each for each in self._results() if each.text and each.ship in units])
        shown = [f"-# {line}" for line in lines[:_MOST_OVER_A_PREVIEW]]
        if rest := len(lines) - len(shown):
            shown.append(f"-# {counted(rest, 'more line')} under **Full report**.")
        return [f"-# **In turn {self.after.played}**", *shown] if lines else []

    def _results(self) -> list[Result]:
        before, after, game = self.before, self.after, self.after.ruleset
        orders, lasting = game.written(before.view, after.orders()), game.written(after.view)
        tables = before.table, after.table
        return results(*tables, orders, lasting, after.events(), game.story, game.distance)


def _lines(found: Sequence[Result]) -> list[str]:
    """Ships with the same orders and the same result share a line. Codes keep it short."""
    alike: dict[tuple[str, str], list[str]] = {}
    for each in found:
        alike.setdefault((each.orders, each.text), []).append(each.ship)
    return [
        f"{bold(span(ships))} {escape(orders)}: "
        + escape(text.replace("{", "").replace("}", "") or "Done.")
        for (orders, text), ships in alike.items()
    ]
