"""Fill in what a sentence leaves to the one before it: its ships, its verb or its target."""

from dataclasses import dataclass, field, replace

from rules.orders.errors import Ambiguous
from rules.orders.names import Names
from rules.orders.plain.phrases.inversions import TARGETING
from rules.orders.plain.phrases.pieces import END, Piece, Unread, out_of_place
from rules.orders.plain.steps import Step, whole_steps
from rules.orders.plain.verbs import CHASING, FORMING, HELPING, slots_but

_UNSIZED = ("go", "turn", "compass", "way")
_AIMED = ("ram", "board", "swipe")
_ATTACKS = (*_AIMED, "swipe / fire", "grapple", "fire")


@dataclass
class Sentence:
    start: int
    who: Piece | None = None
    steps: list[Step] = field(default_factory=list)
    # It cannot be read without the sentence before it.
    leans: bool = False
    # "Then" comes before its ships.
    after: bool = False
    # A range that it gives is the least to keep, and none to close to.
    wary: bool = False
    # Its filler that might have meant something.
    passed: list[Piece] = field(default_factory=list)


def joined_up(sentences: list[Sentence]) -> list[Sentence]:
    """A sentence that names no ships, or the same ones, goes on from the last."""
    joined: list[Sentence] = []
    for sentence in sentences:
        who = joined[-1].who if joined else None
        if sentence.who and len(joined) == 1 and not who and _is_for_all(sentence):
            sentence.steps[0].link = sentence.steps[0].link or (
                "then" if sentence.after else "comma"
            )
            joined[0].who = sentence.who
            joined[0].steps += sentence.steps
        elif who and _is_otherwise(sentence, joined[-1]):
            sentence.steps[0].link = "else"
            joined[-1].steps += sentence.steps
        elif sentence.who and sentence.who.kind == "both":
            sharing = joined if sentence.who.value == "all" else joined[-2:]
            for each in sharing:
                each.steps += [replace(step, slots=dict(step.slots)) for step in sentence.steps]
                each.leans |= each is not sharing[0]
        elif (who and are_same(sentence.who or who, who)) or (joined and not (who or sentence.who)):
            for step in sentence.steps[:1]:
                step.link = step.link or "comma"
            joined[-1].steps += sentence.steps
        elif sentence.who or sentence.steps:
            joined.append(sentence)
    joined = _under_heading(_without_title(joined))
    _share_amount(joined)
    for at, sentence in enumerate(joined):
        if sentence.steps and sentence.steps[0].link in ("later", "or", "else"):
            raise Unread("Say first what she is to do in this turn.")
        for step in (s for s in sentence.steps if not at and s.text("same") == "same again"):
            step.slots["same"] = replace(step.slots["same"], value="last")
        sentence.steps = whole_steps(sentence.steps)
        # Alone, a bare number may not be taken for a ship.
        sentence.leans |= bool(at) and (sentence.who or END).text[:1].isdigit()
        _copy(sentence, joined[:at])
        _bind(sentence, joined[:at])
        if at and not (model_of(sentence) or repeats(sentence)):
            _fill_in(sentence, joined[at - 1], _is_among(sentence, joined[:at]))
            _go_on(sentence, joined[at - 1])
            _aim_alike(sentence, joined[:at])
    return _without_leader(joined)


def and_so_on(sentence: Sentence, names: Names) -> list[Sentence]:
    """After "A2 rams B2, and so on", each later ship takes the next enemy."""
    word = next((each for each in sentence.passed if each.value == "onward"), None)
    aimed = [step for step in sentence.steps if step.has("target")]
    if not word or (aimed and aimed[0].value("target") == "opposite"):
        return [sentence]
    who, enemies = sentence.who or END, aimed[0].slots["target"].ships if aimed else ()
    if not is_one(who) or len(enemies) != 1 or names.is_friend(enemies[0]):
        raise Ambiguous(f"It is not clear how {word.quoted} goes on. Give each ship's order.")
    found = [sentence]
    for code in names.mine:
        if (later := int(code[1:]) - int(who.ships[0][1:])) <= 0:
            continue
        enemy = f"{enemies[0][0]}{int(enemies[0][1:]) + later}"
        target = {"target": replace(aimed[0].slots["target"], ships=(enemy,))}
        steps = [replace(s, slots=s.slots | target) if s in aimed else s for s in sentence.steps]
        found.append(Sentence(sentence.start, replace(who, ships=(code,)), steps, leans=True))
    return found


