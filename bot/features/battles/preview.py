"""A draft read back in words and drawn, with those of its team-mates. This runs in a worker."""

import hashlib
import re
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.features.battles.posts.report import ship_name
from bot.features.battles.seen_battle import SeenBattle
from bot.posts.markup import bold, escape
from bot.posts.post import File
from bot.posts.seating import span
from bot.referee.drafts import Saved
from bot.referee.wording import sitter
from rules.battle.display.preview import Briefing, Preview, preview
from rules.battle.display.scene import Scene
from rules.memory import kept, weight
from rules.words import capital, listed

PICTURE = "preview.png"
# The page of a preview that shades the enemy's reach, and the route of the button for it.
REACH = "reach"
_SHADING = "-# The enemy can strike in the water shaded red this turn."
# An order that is worded for one ship, such as "holds her place".
_SINGULAR = re.compile(r"(never )?[a-z-]+s\b")


class Mate(NamedTuple):
    heading: str
    units: tuple[str, ...]


@dataclass(frozen=True)
class SeatDrafts:
    """What one seat may read of its side's orders."""

    units: tuple[str, ...]
    draft: str = field(repr=False)
    mates: tuple[Mate, ...]
    # Everyone's, in the order of their seats, which is how they are played and paid for.
    joint: str = field(repr=False)

    @classmethod
    def of(cls, saved: Saved) -> "SeatDrafts":
        snapshot, others = saved.snapshot, saved.team_drafts
        mates = tuple(
            Mate(
                f"{sitter(seat)} has {'posted' if draft.ready else 'drafted'}:",
                tuple(snapshot.units(seat)),
            )
            for seat, draft in others
        )
        team = sorted([*others, (saved.seat, saved.draft)], key=lambda each: each[0].number)
        joint = "\n".join(draft.text for _, draft in team if draft.text)
        return cls(tuple(snapshot.units(saved.seat)), saved.draft.text, mates, joint)


@dataclass(frozen=True)
class Reading:
    battle: SeenBattle
    drafts: SeatDrafts
    notes: list[str]
    briefings: dict[str, Briefing]
    scene: Scene

    @property
    def picture(self) -> File:
        return self.battle.draw(self.scene, PICTURE)

    @property
    def mark(self) -> str:
        """Four characters that change when the picture does."""
        digest = hashlib.sha256(self.scene.model_dump_json().encode()).digest()
        return urlsafe_b64encode(digest[:3]).decode()

    def in_full(self) -> list[str]:
        return [*self.notes, *self.of(self.drafts.units), *self.of_mates()]

    def of(self, ships: Sequence[str], outlook: bool = True) -> list[str]:
        """Without the outlook, there are only orders and warnings."""
        briefings = [self.briefings[code] for code in ships]
        if not outlook:
            briefings = [each.model_copy(update={"outlook": ()}) for each in briefings]
        idle = [b.ship for b in briefings if not (b.orders or b.outlook or b.warnings)]
        folded = _folded([each for each in briefings if each.ship not in idle])
        lines = [_briefing(self.battle, codes, briefing) for codes, briefing in folded]
        if idle:
            lines.append(f"No orders: {span(idle) if idle[4:] else listed(idle)}.")
        return lines

    def of_mates(self) -> list[str]:
        return [
            line
            for mate in self.drafts.mates
            for line in (mate.heading, *self.of(mate.units, outlook=False))
        ]


def read(
    battle: SeenBattle, drafts: SeatDrafts, focus: str | None = None, reach: bool = False
) -> Reading:
    units = (*drafts.units, *(code for mate in drafts.mates for code in mate.units))
    seen = _preview(battle, units, drafts.joint)
    shaded = battle.ruleset.reach(battle.view) if reach and not battle.table.deploying else ()
    scene = seen.scene.model_copy(update={"focus": focus, "zones": (*seen.scene.zones, *shaded)})
    briefings = {each.ship: each for each in seen.briefings}
    notes = [escape(note) for note in seen.notes]
    if reach:
        notes.append(_SHADING)
    return Reading(battle, drafts, notes, briefings, scene)


# A battle that has been read weighs about as much as its preview.
@kept(2, lambda entry: 2 * weight(entry[1]))
def _preview(battle: SeenBattle, units: tuple[str, ...], draft: str) -> Preview:
    """Many presses change no order, and need not set the captains to work again."""
    return preview(battle.ruleset, battle.view, units, draft)


def _folded(briefings: Sequence[Briefing]) -> list[tuple[list[str], Briefing]]:
    """Ships with the same orders and nothing of their own to add share a line."""
    folded: list[tuple[list[str], Briefing]] = []
    for each in briefings:
        for ships, first in folded:
            alike = (each.outlook, each.warnings) == (first.outlook, first.warnings)
            follows = first.ship in each.company and not (each.outlook or each.warnings)
            same_party = each.company == first.company
            if each.orders == first.orders and same_party and (alike or follows):
                ships.append(each.ship)
                break
        else:
            folded.append(([each.ship], each))
    return folded


def _briefing(battle: SeenBattle, ships: list[str], briefing: Briefing) -> str:
    who = bold(", ".join(ships)) if ships[1:] else ship_name(battle.table, ships[0])
    orders = escape("; ".join(briefing.orders) or "no orders")
    each = "each " if ships[1:] and not briefing.company and _SINGULAR.match(orders) else ""
    lines = [f"{who}: {each}{orders}."]
    if briefing.outlook:
        lines.append(f"-# {' '.join(map(_sentence, briefing.outlook))}")
    return "\n".join(lines + [f"⚠️ {_sentence(each)}" for each in briefing.warnings])


def _sentence(text: str) -> str:
    return escape(capital(text) + ".")
