"""Put the ways that people describe ships into the plain form that `entries` reads.

"6 Dwarf Monitors (2 squadrons)" becomes "6x Monitors". What no idiom fits is left as it was.
"""

import re
from functools import partial

from rules.counts import value_of
from rules.errors import Refusal
from rules.fleets.lists import english, lexicon
from rules.fleets.lists.masked import CLASS, COUNT, FITTING, MANY, NAME, ONE, POINTS, WORD, Masked
from rules.words import clipped, counted, key

_MY = r"(?:the|my|our|his|her|their|its|da)"
_HULLS = r"(?:ships?|models?|hulls?|vessels?|boats|elements?|strong)"
_AND = r"(?:,? (?:and|&|\+) |, ?)"
_CAPITAL = rf"(?-i:(?=[^\Wa-z\d_])(?!I\b)){WORD}"
_PROPER = rf"{_CAPITAL}(?: (?:(?:of|the|von|de|du|la|da|o') ){{0,2}}{_CAPITAL}){{0,4}}"
_LEADER = r"(?:admiral|general|commander|consul|warlord|warboss|navarch|strategos|king|jarl|c-in-c)"
_GEAR = rf"(?:an? |the )?{FITTING}(?:{_AND}(?:an? )?{FITTING})*"
_COST = rf"(?: ?[(\[]?{POINTS}[)\]]?)?"
# So many of a class, with the count on either side.
_SOME = rf"(?:(?P<before>{COUNT}) ?[x×]? ?)?(?P<kind>{CLASS})(?: ?[x×] ?(?P<after>\d{{1,3}})\b)?"
_PLACED = r"(?:behind|(?:in|on) (?:the )?(?:front|van|rear|cent[re]+|left|right|reserve|support))"
_NO_SHIP_NEXT = rf"(?! ?:? ?(?:an? |the |\d+ ?x? ?)?{NAME}? ?{CLASS})"


def rephrase(line: Masked) -> None:
    for step in (
        _asides,
        _spelling,
        _short_names,
        _counts,
        _costs,
        _flagships,
        _adjectives,
        _lacking_gear,
        _squadrons,
        _gear,
        _shares,
        _names,
        _later_names,
    ):
        step(line)
        line.text = " ".join(line.text.split())


def _asides(line: Masked) -> None:
    """Figures that count no ships, and ships that are said to be no part of the fleet."""
    line.drop(
        r"\[?\b\d\d?:\d\d\b(?: ?[ap]m)?\]?|[£$€] ?\d[\d.]*|\b\d+(?:st|nd|rd|th) (?:out )?of \d+"
        r"|\b(?:w[io]n|los[st]|dr[ae]w),? \d+[-–]\d+|\bno (?:fewer|less) than"
        r"|\b[^\W\d]+-(?:themed|style)\b"
        r"|\b\d\d+(?:-(?:bench|room|oar|ton|foot)(?:ed)?| benches| rooms| oars| tons)\b"
    )

    def lacked(found: re.Match[str]) -> str:
        once = line.kinds(found.string).count(line.token(found[1]).value) == 1
        sure = _after_a_ship(found) or re.search(r"(?i) any |^dropped", found[0])
        return line.pass_over(found[0]) if once and sure else found[0]

    line.rewrite(
        r"\b(?:\w+n['’]?t (?:afford|fit(?: in)?|take|bring|own|have|use|field|need)|wanted"
        rf"|left(?= \S+ \S+ (?:at home|out|behind))|skipp\w+|dropped"
        r"|no (?:points|room|space)(?: left)? for)"
        rf" (?:(?:an?|any|{_MY}) )?({CLASS})(?: (?!and\b){WORD}){{0,4}}(?= ?(?:[).;!]|, so|$))",
        lacked,
    )


def _counts(line: Masked) -> None:
    """Counts that several classes share, or that go by another count."""
    several, some = rf"{CLASS}(?:{_AND}{CLASS})+", r"\d{1,2}(?: squadrons?)?"

    def of_each(found: re.Match[str]) -> str:
        return ", ".join(f"{found['some']} of {e}" for e in re.findall(CLASS, found["kinds"]))

    line.rewrite(
        rf"(?P<some>{some}) of each(?: {WORD}){{0,4}} ?[:(] ?(?P<kinds>{several})", of_each
    )
    line.rewrite(rf"(?<![\dx] )(?P<kinds>{several})[,:] (?P<some>{some}) (?:of )?each\b", of_each)
    line.rewrite(rf"\b(?:twin|double|both(?: {_MY})?(?= {MANY}(?: and|,|$))) (?={CLASS})", "2 ")

    # As in "3 Men O' War: hulk, hulk, hulk". The count is not the first ship's.
    def heading(found: re.Match[str]) -> str:
        if lexicon.is_section(found[1]) and "squadron" not in found[1].casefold():
            return line.pass_over(found[0])
        raise Refusal(f"With “{clipped(found[0])}” in it, I cannot tell how many. Give each total.")

    line.rewrite(rf"{COUNT}((?: {WORD}){{1,4}})(?= ?[(:–—-] ?{ONE}{_AND}{ONE})", heading)
    line.rewrite(
        rf"({COUNT})\+\1(?= {MANY})|(?<={MANY} )(\d)\+\2\b",
        lambda found: str(2 * int(found[1] or found[2])),
    )
    # As in "4 triremes from Athens, 3 from Corinth".
    line.rewrite(
        rf"({MANY}) from {_PROPER}(?:{_AND}\d+ from {_PROPER})+",
        lambda found: re.sub(r"(?<=\d) from", f" {found[1]} from", found[0]),
    )
    if not any(each.signed for each in line.fleet_rules.traits.values()):
        line.rewrite(rf"(?<={CLASS}) ?\+(?=\d+ ?x? ?{CLASS})", " + ")
    line.rewrite(rf"\btriple (?={CLASS})", "3 ")
    line.rewrite(rf"^({FITTING}): 1\b", r"1 \1")
    # Commas that were left out.
    line.rewrite(rf"^{ONE}(?: {ONE}){{2,}}$", lambda found: found[0].replace(" ", ", "))
    line.rewrite(rf"({CLASS} ?\(\d+\)) (?={CLASS} ?\(\d)", r"\1, ")
    line.rewrite(rf"^(?:all )?({CLASS}), ({COUNT}) of them", r"\2 \1")
    line.rewrite(rf"({COUNT}) of (?:them|which) (?:are |were )?(?={MANY})", r"\1 ")
    line.rewrite(
        rf"\b(?:each|either) (?:wing|flank)(?::| ha[sd]| of| is| gets) ({COUNT})",
        lambda found: str(2 * int(found[1])),
    )
    shares = {"twice": 2, "half": 0.5}
    line.rewrite(
        rf"^(\D*({COUNT}) {CLASS}\D*?)\b(?:(twice|half) )?"
        rf"(?:(?:that|as) many|(?:that|the same|an equal) number of) (?={CLASS})",
        lambda found: f"{found[1]}{int(found[2]) * shares.get(key(found[3] or ''), 1):g} ",
    )

    # As in "5 triremes in front, 3 more behind" and "6 fast triremes and 4 slow ones".
    def more(found: re.Match[str]) -> str:
        added = re.search(r"(?:and|plus|[+&]) \d+$", found[1]) and _describing([found[2]], True)
        if not (added or found[2].casefold() == "more"):
            return found[0]
        return f"{found[1]} {found[2]} {re.findall(CLASS, found[1])[-1]}"

    line.rewrite(rf"({CLASS}\D*?\b\d+) ({WORD})(?: ones)?(?= ?(?:[,;.)]|$)| {_PLACED})", more)

    # As in "5 Athenian and 3 Corinthian triremes".
    def sharing(found: re.Match[str]) -> str:
        describes = _describing([found[2]], graded=True) and not _after_a_ship(found)
        return f"{found[1]} {found[2]} {found[4]}{found[3]}{found[4]}" if describes else found[0]

    line.rewrite(rf"({COUNT}) ({WORD})( and \d+ {WORD} )({MANY})", sharing)


