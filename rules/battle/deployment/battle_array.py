"""Lay a fleet out in blocks: side by side from the centre out, and line behind line."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rules.battle.deployment.deployer import Body, Ground, Spacing, centred
from rules.sea.geometry import TOLERANCE, Hull, Point, Pose, toward

# A fleet too large for the usual zone gets one of about this shape.
_WIDE_TO_DEEP = 3


@dataclass(frozen=True)
class Block:
    # Each ship's centre, as (astern of the block's front, to starboard of its middle).
    places: dict[int, Point]
    width: float
    depth: float

    def poses(self, front: Pose) -> dict[int, Pose]:
        return {
            place: Pose(
                *toward(front.ahead(-astern).point, front.heading + 90, aside), front.heading
            ).stored()
            for place, (astern, aside) in self.places.items()
        }


def block_of(body: Body, hulls: Sequence[Hull], abreast: float, astern: float) -> Block:
    """Lay out one group. Ranks are centred on their middle ships, so square bases line up."""
    places: dict[int, Point] = {}
    depth = -astern
    for rank in body:
        length, across, edge = max(hulls[place].length for place in rank), [], 0.0
        for place in rank:
            across.append(edge + hulls[place].beam / 2)
            edge += hulls[place].beam + abreast
        middle, back = across[len(rank) // 2], depth + astern + length / 2
        places |= {place: (back, x - middle) for place, x in zip(rank, across, strict=True)}
        depth += astern + length
    left = min(x - hulls[place].beam / 2 for place, (_, x) in places.items())
    right = max(x + hulls[place].beam / 2 for place, (_, x) in places.items())
    shifted = {place: (back, x - (left + right) / 2) for place, (back, x) in places.items()}
    return Block(shifted, right - left, depth)


def array_of(blocks: Sequence[Block], frontage: float, apart: float) -> Block:
    """Join blocks into one, in as many lines as the frontage needs."""
    lines: list[list[Block]] = []
    for block in blocks:
        line = next((each for each in lines if _width([*each, block], apart) <= frontage), None)
        if line is None:
            lines.append([block])
        else:
            line.append(block)
    places: dict[int, Point] = {}
    depth = -apart
    for line in lines:
        left = -_width(line, apart) / 2
        for block in centred(line):
            middle = left + block.width / 2
            places |= {n: (depth + apart + a, middle + x) for n, (a, x) in block.places.items()}
            left += block.width + apart
        depth += apart + max(block.depth for block in line)
    return Block(places, max(_width(line, apart) for line in lines), depth)


def _width(line: Sequence[Block], apart: float) -> float:
    return sum(block.width + apart for block in line) - apart


def room_for(fleets: Sequence[Sequence[Block]], usual: Ground, spacing: Spacing) -> Ground:
    """The usual table, or one with zones as much larger as the larger fleet needs."""
    apart = spacing.apart

    def depth(frontage: float) -> float:
        return max(array_of(blocks, frontage, apart).depth for blocks in fleets)

    widest = max(block.width for blocks in fleets for block in blocks)
    if widest <= usual.frontage and depth(usual.frontage) <= usual.depth + TOLERANCE:
        return usual
    area = max(sum((b.width + apart) * (b.depth + apart) for b in blocks) for blocks in fleets)
    frontage = 2 * math.ceil(max(usual.frontage, widest, math.sqrt(area * _WIDE_TO_DEEP)) / 2)
    return usual._replace(frontage=frontage, depth=max(usual.depth, math.ceil(depth(frontage)) + 1))
