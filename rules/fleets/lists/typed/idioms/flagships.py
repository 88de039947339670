"""The ways that people say which ship the admiral is in."""

import re

from rules.fleets.lists import lexicon
from rules.fleets.lists.typed.idioms.patterns import (
    COST,
    LEADER,
    MY,
    NO_SHIP_NEXT,
    PROPER,
    after_a_ship,
)
from rules.fleets.lists.typed.masked import (
    CLASS,
    NAME,
    ONE,
    WORD,
    Masked,
)


def plain_flagships(line: Masked) -> None:
    if not re.search(CLASS, line.text):
        line.rewrite(rf"^(?:warlord|general|fleet admiral)(?={COST}$)", "flagship")
        return
    aboard = r"(?:aboard|on ?board|embarked)"
    line.rewrite(
        rf"\b(?:(?:the )?{LEADER}['’]s|fleet) (?:own )?(?:flag ?ship|flag|ship)\b",
        "flagship",
    )
    line.rewrite(rf"\b(?:the )?(?:admiral|general|commander)['’]s (?:own )?(?={ONE})", "flagship ")
    line.rewrite(rf"\b(?:flying|flies|carrying|carries) {MY} flag(?:ship)?\b", "as flagship")

    def person(found: re.Match[str], leaving: str) -> str:
        if lexicon.has_vessel(line.fleet_rules, found["who"] or ""):
            return found[0]
        return line.pass_over(found["who"] or "", leaving)

    who = rf"(?:{MY} )?{LEADER}(?: (?P<who>{PROPER}))?"
    line.rewrite(
        rf"\b{who},? (?:(?:is|sails|rides|goes) )?(?:in|on|aboard) (?:an?|{MY}) "
        rf"(?=(?:{WORD} )?{ONE})",
        lambda found: person(found, ", flagship: "),
    )
    line.rewrite(
        rf"\b(?:(?:with|carrying|carries) {who}(?: {aboard})?)(?![\w'’]){NO_SHIP_NEXT}",
        lambda found: person(found, ", flagship"),
    )
    line.rewrite(
        rf"(?<=[,(:\[–—-]) ?{who}(?: {aboard})?(?={COST} ?(?:[)\],;.]|$))",
        lambda found: person(found, " flagship") if after_a_ship(found) else found[0],
    )
    line.rewrite(
        rf"(?<=flagship) of (?:{MY} )?(?P<who>(?:{LEADER} )?{PROPER}|{LEADER}|fleet)",
        lambda found: person(found, ""),
    )
    line.rewrite(
        rf"(?<=flagship), (?P<who>{PROPER})(?=\))",
        lambda found: person(found, "") if _is_admiral(line, found["who"]) else found[0],
    )
    line.drop(rf"\b{PROPER}(?:(?<=['’]s)|(?<=s['’])) (?=flagship)")
    ship = rf"(?:(?:an?|the|1) )?(?=(?:{WORD} ){{0,2}}{NAME}? ?{ONE})"
    line.rewrite(
        rf"\b(?:(?:for|as) )?(?:{MY} )?flagship "
        rf"(?:is|was|will be|being|(?:I|we)(?:['’]\w+)? {WORD}(?: with| for)?) {ship}",
        ", flagship: ",
    )
    line.rewrite(
        rf"(?:^|\b(?:by|and|plus) )(?:an?|{MY}) flagship(?:,| \(| -) ?{ship}", ", flagship: "
    )
    line.rewrite(rf"\b{MY} flagship (?={ship})", "flagship ")
    line.rewrite(
        rf"\b(inc(?:l|luding)?\b\.?|1 (?:is|as)) (?:{MY} |a )?{LEADER}\b(?!['’])", r"\1 flagship"
    )
    line.rewrite(rf"(?<=[,(]) ?1 (?:{LEADER}|with {LEADER})(?=\))", "flagship")
    line.rewrite(rf"\bwith (?P<who>{PROPER}) {aboard}", lambda found: person(found, ", flagship"))
    line.rewrite(r"\b1 , flagship", ", flagship")
    is_ = r"(?:is|was|as|being|will be|(?:serv|act)(?:es|s|ing) as)"
    line.rewrite(
        rf"(?:\b(?:1|the first)(?: of (?:them|which|these))? {is_}|\b1 of (?:them|which|these)"
        rf"|(?<=\()1|\binc(?:l|luding)?\b\.?(?: 1)?|\b(?:(?:which|that|who) )?{is_})"
        rf" (?:(?:{MY}|a) )?flagship\b{NO_SHIP_NEXT}",
        ", flagship",
    )
    line.rewrite(rf"(?<=[,(]) ?{MY} flagship\b{NO_SHIP_NEXT}", " flagship")
    line.rewrite(r"^[ ,]+(?=flagship:)", "")


def _is_admiral(line: Masked, words: str) -> bool:
    return lexicon.is_place(words) and not lexicon.is_period_name(line.fleet_rules, words)
