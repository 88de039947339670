"""Any word is passed over and quoted, unless it may be a ship or change which ships there are."""

import re
from contextlib import suppress
from random import Random

import pytest

from rules.errors import Refusal
from rules.fleets.fleet_rules import fleet_rules_of
from rules.fleets.lists.files.any_file import read_fleet
from tests.rules.fleets.kit import ALL_RULES, read, summary
from tests.sampling import seeds

ORCS = "1 hulk; 3 bigchukka"
PASSED = [
    # Gear and men that the game lacks.
    ("3 quinqueremes with towers", "3 quinquereme", "towers"),
    ("Hexareme (archers, corvus, 20 marines)", "1 hexareme with corvus", "archers"),
    ("2 cogs with crossbowmen and castles", "2 cog with castles", "crossbowmen"),
    ("Trireme (archers x2)", "1 trireme", "archers x2"),
    ("Trireme (veteran) x2", "2 trireme", "veteran"),
    ("5 veteran rammers", "5 rammers", "veteran"),
    ("4 biremes (2 of them leaky)", "4 bireme", "2 of them leaky"),
    ("3 cogs (levy crews), two of which carry tops", "2 cog with tops; 1 cog", "levy crews"),
    ("Trireme\n  - Slingers\nBireme", "1 trireme; 1 bireme", "Slingers"),
    # Words that no list of ours has.
    ("2 barnacle-crusted knorrs hauling amber", "2 knorr", "hauling amber"),
    ("Wobbling into view: a hulk, trailed by 3 rickety bigchukkas", ORCS, "rickety"),
    ("3 biremes to nursemaid a merchantman", "3 bireme; 1 merchantman", "nursemaid"),
    ("2 cogs, with 3 galleys to guard the cogs", "2 cog; 3 galley", "guard the cogs"),
    ("Squigs Ahoy\nHulk\n3 bigchukkas\nCheers\nPete", ORCS, "Pete"),
    ("Hulk\n3 bigchukkas\nPlan: charge!\nPoints remaining: 6", ORCS, "Plan: charge"),
    ("A hulk and 3 bigchukkas. We played on a table with two islands.", ORCS, "islands"),
    ("Hulk\n3 bigchukkas\nNot sure about the shaman yet", ORCS, "Not sure"),
    ("ten biremes, in two lines of five", "10 bireme", "in 2 lines of 5"),
    ("The pirates (Sam) had two biremes.", "2 bireme", "pirates"),
    ("Pompey's command\nBIREMES ...... 3", "3 bireme", "Pompey's command"),
    ("The Reik Squadron sailed with one hulk", "1 hulk", "Reik"),
    ("The pirate squadron is four biremes", "4 bireme", "pirate"),
    ("Class,Fittings\nCog,archers and tops\nKnorr,towers", "1 cog with tops; 1 knorr", "towers"),
    ("Hulk\n3 bigchukkas\nno shaman", ORCS, "no shaman"),
    ("Hulk, 1 sqn big chukas", ORCS, "“big chukas” for bigchukka"),
    ("Ark + 2 forts + 3 reavers", "1 black ark; 2 death fortress; 3 doomreaver", "“Ark” for black"),
    ("3 monitors and the Dread", "3 monitor; 1 dreadnought", "“Dread” for dreadnought"),
    ("Greatship, 3 wolves @50, 3 galleys", "1 greatship; 3 wolfship; 3 wargalley", "“galleys”"),
    ("2 kogs and twin knorrs", "2 cog; 2 knorr", "“kogs” for cog"),
    ("Ten biremes (4 veteran, 6 green) @ 7", "10 bireme", "says 7 points"),
    ("Orcs 1k: a hulk, 3 bigchukkas", ORCS, "a total of 1000"),
    ("3 hulks 6 chukkas sorted", "3 hulk; 6 bigchukka", "sorted"),
    ("Hulk, 3 bigchukkas (didn't bring my drillakillas)", ORCS, "didn't bring"),
    ("2 ironclads (wanted a dreadnought but too dear)", "2 ironclad", "wanted a dreadnought"),
    ("[19:30] won 12-8 with a hulk and 3 bigchukkas, £40 the lot", ORCS, "£40"),
    ("an ironclad and a diver (nautilus)", "1 ironclad; 1 nautilus", "diver"),
    ("Transport fleet | Cogs: 4 | Knorrs: 2", "4 cog; 2 knorr", "Transport fleet"),
    ("two 30-bench longships", "2 longship", "30-bench"),
    ("Illyrian pirates\nBireme", "1 bireme", "title"),
    ("Nautilus squadron", "3 nautilus", "I took one for 3"),
    ("1st Squadron: 2 ironclads", "2 ironclad", "joins no squadron"),
]
NAMED = [
    ("Bireme: Ops", '1 bireme "Ops"'),
    ("Flagship - Isis (hexareme)", '1 hexareme "Isis", flagship'),
    ("Cogs - Anne (flag), Mary", '1 cog "Anne", flagship; 1 cog "Mary"'),
    ("3 cogs, including the Raven", '1 cog "Raven"; 2 cog'),
    ("Anne (cog, tops), Mary (knorr)", '1 cog "Anne" with tops; 1 knorr "Mary"'),
    ("Monitor x3 (Grey Squadron)", '3 monitor, squadron "Grey"'),
    ("2 cogs and a knorr. General in a cog.", "1 cog, flagship; 1 cog; 1 knorr"),
    ("2 cogs and a knorr, my flag flying in the knorr", "2 cog; 1 knorr, flagship"),
    ("3 cogs, one of the cogs mounting tops", "1 cog with tops; 2 cog"),
    (
        "Black ark, 3 doomreavers. Mage on the ark.",
        "1 black ark with champion wizard; 3 doomreaver",
    ),
    ("Hulk (the boss is on this one)", "1 hulk, flagship"),
    ("3 cogs, the largest being the Dragon", '1 cog "Dragon"; 2 cog'),
    ("2 cogs, Anne and Mary, both with tops", '1 cog "Anne" with tops; 1 cog "Mary" with tops'),
    ("2 cogs and the admiral's knorr (castles; towers)", "2 cog; 1 knorr with castles, flagship"),
    ("Monitors #3-5, no ironclads", "3 monitor"),
    ("Orc Admiral on Hulk\nHulk", "1 hulk, flagship; 1 hulk"),
    ("3 cogs, only two have the castles", "2 cog with castles; 1 cog"),
    ("Hulk\n. Custom Name: Da Tub", '1 hulk "Da Tub"'),
    ("2 cogs + a knorr, tops on the first cog", "1 cog with tops; 1 cog; 1 knorr"),
    ("Kraken (cog), Behemoth (knorr)", '1 cog "Kraken"; 1 knorr "Behemoth"'),
    ("3 cogs (Grace, Hope, Joy)", '1 cog "Grace"; 1 cog "Hope"; 1 cog "Joy"'),
    ("3 wargalleys (Wolf and Hawk)", '1 wargalley "Wolf"; 1 wargalley "Hawk"; 1 wargalley'),
    ("Van (cogs): Anne, Mary", '1 cog "Anne"; 1 cog "Mary"'),
    ("Ship,Qty,Notes\nCog,2,admiral on one\nKnorr,1,no admiral", "1 cog, flagship; 1 cog; 1 knorr"),
]
COUNTED = [
    ("150 Greatship\n300 2x Greatship", "3 greatship"),
    ("Hulk;2;300", "2 hulk"),
    ("Galleons = 2, Corsairs = 3", "2 galleon; 3 corsair"),
    ("Triremes: 4", "4 trireme"),
    ("Boarders: 2\nRammers: 5", "2 boarders; 5 rammers"),
    ("Two of each: cog, knorr", "2 cog; 2 knorr"),
    ("Corsairs and buccaneers, one squadron of each", "3 corsair; 3 buccaneer"),
    ("double hulk, triple bigchukka", "2 hulk; 3 bigchukka"),
    ("2 cogs and twice as many knorrs", "2 cog; 4 knorr"),
    ("4 cogs in front, 3 more behind", "7 cog"),
    ("Each wing has 3 biremes", "6 bireme"),
    ("5 Athenian and 3 Rhodian triremes", "8 trireme"),
    ("Capital ships (2): Hulk, Hulk", "2 hulk"),
    ("Cog I\nCog II", '1 cog; 1 cog "II"'),
    ("Tom, Dick and Harry - Cogs", '1 cog "Tom"; 1 cog "Dick"; 1 cog "Harry"'),
    ('{"cog": 2, "knorr": 1}', "2 cog; 1 knorr"),
    ("3 fifty-oared galleys, 1 bireme", "3 penteconter; 1 bireme"),
    ("Main - 3 dragon ships\nRear - 1 cog", "3 longship; 1 cog"),
    ("3 dragon ships", "3 dragonship"),
    ("a huge dragon ship and 2 longships", "3 longship"),
    ("3 fast biremes and two heavy ones", "5 bireme"),
    ("Squadron 1: Monitors", '3 monitor, squadron "1"'),
    ("two 5s, Trireme (3) x 2", "2 quinquereme; 2 trireme"),
    ("Orcs 500: Hulk(2) Bigchukka(3)", "2 hulk; 3 bigchukka"),
    ("Two capital ships - Hulk, Hulk - and 3+3 bigchukkas", "2 hulk; 6 bigchukka"),
    ("How about 2 cogs from Hull and 3 from Rye", "5 cog"),
    ("I ran 2 cogs and lost to Dave", "2 cog"),
    ("- class: Cog\n  qty: 2\nKnorrs 1-3", "2 cog; 3 knorr"),
    ("Type,Qty\nMonitor,2 sqns\nIronclad,1", "6 monitor; 1 ironclad"),
    ("Corsairs, squadron of 3", "3 corsair"),
    ("Norse-themed: 2 skeid longships+1 knorr", "2 longship; 1 knorr"),
    ("a pack of three Doom Reavers", "3 doomreaver"),
    ("60 hulk", "60 hulk"),
    ("Romans at Mylae\nEtruscan: 2 triremes\nSyracusan: 3 triremes", "5 trireme"),
    ("Quadrirme [45]", "1 quadrireme"),
    ("Wings: 2 biremes each side", "4 bireme"),
    ("cog cog knorr", "2 cog; 1 knorr"),
]
UNKNOWN, DOUBT = "no class of ship called", "cannot tell which ships"
REFUSED = [
    ("hulk, zeppelin x2", f"{UNKNOWN} “zeppelin”"),
    ("hulk, zeppelin, 3 bigchukkas", f"{UNKNOWN} “zeppelin”"),
    ("2 hulks\nZeppelins: 2", f"{UNKNOWN} “Zeppelins”"),
    ("2 hulks\nZeppelin (150 pts)", f"{UNKNOWN} “Zeppelin”"),
    ("2 hulks\nso far also 2 zeppelins\n3 bigchukkas", f"{UNKNOWN} “zeppelins”"),
    ("Zeppelin + 3 monitors", f"{UNKNOWN} “Zeppelin”"),
    ("DF, 3 doomreavers", f"{UNKNOWN} “DF”"),
    ("Dread\n3 monitors", f"{UNKNOWN} “Dread”"),
    ("I meant to take 3 cogs but went with 2 knorrs", DOUBT),
    ("Boarders: 2", "could be a count or her points"),
    ("2 hulks rowed out of port, each with a bigchukka", "cannot tell how many"),
    ("3 monitors and a spare", DOUBT),
    ("Romans at Mylae\nRome: 2 triremes\nCarthage: 3 triremes", "one fleet at a time"),
    ("2 hulks and 3 dragons", f"{UNKNOWN} “dragons”"),
    ("3 triremes each side", DOUBT),
    ("2 lots of: Hulk, Bigchukka", "cannot tell how many"),
    ("blk ark, 3 doomreavers", "Did you mean black ark"),
    ("3 galleons, each attended by a squadron of corsairs", "cannot tell how many"),
    ("4 cogs. The first ship is called Anne.", "which ship this is about"),
    ("Trireme with archers x2", "the figure after “archers”"),
    ("6 triremes, 2 in reserve", "what 2 counts"),
    ("3 triremes and 2 small ships", "what 2 counts"),
    ("I have 3 triremes but Bob has 4 biremes", DOUBT),
    ("3 cogs, some with castles", DOUBT),
    ("2 cogs with castels", "Did you mean castles"),
]