def _spelling(line: Masked) -> None:
    line.rewrite(r"(?<=\d) ?\* ?(?=[^\s*])(?!.*\*)", "x ")
    line.rewrite(r"[*_`]+", "")
    line.rewrite(r"\.{2,}|…|-{2,}>?|<-+|[-=]>|→", " - ")
    line.rewrite(r" [/|•·] (?=(?:\d+ ?x?|an?) (?:sq|squadron))", ", ")
    line.rewrite(r" ~ (?!\d+ ?(?:$|[,.]))", ", ")
    line.rewrite(r" +", " ")
    line.rewrite(
        r"\([^()]*\)",
        lambda found: found[0] if re.search(CLASS, found[0]) else found[0].replace(";", ","),
    )
    line.rewrite(
        rf"(?<={MANY}) (?:#|nos?\.? ?|(?=1 ?[-–] ?\d\d?\b))(\d+) ?[-–] ?(\d+)",
        lambda found: f" x{int(found[2]) - int(found[1]) + 1}",
    )
    line.drop(rf"(?:^|(?<=[,;.(] )|(?<=but )|(?<=and ))no {MANY}(?![ ,]*(?:{WORD} )?{FITTING})")
    line.rewrite(rf"\bof which ({COUNT}) ", r"\1 of them ")
    line.rewrite(r"^char\d+: ", "")
    line.rewrite(r"^((?:wing|flank)s\b.* each) side\b", r"\1 wing")
    line.rewrite(rf"({COUNT}) \(\1\)", r"\1")
    line.rewrite(r"\b(this|that|dis|dat|on|big|new|old|small|good) 1(?= ?(?:[,.;!)|]|$))", r"\1")
    line.drop(
        r"\b(?:scenario|game|round|turn|week|day|version|v|part|player|line|wave|division|group|lot)"
        rf" ?\d+\b(?! ?x? ?(?:{WORD} )?{CLASS}| squadron| more)"
    )
    line.rewrite(rf"({COUNT}) (?:{WORD} ){{0,2}}{_HULLS} \(({MANY})\)", r"\1 \2")

    # Models of a kind that the game lacks, standing for its classes: "3 triremes as rammers".
    def model(found: re.Match[str]) -> str:
        word = found[1] or found[2]
        return line.pass_over(word, "") if lexicon.is_foreign(line.fleet_rules, word) else found[0]

    line.rewrite(rf"(?<=\d )({WORD}) as (?={CLASS})|(?<={CLASS}) \(({WORD})\)", model)
    # Two names for one class, as in "4 snekkja longships".
    line.rewrite(
        rf"(?<=\d )({ONE}) ({MANY})",
        lambda found: found[2] if len(set(line.kinds(found[0]))) == 1 else found[0],
    )
    # As in "a sub (nautilus)", where the class says what an everyday word means.
    line.rewrite(
        rf"({COUNT}|\ban?) (?!squadron|flag)((?-i:[a-z]){WORD}) \(({CLASS})\)",
        lambda found: line.pass_over(found[2], f"{found[1]} {found[3]}"),
    )
    # Columns that were set with spaces: the class, how many, and their points.
    line.rewrite(rf"^({CLASS})[ ,;|]+(\d{{1,2}})[ ,;|]+(\d+)$", r"\1 x\2 \3")
    line.rewrite(rf"((?:^|[,;] ){MANY}) ?= ?(?=\d\d?\b)", r"\1 x")
    line.rewrite(rf"^({WORD}(?: {WORD})*) \(\d+\):(?= \d+ ?x? ?{CLASS}| {CLASS}.+{CLASS})", r"\1:")
    line.rewrite(r"(?<= )['’]?n['’]?(?= (?:\d|an? ))", "and")
    line.drop(r"\b(?:of course|as usual|as always|in total|in all|at last)\b(?=,? (?:an?|\d+) )")
    line.rewrite(
        r"\b(?:(?:that|which) )?(?:we|I|they) (?:call|called|named|have named)\b", "called"
    )
    line.drop(rf"(?<=\d )(?-i:(?!damaged|proxied)[a-z]{{4,}}ed) (?={CLASS})")
    line.rewrite(r"(?<![^\W\d])(?:sqd?n|sqd|squad|sq)(s?)\b(?:\.(?= ))?", r"squadron\1")
    line.rewrite(rf"(?<={CLASS})(?:[- ]class\b)?(?: (?:ships?|galleys?|warships?)\b(?! of))?", "")
    line.rewrite(rf"(?<={CLASS})\(s\)", "")
    line.rewrite(r"^(\d+)(?:st|nd|rd|th) squadron\b", r"Squadron \1")
    line.rewrite(rf"(?<=.)\bwith (?=(?:{COUNT}|an?) squadrons? (?:each )?of )", ", ")
    line.rewrite(r"\b(?:man[- ]o['’f]?[- ]?war|mow|additional|bonus) (?=cards?\b)", "")
    line.rewrite(r"\b(?:extra|additional) (?=extra cards?\b)", "")
    line.rewrite(rf"\b(?:an? (?:further|additional|extra)|another) (?={COUNT})", "")
    line.rewrite(rf"({COUNT}) (?:more|further|other|additional) (?!{_PLACED})", r"\1 ")
    line.rewrite(rf"\b(?:another|a second|a third) (?=(?:{WORD} )?(?:{CLASS}|squadron))", "1 ")
    line.rewrite(rf"({COUNT}) (?:bases?|stands?|{_HULLS}) of (?={CLASS})", r"\1 ")
    line.rewrite(
        rf"({COUNT})( (?:{WORD} )?(?:squadrons? of )?{CLASS})"
        r" (?:on )?(?:each|either) (?:wing|flank)\b",
        lambda found: f"{2 * int(found[1])}{found[2]}",
    )
    if "squadron" in line.fleet_rules.traits:
        line.rewrite(
            rf"({COUNT}|\ba) (?:lot(?=s)|unit|pack|group)(s?) of (?=(?:\d )?{MANY})",
            r"\1 squadron\2 of ",
        )
        line.rewrite(r"\ba(?= squadron of )", "1")
        line.rewrite(
            rf"(?<=[(,]) ?(?!(?:One|Full)\b)({_CAPITAL}) squadron(?= ?(?:[),]|$))",
            lambda found: f" squadron {line.name(found[1])}",
        )
    line.rewrite(r"(?<![\w.])(\d+) off\b(?= ?(?:[,;.)]|$))", r"x\1")
    line.rewrite(r"\b(?:qty|quantity|count)\b[.:]? ?(?=\d)", "x")

    # The classes that are named for their rowers are often put in quotes: three "fives".
    def quoted_class(found: re.Match[str]) -> str:
        word = line.token(found[2]).value
        kind = line.fleet_rules.class_words.get(word) or line.fleet_rules.numbers.get(key(word))
        return f"{found[1]}x {line.kind(kind)}" if kind else found[0]

    line.rewrite(rf"({COUNT}) ?x? ({NAME})(?! ?{CLASS})", quoted_class)
    # Or given in figures: "three 5s", "quinquereme (5) x3".
    for word, kind in line.fleet_rules.numbers.items():
        line.rewrite(rf"(?<=[\dx] ){value_of(word)}['’]?s\b", line.kind(kind, plural=True))
        for mask in re.findall(CLASS, line.text):
            if line.token(mask).value == kind:
                line.rewrite(rf"{mask} \({value_of(word)}\)(?= ?[x×] ?\d)", mask)

    def glossed(found: re.Match[str]) -> str:
        same = line.fleet_rules.class_words.get(line.shown(found[3]).strip("\"'“”‘’"))
        other = line.shown(found[3]).strip("\"'“”‘’").casefold() != same
        return found[1] if same == line.token(found[2]).value and other else found[0]

    line.rewrite(rf"({COUNT} ?x? ?({CLASS})) \(({CLASS}|{NAME})\)", glossed)


