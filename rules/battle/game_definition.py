"""Everything that a game supplies. Each game fills this in, in its `__init__.py`.

A part with no default is required: leaving it out is an error when the game is imported.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Any, Generic

from rules.battle.deployment.deployer import Deployer
from rules.battle.display.card import Card
from rules.battle.display.outlook import Outlook
from rules.battle.display.scene import Figure, Scene, Zone
from rules.battle.scenario import Options, Scenario
from rules.battle.state import BookT, State, Table, TableT, View
from rules.battle.story.telling import Storytelling
from rules.battle.turn import Turn
from rules.dice.procedure import Procedure, TableRolls
from rules.game import Level, Side
from rules.house.limits import HouseLimits
from rules.orders.budget import Budget
from rules.orders.errors import Illegal
from rules.orders.language import Language
from rules.orders.order import Order, Orders
from rules.words import counted, listed, number, plural

if TYPE_CHECKING:
    # Each of these is itself built on a `Ruleset`.
    from rules.battle.display.lessons import Tutor
    from rules.battle.plans.handling import Handling
    from rules.battle.touch.menus import Menus
    from rules.campaign.campaign_service import CampaignService
    from rules.fleets.fleet_rules import FleetRules
    from rules.sheets.naval import NavalSheetRules

# Sample orders, each with what it does.
Examples = Sequence[tuple[str, str]]


def ships_by_class(table: Table[Any], side: Side) -> str:
    """Such as "3 triremes and 1 bireme (11 points)"."""
    ships = table.in_play(side)
    kinds = Counter(ship.kind for ship in ships)
    fleet = listed([counted(n, kind, plural(kind)) for kind, n in kinds.items()])
    return f"{fleet} ({number(sum(ship.points for ship in ships))} points)"


@dataclass(frozen=True, kw_only=True)
class ShipDisplay(Generic[TableT, BookT]):
    """How players see a game's ships. The first four are given a view and one of its ships."""

    # On the map.
    figure: Callable[[View[TableT, BookT], Any], Figure]
    # Her line in the roster.
    condition: Callable[[View[TableT, BookT], Any], str]
    # What else a player needs to know of her.
    sheet: Callable[[View[TableT, BookT], Any], list[str]]
    # Her sheet as a picture, in games where she has parts to lose.
    card: Callable[[View[TableT, BookT], Any], Card | None] = lambda view, ship: None
    # Add what the map shows besides the ships, such as the wind.
    dress: Callable[[View[TableT, BookT], Scene], Scene] = lambda view, scene: scene
    # A side's fleet in a line, for the lobby.
    forces: Callable[[TableT, Side], str] = ships_by_class


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Definition(Generic[TableT, BookT]):
    # Stored with every battle, so it never changes.
    name: str
    title: str
    # Raised whenever the same step could come out differently.
    version: int
    # For the help: how the game is won, in a few sentences.
    gist: str
    # The unit of distance: short, singular and plural.
    unit: tuple[str, str, str]
    # The package that holds `book.toml`, `rules.md` and `scenarios/`.
    package: str
    default_scenario: str

    # The models of `book.toml`, of a battle's public state, and of what its maker may change.
    book_type: type[BookT]
    table_type: type[TableT]
    options_type: type[Options] = Options
    # Set a scenario's fleets on the table, given the options and the book.
    muster: Callable[[Scenario, Any, BookT], State[TableT]]

    # The verbs, and samples of them for the help.
    language: Language
    examples: Examples
    # More samples, for optional rules that this battle uses.
    optional_examples: Callable[[View[TableT, BookT]], Examples] = lambda view: ()
    # For plain words: the "close", "medium" and "long" range, and any "length" but her hull's.
    scales: Callable[[BookT], Mapping[str, float]] = lambda book: {}
    # Drop the orders that later ones replace, beyond those of the same kind.
    superseded: Callable[[Orders], Orders] = lambda orders: orders

    # Raise `Illegal` if the rules forbid an order.
    vet: Callable[[View[TableT, BookT], Order], None]
    # Why any of the ships named together cannot carry an order out as one.
    vet_company: Callable[[View[TableT, BookT], Order], dict[str, Illegal]] = lambda view, order: {}
    # Orders that `vet` lets pass, but that are legal only beside others not given.
    clashes: Callable[[View[TableT, BookT], Orders, Budget], dict[Order, Illegal]] = (
        lambda view, orders, work: {}
    )

    # Make the rolls that players see before they give orders.
    open_turn: Callable[[Turn[TableT, BookT]], None] = lambda turn: None
    # The sequence of play.
    play: Callable[[Turn[TableT, BookT]], None]
    # The dice rules by name, which `/resolve` and `/odds` offer too.
    dice_rules: Mapping[str, Procedure[Any, BookT, Any]]

    score: Callable[[View[TableT, BookT], Side], float]
    # How near a side is to defeat.
    standing: Callable[[View[TableT, BookT], Side], str]
    # What wins before the last turn, to follow "To win:". {A} stands for a side's name.
    terms: Callable[[View[TableT, BookT]], str]

    # The computer's orders for these ships, at a level, varied by a stream if it is given one.
    admiral: Callable[[View[TableT, BookT], Sequence[str], Level, Random | None], Orders]
    # For a game whose language has the `PLAN_VERBS`.
    handling: type[Handling[TableT, BookT]] | None = None
    # The preview: what a side can expect of its orders.
    foresee: Callable[[View[TableT, BookT], Orders], Outlook]
    # Where the enemy could ram, board or fire with his next move, to shade on the map.
    reach: Callable[[View[TableT, BookT]], Sequence[Zone]] = lambda view: ()
    display: ShipDisplay[TableT, BookT]
    # Totals and titles for the story of a turn. Without it, each event is told in its own words.
    story: Storytelling = field(default_factory=Storytelling)
    # Without these, the touch menus are made from the verbs, and `/learn` teaches `attack`.
    menus: type[Menus[TableT, BookT]] | None = None
    tutor: type[Tutor[TableT, BookT]] | None = None

    # Classes of ship, their costs and the limits on a fleet; and how a fleet is drawn up.
    fleet_rules: type[FleetRules[BookT]]
    deployer: Deployer[TableT, BookT]
    # What a server may do to the book, beyond what the book's own model checks.
    house_limits: HouseLimits = field(default_factory=HouseLimits)
    # Without this, a campaign of the game is refused.
    campaign_service: CampaignService[Any, BookT] | None = None

    # Without this, `/sheet` does not offer the game and `/gm correct` is refused.
    damage_sheet: type[NavalSheetRules[TableT, BookT, Any]] | None = None
    # Everyday names, advice and follow-on rolls for `/resolve`.
    table_rolls: TableRolls = field(default_factory=TableRolls)
