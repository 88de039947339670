"""What a word that a game has no rule for is likely to be: a ship, a side, some gear or a name.

Nothing is ever built from these words. They keep one from being taken for a name or a title.
"""

import re
from itertools import pairwise
from typing import Any

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from rules.catalogue import rulesets
from rules.fleets.fleet_rules import FleetRules, fleet_rules_of
from rules.fleets.lists import english
from rules.fleets.lists.tokens import tokens
from rules.memory import kept
from rules.words import fold, key

_FLEET = re.compile(r"\b(fleet|warfleet|list|navy|armada|roster|flotilla|classis)\b", re.IGNORECASE)
_SECTION = re.compile(
    r"(the)?((left|right)(wing|flank)?|(centre|center|van|rear)(guard|division)?|reserves?|allies"
    r"|(first|second|third|front|rear|back|battle|main|1st|2nd|3rd)(battle)?(line|rank|wave|division)"
    r"|(war|capital|support|light|heavy|other)?(ships?|vessels)(oftheline)?|m[ae]nof?wars?"
    r"|main(body|battle|fleet)?|middle"
    r"|escorts?|screen|scouts|support|heavies|lights|line|lineofbattle|mainforce|hq|configuration"
    r"|squadrons|units|class|type|independents?(ships)?|core|special|rare|characters?|uncategori[sz]ed"
    r"|convoy|flagdivision|wizards|magic|extras|upgrades|cards"
    r"|noforceorgslot|(division|wing|group|line)[\da-d]|orderofbattle|lineships|mow|sotl)"
)
# They are ships of some fleets, and are as often the names of other ships.
_MONSTERS = (
    "kraken|megalodon|promethean|behemoth|gargantuan|seadragon|seaelemental|seagiant"
    "|(black)?leviathan|nautilus"
)
# Ships that players of these periods list, and that a game here may lack.
_VESSEL = re.compile(
    r"(\w+reme|(tri|tetr|pent|hex|hept|oct|okt|enn|dec|dek)\w*ere|\w*[ck]onter|\w*hemiolia"
    r"|liburn\w+|lemb(os|us|i|oi)|\w*galley|\w*boat|\w+(?<!fellow)(?<!friend)(?<!flag)(?<!lord)"
    r"(?<!champion)(?<!leader)ship|galleass|galliot|galea|carrack|caravel|frigate|sloop|barge"
    r"|transport|cataphract|aphract|myoparo|celox|actuaria|nef|buss|holk|karve|karvi|snekk[ej]a?"
    r"|skeid|busse|byrding|birlinn|balinger|crayer|chelandion|pamphylos|ousiakos|tarida|dhow|junk"
    r"|nautili|hellhammer|ironfist|blackark|deathfortress|doomreaver|doombringer"
    r"|warpraider|deathburner|banetower|plaguecrusher|wingedterror|necropolis|leveller"
    r"|hulldestroyer|thunderfire|thunderroller|battlebarge|gyrocopter|warballoon"
    rf"|{_MONSTERS})(e?s)?"
)
_SIDE = re.compile(
    r"(the)?(empire|imperials?|bretonn?ia(ns?)?|(chaos)?dwar(fs?|ves|ven)|or[ck]s?|goblins?"
    r"|orcs(and)?goblins|greenskins|(high|dark|sea)?(elf|elves|elven)|skaven|norse(men)?|norsca"
    r"|chaos|khorne|nurgle|slaanesh|tzeentch|undead|rome|romans?|carthage|carthaginians?|punic"
    r"|athens|athenians?|sparta(ns?)?|corinth(ians?)?|greece|greeks?|persia(ns?)?|rhodes|rhodians?"
    r"|syracuse|syracusans?|macedon(ia|ians?)?|egypt(ians?)?|phoenicia(ns?)?|ptolem(ies|aic)"
    r"|seleucids?|peloponnesians?|ionians?|illyrians?|cilicians?|etruscans?|pergam(on|um)"
    r"|vikings?|danes|danish|denmark|norway|norwegians?|swedes|sweden|swedish|(anglo)?saxons?"
    r"|normans?|england|english|france|french|scots|scotland|flanders|flemish|castile|castilians?"
    r"|venice|venetians?|genoa|genoese|pisa(ns?)?|byzantium|byzantines?|arabs?|saracens?|moors"
    r"|ottomans?|turks|crusaders|hansa|hanse|rus|attackers?|defenders?|(side|player|team)\w"
    r"|red|blue|mine|me|us)"
)
# What a list may give a ship besides a name.
_GEAR = re.compile(
    r"(wizard|mage|sorcere(r|ss)|shaman|champion|engineer|captain|commander|general|leader|hero"
    r"|veteran|vet|elite|crack|trained|experienced|seasoned|regular|average|poor|raw|inferior"
    r"|superior|heavy|light|fast|slow|large|small|armou?red|decked|upgraded?|crew|marine|archer"
    r"|hoplite|\w*(bow|oars|spear|axe|swords)m[ae]n|rower|slinger|legionar(y|ie)|soldier|troop"
    r"|knight|damsel|priest|warrior|prince|duke|lord|hu[su]+e?carl|berserker|javelin|catapult|ballistae?|scorpion|artillery|engine|cannon"
    r"|gun|tower|turret|harpax|grapnel|grapple|hook|firepot|pot|ram|sail|oar|deck|armou?r|banner"
    r"|grain|wine|supplie|treasure|damaged|spare|extra|name)s?"
)
# How names run and classes do not: "Sigmar's Hammer", "The Sea Wolves", "Pride of Altdorf".
_PHRASE = re.compile(r"^(the|da|my|our|hms|la|le|der|die)\s|\w['’]s\s|\s(of|at|vs?)\.?\s", re.I)
# Words of titles: bodies of ships, occasions, and battles.
_OCCASION = re.compile(
    r"host|horde|army|forces?|raiders|expedition|convoy|league|alliance|clan|holds|waa+gh|game"
    r"|battle|campaign|tournament|night|club|test|draft|mylae|ecnomus|drepana|aegates|actium|salamis"
    r"|artemisium|arginusae|aegospotami|naupactus|sluys|svolder|dover|winchelsea|meloria|curzola"
)
_CAPTION = re.compile(
    r"((list |army |roster )?name|title|player|owner|author|faction( keyword)?|race|side|nation"
    r"|army|commander|date|scenario|event|period|era|rules|notes?|tactics|(game )?system|catalogue"
    r"|categories|(battle|game) size|detachment|warlord|(data )?version|number of units"
    r"|(total )?(battle )?honou?rs|opponent|posted( by)?|subject|re)\W*:\W*\w"
    r"|admiral\W+[^\W\d]",
    re.IGNORECASE,
)
# What a list builder or a forum puts under a list.
_FOOTER = re.compile(
    r"\W*((created|exported|generated|made|built) (with|by|using|in)\b|https?://\S+$|sent from my"
    r"|end of roster|last edited|posted (by|on)\b)",
    re.IGNORECASE,
)
# The races of Man O' War, whose ships are each their own.
_RACES = {
    "chaos dwarf": r"chaos dwar", "dark elf": r"dark el|druchii", "high elf": r"high el",
    "empire": r"empire|imperial", "bretonnia": r"breton", "dwarf": r"dwar", "skaven": r"skaven",
    "orc": r"\bor[ck]|goblin|greenskin", "norse": r"\bnors", "undead": r"undead",
    "chaos": r"chaos|khorne|nurgle|slaanesh|tzeentch",
}  # fmt: skip
_PEOPLE = re.compile(r"[A-Z]\w{2,}(ian|ean|[^m]an|ish|ese|ine|ic|iote?)|[A-Z]\w+(['’]s|s['’])")
# How the makers of games coin the names of classes: "Skyhammer", "Doom Reavers".
_COINED = re.compile(
    r"\w\w ?(hammer|fist|killa|killer|chukka|reaver|bringer|burner|crusher|breaker|smasher|cutter"
    r"|runner|hunter|destroyer|cruiser|blade|claw|fang|drake|tower|fortress|raft|barque)s?$",
    re.IGNORECASE,
)
# Words for the quality of a crew, which some games give a figure for.
GRADE = r"(?:veteran|elite|crack|trained|experienced|seasoned|superior|good)"
POOR_GRADE = r"(?:green|poor|raw|inferior)"
_ROLE = re.compile(r"(transport|troopship|cataphract|aphract|\w*boat|barge|\w*galley)s?")
_LEADER = re.compile(r"(fleet)?(admiral|warlord|general|flagship)")
_ORDINAL = re.compile(r"\d{1,2}(st|nd|rd|th)?|[a-z]|[ivx]+|first|second|third|fourth|fifth|sixth")
# What players also call a class, in a game that has it.
_NICKNAMES = {
    **dict.fromkeys(("dragonship", "dragonboat", "vikingship"), "longship"),
    **dict.fromkeys(("sub", "submarine"), "nautilus"),
    "boardingship": "boarders",
    "rammingship": "rammers",
}
_LONGEST = 200


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", fold(text[:_LONGEST]))