def _short_names(line: Masked) -> None:
    """Such as "3 quins", "2 chukkas" or "dreadnaught", where just one class can be meant."""

    def spelt_out(found: re.Match[str], short: bool) -> str:
        if not (kind := lexicon.class_meant(line.fleet_rules, found[2], short)):
            return found[0]
        # Among Orcs, "2 dragons" are no dragonships.
        races = {lexicon.race_in(line.fleet_rules.role(each)) for each in line.kinds(line.text)}
        if short and races and lexicon.race_in(line.fleet_rules.role(kind)) not in races:
            return found[0]
        line.shortened.append(f"“{found[2]}” for {kind}")
        return found[1] + line.kind(kind, lexicon.is_plural(found[2]) and not kind.endswith("s"))

    ends = rf"(?= ?(?:[,;.:(\[+&=@/|×\d-]|{POINTS}|$)| (?:and|with|plus|w|x ?\d+)\b| squadron)"
    joins = r"(?:[+&/]|\band|\bplus) "
    # With no count, "Eagle" may be a ship's name, except as a term beside other ships.
    places = (
        (rf"{COUNT} ?x? |squadrons? (?:of )?", rf"(?:{ends}|(?<=[sz])(?! ?{CLASS}))", True),
        (rf"^|[,;:] |{joins}", r"(?= ?[x×] ?\d)", True),
        (r"^|: ", rf"(?=(?: \(flagship\)| \(admiral\))?(?: {joins}|, (?=\d)))", True),
        (rf"{CLASS} {joins}(?:an? |the )?", ends, True),
        (rf"\ban? (?:(?:{'|'.join(sorted(english.ADJECTIVES))}|great) )?|^|[,;:] ", ends, False),
    )
    for before, after, short in places:
        for words in (WORD, f"{WORD} {WORD}"):
            line.rewrite(f"({before})({words}){after}", partial(spelt_out, short=short))


