"""The everyday words round a list of ships, in lower case and without apostrophes."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words that make a line a sentence.
SPEECH = _words(
    """i im ive id ill we weve you your he she they theyre it its this these those here heres there
    theres thats is are was were be been am has have had will would could should might can cant
    dont didnt isnt do does did took take takes taking brought bring brings bringing went going
    ran run runs running field fields fielded fielding use used uses using got gets bought chose
    picked played playing painted led leads flanked backed escorted supported accompanied screened
    followed joined consists consisted consisting comprises comprised comprising includes included
    contains comes came makes sailed sails mustered musters sent sends deployed assembled
    thoughts thanks thank cheers hi hello hey please welcome appreciated advice feedback comments
    suggestions opinions ideas wish what how why anyone think thinking hope love let lets enjoy
    regards edit dear shall"""
)
# Words that join the parts of one.
LINKS = _words(
    """my our his her their them me us that which who but so then also too by for from to on at
    into out up off over under behind alongside along together beside between after before around
    about across through while when where because though although just only still again now yet
    well very really quite pretty even not no any some both finally lastly next last first else
    made built put go goes come keep keeps hold holds need needs want wants like round rounds
    form forms give gives add adds make get lead bring back ahead astern front today tonight
    tomorrow yesterday far always never if or than against versus vs exactly nothing everything
    cheap great good nice fun simple ready etc lol btw pls plz thx ok okay haha tho imo atm tbh"""
)
# They may stand before a class, and make no difference to it.
ADJECTIVES = _words(
    """mighty trusty big huge massive little small large old new shiny lovely beautiful splendid
    proud humble sturdy stout swift fast quick nimble light heavy lumbering faithful beloved
    standard plain basic regular ordinary normal usual stock bare vanilla average allied captured
    mercenary royal painted unpainted converted scratchbuilt freshly newly obligatory good fine
    slow smaller larger bigger lighter heavier sleek fat war
    merchant unnamed more other decked cataphract aphract"""
)
# What talk about a fleet may count, or put "a" before. None is a ship.
NOUNS = _words(
    """point pt total sum limit budget game battle match campaign scenario tournament event league
    club shop table night evening weekend week month year day turn time while bit lot go try plan
    idea list fleet force army navy ship boat warship hull vessel galley model mini miniature box
    set screen escort core backbone line wing flank centre center van rear reserve group mix pack
    rest lead heart head middle side support cover muscle punch firepower speed range wind sea
    water coast shore friend mate son brother wife player opponent guy folk everyone post thread
    forum blog photo picture paint painting job colour scheme base question change thing way
    reason look start win loss draw victory defeat chance luck advance work damage gun cannon
    broadside fire ramming boarding crew admiral king jarl consul commander war man monday tuesday
    wednesday thursday friday saturday sunday contingent detachment nose dot number strength men
    element stand rank island dice inch hour minute ap hit move foot feet piece coat copy person
    people kid child tip note edition rule page cm"""
)
# The last word of a fleet's name, and never of a class's.
COMPANIES = _words(
    """guard watch patrol company band brotherhood order legion command division detachment
    contingent taskforce group pack swarm mob crew gang boy boyz lad ladz wolves wolf dog rat
    immortal lord king son brother men folk warrior rover marauder finest pride glory wrath
    fury revenge vengeance folly wall shield storm tide wave wind thunder defence defense
    blockade raid invasion project attempt build idea version"""
)
PORTS_AND_ADMIRALS = _words(
    """altdorf marienburg nordland reikland ostland middenland nuln barakvarr lothern ulthuan
    naggaroth naggarond clarkarond karondkar bordeleaux languille brionne sartosa tilea araby kislev
    samos chios lesbos aegina corcyra megara thebes tyre sidon cyprus alexandria massalia tarentum
    constantinople agrippa antony octavian cleopatra pompey sextuspompey caesar duilius regulus
    hannibal hamilcar hanno adherbal themistocles xerxes artemisia phormio lysander alcibiades conon
    demetrius ptolemy antigonus antiochus harald olaf cnut alfred cinqueports"""
)
