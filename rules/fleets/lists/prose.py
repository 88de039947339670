"""Find the ships in a sentence, and pass over the talk round them."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

from rules.errors import Refusal
from rules.fleets.fleet_rules import FleetRules
from rules.fleets.lists import lexicon
from rules.fleets.lists.entries import add_details, entries
from rules.fleets.lists.idioms import rephrase
from rules.fleets.lists.leftovers import (
    pass_over_leftovers,
    pass_over_mentions,
    require_no_strangers,
)
from rules.fleets.lists.masked import CLASS, FITTING, LONGEST, MANY, NAME, POINTS, WORD, Masked
from rules.fleets.lists.reading import Sum
from rules.fleets.lists.tokens import points_of
from rules.fleets.lists.wanted import Wanted

_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<![^x×]\d\.)(?<!^\d\.)(?<!\b[A-Z]\.)(?<!\b[SM][tr]\.) +(?=[^\Wa-z_])"
)
_MUSING = re.compile(
    r"\?|\b(might|could|should|would|may|maybe|thinking|tempted|considering|wondering|next|later"
    r"|eventually|probably|if|not sure)\b",
    re.IGNORECASE,
)
_SURE = re.compile(r"\b(also|plus|forgot)\b", re.IGNORECASE)
_ADDS = re.compile(r"\b(also|plus|too|as well|forgot|edit|add\w*|another|more)\b", re.IGNORECASE)
_KNOWN = rf"\b(?:the|my|those|these|both|that|our) (?:\d+ )?(?:{WORD} )?({CLASS})(?! ?{NAME})"
_SUMS_UP = (
    r"total\w*|comes? (?:to|in at)|came to|makes?|making|that['’]?s|in all|altogether|all told"
)


class Said(NamedTuple):
    """What a line says."""

    ships: list[Wanted]
    # What it gives for the whole fleet.
    sums: list[Sum]
    passed: list[str]
    # Details for ships that are listed elsewhere.
    amends: list[Wanted]
    # Such as “quins” for quinquereme.
    shortened: list[str]


def is_talk(text: str) -> bool:
    """Whether it is a sentence, and no mere entry with a remark after it."""
    head = re.split(r"[(\[]| [-–—] ", text[:LONGEST])[0]
    words = re.findall(WORD, re.sub(r'"[^"]*"|“[^”]*”', "", head))
    return any(map(lexicon.is_speech, words))


def said_in(
    fleet_rules: FleetRules[Any],
    text: str,
    listed: Collection[str] = (),
    told: Collection[str] = (),
) -> Said:
    """`listed` has the classes in the list round this line, and `told` those in earlier prose."""
    if len(text) > LONGEST:
        return Said(entries(fleet_rules, text), [], [], [], [])
    line = Masked(fleet_rules, text)
    ships: list[Wanted] = []
    sums: list[Sum] = []
    amends: list[Wanted] = []
    _pirates_as_people(line)
    whole = line.text
    for sentence in _SENTENCE_END.split(whole):
        line.text, earlier = sentence, {*told, *(each.kind for each in ships)}
        chat = sentence != whole or sum(map(lexicon.is_narrative, sentence.split())) > 2
        talk = is_talk(sentence) or (chat and not re.search(CLASS, sentence))
        if details := _details_for(line, {*listed, *earlier}):
            amends.append(details)
        elif talk and _is_remark(line, listed, earlier):
            sums += _totals(line, whole_fleet=False)
            line.pass_over(sentence)
        else:
            rephrase(line)
            amends += _for_the_fleet(line)
            if amends and not re.search(rf"{CLASS}|{WORD}|\d", line.text):
                continue
            if re.search(CLASS, line.text):
                pass_over_mentions(line, earlier)
                _require_each_once(line, {*listed, *earlier} if not talk else ())
                sums += _totals(line, whole_fleet=talk)
                pass_over_leftovers(line)
            elif talk:
                sums += _totals(line, whole_fleet=True)
                _require_no_ships(line)
                line.pass_over(sentence)
                continue
            ships += entries(fleet_rules, line.shown(line.text).strip())
    for each in ships:
        each.unquoted = each.unquoted or ", ".join(n for n in each.names if n in line.named)
    return Said(ships, sums, line.passed, amends, line.shortened)


def _pirates_as_people(line: Masked) -> None:
    """As in "The pirates had…" and "Cilician pirates: 4 biremes"."""

    def they(found: re.Match[str]) -> str:
        kinds = line.kinds(line.text)
        if kinds[0] != "pirate" or len(kinds) < 2 or "pirate" in kinds[1:]:
            return found[0]
        return line.pass_over(found[0], "they")

    verb = r" (?:had|have|bring|brought|field|fielded|get|got)\b"
    line.rewrite(
        rf"^(?:(?:the|my) )?(?:{WORD} )?{MANY}(?={verb}|[,!] ?\D| ?[:–—-] ?\d+ ?x? ?{CLASS})", they
    )


def _details_for(line: Masked, known: Collection[str]) -> Wanted | None:
    """As in "The galleon is my flagship" or "2 cards for the hulk", said of ships in the list."""
    ship = (
        r"(?P<which>the|my|each|every|all(?: the| my)?|both|1 of the|the first|an?)"
        rf" (?P<kind>{CLASS})"
    )
    has = (
        r"(?:(?:all|each|both) )?(?:is|was|will be|has|have|gets?|carr(?:ies|y)|(?:acts|serves) as)"
    )
    goes = r"(?:(?:is|goes|sails|rides) )?(?:on|in|aboard|for|is)"
    end = rf"\)?(?P<cost>[ (:=–—-]*(?:{POINTS}|\d+)\)?)?(?:,? (?:of course|obviously))?\W*"
    for form in (rf"{ship} {has} (?P<what>.+?){end}", rf"(?P<what>.+?)[ ,(]+{goes} {ship}{end}"):
        found = re.fullmatch(form, line.text, re.IGNORECASE) if len(line.text) < 200 else None
        if not found or (kind := line.token(found["kind"]).value) not in known:
            continue
        every = found["which"].casefold() in ("each", "every") or re.match(MANY, found["kind"])
        details = Wanted(kind, plural=bool(every) and "of" not in found["which"])
        what = re.sub(r"(?i)^(?:the|my|our) (?:admiral['’]s )?", "", line.shown(found["what"]))
        if leader := re.fullmatch(r"(?i:admiral|general|commander)\b\W*([A-Z][^\d,]*)?", what):
            what = line.pass_over(leader[1] or "", "flagship")
        elif found["which"].casefold() in ("a", "an"):
            continue
        try:
            add_details(line.fleet_rules, details, lexicon.as_detail(what))
        except Refusal:
            continue
        if not details.names and (details.fittings or details.traits or details.rank):
            return details
    return None


def _for_the_fleet(line: Masked) -> list[Wanted]:
    """Take out a wizard or cards that are items of the list, and no one ship's."""
    rules, found = line.fleet_rules, []

    def taken(item: re.Match[str]) -> str:
        ships = line.kinds(item.string[: item.start()])
        details = Wanted()
        if item["wizard"] and lexicon.is_wizard(line.token(item["wizard"]).value):
            details.fittings = [line.token(item["wizard"]).value] * int(item["count"] or 1)
        elif not item["wizard"] and "cards" in rules.traits and (item["count"] or not ships):
            details.traits = {"cards": int(item["count"] or item["after"] or 1)}
        last = re.split(CLASS, item.string[: item.start()])[-1]
        # "Greatship, wizard" is hers. So is "3 wolfships, 1 card", which is then a fault.
        hers = ships and not (rules.squadron_size(ships[-1]) and (item["wizard"] or len(ships) > 1))
        if details == Wanted() or hers or re.search(rf"{NAME}|\([^)]*$", last):
            return item[0]
        found.append(details)
        return ""

    # His own name or college, where he has a line to himself.
    his = re.fullmatch(
        rf"(?P<before>(?:[A-Z]\w+ )*)(?P<who>(?:1 ?x? )?{FITTING})"
        rf"(?P<after>[ ,(:–—-]+[A-Z][^\W\d]+(?: [^\W\d]+)*\)?)?(?P<cost>\W*(?:{POINTS}|\d\d+)\W*)?",
        line.text,
    )
    if his and lexicon.is_wizard(line.token(his["who"][-1]).value) and his["before"] != "No ":
        line.pass_over(his["before"] + (his["after"] or ""))
        line.text = his["who"]
    line.rewrite(
        r"(?:^(?:wizards?: ?|magic: ?)?|(?:, ?| )(?:and|plus|with|\+|&) |[,;] ?)"
        r"(?:an? |(?P<count>\d) ?x? )?"
        rf"(?:(?P<wizard>{FITTING})(?: x ?1)?|(?:extra )?cards?\b(?: x ?(?P<after>\d)\b)?)"
        rf"(?:[ (\[:=–—-]*(?:{POINTS}|\d\d+)[)\]]?)?(?= ?(?:[,;.+]|$)| and | plus )",
        taken,
    )
    return found