def _costs(line: Masked) -> None:
    """Sums are only checked, so the working is left out."""
    line.rewrite(rf"({COUNT} ?x? ?{CLASS}) ?[(:–—-] ?\d+ ?[x×@] ?(?:[\d.]+|{POINTS}) ?=", r"\1 =")
    line.rewrite(rf"\b(?:at|for|costing|worth) (?={POINTS}|[\d.]+ (?:each|apiece))", "@ ")
    line.rewrite(rf"(?:(?<={POINTS})|(?<=\d)) ?(?:ea\b\.?|apiece|per ship|/ ?ship)", " each")
    line.rewrite(r"@ ?(\d+(?:\.\d+)?)(?![\d.]| ?x)", r"@ \1 pts")
    line.rewrite(rf"(@ ?(?:[\d.]+ pts|{POINTS})(?: each)? ?= ?\d+)(?![\d.])", r"\1 pts")
    line.rewrite(rf"(?<={POINTS}) ?(?:per|a|/) ?squadron\b", " each")
    line.rewrite(rf"(?<={CLASS})(.*?)[(\[]free[)\]]", r"\1")
    line.rewrite(rf"(?<={ONE} )\[([2-9]\d|\d{{3}})\]", r"[\1 pts]")
    line.rewrite(rf"^({WORD} )(\d+[05]0)(?=:)", r"\1\2 pts")
    if min(line.fleet_rules.classes.values(), default=0) >= 20:
        # With no mark after it, the figure is a count unless it is her cost or she has one.
        cost = "|".join(f"{line.fleet_rules.classes[e]:g}" for e in line.kinds(line.text)[:1])
        priced = rf"(?=\d ?x? ?{CLASS}|{CLASS} squadron)|(?<=\b{cost} )(?={ONE})"
        line.rewrite(
            rf"^[(\[]?([5-9]\d|\d{{3}})[)\]]?(?: ?[:–—|-] | (?:{priced}))(.+)", r"\2 (\1 pts)"
        )
    line.rewrite(r"(\d+(?:\.\d+)?) pts", lambda found: line.points(found[1]))


def _flagships(line: Masked) -> None:
    if not re.search(CLASS, line.text):
        line.rewrite(rf"^(?:warlord|general|fleet admiral)(?={_COST}$)", "flagship")
        return
    aboard = r"(?:aboard|on ?board|embarked)"
    line.rewrite(
        rf"\b(?:(?:the )?{_LEADER}['’]s|fleet) (?:own )?(?:flag ?ship|flag|ship)\b",
        "flagship",
    )
    line.rewrite(rf"\b(?:the )?(?:admiral|general|commander)['’]s (?:own )?(?={ONE})", "flagship ")
    line.rewrite(rf"\b(?:flying|flies|carrying|carries) {_MY} flag(?:ship)?\b", "as flagship")

    def person(found: re.Match[str], leaving: str) -> str:
        if lexicon.has_vessel(line.fleet_rules, found["who"] or ""):
            return found[0]
        return line.pass_over(found["who"] or "", leaving)

    who = rf"(?:{_MY} )?{_LEADER}(?: (?P<who>{_PROPER}))?"
    line.rewrite(
        rf"\b{who},? (?:(?:is|sails|rides|goes) )?(?:in|on|aboard) (?:an?|{_MY}) "
        rf"(?=(?:{WORD} )?{ONE})",
        lambda found: person(found, ", flagship: "),
    )
    line.rewrite(
        rf"\b(?:(?:with|carrying|carries) {who}(?: {aboard})?)(?![\w'’]){_NO_SHIP_NEXT}",
        lambda found: person(found, ", flagship"),
    )
    line.rewrite(
        rf"(?<=[,(:\[–—-]) ?{who}(?: {aboard})?(?={_COST} ?(?:[)\],;.]|$))",
        lambda found: person(found, " flagship") if _after_a_ship(found) else found[0],
    )
    line.rewrite(
        rf"(?<=flagship) of (?:{_MY} )?(?P<who>(?:{_LEADER} )?{_PROPER}|{_LEADER}|fleet)",
        lambda found: person(found, ""),
    )
    line.rewrite(
        rf"(?<=flagship), (?P<who>{_PROPER})(?=\))",
        lambda found: person(found, "") if _is_admiral(line, found["who"]) else found[0],
    )
    line.drop(rf"\b{_PROPER}(?:(?<=['’]s)|(?<=s['’])) (?=flagship)")
    ship = rf"(?:(?:an?|the|1) )?(?=(?:{WORD} ){{0,2}}{NAME}? ?{ONE})"
    line.rewrite(
        rf"\b(?:(?:for|as) )?(?:{_MY} )?flagship "
        rf"(?:is|was|will be|being|(?:I|we)(?:['’]\w+)? {WORD}(?: with| for)?) {ship}",
        ", flagship: ",
    )
    line.rewrite(
        rf"(?:^|\b(?:by|and|plus) )(?:an?|{_MY}) flagship(?:,| \(| -) ?{ship}", ", flagship: "
    )
    line.rewrite(rf"\b{_MY} flagship (?={ship})", "flagship ")
    line.rewrite(
        rf"\b(inc(?:l|luding)?\b\.?|1 (?:is|as)) (?:{_MY} |a )?{_LEADER}\b(?!['’])", r"\1 flagship"
    )
    line.rewrite(rf"(?<=[,(]) ?1 (?:{_LEADER}|with {_LEADER})(?=\))", "flagship")
    line.rewrite(rf"\bwith (?P<who>{_PROPER}) {aboard}", lambda found: person(found, ", flagship"))
    line.rewrite(r"\b1 , flagship", ", flagship")
    is_ = r"(?:is|was|as|being|will be|(?:serv|act)(?:es|s|ing) as)"
    line.rewrite(
        rf"(?:\b(?:1|the first)(?: of (?:them|which|these))? {is_}|\b1 of (?:them|which|these)"
        rf"|(?<=\()1|\binc(?:l|luding)?\b\.?(?: 1)?|\b(?:(?:which|that|who) )?{is_})"
        rf" (?:(?:{_MY}|a) )?flagship\b{_NO_SHIP_NEXT}",
        ", flagship",
    )
    line.rewrite(rf"(?<=[,(]) ?{_MY} flagship\b{_NO_SHIP_NEXT}", " flagship")
    line.rewrite(r"^[ ,]+(?=flagship:)", "")


def _is_admiral(line: Masked, words: str) -> bool:
    return lexicon.is_place(words) and not lexicon.is_period_name(line.fleet_rules, words)


def _after_a_ship(found: re.Match[str]) -> bool:
    return bool(re.search(CLASS, found.string[: found.start()]))


