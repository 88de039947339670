"""The rows of the store. Fields that hold secrets are left out of every repr."""

import hashlib
from dataclasses import dataclass, field
from typing import Literal

from rules.game import Billing, Result, Side

Status = Literal["lobby", "running", "ended", "closed"]
StepKind = Literal["set-up", "start", "orders", "concession"]
LetterKind = Literal["lobby", "step", "notice", "fault"]


@dataclass(frozen=True)
class GameRow:
    id: int
    guild_id: int
    channel_id: int
    kind: str
    name: str
    master_id: int
    status: Status
    secret: str = field(repr=False)
    book_hash: str
    billing: Billing
    step: int = 0
    rewinds: int = 0
    # Its maker meant to take no seat.
    umpired: bool = False

    @property
    def live(self) -> bool:
        return self.status not in ("ended", "closed")


@dataclass(frozen=True)
class Seat:
    number: int
    side: Side
    user_id: int | None = None
    computer: bool = False
    # The one user who may take it.
    kept_for: int | None = None
    # None is all of the side's.
    units: tuple[str, ...] | None = None
    concedes: bool = False

    @property
    def empty(self) -> bool:
        return self.user_id is None and not self.computer


@dataclass(frozen=True)
class Step:
    """What was ordered and what happened, and the game as that left it."""

    number: int
    kind: StepKind
    # The turn that it belonged to, and the turn that it leaves open.
    played: int
    turn: int
    rules_version: int
    made_at: float
    owes: dict[Side, list[str]]
    result: Result | None
    orders: dict[Side, str] = field(repr=False)
    # JSON, parsed only by the workers.
    events: str = field(repr=False)
    state: str = field(repr=False)


@dataclass(frozen=True)
class Draft:
    """A seat's orders for the step that is open."""

    text: str = field(default="", repr=False)
    # Lines that were refused, kept for mending.
    refused: str = field(default="", repr=False)
    ready: bool = False

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Letter:
    """A post in the outbox. It is waiting while `shown` is behind `revision`."""

    id: int
    game_id: int
    kind: LetterKind
    step: int
    text: str
    revision: int
    shown: int
    # Counts up when a deleted message has to be posted anew.
    copy: int
    message_id: int | None
    # Set before the first send, so that a later try knows to look for that one first.
    tried_at: float | None
    failures: int
    retry_at: float
    trouble: str


@dataclass(frozen=True)
class Snapshot:
    """A game as one transaction saw it."""

    game: GameRow
    seats: tuple[Seat, ...]
    step: Step
    drafts: dict[int, Draft]
    book: str = field(repr=False)

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user_id == user_id), None)

    def side_of(self, user_id: int) -> Side | None:
        seat = self.seat_of(user_id)
        return seat.side if seat else None

    def eyes_of(self, user_id: int) -> Side | None:
        """The side whose secrets a user may see. Until play begins, they could change sides."""
        return self.side_of(user_id) if self.game.step else None

    @property
    def masterless(self) -> bool:
        """Whether its maker has given up their seat."""
        return not self.game.umpired and self.seat_of(self.game.master_id) is None

    def draft(self, seat: Seat) -> Draft:
        return self.drafts.get(seat.number, Draft())

    def units(self, seat: Seat) -> list[str]:
        """The units that a seat must give orders to now."""
        owed = self.step.owes.get(seat.side, [])
        return [unit for unit in owed if seat.units is None or unit in seat.units]

    @property
    def owing(self) -> list[Seat]:
        return [seat for seat in self.seats if self.units(seat)]

    @property
    def waiting(self) -> list[Seat]:
        return [seat for seat in self.owing if not seat.computer and not self.draft(seat).ready]

    @property
    def conceded(self) -> Side | None:
        """The side whose players all wish to give up."""
        for side in self.game.billing.sides:
            votes = [seat.concedes for seat in self.seats if seat.side == side and seat.user_id]
            if votes and all(votes):
                return side
        return None

    @property
    def due(self) -> bool:
        """Whether the next step needs nothing more from anyone."""
        if self.game.status == "lobby":
            return not any(seat.empty for seat in self.seats)
        return self.game.status == "running" and (self.conceded is not None or not self.waiting)
