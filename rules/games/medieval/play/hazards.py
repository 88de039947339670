"""Roll for ships that cross rocks, sandbars and hidden obstacles, and refloat them."""

import shapely

from rules.battle.display.scene import Mark
from rules.dice.procedure import Inputs
from rules.events import Weight
from rules.games.medieval.play.effects import Effects
from rules.games.medieval.play.procedures import water
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalTurn, Sea
from rules.sea.geometry import Pose, Shape, stored
from rules.sea.terrain import Chart, Feature, by_chart


def charted(chart: Chart) -> list[Feature]:
    return [feature for feature in chart.features if feature.kind != "land"]


@by_chart
def charted_hazards(chart: Chart) -> list[Shape]:
    return [shapely.Polygon(feature.outline) for feature in charted(chart)]


class Soundings:
    """Rolls for each hazard as a ship reaches it, and adds the damage to `effects`."""

    def __init__(self, turn: MedievalTurn, effects: Effects) -> None:
        self.turn, self.effects = turn, effects
        self.hidden = turn.uncharted
        self.features = [*charted(turn.table.chart), *self.hidden]
        self.shapes: list[Shape] = [shapely.Polygon(each.outline) for each in self.features]

    def crosses(self, code: str, index: int, pose: Pose) -> bool:
        turn, feature = self.turn, self.features[index]
        if feature in turn.uncharted:
            turn.uncharted = tuple(each for each in turn.uncharted if each != feature)
            features = (*turn.table.chart.features, feature)
            turn.table.chart = turn.table.chart.model_copy(update={"features": features})
        mark = Mark(kind="bump", at=stored(pose.point))
        roll = self._sandbar if feature.kind == "shoal" else self._obstacle
        return roll(turn.table.ships[code], feature, mark)

    def _obstacle(self, ship: Vessel, feature: Feature, mark: Mark) -> bool:
        turn, hidden = self.turn, feature in self.hidden
        dice = turn.dice.about(f"{ship.code} strikes")
        struck = water.obstacle(Inputs(), turn.book, dice)
        self.effects.obstacle(ship, struck)
        what = "a hidden obstacle, now charted" if hidden else "the rocks"
        text = f"{{ship}} strikes {what}: {{dice}}. {struck.tell()}"
        rule = "4.1" if hidden else "4.2"
        turn.tell(
            "obstacle", rule, text, ship, weight=Weight.HARM, dice=dice, outcome=struck, mark=mark
        )
        return struck.passes

    def _sandbar(self, ship: Vessel, _: Feature, mark: Mark) -> bool:
        turn = self.turn
        dice = turn.dice.about(f"{ship.code} grounds")
        bar = water.sandbar(water.Draught(round_ship=not ship.oared), turn.book, dice)
        apply_grounding(turn.table, ship, bar)
        turn.tell(
            "sandbar",
            "4.3",
            f"{{ship}} {'runs aground on' if bar.aground else 'scrapes over'} a sandbar: {{dice}}.",
            ship,
            weight=Weight.HARM if bar.aground else Weight.MINOR,
            dice=dice,
            outcome=bar,
            mark=mark if bar.aground else None,
        )
        return not bar.aground


def apply_grounding(table: Sea, ship: Vessel, bar: water.Grounding) -> None:
    """A ship that ran aground in this turn is not rolled for at its end."""
    ship.aground = table.turn if bar.aground else None


def refloat(turn: MedievalTurn) -> None:
    for ship in turn.table.in_play():
        if ship.aground not in (None, turn.table.turn) and ship.crew and not ship.doomed:
            dice = turn.dice.about(f"{ship.code} refloats")
            bar = water.refloat(Inputs(), turn.book, dice)
            ship.aground = ship.aground if bar.aground else None
            text = f"{{ship}} {'is still aground' if bar.aground else 'floats off'}: {{dice}}."
            turn.tell("refloat", "4.3", text, ship, dice=dice, outcome=bar)