def _adjectives(line: Masked) -> None:
    """A people, an owner or a word of praise before a class makes no difference to the ship."""
    # "Veteran" says nothing more where the list gives a figure for it.
    graded = bool(re.search(r"(?i)(\(|quality:? ?|\bq ?|at )[+−–-]\d", line.text))

    has_quality = any(each.signed for each in line.fleet_rules.traits.values())

    def plain(found: re.Match[str]) -> str:
        words, kept = found[1].split(), len(found[1].split())
        while kept and (taken := _describing(words[:kept], graded and has_quality)):
            kept -= taken
        said = " ".join(words[kept:])
        if found[2] and said:
            _require_own_race(line, said, found[2])
        return " ".join([*words[:kept], line.pass_over(said, "")])

    line.rewrite(rf"\b((?:{WORD} ){{1,5}})(?=({CLASS})|flagship\b|squadrons? of\b)", plain)

    def wizard(found: re.Match[str]) -> str:
        is_his = lexicon.is_side(found[1]) and lexicon.is_wizard(line.token(found[2]).value)
        return line.pass_over(found[1], found[2]) if is_his else found[0]

    line.rewrite(rf"\b((?:(?:high|dark) )?{WORD}) ({FITTING})", wizard)
    rate = r"(?:an? )?(?:m[ae]n[- ]o['’f]?[- ]?war|ships? of the line|independent|mow|sotl)"
    line.rewrite(rf"(?<={CLASS})(?: \({rate}\)| \[{rate}\]| - {rate}\b)", "")

    def people(found: re.Match[str]) -> str:
        return line.pass_over(found[1]) if lexicon.is_people(found[1]) else found[0]

    line.rewrite(rf"(?<={CLASS}) from ({_PROPER})", lambda found: line.pass_over(found[0]))
    line.rewrite(rf"(?<={CLASS}) \(({_PROPER})\)", people)
    if graded:
        line.rewrite(r"\b(?:at|rated|of|crew) (?=(?:quality )?[+−–-]\d)", "")
        line.drop(rf"\b{lexicon.GRADE}(?: crews?)?\b(?=[ ,(]*(?:quality )?\+\d)")
        line.drop(rf"\b{lexicon.POOR_GRADE}(?: crews?)?\b(?=[ ,(]*(?:quality )?[−–-]\d)")
    line.rewrite(rf"(?<={CLASS})[ ,(]+(?:average|standard|regular)(?: quality| crews?)?\b", " ")


def _describing(words: list[str], graded: bool) -> int:
    """How many of the last words only describe the class that follows."""
    if len(words) > 1 and lexicon.is_side(" ".join(words[-2:])) and words[-2].lower() != "the":
        return 2
    word = words[-1]
    if re.fullmatch(f"{lexicon.GRADE}|{lexicon.POOR_GRADE}", word, re.IGNORECASE):
        return int(graded)
    return int(lexicon.is_people(word) or lexicon.is_adjective(word))


def _require_own_race(line: Masked, said: str, mask: str) -> None:
    """A Dark Elf corsair is not the Bretonnian one."""
    kind = line.token(mask).value
    race, own = lexicon.race_in(said), lexicon.race_in(line.fleet_rules.role(kind))
    if race and own and race != own:
        raise Refusal(
            f"There is no class of ship called “{clipped(f'{said} {line.shown(mask)}')}”. "
            f"The nearest is the {kind} ({line.fleet_rules.role(kind)})."
        )


def _lacking_gear(line: Masked) -> None:
    """Such as "(veteran crews)" or "and 20 archers", which would part a ship from her details."""

    def lacking(found: re.Match[str]) -> str:
        words = found["words"].split()
        first = words[0]
        described = first.islower() and not lexicon.is_narrative(first)
        known = described or lexicon.has_gear(first) or lexicon.is_adjective(first)
        own = re.search(r"(?i)commander|general|soldier|squadron|^spare$", found["words"])
        if own or not (known and lexicon.has_gear(words[-1]) and _after_a_ship(found)):
            return found[0]
        return line.pass_over(found[0], "")

    # As in "(4 veteran, 6 green)", where the game makes nothing of such differences.
    if not any(each.signed for each in line.fleet_rules.traits.values()):
        sort = (
            rf"{lexicon.GRADE}|{lexicon.POOR_GRADE}|(?:still )?(?:un)?painted|missing(?: {WORD})+"
        )
        line.drop(rf"(?<={MANY}) \((?:\d+ (?:{sort}|regular|average)(?: crews?)?{_AND}?)+\)")
    gear = rf"(?:an? |\d+ ?x? ?)?(?P<words>{WORD}(?: (?!and\b|each\b){WORD})?)"
    line.rewrite(rf" ?\({gear}(?: ?x ?\d+)?\)", lacking)
    line.rewrite(rf"(?:(?<=with )|(?<=\()){gear}{_AND}(?=(?:an? )?{FITTING})", lacking)
    line.rewrite(
        rf"(?:{_AND}| with |(?<=\()){gear}(?: each)?(?= ?(?:[,;.()\[+&=–—-]|$)| and )", lacking
    )


