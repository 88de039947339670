"""Medieval naval battles: long ships and round ships, fire, and damage by sector."""

from rules.battle.game_definition import ShipDisplay
from rules.battle.ruleset import Ruleset
from rules.dice.procedure import procedures_in
from rules.games.medieval import legality, turn, verbs
from rules.games.medieval.book import Book
from rules.games.medieval.captains import admiral
from rules.games.medieval.captains.handling import VesselHandling
from rules.games.medieval.display import (
    card,
    lessons,
    menus,
    preview,
    scoreboard,
    ship_display,
    story,
)
from rules.games.medieval.fleets import campaign_service, classes, house_limits
from rules.games.medieval.fleets.deployment import MedievalDeployer
from rules.games.medieval.fleets.setup import MedievalOptions, muster
from rules.games.medieval.play.procedures import boarding, fire, hull, missiles, water
from rules.games.medieval.play.weather import roll_wind
from rules.games.medieval.table import Sea
from rules.games.medieval.tabletop import damage_sheet, rolls

RULESET: Ruleset[Sea, Book] = Ruleset(
    name="medieval",
    title="Medieval longships and cogs",
    version=3,
    gist=(
        "Both fleets move at once. Long ships row anywhere; round ships sail only within 60° of "
        "the wind. Crews fight wherever hulls touch, and a prize scores double. Cost the enemy "
        "over half his points to win."
    ),
    unit=("in", "inch", "inches"),
    package=__name__,
    default_scenario="svolder",
    # The figures and the state.
    book_type=Book,
    table_type=Sea,
    options_type=MedievalOptions,
    muster=muster,
    # Orders.
    language=verbs.LANGUAGE,
    examples=verbs.EXAMPLES,
    vet=legality.vet,
    scales=lambda book: {"close": book.bows.close, "long": book.bows.range},
    # Play.
    open_turn=roll_wind,
    play=turn.play,
    dice_rules=procedures_in(water, hull, missiles, fire, boarding),
    admiral=admiral.command,
    # What players see.
    score=scoreboard.score,
    standing=scoreboard.standing,
    terms=scoreboard.terms,
    handling=VesselHandling,
    foresee=preview.foresee,
    reach=preview.reach,
    display=ShipDisplay(
        figure=ship_display.figure,
        condition=ship_display.condition,
        sheet=ship_display.sheet,
        card=card.card,
        dress=ship_display.dress,
    ),
    story=story.STORY,
    menus=menus.MedievalMenus,
    tutor=lessons.MedievalTutor,
    # Fleets.
    fleet_rules=classes.MedievalFleetRules,
    deployer=MedievalDeployer(),
    house_limits=house_limits.HOUSE_LIMITS,
    campaign_service=campaign_service.Vessels(),
    # At a real table.
    damage_sheet=damage_sheet.Vessels,
    table_rolls=rolls.ROLLS,
)
