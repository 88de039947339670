"""A game as it is stored. Fields that hold secrets are left out of every repr."""

import hashlib
from dataclasses import dataclass, field, replace
from typing import Literal

from rules.game import Level, LobbySummary, Result, Side

Status = Literal["lobby", "running", "ended", "closed"]
StepKind = Literal["set-up", "start", "orders", "concession", "correction", "interlude"]
# What a silent player's units do: follow their standing orders, or the computer.
Cover = Literal["standing", "computer"]
# After this many deadlines missed in a row, anyone may take the seat.
MOST_MISSES = 2
MOST_TRIES = 3
# Where no deadline can be missed, a player has gone after this many days: of giving nothing, of
# not coming to a game that has moved, and of not posting for any reason.
SILENT_DAYS, SUMMONS_DAYS, _UNPOSTED_DAYS = 7, 14, 60
_DAY = 86400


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
    summary: LobbySummary
    step: int = 0
    rewinds: int = 0
    # Its maker meant to take no seat.
    umpired: bool = False
    # What players call it, which is also its command's name.
    noun: str = "battle"
    # Its posts teach the game.
    guided: bool = False
    # It waits on something outside itself.
    held: bool = False
    # A game master who plays has changed it without consent, so it is nobody's win or loss.
    altered: bool = False
    # Of its whole record, once it is over.
    digest: str = ""
    # Tries at its next step that have failed.
    faults: int = 0
    # How well the computer plays the seats that it has from the start.
    level: Level = "normal"

    @property
    def live(self) -> bool:
        return self.status not in ("ended", "closed")

    @property
    def parked(self) -> bool:
        """Its next step keeps failing, and is not tried again until someone asks."""
        return self.live and self.faults >= MOST_TRIES

    @property
    def turn_word(self) -> str:
        return {"campaign": "season", "league": "round"}.get(self.noun, "turn")


@dataclass(frozen=True)
class Seat:
    number: int
    side: Side
    user_id: int | None = None
    computer: bool = False
    # The one user who may take it: one who was invited, or whom the computer stands in for.
    kept_for: int | None = None
    # None is all of the side's.
    units: tuple[str, ...] | None = None
    concedes: bool = False
    # Deadlines missed in a row.
    misses: int = 0
    # A declared absence, and what the player wants done during it.
    away_until: float | None = None
    cover: Cover | None = None
    # When the game moved to a channel that its player has not been seen in since.
    summoned_at: float | None = None
    # Its player was put in it or took it over, and has given no orders: they have not played.
    untried: bool = False
    # How well the computer plays it. In place of a player, that is always normal.
    level: Level = "normal"

    @property
    def empty(self) -> bool:
        return self.user_id is None and not self.computer

    @property
    def offered(self) -> bool:
        """It is still its player's, until they come back or someone else takes it."""
        return self.user_id is not None and self.misses >= MOST_MISSES

    @property
    def free(self) -> bool:
        return self.empty or self.offered

    def away(self, now: float) -> bool:
        return self.away_until is not None and now < self.away_until


