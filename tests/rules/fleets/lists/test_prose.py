"""Lists in the words of blogs, forums and chat. Each is read as meant, or refused with why."""

import pytest

from rules.errors import Refusal
from tests.rules.fleets.kit import read, summary

ORCS, DWARFS = "1 hulk; 3 bigchukka", "1 ironclad; 3 monitor"
EMPIRE = "1 greatship; 3 wolfship; 6 wargalley"
FLAG = "1 quinquereme, flagship; 4 trireme"
READ = [
    # Peoples and praise.
    ("Dwarf Ironclad\n3 Dwarf Monitors", DWARFS),
    ("1x Dwarven Ironclad\nDwarf Monitor squadron", DWARFS),
    ("4 Rhodian triremes\n2 heavy Ptolemaic quinqueremes", "4 trireme; 2 quinquereme"),
    ("4 triremes (Rhodes), 2 biremes from Samos", "4 trireme; 2 bireme"),
    ("Ship,Qty\nOrc Hulk,1\nOrc Bigchukkas,3", ORCS),
    ("Greatship (Man O' War)\n3 Wolfship-class ships\n6 wargalleys [Ships of the Line]", EMPIRE),
    # Counts.
    ("fifteen biremes, twenty-four triremes", "15 bireme; 24 trireme"),
    ("half a dozen cogs, a pair of knorrs and a single galley", "6 cog; 2 knorr; 1 galley"),
    ("two dozen longships, a brace of cogs, a further three knorrs", "24 longship; 2 cog; 3 knorr"),
    ("a hundred and ten triremes", "110 trireme"),
    ("Triremes: twelve", "12 trireme"),
    (
        "a six as flagship, two fives and one four",
        "1 hexareme, flagship; 2 quinquereme; 1 quadrireme",
    ),
    ('3 "fives", five triremes', "3 quinquereme; 5 trireme"),
    # Wrappers.
    ("Orc fleet (2 Hulks, 1 Bigchukka squadron)", "2 hulk; 3 bigchukka"),
    ("Orcs (hulk, 3 bigchukkas)", ORCS),
    ("Orc fleet with a hulk\n3 bigchukkas", ORCS),
    ("Grimgor's Boyz: hulk, 3 bigchukkas", ORCS),
    ("Dwarfs (300 pts): ironclad, 3 monitors", DWARFS),
    ("2 biremes\nReserve (2 triremes)", "2 bireme; 2 trireme"),
    ("Heavy hitters: 2 cogs\n1st division: 3 knorrs", "2 cog; 3 knorr"),
    ("1 hulk / a squadron of bigchukkas", "1 hulk; 3 bigchukka"),
    ("hexareme (flagship, Duilius)", "1 hexareme, flagship"),
    ("Greek fleet\nAthenians: 5 triremes\nCorinthians: 2 triremes", "7 trireme"),
    ("Men O' War: 1 Greatship\nShips of the Line: 3 Wolfships, 6 Wargalleys", EMPIRE),
    # Squadrons.
    ("6 Monitors (2 squadrons)", "6 monitor"),
    ("two monitor squadrons (three ships in each)", "6 monitor"),
    ("Monitors (2 squadrons)", "6 monitor"),
    ("Monitors x6 (2 sqns of 3) - 300", "6 monitor"),
    ("six monitors in two squadrons of three", "6 monitor"),
    ("2 squadrons of monitors (6 ships)", "6 monitor"),
    ("2 sqns Monitors, 3 each", "6 monitor"),
    ("Monitors - 2 squadrons - 300 pts", "6 monitor"),
    ("2 monitor squadrons (3 in each)\nMonitors (2 squadrons)", "12 monitor"),
    ("2 x 3 monitors", "6 monitor"),
    ("Squadron of 3 Monitors x2", "6 monitor"),
    ("Ironclad\nMonitor squadron (3 ships) 150", DWARFS),
    ("Ironclad\n3 Monitors (1 squadron) 150", DWARFS),
    ("Greatship, one squadron of wolfships and two of wargalleys", EMPIRE),
    ("Greatship and three squadrons: one of wolfships, two of wargalleys", EMPIRE),
    ("two squadrons of five triremes", "10 trireme"),
    ("a squadron of 4 longships", "4 longship"),
    ("2 each of trireme and bireme", "2 trireme; 2 bireme"),
    # Costs.
    ("Greatship ..... 150\nWolfships - 300\n6 Wargalleys (6 x 50 = 300)", EMPIRE),
    ("150 - Greatship\n300 - 3x Wolfship\n300 - 6x Wargalley", EMPIRE),
    ("4 triremes at 4 pts each = 16 pts\n4 ships, 16 points", "4 trireme"),
    # Gear.
    ("5 longships, 4 with bardi", "4 longship with bardi; 1 longship"),
    ("3 cogs (two with castles and tops), knorr", "2 cog with castles and tops; 1 cog; 1 knorr"),
    ("4 cogs, 2 with castles, 1 with tops", "2 cog with castles; 1 cog with tops; 1 cog"),
    ("a cog and 2 dromons, both armed with Greek fire", "1 cog; 2 dromon with siphon"),
    ("2 quinqueremes (no corvus)", "2 quinquereme"),
    ("2 quinqueremes, each carrying a corvus", "2 quinquereme with corvus"),
    ("3 veteran rammers (+1), 2 boats at -1", "3 rammers, quality +1; 2 boats, quality -1"),
    ("Greatship + 2 extra Man O' War cards", "1 greatship, 2 cards"),
    ("Cog\n  - Castles\n  - Fighting tops\nKnorr", "1 cog with castles and tops; 1 knorr"),
    # Flagships and names.
    ("Quinquereme (Admiral's flagship)\n4 triremes", FLAG),
    ("Quinquereme (admiral on board), 4 triremes", FLAG),
    ("My flagship is a quinquereme, and she has four triremes with her.", FLAG),
    ("I took a quinquereme as my flagship and four triremes.", FLAG),
    ("Admiral Duilius in a quinquereme, with 4 triremes", FLAG),
    ("Quinquereme\n4 triremes\nThe quinquereme is my flagship.", FLAG),
    ("Quinquereme\n• Admiral\n4 triremes", FLAG),
    ("4 triremes, and for my flagship I took a quinquereme", "4 trireme; 1 quinquereme, flagship"),
    ("3 cogs, one of them the flagship", "1 cog, flagship; 2 cog"),
    ("3 cogs including the flagship", "1 cog, flagship; 2 cog"),
    ("Greatship Heldenhammer (flagship)", '1 greatship "Heldenhammer", flagship'),
    ("2 triremes: Argo and Nike", '1 trireme "Argo"; 1 trireme "Nike"'),
    (
        "I have the cog *Thomas* and a knorr called Sea Cow too.",
        '1 cog "Thomas"; 1 knorr "Sea Cow"',
    ),
    # Details apart from their ships.
    ("Admiral: Duilius (on the quinquereme)\nQuinquereme\n4 triremes", FLAG),
    ("Hulk\n3 bigchukkas\n2 extra cards for the hulk (50 pts)", "1 hulk, 2 cards; 3 bigchukka"),
    ("Hulk\n3 bigchukkas\n2 extra cards 50\nTotal 350", "1 hulk, 2 cards; 3 bigchukka"),
    ("I have 2 cogs and a knorr. The cogs all have tops.", "2 cog with tops; 1 knorr"),
    ("3 bigchukkas\n2 hulks\nExtra card", "3 bigchukka; 1 hulk, 1 card; 1 hulk"),
    ("a hulk, 3 bigchukkas and 2 extra cards", "1 hulk, 2 cards; 3 bigchukka"),
    ("3 cogs (incl. admiral)", "1 cog, flagship; 2 cog"),
    ("Corsair squadron: Ace, Bold, Cob", '1 corsair "Ace"; 1 corsair "Bold"; 1 corsair "Cob"'),
    ("a hulk and 3 bigchukkas, plus a shaman", "1 hulk with champion wizard; 3 bigchukka"),
    ("Hulk\n3 bigchukkas\nLevel 3 wizard (100 pts)", "1 hulk with master wizard; 3 bigchukka"),
    # Short names, and titles.
    ("2 quins, 3 quads and a bireme", "2 quinquereme; 3 quadrireme; 1 bireme"),
    ("1 hulk, 1 squadron of chukkas", ORCS),
    ("Corinth & friends\nTrireme", "1 trireme"),
    ("Thebes\nTrireme", "1 trireme"),
    ("Karak Hirn\nIronclads: 1\nMonitors: 3", DWARFS),
    ("Sparta (5 ships) - 3 rammers, 2 boats", "3 rammers; 2 boats"),
    ("Illyrian pirates\n4 biremes", "4 bireme"),
    ("Pirates: 4 biremes", "4 bireme"),
    ("The pirates brought four biremes.", "4 bireme"),
    ("dreadnaught, 2 ironclads, 3 moniters", "1 dreadnought; 2 ironclad; 3 monitor"),
    ("vikings 4 longships n a knorr pls", "4 longship; 1 knorr"),
    ("My Danes for Friday (all 1/300, newly based):\n3 unnamed longships", "3 longship"),
    ("Hulk\n2nd Squadron: 3 Orc bigchukkas", '1 hulk; 3 bigchukka, squadron "2"'),
    ("hulk\na unit of bigchukkas\n+ lvl 1 shaman", "1 hulk with champion wizard; 3 bigchukka"),
    ("Hulk [150pts]\nBigchukka Squadron [150pts]\nSelections: 3x Bigchukka", ORCS),
    ("a hulk for the admiral and 3 bigchukkas", "1 hulk, flagship; 3 bigchukka"),
    ("I ran a hulk as flagship, with a squadron of bigchukkas.", "1 hulk, flagship; 3 bigchukka"),
    ("3 cogs, 1 has a catapult", "1 cog with artillery; 2 cog"),
    ("Dwarf Home Squadron\n(a) One (1) Ironclad\n(b) Three (3) Monitors", DWARFS),
    ("I. Hulk\nII. 3 Bigchukkas\nIII. Orc Shaman", "1 hulk with champion wizard; 3 bigchukka"),
    ("Trireme   4   16\nBireme    2    4", "4 trireme; 2 bireme"),
    ("two cogs, the Anne and the Mary", '1 cog "Anne"; 1 cog "Mary"'),
    ("3 war galleys", "3 wargalley"),
    ("3 war galleys, 2 merchant cogs", "3 galley; 2 cog"),
    ("I want a hulk and 3 bigchukkas. I won't be taking a wizard.", ORCS),
    # Sentences.
    ("I put 2 cogs in the centre, with three galleys on each wing.", "2 cog; 6 galley"),
    ("Hulk x1, Bigchukkas x3 = 300pts", ORCS),
    (
        "a Hulk, flanked by two squadrons each of Bigchukkas and Drillakillas",
        "1 hulk; 6 bigchukka; 6 drillakilla",
    ),
    ("For Saturday's game against Dave I'm bringing a Hulk and three Bigchukkas. Thoughts?", ORCS),
    ("My 300 point Orc fleet is a mighty Hulk backed up by a squadron of Bigchukkas.", ORCS),
    (
        "The Dwarfs fielded one Ironclad. Behind her came three Monitors, for 300 points in all.",
        DWARFS,
    ),
    (
        "The fleet is built around a Greatship, with 3 Wolfships to ram things "
        "and 6 Wargalleys as a screen.",
        EMPIRE,
    ),
    ("Last night I finally took my Orcs to the club and ran a Hulk with\nthree Bigchukkas.", ORCS),
    ("In 260 BC the Romans had ten quinqueremes and five triremes.", "10 quinquereme; 5 trireme"),
    ("I ran an ironclad and 3 monitors. The monitors did all the work!", DWARFS),
    ("Hi all, first post here.\n\nHulk\n3 Bigchukkas\n\nAny advice welcome!\nCheers, Bob", ORCS),
    ("Finally painted my Hulk, so here's the list:\n1 Hulk\n3 Bigchukkas", ORCS),
    ("Hulk\n3 Bigchukkas\nShould I swap the hulk for 3 drillakillas?", ORCS),
    ("Hulk (still unpainted)\n3 Bigchukkas - these do the damage", ORCS),
    ("Faction: Orcs\nPoints: 300 pts\n----\nHulk\n3 Bigchukkas\nSent from my phone", ORCS),
]
UNKNOWN, DOUBT = "no class of ship called", "cannot tell which ships"
REFUSED = [
    ("The Skyhammers\n1 greatship\n3 wargalleys", f"{UNKNOWN} “.*Skyhammers”.*/house class"),
    ("Sky Hammers\n1 greatship\n3 wargalleys", UNKNOWN),
    ("1 Ironclad, 1 Zeppelin", f"{UNKNOWN} “Zeppelin”.*/house class"),
    ("1 tryrem flagship, 2 biremes", f"{UNKNOWN} “tryrem”. Did you mean trireme"),
    ("I took a Hulk, a Zeppelin and three Bigchukkas.", f"{UNKNOWN} “Zeppelin”"),
    ("I took a Hulk, two zeppelins and three Bigchukkas.", f"{UNKNOWN} “zeppelins”"),
    ("I took a zeppelin and three Bigchukkas.", f"{UNKNOWN} “zeppelin”"),
    ("I took Zeppelins and three Bigchukkas.", f"{UNKNOWN} “Zeppelins”"),
    ("A Hulk, flanked by the Zeppelin and three Bigchukkas.", f"{UNKNOWN} “Zeppelin”"),
    ("A Hulk, flanked by a squadron of Zeppelins.", f"{UNKNOWN} “Zeppelins”"),
    ("I took a Hulk. I also took two Zeppelins.", f"{UNKNOWN} “Zeppelins”"),
    ("3 Dark Elf corsairs", f"{UNKNOWN} “Dark Elf corsairs”. The nearest is the corsair"),
    ("I took a hulk or an ironclad.", DOUBT),
    ("I took 3 monitors instead of the ironclad.", DOUBT),
    ("I ran 3 triremes against his 4 biremes.", DOUBT),
    ("I didn't take a hulk.", DOUBT),
    ("I took a hulk and some bigchukkas.", DOUBT),
    ("I took 3 triremes and the same again.", DOUBT),
    ("Hulk\n3 bigchukkas\nLast week I took a hulk.", "may be the same or more"),
    ("2 cogs\nknorr\nThey all have castles.", "which ship this is about"),
    ("2 hulks\n2 extra cards for the hulk", "which ship this is for"),
    ("Quinquereme (60)", "a count or her points"),
    ("I have 8 longships, and the longship in front has a bardi.", "which ship this is for"),
    ("3 wargalleys (wizard)", "how many of the 3"),
    ("Rome had 3 triremes. Carthage had 4 biremes.", "one fleet at a time"),
    ("Roman fleet: 3 triremes\nPunic fleet: 4 biremes", "one fleet at a time"),
    ("5 Monitors (2 squadrons)", "says 5 ships, but its squadrons make 6"),
    ("2 squadrons of monitors (5 ships)", "says 5 ships"),
    ("2 cogs, 3 with castles", "I do not know what 3 counts"),
    ("Rome\n3 triremes\nCarthage\n4 biremes", "one fleet at a time"),
]


