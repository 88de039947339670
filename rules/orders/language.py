"""The verbs that every game understands. A rule set adds its own."""

from collections.abc import Iterable

from rules.orders.order import STANDING, Verb

MOVE = "move"
SHOOT = "shoot"
STANDING_SHOOT = "standing: shoot"

AHEAD = Verb(
    "ahead",
    MOVE,
    "ahead {amount}",
    ("forward", "forwards", "fwd", "f", "advance", "move", "straight"),
    ("distance",),
    leg=True,
)
BACK = Verb(
    "back",
    MOVE,
    "astern {amount}",
    ("astern", "backward", "backwards", "reverse", "bk", "back water"),
    ("distance",),
    leg=True,
)
PORT = Verb("port", MOVE, "{amount}° to port", ("left", "p", "l", "to port"), ("angle",), leg=True)
STARBOARD = Verb(
    "starboard",
    MOVE,
    "{amount}° to starboard",
    ("right", "stbd", "s", "r", "to starboard"),
    ("angle",),
    leg=True,
)
HOLD = Verb("hold", MOVE, "holds her place", ("stop", "stay", "wait", "halt", "hold position"))
TO = Verb("to", MOVE, "makes for {point}", ("goto", "make for", "head for"), ("point",), lasts=True)
ATTACK = Verb("attack", MOVE, "attacks {target}", ("engage",), ("enemy",), nearest=True, lasts=True)
WITHDRAW = Verb(
    "withdraw", MOVE, "withdraws from the battle", ("retreat", "flee", "retire"), lasts=True
)
CLEAR = Verb("clear", "clear", "has this turn's orders struck out", ("cancel", "clear orders"))
CLEAR_STANDING = Verb(
    "clear standing",
    STANDING,
    "has her standing orders reset, and drops any intent or plan carried over",
    ("clear standing orders", "cancel standing", "cancel standing orders"),
)
# Where ships act one by one.
MOVE_FIRST = Verb("move first", "first", "acts before the rest of her side", ("act first",))

FIRE = Verb("fire", SHOOT, "shoots at {target}", ("shoot",), ("enemy",), anyone="the best target")
HOLD_FIRE = Verb("hold fire", SHOOT, "holds fire", ("cease fire", "no fire", "dont shoot"))
ALWAYS_FIRE = Verb(
    "always fire", STANDING_SHOOT, "always shoots", ("always shoot", "fire at will"), lasts=True
)
ALWAYS_HOLD_FIRE = Verb(
    "always hold fire", STANDING_SHOOT, "never shoots", ("never fire", "never shoot"), lasts=True
)

CORE_VERBS = (AHEAD, BACK, PORT, STARBOARD, HOLD, TO, ATTACK, WITHDRAW, CLEAR, CLEAR_STANDING)
SHOOTING_VERBS = (FIRE, HOLD_FIRE, ALWAYS_FIRE, ALWAYS_HOLD_FIRE)


def standing(kind: str, name: str, says: str, *synonyms: str) -> Verb:
    return Verb(name, kind, says, synonyms, lasts=True)


class Language:
    def __init__(
        self,
        verbs: Iterable[Verb],
        sequenced: Iterable[str] = (),
        astern: Iterable[Verb] = (),
        gun_arcs: bool = False,
    ) -> None:
        """Ships act in the sequence in which they are given the `sequenced` kinds of order.

        The `astern` verbs may be followed by "from astern". With `gun_arcs`, to evade one ship is
        also to keep out of the arcs of her guns.
        """
        self.astern, self.gun_arcs = frozenset(astern), gun_arcs
        self.verbs, self.sequenced = tuple(verbs), frozenset(sequenced)
        self.phrases: dict[tuple[str, ...], Verb] = {}
        for verb in self.verbs:
            for phrase in (verb.name, *verb.synonyms):
                if self.phrases.setdefault(tuple(phrase.split()), verb) is not verb:
                    raise ValueError(f"two verbs are written “{phrase}”")
        # Whether any move, given to several ships, is made by them as a group.
        self.moves_as_one = any(verb.together for verb in self.verbs if verb.name == HOLD.name)
        self.has_plans = ("evade",) in self.phrases
        self.longest = max(map(len, self.phrases))