def is_section(text: str) -> bool:
    """Such as "Left wing"."""
    return len(text) < 50 and bool(_SECTION.fullmatch(key(text)))


def is_side(text: str) -> bool:
    return len(text) < 50 and bool(_SIDE.fullmatch(key(text)))


def is_caption(text: str) -> bool:
    """Such as "Player: Anne" or "Admiral Duilius"."""
    return bool(_CAPTION.match(text))


def is_footer(text: str) -> bool:
    return bool(_FOOTER.match(text[:_LONGEST]))


def is_people(text: str) -> bool:
    """Such as "Dwarf", "Rhodian" or "Harald's"."""
    if key(text) in ("me", "us", "mine") or _VESSEL.fullmatch(key(text)) or is_narrative(text):
        return False
    return is_side(text) or key(text) in ("orcish", "dwarfish") or bool(_PEOPLE.fullmatch(text))


def race_in(text: str) -> str:
    return next((race for race, signs in _RACES.items() if re.search(signs, fold(text))), "")


def is_adjective(word: str) -> bool:
    return key(word) in english.ADJECTIVES


def is_speech(word: str) -> bool:
    """Whether only a sentence would have it."""
    return key(word) in english.SPEECH


def is_narrative(word: str) -> bool:
    """Whether it is a word of talk, and so neither a ship nor her name."""
    ending = word.islower() and len(word) > 5 and word.endswith(("ing", "ed", "ly"))
    return is_speech(word) or key(word) in english.LINKS or (ending and not has_gear(word))


