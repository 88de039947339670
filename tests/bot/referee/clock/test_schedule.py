from datetime import datetime
from zoneinfo import ZoneInfo, available_timezones

import pytest

from bot.referee.clock.schedule import DAY, HOUR, read_length, read_schedule
from bot.referee.clock.time_zones import zones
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
        ("8pm Pacific", "20:00 America/Los_Angeles"),
        ("8pm Central", "20:00 America/Chicago"),
        ("8pm Mountain time", "20:00 America/Denver"),
        ("8pm Eastern Standard Time", "20:00 America/New_York"),
        ("20:00 Canada/Pacific", "20:00 Canada/Pacific"),
        ("7pm Seattle", "19:00 America/Los_Angeles"),
        ("7pm Washington, D.C.", "19:00 America/New_York"),
        ("7pm Delhi", "19:00 Asia/Kolkata"),
        ("9pm Poland", "21:00 Europe/Warsaw"),
        ("19:00 UTC+3", "19:00 UTC+03:00"),
        ("19:00 GMT − 3:30", "19:00 UTC-03:30"),
        ("7pm EST", "19:00 America/New_York"),
        ("20:00 CEST", "20:00 Europe/Paris"),
        ("9pm UK", "21:00 Europe/London"),
        ("in 90 minutes", "1 hour 30 minutes"),
        ("every 3 days", "3 days"),
        ("weekly", "7 days"),
        ("fortnightly", "14 days"),
        ("two days", "48 hours"),
        ("forty-eight hours", "48 hours"),
        ("every other day", "48 hours"),
        ("half a day", "12 hours"),
        ("a day and a half", "36 hours"),
        ("1½ days", "36 hours"),
        ("7,200 minutes", "5 days"),
        ("19h00 Paris", "19:00 Europe/Paris"),
        ("1900 hrs London", "19:00 Europe/London"),
        ("midnight UTC", "00:00 UTC"),
        ("8 p.m. New York", "20:00 America/New_York"),
        ("Tue and Fri 19:00 London", "Tuesday and Friday at 19:00 Europe/London"),
        ("9pm CET on Mon/Wed/Fri", "Monday, Wednesday and Friday at 21:00 Europe/Paris"),
        ("Sat-Mon noon Tokyo", "Monday, Saturday and Sunday at 12:00 Asia/Tokyo"),
        ("Mon-Sun noon Tokyo", "12:00 Asia/Tokyo"),
        ("every Sunday at midnight UTC", "Sunday at 23:59 UTC"),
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
        ("?", "cannot read"),
        ("3 days a week", "cannot read"),
        ("2-3 days", "cannot read"),
        ("every other Tuesday 9pm London", "cannot read"),
        ("weekly 9pm London", "cannot read"),
        ("9:00-11:00 London", "cannot read"),
        ("0600 hours", "Name the time zone"),
        ("20.30h", "Name the time zone"),
        ("7pm Washington", "Washington DC or Seattle"),
        ("7pm San Juan", "Puerto Rico or Buenos Aires"),
        ("7pm West", "Name a big city"),
        ("7pm Sunderland", "Name a big city"),
        ("7pm UTC+15", "UTC-12 to UTC"),
        ("UTC + 10:00", "and then the offset"),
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


@pytest.mark.parametrize("typed", ["", "none", "No deadline", "never"])
def test_there_may_be_no_deadline(typed):
    assert read_schedule(typed) is None


@pytest.mark.parametrize(
    ("typed", "hours"), [("another day", 24), ("2 more days", 48), ("for a week", 168), ("+3h", 3)]
)
def test_an_extension_or_an_absence_is_read_in_words(typed, hours):
    assert read_length(typed) == hours * HOUR


def test_every_stored_zone_keeps_its_meaning_and_every_name_leads_to_a_zone():
    names = {n for n in available_timezones() if "/" in n and not n.startswith("Etc/")}
    assert {read_schedule(f"21:00 {name}").zone for name in names} == names
    assert set(zones().values()) == names | {"UTC"}


def test_an_offset_is_ahead_of_utc_as_people_mean_it():
    due = read_schedule("19:00 UTC+3").not_before(0)
    assert due == 16 * HOUR


@pytest.mark.parametrize(
    ("opens", "due"),
    [
        ("2026-03-24 19:00", "2026-03-27 19:00"),
        # The clocks go forward in between.
        ("2026-03-27 19:00", "2026-03-31 19:00"),
        ("2026-03-26 18:00", "2026-03-27 19:00"),
        ("2026-03-26 20:00", "2026-03-31 19:00"),
    ],
)
def test_a_weekly_deadline_is_the_first_that_leaves_a_full_day(opens, due):
    schedule = read_schedule("Tue and Fri 19:00 London")
    start, end = (
        datetime.fromisoformat(each).replace(tzinfo=ZoneInfo("Europe/London")).timestamp()
        for each in (opens, due)
    )
    assert schedule.after(start) == end
    assert schedule.tell() == "every Tuesday and Friday at 19:00 Europe/London"
    assert schedule.warning == 3 * DAY / 4
