"""Settle a word that has several senses by its neighbours, as a line is being read."""

from collections.abc import Sequence
from dataclasses import replace

from rules.orders.errors import Ambiguous
from rules.orders.language import Language
from rules.orders.plain.lexicon import named
from rules.orders.plain.phrases.pieces import Piece, Run, out_of_place
from rules.orders.plain.placing import is_deployment
from rules.orders.plain.sentences.ellipsis import Sentence
from rules.orders.plain.steps import Step
from rules.orders.plain.verbs import FORMING, OUTFLANKING, verb_for

# From the weakest to the strongest.
LINKS = ("", "comma", "and", "then", "later", "or", "else")
CLOSES = ("end", "stop")
# Straight before another order, each of these forbids it.
_STOPS = ("stop", "stops", "hold", "holds", "halt", "cancel", "belay", "scrap", "scrub")
_DEEDS = ("act", "go", "turn", "way", "pace", "compass")
# After "fire to port", these show that no turn is meant.
_ASIDE = (*CLOSES, *LINKS, "at", "theirs")
_ENDS = {"ahead": "fore", "bow": "fore", "back": "aft", "stern": "aft"}
# With a way and no target, as in "charge forward 5", these only say that she goes.
_ALSO_GOING = ("charg", "shoot", "dart", "strik", "track", "follow", "cover", "head")
_ALSO_TURNING = ("cut", "hook", "break", "dodge", "jink", "duck", "circle")
_RUSHING = ("rush", "rushes", "push", "pushes", "press", "presses")
# These mean something only beside words that would have taken them by now.
_STRAY = ("none", "who", "last", "hindmost", "between", "bound", "respectively", "through", "unit")
_SHUNNING = ("", "hold", "keep", "evade")