@pytest.mark.parametrize(("text", "meant"), READ)
def test_a_list_is_read_as_it_was_meant(text, meant):
    assert summary(text) == summary(text.replace("\n", "\r\n").encode("utf-16")) == meant
    assert not [note for note in read(text).notes if "total of" in note or " says " in note]


@pytest.mark.parametrize(("text", "cause"), REFUSED)
def test_talk_that_may_hide_or_change_a_ship_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize("title", ["Home Guard", "Bob's boats", "Da Green Tide", "Grey Funnel"])
@pytest.mark.parametrize("ships", ["2 triremes\n1 bireme", "2 rammers\n1 boats"])
def test_a_bare_title_that_can_be_no_ship_names_the_fleet(title, ships):
    fleet = read(f"{title}\n{ships}").fleet
    assert (fleet.name, len(fleet.ships)) == (title, 3)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("My 500 point fleet is a hulk and 3 bigchukkas.", "total of 500"),
        ("I took a hulk and 3 bigchukkas, which comes to 350 points.", "total of 350"),
        ("Hulk\n3 bigchukkas\nThat's 5 ships in all.", "total of 5"),
        ("Da Lads - 1000 pts\nHulk\n3 bigchukkas", "total of 1000"),
        ("2 triremes @ 25 = 50", "says 25 points"),
        ("2 quins", "“quins” for quinquereme"),
        ("2 hulks\n1 card", "aboard the flagship"),
        ("Class,Qty\ntrirme,2", "“trirme” for trireme"),
        ("Greatship 175", "says 175 points"),
        ("4 Rhodian triremes, backed by a bireme", "passed over “Rhodian” and “backed by a”"),
        ("Greatship Heldenhammer", "“Heldenhammer” for a ship's name"),
        ("# a note\n" * 30 + "4 triremes\nTotal: 20", "total of 20"),
    ],
)
def test_what_disagrees_or_was_passed_over_is_told(text, told):
    assert told in " ".join(read(text).notes)