def _without_title(sentences: list[Sentence]) -> list[Sentence]:
    """In "Dromons to the wings, A3 north and A4 south", each then has her own order."""
    title, *named = sentences or [Sentence(0)]
    ships = {code for each in named for code in (each.who or END).ships}
    if title.steps or not named[1:] or ships != set((title.who or END).ships):
        return sentences
    named[0].start = title.start
    for each in named[1:]:
        each.leans = True
    return named


def _under_heading(sentences: list[Sentence]) -> list[Sentence]:
    """In "Boarders away! A5 on B6" and "Sink B1. A1 rams", the first words are for those named."""
    heading, *named = sentences or [Sentence(0)]
    if heading.who or len(heading.steps) != 1 or not named or not all(s.steps for s in named):
        return sentences
    (theme,), firsts = heading.steps, [each.steps[0] for each in named]
    if theme.only("act") and theme.value("act") in (*_ATTACKS, "attack"):
        kind, fits = "act", all(s.only("target") or s.value("act") == "attack" for s in firsts)
    elif theme.has("target") and theme.value("act") in ("", "attack", TARGETING):
        unaimed = (s.value("act") in _ATTACKS and s.value("target") in ("", "her") for s in firsts)
        kind, fits = (
            "target",
            all(unaimed) and not any(s.slots.get("target", END).ships for s in firsts),
        )
    else:
        return sentences
    if not fits:
        return sentences
    for step in firsts:
        step.slots[kind] = theme.slots[kind]
    named[0].start = heading.start
    for each in named[1:]:
        each.leans = True
    return named


def _is_otherwise(rest: Sentence, before: Sentence) -> bool:
    """As in "Anyone who can reach an enemy attacks, and the rest advance"."""
    tested = any(step.has("condition") for step in before.steps)
    tested &= (before.who or END).value == "all" and all(s.link != "else" for s in before.steps)
    return tested and bool(rest.steps) and (rest.who or END).kind == "rest"


def _is_for_all(second: Sentence) -> bool:
    """As in "Hold, then everybody ahead"."""
    return bool(second.steps) and (second.who or END).value == "all"


def _share_amount(sentences: list[Sentence]) -> None:
    """In "A1 north, A2 south, 4 inches each", both go as far."""
    last = sentences[-1].steps[-1] if sentences and sentences[-1].steps[1:] else Step()
    _share_verbs(sentences)
    if last.link != "comma" or last.slots.keys() not in ({"number"}, {"pace"}):
        return
    for at in reversed(range(len(sentences) - 1)):
        steps = sentences[at].steps
        leg = steps[-1] if steps else Step()
        placed = leg.has("part") and leg.value("target") == "friend" and not leg.has("number")
        if not (placed or (leg.has("compass", "way") and leg.only(*_UNSIZED))):
            return
        steps.append(replace(last, slots=dict(last.slots)))
        sentences[at + 1].leans = True


def _share_verbs(sentences: list[Sentence]) -> None:
    """In "A1 on B1, A2 on B2, grapple and board", both are to board."""
    first, *verbs = sentences[-1].steps if sentences and sentences[-1].steps else [Step()]
    paired = first.only("target") or first.text("act") in ("takes", "take")
    if not (paired and verbs and verbs[0].link == "comma"):
        return
    for at in reversed(range(len(sentences) - 1)):
        steps = sentences[at].steps
        if len(steps) != 1 or steps[0].slots.keys() != first.slots.keys():
            return
        steps += [replace(step, slots=dict(step.slots)) for step in verbs]
        sentences[at + 1].leans = True


def _bind(sentence: Sentence, earlier: list[Sentence]) -> None:
    """What is said again of some named ships stands or falls with what was said of them first."""
    ships = set((sentence.who or END).ships)
    for at, each in enumerate(earlier):
        theirs = set((each.who or END).ships)
        both_move = all(any(map(_is_move, s.steps)) for s in (each, sentence))
        placed = any(step.has("part") for step in each.steps)
        if ships < theirs and placed and [s.slots.keys() for s in sentence.steps] == [{"compass"}]:
            # "A1 and A2 either side of A5, A1 to the north".
            raise out_of_place(sentence.steps[0].first)
        wide = each.who and (each.who.kind == "rest" or ships < theirs)
        if both_move and ships & theirs and not wide and (sentence.who or END).kind != "rest":
            twice = min(ships & theirs)
            raise Ambiguous(f"That gives {twice} two moves. For both, give them as one order.")
        named = each.who and not each.who.value and not (sentence.who or END).value
        # An order must not stand without the "but nobody…" that limits it.
        limits = any(step.denied for step in sentence.steps)
        if (named or limits) and not ships.isdisjoint(theirs):
            for later in (*earlier[at + 1 :], sentence):
                later.leans = True


