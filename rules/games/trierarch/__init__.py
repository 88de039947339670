"""Trierarch: squadrons on square bases, moved by PIPs and fought in the manner of DBA."""

from rules.battle.game_definition import ShipDisplay
from rules.battle.ruleset import Ruleset
from rules.dice.procedure import procedures_in
from rules.games.trierarch import legality, turn, verbs
from rules.games.trierarch.admiral import levels
from rules.games.trierarch.book import Book
from rules.games.trierarch.captains.handling import BaseHandling
from rules.games.trierarch.display import (
    chances,
    lessons,
    menus,
    preview,
    scoreboard,
    ship_display,
    story,
)
from rules.games.trierarch.fleets import campaign_service, classes, house_limits
from rules.games.trierarch.fleets.deployment import TrierarchDeployer
from rules.games.trierarch.fleets.setup import TrierarchOptions, muster
from rules.games.trierarch.play import procedures
from rules.games.trierarch.play.command import roll_for_command
from rules.games.trierarch.ship import Sea
from rules.games.trierarch.tabletop import damage_sheet, rolls

RULESET: Ruleset[Sea, Book] = Ruleset(
    name="trierarch",
    title="Trierarch",
    version=2,
    gist=(
        "A die gives you 1 to 6 PIPs a turn. Each moves one unit or one touching group, and "
        "whatever moved forward runs on until you spend a PIP on it. Distances are in ship "
        "lengths (SL). Units in contact fight. To win, sink more than you lose, including the "
        "enemy's flagship or a third of his units."
    ),
    unit=("SL", "SL", "SL"),
    scales=lambda book: {"length": 1},
    package=__name__,
    default_scenario="chios",
    # The figures and the state.
    book_type=Book,
    table_type=Sea,
    options_type=TrierarchOptions,
    muster=muster,
    # Orders.
    language=verbs.LANGUAGE,
    examples=verbs.EXAMPLES,
    vet=legality.vet,
    vet_company=legality.vet_company,
    # Play.
    open_turn=roll_for_command,
    play=turn.play,
    dice_rules=procedures_in(procedures),
    admiral=levels.command,
    # What players see.
    score=scoreboard.score,
    standing=scoreboard.standing,
    terms=scoreboard.terms,
    handling=BaseHandling,
    foresee=preview.foresee,
    reach=chances.reach,
    display=ShipDisplay(
        figure=ship_display.figure,
        condition=ship_display.condition,
        sheet=ship_display.sheet,
        forces=ship_display.forces,
    ),
    story=story.STORY,
    menus=menus.TrierarchMenus,
    tutor=lessons.TrierarchTutor,
    # Fleets.
    fleet_rules=classes.TrierarchFleetRules,
    deployer=TrierarchDeployer(),
    house_limits=house_limits.HOUSE_LIMITS,
    campaign_service=campaign_service.Units(),
    # At a real table.
    damage_sheet=damage_sheet.Units,
    table_rolls=rolls.ROLLS,
)
