"""How long a turn stays open: an interval, or a time of day, daily or on some days of the week."""

import re
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from itertools import pairwise

from bot.referee.clock.time_zones import clocks_of, read_zone
from rules.counts import SPELT, value_of
from rules.errors import Refusal
from rules.words import clipped, counted, fold, key, listed

MINUTE, HOUR, DAY = 60, 3600, 86400
SHORTEST, LONGEST = 5 * MINUTE, 30 * DAY
USUAL = "48h"

_NONE = ("none", "never", "off", "no", "nodeadline", "nodeadlines", "nolimit", "unlimited")
_UNITS = {
    name: seconds
    for names, seconds in (
        ("m min mins minute minutes", MINUTE),
        ("h hr hrs hour hours", HOUR),
        ("d day days", DAY),
        ("w wk wks week weeks", 7 * DAY),
        ("fortnight fortnights", 14 * DAY),
        ("month", 30 * DAY),
    )
    for name in names.split()
}
# Ways to say a length, put as numbers and units.
_SAME = [
    (re.compile(theirs), ours)
    for theirs, ours in (
        (r"^(?:in |within |after |for |by |\+ ?)|\b(?:more|extra) ", ""),
        (r" (?:a|per|each) (?:turn|season)$", ""),
        (r"^daily$", "1 day"),
        (r"^(hour|week|fortnight|month)ly$", r"1 \1"),
        (r"^every (?:other|second) |^a couple of ", "2 "),
        (r"^(?:every|each|another) (?=[0-9])|^once (?=an? )", ""),
        (r"\bhalf (?:an? )?(?=[a-z]+$)(?<!and a half )", "0.5 "),
        (r"^(?:every|each|another|an?) |(?<=and )an? (?!half)", "1 "),
        (r"\b([0-9]+) and a half\b", r"\1.5"),
        (r"\b([0-9]+) ([a-z]+) and a half$", r"\1.5 \2"),
        (r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))", ""),
    )
]
_FRACTIONS = str.maketrans({"¼": ".25", "½": ".5", "¾": ".75"})
_AMOUNT = re.compile(r"([0-9]{1,6}(?:[.,][0-9]{1,3})?|\.[0-9]{1,2}) ?([a-z]+)(?:[ ,]|and)*")
# "0600 hours" and "20.30h" are written as times of day are.
_LIKE_A_TIME = re.compile(r"0[0-9]{3}|[0-9]+\.(?:00|15|30|45)")

_WEEK = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DAY = r"\b(mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?s?\b\.?"
_DAYS = re.compile(rf"{_DAY}(?: ?(?:-|to|through) ?{_DAY})?|\bweek(day|end)s?\b")
_TIME = re.compile(
    r"(?<![-+:.\w])(?:(?P<word>(?:12 )?(?:noon|midday|midnight))\b"
    r"|(?P<hour>[0-9]{1,2})(?:[:.h]?(?P<minute>[0-9]{2}))? ?(?P<half>[ap])\.? ?m\b\.?"
    r"|(?P<hours>[0-9]{1,2})(?:[:.h](?P<minutes>[0-9]{2})(?![0-9])(?: ?(?:h|hrs|uhr)\b)?|h(?= ))"
    r"|(?P<military>[0-9]{4})(?: ?(?:h|hrs|hours))?(?= |$))"
)
_SMALL_WORDS = re.compile(r"\b(?:every ?day|daily|every|each|at|on|in|by|and)\b|[,&()@]|(?<!\w)/")

# What is left over should be the zone, but with one of these it is a plan that we cannot keep.
_NO_ZONE = re.compile(
    r"^-? ?[0-9:]|\b(?:days?|weeks?|weekly|other|next|except|or|tomorrow|today)\b"
)