def _is_move(step: Step) -> bool:
    going = not step.has("act", "battery") and (step.runs or step.turns or step.has("go", "point"))
    task = step.value("act") in ("ram", "attack", "hold", "follow") and not step.has("part")
    return not step.denied and (going or task)


def model_of(sentence: Sentence) -> str:
    """The ship whose orders are to be copied, as in "A2 same as A1"."""
    step = next((s for s in sentence.steps if s.text("same") == "same as"), Step())
    if step.value("target") != "friend":
        return ""
    if sentence.steps[1:] or not is_one(step.slots["target"]):
        raise Ambiguous("Copy one ship's orders whole, or give them in full.")
    return step.slots["target"].ships[0]


def repeats(sentence: Sentence) -> bool:
    """Whether it is an order to do as in the last turn."""
    again = [step for step in sentence.steps if step.value("same") == "last"]
    if again and not all(step.only("same", "go") for step in sentence.steps):
        raise Ambiguous(f"Give {again[0].slots['same'].quoted} alone, and then what is to change.")
    return bool(again)


def _copy(sentence: Sentence, earlier: list[Sentence]) -> None:
    model = model_of(sentence)
    for at in [at for at, each in enumerate(earlier) if model in (each.who or END).ships][-1:]:
        sentence.steps = earlier[at].steps
        for each in (*earlier[at + 1 :], sentence):
            each.leans = True


def _aim_alike(sentence: Sentence, earlier: list[Sentence]) -> None:
    """In "All fire at B1. A1 shoots high", she has the same target."""
    ships = set((sentence.who or END).ships)
    wider = [each for each in earlier if not each.who or ships <= set(each.who.ships)]
    aimed = [s for each in wider for s in each.steps if s.has("act") and s.value("target") == ""]
    aimed = [step for step in aimed if step.has("target") and not step.denied]
    for step in sentence.steps if aimed else ():
        shoots = step.value("act") in ("fire", "fire high", "fire low") or step.has("battery")
        if shoots and not (step.has("target") or step.denied):
            step.slots["target"], sentence.leans = aimed[-1].slots["target"], True
            for each in earlier[earlier.index(wider[-1]) + 1 :]:
                each.leans = True


def _without_leader(sentences: list[Sentence]) -> list[Sentence]:
    """In "A1 leads and the rest follow", she is given no order of her own."""
    for at, sentence in enumerate(sentences):
        if not any(step.value("aside") == "leader" for step in sentence.steps):
            continue
        led = [s for each in sentences[at + 1 : at + 2] for s in each.steps if s.has("target")]
        if not (led and led[0].slots["target"].ships == (sentence.who or END).ships):
            raise out_of_place(sentence.steps[0].first)
        if all(step.only("aside") for step in sentence.steps):
            after = sentences[at + 1]
            after.start, after.leans = sentence.start, sentence.leans
            if after.who and after.who.kind == "rest":
                led_by = led[0].slots["target"].ships
                others = tuple(code for code in after.who.ships if code not in led_by)
                after.who = replace(after.who, ships=others)
            return sentences[:at] + sentences[at + 1 :]
    return sentences


def _go_on(sentence: Sentence, before: Sentence) -> None:
    """In "A1 and A2 advance 4, and A1 then turns", the turn does not replace her run."""
    some = _is_among_them(sentence, before)
    if not (some and sentence.steps) or "rest" in (
        (sentence.who or END).kind,
        (before.who or END).kind,
    ):
        return
    if sentence.after or sentence.steps[0].link == "then":
        first, *others = sentence.steps
        sentence.steps, sentence.leans = [*before.steps, replace(first, link="then"), *others], True


def _is_among(sentence: Sentence, earlier: list[Sentence]) -> bool:
    """Whether its ships have been named already, with others."""
    ships = set((sentence.who or END).ships)
    return any(each.who and not each.who.value and ships < set(each.who.ships) for each in earlier)


def _is_among_them(sentence: Sentence, before: Sentence) -> bool:
    return set((sentence.who or END).ships) < set((before.who or END).ships)


