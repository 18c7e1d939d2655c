import pytest
from hypothesis import given
from hypothesis import strategies as st

from fleetdesk.rules.calendar import Calendar
from fleetdesk.rules.refusal import Refusal

IMPERIAL, ORDINARY = Calendar


@pytest.mark.parametrize(
    ("date", "weekday"),
    [
        ("001-1201", "Holiday"),
        ("002-1201", "Wonday"),
        ("008-1201", "Senday"),
        ("116-1201", "Thirday"),
        ("365-1201", "Senday"),
    ],
)
def test_imperial_weekdays_start_after_holiday(date, weekday):
    assert IMPERIAL.weekday(IMPERIAL.day(date)) == weekday


def test_a_week_runs_straight_across_holiday():
    assert IMPERIAL.date(IMPERIAL.day("362-1201") + 7) == "004-1202"


def test_the_ordinary_calendar_has_leap_days_and_no_last_year():
    assert ORDINARY.date(ORDINARY.day("2024-02-28") + 1) == "2024-02-29"
    assert ORDINARY.weekday(ORDINARY.day("2024-02-29")) == "Thursday"
    assert ORDINARY.date(ORDINARY.day("9999-12-31") + 1) == "10000-01-01"


@given(st.sampled_from(Calendar), st.integers(0, 3_000_000))
def test_a_written_date_reads_back(calendar, day):
    assert calendar.day(calendar.date(day)) == day


@pytest.mark.parametrize(
    ("calendar", "text"),
    [(IMPERIAL, "366-1201"), (IMPERIAL, "soon"), (ORDINARY, "01/02/2024"), (ORDINARY, "2023-02-29")],
)
def test_a_bad_date_is_refused_with_an_example(calendar, text):
    with pytest.raises(Refusal, match=calendar.example):
        calendar.day(text)
