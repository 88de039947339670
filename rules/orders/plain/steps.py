"""One thing that a ship is told to do, gathered from its words in whatever order they come."""

from dataclasses import dataclass, field, replace

from rules.orders.plain.phrases.pieces import Piece

# These are about a step, and do nothing alone.
MARKS = ("not", "never", "always", "first", "same", "aside", "far", "turns")
_RANGED = ("keep", "hold", "follow")
_HEADS = ("steer", "set", "bear", "course", "shape", "lay", "plot", "peel")
_SWINGS = ("swing", "swings", "veer", "veers")
_VAGUE = ("any", "idle", "hard", "her")
_AMOUNTS = ("number", "pace", "angle")
# "Straight back" and "steady astern" are not ahead.
_ANY_WAY = ("straight", "steady")


@dataclass
class Step:
    """It has at most one piece of each kind. A piece that does not fit starts the next step."""

    # What joins it to the step before: "comma", "and", "then", "later", "or" or "else".
    link: str = ""
    slots: dict[str, Piece] = field(default_factory=dict)
    # The word before its target or point: "to", "at", "from" or "with".
    relation: str = ""
    # That word, as it was typed.
    word: str = ""
    # Its verb comes after "to".
    purpose: bool = False
    # Its turn is to be made on the spot.
    spins: bool = False

    def has(self, *kinds: str) -> bool:
        return not self.slots.keys().isdisjoint(kinds)

    def only(self, *kinds: str) -> bool:
        return self.slots.keys() <= set(kinds)

    def value(self, kind: str) -> str:
        return self.slots[kind].value if kind in self.slots else ""

    def text(self, kind: str) -> str:
        return self.slots[kind].text.casefold() if kind in self.slots else ""

    @property
    def first(self) -> Piece:
        return min(self.slots.values(), key=lambda piece: piece.start)

    @property
    def denied(self) -> bool:
        return self.has("not", "never")

    @property
    def turns(self) -> bool:
        return self.has("turn", "side") or (self.has("angle") and self.value("angle") != "hard")

    @property
    def runs(self) -> bool:
        return self.has("way", "pace") or self.value("number") == "distance"

    @property
    def distance(self) -> Piece | None:
        """Its number, unless that is the size of a turn."""
        sizes_turn = self.turns and not self.runs and not self.has("compass")
        return None if sizes_turn else self.slots.get("number")

    @property
    def heads(self) -> bool:
        """Whether she is to go the way that it names, and not only to turn that way."""
        if self.has("point") and self.word == "to" and self.value("turn") == "any":
            return not self.text("turn").startswith("turn")
        swings = self.text("turn") in _SWINGS and self.has("compass")
        return swings or self.has("go") or not self.turns or self.text("turn").startswith(_HEADS)

    @property
    def faces(self) -> bool:
        toward = self.has("turn") and self.has("compass", "target")
        return toward and self.only("turn", "compass", "target", *MARKS)

    @property
    def fires(self) -> bool:
        act = self.value("act")
        shoots = act != "hold fire" and (act.endswith("fire") or act.startswith("fire"))
        return shoots or self.has("battery")

    @property
    def turns_about(self) -> bool:
        return "angle" in self.slots and self.slots["angle"].numbers == (180,)

    @property
    def loose(self) -> bool:
        """Whether it is a leg with no amount, as "turn left" is in "turn left and ram B1"."""
        measured = self.has("act", "number", "compass", "point") or self.value("way") == "back"
        vague = self._unsized or self.value("angle") == "180"
        return vague and not measured and self.value("pace") in ("", "full")

    @property
    def _unsized(self) -> bool:
        """In "sharp left 60" and "slightly left 10", the number says more than the word."""
        return self.value("angle") in ("", "hard", "15")

    @property
    def _sized(self) -> bool:
        return self.has("number") or not self._unsized

    def fits(self, piece: Piece) -> bool:
        kind = piece.kind
        if kind in ("not", "never", "always"):
            return self.only("not", "never", "always") and not self.has(kind)
        if kind in ("target", "point"):
            return not self.has("target", "point")
        if kind in ("first", "same", "aside", "turns"):
            return True
        if kind == "battery":
            shoots = self.only("target", "part", *MARKS) or self.value("act").endswith("fire")
            return shoots and not self.has("battery")
        if kind == "part":
            return not self.has("part")
        if kind == "act":
            # What may come before its verb, as in "at B1, fire" and "ten marines transfer".
            early = {
                "target": self.relation == "at" or piece.value == "tow",
                "number": self.value("number") == "crew",
            }
            return self.only(*MARKS, "part", "battery", *filter(early.get, early))
        if self.has("act"):
            return self._fits_act(piece)
        if kind in ("turn", "side", "angle", "compass"):
            return self._fits_turn(piece) and not self.has("point", "target")
        return self._fits_run(piece)

    def _fits_turn(self, piece: Piece) -> bool:
        kind, sized = piece.kind, self._sized or self.has("compass")
        if kind == "compass":
            return self._unsized and not self.has("compass")
        if piece.value == "hard":
            return not (self.has("angle") and self.runs)
        if self.runs or (self.has("go") and self.has("number") and not self.turns):
            # "Ahead 4 on heading 045".
            return piece.value == "course" and not self.has("compass")
        if kind == "side":
            return not self.has("side")
        if kind == "angle":
            return not sized
        if self.has("go") and self.has("number", "compass"):
            return False
        if piece.value == "course" and self.has("compass"):
            return True
        if piece.value == "face" and sized:
            return False
        if not self.has("turn") or piece.value == "spin":
            return True
        return not sized and (piece.value != "any" or not self.has("side", "angle"))

    def _fits_run(self, piece: Piece) -> bool:
        kind, bound = piece.kind, self.has("point", "target")
        if self.turns and not (self.value("turn") == "course" and self.runs):
            # The only such piece that a turn takes is its size.
            bare = kind == "number" and piece.value != "distance"
            if kind == "number" and self.has("compass") and self.heads and not bound:
                # "Steer north 4".
                return not self.has("number")
            return bare and not (self._sized or bound or self.has("compass"))
        if kind == "go" and piece.text.casefold().startswith(("by ", "under ")):
            return True
        if kind == "go":
            return not (self.has("go") and (bound or self.has("number", "compass")))
        if kind == "way":
            weak = self.text("way") in _ANY_WAY and not self.has("number")
            return weak or self.value("way") in ("", piece.value)
        if kind == "pace":
            slows = (self.value("pace"), piece.value) == ("half", "like")
            return (slows or self.value("pace") in ("", piece.value)) and not self.has("point")
        return not self.has("number")

    def _fits_act(self, piece: Piece) -> bool:
        if piece.kind in self.slots:
            return False
        if piece.kind == "number" and self.value("act") in ("line", "column"):
            # In "advance in line 4", it is the length of the run.
            return False
        if piece.kind == "number":
            ranged = self.value("act") in _RANGED or self.value("act").startswith("close")
            ranged |= self.value("act").endswith("fire") and piece.value == "distance"
            return not self.has("target") or piece.value == "crew" or ranged
        flees = self.value("act").endswith(("withdraw", "evade"))
        return piece.value == "hard" or (piece.kind == "compass" and flees)

    def add(self, piece: Piece) -> None:
        if piece.kind == "turn" and self.only("go") and self.value("go") == "idle":
            # "End with her bow to the east".
            self.slots.pop("go", None)
        if piece.kind == "compass" and self.has("go") and self.text("way") == "back":
            # "Head back west" is not astern.
            del self.slots["way"]
        old = self.slots.get(piece.kind)
        self.spins |= piece.value == "spin"
        # Of two words for one thing, "row" says more than "go", and "30°" more than "hard".
        if not old or old.value == "idle" or piece.value not in (*_VAGUE, old.value):
            self.slots[piece.kind] = piece

    def take_in(self, other: "Step") -> None:
        for piece in other.slots.values():
            self.add(piece)
        self.relation = self.relation or other.relation

    def completed_by(self, other: "Step") -> bool:
        """Whether a comma only parts two halves of one leg: "turn left, 30 degrees"."""
        if other.link not in ("comma", "") or self.denied:
            return False
        if self.has("condition") or other.has("condition"):
            return False
        if self.has("act", "battery"):
            # "Follow A2, 3 inches behind".
            ranged = self.value("act") in _RANGED and other.value("number") == "distance"
            # "Level with A1, on her left, an inch away".
            ranged |= self.has("part") and self.value("target") == "friend" and other.runs
            if ranged and other.text("way") == "astern" and other.only("number", "way"):
                other.slots["part"] = replace(other.slots.pop("way"), kind="part", value="stern")
            detail = other.only("part", "number", "target") and (ranged or not other.has("number"))
            aims = not other.has("target") or self.value("act") not in ("hold", "withdraw")
            news = [kind for kind, piece in other.slots.items() if piece.value != "her"]
            return detail and aims and not self.has(*news)
        if self.has("part") and self.value("target") == "friend" and not self.has("number"):
            # "On A1's port beam, 2 inches off".
            return other.only("number")
        if self.slots.keys() == {"target"} and other.value("part") in ("high", "low"):
            # "Everything on B1, at the hull".
            return other.only("part")
        if other.only("turn", "compass") and other.value("turn") in ("", "course"):
            steered = self.has("compass", "point", "target")
            return (self.runs and not steered) or self.only("go", "turn")
        if other.only("way") and self.has("way"):
            again = not other.link and other.value("way") == self.value("way")
            return again or (
                other.text("way").startswith(_ANY_WAY) and self.value("way") == "ahead"
            )
        trial = Step(slots=dict(self.slots))
        for piece in other.slots.values():
            if not trial.fits(piece):
                return False
            trial.add(piece)
        amount = other.only("go", *_AMOUNTS) and other.has(*_AMOUNTS)
        twice = self.has(*_AMOUNTS) and other.has(*_AMOUNTS)
        return (
            amount
            or other.only("way", "side")
            or (self.only("go", "turn", *_AMOUNTS) and not twice)
        )