@dataclass(frozen=True)
class Schedule:
    # The least that a turn is given. For a time of day, it is one day.
    interval: float
    at: time | None = None
    zone: str = ""
    # Counted from Monday as 0. Empty for every day.
    days: tuple[int, ...] = ()

    def __str__(self) -> str:
        """As it is stored, and it reads back the same."""
        if self.at is None:
            return tell_length(self.interval)
        days = f"{listed([_WEEK[day] for day in self.days])} at " if self.days else ""
        return f"{days}{self.at:%H:%M} {self.zone}"

    def tell(self) -> str:
        if self.at is None:
            return f"{self} a turn"
        return f"every {self}" if self.days else f"daily at {self}"

    def after(self, start: float) -> float:
        """The first deadline that leaves a full interval."""
        if self.at is None:
            return start + self.interval
        # A day by the wall clock, which is 23 or 25 hours when the clocks change.
        tomorrow = datetime.fromtimestamp(start, clocks_of(self.zone)) + timedelta(days=1)
        return self.not_before(tomorrow.timestamp())

    def not_before(self, moment: float) -> float:
        if self.at is None:
            return moment
        zone = clocks_of(self.zone)
        today = datetime.fromtimestamp(moment, zone).date()
        dates = (today + timedelta(days=n) for n in range(9))
        times = (
            datetime.combine(date, self.at, zone).timestamp()
            for date in dates
            if not self.days or date.weekday() in self.days
        )
        return next(each for each in times if each >= moment)

    @property
    def warning(self) -> float:
        """How long before the deadline the reminder goes."""
        gaps = [b - a for a, b in pairwise((*self.days, self.days[0] + 7))] if self.days else [1]
        return min(min(gaps) * self.interval / 4, DAY)


def read_schedule(typed: str) -> Schedule | None:
    """Nothing at all is how a game with no deadline is stored."""
    text = _plain(typed)
    if not typed or key(text) in _NONE:
        return None
    if _seconds(text) is not None:
        return Schedule(read_length(typed))
    found = _TIME.search(text)
    rest = f"{text[: found.start()]} {text[found.end() :]}" if found else text
    days = tuple(sorted({day for each in _DAYS.finditer(rest) for day in _days(each)}))
    if days:
        rest = _DAYS.sub(" ", rest).replace("weekly", "")
    zone = " ".join(_SMALL_WORDS.sub(" ", rest).split())
    if not found or _NO_ZONE.search(zone):
        raise Refusal(
            f"I cannot read “{clipped(typed.strip())}” as a deadline. Give an interval "
            "(24h, 2 days), a time and its zone (21:00 London), days of the week "
            "(Tue and Fri 19:00 London), or none."
        )
    at = _time_of_day(found, bool(days))
    if not zone:
        raise Refusal(f"Name the time zone too, such as {at:%H:%M} Europe/London.")
    return Schedule(DAY, at, read_zone(zone), days if len(days) < len(_WEEK) else ())


def read_length(typed: str) -> float:
    seconds = _seconds(_plain(typed))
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


def _plain(typed: str) -> str:
    text = " ".join(fold(typed.translate(_FRACTIONS)).split())
    return re.sub(SPELT, lambda spelt: str(value_of(spelt[0])), text)


def _seconds(text: str) -> float | None:
    for theirs, ours in _SAME:
        text = theirs.sub(ours, text)
    total, last = 0.0, float("inf")
    while (part := _AMOUNT.match(text)) and (unit := _UNITS.get(part[2])):
        # The same unit twice, as in "2 days, 3 days", is no sum.
        if unit == last or (unit == HOUR and _LIKE_A_TIME.fullmatch(part[1])):
            return None
        text, total, last = (
            text[part.end() :],
            total + float(part[1].replace(",", ".")) * unit,
            unit,
        )
        if not text:
            return total
    return None


def _days(found: re.Match[str]) -> list[int]:
    if found[3]:
        return [0, 1, 2, 3, 4] if found[3] == "day" else [5, 6]
    starts = [day[:3].lower() for day in _WEEK]
    first, last = (starts.index(each[:3]) for each in (found[1], found[2] or found[1]))
    return [(first + n) % 7 for n in range((last - first) % 7 + 1)]


def _time_of_day(found: re.Match[str], on_a_day: bool) -> time:
    if word := found["word"]:
        hour, minute = 24 if "midnight" in word else 12, 0
    elif found["military"]:
        hour, minute = divmod(int(found["military"]), 100)
    else:
        hour = int(found["hour"] or found["hours"])
        minute = int(found["minute"] or found["minutes"] or 0)
    if (hour, minute) == (24, 0) and not found["half"]:
        # "Friday at midnight" is the end of Friday, and 00:00 would be its start.
        return time(23, 59) if on_a_day else time(0)
    if minute > 59 or hour > 23 or (found["half"] and not 1 <= hour <= 12):
        raise Refusal(f"“{found[0]}” is not a time of day. Try 21:00 or 9pm.")
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    return time(hour, minute)