def _squadrons(line: Masked) -> None:
    def size(mask: str) -> int:
        return line.fleet_rules.squadron_size(line.token(mask).value)

    # As in "Squadron 1: Wargalleys".
    line.rewrite(
        rf"^((?:{WORD} )?squadron(?: \w+)?) ?[:(–—-] ?({MANY})\)?(?={_COST}$)",
        lambda found: f"{found[1]}: {size(found[2])} {found[2]}" if size(found[2]) else found[0],
    )
    line.rewrite(r"\ban? (?:full )?(?=squadron (?:each |apiece )?of\b)", "1 ")
    line.rewrite(rf"({COUNT}) ?x? ?(?:full )?(squadrons?) (?:- )?(?={CLASS})", r"\1 \2 of ")
    line.rewrite(
        rf"({COUNT}(?: squadrons?)?) (?:each|apiece) of ({CLASS}(?:{_AND}(?:of )?{CLASS})+)",
        lambda found: ", ".join(f"{found[1]} of {each}" for each in re.findall(CLASS, found[2])),
    )

    # "Three squadrons, two of monitors and one of…": the first count is the sum of the others.
    def parts(found: re.Match[str]) -> str:
        _require_sum(int(found[1]), sum(map(int, re.findall(r"(\d+) of", found[2]))), "squadron")
        return found[2].replace(" of ", " squadrons of ", 1)

    line.rewrite(rf"({COUNT}) squadrons ?[,:(–—-] ?((?:\d+ of {CLASS}{_AND}?)+)", parts)
    if first := re.search(r"(?i)squadrons? of", line.text):
        head, line.text = line.text[: first.end()], line.text[first.end() :]
        line.rewrite(r"\banother(?= of )", "1")
        line.rewrite(rf"({COUNT})(?: more)? of (?=(?:\d+ )?{CLASS})", r"\1 squadrons of ")
        line.text = head + line.text

    def grouped(found: re.Match[str]) -> str:
        kind, gloss = found["kind"] or found["first"], found["gloss"]
        if not (gloss or (found["each"] and (found["times"] or not size(kind)))):
            return found[0]
        if found["count"] and found["times"]:
            return found[0]
        many = found["count"] or found["times"]
        if not many and found[0].casefold().count("squadrons"):
            return found[0]
        groups, each = int(many or 1), int(found["each"] or 0)
        if gloss and (found["apiece"] or found["of"] or groups == 1):
            _require_sum(int(gloss), each or int(gloss), "ship")
            each = int(gloss)
        elif gloss and int(gloss) == (each or size(kind)):
            each = int(gloss)
        elif gloss:
            _require_sum(int(gloss), groups * (each or size(kind)) or int(gloss), "ship")
            if not size(kind):
                return f"{gloss}x {kind} ("
        each = each or size(kind)
        bracket = " (" if "(" in found[0] else " "
        if size(kind):
            return f"{groups} squadrons of {each} {kind}{bracket}"
        return f"{groups * each}x {kind}{bracket}"

    body = r"(?:squadron|group|division|flotilla|wing|line|column)s?"
    line.rewrite(
        rf"(?:(?P<count>{COUNT}) ?[x×]? ?)?"
        rf"(?:\b{body} of (?:(?P<each>\d{{1,3}}) ?x? ?)?(?P<kind>{CLASS})"
        rf"|(?P<first>{CLASS}) squadrons?\b)(?: ?[x×] ?(?P<times>\d{{1,3}})\b)?"
        rf"(?:[ ,(:–—-]+(?P<of>(?:each )?of )?(?P<gloss>\d{{1,3}})"
        rf"(?(of)(?: {_HULLS})?(?: each)?\b(?! ?x? ?{CLASS})"
        rf"|(?=(?: {_HULLS}| in each| each| per| apiece| in all| total)\b)(?<!\d\d\d)(?<![2-9]\d)"
        rf"(?: {_HULLS})?(?:(?P<apiece> in each| each| per squadron| apiece)"
        r"|(?: in)? (?:all|total))?\b))?",
        grouped,
    )

    def explained(found: re.Match[str]) -> str:
        kind, total = found["kind"], found["before"] or found["after"]
        each = int(found["each"] or size(kind))
        if not (total or each) or (found["before"] and found["after"]):
            return found[0]
        if not (size(kind) or re.fullmatch(MANY, kind)):
            return found[0]
        ships = int(found["groups"] or 1) * each
        _require_sum(int(total or ships), ships or int(total), "ship")
        some = f"{found['groups'] or 1} squadrons of {each}" if size(kind) else f"{total or ships}x"
        return f"{some} {kind}{found['cost']} {found['mark'].strip(' ,')}"

    line.rewrite(
        rf"{_SOME}(?P<cost>{_COST})(?P<mark> ?[(\[,:=–—-] ?| (?=in |as ))"
        r"(?:(?:(?:organi[sz]ed|formed|split|grouped) )?(?:in|as|into) )?"
        r"(?:(?P<groups>\d{1,2}) ?x? ?|a |(?<=\()(?=squadron\))|(?=squadron of \d))"
        r"(?:full )?squadrons?\b"
        rf"(?: of (?P<each>\d{{1,2}})(?: {_HULLS})?(?: each)?\b(?! ?x? ?{CLASS}))?"
        rf"(?! of| ?[:(] ?(?:\d+ ?x? ?)?{CLASS}| ?{NAME})",
        explained,
    )

    # How they are drawn up, once they have been counted.
    line.rewrite(
        rf"\b(?:in|as|into) (?:{COUNT}|a) (?:{WORD} )?(?!squadron){body}\b"
        rf"(?>(?: of {COUNT}(?: {_HULLS})?(?: each)?)?)(?! of| ?x? ?(?:{WORD} )?{CLASS})",
        lambda found: line.pass_over(found[0]) if _after_a_ship(found) else found[0],
    )
    line.rewrite(rf"(?<={MANY}) ?[:(–—-] ?(\d{{1,3}}) (?:{_HULLS}|units|bases|stands)\b", r" x\1 (")

    def product(found: re.Match[str]) -> str:
        if int(found["each"]) != size(found["kind"]):
            return found[0]
        return f"{found['groups']} squadrons of {found['kind']} "

    times = rf"(?P<groups>{COUNT}) ?[x×] ?(?P<each>\d)\b"
    line.rewrite(rf"{times} (?P<kind>{CLASS})", product)
    line.rewrite(rf"^(?P<kind>{CLASS})[ :(–—-]+{times}\)?", product)


def _require_sum(stated: int, made: int, what: str) -> None:
    if stated != made:
        raise Refusal(f"It says {counted(stated, what)}, but its squadrons make {made}.")