@pytest.mark.parametrize(("text", "meant", "quoted"), PASSED)
def test_what_the_game_has_no_meaning_for_is_passed_over_and_quoted(text, meant, quoted):
    assert summary(text) == meant
    assert quoted in " ".join(read(text).notes)


@pytest.mark.parametrize(("text", "meant"), NAMED)
def test_a_name_or_a_rank_is_not_passed_over(text, meant):
    assert summary(text) == meant


@pytest.mark.parametrize(("text", "meant"), COUNTED)
def test_a_count_is_read_however_it_is_put(text, meant):
    assert summary(text) == meant


@pytest.mark.parametrize(("text", "cause"), REFUSED)
def test_what_may_be_a_ship_or_change_one_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_lists_spliced_at_random_are_read_or_refused():
    chance, read_whole = Random(24), 0
    texts = [re.findall(r"\w+|\W", text) for text, *_ in (*PASSED, *NAMED, *COUNTED, *REFUSED)]
    for _ in seeds(100, 200):
        words, other = list(chance.choice(texts)), chance.choice(texts)
        at, start = chance.randrange(len(words)), chance.randrange(len(other))
        words[at : at + chance.randint(0, 2)] = other[start : start + chance.randint(0, 6)]
        for fleet_rules in ALL_RULES:
            with suppress(Refusal):
                kinds = {
                    ship.kind for ship in read_fleet([fleet_rules], "".join(words)).fleet.ships
                }
                assert kinds <= set(fleet_rules.classes)
                read_whole += 1
    assert read_whole > 30


@pytest.mark.parametrize("line", ["so it goes", "I went and took a trireme" + ", so it goes" * 3])
def test_too_much_talk_is_refused_whole(line):
    with pytest.raises(Refusal, match="Send just the list"):
        read_fleet([fleet_rules_of("ancient")], f"{line}\n" * 600)