def _takes_part(steps: list[Step], again: bool) -> bool:
    if all(step.only("act") for step in steps) and steps and steps[-1].value("act") in _AIMED:
        # These need a target, and no other is named.
        return True
    if len(steps) != 1 or not steps[0].only("act") or steps[0].value("act") not in _ATTACKS:
        return False
    return again or steps[0].text("act").endswith("ing")


def _in_any_way(step: Step) -> dict[str, Piece]:
    """She need not sail because another does."""
    return step.slots | {"go": replace(step.first, kind="go", value="any")}


def _only_joins(step: Step) -> bool:
    """As in "A2 likewise", and "A2 piles in too"."""
    return step.only("same", "go") or (step.only("same", "act") and step.value("act") == "attack")


def _only_attacks(step: Step) -> bool:
    return step.value("act") == "attack" and step.only("act", "first", "part")


def _is_only_where(step: Step) -> bool:
    return step.only("part") or step.slots.keys() in ({"part", "number"}, {"part", "go"})


def _is_plot(sentence: Sentence) -> bool:
    return all(step.distance and not step.has("act") for step in sentence.steps)


def _is_onward(sentence: Sentence) -> bool:
    """Whether several ships go straight on, so that none of them is the one to follow."""
    straight = all(s.only("go", "way", "pace") and s.value("way") != "back" for s in sentence.steps)
    return straight and bool(sentence.steps) and not is_one(sentence.who)


def _is_flat_out(sentence: Sentence) -> bool:
    return _is_onward(sentence) and any(step.value("pace") == "full" for step in sentence.steps)


def _is_following(step: Step) -> bool:
    return step.value("act") == "follow" or (step.value("act") in FORMING and step.has("part"))


def _is_resized(step: Step, other: Step) -> bool:
    """As in "A1 ahead 3, A2 only 2"."""
    return step.has("number") and other.slots.keys() == {"number"}


def is_one(who: Piece | None) -> bool:
    return who is not None and len(who.ships) == 1


def are_same(one: Piece, other: Piece) -> bool:
    return (one.kind, one.ships) == (other.kind, other.ships)