def _gear(line: Masked) -> None:
    line.rewrite(r"(?<=\d of )which(?= (?:carr|ha[sv]|mount|is|are))", "them")
    thing = rf"(?:an? |the |\d+ ?x? ?)?(?:{FITTING}|(?:extra )?cards?\b|(?:hidden )?soldiers\b)"
    line.rewrite(
        r"\b(?:(?:which|that) )?(?:(?:is|are) )?(?:(?:fitted|equipped|armed|upgraded|loaded|laden)"
        r"(?: out)? with|carrying|mounting|carries|carry|has|have|having|given|gets?|upgrades?:"
        rf"|fittings?:|equipment:) (?={thing})",
        "with ",
    )
    if wizard := line.fleet_rules.fitting_words.get("wizard"):
        line.rewrite(r"\bwiz\b", lambda _: line.fitting(wizard))
    line.rewrite(r"\bw/(?!o)|\bw (?=\D)", "with ")

    # The game has two grades of wizard, and players give them the land game's four levels.
    def graded(found: re.Match[str]) -> str:
        grades = [each for each in line.fleet_rules.fittings if lexicon.is_wizard(each)]
        if line.token(found["who"]).value not in grades:
            return found[0]
        return line.fitting(grades[-1 if found["level"] > "2" else 0])

    level = r"\b(?:level|lvl|lv|l)\.? ?(?P<level>[1-4])\b"
    line.rewrite(rf"{level} (?P<who>{FITTING})", graded)
    line.rewrite(rf"(?P<who>{FITTING}),? (?P<open>\()?{level}(?(open)\))", graded)
    line.rewrite(rf"\b(?:fore(?:castles?)? ?(?:and|&|/) ?(?:aft|stern)(?:ern)?) ?(?={FITTING})", "")
    line.rewrite(rf"(?:(?<={FITTING})|(?<=soldiers)) (?:aboard|on board|fitted)\b", "")
    line.rewrite(rf"(?<={FITTING}) (?:apiece|on each|on all|on both)\b", " each")
    line.rewrite(
        rf"(?<={MANY})(?:,? (?:each|both)| \((?:each|both|all))(?: of them)? with", " with"
    )
    line.rewrite(r"\b(?:both|all of them) (?=with)", "all ")
    if not re.search(CLASS, line.text):
        return
    line.rewrite(r"(?<=[:,] )(?=(?:extra )?card\b(?! ?[:=x]? ?\d))", "1 ")
    # A list builder prints what every ship of her class has.
    usual = (
        r"(?:\d+x )?(?:(?:broadside|bow|fore|stern|turret) )?(?:cannons?|guns?|ram|oars|sails|crew)"
    )
    line.drop(rf"(?<=[:,] ){usual}(?=,|$)")
    nothing = r"(?:upgrades|fittings|extras|extra cards|equipment)"
    line.rewrite(
        rf"\b(?:(?:with )?no|without|w/o) (?:any )?(?:{FITTING}|{nothing})(?! ?{CLASS})",
        lambda found: line.pass_over(found[0]) if _after_a_ship(found) else found[0],
    )
    line.rewrite(r"(?<=[,(–—-]) ?(?:plain|bare|basic|stock|unupgraded)(?= ?(?:[),;.]|$))", "")


def _shares(line: Masked) -> None:
    """Part "5 longships, 2 with bardi" into the ships that have the gear and those that do not."""
    share = rf"(?:of which |only |just )?(\d{{1,3}})(?: of (?:them|which|these))? with ({_GEAR})"

    def parted(found: re.Match[str]) -> str:
        kind, total = found["kind"], int(found["before"] or found["after"] or 0)
        shares = re.findall(share, found["shares"], re.IGNORECASE)
        left = total - sum(int(count) for count, _ in shares)
        if left < 0 or found["left"] not in (None, str(left)):
            return found[0]
        groups = [f"{count}x {kind} with {gear}" for count, gear in shares]
        if left:
            groups.append(f"{left}x {kind}")
        if len(groups) > 1:
            return line.pass_over(found["cost"] + found["sum"], ", ".join(groups))
        return groups[0] + found["cost"] + found["sum"]

    line.rewrite(
        rf"{_SOME}(?P<cost>{_COST}) ?[,(:–—-] ?(?P<shares>(?:{share}{_AND}?)+)"
        r"(?:(?:the (?:rest|others?)|(?P<left>\d+))(?: (?:without|plain|bare))?(?= ?(?:[).;]|$)))?"
        rf"(?P<sum>\)?(?: ?[=–—-])?{_COST})",
        lambda found: parted(found) + (", " if found[0].endswith((" ", ",")) else ""),
    )


