"""A small war to try rules on: three factions in the Sundered Isles, with dice that are told."""

from functools import cache

from rules.campaign import battles
from rules.campaign.battles import Fortune, Report
from rules.campaign.campaign_service import Wear
from rules.campaign.founding import found
from rules.campaign.game import CAMPAIGN, REPORT
from rules.campaign.state import Squadron, Vessel
from rules.dice.dice import Dice
from rules.edition import Edition


@cache
def opening(game="ancient", chart="sundered-isles", factions=3, seasons=8):
    return found(Edition(game), chart, factions, seasons)


class Loaded:
    """The faces given, and then sixes."""

    def __init__(self, faces):
        self.faces = list(faces)

    def face(self, die):
        return self.faces.pop(0) if self.faces and die.sides == 6 else 6


class Trial:
    """Homes: A Highmark, B Amberhold, C Gullhaven. A1="Lantern 3" is three ships there."""

    def __init__(self, game="ancient", design="trireme", gold=0, seasons=8, owns=(), **squadrons):
        laid = opening(game, seasons=seasons)
        self.book, self.war, self.events = laid.book, laid.state.model_copy(deep=True), []
        self.board.owners |= dict(owns)
        names = iter(f"{a}{b}" for a in ("Ka", "Lo", "Mi", "Nu", "Po") for b in "bcdfghklmn")
        for faction in self.war.factions.values():
            faction.squadrons, faction.gold = {}, gold
        for code, text in squadrons.items():
            at, count = text.rsplit(" ", 1)
            ships = [Vessel(name=next(names), design=design) for _ in range(int(count))]
            squadron = Squadron(code=code, side=code[0], at=at, ships=ships)
            self.war.factions[code[0]].squadrons[code] = squadron

    def __getitem__(self, code):
        return self.war.factions[code[0]].squadrons[code]

    @property
    def board(self):
        return self.war.board

    def gold(self, side):
        return self.war.factions[side].gold

    def names(self, side):
        return [ship.name for ship in self.war.factions[side].ships]

    def view(self, side):
        return CAMPAIGN.view(self.war, self.book, side)

    def check(self, text, side="A", draft=""):
        return CAMPAIGN.check(self.view(side), [side], draft, text)

    def refusal(self, text, side="A"):
        (problem,) = self.check(text, side).problems
        return problem

    def told(self, side=None):
        return "\n".join(event.text for event in self.events if event.seen_by(side))

    def season(self, faces=(), **typed):
        checked = {side: self.check(text, side) for side, text in typed.items()}
        assert not any(each.problems for each in checked.values()), checked
        return self.step({side: each.draft for side, each in checked.items()}, faces)

    def step(self, orders, faces=()):
        self.war, self.events = CAMPAIGN.resolve(self.war, orders, self.book, Dice(Loaded(faces)))
        return self

    def ends(self, winner, faces=(), hurt=(), **fates):
        """The first open battle, with the fate of each ship that has one, by name."""
        ships = {name: Fortune(fate=fate) for name, fate in fates.items()}
        ships |= {name: Fortune(fate=fates.get(name), wear=damaged(30)) for name in hurt}
        number = self.board.open_battles[0].number
        report = Report(battle=number, winner=winner, how="by post", ships=ships)
        return self.step({REPORT: report.model_dump_json()}, faces)

    def table(self):
        """The first open battle's ships, as its own game has them."""
        return battles.opening(self.war, self.book, self.board.open_battles[0]).state.table.ships

    def leaves(self, ships, winner=None):
        battle = self.board.open_battles[0]
        report = battles.report(self.war, self.book, battle, ships.values(), winner, "by post")
        return self.step({REPORT: report.model_dump_json()})


def damaged(percent):
    return Wear(lost={"crew": 1}, percent=percent)


def clash(game="ancient", design="trireme", **more):
    """A's Kab and Kac against B's Kad and Kaf, at the Glass Sea."""
    return Trial(game, design, A1="Glass Sea 2", B1="Glass Sea 2", **more).season()