def _repeats(step: Step, before: Step) -> bool:
    same = (
        before.has(kind)
        and (p.numbers or p.value) == (before.slots[kind].numbers or before.value(kind))
        for kind, p in step.slots.items()
    )
    return bool(step.slots) and step.link in ("", "comma") and all(same)


def whole_steps(steps: list[Step]) -> list[Step]:
    whole: list[Step] = []
    parts = {step.value("part") for step in steps if step.has("part")}
    parts |= {aim for aim in ("high", "low") if any(s.value("act") == f"fire {aim}" for s in steps)}
    for step in steps:
        if step.slots.keys() == {"not", "part"} and len(parts) > 1:
            # "Low, not high".
            continue
        if whole and step.only("part", "compass", "angle") and _repeats(step, whole[-1]):
            # "Up the table (north)".
            continue
        placed = whole and whole[-1].has("part") and whole[-1].value("target") == "friend"
        if placed and step.only("way") and step.text("way").startswith("same"):
            # In her place by a friend, she takes that ship's heading in any case.
            continue
        if whole and whole[-1].only("always", "turns") and not step.has("condition"):
            # "Until further orders, fire low".
            step.take_in(whole[-1])
            step.link = whole.pop().link
        lasting = step.has("always", "turns") and step.only("always", "turns")
        if whole and lasting and step.link in ("", "comma") and not whole[-1].has("condition"):
            # "Fire low, every turn".
            whole[-1].take_in(step)
        elif whole and whole[-1].completed_by(step):
            whole[-1].take_in(step)
        else:
            whole.append(step)
    return whole
