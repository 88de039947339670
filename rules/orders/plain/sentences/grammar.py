"""Group the pieces of a line into sentences: some ships, and the steps that they are to take."""

from collections.abc import Sequence
from dataclasses import replace

from rules.orders.errors import Ambiguous
from rules.orders.language import Language
from rules.orders.plain.phrases.measures import BANDS
from rules.orders.plain.phrases.pieces import END, Piece, Unread, out_of_place
from rules.orders.plain.sentences.ellipsis import Sentence, are_same, is_one, joined_up
from rules.orders.plain.sentences.senses import CLOSES, LINKS, Senses
from rules.orders.plain.steps import MARKS, Step
from rules.orders.plain.verbs import CHASING, CLOSING, FORMING, verb_for

_AIMING = ("to", "at", "from")
_RELATIONS = (*_AIMING, "with")
# Straight after "cut", these are what is cut.
_BINDING = ("hold", "lash", "line", "grapple")
# With no verb, these give her a target and not a course.
_AGAINST = ("", "-", "→", "onto", "for")
_CONTACTS = {"into": "ram", "onto": "attack"}
_AIMS = ("high", "low")
_GUIDING = ("dress", "guid", "cent", "lead", "head")
_MOST_STEPS = 24


class _Grammar(Senses):
    def read(self) -> list[Sentence]:
        while (piece := self.run.take()) is not END:
            if self._sums_up(piece):
                if self.sentences[1:]:
                    self.sentences.append(Sentence(piece.start, replace(piece, kind="both")))
            elif self._rests(piece):
                self._add(replace(piece, kind="act", value="hold"))
            elif piece.kind in ("ours", "rest"):
                self._ours(piece)
            elif piece.text.casefold() == "but" and self._ends_with_friend():
                self._except(piece)
            elif piece.kind in (*LINKS, "dash", "stop", "before", "after"):
                self._link(piece)
            elif piece.kind == "through" and self.run.peek().kind in ("theirs", "her"):
                self.relation = "at"
            elif piece.kind in _RELATIONS:
                self._relate(piece)
            elif piece.text.casefold() == "but not" and self.run.peek().kind != "ours":
                self.link = "comma"
                self._add(replace(piece, kind="not"))
            elif self.step.value("act") == "cut" and piece.value in _BINDING and not self.relation:
                # "Cut the lines holding her to B1".
                self.run.skip("her")
            elif piece.kind == "always" and self.step.slots:
                self.step.add(piece)
            elif piece.value == "back" and self.step.value("act") == "follow":
                self._add(replace(piece, kind="part", value="stern"))
            elif piece.text.casefold() == "who" and (friend := self._friend_before()):
                # "Follow A1, who heads east".
                self.sentences.append(Sentence(piece.start, friend, leans=True))
                self.link = ""
            elif piece.kind == "through" and self.run.peek().kind in (*CLOSES, *LINKS, "point"):
                # "Chop the ropes through".
                continue
            elif piece.kind == "both":
                self._both(piece)
            elif piece.kind == "except":
                self._except(piece)
            elif piece.kind in ("theirs", "her"):
                self._target(piece)
            elif piece.kind == "condition":
                self._condition(piece)
            else:
                self._add(self.in_context(piece))
        return joined_up(self.sentences)

    def _sums_up(self, piece: Piece) -> bool:
        """As in "A1 on B1, A2 on B2, all ramming", where it is only those that were named."""
        following = self.run.peek()
        manner = following.kind == "part" or following.text.casefold().endswith("ing")
        manner |= following.value in ("aim high", "aim low")
        manner |= following.kind == "compass" and self.sentences[1:] != []
        paired = [each.steps for each in self.sentences if each.steps]
        manner |= following.kind == "act" and all(s.only("target") for p in paired for s in p)
        manner |= following.kind == "at" and all(s.only("part") for p in paired for s in p)
        named = any(each.who and each.steps for each in self.sentences)
        manner |= self.run.peek(following.kind == "at").kind == "pace" and self.sentences[1:] != []
        counted = piece.text.casefold().startswith("all ") and not piece.text.endswith("s")
        if not ((piece.text.casefold() == "all" or (counted and manner)) and named and self.link):
            return False
        ships = {code for each in self.sentences for code in (each.who or END).ships}
        if following.text.isalpha() and following.numbers == (len(ships),):
            # "All four at full speed".
            manner = bool(self.run.take())
        return manner

    def _rests(self, piece: Piece) -> bool:
        ends = self.run.peek().kind in CLOSES and self.link in ("and", "then")
        return piece.text.casefold() in ("rest", "rests") and ends

    def _friend_before(self) -> Piece | None:
        ship = self.run.peek(-3 if self.link == "comma" else -2)
        aimed = bool(self.steps) and self.steps[-1].value("target") == "friend"
        told = self.run.peek().kind in ("go", "way", "turn") or self.run.peek().value == "hold"
        return ship if aimed and told and ship.kind == "ours" and is_one(ship) else None

    def _ends_with_friend(self) -> bool:
        return self.run.peek().kind == "ours" and self.run.peek(1).kind in CLOSES

    def _relate(self, piece: Piece) -> None:
        ends = self.run.peek().kind in (*CLOSES, *LINKS)
        # A line that is cut into sentences may be cut after "with".
        ends &= not (piece.kind == "with" and self.link and self.run.peek() is END)
        if piece.text.casefold() == piece.kind and ends:
            raise Unread(f"Something is missing after {piece.quoted}.")
        deed = _CONTACTS.get(piece.text.casefold()[-4:])
        if deed and self.run.peek().kind == "theirs" and self.step.slots.keys() == {"go"}:
            self.step.slots = {"act": replace(self.step.slots["go"], kind="act", value=deed)}
        toward = piece.kind == "to" and piece.text.casefold() not in _AGAINST
        if toward and not self.steps and self.run.peek().kind == "theirs":
            self._add(replace(piece, kind="go", value="any"))
        self.relation, self.word = piece.kind, piece.text.casefold()
        if self.word == "on" and self.step.value("way") == "back" and self._ends_with_friend():
            # "Fall back on A1".
            self.relation = self.word = "to"

    def _link(self, piece: Piece) -> None:
        kind, following = piece.kind, self.run.peek()
        if following.kind == "turns" and piece.text.casefold() in ("next", "following", "coming"):
            # "For the next 3 turns".
            self.relation = ""
            return
        if kind in ("before", "after"):
            kind = self._sequence(piece)
        elif kind in ("later", "then") and self._is_put_off(piece):
            # "Ahead 3, and ram B1 next turn".
            hooks = [s for s in self.steps[-2:-1] if s.link == "then" and self.step.link == "and"]
            # In "then grapple and board next turn", both are put off.
            hooks = [step for step in hooks if step.value("act") == "grapple"]
            (hooks[0] if hooks else self.step).link = "later"
            return
        elif kind == "then" and self.step.link in ("and", "comma") and self._is_late(following):
            self.step.link = "then"
            return
        elif kind == "later" and self.step.slots:
            raise Ambiguous(
                f"Put a comma before or after {piece.quoted}, to show what it is about."
            )
        elif kind == "stop" and self.steps:
            self.sentences.append(Sentence(following.start))
        kind = kind if kind in LINKS else "comma"
        self.link, self.relation = max(self.link, kind, key=LINKS.index), ""

    def _is_late(self, following: Piece) -> bool:
        """As in "and rams him afterwards", or "and attacks then B4"."""
        return following.kind in CLOSES or (self.step.only("act") and following.kind == "theirs")

    def _is_put_off(self, word: Piece) -> bool:
        later = word.kind == "later" or (word.text.casefold() == "next" and bool(self.steps[1:]))
        ends = (*CLOSES, "comma", "then", "and") if self.step.link else CLOSES
        return later and bool(self.step.slots) and self.run.peek().kind in ends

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
        if piece.kind == "after" and following.kind == "go" and self.run.peek(1).kind in CLOSES:
            # Ships shoot and board after they move in any case.
            self.run.take()
        elif (piece.kind == "before") != bool(self.steps):
            raise Unread("Give the steps in the order that they are done, with “then” between.")
        return "and"

    def _add(self, piece: Piece) -> None:
        step = self.step
        # In "full ahead 30 left", the number goes with what follows it.
        turns = piece.kind == "number" and step.has("pace") and self.run.peek().kind == "side"
        if not step.slots or turns or not step.fits(piece):
            purpose = self.relation == "to" and piece.kind in ("act", "battery")
            link = self.link or ("and" if purpose else "")
            self.steps.append(step := Step(link, purpose=purpose))
        elif step.only("target") and not step.relation and piece.kind in ("go", "turn"):
            # In "let B6 pass", that is what the enemy does.
            raise out_of_place(step.slots["target"])
        if len(self.steps) > _MOST_STEPS:
            raise Unread("That is too much for one order. Say it in fewer words.")
        step.add(piece)
        ranging = ("to", "at") if step.value("act").startswith("close") else ("to",)
        if piece.kind in ("target", "point"):
            # In "close to 3 of B1", the "to" is that of the range.
            if self.relation == "from" and step.relation == "range":
                # "Move to 5 from B1".
                step.slots.pop("go", None)
                step.slots.pop("way", None)
            step.word = self.word if self.relation or step.has("part") else ""
            toward = "to" if step.text("go").endswith((" for", " to", " toward")) else ""
            toward = "at" if step.text("go").endswith(" on") else toward
            step.relation = self.relation or step.relation or toward
        elif piece.kind == "number" and self.relation == "from" and step.has("act"):
            # "Approach no nearer than 6 to B1".
            step.slots["act"] = _keeping(step.slots["act"])
            step.relation = "range" if piece.scale in BANDS else step.relation
        elif piece.kind == "number" and (self.relation in ranging or piece.scale in BANDS):
            step.relation = "range"
        elif piece.kind == "pace" and self.relation == "at":
            step.relation = step.relation or "pace"
        self.link = self.relation = ""

    def _target(self, piece: Piece) -> None:
        if piece.value == "any" and self.relation == "with" and self.step.has("act"):
            # "Fire at B2 with whatever bears".
            self.relation = ""
        elif piece.kind == "theirs":
            self._add(replace(piece, kind="target"))
        elif self._takes_her():
            self._add(replace(piece, kind="target", value="her"))
        elif "same" in piece.text.casefold():
            raise out_of_place(piece)
        elif self.run.peek().kind != "battery":
            # As in "bring her about", and "ram B1 on her quarter".
            self.relation = ""

    def _takes_her(self) -> bool:
        step, following = self.step, self.run.peek().kind
        if step.has("target"):
            return False
        owned = following == "battery" or (following == "act" and step.value("act") == "hold")
        owned |= following == "act" and self.run.peek().text.casefold().endswith(("ers", "ines"))
        shot = self.run.peek()
        owned |= (
            shot.value == "fire" and step.value("act") == "fire" and not shot.text.endswith("ing")
        )
        owned |= following == "theirs" and not self.run.peek().ships
        if step.text("act").startswith("wait") or (
            step.value("act") == "cut" and following in _RELATIONS
        ):
            return False
        if owned and self.run.peek(-1).text.casefold() == "her":
            # "Hold her missiles", and "fire her port guns at B1".
            return False
        if step.value("turn") == "face" and following in ("compass", "to", "at"):
            # "Point her north".
            return False
        if self.relation == "with" and step.has("go") and step.only("go"):
            # "A2 goes with her".
            step.slots = {"act": replace(step.slots["go"], kind="act", value="follow")}
        if step.has("act") or step.value("turn") == "face" or step.value("part") in _AIMS:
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
        if step.text("same") == "same as" and not step.has("target"):
            return True
        if step.has("target", "point", "same"):
            return False
        following = self.run.peek()
        if self.sentences[-1].who and following.text.casefold().endswith(" tow"):
            # "Take A2 in tow".
            return True
        if step.slots and step.only("always") and not self.sentences[-1].who:
            # "Standing order for A5: shoot".
            return False
        if not step.slots:
            return bool(self.sentences[-1].who) and self.relation in ("to", "at") and not self.steps
        if following.kind == "at" and not any(sentence.who for sentence in self.sentences):
            # "Go for the rigging: A1 at B2".
            return False
        placed = step.has("part") and step.value("part") not in _AIMS
        if self.relation in _AIMING or placed or step.text("go").endswith(" to"):
            return True
        if _wants_leader(step) or (step.value("act") == "follow" and following.kind == "ours"):
            return True
        if not any(sentence.who for sentence in self.sentences):
            return False
        if step.denied and self.sentences[-1].who and following.kind in (*CLOSES, "comma"):
            return True
        if step.text("act") in ("bail out", "bails out"):
            return True
        chases = step.value("act") == CHASING or (self.relation and step.only("go"))
        if chases and self.sentences[-1].who and following.kind in CLOSES:
            return True
        if not (verb := verb_for(step, self.language)):
            return step.value("turn") == "face" or step.has("act") or step.relation == "range"
        near = step.value("act").startswith(("close", "keep")) or step.has("number")
        if "friend" in verb.takes or verb.name == "tow" or near:
            return True
        return "enemy" in verb.takes and not (verb.anyone or verb.nearest or self.relation)

    def _is_hers(self) -> bool:
        """Whether she is the one that acts, as in "a volley from A3" and "archers on A3 shoot"."""
        verb = verb_for(self.step, self.language)
        aboard = self.run.peek(-2).text.casefold() == "on" and not self.step.has("target")
        aboard &= self.step.value("act") not in (*FORMING, CLOSING) and not (
            verb and "friend" in verb.takes
        )
        if not (aboard or self.relation == "from"):
            return False
        return not self.sentences[1:] and not (verb and verb.name in ("keep", "evade", "withdraw"))

    def _clause_start(self) -> int:
        return max((at for at, step in enumerate(self.steps) if step.link), default=0)

    def _is_for_her(self) -> bool:
        """As in "three inches ahead for A2", and "cut the grapnels on A4"."""
        step, word = self.step, self.run.peek(-2).text.casefold()
        ends = self.run.peek().kind in (*CLOSES, "comma", "and", "dash")
        if not (step.slots and ends) or (self.sentences[-1].who and not self._clause_start()):
            return False
        if step.value("act") in ("cut", "unlash") or step.has("aside"):
            return not self.sentences[-1].who and word != "from"
        waits = step.text("act").startswith("wait") or step.only("go", "turn")
        return word == "for" and not waits and not (self.sentences[-1].who and step.has("go"))

    def _ours(self, piece: Piece) -> None:
        sentence, step = self.sentences[-1], self.step
        begun = bool(step.slots) and step.only("go", "turn", "act", *MARKS)
        begun |= not sentence.who and step.has("act") and step.only("act", "part")
        following = self.run.peek()
        # "Ram B1 with A1", "hold, A1" and "move A1 ahead" all name her late.
        late = self.relation == "with" or following.kind in CLOSES or (begun and not self.steps[1:])
        # "If B1 closes, A1 rams her".
        tested = len(self.steps) == 1 and self.steps[0].has("condition")
        forming = [each for each in self.steps if each.value("act") in FORMING]
        if forming and forming[-1].value("act") == "line" and following.value == "middle":
            # "Line abreast, with A3 in the middle".
            forming[-1].add(replace(piece, kind="target", value="friend"))
            forming[-1].add(self.run.take())
            self.link = ""
        elif forming and (following.value == "leader" or self._goes_first(forming[-1])):
            # "In column, A2 leading".
            forming[-1].add(replace(piece, kind="target", value="friend"))
            self.run.take()
        elif forming and forming[-1].value("act") == "column" and self.run.skip("first"):
            self._add(replace(piece, kind="aside", value="next"))
        elif forming and self._is_guide(forming[-1]):
            forming[-1].add(replace(piece, kind="target", value="friend"))
        elif not sentence.who and step.has("act", "battery") and self._is_hers():
            sentence.who = piece
        elif not sentence.who and self.link and any(_is_led_by(s, piece) for s in forming):
            # "Line astern behind A1, A1 heads east".
            self.sentences.append(Sentence(piece.start, piece))
            self.link = ""
        elif self._is_for_her():
            taken = self.steps[self._clause_start() :] if sentence.who else []
            if taken:
                del self.steps[-len(taken) :]
                self.sentences.append(Sentence(taken[0].first.start, piece, taken))
            else:
                sentence.who = piece
            self.sentences.append(Sentence(following.start))
        elif self._is_object():
            self._add(replace(piece, kind="target", value="friend"))
        elif (
            piece.kind == "rest"
            and self.steps
            and self.link
            and not (sentence.who or tested or forming)
        ):
            # The order before is for other ships, who are not named.
            self.sentences.append(Sentence(piece.start, piece))
            self.link = ""
        elif not sentence.who and (late or tested or not self.steps or not self.sentences[1:]):
            sentence.who = piece
            whole = step.has("target") if self.relation else self.steps and not (begun or tested)
            # In "ram B1 with A1 if she closes", the condition is of the same order.
            if whole and following.kind != "condition":
                self.sentences.append(Sentence(following.start))
        elif not (sentence.who and self._names_again(piece, sentence.who)):
            if self.link in ("or", "else") or any(
                s.has("condition") and s.link for s in self.steps[-1:]
            ):
                raise Ambiguous(
                    "A condition is one ship's. Put a full stop before another's order."
                )
            if self.relation and not self.link and following.kind not in ("act", "battery"):
                # In "go with A2 to 12,15", she is given no order of her own.
                raise out_of_place(piece)
            # In "…and turn A2 left", the step that has been begun is hers.
            parted = following.kind in (*CLOSES, "comma", "and")
            hers = begun and step.link and (parted or not step.has("act"))
            taken = [self.steps.pop()] if hers else []
            start = (step.first if hers else piece).start
            # With nothing between, she may be part of the order before.
            runs_on = not self.link and not taken
            self.sentences.append(Sentence(start, piece, taken, runs_on, self.link == "then"))
            self.link = ""
        self.relation = ""

    def _goes_first(self, forming: Step) -> bool:
        """As in "in column, A3 first"."""
        led = any(step.has("target") for step in self.steps)
        return self.run.peek().kind == "first" and forming.value("act") == "column" and not led

    def _is_guide(self, forming: Step) -> bool:
        """As in "line abreast facing east, dressing on A1"."""
        dressing = self.relation == "at" and self.word.startswith(_GUIDING)
        return dressing and self.step is not forming and not forming.has("target")

    def _names_again(self, piece: Piece, who: Piece) -> bool:
        """Also for "A1, all ahead full", where "all" is her oars or engines."""
        if are_same(piece, who):
            return True
        if piece.text.casefold() == "all" and who.ships[1:] and not (self.link and self.steps):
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

    def _both(self, piece: Piece) -> None:
        """As in "A1 left 30, A2 right 30, then both ahead 2"."""
        last = [each.who for each in self.sentences if each.who and each.steps]
        guns = [step for step in self.steps if step.has("battery")]
        if guns[1:] or (last and len(last[-1].ships) == 2):
            return
        if not (last[1:] and all(map(is_one, last[-2:]))):
            if self.run.peek().kind == "part":
                # "Port at B2, starboard at B5, both high".
                return
            raise out_of_place(piece)
        self.sentences.append(Sentence(piece.start, piece))

    def _except(self, piece: Piece) -> None:
        """After the order, as in "all advance except A3, who holds"."""
        sentence = next((each for each in self.sentences[::-1] if each.who), None)
        odd = self.run.take()
        if not (sentence and sentence.who and sentence.who.value and odd.kind == "ours"):
            raise out_of_place(piece)
        left = tuple(code for code in sentence.who.ships if code not in odd.ships)
        sentence.who = replace(sentence.who, ships=left, value="some")
        parted = self.run.skip("comma", "dash")
        acts = self.run.peek().kind not in (*CLOSES, "and", "then")
        if self.run.skip("who") or (acts and not parted and not odd.ships[1:]):
            self.sentences.append(Sentence(odd.start, odd, leans=True))
        elif self.run.peek().kind not in CLOSES:
            raise Ambiguous(f"It is not clear where {piece.quoted} ends. Put a full stop there.")
        self.link = self.relation = ""


def _wants_leader(step: Step) -> bool:
    """As in "line up behind A1", and "line astern of the flagship"."""
    words = step.text("act")
    trails = words.endswith(("behind", "astern")) and not words.startswith("line astern")
    trails |= words in ("follow", "line up on", "form on", "form up on", "regroup on", "rally on")
    level = step.value("act") == "abreast / follow" and words.startswith("stay")
    level |= words == "close up"
    return level or (step.value("act") in ("follow", "column") and trails)


def _is_led_by(step: Step, leader: Piece) -> bool:
    return step.slots.get("target", END).ships == leader.ships


def _keeping(act: Piece) -> Piece:
    return replace(act, value="keep") if act.value.startswith("close") else act


def sentences_of(pieces: Sequence[Piece], language: Language) -> list[Sentence]:
    return _Grammar(pieces, language).read()