def _names(line: Masked) -> None:
    """Words with capitals, beside a class, are her name if they can be nothing else."""

    is_name = partial(_is_name, line)

    def one(found: re.Match[str]) -> str:
        words = found["name"]
        # After a comma, "the Skyhammer" may be the next ship.
        doubtful = "," in found["gap"] and lexicon.is_coined(words)
        plural = "," in found["gap"] and lexicon.is_plural(words) and not lexicon.is_phrase(words)
        several = int(found["count"] or 1) > 1
        if doubtful or plural or several or not is_name(words):
            return found[0]
        return f"{found['ship']} {line.name(words)}{' (' if '(' in found['gap'] else ''}"

    def each(found: re.Match[str]) -> str:
        items = re.findall(rf"({_PROPER})( ?\([^()]*\))?", found["names"])
        names = [name for name, _ in items]
        count = int(found["before"] or found["after"] or 0)
        if found["squadron"]:
            count = (count or 1) * line.fleet_rules.squadron_size(line.token(found["kind"]).value)
        elif not count and re.match(MANY, found["kind"]):
            count = len(names)
        # Among enough names for all of them, a word such as "Hope" is one too.
        odd = [name for name in names if not is_name(name)]
        fits = len(odd) == 1 and len(names) == count > 2 and lexicon.is_narrative(odd[0])
        if len(names) > count or count < 2 or (odd and not fits):
            return found[0]
        if any(details for _, details in items):
            kind = line.kind(line.token(found["kind"]).value)
            ships = [f"1x {kind} {line.name(name)}{details}" for name, details in items]
            rest = [f"{count - len(names)}x {kind}"] if count > len(names) else []
            return "; ".join(ships + rest)
        return f"{count}x {found['kind']} {' '.join(map(line.name, names))} ("

    line.rewrite(rf"^({_PROPER}(?:{_AND}{_PROPER})+)(?:,| [–—-]) ({MANY})(?=,|$| ?\()", r"\2: \1")
    line.rewrite(rf"^([^:(]*) \(({MANY})\) ?[:–—-]", r"\1: \2:")
    line.rewrite(rf"^(?:1 )?squadron of ({CLASS})(?= ?[:(–—-] ?{_PROPER},)", r"\1 squadron")

    def leading(found: re.Match[str]) -> str:
        if not is_name(found[1]) or lexicon.is_coined(found[1]):
            return found[0]
        return f"{line.name(found[1])} "

    named = rf"{_PROPER}(?: ?\((?:flag(?:ship)?|with|{FITTING}|[ ,])+\))?"
    line.rewrite(
        rf"{_SOME}(?P<squadron> squadron)?(?: ?[:(–—-] ?|,? (?:named|called) |,? (?-i:the) | )"
        rf"(?P<names>{named}(?:{_AND}(?-i:the )?{named})+)",
        each,
    )

    def one_of_them(found: re.Match[str]) -> str:
        count = re.sub(r"\D*(\d+)\D*", r" x\1", found["count"] or "")
        return f"{count} {line.name(found['name'])}" if is_name(found["name"]) else found[0]

    line.rewrite(
        rf"(?<={MANY})(?P<count> ?\(\d+\)| x ?\d+)?[ ,(]+(?:inc(?:l|luding)?\b\.?|among them"
        rf"|1 (?:named|called)) (?:the )?(?P<name>{_PROPER})",
        one_of_them,
    )
    line.rewrite(
        rf"\b(?:named|called) (?:the )?({_PROPER})(?! ?\d)", lambda found: line.name(found[1])
    )
    line.rewrite(
        rf"(?P<ship>(?:(?P<count>{COUNT}) ?x? ?)?{ONE}(?: flagship)?)"
        rf"(?P<gap>, (?-i:the) | ?[:(–—-] ?(?:(?-i:the) )?| )(?P<name>{_PROPER})(?! ?(?:{NAME}|:))",
        one,
    )

    def listed_next(found: re.Match[str]) -> str:
        named = is_name(found[1]) and not lexicon.is_coined(found[1])
        named = named or lexicon.is_monster(found[1])
        return f"; {line.name(found[1])} (" if named else found[0]

    line.rewrite(
        rf"^({_PROPER})(?= \({ONE})",
        lambda found: line.name(found[1]) if lexicon.is_monster(found[1]) else found[0],
    )
    line.rewrite(rf"(?<=\))(?:,? and |, )({_PROPER}) \((?={ONE})", listed_next)
    line.rewrite(rf"\b(?-i:the) ({_PROPER})(?:(?:,| -) ?an? | ?\((?:an? )?)(?={ONE})", leading)
    line.rewrite(
        rf"(?:^|(?<=[,;:] )|(?<=by )|(?<=is ))(?:the )?({NAME}), an? (?={ONE})", _first_name
    )

    # In the entry of one ship, a name that stands by itself is hers wherever it is.
    ships = re.findall(CLASS, line.text)
    several = re.search(
        rf"(?i){NAME}|{MANY}|squadron|x ?[2-9]|(?!1\b)\b\d+ ?x? ?{CLASS}", line.text
    )
    if len(ships) == 1 and not several:
        alone = rf"(?:^|(?<=[,:/|(])|(?<= [–—-])) ?({_PROPER})(?= ?(?:[,/|()]|$)| [–—-] )"
        names = [
            found
            for found in re.finditer(alone, line.text)
            if is_name(found[1])
            and not (lexicon.is_harmless(found[1]) or lexicon.is_coined(found[1]))
            and not (lexicon.is_plural(found[1]) and found.start() > line.text.index(ships[0]))
        ]
        if len(names) == 1:
            line.text = line.text.replace(names[0][0], f" {line.name(names[0][1])}", 1)


def _later_names(line: Masked) -> None:
    """As in "7 triremes (one is my flagship, the Paralos)": names some way after their class."""

    def named(entry: re.Match[str]) -> str:
        tail = entry["tail"]
        count = int(entry["count"] or 1) if entry["count"] or re.match(ONE, entry["kind"]) else 0
        whole_squadron = re.match(rf"(?i) squadron(?: {NAME})?:", tail)
        if whole_squadron:
            count *= line.fleet_rules.squadron_size(line.token(entry["kind"]).value)
        elif re.search(rf"(?i){NAME}|squadron|^ ?x ?\d", tail):
            return entry[0]
        pattern = (
            r"(?:(?<=[,:(])|(?<= [–—-])|(?<= being)|(?<= and)|(?<= is)|(?<= was)) ?(?P<the>the )?"
            rf"(?P<name>{_PROPER})(?= ?(?:[,;.)]|$)| and | with )"
        )
        found = [
            each
            for each in re.finditer(pattern, tail, re.IGNORECASE)
            if _is_name(line, each["name"])
            and not (lexicon.is_harmless(each["name"]) or lexicon.is_coined(each["name"]))
            and (each["the"] or not lexicon.is_plural(each["name"]))
            and "with" not in tail[: each.start()].rpartition(",")[2]
        ]
        sure = len(found) == count or (len(found) < count and all(e["the"] for e in found))
        if not sure or (whole_squadron and len(found) != count):
            return entry[0]
        for each in reversed(found):
            tail = f"{tail[: each.start()]} {line.name(each['name'])}{tail[each.end() :]}"
        return entry[0].removesuffix(entry["tail"]) + tail

    line.rewrite(
        rf"(?<!{NAME} )(?<!of )(?:(?P<count>{COUNT}) ?x? ?)?(?P<kind>{CLASS})"
        rf"(?P<tail>(?:(?!(?:\d+ ?x? ?)?{CLASS})[^;])*)",
        named,
    )


def _is_name(line: Masked, words: str) -> bool:
    grammar = re.search(r"(?i)\b(flag|admiral|command|squadron|card|quality|soldier)", words)
    prose = lexicon.is_narrative(words.split()[0]) and not lexicon.is_phrase(words)
    return lexicon.may_be_name(line.fleet_rules, words) and not (grammar or prose)


def _first_name(found: re.Match[str]) -> str:
    """In `"Argo", a trireme` the name is hers, unless a ship before her may own it."""
    return found[0] if _after_a_ship(found) else f"{found[1]} "
