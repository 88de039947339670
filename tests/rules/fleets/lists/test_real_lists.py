"""Lists as players and list builders write them. Each is read as meant, or refused with why."""

import pytest

from rules.errors import Refusal
from tests.rules.fleets.kit import read, summary

BATTLESCRIBE = """++ Fleet (Empire) [625pts] ++

+ Men O' War [175pts] +

Greatship [175pts]: Admiral, 1 extra card

+ Ships of the Line [450pts] +

Wargalley Squadron [150pts]
. 3x Wargalley [150pts]

Wolfship Squadron [300pts]
. Wolfship [100pts]
. Wolfship [100pts]
. Wolfship [100pts]

++ Total: [625pts] ++
"""
NEW_RECRUIT = """Bretonnia - Sea Lords - [600 pts]

# ++ Fleet ++ [600 pts]
## Men O' War [150 pts]
Galleon [150 pts]

## Ships of the Line [450 pts]
Corsairs [300 pts]:
• 3x Corsair [100 pts]
Buccaneer Squadron [150 pts]:
• 1x Buccaneer
• 2x Buccaneer
"""
GALLEON = "1 galleon; 3 corsair"
READ = [
    # A heading and the ships under it.
    ("Galleon [150pts]\nCorsair Squadron [300pts]: 3x Corsair\n++ Total: [450pts] ++\n", GALLEON),
    ("Galleon [150 pts]\nBuccaneers [150 pts]:\n• 3x Buccaneer\n", "1 galleon; 3 buccaneer"),
    (BATTLESCRIBE, "1 greatship, 1 card, flagship; 3 wargalley; 3 wolfship"),
    (NEW_RECRUIT, f"{GALLEON}; 3 buccaneer"),
    ("Galleon\nCorsair squadron (3x Corsair)", GALLEON),
    ("Galleon, corsair squadron - 3 corsairs", GALLEON),
    ("Galleon\nCorsair squadron of 3 corsairs", GALLEON),
    ("Galleon\n1x Corsair Squadron\n    3x Corsair", GALLEON),
    ("Galleon\nCorsairs\n3x Corsair", GALLEON),
    ("Galleon\nCorsair Squadron: Corsair, Corsair, Corsair", GALLEON),
    ("Galleon\nCorsair Squadron:\nCorsair\nCorsair\nCorsair", GALLEON),
    ("- Galleon\n- Corsair squadron\n  - Corsair\n  - Corsair\n  - Corsair", GALLEON),
    ("> Galleon\n> **Corsairs:**\n> - 3x Corsair", GALLEON),
    ("Galleon [150pts]:\n• 1x Galleon\nCorsair [300pts]\n└ 3x Corsair", GALLEON),
    ("Galleon\nCorsairs (300 pts)", GALLEON),
    ("Monitor squadrons:\n- 3 monitors\n- 3 monitors", "6 monitor"),
    ("Monitor Squadron: 3x Monitor\nMonitor Squadron: 3x Monitor", "6 monitor"),
    ("Monitor squadron\nMonitor squadron", "6 monitor"),
    ("2 squadrons of monitors (6 monitors)", "6 monitor"),
    ('2 triremes:\n- trireme "A"\n- trireme "B"\nbireme', '1 trireme "A"; 1 trireme "B"; 1 bireme'),
    ('Cogs with castles:\n  cog "A"\n  cog', '1 cog "A" with castles; 1 cog with castles'),
    ("Rammers +1:\n- 2x rammers\n- 2x rammers", "4 rammers, quality +1"),
    ("Longships: 3 longships; cog", "3 longship; 1 cog"),
    ("Greatship\n  - 3 wargalleys", "1 greatship; 3 wargalley"),
    ("Trireme [16 pts]\n4x Trireme", "4 trireme"),
    ("Rammers\n• 4x Rammers", "4 rammers"),
    ("rammers\nrammers", "2 rammers"),
    # Squadrons.
    ("First Squadron\n3 corsairs\nGalleon", '3 corsair, squadron "First"; 1 galleon'),
    ('Wargalley squadron "Van"', '3 wargalley, squadron "Van"'),
    ("Wargalley Squadron 1", '3 wargalley, squadron "1"'),
    ("Wargalley squadron 150", "3 wargalley"),
    ("Wargalley squadrons: 2", "6 wargalley"),
    ("Wargalley squadron (3)", "3 wargalley"),
    ("Squadron: 3 wargalleys", "3 wargalley"),
    ("Squadron 2: 3 wargalleys", '3 wargalley, squadron "2"'),
    ("Red Squadron: 2 monitors, monitor", '3 monitor, squadron "Red"'),
    ("Red Squadron:\n3 monitors\n3 monitors", '3 monitor, squadron "Red"; 3 monitor'),
    ("Red Squadron: 3 monitors; ironclad", '3 monitor, squadron "Red"; 1 ironclad'),
    ("2x Wolfship Squadron (600 pts)", "6 wolfship"),
    # Sides, titles and headings.
    ("Orcs: hulk, 3 bigchukkas\n", "1 hulk; 3 bigchukka"),
    ("Orcs: hulk", "1 hulk"),
    ("**Dwarfs:** ironclad; 3 monitors", "1 ironclad; 3 monitor"),
    ("Bretonnia - galleon, 3 corsairs", GALLEON),
    ("Carthage: quinquereme and 2 triremes", "1 quinquereme; 2 trireme"),
    ("Vikings: longship x3", "3 longship"),
    ("Athens: rammers +1, 2 boats", "1 rammers, quality +1; 2 boats"),
    ("Roman fleet: 4 triremes\n2 biremes", "4 trireme; 2 bireme"),
    ("Fleet: 4 triremes\nbireme", "4 trireme; 1 bireme"),
    ("Left wing: trireme\nCentre: 2 biremes\nReserve: bireme", "1 trireme; 3 bireme"),
    ("Carthage\n2 triremes", "2 trireme"),
    ("The Sea Wolves\n3 longships", "3 longship"),
    ("Sea Wolves\n\n3 longships\ncog", "3 longship; 1 cog"),
    ("Sea Wolves\n- 3 longships", "3 longship"),
    ("**Sea Wolves**\n3 longships", "3 longship"),
    ("Sea Wolves\n==========\n3 longships", "3 longship"),
    ("Sea Wolves (12 pts):\n3 longships", "3 longship"),
    ("Harald's raiders\n3 longships", "3 longship"),
    ("Player: Anne\nAdmiral Duilius\n2 triremes", "2 trireme"),
    ("Heavy ships:\ncog\nTransports:\nknorr", "1 cog; 1 knorr"),
    ("Viking raiders\n3 longships", "3 longship"),
    ("Athenian squadron\n2 triremes\nRight wing (Cimon)\nbireme", "2 trireme; 1 bireme"),
    ("Light of Dawn: galleon", '1 galleon "Light of Dawn"'),
    ("Class,Name,Qty\nCog,,2\nCog,A,1\nCog,B,1", '2 cog; 1 cog "A"; 1 cog "B"'),
    ("Sluys 1340\ncog", "1 cog"),
    ("Man O' War\nEmpire, 1000 points\nGreatship", "1 greatship"),
    ("Pirate fleet\n3 pirates", "3 pirate"),
    ("Empire fleet: Sigmar's Wrath\nGreatship", "1 greatship"),
    ("Here is my list for Saturday:\n```\nhulk\n```", "1 hulk"),
    ("Flagship:\nquinquereme\n2 triremes", "1 quinquereme, flagship; 2 trireme"),
    ("4 triremes\n2 biremes\nTotal: 4 triremes, 2 biremes", "4 trireme; 2 bireme"),
    # Fences, quotes, bullets and forum tags.
    ("```Galleon\n3x Corsair```\n", GALLEON),
    ("```text\nGalleon\n3x Corsair\n```", GALLEON),
    ("```Galleon```\n```3x Corsair```", GALLEON),
    ("`Galleon`\n||3x Corsair||", GALLEON),
    (">>> Galleon\n3x Corsair", GALLEON),
    ("> 1. Galleon\n> 2. 3x Corsair", GALLEON),
    ("> 2. Cog\n> 3. Knorr", "1 cog; 1 knorr"),
    ("**1.** Cog\n**2.** Knorr", "1 cog; 1 knorr"),
    ("a) Cog\nb) Knorr", "1 cog; 1 knorr"),
    ("A1 Cog\nA2 Knorr", "1 cog; 1 knorr"),
    ("1. Cog; 2. Knorr", "1 cog; 1 knorr"),
    ("1.Cog\n2.Knorr", "1 cog; 1 knorr"),
    ("Ships\n1. Cog\n2. Knorr", "1 cog; 1 knorr"),
    ("[b]Galleon[/b]\n[list]\n[*]3x Corsair\n[/list]", GALLEON),
    ("[s]Cog[/s]\nKnorr", "1 knorr"),
    ("🚢 Galleon\n⛵ 3x Corsair", GALLEON),
    # Where a detail belongs.
    ("3 triremes, flagship: quinquereme", "3 trireme; 1 quinquereme, flagship"),
    ('2 triremes, "Argo": bireme', '2 trireme; 1 bireme "Argo"'),
    ("Argo: trireme, Nike: bireme", '1 trireme "Argo"; 1 bireme "Nike"'),
    ("Argo: trireme; 2 biremes", '1 trireme "Argo"; 2 bireme'),
    ("Heldenhammer (Greatship)", '1 greatship "Heldenhammer"'),
    ("Greatship - Sigmar's Hammer", '1 greatship "Sigmar\'s Hammer"'),
    ("Samos: rammers", '1 rammers "Samos"'),
    ("Trireme x4 Bireme x2", "4 trireme; 2 bireme"),
    ("Galleon 3x Corsair", GALLEON),
    ("Galleon / 3 corsairs", GALLEON),
    ("Galleon (150 pts) Corsair x3", GALLEON),
    ("Triremes: 3\nBiremes - 5", "3 trireme; 5 bireme"),
    ("cog, 2 knorrs each with tops", "1 cog; 2 knorr with tops"),
    ("3 cogs, all with castles", "3 cog with castles"),
    ("3 biremes (2 each), 2 triremes (8)", "3 bireme; 2 trireme"),
    ("1 rammers\n2 boarders\n3 boats", "1 rammers; 2 boarders; 3 boats"),
    ("Quinquereme with corvus x2", "2 quinquereme with corvus"),
    # Tables and JSON.
    ("Class,Qty\nGalleon,1\nCorsairs,\nCorsair,3", GALLEON),
    ("Class,Qty\nWargalley squadron,2", "6 wargalley"),
    ('Class,Qty,Names\nCog,2,"Anne, Mary"', '1 cog "Anne"; 1 cog "Mary"'),
    ("Class,Flagship\nCog,✅\nKnorr,❌", "1 cog, flagship; 1 knorr"),
    ("Class,Qty,Squadron\nMonitor,3,none", "3 monitor"),
    ("Class,Crew\nTrireme,20", "1 trireme"),
    ("| Ship | Qty |\n|---|---|\n| Galleon | 1 |\n| ~~Hulk~~ | 1 |\n| Corsair | 3 |", GALLEON),
]
UNKNOWN, TWO, TWICE = "no class of ship called", "It names two classes", "may be the same or more"
FIGURE, QUOTES = "I do not know what", "put it in double quotes"
ONE_FLAG, NUMBERED = "only one flagship", "could count the ships or only number them"
REFUSED = [
    # A class that the game lacks is no title, heading or name.
    ("Kraken\nDreadnought\n2 Ironclads\n", f"Line 1 .*{UNKNOWN} “Kraken”"),
    ("Empire fleet\nDeathburner squadron (200 pts)\nGreatship (150 pts)\n", f"Line 2 .*{UNKNOWN}"),
    ("Bane Tower\n\nHulk\n3 bigchukkas", UNKNOWN),
    ("**Doombringer**\nGreatship", UNKNOWN),
    ("Bane Tower of Tzeentch\nHulk", UNKNOWN),
    ("Greatship\nDeathburners [150pts]:\n3 wargalleys", UNKNOWN),
    ("Skyhammer\nGreatship", UNKNOWN),
    ("The Skyhammer\nGreatship", UNKNOWN),
    ("The Skyhammer\n3 wargalleys", UNKNOWN),
    ("HMS Skyhammer\n1 greatship\n3 wargalleys", UNKNOWN),
    ("**Skyhammer**\nGreatship\n3 wargalleys", UNKNOWN),
    ("The Skyhammer\n1 greatship\n3 wargalleys", UNKNOWN),
    ("Skyhammer squadron\n3 wargalleys", UNKNOWN),
    ("Skyhammer (200 pts)\n\nGreatship\n3 wargalleys", UNKNOWN),
    ("Sigmar's Hammer (150 pts)\nGreatship\n3 wargalleys", UNKNOWN),
    ("- Skyhammer\n- Greatship", UNKNOWN),
    ("**Skyhammer**\n**Greatship**", UNKNOWN),
    ("Skyhammer squadron:\nGreatship", "joins none"),
    ("Greatship\nSkyhammer:", UNKNOWN),
    ("Octeres\n2 triremes", UNKNOWN),
    ("Rome\nMyoparo\n2 triremes", UNKNOWN),
    ("Karve\n3 longships", UNKNOWN),
    ("Hulk\n3 cogs", UNKNOWN),
    ("Triremes\n3 rammers", UNKNOWN),
    ("Quality +1:\n3 rammers", "names no class"),
    ("```Kraken\nIronclad```", UNKNOWN),
    ("Dwarf fleet: Kraken\nIronclad", UNKNOWN),
    ("Ironclad Kraken", UNKNOWN),
    ("Kraken - Ironclad", UNKNOWN),
    ("Deathburner squadron: 3 wargalleys", UNKNOWN),
    ("Skyhammer (Empire)\nGreatship", UNKNOWN),
    ("- Greatship\nSkyhammer\n- 3 wargalleys", UNKNOWN),
    ("Dolphin: merchantman", QUOTES),
    ("3 wargalleys, squadron leader", "needs a value"),
    ("Rome: 3 triremes\nCarthage: 4 biremes", "one fleet at a time"),
    ("Empire fleet\nGreatship\nOrc fleet\nHulk", "one fleet at a time"),
    ("4 triremes\nTotal: 16; 2 biremes", "ships that are not those above it"),
    ("bireme\nTotal War: trireme", "ships that are not those above it"),
    # Ships that may be there twice.
    ("Corsair Squadron\n3x Corsair", TWICE),
    ("Corsair Squadron [300pts]: 2x Corsair", TWICE),
    ("2x Corsair Squadron:\n• 3x Corsair", TWICE),
    ("5 triremes (1 trireme flagship)", TWICE),
    ('2 cogs\ncog "A"\ncog "B"', TWICE),
    ("4 longships\n  - 2 longships with bardi", TWICE),
    ("Galley:\n3 dromons", "a ship or a heading"),
    ("Rammers\n2 rammers +1", TWICE),
    ("2 pirate biremes", TWO),
    ("3 dromon galleys", TWO),
    ("2 galleys (dromons)", TWO),
    ("1 galleon as corsair", TWO),
    ("Greatship (3 wargalleys)", TWO),
    # Counts and costs.
    ("Greatship\nWargalleys", "does not say how many"),
    ("2 triremes and biremes", "does not say how many"),
    ("Wolfship squadrons", "does not say how many"),
    ("Wargalley (150 pts)", "points are those of 3 ships"),
    ("2x Wargalleys [300pts]", "points are those of 6 ships"),
    ("Quinquereme (9) with corvus", "a count or her points"),
    ("Wargalley squadron (2)", FIGURE),
    ("Wargalley Squadron 2", FIGURE),
    ("3 x 4 wargalleys", "two counts"),
    ("2 units of 2 rammers", "two counts"),
    ("3 biremes + 2", FIGURE),
    ("Trireme 4 Bireme 2", TWO),
    ("Trireme 1, Trireme 2", NUMBERED),
    ("Cog 1\nCog 2\nKnorr 1\nKnorr 2", NUMBERED),
    ("1: Cog\n2: Knorr\n3: Galley", NUMBERED),
    ("C2 trireme", "“C”"),
    ("-3 rammers", "a count or a quality"),
    ("2 rammers +3 boarders", "a count or a quality"),
    ("Trireme x", "needs a count"),
    ("3 triremes?", FIGURE),
    ("Quinquereme (bolt thrower x2)", FIGURE),
    ("2 cogs and a knorr, all with castles", "which ships “all” covers"),
    ("Limit: 1.000\nGreatship", "two readings"),
    # Flagships, and details between two ships.
    ("3 biremes, two quadrireme flagships\n", ONE_FLAG),
    ("cog flagship x2", ONE_FLAG),
    ("Flagship: 2 cogs", ONE_FLAG),
    ("cog -castles", FIGURE),
    ("2 flagship cogs", ONE_FLAG),
    ("2x Leviathan (flagships)", ONE_FLAG),
    ("2 galleons, each flagship", ONE_FLAG),
    ("3 biremes, 2 flagships", FIGURE),
    ("3 triremes and a flagship", "Give the class of the flagship"),
    ("trireme, flagship, command ship", "both the flagship and a command ship"),
    ("2 cogs, castles knorr", TWO),
    ("3 triremes, flagship (quinquereme)", TWO),
    ('"Argo", trireme, "Nike", bireme', "a name on each side"),
    # Tables and JSON.
    ("Class,Total\nTrireme,4\nBireme,2", "“Total” may say how many"),
    ("Class,\nTrireme,4", "no heading may say how many"),
    ("Class,Squadrons\nWargalley,2", "ships or squadrons"),
    ("Class,Qty\nWargalley squadron,3", "ships or squadrons"),
    ("Class,Qty\nWargalley squadron,1\nWargalley,3", TWICE),
    ("Class,Weapons\nQuinquereme,corvus", "would be lost"),
    ("Class,Name,Role\nCog,Anne,Flagship", "would be lost"),
    ("Class,Fittings\nQuinquereme,corvus x2", FIGURE),
    ("Class,Flagship\nCog,?", "write yes or no"),
    ("Class,Quality\nRammers,++", "whole number"),
    ("Trireme\nClass,Qty\nBireme,2", "above the headings"),
    ('{"ships": [{"class": "cog"}], "reserve": [{"class": "knorr"}]}', "Move these there"),
    ('{"ships": [{"class": "cog", "n": 3}]}', "may say how many"),
    ('{"ships": [{"class": "cog", "with": ["castles"]}]}', "would be lost"),
]


@pytest.mark.parametrize(("text", "meant"), READ)
def test_a_list_is_read_as_it_was_meant(text, meant):
    assert summary(text) == summary(text.replace("\n", "\r\n").encode()) == meant


@pytest.mark.parametrize(("text", "cause"), REFUSED)
def test_a_list_with_two_readings_or_an_unknown_word_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize("text", [BATTLESCRIBE, NEW_RECRUIT])
def test_a_builder_s_sums_are_checked_and_hold(text):
    assert not [note for note in read(text).notes if "total of" in note or "says" in note]
    assert any("total of 650" in note for note in read(text.replace("450", "650")).notes)


@pytest.mark.parametrize("title", ["The Immortals", "Sea Wolves", "**Thunder**", "The Wooden Wall"])
def test_a_bare_title_above_counted_ships_needs_no_label(title):
    fleet = read(f"{title}\n2 triremes\n1 bireme").fleet
    assert (fleet.name, len(fleet.ships)) == (title.strip("*"), 3)
