"""What each ship was doing at the instant that she touched something."""

from dataclasses import dataclass
from typing import Literal

from rules.sea.geometry import Part, Point, Pose, turn_between
from rules.sea.terrain import Edge

Obstacle = Literal["land"] | Edge
Motion = Literal["ahead", "astern", "turning", "drifting", "still"]


def shore_name(obstacle: str) -> str:
    return "the shore" if obstacle == "land" else "the edge of the table"


@dataclass(frozen=True)
class Touch:
    code: str
    pose: Pose
    part: Part
    # Her own movement was carrying her into the other.
    closing: bool
    motion: Motion
    # How far she had gone ahead this turn.
    run: float

    @property
    def bow_on(self) -> bool:
        return self.part == "bow" and self.closing and self.motion == "ahead"

    def angle_to(self, other: "Touch") -> float:
        """0 on the same course, 90 square, 180 head on."""
        return abs(turn_between(self.pose.heading, other.pose.heading))


@dataclass(frozen=True)
class Contact:
    time: float
    at: Point
    one: Touch
    other: Touch | Obstacle
    # Those that it halted, and those that slid along the other's side and carried on.
    stopped: frozenset[str] = frozenset()
    glanced: frozenset[str] = frozenset()

    def each_way(self) -> list[tuple[Touch, Touch]]:
        if isinstance(self.other, str):
            return []
        return [(self.one, self.other), (self.other, self.one)]
