"""Classes as an owner would type them in from her cards, box by box."""

_LOOK = "Hull: 3 long, 1.2 wide\nPicture: {}"

GHOSTSHIP = (
    "Ghostship",
    """Race: Undead
Type: Man O' War
Points: 150
Honours: 5
Crew: 5
Waterline: 4 at 4+
Sail: 6 (6)
High and low: yes""",
    "broadside: 2 catapults\nfore battery: 1 catapult",
    """High
4 foremast, 1, 5+, -2
5-6 aft mast, 2, 5+, -2 each
Middle
2 foredeck, 1, 4+, a crew
3 aftdeck, 1, 4+, -1 broadside
Low
4 bows, 1, 4+, fore battery
5 main deck, 1, 4+, -1 broadside
6 stern, 1, 4+""",
    _LOOK.format("carrack, 2 masts"),
)
NECROPOLIS = (
    "Floating Necropolis",
    """race Undead
type man o war
points 300 pts
honours 12
crew 8
magic 6"
waterline 7 at 4+ (each box -1 move)
high and low yes""",
    """Weapon screaming skull: range 9, not at close range, no range bands, high only, falls through
fore skulls: 2 screaming skulls
side skulls: 3 screaming skulls, broadside
aft skulls: 2 screaming skulls""",
    """HIGH:
4 Skull deck: 1 box, 4+, -1 fore
5 Towers: 1 box, 4+
6 Rear towers: 1 box, 4+, -1 aft

MIDDLE:
2 Foredeck: 1 box, 3+, -1 fore
3 Main deck: 2 boxes, 3+, -1 broadside each

LOW:
4 Bastion: one box, save 4+
5 Keep: 1 box, 3+, \u22121 broadside
6 Aft castle: 1 box, 4+, -1 aft""",
    "Hull: 3.8 long, 1.9 wide\nPicture: ark, 4 towers",
)
LEVELLER = (
    "Great Leveller",
    """Race: Chaos Dwarf
Type: Man O’ War
Points: 150
Honours: 6
Crew: 4
Waterline: 4 boxes, save 4+
Steam: 4, backs 2, spins
High and low: yes""",
    "leveller: 2 mortar, fore",
    """High
3-4 leveller, 3, 4+, weapon lost on the third
5 bridge, 1, 5+
6 stern, 1, 5+
Low
2 bows, 1, 5+
3 ammunition, 1, 3+, a critical at once
4 and 5 engines, each 1, 4+, -2
6 aft, 1, 5+""",
    _LOOK.format("bomb"),
)
HULL_DESTROYER = (
    "Hull-Destroyer",
    """Race: Chaos Dwarf
Type: of the line
Points: 50
Honours: 2
Crew: 2
Waterline: 2, 4+
Steam: 6
Ram: heavy
High and low: no""",
    "",
    """2 ram, 2, 4+, lost on the second
3 bows, 1, 5+
4 boilers, 1, 4+, -3
5 winch, 1, 4+
6 engines, 1, 5+, -3""",
    "Hull: 1.9 long, 0.7 wide\nPicture: steamer",
)
TEMPLATES = (GHOSTSHIP, NECROPOLIS, LEVELLER, HULL_DESTROYER)

FLEETS = {
    "ancient": ("Fleet: Rome\n4 triremes, 1 quinquereme", "Fleet: Carthage\n4 triremes, a five"),
    "medieval": ("Fleet: Danes\n5 longships", "Fleet: Swedes\n5 longships"),
    "manowar": ("greatship, 3 wargalleys", "ironclad, 3 monitors"),
    "trierarch": ("4 rammers, 2 boarders", "4 rammers, 2 boarders"),
}


def scenario_texts(game, win, chart="islands 3", turns=12, title="The Strait", fleets=None):
    terms = f"Chart: {chart}\nTurns: {turns}\nTo win: {win}"
    return (title, "They meet at dawn.", *(fleets or FLEETS[game]), terms)