def _is_remark(line: Masked, listed: Collection[str], earlier: Collection[str]) -> bool:
    """Whether a sentence only talks of ships that are given elsewhere, or that might be."""
    text, kinds = line.text, line.kinds(line.text)
    if _MUSING.search(text) and (listed or (earlier and not kinds)) and not _SURE.search(text):
        return True
    if not kinds or not set(kinds) & {*listed, *earlier}:
        return False
    fresh = re.sub(_KNOWN, "", text, flags=re.IGNORECASE)
    counted = re.search(rf"(?i)(\d ?x?|\ban?|\banother|\bof) ?(?:{WORD} ){{0,2}}{CLASS}", fresh)
    changes = re.search(
        rf"(?i){FITTING}|{NAME}|flagship|admiral|cards?\b|[+-]\d|other|second", text
    )
    if set(kinds) <= {*listed, *earlier} and not (counted or changes):
        _require_no_ships(line)
        return True
    again = [line.token(each).value for each in re.findall(_KNOWN, text, re.IGNORECASE)]
    if set(again) & {*listed, *earlier} or (set(kinds) & set(listed) and not _ADDS.search(text)):
        _refuse_again(next(each for each in [*again, *kinds] if each in listed or each in earlier))
    return False


def _require_each_once(line: Masked, known: Collection[str]) -> None:
    """Refuse "the galleon" where it may be the one that was given before."""
    for found in re.finditer(_KNOWN, line.text, re.IGNORECASE):
        kind, before = line.token(found[1]).value, line.text[: found.start()]
        refers = kind in known and re.search(r"(?i)\b(on|in|aboard|for|to) $", before)
        if refers or kind in line.kinds(before):
            _refuse_again(kind)


