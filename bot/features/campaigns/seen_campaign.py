"""A campaign at one step, as one reader may see it."""

import re
from collections.abc import Sequence
from functools import cached_property

from bot.posts.markup import bold, escape
from bot.posts.post import File
from bot.posts.seen_step import LONGEST_ALT, SeenStep
from bot.store.records import Step
from render.campaign.map import draw_campaign
from rules.campaign.battles import Report
from rules.campaign.display.news import Chapter, pacts, ranked
from rules.campaign.state import War, tally
from rules.campaign.view import View
from rules.dice.dice import Roll
from rules.events import Event
from rules.game import REPORT, Side
from rules.words import clipped, listed


class SeenCampaign(SeenStep):
    @cached_property
    def view(self) -> View:
        view: View = self._position.view(self.side)
        return view

    @property
    def step(self) -> Step:
        return self._position.step

    @cached_property
    def chapter(self) -> Chapter:
        report = self.step.orders.get(REPORT)
        public = self._position.events(None)
        return Chapter(
            self.view.board, public, Report.model_validate_json(report) if report else None
        )

    def unveiled(self) -> War:
        """Every faction's secrets, which are everyone's once the war is over."""
        war: War = self._position.state()
        return war

    def faction(self, side: Side) -> str:
        return bold(f"{self.view.book.names[side]} ({side})")

    def words(self, text: str, rolls: Sequence[Roll] = ()) -> str:
        """A rule's text as markdown. House rules name ships' classes, so all of it is escaped."""
        dice = "; ".join(f"🎲{roll.sum()}, needs {roll.needs}+" for roll in rolls)
        named = re.sub(r"\{([A-F])\}", lambda found: self.faction(found[1]), escape(text))
        return named.replace("{dice}", dice)

    def prose(self, text: str) -> str:
        """As `words`, with the factions by their names alone."""
        names = self.view.book.names
        return re.sub(r"\{([A-F])\}", lambda found: escape(names[found[1]]), escape(text))

    def tell(self, event: Event) -> str:
        return self.words(event.text, event.rolls)

    def score(self) -> str:
        board, names = self.view.board, self.view.book.names
        sides = ranked(board)
        return "Laurels: " + " · ".join(f"{escape(names[s])} **{board.laurels[s]}**" for s in sides)

    def pacts(self) -> str:
        standing = pacts(self.view.board)
        return f"🤝 {self.prose('. '.join(standing))}." if standing else ""

    @property
    def moment(self) -> str:
        board = self.view.board
        if board.result:
            return "The war is over"
        return f"Season {board.season} of {self.view.book.seasons}"

    def chart(self, view: View | None = None, moment: str = "") -> File:
        view, moment = view or self.view, moment or self.moment
        picture = draw_campaign(view, self.name, moment)
        return File(
            f"season-{min(view.board.season, view.book.seasons):02}.png",
            picture,
            _alt_text(view, moment),
        )


def _alt_text(view: View, moment: str) -> str:
    board, names = view.board, view.book.names
    own = view.faction.squadrons.values() if view.faction else ()
    parts = [
        f"Chart of {view.book.theatre.title}. {moment}",
        *(f"{names[side]} holds {listed(board.ports_of(side))}" for side in board.at_war),
        *(f"{names[each.side]} blockades {port}" for port, each in board.blockades.items()),
        *(each.format_map(names) for each in pacts(board)),
        *(battle.title for battle in board.open_battles),
        *(f"{each.code} is at {each.at}" for each in own),
        *(f"{names[each.side]} has {tally(each.designs)} at {each.at}" for each in view.sightings),
    ]
    return clipped(". ".join(parts) + ".", LONGEST_ALT)