def _fill_in(sentence: Sentence, before: Sentence, again: bool) -> None:
    """What "A2 likewise", "A2 on B3" and "A2 board her" leave to the sentence before."""
    steps = sentence.steps
    aimed = [step for step in before.steps if step.has("target")]
    # "A1-A3 in front, A4-A6 behind".
    leads = [step.value("aside") for step in before.steps] == ["leader"]
    ranks = leads and bool(before.who)
    for step in steps if is_one(before.who) or ranks else ():
        placed = step.value("part") in ("stern", "side", "bow") and not aimed
        if placed and step.only("part", "number", "go", "turn"):
            step.slots.pop("turn", None)
            # "A1 ahead 4, with A2 behind her".
            step.slots["act"] = replace(step.slots["part"], kind="act", value="follow")
    trailing = (s for s in steps if _is_following(s) and s.value("target") in ("", "her"))
    steered = any(step.has("point", "compass") for step in steps)
    follows = None if steered else next(trailing, None)
    topic = [step for step in before.steps[:1] if step.value("act") == TARGETING]
    level = len(steps) == 1 and steps[0].value("act") == "abreast / follow"
    level |= len(steps) == 1 and steps[0].text("act").endswith(("pace", "conform"))
    if (
        level
        and steps[0].value("target") in ("", "her")
        and (_is_plot(before) or _is_onward(before))
    ):
        # "A1 ahead 4, and the rest keep level with her".
        sentence.steps = [replace(step, slots=_in_any_way(step)) for step in before.steps]
        sentence.leans = True
        return
    if follows and steps == [follows] and follows.only("act") and _is_flat_out(before):
        # "The galleys go full ahead, and A1 follows".
        follows.slots = {"go": replace(follows.first, kind="go", value="any")}
        sentence.leans = True
        return
    if (
        follows
        and not is_one(before.who)
        and [step.slots.keys() for step in steps] == [{"act"}, {"pace"}]
    ):
        # "The triremes go full ahead, and the rest follow at half".
        for leg in (s for s in before.steps if s.has("point", "compass") and not s.has("act")):
            steps[1].slots = slots_but(leg, "pace", "number") | steps[1].slots
            steps[1].relation = leg.relation
        sentence.steps, sentence.leans = steps[1:], True
        return
    apart = (sentence.who or END).kind == "rest" or not _is_among_them(sentence, before)
    guides = [step for step in aimed if step.value("act") in FORMING]
    if follows and guides and not before.who and not follows.slots.get("target", END).ships:
        # "Line ahead, the flag leading, the others in her wake".
        follows.slots["target"] = guides[0].slots["target"]
    elif follows and not follows.slots.get("target", END).ships and before.who and apart:
        # "A1 ahead 4, and the rest follow".
        follows.slots["target"] = replace(before.who, kind="target", value="friend")
        helps = aimed and follows.text("act").startswith(HELPING)
        if helps and steps[1:] and not steps[1].link:
            # "A2 supports her by shooting".
            if steps[1].value("target") == "her" or not steps[1].has("target"):
                steps[1].slots["target"] = aimed[-1].slots["target"]
            steps.remove(follows)
        elif helps and not steps[1:]:
            # In "A1 attacks B1, A2 in support", she may be meant to attack too.
            follows.slots["act"] = replace(follows.slots["act"], value=CHASING)
            follows.slots["target"] = aimed[-1].slots["target"]
    elif follows and follows.value("target") == "her":
        raise Ambiguous(f"Say which ship {follows.slots['target'].quoted} is, by her code.")
    elif topic and before.steps[1:] and not any(step.has("target") for step in steps):
        # "Target B2: A1 rams, A2 shoots".
        for step in steps[:1]:
            step.link = step.link or "comma"
        sentence.steps = [*topic, *steps] if any(s.has("act") for s in steps) else steps
    elif len(steps) == 1 and steps[0].has("same") and _only_joins(steps[0]):
        sentence.steps = before.steps
    elif steps[1:] and steps[0].has("same") and steps[0].only("same", "go"):
        raise Ambiguous(f"Say how much is {steps[0].slots['same'].quoted}: give her whole order.")
    elif len(steps) == len(before.steps) == 1 and _is_resized(before.steps[0], steps[0]):
        sentence.steps = [replace(before.steps[0], slots=before.steps[0].slots | steps[0].slots)]
    elif len(steps) == len(aimed) == 1 and steps[0].only("target", "same"):
        old = aimed[0].slots["target"].ships
        if old and any(step.slots.get("about", END).ships == old for step in before.steps):
            raise Ambiguous("Say which enemy the second ship's condition is about.")
        retargeted = replace(aimed[0], slots=aimed[0].slots | steps[0].slots)
        sentence.steps = [retargeted if step is aimed[0] else step for step in before.steps]
    elif alike := next((s for s in steps if s.text("same").startswith(("same", "the same"))), None):
        # "A2 south for the same distance".
        runs = [step.slots["number"] for step in before.steps if step.distance]
        if len(runs) != 1 or alike.has("number", "act") or not alike.has("compass", "way"):
            raise out_of_place(alike.slots["same"])
        alike.slots["number"] = runs[0]
    elif len(steps) == len(aimed) == 1 and _is_only_where(steps[0]):
        # "A1 and A2 ram B3, A1 from the left".
        sentence.steps = [replace(aimed[0], slots=aimed[0].slots | slots_but(steps[0], "go"))]
        if (act := aimed[0].slots.get("act", END)).value in ("fire high", "fire low"):
            sentence.steps[0].slots["act"] = replace(act, value="fire")
        elif aimed[0].only("target") and steps[0].value("part") in ("bow", "side", "stern"):
            # In "A1 and A2 on B3, A1 from the front", it is still an attack.
            sentence.steps[0].slots["act"] = replace(aimed[0].first, kind="act", value="attack")
    elif len(steps) == len(aimed) == 1 and steps[0].has("part") and _only_attacks(steps[0]):
        # "A2 takes B2 head on, and A3 goes for its side".
        steps[0].slots["target"] = aimed[0].slots["target"]
    elif again and len(steps) == len(aimed) == 1 and _only_attacks(steps[0]):
        # "A4 and A5 ram B4, A4 going in first".
        sentence.steps = [replace(aimed[0], slots=steps[0].slots | aimed[0].slots)]
    elif aimed and _takes_part(steps, again):
        # "A1 and A2 go for B3, A1 ramming".
        steps[0].slots["target"] = aimed[-1].slots["target"]
    elif aimed and (hers := next((step for step in steps if step.has("target")), None)):
        if hers.value("target") != "her":
            return
        target = aimed[-1].slots["target"]
        if target.value == "nearest" and is_one(before.who):
            # She is the first ship's nearest, and need not be the second's.
            target = replace(target, scale=(before.who or END).ships[0])
        hers.slots["target"] = target
    else:
        return
    sentence.leans = True
