"""Man O' War's ships, for the table. Each is deployed by the rules, then put where a test wants."""

from dataclasses import replace

from tests.rules.table import Battle, Piece, Script, sea, ship_class

greatship = ship_class("greatship")
wolfship = ship_class("wolfship")
wargalley = ship_class("wargalley")
galleon = ship_class("galleon")
corsair = ship_class("corsair")
buccaneer = ship_class("buccaneer")
dreadnought = ship_class("dreadnought")
ironclad = ship_class("ironclad")
monitor = ship_class("monitor")
hulk = ship_class("hulk")
bigchukka = ship_class("bigchukka")
drillakilla = ship_class("drillakilla")
hellhammer = ship_class("hellhammer")
ironfist = ship_class("ironfist")
nautilus = ship_class("nautilus")
eagleship = ship_class("eagleship")
dragonship = ship_class("dragonship")
hawkship = ship_class("hawkship")
black_ark = ship_class("black ark")
death_fortress = ship_class("death fortress")
doomreaver = ship_class("doomreaver")

SIZE = (48, 36)
SQUADRON = {"squadron": "red"}


class Loaded(Script):
    """Unless a test says otherwise, side A has the initiative and the wind holds."""

    def face(self, die):
        if die.why == "A's initiative" and not self.left.get(die.why):
            return 6
        if die.why == "B's initiative" and not self.left.get(die.why):
            return 5
        return super().face(die)


class War(Battle):
    def play(self, a="", b="", dice=None, otherwise=1, source=None):
        """Unscripted dice are 1s, which miss every ship and fail every save."""
        script = Loaded(dice or {}, otherwise)
        report = super().play(a, b, source=source or script)
        assert not any(script.left.values()), f"never rolled: {script.left}"
        return report

    def lost(self, code):
        """Boxes lost, by location."""
        pairs = zip(self[code].template(self.book).locations, self[code].damage, strict=True)
        return {location.name: lost for location, lost in pairs if lost}

    def alight(self, code):
        return {self[code].template(self.book).locations[place].name for place in self[code].fires}

    def hurt(self, code, alight=(), **boxes):
        names = [location.name for location in self[code].template(self.book).locations]
        for name, lost in boxes.items():
            self[code].mark(names.index(name.replace("_", " ")), lost)
        self[code].fires = tuple(names.index(name) for name in alight)
        return self

    def with_lasting_wreckage(self):
        """As under the house rule that wreckage goes down only on 5 or more."""
        end = self.book.end.model_copy(update={"debris": 5})
        self.book = self.book.model_copy(update={"end": end})
        return self

    def briefing(self, text, code="A1"):
        (found,) = (each for each in self.preview(text, code[0]).briefings if each.ship == code)
        return " | ".join([*found.outlook, *found.warnings])


def war(*, land=(), options=None, spare=True, first="A", **pieces):
    """The wind blows to the north. A spare ship far off on each side keeps the battle going."""
    for side, x in (("A", 2), ("B", 46)) if spare else ():
        pieces[f"{side}{sum(code[0] == side for code in pieces) + 1}"] = galleon(at=(x, 33.5))
    berthed = {code: _berthed(code, piece) for code, piece in pieces.items()}
    battle = sea("manowar", size=SIZE, options=options, **berthed)
    chart = battle.table.chart
    battle.table.chart = type(chart).model_validate(chart.model_dump() | {"features": land})
    battle.table.sequence = ("A", "B") if first == "A" else ("B", "A")
    return War(battle.ruleset, battle.state, battle.book)


def _berthed(code, piece: Piece):
    file, rank = divmod(int(code[1:]) - 1, 8)
    berth = (2.5 + 4 * file if code[0] == "A" else 45.5 - 4 * file, 10.5 + 2 * rank)
    pose = (*piece.entry["at"], piece.entry["heading"])
    state = {"pose": pose, "cards_due": 0} | piece.state
    return replace(piece, entry=piece.entry | {"at": berth, "heading": 90}, state=state)
