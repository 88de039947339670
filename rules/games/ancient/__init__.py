"""Galleys of Greece, Rome and Carthage. `rules.md` is the rulebook."""

from rules.battle.game_definition import ShipDisplay
from rules.battle.ruleset import Ruleset
from rules.dice.procedure import procedures_in
from rules.games.ancient import legality, turn, verbs
from rules.games.ancient.book import Book
from rules.games.ancient.captains import admiral
from rules.games.ancient.captains.handling import GalleyHandling
from rules.games.ancient.display import lessons, menus, preview, scoreboard, ship_display, story
from rules.games.ancient.fleets import campaign_service, classes, house_limits
from rules.games.ancient.fleets.deployment import AncientDeployer
from rules.games.ancient.fleets.setup import muster
from rules.games.ancient.options import AncientOptions
from rules.games.ancient.play import (
    alongside,
    artillery,
    command,
    procedures,
    sailing,
    soldiers,
    wind,
)
from rules.games.ancient.ship import Sea
from rules.games.ancient.tabletop import damage_sheet, rolls

RULESET: Ruleset[Sea, Book] = Ruleset(
    name="ancient",
    title="Ancient galleys",
    version=3,
    gist=(
        "Both fleets move at once. Ram an enemy's side or stern to sink her, or grapple and board "
        "her for double points. Cost the enemy over half his points to win."
    ),
    unit=("in", "inch", "inches"),
    package=__name__,
    default_scenario="first-blood",
    # The figures and the state.
    book_type=Book,
    table_type=Sea,
    options_type=AncientOptions,
    muster=muster,
    # Orders.
    language=verbs.LANGUAGE,
    examples=verbs.EXAMPLES,
    optional_examples=lessons.optional_examples,
    vet=legality.vet,
    scales=lambda book: {"long": book.missiles.range},
    vet_company=legality.vet_company,
    clashes=legality.clashes,
    # Play.
    open_turn=turn.open_turn,
    play=turn.play,
    dice_rules=procedures_in(procedures, command, artillery, alongside, wind, sailing, soldiers),
    admiral=admiral.command,
    # What players see.
    score=scoreboard.score,
    standing=scoreboard.standing,
    terms=scoreboard.terms,
    handling=GalleyHandling,
    foresee=preview.foresee,
    reach=preview.reach,
    display=ShipDisplay(
        figure=ship_display.figure,
        condition=ship_display.condition,
        sheet=ship_display.sheet,
        dress=ship_display.dress,
    ),
    story=story.STORY,
    menus=menus.AncientMenus,
    tutor=lessons.AncientTutor,
    # Fleets.
    fleet_rules=classes.AncientFleetRules,
    deployer=AncientDeployer(),
    house_limits=house_limits.HOUSE_LIMITS,
    campaign_service=campaign_service.Galleys(),
    # At a real table.
    damage_sheet=damage_sheet.Galleys,
    table_rolls=rolls.ROLLS,
)
