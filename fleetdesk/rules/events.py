"""Events are stored as data, and worded when they are shown."""

from typing import ClassVar

from msgspec import Struct

from fleetdesk.rules.dice import Roll
from fleetdesk.rules.records import Milestone
from fleetdesk.rules.report import Tone
from fleetdesk.rules.words import CREDITS

EVENTS: dict[str, type["Event"]] = {}


class Event(Struct, array_like=True, frozen=True, omit_defaults=True, gc=False):
    """A subclass's name and the order of its fields are stored in campaigns. Add fields last, with defaults."""

    KIND: ClassVar[str] = "note"  # What the log filters by, and `fleetdesk log` calls it.
    TONE: ClassVar[Tone] = Tone.PLAIN
    SECRET: ClassVar[bool] = False  # For the referee alone.
    TELLS_WEAR: ClassVar[bool] = False  # Secret if the vehicle's wear is hidden.
    MILESTONE: ClassVar[Milestone | None] = None
    READING: ClassVar[str] = ""  # A field that gives the vehicle's condition afterwards, for the history chart.

    def __init_subclass__(cls) -> None:
        if EVENTS.setdefault(cls.__name__, cls) is not cls:
            raise TypeError(f"Two events are called {cls.__name__}")

    def text(self) -> str:
        raise NotImplementedError


class Entry(Struct, frozen=True, gc=False):
    """An event as the log holds it."""

    id: int
    at: int
    group: int | None
    vehicle: int | None
    event: Event
    rolls: tuple[Roll, ...]


class Line(Struct, frozen=True, gc=False):
    """A line of the ledger, with the event that caused it."""

    id: int
    amount: int
    balance: int
    cause: Entry
    currency: str = CREDITS


class WeekBegan(Event, frozen=True):
    KIND: ClassVar[str] = "week"

    def text(self) -> str:
        return "A new week begins."


class Noted(Event, frozen=True):
    """Something that the referee did or wrote, which the table may know."""

    words: str

    def text(self) -> str:
        return self.words


class Traded(Noted, frozen=True):
    KIND: ClassVar[str] = "trade"
    TELLS_WEAR: ClassVar[bool] = True


class Booked(Noted, frozen=True):
    KIND: ClassVar[str] = "money"


class Overruled(Noted, frozen=True):
    KIND: ClassVar[str] = "ruling"
    SECRET: ClassVar[bool] = True

    def text(self) -> str:
        return f"Referee's ruling: {self.words}"


class HouseRuled(Noted, frozen=True):
    KIND: ClassVar[str] = "ruling"

    def text(self) -> str:
        return f"House rule: {self.words}"
