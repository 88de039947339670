"""Work out a ship's place beside her friends, in a game that has no order for it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from statistics import fmean

from rules.orders.errors import Ambiguous
from rules.orders.language import Language
from rules.orders.order import ABEAM, AS_A_SCREEN, IN_THE_VAN
from rules.orders.plain.lexicon import named
from rules.orders.plain.phrases.pieces import END, Piece, out_of_place
from rules.orders.plain.sight import Sight
from rules.orders.plain.steps import MARKS, Step
from rules.orders.plain.verbs import CLOSING, FORMING, as_verb, verb_for
from rules.sea.geometry import Pose, turn_between

# In the game's unit: the water between neighbours, and how far out of place one may be.
_GAP, _SLACK = 1, 0.5
# In degrees.
_ASKEW = 5
_BESIDE = ("alongside", "beside", "next to", "level", "level with")
# A formation that is named with one of these is to be taken up. "Advance in line" only keeps it.
_TAKING_UP = ("form", "line up", "get", "into", "deploy", "dress")
_STRIKES = ("ram", "board", "swipe", "grapple", "attack")
_NOT_ASTERN = ("screen", "keep pace", "keeps pace")
_BOTH_SIDES = ("either side", "each side", "both sides")
_EACH = "each"
_PLACES = {"next": -1, "last": 1}
_SIDES = {"port": -90, "starboard": 90}
IN_FILE = re.compile(r"column|\bline|file|fall in|(?:each|the|an) ?other|to tail|queue")
_CLOSING_UP = re.compile(r"(?:close|tighten|bunch)s? up")
_JOINING = re.compile(r"(?:close|link|form)s? up|(?:re)?join")
_HELPING = ("help", "aid", "assist", "support", "rescue")


@dataclass(frozen=True)
class Stations:
    code: str
    company: Sequence[str]
    language: Language
    sight: Sight
    # All the words of her order, folded.
    words: str

    @property
    def _gap(self) -> float:
        """Units that move as one group must touch."""
        return 0 if self.language.moves_as_one else _GAP

    def taken(self, steps: list[Step]) -> list[Step]:
        found: list[Step] = []
        steps = self._led(steps)
        for step, after in zip(steps, [*steps[1:], Step()], strict=False):
            placed = self._placed(step, steps) if self.code in self.sight.ships else [step]
            if (
                placed[1:]
                and step.value("act") in FORMING
                and after.link != "later"
                and not after.only(*MARKS)
            ):
                after.link = "then" if after.link in ("", "and", "comma") else after.link
            found += placed
        return found

    def _placed(self, step: Step, steps: list[Step]) -> list[Step]:
        act, guides = step.value("act"), self._guides(step)
        apart = bool(guides) and step.text("act").startswith(_NOT_ASTERN)
        apart &= not any(each.has("part", "compass", "number") for each in steps)
        apart |= bool(guides) and act != "lash" and step.text("part") in _BOTH_SIDES
        if (act == "abreast / follow" or apart) and not step.denied:
            return [self._abreast(step, guides)]
        helps = act == "follow" and any(word in step.text("act") for word in _HELPING)
        if helps and guides and self.sight.touching(guides[0]):
            raise Ambiguous(f"{step.slots['act'].quoted} may be “attack” or “follow”.")
        if step.denied:
            return [step]
        if act in FORMING and step.has("target") and step.value("target") not in ("friend", "her"):
            # "In line against B4".
            enemy = Step("and", {"target": step.slots.pop("target")}, step.relation)
            if step.relation != "at":
                raise out_of_place(enemy.slots["target"])
            return [*self._placed(step, steps), as_verb(enemy, "attack")]
        if act == "follow" and guides and IN_FILE.search(self.words):
            return [self._in_file(step, guides[0], steps)]
        gaps = [s.slots["aside"].numbers[0] for s in steps if s.value("aside") == "spacing"]
        closes = act == "alongside / follow" and _CLOSING_UP.match(step.text("act"))
        joins = self.language.moves_as_one and _JOINING.match(step.text("act"))
        if guides and ((closes and self.company[1:]) or (joins and step.only("act", "target"))):
            beside = self._in_line(guides, [self._gap, *gaps][-1], step, None)
            abreast = Step("comma", {"aside": replace(step.first, kind="aside", value="abreast")})
            return [*self._making_for(beside, step), abreast]
        if act in (CLOSING, "alongside / follow") and (place := self._near(step, steps)):
            return self._making_for(place, step)
        set_out = act == "line" and (max(gaps, default=0) > _GAP or step.has("part", "point"))
        set_out |= step.value("aside") == "middle"
        if act not in FORMING or (named(self.language, act) and not set_out):
            return [step]
        if step.has("part") or (step.has("point") and act == "column"):
            raise Ambiguous("Say where it is to form, as in “line abreast on A1” or “at 14,18”.")
        alone = all(each.value("act") == act or each.only(*MARKS) for each in steps)
        takes_up = (
            alone or guides or gaps or step.has("point") or step.text("act").startswith(_TAKING_UP)
        )
        formed = not (
            gaps or step.has("point") or step.value("aside") == "middle"
        ) and self._are_formed([*self.company, *guides], abreast=act == "line")
        if act == "column" and not formed:
            raise Ambiguous("Say which ship leads, as in “all follow A1”.")
        waits = any(each.link == "later" for each in steps[steps.index(step) + 1 :][:1])
        if formed and (alone or waits):
            formed_up = replace(step.first, kind="aside", value="formed")
            return [
                Step(
                    step.link,
                    {"act": replace(formed_up, kind="act", value="hold"), "aside": formed_up},
                )
            ]
        if formed or not takes_up:
            aside = "formed" if takes_up else "formation"
            return [Step(step.link, {"aside": replace(step.first, kind="aside", value=aside)})]
        for each in steps:
            if each.value("aside") == "spacing":
                each.slots["aside"] = replace(each.slots["aside"], value="gapped")
        heading = None
        for each in (s for s in steps if s.has("compass") and s.faces and s.link in ("", "comma")):
            # "Line abreast, heading east".
            heading = self.sight.heading(each.value("compass"))
            each.slots = {"aside": replace(each.first, kind="aside", value="placed")}
        return self._making_for(
            self._in_line(guides, gaps[-1] if gaps else self._gap, step, heading), step
        )

    def _abreast(self, step: Step, guides: list[str]) -> Step:
        """Its `station` is where she follows from, in the order language."""
        part = step.slots.get("part", END)
        if part.value == "stern" or not guides:
            raise Ambiguous("A ship keeps station astern of another, abeam, or ahead. Say which.")
        side = _EACH if step.text("part") in _BOTH_SIDES else part.scale
        if side == _EACH:
            guide, poses = self.sight.ships[guides[0]].pose, self._poses(self.company)
            line = sorted(poses, key=lambda code: _offset(guide, poses[code], 90))
            side = "port" if line.index(self.code) < len(line) / 2 else "starboard"
        leads = part.value == "bow" or (part is END and step.text("act").startswith("screen"))
        van = AS_A_SCREEN if self.company[1:] else IN_THE_VAN
        where = van if leads else f"to {side}" if side else ABEAM
        station = {"station": replace(step.first, kind="station", value=where)}
        return as_verb(replace(step, slots=step.slots | station), "follow", without="part")

    def _led(self, steps: list[Step]) -> list[Step]:
        """In "column on A1, and steer north", she steers and the others follow her."""
        keeping = (s for s in steps if s.value("act") in ("follow", "abreast / follow"))
        file = next(filter(self._guides, keeping), None)
        legs = [step for step in steps if not step.has("act", "battery") and not step.only(*MARKS)]
        legs += [step for step in steps if step.value("act") == "to" and IN_FILE.search(self.words)]
        if not (file and legs and self._guides(file)[0] in self.company):
            return steps
        for leg in (leg for leg in legs if leg.faces and leg.value("turn") == "course"):
            leader = self.sight.ships[self._guides(file)[0]].pose
            lies = not leg.link and self.words.startswith("form")
            way = leg.value("compass") if IN_FILE.search(self.words) else ""
            lies |= bool(way) and self.sight.heading(way) == leader.heading
            if leg.text("turn") == "heading" and lies:
                # "Form column on A1 heading east" says how it is to lie.
                leg.slots["turn"] = replace(leg.slots["turn"], value="face", text="facing")
            else:
                leg.slots["go"] = replace(leg.first, kind="go", value="any")
        if not IN_FILE.search(self.words):
            # "All advance, keeping station on A1".
            file.slots = {"aside": replace(file.first, kind="aside", value="formation")}
            return steps
        leads = self._guides(file)[0] == self.code
        return [step for step in steps if (step is not file if leads else step not in legs)]

    def _in_file(self, step: Step, leader: str, steps: list[Step]) -> Step:
        """Each follows the one before her, or all would make for one place."""
        asides = (each.slots["aside"] for each in steps if each.value("aside") in _PLACES)
        places = {code: _PLACES[each.value] for each in asides for code in each.ships}
        others = (code for code in self.company if code != leader)
        file = [leader, *sorted(others, key=lambda code: places.get(code, 0))]
        ahead = file[max(file.index(self.code) - 1, 0)]
        slots = step.slots | {"target": replace(step.slots["target"], ships=(ahead,))}
        for each in (each for each in (step, *steps) if each.value("aside") == "spacing"):
            slots["number"] = each.slots["aside"]
            each.slots["aside"] = slots["aside"] = replace(slots["number"], value="steady")
        return replace(step, slots=slots)

    def _near(self, step: Step, steps: list[Step]) -> Pose | None:
        """Beside a ship or ahead of her on her heading, or else lying across her bow or stern."""
        ships, words = step.slots.get("target", END).ships, step.text("act")
        if step.value("target") == "nearest" and "cross" in words:
            ships = (self.sight.nearest(self.code, ships),)
        if len(ships) != 1 or ships[0] not in self.sight.ships or step.has("fallback"):
            return None
        friend, part = step.value("target") == "friend", step.value("part")
        verbs = (verb_for(each, self.language) for each in steps if each is not step)
        strikes = any(verb and verb.name in _STRIKES for verb in verbs)
        crosses = "cross" in words or step.word == "across"
        if crosses and not part:
            part = "stern" if words.endswith("stern") else "bow"
        elif not part and friend and words.endswith(_BESIDE):
            part = "side"
        touches = words.endswith(_BESIDE) and not (friend and step.slots.get("part", END).scale)
        touches &= not friend or named(self.language, "alongside") is not None
        level = friend and "level" in words and not self.language.moves_as_one
        touches &= not level
        quarter = part == "stern" and bool(step.slots.get("part", END).scale)
        if (
            strikes
            or touches
            or part not in ("side", "bow", "stern" * (crosses or quarter))
            or not part
        ):
            return None
        other, she = self.sight.ships[ships[0]], self.sight.ships[self.code]
        side = _SIDES.get(step.slots.get("part", END).scale) or math.copysign(
            90, _offset(other.pose, she.pose, 90)
        )
        given = step.slots.get("number")
        gap = self.sight.distance(self.code, given.numbers[0], given.scale) if given else _GAP
        gap = self._gap if friend and not (given or quarter) else gap
        if part == "side" or quarter:
            abreast = other.pose.ahead(-gap if quarter else 0).turned(side)
            out = gap + (other.hull.beam + she.hull.beam) / 2
            if level and not given:
                # She draws abreast, and comes no nearer.
                out = max(out, _offset(other.pose, she.pose, side))
            return abreast.ahead(out).turned(-side)
        room = gap + (other.hull.length + (she.hull.beam if crosses else she.hull.length)) / 2
        place = other.pose.ahead(room if part == "bow" else -room)
        for each in (s for s in steps if crosses and s.has("compass") and s.faces):
            # "Cross his T, heading north".
            heading = each.value("compass")
            each.slots = {"aside": replace(each.first, kind="aside", value="placed")}
            return Pose(*place.point, self.sight.heading(heading))
        guns = [each for each in _SIDES if any(f"{each} guns" in s.value("act") for s in steps)]
        if crosses and guns:
            # She lies with that battery toward the other ship.
            return place.turned(_SIDES[guns[0]] * (1 if part == "bow" else -1))
        return place.turned(-side if crosses else 0)

    def _guides(self, step: Step) -> list[str]:
        ships = step.slots["target"].ships if step.value("target") == "friend" else ()
        return [code for code in ships if code in self.sight.ships][:1]

    def _poses(self, codes: Sequence[str]) -> dict[str, Pose]:
        return {code: self.sight.ships[code].pose for code in codes if code in self.sight.ships}

    def _are_formed(self, codes: Sequence[str], abreast: bool) -> bool:
        first, *others = self._poses(codes).values()
        return all(
            abs(turn_between(first.heading, pose.heading)) <= _ASKEW
            and abs(_offset(first, pose, 0 if abreast else 90)) <= _SLACK
            for pose in others
        )

    def _in_line(self, guides: list[str], gap: float, step: Step, heading: float | None) -> Pose:
        """The line is on its guide, or else on its middle. No ship crosses another's way."""
        poses = self._poses([*guides, *self.company])
        guide = next(iter(poses.values()))
        line = sorted(poses, key=lambda code: _offset(guide, poses[code], 90))
        if step.value("aside") == "middle":
            # She passes the fewest of her friends.
            at = line.index(guides[0])
            line.insert((len(line) - (at < len(line) / 2)) // 2, line.pop(at))
        middle = line.index(guides[0]) if guides else (len(line) - 1) / 2
        if not guides:
            east, north = (fmean(pose.point[n] for pose in poses.values()) for n in (0, 1))
            east, north = step.slots["point"].numbers if step.has("point") else (east, north)
            guide = Pose(east, north, poses[line[len(line) // 2]].heading)
        guide = guide if heading is None else Pose(*guide.point, heading)
        apart = gap + max(self.sight.ships[code].hull.beam for code in line)
        out = line.index(self.code) - middle
        if guides and out and gap == self._gap:
            return self._free_place(guide, math.copysign(apart, out), round(abs(out)), line)
        return guide.turned(90).ahead(apart * out).turned(-90)

    def _free_place(self, guide: Pose, apart: float, rank: int, line: Sequence[str]) -> Pose:
        """Counted outward from the guide, past the places where other friends lie already."""
        ours = (code for code in self.sight.ships if code[0] == self.code[0] and code not in line)
        held = [pose.point for pose in self._poses(list(ours)).values()]
        places = (guide.turned(90).ahead(apart * n).turned(-90) for n in count(1))
        free = (p for p in places if all(math.dist(p.point, at) > abs(apart) / 2 for at in held))
        return next(islice(free, rank - 1, None))

    def _making_for(self, place: Pose, step: Step) -> list[Step]:
        def piece(kind: str, value: str, *numbers: float) -> dict[str, Piece]:
            return {kind: Piece(kind, step.first.start, "", value, numbers)}

        point = piece("point", "", *(round(each, 1) for each in place.point))
        facing = piece("turn", "face") | piece("compass", str(round(place.heading) % 360))
        going = piece("act", "to") | point | piece("aside", "placed")
        crosses = "cross" in step.text("act") or step.word == "across"
        hostile = step.has("target") and step.value("target") != "friend"
        return [Step(step.link, going), *([] if hostile and not crosses else [Step("and", facing)])]


def one_each_side(steps: Sequence[Step], passed: list[Piece]) -> None:
    """In "escort A1, one on each side", those words say where they keep station."""
    words = [word for word in passed if word.value == "flanking" and "far" not in word.text]
    for step in steps if words else ():
        if step.value("act").endswith("follow") and step.value("target") == "friend":
            step.slots["part"] = replace(words[0], kind="part", value="side", scale=_EACH)
            passed[:] = [word for word in passed if word not in words]


def _offset(origin: Pose, pose: Pose, off_bow: float) -> float:
    """How far she lies from `origin`, in the direction so many degrees off its bow."""
    way = math.radians(origin.heading + off_bow)
    (x0, y0), (x, y) = origin.point, pose.point
    return (x - x0) * math.sin(way) + (y - y0) * math.cos(way)
