"""The ways that people count ships, group them in squadrons and give their cost."""

import re

from rules.errors import Refusal
from rules.fleets.lists import lexicon
from rules.fleets.lists.typed.idioms.patterns import (
    AND,
    COST,
    HULLS,
    MY,
    PLACED,
    PROPER,
    SOME,
    after_a_ship,
    describing,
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
from rules.words import clipped, counted, key


def plain_counts(line: Masked) -> None:
    """Counts that several classes share, or that go by another count."""
    several, some = rf"{CLASS}(?:{AND}{CLASS})+", r"\d{1,2}(?: squadrons?)?"

    def of_each(found: re.Match[str]) -> str:
        return ", ".join(f"{found['some']} of {e}" for e in re.findall(CLASS, found["kinds"]))

    line.rewrite(
        rf"(?P<some>{some}) of each(?: {WORD}){{0,4}} ?[:(] ?(?P<kinds>{several})", of_each
    )
    line.rewrite(rf"(?<![\dx] )(?P<kinds>{several})[,:] (?P<some>{some}) (?:of )?each\b", of_each)
    line.rewrite(rf"\b(?:twin|double|both(?: {MY})?(?= {MANY}(?: and|,|$))) (?={CLASS})", "2 ")

    # As in "3 Men O' War: hulk, hulk, hulk". The count is not the first ship's.
    def heading(found: re.Match[str]) -> str:
        if lexicon.is_section(found[1]) and "squadron" not in found[1].casefold():
            return line.pass_over(found[0])
        raise Refusal(f"With “{clipped(found[0])}” in it, I cannot tell how many. Give each total.")

    line.rewrite(rf"{COUNT}((?: {WORD}){{1,4}})(?= ?[(:–—-] ?{ONE}{AND}{ONE})", heading)
    line.rewrite(
        rf"({COUNT})\+\1(?= {MANY})|(?<={MANY} )(\d)\+\2\b",
        lambda found: str(2 * int(found[1] or found[2])),
    )
    # As in "4 triremes from Athens, 3 from Corinth".
    line.rewrite(
        rf"({MANY}) from {PROPER}(?:{AND}\d+ from {PROPER})+",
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
        added = re.search(r"(?:and|plus|[+&]) \d+$", found[1]) and describing([found[2]], True)
        if not (added or found[2].casefold() == "more"):
            return found[0]
        return f"{found[1]} {found[2]} {re.findall(CLASS, found[1])[-1]}"

    line.rewrite(rf"({CLASS}\D*?\b\d+) ({WORD})(?: ones)?(?= ?(?:[,;.)]|$)| {PLACED})", more)

    # As in "5 Athenian and 3 Corinthian triremes".
    def sharing(found: re.Match[str]) -> str:
        describes = describing([found[2]], graded=True) and not after_a_ship(found)
        return f"{found[1]} {found[2]} {found[4]}{found[3]}{found[4]}" if describes else found[0]

    line.rewrite(rf"({COUNT}) ({WORD})( and \d+ {WORD} )({MANY})", sharing)


def plain_costs(line: Masked) -> None:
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


def plain_squadrons(line: Masked) -> None:
    def size(mask: str) -> int:
        return line.fleet_rules.squadron_size(line.token(mask).value)

    # As in "Squadron 1: Wargalleys".
    line.rewrite(
        rf"^((?:{WORD} )?squadron(?: \w+)?) ?[:(–—-] ?({MANY})\)?(?={COST}$)",
        lambda found: f"{found[1]}: {size(found[2])} {found[2]}" if size(found[2]) else found[0],
    )
    line.rewrite(r"\ban? (?:full )?(?=squadron (?:each |apiece )?of\b)", "1 ")
    line.rewrite(rf"({COUNT}) ?x? ?(?:full )?(squadrons?) (?:- )?(?={CLASS})", r"\1 \2 of ")
    line.rewrite(
        rf"({COUNT}(?: squadrons?)?) (?:each|apiece) of ({CLASS}(?:{AND}(?:of )?{CLASS})+)",
        lambda found: ", ".join(f"{found[1]} of {each}" for each in re.findall(CLASS, found[2])),
    )

    # "Three squadrons, two of monitors and one of…": the first count is the sum of the others.
    def parts(found: re.Match[str]) -> str:
        _require_sum(int(found[1]), sum(map(int, re.findall(r"(\d+) of", found[2]))), "squadron")
        return found[2].replace(" of ", " squadrons of ", 1)

    line.rewrite(rf"({COUNT}) squadrons ?[,:(–—-] ?((?:\d+ of {CLASS}{AND}?)+)", parts)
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
        rf"(?(of)(?: {HULLS})?(?: each)?\b(?! ?x? ?{CLASS})"
        rf"|(?=(?: {HULLS}| in each| each| per| apiece| in all| total)\b)(?<!\d\d\d)(?<![2-9]\d)"
        rf"(?: {HULLS})?(?:(?P<apiece> in each| each| per squadron| apiece)"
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
        rf"{SOME}(?P<cost>{COST})(?P<mark> ?[(\[,:=–—-] ?| (?=in |as ))"
        r"(?:(?:(?:organi[sz]ed|formed|split|grouped) )?(?:in|as|into) )?"
        r"(?:(?P<groups>\d{1,2}) ?x? ?|a |(?<=\()(?=squadron\))|(?=squadron of \d))"
        r"(?:full )?squadrons?\b"
        rf"(?: of (?P<each>\d{{1,2}})(?: {HULLS})?(?: each)?\b(?! ?x? ?{CLASS}))?"
        rf"(?! of| ?[:(] ?(?:\d+ ?x? ?)?{CLASS}| ?{NAME})",
        explained,
    )

    # How they are drawn up, once they have been counted.
    line.rewrite(
        rf"\b(?:in|as|into) (?:{COUNT}|a) (?:{WORD} )?(?!squadron){body}\b"
        rf"(?>(?: of {COUNT}(?: {HULLS})?(?: each)?)?)(?! of| ?x? ?(?:{WORD} )?{CLASS})",
        lambda found: line.pass_over(found[0]) if after_a_ship(found) else found[0],
    )
    line.rewrite(rf"(?<={MANY}) ?[:(–—-] ?(\d{{1,3}}) (?:{HULLS}|units|bases|stands)\b", r" x\1 (")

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
