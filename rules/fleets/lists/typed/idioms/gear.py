"""The ways that people describe ships, and say which of them carry what."""

import re

from rules.errors import Refusal
from rules.fleets.lists import lexicon
from rules.fleets.lists.typed.idioms.patterns import (
    AND,
    COST,
    GEAR,
    PROPER,
    SOME,
    after_a_ship,
    describing,
)
from rules.fleets.lists.typed.masked import (
    CLASS,
    FITTING,
    MANY,
    WORD,
    Masked,
)
from rules.words import clipped


def plain_adjectives(line: Masked) -> None:
    """A people, an owner or a word of praise before a class makes no difference to the ship."""
    # "Veteran" says nothing more where the list gives a figure for it.
    graded = bool(re.search(r"(?i)(\(|quality:? ?|\bq ?|at )[+−–-]\d", line.text))

    has_quality = any(each.signed for each in line.fleet_rules.traits.values())

    def plain(found: re.Match[str]) -> str:
        words, kept = found[1].split(), len(found[1].split())
        while kept and (taken := describing(words[:kept], graded and has_quality)):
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

    line.rewrite(rf"(?<={CLASS}) from ({PROPER})", lambda found: line.pass_over(found[0]))
    line.rewrite(rf"(?<={CLASS}) \(({PROPER})\)", people)
    if graded:
        line.rewrite(r"\b(?:at|rated|of|crew) (?=(?:quality )?[+−–-]\d)", "")
        line.drop(rf"\b{lexicon.GRADE}(?: crews?)?\b(?=[ ,(]*(?:quality )?\+\d)")
        line.drop(rf"\b{lexicon.POOR_GRADE}(?: crews?)?\b(?=[ ,(]*(?:quality )?[−–-]\d)")
    line.rewrite(rf"(?<={CLASS})[ ,(]+(?:average|standard|regular)(?: quality| crews?)?\b", " ")


def _require_own_race(line: Masked, said: str, mask: str) -> None:
    """A Dark Elf corsair is not the Bretonnian one."""
    kind = line.token(mask).value
    race, own = lexicon.race_in(said), lexicon.race_in(line.fleet_rules.role(kind))
    if race and own and race != own:
        raise Refusal(
            f"There is no class of ship called “{clipped(f'{said} {line.shown(mask)}')}”. "
            f"The nearest is the {kind} ({line.fleet_rules.role(kind)})."
        )


def plain_lacking_gear(line: Masked) -> None:
    """Such as "(veteran crews)" or "and 20 archers", which would part a ship from her details."""

    def lacking(found: re.Match[str]) -> str:
        words = found["words"].split()
        first = words[0]
        described = first.islower() and not lexicon.is_narrative(first)
        known = described or lexicon.has_gear(first) or lexicon.is_adjective(first)
        own = re.search(r"(?i)commander|general|soldier|squadron|^spare$", found["words"])
        if own or not (known and lexicon.has_gear(words[-1]) and after_a_ship(found)):
            return found[0]
        return line.pass_over(found[0], "")

    # As in "(4 veteran, 6 green)", where the game makes nothing of such differences.
    if not any(each.signed for each in line.fleet_rules.traits.values()):
        sort = (
            rf"{lexicon.GRADE}|{lexicon.POOR_GRADE}|(?:still )?(?:un)?painted|missing(?: {WORD})+"
        )
        line.drop(rf"(?<={MANY}) \((?:\d+ (?:{sort}|regular|average)(?: crews?)?{AND}?)+\)")
    gear = rf"(?:an? |\d+ ?x? ?)?(?P<words>{WORD}(?: (?!and\b|each\b){WORD})?)"
    line.rewrite(rf" ?\({gear}(?: ?x ?\d+)?\)", lacking)
    line.rewrite(rf"(?:(?<=with )|(?<=\()){gear}{AND}(?=(?:an? )?{FITTING})", lacking)
    line.rewrite(
        rf"(?:{AND}| with |(?<=\()){gear}(?: each)?(?= ?(?:[,;.()\[+&=–—-]|$)| and )", lacking
    )


def plain_gear(line: Masked) -> None:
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
        lambda found: line.pass_over(found[0]) if after_a_ship(found) else found[0],
    )
    line.rewrite(r"(?<=[,(–—-]) ?(?:plain|bare|basic|stock|unupgraded)(?= ?(?:[),;.]|$))", "")


def plain_shares(line: Masked) -> None:
    """Part "5 longships, 2 with bardi" into the ships that have the gear and those that do not."""
    share = rf"(?:of which |only |just )?(\d{{1,3}})(?: of (?:them|which|these))? with ({GEAR})"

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
        rf"{SOME}(?P<cost>{COST}) ?[,(:–—-] ?(?P<shares>(?:{share}{AND}?)+)"
        r"(?:(?:the (?:rest|others?)|(?P<left>\d+))(?: (?:without|plain|bare))?(?= ?(?:[).;]|$)))?"
        rf"(?P<sum>\)?(?: ?[=–—-])?{COST})",
        lambda found: parted(found) + (", " if found[0].endswith((" ", ",")) else ""),
    )
