from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.referee.schedule import read_schedule
from rules.errors import Refusal


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("24h", "24 hours"),
        ("2 days", "48 hours"),
        ("1d 12h", "36 hours"),
        ("1,5 Hours", "1 hour 30 minutes"),
        ("a week", "7 days"),
        ("1 day and 5 min", "24 hours 5 minutes"),
        ("21:00 Europe/London", "21:00 Europe/London"),
        ("daily at 9pm new york", "21:00 America/New_York"),
        ("12:30 am utc", "00:30 UTC"),
        ("7.15 America/Chicago", "07:15 America/Chicago"),
        ("7:15 Amsterdam", "07:15 Europe/Amsterdam"),
    ],
)
def test_a_deadline_is_read_as_meant_and_reads_back(typed, stored):
    assert str(read_schedule(typed)) == stored
    assert read_schedule(stored) == read_schedule(typed)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("24", "cannot read"),
        ("-2h", "cannot read"),
        ("2 days or so", "cannot read"),
        ("9" * 80 + "h", "cannot read"),
        ("0h", "from 5 minutes to 30 days"),
        ("31 days", "from 5 minutes to 30 days"),
        ("25:00 UTC", "not a time of day"),
        ("13pm UTC", "not a time of day"),
        ("21:00 Europe/Londn", "Did you mean Europe/London"),
        ("21:00 EST", "Name a city"),
        ("21:00 ../../etc/passwd", "no time zone"),
    ],
)
def test_a_bad_deadline_is_refused_with_the_reason(typed, why):
    with pytest.raises(Refusal, match=why):
        read_schedule(typed)


@pytest.mark.parametrize("at", ["18:00", "01:30", "00:00"])
def test_a_time_of_day_comes_once_on_every_day_of_a_year(at):
    """01:30 does not exist on one day in London, and happens twice on another."""
    schedule, london = read_schedule(f"{at} Europe/London"), ZoneInfo("Europe/London")
    moment, days = datetime(2024, 1, 1, tzinfo=london).timestamp(), []
    for _ in range(365):
        moment = schedule.after(moment)
        days.append(datetime.fromtimestamp(moment, london))
    assert sum(f"{day:%H:%M}" != at for day in days) == (at == "01:30")
    # The hour that is skipped costs one day's deadline at most.
    assert (days[-1].date() - days[0].date()).days - 364 in (0, at == "01:30")
