"""Punts, a toy game with only the parts that are required. See docs/adding-a-game.md."""

from rules.battle.game_definition import ShipDisplay
from rules.battle.ruleset import Ruleset
from rules.dice.procedure import procedures_in
from tests.toy import display, fleets, play
from tests.toy.state import Book, Pond

RULESET = Ruleset(
    name="punts",
    title="Punts",
    version=1,
    gist="Pole within 4 yards of the enemy and sling stones. Sink over half his points to win.",
    unit=("yd", "yard", "yards"),
    package=__name__,
    default_scenario="millpond",
    book_type=Book,
    table_type=Pond,
    muster=fleets.muster,
    language=play.LANGUAGE,
    examples=[("A1 attack B1", "close with her"), ("A2 to 12,4", "make for a point")],
    vet=play.vet,
    play=play.play,
    dice_rules=procedures_in(play),
    admiral=play.admiral,
    score=display.score,
    standing=display.standing,
    terms=display.terms,
    foresee=display.foresee,
    display=ShipDisplay(figure=display.figure, condition=display.condition, sheet=display.sheet),
    fleet_rules=fleets.PuntFleetRules,
    deployer=fleets.PuntDeployer(),
)
