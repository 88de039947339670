"""Group the pieces of a line into sentences: some ships, and the steps that they are to take."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rules.orders.errors import Ambiguous
from rules.orders.language import Language
from rules.orders.plain.measures import BANDS, Run
from rules.orders.plain.pieces import END, Piece, Unread, out_of_place
from rules.orders.plain.steps import MARKS, Step, whole_steps
from rules.orders.plain.verbs import FORMING, verb_for

# From the weakest to the strongest.
_LINKS = ("", "comma", "and", "then", "later", "or", "else")
_AIMING = ("to", "at", "from")
_RELATIONS = (*_AIMING, "with")
_CLOSES = ("end", "stop")
# Straight before another order, each of these forbids it.
_STOPS = ("stop", "stops", "hold", "holds", "halt", "cancel", "belay")
_DEEDS = ("act", "go", "turn", "way", "pace", "compass")
# After "fire to port", these show that no turn is meant.
_ASIDE = (*_CLOSES, *_LINKS, "at", "theirs")
_MOST_STEPS = 24


@dataclass
class Sentence:
    start: int
    who: Piece | None = None
    steps: list[Step] = field(default_factory=list)
    # It cannot be read without the sentence before it.
    leans: bool = False


class _Grammar:
    def __init__(self, pieces: Sequence[Piece], language: Language) -> None:
        self.run, self.language = Run(pieces), language
        self.sentences = [Sentence(0)]
        # What has been read since the last step's last piece.
        self.link = self.relation = ""

    @property
    def steps(self) -> list[Step]:
        return self.sentences[-1].steps

    @property
    def step(self) -> Step:
        """The step that the next piece may join. It is empty after a comma or the like."""
        return self.steps[-1] if self.steps and not self.link else Step()

    def read(self) -> list[Sentence]:
        while (piece := self.run.take()) is not END:
            if piece.kind in ("ours", "rest"):
                self._ours(piece)
            elif piece.kind in (*_LINKS, "dash", "stop", "before", "after"):
                self._link(piece)
            elif piece.kind in _RELATIONS:
                self._relate(piece)
            elif piece.text.casefold() == "but not" and self.run.peek().kind != "ours":
                self.link = "comma"
                self._add(replace(piece, kind="not"))
            elif piece.kind == "except":
                self._except(piece)
            elif piece.kind in ("theirs", "her"):
                self._target(piece)
            elif piece.kind == "condition":
                self._condition(piece)
            else:
                self._add(self._in_context(piece))
        return _joined(self.sentences)

    def _relate(self, piece: Piece) -> None:
        if piece.text.casefold() == piece.kind and self.run.peek().kind in (*_CLOSES, *_LINKS):
            raise Unread(f"Something is missing after {piece.quoted}.")
        self.relation = piece.kind

    def _link(self, piece: Piece) -> None:
        kind, following = piece.kind, self.run.peek()
        if kind in ("before", "after"):
            kind = self._sequence(piece)
        elif kind == "later" and self.step.slots and following.kind in _CLOSES:
            # "Ahead 3, and ram B1 next turn".
            self.step.link = kind
            return
        elif kind == "later" and self.step.slots:
            raise Ambiguous(
                f"Put a comma before or after {piece.quoted}, to show what it is about."
            )
        elif kind == "stop" and self.steps:
            self.sentences.append(Sentence(following.start))
        kind = kind if kind in _LINKS else "comma"
        self.link, self.relation = max(self.link, kind, key=_LINKS.index), ""

    def _condition(self, piece: Piece) -> None:
        """It is a step that nothing else joins."""
        self.steps.append(step := Step(self.link, {"condition": piece}))
        while self.run.peek().kind in ("test", "negated", "about"):
            step.add(self.run.take())
        self.link, self.relation = "comma", ""

    def _sequence(self, piece: Piece) -> str:
        """Only where the steps are still in the order that they are done."""
        following = self.run.peek()
        if not following.text.casefold().split(" ")[0].endswith("ing"):
            raise out_of_place(piece)
        if piece.kind == "after" and following.kind == "go" and self.run.peek(1).kind in _CLOSES:
            # Ships shoot and board after they move in any case.
            self.run.take()
        elif (piece.kind == "before") != bool(self.steps):
            raise Unread("Give the steps in the order that they are done, with “then” between.")
        return "and"

    def _in_context(self, piece: Piece) -> Piece:
        """Some words depend on their neighbours."""
        step, following = self.step, self.run.peek()
        placed = step.has("target", "act") or following.text.casefold() in ("beam", "quarter")
        if piece.kind == "side" and following.kind == "part" and placed:
            # "On her port quarter".
            return self.run.take()
        if piece.kind == "side" and following.value == "side":
            self.run.take()
        if step.only("act") and step.value("act") == "keep" and piece.kind in _DEEDS:
            # "Keep firing".
            step.slots.clear()
            self.link = self.steps.pop().link
        if piece.kind == "side" and step.value("act").endswith("fire") and following.kind in _ASIDE:
            return replace(piece, kind="battery")
        aimed = step.has("act") and (step.has("target") or self.relation == "at")
        if piece.text.casefold() == "sails" and aimed:
            return replace(piece, kind="part", value="high")
        again = self.link and self.steps and self.steps[-1].has("battery")
        if piece.kind == "side" and again and following.kind in ("at", "theirs"):
            # "Port broadside at B1, starboard at B2".
            return replace(piece, kind="battery")
        stops = step.only("act") and step.text("act") in _STOPS and not self.relation
        if stops and piece.kind in ("act", "go", "turn"):
            step.slots = {"not": replace(step.slots["act"], kind="not")}
        # "Fire astern" is no move.
        verb = verb_for(step, self.language)
        aims = verb and verb.anyone and not step.has("target") and following.kind != "number"
        if piece.kind in ("who", "between") or (piece.kind == "way" and aims):
            raise out_of_place(piece)
        return piece

    def _add(self, piece: Piece) -> None:
        step = self.step
        # In "full ahead 30 left", the number goes with what follows it.
        turns = piece.kind == "number" and step.has("pace") and self.run.peek().kind == "side"
        if not step.slots or turns or not step.fits(piece):
            link = self.link or ("and" if self.relation == "to" and piece.kind == "act" else "")
            self.steps.append(step := Step(link))
        if len(self.steps) > _MOST_STEPS:
            raise Unread("That is too much for one order. Say it in fewer words.")
        step.add(piece)
        if piece.kind in ("target", "point"):
            # In "close to 3 of B1", the "to" is that of the range.
            step.relation = self.relation or step.relation
        elif piece.kind == "number" and self.relation == "from" and step.has("act"):
            # "Approach no nearer than 6 to B1".
            step.slots["act"] = _keeping(step.slots["act"])
        elif piece.kind == "number" and (self.relation == "to" or piece.scale in BANDS):
            step.relation = "range"
        elif piece.kind == "pace" and self.relation == "at":
            step.relation = step.relation or "pace"
        self.link = self.relation = ""

    def _target(self, piece: Piece) -> None:
        if piece.kind == "theirs":
            self._add(replace(piece, kind="target"))
        elif self._takes_her():
            self._add(replace(piece, kind="target", value="her"))
        else:
            # As in "bring her about", and "ram B1 on her quarter".
            self.relation = ""

    def _takes_her(self) -> bool:
        step, following = self.step, self.run.peek().kind
        if step.has("target"):
            return False
        if step.has("act") or step.value("turn") == "face":
            return True
        return self.relation in _AIMING and following not in (
            "act",
            "side",
            "go",
            "turn",
            "way",
            "pace",
        )

    def _is_object(self) -> bool:
        """Whether a friend who is named here is what the step is about, and not who takes it."""
        step = self.step
        if step.has("target", "point", "same"):
            return False
        following = self.run.peek()
        if self.sentences[-1].who and following.text.casefold().endswith(" tow"):
            # "Take A2 in tow".
            return True
        if not step.slots:
            return bool(self.sentences[-1].who) and self.relation in ("to", "at") and not self.steps
        if self.relation in _AIMING or step.has("part"):
            return True
        if not any(sentence.who for sentence in self.sentences):
            return False
        if not (verb := verb_for(step, self.language)):
            return step.value("turn") == "face" or step.has("act")
        near = step.value("act").startswith(("close", "keep")) or step.has("number")
        if "friend" in verb.takes or verb.name == "tow" or near:
            return True
        return "enemy" in verb.takes and not (verb.anyone or verb.nearest or self.relation)

    def _ours(self, piece: Piece) -> None:
        sentence, step = self.sentences[-1], self.step
        begun = bool(step.slots) and step.only("go", "turn", "act", *MARKS)
        following = self.run.peek()
        # "Ram B1 with A1", "hold, A1" and "move A1 ahead" all name her late.
        late = (
            self.relation == "with" or following.kind in _CLOSES or (begun and not self.steps[1:])
        )
        # "If B1 closes, A1 rams her".
        late |= len(self.steps) == 1 and self.steps[0].has("condition")
        forming = [each for each in self.steps if each.value("act") in FORMING]
        if forming and following.value == "formation":
            # "In column, A2 leading".
            forming[-1].add(replace(piece, kind="target", value="friend"))
            self.run.take()
        elif self._is_object():
            self._add(replace(piece, kind="target", value="friend"))
        elif not sentence.who and (late or not self.steps or not self.sentences[1:]):
            sentence.who = piece
            if step.has("target") if self.relation else self.steps and not begun:
                self.sentences.append(Sentence(following.start))
        elif not (sentence.who and self._names_again(piece, sentence.who)):
            if self.link in ("or", "else") or any(
                s.has("condition") and s.link for s in self.steps[-1:]
            ):
                raise Ambiguous(
                    "A condition is one ship's. Put a full stop before another's order."
                )
            # In "…and turn A2 left", the step that has been begun is hers.
            parted = following.kind in (*_CLOSES, "comma", "and")
            hers = begun and step.link and (parted or not step.has("act"))
            taken = [self.steps.pop()] if hers else []
            self.sentences.append(Sentence((step.first if hers else piece).start, piece, taken))
            self.link = ""
        self.relation = ""

    def _names_again(self, piece: Piece, who: Piece) -> bool:
        """Also for "A1, all ahead full", where "all" is her oars or engines."""
        if _are_same(piece, who):
            return True
        if piece.text.casefold() == "all" and who.ships[1:] and not self.link:
            # "A1 to A3 archers all target B6".
            return True
        if piece.text.casefold() != "all" or (
            self.run.peek().kind not in ("way", "pace") and (self.link or not self.steps)
        ):
            return False
        if self.steps:
            raise Ambiguous(
                "“all” means all your ships. Put their order first, on a line of its own, "
                "or leave the word out if only one is meant."
            )
        return True

    def _except(self, piece: Piece) -> None:
        """After the order, as in "all advance except A3, who holds"."""
        sentence = next((each for each in self.sentences[::-1] if each.who), None)
        odd = self.run.take()
        if not (sentence and sentence.who and sentence.who.value and odd.kind == "ours"):
            raise out_of_place(piece)
        left = tuple(code for code in sentence.who.ships if code not in odd.ships)
        sentence.who = replace(sentence.who, ships=left, value="some")
        parted = self.run.skip("comma", "dash")
        acts = self.run.peek().kind not in (*_CLOSES, "and", "then")
        if self.run.skip("who") or (acts and not parted and not odd.ships[1:]):
            self.sentences.append(Sentence(odd.start, odd, leans=True))
        elif self.run.peek().kind not in _CLOSES:
            raise Ambiguous(f"It is not clear where {piece.quoted} ends. Put a full stop there.")
        self.link = self.relation = ""


def _keeping(act: Piece) -> Piece:
    return replace(act, value="keep") if act.value.startswith("close") else act


def _joined(sentences: list[Sentence]) -> list[Sentence]:
    """A sentence that names no ships, or the same ones, goes on from the last."""
    joined: list[Sentence] = []
    for sentence in sentences:
        who = joined[-1].who if joined else None
        if who and _are_same(sentence.who or who, who):
            for step in sentence.steps[:1]:
                step.link = step.link or "comma"
            joined[-1].steps += sentence.steps
        elif sentence.who or sentence.steps:
            joined.append(sentence)
    for at, sentence in enumerate(joined):
        if sentence.steps and sentence.steps[0].link in ("later", "or", "else"):
            raise Unread("Say first what she is to do in this turn.")
        sentence.steps = whole_steps(sentence.steps)
        if at:
            _fill_in(sentence, joined[at - 1])
    return joined


def _are_same(one: Piece, other: Piece) -> bool:
    return (one.kind, one.ships) == (other.kind, other.ships)


def _fill_in(sentence: Sentence, before: Sentence) -> None:
    """What "A2 likewise", "A2 on B3" and "A2 board her" leave to the sentence before."""
    steps = sentence.steps
    aimed = [step for step in before.steps if step.has("target")]
    if len(steps) == 1 and steps[0].has("same") and steps[0].only("same", "go"):
        sentence.steps = before.steps
    elif len(steps) == len(aimed) == 1 and steps[0].only("target", "same"):
        retargeted = replace(aimed[0], slots=aimed[0].slots | steps[0].slots)
        sentence.steps = [retargeted if step is aimed[0] else step for step in before.steps]
    elif aimed and (hers := next((step for step in steps if step.has("target")), None)):
        if hers.value("target") != "her":
            return
        hers.slots["target"] = aimed[-1].slots["target"]
    else:
        return
    sentence.leans = True


def sentences_of(pieces: Sequence[Piece], language: Language) -> list[Sentence]:
    return _Grammar(pieces, language).read()
