"""Drop asides, and spell marks and classes in the one way."""

import re
from functools import partial

from rules.counts import value_of
from rules.fleets.lists import english, lexicon
from rules.fleets.lists.typed.idioms.patterns import (
    CAPITAL,
    HULLS,
    MY,
    PLACED,
    after_a_ship,
)
from rules.fleets.lists.typed.masked import (
    CLASS,
    COUNT,
    FITTING,
    MANY,
    NAME,
    ONE,
    POINTS,
    WORD,
    Masked,
)
from rules.words import key


def plain_asides(line: Masked) -> None:
    """Figures that count no ships, and ships that are said to be no part of the fleet."""
    line.drop(
        r"\[?\b\d\d?:\d\d\b(?: ?[ap]m)?\]?|[£$€] ?\d[\d.]*|\b\d+(?:st|nd|rd|th) (?:out )?of \d+"
        r"|\b(?:w[io]n|los[st]|dr[ae]w),? \d+[-–]\d+|\bno (?:fewer|less) than"
        r"|\b[^\W\d]+-(?:themed|style)\b"
        r"|\b\d\d+(?:-(?:bench|room|oar|ton|foot)(?:ed)?| benches| rooms| oars| tons)\b"
    )

    def lacked(found: re.Match[str]) -> str:
        once = line.kinds(found.string).count(line.token(found[1]).value) == 1
        sure = after_a_ship(found) or re.search(r"(?i) any |^dropped", found[0])
        return line.pass_over(found[0]) if once and sure else found[0]

    line.rewrite(
        r"\b(?:\w+n['’]?t (?:afford|fit(?: in)?|take|bring|own|have|use|field|need)|wanted"
        rf"|left(?= \S+ \S+ (?:at home|out|behind))|skipp\w+|dropped"
        r"|no (?:points|room|space)(?: left)? for)"
        rf" (?:(?:an?|any|{MY}) )?({CLASS})(?: (?!and\b){WORD}){{0,4}}(?= ?(?:[).;!]|, so|$))",
        lacked,
    )


def plain_spelling(line: Masked) -> None:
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
    line.rewrite(rf"({COUNT}) (?:{WORD} ){{0,2}}{HULLS} \(({MANY})\)", r"\1 \2")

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
    line.rewrite(rf"({COUNT}) (?:more|further|other|additional) (?!{PLACED})", r"\1 ")
    line.rewrite(rf"\b(?:another|a second|a third) (?=(?:{WORD} )?(?:{CLASS}|squadron))", "1 ")
    line.rewrite(rf"({COUNT}) (?:bases?|stands?|{HULLS}) of (?={CLASS})", r"\1 ")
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
            rf"(?<=[(,]) ?(?!(?:One|Full)\b)({CAPITAL}) squadron(?= ?(?:[),]|$))",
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


def plain_short_names(line: Masked) -> None:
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
