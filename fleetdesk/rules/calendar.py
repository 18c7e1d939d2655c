"""Game time. The clock counts whole minutes from the campaign's first day; a calendar names the days."""

import re
from datetime import date
from enum import StrEnum

from fleetdesk.rules.refusal import Refusal

HOUR = 60
DAY = 24 * HOUR
WEEK = 7 * DAY
YEAR = 365 * DAY
MORNING = 7 * HOUR  # When a day's use and a day's work begin.

IMPERIAL_WEEKDAYS = ("Wonday", "Tuday", "Thirday", "Forday", "Fiday", "Sixday", "Senday")
ORDINARY_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
DAYS_IN_400_YEARS = 146_097


class Calendar(StrEnum):
    IMPERIAL = "Imperial"
    ORDINARY = "ordinary"

    @property
    def example(self) -> str:
        return "116-1201" if self is Calendar.IMPERIAL else "2201-04-26"

    def date(self, day: int) -> str:
        if self is Calendar.IMPERIAL:
            year, day_of_year = divmod(day, 365)
            return f"{day_of_year + 1:03}-{year}"
        # The calendar repeats every 400 years, which carries it past Python's year 9999.
        cycles, day = divmod(day, DAYS_IN_400_YEARS)
        found = date.fromordinal(day + 1)
        return f"{found.year + 400 * cycles:04}-{found.month:02}-{found.day:02}"

    def weekday(self, day: int) -> str:
        if self is Calendar.ORDINARY:
            return ORDINARY_WEEKDAYS[day % 7]
        return IMPERIAL_WEEKDAYS[(day % 365 - 1) % 7] if day % 365 else "Holiday"

    def day(self, text: str) -> int:
        """The day that a written date names."""
        match self, [int(part) for part in re.findall(r"[0-9]{1,9}", text[:40])]:
            case Calendar.IMPERIAL, [day, year] if 1 <= day <= 365 and year <= 9999:
                return year * 365 + day - 1
            case Calendar.ORDINARY, [year, month, day]:
                try:
                    return date(year, month, day).toordinal() - 1
                except ValueError:
                    pass
        raise Refusal(f"“{text[:40]}” is not a date in the {self} calendar. Write it like {self.example}.")


def next_morning(now: int) -> int:
    return now + DAY - (now - MORNING) % DAY


def time_of_day(at: int) -> str:
    return f"{at % DAY // HOUR:02}:{at % HOUR:02}"
