"""Man O' War: fantasy fleets under sail, oars and steam."""

from rules.battle.game_definition import ShipDisplay
from rules.battle.ruleset import Ruleset
from rules.dice.procedure import procedures_in
from rules.games.manowar import legality, turn, verbs
from rules.games.manowar.book import Book
from rules.games.manowar.captains import admiral
from rules.games.manowar.captains.handling import WarHandling
from rules.games.manowar.display import (
    card,
    lessons,
    menus,
    preview,
    scoreboard,
    ship_display,
    story,
)
from rules.games.manowar.fleets import campaign_service, classes, house_limits
from rules.games.manowar.fleets.deployment import WarDeployer
from rules.games.manowar.fleets.setup import muster
from rules.games.manowar.options import WarOptions
from rules.games.manowar.play import lasting_orders, procedures, salvos
from rules.games.manowar.ship import Sea
from rules.games.manowar.tabletop import damage_sheet, rolls

RULESET: Ruleset[Sea, Book] = Ruleset(
    name="manowar",
    title="Man O' War",
    version=3,
    gist=(
        "The side with the initiative moves, fires and boards, and then the other does. Keep "
        "each squadron within 6 inches of its flagship, and sailing ships out of the wind's eye. "
        "Win by sinking or taking ships for their honours: each post says how many it takes."
    ),
    unit=("in", "inch", "inches"),
    scales=lambda book: {band.name: band.reach for band in book.firing.bands},
    package=__name__,
    default_scenario="toll-of-the-narrows",
    # The figures and the state.
    book_type=Book,
    table_type=Sea,
    options_type=WarOptions,
    muster=muster,
    # Orders.
    language=verbs.LANGUAGE,
    examples=verbs.EXAMPLES,
    superseded=lasting_orders.superseded,
    vet=legality.vet,
    # Play.
    open_turn=turn.open_turn,
    play=turn.play,
    dice_rules=procedures_in(procedures, salvos),
    admiral=admiral.command,
    # What players see.
    score=scoreboard.score,
    standing=scoreboard.standing,
    terms=scoreboard.terms,
    handling=WarHandling,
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
    menus=menus.WarMenus,
    tutor=lessons.WarTutor,
    # Fleets.
    fleet_rules=classes.WarFleetRules,
    deployer=WarDeployer(),
    house_limits=house_limits.HOUSE_LIMITS,
    campaign_service=campaign_service.Warships(),
    # At a real table.
    damage_sheet=damage_sheet.Warships,
    table_rolls=rolls.ROLLS,
)