class Senses:
    """How far the pieces have been read, and the sentences so far."""

    def __init__(self, pieces: Sequence[Piece], language: Language) -> None:
        self.run, self.language = Run(pieces), language
        self.sentences = [Sentence(0)]
        # What has been read since the last step's last piece.
        self.link = self.relation = self.word = ""

    @property
    def steps(self) -> list[Step]:
        return self.sentences[-1].steps

    @property
    def step(self) -> Step:
        """The step that the next piece may join. It is empty after a comma or the like."""
        return self.steps[-1] if self.steps and not self.link else Step()

    def in_context(self, piece: Piece) -> Piece:
        """Some words depend on their neighbours."""
        step, following = self.step, self.run.peek()
        aimed_before = self.link == "comma" and bool(self.steps) and self.steps[-1].has("target")
        placed = aimed_before and following.value == "side"
        placed |= step.has("target", "act") or following.text.casefold() in ("beam", "quarter")
        shoots = step.value("act").endswith("fire")
        shoots &= following.value != "oars"
        shoots &= not step.has("target") or (following.value == "side" and bool(self.relation))
        if piece.kind == "side" and following.value == "side" and "fire" in self.run.peek(1).value:
            # "Port side, fire".
            self.run.take()
            return replace(piece, kind="battery")
        if piece.kind == "side" and following.value == "side" and step.slots.keys() == {"turn"}:
            # "Turn her port side to B2".
            self.run.take()
            return replace(piece, kind="battery")
        gunned = any(each.has("battery") for each in self.steps[-1:]) and bool(self.link)
        gunned |= not self.steps and self.run.peek(1).kind == "at"
        if piece.kind == "side" and following.value == "side" and gunned:
            # "Left guns on B3, right side on B4".
            self.run.take()
            return replace(piece, kind="battery")
        if piece.kind == "side" and following.kind == "part" and placed and not shoots:
            # "On her port quarter".
            for each in self.steps[-1:]:
                if each.value("act").startswith("swipe") and each.value("part") == "oars":
                    del each.slots["part"]
            return replace(self.run.take(), scale=piece.value)
        if piece.kind == "side" and following.value == "side":
            self.run.take()
            following = self.run.peek()
        keeps = step.text("act") in ("keep", "keeps") and step.has("always", "turns")
        keeps &= step.only("act", "always", "turns")
        if keeps and piece.kind in _DEEDS:
            # "From now on keep firing".
            del step.slots["act"]
        if step.only("act") and step.value("act") == "keep" and piece.kind in _DEEDS:
            if piece.text.casefold() == "back" and following.kind != "number":
                # "Keep the flagship well back".
                step.slots["act"] = replace(step.slots["act"], value="evade")
                return replace(piece, kind="aside", value="steady")
            if step.text("act").endswith(("off", "back")) and piece.kind == "act":
                # "Hold off ramming".
                step.slots, self.relation = {"not": replace(step.slots["act"], kind="not")}, ""
            else:
                # "Keep firing".
                step.slots.clear()
                self.link = self.steps.pop().link
        if piece.kind == "side" and step.value("act").endswith("fire") and following.kind in _ASIDE:
            if (piece.text.casefold(), following.kind) == ("right", "at"):
                raise Ambiguous("“right” may be her starboard guns, or “straight”.")
            return replace(piece, kind="battery")
        aimed = step.has("act") and (step.has("target") or self.relation == "at")
        aimed |= step.value("act").endswith(("fire", "attack"))
        if piece.text.casefold() in ("sails", "sails on", "sail" * self._is_owned()) and aimed:
            return replace(piece, kind="part", value="high")
        again = self.link and any(
            each.has("battery") or "broadside" in each.text("act") for each in self.steps[-1:]
        )
        if piece.kind == "side" and again and following.kind in ("at", "theirs"):
            # "Port broadside at B1, starboard at B2".
            return replace(piece, kind="battery")
        if piece.kind == "compass" and following.value == "course" and step.text("act") == "hold":
            # "Hold an easterly course".
            step.slots = {"go": replace(step.slots["act"], kind="go", value="any")}
        stops = step.only("act") and step.text("act") in _STOPS and not self.relation
        if stops and piece.kind in ("act", "go", "turn") and piece.value not in ("face", "hold"):
            step.slots = {"not": replace(step.slots["act"], kind="not")}
        # "Fire astern" is no move.
        going = following.kind in ("way", "compass") or following.value in ("course", "distance")
        going &= (piece.value, following.value) != ("follow", "back")
        going &= (piece.value, self.run.peek(1).value) != ("follow", "stern")
        if going and piece.text.casefold().startswith(_ALSO_GOING) and piece.kind == "act":
            beyond = {self.run.peek(1).kind, self.run.peek(2).kind}
            if beyond.isdisjoint(("theirs", "ours", "her")) or not beyond.isdisjoint(LINKS):
                return replace(piece, kind="go", value="any")
        if following.kind == "side" and piece.text.casefold().removesuffix("s") in _ALSO_TURNING:
            return replace(piece, kind="turn", value="any")
        shooting = step.value("act").startswith("fire") or step.has("battery")
        if piece.value == "attack" and self.relation == "to" and shooting:
            # "Fire at B2 to sink her".
            return replace(piece, value="fire")
        if piece.kind == "compass" and self.relation == "to" and step.slots.keys() == {"angle"}:
            # "Wear round to the south" is one turn.
            step.slots = {"turn": replace(step.slots["angle"], kind="turn", value="any")}
        if piece.text.casefold() == "line" and step.value("act").startswith("close"):
            # In "catch up with the line", it is no order to form one.
            raise out_of_place(piece)
        if piece.value == OUTFLANKING and following.kind in ("number", "point", "compass"):
            # "Go straight for 3 inches".
            return replace(piece, kind="go", value="any")
        if piece.text.casefold() == "go in" and following.value in FORMING:
            return replace(piece, kind="go", value="idle")
        if piece.text.casefold() == "broadside on" and not step.has("act", "turn", "go"):
            return replace(piece, kind="act", value="fire")
        if piece.text.casefold().startswith("take") and following.kind == "number":
            # "Take them on 4 inches".
            return replace(piece, kind="go", value="any")
        if piece.text.casefold() in _RUSHING and following.kind == "theirs":
            return replace(piece, kind="act", value="attack")
        if piece.value == "clear" and self.relation == "to":
            raise out_of_place(piece)
        if (
            piece.text.casefold() == "bows"
            and self.relation == "with"
            and following.kind != "compass"
        ):
            return replace(piece, kind="act", value="fire")
        placed = piece.text.casefold() == "back" and self.relation == "at"
        if placed and following.kind in (*CLOSES, *LINKS):
            # "At the back" is no move.
            raise out_of_place(piece)
        if piece.text.casefold() == "bows on" and step.has("target"):
            # "Engage B2 bows on" is no order to the archers.
            return replace(piece, kind="part", value="bow")
        if piece.value == "bow" and following.kind == "compass":
            return replace(piece, kind="turn", value="face")
        away = piece.kind == "compass" and self.relation == "from" and self.word != "off"
        if (piece.value == "leader" and self.steps) or away:
            raise out_of_place(piece)
        if piece.value == "middle" and not is_deployment(self.language):
            if not (step.has("act") and step.value("target") == "" and step.has("target")):
                raise out_of_place(piece)
            # "Ram B1 in the middle".
            return replace(piece, kind="part", value="side")
        if battery := self._bearing(piece):
            return replace(piece, kind="battery", value=battery)
        if piece.kind == "act" and self.relation == "from" and step.value("act") in _SHUNNING:
            # What she goes away from is no order.
            raise out_of_place(piece)
        verb = verb_for(step, self.language)
        aims = verb and verb.anyone and not step.has("target") and following.kind != "number"
        if piece.kind in _STRAY or (piece.kind == "way" and aims):
            raise out_of_place(piece)
        return piece

    def _is_owned(self) -> bool:
        """Whether the word just read comes after "B1's"."""
        return self.run.peek(-2).kind == "theirs" and self.run.peek(-2).text.endswith("s")

    def _bearing(self, piece: Piece) -> str:
        """The guns that are meant by "fire ahead at B2" and "fire from the stern"."""
        if not (self.step.value("act") == "fire" and named(self.language, "fire fore guns")):
            return ""
        aimed = self.run.peek().kind in ("at", "theirs") and not self.step.has("target")
        if aimed and (piece.kind == "way" or (piece.kind == "part" and self.relation == "from")):
            return _ENDS.get(piece.value, "")
        return ""
