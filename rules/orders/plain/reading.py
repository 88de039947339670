"""Read a line of plain words, and write what it means in the order language."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from operator import or_
from typing import NamedTuple

from rules.orders.errors import Ambiguous, Illegal, OrderError, Unaddressed
from rules.orders.hints import no_such_word
from rules.orders.language import Language
from rules.orders.names import Names
from rules.orders.order import Clause, Order
from rules.orders.plain.lexicon import named
from rules.orders.plain.phrases.chatter import remarks_in
from rules.orders.plain.phrases.conditions import with_conditions
from rules.orders.plain.phrases.corrections import corrected
from rules.orders.plain.phrases.cutting import cut
from rules.orders.plain.phrases.idioms import restated
from rules.orders.plain.phrases.inversions import in_order, with_alternatives
from rules.orders.plain.phrases.measures import measured
from rules.orders.plain.phrases.numbering import numbered_ships
from rules.orders.plain.phrases.parties import spelt
from rules.orders.plain.phrases.pieces import END, STRANGE, Piece, Unread
from rules.orders.plain.phrases.places import Places
from rules.orders.plain.phrases.strangers import strangers_in
from rules.orders.plain.phrases.topics import without_topics
from rules.orders.plain.placing import is_deployment, placed
from rules.orders.plain.sentences.ellipsis import Sentence, and_so_on, model_of, repeats
from rules.orders.plain.sentences.grammar import sentences_of
from rules.orders.plain.sight import Sight
from rules.orders.plain.steps import MARKS, Step
from rules.orders.plain.verbs import CLOSING, FORMING
from rules.orders.plain.writing.doubts import check_passed
from rules.orders.plain.writing.stations import IN_FILE, one_each_side
from rules.orders.plain.writing.wording import Wording
from rules.orders.reader import Reader
from rules.orders.sentences import is_exact
from rules.words import clipped, listed

LONGEST_LINE = 2000
_WARY = re.compile(
    r"\b(?:at least|or more|min(?:imum)?|clear|out of|outside|beyond|no (?:clos|near)er than)\b"
    r"|(?:n['’]?t|not|never) let|\b(?:none|nobody|not|never|don['’]?t)\b.* within",
    re.IGNORECASE,
)
_NEARING = re.compile(
    r"\b(?:clos(?:es?|ing) (?:to|on|in|with)|approach|advanc|up to|follow|shadow|chas|just out)",
    re.IGNORECASE,
)
# In the order language, these may come to any enemy. So may an attack that names none.
_ANY_ENEMY = r"nearest|that enemy|attack(?! \w+\d)"
_TRAILING = ("follow up", "follows up", "following up")
_IDIOMS = ("time", "ships", "enemies", "helm", "places", "helping", "verbs")
_WHOLE_FLEET = re.compile(
    r"\b(?:let['’]?s|we|everything|concentrate|focus|no move(?:s|ment)|all hands|general|all.out"
    r"|all stop|all round|regroup|rally|full retreat|every (?:gun|bow)|all guns|fleet"
    r"|i['’]?(?:ll)? pass|i['’]?ll (?:just )?(?:wait|hold|stay|sit)"
    r"|^(?:advance|ahead|forward) (?:all|together)"
    r"|along the line|^all|^each|^pass|^keep the line|^hold the line)\b",
    re.IGNORECASE,
)


class Reading(NamedTuple):
    # In the order language, a line for each set of ships that do the same.
    lines: list[str]
    remarks: list[str]
    # The ships that were chosen in bulk, and so are passed over if they cannot obey.
    in_bulk: set[str]


class Known(NamedTuple):
    """A line with blanks for the words that give no order, and what is to be said of those."""

    line: str
    words: list[Piece]
    remarks: list[str]


@dataclass(frozen=True)
class PlainReader:
    language: Language
    names: Names
    sight: Sight
    # Tries some ships' move: whether the rules allow it, and else the nearest one that they do.
    trial: Callable[[str, str], tuple[bool, Sequence[Clause]]]
    # Told of each ship's order before it is written. It may refuse to do more.
    charge: Callable[[int], None]
    # A ship's orders so far: those of the draft, and a move that is carried over.
    orders_of: Callable[[str], Sequence[Order]]
    # What she was told in the last turn and would not do again unasked, or else what she carries.
    repeated: Callable[[str], Sequence[Order]]
    _lines: dict[str, Known] = field(default_factory=dict)

    def sentences(self, line: str) -> list[Sentence]:
        if len(line) > LONGEST_LINE:
            raise Unread(f"A line of plain words may be {LONGEST_LINE:,} characters at most.")
        line, words, _ = self._known(line)
        grouped = list(
            Places(self.names, self.sight, line, self._rows).grouped(list(measured(words)))
        )
        conditioned = list(with_conditions(in_order(grouped)))
        sentences = sentences_of(with_alternatives(conditioned), self.language)
        passed = [word for word in words if word.kind == "filler" and word.value != "filler"]
        points = [piece for piece in grouped if piece.kind == "point"]
        passed = [w for w in passed if not any(p.start <= w.start < p.end for p in points)]
        for sentence, end in zip(
            sentences, [*(s.start for s in sentences), len(line)][1:], strict=True
        ):
            said = line[sentence.start : end]
            sentence.wary = bool(_WARY.search(said)) and not _NEARING.search(said)
            sentence.passed = [word for word in passed if sentence.start <= word.start < end]
        return [each for sentence in sentences for each in and_so_on(sentence, self.names)]

    def _rows(self, code: str) -> bool:
        if named(self.language, "oars"):
            return self.trial(code, "oars, ahead 0.1")[0]
        return code in self.sight.ships and self.sight.ships[code].oared

    def _known(self, line: str) -> Known:
        if line not in self._lines:
            self._lines[line] = self._sifted(line)
        return self._lines[line]

    def _sifted(self, line: str) -> Known:
        def pieces(text: str) -> list[Piece]:
            return cut(Reader(text, self.language, self.names), self.sight)

        def strangers(text: str, words: Sequence[Piece]) -> list[range]:
            ships = (each for each in words if each.kind == "ship")
            return strangers_in(words, [s for s in ships if not self.names.means_friend(s.value)])

        text, words, told = line, pieces(line), []
        for find, outcome in (
            (remarks_in, "is taken to be no order"),
            (strangers, "is passed over"),
        ):
            if spans := find(text, words):
                for span in spans:
                    told.append(f"“{clipped(line[span.start : span.stop].strip())}” {outcome}.")
                    text = text[: span.start].ljust(span.stop) + text[span.stop :]
                words = pieces(text)
        if strange := next((each for each in words if each.kind == STRANGE), None):
            reader = Reader(line, self.language, self.names)
            while reader.peek().start < strange.start:
                reader.take()
            raise no_such_word(reader)
        words = corrected(restated(words, self.names, "first"), self.names)
        words = without_topics(numbered_ships(words, self.names), self.names)
        return Known(text, restated(words, self.names, *_IDIOMS), told)

    def starts(self, line: str) -> list[int]:
        """Where the line may be cut into sentences that are each whole."""
        sentences = self.sentences(line)
        copies = sentences and any(
            step.has("same") or "same" in step.text("target") for step in sentences[0].steps
        )
        copies = copies and not (model_of(sentences[0]) or repeats(sentences[0]))
        named = (each.who or _WHOLE_FLEET.search(line) for each in sentences)
        if copies or not (all(named) and all(each.steps for each in sentences)):
            raise Unread("Say which ship is to do what.")
        if self._spared(line):
            return [0]
        return list(dict.fromkeys(each.start for each in sentences if not each.leans))

    def _spared(self, line: str) -> list[str]:
        """The enemies that all of a line's orders are to leave alone."""
        words = (word for word in self._known(line).words if word.value == "spared")
        return [self.names.pick(word.scale, friend=False) for word in words]

    def subjects(self, line: str) -> list[str]:
        """The ships that a line picks out, whether or not its orders can be given."""
        try:
            sentences = self.sentences(line)
        except OrderError:
            return []
        parties = (each.who for each in sentences if each.who and each.who.kind == "ours")
        return [code for who in parties if who.value != "all" for code in who.ships]

    def read(self, line: str, ordered: Collection[str]) -> Reading:
        """`ordered` are the ships that "the rest" leaves out."""
        reading, done, told = Reading([], [], set()), set(ordered), set[str]()
        if not (sentences := self.sentences(line)):
            raise Unread("That gives no order. Name a ship, and say what she does.")
        reading.remarks.extend(self._known(line).remarks)
        for sentence in sentences:
            if not (who := sentence.who or self._unnamed(sentence, line, ordered)):
                raise Unaddressed(
                    "Say which ship this is for.",
                    f"{self.names.mine[0]} {line}" if self.names.mine else "",
                )
            ships = [code for code in who.ships if who.kind != "rest" or code not in done]
            # "A2 and A3 form line on A1" is about all three.
            guides = (s for s in sentence.steps if s.value("act") in FORMING and s.has("target"))
            guides = (s for s in guides if (s.value("act"), s.value("part")) != ("line", "stern"))
            if named(self.language, "line") and not is_deployment(self.language):
                ships += [c for s in guides for c in s.slots["target"].ships if c not in ships]
            done.update(ships if who.value != "all" else ())
            self._write(sentence, ships, bool(who.value), reading, told)
            told.update(ships)
            if who.value:
                reading.in_bulk.update(ships)
            else:
                reading.in_bulk.difference_update(ships)
        for code in self._spared(line):
            if re.search(rf"\b{code}\b|{_ANY_ENEMY}", "; ".join(reading.lines)):
                raise Ambiguous(f"That might not leave {code} alone. Name each ship's target.")
            reading.remarks.append(f"None of these orders is against {code}.")
        return reading

    def _unnamed(self, sentence: Sentence, line: str, ordered: Collection[str]) -> Piece | None:
        """Who is meant by a sentence that gives its order to nobody, if that is clear."""
        for step in sentence.steps:
            ours = tuple(filter(self.names.is_friend, step.slots.get("about", END).ships))
            if step.value("about") in ("friend", "either") and ours:
                # "If B1 grapples A4, cut the ropes".
                step.slots["about"] = replace(step.slots["about"], value="friend", ships=ours)
                return replace(step.slots["about"], kind="ours", value="")
        bare = all(step.only("target") for step in sentence.steps)
        if bare and line.casefold().startswith("let") and self.sentences(line)[1:]:
            # In "Let's gang up on B5. A1 rams her", it may be only those who are named.
            return None
        forms = any(step.value("act") in (*FORMING, "kyklos") for step in sentence.steps)
        forms |= any(IN_FILE.search(step.text("act")) for step in sentence.steps)
        forms |= any(step.value("target") == "friend" for step in sentence.steps[:1])
        sides = any(step.value("battery") in ("port", "starboard") for step in sentence.steps)
        if sides or (line.casefold().startswith("broadside") and not _WHOLE_FLEET.search(line)):
            gunned = [
                code for code in self.names.mine if self.trial(code, "fire port broadside")[0]
            ]
            return Piece("ours", 0, "", ships=(gunned[0],)) if len(gunned) == 1 else None
        forms |= repeats(sentence)
        if sentence.steps[:1] and sentence.steps[0].value("act") == "clear standing":
            forms = "all" in sentence.steps[0].text("act")
        if ordered or not (forms or _WHOLE_FLEET.search(line) or self._is_general(sentence, line)):
            return None
        return Piece("ours", 0, "", "all", ships=tuple(self.names.mine))

    def _is_general(self, sentence: Sentence, line: str) -> bool:
        """Whether it is a whole order with no ship in it, as an admiral gives to the fleet."""
        steps = sentence.steps
        if steps[1:] and steps[0].value("act") == "hold fire" and steps[1].only("target"):
            # "Stop shooting at B3, switch to B4".
            return True
        moves = (step for step in steps if not step.value("act").startswith("fire"))
        named = (step.has("point") or step.slots.get("target", END).ships for step in moves)
        if not steps or any(named) or any(step.value("target") == "her" for step in steps[:1]):
            return False
        # A bare "ahead 3" has more likely lost its ship.
        guns = any(step.value("act") in ("hold fire", "always fire") for step in steps)
        if is_exact(line, self.language, self.names) and not guns:
            return False
        lasts = steps[0].has("turns", "always", "aside") or steps[0].value("act") == "hold"
        return bool(steps[1:]) or lasts or guns

    def _leads(self, code: str, step: Step) -> bool:
        """Whether the step is for the others to fall in behind her."""
        behind = step.has("target") and step.slots["target"].ships == (code,)
        files = step.value("act") in ("follow", "column") or step.value("part") == "stern"
        return behind and (files or step.value("act") == CLOSING)

    def _again(self, ships: list[str]) -> list[str]:
        alike: dict[tuple[tuple[str, ...], str], list[str]] = {}
        for order in (order for code in ships for order in self.repeated(code)):
            alike.setdefault((order.company, order.wording), []).append(order.ship)
        if not alike:
            raise Illegal(f"{listed(ships[:8])} had no order in the last turn to give again.")
        return [f"{', '.join(codes)} {wording}" for (_, wording), codes in alike.items()]

    def _write(
        self, sentence: Sentence, ships: list[str], bulk: bool, reading: Reading, told: set[str]
    ) -> None:
        if is_deployment(self.language):
            them = spelt(ships, self.names, bulk)
            reading.lines.append(f"{them} {placed(sentence.steps, self.language, self.sight)}")
            return
        if repeats(sentence):
            reading.lines.extend(self._again(ships))
            return
        if model := model_of(sentence):
            if not (orders := self.orders_of(model)):
                raise Illegal(f"{model} has no orders to copy.")
            reading.lines.extend(f"{spelt(ships, self.names, bulk)} {o.wording}" for o in orders)
            return
        one_each_side(sentence.steps, sentence.passed)
        reading.remarks.extend(check_passed(sentence.steps, sentence.passed))
        trails = any(step.text("act").startswith(_TRAILING) for step in sentence.steps[:1])
        in_turn = named(self.language, "move first") or self.language.moves_as_one
        if (sentence.after or trails) and sentence.leans and not in_turn:
            reading.remarks.append("Ships act together in this game, so none waits for another.")
        everyone = spelt(ships, self.names, bulk)
        # Ships that move as one can only be tried as one.
        forms = any(step.value("act") in FORMING for step in sentence.steps)
        singly = any(word.value == "singly" for word in sentence.passed)
        joint = (forms and named(self.language, "line")) or self.language.moves_as_one
        joint = joint and not singly

        def trial(code: str, wording: str) -> tuple[bool, Sequence[Clause]]:
            return self.trial(everyone if joint else code, wording)

        alike: dict[str, list[str]] = {}
        for code in ships:
            deeds = [step for step in sentence.steps if not step.only("go", *MARKS)]
            leads = [self._leads(code, step) for step in deeds]
            files = (step.value("act") in FORMING for step in deeds)
            if ships[1:] and any(leads) and all(map(or_, leads, files)):
                continue
            self.charge(2 * len(sentence.steps))
            wording = Wording(
                code,
                ships,
                self.language,
                self.names,
                self.sight,
                trial,
                self.orders_of,
                self.repeated,
                reading.remarks,
                code in told,
                sentence.wary,
            )
            alike.setdefault(wording.of(sentence.steps), []).append(code)
        for text, codes in alike.items():
            apart = singly and self.language.moves_as_one
            for them in codes if apart else [spelt(codes, self.names, bulk)]:
                reading.lines.extend(f"{them} {order}" for order in text.splitlines())