def is_harmless(noun: str) -> bool:
    """Whether these words are known to be something other than a ship."""
    last = noun.split()[-1]
    known = {key(last), key(last).removesuffix("s")} & english.NOUNS
    others = (is_people, is_section, fleet_word, has_occasion, is_adjective, has_gear)
    return bool(known) or is_side(noun) or any(test(last) for test in others)


def is_company(text: str) -> bool:
    """Such as "Home Guard": its last word is for a body of men or ships, or is a motto's."""
    words = _words(text)
    return bool(words) and bool({words[-1], words[-1].removesuffix("s")} & english.COMPANIES)


def is_monster(text: str) -> bool:
    return bool(re.fullmatch(_MONSTERS, key(text)))


def is_coined(text: str) -> bool:
    return bool(_COINED.search(text[-_LONGEST:]))


def is_plural(text: str) -> bool:
    """Such as "Sea Wolves", but not "Nautilus" or "Death Fortress"."""
    return bool(re.search(r"(?i)([^\W\dsuioa]s|men)$", text))


def is_role(word: str) -> bool:
    """A kind of ship that may also say what a ship of another class is for."""
    return bool(_ROLE.fullmatch(key(word)))


def is_leader(text: str) -> bool:
    return bool(_LEADER.fullmatch(key(text)))


def is_crew(text: str) -> bool:
    return is_leader(text) or key(text) in ("crew", "captain", "soldier", "soldiers")


def as_detail(text: str) -> str:
    """An upgrade as a list builder names it, in the words of a list."""
    card = r"(?i)^(?:(\d+) ?x? |an? )?(?:extra |additional )?(?:man o['’f]? ?war |mow )?cards?\b"
    return re.sub(card, lambda found: f"{found[1] or 1} cards", text)


def is_wizard(text: str) -> bool:
    return "wizard" in _words(text)


def is_place(text: str) -> bool:
    """A port or an admiral that a fleet is often named for."""
    return key(text) in english.PORTS_AND_ADMIRALS


def class_meant(fleet_rules: FleetRules[Any], typed: str, short: bool) -> str:
    """The one class that a word is a slip of the pen for, or with `short` the start or end of."""
    word, known = key(typed), fleet_rules.class_words.known
    if (nicknamed := _NICKNAMES.get(word.removesuffix("s"), "")) in fleet_rules.classes:
        return nicknamed
    stem = re.sub(r"(?<=ss)es$|(?<!s)[sz]$", "", word.replace("lves", "lfs"))
    if (
        len(stem) < 3
        or word in known
        or is_narrative(word)
        or (is_harmless(word) and stem != "galley")
    ):
        return ""
    # A heptareme is no slip for a hexareme, nor is another game's class for one of this game's.
    slips = 0 if len(word) < 6 else 1 if len(word) < 10 or _VESSEL.fullmatch(word) else 2
    foreign, sound = is_foreign(fleet_rules, word), word.replace("k", "c")
    kinds = {
        kind
        for spelling, kind in known.items()
        if (heard := spelling.replace("k", "c"))[0] == sound[0] and not foreign
        if OSA.distance(sound, heard, score_cutoff=slips) <= slips
    }
    if short and not kinds:
        kinds = {
            kind
            for kind in fleet_rules.classes
            if key(kind).endswith(stem)
            or any(key(e).startswith(stem) for e in (kind, *kind.split()))
        }
    return kinds.pop() if len(kinds) == 1 else ""


