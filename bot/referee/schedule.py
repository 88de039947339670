"""How long a turn stays open: an interval, or a time of day in a named zone."""

import re
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from rules.errors import Refusal
from rules.words import clipped, counted, fold, key, nearest

MINUTE, HOUR, DAY = 60, 3600, 86400
SHORTEST, LONGEST = 5 * MINUTE, 30 * DAY
USUAL = "48h"

_UNITS = {
    name: seconds
    for names, seconds in (
        ("m min mins minute minutes", MINUTE),
        ("h hr hrs hour hours", HOUR),
        ("d day days", DAY),
        ("w wk week weeks", 7 * DAY),
    )
    for name in names.split()
}
_AMOUNT = r"(\d{1,6}(?:[.,]\d{1,3})?|an?\b)\s*([a-z]+)(?:[\s,]|and)*"
_DAILY = re.compile(
    r"(?:daily |every day )?(?:at )?(\d{1,2})(?:[:.](\d\d)\s*([ap]m\b)?|\s*([ap]m\b))"
    r"\s*(?:in )?(.*)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Schedule:
    interval: float
    # For a time of day, the interval is one day.
    at: time | None = None
    zone: str = ""

    def __str__(self) -> str:
        """As it is stored, and it reads back the same."""
        return f"{self.at:%H:%M} {self.zone}" if self.at else tell_length(self.interval)

    def tell(self) -> str:
        return f"daily at {self}" if self.at else f"{self} a turn"

    def after(self, start: float) -> float:
        """The first deadline that leaves a full interval."""
        if self.at is None:
            return start + self.interval
        # A day by the wall clock, which is 23 or 25 hours when the clocks change.
        tomorrow = datetime.fromtimestamp(start, ZoneInfo(self.zone)) + timedelta(days=1)
        return self.not_before(tomorrow.timestamp())

    def not_before(self, moment: float) -> float:
        if self.at is None:
            return moment
        zone = ZoneInfo(self.zone)
        day = datetime.fromtimestamp(moment, zone).date()
        times = (datetime.combine(day + timedelta(days=n), self.at, zone) for n in range(3))
        return next(each.timestamp() for each in times if each.timestamp() >= moment)

    @property
    def warning(self) -> float:
        """How long before the deadline the reminder goes."""
        return min(self.interval / 4, DAY)


def read_schedule(typed: str) -> Schedule | None:
    text = " ".join(typed.split())
    if key(text) in ("", "none", "never", "off", "no"):
        return None
    if _seconds(text) is not None:
        return Schedule(read_length(text))
    if not (daily := _DAILY.fullmatch(text)):
        raise Refusal(
            f"I cannot read “{clipped(text)}” as a deadline. Give an interval (24h, 2 days), "
            "a time and its zone (21:00 Europe/London), or none."
        )
    hour, minute, half = int(daily[1]), int(daily[2] or 0), (daily[3] or daily[4] or "").lower()
    if minute > 59 or hour > 23 or (half and not 1 <= hour <= 12):
        raise Refusal(f"“{clipped(text)}” is not a time of day. Try 21:00 or 9pm.")
    at = time(hour % 12 + 12 * (half == "pm") if half else hour, minute)
    return Schedule(DAY, at, _zone(daily[5], at))


def read_length(typed: str) -> float:
    seconds = _seconds(typed)
    if seconds is None:
        raise Refusal(f"I cannot read “{clipped(typed)}” as a length of time. Try 12h or 2 days.")
    if not SHORTEST <= seconds <= LONGEST:
        raise Refusal(f"Give a time from {tell_length(SHORTEST)} to {tell_length(LONGEST)}.")
    return round(seconds / MINUTE) * MINUTE


def tell_length(seconds: float) -> str:
    if seconds % DAY == 0 and seconds > 2 * DAY:
        return counted(seconds // DAY, "day")
    parts = zip(divmod(round(seconds / MINUTE), 60), ("hour", "minute"), strict=True)
    return " ".join(counted(amount, unit) for amount, unit in parts if amount)


def _seconds(typed: str) -> float | None:
    rest, total = fold(typed).strip(), 0.0
    while (part := re.match(_AMOUNT, rest)) and part[2] in _UNITS:
        amount = 1 if part[1].isalpha() else float(part[1].replace(",", "."))
        rest, total = rest[part.end() :], total + amount * _UNITS[part[2]]
        if not rest:
            return total
    return None


@cache
def zones() -> dict[str, str]:
    """By full name and by city. Names such as EST and GMT+1 do not mean what people expect."""
    names = sorted(n for n in available_timezones() if "/" in n and not n.startswith("Etc/"))
    cities = {key(name.rpartition("/")[2]): name for name in reversed(names)}
    return cities | {key(name): name for name in names} | {"utc": "UTC", "gmt": "UTC"}


def _zone(typed: str, at: time) -> str:
    if zone := zones().get(key(typed)):
        return zone
    if not typed:
        raise Refusal(f"Name the time zone too, such as {at:%H:%M} Europe/London.")
    guess = nearest(typed, zones()) if len(typed) > 4 else None
    hint = f"Did you mean {zones()[guess]}?" if guess else "Name a city, such as America/New_York."
    raise Refusal(f"I know no time zone called “{clipped(typed)}”. {hint}")