def _refuse_again(kind: str) -> None:
    raise Refusal(
        f"It speaks of the {kind} again, which may be the same or more. "
        "Give each ship once, with her details, or put # before a remark."
    )


def _totals(line: Masked, whole_fleet: bool) -> list[Sum]:
    """Take out the figures that are the fleet's, or that have nothing to do with ships."""
    sums: list[Sum] = []

    def points(found: re.Match[str]) -> str:
        before, after = found.string[: found.start()], found.string[found.end() :]
        since = re.split(CLASS, before)[-1]
        leads = since == before and (whole_fleet or re.match(rf"\W*{WORD}", after))
        summed = (
            re.fullmatch(r"[ )x\d]*= ?", since)
            and not re.search(rf"=|{POINTS}", before[: -len(since)])
            and not re.search(CLASS, after)
        )
        closes = (
            summed
            or re.search(rf"(?i)\b(?:{_SUMS_UP})", since)
            or re.match(r"(?i) (?:in all|in total|altogether|all told|exactly|on the nose)", after)
        )
        if not (leads or (closes and (whole_fleet or len(line.kinds(before)) > 1))):
            return found[0]
        if not re.match(r"(?i) (?:left|spare|over|under|short|unspent|to spare)", after):
            sums.append(Sum(points_of(line.token(found[0]))))
        return "the points"

    def ships(found: re.Match[str]) -> str:
        sums.append(Sum(int(found[1]), "ships"))
        return "the ships"

    def bare(found: re.Match[str]) -> str:
        sums.append(Sum(int(found[1])))
        return "that is the total"

    line.rewrite(POINTS, points)
    line.rewrite(r"\b(?:(?:comes?|came) (?:to|in at)|total of) (\d{2,5})\b(?! ships)", bare)
    line.rewrite(
        rf"\b((?:an?|the|this) {WORD}) 1\b(?! ?x? ?{CLASS}| (?:of|squadron|with)\b)",
        lambda found: found[0] if re.search(CLASS, found.string[: found.start()]) else "this game",
    )
    line.rewrite(r"\b(\d+) (?:ships|hulls|vessels)(?=: ?\d)", ships)
    if whole_fleet:
        line.rewrite(
            r"\b(\d+)[ -](?:ships?|hulls|vessels)\b(?= in all| in total| total| altogether| fleet"
            r"| ?[:.]| and points| for points|, points|$)",
            ships,
        )
    # Dates, scales and the like.
    line.drop(
        r"\b\d+ ?(?:B\.?C\.?E?|AD)\b|\bAD \d+|\b\d+[:/]\d{3,4}\w*|\b\d+ ?mm\b"
        r"|\b\d+[ -](?:year|month|week|day|hour|game|turn|player|time|round)s?\b"
        r"|\b(?:this|that|turn|round|game|scenario|in|since|of|at) \d+(?=[,.:!)]|$| I\b)"
        r"|\b\d+(?:st|nd|rd|th)\b(?! squadron)|(?<=[^\W\d] )\d{4}s?\b"
    )
    return sums


def _require_no_ships(line: Masked) -> None:
    """Refuse talk that counts or names what may be a ship, or that changes one."""
    text = re.sub(CLASS, "ships", line.text)
    whole, line.text = line.text, text
    require_no_strangers(line, among_ships=False)
    line.text = whole
    gives = re.search(rf"(?i){FITTING}|\bflagship\b|\bcards?\b|(?<!\S)[+]\d", text)
    if gives and not re.search(r"(?i)\b(no|not|never|none|dont|leaves|left)\b|n['’]t\b", text):
        raise Refusal("It is not clear which ship this is about. Put it beside her class.")