def is_foreign(fleet_rules: FleetRules[Any], word: str) -> bool:
    """A class of another game's."""
    games = (fleet_rules_of(game) for game in rulesets() if game != fleet_rules.game)
    return any(key(word) in each.class_words.known for each in games)


def is_slip(fleet_rules: FleetRules[Any], text: str) -> bool:
    """Whether it is near enough to a class to be a misspelling of it."""
    known = fleet_rules.class_words.known
    return bool(process.extractOne(key(text), list(known), scorer=fuzz.ratio, score_cutoff=76))


def require_no_slip(fleet_rules: FleetRules[Any], word: str) -> None:
    """Refuse a word that is one letter from a fitting or a class, and no word that we know."""
    if len(word) < 5 or is_narrative(word) or is_harmless(word):
        return
    for words in (fleet_rules.fitting_words, fleet_rules.class_words):
        near = process.extractOne(key(word), list(words.known), scorer=OSA.distance, score_cutoff=1)
        if near and near[0][0] == key(word)[0] and len(words.known[near[0]]) > 5 and near[1]:
            words.choose(word)


def is_strange_vessel(fleet_rules: FleetRules[Any], word: str) -> bool:
    """A kind of ship, and no mere word for ships."""
    return has_vessel(fleet_rules, word) and key(word).removesuffix("s") not in english.NOUNS


def has_occasion(text: str) -> bool:
    return any(map(_OCCASION.fullmatch, _words(text)))


def is_ordinal(text: str) -> bool:
    return bool(_ORDINAL.fullmatch(key(text)))


def fleet_word(text: str) -> re.Match[str] | None:
    return _FLEET.search(text)


def has_vessel(fleet_rules: FleetRules[Any], text: str) -> bool:
    """Whether it has a class of any game's in it, or what looks like one."""
    words = _words(text)
    runs = [*words, *map("".join, pairwise(words))]
    game_rules = [fleet_rules, *map(fleet_rules_of, rulesets())]
    if any(run in each.class_words.known for run in runs for each in game_rules):
        return True
    # A pair is too easily made to end in "ship".
    pairs = (run for run in runs[len(words) :] if not run.endswith(("ship", "ships")))
    return any(map(_VESSEL.fullmatch, [*words, *pairs])) or words[1:] == ["ship"]


def has_gear(text: str) -> bool:
    return any(map(_GEAR.fullmatch, _words(text)))


def is_lacking_gear(fleet_rules: FleetRules[Any], text: str) -> bool:
    """Such as "archers" or "veteran crew": gear, and nothing that the game has a word for."""
    plain = all(each.kind == "word" for each in tokens(fleet_rules, text[:_LONGEST]))
    return plain and has_gear(text) and not has_vessel(fleet_rules, text)


def is_phrase(text: str) -> bool:
    return bool(_PHRASE.search(text))


def may_be_name(fleet_rules: FleetRules[Any], text: str) -> bool:
    """Whether these words can be a ship's name with no quotation marks round them."""
    if is_period_name(fleet_rules, text):
        return True
    plain = (is_adjective(w) or is_people(w) or has_gear(w) for w in text.split())
    gear = has_gear(text) and all(plain) and not is_phrase(text)
    other = is_side(text) or is_section(text) or fleet_word(text) or gear
    return not (other or has_vessel(fleet_rules, text)) and len(key(text)) > 1


def is_period_name(fleet_rules: FleetRules[Any], text: str) -> bool:
    return key(text) in _period_names(fleet_rules)


@kept(2)
def _period_names(fleet_rules: FleetRules[Any]) -> frozenset[str]:
    names = [name for kind in fleet_rules.classes for name in fleet_rules.names(kind)]
    return frozenset(map(key, [*names, *re.findall(r'"(.+?)"', fleet_rules.example)]))
