"""What a game tells the touch menus. All else comes from its verbs, and from what it accepts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple

from rules.battle.deployment.zones import zone_of
from rules.battle.ruleset import Ruleset
from rules.battle.state import BookT, TableT, View
from rules.orders.language import ATTACK
from rules.orders.order import Verb

Ships = tuple[str, ...]
# A choice that opens another list, and writes nothing.
OPEN = "open="


class Offer(NamedTuple):
    label: str
    choice: str
    note: str = ""


class Body(NamedTuple):
    """Ships that are usually ordered together."""

    title: str
    ships: Ships


@dataclass(frozen=True)
class Menus(Generic[TableT, BookT]):
    """The plain menus. A game overrides what it can do better."""

    view: View[TableT, BookT]

    # Offered at once against the nearest enemies. The first is the plain attack.
    headline: ClassVar[tuple[Verb, ...]] = (ATTACK,)
    # What one press of the helm adds: a wide and a fine turn, and a distance.
    turns: ClassVar[tuple[int, int]] = (45, 15)
    stride: ClassVar[float] = 1
    # Orders are paid for in the sequence written, and ships named together move as one.
    paid: ClassVar[bool] = False

    def nudges(self) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
        """Two rows of nudges, each a label and its choice."""
        port = [(f"↶ {angle}°", f"helm={-angle}") for angle in self.turns]
        starboard = [(f"{angle}° ↷", f"helm={angle}") for angle in reversed(self.turns)]
        pace = [("Slower", "helm=slower"), ("Faster", "helm=faster")]
        return [*port, ("Full ahead", "helm=full"), *starboard], pace

    def bodies(self, ships: Ships) -> list[Body]:
        """The formations, squadrons or groups that these ships make."""
        return []

    def parties(self, ships: Ships) -> list[Ships]:
        """The same ships, in the lots that should each have one target."""
        grouped = [body.ships for body in self.bodies(ships)]
        alone = [(code,) for code in ships if not any(code in each for each in grouped)]
        return sorted(grouped + alone, key=lambda party: ships.index(party[0]))

    def moves(self, ships: Ships) -> Sequence[str]:
        """Orders of several clauses that are worth a single press."""
        return ()

    def lead(self, ships: Ships) -> str:
        """What must come before the legs of a plot for a body to move as one."""
        return ""

    def sweep(self, angle: float) -> tuple[list[float], float]:
        """A turn as the pieces that it is made in, and the run needed between them."""
        return [angle], 0

    def waters(self) -> tuple[float, float, float, float]:
        """The west, south, east and north of where an order may name a point."""
        chart = self.view.table.chart
        return 0, 0, chart.width, chart.height

    def worth_attacking(self, code: str) -> bool:
        """False for an enemy that is still in play but out of the fight."""
        return True

    def odds(self, code: str, verb: Verb, target: str) -> str:
        """The chances of an attack once it is made, in a few words."""
        return ""


@dataclass(frozen=True)
class DeployingMenus(Menus[Any, Any]):
    """Before turn 1 there is nobody to attack, and the helm slides ships about their zone."""

    game: Menus[Any, Any]
    headline = ()

    def nudges(self) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
        ways = {"◂ West": 270, "▴ North": 0, "▾ South": 180, "East ▸": 90}
        slides = [(label, f"slide={heading}") for label, heading in ways.items()]
        return slides, [("↶ 45°", "face=-45"), ("45° ↷", "face=45")]

    def bodies(self, ships: Ships) -> list[Body]:
        return self.game.bodies(ships)

    def waters(self) -> tuple[float, float, float, float]:
        return zone_of(self.view.table, self.view.side or "").bounds


def menus_of(ruleset: Ruleset[Any, Any], view: View[Any, Any]) -> Menus[Any, Any]:
    menus = (ruleset.menus or Menus)(view)
    return DeployingMenus(view, menus) if view.table.deploying else menus


def bodies_among(ships: Ships, groups: Sequence[tuple[str, Sequence[str]]]) -> list[Body]:
    """What is left of some titled groups when only these ships count."""
    found = (Body(title, tuple(c for c in ships if c in codes)) for title, codes in groups)
    return [body for body in found if len(body.ships) > 1]