@dataclass(frozen=True)
class Clock:
    # A `Schedule` as text. Empty is no deadline.
    schedule: str = ""
    silence: Cover = "standing"
    # None while the clock is stopped.
    deadline: float | None = None
    remind_at: float | None = None
    # An outage before this moment took nothing from the deadline, and no silence before it counts.
    set_at: float = 0
    # What was left when it stopped. None is a full interval.
    time_left: float | None = None
    paused: Literal["", "gm", "agreed", "deserted"] = ""
    # The end of an agreed pause.
    resume_at: float | None = None
    # Why the step is to be made without waiting any longer.
    called: Literal["", "deadline", "gm"] = ""
    # Steps in a row that no player gave orders for.
    idle: int = 0
    # While a seat is empty: the deadline that stands if its player comes back.
    was_due: float | None = None
    # The seconds by which players have held up the game without anyone's consent.
    delayed: float = 0
    # Why its players cannot use its channel, as `bot.posts.troubles` knows it.
    shut: str = ""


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
    owes: dict[Side, list[str]] = field(hash=False)
    result: Result | None
    orders: dict[Side, str] = field(repr=False, hash=False)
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
    by_umpire: bool = False
    # Someone else undid or added to what the player had seen to, so it is no miss if it is empty.
    excused: bool = False
    # It is ready, and the seat's next one will be too unless something calls for its player.
    until_contact: bool = False
    # What did call for them, in the step before.
    woken: str = field(default="", repr=False)

    @property
    def given(self) -> bool:
        return bool(self.text or self.refused or self.ready or self.excused)

    @property
    def stays_ready(self) -> bool:
        return self.ready and self.until_contact

    def withdrawn(self) -> "Draft":
        """By someone other than its player."""
        return replace(self, ready=False, until_contact=False, excused=self.given)

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Snapshot:
    """A game as one transaction saw it."""

    game: GameRow
    seats: tuple[Seat, ...]
    step: Step
    drafts: dict[int, Draft]
    book: str = field(repr=False)
    clock: Clock = Clock()
    # Game masters who sat down during this turn, and so are shown no draft but their own.
    blind: frozenset[int] = frozenset()
    # The game that opened it and waits for its result: a campaign or a league.
    parent_id: int | None = None
    parent_noun: str = ""

    @property
    def category(self) -> str:
        """Its kind of game, which chooses its hooks and its presenter."""
        return f"{self.parent_noun} battle" if self.parent_id else self.game.noun

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user_id == user_id), None)

    def side_of(self, user_id: int) -> Side | None:
        seat = self.seat_of(user_id)
        return seat.side if seat else None

    def eyes_of(self, user_id: int) -> Side | None:
        """The side whose secrets a user may see. Until play begins, they could change sides."""
        return self.side_of(user_id) if self.game.step else None

    @property
    def open_turn(self) -> str:
        """Such as "turn 3"."""
        return "the deployment" if self.deploying else f"{self.game.turn_word} {self.step.turn}"

    @property
    def deploying(self) -> bool:
        return self.game.summary.deploys and self.step.kind == "start"

    @property
    def masterless(self) -> bool:
        """Whether its maker has given up their seat."""
        return not self.game.umpired and self.seat_of(self.game.master_id) is None

    def draft(self, seat: Seat) -> Draft:
        return self.drafts.get(seat.number, Draft())

    def units(self, seat: Seat) -> list[str]:
        """The units that a seat must give orders to now."""
        return self.share(seat, self.step.owes.get(seat.side, []))

    def share(self, seat: Seat, units: list[str]) -> list[str]:
        if seat.units is None:
            return units
        # What has joined the side since it was shared out falls to its first seat.
        team = self.team(seat.side)
        dealt = {unit for each in team for unit in each.units or ()}
        first = seat.number == team[0].number
        return [unit for unit in units if unit in seat.units or (first and unit not in dealt)]

    def team(self, side: Side) -> list[Seat]:
        return [seat for seat in self.seats if seat.side == side]

    @property
    def owing(self) -> list[Seat]:
        return [seat for seat in self.seats if self.units(seat)]

    @property
    def waiting(self) -> list[Seat]:
        return [seat for seat in self.owing if not seat.computer and not self.draft(seat).ready]

    @property
    def silent(self) -> list[Seat]:
        return [seat for seat in self.waiting if not self.draft(seat).given]

    @property
    def unattended(self) -> bool:
        """Whether players owe orders and not one of them has given any."""
        owing = [seat for seat in self.owing if not seat.computer]
        return bool(owing) and owing == self.silent

    @property
    def one_sided(self) -> bool:
        """Whether the computer has the whole of some side."""
        return any(all(s.computer for s in self.team(side)) for side in self.game.summary.sides)

    @property
    def vacant(self) -> bool:
        return any(seat.empty for seat in self.owing)

    @property
    def summoned(self) -> list[Seat]:
        """Those who owe orders, and may not know where the game has gone."""
        return [seat for seat in self.waiting if seat.summoned_at]

    def active(self, seat: Seat, now: float) -> bool:
        """Whether a seat has a player who has not gone, and whose consent is therefore needed."""
        if seat.user_id is None or seat.offered:
            return False
        if seat not in self.waiting or self.game.held or self.clock.paused:
            return True
        if self.clock.shut:
            return True
        if seat.summoned_at:
            return seat.away(now) or now - seat.summoned_at < SUMMONS_DAYS * _DAY
        days = SILENT_DAYS if seat in self.silent and not seat.away(now) else _UNPOSTED_DAYS
        back = 0 if seat.away(now) or days == _UNPOSTED_DAYS else seat.away_until or 0
        since = max(self.step.made_at, self.clock.set_at, back)
        return bool(self.clock.schedule) or now - since < days * _DAY

    def gone(self, now: float) -> list[Seat]:
        return [seat for seat in self.seats if seat.user_id and not self.active(seat, now)]

    def to_call(self, now: float) -> tuple[int, ...]:
        """The players who owe orders and have not said that they are away."""
        return tuple(s.user_id for s in self.waiting if s.user_id and not s.away(now))

    @property
    def conceded(self) -> Side | None:
        """The side whose players all wish to give up."""
        for side in self.game.summary.sides:
            votes = [seat.concedes for seat in self.seats if seat.side == side and seat.user_id]
            if votes and all(votes):
                return side
        return None

    @property
    def due(self) -> bool:
        """Whether the next step needs nothing more from anyone."""
        if self.game.parked and self.conceded is None:
            return False
        if self.game.status == "lobby":
            return not any(seat.empty for seat in self.seats)
        if self.game.status != "running" or self.game.held:
            return False
        if self.conceded is not None or self.clock.called:
            return True
        return not self.waiting and self.clock.paused != "gm"
